"""The keywords of `new_game`."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Final, Literal

from attrs import Factory, frozen

from tabletop_engine.core import EVERYONE, GameOptions, only

RANDOM: Final = "random"


@frozen(kw_only=True)
class Veteran:
    """An Accursed who comes from an earlier game. `veterans(game)` lists them."""

    sheet: str
    equipped: tuple[str, ...] = ()
    inventory: tuple[str, ...] = ()
    belt: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    miracles: tuple[str, ...] = ()
    injuries: tuple[str, ...] = ()
    insanity: int = 0
    souls: int = 0
    crowns: int = 0


@frozen(kw_only=True)
class Options(GameOptions):
    players: int = 4
    """How many Accursed there are. A Dark Master has one more seat, the last."""
    accursed: tuple[str, ...] = ()
    """The Accursed of the first seats. The others are chosen in the game."""
    veterans: tuple[Veteran, ...] = ()
    """Survivors of an earlier game, who take the first seats in place of `accursed`."""
    leader: int | None = None
    """The Group Leader's seat. By default the players name one before each Quest."""
    starting_spells: tuple[str, ...] = ()
    starting_consumables: Mapping[str, tuple[str, ...]] = Factory(lambda: MappingProxyType({}))
    """For each Accursed named."""
    quest: str = ""
    """The first Quest, or "random". By default it is the content's first, Awakening."""
    max_rounds: int = 300
    """A Quest that lasts longer cuts the game short."""
    fair_and_square: bool = False
    """The Souls of a fight are shared evenly."""
    need_or_greed: bool = False
    """Loot is claimed in secret, in place of Round Loot."""
    hard_mode: bool = False
    """Monsters deal 1d6 more Damage, and each Encounter gives 2d6 more Souls."""

    campaign: bool = False
    """The Advanced rules: Quests, Journeys and Settlements."""
    campaign_length: int = 5
    """A campaign is won by surviving this many Quests."""
    max_days: int = 1000
    """A campaign that lasts longer is cut short."""
    narrative: bool = False
    """The story sets the Quests and Journeys, and its last Quest wins the campaign."""
    settlement_names: tuple[str, ...] = ()
    """Names for the first Settlements, in place of the naming chart."""
    blank_cards: bool = False
    """Accursed, and items that are not Unique, may be duplicated."""
    random_special_locations: bool = False
    """A new Settlement's Special Locations are drawn on arrival."""
    variable_exchange: bool = False
    """The Crowns paid for a Soul are rolled on each arrival."""
    possessed_chests: bool = False
    """The expansion in which a Chest may be a Monster."""
    environment_cards: bool = False
    """The expansion that gives each 4x4 room an Environment card."""

    dark_master: bool = False
    """One more seat, the last, runs the Monsters. The options below need it."""
    screen: tuple[Literal["decks", "darkness", "journey", "dread"], ...] = ()
    """What the Dark Master hides from the players."""
    prologue: str = ""
    """The Dark Master's own opening of the first Quest."""
    epilogue: str = ""
    """The Dark Master's own ending of the first Quest."""
    total_control: bool = False
    """The Dark Master may add Events and Encounters, and shape Journeys."""
    interventions: int = 10
    """How many Events and Encounters the Dark Master may add in a Round."""
    only_events: tuple[str, ...] = ()
    """The Event deck of a themed dungeon."""
    only_encounters: tuple[str, ...] = ()
    """The Encounter deck of a themed dungeon."""
    boxes: int = 1
    """How many copies of the game supply miniatures."""
    dm_playing_order: bool = False
    """The Dark Master sets the order of turns, in place of Initiative."""
    dm_darkness: bool = False
    """The Dark Master moves the Darkness Marker, and decides what it brings."""
    dm_exploration: bool = False
    """The Dark Master furnishes each new tile, and says what opens its Archways."""
    dm_events: bool = False
    """The Dark Master places the Events."""
    custom_dungeon: str = ""
    """The id of a custom Quest, played in place of `quest`."""
    passage_of_time: bool = False
    """Each Round moves a clock."""
    mortality: bool = False
    """The Accursed need sleep, food and rest."""
    abilities: bool = False
    """An Ability may stand in for an Attribute in a Test."""
    ability_points: int = 3
    """How many Ability points a new Accursed assigns."""
    ability_stamina: bool = False
    """1 Stamina buys another die in an Ability Test."""
    common_items: bool = False
    """Marketplaces also sell Common Items."""
    starting_budget: bool = False
    """A new Accursed has 3d6 x 10 Crowns to spend."""

    @property
    def seats(self) -> int:
        return self.players + self.dark_master

    def who_sees(self, what: str) -> int:
        """The seats that see something that the screen can hide."""
        return only(self.players) if what in self.screen else EVERYONE
