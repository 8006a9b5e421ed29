"""Playing one game with bots."""

from collections.abc import Sequence
from random import Random
from typing import Any

from tabletop_engine.bots.seating import BotLike, seat_bots
from tabletop_engine.bots.simple import RandomBot, SwarmBot
from tabletop_engine.core.flow.tape import Policy
from tabletop_engine.core.model.decision import CHANCE, Decision, Result
from tabletop_engine.core.pieces.chance import checked_seed, derive_seed
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.spec import Bot


def policy_of(game: Game[Any], bots: Sequence[Bot], seed: int) -> Policy:
    """Gives each decision of `game` to its seat's bot, and settles any explicit chance."""
    chance = Random(derive_seed("chance", seed))
    viewless = [bot.policy if type(bot) in (RandomBot, SwarmBot) else None for bot in bots]  # type: ignore[attr-defined]

    def policy(decision: Decision) -> Any:
        seat = decision.seat
        if seat == CHANCE:
            return chance.choices(decision.options, decision.odds)[0]
        if shortcut := viewless[seat]:
            return shortcut(decision)
        return bots[seat].choose(game.view(seat))

    return policy


def play(
    game: Game[Any], bots: BotLike | Sequence[BotLike] = "heuristic", seed: int | None = None
) -> Result:
    """Play `game` to its end. If a bot raises, the game is left as it was.

    Args:
        game: Any game in progress.
        bots: One bot for every seat, or a list with one for each.
        seed: From which each bot's own seed is made. By default it follows from the game's.
    """
    seed = checked_seed(game.source.seed if seed is None else seed)
    result = game.rollout(policy_of(game, seat_bots(game.rules, bots, seed), seed))
    assert result is not None
    return result
