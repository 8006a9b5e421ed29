"""Rulebook, Generation Symbols: Dark Filaments, and the Eclipse that turns Pools into them."""

from tabletop_engine.core import without_any

from ...aliases import Ctx
from ...events import Eclipsed, FilamentsChanged
from ..endings import darkness_wins


def add_filaments(ctx: Ctx, building: str, count: int = 1) -> None:
    filaments, most = ctx.state.filaments, ctx.content.numbers.filament_limit
    if added := min(count, most - filaments[building]):
        with ctx.event(FilamentsChanged, building, added):
            filaments[building] += added
        if min(filaments.values()) == most:
            darkness_wins(ctx)


def remove_filaments(ctx: Ctx, building: str, count: int = 1) -> int:
    """Say how many there were to remove."""
    if removed := min(count, ctx.state.filaments[building]):
        with ctx.event(FilamentsChanged, building, -removed):
            ctx.state.filaments[building] -= removed
    return removed


def eclipse(ctx: Ctx) -> None:
    state, board = ctx.state, ctx.content.board
    with ctx.event(Eclipsed):
        activated: list[str] = []
        for building in ctx.content.buildings:
            if beside := [zone for zone in board.neighbours(building) if zone in state.pools]:
                activated += beside
                add_filaments(ctx, building)
        state.pools = without_any(state.pools, *activated)
