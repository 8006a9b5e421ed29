"""What a free move touches: the matters that it changes or depends on, worked out from its card."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Final, NamedTuple

from tabletop_engine.core import Binding, all_hold

from ...actions import Store, Take
from ...aliases import Position
from ...cards import RELIC, CardAbility, Content, Power, PowerCard, RulesCard
from ...queries.reach import exhausted_powers
from ...queries.trades import Trade
from ...state import Hero, Turn
from .stakes import MOST_AT_STAKE, Stake

_ANYTHING: Final = frozenset({"anything"})
_FLEETING: Final = frozenset({"blights"})
"""All that it does is to ignore a blight for this turn, which leaves no trace."""
_BRINGS_CARDS: Final = frozenset({"deck", "refreshes"})
_A_WAY_OUT_OF_A_HAND_OVER: Final = frozenset({"grace", "grace_lost", "secrecy_lost"})


def _of_parts(parts: Iterable[object]) -> Stake:
    return frozenset(matter for part in parts for matter in getattr(part, "touches", _ANYTHING))


def of_ability(content: Content, card: str, ability: CardAbility) -> Stake:
    """The moment of one that has a moment. For any other, what its parts touch."""
    if ability.when != "any_time":
        return frozenset({ability.when})
    touched = _of_parts((*ability.conditions, *ability.costs, *ability.do))
    if "grace" in touched and content.offers["grace_gain"].cards:
        return _ANYTHING  # the gain lets another card be used
    if "turn" in touched:  # so it cannot be used in a companion's, or between two
        touched -= {"companions", "next_turn"}
    if touched != _FLEETING:
        if ability.limit is not None and ability.limit.per != "game":
            return _ANYTHING  # each turn's use is lost if it is not made
        if card in content.artifacts:
            touched |= {"next_turn"}  # which ends its lock
    return touched | {"ready"} if card in content.power_cards else touched


def _of_holding(card: RulesCard) -> Stake:
    """What it changes to have this card ready, apart from the abilities that can be chosen."""
    triggers = [each for each in card.abilities if not each.is_chosen]
    values = [each.value for each in card.modifiers]
    if "necromancer_rolls" in values or any(each.when == "blight_created" for each in triggers):
        return _ANYTHING
    touched = _of_parts(part for each in triggers if each.when == "learned" for part in each.do)
    if isinstance(card, PowerCard):
        shares = card.shared_modifiers or any(each.shared for each in card.abilities)
        if shares and isinstance(card, Power):  # a trade leaves an artifact where it was
            touched |= {"companions"}
        if card.shared_modifiers or card.while_exhausted or card.tactics:
            touched |= {"cards"}
    return touched | {"cards"} if triggers or values else touched


class Index(NamedTuple):
    """What the content alone tells."""

    ready: Mapping[str, Stake]
    """For each power, what it touches to have it ready, and to use it."""
    traded: Mapping[str, Stake]
    """For each item, what it touches to trade it."""
    most: Mapping[str, Stake]
    """For each card, all that a free move with it could touch."""
    cards_at: Mapping[str, frozenset[str]]
    """For each moment, the cards with which a move might be worth a question."""
    anyones_cards_at: Mapping[str, frozenset[str]]
    """Those, and the cards of a hero who is only standing by."""


@lru_cache(maxsize=32)
def index_of(content: Content) -> Index:
    cards: dict[str, RulesCard] = {**content.power_cards, **content.items}
    ready = {name: _of_holding(card) for name, card in cards.items()}
    traded = {item: ready[item] | {"items"} for item in (*content.items, *content.artifacts)}
    traded |= {item: traded[item] | {"artifacts"} for item in content.artifacts}
    traded[RELIC] |= {"relic"}
    most = dict.fromkeys(cards, frozenset[str]()) | traded
    most |= {item: most[item] | {"spent"} for item in content.artifacts}
    most[RELIC] |= {"hand_over"} | _A_WAY_OUT_OF_A_HAND_OVER
    for reach, card, ability in content.all_abilities():
        if ability.is_chosen and reach != "blights":
            touched = of_ability(content, card, ability)
            may_restock = ability.when == "any_time" and card in content.counters
            most[card] |= touched.union(ability.asks_at) | (
                _ANYTHING if may_restock or touched & _BRINGS_CARDS else frozenset()
            )
            ready[card] |= touched if reach == "own" else frozenset()
    cards_at = {
        moment: frozenset(card for card, touched in most.items() if touched & stake)
        for moment, stake in MOST_AT_STAKE.items()
    }
    anyones = {moment: cards | cards_at["nearby"] for moment, cards in cards_at.items()}
    return Index(ready, traded, most, cards_at, anyones)


def of_use(at: Position, hero: Hero, card: str, ability: CardAbility) -> Stake:
    touched = of_ability(at.content, card, ability)
    if touched - {"ready"} == _FLEETING and at.state.find(Turn) is None:
        return _FLEETING  # the Necromancer's turn will be over before it could be missed
    if ability.when == "any_time" and at.state.stock.get(card) == 0:
        return _ANYTHING  # once it is back in the Stock, a search can find it
    return _with_the_cards_it_brings(at, hero, touched) if touched & _BRINGS_CARDS else touched


def _with_the_cards_it_brings(at: Position, hero: Hero, touched: Stake) -> Stake:
    """To draw or refresh a power touches whatever any power that it could be does."""
    ready = index_of(at.content).ready
    sources = {"deck": hero.own_cards, "refreshes": exhausted_powers(at, hero)}
    if any("refreshes" in ready[card] for card in hero.powers):
        touched |= {"refreshes"}
    for source in (*sources, *sources):  # a card from either may bring in more from the other
        for card in sources[source] if source in touched else ():
            if source == "refreshes" or card not in hero.powers:
                touched |= _ANYTHING if card in at.state.active else ready[card]
    return touched | {"cards"}


def of_trade(at: Position, hero: Hero, trade: Trade) -> Stake:
    """The trade itself, and what `hero` could go on to do with an item that is taken."""
    index, item = index_of(at.content), trade.item
    touched, is_usable = index.traded[item], item not in at.state.exhausted
    if item == RELIC:
        touched |= _of_a_hand_over(at, hero, trade)
    if not is_usable:
        touched |= {"spent"}
        if is_usable := any("refreshes" in index.ready[c] for c in hero.powers + hero.items):
            touched |= _with_the_cards_it_brings(at, hero, frozenset({"refreshes"}))
    if isinstance(trade, Take) and is_usable:
        for ability in (at.content.items.get(item) or at.content.artifacts[item]).abilities:
            is_new = ability.is_chosen and not (ability.shared and trade.giver)
            waits = ability.when == "any_time"
            if is_new and (waits or all_hold(ability.conditions, at, Binding(hero.seat, item))):
                touched |= of_use(at, hero, item, ability)
    return touched


def _of_a_hand_over(at: Position, hero: Hero, trade: Trade) -> Stake:
    """One that starts at the store can wait: there any hero can lose any Secrecy at any time."""
    together = at.state.heroes_at(hero.location)
    touched, ways_out = frozenset[str](), at.content.modifiers["waive_secrecy"].own
    if together[1:] and any(ways_out.is_on_any(each.powers + each.items) for each in together):
        touched |= _A_WAY_OUT_OF_A_HAND_OVER
    giver = at.state.named(trade.giver) if isinstance(trade, Take) and trade.giver else hero
    is_carried = not isinstance(trade, Store) and RELIC in giver.items
    return touched | {"hand_over"} if is_carried else touched  # a giver can take it back
