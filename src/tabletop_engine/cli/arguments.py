"""The arguments that several commands share: options, content and bots."""

import os
import sys
import tomllib
from collections.abc import Iterable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from tabletop_engine.bots import BotLike
from tabletop_engine.core.base.errors import SetupError, brief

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
)

game_options = click.option(
    "-o",
    "--option",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    callback=lambda ctx, param, given: dict(map(_option, given)),
    help="An option of the game, such as players=2. A name alone means true.",
)
content_packs = click.option(
    "--content",
    multiple=True,
    type=click.Path(path_type=Path),
    help="A TOML file or folder to lay over the built-in content. May be repeated.",
)
OUTPUT = click.Path(path_type=Path, dir_okay=False)


def _option(given: str) -> tuple[str, Any]:
    name, equals, text = given.partition("=")
    return option_name(name), option_value(text) if equals else True


def option_name(typed: str) -> str:
    name = typed.strip().replace("-", "_")
    if name in _RESERVED:
        raise click.UsageError(f"{name} is not an option of the game. See --help.")
    return name


def option_value(text: str) -> Any:
    """A TOML value, or failing that a word, or words with commas for a list."""
    text = text.strip()
    try:
        return tomllib.loads(f"value = {text.lower() if text.isalpha() else text}")["value"]
    except (ValueError, RecursionError):
        return [word.strip() for word in text.split(",") if word.strip()] if "," in text else text


def bot_names(given: Iterable[str]) -> list[str]:
    return [name.strip() for each in given for name in each.split(",")]


def find_bot(name: str) -> BotLike:
    """A built-in bot's name as it is, or the class that `module:Class` names."""
    module, colon, attribute = name.partition(":")
    if not colon:
        return name
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        bot: BotLike = getattr(import_module(_module_name(module)), attribute)
    except (Exception, SystemExit) as error:
        raise SetupError(
            f"Cannot load the bot {brief(name)}: {type(error).__name__}: {error}"
        ) from None
    return bot


def bot_files(name: str) -> list[Path]:
    """The source of the module that `name` names, and of the bot's class and its bases."""
    bot = find_bot(name)
    if ":" not in name:
        return []
    maker = bot.func if isinstance(bot, partial) else bot
    classes = (maker if isinstance(maker, type) else type(maker)).__mro__
    modules = [_module_name(name.partition(":")[0])]
    modules += [getattr(each, "__module__", "") for each in (maker, *classes)]
    files = (getattr(sys.modules.get(module), "__file__", None) for module in modules)
    return [Path(file) for file in dict.fromkeys(files) if file and os.path.isfile(file)]


def _module_name(typed: str) -> str:
    return typed.removesuffix(".py").replace("/", ".")
