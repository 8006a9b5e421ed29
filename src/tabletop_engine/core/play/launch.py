"""Starting a game."""

import warnings
from collections.abc import Iterable
from typing import Any, Literal

from tabletop_engine.core.base.errors import ContentWarning, SetupError, brief, choices
from tabletop_engine.core.content.packs import ContentSource
from tabletop_engine.core.content.sources import read_packs
from tabletop_engine.core.flow.log import Log
from tabletop_engine.core.model.position import C, O, S
from tabletop_engine.core.pieces.chance import Seeded, Source, checked_seed
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.registry import find_game
from tabletop_engine.core.play.rules import Rules, rules_for
from tabletop_engine.core.play.spec import GameSpec


def find_rules(
    game: str | GameSpec[S, C, O], /, content: ContentSource = None, **options: Any
) -> Rules[S, C, O]:
    """A game's declaration with these options and content, checked."""
    spec = find_game(game)
    rules = rules_for(spec, options, read_packs(spec, content))
    warn_of_slips(rules.slips)
    return rules


def warn_of_slips(slips: Iterable[str]) -> None:
    for slip in slips:
        warnings.warn(slip, ContentWarning, stacklevel=4)


def new_game(
    game: str | GameSpec[S, C, O],
    /,
    seed: int | None = None,
    *,
    chance: Literal["seeded", "explicit"] = "seeded",
    content: ContentSource = None,
    log: bool = False,
    **options: Any,
) -> Game[S, C, O]:
    """Start a game, and play to its first decision.

    Args:
        game: A name from `list_games`, or a declaration.
        seed: Fixes every roll and draw. By default it is random.
        chance: With "explicit", rolls and draws are decisions of the seat `CHANCE`.
        content: A TOML file, a spreadsheet, a folder or a list of them, laid over the built-in
            content.
        log: Whether to keep `game.events`.
        options: The game's own options, and `max_decisions`.
    """
    if chance not in ("seeded", "explicit"):
        raise SetupError(
            f"Unknown chance {brief(chance)}. {choices(chance, ['seeded', 'explicit'])}"
        )
    if type(log) is not bool:
        raise SetupError(f"log must be True or False, not {brief(log)}.")
    rules = find_rules(game, content, **options)
    seed = checked_seed(seed)
    source = Seeded(seed) if chance == "seeded" else Source()
    return Game.start(rules, rules.start(), source, Log() if log else None)
