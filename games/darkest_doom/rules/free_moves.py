"""Rulebook, Citadel Supplies Cards and Crimsonfate Power: what a player may do at each moment.

`turn.py` has the actions of a turn, and `queries/any_time.py` what is allowed at every moment.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from tabletop_engine.core import Action, Offers, Window

from ..actions import BlackFeathers, Crimsonfate, Discard, Remove
from ..aliases import Ctx, Position
from ..cards import AROUND_DICE, SPECTRE, STOCK
from ..queries.any_time import any_time_moves
from ..queries.guardians import can_use_black_feathers
from ..queries.hands import contamination_in_hand, hides, hides_quest, supplies_in_hand
from ..queries.seats import is_acting
from ..queries.supplies import playable, usable
from ..state import Guardian, Side, Turn, Wound
from .any_time import make_any_time_move
from .crimsonfate import change_die
from .darkness.leader import cancel_harm
from .harm import use_black_feathers
from .holdings import remove_equipment
from .supplies import play, use
from .traps import Occasion, play_trap, trap_cards
from .turn import act

_Moves: TypeAlias = dict[Action, Callable[[], object]]


def offers(ctx: Ctx, window: Window) -> Offers:
    """Everything that the rules allow at this moment."""
    player, moment = ctx.state.guardians[window.seat], window.moment
    moves: _Moves = {}
    if moment == "turn":
        for move in any_time_moves(ctx, player, own_turn=True):
            moves[move] = partial(_as_an_action, ctx, player, move)
        return moves
    if moment in AROUND_DICE:
        moves = _around_dice(ctx, player, moment, side=window.facts)
    elif moment == "harm":
        moves = _against_harm(ctx, player, ctx.state.current(Wound))
    elif moment == "shrug_off":
        return _as_the_leader(ctx, player, ctx.state.current(Wound))
    elif moment == "trap":
        return _trap_cards(ctx, player, occasion=window.facts)
    elif moment == "give_up_relic":
        dismiss = partial(remove_equipment, ctx, player, SPECTRE)
        return {Remove(SPECTRE): dismiss} if player.spectre else {}
    for move in any_time_moves(ctx, player, own_turn=is_acting(ctx, player)):
        moves[move] = partial(make_any_time_move, ctx, player, move)
    return moves


def is_secret(at: Position, window: Window) -> bool:
    """Whether the offers depend on a card of which the others see only the back."""
    player, moment = at.state.guardians[window.seat], window.moment
    if moment in AROUND_DICE or moment == "harm":
        may_declare = hides_quest(player) and is_acting(at, player)
        return may_declare or (moment != "harm" and hides(player, STOCK))
    if moment == "shrug_off":
        return hides(player, "contamination")
    return moment == "trap"  # always: silence would give a bluff away


def _as_an_action(ctx: Ctx, player: Guardian, move: Action) -> None:
    act(ctx, player, ctx.state.current(Turn), move)


def _around_dice(ctx: Ctx, player: Guardian, moment: str, side: Side) -> _Moves:
    """Battle Spells, Equipment, and any Supplies card for its Crimsonfate Power."""
    moves: _Moves = {}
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


def _against_harm(ctx: Ctx, player: Guardian, wound: Wound) -> _Moves:
    """Equipment and Black Feathers, while there is Harm left to prevent."""
    moves: _Moves = {}
    if wound.harm:
        for equipment in usable(ctx, player, "harm", wound.used):
            moves[equipment] = partial(use, ctx, player, equipment.card, wound)
        if can_use_black_feathers(ctx, player):
            moves[BlackFeathers()] = partial(use_black_feathers, ctx, player, wound)
    return moves


def _as_the_leader(ctx: Ctx, player: Guardian, wound: Wound) -> Offers:
    held = contamination_in_hand(player)
    return {Discard(card): partial(cancel_harm, ctx, player, card, wound) for card in held}


def _trap_cards(ctx: Ctx, owner: Guardian, occasion: Occasion) -> Offers:
    traps = trap_cards(ctx, owner, occasion)
    return {trap: partial(play_trap, ctx, owner, trap.card, occasion) for trap in traps}
