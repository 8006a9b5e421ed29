"""Saves: versioned JSON that holds the checkpoint, the short tape and the history."""

from __future__ import annotations

import json
import warnings
from collections.abc import Callable
from hashlib import blake2b
from os import PathLike
from pathlib import Path
from typing import Any, Final, Literal

from attrs import field, frozen
from attrs.validators import ge

from tabletop_engine.core.chance import Seeded, Source
from tabletop_engine.core.codec import Codec, plain
from tabletop_engine.core.content import fingerprint
from tabletop_engine.core.context import Context
from tabletop_engine.core.decision import EVERYONE, Result
from tabletop_engine.core.effects import Effect
from tabletop_engine.core.errors import ReplayError, SaveError, SaveWarning, TabletopError, brief
from tabletop_engine.core.files import nesting_exceeds, read_text, replacing
from tabletop_engine.core.game import Game
from tabletop_engine.core.history import Gap, History, Private, Redeal, Saved
from tabletop_engine.core.kernel import NEVER, Checkpoint, Kernel
from tabletop_engine.core.log import Log
from tabletop_engine.core.packs import Pack
from tabletop_engine.core.registry import find_game
from tabletop_engine.core.rules import Rules, rules_for
from tabletop_engine.core.scheduler import Begin, Finish, Release

SAVE_FORMAT: Final = 1
MAX_SAVE_BYTES: Final = 64 * 2**20
MAX_NESTING: Final = 100

MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}
"""For each older format, the function that turns its data into the next format's."""


@frozen
class _Dice:
    mode: Literal["seeded", "explicit"]
    seed: str
    """Text, because other JSON tools round large integers."""
    cursor: int = field(validator=ge(0))


@frozen
class _Envelope:
    """The parts of a save that are the same in every game."""

    game: str
    built_in_content: str
    packs: tuple[Pack, ...]
    chance: _Dice
    decisions: int
    result: Result | None
    tape: tuple[Saved, ...]
    history_gap: str | None
    history: tuple[str | tuple[str, int], ...]


_CODEC = Codec()


def dumps(game: Game[Any]) -> str:
    """The game as JSON text. It holds every secret, and the seed of the future dice."""
    if not isinstance(game, Game):
        raise SaveError(f"Only a game can be saved, not {brief(game)}.")
    rules, source = game.rules, game.source
    checkpoint, tape = game.bookmark().shortest()
    if any(type(entry) is Redeal for entry in tape):
        raise SaveError(
            "A sample cannot be saved yet: until the effect in progress ends, the save would hold "
            "the true hidden cards. Play on a little first."
        )
    trace: list[Saved] = []
    if tape:
        tracer: Kernel = Context(rules, checkpoint, tape.copy(), Source(), None)
        tracer.trace = trace
        tracer.play(NEVER)
    entries = checkpoint.history.all_entries()
    gap = entries.pop(0).digest if entries and isinstance(entries[0], Gap) else None
    envelope = _Envelope(
        rules.spec.name,
        fingerprint(rules.spec),
        rules.packs,
        _Dice("seeded", str(source.seed), source.cursor)
        if isinstance(source, Seeded)
        else _Dice("explicit", "0", 0),
        checkpoint.decisions,
        checkpoint.result,
        tuple(trace),
        gap,
        tuple((str(e.value), e.seen_by) if type(e) is Private else str(e) for e in entries),
    )
    data = {
        "format": SAVE_FORMAT,
        **plain(envelope),
        "options": plain(rules.options, ordered=True),
        "state": plain(checkpoint.state, ordered=True),
        "stack": plain(checkpoint.stack, ordered=True),
    }
    return json.dumps({**data, "checksum": checksum(data)}, separators=(",", ":"))


def checksum(data: dict[str, Any]) -> str:
    """Detects damage and edits, whatever the layout of the JSON. It is not a signature."""

    def canonical(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: canonical(item) for key, item in value.items()}
        if isinstance(value, list):
            return [canonical(item) for item in value]
        return int(value) if isinstance(value, float) and value.is_integer() else value

    body = canonical({key: value for key, value in data.items() if key != "checksum"})
    return blake2b(json.dumps(body, sort_keys=True).encode(), digest_size=16).hexdigest()


def loads(text: str | bytes, *, log: bool = False) -> Game[Any]:
    """The game that `dumps` wrote. With `log`, it keeps events from here on."""
    data = _parsed(text)
    try:
        for version in range(data.pop("format"), SAVE_FORMAT):
            data = MIGRATIONS[version](data)
        kernel = _restored(data)
        game: Game[Any] = Game(kernel)
        game.check_invariants()
    except TabletopError as error:
        raise SaveError(f"This save cannot be opened: {error}") from None
    except (Warning, MemoryError):
        raise
    except Exception as error:  # rules that run on an impossible state can fail in any way
        raise SaveError(f"This save does not hold a valid game: {error!r}") from error
    kernel.log = Log() if log else None
    return game


def _parsed(text: str | bytes) -> dict[str, Any]:
    if not isinstance(text, (str, bytes)):
        raise SaveError(f"A save is JSON text, not {brief(text)}. For a file, use load(path).")
    if len(text) > MAX_SAVE_BYTES:
        raise SaveError(f"This save is larger than the limit of {MAX_SAVE_BYTES // 2**20} MB.")
    too_deep = SaveError(f"This save nests more than {MAX_NESTING} deep.")
    try:
        data = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except ValueError as error:
        raise SaveError(f"This is not a whole save: its JSON is broken ({error}).") from None
    except RecursionError:
        raise too_deep from None
    if nesting_exceeds(data, MAX_NESTING):
        raise too_deep
    if not isinstance(data, dict) or type(data.get("format")) is not int or data["format"] < 1:
        raise SaveError("This is not a save: it has no format number.")
    if data["format"] > SAVE_FORMAT:
        raise SaveError(
            f"This save has format {data['format']}, which is newer than this release reads "
            f"({SAVE_FORMAT}). Upgrade tabletop-engine."
        )
    if data.pop("checksum", None) != checksum(data):
        raise SaveError(
            "This save was damaged or edited: its checksum does not match. To set up a position "
            "of your own, use tabletop_engine.testing.scenario."
        )
    return data


def _restored(data: dict[str, Any]) -> Kernel:
    options, state, stack = data.pop("options"), data.pop("state"), data.pop("stack")
    saved = _CODEC.read(data, _Envelope)
    spec = find_game(saved.game)
    rules = rules_for(spec, plain(spec.codec.read(options, spec.options)), saved.packs)
    if saved.built_in_content != fingerprint(spec):
        message = f"The built-in content of {spec.name} has changed since this game was saved."
        warnings.warn(message, SaveWarning, stacklevel=3)
    entries: list[Any] = [Gap(saved.history_gap)] if saved.history_gap is not None else []
    entries += [
        each if isinstance(each, str) else each[0] if each[1] == EVERYONE else Private(*each)
        for each in saved.history
    ]
    checkpoint = Checkpoint(
        spec.codec.read(state, rules.state_class),
        spec.codec.read(stack, tuple[Effect, ...]),
        History(None, entries),
        saved.decisions,
        saved.result,
    )
    _check_stack(rules, checkpoint)
    kernel = _replayed(rules, checkpoint, list(saved.tape))
    if saved.chance.mode == "seeded":
        kernel.source = Seeded(int(saved.chance.seed), saved.chance.cursor)
        game: Game[Any] = Game(kernel)
        game.settle_chance()  # only a tape that was cut short can stop at a roll
        kernel = game.bookmark().kernel(game.source, None)
    return kernel


def _check_stack(rules: Rules, checkpoint: Checkpoint) -> None:
    state, stack = checkpoint.state, checkpoint.stack
    if checkpoint.result is not None:
        if len(checkpoint.result.returns) != rules.seats:
            raise SaveError("its result is for another number of seats")
        return
    for effect in stack:
        if isinstance(effect, (Begin, Finish)) and effect.phase not in rules.schedule.plans:
            raise SaveError(f"there is no phase {brief(effect.phase)}")
    if [effect.phase for effect in stack if isinstance(effect, Finish)] != state.phases:
        raise SaveError("its stack and its phases disagree")
    if sum(isinstance(effect, Release) for effect in stack) < len(state.scopes):
        raise SaveError("its stack and its scopes disagree")


def _replayed(rules: Rules, checkpoint: Checkpoint, tape: list[Saved]) -> Kernel:
    """Where a corrected rule makes the tape impossible, stop at the last answer that fits."""
    kernel: Kernel = Context(rules, checkpoint, list(tape), Source(), None)
    try:
        kernel.play(NEVER)
    except ReplayError:
        fits = max(kernel.position - 1, 0)
        lost = ", ".join(repr(entry.label) for entry in tape[fits:])
        message = f"The rules have changed since this save. These no longer apply: {lost}."
        warnings.warn(message, SaveWarning, stacklevel=4)
        kernel = Context(rules, checkpoint, list(tape[:fits]), Source(), None)
        kernel.play(NEVER)
    return kernel


def save(game: Game[Any], path: str | PathLike[str]) -> None:
    """Write a save. If that fails, an old file at `path` is left whole."""
    text = dumps(game)
    try:
        with replacing(Path(path)) as file:
            file.write(text)
    except (OSError, ValueError, TypeError) as error:
        raise SaveError(f"Cannot write {path}: {getattr(error, 'strerror', error)}.") from None


def load(path: str | PathLike[str], *, log: bool = False) -> Game[Any]:
    """Read a save. With `log`, the game keeps events from here on."""
    try:
        text = read_text(Path(path), MAX_SAVE_BYTES)
    except (OSError, ValueError, TypeError) as error:
        raise SaveError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    return loads(text, log=log)
