"""Rulebook, Crimsonfate Power: a player's goes around a roll, Ambush checks and magic defence."""

from functools import partial

from tabletop_engine.core import PASS, Action

from ..actions import Crimsonfate, Play, Use
from ..aliases import Ctx
from ..events import AmbushDecided
from ..queries.dice import ambush_dice, difficulty, parries, unmatched
from ..queries.hands import holds_supplies, supplies_in_hand
from ..queries.supplies import playable, usable
from ..state import Check, Guardian, Side
from .achievements import record
from .darkness.doom_track import roll, set_die
from .hands import discard, put_away, show
from .supplies import play, use


def _options(ctx: Ctx, guardian: Guardian, side: Side, moment: str) -> list[Action]:
    faces, shown = ctx.content.faces, dict.fromkeys(side.dice)
    changes = [
        Crimsonfate(card, face)
        for card in supplies_in_hand(guardian)
        for face in shown
        if face != faces[card]
    ]
    plays = playable(ctx, guardian, moment)
    return [*plays, *usable(ctx, guardian, moment, side.used), *changes, PASS]


def take_go(ctx: Ctx, guardian: Guardian, side: Side, moment: str) -> bool:
    """One Spell, Equipment use or changed die; `False` for a pass.

    Whether the player is asked depends on the number of cards alone, which everyone can see.
    """
    secret = holds_supplies(guardian)
    if not (secret or guardian.equipment):
        return False
    options = partial(_options, ctx, guardian, side, moment)
    choice = ctx.ask_private(guardian.seat, moment, options, secret=secret)
    match choice:
        case Crimsonfate():
            discard(ctx, guardian, choice.card)
            set_die(side, choice.face, ctx.content.faces[choice.card])
            record(ctx, guardian, "crimsonfate")
        case Play():
            play(ctx, guardian, choice.card)
        case Use():
            side.used += (choice.card,)
            use(ctx, guardian, choice.card)
    return choice is not PASS


def ambush(ctx: Ctx, guardian: Guardian, purpose: str, level: int | None = None) -> int:
    """Make an Ambush check, and say how many symbols are left unmatched: none for a pass."""
    level = level or difficulty(ctx)
    card = show(ctx, "contamination")
    pattern, side = ctx.content.contamination[card].symbols[:level], Side(guardian.name)
    with ctx.scope(Check(side, purpose, pattern)):
        roll(ctx, guardian, side, ambush_dice(ctx, level))
        while take_go(ctx, guardian, side, "ambush"):
            pass
    put_away(ctx, card)
    missing = len(unmatched(pattern, side.dice))
    ctx.emit(AmbushDecided, guardian.name, purpose, pattern, side.dice, missing)
    if not missing:
        record(ctx, guardian, "ambush_passed")
    return missing


def magic_defence(ctx: Ctx, guardian: Guardian, harm: int) -> int:
    """Roll Witchcraft against a Spell, and say how much Harm gets through."""
    side = Side(guardian.name)
    with ctx.scope(Check(side, "magic_defence", harm=harm)):
        roll(ctx, guardian, side, guardian.witchcraft)
        while take_go(ctx, guardian, side, "magic_defence"):
            pass
    return max(0, harm - parries(side))
