"""What a card costs, and when it works."""

from typing import ClassVar, Final

from attrs import asdict, evolve, frozen

from tabletop_engine.core import (
    Ability,
    Binding,
    Condition,
    Context,
    Count,
    Described,
    GameState,
    Outcome,
    counted,
    describe,
    listed,
    sentence,
)

from .terms import AROUND_THE_ROLL, Moment, Target
from .words import ANY_BUILDING, MOMENTS, amount_of, any_one, in_order


@frozen(kw_only=True)
class Price(Described):
    ap: Count = 0
    mana: Count = 0
    coins: Count = 0
    urns: Count = 0
    contamination: Count = 0
    """Paid by gaining it."""

    @property
    def text(self) -> str:
        amounts = {what: amount_of(n, what) for what, n in asdict(self).items() if n}
        gained, spent = amounts.pop("contamination", ""), listed(amounts.values())
        return listed([spent and f"pay {spent}", gained and f"gain {gained}"]) or "pay nothing"


FREE: Final = Price()


@frozen(kw_only=True)
class CardAbility(Ability):
    optional: bool = True
    """It is always used by choice."""
    when: Moment = "turn"
    target: Target = ""
    range: Count | None = None
    """How far away the target may be. By default, anywhere."""

    def works_at(self, moment: str) -> bool:
        return moment == self.when or (self.when == "battle" and moment in AROUND_THE_ROLL)

    def times_used(self, state: GameState, on: Binding) -> int:
        """Towards its limit."""
        return sum([each.key == self._key(on) for each in state.uses])

    def pay(self, ctx: Context, on: Binding) -> bool:
        """A battle from an older save counts uses on its sides alone, as its table did."""
        if self.limit and self.limit.per == "battle" and ctx.state.uncorrected:
            return evolve(self, limit=None).pay(ctx, on)
        return super().pay(ctx, on)

    @property
    def timing(self) -> str:
        if not self.target:
            return MOMENTS[self.when]
        within = "anywhere" if self.range is None else f"within {counted(self.range, 'Zone')}"
        return f"{MOMENTS[self.when]}, targeting {any_one([self.target])} {within}"

    @property
    def text(self) -> str:
        costs, do = listed(map(describe, self.costs)), in_order(self.do)
        if self.target == "building":
            do = do.replace(ANY_BUILDING, "the target")
        return sentence(
            self.timing,
            f"if {listed(map(describe, self.conditions))}" if self.conditions else "",
            f"you may {costs} to {do}" if costs else f"you may {do}",
            self.limit.text if self.limit else "",
        )


class CardPart:
    """What an outcome or a condition declares about itself, so that a card can be checked."""

    __slots__ = ()
    works_at: ClassVar[tuple[str, ...]] = ()
    """The moments, if it would do nothing at any other. Besides a `Moment`, there are "event",
    "echo", an Order Achievement's "reward", and the "entry" into a Zone or its Pool."""
    aimed_at: ClassVar[tuple[str, ...]] = ()
    """The kinds of target, if it needs one."""
    may_start_battle: ClassVar[bool] = False
    takes_equipment: ClassVar[bool] = False
    breaks_in: ClassVar[bool] = False
    """Whether it could undo a check, some Harm or a Quest's roll, if it came in the middle."""

    def targets_needed(self, moment: str) -> tuple[str, ...]:
        """`aimed_at`, unless that depends on its fields or on the moment."""
        return self.aimed_at

    @property
    def ignores_target(self) -> bool:
        """Whether it names somebody other than its card's target."""
        return False

    @property
    def branches(self) -> tuple[Outcome | Condition, ...]:
        """The parts inside it that share its target."""
        return ()


def is_aimed(outcome: Outcome) -> bool:
    """Whether it concerns its card's target."""
    return not (isinstance(outcome, CardPart) and outcome.ignores_target)
