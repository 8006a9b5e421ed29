"""Prints the weights for `evaluation.py`. Run it again after changing the cards or the bot:

python -m tests.games.light_in_the_dark.fit_evaluation 8000
"""

import sys
from random import Random

import numpy as np

import tabletop_engine as tt
from tabletop_engine.games import light_in_the_dark as lid
from tabletop_engine.games.light_in_the_dark.tools.evaluation import signs


def positions_and_ending(seed):
    """Some games begin badly, so that poor and late positions are learnt too. Positions are taken
    only once the bot has the game to itself."""
    whim, bot = Random(seed), lid.HeuristicBot()
    heroes = list(tt.new_game(lid.GAME).content.heroes)
    game = tt.new_game(lid.GAME, seed=seed, hero=heroes[seed % len(heroes)])
    careless, seen = whim.choice([0, whim.randrange(220)]), []

    def policy(decision):
        view = game.view(0)
        if game.decisions < careless:
            return whim.choice(decision.options) if whim.random() < 0.4 else bot.choose(view)
        if whim.random() < 0.12:
            combat = view.state.find(lid.Combat)
            if not (combat and combat.enemy == view.state.boss):
                seen.append(signs(view))
        return bot.choose(view)

    ending = game.rollout(policy).ending
    return [(each, ending) for each in seen]


def fit(rows):
    """Logistic regression by Newton's method, with no weight but the constant's below zero."""
    far, values, outcomes = zip(*rows, strict=True)
    far, y = np.array(far)[:, None], np.array(outcomes, float)
    x = np.array([list(each.values()) for each in values], float)
    x = np.hstack([x * (1 - far), x * far])
    weights = np.zeros(x.shape[1])
    least = np.array([-np.inf if name == "constant" else 0 for name in values[0]] * 2)
    for _ in range(80):
        chance = 1 / (1 + np.exp(-x @ weights))
        gradient = x.T @ (y - chance) - weights
        curvature = x.T @ (x * (chance * (1 - chance))[:, None]) + np.eye(len(weights))
        free = (weights > least) | (gradient > 0)
        while True:  # a weight at zero that the step would push below it stays out of the step
            step = np.zeros(len(weights))
            step[free] = np.linalg.solve(curvature[free][:, free], gradient[free])
            if not (stuck := (weights <= least) & (step < 0)).any():
                break
            free &= ~stuck
        weights = np.maximum(weights + step / 2, least)
    return dict(zip(values[0], map(tuple, weights.round(3).reshape(2, -1).T.tolist()), strict=True))


if __name__ == "__main__":
    data = [row for seed in range(int(sys.argv[1])) for row in positions_and_ending(10**6 + seed)]
    survival = [(far, each, end != "defeated") for (far, each, _), end in data]
    timing = [(far, each, end == "victory") for (far, _, each), end in data if end != "defeated"]
    print(f"SURVIVAL: Final = {fit(survival)}\nPUNCTUALITY: Final = {fit(timing)}")
