"""Rulebook 8: gaining assets and skills, and the rule on unique keywords."""

from ..actions import Keep, Learn, Sacrifice, TakeGold
from ..aliases import Ctx
from ..events import AssetGained, SkillLearned
from ..queries.table import clashing_assets, free_skills
from ..state import Hero, Process
from . import timing
from .cards_in_play import remove_asset, resolve_card


def gain_asset(ctx: Ctx, hero: Hero, card: str) -> None:
    with ctx.scope(Process("asset")):
        with ctx.event(AssetGained, hero.seat, card):
            hero.assets += (card,)
        discarded = discard_duplicates(ctx, hero)
        resolve_card(ctx, hero, card, "enters_play")
        for duplicate in discarded:
            resolve_card(ctx, hero, duplicate, "leaves_play")


def wants_asset(ctx: Ctx, hero: Hero, card: str) -> bool:
    """Whether a Trophy or Totem goes into play, and not for its gold value."""
    options = (Keep(card), TakeGold())
    return timing.choose(ctx, hero.seat, "new_asset", lambda: options, card) is not TakeGold()


def discard_duplicates(ctx: Ctx, hero: Hero) -> list[str]:
    """They go at once, before any ability. Returns them, for their Leaves Play abilities."""
    discarded = []
    while clash := clashing_assets(ctx, hero):
        with ctx.scope(Process("unique_keyword")):
            discarded.append(ctx.ask(hero.seat, "unique", [*map(Sacrifice, clash)]).asset)
            remove_asset(ctx, hero, discarded[-1])
    return discarded


def learn(ctx: Ctx, hero: Hero, level: int, granted: bool = False) -> None:
    """Choose a skill of this level, if any is left."""
    if skills := free_skills(ctx, hero, level):
        skill = ctx.ask(hero.seat, "skill", [*map(Learn, skills)]).skill
        with ctx.event(SkillLearned, hero.seat, skill):
            hero.skills += (skill,)
            hero.granted_skills += (skill,) * granted
        resolve_card(ctx, hero, skill, "enters_play")
