"""Spells, Miracles, Consumables, Skills and usable items, and Channelling."""

from collections.abc import Iterable, Iterator
from typing import Final

from tabletop_engine.core import (
    ORTHOGONAL,
    Action,
    Binding,
    Fired,
    Square,
    any_possible,
    apply_outcomes,
    block,
    chebyshev,
    step,
)

from ...actions import Aim, Concerning, Spend, Target, Use
from ...aliases import Ctx, Position
from ...cards import MAX_AREA, Consumable, Harmful, Item, Miracle, Power, Skill, Spell
from ...events import Burned, Channelled, SpellRolled, Used
from ...queries.geometry import Board
from ...queries.sheets import halved, values, wounds_left
from ...queries.table import adjacent, board, in_sight, lit_tiles, range_between, sees, squares_of
from ...state import Accursed, Boulder, Character, Monster, Turn
from ..dungeon.boulders import roll_boulder
from ..harm import reassess
from .heart import offer_heart
from .items import discard
from .tracks import gain_source, spend_stamina

_AREAS: Final = [block((0, 0), width) for width in range(MAX_AREA + 1)]


def channel(ctx: Ctx, again: bool = False) -> None:
    """Doing it `again`, after a late change of equipment, reports only what comes out otherwise."""
    darkness = ctx.state.dungeon.darkness
    for each in ctx.state.party:
        had, each.source = each.source, 0
        if each.status == "alive" and (have := values(ctx, each))["catalyst"]:
            if darkness > 1:
                share = have["mind"] if darkness == 6 else halved(have["mind"])
                gain_source(ctx, each, share + have["source"])
            if not again or each.source != had:
                ctx.emit(Channelled, each.seat, each.source)


def usable_powers(at: Position, accursed: Accursed, turn: Turn) -> list[Action]:
    """What an Accursed can pay for and has a target for."""
    content = at.content
    names = [item for item in accursed.equipped if item in content.usable]
    if accursed.source:
        names += accursed.spells
    if accursed.faith:
        names += [m for m in accursed.miracles if content.miracles[m].cost <= accursed.faith]
    if not turn.consumable_used:
        names += [each for each in accursed.belt if each in content.usable]
    for skill in accursed.skills:
        fresh = skill in content.usable and skill not in turn.skills_used
        if fresh and content.skills[skill].stamina <= accursed.stamina:
            names.append(skill)
    if not names:
        return []
    return [
        Use(name)
        for name in dict.fromkeys(names)
        if next(aims(at, accursed, content.powers[name]), None) is not None
    ]


def aid_on_offer(
    at: Position, accursed: Accursed, uses: Iterable[Action]
) -> list[tuple[str, Action]]:
    """Each of the Powers among `uses` that only aids, with each of its targets."""
    names = [use.card for use in uses if isinstance(use, Use) and use.card in at.content.aids]
    return [(name, aim) for name in names for aim in aims(at, accursed, at.content.powers[name])]


def aims(at: Position, accursed: Accursed, power: Power) -> Iterator[Target | Aim]:
    """The targets on which a Power would do something."""
    state = at.state
    if power.target == "area":
        yield from _areas(at, accursed, power)
    elif power.target == "direction":
        for facing in ORTHOGONAL:
            if _boulder_start(at, accursed, facing) is not None:
                yield Aim(*facing)
    else:
        figures: list[Character] = [accursed]
        if power.target != "self":
            figures = [*(state.present if power.target == "ally" else state.dungeon.monsters)]
        for each in figures:
            if (
                (each.id == accursed.id or range_between(accursed, each) <= power.range)
                and _affects(at, power, each)
                and any_possible(power.do, at, Binding(accursed.seat, power.id, each.id))
                and (each.id == accursed.id or _in_view(at, accursed, each, power.range))
            ):
                yield Target(each.id)


def _in_view(at: Position, accursed: Accursed, other: Character, reach: int) -> bool:
    if reach == 1 and range_between(accursed, other) and not adjacent(at, accursed, other):
        return False
    return sees(at, accursed, other)


def _affects(at: Position, power: Power, figure: Character) -> bool:
    if power.hits == "characters":
        return True
    return isinstance(figure, Monster) and (
        power.hits == "monsters" or "demon" in at.content.monsters[figure.kind].keywords
    )


def _victims(at: Position, power: Power) -> list[Character]:
    if power.hits == "characters":
        return [*at.state.dungeon.monsters, *at.state.living]
    return [each for each in at.state.dungeon.monsters if _affects(at, power, each)]


def _areas(at: Position, accursed: Accursed, power: Power) -> Iterator[Aim]:
    """The areas that would catch someone."""
    tried, here, reach = set(), accursed.square, power.range + power.area
    ground, back, lit = board(at), power.area // 2, None
    for figure in _victims(at, power):
        if range_between(accursed, figure) <= reach:
            lit = lit or lit_tiles(at)
            for x, y in squares_of(figure):
                for dx, dy in _AREAS[power.area]:
                    aim = (x - back + dx, y - back + dy)
                    if aim not in tried:
                        anchor = _anchor(ground, lit, here, power, aim)
                        if anchor and ground.sees(anchor, (x, y)):
                            tried.add(aim)
                            yield Aim(aim[0] - here[0], aim[1] - here[1])


def _anchor(ground: Board, lit: set[int], here: Square, power: Power, aim: Square) -> Square | None:
    """The square that an area spreads from, if it can be aimed there.

    An area of odd width is aimed by its centre. A 2x2 one is aimed by its top left square, and
    needs any one of its squares in range and in sight.
    """
    for square in (aim,) if power.area % 2 else _covered(power, aim):
        if in_sight(ground, lit, here, square) and chebyshev(here, square) <= power.range:
            return square
    return None


def _covered(power: Power, aim: Square) -> list[Square]:
    back = (power.area - 1) // 2
    return [(aim[0] - back + dx, aim[1] - back + dy) for dx, dy in _AREAS[power.area]]


def area_of(at: Position, accursed: Accursed, power: Power, aim: Square) -> list[Square]:
    """The squares that an area covers, or none if it cannot be aimed there."""
    ground = board(at)
    anchor = _anchor(ground, lit_tiles(at), accursed.square, power, aim)
    return [each for each in _covered(power, aim) if ground.sees(anchor, each)] if anchor else []


def caught(at: Position, accursed: Accursed, power: Power, aim: Aim) -> list[Character]:
    """Who an area would affect."""
    area = area_of(at, accursed, power, step(accursed.square, (aim.dx, aim.dy)))
    return [each for each in _victims(at, power) if any(s in area for s in squares_of(each))]


def _boulder_start(at: Position, accursed: Accursed, facing: Square) -> Square | None:
    x, y = accursed.square
    xs, ys = ({1: (1,), -1: (-2,), 0: (0, -1)}[each] for each in facing)
    corners = [(x + dx, y + dy) for dx in xs for dy in ys]
    return next((corner for corner in corners if board(at).fits(corner, 2)), None)


def use_power(ctx: Ctx, accursed: Accursed, turn: Turn, name: str) -> None:
    power, seat, about = ctx.content.powers[name], accursed.seat, Concerning(name)
    kind = "aim" if power.target in ("area", "direction") else "target"
    aim = ctx.ask(seat, kind, list(aims(ctx, accursed, power)), about)
    dice = 0
    if isinstance(power, Spell):
        amounts = [Spend(count) for count in range(1, accursed.source + 1)]
        dice = ctx.ask(seat, "source", amounts, about).source
    if ctx.state.dungeon.heart and (at_risk := _endangered(ctx, accursed, power, aim, dice)):
        offer_heart(ctx, "power", at_risk, accursed.id)
    with ctx.event(Used, seat, name):
        if isinstance(power, Spell):
            _cast(ctx, accursed, power, aim, dice)
            return
        if isinstance(power, Miracle):
            accursed.faith -= power.cost
        elif isinstance(power, Skill):
            spend_stamina(accursed, power.stamina)
            turn.skills_used += (name,)
        elif isinstance(power, (Consumable, Item)):
            turn.consumable_used |= isinstance(power, Consumable)
            discard(ctx, accursed, name)
            reassess(ctx, accursed)
        _take_effect(ctx, accursed, power, aim)


def _endangered(
    at: Position, user: Accursed, power: Power, aim: Target | Aim, dice: int
) -> list[Accursed]:
    """Those whom a Power, or the Source Burn that its dice can bring, might kill.

    All count where it may restore a Use, which a full Heart would lose.
    """
    content, living = at.content, at.state.living
    harms, have = content.harms.get(power.id, ()), values(at, user)
    bursting = harms and any(content.monsters[m.kind].on_death for m in at.state.dungeon.monsters)
    if power.target == "direction" or bursting or power.id in content.refills:
        return living
    burns = content.burn_harms[power.branch][: dice - 1] if isinstance(power, Spell) else []
    burn = max([sum(harm.most(have) for harm in level) for level in burns], default=0)
    most = sum(harm.most(have) for harm in harms)
    hit: list[str] = []
    if len(harms) > sum(isinstance(do, Harmful) for do in power.do):  # nested, it may reach anyone
        return living
    if most:
        hit = (
            [aim.figure]
            if isinstance(aim, Target)
            else [c.id for c in caught(at, user, power, aim)]
        )
    return [each for each in living if burn + most * (each.id in hit) >= wounds_left(at, each)]


def _take_effect(ctx: Ctx, accursed: Accursed, power: Power, aim: Target | Aim) -> None:
    with ctx.event(Fired, power.id):
        if isinstance(aim, Target):
            targets = [aim.figure]
        elif power.target == "area":
            targets = [each.id for each in caught(ctx, accursed, power, aim)]
        else:
            targets, corner = [accursed.id], _boulder_start(ctx, accursed, (aim.dx, aim.dy))
            assert corner is not None
            roll_boulder(ctx, Boulder(corner, (aim.dx, aim.dy), Binding(accursed.seat, power.id)))
        for target in targets:
            apply_outcomes(ctx, power.do, Binding(accursed.seat, power.id, target))


def _cast(ctx: Ctx, caster: Accursed, spell: Spell, aim: Target | Aim, count: int) -> None:
    caster.source -= count
    dice = ctx.roll(count)
    total = sum(dice) + values(ctx, caster)["casting"]
    ctx.emit(SpellRolled, caster.seat, spell.id, total)
    if total >= spell.cost:
        _take_effect(ctx, caster, spell, aim)
    burns = len(dice) - len(set(dice))
    if burns and caster.status == "alive":
        chart = ctx.content.burns[spell.branch].entries
        entry = chart[min(burns, len(chart)) - 1]
        with ctx.event(Burned, caster.seat, burns, entry.name):
            apply_outcomes(ctx, entry.do, Binding(caster.seat, spell.branch, caster.id))
