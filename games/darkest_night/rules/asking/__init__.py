"""When a free move is worth a question of its own. Nothing here is a rule.

Free moves ride along with any question that a hero is asked anyway. One is reason to ask only at
the last moment before the rules read or change what it `touches`: where that is among the `stakes`.
Until then the hero loses nothing by waiting.
"""

from typing import Final

from tabletop_engine.core import Narrowing

from .ordering import worth_ordering
from .windows import may_ask, may_ask_anyone, worth_offering

NARROWING: Final = Narrowing(
    may_ask_anyone=may_ask_anyone,
    may_ask=may_ask,
    worth_offering=worth_offering,
    worth_ordering=worth_ordering,
)
