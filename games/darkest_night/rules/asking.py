"""When a free move is worth a question of its own. Nothing here is a rule.

Free moves ride along with a question that a hero is asked anyway. They are reason to ask when:

- an ability of this very moment can be used;
- an any-time ability can be used, and its card lists this moment in `asks_at`;
- an item that works now can be borrowed; or
- it is the last chance for a trade to matter.
"""

from collections.abc import Sequence
from typing import Final

from tabletop_engine.core import Action, Binding, Due, Narrowing, Window, all_hold

from ..actions import Take, Use
from ..aliases import Position
from ..cards import CARD_MOMENTS, NECROMANCER, RELIC, Moment
from ..queries.abilities import has_card_at_hand, uses_at
from ..queries.trades import trades
from ..state import Combat, Hero
from .outcomes import bearing_on_secrecy

_FOR_BYSTANDERS: Final = frozenset({
    "any_turn_start", "companion_wounded", "no_bonuses", "no_grace_gain",
    "necromancer_turn", "necromancer_roll",
})  # fmt: skip
"""Moments that come to several heroes. Each is asked only about a card of its own."""
_KINDS_WITHOUT_TRADES: Final = ("order", "loss")
_WORTH_BORROWING_AT: Final = ("blight", "grace_loss")
"""When a companion's any-time item is reason for a question: before a blight acts, or a wound."""


def _may_ask(at: Position, seat: int, moment: str, facts: object) -> bool:
    state = at.state
    hero = state.heroes[seat]
    if moment == "before_turn":  # the last chance to be rid of a relic before it costs Secrecy
        return RELIC in hero.items
    cards = at.content.askers[moment]
    if moment in _FOR_BYSTANDERS:
        for card in hero.powers + hero.items:
            if card in cards and card not in state.exhausted:
                return True
        return False
    if not cards.isdisjoint(hero.powers) or (state.active and not cards.isdisjoint(state.active)):
        return True
    for each in state.heroes:
        if each.items and each.location == hero.location:
            return _items_may_matter(at, hero, moment, facts)
    return bool(state.stored) and _items_may_matter(at, hero, moment, facts)


def _items_may_matter(at: Position, hero: Hero, moment: str, facts: object) -> bool:
    return (
        has_card_at_hand(at, hero, moment)
        or (moment == "before_end" and bool(trades(at, hero)))
        or (moment == "after_roll" and _is_fighting_the_necromancer(at, facts))
    )


def _worth_offering(at: Position, window: Window, legal: Sequence[Action]) -> Sequence[Action]:
    if window.moment in _FOR_BYSTANDERS or window.kind in _KINDS_WITHOUT_TRADES:
        legal = [action for action in legal if isinstance(action, Use)]
    if window.asked_anyway:
        return legal
    hero, moments = at.state.heroes[window.seat], CARD_MOMENTS[window.moment]
    can_trade = not all(isinstance(action, Use) for action in legal)
    worth_asking = (
        (_is_last_chance_to_trade(at, window, can_trade) and can_trade)
        or _has_a_timely_ability(at, hero, moments, legal)
        or any(_borrows_a_timely_item(at, hero, moments, action) for action in legal)
    )
    return legal if worth_asking else ()


def _is_last_chance_to_trade(at: Position, window: Window, can_trade: bool) -> bool:
    if window.moment == "before_end":
        # Judged once, as the window opens: not again where a Waystone takes the hero.
        if window.facts is None:
            window.facts = can_trade
        return bool(window.facts)
    return window.moment == "before_turn" or _is_fighting_the_necromancer(at, window.facts)


def _is_fighting_the_necromancer(at: Position, purpose: object) -> bool:
    """A relic that is handed over after the roll adds nothing, but its holder can slay him."""
    return purpose == "fight" and at.state.current(Combat).monster == NECROMANCER


def _has_a_timely_ability(
    at: Position, hero: Hero, moments: Sequence[Moment], legal: Sequence[Action]
) -> bool:
    any_time = uses_at(at, hero, "any_time")
    for action in legal:
        if action in any_time:
            _, ability, _ = any_time[action]
            if any(moment in ability.asks_at for moment in moments):
                return True
        elif isinstance(action, Use):  # so it is an ability of this moment
            return True
    return False


def _borrows_a_timely_item(
    at: Position, hero: Hero, moments: Sequence[Moment], action: Action
) -> bool:
    if not isinstance(action, Take) or action.item in at.state.exhausted:
        return False
    card = at.content.items.get(action.item) or at.content.artifacts[action.item]
    urgent = [moment for moment in moments if moment in _WORTH_BORROWING_AT]
    return any(
        (ability.when in moments or any(moment in ability.asks_at for moment in urgent))
        and not ability.shared
        and all_hold(ability.conditions, at, Binding(hero.seat, card.id))
        for ability in card.abilities
    )


def _worth_ordering(at: Position, seat: int, moment: str, due: Sequence[Due]) -> Sequence[Due]:
    """Any of them, but a loss of Secrecy goes first if it is the same whenever it is taken."""
    hero, bearings = at.state.heroes[seat], [bearing_on_secrecy(each.facts) for each in due]
    if len(due) < 2 or "lost" not in bearings or "matters" in bearings:
        return due
    if _could_answer_a_loss_of_secrecy(at, hero) or (moment and uses_at(at, hero, moment)):
        return due
    return [due[bearings.index("lost")]]


def _could_answer_a_loss_of_secrecy(at: Position, hero: Hero) -> bool:
    cards, content = hero.powers + hero.items, at.content
    waivers = content.modifiers["waive_secrecy"].own
    return waivers.is_on_any(cards) or not content.askers["secrecy_loss"].isdisjoint(cards)


NARROWING: Final = Narrowing(
    may_ask=_may_ask, worth_offering=_worth_offering, worth_ordering=_worth_ordering
)
