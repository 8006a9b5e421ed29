"""A pytest suite, as `mutate` runs it."""

from __future__ import annotations

import io
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from importlib.util import find_spec

import pytest
from attrs import frozen

from tabletop_engine.core.base.errors import SetupError
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.testing.mutating.mutation import Catch


@frozen
class PytestSuite:
    rules: Rules
    arguments: tuple[str, ...]
    shrink = False
    whole_test = ""

    def collect(self) -> None:
        """Raise `SetupError` if there is nothing to run. This also spares each fork its imports."""
        status, printed = _pytest([*self.arguments, "--collect-only"], _Plugin(None, print))
        if status != pytest.ExitCode.OK:
            raise SetupError(f"pytest cannot collect any tests:\n{printed.strip()[-2000:]}")

    def run(self, only: Sequence[str] | None, begin: Callable[[str], None]) -> Catch | None:
        plugin = _Plugin(only, begin)
        status, printed = _pytest([*self.arguments, "-x"], plugin)
        if status == pytest.ExitCode.OK:
            return None
        return Catch(plugin.failed or printed.strip().rpartition("\n")[2])

    def order(self, seconds: dict[str, float]) -> list[str]:
        """The quickest first."""
        return sorted(seconds, key=seconds.__getitem__)


def _pytest(arguments: list[str], plugin: _Plugin) -> tuple[int, str]:
    printed = io.StringIO()
    with redirect_stdout(printed), redirect_stderr(printed):
        status = pytest.main([*arguments, "-q", "--tb=no"], plugins=[plugin])
    return status, printed.getvalue()


class _Plugin:
    def __init__(self, only: Sequence[str] | None, begin: Callable[[str], None]) -> None:
        self._only, self._begin = only, begin
        self.failed = ""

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

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        if self._only is not None:
            by_id = {item.nodeid: item for item in items}
            items[:] = [by_id[test] for test in self._only if test in by_id]

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self._begin(nodeid)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed and not self.failed:
            self.failed = f"{report.nodeid} failed"
