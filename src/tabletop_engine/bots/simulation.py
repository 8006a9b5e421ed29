"""Many games, and a report on them. Game `i` has the seed `seed + i`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

from tabletop_engine.bots.comparison import Comparison, ContentComparison
from tabletop_engine.bots.data_sets import DataSet
from tabletop_engine.bots.report import GameRecord, Report
from tabletop_engine.bots.runs import ContentRun, PairedRun, PlainRun, Stop
from tabletop_engine.bots.seating import BotLike
from tabletop_engine.core.content.packs import ContentSource, each_source, name_of_content
from tabletop_engine.core.pieces.chance import checked_seed
from tabletop_engine.core.play.launch import find_rules
from tabletop_engine.core.play.spec import GameSpec

if TYPE_CHECKING:
    from concurrent.futures import Executor


def simulate(
    game: str | GameSpec,
    /,
    bots: BotLike | Sequence[BotLike] = "heuristic",
    games: int = 100,
    seed: int = 0,
    *,
    workers: int | None = 1,
    executor: Executor | None = None,
    on_game: Callable[[GameRecord], object] | None = None,
    time_limit: float | None = None,
    by_card: bool = False,
    content: ContentSource = None,
    **options: Any,
) -> Report:
    """Play `games` games, and report on them. After Ctrl-C it reports on those that finished.

    Args:
        game: A name from `list_games`, or a declaration.
        bots: One bot for every seat, or a list with one for each.
        games: How many to play.
        seed: Of the first game.
        workers: How many processes to use; `None` for one per core.
        executor: Runs the games in place of `workers`, as a Dask client's executor can.
        on_game: Called with each game's record, in order.
        time_limit: The most seconds for one decision of a bot. A slower one fails that game.
        by_card: Whether to count each card, for `Report.by_card`. The games then keep a log.
        content: Packs, as for `new_game`.
        options: As for `new_game`.
    """
    rules, seed = find_rules(game, content, **options), checked_seed(seed)
    run = PlainRun(rules, bots, games, seed, time_limit, "cards" if by_card else "result")
    run.play(workers, executor, on_game)
    return run.result


def record(
    game: str | GameSpec,
    /,
    bots: BotLike | Sequence[BotLike] = "heuristic",
    games: int = 100,
    seed: int = 0,
    *,
    path: str | PathLike[str],
    workers: int | None = 1,
    executor: Executor | None = None,
    on_game: Callable[[GameRecord], object] | None = None,
    time_limit: float | None = None,
    content: ContentSource = None,
    **options: Any,
) -> Report:
    """Play as `simulate` does, and write every decision into the folder `path`, a file a game.

    A game that fails is not written. A later call may add games with other seeds.
    """
    rules, seed = find_rules(game, content, **options), checked_seed(seed)
    run = PlainRun(rules, bots, games, seed, time_limit, "decisions")
    data_set = DataSet(path, rules, range(seed, seed + games))

    def write(played: GameRecord) -> None:
        try:
            if played.arrays:
                data_set.add(played.seed, played.arrays)
        except OSError as error:
            raise Stop(f"Cannot write the game of seed {played.seed}: {error.strerror}.") from None
        if on_game is not None:
            on_game(played)

    run.play(workers, executor, write)
    return run.result


def compare(
    game: str | GameSpec,
    first: BotLike,
    second: BotLike,
    /,
    games: int = 100,
    seed: int = 0,
    *,
    against: BotLike | None = None,
    workers: int | None = 1,
    executor: Executor | None = None,
    on_game: Callable[[GameRecord], object] | None = None,
    time_limit: float | None = None,
    content: ContentSource = None,
    **options: Any,
) -> Comparison:
    """Play each of `games` seeds twice, once with each bot.

    In a cooperative game the bot takes every seat. Otherwise it takes one of the seats that can
    win, a different one from seed to seed, and `against` (by default `second`) takes the rest. The
    other arguments are those of `simulate`.
    """
    rules, seed = find_rules(game, content, **options), checked_seed(seed)
    others = second if against is None else against
    run = PairedRun(rules, (first, second), others, games, seed, time_limit)
    run.play(workers, executor, on_game)
    return run.result


def compare_content(
    game: str | GameSpec,
    first: ContentSource,
    second: ContentSource,
    /,
    games: int = 100,
    seed: int = 0,
    *,
    bots: BotLike | Sequence[BotLike] = "heuristic",
    seat: int | None = None,
    workers: int | None = 1,
    executor: Executor | None = None,
    on_game: Callable[[GameRecord], object] | None = None,
    time_limit: float | None = None,
    content: ContentSource = None,
    **options: Any,
) -> ContentComparison:
    """Play each of `games` seeds with the packs `first`, and then with `second`.

    `None` is no pack, and `content` lies under both. Outside cooperative games the wins are those
    of `seat`, by default seat 0. The other arguments are those of `simulate`.
    """
    seed, runs = checked_seed(seed), []
    for own in (first, second):
        rules = find_rules(game, [*each_source(content), *each_source(own)], **options)
        runs.append(ContentRun(rules, bots, games, seed, time_limit, name_of_content(own), seat))
    for run in runs:
        run.play(workers, executor, on_game)
        if run.result.stopped:
            break
    return runs[0].against(runs[1])
