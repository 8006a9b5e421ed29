"""Rulebook 6.0 and 7.1: using an ability that a hero has chosen."""

from tabletop_engine.core import Action, Binding, agrees

from ..actions import Request, Use
from ..aliases import Ctx
from ..cards import CardAbility
from ..queries.reach import lender
from ..state import Hero
from .items import lock


def use(ctx: Ctx, hero: Hero, card: str, ability: CardAbility, target: str = "") -> bool:
    """Use an ability. `False` if another hero had to agree, and did not."""
    owner = lender(ctx, hero, card) if ability.shared else hero
    if owner is not hero and not consents(ctx, owner, hero, Use(card, target or ability.label)):
        return False
    lock(ctx, owner, card)
    return ability.use(ctx, Binding(hero.seat, card, target))


def consents(ctx: Ctx, other: Hero, hero: Hero, action: Action) -> bool:
    """Whether `other` lets `hero` take this action."""
    return agrees(ctx, other.seat, "consent", Request(hero.seat, str(action)))
