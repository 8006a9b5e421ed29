"""Turning names, classes and objects into a bot for each seat."""

from collections.abc import Callable, Sequence
from functools import partial
from inspect import signature
from typing import Final, TypeAlias

from tabletop_engine.bots.search import SearchBot
from tabletop_engine.bots.simple import RandomBot, SwarmBot
from tabletop_engine.core.base.errors import SetupError, brief, choices
from tabletop_engine.core.pieces.chance import derive_seed
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.core.play.spec import Bot, GameSpec

BotLike: TypeAlias = str | Bot | Callable[[], Bot]
"""A bot, a class of bot or another function that makes one, or one of `BOT_NAMES`."""

BOT_NAMES: Final = ("random", "heuristic", "search", "swarm")


def make_bot(spec: GameSpec, bot: BotLike) -> Bot:
    made: object = bot
    if isinstance(bot, str):
        if bot not in BOT_NAMES:
            raise SetupError(f"There is no bot {brief(bot)}. {choices(bot, BOT_NAMES)}")
        maker = (RandomBot, spec.heuristic, SearchBot, SwarmBot)[BOT_NAMES.index(bot)]
        if maker is None:
            raise SetupError(f"{spec.name} has no heuristic bot. Try 'random' or 'search'.")
        made = maker()
    elif isinstance(bot, type) or (not hasattr(bot, "choose") and _takes_no_arguments(bot)):
        made = bot()
    if not callable(getattr(made, "choose", None)):
        raise SetupError(f"{brief(bot)} is not a bot: it needs a method choose(view).")
    return made  # type: ignore[return-value]


def _takes_no_arguments(function: object) -> bool:
    try:
        signature(function).bind()  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return False
    return True


def per_seat(rules: Rules, bots: BotLike | Sequence[BotLike]) -> list[BotLike]:
    if not isinstance(bots, (list, tuple)):
        return [bots] * rules.seats  # type: ignore[list-item]
    if len(bots) != rules.seats:
        raise SetupError(
            f"This game has {rules.seats} seats, so give one bot or {rules.seats}, not {len(bots)}."
        )
    return list(bots)


def seat_bots(rules: Rules, bots: BotLike | Sequence[BotLike], seed: int) -> list[Bot]:
    """A bot for each seat, reset for a new game."""
    seated = [make_bot(rules.spec, bot) for bot in per_seat(rules, bots)]
    for seat, bot in enumerate(seated):
        if reset := getattr(bot, "reset", None):
            reset(seat, derive_seed("bot", seed, seat))
    return seated


def name_of(bot: BotLike) -> str:
    if isinstance(bot, partial) and not hasattr(bot, "__name__"):
        return name_of(bot.func)
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)
