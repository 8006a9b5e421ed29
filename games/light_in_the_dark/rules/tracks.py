"""The three tracks of the Hero card."""

from ..actions import Lower
from ..aliases import Ctx
from ..cards import STATS, Stat
from ..events import Gained, Lost
from ..queries.table import room
from ..state import PLAYER
from .endings import end_game
from .quests import check_quest


def gain(ctx: Ctx, stat: Stat, amount: int = 1) -> None:
    hero, gained = ctx.state.hero, min(amount, room(ctx, stat))
    with ctx.event(Gained, stat, gained):
        setattr(hero, stat, hero.stat(stat) + gained)
    check_quest(ctx)


def lose(ctx: Ctx, stat: Stat) -> None:
    hero = ctx.state.hero
    with ctx.event(Lost, stat):
        setattr(hero, stat, hero.stat(stat) - 1)
    if not hero.health:
        end_game(ctx, "defeated")


def lose_any_stat(ctx: Ctx) -> None:
    """One that is above 1, as the player picks. If none is, it is the last Health."""
    above_one = [Lower(stat) for stat in STATS if ctx.state.hero.stat(stat) > 1]
    lose(ctx, ctx.ask(PLAYER, "lose_stat", above_one or [Lower("health")]).stat)
