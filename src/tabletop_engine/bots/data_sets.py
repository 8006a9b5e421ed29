"""Every decision of a game as arrays, and a folder of such games that NumPy reads by itself."""

from __future__ import annotations

import json
import os
from array import array
from io import BytesIO
from pathlib import Path
from typing import Any, Final

from tabletop_engine.core.base.errors import SetupError
from tabletop_engine.core.base.files import read_text, replacing, replacing_bytes
from tabletop_engine.core.content.codec import plain
from tabletop_engine.core.content.loading import fingerprint
from tabletop_engine.core.model.actions import Action
from tabletop_engine.core.model.decision import Decision
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.core.play.view import layout_of

ABOUT: Final = "about.json"
DATA_FORMAT: Final = 1
_MAX_ABOUT_BYTES: Final = 64 * 2**20


class DecisionRecorder:
    """Follows one game."""

    def __init__(self, game: Game[Any], seed: int) -> None:
        self._game, self._seed = game, seed
        self._kinds = {kind: number for number, kind in enumerate(game.rules.prompts)}
        self._columns = {name: array("i") for name in ("seat", "kind", "action", "legal")}
        self._legal_starts, self._places, self._values = [0], list[Any](), list[Any]()

    def note(self, decision: Decision, choice: Action) -> None:
        columns, id_of = self._columns, self._game.catalogue.id
        columns["seat"].append(decision.seat)
        columns["kind"].append(self._kinds[decision.kind])
        columns["action"].append(id_of(choice))
        columns["legal"].extend(sorted(map(id_of, decision.options)))
        self._legal_starts.append(len(columns["legal"]))
        places, values = self._game.view(decision.seat).encode().sparse()
        self._places.append(places)
        self._values.append(values)

    def as_npz(self, bots: tuple[str, ...]) -> bytes:
        import numpy as np

        result, columns = self._game.result, self._columns
        assert result is not None
        arrays: dict[str, Any] = {
            "seed": str(self._seed) if abs(self._seed) >= 2**63 else self._seed,
            "bots": bots,
            "ending": result.ending,
            "returns": np.array(result.returns, np.float32),
            **{name: np.array(column, np.int32) for name, column in columns.items()},
            "legal_starts": np.array(self._legal_starts, np.int32),
            "places": np.concatenate([np.zeros(0, np.int32), *self._places], dtype=np.int32),
            "values": np.concatenate([np.zeros(0, np.float32), *self._values]),
            "starts": np.cumsum([0, *map(len, self._places)], dtype=np.int32),
        }
        np.savez_compressed(file := BytesIO(), **arrays)
        return file.getvalue()


class DataSet:
    """A file for each game, written in one step, so that a stop of any kind loses no other."""

    def __init__(self, path: str | os.PathLike[str], rules: Rules, seeds: range) -> None:
        self._folder, about = Path(path), _about(rules)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            if (file := self._folder / ABOUT).exists():
                self._check(json.loads(read_text(file, _MAX_ABOUT_BYTES)), about)
            for each in self._folder.glob("seed-*.npz"):
                if (seed := each.stem.removeprefix("seed-")).lstrip("-").isdecimal() and int(
                    seed
                ) in seeds:
                    raise ValueError(f"it has the game of seed {seed}. Start from a later seed")
            with replacing(file) as written:
                json.dump(about, written)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise SetupError(f"Cannot record in {path}: {cause}.") from None

    def _check(self, found: Any, about: dict[str, Any]) -> None:
        for name, value in about.items():
            if not isinstance(found, dict) or found.get(name) != value:
                raise ValueError(
                    f"its {ABOUT} is of games that differ in {name}. Choose another folder"
                )

    def add(self, seed: int, data: bytes) -> None:
        with replacing_bytes(self._folder / f"seed-{seed}.npz") as file:
            file.write(data)


def _about(rules: Rules) -> dict[str, Any]:
    layout = layout_of(rules)
    parts = {
        name: {
            "start": part.place.start,
            "axes": {a: [*map(str, each)] for a, each in part.axes.items()},
        }
        for name, part in layout.parts.items()
    }
    return {
        "format": DATA_FORMAT,
        "game": rules.spec.name,
        "version": rules.spec.version,
        "options": plain(rules.options),
        "content": [fingerprint(rules.spec), *(pack.text for pack in rules.packs)],
        "kinds": [*rules.prompts],
        "actions": [*map(str, rules.catalogue)],
        "labels": layout.labels,
        "parts": parts,
    }
