"""Playing one game with bots."""

from collections.abc import Sequence
from random import Random
from typing import Any, TypeGuard

from tabletop_engine.bots.seating import BotLike, seat_bots
from tabletop_engine.bots.simple import RandomBot, SwarmBot
from tabletop_engine.core.flow.tape import Policy
from tabletop_engine.core.model.decision import CHANCE, Decision, Result
from tabletop_engine.core.pieces.chance import checked_seed, derive_seed
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.spec import Bot


def seated_at(game: Game[Any], bots: BotLike | Sequence[BotLike], seed: int) -> list[Bot]:
    """A bot for each seat. If one has `reads_events`, the game keeps a log from now on."""
    seated = seat_bots(game.rules, bots, seed)
    if any(getattr(bot, "reads_events", False) for bot in seated) and not game.keeps_a_log:
        game.observe()
    return seated


def needs_no_view(bot: Bot) -> TypeGuard[RandomBot]:
    return type(bot) is RandomBot or type(bot) is SwarmBot


def answer_of(bot: Bot, game: Game[Any], decision: Decision) -> Any:
    if needs_no_view(bot):
        return bot.policy(decision)
    return bot.choose(game.view(decision.seat))


def policy_of(game: Game[Any], bots: Sequence[Bot], seed: int) -> Policy:
    """Gives each decision of `game` to its seat's bot, and settles any explicit chance."""
    chance = Random(derive_seed("chance", seed))

    def policy(decision: Decision) -> Any:
        if decision.seat == CHANCE:
            return chance.choices(decision.options, decision.odds)[0]
        return answer_of(bots[decision.seat], game, decision)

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
    result = game.rollout(policy_of(game, seated_at(game, bots, seed), seed))
    assert result is not None
    return result
