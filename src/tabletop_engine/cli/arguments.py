"""The arguments that several commands share: options, content and bots."""

import os
import sys
import tomllib
from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from inspect import signature
from pathlib import Path
from typing import Any, TypeVar

import click

from tabletop_engine.bots import BotLike, SearchBot
from tabletop_engine.bots.seating import make_bot, name_of
from tabletop_engine.bots.tuning import weights_of, with_weights
from tabletop_engine.core.base.errors import SetupError, brief
from tabletop_engine.core.judging.heuristic import read_weights, weights_in
from tabletop_engine.core.judging.value import read_model
from tabletop_engine.core.play.registry import find_game, installed_as
from tabletop_engine.core.play.spec import GameSpec

F = TypeVar("F", bound=Callable[..., Any])
_OWN_GAME = "tabletop_engine.own_game"
_RESERVED = (
    "seed",
    "games",
    "bots",
    "content",
    "workers",
    "executor",
    "on_game",
    "log",
    "chance",
    "against",
    "time_limit",
    "by_card",
    "path",
)


def _declaration(ctx: click.Context, param: click.Parameter, name: str | None) -> GameSpec | None:
    ctx.meta[_OWN_GAME] = name if name and ":" in name else None
    return None if name is None else find_declaration(name)


def own_game() -> str | None:
    """The `module:GAME` that this command was given, if any."""
    ctx = click.get_current_context(silent=True)
    return ctx.meta.get(_OWN_GAME) if ctx else None


game = click.argument("game", callback=_declaration)
optional_game = click.argument("game", required=False, callback=_declaration)
game_of_a_save = click.option(
    "--game",
    callback=_declaration,
    metavar="module:GAME",
    help="The declaration, if the save was played under one of your own.",
)
game_options = click.option(
    "-o",
    "--option",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    callback=lambda ctx, param, given: dict(map(typed_option, given)),
    help="An option of the game, such as players=2. A name alone means true.",
)
content_packs = click.option(
    "--content",
    multiple=True,
    type=click.Path(path_type=Path),
    help="A TOML file, spreadsheet or folder to lay over the built-in cards. May be repeated.",
)
workers = click.option(
    "--workers",
    default="1",
    is_flag=False,
    flag_value="all",
    metavar="[N]",
    callback=lambda ctx, param, given: _workers(given),
    help="How many processes. Alone, one for each core.",
)
OUTPUT = click.Path(path_type=Path, dir_okay=False)


def many_games(command: F) -> F:
    """The options `games`, `seed`, `bots` and `workers`."""
    options = (
        click.option("--games", default=100, type=click.IntRange(1), show_default=True),
        click.option("--seed", default=0, show_default=True, help="Of the first game."),
        click.option(
            "--bots",
            "--bot",
            multiple=True,
            metavar="BOT[,BOT...]",
            help="One for all seats, or one for each: "
            "random, heuristic (the default), search, swarm or module:Class. "
            "Add @FILE for weights from tune, or to search for a model from train.",
        ),
        workers,
    )
    for option in reversed(options):
        command = option(command)
    return command


def _workers(given: str) -> int | None:
    if given != "all" and not (given.isdecimal() and int(given) > 0):
        raise click.UsageError(f"--workers takes a number from 1, or nothing, not {given!r}.")
    return None if given == "all" else int(given)


def bots_or_usual(game: GameSpec, given: Iterable[str]) -> list[str]:
    return bot_names(given) or ["heuristic" if game.heuristic else "random"]


def typed_option(given: str) -> tuple[str, Any]:
    name, equals, text = given.partition("=")
    return option_name(name), option_value(text) if equals else True


def option_name(typed: str) -> str:
    name = typed.strip().replace("-", "_")
    if name in _RESERVED:
        raise click.UsageError(f"{name} is not an option of the game. See --help.")
    return name


def options_for(function: Callable[..., Any], options: dict[str, Any]) -> dict[str, Any]:
    """The game's options, none of which may be taken for an argument of `function`."""
    for name in options.keys() & signature(function).parameters.keys() - {"game", "options"}:
        raise click.UsageError(f"{name} is not an option of the game here. See --help.")
    return options


def option_value(text: str) -> Any:
    """A TOML value, or failing that a word, or words with commas for a list."""
    text = text.strip()
    try:
        return tomllib.loads(f"value = {text.lower() if text.isalpha() else text}")["value"]
    except (ValueError, RecursionError):
        return [word.strip() for word in text.split(",") if word.strip()] if "," in text else text


def bot_names(given: Iterable[str]) -> list[str]:
    return [name.strip() for each in given for name in each.split(",")]


def find_bot(game: GameSpec, name: str) -> BotLike:
    """A built-in bot's name as it is, or what makes the bot of `module:Class` or of `bot@file`."""
    base, at, file = name.partition("@")
    if at and not file:
        raise SetupError(f"{brief(name)} needs the name of a file after the @.")
    bot: BotLike = _imported(base, "bot") if ":" in base else base
    if not file:
        return bot
    if base == "search":
        make: Any = partial(SearchBot, value=read_model(file))
    else:
        weights = weights_in(read_weights(weights_of(game, bot), Path(file)))
        make = partial(with_weights, make_bot(game, bot), weights)
    make.__name__ = f"{name_of(bot)}@{Path(file).name}"
    return make  # type: ignore[no-any-return]


def find_declaration(name: str) -> GameSpec:
    """An installed game, or the one that `module:GAME` names."""
    found = _imported(name, "game") if ":" in name else name
    if ":" in name and not isinstance(found, GameSpec):
        raise SetupError(f"{brief(name)} is not a game's declaration, such as tt.variant gives.")
    return find_game(found)


def as_given(game: GameSpec | None) -> str | GameSpec | None:
    """For opening a save: one's own declaration is taken on trust, and an installed one is not."""
    return game.name if game is not None and game is installed_as(game.name) else game


def _imported(name: str, what: str) -> Any:
    module, _, attribute = name.partition(":")
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        return getattr(import_module(_module_name(module)), attribute)
    except (Exception, SystemExit) as error:
        raise SetupError(
            f"Cannot load the {what} {brief(name)}: {type(error).__name__}: {error}"
        ) from None


def bot_files(name: str) -> list[Path]:
    """Its weights or model, the source of the module that `name` names, and that of the bot's class
    and its bases."""
    name, _, file = name.partition("@")
    if file:
        return [*bot_files(name), Path(file)]
    if ":" not in name:
        return []
    bot = _imported(name, "bot")
    maker = bot.func if isinstance(bot, partial) else bot
    classes = (maker if isinstance(maker, type) else type(maker)).__mro__
    modules = [_module_name(name.partition(":")[0])]
    modules += [getattr(each, "__module__", "") for each in (maker, *classes)]
    files = (getattr(sys.modules.get(module), "__file__", None) for module in modules)
    return [Path(file) for file in dict.fromkeys(files) if file and os.path.isfile(file)]


def _module_name(typed: str) -> str:
    return typed.removesuffix(".py").replace("/", ".")
