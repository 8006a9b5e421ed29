"""Outcomes that hold other outcomes: Tests, tables, choices and groups."""

from typing import Final, Literal

from attrs import frozen

from tabletop_engine.core import (
    Binding,
    Condition,
    Cost,
    Described,
    Magnitude,
    Pick,
    Successors,
    a_or_an,
    all_hold,
    all_payable,
    any_possible,
    counted,
    decide,
    describe,
    listed,
)

from ...actions import Concerning
from ...aliases import Ctx, Outcome, Position
from ...cards import Amount, Attribute, Do, Stake, Touching, touched_by
from ...cards.words import (
    Clause,
    all_of,
    done_by,
    governed,
    provided,
    steps,
    term,
    when,
)
from ...events import Altered
from ...queries.table import adjacent, adjacent_monsters, card_and_entry, sees
from ...rules.accursed.trading import MONEY
from ...rules.dungeon.events_stage import accursed_on
from ...rules.figures import which_room
from ...rules.moments import Lines, pay_all
from ...rules.rolls import ONE_D6, at_random, roll, sixes_in_test
from ...state import Accursed, Character, Timer
from ..conditions import Has
from ..objectives import Task
from .base import OnCharacter

_WHO: Final = {
    "party": "each Accursed",
    "tile": "each Accursed on the tile",
    "random": "a random Accursed",
    "user": "the user",
    "adjacent_monsters": "each adjacent Monster",
    "seen_monsters": "each Monster in sight",
    "adjacent_allies": "each adjacent Accursed",
}
_CHOOSERS: Final = {
    "target": "choose",
    "group": "the group chooses",
    "each": "each Accursed chooses",
}


def _results(*cases: tuple[str, Do]) -> str:
    """Those that do anything, in brackets."""
    told = "; ".join(when(case, do) for case, do in cases if do)
    return told and f" ({told})"


def _holding(conditions: tuple[Condition, ...]) -> str:
    """A task's own words are an order, such as "clear 1 Brazier"."""
    return listed("you have managed to " * isinstance(c, Task) + describe(c) for c in conditions)


def _aimed_at(on: Binding, figure: Character) -> Binding:
    return Binding(on.actor, on.source, figure.id)


def _on_the_tile(ctx: Ctx, on: Binding) -> list[Accursed]:
    """An Event's activator is on its tile. A Source Burn's is the one that the caster picks."""
    actor, burn = ctx.state.party[on.actor], on.source in ctx.content.burns
    tile = which_room(ctx, actor) if burn else ctx.state.dungeon.focus
    chosen = actor if burn or on.source in ctx.content.events else None
    return accursed_on(ctx, [tile], chosen).get(tile, [])


@frozen
class Each(Outcome, Clause):
    """`tile` is the Accursed on the card's tile, and `random` one living Accursed."""

    who: Literal[
        "party", "tile", "random", "user", "adjacent_monsters", "seen_monsters", "adjacent_allies"
    ]
    do: Do

    @property
    def text(self) -> str:
        return done_by(_WHO[self.who], self.do)

    def possible(self, at: Position, on: Binding) -> bool:
        among = self._among(at, on)
        return any(any_possible(self.do, at, _aimed_at(on, each)) for each in among)

    def _among(self, at: Position, on: Binding) -> list[Character]:
        user = at.state.party[on.actor]
        if self.who == "adjacent_monsters":
            return [*adjacent_monsters(at, user)] if at.state.in_combat else []
        if self.who == "adjacent_allies":
            return [each for each in at.state.living if adjacent(at, user, each)]
        if self.who == "seen_monsters":
            return [each for each in at.state.dungeon.monsters if sees(at, user, each)]
        return [user] if self.who == "user" else [*at.state.present]

    def apply(self, ctx: Ctx, on: Binding) -> Successors:
        among = self._among(ctx, on)
        if self.who == "random":
            among = [at_random(ctx, ctx.state.living)]
        elif self.who == "tile" and ctx.state.place == "quest":
            among = [*_on_the_tile(ctx, on)]
        return [Lines(self.do, _aimed_at(on, each)) for each in among]


@frozen
class Test(OnCharacter, Touching):
    attribute: Attribute
    level: Magnitude = 1
    passed: Do = ()
    failed: Do = ()
    each_six: Do = ()
    """Happens once for each 6 rolled, before the rest."""

    @property
    def text(self) -> str:
        cases = (
            ("for each 6", self.each_six),
            ("on a pass", self.passed),
            ("on a fail", self.failed),
        )
        return f"take {a_or_an(term(self.attribute))} {self.level} Test{_results(*cases)}"

    def touches(self) -> tuple[Stake, ...]:
        return touched_by(self.each_six[:1] + self.passed[:1] + self.failed[:1])

    def matters(self, at: Position, figure: Character, on: Binding) -> bool:
        return isinstance(figure, Accursed) or not at.state.dungeon.uncorrected

    def act(self, ctx: Ctx, figure: Character, on: Binding) -> Successors:
        sixes = sixes_in_test(ctx, figure, self.attribute, self.level)
        result = self.passed if sixes >= self.level else self.failed
        return (Lines(self.each_six * sixes + result, on, under_way=True),)


@frozen
class Chance(Outcome, Touching):
    needs: Magnitude
    passed: Do = ()
    failed: Do = ()
    dice: Amount = ONE_D6

    @property
    def text(self) -> str:
        cases = (f"on {self.needs}+", self.passed), (f"under {self.needs}", self.failed)
        return f"roll {self.dice}{_results(*cases)}"

    def touches(self) -> tuple[Stake, ...]:
        return touched_by(self.passed[:1] + self.failed[:1])

    def apply(self, ctx: Ctx, on: Binding) -> Successors:
        passed = roll(ctx, self.dice) >= self.needs
        return (Lines(self.passed if passed else self.failed, on, under_way=True),)


@frozen
class If(Outcome, Touching, Clause):
    conditions: tuple[Condition, ...]
    then: Do = ()
    otherwise: Do = ()

    @property
    def text(self) -> str:
        condition = _holding(self.conditions)
        if not self.then:
            return governed(f"unless {condition}", self.otherwise)
        if not self.otherwise:
            return governed(f"if {condition}", self.then)
        then = steps(self.then)
        if any(isinstance(each, Clause) for each in self.then):  # it would claim the "otherwise"
            then = f"({then})"
        return f"if {condition}, {then}; {governed('otherwise', self.otherwise)}"

    def touches(self) -> tuple[Stake, ...]:
        counts_money = any(isinstance(c, Has) and c.what in MONEY for c in self.conditions)
        inside = touched_by(self.then[:1] + self.otherwise[:1])
        return ("money", *inside) if counts_money else inside

    def apply(self, ctx: Ctx, on: Binding) -> Successors:
        holds = all_hold(self.conditions, ctx, on)
        return (Lines(self.then if holds else self.otherwise, on, under_way=True),)


@frozen
class Option(Described):
    label: str
    do: Do = ()
    conditions: tuple[Condition, ...] = ()
    costs: tuple[Cost, ...] = ()

    @property
    def text(self) -> str:
        terms = [provided(self.conditions, f"only if {_holding(self.conditions)}")]
        terms += [all_of(self.costs), provided(self.do or not self.costs, steps(self.do))]
        return f'"{describe(self.label)}" ({"; ".join(filter(None, terms))})'

    def is_open(self, at: Position, on: Binding) -> bool:
        return all_hold(self.conditions, at, on) and all_payable(self.costs, at, on)


@frozen
class Choose(Outcome):
    """Made by the `target`, by the Group Leader for the `group`, or by `each` Accursed at once."""

    options: tuple[Option, ...]
    by: Literal["target", "group", "each"] = "target"

    @property
    def text(self) -> str:
        return f"{_CHOOSERS[self.by]} {listed(map(describe, self.options), 'or')}"

    def apply(self, ctx: Ctx, on: Binding) -> Successors:
        state = ctx.state
        if self.by == "group":
            return (self._ask(ctx, state.leader, on),)
        choosers = [each for each in state.living if self.by == "each" or each.id == on.target]
        return [self._ask(ctx, each.seat, _aimed_at(on, each)) for each in choosers]

    def _ask(self, ctx: Ctx, seat: int, on: Binding) -> Lines:
        def able() -> list[Pick]:
            return [Pick(each.label) for each in self.options if each.is_open(ctx, on)]

        about = Concerning(card_and_entry(on)[0])
        choice = decide(ctx, seat, "choice", able, about, moment="choice")
        option = next(each for each in self.options if Pick(each.label) is choice)
        if option.costs:
            return Lines(option.do if pay_all(ctx, option.costs, on) else (), on)
        # One who has chosen to pay cannot then sell the Souls that they owe.
        return Lines(option.do, on, ctx.state.place != "quest" or seat == ctx.state.leader)


@frozen
class Later(Outcome, Clause):
    days: Magnitude
    do: Do

    @property
    def text(self) -> str:
        return governed(f"after {counted(self.days, 'day')}", self.do)

    def apply(self, ctx: Ctx, on: Binding) -> None:
        campaign = ctx.state.campaign
        on = Binding(on.actor, card_and_entry(on)[0], on.target)
        campaign.timers += (Timer(campaign.day + self.days, self.do, on),)
        ctx.emit(Altered, "", f"still to come: {self.text}")
