"""Rulebook, Tokens and Equipment Boards: Stamina, Faith, Source, Souls and Crowns."""

from typing import Final, Literal, TypeAlias

from ...aliases import Ctx, Position
from ...events import TrackChanged
from ...queries.sheets import values
from ...state import Accursed
from ..bonuses import credit_cards

Track: TypeAlias = Literal["souls", "crowns", "faith", "source"]
MAX_SOURCE: Final = 30


def spend_stamina(accursed: Accursed, tokens: int) -> None:
    accursed.stamina -= tokens
    accursed.spent_stamina += tokens


def refill_stamina(accursed: Accursed, tokens: int) -> None:
    spend_stamina(accursed, -min(tokens, accursed.spent_stamina))


def within_limits(at: Position, accursed: Accursed, track: Track, amount: int) -> int:
    """As much of `amount` as they can hold. Only the Exorcist has Faith, and has no Source."""
    faithful = at.content.accursed[accursed.sheet].faithful
    if track == "faith":
        amount = min(amount, 2 * values(at, accursed)["charisma"]) if faithful else 0
    elif track == "source":
        amount = 0 if faithful else min(amount, MAX_SOURCE)
    return max(0, amount)


def change_track(ctx: Ctx, accursed: Accursed, track: Track, amount: int) -> None:
    if track == "faith" and amount > 0 and ctx.content.accursed[accursed.sheet].faithful:
        credit_cards(ctx, accursed, "charisma")
    had = getattr(accursed, track)
    if change := within_limits(ctx, accursed, track, had + amount) - had:
        setattr(accursed, track, had + change)
        ctx.emit(TrackChanged, accursed.seat, track, change)
