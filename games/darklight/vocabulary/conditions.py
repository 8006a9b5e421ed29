"""What cards require."""

from typing import Literal

from attrs import frozen

from tabletop_engine.core import Binding, Condition, Signed

from ..aliases import Position
from ..cards import Content
from ..options import Options
from ..queries.table import actor, owns
from ..state import State


@frozen
class Has(Condition[State, Content, Options]):
    says = "you have {least} {what}"
    what: Literal["souls", "crowns", "level"]
    least: Signed

    def holds(self, at: Position, on: Binding) -> bool:
        return bool(getattr(actor(at, on), self.what) >= self.least)


@frozen
class Owns(Condition[State, Content, Options]):
    says = "you have a {what}"
    what: str

    def holds(self, at: Position, on: Binding) -> bool:
        return owns(at, actor(at, on), self.what)


@frozen
class Inside(Condition[State, Content, Options]):
    says = "you are inside the Settlement"

    def holds(self, at: Position, on: Binding) -> bool:
        return actor(at, on).seat in at.state.campaign.inside
