"""Testing that the windows which a game skips by default take no choice away."""

from __future__ import annotations

from typing import Any

from tabletop_engine.core.base.errors import SetupError
from tabletop_engine.core.content.packs import ContentSource
from tabletop_engine.core.play.spec import GameSpec
from tabletop_engine.testing.checking import check
from tabletop_engine.testing.coverage import Coverage
from tabletop_engine.testing.properties import between_questions
from tabletop_engine.testing.windows.trail import Stretch


@between_questions
def no_choice_is_lost(stretch: Stretch) -> None:
    """The property that `check_windows` tests. A scenario or `explore` takes it too."""
    for lost in stretch.lost_choices():
        raise lost


def check_windows(
    game: str | GameSpec[Any, Any, Any],
    /,
    *,
    games: int = 10,
    seconds: float | None = None,
    steps: int | None = None,
    seed: int | None = None,
    variants: bool = False,
    content: ContentSource = None,
    **options: Any,
) -> Coverage:
    """Prove that a game's `Narrowing` loses nothing that `windows="every"` would allow.

    At each window that the default skips, it makes each free move, and then each move that this
    made legal. Default play must come to the same table on the same dice and draws: with that move
    at a later question, or at an earlier one if nothing was revealed in between.

    The arguments are those of `check`. The result's `moves_tried` counts them by moment.

    Raises:
        RuleFailure: With a short scenario test that shows the lost choice.
    """
    __tracebackhide__ = True
    if options.get("windows") == "every":
        raise SetupError('check_windows tests the default: windows="every" skips nothing.')
    return check(
        game,
        no_choice_is_lost,
        games=games,
        seconds=seconds,
        steps=steps,
        seed=seed,
        variants=variants,
        invariants=False,
        may_not_come_up=True,
        content=content,
        **options,
    )
