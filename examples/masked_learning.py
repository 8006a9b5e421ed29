"""REINFORCE with an action mask, on NumPy alone. Give a number of episodes, such as 2000.

Wins are too rare at first to learn from, so it learns to hold out for longer.
"""

import sys

import numpy as np

from tabletop_engine.adapters.gymnasium import env

episodes = int(sys.argv[1]) if sys.argv[1:] else 5
table, lots = env("darkest_night", illegal="raise"), np.random.default_rng(0)
weights = np.zeros((table.action_space.n, table.observation_space.shape[0]), np.float32)
usual = None
for episode in range(episodes):
    observation, _ = table.reset(seed=episode)
    steps, over = [], False
    while not over:
        legal = table.action_masks().nonzero()[0]
        logits = weights[legal] @ observation
        odds = np.exp(logits - logits.max(), dtype=float)
        odds /= odds.sum()
        action = lots.choice(legal, p=odds)
        steps.append((observation, legal, (legal == action) - odds))
        observation, reward, terminated, truncated, _ = table.step(action)
        over = terminated or truncated
    outcome = table.game.state.round + 10 * (reward > 0)
    usual = outcome if usual is None else 0.95 * usual + 0.05 * outcome
    for observation, legal, gradient in steps:
        weights[legal] += 0.0005 * (outcome - usual) * np.outer(gradient, observation)
    if episode % 100 == 0 or episode == episodes - 1:
        print(f"episode {episode}: holds out for about {usual:.1f} rounds")
