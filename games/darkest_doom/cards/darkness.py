"""The cards and tokens of the Darkness, and of the Bot Guardians."""

from typing import Annotated, Literal

from attrs import frozen

from tabletop_engine.core import (
    Card,
    Count,
    Described,
    Magnitude,
    Modifier,
    Origin,
    Outcome,
    Positive,
    Range,
    counted,
    describe,
    listed,
    paragraph,
)

from .terms import LEVELS, PATTERN_LENGTH, Colour, Level, ZoneId
from .words import MODIFIED, in_order, named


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

    @property
    def text(self) -> str:
        nothing = Line(0, 0)
        return paragraph(
            f"as the Leader of the Hunt, you may cancel {self.harm_cancelled} Harm with each "
            "Contamination card that you discard" * bool(self.harm_cancelled),
            f"your Leader gains {self.bonus.text}" * (self.bonus != nothing),
            f"for each Contamination card in your hand, your Leader gains "
            f"{self.per_contamination.text}" * (self.per_contamination != nothing),
            f"your Leader moves {counted(self.extra_steps, 'more Zone')}" * bool(self.extra_steps),
        ) or paragraph("it gives no power")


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
