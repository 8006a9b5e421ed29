"""Rulebook, Setup and Variants."""

from collections.abc import Sequence
from itertools import product

from attrs import fields_dict

from tabletop_engine.core import GameState, one_for_each

from ..actions import ChooseHero, ChooseQuest
from ..aliases import Ctx
from ..cards import TIERS, HeroSheet
from ..queries.scoring import campaign_sets
from ..state import PLAYER, Hero, State, new_state
from .quests import check_quest
from .terrain import place_card


def set_up(ctx: Ctx) -> None:
    state, content = ctx.state, ctx.content
    if state.records:
        _clear_the_table(ctx)
    sheets = (ctx.options.hero,) if ctx.options.hero else tuple(content.heroes)
    sheet = ctx.ask(PLAYER, "hero", one_for_each(ChooseHero, sheets)).hero
    state.hero = new_hero(content.heroes[sheet])
    _lay_quests(ctx)
    first = ctx.pick(content.starting_terrain)
    state.terrain_deck.take(first)
    state.hero.space = content.marked[first, "start"][0]
    place_card(ctx, first, (0, 0))
    check_quest(ctx)


def new_hero(card: HeroSheet) -> Hero:
    return Hero(card.id, health=card.health, speed=card.speed, strength=card.strength)


def _clear_the_table(ctx: Ctx) -> None:
    """Between the games of a campaign, only the records are kept."""
    fresh, kept = new_state(ctx.content, ctx.options), ("records", *fields_dict(GameState))
    for name in fields_dict(State):
        if name not in kept:
            setattr(ctx.state, name, getattr(fresh, name))


def _lay_quests(ctx: Ctx) -> None:
    state, content, options = ctx.state, ctx.content, ctx.options
    if options.campaign:
        _choose_quests(ctx, campaign_sets(content, len(state.records)))
    elif options.quests:
        state.quests = options.quests
    elif options.choose_your_destiny:
        _choose_quests(ctx, list(product(*content.piles.values())))
    else:
        state.quests = tuple(
            ctx.pick(pile, tier) if len(pile) > 1 else pile[0]
            for tier, pile in content.piles.items()
        )


def _choose_quests(ctx: Ctx, sets: Sequence[tuple[str, ...]]) -> None:
    """The player picks one of `sets`, a card at a time."""
    state = ctx.state
    for place in range(len(TIERS)):
        cards = tuple(each[place] for each in sets if each[:place] == state.quests)
        state.quests += (ctx.ask(PLAYER, "quest", one_for_each(ChooseQuest, cards)).quest,)
