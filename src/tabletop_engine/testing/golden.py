"""Golden playthroughs. They detect change; only the rulebook shows that a rule is right."""

from collections.abc import Sequence
from difflib import unified_diff
from os import PathLike
from pathlib import Path
from typing import Any

from tabletop_engine.bots import play
from tabletop_engine.core.flow.log import Log
from tabletop_engine.core.model.decision import Decision
from tabletop_engine.core.model.events import Chose, PhasePlayed
from tabletop_engine.core.pieces.chance import Seeded
from tabletop_engine.core.play.arranging import Arrangement, arranged
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.launch import find_rules
from tabletop_engine.core.play.spec import GameSpec
from tabletop_engine.testing.switches import switches

_CHOICE = "> "


def check_golden(
    path: str | PathLike[str],
    game: str | GameSpec,
    /,
    seed: int,
    arrange: Arrangement | Sequence[Arrangement] | None = None,
    at: str | None = None,
    **options: Any,
) -> Game[Any]:
    """Play the choices in the file at `path`, require the same log, and return the finished game.

    With `--tabletop-update-goldens` the heuristic bot plays instead, and the file is written anew.
    The file holds the choices, so that improving the bot does not change it.
    """
    rules, path = find_rules(game, **options), Path(path)
    start = arranged(rules, arrange, at) if arrange or at else rules.start()
    played: Game[Any] = Game.start(rules, start, Seeded(seed), Log())
    if switches().update_goldens:
        play(played, "heuristic" if rules.spec.heuristic else "random")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(_transcript(played)) + "\n", encoding="utf-8")
    expected = path.read_text(encoding="utf-8").splitlines()
    choices = iter([line.partition(": ")[2] for line in expected if line.startswith(_CHOICE)])

    def policy(decision: Decision) -> Any:
        label = next(choices, "")
        return label if label in map(str, decision.options) else decision.options[0]

    played.rollout(policy, sum(line.startswith(_CHOICE) for line in expected))
    if changes := list(unified_diff(expected, _transcript(played), lineterm="", n=4))[2:40]:
        raise AssertionError("\n".join([f"The game no longer goes as in {path.name}:", *changes]))
    return played


def _transcript(game: Game[Any]) -> list[str]:
    return [
        f"{_CHOICE}seat {event.seat}: {event.label}" if isinstance(event, Chose) else str(event)
        for event in game.events
        if not isinstance(event, PhasePlayed)
    ]
