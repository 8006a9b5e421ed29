"""Making the moves that `queries.any_time` lists, on a turn or in the middle of anything else."""

from tabletop_engine.core import Action, without

from ..actions import Claim, Remove, TakeBack
from ..aliases import Ctx
from ..state import Guardian
from .achievements import claim
from .holdings import remove_equipment
from .quests import declare_quest


def make_any_time_move(ctx: Ctx, player: Guardian, move: Action) -> None:
    match move:
        case Claim():
            claim(ctx, player, move)
        case Remove(card):
            remove_equipment(ctx, player, card)
        case TakeBack(zone):
            player.traps = without(player.traps, zone)
        case _:
            declare_quest(ctx, player)
