"""One decision as the bot sees it, and what outcomes are worth on the table at hand."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeAlias

from tabletop_engine.core import Action, Binding, Dice, Outcome, Targeted, all_hold

from ..aliases import View
from ..queries.sheets import values
from ..queries.table import adjacent, adjacent_monsters, sees
from ..state import Accursed, Character
from ..vocabulary.effects import flow
from ..vocabulary.effects import on_campaign as road
from ..vocabulary.effects import on_characters as on
from .blows import threat_of
from .outcomes import Appraiser, Subject
from .weights import Weights

Scores: TypeAlias = dict[Action, float]
Scorer: TypeAlias = Callable[["Judge", list[Any]], Scores]


def one_by_one(score: Callable[["Judge", Any], float]) -> Scorer:
    return lambda judge, options: {each: score(judge, each) for each in options}


class Judge(Appraiser):
    def __init__(self, view: View, weights: Weights) -> None:
        self.view, self.content, self.weights = view, view.content, weights
        self.source = ""
        """The card that is being judged."""
        self._subjects: dict[str, Subject] = {}

    @cached_property
    def me(self) -> Accursed:
        return self.view.state.party[self.view.seat]

    @property
    def user(self) -> Subject:
        return self.subject(self.me)

    @property
    def is_last_fight(self) -> bool:
        state = self.view.state
        return state.in_combat and (state.dungeon.revealed is not None or not state.dungeon.piles)

    def subject(self, figure: Character) -> Subject:
        if (known := self._subjects.get(figure.id)) is None:
            threat, hostile = 0.0, not isinstance(figure, Accursed)
            if not isinstance(figure, Accursed):
                threat = threat_of(self.view, figure)
                melee = self.content.monsters[figure.kind].behaviour == "melee"
                threat *= self.weights.unengaged if melee and figure.target is None else 1
            known = Subject(values(self.view, figure), figure.wounds, hostile, threat, figure)
            self._subjects[figure.id] = known
        return known

    def _aimed_at(self, figure: Character) -> Binding:
        return Binding(self.view.seat, self.source, figure.id)

    def line_worth(self, line: Outcome, who: Subject) -> float:
        figure = who.figure
        if figure and isinstance(line, Targeted):
            if not line.possible(self.view, self._aimed_at(figure)):
                return 0
            if isinstance(figure, Accursed):
                match line:
                    case road.Sleep() if not figure.fatigued:
                        return 0
                    case on.Calm(amount):
                        return self.weights.insanity * min(amount.mean, figure.insanity)
                    case on.Gain("stamina", amount):
                        return self.weights.stamina * min(amount.mean, figure.spent_stamina)
        return super().line_worth(line, who)

    def healing_worth(self, who: Subject, amount: Dice) -> float:
        urgent = 0 < who.left <= self.weights.low_health and self.view.state.in_combat
        return super().healing_worth(who, amount) * (self.weights.urgent_healing if urgent else 1)

    def among(self, group: str) -> list[Subject]:
        view, me, state = self.view, self.me, self.view.state
        figures: list[Character] = [me]
        if group == "adjacent_monsters":
            figures = [*adjacent_monsters(view, me)]
        elif group == "seen_monsters":
            figures = [each for each in state.dungeon.monsters if sees(view, me, each)]
        elif group == "adjacent_allies" and state.place == "quest":
            figures = [each for each in state.living if adjacent(view, me, each)]
        elif group in ("party", "tile"):
            figures = [each for each in state.living if group == "party" or each.room == me.room]
        return [*map(self.subject, figures)]

    def chance_that(self, line: flow.If, who: Subject) -> float:
        if who.figure is None:
            return super().chance_that(line, who)
        return all_hold(line.conditions, self.view, self._aimed_at(who.figure))

    def span(self, until: str) -> float:
        monsters = len(self.view.state.dungeon.monsters)
        if until == "fight":
            return 2 * min(1.0, monsters / self.weights.long_fight)
        return super().span(until) if monsters or until in ("quest", "days") else 0
