"""The map, the tracks and the cards, as read from `content/`, and their text."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import Annotated, ClassVar, Final, Literal, TypeAlias, get_args

from attrs import asdict, frozen

from tabletop_engine.core import (
    MAX_DICE,
    MAX_NUMBER,
    Ability,
    Card,
    Condition,
    Count,
    Described,
    Die,
    Graph,
    Magnitude,
    Modifier,
    Origin,
    Outcome,
    Positive,
    Range,
    Ref,
    Signed,
    content_index,
    copy_id,
    counted,
    describe,
    find_all,
    listed,
    numbered_die,
    paragraph,
    sentence,
)

Colour: TypeAlias = Literal["green", "purple", "orange", "grey"]
Face: TypeAlias = Literal["sword", "shield", "priestess", "dawn", "nightfall", "moon"]
Time: TypeAlias = Literal["dawn", "nightfall"]
Level: TypeAlias = Literal["beater", "hunter", "leader"]
Stat: TypeAlias = Literal["melee", "witchcraft", "wisdom", "health"]
Relic: TypeAlias = Literal["stone", "lantern", "urn"]
Track: TypeAlias = Literal["ap", "mana", "coins", "fame", "harm_supply"]
SuppliesDeck: TypeAlias = Literal["equipment", "traps", "encounters", "spells"]
Terrain: TypeAlias = Literal[
    "temple", "citadel", "forest", "lodge", "lake", "plain", "mountain",
    "path", "winter_mountain", "monolith",
]  # fmt: skip
DoomIcon: TypeAlias = Literal[
    "eclipse", "evolution", "priestess_moon", "nightfall_dawn", "sword_shield"
]
Moment: TypeAlias = Literal[
    "turn", "battle", "before_roll", "after_roll", "ambush", "magic_defence", "harm", "trap"
]
"""When a card works. "battle" is both before the roll and after it."""
Target: TypeAlias = Literal["", "figure", "guardian", "creature", "building", "pool", "trap"]
Value: TypeAlias = Literal["creature_attacks", "creature_harm_supply", "battle_dice", "ambush_dice"]
"""What an Event can change while it lies face up."""
Deed: TypeAlias = Literal[
    "quest", "declared_quest", "pool_removed", "ambush_passed", "battle_survived", "creature_kill",
    "guardian_kill", "spell", "encounter", "equip", "trap_set", "trap_played", "alliance",
    "filament_removed", "lodge", "forest", "citadel_travel", "crimsonfate", "lure",
]  # fmt: skip
Holding: TypeAlias = Literal[
    "coins", "fame", "relics", "alliances", "acolytes", "equipment", "contamination",
    "moths", "mana", "harm_supply", "melee", "witchcraft", "wisdom", "health",
]  # fmt: skip
Trigger: TypeAlias = Literal["enters", "leaves", "comes_beside", "ends_turn"]
"""What a figure does at a Trap token, to set a Trap card off."""
ZoneId: TypeAlias = Annotated[str, Ref("zones")]

PATTERN_LENGTH: Final = 5
"""The symbols on a Contamination card, and so the highest difficulty."""
MORE_DICE: Final = Range(-MAX_NUMBER, MAX_DICE)
MoreDice: TypeAlias = Annotated[int, MORE_DICE]
StatValue: TypeAlias = Annotated[int, Range(1, 100)]
Spaces: TypeAlias = Annotated[int, Range(1, 30)]

COLOURS: Final[tuple[Colour, ...]] = get_args(Colour)
FACES: Final[tuple[Face, ...]] = get_args(Face)
LEVELS: Final[tuple[Level, ...]] = get_args(Level)
STATS: Final[tuple[Stat, ...]] = get_args(Stat)
RELICS: Final[tuple[Relic, ...]] = get_args(Relic)
SUPPLIES: Final[tuple[SuppliesDeck, ...]] = get_args(SuppliesDeck)
STOCK: Final = "supplies"
"""The back of every Supplies card in a hand. `Content.deck_of` has its true deck."""
FACE_UP_DECKS: Final = (*SUPPLIES, "contamination", "quests", "achievements")
CRIMSONFATE: Final[Die[Face]] = Die("crimsonfate", FACES)
FATE_DIE: Final = numbered_die(10)

PATH: Final = "path"
WINTER_MOUNTAIN: Final = "winter_mountain"
MONOLITH: Final = "monolith"
GOAL_ZONES: Final = (WINTER_MOUNTAIN, MONOLITH)
PRIESTESS: Final = "priestess"
SPECTRE: Final = "spectre"
HEART: Final = "heart"
_AROUND_THE_ROLL: Final = ("before_roll", "after_roll")
BATTLE_MOMENTS: Final = ("battle", *_AROUND_THE_ROLL)
CHECK_MOMENTS: Final = ("ambush", "magic_defence")
AROUND_DICE: Final = (*_AROUND_THE_ROLL, *CHECK_MOMENTS)
ANY_FIGURE: Final = ("figure", "guardian", "creature")
"""The kinds of `Target` that are figures."""


_COUNTED: Final = {
    "ap": ("Action Point", ""),
    "mana": ("Mana Petal", ""),
    "coins": ("Coin", ""),
    "urns": ("Elders' Urn", ""),
    "fame": ("Daily Fame", "Daily Fame"),
    "harm_supply": ("Harm supply", "Harm supply"),
    "contamination": ("Contamination card", ""),
    "relics": ("Relic", ""),
    "alliances": ("Allied Citadel", ""),
    "acolytes": ("Acolyte", ""),
    "moths": ("White Moth", ""),
    "equipment": ("Equipment card", ""),
    "traps": ("Trap card", ""),
    "encounters": ("Encounter card", ""),
    "spells": ("Spell card", ""),
}
_NAMES: Final = {
    "leader": "Leader of the Hunt",
    "priestess": "High Priestess",
    "temple": "Blood Temple",
    "lodge": "Entry to the Black Lodge",
    "path": "Path to the Winter Mountain",
    "stone": "Sigil's Stone",
    "lantern": "Spirits' Lantern",
    "urn": "Elders' Urn",
    "pool": "Dark Pool",
    "trap": "Trap token",
    "figure": "Guardian or Creature",
    "building": "Citadel or Blood Temple",
}
ANY_BUILDING: Final = "any one Citadel or Blood Temple"
MOMENTS: Final = {
    "turn": "on your turn",
    "battle": "in a battle",
    "before_roll": "before your battle roll",
    "after_roll": "after your battle roll",
    "ambush": "in your Ambush check",
    "magic_defence": "in your magic defence",
    "harm": "when you would suffer Harm",
    "trap": "when your Trap catches a target",
}
DEEDS: Final = {
    "quest": "complete a Quest",
    "declared_quest": "complete a declared Quest",
    "pool_removed": "remove a Dark Pool",
    "ambush_passed": "pass an Ambush check",
    "battle_survived": "survive a battle",
    "creature_kill": "kill a Creature",
    "guardian_kill": "kill a Guardian",
    "spell": "play a Spell",
    "encounter": "play an Encounter",
    "equip": "play an Equipment card",
    "trap_set": "place a Trap token",
    "trap_played": "play a Trap card",
    "alliance": "declare an Alliance",
    "filament_removed": "remove a Dark Filament",
    "lodge": "cross the Black Lodge",
    "forest": "activate a Forest",
    "citadel_travel": "travel from a Citadel",
    "crimsonfate": "use the Crimsonfate Power",
    "lure": "move a Creature",
}
TRIGGERS: Final = {
    "leaves": "leaves your token's Zone",
    "comes_beside": "enters a Zone beside your token",
    "ends_turn": "ends a turn in your token's Zone",
}
SPECIAL_ABILITIES: Final = {
    "black_feathers": "whenever you would suffer 1 Harm, you may pay 2 Mana Petals to prevent it",
    "blood_step": "once a phase, you may suffer 1 Harm to get back 1 Action Point",
    "magic_trick": "you may discard all your Supplies cards, at least one, to gain 2 Coins",
    "amplified_senses": "in a battle, you may roll 1 die fewer to gain 2 Swords",
}
MODIFIED: Final = {
    "creature_attacks": "each Creature's number of attacks",
    "creature_harm_supply": "each Creature's Harm supply",
    "battle_dice": "the number of dice in a battle",
    "ambush_dice": "the number of dice in an Ambush check",
}


def named(term: str) -> str:
    """Such as "Blood Temple" for "temple", or "Green Lake" for "green_lake"."""
    return _NAMES.get(term) or describe(term).title()


def any_one(terms: Iterable[str]) -> str:
    """Such as "an Elders' Urn", or "a Forest or Lake"."""
    words = listed(map(named, terms), "or") or "place of no kind"
    return f"{'an' if words[0] in 'AEIOU' else 'a'} {words}"


def amount_of(number: object, what: str) -> str:
    """Such as "2 Mana Petals", or "4 Melee"."""
    return counted(number, *_COUNTED.get(what, (named(what), named(what))))


def symbols_in_words(faces: tuple[str, ...]) -> str:
    """Such as "2 Swords and 1 Shield"."""
    counts = [
        counted(faces.count(face), named(face), "High Priestesses" * (face == "priestess"))
        for face in dict.fromkeys(faces)
    ]
    return listed(counts) or "no symbols"


def in_order(outcomes: Iterable[object]) -> str:
    """After "have the target ...", the next says "you", lest it seem the target's too."""
    words, of_another = "", False
    for each in map(describe, outcomes):
        was_of_another, of_another = of_another, each.startswith("have ")
        joint = ", and then you " if was_of_another and not of_another else ", then "
        words += joint * bool(words) + each
    return words or "do nothing"


@frozen(kw_only=True)
class Price(Described):
    ap: Count = 0
    mana: Count = 0
    coins: Count = 0
    urns: Count = 0
    contamination: Count = 0
    """Paid by gaining it."""

    @property
    def text(self) -> str:
        amounts = {what: amount_of(n, what) for what, n in asdict(self).items() if n}
        gained, spent = amounts.pop("contamination", ""), listed(amounts.values())
        return listed([spent and f"pay {spent}", gained and f"gain {gained}"]) or "pay nothing"


FREE: Final = Price()


@frozen(kw_only=True)
class CardAbility(Ability):
    optional: bool = True
    """It is always used by choice."""
    when: Moment = "turn"
    target: Target = ""
    range: Count | None = None
    """How far away the target may be. By default, anywhere."""

    def works_at(self, moment: str) -> bool:
        return moment == self.when or (self.when == "battle" and moment in _AROUND_THE_ROLL)

    @property
    def timing(self) -> str:
        if not self.target:
            return MOMENTS[self.when]
        within = "anywhere" if self.range is None else f"within {counted(self.range, 'Zone')}"
        return f"{MOMENTS[self.when]}, targeting {any_one([self.target])} {within}"

    @property
    def text(self) -> str:
        costs, do = listed(map(describe, self.costs)), in_order(self.do)
        if self.target == "building":
            do = do.replace(ANY_BUILDING, "the target")
        return sentence(
            self.timing,
            f"if {listed(map(describe, self.conditions))}" if self.conditions else "",
            f"you may {costs} to {do}" if costs else f"you may {do}",
            self.limit.text if self.limit else "",
        )


class CardPart:
    """What an outcome or a condition declares about itself, so that a card can be checked."""

    __slots__ = ()
    works_at: ClassVar[tuple[str, ...]] = ()
    """The moments, if it would do nothing at any other. Besides a `Moment`, there are "event",
    "echo", an Order Achievement's "reward", and the "entry" into a Zone or its Pool."""
    aimed_at: ClassVar[tuple[str, ...]] = ()
    """The kinds of target, if it needs one."""
    may_start_battle: ClassVar[bool] = False
    takes_equipment: ClassVar[bool] = False
    breaks_in: ClassVar[bool] = False
    """Whether it could undo a check, some Harm or a Quest's roll, if it came in the middle."""

    def targets_needed(self, moment: str) -> tuple[str, ...]:
        """`aimed_at`, unless that depends on its fields or on the moment."""
        return self.aimed_at

    @property
    def ignores_target(self) -> bool:
        """Whether it names somebody other than its card's target."""
        return False

    @property
    def branches(self) -> tuple[Outcome | Condition, ...]:
        """The parts inside it that share its target."""
        return ()


def is_aimed(outcome: Outcome) -> bool:
    """Whether it concerns its card's target."""
    return not (isinstance(outcome, CardPart) and outcome.ignores_target)


@frozen(kw_only=True)
class Tracks:
    """The numbers that are printed on the boards."""

    origin: Origin
    action_points: Positive
    difficulty: tuple[Annotated[int, Range(1, PATTERN_LENGTH)], ...]
    """Of Ambush checks, in each round. The last holds for any later rounds."""
    doom: tuple[DoomIcon, ...]
    minis: Mapping[Level, Count]
    fame_for_coins: tuple[Magnitude, ...]
    """A round's Daily Fame pays a Coin for each of these that it reaches."""


@frozen(kw_only=True)
class Numbers:
    """Those of the rulebook that a table may want to change."""

    origin: Origin
    rounds: Spaces
    echo_round: Spaces
    """The Echo of the Darkness begins with its Nightfall."""
    purify_round: Spaces
    """The first in which a Bot Guardian can purify the Priestess."""
    starting_coins: Count
    coin_limit: Spaces
    relic_limit: Spaces
    equipment_slots: Spaces
    trap_tokens: Spaces
    achievements_held: Spaces
    alliance_limit: Annotated[int, Range(1, len(COLOURS))]
    alliance_points: Spaces
    """The last space of an Alliance track, where its Acolyte waits."""
    filament_limit: Spaces
    """A building with this many is Contaminated."""
    stones_for_mosh: Spaces
    creature_steps: Spaces
    declaring_distance: Count
    quest_fame: Count
    declared_quest_fame: Count
    guardian_kill_fame: Count
    death_fame: Count


@frozen(kw_only=True)
class PlayerBoard:
    """What the rulebook leaves to the player boards and aids."""

    origin: Origin
    stat_limit: StatValue
    extra_hand: Annotated[int, Range(0, 100)]
    """The hand limit is Wisdom and this many more."""
    creature_movement: Price


@frozen(kw_only=True)
class MapZone(Card):
    terrain: Terrain
    colour: Colour | None = None
    """Of a Citadel or Blood Temple."""
    neighbours: tuple[ZoneId, ...]
    position: tuple[Signed, Signed]
    """Where it is drawn, with the middle of the map at 0, 0."""
    on_entry: tuple[Outcome, ...] = ()
    """Its automatic action, for a player who enters it."""
    ability: CardAbility | None = None
    """For a player who stands in it, besides what its terrain allows."""

    @property
    def text(self) -> str:
        kind = (
            f"the {self.colour} {named(self.terrain)}" if self.colour else any_one([self.terrain])
        )
        return paragraph(
            f"it is {kind}, adjacent to {listed(map(named, self.neighbours)) or 'no Zone'}",
            f"when you enter it, {in_order(self.on_entry)}" if self.on_entry else "",
            self.ability.text if self.ability else "",
        )


@frozen(kw_only=True)
class GuardianSheet(Card):
    melee: StatValue
    witchcraft: StatValue
    wisdom: StatValue
    health: StatValue
    ability: Literal["black_feathers", "blood_step", "magic_trick", "amplified_senses", "none"]
    """One of the rulebook's four."""
    power: CardAbility | None = None
    """An ability of your own, which is used like Equipment that never decays."""

    @property
    def text(self) -> str:
        special = SPECIAL_ABILITIES.get(self.ability)
        return paragraph(
            f"you begin with {listed(amount_of(getattr(self, stat), stat) for stat in STATS)}",
            f"{named(self.ability)}: {special}" if special else "",
            self.power.text if self.power else "",
        )


@frozen(kw_only=True)
class Supply(Card):
    """A Citadel Supplies card."""

    faces: tuple[Face, ...]
    """The Crimsonfate face of each copy."""
    cost: Price = FREE
    ability: CardAbility

    def is_played_at(self, moment: str) -> bool:
        return self.ability.works_at(moment)

    @property
    def effect(self) -> str:
        """Its cost and what it does, in words."""
        cost = "it is free to play" if self.cost == FREE else f"to play it, {self.cost.text}"
        return paragraph(cost, self.ability.text)

    @property
    def text(self) -> str:
        faces = listed(map(named, self.faces), "or") or "nothing"
        return paragraph(self.effect, f"its Crimsonfate Power shows {faces}")

    @property
    def in_the_box(self) -> int:
        return len(self.faces)


@frozen(kw_only=True)
class Trap(Supply):
    trigger: Trigger = "enters"
    """With any other, the owner shows the card first, and the victim then makes the check."""

    @property
    def effect(self) -> str:
        deed = TRIGGERS.get(self.trigger)
        return paragraph(f"it is set off when a figure {deed}" if deed else "", super().effect)


@frozen(kw_only=True)
class Spell(Supply):
    kind: Literal["battle", "basic", "ranged"]

    @property
    def effect(self) -> str:
        return paragraph(f"this is a {named(self.kind)} Spell", super().effect)


@frozen(kw_only=True)
class Equipment(Supply):
    decay: Positive

    def is_played_at(self, moment: str) -> bool:
        """It is put on in a turn, whenever its ability works."""
        return moment == "turn"

    @property
    def effect(self) -> str:
        return paragraph(f"it has {counted(self.decay, 'Decay token')}", super().effect)


@frozen(kw_only=True)
class SpectreCard(Card):
    """What the Lake Spectre gives the player who summoned it."""

    symbols: tuple[Face, ...] = ()
    """In each battle, however many Lanterns hold it."""
    per_lantern: tuple[Face, ...] = ()
    dice_per_lantern: Annotated[int, Range(0, MAX_DICE)] = 0
    ability: CardAbility | None = None

    def symbols_with(self, lanterns: int) -> tuple[Face, ...]:
        return self.symbols + self.per_lantern * lanterns if lanterns else ()

    @property
    def text(self) -> str:
        dice = counted(self.dice_per_lantern, "more die", "more dice")
        each = [symbols_in_words(self.per_lantern)] * bool(self.per_lantern)
        each += [dice] * bool(self.dice_per_lantern)
        return paragraph(
            "it fills an Equipment slot",
            f"in a battle, gain {symbols_in_words(self.symbols)}" if self.symbols else "",
            f"for each of its Lanterns, gain {listed(each)} in a battle" if each else "",
            self.ability.text if self.ability else "",
        )


@frozen(kw_only=True)
class Quest(Card):
    zone: ZoneId
    needs: Literal["at_least", "at_most"]
    value: Magnitude = 5
    coins: Magnitude = 1

    @property
    def text(self) -> str:
        return paragraph(
            f"complete it in {named(self.zone)}",
            f"you find the Relic on a Fate Die of {describe(self.needs)} {self.value}",
            f"then gain {amount_of(self.coins, 'coins')}",
        )

    def finds_relic(self, roll: int) -> bool:
        return roll >= self.value if self.needs == "at_least" else roll <= self.value


@frozen(kw_only=True)
class Contamination(Card):
    symbols: tuple[Face, ...]
    leader: bool = False

    @property
    def text(self) -> str:
        return paragraph(
            f"its Ambush symbols are {listed(map(named, self.symbols))}",
            "reveal it when you kill the Leader of the Hunt, to be absorbed" * self.leader,
        )


@frozen(kw_only=True)
class Requirement(Described):
    """A line of an Order Achievement: a deed done `count` times, or `count` of a holding."""

    needs: Deed | Holding
    count: Magnitude = 1
    reward: tuple[Outcome, ...]

    @property
    def text(self) -> str:
        if deed := DEEDS.get(self.needs):
            need = deed + {1: "", 2: " twice"}.get(self.count, f" {self.count} times")
        else:
            need = f"have at least {amount_of(self.count, self.needs)}"
        return paragraph(f"once you {need}, {in_order(self.reward)}")


@frozen(kw_only=True)
class OrderAchievement(Card):
    lines: tuple[Requirement, Requirement]


@frozen(kw_only=True)
class PoolToken(Card):
    copies: Annotated[int, Range(1, 100)] = 1
    back: tuple[Outcome, ...]
    """For the player who fails its check. The target is the Pool."""

    @property
    def text(self) -> str:
        return paragraph(
            f"if you fail its Ambush check, {in_order(self.back)}",
            f"the box has {self.copies} with this back",
        )


@frozen
class Mark(Described):
    """One entry of a Target token."""

    kind: Literal["temple", "citadel", "guardian"]
    colour: Colour

    @property
    def text(self) -> str:
        return f"the {self.colour} {named(self.kind)}"


@frozen(kw_only=True)
class TargetToken(Card):
    targets: tuple[Mark, ...]

    @property
    def text(self) -> str:
        targets = ", or else ".join(map(describe, self.targets)) or "the nearest building"
        return paragraph(f"the Creature goes for {targets}")


@frozen
class Symbol(Described):
    """A generation symbol. Those that place a Filament have a colour."""

    kind: Literal["eclipse", "pools", "creatures", "citadel", "temple"]
    colour: Colour | None = None

    @property
    def text(self) -> str:
        if self.colour:
            return f"add a Dark Filament to the {self.colour} {named(self.kind)}"
        if self.kind == "eclipse":
            return "resolve a Dawn Eclipse"
        return f"generate {'Dark Pools' if self.kind == 'pools' else named(self.kind)}"


@frozen(kw_only=True)
class DoomEvent(Card):
    echo: bool = False
    symbols: tuple[Symbol, ...]
    do: tuple[Outcome, ...] = ()
    modifiers: tuple[Modifier, ...] = ()

    @property
    def text(self) -> str:
        lasting = [each.about(MODIFIED.get(each.value, each.value)) for each in self.modifiers]
        return paragraph(
            "it joins the deck with the Echo of the Darkness" * self.echo,
            in_order(self.symbols) if self.symbols else "",
            in_order(self.do) if self.do else "",
            f"while it lies face up, {listed(lasting)}" if lasting else "",
        ) or paragraph("nothing happens")


@frozen(kw_only=True)
class MapEvent(Card):
    pools: tuple[ZoneId, ...]
    creatures: tuple[ZoneId, ...]

    @property
    def text(self) -> str:
        return paragraph(
            f"Dark Pools appear in {listed(map(named, self.pools)) or 'no Zone'}",
            f"Creatures appear in {listed(map(named, self.creatures)) or 'no Zone'}",
        )


@frozen
class Line(Described):
    attacks: Magnitude
    harm_supply: Magnitude

    @property
    def text(self) -> str:
        return f"{counted(self.attacks, 'attack')} and {self.harm_supply} Harm supply"


@frozen
class CreatureLine(Line):
    fame: Count | None = None
    """For the kill. By default the rulebook's 3, 4 or 5."""

    @property
    def text(self) -> str:
        return super().text + f", and is worth {self.fame} Daily Fame" * (self.fame is not None)


@frozen(kw_only=True)
class LeaderPower:
    """The bonus power on the Leader of the Hunt card."""

    origin: Origin
    harm_cancelled: Count
    """By each Contamination card that its player discards."""
    bonus: Line
    """Added to its line of each Creature Attack card."""
    per_contamination: Line
    """Added again for each Contamination card in its player's hand."""
    extra_steps: Count


@frozen(kw_only=True)
class CreatureAttack(Card):
    beater: CreatureLine
    hunter: CreatureLine
    leader: CreatureLine
    priestess: Line
    """Added to what the Round track gives her."""
    echo: tuple[Outcome, ...]
    """Resolved for the Guardian in the battle."""

    def line(self, level: Level) -> CreatureLine:
        line: CreatureLine = getattr(self, level)
        return line

    @property
    def text(self) -> str:
        return paragraph(
            *[f"a {named(level)} has {self.line(level).text}" for level in LEVELS],
            f"the High Priestess gains {self.priestess.text}",
            f"with the Echo of the Darkness, {in_order(self.echo)}" if self.echo else "",
        )


@frozen(kw_only=True)
class BotEntry(Described):
    """What one Bot Guardian does, in this order."""

    fame: Magnitude = 0
    ally: Colour | None = None
    cleanse_citadel: Colour | None = None
    cleanse_temple: bool = False
    battle: Literal["player", "creature"] | None = None
    range: Magnitude = 1
    purify: Annotated[int, Range(0, PATTERN_LENGTH)] = 0
    """The difficulty of the player's check."""

    @property
    def text(self) -> str:
        foe, zones = (
            "player" if self.battle == "player" else "Creature",
            counted(self.range, "Zone"),
        )
        deeds = [
            f"gains {self.fame} Daily Fame" * bool(self.fame),
            f"allies with the {self.ally} Citadel" * bool(self.ally),
            f"removes a Filament from the {self.cleanse_citadel} Citadel"
            * bool(self.cleanse_citadel),
            "removes a Filament from its Blood Temple" * self.cleanse_temple,
            f"attacks the nearest {foe} within {zones}" * bool(self.battle),
            f"wins unless you pass an Ambush check of level {self.purify}" * bool(self.purify),
        ]
        return listed(deeds) or "does nothing"


@frozen(kw_only=True)
class BotRow(Described):
    from_round: Positive
    level: Level
    green: BotEntry
    purple: BotEntry
    orange: BotEntry

    @property
    def text(self) -> str:
        return paragraph(
            f"from round {self.from_round}, a Bot fights as a {named(self.level)}",
            f"green {self.green.text}; purple {self.purple.text}; orange {self.orange.text}",
        )


@frozen(kw_only=True)
class BotCard(Card):
    rows: tuple[BotRow, ...]

    def row(self, round: int) -> BotRow:
        return next(row for row in reversed(self.rows) if row.from_round <= round)


@frozen(kw_only=True)
class WantedCard(Card):
    zone: ZoneId

    @property
    def text(self) -> str:
        return paragraph(f"place the Bot Guardian in {named(self.zone)}")


@frozen(slots=False, eq=False)
class Content:
    tracks: Tracks
    numbers: Numbers
    player_board: PlayerBoard
    leader_power: LeaderPower
    zones: Mapping[str, MapZone]
    guardians: Mapping[str, GuardianSheet]
    equipment: Mapping[str, Equipment]
    traps: Mapping[str, Trap]
    encounters: Mapping[str, Supply]
    spells: Mapping[str, Spell]
    quests: Mapping[str, Quest]
    contamination: Mapping[str, Contamination]
    achievements: Mapping[str, OrderAchievement]
    creature_attacks: Mapping[str, CreatureAttack]
    events: Mapping[str, DoomEvent]
    map_events: Mapping[str, MapEvent]
    targets: Mapping[str, TargetToken]
    bot_cards: Mapping[str, BotCard]
    wanted: Mapping[str, WantedCard]
    spectre: Mapping[str, SpectreCard]
    pool_tokens: Mapping[str, PoolToken]

    @content_index
    def board(self) -> Graph[str]:
        return Graph({zone.id: zone.neighbours for zone in self.zones.values()})

    @content_index
    def open_board(self) -> Graph[str]:
        """Where a figure can stay: all but the Winter Mountain, on which the Priestess stands."""
        return self.board.without(WINTER_MOUNTAIN)

    @content_index
    def lodge_board(self) -> Graph[str]:
        """The open board, with a step between any two Entries to the Black Lodge."""
        return self.open_board.grown(combinations(self.lodges, 2))

    @content_index
    def lodges(self) -> tuple[str, ...]:
        return self.zones_of("lodge")

    @content_index
    def citadels(self) -> tuple[str, ...]:
        return self.zones_of("citadel")

    @content_index
    def buildings(self) -> tuple[str, ...]:
        return (*self.citadels, *self.zones_of("temple"))

    @content_index
    def building(self) -> Mapping[tuple[str, str | None], str]:
        """The Zone of each building, by its kind and colour."""
        return {(self.zones[z].terrain, self.zones[z].colour): z for z in self.buildings}

    @content_index
    def trap_zones(self) -> tuple[str, ...]:
        return tuple(zone for zone in self.board if zone != PATH)

    @content_index
    def supplies(self) -> Mapping[str, Supply]:
        """By the id of each copy, such as "reaper#2"."""
        return {
            copy_id(card.id, copy + 1): card
            for deck in SUPPLIES
            for card in getattr(self, deck).values()
            for copy in range(len(card.faces))
        }

    @content_index
    def standing_abilities(self) -> Mapping[str, CardAbility]:
        """Those of Zones, Guardian sheets and the Lake Spectre, by their ids."""
        found = {zone.id: zone.ability for zone in self.zones.values()}
        found |= {sheet.id: sheet.power for sheet in self.guardians.values() if sheet.power}
        found |= {card.id: card.ability for card in self.spectre.values() if card.ability}
        return {source: ability for source, ability in found.items() if ability}

    @content_index
    def abilities(self) -> Mapping[str, CardAbility]:
        """Of all that can be played or used."""
        of_supplies = {copy: card.ability for copy, card in self.supplies.items()}
        return {**of_supplies, **self.standing_abilities}

    @content_index
    def spectre_card(self) -> SpectreCard:
        return next(iter(self.spectre.values()))

    @content_index
    def other_triggers(self) -> tuple[Trigger, ...]:
        """Those besides entering that some Trap card has."""
        found = {card.trigger for card in self.traps.values()}
        return tuple(each for each in get_args(Trigger)[1:] if each in found)

    @content_index
    def faces(self) -> Mapping[str, Face]:
        """The Crimsonfate face of each copy of a Supplies card."""
        return {
            copy: card.faces[int(copy.rpartition("#")[2]) - 1]
            for copy, card in self.supplies.items()
        }

    @content_index
    def decks(self) -> Mapping[str, tuple[str, ...]]:
        """All the cards of each deck."""
        decks: dict[str, tuple[str, ...]] = {
            deck: tuple(c for c, card in self.supplies.items() if card.id in getattr(self, deck))
            for deck in SUPPLIES
        }
        for deck in ("contamination", "quests", "achievements", "creature_attacks", "events"):
            decks[deck] = tuple(getattr(self, deck))
        for deck in ("map_events", "bot_cards", "wanted"):
            decks[deck] = tuple(getattr(self, deck))
        return decks

    @content_index
    def starting_decks(self) -> Mapping[str, tuple[str, ...]]:
        """Without the Echo Events, which are set aside, or the Supplies, which are in the stock."""
        elsewhere = {*self.echo_events, *self.supplies}
        return {
            name: tuple(card for card in cards if card not in elsewhere)
            for name, cards in self.decks.items()
        }

    @content_index
    def deck_of(self) -> Mapping[str, str]:
        return {card: deck for deck, cards in self.decks.items() for card in cards}

    @content_index
    def members(self) -> Mapping[str, frozenset[str]]:
        """The cards of each Supplies deck, for looking up."""
        return {deck: frozenset(self.decks[deck]) for deck in SUPPLIES}

    @content_index
    def stocked_decks(self) -> tuple[str, ...]:
        """The Supplies decks that a pack has not emptied."""
        return tuple(deck for deck in SUPPLIES if self.decks[deck])

    @content_index
    def played_at(self) -> Mapping[str, Mapping[str, Supply]]:
        """The copies that can leave a hand at each moment."""
        return {
            moment: {
                copy: card for copy, card in self.supplies.items() if card.is_played_at(moment)
            }
            for moment in get_args(Moment)
        }

    @content_index
    def echo_events(self) -> tuple[str, ...]:
        return tuple(event.id for event in self.events.values() if event.echo)

    @content_index
    def leader_card(self) -> str:
        return next(card.id for card in self.contamination.values() if card.leader)

    @content_index
    def requirements(self) -> Mapping[str, tuple[tuple[int, str, int, bool], ...]]:
        """Of each Order Achievement: the number, need and count of a line, and if it is a deed."""
        return {
            card.id: tuple(
                (number, line.needs, line.count, line.needs in get_args(Deed))
                for number, line in enumerate(card.lines, 1)
            )
            for card in self.achievements.values()
        }

    @content_index
    def holdings_asked(self) -> Mapping[str, tuple[tuple[int, str, int, bool], ...]]:
        """Those `requirements` that can be met although no deed has been counted."""
        return {
            card: tuple(line for line in lines if not line[3] or line[2] < 1)
            for card, lines in self.requirements.items()
        }

    @content_index
    def parts(self) -> Mapping[str, tuple[CardPart, ...]]:
        """The outcomes of each card that has any, with those inside them."""
        written: dict[str, object] = {source: each.do for source, each in self.abilities.items()}
        written |= {
            zone.id: (zone.on_entry, written.get(zone.id, ()))
            for zone in self.zones.values()
            if zone.on_entry
        }
        written |= {card.id: card.do for card in self.events.values()}
        written |= {**self.achievements, **self.creature_attacks, **self.pool_tokens}
        return {card: tuple(find_all(CardPart, text)) for card, text in written.items()}

    @content_index
    def equipment_takers(self) -> tuple[str, ...]:
        parts = self.parts
        return tuple(card for card in parts if any(each.takes_equipment for each in parts[card]))

    def zones_of(self, terrain: Terrain) -> tuple[str, ...]:
        return tuple(zone.id for zone in self.zones.values() if zone.terrain == terrain)
