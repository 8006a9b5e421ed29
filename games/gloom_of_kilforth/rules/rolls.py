"""Rulebook 8: Tests and Fate."""

from typing import Final

from tabletop_engine.core import offer, pick_one, successes

from ..aliases import Ctx, Position
from ..cards import clauses
from ..events import FateCalled, FoeTested, Tested
from ..queries.reach import opposing_cards
from ..queries.table import dice_for, foe_dice, successes_needed, successes_of, usable_attributes
from ..state import Engagement, Hero, Purpose, Roll
from . import timing, trading
from .cards_in_play import give_up

FOE_SUCCESS_FACE: Final = 5


def make_test(
    ctx: Ctx, hero: Hero, attribute: str, purpose: Purpose, against: str, needed: int
) -> int | None:
    """The hero's successes, or `None` if a Deed or an effect broke the Test off."""
    roll = Roll(hero.seat, attribute, purpose, against, _enough(ctx, against, needed))
    with ctx.scope(roll):
        if not timing.trigger(ctx, hero, "before_roll", against):
            return None
        usable = usable_attributes(ctx, hero, attribute, against)
        used = pick_one(ctx, hero.seat, "attribute", usable, against) if usable[1:] else attribute
        count = dice_for(ctx, hero, used, against, purpose) + _extra_dice(ctx, roll)
        roll.dice = ctx.roll(count)
        trading.reset_idle_offers(ctx)
        if not timing.trigger(ctx, hero, "after_roll", against):
            return None
        if ctx.options.players > 1:
            _team_fate(ctx, roll)
        scored = successes_of(ctx, roll)
        ctx.emit(Tested, hero.seat, attribute, purpose, against, roll.dice, scored)
        is_whole = timing.trigger(ctx, hero, "tested", against)
    return scored if is_whole else None


def _enough(at: Position, against: str, needed: int) -> int:
    """Successes can matter beyond those `needed`, to a card that asks whether a Test is passed."""
    index = at.content.abilities["tested"]
    if against not in index.faced:
        return needed
    for _, ability in index.on_cards.among(opposing_cards(at, against)):
        for condition in clauses(ability.conditions):
            needed = max(needed, condition.successes_asked)
    return needed


def update_successes_needed(ctx: Ctx) -> None:
    """A Deed, or coming out of hiding, can change the successes that a Confront needs."""
    roll = ctx.state.find(Roll)
    if roll and roll.purpose == "confront":
        hero = ctx.state.heroes[roll.seat]
        needed = successes_needed(ctx, hero, roll.against, roll.attribute) - hero.successes(
            roll.against
        )
        roll.enough = _enough(ctx, roll.against, needed)


def _extra_dice(at: Position, roll: Roll) -> int:
    """For Surprise in a battle, and for a Team outside one."""
    turn = at.state.turn
    if turn is None or turn.seat != roll.seat:
        return 0
    if roll.purpose == "battle":
        return at.state.current(Engagement).surprise == "hero"
    return len(turn.team) if roll.purpose in ("confront", "finale") else 0


def call_on_fate(ctx: Ctx, hero: Hero, paid_with: str) -> None:
    roll = ctx.state.current(Roll)
    with ctx.event(FateCalled, hero.seat, paid_with):
        if paid_with == "token":
            hero.fate -= 1
        else:
            give_up(ctx, hero, rumours=True)
        hero.called_fate = roll.fated = True
        roll.added += 1


def _team_fate(ctx: Ctx, roll: Roll) -> None:
    turn = ctx.state.turn
    if turn and turn.seat == roll.seat and roll.purpose != "event":
        for seat in turn.team:
            offer(ctx, seat, "team_fate")


def foe_test(ctx: Ctx, hero: Hero, foe: str, surprise: bool) -> int:
    dice = ctx.roll(foe_dice(ctx, hero, foe) + surprise)
    scored = successes(dice, FOE_SUCCESS_FACE)
    ctx.emit(FoeTested, foe, hero.seat, dice, scored)
    return scored
