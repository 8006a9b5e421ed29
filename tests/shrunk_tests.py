"""Is each printed test a true one? `python -m tests.shrunk_tests GAME`

For each fault that `mutate` catches with the game's own properties, the test that `check` prints
must fail with the fault and pass without it.
"""

import argparse
from functools import partial
from importlib import import_module

import tabletop_engine as tt
from tabletop_engine.testing import Property, mutate, planted
from tabletop_engine.testing.mutating.apart import Job, run_apart
from tabletop_engine.testing.switches import while_mutating


def properties_of(name):
    module = import_module(f"tests.games.{name}.properties")
    return [each for each in vars(module).values() if isinstance(each, Property)]


def failure_of(test, properties):
    while_mutating.shrink = while_mutating.remember = False
    names = {each.name: each for each in properties}
    try:
        exec(test, names)
        names["test_shrunk"]()
    except Exception as error:
        return f"{type(error).__name__}: {error}".partition("\n")[0]
    return ""


def failure_with(fault, properties):
    with planted(fault):
        return failure_of(fault.test, properties)


def untrue(fault, properties):
    """What is wrong with the fault's test, if anything is."""
    works = partial(failure_with, fault, properties), partial(failure_of, fault.test, properties)
    with_it, without = run_apart([Job(work, 60) for work in works], 1)
    if without.stopped or without.value:
        return f"fails on the correct rules: {without.stopped or without.value}"
    return "" if with_it.stopped or with_it.value else "passes with the fault"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=tt.list_games())
    for flag, usual in (("faults", 100), ("games", 8), ("seed", 0), ("workers", 1)):
        parser.add_argument(f"--{flag}", type=int, default=usual)
    parser.add_argument("--within", action="append", default=[])
    parser.add_argument("--show", action="store_true", help="print every test")
    given = vars(parser.parse_args())
    game, show = given.pop("game"), given.pop("show")
    properties = properties_of(game)
    found = mutate(game, *properties, variants=True, shrink=True, **given)
    wrong = {fault: untrue(fault, properties) for fault in found.caught}
    for fault, problem in wrong.items():
        if problem or show:
            print(f"\n{fault}\n{fault.caught_by}\nIts test {problem or 'is true'}\n{fault.test}")
    scenarios = sum("scenario(" in fault.test for fault in found.caught)
    untrue_tests = sum(map(bool, wrong.values()))
    print(f"\n{found.summary}. {scenarios} tests are scenarios, and {untrue_tests} are untrue.")
    raise SystemExit(untrue_tests > 0)
