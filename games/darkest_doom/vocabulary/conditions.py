"""The conditions that cards are written with."""

from typing import Literal

from attrs import frozen

from tabletop_engine.core import Binding, Condition, Signed, describe

from ..aliases import Position
from ..cards import PRIESTESS, Content, Holding, Terrain, Time
from ..options import Options
from ..queries.guardians import holding
from ..queries.seats import actor
from ..state import Battle, Creature, State


@frozen
class During(Condition[State, Content, Options]):
    says = "it is {time}"
    time: Time

    def holds(self, at: Position, on: Binding) -> bool:
        return at.state.time == self.time


@frozen
class InZone(Condition[State, Content, Options]):
    terrains: tuple[Terrain, ...]
    who: Literal["you", "target"] = "you"

    @property
    def text(self) -> str:
        subject = "you are" if self.who == "you" else "the target is"
        return f"{subject} in a {' or '.join(map(describe, self.terrains))}"

    def holds(self, at: Position, on: Binding) -> bool:
        figure = actor(at, on) if self.who == "you" else at.state.figure(on.target)
        return figure is not None and at.content.zones[figure.zone].terrain in self.terrains


@frozen
class Role(Condition[State, Content, Options]):
    says = "you are the {role}"
    role: Literal["attacker", "defender"]

    def holds(self, at: Position, on: Binding) -> bool:
        fight = at.state.find(Battle)
        return fight is not None and getattr(fight, self.role).figure == actor(at, on).name


@frozen
class Against(Condition[State, Content, Options]):
    """What the target is, or with no target the foe in battle. The Priestess is a "creature"."""

    says = "against a {kind}"
    kind: Literal["creature", "guardian"]

    def holds(self, at: Position, on: Binding) -> bool:
        fight = at.state.find(Battle)
        name = on.target or (fight.foe(actor(at, on).name).figure if fight else "")
        is_creature = name == PRIESTESS or isinstance(at.state.figure(name), Creature)
        return bool(name) and is_creature == (self.kind == "creature")


@frozen
class Has(Condition[State, Content, Options]):
    says = "you have {least} or more {what}"
    what: Holding
    least: Signed = 1

    def holds(self, at: Position, on: Binding) -> bool:
        return holding(at, actor(at, on), self.what) >= self.least
