"""Times one kind of work at a time for `against.py`, in whatever environment it is started in.

It reads a line such as "gym_step darkest_night 0.3", and prints the CPU-seconds for one unit.
Only the released API is used, and the peer's step needs nothing of ours.
"""

import sys
from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from random import Random
from time import process_time
from typing import Any

LOTS = Random(0)
Calls = Iterator[Callable[[], int]]
"""Each does some work and says how many units. What happens between two is not timed."""


def _decisions(name: str) -> Iterator[Any]:
    import tabletop_engine as tt

    for seed in count():
        game = tt.new_game(name, seed)
        while not game.is_over:
            yield game
            game.apply(LOTS.choice(game.legal_actions()))


def random_play(name: str) -> Calls:
    import tabletop_engine as tt

    def play(seed: int) -> int:
        game = tt.new_game(name, seed)
        while not game.is_over:
            game.apply(LOTS.choice(game.legal_actions()))
        return game.decisions

    return (lambda seed=seed: play(seed) for seed in count())


def heuristic_game(name: str) -> Calls:
    import tabletop_engine as tt

    return (lambda seed=seed: bool(tt.play(tt.new_game(name, seed))) for seed in count())


def view_state(name: str) -> Calls:
    return (lambda g=g: bool(g.view(g.decision.seat).state) for g in _decisions(name))


def first_sample(name: str) -> Calls:
    """At every tenth decision, so that no sample has just been taken."""
    for number, game in enumerate(_decisions(name)):
        if number % 10 == 9:
            yield lambda game=game: bool(game.view(game.decision.seat).sample(1))


def pettingzoo_step(name: str) -> Calls:
    from tabletop_engine.adapters.pettingzoo import env

    def episode(seed: int) -> int:
        table.reset(seed)
        while True:
            observation, _, terminated, truncated, _ = table.last()
            if terminated or truncated:
                return table.game.decisions
            table.step(LOTS.choice(observation["action_mask"].nonzero()[0]))

    table = env(name)
    return (lambda seed=seed: episode(seed) for seed in count())


def gym_step(name: str) -> Calls:
    """The other seats are played at random, as the peer's is."""
    if name == "catanatron":
        import gymnasium

        table: Any = gymnasium.make("catanatron_gym:catanatron-v1").unwrapped
    else:
        from tabletop_engine.adapters.gymnasium import env

        table = env(name, bots="random")

    def episode(seed: int) -> int:
        (_, info), steps, terminated, truncated = table.reset(seed=seed), 0, False, False
        while not (terminated or truncated):
            legal = info.get("valid_actions") or info["action_mask"].nonzero()[0]
            _, _, terminated, truncated, info = table.step(LOTS.choice(legal))
            steps += 1
        return steps

    return (lambda seed=seed: episode(seed) for seed in count())


@cache
def _calls(work: str, name: str) -> Calls:
    calls: Calls = globals()[work](name)
    next(calls)()  # which fills the caches
    return calls


def cost(work: str, name: str, seconds: float) -> float:
    spent, units = 0.0, 0
    while spent < seconds:
        call = next(_calls(work, name))
        start = process_time()
        units += call()
        spent += process_time() - start
    return spent / units


if __name__ == "__main__":
    for line in sys.stdin:
        work, name, seconds = line.split()
        print(cost(work, name, float(seconds)), flush=True)
