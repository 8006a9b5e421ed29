"""Importing this registers each game with OpenSpiel, as `tabletop_<name>`.

Use OpenSpiel's Python bots: its C++ ones crash the interpreter on any game written in Python.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import product
from typing import Any, Final, get_args
from urllib.parse import quote, unquote

from tabletop_engine.adapters import needing, register_installed
from tabletop_engine.core.base.errors import SetupError
from tabletop_engine.core.content.overlay import MAX_RECORDS
from tabletop_engine.core.model.cloning import field_types
from tabletop_engine.core.model.decision import CHANCE
from tabletop_engine.core.pieces.chance import Source
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.launch import find_rules
from tabletop_engine.core.play.registry import find_game
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.core.play.spec import GameSpec
from tabletop_engine.core.play.view import PublicView, View

with needing("openspiel"):
    import numpy as np
    import pyspiel

    from tabletop_engine.adapters.encoding import Encoding

__all__ = ["TabletopGame", "TabletopState", "register"]

_encoding_of = cache(Encoding)
_MOVES_PER_DECISION: Final = 50
_MOVES_OF_SET_UP: Final = 1000
_RESERVED: Final = re.compile(r"[,=()%]")
"""What OpenSpiel cannot read back from the text of a game's parameters, and the escape."""


def _parameters(spec: GameSpec) -> dict[str, Any]:
    """The options that OpenSpiel can hold, with their defaults, and `content` for one path.

    OpenSpiel has no `None`, so -1 and "" stand for it.
    """
    defaults = spec.options()
    found: dict[str, Any] = {"content": ""}
    for name, hint in field_types(spec.options).items():  # type: ignore[arg-type]
        value = getattr(defaults, name)
        if value is None:
            value = -1 if int in get_args(hint) else ""
        if type(value) in (bool, int, str):
            found[name] = value
    return found


@cache
def _seat_counts(spec: GameSpec) -> list[int]:
    """Each mode is tried with each party size that any variant has."""
    sizes = dict.fromkeys(
        [getattr(spec.options(), "players", None), *(each.get("players") for each in spec.variants)]
    )
    counts = []
    for variant, players in product(spec.variants, [*filter(None, sizes), None]):
        with suppress(SetupError):
            counts.append(
                find_rules(spec, **{**variant, **({"players": players} if players else {})}).seats
            )
    return counts


def _game_type(spec: GameSpec, rules: Rules) -> Any:
    kind = pyspiel.GameType
    seats = _seat_counts(spec)
    return kind(
        short_name=f"tabletop_{spec.name}",
        long_name=spec.title,
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.IMPERFECT_INFORMATION,
        utility=kind.Utility.IDENTICAL
        if spec.cooperative(rules.options)
        else kind.Utility.GENERAL_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=max(rules.seats, *seats),
        min_num_players=min(rules.seats, *seats),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_parameters(spec),
    )


class TabletopGame(pyspiel.Game):  # type: ignore[misc]
    spec: GameSpec

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        defaults = _parameters(self.spec)
        given = {n: unquote(v) if isinstance(v, str) else v for n, v in (params or {}).items()}
        changed = {name: value for name, value in given.items() if value != defaults.get(name)}
        rules = find_rules(self.spec, **changed)
        self.encoding = _encoding_of(rules)
        info = pyspiel.GameInfo(
            num_distinct_actions=self.encoding.actions,
            max_chance_outcomes=MAX_RECORDS,
            num_players=rules.seats,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=None,
            # OpenSpiel allows as many rolls and draws as this, too.
            max_game_length=min(
                _MOVES_OF_SET_UP + _MOVES_PER_DECISION * rules.max_decisions, 2**29
            ),
        )
        escaped = {name: _escaped(value) for name, value in given.items()}
        super().__init__(_game_type(self.spec, rules), info, escaped)

    def new_initial_state(self) -> TabletopState:
        return TabletopState(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        return _Observer(self.encoding, iig_obs_type)

    def __reduce__(self) -> tuple[Any, ...]:
        return _loaded, (self.get_type().short_name, self.get_parameters())


def _escaped(value: Any) -> Any:
    return _RESERVED.sub(lambda found: quote(found[0]), value) if isinstance(value, str) else value


def _loaded(name: str, params: dict[str, Any]) -> Any:
    return pyspiel.load_game(name, params)


class TabletopState(pyspiel.State):  # type: ignore[misc]
    """A chance outcome's id is its place among the pending options."""

    def __init__(self, game: TabletopGame) -> None:
        super().__init__(game)
        self._game: Game[Any] | None = None  # clone() makes a blank state first, so set-up waits

    @property
    def game(self) -> Game[Any]:
        """The game behind this state. Read it, but move through the state."""
        if self._game is None:
            rules = self.get_game().encoding.rules
            self._game = Game.start(rules, rules.start(), Source(), None)
        return self._game

    def current_player(self) -> Any:
        decision = self.game.decision
        if decision is None:
            return pyspiel.PlayerId.TERMINAL
        return pyspiel.PlayerId.CHANCE if decision.seat == CHANCE else decision.seat

    def _legal_actions(self, player: int) -> list[int]:
        return _encoding_of(self.game.rules).legal_ids(self.game, player)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        decision = self.game.decision
        return list(enumerate(decision.odds if decision else ()))

    def _apply_action(self, action: int) -> None:
        self.game.apply(self._action_to_string(self.current_player(), action))

    def _action_to_string(self, player: Any, action: int) -> str:
        if player != pyspiel.PlayerId.CHANCE:
            return str(self.game.catalogue.action(action))
        options = self.game.legal_actions() if self.is_chance_node() else []
        return str(options[action]) if 0 <= action < len(options) else f"outcome {action}"

    def is_terminal(self) -> bool:
        return self.game.is_over

    def returns(self) -> list[float]:
        result = self.game.result
        return list(result.returns) if result else [0.0] * self.game.seats

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> TabletopState:
        """Its `history()` is empty, since the true one holds the hidden draws."""
        twin: TabletopState = self.get_game().new_initial_state()
        twin._game = self.game.view(player).sample(int(sampler() * 2**48))
        return twin

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __str__(self) -> str:
        return f"{self.game!r}\n{self.game.open_view(0).describe()}"


class _Observer:
    """There is no tensor with perfect recall: a game has thousands of decisions."""

    def __init__(self, encoding: Encoding, kind: Any) -> None:
        if kind is not None and not getattr(kind, "public_info", True):
            raise SetupError("An observation always has the public information.")
        self._perfect_recall = getattr(kind, "perfect_recall", False)
        self._private = getattr(kind, "private_info", pyspiel.PrivateInfoType.SINGLE_PLAYER)
        self.tensor = None if self._perfect_recall else np.zeros(encoding.size, np.float32)
        self.dict = {
            name: self.tensor[part.place].reshape(part.shape or (1,))
            for name, part in encoding.layout.parts.items()
            if self.tensor is not None
        }

    def _view(self, state: TabletopState, player: int) -> View[Any]:
        if self._private == pyspiel.PrivateInfoType.NONE:
            return PublicView(state.game.bookmark(), Game)
        shows_all = self._private == pyspiel.PrivateInfoType.ALL_PLAYERS
        return state.game.open_view(player) if shows_all else state.game.view(player)

    def set_from(self, state: TabletopState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = self._view(state, player).encode().array()

    def string_from(self, state: TabletopState, player: int) -> str:
        if not self._perfect_recall:
            return self._view(state, player).describe()
        if self._private == pyspiel.PrivateInfoType.ALL_PLAYERS:
            return " ".join(state.game.view(seat).key() for seat in range(state.game.seats))
        return self._view(state, player).key()


def register(game: str | GameSpec) -> None:
    """Register a game that is not installed under the entry point."""
    spec = find_game(game)
    game_class = type(f"TabletopGame_{spec.name}", (TabletopGame,), {"spec": spec})
    pyspiel.register_game(_game_type(spec, find_rules(spec)), game_class)


register_installed(register, "OpenSpiel")
