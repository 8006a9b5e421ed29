"""Playing the same games in fresh processes, under other hash seeds and with cold caches."""

import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from hashlib import blake2b
from typing import Any, Final

from tabletop_engine.bots.simple import RandomBot
from tabletop_engine.core.chance import Seeded
from tabletop_engine.core.game import Game
from tabletop_engine.core.rules import Rules
from tabletop_engine.core.saves import dumps

_HASH_SEEDS: Final = ("1", "2")
_DECISIONS: Final = 1500


def fingerprint(rules: Rules, seed: int) -> str:
    game: Game[Any] = Game.start(rules, rules.start(), Seeded(seed), None)
    game.rollout(RandomBot(seed).policy, _DECISIONS)
    text = " ".join([dumps(game), *map(str, rules.catalogue)])
    return blake2b(text.encode(), digest_size=8).hexdigest()


def fingerprints_elsewhere(games: Sequence[tuple[Rules, int]]) -> list[list[str]]:
    """For each hash seed, the fingerprint of each game."""
    command = [sys.executable, "-c", f"from {__name__} import main; main()"]
    path = os.pathsep.join(os.path.abspath(folder) for folder in sys.path)
    runs = [
        subprocess.run(
            command,
            input=pickle.dumps(games),
            env={**os.environ, "PYTHONHASHSEED": hash_seed, "PYTHONPATH": path},
            capture_output=True,
            check=True,
        )
        for hash_seed in _HASH_SEEDS
    ]
    return [run.stdout.decode().split()[-len(games) :] for run in runs]


def main() -> None:
    for rules, seed in pickle.load(sys.stdin.buffer):  # from the parent process, never a file
        print(fingerprint(rules, seed))
