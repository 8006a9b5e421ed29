"""A small network that gives the chance to win, and its file, which is JSON and runs no code."""

from __future__ import annotations

import json
from functools import cached_property, lru_cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from attrs import frozen

from tabletop_engine.core.base.errors import SetupError
from tabletop_engine.core.base.files import read_text
from tabletop_engine.core.content.codec import Codec, DataError
from tabletop_engine.core.display.layout import Layout
from tabletop_engine.core.judging.inputs import Encode, Signs, names_of, observed, signs_of
from tabletop_engine.core.play.tables import Table

if TYPE_CHECKING:
    from numpy.typing import NDArray

MODEL_FORMAT: Final = 1
MAX_MODEL_BYTES: Final = 16 * 2**20


@frozen(kw_only=True, eq=False, slots=False)
class Model:
    """The log odds of a win are the first of some sums, plus a mix of the others that are above 0.

    An input for which it has no weights, such as a pack's new card, counts for nothing.
    """

    format: int = MODEL_FORMAT
    game: str
    version: int
    """That of the game's observations."""
    made_by: str
    """The command, with its seed."""
    party: bool
    """Whether all seats share one result."""
    bias: tuple[float, ...]
    """Where each sum starts."""
    mix: tuple[float, ...]
    weights: dict[str, tuple[float, ...]]
    """By the name of an input, what it adds to each sum."""

    def chances(self, table: Table[Any], seats: int, encode: Encode, signs: Signs) -> list[float]:
        import numpy as np  # slow to import, and most programs never need it

        observation = observed(encode, table, seats)
        places, values = observation.sparse()
        rows, matrix, bias, mix = self._arrays
        found = []
        for seat in [None] if self.party else range(seats):
            named = signs_of(signs, table, seat)
            sums = bias + values @ _by_place(self, observation.layout, seat)[places]
            sums += np.array([*named.values()]) @ matrix[[rows.get(name, -1) for name in named]]
            found.append(float(1 + np.tanh((sums[0] + np.maximum(sums[1:], 0) @ mix) / 2)) / 2)
        return found * seats if self.party else found

    @cached_property
    def _arrays(self) -> tuple[dict[str, int], NDArray[Any], NDArray[Any], NDArray[Any]]:
        """The last row of the matrix is for the inputs that it does not know."""
        import numpy as np

        matrix = np.array([*self.weights.values(), [0] * len(self.bias)], np.float32)
        rows = {name: row for row, name in enumerate(self.weights)}
        return rows, matrix, np.array(self.bias), np.array(self.mix)

    def as_json(self) -> str:
        """With a line for each input."""
        names = ("format", "game", "version", "made_by", "party", "bias", "mix")
        head = json.dumps({name: getattr(self, name) for name in names})
        lines = (json.dumps({n: w}, separators=(",", ":"))[1:-1] for n, w in self.weights.items())
        return head[:-1] + ', "weights": {\n' + ",\n".join(lines) + "\n}}\n"


@lru_cache(maxsize=128)
def _by_place(model: Model, layout: Layout, seat: int | None) -> NDArray[Any]:
    rows, matrix, _, _ = model._arrays
    return matrix[[rows.get(name, -1) for name in names_of(layout, seat)]]


def read_model(path: str | PathLike[str]) -> Model:
    try:
        data = json.loads(read_text(Path(path), MAX_MODEL_BYTES))
        if not isinstance(data, dict) or "weights" not in data:
            raise ValueError("it is not a file that `train` wrote")
        if data.get("format") != MODEL_FORMAT:
            raise ValueError(f"this release reads only format {MODEL_FORMAT}: upgrade")
        model: Model = Codec(()).read(data, Model)
        for row in (model.bias, *model.weights.values(), (0, *model.mix)):
            if len(row) != len(model.bias) or not all(abs(each) < 1e9 for each in row):
                raise ValueError("its weights are damaged")
    except (OSError, ValueError, RecursionError, DataError) as error:
        cause = getattr(error, "strerror", None) or error
        raise SetupError(f"Cannot read the model {path}: {cause}") from None
    return model


class LearnedValue:
    """For a game's `evaluate`: the model that it ships, which is read when it is first needed."""

    def __init__(self, path: Path, encode: Encode, signs: Signs) -> None:
        self.path, self._encode, self._signs = path, encode, signs

    @cached_property
    def model(self) -> Model:
        return read_model(self.path)

    def chances(self, table: Table[Any], seats: int) -> list[float]:
        """For each of the first `seats` seats."""
        return self.model.chances(table, seats, self._encode, self._signs)
