"""Learn Light in the Dark with MaskablePPO, starting from recorded games of the heuristic.

pip install "tabletop-engine[rl]" sb3-contrib
python examples/learn_light_in_the_dark.py
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import tabletop_engine as tt
from tabletop_engine.adapters import gymnasium

GAME = "light_in_the_dark"
TEST_SEEDS = 10**6
"""The first seed of the games that are played for the score. No recorded game has one of them."""


def decisions_in(folder: Path) -> list[tuple[Any, ...]]:
    """Each with its sparse observation, its legal actions and the action taken."""
    found: list[tuple[Any, ...]] = []
    for path in sorted(folder.glob("*.npz")):
        game = dict(np.load(path))
        places, values = (np.split(game[n], game["starts"][1:-1]) for n in ("places", "values"))
        legal = np.split(game["legal"], game["legal_starts"][1:-1])
        found += zip(places, values, legal, game["action"], strict=True)
    return found


def imitate(model: Any, decisions: list[tuple[Any, ...]], epochs: int, batch: int = 256) -> None:
    """Teach the policy the heuristic's choices."""
    lots, optimiser = np.random.default_rng(0), torch.optim.Adam(model.policy.parameters(), 2e-3)
    steps = epochs * len(decisions) // batch
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.02, steps)
    for _ in range(steps):
        chosen = [decisions[number] for number in lots.integers(len(decisions), size=batch)]
        seen = np.zeros((batch, *model.observation_space.shape), np.float32)
        masks = np.zeros((batch, model.action_space.n), bool)
        for row, (places, values, legal, _) in enumerate(chosen):
            seen[row, places], masks[row, legal] = values, True
        policy = model.policy.get_distribution(torch.from_numpy(seen), masks)
        optimiser.zero_grad()
        (-policy.log_prob(torch.tensor([each[3] for each in chosen])).mean()).backward()
        optimiser.step()
        schedule.step()


class Learner:
    """The model as a bot, so that every tool takes it."""

    def __init__(self, model: Any) -> None:
        self.model = model

    def choose(self, view: tt.View[Any]) -> tt.Action:
        catalogue = view.rules.catalogue
        mask = np.zeros(len(catalogue), bool)
        mask[[catalogue.id(action) for action in view.legal_actions()]] = True
        number, _ = self.model.predict(view.encode().array(), action_masks=mask, deterministic=True)
        return catalogue.action(int(number))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--recorded", type=int, default=2000, help="games of the heuristic")
    parser.add_argument("--epochs", type=int, default=3, help="of imitating them")
    parser.add_argument("--steps", type=int, default=40_000, help="of MaskablePPO")
    parser.add_argument("--games", type=int, default=200, help="for each score")
    given = parser.parse_args()
    torch.set_num_threads(1)

    def score(name: str, bot: Any) -> None:
        tally = tt.simulate(GAME, bot, given.games, TEST_SEEDS).tallies[0]
        print(f"{name} wins {tally}, after {process_time():.0f} CPU-seconds", flush=True)

    score("Random play", "random")
    model = MaskablePPO(
        "MlpPolicy",
        make_vec_env(lambda: gymnasium.env(GAME, reward="evaluation"), n_envs=16, seed=0),
        learning_rate=1e-4,
        n_steps=min(256, given.steps // 16),
        batch_size=256,
        n_epochs=3,
        policy_kwargs={"net_arch": {"pi": [128, 128], "vf": [32]}, "activation_fn": torch.nn.ReLU},
        seed=0,
    )
    with TemporaryDirectory() as folder:
        tt.record(GAME, "heuristic", given.recorded, path=folder)
        imitate(model, decisions_in(Path(folder)), given.epochs)
    score("Imitation", Learner(model))
    model.learn(given.steps)
    score("MaskablePPO", Learner(model))


if __name__ == "__main__":
    main()
