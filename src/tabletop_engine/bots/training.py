"""Learning a game's chance to win by self-play."""

from __future__ import annotations

import json
import shlex
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from hashlib import blake2b
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from attrs import frozen

from tabletop_engine.bots.search import SearchBot
from tabletop_engine.bots.seating import BotLike, make_bot, name_of
from tabletop_engine.bots.workers import Setup, WorkerLost, counting, results
from tabletop_engine.core.base.errors import SetupError, brief, require_count
from tabletop_engine.core.base.files import replacing
from tabletop_engine.core.content.codec import plain
from tabletop_engine.core.content.loading import fingerprint
from tabletop_engine.core.content.packs import ContentSource, each_source, name_of_content
from tabletop_engine.core.judging.value import Model
from tabletop_engine.core.pieces.chance import checked_seed
from tabletop_engine.core.play.launch import find_rules
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.core.play.spec import GameSpec

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from tabletop_engine.bots.learning.checkpoints import Checkpoints
    from tabletop_engine.bots.learning.traces import Trace

LEAST_GAMES: Final = 8
_IN_A_CHECKPOINT: Final = 50


@frozen
class Training:
    model: Model
    games: int
    log_loss: float
    """On an eighth of the games, which picked the last epoch but taught it nothing."""
    constant_log_loss: float
    """Of always giving their win rate. A model that is not below this has learned nothing."""

    def __str__(self) -> str:
        return (
            f"After {self.games} games the log loss is {self.log_loss:.3f}, "
            f"and a constant's is {self.constant_log_loss:.3f}."
        )


def games_in_all(games: int, generations: int) -> int:
    return games + (generations - 1) * _searched(games)


def _searched(games: int) -> int:
    return max(LEAST_GAMES, games // 20)


def train(
    game: str | GameSpec,
    /,
    bot: BotLike | None = None,
    games: int = 4000,
    seed: int = 0,
    *,
    path: str | PathLike[str],
    generations: int = 2,
    also: Sequence[Mapping[str, Any]] = (),
    workers: int | None = 1,
    executor: Executor | None = None,
    on_game: Callable[[int], object] | None = None,
    on_generation: Callable[[Training], object] | None = None,
    content: ContentSource = None,
    **options: Any,
) -> Training:
    """Learn the chance to win, and write the model to `path`.

    Until it ends, the games are kept in the folder `<path>.games`, and the same call goes on from
    them. Delete that if you change any code meanwhile.

    Args:
        game: A name from `list_games`, or a declaration.
        bot: Has every seat. By default the game's heuristic, or else random play.
        games: In the first generation.
        seed: Of the first game.
        path: A new file.
        generations: Each after the first adds a twentieth as many games, played by search with the
            model so far, and learns again from all.
        also: Changes to the options, such as `[{"players": 1}]`. Each has as large a share of the
            games as the options themselves.
        workers: As for `simulate`, like `executor`, `content` and `options`.
        on_game: Called with the number of games so far.
        on_generation: Called after each.
    """
    from tabletop_engine.bots.learning.checkpoints import Checkpoints

    rules, seed, path = find_rules(game, content, **options), checked_seed(seed), Path(path)
    for name, count in (("games", games), ("generations", generations), ("workers", workers or 1)):
        require_count(name, count)
    if games < LEAST_GAMES:
        raise SetupError(f"Training needs at least {LEAST_GAMES} games.")
    spec, checkpoints = rules.spec, Checkpoints(Path(f"{path}.games"))
    ways = [rules, *_other_rules(rules, also, content, options)]
    _check_output(path)
    given = {"games": games, "seed": seed, "generations": generations, "bot": bot and name_of(bot)}
    command = _command(spec, given, content, options, also)
    player = make_bot(spec, bot or ("heuristic" if spec.heuristic else "random"))
    guide = player if hasattr(player, "scores") else None
    identity = [spec.name, spec.version, fingerprint(spec), plain(rules.options), given["bot"]]
    identity += [[pack.text for pack in rules.packs], repr(getattr(player, "weights", None))]
    traces: list[Trace] = []
    identity += [plain(each.options) for each in ways[1:]]
    played, count_game = 0, counting(on_game)
    try:
        for generation in range(generations):
            seeds = range(seed + played, seed + games_in_all(games, generation + 1))
            played += len(seeds)
            digest = blake2b(json.dumps(identity).encode(), digest_size=8).hexdigest()
            for each, share in zip(ways, _shares(seeds, len(ways)), strict=True):
                setup = Setup(each, [[player] * each.seats], None)
                traces += _traces(setup, share, digest, checkpoints, workers, executor, count_game)
            found = _learned(traces, rules, command, seed, played)
            player = SearchBot(guide=guide, value=found.model)
            identity.append(found.model.bias)
            if on_generation is not None:
                on_generation(found)
        with replacing(path) as file:
            file.write(found.model.as_json())
    except OSError as error:
        raise SetupError(f"Cannot write {error.filename or path}: {error.strerror}.") from None
    except WorkerLost as error:
        raise SetupError(f"{error} The same call goes on from the games so far.") from None
    checkpoints.clear()
    return found


def _shares(seeds: range, count: int) -> list[range]:
    return [seeds[n * len(seeds) // count : (n + 1) * len(seeds) // count] for n in range(count)]


def _other_rules(
    rules: Rules, also: Sequence[Mapping[str, Any]], content: ContentSource, options: dict[str, Any]
) -> list[Rules]:
    if not isinstance(also, (list, tuple)) or not all(isinstance(each, Mapping) for each in also):
        raise SetupError(f"also is a list such as [{{'players': 1}}], not {brief(also)}.")
    spec = rules.spec
    others = [find_rules(spec, content, **{**options, **changes}) for changes in also]
    if any(spec.cooperative(each.options) != spec.cooperative(rules.options) for each in others):
        raise SetupError("One model cannot be both for a party and for rivals.")
    return others


def _check_output(path: Path) -> None:
    if not path.parent.is_dir():
        raise SetupError(f"Cannot write {path}: there is no folder {path.parent}.")
    if path.exists():
        raise SetupError(f"{path} is there already. Give a new name for the model.")


def _command(
    spec: GameSpec,
    given: dict[str, Any],
    content: ContentSource,
    options: dict[str, Any],
    also: Sequence[Mapping[str, Any]],
) -> str:
    words = ["tabletop-engine", "train", spec.name]
    words += [f"--{name}={value}" for name, value in given.items() if value is not None]
    words += [f"--content={Path(name_of_content(each)).name}" for each in each_source(content)]
    words += [f"--option={each}" for each in _as_typed(options)]
    words += [f"--also={';'.join(_as_typed(changes))}" for changes in also]
    return shlex.join(words)


def _as_typed(options: Mapping[str, Any]) -> list[str]:
    return [f"{name}={json.dumps(plain(value))}" for name, value in options.items()]


def _traces(
    setup: Setup,
    seeds: range,
    identity: str,
    checkpoints: Checkpoints,
    workers: int | None,
    executor: Executor | None,
    count_game: Callable[[], None],
) -> list[Trace]:
    from tabletop_engine.bots.learning.traces import traces_of

    runs = [seeds[n : n + _IN_A_CHECKPOINT] for n in range(0, len(seeds), _IN_A_CHECKPOINT)]
    kept = [checkpoints.read(identity, run) for run in runs]
    jobs = [(seed, 0) for run, old in zip(runs, kept, strict=True) if old is None for seed in run]
    found: list[Trace] = []
    with closing(results(traces_of, setup, iter(jobs), len(jobs), workers, executor)) as played:
        for run, old in zip(runs, kept, strict=True):
            new: list[Trace] = []
            for _ in run:
                new += next(played) if old is None else ()
                count_game()
            if old is None:
                checkpoints.write(identity, run, new)
            found += old or new
        next(played, None)  # lets the workers end in their own way
    return found


def _learned(
    traces: Sequence[Trace], rules: Rules, command: str, seed: int, games: int
) -> Training:
    from tabletop_engine.bots.learning.fitting import Method, fit
    from tabletop_engine.bots.learning.traces import is_held_out

    if len({is_held_out(trace.seed) for trace in traces}) < 2:
        raise SetupError("Too few games came to an end to learn from. Raise max_decisions.")
    if len({trace.won for trace in traces}) < 2:
        raise SetupError(
            f"Every game was {'won' if traces[0].won else 'lost'}, so there is nothing to learn. "
            "Give more games, or another bot."
        )
    spec, found = rules.spec, fit(traces, Method(), seed)
    model = Model(
        game=spec.name,
        version=spec.version,
        made_by=command,
        party=spec.cooperative(rules.options),
        bias=found.bias,
        mix=found.mix,
        weights=found.weights,
    )
    return Training(model, games, found.log_loss, found.constant_log_loss)
