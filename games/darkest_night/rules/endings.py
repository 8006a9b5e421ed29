"""Rulebook 11.0: how the game ends."""

from typing import Final, NoReturn

from ..aliases import Ctx

ENDINGS: Final = {
    "slain": "A hero with a holy relic slays the Necromancer.",
    "ritual": "Three holy relics are gathered in the Monastery.",
    "overrun": "A fifth blight overruns the Monastery.",
}


def end_game(ctx: Ctx, ending: str) -> NoReturn:
    """The heroes win or lose together. A Necromancer player wins when they lose."""
    heroes = ctx.options.hero_seats
    ctx.end(ending, range(heroes, ctx.seats) if ending == "overrun" else range(heroes))


def check_ritual(ctx: Ctx) -> None:
    """Rulebook 11.2."""
    if ctx.state.relics_in_monastery >= ctx.content.numbers.ritual_relics:
        end_game(ctx, "ritual")
