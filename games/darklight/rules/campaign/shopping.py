"""Rulebook, Settlements: buying and selling."""

from typing import Final

from attrs import evolve, frozen

from tabletop_engine.core import PASS, Action, Effect, Successors, decide_once

from ...actions import Buy, Sell
from ...aliases import Ctx, Position
from ...queries.prices import price_of, sale_value
from ...queries.sheets import values, weight
from ...state import Accursed
from ..accursed.items import can_be_had, discard, loose_items, receive_named
from ..accursed.tracks import change_track
from ..harm import apply_new_values

MAX_DEALINGS: Final = 100


def _has_room(at: Position, accursed: Accursed, thing: str) -> bool:
    have = values(at, accursed)
    if thing in at.content.consumables:
        return len(accursed.belt) < have["belt"]
    return weight(at, (thing, *accursed.equipped, *accursed.inventory)) <= have["weight_limit"]


@frozen
class Shopping(Effect):
    """One purchase or sale, after which there may be more."""

    seat: int
    goods: tuple[str, ...]
    market: bool = False
    dealings: int = 0

    def resolve(self, ctx: Ctx) -> Successors:
        accursed = ctx.state.party[self.seat]
        if accursed.status != "alive" or self.dealings >= MAX_DEALINGS:
            return None
        common = (
            ctx.content.item_decks["common"] if self.market and ctx.options.common_items else ()
        )
        options: list[Action] = [
            Buy(thing)
            for thing in dict.fromkeys(self.goods + common)
            if price_of(ctx, accursed, thing) <= accursed.crowns
            and _has_room(ctx, accursed, thing)
            and can_be_had(ctx, thing)
        ]
        if self.market and ctx.state.place == "settlement":
            options += map(Sell, loose_items(ctx, accursed))
        choice = decide_once(ctx, self.seat, "shop", options, moment="shop", last=[PASS])
        if choice is PASS:
            return None
        if isinstance(choice, Buy):
            change_track(ctx, accursed, "crowns", -price_of(ctx, accursed, choice.card))
            receive_named(ctx, accursed, choice.card)
        elif isinstance(choice, Sell):
            change_track(ctx, accursed, "crowns", sale_value(ctx, choice.item))
            discard(ctx, accursed, choice.item)
            apply_new_values(ctx, accursed)
        return (evolve(self, dealings=self.dealings + 1),)
