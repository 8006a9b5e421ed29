"""The base of a bot that plays by rules of thumb, and shows its weights and its scores."""

import tomllib
from collections.abc import Mapping
from math import isfinite
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any, Final, Generic

import attrs
from typing_extensions import TypeVar

from tabletop_engine.core.base.errors import SetupError, brief, choices
from tabletop_engine.core.base.files import read_text
from tabletop_engine.core.content.packs import fold
from tabletop_engine.core.model.actions import Action
from tabletop_engine.core.model.decision import Decision
from tabletop_engine.core.play.view import View

W = TypeVar("W", default=Any)
MAX_WEIGHTS_BYTES: Final = 2**20


def weight(value: float, meaning: str) -> float:
    """A field of a record of weights, with a line that `tabletop-engine weights` shows."""
    return attrs.field(default=value, metadata={"is": meaning})


class Heuristic(Generic[W]):
    """Takes the option with the best of its `scores`, and of equals the first.

    Args:
        weights: In place of the class's own: a record of that type, or a file that `tune` wrote.
        changes: Single weights, by name.
    """

    weights: W
    """A frozen attrs record of numbers."""

    def __init__(self, weights: W | str | PathLike[str] | None = None, **changes: float) -> None:
        if isinstance(weights, (str, PathLike)):
            self.weights = read_weights(self.weights, Path(weights))
        elif weights is not None:
            if not isinstance(weights, kind := type(self.weights)):
                raise SetupError(f"weights is a {kind.__name__} or a file, not {brief(weights)}.")
            self.weights = weights
        if changes:
            self.weights = reweighted(self.weights, changes)

    def scores(self, view: View[Any]) -> Mapping[Action, float]:
        """How good each legal action looks. Scores compare within one decision only."""
        raise NotImplementedError(f"{type(self).__name__} needs a method `scores`")

    def choose(self, view: View[Any]) -> Action:
        own_decision(view)
        scores = self.scores(view)
        return max(scores, key=scores.__getitem__)


def own_decision(view: View[Any]) -> Decision:
    if not isinstance(view, View):
        raise SetupError(f"A bot takes a view, such as game.view(0), not {brief(view)}.")
    if view.decision is None or view.decision.seat != view.seat:
        raise SetupError(f"Seat {view.seat} has nothing to decide.")
    return view.decision


def weights_in(record: Any) -> dict[str, float]:
    """The fields of a record of weights that are numbers."""
    values = attrs.asdict(record, recurse=False)
    return {name: value for name, value in values.items() if _is_number(value)}


def reweighted(record: Any, changes: Mapping[str, Any]) -> Any:
    known = weights_in(record)
    for name, value in changes.items():
        if name not in known:
            raise SetupError(f"There is no weight {brief(name)}. {choices(name, known)}")
        if not _is_number(value):
            raise SetupError(f"The weight {name} must be a number, not {brief(value)}.")
    return attrs.evolve(record, **changes)


def read_weights(record: Any, path: Path) -> Any:
    """`record` with the weights of a TOML file."""
    try:
        typed = tomllib.loads(read_text(path, MAX_WEIGHTS_BYTES).replace("\N{NO-BREAK SPACE}", " "))
        changes = {fold(name): value for name, value in typed.items()}
        if not changes:
            raise ValueError("there are no weights in it")
        if len(changes) < len(typed):
            raise ValueError("a weight is given twice, in different spellings")
        return reweighted(record, changes)
    except (OSError, ValueError, RecursionError, SetupError) as error:
        raise SetupError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


def _is_number(value: object) -> bool:
    is_real = isinstance(value, Real) and not isinstance(value, bool)
    return is_real and abs(value) < 1e300 and isfinite(value)  # type: ignore[arg-type]
