"""What lies behind an option of the pending decision, for bots and for its words."""

from functools import lru_cache
from typing import Final

from tabletop_engine.core import Card, Decision, Pick, find_all

from ..actions import Loss, Use
from ..cards import CARD_MOMENTS, CardAbility, Content
from ..vocabulary.effects.on_heroes import Choose

_MOMENTS_OF_A_KIND: Final = {
    "action": ("action", "between_steps"),
    "before_roll": ("before_roll",),
    "after_roll": ("after_roll", "blight"),
    "order": ("turn_start",),
    "choice": ("cost",),
}


def moment_of(window: Decision) -> str:
    """Without the "again" or the place that may follow it."""
    return str(window.about).partition(" ")[0]


def _moments(decision: Decision) -> tuple[str, ...]:
    if isinstance(decision.about, Loss):
        return (f"{decision.about.track}_loss",)
    if decision.kind == "window":
        return CARD_MOMENTS.get(moment_of(decision), ())
    return ("action",) if decision.about == "free" else _MOMENTS_OF_A_KIND.get(decision.kind, ())


def ability_behind(content: Content, decision: Decision, use: Use) -> CardAbility | None:
    """`None` for a card whose modifier is a way out of a loss."""
    return _ability(content, use, _moments(decision))


@lru_cache(maxsize=2**12)
def _ability(content: Content, use: Use, moments: tuple[str, ...]) -> CardAbility | None:
    card = content.power_cards.get(use.card) or content.items.get(use.card)
    abilities = (*card.abilities, *getattr(card, "active_abilities", ())) if card else ()
    fitting = [
        each
        for each in abilities
        if each.is_chosen
        and each.when in (*moments, "any_time")
        and (bool(use.detail) if each.target else each.label == use.detail)
    ]
    return min(fitting, key=lambda each: each.label != use.detail, default=None)


def cards_named(content: Content, card: str) -> list[Card]:
    """An event, a monster and a blight may share an id."""
    sections = (
        content.power_cards, content.items, content.finds, content.blights, content.events,
        content.monsters, content.heroes, content.locations, content.map_cards,
    )  # fmt: skip
    return [section[card] for section in sections if card in section]


def choices_behind(content: Content, decision: Decision) -> dict[str, CardAbility]:
    """By label, the options of the choice that a card is giving."""
    labels = frozenset(each.name for each in decision.options if isinstance(each, Pick))
    return _choices(content, decision.about, labels)


@lru_cache(maxsize=2**10)
def _choices(content: Content, card: str, labels: frozenset[str]) -> dict[str, CardAbility]:
    choices = find_all(Choose, cards_named(content, card))
    menus = [{each.label: each for each in choice.options} for choice in choices]
    return min((menu for menu in menus if labels <= menu.keys()), key=len, default={})
