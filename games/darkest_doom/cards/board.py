"""The numbers on the boards, the map and the Guardians."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import frozen

from tabletop_engine.core import (
    Card,
    Count,
    Magnitude,
    Origin,
    Outcome,
    Positive,
    Range,
    Signed,
    counted,
    listed,
    paragraph,
)

from .abilities import CardAbility, Price
from .terms import (
    COLOURS,
    PATTERN_LENGTH,
    STATS,
    Colour,
    DoomIcon,
    Level,
    Spaces,
    StatValue,
    Terrain,
    ZoneId,
)
from .words import SPECIAL_ABILITIES, TERRAINS, amount_of, any_one, in_order, named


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

    @property
    def text(self) -> str:
        minis = [f"{count} for the {named(level)}" for level, count in self.minis.items()]
        return paragraph(
            f"a turn has {amount_of(self.action_points, 'ap')}",
            f"round by round, an Ambush check needs {listed(map(str, self.difficulty))} symbols",
            f"the Doom track shows {listed(icon.title().replace('_', '/') for icon in self.doom)}",
            f"the minis are {listed(minis)}" if minis else "",
            f"Daily Fame pays a Coin at {listed(map(str, self.fame_for_coins))}"
            * bool(self.fame_for_coins),
        )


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

    @property
    def text(self) -> str:
        held = [
            amount_of(self.coin_limit, "coins"),
            amount_of(self.relic_limit, "relics"),
            amount_of(self.equipment_slots, "equipment"),
            counted(self.trap_tokens, "Trap token"),
            counted(self.achievements_held, "Order Achievement"),
            counted(self.alliance_limit, "Alliance"),
        ]
        return paragraph(
            f"the game has {counted(self.rounds, 'round')}",
            f"the Echo of the Darkness begins in round {self.echo_round}",
            f"a Bot Guardian can purify the High Priestess from round {self.purify_round}",
            f"you begin with {amount_of(self.starting_coins, 'coins')}",
            f"you have at most {listed(held)}",
            f"an Alliance has at most {counted(self.alliance_points, 'point')}",
            f"a building with {counted(self.filament_limit, 'Dark Filament')} is Contaminated",
            f"the Monolith needs {counted(self.stones_for_mosh, named('stone'))}",
            f"a Creature moves up to {counted(self.creature_steps, 'Zone')}",
            f"a Quest gives {amount_of(self.quest_fame, 'fame')}, or {self.declared_quest_fame} if "
            f"you declared it from at least {counted(self.declaring_distance, 'Zone')} away",
            f"killing a Guardian gives {amount_of(self.guardian_kill_fame, 'fame')}, "
            f"and dying loses {self.death_fame}",
        )


@frozen(kw_only=True)
class PlayerBoard:
    """What the rulebook leaves to the player boards and aids."""

    origin: Origin
    stat_limit: StatValue
    extra_hand: Annotated[int, Range(0, 100)]
    """The hand limit is Wisdom and this many more."""
    creature_movement: Price

    @property
    def text(self) -> str:
        return paragraph(
            f"no Stat rises above {self.stat_limit}",
            "your hand limit is your Wisdom" + f" plus {self.extra_hand}" * bool(self.extra_hand),
            f"to move a Creature, {self.creature_movement.text}",
        )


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
            TERRAINS.get(self.terrain, ""),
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
