"""Rulebook, Citadel Alliance."""

from tabletop_engine.core import without

from ..aliases import Ctx
from ..events import Allied
from ..state import FOLLOWER_SPACES, Alliance, Guardian
from .achievements import record_deed


def declare_alliance(ctx: Ctx, guardian: Guardian, citadel: str) -> None:
    state, most = ctx.state, ctx.content.numbers.alliance_points
    with ctx.event(Allied, guardian.name, citadel):
        state.alliances[citadel] = Alliance(guardian.seat, min(guardian.fame, most))
        earned = guardian.fame >= most and citadel in state.waiting_acolytes
        if earned and guardian.acolytes < FOLLOWER_SPACES:
            state.waiting_acolytes = without(state.waiting_acolytes, citadel)
            guardian.acolytes += 1
            guardian.moths = min(guardian.moths, FOLLOWER_SPACES - guardian.acolytes)
        record_deed(ctx, guardian, "alliance")
