"""What a Power, an Activity or an option of a choice asks for in return."""

from typing import Annotated, Literal

from attrs import frozen

from tabletop_engine.core import Binding, Cost, Dice, Fired, Positive, Ref

from ..aliases import Ctx, Position
from ..cards import Amount, Content
from ..cards.words import amount_of, named, term
from ..options import Options
from ..queries.table import actor, owns, settlement_of
from ..rules.accursed.items import discard
from ..rules.accursed.tracks import change_track, spend_stamina
from ..rules.harm import apply_new_values
from ..rules.moments import CardLine, before_a_line
from ..rules.rolls import roll
from ..state import State
from .effects.on_characters import Lose


@frozen
class Pay(Cost[State, Content, Options]):
    """A rolled price may be tried by one who has the least that it can come to. If it then proves
    too dear, nothing is paid and nothing is had."""

    track: Literal["crowns", "souls", "stamina", "faith", "source"]
    amount: Amount
    times: Positive = 1
    per: Literal["level", "injury", "severe_wound", "insanity", "settlement_level"] | None = None
    """The price is multiplied by how many of these there are. Outside a Settlement its Level
    is 0."""

    @property
    def text(self) -> str:
        per = f" for each {term(self.per)}" if self.per else ""
        return f"pay {amount_of(self.track, self.amount, self.times)}{per}"

    def payable(self, at: Position, on: Binding) -> bool:
        return bool(getattr(actor(at, on), self.track) >= self.amount.least * self._factor(at, on))

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        payer, price = actor(ctx, on), max(0, roll(ctx, self.amount)) * self._factor(ctx, on)
        if self.amount.count and ctx.state.place == "settlement":  # Souls may be sold to meet it
            before_a_line(ctx, CardLine(Lose(self.track, Dice(0, 6, price)), on))
        if getattr(payer, self.track) < price:
            return False
        if self.track == "stamina":
            spend_stamina(payer, price)
        else:
            change_track(ctx, payer, self.track, -price)
        return True

    def _factor(self, at: Position, on: Binding) -> int:
        payer = actor(at, on)
        if self.per == "settlement_level":
            inside = at.state.place == "settlement"
            return self.times * (inside and at.content.settlements[settlement_of(at).kind].level)
        counts = {
            None: 1,
            "level": payer.level,
            "injury": len(payer.injuries),
            "severe_wound": payer.severe_wounds,
            "insanity": payer.insanity,
        }
        return self.times * counts[self.per]


@frozen
class HandOver(Cost[State, Content, Options]):
    thing: Annotated[str, Ref("consumables", "items")]

    @property
    def text(self) -> str:
        return f"discard your {named(self.thing)}"

    def payable(self, at: Position, on: Binding) -> bool:
        return owns(at, actor(at, on), self.thing)

    def pay(self, ctx: Ctx, on: Binding) -> None:
        ctx.emit(Fired, self.thing)
        discard(ctx, actor(ctx, on), self.thing)
        apply_new_values(ctx, actor(ctx, on))
