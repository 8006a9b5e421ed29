"""Going over a game that was played: how the chance to win moved, and which choices cost most."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from statistics import fmean
from typing import Any, Final

from attrs import Factory, define, frozen

from tabletop_engine.bots.search import SearchBot, best_options
from tabletop_engine.core.flow.tape import legal_action
from tabletop_engine.core.model.actions import Action
from tabletop_engine.core.model.events import Chose
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.telling import retold
from tabletop_engine.core.play.view import View

_SAMPLES: Final = 4
_FIRST_TRIES: Final = 6
_SECOND_TRIES: Final = 48
_LEAST_COST: Final = 0.025
"""Less is within the error of a learned value, which no number of tries shows."""


@define
class Turn:
    name: str
    decision: int
    """How many decisions came before it."""
    before: float
    """The chance to win as it began."""
    after: float = 0
    news: list[tuple[type, str]] = Factory(list)
    """Each line with its kind of event."""
    cost: float = 0
    """What its mistakes cost, once it is reviewed."""

    @property
    def luck(self) -> float:
        """The change that no mistake explains: dice, cards and rivals."""
        return self.after - self.before + self.cost


@frozen
class Mistake:
    turn: Turn
    decision: int
    prompt: str
    taken: str
    better: str
    """Both as `explain` says them."""
    cost: float


class Review:
    """It is given the game at each decision of a replay, and at the end.

    With a `seat`, the chances are that seat's, by what it knew. Otherwise they are the party's, or
    those of the first seat that can win, with nothing hidden.
    """

    def __init__(self, game: Game[Any], seat: int | None, searches: bool) -> None:
        spec, self._knows_all, self._searches = game.rules.spec, seat is None, searches
        players = [each for each in range(game.seats) if each not in spec.referees(game.options)]
        self.seat = players[0] if seat is None else seat
        self._judged = players if seat is None and spec.cooperative(game.options) else [self.seat]
        self.turns: list[Turn] = []
        self._turn: object = self
        self._is_named = False
        self._told, self._kinds = 0, Counter[type]()
        self._asked: tuple[View[Any], Turn, int] | None = None
        self._suspects: list[tuple[float, View[Any], Turn, int, Action, Action]] = []

    def follow(self, game: Game[Any]) -> None:
        decision = game.decision
        view = game.open_view(self.seat) if self._knows_all else game.view(self.seat)
        events = game.events if self._knows_all else view.events
        news, self._told = events[self._told :], len(events)
        choice = next((event for event in news if isinstance(event, Chose)), None)
        if self._asked and choice:
            self._look_again(*self._asked, choice.label)
        if self.turns:
            lines = [
                (type(e), line) for e in news if type(e) is not Chose for line in retold(view, [e])
            ]
            self.turns[-1].news += lines
            self._kinds.update(kind for kind, _ in lines)
        has_turns = game.rules.spec.planning.turn is not None
        if game.turn != self._turn or game.is_over or not has_turns:
            self._turn, chance = game.turn, self._chance(game)
            if self.turns:
                self.turns[-1].after = chance
            if not game.is_over:
                name = game.rules.spec.words.turn(view) or f"Turn {len(self.turns) + 1}"
                self.turns.append(Turn(name, game.decisions, chance, chance))
                self._is_named = False
        matters = decision and decision.kind in (game.rules.spec.planning.matters or ())
        if matters and not self._is_named:  # whose turn it is may have been chosen since it began
            self.turns[-1].name = game.rules.spec.words.turn(view) or self.turns[-1].name
            self._is_named = True
        self._asked = None
        if self._searches and decision and decision.seat in self._judged and decision.options[1:]:
            self._asked = game.view(decision.seat), self.turns[-1], game.decisions

    def summary(self, turn: Turn, width: int) -> str:
        """As much of its news as fits, in order. The kinds that are rare in the game come first."""
        kept: set[str] = set()
        for _, line in sorted(turn.news, key=lambda each: self._kinds[each[0]]):
            if line not in kept and (len(line) <= width or not kept):
                kept.add(line)
                width -= len(line) + 2
        lines = dict.fromkeys(line for _, line in turn.news if line in kept)
        return "; ".join(lines) or "nothing of note"

    def _chance(self, game: Game[Any]) -> float:
        if self._knows_all or game.is_over:
            return game.evaluate()[self.seat]
        view = game.view(self.seat)
        return fmean(view.sample(seed).evaluate()[self.seat] for seed in range(_SAMPLES))

    def _look_again(self, view: View[Any], turn: Turn, number: int, label: str) -> None:
        """A quick search, where the decision matters or the heuristic would have done otherwise."""
        assert view.decision is not None
        spec, taken = view.rules.spec, legal_action(label, view.decision)
        planning, guide = spec.planning, spec.heuristic() if spec.heuristic else None
        matters = planning.matters is None or view.decision.kind in planning.matters
        best = best_options(guide, view, planning.close_call, planning.width if matters else 1)
        if (options := [*dict.fromkeys([taken, *best])])[1:]:
            found = SearchBot(_FIRST_TRIES * len(options)).analyse(view, options)
            first = found.options[0]
            if (cost := first.value - found[taken].value) > _LEAST_COST:
                self._suspects.append((cost, view, turn, number, taken, first.action))

    def mistakes(
        self, most: int, reached: Callable[[int], None] = lambda done: None
    ) -> list[Mistake]:
        """The dearest first. The best of many estimates is too high, so each is searched afresh."""
        found = []
        suspects = sorted(self._suspects, key=lambda each: -each[0])[: 3 * most]
        for done, (_, view, turn, number, taken, better) in enumerate(suspects, 1):
            again = SearchBot(3 * _SECOND_TRIES, seed=1).analyse(view, [taken, better])
            cost = again[better].value - again[taken].value
            doubt = again[better].doubt + again[taken].doubt
            if cost > max(_LEAST_COST, 2 * doubt):
                lines = view.prompt, view.explain(taken), view.explain(better)
                found.append(Mistake(turn, number, *lines, cost))
            reached(done)
        for turn in self.turns:
            turn.cost = sum(each.cost for each in found if each.turn is turn)
        return sorted(found, key=lambda each: -each.cost)[:most]
