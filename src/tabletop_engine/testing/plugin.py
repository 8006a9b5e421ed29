"""The pytest plugin: the `rule` and `sweep` marks, and strict scenarios."""

from collections.abc import Generator

import pytest

from tabletop_engine.testing import golden, scenarios


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("tabletop-engine")
    group.addoption("--sweep", action="store_true", help="also run the long tests marked sweep")
    group.addoption("--rule", metavar="ID", help="run only the tests of rules that start with ID")
    group.addoption("--update-goldens", action="store_true", help="rewrite golden playthroughs")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "rule(*ids): the ledger entries that this test proves")
    config.addinivalue_line("markers", "sweep: a long test, which runs only with --sweep")
    golden.updating[:] = [config.getoption("--update-goldens")]


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    rule, sweep = config.getoption("--rule"), config.getoption("--sweep")

    def wanted(item: pytest.Item) -> bool:
        ids = [str(each) for mark in item.iter_markers("rule") for each in mark.args]
        if rule and not any(each.startswith(rule) for each in ids):
            return False
        return sweep or item.get_closest_marker("sweep") is None

    if left_out := [item for item in items if not wanted(item)]:
        config.hook.pytest_deselected(items=left_out)
        items[:] = filter(wanted, items)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    __tracebackhide__ = True
    made = item.stash.get(_MADE, [])
    try:
        yield
    except BaseException:
        if made:
            item.add_report_section("call", "scenario", made[-1].story())
        raise
    for each in made:
        each.require_script_used()


_MADE = pytest.StashKey[list[scenarios.Scenario]]()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Generator[None, object, object]:
    scenarios.in_this_test.append(item.stash.setdefault(_MADE, []))
    try:
        return (yield)
    finally:
        scenarios.in_this_test.pop().clear()
