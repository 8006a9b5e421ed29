"""The conditions that cards are written with."""

from typing import Final, Literal

from attrs import frozen

from tabletop_engine.core import Binding, Condition, Signed, describe

from ..aliases import Position
from ..cards import ANY_FIGURE, BATTLE_MOMENTS, PRIESTESS, CardPart, Content, Holding, Terrain, Time
from ..options import Options
from ..queries.guardians import amount_held
from ..queries.seats import actor
from ..state import Battle, Creature, State

_IN_BATTLE: Final = (*BATTLE_MOMENTS, "harm")


@frozen
class During(CardPart, Condition[State, Content, Options]):
    says = "it is {time}"
    time: Time

    def holds(self, at: Position, on: Binding) -> bool:
        return at.state.time == self.time


@frozen
class InZone(CardPart, Condition[State, Content, Options]):
    terrains: tuple[Terrain, ...]
    who: Literal["you", "target"] = "you"

    def targets_needed(self, moment: str) -> tuple[str, ...]:
        return ANY_FIGURE if self.who == "target" else ()

    @property
    def text(self) -> str:
        subject = "you are" if self.who == "you" else "the target is"
        return f"{subject} in a {' or '.join(map(describe, self.terrains))}"

    def holds(self, at: Position, on: Binding) -> bool:
        figure = actor(at, on) if self.who == "you" else at.state.figure(on.target)
        return figure is not None and at.content.zones[figure.zone].terrain in self.terrains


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

    says = "against a {kind}"
    kind: Literal["creature", "guardian"]

    def targets_needed(self, moment: str) -> tuple[str, ...]:
        return () if moment in _IN_BATTLE else ANY_FIGURE

    def holds(self, at: Position, on: Binding) -> bool:
        fight = at.state.find(Battle)
        name = on.target or (fight.foe(actor(at, on).name).figure if fight else "")
        is_creature = name == PRIESTESS or isinstance(at.state.figure(name), Creature)
        return bool(name) and is_creature == (self.kind == "creature")


@frozen
class Has(CardPart, Condition[State, Content, Options]):
    says = "you have {least} or more {what}"
    what: Holding
    least: Signed = 1

    def holds(self, at: Position, on: Binding) -> bool:
        return amount_held(at, actor(at, on), self.what) >= self.least
