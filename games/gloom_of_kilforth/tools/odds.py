"""The chance that an option succeeds."""

from functools import cache

from tabletop_engine.core import Action, Pool

from ..actions import Clear, Confront, Evade, Regale, RollToEvade
from ..aliases import Position, View
from ..queries.table import (
    best_dice,
    can_evade_unrolled,
    finale_of,
    foe_sneak,
    success_face,
    successes_needed,
)
from ..state import FINALE, Engagement, Hero, Purpose


@cache
def chance_to_score(dice: int, successes: int, face: int = 5) -> float:
    """The chance of at least this many successes."""
    return float(Pool(dice, face).chance(successes))


def _chance(
    at: Position, hero: Hero, tested: str, against: str, purpose: Purpose, needed: int
) -> float:
    dice = best_dice(at, hero, tested, against, purpose)
    return chance_to_score(dice, needed - hero.successes(against), success_face(at))


def chance_of(view: View, action: Action) -> float | None:
    """The chance that an option's one roll is enough, without re-rolls, Fate or a Team."""
    content, hero = view.content, view.state.heroes[view.seat]
    match action:
        case Confront(card, tested):
            return _chance(
                view, hero, tested, card, "confront", successes_needed(view, hero, card, tested)
            )
        case Clear(plot) if plot and (needs := content.plots[plot].to_defeat).test:
            return _chance(view, hero, needs.test, plot, "plot", needs.successes)
        case Regale() if hero.chapter == FINALE:
            finale = finale_of(view, hero)
            return _chance(view, hero, finale.attribute, finale.id, "finale", finale.value)
        case Evade() | RollToEvade():
            foe = content.encounter_cards[view.state.current(Engagement).foe]
            if action is Evade() and can_evade_unrolled(view, hero, foe.id):
                return 1.0
            return _chance(view, hero, "sneak", foe.id, "evade", foe_sneak(view, hero, foe.id))
    return None
