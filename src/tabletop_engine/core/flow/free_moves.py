"""How a game declares what a seat may do for free, and when that is worth asking about."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeAlias

from attrs import define, field, frozen

from tabletop_engine.core.flow.context import Context
from tabletop_engine.core.model.actions import Action
from tabletop_engine.core.model.position import C, O, Position, S

Offers: TypeAlias = Mapping[Action, Callable[[], object]]
"""What a seat may do now, and how each is done."""


@define
class Window:
    """A moment at which a seat may make free moves: by itself, or along with a question."""

    seat: int
    moment: str
    kind: str
    """Of the decision, if one is put."""
    facts: Any = None
    """Whatever else the rule that named the moment knows about it, such as who is in danger."""
    asked_anyway: bool = False
    """Whether the seat has a choice to make even without the free moves. For the `Narrowing`."""
    closed: tuple[Action, ...] = ()

    def close(self, *actions: Action) -> None:
        """Offer these no more in this window, such as one that was refused."""
        self.closed += actions


@define(eq=False)
class Due:
    """One of several effects that happen together."""

    name: Action
    """The option that has it come next."""
    resolve: Callable[[], object]
    facts: Any = None
    """What the game knows of it, for `Narrowing.worth_ordering`."""


@frozen(kw_only=True)
class Narrowing(Generic[S, C, O]):
    """When free moves are worth a question. It spares empty questions, and is no rule."""

    may_ask: Callable[[Position[S, C, O], int, str, Any], object] = lambda *_: True
    """A quick test, given the seat, the moment and the facts. If it is false, a seat that has no
    other choice to make is not asked, and its free moves are not even listed."""
    may_ask_anyone: Callable[[Position[S, C, O], str], object] = lambda at, moment: True
    """For speed, at a moment that comes to every seat: false only if `may_ask` is for them all."""
    worth_offering: Callable[[Position[S, C, O], Window, Sequence[Action]], Sequence[Action]] = (
        lambda at, window, legal: legal
    )
    """Those of the legal free moves that are put to the seat."""
    worth_ordering: Callable[[Position[S, C, O], int, str, Sequence[Due]], Sequence[Due]] = (
        lambda at, seat, moment, due: due
    )
    """Those of the effects that happen together that the seat may have come next."""
    tidy: Callable[[S], object] = lambda state: None
    """For `check_windows`, which compares tables: blanks, on a copy of the state, what only the
    engine keeps, such as the order of a discard pile. Never what a player could see or use."""


@frozen(kw_only=True)
class FreeMoves(Generic[S, C, O]):
    """A game's reactions, trades and other moves that cost no turn."""

    offers: Callable[[Context[S, C, O], Window], Offers]
    """All that the rulebook allows in a window. It must not ask, roll or change anything."""
    could_ride_along: Callable[[Position[S, C, O], int], object] | None = None
    """For speed: false if the seat has nothing with which to make a free move, whatever the moment.
    A question is then put without listing the offers."""
    narrowing: Narrowing[S, C, O] | None = None
    """With none, a seat is asked wherever it has a free move."""
    is_secret: Callable[[Position[S, C, O], Window], bool] | None = None
    """Whether the offers depend on hidden cards. The seat is then asked even if it has none. This
    and `may_ask` must depend only on what everyone can see."""
    kind_at: Callable[[str], str] = lambda moment: moment
    """The kind of decision for a window at each moment."""
    pass_first: bool = False
    """Whether a window lists `PASS` before the free moves."""
    anyone_to_ask: Callable[[Position[S, C, O], str], object] = field(init=False, repr=False)
    """If not, a rule need not open each seat's window at this moment."""

    @anyone_to_ask.default
    def _unless_narrowed(self) -> Callable[[Position[S, C, O], str], object]:
        return (self.narrowing or Narrowing()).may_ask_anyone
