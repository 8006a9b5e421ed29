"""A moment of a game, taken at no cost, from which its state and its copies are made."""

from __future__ import annotations

from typing import Any

from tabletop_engine.core.base.errors import ReplayError
from tabletop_engine.core.flow.history import Redeal, extend_digest
from tabletop_engine.core.flow.kernel import NEVER, SHORT_TAPE, Kernel
from tabletop_engine.core.flow.log import Log
from tabletop_engine.core.flow.tape import Checkpoint
from tabletop_engine.core.pieces.chance import Source
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.core.play.tables import Table


class Bookmark:
    """A game as it was at one decision. It keeps giving that state after the game has moved on."""

    __slots__ = (
        "_copied", "_kernel", "_length", "_short", "_start", "_steps", "_tape",
        "decisions", "pending", "result", "rules",
    )  # fmt: skip

    def __init__(self, kernel: Kernel[Rules]) -> None:
        self.rules = kernel.rules
        self.pending = kernel.pending
        self.result = kernel.result
        self.decisions = kernel.decisions
        self._kernel = kernel
        self._start = kernel.checkpoint
        self._tape = kernel.tape
        self._length = len(kernel.tape)
        self._steps = kernel.steps
        self._short: tuple[Checkpoint, list[Any]] | None = None
        self._copied = False

    def state(self) -> Any:
        """A copy of the state."""
        if self.result is not None:
            return self.rules.clone_state(self._start.state)
        kernel = self._kernel
        if kernel.state is None or kernel.pending is not self.pending:
            kernel = self._replay()
        return self.rules.clone_state(kernel.state)

    def table(self) -> Table:
        rules = self.rules
        return Table(self.state(), rules.content, rules.options, self.pending, self.result)

    def shortest(self) -> tuple[Checkpoint, list[Any]]:
        """The latest checkpoint that there can be, and the tape from it. Do not change them."""
        if self._short is None:
            self._expect_more_copies()
            if self._steps > 1:
                self._replay()
            else:
                self._short = self._start, self._tape[: self._length]
        assert self._short is not None
        return self._short

    def redealt(self, deal: Redeal) -> Kernel[Rules]:
        """A kernel that has played to this moment and made the `deal`. One replay also serves to
        shorten the tape for the next."""
        shortens = self._short is None and self._steps > 1
        start, tape = (self._start, self._tape[: self._length]) if shortens else self.shortest()
        kernel = Kernel(self.rules, start, [*tape, deal], Source(), None)
        kernel.play(NEVER, cut=self._steps - 1 if shortens else -1)
        if shortens:
            self._expect_more_copies()
            self._short = kernel.checkpoint, kernel.tape[:-1]
        return kernel

    def _expect_more_copies(self) -> None:
        """A game takes few checkpoints. Have it take more for a while, for the next copy."""
        self._kernel.every = 1

    def _replay(self) -> Kernel[Rules]:
        kernel = Kernel(self.rules, self._start, self._tape[: self._length], Source(), None)
        kernel.play(NEVER, cut=self._steps - 1 if self._steps > 1 else -1)
        if kernel.pending != self.pending:
            raise ReplayError(
                f"the same answers led to {self.pending} and then to {kernel.pending}. "
                "Rules must depend on the state and the answers alone."
            )
        kernel.pending = self.pending
        self._short, self._kernel = (kernel.checkpoint, kernel.tape), kernel
        return kernel

    def kernel(self, source: Source, log: Log | None) -> Kernel[Rules]:
        """A kernel that waits at this moment and has not run."""
        # Shortening costs a replay, which pays off for a long tape or a second copy.
        if self._copied or self._length > SHORT_TAPE:
            (start, tape), steps = self.shortest(), min(self._steps, 1)
            tape = tape.copy()
        else:
            self._expect_more_copies()
            start, tape, steps = self._start, self._tape[: self._length], self._steps
        self._copied = True
        kernel = Kernel(self.rules, start, tape, source, log)
        kernel.pending, kernel.decisions, kernel.steps = self.pending, self.decisions, steps
        return kernel

    def entries(self) -> list[Any]:
        """Every answer since set-up."""
        return self._start.history.all_entries() + self._tape[: self._length]

    def digest(self, seat: int) -> str:
        """A hash of what `seat` has seen happen."""
        return extend_digest(self._start.history.digest(seat), self._tape[: self._length], seat)
