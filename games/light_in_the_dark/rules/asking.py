"""When a free move is worth a question of its own. Nothing here is a rule.

An Item names the few moments at which it works, so the player is asked at every one of them.
"""

from typing import Final

from tabletop_engine.core import Narrowing

from ..aliases import Position


def _may_ask(at: Position, seat: int, moment: str, facts: object) -> bool:
    return bool(at.state.hero.items)


NARROWING: Final = Narrowing(may_ask=_may_ask)
