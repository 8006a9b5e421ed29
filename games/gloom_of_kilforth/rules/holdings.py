"""Rulebook 8: gaining and losing assets, rumours and skills, and the limits on them."""

from collections.abc import Sequence

from tabletop_engine.core import Action, without

from ..actions import Discard, Keep, Learn, Sacrifice, TakeGold
from ..aliases import Ctx
from ..events import AssetGained, Discarded, SkillLearned
from ..queries.table import clashing_assets, free_skills
from ..state import LIMIT, Hero, Process
from . import deeds, piles, timing


def gain_asset(ctx: Ctx, hero: Hero, card: str) -> None:
    with ctx.scope(Process("asset")):
        with ctx.event(AssetGained, hero.seat, card):
            hero.assets += (card,)
        discard_duplicates(ctx, hero)
        if card in hero.assets:
            timing.resolve_card(ctx, hero, card, "enters_play")


def wants_asset(ctx: Ctx, hero: Hero, card: str) -> bool:
    """Whether a Trophy or Totem goes into play, and not for its gold value."""
    return ctx.ask(hero.seat, "new_asset", (Keep(card), TakeGold()), card) is not TakeGold()


def discard_duplicates(ctx: Ctx, hero: Hero) -> None:
    while clash := clashing_assets(ctx, hero):
        with ctx.scope(Process("unique_keyword")):
            give_up(ctx, hero, assets=clash, kind="unique")


def sacrifice(ctx: Ctx, hero: Hero, card: str) -> None:
    with ctx.event(Discarded, hero.seat, card):
        hero.assets = without(hero.assets, card)
        if card in hero.veiled:
            hero.veiled = without(hero.veiled, card)
        piles.discard(ctx, card)
    timing.resolve_card(ctx, hero, card, "leaves_play")


def discard(ctx: Ctx, hero: Hero, card: str) -> None:
    """Discard a rumour, an asset or a Loot token."""
    if card in hero.assets:
        sacrifice(ctx, hero, card)
        return
    with ctx.event(Discarded, hero.seat, card):
        if card in hero.loot:
            hero.loot = without(hero.loot, card)
        else:
            hero.hand.remove(card)
        piles.discard(ctx, card)


def _losses(hero: Hero, rumours: bool, assets: Sequence[str], loot: bool) -> list[Action]:
    found: list[Action] = [*map(Discard, hero.hand.cards)] if rumours else []
    if loot:
        found += map(Discard, dict.fromkeys(hero.loot))
    return [*found, *map(Sacrifice, assets)] if assets else found


def give_up(
    ctx: Ctx,
    hero: Hero,
    *,
    rumours: bool = False,
    assets: Sequence[str] = (),
    loot: bool = False,
    kind: str = "discard",
    or_deeds: Sequence[Action] = (),
) -> None:
    """Have the hero lose one of these, of their choice, if they have any."""

    def options() -> list[Action]:
        return [*_losses(hero, rumours, assets, loot), *or_deeds]

    if rumours and hero.hand:
        choice = piles.ask_with_hand(ctx, hero, kind, options)
    elif listed := options():
        choice = ctx.ask(hero.seat, kind, listed)
    else:
        return
    match choice:
        case Discard():
            discard(ctx, hero, choice.card)
        case Sacrifice():
            discard(ctx, hero, choice.asset)
        case _:
            deeds.perform(ctx, hero, choice, deeds.facing(ctx))


def _over_a_limit(ctx: Ctx) -> Hero | None:
    for hero in ctx.state.heroes:
        if len(hero.assets) > LIMIT or len(hero.hand.items) > LIMIT or len(hero.loot) > LIMIT:
            return hero
    return None


def enforce_limits(ctx: Ctx) -> None:
    """Discard down to 6, unless a process is still in progress. A Deed may make room instead."""
    while (hero := _over_a_limit(ctx)) and not ctx.state.find(Process):
        with ctx.scope(Process("limit")):
            assets = hero.assets if len(hero.assets) > LIMIT else ()
            rumours = not assets and len(hero.hand) > LIMIT
            loot = not assets and not rumours
            offers = deeds.in_window(ctx, hero, "limit", deeds.facing(ctx), asking=True)
            give_up(
                ctx, hero, rumours=rumours, assets=assets, loot=loot, kind="limit", or_deeds=offers
            )


def learn(ctx: Ctx, hero: Hero, level: int, granted: bool = False) -> None:
    """Choose a skill of this level, if any is left."""
    if skills := free_skills(ctx, hero, level):
        skill = ctx.ask(hero.seat, "skill", [*map(Learn, skills)]).skill
        with ctx.event(SkillLearned, hero.seat, skill):
            hero.skills += (skill,)
            hero.granted_skills += (skill,) * granted
        timing.resolve_card(ctx, hero, skill, "enters_play")
