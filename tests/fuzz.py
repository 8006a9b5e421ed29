"""The long fuzz: `python -m tests.fuzz [target ...]`, with memory and time capped.

A reader may accept an input or raise its own error. Anything else is a finding.
"""

import argparse
import json
import resource
import signal
import time
import traceback
import warnings
from collections import Counter
from functools import cache
from random import Random

import tabletop_engine as tt
from tabletop_engine.cli.export import as_pack
from tabletop_engine.core import Dice
from tabletop_engine.core.content.loading import built_in_data
from tabletop_engine.core.content.packs import Pack
from tabletop_engine.core.play.registry import find_game
from tabletop_engine.core.storage.save_format import checksum
from tests.mutations import mutated, mutated_text
from tests.toys import advance, same

MEMORY = 2 * 2**30
SECONDS_EACH = 10


@cache
def position(name, seed):
    game = advance(tt.new_game(name, seed), 10 + 7 * seed, seed)
    return game, tt.dumps(game)


def any_position(lots):
    return position(lots.choice(tt.list_games()), lots.randrange(12))


def noise(lots, text):
    marks = list(text)
    for _ in range(lots.randint(1, 3)):
        place = lots.randrange(len(marks) + 1)
        marks[place : place + lots.randint(0, 2)] = lots.choice(
            ["", " ", "d", "+", "-", "_", "9" * lots.randint(1, 30), chr(lots.randrange(0x3000))]
        )
    return "".join(marks)


def saves(lots):
    """An edited save must be refused, or be the same game. A forged one must load or be refused."""
    game, text = any_position(lots)
    kind = lots.randrange(3)
    data = mutated(json.loads(text), lots)
    if kind == 0:
        tt.loads(json.dumps({**data, "checksum": checksum(data)}))
    else:
        edited = json.dumps(data) if kind == 1 else noise(lots, text)[: lots.choice([None, 999])]
        assert same(advance(tt.loads(edited), 30), advance(game.clone(), 30))


def packs(lots):
    spec = find_game(lots.choice(tt.list_games()))
    text = as_pack(spec, *lots.choice([*built_in_data(spec).items()]))
    text = mutated_text(text, lots) if lots.random() < 0.9 else noise(lots, text)
    advance(tt.new_game(spec, 0, content=Pack("box.toml", text)), 150)


def dice(lots):
    amount = Dice.parse(noise(lots, lots.choice(["2d6+2", "d3", "4", "10d10-1"])))
    assert Dice.parse(str(amount)) == amount


def labels(lots):
    game = any_position(lots)[0].clone()
    label = str(lots.choice(game.legal_actions() or [tt.PASS]))
    game.apply(noise(lots, label) if lots.random() < 0.9 else label.upper())


TARGETS = {
    "saves": (saves, tt.SaveError),
    "packs": (packs, (tt.ContentError, tt.SetupError)),
    "dice": (dice, tt.ContentError),
    "labels": (labels, tt.IllegalActionError),
}


class TooSlow(BaseException):
    """Not an `Exception`, which a reader could turn into a refusal."""


def too_slow(number, frame):
    raise TooSlow


def fuzz(target, minutes, first_seed):
    attempt, refusal = TARGETS[target]
    counts, findings, end = Counter(), {}, time.monotonic() + 60 * minutes
    while time.monotonic() < end:
        seed = first_seed + counts.total()
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_EACH)
        try:
            attempt(Random(seed))
            counts["accepted"] += 1
        except refusal:
            counts["refused"] += 1
        except (Exception, TooSlow) as error:
            counts["findings"] += 1
            frame = traceback.extract_tb(error.__traceback__)[-1]
            findings.setdefault(f"{frame.filename}:{frame.lineno}", f"seed {seed}: {error!r:.200}")
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    print(
        target, dict(counts), *(f"{place} {what}" for place, what in findings.items()), sep="\n  "
    )
    return len(findings)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=", ".join(TARGETS))
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    signal.signal(signal.SIGVTALRM, too_slow)
    warnings.simplefilter("ignore", tt.SaveWarning)
    raise SystemExit(
        sum(fuzz(each, given.minutes, given.seed) for each in given.targets or TARGETS) > 0
    )
