"""Choosing a race and a class."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any, Final

from tabletop_engine.core import Action

from ..aliases import View
from ..cards import Content
from ..state import FINALE
from .kit import Kit, Stage, Threat, hit_chance
from .weights import Weights

_CLOSE: Final = 0.05
"""What only the map decides is a close call, which a search may make better."""


@lru_cache(maxsize=256)
def _strength(content: Content, weights: Weights, cards: tuple[str, ...], hit: float) -> float:
    hp = content.races[cards[0]].health + FINALE - 1  # each chapter adds 1
    return Kit(content, weights, cards, Stage(hit, 1, "fight", hp, Threat(), 0)).strength()


def score_heroes(view: View, weights: Weights, options: Sequence[Any]) -> dict[Action, float]:
    """Among those that are not far behind the best, the map decides, so that games vary."""
    content, race = view.content, view.state.heroes[view.seat].race
    strengths = {
        each: _strength(
            content, weights, (race, each.name) if race else (each.name,), hit_chance(view)
        )
        for each in options
    }
    enough, places = max(strengths.values()) - weights.tolerance, [*content.locations]
    lots = Random(f"{[places.index(place) for place in view.state.layout]} {view.seat} {not race}")
    return {
        option: _CLOSE * (min(0, each - enough) + lots.random())
        for option, each in strengths.items()
    }
