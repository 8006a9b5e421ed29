"""The benchmark: `python benchmarks/run.py [game ...]`. It prints Markdown tables.

Each figure is the median of several rounds of CPU time. What is compared is timed in the same
round of the same process, so that a noisy machine moves both sides.
"""

import argparse
import gc
import os
import platform
import resource
import subprocess
import sys
import tracemalloc
from collections.abc import Callable, Iterable
from functools import partial
from itertools import count, islice
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from typing import Any

import peer

import tabletop_engine as tt
from tabletop_engine.games import darklight

Work = Callable[[], int]
"""Does something, and says how many times."""

RANDOM = Random(0)


def costs(*works: Work, seconds: float, rounds: int = 7) -> list[list[float]]:
    """For each piece of work, the seconds per unit in each round."""
    found: list[list[float]] = [[] for _ in works]
    for _ in range(rounds):
        for samples, work in zip(found, works, strict=True):
            units, start = 0, process_time()
            while process_time() - start < seconds / rounds:
                units += work()
            samples.append((process_time() - start) / units)
    return found


def ratio(tops: list[float], bottoms: list[float]) -> float:
    return median(top / bottom for top, bottom in zip(tops, bottoms, strict=True))


def at_random(decision: tt.Decision) -> tt.Action:
    return RANDOM.choice(decision.options)


def step(game: tt.Game[Any], most: int = 10**9) -> int:
    made = 0
    while not game.is_over and made < most:
        game.apply(RANDOM.choice(game.legal_actions()))
        made += 1
    return made


def rolled_out(game: tt.Game[Any]) -> int:
    game.rollout(at_random)
    return game.decisions


def over(games: list[tt.Game[Any]], action: Callable[[tt.Game[Any]], object]) -> Work:
    return lambda: len([action(game) for game in games])


def clone_and_move(game: tt.Game[Any]) -> None:
    twin = game.clone()
    twin.apply(RANDOM.choice(twin.legal_actions()))


def looking_ahead(name: str) -> Work:
    """A clone and a move at every decision of a game, so that no position is cloned twice."""
    seeds = count()

    def one_game() -> int:
        game = tt.new_game(name, next(seeds))
        while not game.is_over:
            clone_and_move(game)
            step(game, 1)
        return game.decisions

    return one_game


def shape_of_play(name: str, games: int = 30) -> tuple[float, list[tt.Game[Any]]]:
    """Decisions per game, and each game at its middle."""
    middles, lengths = [], []
    for seed in range(games):
        game = tt.new_game(name, seed)
        middle = game.clone()
        lengths.append(game.rollout(tt.RandomBot(seed).policy) and game.decisions)
        middle.rollout(tt.RandomBot(seed).policy, game.decisions // 2)
        middles.append(middle)
    return sum(filter(None, lengths)) / games, middles


def memory_per_game(name: str, decisions: int, games: int = 20) -> float:
    gc.collect()
    tracemalloc.start()
    held = [tt.new_game(name, seed) for seed in range(games)]
    for game in held:
        step(game, decisions)
    gc.collect()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size / games


def start_ups(*programs: str, rounds: int = 7) -> list[list[float]]:
    """Like `costs`, in new processes. All run from compiled bytecode, as installed packages do."""
    with TemporaryDirectory() as bytecode:
        variables = {**os.environ, "PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}

        def seconds(program: str) -> float:
            before = resource.getrusage(resource.RUSAGE_CHILDREN)
            subprocess.run([sys.executable, "-c", program], check=True, env=variables)
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
            return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

        _compiling, *timed = [[*map(seconds, programs)] for _ in range(rounds + 1)]
    return [list(samples) for samples in zip(*timed, strict=True)]


def pettingzoo_steps(name: str) -> Work:
    from tabletop_engine.adapters.pettingzoo import env

    table, seeds = env(name), count()
    table.reset(0)

    def one_step() -> int:
        observation, _, terminated, truncated, _ = table.last()
        if terminated or truncated:
            table.reset(next(seeds))
        else:
            table.step(RANDOM.choice(observation["action_mask"].nonzero()[0]))
        return 1

    return one_step


def measure(name: str, seconds: float) -> dict[str, str]:
    length, middles = shape_of_play(name)
    seeds, peer_middles = count(), peer.mid_games(10)
    theirs, stepped, inline = costs(
        lambda: peer.play(next(seeds)),
        lambda: step(tt.new_game(name, next(seeds))),
        lambda: rolled_out(tt.new_game(name, next(seeds))),
        seconds=2 * seconds,
        rounds=41,  # the peer's games differ a lot in speed
    )
    their_copy, our_copy = costs(
        lambda: peer.copy_and_move(peer_middles), over(middles, clone_and_move), seconds=seconds / 2
    )
    saves = [tt.dumps(game) for game in middles]
    others = {
        "A decision with one look ahead (`clone`, `apply`), µs": looking_ahead(name),
        "`view.state`, µs": over(middles, lambda game: game.view(0).state),
        "Save, µs": over(middles, tt.dumps),
        "Load, µs": lambda: len([tt.loads(text) for text in saves]),
        "PettingZoo step, µs": pettingzoo_steps(name),
    }
    other_costs = costs(*others.values(), seconds=seconds / 6, rounds=3)
    our_import, their_import = start_ups(
        f"import tabletop_engine as tt; tt.new_game({name!r})", peer.IMPORT
    )
    return {
        "Random play: decisions a second": f"{1 / median(stepped):,.0f}",
        "... times the peer's": f"{ratio(theirs, stepped):.2f}",
        "Decisions in a random game": f"{length:,.0f}",
        "`clone` and one `apply`, µs": f"{median(our_copy) * 1e6:.0f}",
        "... times the peer's time": f"{ratio(our_copy, their_copy):.2f}",
        "`rollout`, times stepped play": f"{ratio(stepped, inline):.2f}",
        **{
            what: f"{median(cost) * 1e6:,.0f}"
            for what, cost in zip(others, other_costs, strict=True)
        },
        "Memory per held game, kB": f"{memory_per_game(name, int(length / 2)) / 1000:.0f}",
        "Import and first game, ms": f"{median(our_import) * 1000:.0f}",
        "... times the peer's import": f"{ratio(our_import, their_import):.2f}",
    }


def endless_night() -> tt.Pack:
    """Darkest Night with harmless monsters, and blights that vanish as they appear."""
    content = tt.new_game("darkest_night").content
    ward = '{ when = "blight_created", do = [{ type = "destroy_new_blight", on_roll = 1 }] }'
    tables = [f"[monsters.{monster}]\nfailure = []" for monster in content.monsters]
    tables += [f"[blights.{blight}]\ndefense = []\nmodifiers = []" for blight in content.blights]
    only_a_ward = f"abilities = [{ward}]\nactive_abilities = []\nactive_modifiers = []"
    tables += [f"[powers.{p.id}]\n{only_a_ward}" for p in content.powers.values() if p.starter]
    return tt.Pack("endless.toml", "\n".join(tables))


def growth(seconds: float, usual: int = 400) -> Iterable[str]:
    """Cost at the usual length of a game, and at ten times that."""
    late = tt.new_game("darkest_night", 0, content=endless_night())
    late.rollout(tt.RandomBot(0).policy, 10 * usual)
    assert not late.is_over
    early = tt.new_game("darkest_night", 0, content=endless_night())
    early.rollout(tt.RandomBot(0).policy, usual)
    works: dict[str, Callable[[tt.Game[Any]], int]] = {
        "A decision": lambda game: step(game.clone(), 200),
        "A clone": lambda game: len([game.clone() for _ in range(100)]),
    }
    for what, work in works.items():
        before, after = costs(partial(work, early), partial(work, late), seconds=seconds / 2)
        cost = f"{ratio(after, before):.2f} times one after {early.decisions}"
        yield f"{what} after {late.decisions:,} decisions costs {cost}."


Quest = tuple[tt.Game[Any], list[tt.Action]]
"""The game as a Quest begins, and the moves made in it."""


def ten_quests(seed: int) -> list[Quest]:
    """The heuristic's Darklight campaign, saved and reloaded between Quests."""
    game = tt.new_game("darklight", seed, campaign=True, campaign_length=10, quest="random")
    bot, quests = darklight.HeuristicBot(), dict[int, Quest]()
    while game.decision:
        if game.decision.kind == "plan":
            game = tt.loads(tt.dumps(game))
        state, action = game.state, bot.choose(game.view(game.decision.seat))
        if state.place == "quest":
            quests.setdefault(len(state.campaign.quests), (game.clone(), []))[1].append(action)
        game.apply(action)
    return list(quests.values())


def replay(quests: Iterable[Quest], look_ahead: bool) -> int:
    made = 0
    for start, moves in quests:
        game = start.clone()
        for move in moves:
            if look_ahead:
                game.clone().apply(move)
            game.legal_actions()
            game.apply(move)
        made += len(moves)
    return made


def campaign_growth(campaigns: int = 5) -> Iterable[str]:
    whole = (quests for quests in map(ten_quests, count()) if len(quests) == 10)
    first, *_, last = zip(*islice(whole, campaigns), strict=True)
    for what, ahead in (("A decision", False), ("A decision with one look ahead", True)):
        works = (partial(replay, quests, ahead) for quests in (first, last))
        before, after = costs(*works, seconds=0.1, rounds=3)
        yield f"{what} in the tenth Quest costs {ratio(after, before):.2f} times one in the first."


def scaling(games: int = 120) -> str:
    def elapsed(workers: int) -> float:
        start = perf_counter()
        tt.simulate("darkest_night", games=games, workers=workers)
        return perf_counter() - start

    gain = median(elapsed(1) / elapsed(2) for _ in range(3))
    return f"Two workers play {gain:.2f} times as fast as one."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="by default all, and then the tests of growth")
    parser.add_argument("--seconds", type=float, default=3, help="for each main figure")
    given = parser.parse_args()
    columns = {name: measure(name, given.seconds) for name in given.games or tt.list_games()}
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    print("| | " + " | ".join(columns) + " |\n|---|" + "--:|" * len(columns))
    for row in next(iter(columns.values())):
        print(f"| {row} | " + " | ".join(column[row] for column in columns.values()) + " |")
    if not given.games:
        print("", *growth(given.seconds), *campaign_growth(), scaling(), sep="\n")


if __name__ == "__main__":
    main()
