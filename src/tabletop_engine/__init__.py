"""A rules engine for heavy adventure board games."""

from tabletop_engine.bots import RandomBot, Report, SearchBot, compare, play, simulate
from tabletop_engine.core.actions import PASS, Action
from tabletop_engine.core.decision import CHANCE, Decision, Result
from tabletop_engine.core.errors import (
    ContentError,
    IllegalActionError,
    InvariantError,
    RuleError,
    SaveError,
    SaveWarning,
    SetupError,
    TabletopError,
)
from tabletop_engine.core.events import HIDDEN, Event
from tabletop_engine.core.game import Game
from tabletop_engine.core.launch import new_game
from tabletop_engine.core.packs import Pack
from tabletop_engine.core.registry import list_games
from tabletop_engine.core.saves import dumps, load, loads, save
from tabletop_engine.core.spec import Bot
from tabletop_engine.core.view import View

__all__ = [
    "CHANCE",
    "HIDDEN",
    "PASS",
    "Action",
    "Bot",
    "ContentError",
    "Decision",
    "Event",
    "Game",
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
    "TabletopError",
    "View",
    "compare",
    "dumps",
    "list_games",
    "load",
    "loads",
    "new_game",
    "play",
    "save",
    "simulate",
]
