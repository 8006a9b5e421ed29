"""A rules engine for heavy adventure board games."""

import os

from tabletop_engine.bots import (
    RandomBot,
    Report,
    SearchBot,
    TextBot,
    compare,
    compare_content,
    play,
    record,
    simulate,
    train,
    tune,
)
from tabletop_engine.core.base.errors import (
    ContentError,
    ContentWarning,
    IllegalActionError,
    InvariantError,
    RuleError,
    SaveError,
    SaveWarning,
    SetupError,
    TabletopError,
)
from tabletop_engine.core.content.packs import Pack
from tabletop_engine.core.judging.heuristic import Heuristic, weight
from tabletop_engine.core.model.actions import PASS, Action
from tabletop_engine.core.model.decision import CHANCE, Decision, Result
from tabletop_engine.core.model.events import HIDDEN, Event
from tabletop_engine.core.pieces.chance import SharedDice
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.launch import new_game
from tabletop_engine.core.play.registry import list_games
from tabletop_engine.core.play.spec import Bot
from tabletop_engine.core.play.variants import variant
from tabletop_engine.core.play.view import View
from tabletop_engine.core.storage.saves import dumps, load, loads, save

# `games` is a link to the folder at the top of the checkout. Git on Windows makes it a plain file.
if not os.path.isdir(os.path.join(__path__[0], "games")):
    __path__.append(os.path.dirname(os.path.dirname(__path__[0])))

__all__ = [
    "CHANCE",
    "HIDDEN",
    "PASS",
    "Action",
    "Bot",
    "ContentError",
    "ContentWarning",
    "Decision",
    "Event",
    "Game",
    "Heuristic",
    "IllegalActionError",
    "InvariantError",
    "Pack",
    "RandomBot",
    "Report",
    "Result",
    "RuleError",
    "SaveError",
    "SaveWarning",
    "SearchBot",
    "SetupError",
    "SharedDice",
    "TabletopError",
    "TextBot",
    "View",
    "compare",
    "compare_content",
    "dumps",
    "list_games",
    "load",
    "loads",
    "new_game",
    "play",
    "record",
    "save",
    "simulate",
    "train",
    "tune",
    "variant",
    "weight",
]
