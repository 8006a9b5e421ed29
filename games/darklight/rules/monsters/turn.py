"""Rulebook, Monster Turns: all of a type move, and then all attack."""

from attrs import frozen

from tabletop_engine.core import Effect, Successors, without

from ...aliases import Ctx
from ...events import Attacked
from ...queries.sheets import values
from ...queries.table import adjacent_accursed, monster_called, seats_of, seen_accursed, sees
from ...state import Accursed, Monster
from ..bonuses import credit_cards
from ..combat import monster_attacks, monster_hits, roll_to_hit
from ..harm import expire, suffer_fire, suffer_poison
from ..moments import MonsterAttack, just_before
from ..rewards import check_fight_and_quest
from .commands import Command, CommandedAttack
from .movement import move_pack
from .sharing_targets import share
from .special_attacks import SpecialAttack, in_reach_of


def pack_of(ctx: Ctx, kind: str) -> list[Monster]:
    return [monster for monster in ctx.state.dungeon.monsters if monster.kind == kind]


def begin_monster_turn(ctx: Ctx, kind: str) -> Successors:
    for monster in pack_of(ctx, kind):
        suffer_fire(ctx, monster)
        suffer_poison(ctx, monster)
    check_fight_and_quest(ctx)
    movers = []
    for monster in pack_of(ctx, kind):
        if monster.prone:
            monster.prone = False
        elif not _pinned(ctx, monster):
            movers.append(monster)
    if ctx.options.dark_master:
        return Command(tuple(each.id for each in movers)), PackAttacks(kind), PackRests(kind)
    move_pack(ctx, kind, movers)
    return PackAttacks(kind), PackRests(kind)


def _pinned(ctx: Ctx, monster: Monster) -> bool:
    have = values(ctx, monster)
    threatened = any(not each.prone for each in adjacent_accursed(ctx, monster))
    if threatened:
        credit_cards(ctx, monster, "ignores_threat")
    return not have["movement"] or (threatened and have["ignores_threat"] <= 0)


@frozen
class PackRests(Effect):
    kind: str

    def resolve(self, ctx: Ctx) -> None:
        for monster in pack_of(ctx, self.kind):
            expire(ctx, "turn", monster)
        check_fight_and_quest(ctx)


@frozen
class PackAttacks(Effect):
    kind: str

    def resolve(self, ctx: Ctx) -> Successors:
        pack, card = pack_of(ctx, self.kind), ctx.content.monsters[self.kind]
        if ctx.options.dark_master:
            return [CommandedAttack(each.id) for each in pack]
        effects: list[Effect] = []
        for special in card.specials:
            if ctx.state.dungeon.darkness in special.darkness:
                reaches = [seats_of(in_reach_of(ctx, each, special)) for each in pack]
                seats = [0] * len(pack) if special.reach == "self" else share(ctx, reaches)
                for monster, seat in list(zip(pack, seats, strict=True)):
                    if seat is not None:
                        effects.append(SpecialAttack(monster.id, special.id, seat))
                        pack.remove(monster)
        return [*effects, NextAttacker(tuple(each.id for each in pack))]


def _still_there(ctx: Ctx, ids: tuple[str, ...]) -> list[Monster]:
    return [*filter(None, [monster_called(ctx, each) for each in ids])]


def _melee(ctx: Ctx, monster: Monster) -> "MeleeAttack":
    return MeleeAttack(monster.id, values(ctx, monster)["melee_attacks"])


@frozen
class NextAttacker(Effect):
    """Of those yet to attack, one who is adjacent to an Accursed now strikes. The rest shoot."""

    waiting: tuple[str, ...]

    def resolve(self, ctx: Ctx) -> Successors:
        pack = _still_there(ctx, self.waiting)
        for monster in pack:
            if monster.target is not None:
                return _melee(ctx, monster), NextAttacker(without(self.waiting, monster.id))
        if pack and ctx.content.monsters[pack[0].kind].ranged:
            return (Volley(self.waiting),)
        return None


@frozen
class MeleeAttack(Effect):
    """The next of a Monster's attacks, on whoever is its Target now."""

    monster: str
    left: int

    def resolve(self, ctx: Ctx) -> Successors:
        monster = monster_called(ctx, self.monster)
        if monster is None or monster.target is None or self.left <= 0:
            return None
        target = ctx.state.party[monster.target]
        monster_attacks(ctx, monster, target, "melee")
        return (MeleeAttack(self.monster, self.left - 1),)


@frozen
class Volley(Effect):
    shooters: tuple[str, ...]

    def resolve(self, ctx: Ctx) -> Successors:
        pack = _still_there(ctx, self.shooters)
        just_before(ctx, "volley", pack)
        if ctx.state.dungeon.uncorrected:
            pack = [monster for monster in pack if monster.target is None]
        if any(monster.target is not None for monster in pack):  # one has risen beside it
            return (NextAttacker(self.shooters),)
        shots: list[tuple[Monster, list[Accursed]]] = []
        for monster in pack:
            if seen := seen_accursed(ctx, monster):
                shots += [(monster, seen)] * values(ctx, monster)["ranged_attacks"]
        results = [""] * len(shots)
        if len({target.prone for _, seen in shots for target in seen}) == 1:
            results = [roll_to_hit(ctx, each, seen[0], "ranged") for each, seen in shots]
        live = [number for number, result in enumerate(results) if result != "miss"]
        if len({results[n] for n in live}) > 1 and any(len(shots[n][1]) > 1 for n in live):
            live = _shuffled(ctx, live)  # so that chance decides who takes the Critical Hits
        seats = share(ctx, [seats_of(shots[number][1]) for number in live])
        dealt: list[Shot] = []
        for number, seat in zip(live, seats, strict=True):
            assert seat is not None
            earlier = [each.monster for each in dealt]
            shooter = shots[number][0].id
            dealt.append(Shot(shooter, seat, results[number], bool(dealt), shooter not in earlier))
        return dealt


def _shuffled(ctx: Ctx, numbers: list[int]) -> list[int]:
    return [numbers.pop(numbers.index(ctx.pick(numbers))) for _ in range(len(numbers))]


@frozen
class Shot(Effect):
    """A Ranged Attack that has its target, and its `result` too if the dice were pooled."""

    monster: str
    seat: int
    result: str
    follows: bool = False
    """Whether another of the volley came before it."""
    opens: bool = False
    """Whether it is the first of its Monster's."""

    def resolve(self, ctx: Ctx) -> Successors:
        monster, target = monster_called(ctx, self.monster), ctx.state.party[self.seat]
        if monster is None:
            return None
        if not self.result and monster.target is not None:
            return (_melee(ctx, monster),) if self.opens else None
        if target.status != "alive" or not sees(ctx, monster, target):
            return None
        if not self.result:
            monster_attacks(ctx, monster, target, "ranged")
            return None
        if self.follows:
            just_before(ctx, "hit", MonsterAttack(monster, target, "ranged"), target.id)
        with ctx.event(Attacked, monster.id, target.id, "ranged"):
            monster_hits(ctx, monster, target, "ranged", self.result == "critical")
        return None
