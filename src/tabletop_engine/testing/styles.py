"""The mix of bots that tests play with. Random play alone seldom reaches the late game."""

from random import Random
from typing import Final

from tabletop_engine.bots.playing import policy_of
from tabletop_engine.bots.seating import seat_bots
from tabletop_engine.bots.simple import SwarmBot
from tabletop_engine.core.flow.tape import Policy
from tabletop_engine.core.model.decision import CHANCE
from tabletop_engine.core.pieces.chance import derive_seed
from tabletop_engine.core.play.game import Game

STYLES: Final = ("random", "heuristic", "swarm", "erratic")
"""Erratic is the heuristic, with one move in five by swarm."""


def style_of(seed: int) -> str:
    return STYLES[seed % len(STYLES)]


def mixed_policy(game: Game, seed: int) -> Policy:
    """Plays `game` in the style that `seed` picks."""
    style = style_of(seed)
    bot = "heuristic" if style == "erratic" else style
    if bot == "heuristic" and game.rules.spec.heuristic is None:
        bot = "swarm"
    policy = policy_of(game, seat_bots(game.rules, bot, seed), seed)
    if style != "erratic":
        return policy
    whim, swarm = Random(derive_seed("whim", seed)), SwarmBot(seed)
    return lambda decision: (
        swarm.policy(decision)
        if whim.random() < 0.2 and decision.seat != CHANCE
        else policy(decision)
    )
