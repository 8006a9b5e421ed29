"""A Monster type's turn: all move, then all attack, by the rules or at the Dark Master's word."""

from attrs import frozen

from tabletop_engine.core import PASS, Action, Binding, Effect, Fired, Successors, apply_outcomes

from .actions import Attack, Concerning, Move, Name, Pick, Target
from .cards import Special
from .combat import could_kill, monster_attacks, monster_hits, number_to_hit, roll_to_hit
from .events import Attacked
from .figures import put
from .harm import expire, suffer_fire, suffer_poison
from .heart import offer_heart
from .monster_moves import move_pack, reach_of
from .queries import adjacent_accursed, seats_of, seen_accursed, sees, tiles_of
from .rewards import settle
from .shapes import step
from .sheets import values
from .spreading import share
from .state import Accursed, Ctx, Monster


def pack_of(ctx: Ctx, kind: str) -> list[Monster]:
    return [monster for monster in ctx.state.dungeon.monsters if monster.kind == kind]


def _monster(ctx: Ctx, id_: str) -> Monster | None:
    figure = ctx.state.figure(id_)
    return figure if isinstance(figure, Monster) else None


def begin_monster_turn(ctx: Ctx, kind: str) -> Successors:
    for monster in pack_of(ctx, kind):
        suffer_fire(ctx, monster)
        suffer_poison(ctx, monster)
    settle(ctx)
    movers = []
    for monster in pack_of(ctx, kind):
        if monster.prone:
            monster.prone = False
        elif not _pinned(ctx, monster):
            movers.append(monster)
    if ctx.options.dark_master:
        return Command(tuple([each.id for each in movers])), PackAttacks(kind), PackRests(kind)
    move_pack(ctx, kind, movers)
    return PackAttacks(kind), PackRests(kind)


def _pinned(ctx: Ctx, monster: Monster) -> bool:
    have = values(ctx, monster)
    if monster.target is None or have["ignores_threat"] > 0:
        return not have["movement"]
    return not have["movement"] or any(not a.prone for a in adjacent_accursed(ctx, monster))


@frozen
class PackRests(Effect):
    kind: str

    def resolve(self, ctx: Ctx) -> None:
        for monster in pack_of(ctx, self.kind):
            expire(ctx, "turn", monster)
        settle(ctx)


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
                reaches = [seats_of(_in_reach(ctx, each, special)) for each in pack]
                seats = [0] * len(pack) if special.reach == "self" else share(ctx, reaches)
                for monster, seat in list(zip(pack, seats, strict=True)):
                    if seat is not None:
                        effects.append(SpecialAttack(monster.id, special.id, seat))
                        pack.remove(monster)
        effects += [
            MeleeAttack(each.id, values(ctx, each)["melee_attacks"])
            for each in pack
            if each.target is not None
        ]
        if card.ranged and (shooters := [each.id for each in pack if each.target is None]):
            effects.append(Volley(tuple(shooters)))
        return effects


def _in_reach(ctx: Ctx, monster: Monster, special: Special) -> list[Accursed]:
    return (seen_accursed if special.reach == "sight" else adjacent_accursed)(ctx, monster)


@frozen
class SpecialAttack(Effect):
    monster: str
    special: str
    seat: int

    def resolve(self, ctx: Ctx) -> None:
        if (monster := _monster(ctx, self.monster)) is None:
            return
        card, victim = ctx.content.monsters[monster.kind], ctx.state.party[self.seat]
        special = next(each for each in card.specials if each.id == self.special)
        on_itself = special.reach == "self"
        if not on_itself:
            offer_heart(ctx, "attack", [victim], victim.id)
            if victim not in _in_reach(ctx, monster, special):
                return
        target = monster.id if on_itself else victim.id
        ctx.state.dungeon.focus = tiles_of(ctx, monster)[0] if on_itself else victim.room
        with ctx.event(Fired, special.id):
            apply_outcomes(ctx, special.do, Binding(self.seat, monster.kind, target))
        settle(ctx)


@frozen
class MeleeAttack(Effect):
    """The next of a Monster's attacks, on whoever is its Target now."""

    monster: str
    left: int

    def resolve(self, ctx: Ctx) -> Successors:
        monster = _monster(ctx, self.monster)
        if monster is None or monster.target is None or self.left <= 0:
            return None
        target = ctx.state.party[monster.target]
        monster_attacks(ctx, monster, target, "melee")
        return (MeleeAttack(self.monster, self.left - 1),) if self.left > 1 else None


@frozen
class Volley(Effect):
    shooters: tuple[str, ...]

    def resolve(self, ctx: Ctx) -> Successors:
        pack = [*filter(None, [_monster(ctx, each) for each in self.shooters])]
        bows = [each for each in pack for _ in range(values(ctx, each)["ranged_attacks"])]
        at_risk = [
            each
            for each in ctx.state.living
            if could_kill(ctx, bows, each, "ranged")
            and could_kill(ctx, [bow for bow in bows if sees(ctx, bow, each)], each, "ranged")
        ]
        offer_heart(ctx, "volley", at_risk)
        shots: list[tuple[Monster, list[Accursed]]] = []
        for monster in pack:
            if monster.target is None and (seen := seen_accursed(ctx, monster)):
                shots += [(monster, seen)] * values(ctx, monster)["ranged_attacks"]
        results = [""] * len(shots)
        if len({target.prone for _, seen in shots for target in seen}) == 1:
            results = [roll_to_hit(ctx, m, number_to_hit(ctx, m, s[0], "ranged")) for m, s in shots]
        live = [number for number, result in enumerate(results) if result != "miss"]
        if len({results[n] for n in live}) > 1 and any(len(shots[n][1]) > 1 for n in live):
            live = _shuffled(ctx, live)  # so that chance decides who takes the Critical Hits
        seats = share(ctx, [seats_of(shots[number][1]) for number in live])
        return [
            Shot(shots[number][0].id, seat, results[number])
            for number, seat in zip(live, seats, strict=True)
            if seat is not None
        ]


def _shuffled(ctx: Ctx, numbers: list[int]) -> list[int]:
    return [numbers.pop(numbers.index(ctx.pick(numbers))) for _ in range(len(numbers))]


@frozen
class Shot(Effect):
    """A Ranged Attack that has its target, and its `result` too if the dice were pooled."""

    monster: str
    seat: int
    result: str

    def resolve(self, ctx: Ctx) -> None:
        monster, target = _monster(ctx, self.monster), ctx.state.party[self.seat]
        if monster is None or target.status != "alive" or not sees(ctx, monster, target):
            return
        if self.result:
            with ctx.event(Attacked, monster.id, target.id, "ranged"):
                monster_hits(ctx, monster, target, "ranged", self.result == "critical")
        elif monster.target is None:
            monster_attacks(ctx, monster, target, "ranged")


@frozen
class Command(Effect):
    """The Dark Master moves one more of `movers`, or none."""

    movers: tuple[str, ...]

    def resolve(self, ctx: Ctx) -> Successors:
        if not self.movers:
            return None
        choice = ctx.ask(ctx.options.players, "dm_monster", [*map(Target, self.movers)])
        monster = _monster(ctx, choice.figure)
        assert monster is not None
        command_move(ctx, monster)
        return (Command(tuple([each for each in self.movers if each != monster.id])),)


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
        if (monster := _monster(ctx, self.monster)) is None:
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
            if not self.made and (each.reach == "self" or _in_reach(ctx, monster, each))
        }
        about = Concerning(kind, monster.id)
        choice = ctx.ask(master, "dm_attack", [*options, *specials, PASS], about)
        if isinstance(choice, Pick):
            special, seat = specials[choice], 0
            if special.reach != "self":
                names = [Name(each.seat) for each in _in_reach(ctx, monster, special)]
                seat = ctx.ask(master, "dm_victim", names, Concerning(special.id)).seat
            return (SpecialAttack(monster.id, special.id, seat),)
        if not isinstance(choice, Attack):
            return None
        target = next(each for each in ctx.state.party if each.id == choice.target)
        if near:
            monster.target = target.seat
        monster_attacks(ctx, monster, target, kind)
        return (CommandedAttack(monster.id, kind, self.made + 1),)
