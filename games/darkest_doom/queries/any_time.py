"""What the rulebook allows "whenever", "at any time" or "at any point during their turn"."""

from tabletop_engine.core import Action, find_all, one_for_each

from ..actions import Claim, DeclareQuest, Remove, TakeBack
from ..aliases import Position
from ..cards import SPECTRE, CardPart
from ..state import Check, FateRoll, Guardian, Wound
from .guardians import claimable, slotted
from .hands import quest_of
from .zones import distance


def any_time_moves(at: Position, player: Guardian, *, own_turn: bool) -> list[Action]:
    moves: list[Action] = []
    if own_turn:
        quest = None if player.quest_token else quest_of(at, player)
        if quest and distance(at, player.zone, quest.zone) >= at.content.numbers.declaring_distance:
            moves.append(DeclareQuest())
        if player.equipment or player.spectre:
            moves += map(Remove, slotted(player))
        if player.traps:
            moves += one_for_each(TakeBack, player.traps)
    elif player.spectre:
        moves.append(Remove(SPECTRE))
    if player.achievements and (claims := claimable(at, player)):
        moves += without_those_that_break_in(at, claims)
    return moves


def without_those_that_break_in(at: Position, claims: list[Claim]) -> list[Claim]:
    """A reward of Harm or a new Quest waits until a check, some Harm or a Quest's roll is over."""
    if not any(isinstance(scope, (Check, Wound, FateRoll)) for scope in at.state.scopes):
        return claims

    def breaks_in(claim: Claim) -> bool:
        line = at.content.achievements[claim.card].lines[claim.line - 1]
        return any(part.breaks_in for part in find_all(CardPart, line.reward))

    return [claim for claim in claims if not breaks_in(claim)]
