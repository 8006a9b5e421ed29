"""Rulebook, Draw and Place a Terrain Card, and Respawning Enemies/Boss."""

from tabletop_engine.core import Fired, Square

from ..aliases import Ctx
from ..cards import EXPLORED
from ..events import BossRevealed, CardPlaced, Spawned
from .items import discard_any_item
from .quests import record_deed
from .tracks import lose, lose_any_stat


def explore(ctx: Ctx, square: Square) -> None:
    """Place the top Terrain card.

    A deck has no order until a card is seen. So the Boss Terrain card joins it when only the
    packet is left, which gives the same odds as burying it at set-up.
    """
    state = ctx.state
    if state.buried and len(state.terrain_deck) <= ctx.content.numbers.cards_with_the_boss:
        state.terrain_deck.shuffle(*state.buried)
        state.buried = ()
    place_card(ctx, state.terrain_deck.draw(ctx), square)
    record_deed(ctx, EXPLORED)


def place_card(ctx: Ctx, card: str, square: Square) -> None:
    """Lay `card`, with a token on each icon for as long as the supply lasts."""
    state, marked = ctx.state, ctx.content.marked
    with ctx.event(CardPlaced, card, *square):
        ctx.emit(Fired, card)
        state.layout += ((card, *square),)
        state.herbs += _from_supply(ctx, "herb", marked[card, "herb"])
        state.items += _from_supply(ctx, "item", marked[card, "item"])
        state.villages += _from_supply(ctx, "village", marked[card, "village"])
        for space in marked[card, "enemy"]:
            spawn(ctx, space)
        for space in marked[card, "boss"]:
            reveal_boss(ctx, space)


def _from_supply(ctx: Ctx, token: str, spaces: tuple[str, ...]) -> tuple[str, ...]:
    stocked = spaces[: ctx.state.supply[token]]
    ctx.state.supply[token] -= len(stocked)
    return stocked


def spawn(ctx: Ctx, space: str) -> None:
    """Draw an Enemy card, and place its type, or else the next weaker one, or else nothing."""
    state = ctx.state
    enemy = state.enemy_deck.draw(ctx)
    state.enemy_deck.discard(enemy)
    if not state.supply[enemy]:
        enemy = ctx.content.next_weaker.get(enemy, enemy)
    if state.supply[enemy]:
        with ctx.event(Spawned, enemy, space):
            state.supply[enemy] -= 1
            state.enemies[space] = enemy


def reveal_boss(ctx: Ctx, space: str) -> None:
    state = ctx.state
    boss = ctx.content.bosses[state.boss_deck.draw(ctx)]
    with ctx.event(BossRevealed, boss.id, space):
        ctx.emit(Fired, boss.id)
        state.boss = state.enemies[space] = boss.id
        if boss.takes == "item" and state.hero.items:
            discard_any_item(ctx)
        elif boss.takes != "item" and state.hero.stat(boss.takes) > 1:
            lose(ctx, boss.takes)
        else:
            lose_any_stat(ctx)
