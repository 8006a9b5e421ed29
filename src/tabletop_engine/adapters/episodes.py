"""What the PettingZoo and Gymnasium environments share: starting, rewarding and showing a game."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Final, Literal, TypeAlias

from tabletop_engine.core.base.errors import SetupError, brief, choices, suggestion
from tabletop_engine.core.pieces.chance import Seeded, checked_seed
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.core.play.spec import GameSpec
from tabletop_engine.core.play.tables import Table
from tabletop_engine.core.storage.saves import load, loads

RENDER_MODES: Final = ("ansi", "human")
_OPTIONS: Final = ("save", "game_seed")
Reward: TypeAlias = Literal["result", "evaluation"] | Callable[[Table, Table, int], float]


def environment_id(spec: GameSpec) -> str:
    return f"tabletop/{spec.name}-v{spec.version}"


def check_render_mode(mode: object) -> None:
    if mode not in (None, *RENDER_MODES):
        raise SetupError(f"Unknown render_mode {brief(mode)}. {choices(mode, RENDER_MODES)}")


def rendered(game: Game[Any], seat: int, mode: str | None) -> str | None:
    if mode == "human":
        print(game.view(seat).describe())
    return game.view(seat).describe() if mode == "ansi" else None


def started(rules: Rules, seed: int, options: Mapping[str, Any] | None) -> Game[Any]:
    """A new game with this `seed`, unless `options` have a `game_seed` or a `save`."""
    for name in set(options or ()) - {
        *_OPTIONS
    }:  # the libraries' checkers pass others of their own
        if meant := suggestion(name, _OPTIONS):
            raise SetupError(f"reset has no option {brief(name)}. {meant}")
    save, given = ((options or {}).get(name) for name in _OPTIONS)
    dice = Seeded(seed if given is None else checked_seed(given))
    if save is None:
        return Game.start(rules, rules.start(), dice, None)
    is_text = isinstance(save, bytes) or (isinstance(save, str) and save.lstrip().startswith("{"))
    game = loads(save, game=rules.spec) if is_text else load(save, game=rules.spec)
    packs = [[pack.text for pack in each.packs] for each in (game.rules, rules)]
    if game.options != rules.options or packs[0] != packs[1]:
        raise SetupError("This save has other options or content than the environment.")
    if given is not None or not isinstance(game.source, Seeded):
        game.settle_chance(dice)
    if game.is_over:
        raise SetupError("The game in this save is over.")
    return game


def last_info(game: Game[Any]) -> dict[str, Any]:
    """Empty until the game is over."""
    if (result := game.result) is None:
        return {}
    return {"ending": result.ending, "winners": result.winners, "scores": result.scores}


class Rewards:
    """Follows a game from step to step."""

    def __init__(self, reward: Reward) -> None:
        if reward not in ("result", "evaluation") and not callable(reward):
            raise SetupError(
                f'reward is "result", "evaluation" or a function, not {brief(reward)}.'
            )
        self._reward = reward
        self._before: Any = None

    def any_due(self, game: Game[Any]) -> bool:
        return self._reward != "result" or game.result is not None

    def begin(self, game: Game[Any]) -> None:
        if self._reward == "evaluation":
            self._before = game.evaluate()
        elif callable(self._reward):
            self._before = game.table()

    def since(self, game: Game[Any], seats: Iterable[int]) -> list[float]:
        """For each of `seats`, since the last call."""
        reward, before, result = self._reward, self._before, game.result
        if reward == "result":
            return [result.returns[seat] if result else 0.0 for seat in seats]
        self.begin(game)
        if callable(reward):
            return [float(reward(before, self._before, seat)) for seat in seats]
        # Doubled, as a result runs from -1 to 1.
        return [2 * (self._before[seat] - before[seat]) for seat in seats]
