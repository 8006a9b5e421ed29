"""Any game as a Gymnasium environment: one agent plays the party, or one seat against bots."""

from collections.abc import Sequence
from typing import Any, Literal

from tabletop_engine.adapters import needing
from tabletop_engine.bots.seating import BotLike, seat_bots
from tabletop_engine.core.base.errors import IllegalActionError, SetupError, brief, choices
from tabletop_engine.core.play.launch import find_rules
from tabletop_engine.core.play.spec import GameSpec

with needing("rl"):
    import gymnasium
    import numpy as np
    from gymnasium.envs.registration import EnvSpec
    from numpy.typing import NDArray

    from tabletop_engine.adapters.encoding import Encoding

__all__ = ["TabletopEnv", "env"]

_ILLEGAL = ("ignore", "lose", "raise")


class TabletopEnv(gymnasium.Env[NDArray[np.float32], Any]):
    """The reward comes at the end: 1 for a win, -1 for a loss.

    Args:
        game: A name from `list_games`, or a declaration.
        seat: The agent's. By default it has every seat of a cooperative game, and otherwise seat 0.
        bots: Play the other seats: one for all, or a list with one for every seat.
        illegal: What a masked action does. "ignore" changes nothing, which Gymnasium's checker
            needs; "lose" ends the episode with -1; "raise" raises `IllegalActionError`.
        render_mode: "ansi" for the table as text.
        options: As for `new_game`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012 (as the base declares it)

    def __init__(
        self,
        game: str | GameSpec,
        seat: int | None = None,
        bots: BotLike | Sequence[BotLike] | None = None,
        illegal: Literal["ignore", "lose", "raise"] = "ignore",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        rules = find_rules(game, **options)
        if illegal not in _ILLEGAL:
            raise SetupError(f"Unknown illegal={brief(illegal)}. {choices(illegal, _ILLEGAL)}")
        if seat not in (None, *range(rules.seats)):
            raise SetupError(f"There is no seat {brief(seat)}: seats are 0 to {rules.seats - 1}.")
        whole_party = seat is None and rules.spec.cooperative(rules.options)
        self._seats = range(rules.seats) if whole_party else [seat or 0]
        self._bots = bots or ("heuristic" if rules.spec.heuristic else "random")
        seat_bots(rules, self._bots, 0)
        self._encoding, self._illegal, self.render_mode = Encoding(rules), illegal, render_mode
        self.observation_parts = self._encoding.parts
        self.observation_space = gymnasium.spaces.Box(0, 1, (self._encoding.size,), np.float32)
        self.action_space = gymnasium.spaces.Discrete(self._encoding.actions)

    @property
    def seat(self) -> int:
        """The seat that the agent is deciding for."""
        decision = self.game.decision
        return decision.seat if decision else self._seats[0]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        super().reset(seed=seed)
        game_seed = int(self.np_random.integers(2**48))
        self.game = self._encoding.new_game(game_seed)
        self._seated = seat_bots(self._encoding.rules, self._bots, game_seed)
        self._let_bots_play()
        return self._encoding.observation(self.game, self.seat), self._info()

    def step(self, action: Any) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        legal = True
        try:
            self.game.apply(self._encoding.action(action))
        except IllegalActionError:
            if self._illegal == "raise":
                raise
            legal = False
        self._let_bots_play()
        result, forfeit = self.game.result, not legal and self._illegal == "lose"
        reward = -1.0 if forfeit else result.returns[self.seat] if result and legal else 0.0
        truncated = result is not None and result.truncated
        terminated = forfeit or (result is not None and not truncated)
        observation = self._encoding.observation(self.game, self.seat)
        return observation, reward, terminated, truncated, {**self._info(), "illegal": not legal}

    def _let_bots_play(self) -> None:
        while (decision := self.game.decision) and decision.seat not in self._seats:
            self.game.apply(self._seated[decision.seat].choose(self.game.view(decision.seat)))

    def _info(self) -> dict[str, Any]:
        return {"seat": self.seat, "action_mask": self._encoding.mask(self.game, self.seat)}

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, in the form that MaskablePPO asks for."""
        return self._encoding.mask(self.game, self.seat).astype(bool)

    def render(self) -> Any:
        return self.game.view(self.seat).describe() if self.render_mode else None


def env(game: str | GameSpec, /, **options: Any) -> TabletopEnv:
    """A `TabletopEnv` with no wrappers, and with a `spec` from which Gymnasium can make more."""
    made = TabletopEnv(game, **options)
    name = f"tabletop/{made._encoding.rules.spec.name}-v0"
    made.spec = EnvSpec(name, f"{__name__}:TabletopEnv", kwargs={"game": game, **options})
    return made
