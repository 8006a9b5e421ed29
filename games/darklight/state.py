"""The state of a game: the party, the dungeon, and the campaign around them."""

from typing import Final, Literal, TypeAlias

from attrs import Factory, define, frozen

from tabletop_engine.core import EVERYONE, Binding, Concealed, Deck, GameState, Outcome, Square

from .cards import Content, Stat
from .options import Options

FACE_DOWN: Final = "face_down"
"""An Event or Chest that nobody has seen. It is drawn when it is turned up."""
MASTERS_CHOICE: Final = "masters_choice"
"""An Event that the Dark Master has placed, and names only when it is turned up."""
ANY_CARD: Final = "any_card"
"""In a half of the Dungeon deck, a card dealt at random from those without a skull."""
FULL_FLAME: Final = 2
WHEEL: Final = 12
MAX_SETTLEMENTS: Final = 40
NEEDS: Final = ("sleep", "food", "rest")

Stage: TypeAlias = Literal["before", "moving", "between", "attacking", "moving_again", "after"]


@frozen(cache_hash=True)
class Boon:
    """A passing change to one value, for better or worse."""

    stat: Stat
    add: int
    until: str
    source: str = ""
    entry: str = ""
    """The Location Event that gave it, where its `source` is a Location."""

    @property
    def line(self) -> tuple[object, ...]:
        """The same for two Boons that one line of a card gave, on whichever day."""
        return self.source, self.entry, self.stat, self.add, self.until.partition(" ")[0]


@define(kw_only=True)
class Figure:
    id: str
    square: Square = (0, 0)
    """For a Large Monster, its top left square."""
    size: int = 1
    wounds: int = 0
    fire: int = 0
    """2 for a Full Flame, 1 for a Half Flame."""
    poison: int = 0
    prone: bool = False
    boons: tuple[Boon, ...] = ()


@define(kw_only=True)
class Accursed(Figure):
    seat: int
    sheet: str = ""
    status: Literal["alive", "dead", "escaped", "lost"] = "alive"
    room: int = 0
    """The tile that their light falls on."""
    equipped: tuple[str, ...] = ()
    inventory: tuple[str, ...] = ()
    belt: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    miracles: tuple[str, ...] = ()
    injuries: tuple[str, ...] = ()
    insanity: int = 0
    stamina: int = 0
    spent_stamina: int = 0
    source: int = 0
    faith: int = 0
    souls: int = 0
    crowns: int = 0
    trophies: tuple[tuple[str, int], ...] = ()
    """The kind and Soul value of each."""
    round_loot: int = 0
    healed: int = 0
    """Wounds removed since they died."""
    carrying: tuple[str, ...] = ()
    """Survivors and relics."""
    level: int = 1
    bounty: int = 0
    skills: tuple[str, ...] = ()
    training: tuple[Stat, ...] = ()
    """An entry for each point of an Attribute gained with a Level."""
    severe_wounds: int = 0
    fatigued: bool = False
    illness: int = 0
    possessions: tuple[str, ...] = ()
    """A Horse, an Orphan."""
    abilities: tuple[str, ...] = ()
    """An entry for each point assigned."""
    stamina_due: tuple[int, ...] = ()
    """When each token spent on an Ability returns, by the clock."""
    needs_met: tuple[int, ...] = (0, 0, 0)
    """The last day with sleep, food and rest."""


@define(kw_only=True)
class Monster(Figure):
    kind: str
    level: int = 1
    perks: tuple[str, ...] = ()
    target: int | None = None
    npc: bool = False
    """Whether the Dark Master brought it in as a non-player character."""


Character: TypeAlias = Accursed | Monster


@frozen
class Placed:
    """A tile on the table: its shape is turned, then shifted."""

    shape: str
    card: str = ""
    shift: Square = (0, 0)
    quarters: int = 0
    blank: bool = False


@frozen
class Archway:
    squares: tuple[Square, Square]
    facing: Square
    tile: int
    door: str = ""
    """Empty once it is open."""
    beyond: int | None = None
    """The tile on the far side, once it is Explored."""
    leads: int = -1
    """On a drawn map, the number of the room beyond."""
    trigger: Literal["door", "lever", "puzzle", "sight"] = "door"
    lever: Square | None = None


@frozen(cache_hash=True)
class Layout:
    """The map. It never changes, so clones share it and all that is worked out from it."""

    tiles: tuple[Placed, ...] = ()
    archways: tuple[Archway, ...] = ()
    blocked: tuple[Square, ...] = ()


@frozen
class Lying:
    """Something on a tile."""

    tile: int
    what: str


@frozen
class Mark:
    """A feature of a custom room that the party knows of."""

    tile: int
    feature: str
    square: Square
    used: bool = False


@frozen
class Boulder:
    square: Square
    facing: Square
    on: Binding


@define
class Turn:
    """An Accursed's turn."""

    seat: int
    stage: Stage = "before"
    movement: int = 0
    """Squares left in the move under way."""
    threats: tuple[str, ...] = ()
    can_refill: bool = False
    attacks: tuple[tuple[str, str], ...] = ()
    """The kind and weapon of each attack made."""
    consumable_used: bool = False
    skills_used: tuple[str, ...] = ()
    """Reusable items too."""
    rerolls: int = 0
    came_from: Square | None = None
    """Where the second move began, if that move was the last thing done."""


@define(kw_only=True)
class Dungeon:
    """All that lasts for one Quest."""

    quest: str = ""
    outcome: Literal["", "won", "failed"] = ""
    level: int = 1
    party_size: int = 4
    round: int = 0
    darkness: int = 0
    marker: Concealed = Factory(lambda: Concealed(1, 1, WHEEL))
    heart: int = 0
    bearer: int | None = None
    layout: Layout = Layout()
    piles: dict[int, tuple[int, ...]] = Factory(dict)
    """For each unexplored Archway, the half (0 or 1) that each card is from, top first."""
    set_aside: tuple[int, ...] = ()
    halves: list[Deck] = Factory(lambda: [Deck("first_half"), Deck("second_half")])
    cards: Deck = Factory(lambda: Deck("dungeon"))
    event_deck: Deck = Factory(lambda: Deck("events"))
    encounter_deck: Deck = Factory(lambda: Deck("encounters"))
    boss_deck: Deck = Factory(lambda: Deck("bosses"))
    chest_pool: Deck = Factory(lambda: Deck("chests"))
    environment_deck: Deck = Factory(lambda: Deck("environments"))
    monsters: list[Monster] = Factory(list)
    bystanders: list[Monster] = Factory(list)
    """Non-player characters who are not hostile."""
    events: tuple[Lying, ...] = ()
    """Waiting to be activated, oldest first."""
    fixtures: tuple[Lying, ...] = ()
    chests: tuple[Lying, ...] = ()
    marks: tuple[Mark, ...] = ()
    boulders: tuple[Boulder, ...] = ()
    fighting: bool = False
    """Whether a fight has begun whose rewards are still to be paid."""
    fought: tuple[str, ...] = ()
    """The Encounter and Boss cards of this fight."""
    spoils: tuple[str, ...] = ()
    """Rewards that Monsters' own cards add to it."""
    slain: tuple[str, ...] = ()
    cleared: tuple[str, ...] = ()
    revealed: int | None = None
    """The Round in which the last Quest Room or Objective card was found."""
    room_found: int | None = None
    """The Round in which the Quest's own room was found, if others were still to find."""
    focus: int = 0
    """The tile that the card being resolved concerns."""
    acting: str = ""
    acted: tuple[str, ...] = ()
    """The Accursed and Monster types whose turn this Round has passed."""
    pivot: int | None = None
    """The Initiative from which the order runs, when a fight began in the middle of a turn."""
    turn: Turn | None = None
    preparing: int | None = None
    """The seat that may still trade or change equipment, with its next question."""
    lull: bool = False
    """Whether the Group Leader declined the Heart as a turn ended, and nothing came since."""
    saw_combat: bool = False
    interventions: tuple[str, ...] = ()
    """What the Dark Master has done this Round."""
    uncorrected: bool = False
    """Whether an old save's effect is being finished by the rules of its day. See `upgrades`."""


@frozen
class Settlement:
    name: str
    kind: str
    reputation: tuple[int, ...]
    specials: tuple[str, ...] = ()
    homes: tuple[int, ...] = ()


@frozen
class Timer:
    day: int
    do: tuple[Outcome, ...]
    on: Binding


@frozen
class Visit:
    """How one Accursed spends a day in a Settlement."""

    seat: int
    location: str
    activities: tuple[str, ...] = ()


@define(kw_only=True)
class Campaign:
    day: int = 0
    quests: tuple[tuple[str, bool], ...] = ()
    """Each Quest played, and whether it was won."""
    next_quest: str = ""
    chapter: str = ""
    for_settlement: bool = False
    settlements: tuple[Settlement, ...] = ()
    here: int | None = None
    """The Settlement last visited."""
    just_left: bool = False
    destination: str = ""
    known: int | None = None
    journey_deck: Deck = Factory(lambda: Deck("journey"))
    """The Journey Deck and the dealt cards together, since nobody has seen either."""
    other_terrain: tuple[str, ...] = ()
    days_left: Concealed = Factory(lambda: Concealed(0, 0, 0))
    dread: Concealed = Factory(lambda: Concealed(0, 0, 0))
    """0 is the centre of the Wheel."""
    dread_rolls: int = 1
    dread_steps: int = 0
    timers: tuple[Timer, ...] = ()
    inside: tuple[int, ...] = ()
    soul_rate: int = 10
    visits: tuple[Visit, ...] = ()
    sought: tuple[str, ...] = ()


@define(kw_only=True)
class State(GameState):
    party: list[Accursed]
    leader: int = 0
    place: Literal["nowhere", "quest", "journey", "settlement"] = "nowhere"
    dungeon: Dungeon = Factory(Dungeon)
    campaign: Campaign = Factory(Campaign)
    loot: Deck = Factory(lambda: Deck("loot"))
    rare_loot: Deck = Factory(lambda: Deck("rare_loot"))
    in_hand: tuple[str, ...] = ()
    """Cards that are drawn and being resolved or given out."""
    claims: list[Concealed] = Factory(list)
    """Need (0), Greed (1) or Pass (2), while others have yet to declare."""
    copies: tuple[str, ...] = ()
    """Items that are written on blank cards."""
    out_of_game: tuple[str, ...] = ()
    clock: int = 0
    """Seconds spent in dungeons, with `passage_of_time`."""
    screened: bool = False
    """Whether the Dark Master keeps the dungeon's decks behind the screen."""

    @property
    def living(self) -> list[Accursed]:
        """Those who are alive and have not escaped."""
        return [each for each in self.party if each.status == "alive"]

    @property
    def present(self) -> list[Accursed]:
        """The living, and the dead who may yet return."""
        return [each for each in self.party if each.status in ("alive", "dead")]

    @property
    def in_combat(self) -> bool:
        return bool(self.dungeon.monsters)

    def figure(self, id_: str) -> Character | None:
        """The Accursed or hostile Monster with this id."""
        for monster in self.dungeon.monsters:
            if monster.id == id_:
                return monster
        for accursed in self.party:
            if accursed.id == id_:
                return accursed
        return None

    def screen(self, seat: int) -> None:
        if self.screened and seat != len(self.party):
            dungeon = self.dungeon
            dungeon.piles, dungeon.set_aside = dict.fromkeys(dungeon.piles, ()), ()
            hidden = (dungeon.event_deck, dungeon.environment_deck, dungeon.encounter_deck)
            for deck in (*hidden, dungeon.cards, *dungeon.halves):
                deck.pool, deck.discards = [], []


def accursed_id(seat: int) -> str:
    return f"accursed_{seat}"


def dread_marker(content: Content, seen_by: int = EVERYONE) -> Concealed:
    """The Marker at the centre of the Dread Wheel."""
    return Concealed(0, 0, content.measures.dread_spaces, seen_by)


def new_state(content: Content, options: Options) -> State:
    return State(
        party=[Accursed(id=accursed_id(seat), seat=seat) for seat in range(options.players)],
        leader=options.leader or 0,
        loot=Deck.of("loot", content.item_decks["loot"]),
        rare_loot=Deck.of("rare_loot", content.item_decks["rare_loot"]),
        campaign=Campaign(
            journey_deck=Deck.of("journey", content.journeys), dread=dread_marker(content)
        ),
        screened="decks" in options.screen,
    )
