"""A game's declaration: all that the kernel and the tools need to know about it."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Protocol

from attrs import Factory, asdict, frozen

from tabletop_engine.core.base.errors import RuleError
from tabletop_engine.core.base.records import Tagged
from tabletop_engine.core.cards.outcomes import InOrder
from tabletop_engine.core.content.codec import Codec
from tabletop_engine.core.content.packs import Pack
from tabletop_engine.core.display.features import Features
from tabletop_engine.core.display.picture import Picture
from tabletop_engine.core.flow.free_moves import FreeMoves
from tabletop_engine.core.flow.scheduler import (
    Begin,
    Finish,
    Halt,
    Phase,
    Release,
    Resume,
    Schedule,
)
from tabletop_engine.core.flow.windows import NO_FREE_MOVES
from tabletop_engine.core.model.actions import Action
from tabletop_engine.core.model.cloning import cloner, is_frozen, is_immutable
from tabletop_engine.core.model.decision import Decision
from tabletop_engine.core.model.events import Event
from tabletop_engine.core.model.position import C, O, S
from tabletop_engine.core.model.state import GameOptions
from tabletop_engine.core.play.guides import Planning, Words
from tabletop_engine.core.play.invariants import Invariant
from tabletop_engine.core.play.placing import Placement
from tabletop_engine.core.play.tables import Table

if TYPE_CHECKING:
    from tabletop_engine.core.play.view import View


class Bot(Protocol):
    """Anything with `choose`. If it has `reset(seat, seed)`, that is called before each game."""

    def choose(self, view: View[Any], /) -> Action | str: ...


class Chooser(Protocol):
    """Picks one of some items. Put the plainest first: `positions` shrinks towards it."""

    def __call__(self, items: Sequence[Any], /) -> Any: ...


@frozen
class NoContent:
    """The content of a game that has none."""


@frozen(kw_only=True)
class Arranging(Generic[S, C, O]):
    """How tests set up a table without playing to it. Each function is given a `Table`."""

    quiet: Callable[[Table[S, C, O]], None]
    """Turns a blank state into one just after set-up, with as little on it as can be."""
    at: str
    """The phase at which an arranged table starts by default: the first one after set-up."""
    also_at: Sequence[str] = ()
    """A printed test starts at `at` or a later phase of the tree, or at one of these."""
    tidy: Callable[[Table[S, C, O]], None] | None = None
    """Makes decks and supplies agree with what was put on the table or taken off it. While it
    runs, `state.phases` ends with the phase that is about to begin."""
    scatter: Callable[[Table[S, C, O], Chooser], None] | None = None
    """Turns the quiet table into any valid mid-game one."""
    stage: Callable[[Table[S, C, O], str, Chooser], str | None] | None = None
    """Puts the card with this id where it may soon take effect, on a scattered table. It returns
    the phase to start at, or `None` if these options have no place for the card."""
    placements: Callable[[Table[S, C, O]], Iterable[Placement]] | None = None
    """The calls of the game's helpers that would put this table's pieces on the quiet one. A
    printed test uses those that it needs, and only the keywords that it needs."""


@frozen(kw_only=True)
class Upgrades:
    """How saves that were made under earlier rules are carried over to these."""

    asked_in_format_1: Callable[[Decision, Any], bool] = lambda decision, table: True
    """Whether a save of format 1, which did not record its question, can be waiting at this one,
    given also the `Table`."""
    taken_for_granted: Mapping[str, Callable[[Any], Action | None]] = Factory(dict)
    """By kind of decision, where it is not `PASS`: the answer that earlier rules assumed without
    asking, given the `Table`."""
    migrations: Sequence[Callable[[dict[str, Any]], None]] = ()
    """One for each correction that changes an effect in progress, oldest first. Each edits the data
    of a save. A save records how many there were, and is given only those added since."""


@frozen(kw_only=True, eq=False, slots=False, repr=False)
class GameSpec(Generic[S, C, O]):
    """Name one in the entry-point group `tabletop_engine.games`, and every tool works with it."""

    name: str
    title: str
    seats: Callable[[O], int] = attrgetter("seats")
    """Given the options."""
    new_state: Callable[[C, O], S]
    """The blank state, given the content and the options. Set-up is the first phase."""
    phases: Sequence[Phase[S, C, O]]
    decisions: Mapping[str, str]
    """The prompt for each kind of decision."""
    endings: Mapping[str, str]
    """What each ending means."""
    catalogue: Callable[[C, O], Iterable[Action]]
    """Every action that can be legal, given the content and the options."""
    encode: Callable[[View[S, C, O], Features], None]
    version: int = 0
    """In the ids of its environments. Raise it when its observations or action ids change."""
    evaluate: Callable[[Table[S, C, O]], Sequence[float]]
    """Each seat's prospects from 0 to 1, given a position."""
    options: type[O] = GameOptions  # type: ignore[assignment]
    variants: Sequence[Mapping[str, Any]] = ({},)
    """Sets of options that between them cover every mode and party size. Tests play them all."""
    content: type[C] = NoContent  # type: ignore[assignment]
    folder: Path | None = None
    """Holds `content/*.toml` and the ledger, `rules.toml`."""
    packs: Sequence[Pack] = ()
    """Laid over those files, as part of the built-in content."""
    based_on: Sequence[str] = ()
    """The games of which this is a variant. Their packs fit it."""
    box: Mapping[str, int] = Factory(dict)
    """For each section whose count the rulebook gives, how many the published box has."""
    check_content: Callable[[C], Iterable[str]] | None = None
    """Yields a line for each thing that makes the content unplayable."""
    check_options: Callable[[C, O], Iterable[str]] | None = None
    """Given the content and the options, yields a line for each that is wrong."""
    subroutines: Sequence[Phase[S, C, O]] = ()
    """Phases that begin only when an effect returns `Begin(name)`."""
    free_moves: FreeMoves[S, C, O] = NO_FREE_MOVES
    """What a seat may do in the windows that the rules open."""
    vocabulary: Sequence[type[Tagged]] = ()
    """Every effect, scope, outcome, condition and cost that a save or a card may name."""
    values: Mapping[str, str] = Factory(dict)
    """What each value that a modifier can name means, for the game's reference."""
    events: Sequence[type[Event]] = ()
    invariants: Sequence[Invariant] = ()
    check_caches: Callable[[Table[S, C, O]], None] | None = None
    """Given a `Table`, calls `require` to compare each cached result with a fresh calculation."""
    cards: Callable[[C], Iterable[str]] | None = None
    """The ids for which `Fired` should be seen in a long sweep, given the content."""
    heuristic: Callable[[], Bot] | None = None
    planning: Planning[S, C, O] = Factory(Planning)
    words: Words[S, C, O] = Factory(Words)
    arranging: Arranging[S, C, O] | None = None
    upgrades: Upgrades = Factory(Upgrades)
    cooperative: Callable[[O], bool] = lambda options: False
    """Whether all seats always share one result, given the options."""
    referees: Callable[[O], Collection[int]] = lambda options: ()
    """The seats that can neither win nor lose, given the options."""
    traits: Callable[[Table[S, C, O]], Iterable[tuple[int, str]]] | None = None
    """Seats and their heroes or cards, given a finished position. Simulations group by these."""
    describe: Callable[[View[S, C, O]], str] | None = None
    draw: Callable[[View[S, C, O]], Picture] | None = None
    odds: Callable[[View[S, C, O], Action], float | None] | None = None
    """The chance that an option on offer succeeds, where it leads straight to a roll."""

    @cached_property
    def schedule(self) -> Schedule:
        return Schedule(self.phases, self.subroutines)

    @cached_property
    def codec(self) -> Codec:
        return Codec((Begin, Finish, Release, Resume, Halt, InOrder, *self.vocabulary))

    @cached_property
    def save_codec(self) -> Codec:
        """Checks no `Range`: a range that is narrowed must not lock anybody out of a save."""
        return Codec(self.codec.vocabulary, ranges=False)

    def check_vocabulary(self) -> None:
        """Raise `RuleError` if a record could not be copied exactly."""
        for member in self.vocabulary:
            if "__attrs_attrs__" not in vars(member) and inspect.get_annotations(member):
                raise RuleError(f"{member.__name__} has fields, so it needs @frozen or @define")
            (is_immutable if is_frozen(member) else cloner)(member)  # type: ignore[arg-type]

    def __getstate__(self) -> dict[str, Any]:
        """Its fields, without what was worked out from them."""
        return asdict(self, recurse=False)

    def __repr__(self) -> str:
        return f"<GameSpec {self.name}>"
