"""The conditions that cards are written with."""

from typing import Annotated, Final, Literal, TypeAlias

from attrs import frozen

from tabletop_engine.core import (
    Binding,
    Condition,
    Count,
    Magnitude,
    Range,
    Ref,
)

from ..aliases import Position
from ..cards import (
    ANY_FIGURE,
    BATTLE_MOMENTS,
    PRIESTESS,
    CardPart,
    Content,
    Holding,
    Terrain,
    Time,
    amount_of,
    any_one,
    named,
)
from ..options import Options
from ..queries.guardians import amount_held
from ..queries.seats import actor
from ..state import Battle, Creature, Figure, Guardian, State

_IN_BATTLE: Final = (*BATTLE_MOMENTS, "harm")
_GUARDIANS: Final = ("figure", "guardian")


Whose: TypeAlias = Literal["you", "target"]


def _figure(at: Position, on: Binding, who: Whose) -> Figure | None:
    return actor(at, on) if who == "you" else at.state.figure(on.target)


def _foe(at: Position, on: Binding) -> str:
    """The target, or with none the foe in battle."""
    fight = at.state.find(Battle)
    return on.target or (fight.foe(actor(at, on).name).figure if fight else "")


def _subject(who: Whose) -> str:
    return "you are" if who == "you" else "the target is"


@frozen
class During(CardPart, Condition[State, Content, Options]):
    time: Time

    @property
    def text(self) -> str:
        return f"it is {named(self.time)}"

    def holds(self, at: Position, on: Binding) -> bool:
        return at.state.time == self.time


@frozen
class FromRound(CardPart, Condition[State, Content, Options]):
    says = "it is round {round} or later"
    round: Annotated[int, Range(2)]

    def holds(self, at: Position, on: Binding) -> bool:
        return at.state.round >= self.round


@frozen
class InZone(CardPart, Condition[State, Content, Options]):
    terrains: tuple[Terrain, ...]
    who: Whose = "you"

    def targets_needed(self, moment: str) -> tuple[str, ...]:
        return ANY_FIGURE if self.who == "target" else ()

    @property
    def text(self) -> str:
        return f"{_subject(self.who)} in {any_one(self.terrains)}"

    def holds(self, at: Position, on: Binding) -> bool:
        figure = _figure(at, on, self.who)
        zone = at.content.zones.get(figure.zone) if figure else None
        return zone is not None and zone.terrain in self.terrains


@frozen
class IsGuardian(CardPart, Condition[State, Content, Options]):
    sheet: Annotated[str, Ref("guardians")]
    who: Whose = "you"

    def targets_needed(self, moment: str) -> tuple[str, ...]:
        return _GUARDIANS if self.who == "target" else ()

    @property
    def text(self) -> str:
        return f"{_subject(self.who)} {named(self.sheet)}"

    def holds(self, at: Position, on: Binding) -> bool:
        figure = _figure(at, on, self.who)
        return isinstance(figure, Guardian) and figure.sheet == self.sheet


@frozen
class Role(CardPart, Condition[State, Content, Options]):
    says = "you are the {role}"
    works_at = _IN_BATTLE
    role: Literal["attacker", "defender"]

    def holds(self, at: Position, on: Binding) -> bool:
        fight = at.state.find(Battle)
        if fight is None:
            return False
        side = fight.attacker if self.role == "attacker" else fight.defender
        return side.figure == actor(at, on).name


@frozen
class Against(CardPart, Condition[State, Content, Options]):
    """What the target is, or with no target the foe in battle. The Priestess is a "creature"."""

    kind: Literal["creature", "guardian", "beater", "hunter", "leader"]

    @property
    def text(self) -> str:
        return f"you are up against {any_one([self.kind])}"

    def targets_needed(self, moment: str) -> tuple[str, ...]:
        return () if moment in _IN_BATTLE else ANY_FIGURE

    def holds(self, at: Position, on: Binding) -> bool:
        name = _foe(at, on)
        if isinstance(foe := at.state.figure(name), Creature):
            return self.kind in ("creature", foe.level)
        return bool(name) and self.kind == ("creature" if name == PRIESTESS else "guardian")


@frozen
class Has(CardPart, Condition[State, Content, Options]):
    """Of a Stat, a track or a holding."""

    what: Holding
    least: Magnitude = 1
    most: Count | None = None
    who: Whose = "you"

    def targets_needed(self, moment: str) -> tuple[str, ...]:
        return _GUARDIANS if self.who == "target" else ()

    @property
    def text(self) -> str:
        subject = "you have" if self.who == "you" else "the target has"
        if self.most is None:
            return f"{subject} at least {amount_of(self.least, self.what)}"
        return f"{subject} {self.least} to {amount_of(self.most, self.what)}"

    def holds(self, at: Position, on: Binding) -> bool:
        if not isinstance(figure := _figure(at, on, self.who), Guardian):
            return False
        held = amount_held(at, figure, self.what)
        return held >= self.least and (self.most is None or held <= self.most)
