"""Rulebook, Set Up a Quest, Accursed Death and Escaping the Dungeon: how play ends."""

from typing import Final, Literal, NoReturn

from ..aliases import Ctx

ENDINGS: Final = {
    "quest_won": "The Quest's objective is met.",
    "quest_failed": "The party escapes, or runs out of time.",
    "party_lost": "No Accursed is left alive.",
    "campaign_won": "The party survives its last Quest, or wins the story's.",
}


def end_quest(ctx: Ctx, outcome: Literal["won", "failed"]) -> None:
    if not ctx.state.dungeon.outcome:
        ctx.state.dungeon.outcome = outcome
        ctx.abort("delve")


def end_game(ctx: Ctx, ending: str) -> NoReturn:
    """The Accursed win or lose together. The Dark Master does neither."""
    players = ctx.options.players
    winners = range(players) if ending in ("quest_won", "campaign_won") else ()
    ctx.end(ending, winners, neutral=range(players, ctx.seats))
