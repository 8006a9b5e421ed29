"""Rulebook 8: the Regale Action, from chapter 1 to the Totem."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from tabletop_engine.core import EVERYONE, PASS, Action

from ..actions import Discard, Keep, Sacrifice
from ..aliases import Ctx, Position
from ..cards import chapter_side
from ..events import AncientArrived, ChapterCompleted, FinaleCompleted
from ..queries.table import (
    can_match,
    can_meet,
    chapter_cost,
    chapter_keywords,
    finale_of,
    waits_for_the_party,
)
from ..state import COMPLETE, FINALE, Hero
from . import confront, holdings, piles, rolls, teams, timing
from .cards_in_play import discard, enforce_limits, resolve_card, sacrifice
from .gold import change_gold

PRESSURE_GAP: Final = 2
"""Completing chapter 3 or 4 pulls along the rivals who are at least this many chapters behind."""


def can_regale(at: Position, hero: Hero) -> bool:
    if hero.regaled_today or hero.chapter == COMPLETE:
        return False
    if hero.chapter == FINALE:
        return hero.location == finale_of(at, hero).location
    if hero.gold < chapter_cost(at, hero):
        return False
    return can_meet(at, chapter_keywords(at, hero), [*hero.hand, *hero.assets])


def regale(ctx: Ctx, hero: Hero) -> None:
    if hero.chapter == FINALE:
        _attempt_finale(ctx, hero)
        return
    change_gold(ctx, hero, -chapter_cost(ctx, hero))
    keywords, kept = chapter_keywords(ctx, hero), list[str]()
    for index, keyword in enumerate(keywords):
        ways = partial(_ways_to_meet, ctx, hero, keywords[index:], kept)
        match piles.ask_with_hand(ctx, hero, "keyword", ways, keyword):
            case Keep(asset):
                kept.append(asset)
            case Sacrifice(asset):
                change_gold(ctx, hero, ctx.content.cards[asset].gold)
                sacrifice(ctx, hero, asset)
            case Discard(rumour):
                discard(ctx, hero, rumour)
    chapter = hero.chapter
    _complete_chapter(ctx, hero, by_pressure=False)
    if ctx.options.competitive:
        for rival in ctx.state.clockwise(hero.seat)[1:]:
            if rival.chapter <= chapter - PRESSURE_GAP:
                _complete_chapter(ctx, rival, by_pressure=True)


def _ways_to_meet(
    at: Position, hero: Hero, keywords: Sequence[str], kept: Sequence[str]
) -> list[Action]:
    """The ways to meet the first keyword that leave the others possible."""
    printed = at.content.keywords
    faces = {card: printed[card] for card in (*hero.hand, *hero.assets) if card not in kept}
    if not can_match(keywords, [*faces.values()]):
        # A rival's sample has dealt the hand again since this Regale was found legal. Each unseen
        # rumour then stands in for the card with the same back that it has replaced.
        for each in hero.hand.items:
            if each.seen_by != EVERYONE:
                alike = at.content.decks[each.deck]
                faces[each.card] = frozenset(word for card in alike for word in printed[card])
    ways: list[Action] = []
    for card, face in faces.items():
        rest = [faces[other] for other in faces if other != card]
        if keywords[0] in face and can_match(keywords[1:], rest):
            ways += (Keep(card), Sacrifice(card)) if card in hero.assets else (Discard(card),)
    return ways or [PASS]  # a Leaves Play ability can take away a card that was still needed


def _complete_chapter(ctx: Ctx, hero: Hero, by_pressure: bool) -> None:
    chapter = hero.chapter
    with ctx.event(ChapterCompleted, hero.seat, chapter, by_pressure):
        hero.chapter, hero.regaled_today = chapter + 1, True
        hero.max_hp += 1
        if hero.defeated:
            hero.dawn_hp += 1
        else:
            hero.hp += 1
        holdings.learn(ctx, hero, chapter)
    if not hero.defeated:
        resolve_card(ctx, hero, chapter_side(hero.saga, chapter), "leaves_play")
    if not hero.defeated:
        timing.trigger(ctx, hero, "chapter")


def _attempt_finale(ctx: Ctx, hero: Hero) -> None:
    finale = finale_of(ctx, hero)
    needed = finale.value - hero.successes(finale.id)
    scored = rolls.make_test(ctx, hero, finale.attribute, "finale", finale.id, needed)
    teams.disband(ctx)
    if scored is None:
        return
    gathered = confront.store_successes(hero, finale.id, finale.attribute, scored)
    if gathered < finale.value or waits_for_the_party(ctx, hero):
        return
    state, totem = ctx.state, ctx.content.sagas[hero.saga].totem
    with ctx.event(FinaleCompleted, hero.seat, finale.id):
        hero.chapter, hero.regaled_today = COMPLETE, True
        hero.attempts = tuple(each for each in hero.attempts if each.card != finale.id)
        for ancient in state.ancients:
            if not ancient.location:
                ancient.location = ctx.content.ancients[ancient.card].location
                ctx.emit(AncientArrived, ancient.card, ancient.location)
        if holdings.wants_asset(ctx, hero, totem):
            holdings.gain_asset(ctx, hero, totem)
        else:
            change_gold(ctx, hero, ctx.content.totems[totem].gold)
    enforce_limits(ctx)
