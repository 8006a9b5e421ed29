"""When a free move is worth a question of its own. Nothing here is a rule.

A card names the few moments at which it works, so a player is asked at every one of them. The
one exception is the absorbed player, who is asked to cancel Harm only while it would kill.
"""

from typing import Any, Final

from tabletop_engine.core import Narrowing

from ..aliases import Position
from ..state import Wound


def _may_ask(at: Position, seat: int, moment: str, facts: Any) -> bool:
    return moment != "shrug_off" or _would_kill(at, harm_supply=facts)


def _would_kill(at: Position, harm_supply: int) -> bool:
    return at.state.current(Wound).harm >= harm_supply


NARROWING: Final = Narrowing(may_ask=_may_ask)
