"""The object that bots, tests and user interfaces hold."""

from __future__ import annotations

import warnings
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, Generic, Self

from tabletop_engine.core.base.errors import SaveWarning, SetupError, brief, is_whole
from tabletop_engine.core.flow.history import Gap, as_answer
from tabletop_engine.core.flow.kernel import NEVER, SHORT_TAPE, Kernel
from tabletop_engine.core.flow.log import NO_EVENTS, Log, Observer
from tabletop_engine.core.flow.tape import Checkpoint, Policy
from tabletop_engine.core.model.actions import Action, ChanceOutcome
from tabletop_engine.core.model.catalogue import Catalogue
from tabletop_engine.core.model.decision import CHANCE, Decision, Result
from tabletop_engine.core.model.events import Event
from tabletop_engine.core.model.position import C, O, S
from tabletop_engine.core.pieces.chance import Seeded, Source, checked_seed
from tabletop_engine.core.play.bookmark import Bookmark
from tabletop_engine.core.play.invariants import check_invariants
from tabletop_engine.core.play.replays import plan_replay
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.core.play.runner import Runner, Until
from tabletop_engine.core.play.tables import Table
from tabletop_engine.core.play.view import View


class Game(Generic[S, C, O]):
    """A game in progress. Make one with `new_game` or `load`.

    Whatever goes wrong inside `apply` or `rollout`, the game is left as it was before the call.
    """

    __slots__ = ("__weakref__", "_runner")

    def __init__(self, kernel: Kernel[Rules]) -> None:
        self._runner = Runner(kernel)

    @classmethod
    def start(
        cls, rules: Rules[S, C, O], checkpoint: Checkpoint, source: Source, log: Log | None
    ) -> Self:
        """Play from `checkpoint` to the first decision."""
        kernel = Kernel(rules, checkpoint, [], source, log)
        kernel.play(SHORT_TAPE)
        return cls(kernel)

    @property
    def rules(self) -> Rules[S, C, O]:
        """The game's declaration, with this game's options and content."""
        return self._runner.kernel.rules

    @property
    def name(self) -> str:
        return self._runner.kernel.rules.spec.name

    @property
    def content(self) -> C:
        """The cards, boards and charts in use."""
        return self.rules.content

    @property
    def options(self) -> O:
        return self.rules.options

    @property
    def catalogue(self) -> Catalogue:
        """Every action that can ever be legal, each with a fixed integer id."""
        return self._runner.kernel.rules.catalogue

    @property
    def seats(self) -> int:
        """How many seats there are. A seat is a hero's or a role's, and outlives the hero."""
        return self._runner.kernel.rules.seats

    @property
    def decision(self) -> Decision | None:
        """What the game is waiting for; `None` once it is over."""
        return self._runner.kernel.pending

    @property
    def decisions(self) -> int:
        """How many decisions the seats have made."""
        return self._runner.kernel.decisions

    @property
    def turn(self) -> Hashable:
        """Changes whenever a turn ends. It is `None` in a game that declares no turns."""
        kernel = self._runner.kernel
        name = kernel.rules.spec.planning.turn
        return name(self.state if kernel.state is None else kernel.state) if name else None

    @property
    def is_over(self) -> bool:
        return self._runner.kernel.result is not None

    @property
    def result(self) -> Result | None:
        """How the game ended; `None` until it has."""
        return self._runner.kernel.result

    @property
    def state(self) -> S:
        """A snapshot of everything, secrets included. Changing it changes nothing."""
        state: S = self.bookmark().state()
        return state

    @property
    def source(self) -> Source:
        """A copy of the source of this game's future rolls and draws."""
        source = self._runner.kernel.source
        return source.at(source.cursor)

    @property
    def events(self) -> Sequence[Event]:
        """The events so far, secrets included. Empty unless the game was made with `log=True`."""
        log = self._runner.kernel.log
        return log.events() if log else NO_EVENTS

    @property
    def history(self) -> list[str] | None:
        """The label of every choice, die and draw since set-up; `None` if they are not all kept."""
        entries = self.bookmark().entries()
        if any(isinstance(entry, Gap) for entry in entries):
            return None
        return [as_answer(entry).label for entry in entries]

    def legal_actions(self) -> list[Action]:
        pending = self._runner.kernel.pending
        return [] if pending is None else list(pending.options)

    def apply(self, action: Action | str | int) -> None:
        """Answer the decision with an action or its label, and play on to the next one."""
        self._runner.apply(action)

    def apply_and_answer(self, action: Action, policy: Policy) -> None:
        """For the adapters: `apply`, and have `policy` answer what follows where that is quick."""
        self._runner.apply_and_answer(action, policy)

    def rollout(
        self, policy: Policy, max_decisions: int | None = None, *, until: Until | None = None
    ) -> Result | None:
        """Play on without pausing, with `policy(decision)` choosing. This is the fast path.

        It stops after `max_decisions` more, or at the first decision for which `until(decision)` is
        true. Both functions may read the game as it then is. It returns any result.
        """
        if max_decisions is not None and (not is_whole(max_decisions) or max_decisions < 0):
            raise SetupError(f"max_decisions must be 0 or more, or None, not {max_decisions!r}.")
        for name, given in (("policy", policy), ("until", until or policy)):
            if not callable(given):
                raise SetupError(f"{name} must be a function of a decision, not {brief(given)}.")
        self._runner.rollout(policy, None if max_decisions is None else int(max_decisions), until)
        return self.result

    def bookmark(self) -> Bookmark:
        """This moment, for views, clones and saves."""
        return self._runner.bookmark()

    def view(self, seat: int) -> View[S, C, O]:
        """All that `seat` may know. It stays as it is when the game goes on."""
        kernel = self._runner.kernel
        if not is_whole(seat) or not 0 <= seat < kernel.rules.seats:
            raise SetupError(f"There is no seat {brief(seat)}: seats are 0 to {self.seats - 1}.")
        seat = int(seat)
        events = kernel.log.events(seat) if kernel.log else NO_EVENTS
        return View(self._runner.bookmark(), seat, events, type(kernel.source) is Source, Game)

    def open_view(self, seat: int) -> View[S, C, O]:
        """For showing a replay: `seat`'s view, but its `state` hides nothing."""
        view = self.view(seat)
        view._state = self.state
        return view

    def clone(self, seed: int | None = None) -> Game[S, C, O]:
        """An independent game with the same future dice, or with others if given a `seed`."""
        kernel = self._runner.kernel
        source = kernel.source
        source = source.at(source.cursor) if seed is None else Seeded(checked_seed(seed))
        twin: Game[S, C, O] = Game(self.bookmark().kernel(source, kernel.log and kernel.log.copy()))
        if seed is not None:
            twin.settle_chance()
        return twin

    def settle_chance(self, source: Source | None = None) -> None:
        """Take rolls and draws from `source` from now on, starting with any that is pending."""
        kernel, pending = self._runner.kernel, self._runner.kernel.pending
        if source is not None:
            kernel.source = source
        if pending is not None and pending.seat == CHANCE:
            item = kernel.source.pick(pending.kind, pending.about.items)
            if item is not None:
                self.apply(ChanceOutcome(item))

    @property
    def keeps_a_log(self) -> bool:
        return self._runner.kernel.log is not None

    def observe(self, *observers: Observer) -> None:
        """Log events from now on, and tell these observers (and no others) of each one."""
        kernel = self._runner.kernel
        if kernel.log is None:
            self._runner.begin_logging(Log(observers))
        else:
            kernel.log.observers = observers

    def replay(self, log: bool = True) -> Iterator[Game[S, C, O]]:
        """Play the history again from set-up, yielding one game, at each decision and the end.

        A question that was not asked at the time gets the answer that was taken for granted. If a
        corrected rule makes the rest impossible, it gives a `SaveWarning` and goes to the end.
        """
        end = self.bookmark()
        rules, steps, misfit = plan_replay(end)
        events = Log() if log else None
        game: Game[S, C, O] = Game.start(rules, rules.start(), Source(), events)
        for step in steps:
            if step.seat != CHANCE:
                yield game
            game.apply(step.label)
        if misfit:
            if game.decision is not None and game.decision.seat != CHANCE:
                yield game
            warnings.warn(misfit, SaveWarning, stacklevel=2)
            game = Game(end.kernel(Source(), events and events.copy()))
        yield game

    def table(self) -> Table[S, C, O]:
        """A snapshot with the content and options, for queries that read the state many times."""
        return self.bookmark().table()

    def check_invariants(self) -> None:
        """Raise `InvariantError`, naming the ledger id, if the state breaks an invariant.

        Invariants hold at a seat's decision and at a true ending. A roll, a draw or the limit on
        decisions can stop a rule half-way, where they need not and are not checked.
        """
        if not (table := self.table()).interrupted:
            check_invariants(self.rules.spec.invariants, table)

    def evaluate(self) -> Sequence[float]:
        """Each seat's prospects from 0 to 1. In our five games, its chance to win."""
        if self.result is not None and not self.result.truncated:
            return [(value + 1) / 2 for value in self.result.returns]
        return self.rules.spec.evaluate(self.table())

    def _repr_svg_(self) -> str | None:
        seat = self.decision.seat if self.decision else 0
        return self.view(max(seat, 0))._repr_svg_()

    def __repr__(self) -> str:
        if self.decision is not None:
            return f"<{self.name}: seat {self.decision.seat} to decide {self.decision.kind!r}>"
        return f"<{self.name}: {self.result.ending if self.result else 'running'}>"

    def __copy__(self) -> Game[S, C, O]:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Game[S, C, O]:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        checkpoint, tape = self.bookmark().shortest()
        return _unpickled, (self.rules, checkpoint, tape, self.source, self._runner.kernel.log)


def _unpickled(
    rules: Rules, checkpoint: Checkpoint, tape: list[Any], source: Source, log: Log | None
) -> Game[Any]:
    kernel = Kernel(rules, checkpoint, tape, Source(), None)
    kernel.play(NEVER)
    kernel.source, kernel.log = source, log
    return Game(kernel)
