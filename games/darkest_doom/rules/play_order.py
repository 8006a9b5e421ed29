"""Rulebook, Determine the Play Order."""

from collections.abc import Callable, Sequence

from ..aliases import Ctx
from ..cards import FATE_DIE
from ..events import OrderSet
from ..queries.guardians import alliance_points
from ..state import FateRoll, Guardian
from .tracks import change_track, spend_coins


def _ranked(
    ctx: Ctx, guardians: Sequence[Guardian], standing: Callable[[Guardian], tuple[int, ...]]
) -> list[Guardian]:
    """Highest first. Those who tie roll among themselves."""
    order: list[Guardian] = []
    ranks: dict[tuple[int, ...], list[Guardian]] = {}
    for each in guardians:
        ranks.setdefault(standing(each), []).append(each)
    for rank in sorted(ranks, reverse=True):
        tied = ranks[rank]
        order += _rolled_off(ctx, tied) if len(tied) > 1 else tied
    return order


def _rolled_off(ctx: Ctx, tied: Sequence[Guardian]) -> list[Guardian]:
    with ctx.scope(FateRoll({})) as roll:
        faces = ctx.roll(len(tied), FATE_DIE)
        roll.results = {each.seat: face for each, face in zip(tied, faces, strict=True)}
        for each in tied:
            spend_coins(ctx, each, roll)
    return _ranked(ctx, tied, lambda each: (roll.results[each.seat],))


def _set_order(ctx: Ctx, order: Sequence[Guardian]) -> None:
    with ctx.event(OrderSet, tuple(each.name for each in order)):
        ctx.state.play_order = tuple(each.seat for each in order)


def roll_first_order(ctx: Ctx) -> None:
    _set_order(ctx, _rolled_off(ctx, ctx.state.guardians))


def order_by_fame(ctx: Ctx) -> None:
    """Set the next round's order, pay for the day's Fame, and reset it."""
    state = ctx.state
    seated = [state.guardians[seat] for seat in state.play_order]
    _set_order(ctx, _ranked(ctx, seated, lambda each: (each.fame, alliance_points(ctx, each))))
    for player in state.players:
        earned = len([fame for fame in ctx.content.tracks.fame_for_coins if player.fame >= fame])
        change_track(ctx, player, "coins", earned)
    for each in seated:
        each.fame = 0
