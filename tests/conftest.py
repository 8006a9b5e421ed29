import gc
import os
import sys

import pytest
from hypothesis import settings

pytest_plugins = ["pytester"]

# A loaded machine must not fail a test, and the same examples are drawn on every run.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Otherwise each process that a test starts would compile the library again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(autouse=True, scope="session")
def spare_the_collector():
    """Walking the collected tests and the games' content again and again is a tenth of a run."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


@pytest.fixture(autouse=True)
def forget_temporary_modules(tmp_path_factory, monkeypatch):
    """A module that one test writes must not answer the next test's import of that name."""
    monkeypatch.setattr(sys, "path", sys.path.copy())
    known, temporary = set(sys.modules), str(tmp_path_factory.getbasetemp())
    yield
    for name in set(sys.modules) - known:
        if (getattr(sys.modules[name], "__file__", None) or "").startswith(temporary):
            del sys.modules[name]
