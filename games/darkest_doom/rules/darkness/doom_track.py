"""Rulebook, Darkest Doom Track: rolling Crimsonfate Dice, and what their Moons do."""

from collections.abc import Sequence
from typing import Final

from tabletop_engine.core import MAX_DICE, PASS, pick_one, with_at

from ...actions import TurnDie
from ...aliases import Ctx
from ...cards import CRIMSONFATE, Face
from ...events import DoomMoved
from ...queries.creatures import closest, next_level
from ...queries.zones import zone_of
from ...state import Guardian, Side
from .filaments import eclipse
from .lightless import evolve

DICE_ICONS: Final[dict[str, tuple[Face, Face]]] = {
    "priestess_moon": ("priestess", "moon"),
    "nightfall_dawn": ("nightfall", "dawn"),
    "sword_shield": ("sword", "shield"),
}


def add_rolled_dice(ctx: Ctx, side: Side, count: int) -> int:
    """Add `count` rolled dice to a side, and say how many show a Moon."""
    faces = ctx.roll(min(count, MAX_DICE - len(side.dice)), CRIMSONFATE)
    side.dice, side.rolled = side.dice + faces, True
    return faces.count("moon")


def roll(ctx: Ctx, guardian: Guardian, side: Side, count: int) -> None:
    """Roll dice for a side, and move the Doom marker for their Moons."""
    advance_doom(ctx, guardian, side, add_rolled_dice(ctx, side, count))


def advance_doom(ctx: Ctx, guardian: Guardian, side: Side, moons: int) -> None:
    if not moons:
        return
    state, track = ctx.state, ctx.content.tracks.doom
    space = (state.doom + moons - 1) % len(track) + 1
    icon = track[space - 1]
    with ctx.event(DoomMoved, guardian.name, moons, icon):
        state.doom, state.moons = space, state.moons + moons
        if icon == "eclipse":
            eclipse(ctx)
        elif icon == "evolution":
            _evolve_closest(ctx, guardian)
        else:
            turn_dice(ctx, guardian, side, DICE_ICONS[icon], moons)


def _evolve_closest(ctx: Ctx, guardian: Guardian) -> None:
    tied = closest(ctx, zone_of(ctx, guardian), ctx.state.creatures)
    if any(next_level(ctx, each) for each in tied.values()):
        evolve(ctx, tied[pick_one(ctx, guardian.seat, "evolve", tied)])


def set_die(side: Side, face: Face, to: Face) -> None:
    side.dice = with_at(side.dice, side.dice.index(face), to)


def turn_dice(ctx: Ctx, guardian: Guardian, side: Side, faces: Sequence[Face], most: int) -> None:
    """Let a player turn up to `most` dice to any of `faces`."""
    for left in range(most, 0, -1):
        turns = [
            TurnDie(face, to) for face in dict.fromkeys(side.dice) for to in faces if face != to
        ]
        choice = ctx.ask(guardian.seat, "turn_die", (*turns, PASS), left)
        if not isinstance(choice, TurnDie):
            return
        set_die(side, choice.face, choice.to)
