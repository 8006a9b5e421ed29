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
from .words import SPECIAL_ABILITIES, amount_of, any_one, in_order, named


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
