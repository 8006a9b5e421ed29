"""What cards require."""

from typing import Literal

from attrs import frozen

from tabletop_engine.core import Binding, Condition, Signed

from ..aliases import Position
from ..queries.table import actor, owns


@frozen
class Has(Condition):
    says = "you have {least} {what}"
    what: Literal["souls", "crowns", "level"]
    least: Signed

    def holds(self, at: Position, on: Binding) -> bool:
        return bool(getattr(actor(at, on), self.what) >= self.least)


@frozen
class Owns(Condition):
    says = "you have a {what}"
    what: str

    def holds(self, at: Position, on: Binding) -> bool:
        return owns(at, actor(at, on), self.what)


@frozen
class Inside(Condition):
    says = "you are inside the Settlement"

    def holds(self, at: Position, on: Binding) -> bool:
        return actor(at, on).seat in at.state.campaign.inside
