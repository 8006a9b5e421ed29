"""The library's generic types, filled in with this game's state, content and options."""

from typing import Any, TypeAlias

from typing_extensions import TypeVar

from tabletop_engine import core

from .cards import Content
from .options import Options
from .state import State

E = TypeVar("E", default=Any)

Game: TypeAlias = core.Game[State, Content, Options]
View: TypeAlias = core.View[State, Content, Options]
"""What a bot is given."""
Ctx: TypeAlias = core.Context[State, Content, Options]
"""What a rule is given: it may ask, roll and change the state."""
Position: TypeAlias = core.Position[State, Content, Options]
"""What a query is given: a view, a game, a table or a rule's context."""
Table: TypeAlias = core.Table[State, Content, Options]
"""What an invariant, an arrangement or a property of positions is given."""
Transition: TypeAlias = core.Transition[State, E, Content, Options]
"""What a property of the event `E` is given."""
Phase: TypeAlias = core.Phase[State, Content, Options]
Outcome: TypeAlias = core.Outcome[State, Content, Options]
