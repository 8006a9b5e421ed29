"""A ready state machine, in which Hypothesis makes the moves."""

import re
from inspect import Signature
from typing import Any

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tabletop_engine.core.model.position import C, O, S
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.launch import find_rules
from tabletop_engine.core.play.spec import GameSpec
from tabletop_engine.core.storage.saves import dumps, loads
from tabletop_engine.testing.memory import key_of
from tabletop_engine.testing.properties import Check, Property, as_properties
from tabletop_engine.testing.strategies import positions
from tabletop_engine.testing.styles import mixed_policy
from tabletop_engine.testing.watched_play import play_on
from tabletop_engine.testing.watching import Watcher


def state_machine(
    game: str | GameSpec[S, C, O], /, *properties: Property[S, C, O] | Check[S, C, O], **fields: Any
) -> type[RuleBasedStateMachine]:
    """A machine that plays, clones and reloads from `positions(game, **fields)`.

    It plays single moves, and stretches in each of the styles that `check` mixes. It tests the
    invariants and `properties`. Use its `TestCase`, or subclass it and read `self.game` in rules
    and invariants of your own.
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

        @precondition(lambda self: not self.game.is_over)
        @rule(style=st.integers(0, 2**16), decisions=st.integers(1, 64))
        def play_in_a_style(self, style: int, decisions: int) -> None:
            play_on(self.game, self._watcher, mixed_policy(self.game, style), decisions)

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

    # Hypothesis keys its database by a class's source and signature, which all of these share.
    pinned = sorted((name, _without_addresses(value)) for name, value in fields.items())
    key = key_of([find_rules(game, fields.get("content"))], tested, pinned)
    GameMachine.__signature__ = Signature(return_annotation=key.hex())
    return GameMachine


def _without_addresses(value: object) -> str:
    return re.sub(r" at 0x\w+", "", repr(value))
