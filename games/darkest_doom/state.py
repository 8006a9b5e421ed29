"""Everything on the table."""

from collections.abc import Callable, Sequence
from typing import Any, Final, Literal, TypeAlias

from attrs import define, frozen

from tabletop_engine.core import (
    NOBODY,
    Clue,
    Deck,
    GameState,
    Scope,
    Zone,
    fit_to_clues,
    only,
)

from .cards import STOCK, Content, Face, Level, Relic, Time
from .options import Options

MAX_POOLS: Final = 6
FOLLOWER_SPACES: Final = 3
"""Shared by Acolytes and White Moths."""
MOST_USES: Final = 20
"""Of one thing in a turn, a battle or a check. It is no rule: it keeps a pack's cards finite."""
CREATURE_NAMES: Final = ("lightless_1", "lightless_2", "lightless_3")
"""One for each Creature that the map can hold."""


@frozen
class Equipped:
    card: str
    decay: int


@frozen
class HeldAchievement:
    card: str
    deeds: tuple[str, ...] = ()
    """Those that it asks for, as done since it was drawn."""


@frozen
class Alliance:
    seat: int
    points: int


@define
class Guardian:
    """A player or a Bot Guardian. Bots are numbered after the seats, and are asked nothing."""

    seat: int
    hand: Zone
    quest: Zone
    role: Literal["player", "bot", "absorbed", "eliminated"] = "player"
    name: str = ""
    """Its colour."""
    sheet: str = ""
    zone: str = ""
    """Empty while its mini is off the map."""
    melee: int = 0
    witchcraft: int = 0
    wisdom: int = 0
    health: int = 0
    harm_supply: int = 0
    mana: int = 0
    ap: int = 0
    coins: int = 0
    fame: int = 0
    """Daily Fame."""
    relics: tuple[Relic, ...] = ()
    spectre: int = 0
    """How many of its Lanterns hold the Lake Spectre."""
    equipment: tuple[Equipped, ...] = ()
    achievements: tuple[HeldAchievement, ...] = ()
    traps: tuple[str, ...] = ()
    """The Zones of its Trap tokens."""
    acolytes: int = 0
    moths: int = 0
    marked_stat: str = ""
    marked_relic: Relic | None = None
    quest_token: str = ""
    """The Zone of its Quest, once declared."""
    level: Level = "beater"
    """At which a Bot fights."""
    deaths: int = 0
    slots: int = 2
    """For Equipment."""


@define
class Creature:
    name: str
    zone: str
    level: Level = "beater"
    token: str = ""
    seat: int | None = None
    """Of the absorbed player who controls it."""
    target: str = ""
    """The building's Zone or the Guardian's colour that it has pursued in this activation."""
    lapsed: bool = False
    """Whether that Guardian has died since."""
    done: bool = False
    """Whether it has had its battle in this activation, or has lost its attack."""
    struck: bool = False
    """Whether it has attacked its target in this activation, or has lost that attack."""


Figure: TypeAlias = Guardian | Creature


@frozen
class Volley:
    """The Harm that one action's Spells have dealt to a Creature or a Bot."""

    figure: str
    harm_supply: int
    harm: int
    fame: int | None = None
    """For the kill, if the Creature Attack card gives its own."""


@define
class Turn(Scope):
    seat: int
    over: bool = False
    used: tuple[str, ...] = ()
    """What has been done that can be done only so often in a turn."""
    volley: Volley | None = None


@define
class Side:
    """One figure's part in a battle or a check. A player rolls dice; the others draw a card."""

    figure: str
    rolls: bool = True
    rolled: bool = False
    extra_dice: int = 0
    dice: tuple[Face, ...] = ()
    symbols: tuple[Face, ...] = ()
    """From cards and abilities."""
    used: tuple[str, ...] = ()
    """Its Equipment and abilities, once for each use."""
    card: str = ""
    level: Level = "beater"
    attacks: int = 0
    harm_supply: int = 0


@define
class Battle(Scope):
    attacker: Side
    defender: Side
    broken_off: bool = False
    """By a death before the blows."""

    def side(self, figure: str) -> Side:
        return self.attacker if self.attacker.figure == figure else self.defender

    def foe(self, figure: str) -> Side:
        return self.defender if self.attacker.figure == figure else self.attacker


@define
class Check(Scope):
    """An Ambush check against `pattern`, or a magic defence against `harm`."""

    side: Side
    purpose: str
    pattern: tuple[Face, ...] = ()
    harm: int = 0


@define
class Wound(Scope):
    """Harm that is about to be suffered."""

    figure: str
    harm: int
    used: tuple[str, ...] = ()


@define
class FateRoll(Scope):
    """Fate Dice that Coins may still change: for a Quest's Relic, or else for the Play Order."""

    results: dict[int, int]
    quest: str = ""


@define
class Arrival(Scope):
    """A move or a rebirth that is being resolved, during which figures may share a Zone."""

    figure: str


@define(kw_only=True)
class State(GameState):
    guardians: list[Guardian]
    creatures: list[Creature]
    """In the order in which they came onto the map."""
    decks: dict[str, Deck]
    """Of a Supplies deck, only the top card and the discards. The rest is in `stock`."""
    stock: Deck
    """The unseen cards of all four Supplies decks."""
    bag: Deck
    filaments: dict[str, int]
    """By the Zone of each building."""
    alliances: dict[str, Alliance]
    """By the Zone of each allied Citadel."""
    waiting_acolytes: tuple[str, ...]
    set_aside: tuple[str, ...]
    """The Echo Events, until they are shuffled in."""
    round: int = 1
    time: Time = "dawn"
    play_order: tuple[int, ...] = ()
    waiting: tuple[int, ...] = ()
    """Who has yet to take a turn in this phase."""
    hearts: int = 8
    """On the Round track."""
    echo_round: int = 5
    """Where the Round track shows the Echo icon."""
    doom: int = 0
    """The marker's space; 0 is the centre."""
    moons: int = 0
    """How many have been rolled in the game."""
    pools: tuple[str, ...] = ()
    flipped: tuple[tuple[str, str], ...] = ()
    """The Zone and token of each Pool whose back has been seen, where the backs differ."""
    event: str = ""
    map_event: str = ""
    resolving: tuple[str, ...] = ()
    """Cards that lie face up while they take effect."""
    spent_tokens: tuple[str, ...] = ()
    """Target tokens and Hearts that have left the game."""
    lost_acolytes: int = 0
    victors: tuple[str, ...] = ()
    """The colours that have won, Bot Guardians included."""
    clues: tuple[Clue, ...] = ()
    """With face-down decks, what everyone can tell about the hidden cards."""
    uncorrected: bool = False
    """Whether the effect in progress comes from an older save, and ends by the rules of its day."""

    @property
    def echo(self) -> bool:
        """Whether the Echo of the Darkness is active."""
        return self.round + (self.time == "nightfall") > self.echo_round

    @property
    def figures(self) -> list[Figure]:
        """Every mini on the map but the Priestess."""
        return [*[each for each in self.guardians if each.zone], *self.creatures]

    @property
    def players(self) -> list[Guardian]:
        """The players who still have a Guardian, in Play Order."""
        return [self.guardians[s] for s in self.play_order if self.guardians[s].role == "player"]

    def fit_deal(self, seat: int, pick: Callable[[Sequence[Any]], Any]) -> None:
        if self.clues:
            held = [(g.seat, zone) for g in self.guardians for zone in (g.hand, g.quest)]
            decks = (self.stock, self.decks["contamination"], self.decks["quests"])
            fit_to_clues(self.clues, held, decks, seat, pick)

    def guardian(self, colour: str) -> Guardian:
        for each in self.guardians:
            if each.name == colour:
                return each
        raise LookupError(f"nobody plays {colour!r}")

    def figure(self, name: str) -> Figure | None:
        """The Guardian of this colour or the Creature of this name, if it is on the map."""
        for guardian in self.guardians:
            if guardian.name == name:
                return guardian if guardian.zone else None
        for creature in self.creatures:
            if creature.name == name:
                return creature
        return None

    def figure_at(self, zone: str, besides: Figure | None = None) -> Figure | None:
        other = besides and besides.name  # which may come from another snapshot
        for creature in self.creatures:
            if creature.zone == zone and creature.name != other:
                return creature
        for guardian in self.guardians:
            if guardian.zone == zone and guardian.name != other:
                return guardian
        return None


def new_state(content: Content, options: Options) -> State:
    """Rulebook, Setup: Game Board."""
    players = [Guardian(seat, Zone(only(seat)), Zone(only(seat))) for seat in range(options.seats)]
    bots = [Guardian(1 + n, Zone(NOBODY), Zone(NOBODY), "bot") for n in range(options.bot_count)]
    for guardian in players + bots:
        guardian.slots = content.numbers.equipment_slots
    return State(
        guardians=players + bots,
        creatures=[],
        decks={
            name: Deck.of(name, cards)
            for name, cards in content.starting_decks.items()
            if bots or name not in ("bot_cards", "wanted")
        },
        stock=Deck.of(STOCK, content.supplies),
        bag=Deck.of("bag", content.targets),
        filaments=dict.fromkeys(content.buildings, 0),
        alliances={},
        waiting_acolytes=content.citadels,
        set_aside=content.echo_events,
        hearts=content.numbers.rounds,
        echo_round=content.numbers.echo_round,
    )
