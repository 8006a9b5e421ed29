"""Rulebook, Combat."""

from typing import Final

from attrs import frozen

from tabletop_engine.core import Begin, Effect, Fired, Successors, offer, one_for_each

from ..actions import Fight, Raise
from ..aliases import Ctx
from ..events import CombatRoundFought, Compared, EnemyDefeated, Engaged
from ..queries.table import adjacent_enemies, room, totals
from ..state import PLAYER, Combat
from .endings import VICTORY, end_game
from .quests import record_deed
from .tracks import gain, lose

FIGHT_ALL_ADJACENT: Final = Begin("combat")
"""A rule returns this to have every Enemy next to the Hero fought, if there is any."""


def is_engaged(ctx: Ctx) -> bool:
    return bool(adjacent_enemies(ctx))


def engage(ctx: Ctx) -> Combat:
    """Step 1: the player picks an Enemy, which starts at full Health."""
    space = ctx.ask(PLAYER, "opponent", one_for_each(Fight, (*adjacent_enemies(ctx),))).space
    enemy = ctx.state.enemies[space]
    ctx.emit(Engaged, enemy, space)
    return Combat(space, enemy, ctx.content.figures[enemy].health)


@frozen
class CombatRound(Effect):
    """Steps 2 to 6. It returns itself for as long as the Enemy stands its ground."""

    def resolve(self, ctx: Ctx) -> Successors:
        state = ctx.state
        combat = state.current(Combat)
        with ctx.event(CombatRoundFought, combat.enemy):
            used_item = offer(ctx, PLAYER, "before_roll")
            if combat.space not in state.enemies:  # pushed away
                return None
            if combat.health:
                combat.white = ctx.roll(2)
                combat.black = ctx.roll(1 if combat.poisoned else 2)
                if not used_item:
                    offer(ctx, PLAYER, "after_roll")
                _compare(ctx, combat)
        if not combat.health:
            _defeat(ctx, combat)
            return None
        combat.white = combat.black = ()
        combat.poisoned = combat.charmed = combat.shielded = False
        return (self,)


def _compare(ctx: Ctx, combat: Combat) -> None:
    hero_total, enemy_total = totals(ctx)
    with ctx.event(Compared, hero_total, enemy_total):
        if ctx.is_logged:
            _announce_bonuses(ctx, combat)
        if hero_total >= enemy_total:
            combat.health -= 1
        elif not combat.shielded:
            lose(ctx, "health")


def _announce_bonuses(ctx: Ctx, combat: Combat) -> None:
    hero, content = ctx.state.hero, ctx.content
    if content.heroes[hero.sheet].specialty == content.figures[combat.enemy].type:
        ctx.emit(Fired, hero.sheet)
    for held in hero.items:
        if content.items[held.card].strength:
            ctx.emit(Fired, held.card)


def _defeat(ctx: Ctx, combat: Combat) -> None:
    state, enemy = ctx.state, combat.enemy
    with ctx.event(EnemyDefeated, enemy, combat.space):
        del state.enemies[combat.space]
        record_deed(ctx, ctx.content.figures[enemy].type)
        if enemy == state.boss:
            end_game(ctx, VICTORY)
        state.supply[enemy] += 1
        ctx.emit(Fired, enemy)
        if reward := ctx.content.enemies[enemy].reward:
            if not any(room(ctx, stat) for stat in reward):
                reward = reward[:1]  # whichever is picked, it is lost
            gain(ctx, ctx.ask(PLAYER, "reward", one_for_each(Raise, reward)).stat)
