"""Rulebook, Order of the Actions in a Zone: what a Guardian meets on entering."""

from tabletop_engine.core import Binding, Fired, apply_outcomes, copies_of, without, without_any

from ..aliases import Ctx
from ..cards import GOAL_ZONES, MONOLITH, PATH, WINTER_MOUNTAIN
from ..events import Entered, PoolEntered
from ..queries.dice import difficulty
from ..state import Arrival, Guardian
from .achievements import record_deed
from .battle import battle, battle_priestess
from .crimsonfate import ambush
from .endings import end_game
from .harm import displace, suffer
from .tracks import change_track
from .traps import spring_traps, whereabouts


def enter(ctx: Ctx, guardian: Guardian, zone: str) -> None:
    state = ctx.state
    with ctx.event(Entered, guardian.name, zone), ctx.scope(Arrival(guardian.name)):
        came_from, guardian.zone = guardian.zone, zone
        arrived = whereabouts(guardian)
        if foe := state.figure_at(zone, guardian):
            battle(ctx, guardian, foe)
            if whereabouts(guardian) != arrived:
                return
        if zone in state.pools:
            _face_pool(ctx, guardian, zone)
            if whereabouts(guardian) != arrived:
                return
        spring_traps(ctx, guardian, came_from)
        if (automatic := ctx.content.zones[zone].on_entry) and whereabouts(guardian) == arrived:
            with ctx.event(Fired, zone):
                apply_outcomes(ctx, automatic, Binding(guardian.seat, zone))
        if zone in GOAL_ZONES and whereabouts(guardian) == arrived:
            _make_the_attempt(ctx, guardian)


def _make_the_attempt(ctx: Ctx, guardian: Guardian) -> None:
    """Whoever fails and lives is moved to the Path, and must battle any figure there."""
    if guardian.zone == WINTER_MOUNTAIN:
        battle_priestess(ctx, guardian)
    elif guardian.relics.count("stone") >= ctx.content.numbers.stones_for_mosh:
        _break_sigil(ctx, guardian)
    if guardian.zone == PATH and (foe := ctx.state.figure_at(PATH, guardian)):
        battle(ctx, guardian, foe)


def _face_pool(ctx: Ctx, guardian: Guardian, zone: str) -> None:
    with ctx.event(PoolEntered, guardian.name, zone):
        if ambush(ctx, guardian, "pool"):
            token = _flip(ctx, zone)
            with ctx.event(Fired, token):
                back = ctx.content.pool_tokens[token].back
                apply_outcomes(ctx, back, Binding(guardian.seat, token, zone))
        else:
            ctx.state.pools = without_any(ctx.state.pools, zone)
            change_track(ctx, guardian, "fame", difficulty(ctx))
            record_deed(ctx, guardian, "pool_removed")


def _flip(ctx: Ctx, zone: str) -> str:
    """Which token lies there is decided when its back is first seen."""
    state, tokens = ctx.state, ctx.content.pool_tokens
    if len(tokens) == 1:
        return next(iter(tokens))
    seen, unseen = dict(state.flipped), copies_of(tokens.values())
    if zone not in seen:
        for token in seen.values():
            unseen = without(unseen, token)
        seen[zone] = ctx.pick(unseen, "pool_tokens")
        state.flipped = tuple(seen.items())
    return seen[zone]


def _break_sigil(ctx: Ctx, guardian: Guardian) -> None:
    missing = ambush(ctx, guardian, "mosh")
    if not missing:
        end_game(ctx, "mosh", [guardian])
    guardian.relics = without_any(guardian.relics, "stone")
    suffer(ctx, guardian, missing)
    if guardian.zone == MONOLITH:
        displace(ctx, guardian, PATH)
