"""The cards of the Bot Guardians."""

from typing import Annotated, Literal

from attrs import frozen

from tabletop_engine.core import (
    Card,
    Described,
    Magnitude,
    Positive,
    Range,
    counted,
    listed,
    paragraph,
)

from .terms import PATTERN_LENGTH, Colour, Level, ZoneId
from .words import (
    named,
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
