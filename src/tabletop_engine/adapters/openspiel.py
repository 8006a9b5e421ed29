"""Importing this registers each game with OpenSpiel, as `tabletop_<name>`.

Use OpenSpiel's Python bots: its C++ ones crash the interpreter on any game written in Python.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable
from functools import cache
from typing import Any, get_args

from tabletop_engine.adapters import needing
from tabletop_engine.core.content.overlay import MAX_RECORDS
from tabletop_engine.core.model.cloning import field_types
from tabletop_engine.core.model.decision import CHANCE
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.launch import find_rules
from tabletop_engine.core.play.registry import find_game, list_games
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.core.play.spec import GameSpec

with needing("openspiel"):
    import numpy as np
    import pyspiel

    from tabletop_engine.adapters.encoding import Encoding

__all__ = ["TabletopGame", "TabletopState", "register"]

_encoding_of = cache(Encoding)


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


def _game_type(spec: GameSpec, rules: Rules) -> Any:
    kind = pyspiel.GameType
    seats = [find_rules(spec, **variant).seats for variant in spec.variants]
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
        changed = {
            name: value for name, value in (params or {}).items() if value != defaults.get(name)
        }
        rules = find_rules(self.spec, **changed)
        self.encoding = _encoding_of(rules)
        info = pyspiel.GameInfo(
            num_distinct_actions=self.encoding.actions,
            max_chance_outcomes=MAX_RECORDS,
            num_players=rules.seats,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=None,
            max_game_length=min(rules.max_decisions, 2**29),
        )
        super().__init__(_game_type(self.spec, rules), info, params or {})

    def new_initial_state(self) -> TabletopState:
        return TabletopState(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        return _Observer(self.encoding, getattr(iig_obs_type, "perfect_recall", False))

    def __reduce__(self) -> tuple[Any, ...]:
        return _loaded, (self.get_type().short_name, self.get_parameters())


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
            self._game = self.get_game().encoding.new_game(None)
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
        twin: TabletopState = self.clone()
        twin._game = self.game.view(player).sample(int(sampler() * 2**48))
        return twin

    def __str__(self) -> str:
        return f"{self.game!r}\n{self.game.open_view(0).describe()}"


class _Observer:
    def __init__(self, encoding: Encoding, perfect_recall: bool) -> None:
        self._encoding, self._perfect_recall = encoding, perfect_recall
        self.tensor = None if perfect_recall else np.zeros(encoding.size, np.float32)
        self.dict = (
            {} if self.tensor is None else {n: self.tensor[p] for n, p in encoding.parts.items()}
        )

    def set_from(self, state: TabletopState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = self._encoding.observation(state.game, player)

    def string_from(self, state: TabletopState, player: int) -> str:
        view = state.game.view(player)
        return view.key() if self._perfect_recall else view.describe()


def register(game: str | GameSpec) -> None:
    """Register a game that is not installed under the entry point."""
    spec = find_game(game)
    game_class = type(f"TabletopGame_{spec.name}", (TabletopGame,), {"spec": spec})
    pyspiel.register_game(_game_type(spec, find_rules(spec)), game_class)


for _name in list_games():
    try:
        register(_name)
    except Exception as error:  # one broken plug-in must not cost the other games
        warnings.warn(f"{_name} is not registered with OpenSpiel: {error!r}", stacklevel=1)
