"""The pytest plugin of tabletop_engine: its switches, its marks, and strict scenarios.

pytest loads this in every project of the environment. So it imports nothing of the library, uses
only hooks that old versions of pluggy have, and prefixes whatever could collide.
"""

from __future__ import annotations

import argparse
import math
import os
from typing import Any

import pytest

SWEEP = "tabletop_sweep"


class Run:
    """What the testing kit reads of a pytest run."""

    def __init__(self, seed: int, scale: float, update_goldens: bool) -> None:
        self.seed, self.scale, self.update_goldens = seed, scale, update_goldens
        self.scenarios: list[Any] | None = None
        """Those of the test in progress."""


runs: list[Run] = []
"""The innermost last, since a test can run pytest."""


def _seed(typed: str) -> int:
    return int.from_bytes(os.urandom(4), "big") if typed == "random" else int(typed)


def _scale(typed: str) -> float:
    if not 0 < float(typed) < math.inf:
        raise argparse.ArgumentTypeError("it must be a number above 0")
    return float(typed)


_seed.__name__, _scale.__name__ = "seed", "scale"  # argparse names them in its errors


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("tabletop-engine").addoption
    add("--tabletop-seed", type=_seed, metavar="N|random", help="seed of the checks that give none")
    add("--tabletop-scale", type=_scale, default=1.0, metavar="X", help="play X times as much")
    add("--tabletop-sweep", action="store_true", help=f"also run the tests marked {SWEEP}")
    add("--tabletop-rule", metavar="ID", help="run only the tests of rules that start with ID")
    add("--tabletop-update-goldens", action="store_true", help="rewrite golden playthroughs")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "rule(*ids): the ledger entries that this test proves")
    config.addinivalue_line("markers", f"{SWEEP}: a long test, run only with --tabletop-sweep")
    given = config.option
    seed = getattr(config, "workerinput", {}).get("tabletop_seed", given.tabletop_seed)
    runs.append(Run(seed or 0, given.tabletop_scale, given.tabletop_update_goldens))
    config.add_cleanup(runs.pop)  # type: ignore[arg-type]


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node: Any) -> None:
    """Every worker of pytest-xdist gets the same random seed."""
    node.workerinput["tabletop_seed"] = node.config.option.tabletop_seed


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    if config.option.tabletop_seed is not None:
        terminalreporter.write_line(f"Played with --tabletop-seed={config.option.tabletop_seed}")


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    rule, sweep = config.option.tabletop_rule, config.option.tabletop_sweep

    def wanted(item: pytest.Item) -> bool:
        marks = item.iter_markers("rule")
        if rule and not any(str(each).startswith(rule) for mark in marks for each in mark.args):
            return False
        return sweep or item.get_closest_marker(SWEEP) is None

    if left_out := [item for item in items if not wanted(item)]:
        config.hook.pytest_deselected(items=left_out)
        items[:] = filter(wanted, items)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup() -> None:
    runs[-1].scenarios = []


@pytest.hookimpl(trylast=True)
def pytest_runtest_call() -> None:
    """This comes after the test itself, and only if that passed."""
    __tracebackhide__ = True
    for each in runs[-1].scenarios or ():
        each.require_script_used()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> None:
    made = runs[-1].scenarios
    if made and call.when == "call" and call.excinfo is not None:
        item.add_report_section("call", "scenario", made[-1].story())
    if call.when == "teardown":
        runs[-1].scenarios = None
