"""Which moments can come inside another, given the free moves that these cards allow."""

from functools import lru_cache
from typing import Final

from tabletop_engine.core import Outcome, find_all

from ..cards import Content
from ..rules.outcomes import CardOutcome
from ..vocabulary.effects import on_cards, on_dice, on_heroes, on_world

_AT_ANY_MOMENT: Final = ("any_time", "secrecy_loss")
"""A relic can always change hands, which costs Secrecy."""
_IN_A_ROLL: Final = ("before_roll", "after_roll")
_AS_BLIGHTS_CHANGE: Final = (
    "no_bonuses", "no_grace_gain", "blight", "blight_created", "blight_destroyed", "location_clear",
)  # fmt: skip
_IN_AN_ACTION: Final = (
    "", "action", "hide", "search", "pray", "left", "entered", "event_drawn", "tactic_used",
    "elude_attempted", "fight_won", "combat_failed", "attack_failed", "companion_wounded",
    "grace_gain", "grace_loss", "learned", "cost", "exhaustion", *_IN_A_ROLL, *_AS_BLIGHTS_CHANGE,
)  # fmt: skip
"""A move or a search can set off any card. "" is for outcomes that stand in no ability."""
_BROUGHT_BY: Final[dict[tuple[type, ...], tuple[str, ...]]] = {
    (on_heroes.Gain, on_heroes.Bless): ("grace_gain", "blight"),
    (on_heroes.Lose, on_heroes.LoseAll): ("grace_loss",),
    (on_heroes.Choose,): ("cost",),
    (on_cards.ExhaustAll,): ("exhaustion",),
    (on_cards.DrawPower, on_cards.PickPower): ("learned",),
    (on_cards.Activate, on_cards.MayActivate, on_cards.RefreshOthers): ("location_clear",),
    (on_dice.LookUp, on_dice.SaveDice, on_dice.ForetellMovement): _IN_A_ROLL,
    (on_world.DestroyNewBlight,): (*_IN_A_ROLL, "location_clear"),
    (
        on_world.ChangeDarkness, on_world.CreateBlight, on_world.ReplaceBlights,
        on_world.ShiftBlights, on_world.DestroyAnyBlight,
    ): _AS_BLIGHTS_CHANGE,
    (
        on_heroes.Move, on_heroes.Travel, on_heroes.MayMoveOn, on_heroes.MoveAnywhere,
        on_heroes.Search, on_heroes.TakeSearchResult,
    ): _IN_AN_ACTION,
}  # fmt: skip


@lru_cache(maxsize=16)
def moments_within(content: Content, *moments: str) -> frozenset[str]:
    """These moments, and all that could come before one of them is over."""
    found = {*moments, *_AT_ANY_MOMENT}
    waiting = [ability for _, _, ability in content.all_abilities()]
    while reached := [each for each in waiting if each.when in found]:
        waiting = [each for each in waiting if each.when not in found]
        for outcome in find_all(Outcome, reached):
            found.update(_brought_by(outcome))
    return frozenset(found)


def _brought_by(outcome: Outcome) -> tuple[str, ...]:
    if not isinstance(outcome, CardOutcome):  # a variant's own may do anything
        return _IN_AN_ACTION
    return next((then for kinds, then in _BROUGHT_BY.items() if isinstance(outcome, kinds)), ())
