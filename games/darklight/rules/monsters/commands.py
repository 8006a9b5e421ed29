"""Rulebook, Roles of a Dark Master: moving and attacking with the Monsters."""

from attrs import frozen

from tabletop_engine.core import PASS, Action, Effect, Pick, Successors, step, without_any

from ...actions import Attack, Concerning, Move, PickSeat, Target
from ...aliases import Ctx
from ...queries.sheets import values
from ...queries.table import adjacent_accursed, monster_called, seen_accursed
from ...state import Monster
from ..combat import monster_attacks
from ..figures import put
from .movement import reach_of
from .special_attacks import SpecialAttack, in_reach_of


@frozen
class Command(Effect):
    """The Dark Master moves one more of `movers`, or none."""

    movers: tuple[str, ...]

    def resolve(self, ctx: Ctx) -> Successors:
        if not self.movers:
            return None
        choice = ctx.ask(ctx.options.players, "dm_monster", [*map(Target, self.movers)])
        monster = monster_called(ctx, choice.figure)
        assert monster is not None
        command_move(ctx, monster)
        return (Command(without_any(self.movers, monster.id)),)


def command_move(ctx: Ctx, monster: Monster) -> None:
    x, y = monster.square
    moves = [Move(a - x, b - y) for a, b in reach_of(ctx, monster) if (a, b) != (x, y)]
    move = ctx.ask(ctx.options.players, "dm_move", [*moves, PASS], Concerning("move", monster.id))
    if isinstance(move, Move):
        put(ctx, monster, step(monster.square, (move.dx, move.dy)), "move")


@frozen
class CommandedAttack(Effect):
    """The Dark Master chooses a Monster's next attack. All in one turn are of one `kind`."""

    monster: str
    kind: str = ""
    made: int = 0

    def resolve(self, ctx: Ctx) -> Successors:
        if (monster := monster_called(ctx, self.monster)) is None:
            return None
        card, master = ctx.content.monsters[monster.kind], ctx.options.players
        near = adjacent_accursed(ctx, monster)
        kind = "melee" if near else "ranged"
        options: list[Action] = []
        if self.kind in ("", kind) and self.made < values(ctx, monster)[f"{kind}_attacks"]:
            targets = near or (seen_accursed(ctx, monster) if card.ranged else [])
            options += [Attack(each.id, kind) for each in targets]
        specials = {
            Pick(each.id): each
            for each in card.specials
            if not self.made and (each.reach == "self" or in_reach_of(ctx, monster, each))
        }
        about = Concerning(kind, monster.id)
        choice = ctx.ask(master, "dm_attack", [*options, *specials, PASS], about)
        if isinstance(choice, Pick):
            special, seat = specials[choice], 0
            if special.reach != "self":
                names = [PickSeat(each.seat) for each in in_reach_of(ctx, monster, special)]
                seat = ctx.ask(master, "dm_victim", names, Concerning(special.id)).seat
            return (SpecialAttack(monster.id, special.id, seat),)
        if not isinstance(choice, Attack):
            return None
        target = next(each for each in ctx.state.party if each.id == choice.target)
        if near:
            monster.target = target.seat
        monster_attacks(ctx, monster, target, kind)
        return (CommandedAttack(monster.id, kind, self.made + 1),)
