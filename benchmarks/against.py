"""How many times as fast this checkout is as another, or as the peer's Gymnasium environment.

Each side has a process of its own, and they take turns. A figure is the median of the rounds.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

import tabletop_engine as tt

HERE = Path(__file__).parent
WORKS = (
    "random_play",
    "heuristic_game",
    "pettingzoo_step",
    "gym_step",
    "view_state",
    "first_sample",
)


class Timer(subprocess.Popen[str]):
    def __init__(self, python: str, checkout: Path) -> None:
        variables = {**os.environ, "PYTHONPATH": str(checkout / "src")}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        super().__init__([python, HERE / "timer.py"], env=variables, text=True, **pipes)

    def cost(self, work: str, name: str, seconds: float) -> float:
        print(work, name, seconds, file=self.stdin, flush=True)
        assert self.stdout is not None
        return float(self.stdout.readline())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    other = parser.add_mutually_exclusive_group(required=True)
    other.add_argument("--checkout", type=Path, help="the folder of another commit")
    other.add_argument("--peer", help="a Python that has catanatron_gym")
    parser.add_argument("--games", nargs="+", default=tt.list_games())
    parser.add_argument("--works", nargs="+", default=WORKS, choices=WORKS)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.3, help="for each side of a round")
    given = parser.parse_args()
    with (
        Timer(sys.executable, HERE.parent) as ours,
        Timer(given.peer or sys.executable, given.checkout or HERE) as theirs,
    ):
        print("| | " + " | ".join(given.games) + " |\n|---|" + "--:|" * len(given.games))
        for work in ["gym_step"] if given.peer else given.works:
            cells = []
            for name in given.games:
                sides = (ours, name), (theirs, "catanatron" if given.peer else name)
                rounds = [
                    [timer.cost(work, game, given.seconds) for timer, game in sides]
                    for _ in range(given.rounds)
                ]
                gain, own = median(b / a for a, b in rounds), median(a for a, _ in rounds)
                cells.append(f"{gain:.2f} ({own * 1e6:.0f} µs)")
            print(f"| {work} | " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
