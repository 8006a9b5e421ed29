"""The table of win rates: `python benchmarks/win_rates.py [game ...]`. It prints Markdown."""

import argparse
from math import inf
from time import process_time

import tabletop_engine as tt
from tabletop_engine.bots import GameRecord

SEARCH_SEED = 20_000
"""Apart from the seeds on which the bots were tuned."""


def rate(name: str, bot: str, games: int) -> str:
    """Seat 0 has the bot. Where the seats compete, the others have the heuristic."""
    game = tt.new_game(name)
    others = bot if game.rules.spec.cooperative(game.options) else "heuristic"
    report = tt.simulate(name, [bot, *[others] * (game.seats - 1)], games)
    assert not report.errors, report
    return str(report.tallies[0])


def search_against_the_heuristic(name: str, pairs: int | None, minutes: float) -> list[str]:
    start, played = process_time(), 0
    deadline = inf if pairs else start + 60 * minutes

    def stop_in_time(record: GameRecord) -> None:
        nonlocal played
        played += 1
        if played % 2 == 0 and process_time() > deadline:
            raise KeyboardInterrupt  # `compare` keeps the pairs so far

    found = tt.compare(
        name, "search", "heuristic", pairs or 10**9, SEARCH_SEED, on_game=stop_in_time
    )
    assert not (found.first.errors or found.second.errors), found.to_dict()
    (low, high), (least, most) = found.interval, found.bounds
    gain = f"{least * 100:+.1f}" + (f" to {most * 100:+.1f}" if most > least else "")
    cut = found.first.unfinished, found.second.unfinished
    unfinished = ", with {} and {} unfinished".format(*cut) if any(cut) else ""
    return [
        f"{found.wins[0]} to {found.wins[1]} of {found.pairs}{unfinished}",
        f"{gain} ({low * 100:+.1f} to {high * 100:+.1f})",
        f"{(process_time() - start) / found.pairs:.1f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="game", help="by default all")
    parser.add_argument("--games", type=int, default=1000, help="for random play and the heuristic")
    parser.add_argument("--minutes", type=float, default=15, help="of CPU time for search, a game")
    parser.add_argument("--pairs", type=int, help="for search, in place of --minutes")
    given = parser.parse_args()
    print("| Game | Random | Heuristic | Search to heuristic | Gain, points | CPU seconds a pair |")
    print("|---|--:|--:|--:|--:|--:|")
    for name in given.names or tt.list_games():
        rates = [rate(name, bot, given.games) for bot in ("random", "heuristic")]
        search = search_against_the_heuristic(name, given.pairs, given.minutes)
        print("| " + " | ".join([name, *rates, *search]) + " |", flush=True)


if __name__ == "__main__":
    main()
