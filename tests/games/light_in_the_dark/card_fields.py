"""What `python -m tests.card_fields` needs to know about this game."""

import tabletop_engine as tt
from tabletop_engine.games import light_in_the_dark as lid

NOT_PLAYED = {r"terrain\.spaces\.[xy]": "where a space is drawn"}


def rare_positions():
    """A few decisions before the Boss is revealed, and in the fight with it."""
    for seed in range(8):
        game, bot, before = tt.new_game(lid.GAME, seed), lid.HeuristicBot(), []
        while not (game.is_over or game.state.boss):
            before.append(game.clone())
            game.apply(bot.choose(game.view(0)))
        yield from (before[-1], game)
