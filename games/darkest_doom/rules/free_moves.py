"""Rulebook, Citadel Supplies Cards and Crimsonfate Power: what a player may do at each moment.

What a player may do on their own turn is in `turn.py`.
"""

from collections.abc import Callable
from functools import partial
from typing import Final

from tabletop_engine.core import Action, Offers, Window

from ..actions import BlackFeathers, Crimsonfate, Discard
from ..aliases import Ctx, Position
from ..queries.guardians import claimable, has_ability
from ..queries.hands import contamination_in_hand, holds_supplies, supplies_in_hand
from ..queries.supplies import playable, usable
from ..state import Guardian, Side, Wound
from .achievements import claim
from .crimsonfate import change_die
from .darkness.leader import cancel_harm
from .harm import BLACK_FEATHERS_MANA, use_black_feathers
from .supplies import play, use

_AROUND_DICE: Final = ("before_roll", "after_roll", "ambush", "magic_defence")


def offers(ctx: Ctx, window: Window) -> Offers:
    """Everything that the rules allow at this moment."""
    player = ctx.state.guardians[window.seat]
    if window.moment in _AROUND_DICE:
        return _around_dice(ctx, player, window.moment, side=window.facts)
    match window.moment:
        case "harm":
            return _against_harm(ctx, player, ctx.state.current(Wound))
        case "shrug_off":
            return _as_the_leader(ctx, player, ctx.state.current(Wound))
        case "trap":
            return _trap_cards(ctx, player, victim=window.facts)
        case "claim":
            return _achievements(ctx, player, just_met=window.facts)
    return {}


def is_secret(at: Position, window: Window) -> bool:
    """Whether the offers depend on a hidden hand. Everyone can see the backs of its cards."""
    player = at.state.guardians[window.seat]
    if window.moment in _AROUND_DICE:
        return holds_supplies(player)
    if window.moment == "shrug_off":
        return bool(contamination_in_hand(player))
    return window.moment == "trap"  # always: silence would give a bluff away


def _around_dice(ctx: Ctx, player: Guardian, moment: str, side: Side) -> Offers:
    """Battle Spells, Equipment, and any Supplies card for its Crimsonfate Power."""
    moves: dict[Action, Callable[[], object]] = {}
    for spell in playable(ctx, player, moment):
        moves[spell] = partial(play, ctx, player, spell.card)
    for equipment in usable(ctx, player, moment, side.used):
        moves[equipment] = partial(use, ctx, player, equipment.card, side)
    if shown := dict.fromkeys(side.dice):
        for card in supplies_in_hand(player):
            printed = ctx.content.faces[card]
            for face in shown:
                if face != printed:
                    change = Crimsonfate(card, face)
                    moves[change] = partial(change_die, ctx, player, side, change)
    return moves


def _against_harm(ctx: Ctx, player: Guardian, wound: Wound) -> Offers:
    """Equipment and Black Feathers, while there is Harm left to prevent."""
    moves: dict[Action, Callable[[], object]] = {}
    if wound.harm:
        for equipment in usable(ctx, player, "harm", wound.used):
            moves[equipment] = partial(use, ctx, player, equipment.card, wound)
        if has_ability(ctx, player, "black_feathers") and player.mana >= BLACK_FEATHERS_MANA:
            moves[BlackFeathers()] = partial(use_black_feathers, ctx, player, wound)
    return moves


def _as_the_leader(ctx: Ctx, player: Guardian, wound: Wound) -> Offers:
    held = contamination_in_hand(player)
    return {Discard(card): partial(cancel_harm, ctx, player, card, wound) for card in held}


def _trap_cards(ctx: Ctx, owner: Guardian, victim: str) -> Offers:
    traps = playable(ctx, owner, "trap", victim)
    return {trap: partial(play, ctx, owner, trap.card, victim) for trap in traps}


def _achievements(ctx: Ctx, player: Guardian, just_met: list[str]) -> Offers:
    lines = [line for line in claimable(ctx, player) if line.card in just_met]
    return {line: partial(claim, ctx, player, line) for line in lines}
