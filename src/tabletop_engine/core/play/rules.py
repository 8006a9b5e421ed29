"""A game's declaration together with one choice of options and content."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any

from tabletop_engine.core.base.errors import SetupError
from tabletop_engine.core.content.codec import DataError, plain
from tabletop_engine.core.content.loading import load_content
from tabletop_engine.core.content.packs import Pack
from tabletop_engine.core.flow.history import History
from tabletop_engine.core.flow.kernel import Checkpoint
from tabletop_engine.core.flow.scheduler import HALT
from tabletop_engine.core.model.catalogue import Catalogue
from tabletop_engine.core.model.cloning import cloner
from tabletop_engine.core.play.registry import packed, unpacked
from tabletop_engine.core.play.spec import GameSpec


class Rules:
    """Never changes, so every game with the same options and content shares one."""

    def __init__(
        self, spec: GameSpec, options: dict[str, Any], packs: tuple[Pack, ...], saved: bool
    ) -> None:
        self.spec = spec
        self.packs = packs
        self._saved = saved
        try:
            self.options: Any = spec.codec.read(options, spec.options)
        except DataError as error:
            raise SetupError(f"Wrong option for {spec.name}: {error}") from None
        self.content: Any = load_content(spec, packs, saved=saved)
        if spec.check_options and (wrong := list(spec.check_options(self.content, self.options))):
            raise SetupError(f"Wrong option for {spec.name}: " + "\n".join(wrong))
        self.seats = spec.seats(self.options)
        self.max_decisions: int = self.options.max_decisions
        self.schedule = spec.schedule
        self.prompts = {**spec.decisions, HALT: "The scenario stops here. Pass to play on."}
        self._blank = spec.new_state(self.content, self.options)
        self.state_class: type = type(self._blank)
        self.clone_state = cloner(self.state_class)  # type: ignore[arg-type]

    def blank_state(self) -> Any:
        """The state before set-up."""
        return self.clone_state(self._blank)

    def start(self) -> Checkpoint:
        return Checkpoint(self._blank, self.schedule.start(), History(None, ()))

    def with_max_decisions(self, limit: int) -> Rules:
        """These rules, for fitting an old game's answers, of which there may be more by now."""
        rules = object.__new__(Rules)
        vars(rules).update(vars(self), max_decisions=limit)
        return rules

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.spec.catalogue(self.content, self.options))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (packed(self.spec), plain(self.options), self.packs, self._saved)


def rules_for(
    spec: GameSpec, options: Mapping[str, Any], packs: tuple[Pack, ...] = (), *, saved: bool = False
) -> Rules:
    """`saved` says that the packs come from a save."""
    for name, value in options.items():
        try:
            plain(value)
        except (TypeError, RecursionError):
            raise SetupError(
                f"Wrong option for {spec.name}: {name} must be made of numbers, text, lists "
                f"and dicts, not {type(value).__name__}."
            ) from None
    return _cached(spec, json.dumps(plain(options)), packs, saved and bool(packs))


@lru_cache(maxsize=256)
def _cached(spec: GameSpec, options: str, packs: tuple[Pack, ...], saved: bool) -> Rules:
    return Rules(spec, json.loads(options), packs, saved)


def _unpickled(
    spec: str | bytes, options: dict[str, Any], packs: tuple[Pack, ...], saved: bool
) -> Rules:
    return rules_for(unpacked(spec), options, packs, saved=saved)
