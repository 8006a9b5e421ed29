"""Many games, and a report on them. Game `i` has the seed `seed + i`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from tabletop_engine.bots.comparison import Comparison
from tabletop_engine.bots.report import GameRecord, Report
from tabletop_engine.bots.runs import PairedRun, PlainRun
from tabletop_engine.bots.seating import BotLike
from tabletop_engine.core.content.packs import ContentSource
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
        content: Packs, as for `new_game`.
        options: As for `new_game`.
    """
    rules, seed = find_rules(game, content, **options), checked_seed(seed)
    run = PlainRun(rules, bots, games, seed, time_limit)
    run.play(workers, executor, on_game)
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
