"""The peer: Catanatron with four random players, through its public API alone."""

import random

from catanatron import Color, Game, RandomPlayer

_TURN_LIMIT = 1000
IMPORT = "import catanatron"


def _new_game(seed: int) -> Game:
    return Game([RandomPlayer(colour) for colour in Color], seed=seed + 1)


def play(seed: int) -> int:
    """One game, set-up included. Returns how many decisions it took."""
    game = _new_game(seed)
    while game.winning_color() is None and game.state.num_turns < _TURN_LIMIT:
        game.play_tick()
    return len(game.state.actions)


def mid_games(count: int) -> list[Game]:
    games = [_new_game(seed) for seed in range(count)]
    for game in games:
        for _ in range(300):
            game.play_tick()
    return games


def copy_and_move(games: list[Game]) -> int:
    for game in games:
        twin = game.copy()
        twin.execute(random.choice(twin.state.playable_actions))
    return len(games)
