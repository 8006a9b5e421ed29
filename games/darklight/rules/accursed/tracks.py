"""Rulebook, Tokens and Equipment Boards: Stamina, Faith and Source."""

from typing import Final

from ...aliases import Position
from ...queries.sheets import values
from ...state import Accursed

MAX_SOURCE: Final = 30


def spend_stamina(accursed: Accursed, tokens: int) -> None:
    accursed.stamina -= tokens
    accursed.spent_stamina += tokens


def refill_stamina(accursed: Accursed, tokens: int) -> None:
    spend_stamina(accursed, -min(tokens, accursed.spent_stamina))


def gain_faith(at: Position, accursed: Accursed, amount: int) -> None:
    if at.content.accursed[accursed.sheet].faithful:
        accursed.faith = max(0, min(accursed.faith + amount, 2 * values(at, accursed)["charisma"]))


def gain_source(at: Position, accursed: Accursed, amount: int) -> None:
    if not at.content.accursed[accursed.sheet].faithful:
        accursed.source = max(0, min(MAX_SOURCE, accursed.source + amount))
