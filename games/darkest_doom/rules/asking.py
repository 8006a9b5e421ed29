"""When a free move is worth a question. Nothing here is a rule.

A player is asked wherever a card, an ability or an Order Achievement can be used. A chore
(declaring a Quest, taking back a Trap token, giving up Equipment or the Lake Spectre) is put off to
the next question, unless something that could come first would make it too late.
"""

from collections.abc import Sequence
from typing import Any, Final

from tabletop_engine.core import Action, Narrowing, Window

from ..actions import CHORES, DeclareQuest, Remove, TakeBack
from ..aliases import Position
from ..cards import AROUND_DICE, GOAL_ZONES, SPECTRE, STOCK, Equipment
from ..queries.any_time import any_time_moves
from ..queries.dice import unmatched
from ..queries.guardians import can_use_black_feathers, claimable
from ..queries.hands import hides, hides_quest, holds_supplies
from ..queries.seats import is_acting
from ..queries.supplies import usable
from ..queries.zones import temple_of
from ..state import Battle, Check, Guardian, State, Turn, Wound


def _may_ask(at: Position, seat: int, moment: str, facts: Any) -> object:
    player = at.state.guardians[seat]
    if moment == "claim":
        return player.spectre or claimable(at, player)
    if not hides_quest(player) or not is_acting(at, player):
        return True
    return _may_have_a_move_that_cannot_wait(at, player, moment, facts)


def _may_have_a_move_that_cannot_wait(
    at: Position, player: Guardian, moment: str, side: Any
) -> bool:
    """As the others see it, who cannot tell whether the hidden Quest can be declared."""
    if moment == "harm":
        used = at.state.current(Wound).used
        if can_use_black_feathers(at, player) or usable(at, player, moment, used):
            return True
    elif (
        moment not in AROUND_DICE or holds_supplies(player) or usable(at, player, moment, side.used)
    ):
        return True
    moves = [DeclareQuest(), *any_time_moves(at, player, own_turn=True)]
    return not all(_can_wait(at, player, moment, move) for move in moves)


def _worth_offering(at: Position, window: Window, legal: Sequence[Action]) -> Sequence[Action]:
    moment = window.moment
    if moment == "turn" or (moment == "claim" and len(legal) > 1):  # the seat is asked anyway
        return legal
    player = at.state.guardians[window.seat]
    return [move for move in legal if not _can_wait(at, player, moment, move)]


def _can_wait(at: Position, player: Guardian, moment: str, move: Action) -> bool:
    if not isinstance(move, CHORES):
        return False
    if isinstance(move, Remove):
        if _equipment_may_be_taken(at, moment):
            return False
        if move.card == SPECTRE:
            return not _spectre_counts_next(at, moment)
    if moment in ("before_roll", "coins"):  # another question follows
        return True
    if _anything_may_happen(at, player):
        return False
    if isinstance(move, TakeBack):
        return not _trap_counts_next(at, player, move.zone)
    return isinstance(move, Remove) or not _may_be_moved(at, player)


def _equipment_may_be_taken(at: Position, moment: str) -> bool:
    """By a card that could take effect before the next moment."""
    state = at.state
    for name in at.content.equipment_takers:
        card = at.content.supplies.get(name)
        if card is None or isinstance(card, Equipment) or name in state.resolving:
            return True
        if card.ability.when == "turn":
            holders = [
                each for each in state.guardians if moment == "claim" and is_acting(at, each)
            ]
        elif card.ability.when == "trap":
            holders = state.guardians if _fails_at_a_trap(at) else []
        else:
            holders = state.guardians if card.ability.works_at(moment) else []
        if any(_may_hold(each, name) for each in holders):
            return True
    return False


def _may_hold(guardian: Guardian, card: str) -> bool:
    """As far as everyone can tell."""
    return hides(guardian, STOCK) or card in guardian.hand


def _fails_at_a_trap(at: Position) -> bool:
    check = at.state.find(Check)
    return bool(check and check.purpose == "trap" and unmatched(check.pattern, check.side.dice))


def _spectre_counts_next(at: Position, moment: str) -> bool:
    """It is about to strike, its Lanterns fill the board, or the active player could summon it."""
    if moment == "before_roll":
        return at.content.spectre_card.dice_per_lantern > 0
    if moment != "claim":
        return moment in ("after_roll", "give_up_relic")
    return any(
        "lantern" in each.relics and is_acting(at, each) and _terrain(at, each) == "lake"
        for each in at.state.guardians
    )


def _terrain(at: Position, player: Guardian) -> str:
    return at.content.zones[player.zone].terrain


def _anything_may_happen(at: Position, player: Guardian) -> bool:
    """The player is about to die, is under attack, or waits for the rest of a card."""
    state = at.state
    wound, fight = state.find(Wound), state.find(Battle)
    if wound and wound.harm >= player.harm_supply:
        return True
    if fight and fight.defender.figure == player.name:
        return True
    parts, attacks = at.content.parts, at.content.creature_attacks
    # Equipment does not lie among the cards that are resolving.
    cards = (*state.resolving, *state.current(Turn).used[-1:])
    return any(len(parts.get(card, ())) > 1 and card not in attacks for card in cards)


def _trap_counts_next(at: Position, player: Guardian, zone: str) -> bool:
    """A figure is not pushed onto a token: from the battle, or from the foe's Temple."""
    fight = at.state.find(Battle)
    if fight is None:
        return False
    foe, near = at.state.figure(fight.defender.figure), at.content.board.neighbours(zone)
    return player.zone in near or (isinstance(foe, Guardian) and temple_of(at, foe) in near)


def _may_be_moved(at: Position, player: Guardian) -> bool:
    """Back to the Path, by a Trap card, or out of the Temple of a foe who is reborn."""
    if player.zone in GOAL_ZONES or _fails_at_a_trap(at):
        return True
    return _terrain(at, player) == "temple" and at.state.find(Battle) is not None


def _tidy(state: State) -> None:
    for deck in state.decks.values():
        deck.discards.sort()


NARROWING: Final = Narrowing(may_ask=_may_ask, worth_offering=_worth_offering, tidy=_tidy)
