"""Packs that give one kind of number an awkward value, on every card that has it.

`python -m tests.pack_mutations GAME` tries them all. The tests try a seeded sample.
"""

import argparse
import signal
import traceback
from functools import cache
from random import Random

import tomli_w

import tabletop_engine as tt
from tabletop_engine.core import Dice
from tabletop_engine.core.base.records import find_all
from tabletop_engine.core.content.codec import plain
from tabletop_engine.core.content.shape import card_sections

AWKWARD = (-10_000, -400, -20, -3, -1, 0, 1, 7, 20, 50, 100, 400, 1000, 10_000)
DECISIONS = 250
SECONDS_EACH = 20


def without_nones(data):
    if isinstance(data, dict):
        return {key: without_nones(item) for key, item in data.items() if item is not None}
    return [*map(without_nones, data)] if isinstance(data, list) else data


@cache
def _box(name):
    """All the content as data, with the numbers that are left to their defaults too."""
    game = tt.new_game(name, 0)
    data = without_nones(plain(game.content))
    for section in card_sections(game.rules.spec):
        for card in data[section].values():
            del card["id"]
    return data, {str(dice) for dice in find_all(Dice, game.content)}


def _numbers(data, dice, kind, path):
    """The path to each number or roll in `data`, with a name for its kind."""
    if isinstance(data, dict):
        named = data.get("type") or data.get("value")
        kind = named if isinstance(named, str) else kind
        for key, item in data.items():
            yield from _numbers(item, dice, f"{kind}.{key}", (*path, key))
    elif isinstance(data, list):
        for index, item in enumerate(data):
            yield from _numbers(item, dice, kind, (*path, index))
    elif type(data) in (int, float) or (type(data) is str and data in dice):
        yield kind, path


@cache
def kinds_of_number(name):
    (box, dice), kinds = _box(name), {}
    for section, records in box.items():
        for key, record in records.items():
            label = (
                section if isinstance(record, dict) and "origin" in record else f"{section}.{key}"
            )
            for kind, path in _numbers(record, dice, label, (section, key)):
                kinds.setdefault(kind, []).append(path)
    return kinds


def mutant(name, kind, value):
    box, pack = _box(name)[0], {}
    for path in kinds_of_number(name)[kind]:
        section, key = path[:2]
        pack.setdefault(section, {}).setdefault(key, plain(box[section][key]))
        owner = pack
        for step in path[:-1]:
            owner = owner[step]
        owner[path[-1]] = value
    return tt.Pack("mutant.toml", tomli_w.dumps(pack))


def is_refused(name, pack):
    try:
        tt.new_game(name, 0, content=pack)
    except (tt.ContentError, tt.SetupError):
        return True
    return False


def edges(name, kind):
    """The least and the greatest awkward value that loading accepts, and those round zero."""

    def accepted(value):
        return not is_refused(name, mutant(name, kind, value))

    least = next(filter(accepted, AWKWARD), None)
    if least is None:
        return []
    most = next(filter(accepted, reversed(AWKWARD)))
    return sorted({least, most, *filter(accepted, (n for n in (-1, 0) if least < n < most))})


def play_with(name, pack, seed):
    """Play some way into a game as users do. Options that the pack cannot serve are refused."""
    lots, spec = Random(seed), tt.new_game(name, 0).rules.spec
    try:
        game = tt.new_game(name, seed, content=pack, **lots.choice(spec.variants))
    except tt.SetupError:
        game = tt.new_game(name, seed, content=pack)
    bot = spec.heuristic()

    def policy(decision):
        view = game.view(decision.seat)
        assert all(option in game.catalogue for option in decision.options), decision
        if game.decisions % 25 == 0:
            game.check_invariants()
            view.encode(), view.describe(), view.svg(), game.evaluate()
            assert all(0 <= (view.odds(option) or 0) <= 1 for option in decision.options)
        return lots.choice(decision.options) if lots.random() < 0.3 else bot.choose(view)

    game.rollout(policy, DECISIONS)
    game.check_invariants()
    return game


def _too_slow(number, frame):
    raise TimeoutError(f"more than {SECONDS_EACH} s")


def sweep(name, only, games, first_seed):
    tried = faults = 0
    for kind in (kind for kind in kinds_of_number(name) if only in kind):
        value = "loading"
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_EACH)
            for value in edges(name, kind):
                tried += 1
                for seed in range(first_seed + tried, first_seed + tried + games):
                    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_EACH)
                    play_with(name, mutant(name, kind, value), seed)
        except Exception as error:
            faults += 1
            frame = traceback.extract_tb(error.__traceback__)[-1]
            place = f"{frame.filename.rpartition('/')[2]}:{frame.lineno}"
            print(f"{kind} = {value}: {place} {error!r:.150}", flush=True)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    print(f"{name}: {tried} packs loaded, and {faults} kinds of number failed in play")
    return faults


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=tt.list_games())
    parser.add_argument("--only", default="", help="part of the name of a kind of number")
    parser.add_argument("--games", type=int, default=1, help="for each pack")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    signal.signal(signal.SIGVTALRM, _too_slow)
    raise SystemExit(sweep(given.game, given.only, given.games, given.seed) > 0)
