"""Rulebook, Order of the Actions in a Zone: what a Guardian meets on entering."""

from tabletop_engine.core import without_any

from ..aliases import Ctx
from ..cards import GOAL_ZONES, MONOLITH, PATH, WINTER_MOUNTAIN
from ..events import Entered, PoolEntered
from ..queries.dice import difficulty
from ..state import STONES_FOR_MOSH, Arrival, Guardian
from .achievements import record_deed
from .battle import battle, battle_priestess
from .crimsonfate import ambush
from .endings import end_game
from .hands import gain_contamination
from .harm import displace, suffer
from .tracks import change_track
from .traps import spring_traps, whereabouts


def enter(ctx: Ctx, guardian: Guardian, zone: str) -> None:
    state = ctx.state
    with ctx.event(Entered, guardian.name, zone), ctx.scope(Arrival(guardian.name)):
        guardian.zone = zone
        arrived = whereabouts(guardian)
        if foe := state.figure_at(zone, guardian):
            battle(ctx, guardian, foe)
            if whereabouts(guardian) != arrived:
                return
        if zone in state.pools:
            _face_pool(ctx, guardian, zone)
        spring_traps(ctx, guardian)
        if zone in GOAL_ZONES and whereabouts(guardian) == arrived:
            _make_the_attempt(ctx, guardian)


def _make_the_attempt(ctx: Ctx, guardian: Guardian) -> None:
    """Whoever fails and lives is moved to the Path, and must battle any figure there."""
    if guardian.zone == WINTER_MOUNTAIN:
        battle_priestess(ctx, guardian)
    elif guardian.relics.count("stone") >= STONES_FOR_MOSH:
        _break_sigil(ctx, guardian)
    if guardian.zone == PATH and (foe := ctx.state.figure_at(PATH, guardian)):
        battle(ctx, guardian, foe)


def _face_pool(ctx: Ctx, guardian: Guardian, zone: str) -> None:
    with ctx.event(PoolEntered, guardian.name, zone):
        if ambush(ctx, guardian, "pool"):
            gain_contamination(ctx, guardian)
        else:
            ctx.state.pools = without_any(ctx.state.pools, zone)
            change_track(ctx, guardian, "fame", difficulty(ctx))
            record_deed(ctx, guardian, "pool_removed")


def _break_sigil(ctx: Ctx, guardian: Guardian) -> None:
    missing = ambush(ctx, guardian, "mosh")
    if not missing:
        end_game(ctx, "mosh", [guardian])
    guardian.relics = without_any(guardian.relics, "stone")
    suffer(ctx, guardian, missing)
    if guardian.zone == MONOLITH:
        displace(ctx, guardian, PATH)
