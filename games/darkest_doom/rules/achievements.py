"""Rulebook, Completing an Order Achievement."""

from tabletop_engine.core import (
    PASS,
    Binding,
    Fired,
    apply_outcomes,
    open_window,
    wants,
    with_at,
    without,
)

from ..actions import Claim, Exchange
from ..aliases import Ctx
from ..cards import Deed
from ..events import AchievementClaimed
from ..queries.any_time import without_those_that_break_in
from ..queries.guardians import claimable, seats_with_a_claim_or_the_spectre
from ..queries.seats import is_acting
from ..state import Guardian, HeldAchievement
from .hands import draw_face_up, put_away, take_off_table


def record_deed(ctx: Ctx, guardian: Guardian, deed: Deed) -> None:
    """Count a deed for each Order Achievement held that asks for it."""
    for place, held in enumerate(guardian.achievements):
        first, second = ctx.content.achievements[held.card].lines
        if deed in (first.needs, second.needs):
            counted = HeldAchievement(held.card, (*held.deeds, deed))
            guardian.achievements = with_at(guardian.achievements, place, counted)


def claim(ctx: Ctx, guardian: Guardian, first: Claim) -> None:
    held = next(each for each in guardian.achievements if each.card == first.card)
    with ctx.event(AchievementClaimed, guardian.name, held.card):
        guardian.achievements = without(guardian.achievements, held)
        ctx.state.resolving += (held.card,)
        others = [line for line in claimable(ctx, guardian, held) if line is not first]
        _reward(ctx, guardian, first)
        others = others or [line for line in claimable(ctx, guardian, held) if line is not first]
        second = ctx.ask(guardian.seat, "claim", (*without_those_that_break_in(ctx, others), PASS))
        if isinstance(second, Claim):
            _reward(ctx, guardian, second)
        put_away(ctx, held.card)


def _reward(ctx: Ctx, guardian: Guardian, line: Claim) -> None:
    with ctx.event(Fired, line.card):
        reward = ctx.content.achievements[line.card].lines[line.line - 1].reward
        apply_outcomes(ctx, reward, Binding(guardian.seat, line.card))


def pause(ctx: Ctx, acting: int | None = None) -> None:
    """Between two actions or steps, each player may claim a card or give up the Lake Spectre."""
    if seats := seats_with_a_claim_or_the_spectre(ctx, besides=acting):
        for seat in ctx.state.play_order:
            if seat in seats:
                pause_for(ctx, ctx.state.guardians[seat])


def pause_for(ctx: Ctx, player: Guardian, just_met: tuple[str, ...] = ()) -> None:
    """The player whose turn it is needs none: that player is about to be asked for an action."""
    if not is_acting(ctx, player):
        open_window(ctx, player.seat, "claim", about=just_met)


def newly_met(ctx: Ctx, player: Guardian, met_before: list[Claim]) -> tuple[str, ...]:
    met = claimable(ctx, player)
    return tuple({line.card: None for line in met if line not in met_before}) if met else ()


def discard_achievements(ctx: Ctx, guardian: Guardian) -> None:
    ctx.state.decks["achievements"].discard(*[held.card for held in guardian.achievements])
    guardian.achievements = ()


def draw_achievements(ctx: Ctx, guardian: Guardian) -> None:
    if guardian.achievements and wants(ctx, guardian.seat, "swap_achievements", Exchange()):
        discard_achievements(ctx, guardian)
    deck = ctx.state.decks["achievements"]
    while len(guardian.achievements) < ctx.content.numbers.achievements_held and deck.can_draw():
        card = draw_face_up(ctx, "achievements")
        take_off_table(ctx.state, card)
        guardian.achievements += (HeldAchievement(card),)
