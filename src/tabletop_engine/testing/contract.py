"""The contract that every game passes, ours or an outsider's."""

from __future__ import annotations

import pickle
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from subprocess import CalledProcessError
from typing import Any, Final

from tabletop_engine.core.base.errors import IllegalActionError, require_count
from tabletop_engine.core.base.records import Described, find_all
from tabletop_engine.core.content.codec import plain
from tabletop_engine.core.content.packs import ContentSource
from tabletop_engine.core.display.features import Features
from tabletop_engine.core.flow.kernel import NEVER, Kernel
from tabletop_engine.core.model.actions import Action, find_label
from tabletop_engine.core.model.decision import CHANCE, EVERYONE, TRUNCATED, Decision
from tabletop_engine.core.pieces.chance import Seeded, Source
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.registry import find_game
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.core.play.spec import GameSpec
from tabletop_engine.core.storage.saves import dumps, loads
from tabletop_engine.testing.coverage import Coverage
from tabletop_engine.testing.failures import ContractError
from tabletop_engine.testing.fresh import CannotBeSent, fingerprint, fingerprints_elsewhere
from tabletop_engine.testing.lint import lint_rules
from tabletop_engine.testing.rule_code import rule_modules
from tabletop_engine.testing.secrecy import (
    check_deck_names,
    check_hidden_answer,
    check_sample,
    difference,
)
from tabletop_engine.testing.switches import scaled, switches
from tabletop_engine.testing.watched_play import play_watched, rules_by_seed, rules_of_variants
from tabletop_engine.testing.watching import Watcher

_LEAST_GAMES: Final = 4
_STEPS_IF_TRUNCATED: Final = 2000
_ALWAYS_FIRST: Final = 2
"""However large `every` is, this many decisions of each kind get all the checks."""


def check_game(
    game: str | GameSpec,
    /,
    *,
    games: int | None = None,
    seed: int | None = None,
    every: int = 1,
    content: ContentSource = None,
    **options: Any,
) -> Coverage:
    """Play games under a mix of bots, and test all that tools rely on at each decision.

    Args:
        game: A name from `list_games`, or a declaration.
        games: How many. By default one for each of the game's variants, and at least four.
        seed: Of the first game. By default 0, or what pytest's `--tabletop-seed` says.
        every: Make the costly checks (all actions, saves, samples) only this often.
        content: Packs, as for `new_game`.
        options: With any, only these options are played, in place of all the variants.

    Returns:
        What came up, and the cards, events and endings that never did.
    """
    spec = find_game(game)
    if games is None:
        games = max(_LEAST_GAMES, 0 if options else len(spec.variants))
    require_count("games", games)
    require_count("every", every)
    spec.check_vocabulary()
    if (
        faults := list(lint_rules(Path(each.__file__ or "") for each in rule_modules(spec)))
        if spec.folder
        else []
    ):
        raise ContractError("\n".join(faults))
    seed, games = switches().seed if seed is None else seed, scaled(games)
    all_rules = rules_of_variants(spec, not options, content, **options)
    plan = list(rules_by_seed(all_rules, range(seed, seed + games)))
    coverage, kinds_seen = Coverage(plan[0][1]), Counter[str]()
    for record in list(find_all(Described, all_rules[0].content))[::-1]:  # the innermost first
        try:
            record.text  # noqa: B018 (it must not fail)
        except KeyError as error:
            raise ContractError(
                f"{type(record).__name__}.says names {error}: no such field"
            ) from None
    global_random = random.getstate()
    for each, rules in plan:
        played = play_watched(Watcher(rules, (), coverage), each)
        if random.getstate() != global_random:
            raise ContractError("The game, or its bot, uses the global `random`.")
        _Audit(played, each, every, kinds_seen).run()
    if coverage.endings[TRUNCATED] == games:
        raise ContractError(f"None of {games} games ended: all reached max_decisions.")
    _check_fresh_processes([(rules, each) for each, rules in plan], coverage)
    return coverage


def _check_fresh_processes(games: Sequence[tuple[Rules, int]], coverage: Coverage) -> None:
    try:
        elsewhere = fingerprints_elsewhere(games)
    except CalledProcessError as error:
        cause = error.stderr.decode().strip().rpartition("\n")[2] or error
        raise ContractError(f"The game fails in a fresh process: {cause}") from None
    except CannotBeSent as error:
        coverage.skipped.append(f"Not played in fresh processes: {error}")
        return
    here = [fingerprint(rules, seed) for rules, seed in games]
    if any(there != here for there in elsewhere):
        raise ContractError(
            "The same seed gives another game in a fresh process. "
            "Look for the order of a set, hash(), module state, or a stale cache."
        )


def _require_same(game: Game[Any], twin: Game[Any], how: str) -> None:
    mine, theirs = ((g.state, g.decision, g.result, g.decisions) for g in (game, twin))
    if mine != theirs:
        found = difference(plain(mine), plain(theirs))
        raise ContractError(f"The {how} game differs from the stepped one. {found}")


def _reopened(game: Game[Any]) -> Game[Any]:
    twin = loads(dumps(game), game=game.rules.spec)
    _require_same(game, twin, "saved and reloaded")
    return twin


class _Audit:
    """Steps through a game that was played inline, by every other way of playing it."""

    def __init__(self, played: Game[Any], seed: int, every: int, kinds_seen: Counter[str]) -> None:
        rules = played.rules
        self._played, self._seed, self._every, self._kinds_seen = played, seed, every, kinds_seen
        self._stepped: Game[Any] = Game.start(rules, rules.start(), Seeded(seed), None)
        self._explicit: Game[Any] = Game.start(rules, rules.start(), Source(), None)
        self._replayed, self._reloaded = self._stepped.clone(), self._stepped.clone()
        self._shape = self._stepped.view(0).encode().shape()

    def run(self) -> None:
        result, labels = self._played.result, self._played.history or []
        truncated = result is None or result.truncated
        try:
            for number, label in enumerate(labels[:_STEPS_IF_TRUNCATED] if truncated else labels):
                self._step(label, number)
            if not truncated:
                self._require_same(self._played, "inline")
                self._compare_twins()
                self._check_view(self._stepped, 0)
            _reopened(self._played)
        except Exception as error:
            game = self._stepped
            problem = (
                error if isinstance(error, ContractError) else f"{type(error).__name__}: {error}"
            )
            raise ContractError(
                f"{problem}\nAt decision {game.decisions} of the game of seed {self._seed}: "
                f"{game!r}, options {plain(game.options)}"
            ) from error

    def _step(self, label: str, number: int) -> None:
        decision = self._explicit.decision
        action = find_label(label, decision.options) if decision else None
        if decision is None or action is None:
            raise ContractError(f"With explicit chance the game differs: {label!r} is not legal.")
        kind = f"{decision.kind} {decision.about.name if decision.seat == CHANCE else ''}"
        self._kinds_seen[kind] += 1
        costly = number % self._every == 0 or self._kinds_seen[kind] <= _ALWAYS_FIRST
        if costly and decision.seen_by != EVERYONE:
            check_hidden_answer(self._explicit, action, number)
        reopened = _reopened(self._explicit) if costly and decision.seat == CHANCE else None
        if decision.seat != CHANCE:
            self._check_options(decision)
            self._compare_twins()
            if costly:
                self._check_in_depth(decision, action, number)
            self._replayed = self._replayed.clone()
            for game in (self._stepped, self._replayed, self._reloaded):
                game.apply(action)
        self._explicit.apply(action)
        if reopened is not None:
            reopened.apply(action)
            _require_same(self._explicit, reopened, "saved and reloaded")

    def _check_options(self, decision: Decision) -> None:
        rules, options = self._stepped.rules, decision.options
        if not 0 <= decision.seat < rules.seats:
            raise ContractError(f"There is no seat {decision.seat}.")
        if len({str(option) for option in options}) != len(options):
            raise ContractError(f"The options are not distinct: {[*map(str, options)]}")
        for option in options:
            if not isinstance(option, Action) or option not in rules.catalogue:
                raise ContractError(f"{option!r} is not in the catalogue.")
            if type(option).__eq__ is not object.__eq__:
                raise ContractError(f"{type(option).__name__} needs @frozen(eq=False).")
            if find_label(str(option), options) is not option or not option.text:
                raise ContractError(f"{option!r} does not come back from its label.")
        try:
            hash(decision.about)
        except TypeError:
            raise ContractError(f"`about` must be frozen, not {decision.about!r}.") from None

    def _compare_twins(self) -> None:
        self._require_same(self._explicit, "explicit-chance")
        self._require_same(self._replayed, "cloned")
        self._require_same(self._reloaded, "saved and reloaded")

    def _require_same(self, twin: Game[Any], how: str) -> None:
        _require_same(self._stepped, twin, how)

    def _check_in_depth(self, decision: Decision, action: Action, number: int) -> None:
        game = self._stepped
        before = plain(game.state)
        for option in decision.options:
            twin = game.clone()
            twin.apply(option)
            twin.check_invariants()
        self._check_refusal(decision, number)
        if found := difference(before, plain(game.state)):
            raise ContractError(f"Playing a clone, or a refused action, changed the game. {found}")
        self._reloaded = _reopened(self._reloaded)
        if number % 16 == 0 and game.rules.spec.folder:
            self._require_same(pickle.loads(pickle.dumps(game)), "pickled")
        if number % 16 == 0 or self._kinds_seen[f"{decision.kind} "] == 1:
            self._check_truncation()
        check_deck_names(game)
        if check_caches := game.rules.spec.check_caches:
            check_caches(game.table())
        for seat in dict.fromkeys((number % game.seats, decision.seat)):
            check_sample(game, seat, action, number)
        self._check_view(game, number % game.seats)
        view = game.view(decision.seat)
        for option in decision.options:
            if not 0 <= (view.odds(option) or 0) <= 1:
                raise ContractError(f"The odds of {option} are {view.odds(option)}.")

    def _check_truncation(self) -> None:
        """A game that the limit on decisions stops here can be saved too."""
        game = self._stepped
        checkpoint, tape = game.bookmark().shortest()
        rules = game.rules.with_max_decisions(game.decisions)
        kernel = Kernel(rules, checkpoint, tape.copy(), game.source, None)
        kernel.play(NEVER)
        _reopened(Game(kernel))

    def _check_refusal(self, decision: Decision, number: int) -> None:
        game, catalogue = self._stepped, self._stepped.catalogue
        other = catalogue.action(number * 7919 % len(catalogue))
        if other not in decision.options:
            try:
                game.apply(other)
            except IllegalActionError:
                return
            raise ContractError(f"{other} is not listed, but was accepted.")

    def _check_view(self, game: Game[Any], seat: int) -> None:
        view = game.view(seat)
        view._write(plainly := Features())
        if found := difference(self._shape, plainly.shape()):
            raise ContractError(f"The shape of the encoding changes. {found}")
        if found := difference(plainly.parts, view.encode().parts):
            raise ContractError(f"The encoding differs from one call to the next. {found}")
        values = game.evaluate()
        if len(values) != game.seats or not all(0 <= value <= 1 for value in values):
            raise ContractError(f"evaluate must give each seat a value from 0 to 1, not {values}.")
        view.describe()
        view.svg()
