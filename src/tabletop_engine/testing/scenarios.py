"""Scenarios: an arranged table, scripted dice, and choices by name."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NoReturn, Self, TypeVar

from tabletop_engine.core.base.errors import IllegalActionError, SetupError
from tabletop_engine.core.content.packs import ContentSource
from tabletop_engine.core.flow.log import Log
from tabletop_engine.core.flow.scheduler import HALT
from tabletop_engine.core.model.actions import PASS, Action, ChanceOutcome, find_label
from tabletop_engine.core.model.decision import CHANCE
from tabletop_engine.core.model.events import Event, Rolled
from tabletop_engine.core.model.position import C, O, S
from tabletop_engine.core.pieces.chance import Scripted, Seeded
from tabletop_engine.core.play.arranging import Arrangement, arranged, set_fields
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.launch import find_rules
from tabletop_engine.core.play.spec import GameSpec
from tabletop_engine.testing.failures import ScenarioError
from tabletop_engine.testing.properties import Check, Property, as_properties
from tabletop_engine.testing.switches import switches
from tabletop_engine.testing.watching import Watcher

E = TypeVar("E", bound=Event)


class Scenario(Game[S, C, O]):
    """A game that follows a script. It tests its invariants and properties at every step.

    When the script has no die or card left, the game waits at a decision of the seat `CHANCE`.
    """

    __slots__ = ("_failed", "_filler", "_watcher")
    _failed: bool
    """Whether the last step raised. A test that expects that is not held to its script."""
    _filler: Seeded | None
    _watcher: Watcher

    def apply(self, action: Action | str | int) -> None:
        self._failed = True
        super().apply(action)
        self._settle()
        self._failed = False

    def _settle(self) -> None:
        while self._filler and (decision := self.decision) and decision.seat == CHANCE:
            super().apply(ChanceOutcome(self._filler.pick(decision.kind, decision.about.items)))
        self._watcher.look_at(self)

    @property
    def labels(self) -> list[str]:
        """The labels of the legal actions."""
        return [str(action) for action in self.legal_actions()]

    def offered(self, verb: str) -> list[str]:
        """What follows `verb` in the labels of the legal actions, such as where one can travel."""
        return [
            label[len(verb) + 1 :] for label in self.labels if f"{label} ".startswith(f"{verb} ")
        ]

    def happened(self, kind: type[E]) -> list[E]:
        """The events of this class so far."""
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def dice_rolled(self) -> list[int]:
        """How many dice there were in each roll so far."""
        return [len(roll.faces) for roll in self.happened(Rolled)]

    def follow(self, *steps: Action | str | int) -> Self:
        """Give these choices, dice and draws in order, for as long as the game goes that way.

        A printed test does this, because once its fault is mended the game may go another way.
        """
        __tracebackhide__ = True
        for step in steps:
            if self.decision is None or not find_label(str(step), self.decision.options):
                break
            self.apply(str(step))
        return self

    def choose(self, *actions: Action | str, seat: int | None = None) -> Self:
        """Answer the next decisions, which must all be put to `seat` if that is given."""
        __tracebackhide__ = True
        for action in actions:
            decision = self.decision
            if (
                decision is None
                or decision.seat == CHANCE
                or not find_label(str(action), decision.options)
            ):
                self._fail(f"{str(action)!r} cannot be chosen now.")
            if seat is not None and decision.seat != seat:
                self._fail(f"{str(action)!r} is not seat {seat}'s to choose.")
            self._scripted(lambda: self.apply(action))  # noqa: B023 (called at once)
        return self

    def pass_until(self, kind: str = HALT) -> Self:
        """Pass at every decision until one of this kind. It fails where a seat cannot pass."""
        __tracebackhide__ = True
        while self.decision is not None and self.decision.kind not in (kind, HALT):
            self.choose(PASS)
        return self.expect(kind)

    def roll(self, *faces: int | str) -> Self:
        """Add dice to the script."""
        return self._add_to_script(faces, ())

    def draw(self, *cards: int | str) -> Self:
        """Add cards, or anything else that is picked at random, to the script."""
        return self._add_to_script((), cards)

    def _add_to_script(self, rolls: Sequence[Any], draws: Sequence[Any]) -> Self:
        script = self.source
        if not isinstance(script, Scripted):
            raise SetupError("This scenario no longer takes its dice from a script.")
        longer = Scripted((*script.rolls, *rolls), (*script.draws, *draws), script.cursor)
        self._scripted(lambda: self.settle_chance(longer))
        return self

    def _scripted(self, step: Callable[[], None]) -> None:
        try:
            step()
        except IllegalActionError as error:
            self._failed = True
            self._fail(str(error))

    def expect(self, kind: str, seat: int | None = None) -> Self:
        """Require this kind of decision, which may be "roll", "draw" or "halt"."""
        __tracebackhide__ = True
        decision = self.decision
        if decision is None or decision.kind != kind or seat not in (None, decision.seat):
            self._fail(f"Expected {kind!r}{'' if seat is None else f' for seat {seat}'}.")
        return self

    def done(self) -> Self:
        """Require that the script is used up, and that the game has halted or ended."""
        __tracebackhide__ = True
        self.require_script_used()
        if self.decision is not None and self.decision.kind != HALT:
            self._fail("There is a decision that the test did not expect.")
        return self

    def require_script_used(self) -> None:
        """The pytest plugin calls this at the end of every test."""
        __tracebackhide__ = True
        script = self.source
        for kind in ("roll", "draw"):
            if (
                not self._failed
                and isinstance(script, Scripted)
                and (unused := script.unused(kind))
            ):
                self._fail(f"These {kind}s were never used: {list(unused)}.")

    def story(self) -> str:
        """The log, and what the game is waiting for."""
        lines = [f"  {'  ' * _depth(event)}{event}" for event in self.events[-60:]]
        if self.decision is None:
            return "\n".join([*lines, "The game is over."])
        who = "Chance" if self.decision.seat == CHANCE else f"Seat {self.decision.seat}"
        waiting = f"{who} is to decide {self.decision.kind!r}. {self.decision.prompt}"
        return "\n".join([*lines, waiting, f"Options: {', '.join(self.labels)}"])

    def _fail(self, problem: str) -> NoReturn:
        __tracebackhide__ = True
        raise ScenarioError(f"{problem}\n{self.story()}") from None


def _depth(event: Event) -> int:
    return 0 if event.cause is None else 1 + _depth(event.cause)


def table_with(**fields: object) -> Arrangement:
    """An arrangement that sets fields of the state."""
    return lambda state: set_fields(state, **fields)


def scenario(
    game: str | GameSpec[S, C, O],
    /,
    arrange: Arrangement[S] | Sequence[Arrangement[S]] | None = None,
    at: str | None = None,
    *,
    through: str | None = None,
    rolls: Iterable[int | str] = (),
    draws: Iterable[int | str] = (),
    seed: int | None = None,
    properties: Iterable[Property[S, C, O] | Check[S, C, O]] = (),
    content: ContentSource = None,
    **options: Any,
) -> Scenario[S, C, O]:
    """Start a game from a quiet table.

    Args:
        game: A name from `list_games`, or a declaration.
        arrange: A function, or several, that change the state before play. Decks and supplies are
            then made to agree with it.
        at: The phase to start at. By default, the first one after set-up.
        through: The game halts when this phase first ends, so that it does not run on.
        rolls: The next dice, in order.
        draws: The next cards, in order, from whichever decks they are drawn.
        seed: Fills in the dice and cards that the script leaves out.
        properties: To test along the way.
        content: Packs, as for `new_game`.
        options: As for `new_game`.
    """
    rules = find_rules(game, content, **options)
    watcher = Watcher(rules, as_properties(properties))
    script = Scripted(tuple(rolls), tuple(draws))
    checkpoint = arranged(rules, arrange, at, through)
    try:
        made: Scenario[Any] = Scenario.start(rules, checkpoint, script, Log([watcher]))
    except IllegalActionError as error:
        raise ScenarioError(str(error)) from None
    made._watcher, made._filler = watcher, None if seed is None else Seeded(seed)
    made._failed = False
    if (in_this_test := switches().scenarios) is not None:
        in_this_test.append(made)
    made._settle()
    return made


def play_phase(
    game: str | GameSpec[S, C, O], phase: str, /, *arrangements: Arrangement[S], **more: Any
) -> Scenario[S, C, O]:
    """A scenario that starts at `phase` and halts at its end. The keywords are `scenario`'s."""
    return scenario(game, arrangements, phase, **{"through": phase, **more})
