"""A game's declaration together with one choice of options and content."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import Any, Generic

from attrs import evolve

from tabletop_engine.core.base.errors import SetupError
from tabletop_engine.core.content.codec import DataError, plain
from tabletop_engine.core.content.loading import load_content
from tabletop_engine.core.content.packs import Pack
from tabletop_engine.core.display.layout import Layout
from tabletop_engine.core.flow.free_moves import FreeMoves
from tabletop_engine.core.flow.history import History
from tabletop_engine.core.flow.scheduler import HALT, Schedule
from tabletop_engine.core.flow.tape import Checkpoint
from tabletop_engine.core.model.catalogue import Catalogue
from tabletop_engine.core.model.cloning import cloner
from tabletop_engine.core.model.position import C, O, S
from tabletop_engine.core.play.registry import packed, unpacked
from tabletop_engine.core.play.spec import GameSpec


class Rules(Generic[S, C, O]):
    """Never changes, so every game with the same options and content shares one."""

    content: C
    options: O
    seats: int
    max_decisions: int
    schedule: Schedule
    free_moves: FreeMoves
    prompts: Mapping[str, str]
    endings: Mapping[str, str]
    clone_state: Callable[[Any], S]
    layout: Layout | None = None
    """Of an observation, once `layout_of` has worked it out."""

    def __init__(
        self, spec: GameSpec[S, C, O], options: dict[str, Any], packs: tuple[Pack, ...], saved: bool
    ) -> None:
        self.spec = spec
        self.packs = packs
        self._saved = saved
        try:
            self.options = spec.codec.read(options, spec.options)
        except DataError as error:
            raise SetupError(f"Wrong option for {spec.name}: {error}") from None
        self.content, self.slips = load_content(spec, packs, saved=saved)
        if spec.check_options and (wrong := list(spec.check_options(self.content, self.options))):
            raise SetupError(f"Wrong option for {spec.name}: " + "\n".join(wrong))
        self.seats = spec.seats(self.options)
        self.every_seat = range(self.seats)
        self.max_decisions = self.options.max_decisions  # type: ignore[attr-defined]
        self.schedule = spec.schedule
        self.free_moves = spec.free_moves
        if self.options.windows == "every":  # type: ignore[attr-defined]
            self.free_moves = evolve(spec.free_moves, narrowing=None)
        self.endings = spec.endings
        self.prompts = {**spec.decisions, HALT: "The scenario stops here. Pass to play on."}
        self._blank = spec.new_state(self.content, self.options)
        self.state_class: type = type(self._blank)
        self.clone_state = cloner(self.state_class)  # type: ignore[arg-type]

    def blank_state(self) -> S:
        """The state before set-up."""
        return self.clone_state(self._blank)

    def start(self) -> Checkpoint:
        return Checkpoint(self._blank, self.schedule.start(), History(None, ()))

    def with_max_decisions(self, limit: int) -> Rules[S, C, O]:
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
    spec: GameSpec[S, C, O],
    options: Mapping[str, Any],
    packs: tuple[Pack, ...] = (),
    *,
    saved: bool = False,
) -> Rules[S, C, O]:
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


def forget_rules() -> None:
    """Make them afresh from now on, as after a change to the code that they were made with."""
    _cached.cache_clear()


def _unpickled(
    spec: str | bytes, options: dict[str, Any], packs: tuple[Pack, ...], saved: bool
) -> Rules:
    return rules_for(unpacked(spec), options, packs, saved=saved)
