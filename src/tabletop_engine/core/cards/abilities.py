"""A card's abilities: when, if, cost, limit, do."""

from __future__ import annotations

from attrs import frozen

from tabletop_engine.core.base.prose import listed, sentence
from tabletop_engine.core.base.ranges import Count
from tabletop_engine.core.base.records import Described, describe
from tabletop_engine.core.cards.outcomes import (
    Cost,
    InOrder,
    Outcome,
    all_payable,
    any_possible,
    apply_outcomes,
)
from tabletop_engine.core.flow.context import Context, Successors
from tabletop_engine.core.model.conditions import Binding, Condition, all_hold
from tabletop_engine.core.model.events import Fired
from tabletop_engine.core.model.position import Position
from tabletop_engine.core.model.state import GameState, Usage


@frozen
class Limit(Described):
    """At most `times` uses until the phase, scope or moment named `per` ends.

    A card's abilities at one moment share their count, so "one or the other each turn" is two
    abilities with the same limit.
    """

    per: str
    times: Count = 1

    @property
    def text(self) -> str:
        return f"{'once' if self.times == 1 else f'{self.times} times'} per {describe(self.per)}"

    def allows(self, state: GameState, key: str) -> bool:
        return state.uses.count(Usage(key, self.per)) < self.times

    def record(self, state: GameState, key: str) -> None:
        state.uses += (Usage(key, self.per),)


@frozen(kw_only=True)
class Ability(Described):
    """A trigger, or with `optional` an activated ability. The game names the moments."""

    when: str = ""
    optional: bool = False
    conditions: tuple[Condition, ...] = ()
    costs: tuple[Cost, ...] = ()
    """Paid in order, so one that can be refused goes first."""
    limit: Limit | None = None
    do: tuple[Outcome, ...] = ()

    @property
    def is_chosen(self) -> bool:
        """Whether a player chooses to use it."""
        return self.optional

    @property
    def timing(self) -> str:
        """The words for its moment, such as "at the start of your turn"."""
        return self.when and f"at {describe(self.when)}"

    @property
    def text(self) -> str:
        """Such as "At dusk, if you are hurt, you may discard this card to gain 1 food"."""
        costs, do = listed(map(describe, self.costs)), ", then ".join(map(describe, self.do))
        deal = (" to " if self.is_chosen else " and ").join(filter(None, (costs, do)))
        return sentence(
            self.timing,
            f"if {listed(map(describe, self.conditions))}" if self.conditions else "",
            "you may " * self.is_chosen + (deal or "do nothing"),
            self.limit.text if self.limit else "",
        )

    def usable(self, position: Position, on: Binding) -> bool:
        """Whether its conditions hold, its limit and costs allow it, and it would do something."""
        if self.costs and not all_payable(self.costs, position, on):
            return False
        if self.conditions and not all_hold(self.conditions, position, on):
            return False
        if self.limit is not None and not self.limit.allows(position.state, self._key(on)):
            return False
        return not self.do or any_possible(self.do, position, on)

    def pay(self, ctx: Context, on: Binding) -> bool:
        """Pay its costs and count the use. `False` if a cost was refused."""
        for cost in self.costs:
            if cost.pay(ctx, on) is False:
                return False
        if self.limit is not None:
            self.limit.record(ctx.state, self._key(on))
        return True

    def use(self, ctx: Context, on: Binding) -> bool:
        """Pay for it and resolve it now. `False` if a cost was refused."""
        if not self.pay(ctx, on):
            return False
        with ctx.event(Fired, on.source):
            apply_outcomes(ctx, self.do, on)
        return True

    def stack(self, ctx: Context, on: Binding) -> Successors:
        """Pay for it, and return its outcomes as successors, for those that may take long."""
        if not self.pay(ctx, on):
            return None
        ctx.emit(Fired, on.source)
        return (InOrder(self.do, on),)

    def _key(self, on: Binding) -> str:
        return f"{on.actor} {on.source} {self.when}"
