"""What the pytest plugin's switches say. Outside pytest, they are all off."""

import sys
from math import ceil
from types import SimpleNamespace
from typing import Any, Final

_NO_SWITCHES: Final = SimpleNamespace(seed=0, scale=1.0, update_goldens=False, scenarios=None)

while_mutating = SimpleNamespace(shrink=True, remember=True)
"""A process that tries a planted fault turns these off: its failures are no user's."""


def switches() -> Any:
    runs = getattr(sys.modules.get("pytest_tabletop_engine"), "runs", None)
    return runs[-1] if runs else _NO_SWITCHES


def scaled(count: int) -> int:
    scale: float = switches().scale
    return ceil(count * scale)
