"""Memory over a long simulation: `python benchmarks/memory.py GAME`."""

import argparse
import resource
import sys

import tabletop_engine as tt
from tabletop_engine.bots import GameRecord


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--bots", default="random")
    given = parser.parse_args()

    def report(record: GameRecord) -> None:
        if (played := record.seed + 1) in (given.games // 10, given.games // 2, given.games):
            print(f"{given.game}: {peak_megabytes():.1f} MB at most after {played:,} games")

    tt.simulate(given.game, given.bots, given.games, on_game=report)


if __name__ == "__main__":
    main()
