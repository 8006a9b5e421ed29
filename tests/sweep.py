"""Mixed games over all of a game's variants, with its invariants. In a tenth, chance is explicit.

`python -m tests.sweep GAME --games 4000` lists each game that fails, or that its bots draw out
to the limit on decisions.
"""

import argparse
from collections import Counter

import tabletop_engine as tt
from tabletop_engine.core.flow.log import Log
from tabletop_engine.core.pieces.chance import Seeded, Source
from tabletop_engine.testing.styles import mixed_policy
from tabletop_engine.testing.watched_play import play_on, rules_by_seed, rules_of_variants
from tabletop_engine.testing.watching import Watcher


def is_explicit(seed):
    """In runs of eleven, so that it meets every variant and every style of play."""
    return seed // 11 % 10 == 0


def sweep(name, seeds):
    """For each game, its seed and its ending, or what went wrong."""
    for seed, rules in rules_by_seed(rules_of_variants(name, True, None), seeds):
        watcher, source = Watcher(rules), Source() if is_explicit(seed) else Seeded(seed)
        try:
            game = tt.Game.start(rules, rules.start(), source, Log([watcher]))
            play_on(game, watcher, mixed_policy(game, seed))
            yield seed, game.result.ending
        except Exception as error:
            yield seed, f"fault: {error!r:.300}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=tt.list_games())
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=0)
    given, endings = parser.parse_args(), Counter()
    for seed, ending in sweep(given.game, range(given.seed, given.seed + given.games)):
        if ending == "truncated" or ending.startswith("fault"):
            print(f"seed {seed}{', explicit' * is_explicit(seed)}: {ending}", flush=True)
        endings[ending.partition(":")[0]] += 1
    print(f"{given.game}: {endings.total()} games. {dict(endings)}")
    raise SystemExit(endings["fault"] > 0)


if __name__ == "__main__":
    main()
