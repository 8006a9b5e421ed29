"""Saving a game, and opening it again under rules that may have been corrected since."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from tabletop_engine.core.base.errors import SaveError, SaveWarning, TabletopError, brief
from tabletop_engine.core.base.files import read_text, replacing
from tabletop_engine.core.base.records import describe
from tabletop_engine.core.content.codec import Codec, plain
from tabletop_engine.core.content.loading import fingerprint
from tabletop_engine.core.content.packs import Pack
from tabletop_engine.core.flow.context import Effect
from tabletop_engine.core.flow.history import Answer, Gap, History, Redeal, as_answer
from tabletop_engine.core.flow.kernel import NEVER, Kernel
from tabletop_engine.core.flow.log import Log
from tabletop_engine.core.flow.scheduler import Begin, Finish, Release
from tabletop_engine.core.flow.tape import Checkpoint
from tabletop_engine.core.model.decision import CHANCE, EVERYONE, Decision
from tabletop_engine.core.model.position import C, O, S
from tabletop_engine.core.pieces.chance import Seeded, Source
from tabletop_engine.core.play.bookmark import Bookmark
from tabletop_engine.core.play.fitting import fit, is_newer_than_format_1
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.invariants import check_invariants, invariants_kept
from tabletop_engine.core.play.rules import Rules, rules_for
from tabletop_engine.core.play.spec import GameSpec
from tabletop_engine.core.storage.declarations import declaration_of, find_declaration
from tabletop_engine.core.storage.save_format import (
    MAX_SAVE_BYTES,
    Envelope,
    PendingQuestion,
    Question,
    SavedAnswer,
    SavedChance,
    in_current_format,
    sealed,
    unsealed,
)

_CODEC = Codec()


def dumps(game: Game[Any]) -> str:
    """The game as JSON text. It holds every secret, and the seed of the future dice."""
    if not isinstance(game, Game):
        raise SaveError(f"Only a game can be saved, not {brief(game)}.")
    rules, spec, source, table = game.rules, game.rules.spec, game.source, game.table()
    checkpoint, tape = game.bookmark().shortest()
    if any(type(entry) is Redeal for entry in tape):
        raise SaveError(
            "A sample cannot be saved yet: until the effect in progress ends, the save would hold "
            "the true hidden cards. Play on a little first."
        )
    entries = checkpoint.history.all_entries()
    gap = entries.pop(0).digest if entries and isinstance(entries[0], Gap) else None
    history, questions, asked = _written_history(entries)
    envelope = Envelope(
        game=spec.name,
        declaration=declaration_of(spec),
        revision=len(spec.upgrades.migrations),
        built_in_content=fingerprint(spec),
        packs=tuple(Pack(pack.name, pack.text) for pack in rules.packs),
        chance=SavedChance("seeded", str(source.seed), source.cursor)
        if isinstance(source, Seeded)
        else SavedChance("explicit", "0", 0),
        decisions=checkpoint.decisions,
        result=checkpoint.result,
        tape=tuple(SavedAnswer(a.seat or 0, a.kind, a.label) for a in map(as_answer, tape)),
        pending=_question(game.decision),
        invariants=invariants_kept(spec.invariants, table),
        history_gap=gap,
        history=history,
        questions=questions,
        asked=asked,
    )
    state, now = plain(checkpoint.state, ordered=True), plain(table.state, ordered=True)
    return sealed(
        {
            **plain(envelope),
            "options": plain(rules.options, ordered=True),
            "state": state,
            "stack": plain(checkpoint.stack, ordered=True),
            "table": {name: value for name, value in now.items() if value != state[name]},
        }
    )


def _question(decision: Decision | None) -> PendingQuestion | None:
    if decision is None:
        return None
    options = tuple(map(str, decision.options))
    return PendingQuestion(decision.seat, decision.kind, options, describe(decision.about))


def _is_asked(saved: PendingQuestion | None, decision: Decision | None, exactly: bool) -> bool:
    """A corrected rule may have changed a question's options, or what it is about."""
    now = _question(decision)
    if saved is None or now is None:
        return saved is now
    alike = now.about == saved.about and set(now.options) >= set(saved.options)
    return (now.seat, now.kind) == (saved.seat, saved.kind) and (alike or not exactly)


def _written_history(
    entries: Iterable[Any],
) -> tuple[tuple[str | tuple[str, int], ...], tuple[Question, ...], tuple[int | None, ...]]:
    """The labels, the distinct questions, and the number of the question that took each label."""
    labels: list[str | tuple[str, int]] = []
    numbers: dict[tuple[int, str], int] = {}
    asked: list[int | None] = []
    for seat, kind, value, seen_by in map(as_answer, entries):
        labels.append(str(value) if seen_by == EVERYONE else (str(value), seen_by))
        asked.append(None if seat is None else numbers.setdefault((seat, kind), len(numbers)))
    return tuple(labels), tuple(Question(*each) for each in numbers), tuple(asked)


def _read_history(saved: Envelope) -> Iterator[Any]:
    if saved.history_gap is not None:
        yield Gap(saved.history_gap)
    for entry, number in zip(saved.history, saved.asked, strict=True):
        label, seen_by = (entry, EVERYONE) if isinstance(entry, str) else entry
        if number is None:
            yield Answer(None, "", label, seen_by)
        else:
            yield Answer(saved.questions[number].seat, saved.questions[number].kind, label, seen_by)


def loads(
    text: str | bytes, *, game: str | GameSpec[S, C, O] | None = None, log: bool = False
) -> Game[S, C, O]:
    """The game that `dumps` wrote.

    Args:
        text: The save.
        game: The declaration to open it under. One that was played under your own needs it.
        log: Whether to keep events from here on.
    """
    return _opened(text, game, log)


def _opened(text: str | bytes, declaration: str | GameSpec | None, log: bool) -> Game[Any]:
    data = unsealed(text)
    try:
        game, changes = _restored(in_current_format(data), declaration)
    except TabletopError as error:
        raise SaveError(f"This save cannot be opened: {error}") from None
    except MemoryError:
        raise
    except Exception as error:  # rules that run on an impossible state can fail in any way
        raise SaveError(f"This save does not hold a valid game: {error!r}") from error
    for change in changes:
        warnings.warn(change, SaveWarning, stacklevel=3)
    return Game(game.bookmark().kernel(game.source, Log() if log else None))


def _restored(data: dict[str, Any], given: str | GameSpec | None) -> tuple[Game[Any], list[str]]:
    """The game, and a line for each thing that has changed since it was saved."""
    spec = find_declaration(data["game"], data["declaration"], given)
    migrations = spec.upgrades.migrations
    if data["revision"] > len(migrations):
        raise SaveError(f"it was played under newer rules of {spec.name} than these. Upgrade.")
    for migrate in migrations[data["revision"] :]:
        migrate(data)
    options, state, stack, table = map(data.pop, ("options", "state", "stack", "table"))
    saved, codec = _CODEC.read(data, Envelope), spec.save_codec
    rules = rules_for(spec, plain(codec.read(options, spec.options)), saved.packs, saved=True)
    checkpoint = Checkpoint(
        codec.read(state, rules.state_class),
        codec.read(stack, tuple[Effect, ...]),
        History(None, list(_read_history(saved))),
        saved.decisions,
        saved.result,
    )
    _check_stack(rules, checkpoint)
    game, changes = _resumed(rules, checkpoint, saved, None if table is None else state | table)
    if not changes and saved.revision == len(migrations):
        # Only those that held when it was saved: half-way through a rule, some need not.
        check_invariants([i for i in spec.invariants if i.id in saved.invariants], game.table())
    if saved.chance.mode == "seeded":
        game.settle_chance(Seeded(int(saved.chance.seed), saved.chance.cursor))
    if saved.built_in_content != fingerprint(spec):
        changes.append(f"The built-in content of {spec.name} has changed since this was saved.")
    return game, changes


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


def _resumed(
    rules: Rules, checkpoint: Checkpoint, saved: Envelope, table: dict[str, Any] | None
) -> tuple[Game[Any], list[str]]:
    """Play the tape to the saved `table`, which format 1 did not record."""

    def arrived(moment: Bookmark, exactly: bool = True) -> bool:
        if table is not None:
            asked = _is_asked(saved.pending, moment.pending, exactly)
            return asked and _holds(plain(moment.state(), ordered=True), table)
        if moment.pending is None:
            return saved.result is not None
        if moment.pending.seat == CHANCE:
            return saved.chance.mode == "explicit"
        return not is_newer_than_format_1(moment)

    answers = [Answer(each.seat, each.kind, each.label) for each in saved.tape]
    bare = checkpoint._replace(history=History(None, ()))
    found = fit(rules, bare, answers, arrived, format_1=table is None)
    if not found.arrived and table is not None:
        found = fit(rules, bare, answers, partial(arrived, exactly=False))
    tape = found.moment.entries()
    # An answer that was taken for granted brings the limit on decisions no nearer.
    decisions = checkpoint.decisions + _choices(answers[: found.used]) - _choices(tape)
    kernel = Kernel(rules, checkpoint._replace(decisions=decisions), tape, Source(), None)
    kernel.play(NEVER)
    if found.arrived:
        return Game(kernel), []
    lost = ", ".join(repr(answer.label) for answer in answers[found.used :])
    result = f"These no longer apply: {lost}." if lost else "Its moves lead to another table."
    return Game(kernel), [f"The rules have changed since this save. {result}"]


def _choices(entries: Sequence[Any]) -> int:
    return sum(as_answer(entry).seat != CHANCE for entry in entries)


def _holds(now: Any, saved: Any) -> bool:
    """Whether two pieces of plain data agree, but for fields that were added since."""
    if isinstance(now, dict) and isinstance(saved, dict):
        return all(name in now and _holds(now[name], value) for name, value in saved.items())
    if isinstance(now, list) and isinstance(saved, list) and now != saved:
        return len(now) == len(saved) and all(map(_holds, now, saved))
    return bool(now == saved)


def save(game: Game[Any], path: str | PathLike[str]) -> None:
    """Write a save. If that fails, or the file at `path` is read-only, that file is left whole."""
    text = dumps(game)
    try:
        with replacing(Path(path)) as file:
            file.write(text)
    except (OSError, ValueError, TypeError) as error:
        raise SaveError(f"Cannot write {path}: {getattr(error, 'strerror', error)}.") from None


def load(
    path: str | PathLike[str], *, game: str | GameSpec[S, C, O] | None = None, log: bool = False
) -> Game[S, C, O]:
    """Read a save from a file. The other arguments are those of `loads`."""
    try:
        text = read_text(Path(path), MAX_SAVE_BYTES)
    except (OSError, ValueError, TypeError) as error:
        raise SaveError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    return _opened(text, game, log)
