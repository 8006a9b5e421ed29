"""Which changes to a real table do the invariants accept? `python -m tests.perturbations GAME`

It changes one value at a time in tables from mixed games, and lists the kinds of change that were
accepted and that gave a value which no game showed in that place. Each is a table that could not be
real, and needs an invariant, or one that is merely rare.
"""

import argparse
from collections import defaultdict
from random import Random

import attrs

import tabletop_engine as tt
from tabletop_engine.core import Deck, Table
from tabletop_engine.core.play.invariants import check_invariants
from tabletop_engine.testing.styles import mixed_policy


def tables(name, games, lots):
    spec = tt.new_game(name, 0).rules.spec
    for seed in range(games):
        game = tt.new_game(name, seed, **spec.variants[seed % len(spec.variants)])
        policy = mixed_policy(game, 2 * seed + 1)
        while not game.rollout(policy, lots.randint(5, 60)) and game.decisions < 1200:
            yield game.table()


def places(value, path=()):
    """Each value in a state, with its path. Decks are left to the counts of components."""
    yield path, value
    if attrs.has(type(value)) and type(value) is not Deck:
        for name in attrs.fields_dict(type(value)):
            yield from places(getattr(value, name), (*path, name))
    elif isinstance(value, (list, tuple, dict)):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, [key]))


def replaced(whole, path, new):
    if not path:
        return new
    step, *rest = path
    if isinstance(step, str):
        return attrs.evolve(whole, **{step: replaced(getattr(whole, step), rest, new)})
    copy = dict(whole) if isinstance(whole, dict) else list(whole)
    copy[step[0]] = replaced(copy[step[0]], rest, new)
    return type(whole)(copy)


def kind_of(state, path):
    words = [step if isinstance(step, str) else "[]" for step in path]
    if path[:1] == ("scopes",) and path[1:]:
        words[1] = type(state.scopes[path[1][0]]).__name__
    return ".".join(words).replace(".[]", "[]")


def changes(value, siblings):
    if type(value) is int:
        yield from (("below 0", -1), ("huge", 999))
    elif type(value) is str:
        yield "unknown", "nonesuch"
    elif type(value) in (list, tuple) and value and len(set(map(repr, value))) == len(value):
        yield "one twice", value + value[:1]
    for other in siblings:
        if other != value:
            yield "same as another's", other


def accepted(name, games, seed):
    lots = Random(seed)
    real = list(tables(name, games, lots))
    spec = tt.new_game(name, 0).rules.spec
    by_kind, twins_seen, repeats_seen = defaultdict(list), set(), set()
    for table in real:
        here = defaultdict(list)
        for path, value in places(table.state):
            if path and path[0] != "phases":
                here[kind_of(table.state, path)].append((path, value))
        for kind, found in here.items():
            values = [value for _, value in found]
            by_kind[kind] += [(table, path, value, values) for path, value in found]
            if len(set(map(repr, values))) < len(values):
                twins_seen.add(kind)
            if any(type(v) in (list, tuple) and len(set(map(repr, v))) < len(v) for v in values):
                repeats_seen.add(kind)
    for kind, found in sorted(by_kind.items()):
        seen, passed = {repr(value) for _, _, value, _ in found}, set()
        for table, path, value, values in lots.sample(found, min(4, len(found))):
            siblings = values[:2] if kind not in twins_seen and type(value) is str else ()
            for what, new in changes(value, siblings):
                rare = kind not in repeats_seen if what == "one twice" else repr(new) not in seen
                state = replaced(table.state, path, new)
                try:
                    changed = Table(state, table.content, table.options, table.decision)
                    check_invariants(spec.invariants, changed)
                except Exception:
                    continue
                if rare or what == "same as another's":
                    passed.add(what)
        if passed:
            yield f"{kind}: {', '.join(sorted(passed))}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=tt.list_games())
    parser.add_argument("--games", type=int, default=12)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    print(*accepted(given.game, given.games, given.seed), sep="\n")
