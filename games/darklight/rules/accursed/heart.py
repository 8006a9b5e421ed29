"""Using the Cursed Heart.

The Group Leader is asked at the last moment before each thing that a Use could change: harm that
might kill someone who is hurt, the next Darkness Roll, a Use that would be lost to a full Heart,
and any turn while someone is dead. Before harm that cannot kill, healing afterwards is never worse.
"""

from collections.abc import Iterable
from typing import Final

from tabletop_engine.core import PASS, Action, find_all

from ...actions import Concerning, Heal, Resurrect
from ...aliases import Ctx, Position
from ...cards import Do, Refill, Sweeping
from ...events import HeartUsed
from ...queries.table import heart_size
from ...state import Accursed
from ..dungeon.darkness import may_waste_a_use
from ..harm import heal, resurrect

_HEAL: Final = Heal()


def heart_uses(at: Position) -> list[Action]:
    dungeon, uses = at.state.dungeon, list[Action]()
    if dungeon.heart and dungeon.darkness:
        hurt = False
        for each in at.state.party:
            if each.status == "dead":
                uses.append(Resurrect(each.seat))
            hurt = hurt or (each.wounds > 0 and each.status != "escaped")
        if hurt:
            uses.append(_HEAL)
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


def offer_heart(ctx: Ctx, before: str, at_risk: Iterable[Accursed] = (), figure: str = "") -> bool:
    """Ask the Group Leader, if one of those `at_risk` is hurt or anyone is dead.

    Says whether a Use was spent.
    """
    state, uses = ctx.state, ctx.state.dungeon.heart
    if uses and (
        any(each.wounds for each in at_risk) or "dead" in [each.status for each in state.party]
    ):
        about = Concerning(before, figure)
        while (use := ctx.ask(state.leader, "heart", [*heart_uses(ctx), PASS], about)) is not PASS:
            use_heart(ctx, use)
    return state.dungeon.heart < uses


def before_a_card(ctx: Ctx, before: str, accursed: Accursed, do: Do) -> None:
    """Offer the Heart before an Accursed sets off a Door, a feature or a card on their tile."""
    wasted = ctx.state.dungeon.heart == heart_size(ctx) and any(find_all(Refill, do))
    everyone = wasted or any(find_all(Sweeping, do))
    offer_heart(ctx, before, ctx.state.living if everyone else [accursed], accursed.id)


def after_a_turn(ctx: Ctx, before: str, at_risk: Iterable[Accursed] = ()) -> None:
    """Offer the Heart, unless the Group Leader has only just gone without it."""
    if ctx.state.dungeon.lull:
        ctx.state.dungeon.lull = False
    else:
        offer_heart(ctx, before, at_risk)


def before_darkness_roll(ctx: Ctx) -> None:
    """A Use can wait if no roll makes it worth less, and it is not keeping the Heart full."""
    state = ctx.state
    dungeon, hurt = state.dungeon, state.living
    if not (may_waste_a_use(ctx) or any(each.boons for each in hurt)):
        hurt = [each for each in hurt if min(each.wounds, dungeon.darkness) > 1]
    after_a_turn(ctx, "darkness_roll", hurt)
