"""Rulebook, Victory Conditions and End of the Game."""

from collections.abc import Iterable
from typing import Final, NoReturn

from tabletop_engine.core import tied_for_most

from ..aliases import Ctx, Position
from ..queries.guardians import total_fame
from ..queries.hands import contamination_in_hand
from ..state import Guardian

ENDINGS: Final = {
    "high_priest": "After the last round, the player with the most Fame is the new High Priest.",
    "mosh": "A Guardian with three Sigil's Stones frees Mosh at the Monolith.",
    "priestess": "A Guardian defeats the Darkness inside the Priestess, and survives.",
    "leader": "Every building is Contaminated, and the absorbed player wins with the Darkness.",
    "darkness": "Every building is Contaminated, and everyone loses.",
    "no_guardian": "The last round ends with no Guardian left, and nobody wins.",
    "bot_high_priest": "After the last round, a Bot Guardian has the most Fame.",
    "bot_priestess": "A Bot Guardian purifies the Priestess.",
    "eliminated": "The solo player is killed while absorbed.",
}


def end_game(ctx: Ctx, ending: str, victors: Iterable[Guardian] = ()) -> NoReturn:
    state, won = ctx.state, list(victors)
    state.victors = tuple(each.name for each in won)
    scores = [total_fame(ctx, each) for each in state.guardians[: ctx.seats]]
    ctx.end(ending, [each.seat for each in won if each.role != "bot"], scores)


def most_famous(at: Position) -> list[Guardian]:
    """Ties go to the most Coins, and then to the least Contamination."""

    def standing(each: Guardian) -> tuple[int, int, int]:
        return total_fame(at, each), each.coins, -len(contamination_in_hand(each))

    contenders = [each for each in at.state.guardians if each.role in ("player", "bot")]
    return tied_for_most(contenders, standing)


def name_high_priest(ctx: Ctx) -> NoReturn:
    best = most_famous(ctx)
    if any(each.role == "player" for each in best):
        end_game(ctx, "high_priest", best)
    end_game(ctx, "bot_high_priest" if best else "no_guardian", best)


def darkness_wins(ctx: Ctx) -> NoReturn:
    absorbed = [each for each in ctx.state.guardians if each.role == "absorbed"]
    end_game(ctx, "leader" if absorbed else "darkness", absorbed)
