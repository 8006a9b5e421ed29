"""Telling the log which cards take effect when a rule acts on a character's values."""

from tabletop_engine.core import Fired

from ..aliases import Ctx
from ..queries.sheets import cards_behind
from ..state import Character


def credit_cards(ctx: Ctx, figure: Character, *stats: str) -> None:
    """Each card that changes any of these values takes effect, once."""
    if ctx.is_logged:
        for card in cards_behind(ctx, figure, stats):
            ctx.emit(Fired, card)
