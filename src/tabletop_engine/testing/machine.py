"""A ready state machine, in which Hypothesis makes the moves."""

from typing import Any

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tabletop_engine.core.model.position import C, O, S
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.spec import GameSpec
from tabletop_engine.core.storage.saves import dumps, loads
from tabletop_engine.testing.properties import Check, Property, as_properties
from tabletop_engine.testing.strategies import positions
from tabletop_engine.testing.watching import Watcher


def state_machine(
    game: str | GameSpec[S, C, O], /, *properties: Property[S, C, O] | Check[S, C, O], **fields: Any
) -> type[RuleBasedStateMachine]:
    """A machine that plays, clones and reloads from `positions(game, **fields)`.

    It tests the invariants and `properties`. Use its `TestCase`, or subclass it and read
    `self.game` in rules and invariants of your own.
    """
    tested, starts = as_properties(properties), positions(game, **fields)

    class GameMachine(RuleBasedStateMachine):
        game: Game[Any]

        @initialize(start=starts)
        def begin(self, start: Game[Any]) -> None:
            self.game, self._watcher = start, Watcher(start.rules, tested)
            start.observe(self._watcher)

        @precondition(lambda self: not self.game.is_over)
        @rule(data=st.data())
        def play(self, data: st.DataObject) -> None:
            self.game.apply(data.draw(st.sampled_from(self.game.legal_actions())))

        @rule(by_saving=st.booleans())
        def copy(self, by_saving: bool) -> None:
            twin = (
                loads(dumps(self.game), game=self.game.rules.spec)
                if by_saving
                else self.game.clone()
            )
            assert (twin.state, twin.decision) == (self.game.state, self.game.decision)

        @invariant()
        def holds(self) -> None:
            self._watcher.look_at(self.game)

    return GameMachine
