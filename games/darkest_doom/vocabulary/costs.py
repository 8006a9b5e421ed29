"""What an ability asks for at each use."""

from typing import Literal

from attrs import frozen

from tabletop_engine.core import Binding, Cost, Positive

from ..aliases import Ctx, Position
from ..cards import Content, Price
from ..options import Options
from ..queries.seats import actor
from ..queries.supplies import can_pay
from ..rules.payment import pay
from ..state import State


@frozen
class Pay(Cost[State, Content, Options]):
    """Contamination is paid by gaining it."""

    resource: Literal["ap", "mana", "coins", "urns", "contamination"]
    amount: Positive = 1

    @property
    def price(self) -> Price:
        return Price(**{self.resource: self.amount})

    @property
    def text(self) -> str:
        return self.price.text

    def payable(self, at: Position, on: Binding) -> bool:
        return can_pay(at, actor(at, on), self.price)

    def pay(self, ctx: Ctx, on: Binding) -> None:
        pay(ctx, actor(ctx, on), self.price)
