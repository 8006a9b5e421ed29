"""Which windows are asked."""

from collections.abc import Sequence
from typing import Final

from tabletop_engine.core import Action, Window

from ...actions import Give, Store, Take
from ...aliases import Position
from ...cards import CARD_MOMENTS, MONASTERY, RELIC
from ...queries.abilities import uses_at
from ...state import Hero
from .stakes import Stake, is_at_stake
from .touches import index_of, of_trade, of_use

_LAST_CHANCES_TO_TRADE: Final = ("before_turn", "before_end")
_ITEMS: Final = frozenset({"items"})
_TRADES: Final = (Give, Store, Take)


def may_ask_anyone(at: Position, moment: str) -> bool:
    state, cards = at.state, index_of(at.content).anyones_cards_at[moment]
    for hero in state.heroes:
        if hero.items and not cards.isdisjoint(hero.items):
            return True
        for card in hero.powers:
            if card in cards and card not in state.exhausted:
                return True
    return bool(state.stored) and not cards.isdisjoint(state.stored)


def may_ask(at: Position, seat: int, moment: str, facts: object) -> bool:
    state, index = at.state, index_of(at.content)
    hero, cards = state.heroes[seat], index.cards_at[moment]
    location, at_hand = hero.location, hero.powers
    for each in state.heroes:
        if each.items and each.location == location:
            at_hand += each.items
    if state.active:
        at_hand += tuple(state.active)
    if state.stored and location == MONASTERY:
        at_hand += state.stored
    if at.content.has_shared_powers:
        at_hand += tuple(card for each in state.heroes_at(location) for card in each.powers)
    for card in cards.intersection(at_hand):
        is_live = card not in state.exhausted or card in index.traded
        if is_live and is_at_stake(at, hero, moment, facts, index.most[card]):
            return True
    return False


def worth_offering(at: Position, window: Window, legal: Sequence[Action]) -> Sequence[Action]:
    if window.asked_anyway:
        return legal
    hero, moment = at.state.heroes[window.seat], window.moment
    trades = [action for action in legal if isinstance(action, _TRADES)]
    if moment in _LAST_CHANCES_TO_TRADE:
        # Judged once, as the window opens: not again after a trade, or a Waystone.
        if window.facts is None:
            window.facts = bool(trades) and is_at_stake(at, hero, moment, None, _ITEMS)
        if window.facts and trades:
            return legal
    touched = _of_uses(at, hero, window, [action for action in legal if action not in trades])
    for trade in trades:
        touched |= of_trade(at, hero, trade)
    if moment in _LAST_CHANCES_TO_TRADE:
        touched -= _ITEMS
    elif moment == "necromancer_roll" and _is_one_of_two_without_the_relic(at, hero):
        touched -= {"hand_over"}  # the relic's holder is asked
    return legal if is_at_stake(at, hero, moment, window.facts, touched) else ()


def _is_one_of_two_without_the_relic(at: Position, hero: Hero) -> bool:
    return RELIC not in hero.items and len(at.state.heroes_at(hero.location)) == 2


def _of_uses(at: Position, hero: Hero, window: Window, uses: Sequence[Action]) -> Stake:
    touched, any_time = frozenset[str](), uses_at(at, hero, "any_time") if uses else {}
    for action in uses:
        if action not in any_time:  # it belongs to this moment, or names a distant blight
            touched |= {*CARD_MOMENTS[window.moment]}
        else:
            card, ability, _ = any_time[action]
            touched = touched.union(of_use(at, hero, card, ability), ability.asks_at)
    return touched
