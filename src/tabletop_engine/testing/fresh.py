"""Playing the same games in fresh processes, under other hash seeds and with cold caches."""

import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from hashlib import blake2b
from typing import Any, Final

from tabletop_engine.bots.simple import RandomBot
from tabletop_engine.core.pieces.chance import Seeded
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.core.storage.saves import dumps

_HASH_SEEDS: Final = ("1", "2")
_DECISIONS: Final = 1500
_NOT_RECEIVED: Final = 3


class CannotBeSent(Exception):
    """The declaration cannot reach another process, which is no fault of its rules."""


def fingerprint(rules: Rules, seed: int) -> str:
    game: Game[Any] = Game.start(rules, rules.start(), Seeded(seed), None)
    game.rollout(RandomBot(seed).policy, _DECISIONS)
    text = " ".join([dumps(game), *map(str, rules.catalogue)])
    return blake2b(text.encode(), digest_size=8).hexdigest()


def fingerprints_elsewhere(games: Sequence[tuple[Rules, int]]) -> list[list[str]]:
    """For each hash seed, the fingerprint of each game."""
    command = [sys.executable, "-c", f"from {__name__} import main; main()"]
    path = os.pathsep.join(os.path.abspath(folder) for folder in sys.path)
    try:
        sent = pickle.dumps(games)
    except (pickle.PicklingError, TypeError) as error:
        raise CannotBeSent(error) from None
    outputs = []
    for hash_seed in _HASH_SEEDS:
        env = {**os.environ, "PYTHONHASHSEED": hash_seed, "PYTHONPATH": path}
        run = subprocess.run(command, input=sent, env=env, capture_output=True)
        if run.returncode == _NOT_RECEIVED:
            raise CannotBeSent(run.stderr.decode().strip())
        run.check_returncode()
        outputs.append(run.stdout.decode().split()[-len(games) :])
    return outputs


def main() -> None:
    try:
        games = pickle.load(sys.stdin.buffer)  # from the parent process, never a file
    except (ImportError, AttributeError) as error:
        print(error, file=sys.stderr)
        sys.exit(_NOT_RECEIVED)
    for rules, seed in games:
        print(fingerprint(rules, seed))
