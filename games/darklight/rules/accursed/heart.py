"""Rulebook, Using the Cursed Heart: a Use heals the party, or resurrects one of the dead."""

from tabletop_engine.core import Action

from ...actions import Heal, Resurrect
from ...aliases import Ctx, Position
from ...events import HeartUsed
from ..harm import heal, resurrect


def heart_uses(at: Position) -> list[Action]:
    dungeon, uses = at.state.dungeon, list[Action]()
    if dungeon.heart and dungeon.darkness:
        hurt = False
        for each in at.state.party:
            if each.status == "dead":
                uses.append(Resurrect(each.seat))
            hurt = hurt or (each.wounds > 0 and each.status != "escaped")
        if hurt:
            uses.append(Heal())
    return uses


def use_heart(ctx: Ctx, use: Action) -> None:
    dungeon = ctx.state.dungeon
    with ctx.event(HeartUsed, "resurrect" if isinstance(use, Resurrect) else "heal"):
        dungeon.heart -= 1
        if isinstance(use, Resurrect):
            heal(ctx, ctx.state.party[use.seat], dungeon.darkness)
            resurrect(ctx, ctx.state.party[use.seat])
        else:
            for each in ctx.state.present:
                heal(ctx, each, dungeon.darkness)
