"""Any game as a PettingZoo AEC environment, with an agent for each seat."""

from typing import Any

from tabletop_engine.adapters import needing
from tabletop_engine.core.base.errors import SetupError, choices
from tabletop_engine.core.pieces.chance import checked_seed, derive_seed
from tabletop_engine.core.play.launch import find_rules
from tabletop_engine.core.play.spec import GameSpec

with needing("rl"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv

    from tabletop_engine.adapters.encoding import Encoding

__all__ = ["TabletopEnv", "env"]


class TabletopEnv(AECEnv):  # type: ignore[misc,type-arg,unused-ignore]
    """Rewards come at the end: 1 for a win, -1 for a loss. An illegal action raises."""

    def __init__(
        self, game: str | GameSpec, /, render_mode: str | None = None, **options: Any
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise SetupError(f"Unknown render_mode. {choices(render_mode, ['ansi'])}")
        self._encoding = encoding = Encoding(find_rules(game, **options))
        name = f"{encoding.rules.spec.name}_v0"
        self.metadata = {"name": name, "render_modes": ["ansi"], "is_parallelizable": False}
        self.render_mode = render_mode
        self.observation_parts = encoding.parts
        self.possible_agents = [f"player_{seat}" for seat in range(encoding.rules.seats)]
        self.action_spaces = {
            agent: spaces.Discrete(encoding.actions) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (encoding.size,), np.float32),
                action_mask=spaces.Box(0, 1, (encoding.actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._next_seed: int | None = None

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The game's options are fixed when the environment is made, so `options` is ignored."""
        seed = checked_seed(self._next_seed if seed is None else seed)
        self._next_seed = derive_seed("next game", seed)
        self.game = self._encoding.new_game(seed)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._follow_the_game()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        return {
            "observation": self._encoding.observation(self.game, seat),
            "action_mask": self._encoding.mask(self.game, seat),
        }

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
        else:
            self.game.apply(self._encoding.action(action))
            self._follow_the_game()

    def _follow_the_game(self) -> None:
        decision, result = self.game.decision, self.game.result
        self.agent_selection = self.possible_agents[decision.seat if decision else 0]
        if result is not None:
            self.rewards = dict(zip(self.agents, result.returns, strict=True))
            self.terminations = dict.fromkeys(self.agents, not result.truncated)
            self.truncations = dict.fromkeys(self.agents, result.truncated)
            self.infos = {agent: {"ending": result.ending} for agent in self.agents}
            self._accumulate_rewards()

    def render(self) -> str | None:
        seat = self.possible_agents.index(self.agent_selection)
        return self.game.view(seat).describe() if self.render_mode else None

    def close(self) -> None:
        pass


def env(game: str | GameSpec, /, **options: Any) -> TabletopEnv:
    """`options` are those of `new_game`, and `render_mode="ansi"`."""
    return TabletopEnv(game, **options)
