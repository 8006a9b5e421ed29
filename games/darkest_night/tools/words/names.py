"""Names and short phrases that questions, options and news share."""

from collections import Counter
from collections.abc import Iterable

from tabletop_engine.core import Card, describe, listed

from ...aliases import View
from ...cards import CardAbility
from ...cards.words import in_order
from ...state import Combat, Hero
from ..offered import cards_named


def name(view: View, card: str) -> str:
    found = cards_named(view.content, card)
    return found[0].name if found else describe(card)


def the(view: View, card: str) -> str:
    return f"the {name(view, card)}"


def tally(view: View, cards: Iterable[str]) -> list[str]:
    """Such as "Key x2"."""
    return [name(view, card) + f" x{n}" * (n > 1) for card, n in Counter(cards).items()]


def faces(dice: Iterable[int]) -> str:
    return listed(map(str, dice))


def asked(view: View) -> Hero:
    return view.state.heroes[view.seat]


def title(view: View, hero: Hero) -> str:
    return the(view, hero.sheet) if hero.sheet else f"seat {hero.seat}"


def foe(view: View, combat: Combat) -> str:
    if combat.monster:
        return f"the {view.content.monsters[combat.monster].name}"
    return listed(the(view, blight) for blight in combat.blights)


def gist(card: Card) -> str:
    """Its text, less the first sentence of a power's, which only says whose it is."""
    return card.text.partition(". ")[2] if hasattr(card, "tactics") else card.text


def deal(ability: CardAbility) -> str:
    """Its costs and outcomes."""
    costs, do = listed(map(describe, ability.costs)), in_order(ability.do)
    return f"{costs} to {do}" if costs and ability.do else costs or do
