"""Outcomes that hold other outcomes: targets, choices, Tests and X."""

from typing import Literal

from attrs import frozen

from tabletop_engine import core
from tabletop_engine.core import (
    Action,
    Binding,
    Condition,
    Cost,
    Described,
    Magnitude,
    Pick,
    all_hold,
    all_payable,
    any_possible,
    apply_outcomes,
    pick_amount,
    tied_for_least,
    tied_for_most,
)

from ...actions import PickSeat
from ...aliases import Ctx, Outcome, Position
from ...cards import Attribute, Clause, Part, card_with
from ...cards.wording import a_test, in_order, of_another_hero
from ...queries.table import actor, skill_level
from ...rules import rolls, timing
from ...rules.gold import change_gold
from ...state import Hero
from ..base import OnHero


@frozen
class Each(Outcome, Clause):
    """Outcomes for other heroes than the one who resolves the card."""

    do: tuple[core.Outcome, ...]
    who: Literal["hero", "strongest", "weakest"] = "hero"
    conditions: tuple[Condition, ...] = ()

    @property
    def text(self) -> str:
        who = "each hero" if self.who == "hero" else f"the {self.who.title()} hero"
        terms = f" if {in_order(self.conditions)}" if self.conditions else ""
        return f"have {who} {of_another_hero(in_order(self.do) + terms)}"

    def _candidates(self, at: Position) -> list[Hero]:
        heroes = at.state.clockwise(at.state.decider)
        if self.who == "hero":
            return heroes
        if at.state.uncorrected:
            heroes = [hero for hero in heroes if not hero.defeated]
        tied = tied_for_most if self.who == "strongest" else tied_for_least
        return tied(heroes, lambda hero: skill_level(at, hero))

    def _affects(self, at: Position, on: Binding) -> bool:
        if actor(at, on).defeated:
            return False
        return all_hold(self.conditions, at, on) and any_possible(self.do, at, on)

    def possible(self, at: Position, on: Binding) -> bool:
        for hero in self._candidates(at):
            if self._affects(at, Binding(hero.seat, on.source, on.target)):
                return True
        return False

    def apply(self, ctx: Ctx, on: Binding) -> None:
        seats = [hero.seat for hero in self._candidates(ctx)]
        if self.who != "hero" and seats:
            seats = [ctx.ask(ctx.state.first_hero, "tie", [*map(PickSeat, seats)], on.source).seat]
        for seat in seats:
            if self._affects(ctx, theirs := Binding(seat, on.source, on.target)):
                apply_outcomes(ctx, self.do, theirs)


@frozen
class Option(Described):
    label: str
    do: tuple[core.Outcome, ...] = ()
    costs: tuple[Cost, ...] = ()

    @property
    def text(self) -> str:
        return in_order((*self.costs, *self.do))


@frozen
class Choose(Outcome, Clause):
    """At Night the First Hero chooses."""

    options: tuple[Option, ...]

    @property
    def text(self) -> str:
        return "either " + ", or ".join(option.text for option in self.options)

    def apply(self, ctx: Ctx, on: Binding) -> None:
        def affordable() -> dict[Action, Option]:
            return {Pick(e.label): e for e in self.options if all_payable(e.costs, ctx, on)}

        seat = on.actor if ctx.state.turn else ctx.state.first_hero
        choice = timing.choose(ctx, seat, "choice", lambda: [*affordable()], on.source)
        option = affordable()[choice]
        for cost in option.costs:
            cost.pay(ctx, on)
        apply_outcomes(ctx, option.do, on)


@frozen
class MakeTest(OnHero):
    """Rolled once, for no AP, and without a Team."""

    attribute: Attribute
    successes: Magnitude = 1
    passed: tuple[core.Outcome, ...] = ()
    failed: tuple[core.Outcome, ...] = ()

    @property
    def text(self) -> str:
        results = {"pass": self.passed, "fail": self.failed}
        then = [f"if you {result}, {in_order(do)}" for result, do in results.items() if do]
        test = f"make {a_test(self.attribute, self.successes)}"
        return f"{test} ({'; '.join(then)})" if then else test

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        card = card_with(on.source)
        scored = rolls.make_test(ctx, hero, self.attribute, "event", card, self.successes)
        if scored is not None:
            apply_outcomes(ctx, self.passed if scored >= self.successes else self.failed, on)


@frozen
class PayX(OnHero):
    touches = Part.GOLD
    each: tuple[core.Outcome, ...]

    @property
    def text(self) -> str:
        return f"pay X gold to {in_order(self.each)} X times"

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        return hero.gold > 0 and any_possible(self.each, at, on)

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        x = pick_amount(ctx, hero.seat, "x", 1, hero.gold, on.source)
        change_gold(ctx, hero, -x)
        for _ in range(x):
            apply_outcomes(ctx, self.each, on)
