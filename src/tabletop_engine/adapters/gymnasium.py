"""Any game as a Gymnasium environment: one agent plays the party, or one seat against bots."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from operator import index
from typing import Any, Final, Literal

from tabletop_engine.adapters import needing, register_installed
from tabletop_engine.adapters.episodes import (
    RENDER_MODES,
    Reward,
    Rewards,
    check_render_mode,
    environment_id,
    last_info,
    rendered,
    started,
)
from tabletop_engine.bots.playing import answer_of, needs_no_view, seated_at
from tabletop_engine.bots.seating import BotLike, seat_bots
from tabletop_engine.core.base.errors import IllegalActionError, SetupError, brief, choices
from tabletop_engine.core.display.layout import Layout
from tabletop_engine.core.flow.kernel import STOP
from tabletop_engine.core.model.decision import Decision
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.launch import find_rules
from tabletop_engine.core.play.registry import find_game
from tabletop_engine.core.play.spec import GameSpec

with needing("rl"):
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray

    from tabletop_engine.adapters.encoding import Encoding

__all__ = ["TabletopEnv", "env", "register"]

_ILLEGAL = ("ignore", "lose", "raise")
PATIENCE: Final = 100
"""How many illegal actions in a row are ignored."""
_FORFEIT: Final = {"ending": "forfeit", "winners": (), "scores": ()}


class TabletopEnv(gymnasium.Env[NDArray[np.float32], Any]):
    """One agent's episodes of a game.

    Args:
        game: A name from `list_games`, or a declaration.
        seat: The agent's. By default it has every seat of a cooperative game, and otherwise seat 0.
        bots: Play the other seats: one for all, or a list with one for every seat.
        illegal: What a masked action does. "ignore" changes nothing, which Gymnasium's checker
            needs, but 100 in a row lose. "lose" ends the episode with -1. "raise" raises
            `IllegalActionError`.
        render_mode: "ansi" gives the table as text, and "human" prints it.
        reward: "result" is 1 for a win and -1 for a loss, at the end. "evaluation" is twice the
            change in `evaluate()`. A function is given the tables before and after, and the seat.
        options: As for `new_game`.
    """

    metadata = {"render_modes": [*RENDER_MODES], "render_fps": 1}  # noqa: RUF012 (as the base declares it)

    def __init__(
        self,
        game: str | GameSpec,
        seat: int | None = None,
        bots: BotLike | Sequence[BotLike] | None = None,
        illegal: Literal["ignore", "lose", "raise"] = "ignore",
        render_mode: str | None = None,
        reward: Reward = "result",
        **options: Any,
    ) -> None:
        rules = find_rules(game, **options)
        check_render_mode(render_mode)
        if illegal not in _ILLEGAL:
            raise SetupError(f"Unknown illegal={brief(illegal)}. {choices(illegal, _ILLEGAL)}")
        if seat not in (None, *range(rules.seats)):
            raise SetupError(f"There is no seat {brief(seat)}: seats are 0 to {rules.seats - 1}.")
        whole_party = seat is None and rules.spec.cooperative(rules.options)
        self._seats = range(rules.seats) if whole_party else [int(seat or 0)]
        self._bots = bots or ("heuristic" if rules.spec.heuristic else "random")
        seat_bots(rules, self._bots, 0)
        self._encoding, self._illegal, self.render_mode = Encoding(rules), illegal, render_mode
        self._rewards, self._ignored = Rewards(reward), 0
        self.observation_parts = self._encoding.parts
        self.observation_space = gymnasium.spaces.Box(0, 1, (self._encoding.size,), np.float32)
        self.action_space = gymnasium.spaces.Discrete(self._encoding.actions)

    @cached_property
    def game(self) -> Game[Any]:
        """That of the present episode. `reset` sets it."""
        raise gymnasium.error.ResetNeeded("Call reset() first.")

    @property
    def seat(self) -> int:
        """The seat that the agent is deciding for."""
        decision = self.game.decision
        if decision and decision.seat not in self._seats:
            raise gymnasium.error.ResetNeeded(
                f"The episode was broken off while seat {decision.seat} was to move. Call reset()."
            )
        return decision.seat if decision else self._seats[0]

    @property
    def layout(self) -> Layout:
        """The shape and the labels of each part of an observation."""
        return self._encoding.layout

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """`options` may have a `save` to start from, as a path or text, and a `game_seed`."""
        super().reset(seed=None if seed is None else index(seed))
        rules, drawn = self._encoding.rules, int(self.np_random.integers(2**48))
        self.game = started(rules, drawn, options)
        given = (options or {}).get("game_seed")
        self._seated = seated_at(self.game, self._bots, drawn if given is None else index(given))
        self._policies = {
            seat: bot.policy
            for seat, bot in enumerate(self._seated)
            if seat not in self._seats and needs_no_view(bot)
        }
        seat = self._let_bots_play()
        self._rewards.begin(self.game)
        self._ignored = 0
        return self._encoding.observation(self.game, seat), self._info(seat)

    def step(self, action: Any) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        game, seat, reward = self.game, self.seat, 0.0
        try:
            if self._policies:
                game.apply_and_answer(self._encoding.action(action), self._answer_with_no_view)
            else:
                game.apply(self._encoding.action(action))
        except IllegalActionError:
            if self._illegal == "raise":
                raise
            self._ignored += 1
            if self._illegal == "lose" or self._ignored >= PATIENCE:
                # As a loss, or an agent would learn that stalling is better than losing.
                info = {**self._info(seat), "illegal": True, **_FORFEIT}
                return self._encoding.observation(game, seat), -1.0, True, False, info
        else:
            self._ignored, chooser, seat = 0, seat, self._let_bots_play()
            if self._rewards.any_due(game):
                (reward,) = self._rewards.since(game, [chooser])
        observation, info = self._encoding.observation(game, seat), self._info(seat)
        info["illegal"] = self._ignored > 0
        if (result := game.result) is None:
            return observation, reward, False, False, info
        return observation, reward, not result.truncated, result.truncated, info | last_info(game)

    def _let_bots_play(self) -> int:
        """Until the agent must decide, or the game is over. It gives the agent's `seat`."""
        game, own, bots = self.game, self._seats, self._seated
        while (decision := game.decision) and decision.seat not in own:
            game.apply(answer_of(bots[decision.seat], game, decision))
        return decision.seat if decision else own[0]

    def _answer_with_no_view(self, decision: Decision) -> Any:
        policy = self._policies.get(decision.seat)
        return policy(decision) if policy else STOP

    def _info(self, seat: int) -> dict[str, Any]:
        return {"seat": seat, "action_mask": self._encoding.mask(self.game, seat)}

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, in the form that MaskablePPO asks for."""
        return self._encoding.mask(self.game, self.seat).astype(bool)

    def render(self) -> Any:
        return rendered(self.game, self.seat, self.render_mode)


def register(game: str | GameSpec) -> str:
    """Let `gymnasium.make` make a game that is not installed, and give its id."""
    name = environment_id(find_game(game))
    gymnasium.registry.pop(name, None)
    gymnasium.register(name, f"{__name__}:TabletopEnv", kwargs={"game": game})
    return name


def env(game: str | GameSpec, **options: Any) -> TabletopEnv:
    """A `TabletopEnv` with no wrappers, and with a `spec` from which Gymnasium can make more."""
    made = TabletopEnv(game, **options)
    spec = find_game(game)
    # By name where that finds it, since a declaration cannot be pickled.
    named = spec.name if find_game(spec.name) is spec else spec
    made.spec = replace(gymnasium.spec(register(named)), kwargs={"game": named, **options})
    return made


register_installed(register, "Gymnasium")
