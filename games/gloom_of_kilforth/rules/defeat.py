"""Rulebook 9: a hero's defeat, and elimination by an Ancient."""

from ..aliases import Ctx, Position
from ..cards import CITY
from ..events import Eliminated, HeroDefeated
from ..queries.table import battles_ancient
from ..state import Engagement, Hero, Process, Turn
from . import piles, timing, whereabouts
from .cards_in_play import give_up
from .gold import change_gold


def check_heroes(ctx: Ctx, *, at_its_step: bool = False) -> None:
    """Defeat those who have no HP. That waits for a Skirmish's check, and for a whole reward."""
    state = ctx.state
    for hero in state.clockwise(state.decider):
        if not (hero.hp or hero.is_out) and (at_its_step or not _must_wait(ctx)):
            _defeat(ctx, hero)


def _must_wait(at: Position) -> bool:
    engagement = at.state.find(Engagement)
    return bool(engagement and engagement.checking) or Process("reward") in at.state.scopes


def _defeat(ctx: Ctx, hero: Hero) -> None:
    if battles_ancient(ctx, hero):
        _eliminate(ctx, hero)
        return
    with ctx.event(HeroDefeated, hero.seat):
        hero.defeated, hero.hidden = True, False
        whereabouts.make_camp(ctx, hero, forced=True)
        change_gold(ctx, hero, -hero.gold)
        whereabouts.leave_team(ctx, hero)  # a Finale may be in the city
        whereabouts.place(ctx, hero, CITY)
        give_up(ctx, hero, rumours=True, assets=hero.assets)
    timing.trigger(ctx, hero, "hero_defeated")


def _eliminate(ctx: Ctx, hero: Hero) -> None:
    state = ctx.state
    turn = state.current(Turn)
    with ctx.event(Eliminated, hero.seat):
        for card in (*hero.hand, *hero.assets, *hero.loot):
            piles.discard(ctx, card)
        hero.hand.items.clear()
        hero.assets = hero.loot = hero.skills = hero.granted_skills = hero.veiled = ()
        hero.typed_ap = hero.evaded = hero.enemy_tokens = ()
        hero.attempts = ()
        hero.gold = hero.fate = hero.ap = 0
        hero.location, hero.eliminated = "", True
        if hero.seat != turn.seat:
            whereabouts.leave_team(ctx, hero)
        else:
            turn.over = True
            if turn.team:  # nobody may leave the battle, so the next member leads it
                turn.seat, turn.team = turn.team[0], turn.team[1:]
        if state.first_hero == hero.seat and (left := state.clockwise(hero.seat)):
            state.first_hero = left[0].seat
