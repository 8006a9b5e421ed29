"""Any game as a PettingZoo AEC environment, with an agent for each seat."""

from typing import Any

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
from tabletop_engine.core.display.layout import Layout
from tabletop_engine.core.pieces.chance import checked_seed, derive_seed
from tabletop_engine.core.play.launch import find_rules
from tabletop_engine.core.play.registry import find_game
from tabletop_engine.core.play.spec import GameSpec

with needing("rl"):
    import numpy as np
    import pettingzoo
    from gymnasium import spaces
    from pettingzoo import AECEnv

    from tabletop_engine.adapters.encoding import Encoding

__all__ = ["TabletopEnv", "env", "register"]


class TabletopEnv(AECEnv):  # type: ignore[misc,type-arg,unused-ignore]
    """An illegal action raises. The arguments are those of the Gymnasium environment."""

    def __init__(
        self,
        game: str | GameSpec,
        render_mode: str | None = None,
        reward: Reward = "result",
        **options: Any,
    ) -> None:
        super().__init__()
        check_render_mode(render_mode)
        self._rewards = Rewards(reward)
        self._encoding = encoding = Encoding(find_rules(game, **options))
        name = f"{encoding.rules.spec.name}_v{encoding.rules.spec.version}"
        self.metadata = {"name": name, "render_modes": [*RENDER_MODES], "is_parallelizable": False}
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
        self.state_space = spaces.Box(0, 1, (encoding.size,), np.float32)
        self._next_seed: int | None = None

    @property
    def layout(self) -> Layout:
        """The shape and the labels of each part of an observation."""
        return self._encoding.layout

    def state(self) -> Any:
        """For a centralised critic: the deciding seat's observation, with nothing hidden."""
        return self.game.open_view(self._seat).encode().array()

    @property
    def _seat(self) -> int:
        return self.possible_agents.index(self.agent_selection)

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`options` may have a `save` to start from, as a path or text, and a `game_seed`."""
        seed = checked_seed(self._next_seed if seed is None else seed)
        self._next_seed = derive_seed("next game", seed)
        self.game = started(self._encoding.rules, seed, options)
        self._rewards.begin(self.game)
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
            self._follow_the_game()  # first, since a reward of the user's may raise
            if self._rewards.any_due(self.game):
                rewards = self._rewards.since(self.game, range(len(self.agents)))
                self.rewards = dict(zip(self.agents, rewards, strict=True))
                self._cumulative_rewards[agent] = 0.0
                self._accumulate_rewards()

    def _follow_the_game(self) -> None:
        decision = self.game.decision
        self.agent_selection = self.possible_agents[decision.seat if decision else 0]
        if decision is None and (result := self.game.result) is not None:
            self.terminations = dict.fromkeys(self.agents, not result.truncated)
            self.truncations = dict.fromkeys(self.agents, result.truncated)
            self.infos = {agent: last_info(self.game) for agent in self.agents}

    def render(self) -> str | None:
        return rendered(self.game, self._seat, self.render_mode)

    def close(self) -> None:
        pass


def env(game: str | GameSpec, **options: Any) -> TabletopEnv:
    """`options` are those of `new_game`, `render_mode` and `reward`."""
    return TabletopEnv(game, **options)


def register(game: str | GameSpec) -> str:
    """Let `pettingzoo.make` make a game that is not installed, and give its id."""
    name = environment_id(find_game(game))
    pettingzoo.register("aec", name, f"{__name__}:env", kwargs={"game": game})
    return name


register_installed(register, "PettingZoo")
