"""Bots that play any game, and the means to run and compare them."""

from tabletop_engine.bots.analysis import Analysis, Appraisal
from tabletop_engine.bots.by_card import CardRow
from tabletop_engine.bots.comparison import Comparison, ContentComparison
from tabletop_engine.bots.playing import play
from tabletop_engine.bots.rates import Tally, wilson
from tabletop_engine.bots.report import Failure, GameRecord, Report
from tabletop_engine.bots.search import SearchBot
from tabletop_engine.bots.seating import BOT_NAMES, BotLike
from tabletop_engine.bots.simple import RandomBot, SwarmBot
from tabletop_engine.bots.simulation import compare, compare_content, record, simulate
from tabletop_engine.bots.text_bot import TextBot
from tabletop_engine.bots.training import Training, train
from tabletop_engine.bots.tuning import Tuning, tune

__all__ = [
    "BOT_NAMES",
    "Analysis",
    "Appraisal",
    "BotLike",
    "CardRow",
    "Comparison",
    "ContentComparison",
    "Failure",
    "GameRecord",
    "RandomBot",
    "Report",
    "SearchBot",
    "SwarmBot",
    "Tally",
    "TextBot",
    "Training",
    "Tuning",
    "compare",
    "compare_content",
    "play",
    "record",
    "simulate",
    "train",
    "tune",
    "wilson",
]
