"""Rulebook, Crimsonfate Power: changing a die, Ambush checks and magic defence."""

from tabletop_engine.core import open_window

from ..actions import Crimsonfate
from ..aliases import Ctx
from ..events import AmbushDecided
from ..queries.dice import ambush_dice, difficulty, parries, unmatched
from ..state import Check, Guardian, Side
from .achievements import record_deed
from .darkness.doom_track import roll, set_die
from .hands import discard, draw_face_up, put_away


def change_die(ctx: Ctx, guardian: Guardian, side: Side, change: Crimsonfate) -> None:
    """Discard a Supplies card, to turn a die to the face on the card."""
    discard(ctx, guardian, change.card)
    set_die(side, change.face, ctx.content.faces[change.card])
    record_deed(ctx, guardian, "crimsonfate")


def ambush(ctx: Ctx, guardian: Guardian, purpose: str, level: int | None = None) -> int:
    """Make an Ambush check, and say how many symbols are left unmatched: none for a pass."""
    level = level or difficulty(ctx)
    card = draw_face_up(ctx, "contamination")
    pattern, side = ctx.content.contamination[card].symbols[:level], Side(guardian.name)
    with ctx.scope(Check(side, purpose, pattern)):
        roll(ctx, guardian, side, ambush_dice(ctx, level))
        open_window(ctx, guardian.seat, "ambush", facts=side)
    put_away(ctx, card)
    missing = len(unmatched(pattern, side.dice))
    ctx.emit(AmbushDecided, guardian.name, purpose, pattern, side.dice, missing)
    if not missing:
        record_deed(ctx, guardian, "ambush_passed")
    return missing


def magic_defence(ctx: Ctx, guardian: Guardian, harm: int) -> int:
    """Roll Witchcraft against a Spell, and say how much Harm gets through."""
    side = Side(guardian.name)
    with ctx.scope(Check(side, "magic_defence", harm=harm)):
        roll(ctx, guardian, side, guardian.witchcraft)
        open_window(ctx, guardian.seat, "magic_defence", facts=side)
    return max(0, harm - parries(side))
