"""What one seat may know: all that a bot is given."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from hashlib import blake2b
from textwrap import fill
from typing import TYPE_CHECKING, Any, Generic, NoReturn

from tabletop_engine.core.base.errors import IllegalActionError, RuleError
from tabletop_engine.core.base.records import describe_fields
from tabletop_engine.core.base.text import one_line, without_controls
from tabletop_engine.core.content.codec import plain
from tabletop_engine.core.display.features import Features
from tabletop_engine.core.display.layout import Layout
from tabletop_engine.core.display.observation import Observation
from tabletop_engine.core.flow.history import Redeal
from tabletop_engine.core.flow.kernel import NEVER, Kernel
from tabletop_engine.core.flow.tape import legal_action
from tabletop_engine.core.model.actions import Action, find_label
from tabletop_engine.core.model.decision import CHANCE, Decision, Result
from tabletop_engine.core.model.events import Event
from tabletop_engine.core.model.position import C, O, S
from tabletop_engine.core.pieces.chance import Seeded, checked_seed, derive_seed
from tabletop_engine.core.pieces.secrets import conceal
from tabletop_engine.core.play.bookmark import Bookmark
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.core.play.telling import briefing_of, prompt_of

if TYPE_CHECKING:
    from tabletop_engine.core.play.game import Game


class View(Generic[S, C, O]):
    """One seat's knowledge at one moment."""

    __slots__ = (
        "_events", "_explicit", "_make_game", "_mark", "_state",
        "content", "decision", "options", "seat",
    )  # fmt: skip

    def __init__(
        self,
        mark: Bookmark,
        seat: int,
        events: Sequence[Event],
        explicit: bool,
        make_game: Callable[[Kernel], Game[S, C, O]],
    ) -> None:
        self.seat = seat
        self.decision: Decision | None = mark.pending and mark.pending.for_seat(seat)
        """The pending decision, without another seat's private options."""
        self.content: C = mark.rules.content
        self.options: O = mark.rules.options
        self._mark, self._events, self._explicit = mark, events, explicit
        self._make_game = make_game
        self._state: S | None = None

    @property
    def rules(self) -> Rules[S, C, O]:
        return self._mark.rules

    @property
    def seats(self) -> int:
        return self._mark.rules.seats

    @property
    def result(self) -> Result | None:
        return self._mark.result

    @property
    def state(self) -> S:
        """A snapshot of the state, in which cards that this seat cannot see read `HIDDEN`."""
        if self._state is None:
            self._state = self._redacted()
        return self._state

    @property
    def _eyes(self) -> int:
        """The seat whose secrets it shows."""
        return self.seat

    def _redacted(self) -> S:
        state: S = self._mark.state()
        conceal(state, self._eyes)
        return state

    @property
    def events(self) -> Sequence[Event]:
        """The events as this seat saw them. Empty unless the game was made with `log=True`."""
        return self._events

    def legal_actions(self) -> list[Action]:
        """This seat's options; none while another seat decides."""
        decision = self.decision
        return list(decision.options) if decision and decision.seat == self.seat else []

    @property
    def about(self) -> Any:
        """What the pending decision concerns, as far as this seat may know."""
        return self.decision and self.decision.about

    @property
    def lot(self) -> str:
        """The name of the die or the pile, while a roll or a draw is awaited."""
        pending = self._mark.pending
        return pending.about.name if pending and pending.seat == CHANCE else ""

    def odds(self, action: Action | str) -> float | None:
        """The chance that one of this seat's options succeeds, if it leads straight to a roll."""
        odds, option = self.rules.spec.odds, find_label(str(action), self.legal_actions())
        return odds(self, option) if odds and option else None

    @property
    def prompt(self) -> str:
        """The question in a line, with its names and amounts. At the end, how the game ended."""
        return prompt_of(self)

    def explain(self, action: Action | str) -> str:
        """What one of this seat's options does, in a line: its cost, where it leads, its odds."""
        if not self.legal_actions():
            raise IllegalActionError(f"Seat {self.seat} has no options now.")
        assert self.decision is not None
        option = legal_action(str(action), self.decision)
        line = one_line(self.rules.spec.words.explain(self, option) or option.text)
        chance = self.odds(option)
        return line[:1].upper() + line[1:] + ("" if chance is None else f" [{chance:.0%}]")

    def briefing(self) -> str:
        """All that a reader who has never seen the game needs for this decision."""
        return briefing_of(self)

    def to_dict(self) -> dict[str, Any]:
        """The view as data that JSON can hold."""
        decision = self.decision
        return {
            "game": self.rules.spec.name,
            "seat": self.seat,
            "state": plain(self._redacted()),
            "decision": decision
            and {
                "seat": decision.seat,
                "kind": decision.kind,
                "prompt": decision.prompt,
                "options": [str(option) for option in decision.options],
                "about": plain(decision.about),
            },
            "result": plain(self.result),
        }

    def key(self) -> str:
        """Names the information set: equal when the seat has seen the same things happen."""
        text = self._mark.digest(self._eyes) + json.dumps(self.to_dict())
        return blake2b(text.encode(), digest_size=16).hexdigest()

    def encode(self) -> Observation:
        """The view as named lists of numbers from 0 to 1, always of the same shape."""
        observation = Observation(layout_of(self._mark.rules))
        self.write_on(observation)
        observation.hand_on()
        return observation

    def write_on(self, observation: Observation) -> None:
        """What `encode` does, on an observation that the caller has."""
        observation.begin()
        try:
            self._write(observation)
        except LookupError:  # if the game's own code is not at fault, a part is new or too long
            self._write(written := Features())
            wrong = written.shape().items() - observation.shape().items()
            raise RuleError(f"The shape of the encoding changes: {sorted(wrong)}") from None
        observation.check_complete()

    def _write(self, features: Features) -> None:
        decision, rules = self.decision, self._mark.rules
        features.group(_write_seats, rules.every_seat, self.seat, decision and decision.seat)
        features.one_hot("decision", decision and decision.kind, rules.prompts)
        features.counts("phases", self.state.phases, rules.schedule.plans)  # type: ignore[attr-defined]
        rules.spec.encode(self, features)

    def sample(self, seed: int | None = None) -> Game[S, C, O]:
        """A full game that fits this view: hidden cards dealt again, and fresh dice.

        If chance is explicit in this game, it is in the sample too.
        """
        seed = checked_seed(seed)
        deal = Redeal(self._mark.digest(self.seat), self.seat, derive_seed("deal", seed))
        kernel = self._mark.redealt(deal)
        at_chance = kernel.pending is not None and kernel.pending.seat == CHANCE
        if not (self._explicit or at_chance):
            # Not the seed itself: sample(seed=7) of new_game(seed=7) would repeat its dice.
            kernel.source = Seeded(derive_seed("dice", seed))
        return self._make_game(kernel)

    def describe(self) -> str:
        """The table as lines of text, folded to fit 80 columns."""
        describe = self.rules.spec.describe
        text = describe(self) if describe else describe_fields(self.state).replace("; ", "\n")
        return "\n".join(
            fill(line, 79, subsequent_indent="    ", break_on_hyphens=False)
            for line in without_controls(text).split("\n")
        )

    def svg(self) -> str | None:
        """The table as a picture, if the game draws one."""
        draw = self.rules.spec.draw
        return draw(self).svg() if draw else None

    def _repr_svg_(self) -> str | None:
        return self.svg()

    def __repr__(self) -> str:
        return f"<{self.rules.spec.name} as seat {self.seat} sees it>"


class PublicView(View[S, C, O]):
    """What a bystander knows, who is shown no seat's secrets."""

    __slots__ = ()

    def __init__(self, mark: Bookmark, make_game: Callable[[Kernel], Game[S, C, O]]) -> None:
        super().__init__(mark, 0, (), True, make_game)
        self.decision = mark.pending and mark.pending.for_seat(self._eyes)

    @property
    def _eyes(self) -> int:
        return self.seats + 1


def _write_seats(features: Features, seats: range, seat: int, deciding: int | None) -> None:
    features.one_hot("seat", seat, seats)
    features.one_hot("deciding_seat", deciding, seats)


def layout_of(rules: Rules) -> Layout:
    """It is taken from the first decision of one game, so that it depends on nothing else."""
    if rules.layout is None:
        kernel = Kernel(rules, rules.start(), [], Seeded(0), None)
        kernel.play(NEVER)
        first: View = View(Bookmark(kernel), 0, (), False, _no_game)
        first._write(written := Features())
        rules.layout = Layout(written)
    return rules.layout


def _no_game(kernel: Kernel) -> NoReturn:
    raise RuleError("An encoding must not sample.")
