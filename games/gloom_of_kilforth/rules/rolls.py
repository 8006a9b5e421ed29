"""Rulebook 8: Tests and Fate."""

from collections.abc import Iterator
from typing import Final

from tabletop_engine.core import offer, pick_one, successes

from ..aliases import Ctx, Position
from ..cards import clauses
from ..events import FateCalled, FoeTested, Tested
from ..queries.occasions import Due
from ..queries.reach import reaching
from ..queries.table import (
    dice_for,
    foe_dice,
    still_fights,
    successes_needed,
    successes_of,
    usable_attributes,
)
from ..state import Engagement, Hero, Purpose, Roll
from . import timing, trading
from .cards_in_play import give_up

FOE_SUCCESS_FACE: Final = 5
AGAIN: Final = "team"
"""What a question is about if it comes round again, after a teammate has changed a result."""


def make_test(
    ctx: Ctx, hero: Hero, attribute: str, purpose: Purpose, against: str, needed: int
) -> int | None:
    """The hero's successes, or `None` if a Deed or an effect broke the Test off."""
    roll = Roll(hero.seat, attribute, purpose, against, _enough(ctx, hero, against, needed))
    with ctx.scope(roll):
        count = _count_dice(ctx, hero, roll)
        if count is None:
            return None
        _throw(ctx, roll, count)
        if ctx.options.players == 1:
            is_whole = timing.trigger(ctx, hero, "after_roll", against)
        else:
            is_whole = _change_results(ctx, [roll], needed)
        scored = _settle(ctx, hero, roll) if is_whole else None
    return scored


def make_fight_tests(ctx: Ctx, team: list[Hero], foe: str, needed: int) -> int:
    """A Team's successes. All count their dice, all roll, and then come re-rolls and Fate."""
    heroes = ctx.state.heroes
    tests = [Roll(h.seat, "fight", "battle", foe, _enough(ctx, h, foe, needed)) for h in team]
    with ctx.scope(tests[0]):
        ctx.state.scopes += tests[1:]
        pools = {t.seat: _count_dice(ctx, heroes[t.seat], t) for t in _in_turn(ctx, tests)}
        for roll in _in_turn(ctx, tests):
            _throw(ctx, roll, pools[roll.seat] or 0)
        _change_results(ctx, tests, needed)
        scores = [_settle(ctx, heroes[t.seat], t) or 0 for t in _in_turn(ctx, tests)]
    return sum(scores)


def _in_turn(ctx: Ctx, tests: list[Roll]) -> Iterator[Roll]:
    """Make each the innermost scope, unless its hero is no longer in the battle."""
    state = ctx.state
    for roll in tests:
        if roll.purpose != "battle" or still_fights(ctx, state.heroes[roll.seat], roll.against):
            state.scopes.remove(roll)
            state.scopes.append(roll)
            yield roll


def _count_dice(ctx: Ctx, hero: Hero, roll: Roll) -> int | None:
    tested, against = roll.attribute, roll.against
    if not timing.trigger(ctx, hero, "before_roll", against):
        return None
    usable = usable_attributes(ctx, hero, tested, against)
    used = pick_one(ctx, hero.seat, "attribute", usable, against) if usable[1:] else tested
    return dice_for(ctx, hero, used, against, roll.purpose) + _extra_dice(ctx, roll)


def _throw(ctx: Ctx, roll: Roll, count: int) -> None:
    roll.dice = ctx.roll(count)
    trading.reset_idle_offers(ctx)


def _change_results(ctx: Ctx, tests: list[Roll], needed: int) -> bool:
    """Re-rolls and Fate go round, until each hero has passed on the results as they stand.

    False if that breaks the only Test off.
    """
    done: dict[int, list[Due]] = {roll.seat: [] for roll in tests}
    passed_on: dict[tuple[int, int], object] = {}
    before = None
    while before != _results(tests):
        before = _results(tests)
        for roll in _in_turn(ctx, tests):
            for hero in _who_may_change(ctx, roll):
                go, card = (roll.seat, hero.seat), roll.against
                if passed_on.get(go) == _results(tests):
                    continue
                again = AGAIN if go in passed_on else ""
                if hero.seat != roll.seat:
                    offer(ctx, hero.seat, "team_fate", about=again or None)
                else:
                    if others := [successes_of(ctx, each) for each in tests if each is not roll]:
                        roll.enough = _enough(ctx, hero, card, needed - sum(others))
                    is_whole = timing.trigger(ctx, hero, "after_roll", card, done[hero.seat], again)
                    if not (is_whole or others):
                        return False
                passed_on[go] = _results(tests)
    return True


def _results(tests: list[Roll]) -> object:
    return [(roll.dice, roll.added) for roll in tests]


def _who_may_change(at: Position, roll: Roll) -> Iterator[Hero]:
    """The hero who Tests, and then, if that is the active hero, whoever is in their Team by now."""
    state, turn = at.state, at.state.turn
    yield state.heroes[roll.seat]
    if turn and turn.seat == roll.seat and roll.purpose != "event":
        yield from [state.heroes[seat] for seat in turn.team]


def _settle(ctx: Ctx, hero: Hero, roll: Roll) -> int | None:
    scored, roll.settled = successes_of(ctx, roll), True
    ctx.emit(Tested, hero.seat, roll.attribute, roll.purpose, roll.against, roll.dice, scored)
    return scored if timing.trigger(ctx, hero, "tested", roll.against) else None


def _enough(at: Position, hero: Hero, against: str, needed: int) -> int:
    """Successes can matter beyond those `needed`, to a card that asks whether a Test is passed."""
    for _, ability in reaching(at, hero, at.content.abilities["tested"], against):
        for condition in clauses(ability.conditions):
            needed = max(needed, condition.successes_asked)
    return needed


def update_successes_needed(ctx: Ctx) -> None:
    """A Deed, or coming out of hiding, can change the successes that a Confront needs."""
    roll = ctx.state.find(Roll)
    if roll and roll.purpose == "confront":
        hero, card = ctx.state.heroes[roll.seat], roll.against
        needed = successes_needed(ctx, hero, card, roll.attribute) - hero.successes(card)
        roll.enough = _enough(ctx, hero, card, needed)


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


def foe_test(ctx: Ctx, hero: Hero, foe: str, surprise: bool) -> int:
    dice = ctx.roll(foe_dice(ctx, hero, foe) + surprise)
    scored = successes(dice, FOE_SUCCESS_FACE)
    ctx.emit(FoeTested, foe, hero.seat, dice, scored)
    return scored
