"""Many games, and a report on them. Game `i` has the seed `seed + i`."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Generator, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from tabletop_engine.bots.report import Comparison, GameRecord, Report
from tabletop_engine.bots.seating import BotLike, make_bot, name_of, per_seat
from tabletop_engine.bots.workers import WorkerLost, records
from tabletop_engine.core.chance import checked_seed
from tabletop_engine.core.errors import SetupError, require_count
from tabletop_engine.core.launch import find_rules
from tabletop_engine.core.packs import ContentSource
from tabletop_engine.core.rules import Rules
from tabletop_engine.core.spec import GameSpec

if TYPE_CHECKING:
    from concurrent.futures import Executor


def _check(rules: Rules, bots: Iterable[BotLike], games: int, workers: int | None) -> None:
    require_count("games", games)
    require_count("workers", 1 if workers is None else workers)
    for bot in bots:
        make_bot(rules.spec, bot)
        try:
            if workers != 1:
                pickle.dumps((rules, bot))
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise SetupError(
                f"{name_of(bot)} cannot be sent to a worker ({error}). "
                "Define it at the top level of a module, or use workers=1."
            ) from None


def _consume(played: Generator[GameRecord, None, None], take: Callable[[GameRecord], None]) -> str:
    """Returns why it stopped early, if it did."""
    try:
        for record in played:
            take(record)
    except KeyboardInterrupt:
        return "Interrupted."
    except WorkerLost as error:
        return str(error)
    finally:
        played.close()
    return ""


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
        content: Packs, as for `new_game`.
        options: As for `new_game`.
    """
    rules, seed = find_rules(game, content, **options), checked_seed(seed)
    seated = per_seat(rules, bots)
    _check(rules, seated, games, workers)
    report = Report(rules.spec.name, tuple(map(name_of, seated)))

    def take(record: GameRecord) -> None:
        report.add(record)
        if on_game is not None:
            on_game(record)

    jobs = ((seed + number, seated) for number in range(games))
    report.stopped = _consume(records(rules, jobs, games, workers, executor), take)
    return report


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
    content: ContentSource = None,
    **options: Any,
) -> Comparison:
    """Play each of `games` seeds twice, once with each bot.

    In a cooperative game the bot takes every seat. Otherwise it takes one seat, a different one
    from seed to seed, and `against` (by default `second`) takes the rest. The other arguments are
    those of `simulate`.
    """
    rules, seed = find_rules(game, content, **options), checked_seed(seed)
    others = second if against is None else against
    _check(rules, (first, second, others), games, workers)
    together, seats = rules.spec.cooperative(rules.options), range(rules.seats)
    reports = [Report(rules.spec.name, (name_of(bot),) * rules.seats) for bot in (first, second)]
    comparison = Comparison(reports[0], reports[1])
    pair: list[GameRecord] = []

    def take(record: GameRecord) -> None:
        pair.append(record)
        if len(pair) == 2:
            won = [(each.seed - seed) % rules.seats in each.winners for each in pair]
            comparison.both += all(won)
            comparison.only_first += won == [True, False]
            comparison.only_second += won == [False, True]
            for report in reports:
                report.add(pair.pop(0))
        if on_game is not None:
            on_game(record)

    jobs = (
        (seed + n, [bot if together or seat == n % rules.seats else others for seat in seats])
        for n in range(games)
        for bot in (first, second)
    )
    stopped = _consume(records(rules, jobs, 2 * games, workers, executor), take)
    comparison.first.stopped = comparison.second.stopped = stopped
    return comparison
