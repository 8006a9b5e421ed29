"""A pytest suite, as `mutate` runs it."""

from __future__ import annotations

import io
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from importlib.util import find_spec
from itertools import zip_longest
from typing import TypeVar

import pytest
from attrs import frozen

from tabletop_engine.core.base.errors import SetupError
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.testing.mutating.mutation import Catch

T = TypeVar("T")
_collected: list[_Plugin] = []
"""The pytest run that this process, or the one that it was forked from, is in the middle of."""


@frozen
class PytestSuite:
    rules: Rules
    arguments: tuple[str, ...]
    shrink = False
    whole_test = ""

    def while_collected(self, work: Callable[[], T]) -> T:
        """Collect the tests and do `work`, whose forks then need not collect them again."""
        results: list[T] = []
        raised: list[Exception] = []
        stderr = sys.stderr

        def with_the_tests(plugin: _Plugin) -> None:
            _collected.append(plugin)
            try:
                with redirect_stderr(stderr):
                    results.append(work())
            except Exception as error:  # pytest would report it as its own
                raised.append(error)
            finally:
                _collected.pop()

        printed = io.StringIO()
        with redirect_stdout(printed), redirect_stderr(printed):
            pytest.main([*self.arguments, "-xq", "--tb=no"], plugins=[_Plugin(with_the_tests)])
        if raised:
            raise raised[0]
        if not results:
            raise SetupError(
                f"pytest cannot collect any tests:\n{printed.getvalue().strip()[-2000:]}"
            )
        return results[0]

    def run(self, only: Sequence[str] | None, begin: Callable[[str], None]) -> Catch | None:
        if _collected:
            return _collected[-1].run(only, begin)
        try:
            return self.while_collected(lambda: self.run(only, begin))
        except SetupError as error:  # the fault breaks a test module as it is imported
            return Catch(str(error).rpartition("\n")[2])

    def order(self, seconds: dict[str, float]) -> list[str]:
        """The quickest first."""
        return sorted(seconds, key=seconds.__getitem__)


class _Plugin:
    def __init__(self, with_the_tests: Callable[[_Plugin], None]) -> None:
        self._with_the_tests = with_the_tests
        self._items: dict[str, pytest.Item] = {}
        self._failed = ""

    def run(self, only: Sequence[str] | None, begin: Callable[[str], None]) -> Catch | None:
        items = [self._items[test] for test in only or self._items if test in self._items]
        for item, following in zip_longest(items, items[1:]):
            begin(item.nodeid)
            # Nobody reads the traceback, which takes longer to make than most tests to run.
            item.repr_failure = lambda *_, **__: ""  # type: ignore[method-assign]
            item.config.hook.pytest_runtest_protocol(item=item, nextitem=following)
            if self._failed:
                return Catch(f"{self._failed} failed")
        return None

    @pytest.hookimpl(tryfirst=True)
    def pytest_cmdline_main(self, config: pytest.Config) -> None:
        """The fault is in this process alone, so pytest-xdist must start no others."""
        if hasattr(config.option, "numprocesses"):
            config.option.numprocesses, config.option.dist, config.option.tx = 0, "no", []

    @pytest.hookimpl(trylast=True)
    def pytest_configure(self, config: pytest.Config) -> None:
        """A planted failure is not shrunk, nor kept for `--last-failed` or by Hypothesis."""
        if hasattr(config, "cache"):
            config.cache.set = lambda key, value: None  # type: ignore[method-assign]
        if find_spec("hypothesis"):
            from hypothesis import Phase, settings

            phases = [Phase.explicit, Phase.generate]
            quick = settings(database=None, derandomize=True, deadline=None, phases=phases)
            settings.register_profile("tabletop-mutate", quick)
            settings.load_profile("tabletop-mutate")

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if session.items and not session.testsfailed:
            self._items = {item.nodeid: item for item in session.items}
            if temporary := getattr(session.config, "_tmp_path_factory", None):
                temporary.getbasetemp()  # or each fork would leave a folder of its own
            self._with_the_tests(self)
        return True

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed:
            self._failed = self._failed or report.nodeid
