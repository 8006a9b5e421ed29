"""Choosing a race and a class."""

from collections.abc import Sequence
from random import Random
from typing import Any

from tabletop_engine.core import Action

from ..aliases import View
from .kit import Stage, Threat, hit_chance, kit_with
from .weights import Weights


def score_heroes(view: View, weights: Weights, options: Sequence[Any]) -> dict[Action, float]:
    """Among those that are not far behind the best, the map decides, so that games vary."""
    content, race = view.content, view.state.heroes[view.seat].race
    strengths = {}
    for option in options:
        cards = (race, option.name) if race else (option.name,)
        hp = content.races[cards[0]].health + 4  # each chapter adds 1
        stage = Stage(hit_chance(view), 1, "fight", hp, Threat(), 0)
        strengths[option] = kit_with(content, weights, cards, stage).strength()
    enough, places = max(strengths.values()) - weights.tolerance, [*content.locations]
    lots = Random(f"{[places.index(place) for place in view.state.layout]} {view.seat} {not race}")
    return {option: min(0, each - enough) + lots.random() for option, each in strengths.items()}
