"""The table of strength and cost: `python benchmarks/win_rates.py [game ...]`. It prints Markdown.

Where the seats compete, the bot has one, a different one from seed to seed, and the heuristic has
the others.
"""

import argparse
from collections.abc import Iterator
from math import log
from statistics import fmean
from time import process_time
from typing import Any

import tabletop_engine as tt
from tabletop_engine.bots import Tally
from tabletop_engine.bots.rates import paired_interval

FIRST_SEED = 5_000_000
"""Apart from the seeds on which the bots were tuned and the models trained."""


def play(name: str, bot: str, seed: int, **options: Any) -> tuple[bool, float]:
    """Whether the bot won, and the CPU-seconds of the game."""
    start, game = process_time(), tt.new_game(name, seed, **options)
    own, together = seed % game.seats, game.rules.spec.cooperative(game.options)
    result = tt.play(
        game, [bot if together or s == own else "heuristic" for s in range(game.seats)]
    )
    assert not result.truncated, f"{bot} drew out the game of seed {seed}"
    return own in result.winners, process_time() - start


def forecasts(name: str, seed: int, **options: Any) -> Iterator[tuple[float, bool]]:
    """What `evaluate` gave each seat as each turn of a heuristic game began, and whether it won."""
    game: tt.Game[Any] = tt.new_game(name, seed, **options)
    bot, chances, turn = game.rules.spec.heuristic(), [], None  # type: ignore[misc]

    def policy(decision: tt.Decision) -> Any:
        nonlocal turn
        if turn != (turn := game.turn):
            chances.append(game.evaluate())
        return bot.choose(game.view(decision.seat))

    result = game.rollout(policy)
    assert result is not None
    return ((each, seat in result.winners) for row in chances for seat, each in enumerate(row))


def log_losses(name: str, games: int, **options: Any) -> str:
    seeds = range(FIRST_SEED - games, FIRST_SEED)
    found = [each for seed in seeds for each in forecasts(name, seed, **options)]
    rate = fmean(won for _, won in found)
    own = fmean(-log(max(1e-6, chance if won else 1 - chance)) for chance, won in found)
    constant = sum(-share * log(share) for share in (rate, 1 - rate) if share)
    return f"{own:.3f}, {abs(constant):.3f}"


def cells(results: list[tuple[bool, float]]) -> list[str]:
    tally = Tally(sum(won for won, _ in results), len(results))
    return [f"{tally} of {tally.games:,}", f"{fmean(seconds for _, seconds in results):.2g}"]


def row(name: str, given: argparse.Namespace) -> list[str]:
    options = {"players": given.players} if given.players else {}
    usual = [play(name, "heuristic", FIRST_SEED + n, **options) for n in range(given.games)]
    searched: list[tuple[bool, float]] = []
    while len(searched) < given.games and sum(s for _, s in searched) < 60 * given.minutes:
        searched.append(play(name, "search", FIRST_SEED + len(searched), **options))
    changes = [new - old for (new, _), (old, _) in zip(searched, usual, strict=False)]
    low, high = paired_interval(changes.count(1), changes.count(-1), len(changes))
    gain = f"{100 * fmean(changes):+.1f} ({100 * low:+.1f} to {100 * high:+.1f})"
    losses = log_losses(name, given.forecasts, **options)
    return [name, *cells(usual), *cells(searched), gain, losses]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="game", help="by default all")
    parser.add_argument("--games", type=int, default=1000, help="for the heuristic and for search")
    parser.add_argument("--minutes", type=float, default=60, help="the most CPU time for search")
    parser.add_argument("--forecasts", type=int, default=200, help="games for the log loss")
    parser.add_argument("--players", type=int, help="in place of the game's usual number")
    given = parser.parse_args()
    print("| Game | Heuristic | s | Search | s | Gain, points | Log loss, and a constant's |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name in given.names or tt.list_games():
        print("| " + " | ".join(row(name, given)) + " |", flush=True)


if __name__ == "__main__":
    main()
