"""Rulebook, Monster Information: what a Monster does in place of attacking."""

from attrs import frozen

from tabletop_engine.core import Binding, Effect, Fired

from ...aliases import Ctx
from ...cards import Special
from ...queries.table import adjacent_accursed, monster_called, seen_accursed, tiles_of
from ...state import Accursed, Monster
from ..moments import just_before, play_out
from ..rewards import check_fight_and_quest


def in_reach_of(ctx: Ctx, monster: Monster, special: Special) -> list[Accursed]:
    return (seen_accursed if special.reach == "sight" else adjacent_accursed)(ctx, monster)


@frozen
class SpecialAttack(Effect):
    monster: str
    special: str
    seat: int

    def resolve(self, ctx: Ctx) -> None:
        if (monster := monster_called(ctx, self.monster)) is None:
            return
        card, victim = ctx.content.monsters[monster.kind], ctx.state.party[self.seat]
        special = next(each for each in card.specials if each.id == self.special)
        on_itself = special.reach == "self"
        if not on_itself:
            just_before(ctx, "special_attack", None, victim.id)
            if victim not in in_reach_of(ctx, monster, special):
                return
        target = monster.id if on_itself else victim.id
        ctx.state.dungeon.focus = tiles_of(ctx, monster)[0] if on_itself else victim.room
        with ctx.event(Fired, special.id):
            play_out(ctx, special.do, Binding(self.seat, monster.kind, target), not on_itself)
        check_fight_and_quest(ctx)
