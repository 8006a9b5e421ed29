"""Rulebook, Using the Cursed Heart, and Settlements: the points at which a free move may come.

A rule calls `just_before` with the name of what comes next, and the plain facts about it. A card is
resolved with `play_out` or `Lines`, which leave such a point before each of its lines.
"""

from collections.abc import Callable, Sequence
from typing import Final, Literal, NamedTuple, TypeAlias

from attrs import frozen

from tabletop_engine.core import (
    Action,
    Binding,
    Cost,
    Effect,
    Fired,
    Narrowing,
    Outcome,
    Successors,
    open_window,
)

from ..actions import Aim, Concerning, Target
from ..aliases import Ctx, Position
from ..cards import Content, Do, Power
from ..options import Options
from ..queries.table import actor
from ..state import Accursed, Monster, State, Turn

Moment: TypeAlias = Literal[
    "explore", "new_room", "marker", "encounter", "spawn", "events", "boulder", "card",
    "preparation", "turn", "fire", "poison", "action", "door", "feature", "search", "escape",
    "attack", "power", "turn_end", "monster_attack", "special_attack", "volley", "hit", "test",
    "rewards", "darkness_roll",
]  # fmt: skip
OWN_TURN: Final = "own_turn"
"""The moment of each choice in an Accursed's turn. Its facts are the turn's options."""
EXCHANGE: Final = "exchange"
"""The moment before a line of a card between Quests. Its facts are a `CardLine`."""
_TOLD_AS: Final = {
    "new_room": "explore",
    "fire": "conditions",
    "poison": "conditions",
    "monster_attack": "attack",
    "special_attack": "attack",
}
"""What the decision's `about` calls a moment, where that is not its name."""


class CardLine(NamedTuple):
    outcome: Outcome
    on: Binding


class PowerUse(NamedTuple):
    user: Accursed
    power: Power
    aim: Target | Aim
    source_dice: int


class MonsterAttack(NamedTuple):
    monster: Monster
    target: Accursed
    kind: str


@frozen(kw_only=True)
class Shortcuts(Narrowing[State, Content, Options]):
    """The narrowing, with the judgements that concern more than one window. `asking` makes them."""

    asked_next: Callable[[Position], int | None]
    """The seat whose changes of equipment may ride along with its next question."""
    has_declined: Callable[[Position, Turn, Sequence[Action]], bool]
    """Whether a pass among these options, which ends the turn, has just declined the Heart."""
    light_matters: Callable[[Position, Accursed], bool]
    """Whether it is worth asking one on an Archway which way their light falls."""


def shortcuts(ctx: Ctx) -> Shortcuts | None:
    """There are none with `windows="every"`."""
    narrowing = ctx.free_moves.narrowing
    return narrowing if isinstance(narrowing, Shortcuts) else None


def just_before(
    ctx: Ctx, moment: Moment, facts: object = None, figure: str = "", number: int = 0
) -> None:
    """The Group Leader may act before something happens, which may concern a `figure`."""
    if ctx.state.dungeon.heart:
        about = Concerning(_TOLD_AS.get(moment, moment), figure, number)
        open_window(ctx, ctx.state.leader, moment, about=about, facts=facts)


def before_a_line(ctx: Ctx, line: CardLine) -> None:
    if ctx.state.place == "quest":
        just_before(ctx, "card", line, line.on.target)
    else:
        about = Concerning("card", line.on.target)
        open_window(ctx, actor(ctx, line.on).seat, EXCHANGE, about=about, facts=line)


@frozen
class Lines(Effect):
    """What is left of a card. Its first line is `under_way` if a roll or a condition has just
    decided on it, or if the moment before it has just passed."""

    outcomes: tuple[Outcome, ...]
    on: Binding
    under_way: bool = False

    def resolve(self, ctx: Ctx) -> Successors:
        if not self.outcomes:
            return None
        first, rest, on = self.outcomes[0], self.outcomes[1:], self.on
        if not self.under_way:
            before_a_line(ctx, CardLine(first, on))
        scheduled = first.apply(ctx, on) or ()
        return (*scheduled, Lines(rest, on)) if rest else scheduled


def play_out(ctx: Ctx, do: Do, on: Binding, under_way: bool = False) -> None:
    """Resolve a card's lines now."""
    if do:
        ctx.run((Lines(do, on, under_way),))


def set_off(ctx: Ctx, do: Do, on: Binding) -> None:
    """Resolve one of the lasting rules of the card that is the binding's source, if it has it."""
    if do:
        with ctx.event(Fired, on.source):
            play_out(ctx, do, on)


def pay_all(ctx: Ctx, costs: Sequence[Cost], on: Binding) -> bool:
    """Pay each in turn. `False` once one proves too dear, when those before it stay paid."""
    return all(cost.payable(ctx, on) and cost.pay(ctx, on) is not False for cost in costs)
