"""Rulebook, Spawning Monsters: as Prepared or as Ambushing."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product

from attrs import Factory, define

from tabletop_engine.core import Dice, Fired, Square, block, chebyshev, pick_one, tied_for_least

from ...actions import Concerning, PickSeat
from ...aliases import Ctx, Position
from ...events import Spawned
from ...queries.geometry import FAR
from ...queries.shapes import BRIDGE, GOAL
from ...queries.table import (
    bearer_of,
    beside,
    board,
    line_up_of,
    miniatures_left,
    nearest_free,
    occupied,
    seats_of,
)
from ...state import Accursed, Monster
from ..dungeon.decks import take_card
from ..figures import pick_square, put, retarget
from ..moments import just_before
from ..rolls import roll
from ..turn_order import join_the_order


@define
class Spawning:
    """How one card's Monsters are being placed."""

    tile: int | None = None
    """Where they are Prepared, or `None` for an ambush."""
    bridge: bool = False
    """Large Monsters stand on the tile's bridge, and the others short of it."""
    near: Accursed | None = None
    colour: int | None = None
    pack: list[Square] = Factory(list)
    """The squares of the Ranged Monsters placed so far."""
    shared: dict[str, list[int]] = Factory(dict)


def spawn_card(ctx: Ctx, how: Spawning, card: str = "", boss: bool = False) -> None:
    """Spawn an Encounter or Boss card, which is drawn unless it is named."""
    dungeon = ctx.state.dungeon
    deck = dungeon.boss_deck if boss or card in ctx.content.bosses else dungeon.encounter_deck
    taken = take_card(ctx, deck, card)
    if not (card := card or taken):
        return
    pays = bool(taken) or not dungeon.uncorrected
    dungeon.fought += (card,) * pays
    with ctx.event(Fired, card):
        spawned = spawn(ctx, line_up_of(ctx, card), how)
    if pays and not spawned:
        dungeon.fought = dungeon.fought[:-1]
        if taken:
            deck.discard(taken)


def spawn(ctx: Ctx, line_up: Mapping[str, Dice], how: Spawning) -> int:
    """Place Monsters, and return how many there was room for."""
    cards = ctx.content.monsters

    def order(kind: str) -> tuple[bool, int]:
        melee = cards[kind].behaviour == "melee"
        return melee, cards[kind].initiative * (-1 if melee and how.tile is None else 1)

    just_before(ctx, "spawn")
    counts = {kind: min(roll(ctx, n), miniatures_left(ctx, kind)) for kind, n in line_up.items()}
    perks = {kind: roll_perks(ctx, kind) for kind in counts if counts[kind] > 0}
    queue = [kind for kind in sorted(counts, key=order) for _ in range(counts[kind])]
    placed = 0
    while queue:
        kind = queue[0]
        if ctx.options.dark_master:
            kind = pick_one(ctx, ctx.options.players, "dm_spawn", [*dict.fromkeys(queue)])
        left = queue.count(kind)
        queue.remove(kind)
        monster = new_monster(ctx, kind, perks[kind])
        if squares := _squares_for(ctx, monster, how, left):
            monster.square = squares[0]
            if ctx.options.dark_master:
                monster.square = pick_square(ctx, ctx.options.players, "dm_square", kind, squares)
            if cards[kind].behaviour == "ranged":
                how.pack += block(monster.square, monster.size)
            elif how.colour is None and monster.size == 1:
                how.colour = sum(monster.square) % 2
            enter(ctx, monster)
            placed += 1
    return placed


def new_monster(at: Position, kind: str, perks: tuple[str, ...] = ()) -> Monster:
    dungeon = at.state.dungeon
    used = [each.id for each in dungeon.monsters + dungeon.bystanders]
    id_ = next(f"{kind}_{n}" for n in range(1, len(used) + 2) if f"{kind}_{n}" not in used)
    size = 2 if "large" in at.content.monsters[kind].keywords else 1
    return Monster(id=id_, kind=kind, size=size, level=dungeon.level, perks=perks)


def enter(ctx: Ctx, monster: Monster) -> None:
    with ctx.event(Spawned, monster.id, monster.square):
        ctx.emit(Fired, monster.kind)
        join_the_order(ctx, monster.kind)
        ctx.state.dungeon.monsters.append(monster)
        retarget(ctx)


def roll_perks(ctx: Ctx, kind: str) -> tuple[str, ...]:
    card = ctx.content.monsters[kind]
    perks: tuple[str, ...] = ()
    while len(perks) < card.at_level(ctx.state.dungeon.level).perks:
        if (perk := card.perks[ctx.roll()[0] - 1]) not in perks:
            perks += (perk,)
    return perks


def free_of(at: Position, squares: Iterable[Square], size: int, taken: set[Square]) -> list[Square]:
    ground = board(at)
    if size == 1:
        return [each for each in squares if each not in taken]
    return [each for each in squares if ground.fits(each, 2) and taken.isdisjoint(block(each, 2))]


def _squares_for(ctx: Ctx, monster: Monster, how: Spawning, left: int) -> list[Square]:
    """The equally good squares for the next Monster, which is one of `left` of its type."""
    card, state, ground = ctx.content.monsters[monster.kind], ctx.state, board(ctx)
    if card.spawns == "at_the_heart":
        return _close_to(ctx, monster, bearer_of(ctx))
    if card.spawns == "far_off":
        field = ground.distances(tuple(each.square for each in state.living), level=True)
        return tied_for_least(free_of(ctx, field, monster.size, occupied(ctx)), lambda s: -field[s])
    if how.tile is not None:
        return _prepared(ctx, monster, how, how.tile)
    if card.behaviour == "ranged":
        return _in_hiding(ctx, monster, how)
    if how.near is not None:
        return _close_to(ctx, monster, how.near)
    shared = how.shared.setdefault(monster.kind, [])
    due = tied_for_least(seats_of(state.living), shared.count)
    if left >= len(due):
        seat = due[0]
    elif ctx.options.dark_master:
        about = Concerning(monster.kind)
        seat = ctx.ask(ctx.options.players, "dm_victim", [*map(PickSeat, due)], about).seat
    else:
        seat = ctx.pick(due)
    shared.append(seat)
    return _close_to(ctx, monster, state.party[seat])


def _close_to(ctx: Ctx, monster: Monster, accursed: Accursed) -> list[Square]:
    ground, size, (x, y) = board(ctx), monster.size, accursed.square
    around = [s for s in block((x - size, y - size), size + 2) if ground.fits(s, size)]
    around = [s for s in around if beside(ground, s, size, accursed.square)]
    monster.target = accursed.seat
    return (
        free_of(ctx, around, size, occupied(ctx))
        or (_make_room(ctx, around) if size == 2 else [])
        or nearest_free(ctx, accursed.square, occupied(ctx), size)
    )


def _in_hiding(ctx: Ctx, monster: Monster, how: Spawning) -> list[Square]:
    ground, living, taken = board(ctx), ctx.state.living, occupied(ctx)
    field = ground.distances(tuple(each.square for each in living), level=True)
    lookouts = [(a.square, ground.tiles_within(ground.tiles_at[a.square], 2)) for a in living]
    squares = [
        square
        for square in free_of(ctx, field, monster.size, taken)
        if any(
            any(tile in tiles for tile in ground.tiles_at[square]) and ground.sees(square, origin)
            for origin, tiles in lookouts
        )
    ]
    if not squares:
        return nearest_free(ctx, (how.pack or [living[0].square])[0], taken, monster.size)
    return tied_for_least(squares, lambda square: (_apart(square, how.pack), -field[square]))


def _apart(square: Square, pack: Sequence[Square]) -> int:
    return min((chebyshev(square, each) for each in pack), default=0)


def _prepared(ctx: Ctx, monster: Monster, how: Spawning, tile: int) -> list[Square]:
    ground, size, layout = board(ctx), monster.size, ctx.state.dungeon.layout
    entrance = next((each.squares for each in layout.archways if each.beyond == tile), None)
    field = ground.distances(entrance or (ctx.state.living[0].square,), level=True)
    ranged = ctx.content.monsters[monster.kind].behaviour == "ranged"
    if how.bridge and size == 2:
        bridge = ground.marked(BRIDGE, tile)
        spans = [corner for corner in bridge if all(s in bridge for s in block(corner, 2))]
        if spans := free_of(ctx, spans, 2, occupied(ctx)):
            return spans
    for each in ground.tiles_within([tile], FAR):
        sign = -1 if each == tile else 1  # those who spill over fill outward from the new tile

        def key(square: Square, sign: int = sign) -> tuple[int, int]:
            depth = sign * sum(field.get(s, 0) for s in block(square, size))
            if ranged:
                return _apart(square, how.pack), depth
            return size == 1 and how.colour not in (None, sum(square) % 2), depth

        floor: Sequence[Square] = ground.floors[each]
        if how.bridge:
            floor = [square for square in floor if ground.ground[square] not in (BRIDGE, GOAL)]
        arches = [s for s, tiles in ground.tiles_at.items() if each in tiles and s in field]
        arches = [s for s in arches if s not in ground.floors[each]]
        inside = [s for s in floor if all(part in floor for part in block(s, size))]
        if squares := free_of(ctx, inside, size, occupied(ctx)):
            return tied_for_least(squares, key)
        if size == 2 and (squares := _make_room(ctx, sorted(inside, key=key))):
            return squares
        if squares := free_of(ctx, arches, size, occupied(ctx)):
            return tied_for_least(squares, key)
    return []


def _make_room(ctx: Ctx, corners: Iterable[Square]) -> list[Square]:
    """Shift regular-sized Monsters 1 square each, so that a Large one fits at one of `corners`."""
    ground, small = board(ctx), {m.square: m for m in ctx.state.dungeon.monsters if m.size == 1}
    taken = occupied(ctx)
    for corner in corners:
        base = block(corner, 2)
        blockers = [square for square in base if square in taken]
        if all(square in small for square in blockers):
            ways = [
                [s for s in ground.steps[b] if s not in taken and s not in base] for b in blockers
            ]
            for shifts in product(*ways):
                if len(set(shifts)) == len(shifts):
                    for blocker, square in zip(blockers, shifts, strict=True):
                        put(ctx, small[blocker], square, "shift")
                    return [corner]
    return []
