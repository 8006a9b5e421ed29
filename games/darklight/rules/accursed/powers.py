"""Rulebook, Cast a Spell, Invoking a Miracle and Using Consumables.

Skills and usable items work in the same way. Channelling is from the section on Turns.
"""

from tabletop_engine.core import Action, Binding, Fired, all_payable

from ...actions import Aim, Concerning, Spend, Target, Use
from ...aliases import Ctx, Position
from ...cards import Consumable, Item, Miracle, Power, Skill, Spell
from ...events import Burned, Channelled, SpellRolled, Used
from ...queries.aiming import aims, boulder_start, caught
from ...queries.sheets import halved, skills_of, values
from ...state import Accursed, Boulder, Turn
from ..bonuses import credit_cards
from ..dungeon.boulders import roll_boulder
from ..harm import apply_new_values
from ..moments import PowerUse, just_before, pay_all, play_out
from .items import discard
from .tracks import change_track, spend_stamina, within_limits


def channel(ctx: Ctx, again: bool = False) -> None:
    """Set each caster's Source. Done `again` after a change of equipment, it logs only changes."""
    darkness = ctx.state.dungeon.darkness
    for each in ctx.state.party:
        had, each.source = each.source, 0
        if each.status == "alive" and (have := values(ctx, each))["catalyst"]:
            if darkness > 1:
                share = have["mind"] if darkness == 6 else halved(have["mind"])
                each.source = within_limits(ctx, each, "source", share + have["source"])
            if not again or each.source != had:
                ctx.emit(Channelled, each.seat, each.source)
                if darkness > 1:
                    credit_cards(ctx, each, "source", "mind")


def usable_powers(at: Position, accursed: Accursed, turn: Turn) -> list[Action]:
    """What an Accursed can pay for and has a target for."""
    content, used = at.content, turn.skills_used
    names = [item for item in accursed.equipped if item in content.usable and item not in used]
    if accursed.source:
        names += accursed.spells
    if accursed.faith:
        names += [m for m in accursed.miracles if content.miracles[m].cost <= accursed.faith]
    if not turn.consumable_used:
        names += [each for each in accursed.belt if each in content.usable]
    for skill in skills_of(at, accursed):
        fresh = skill in content.usable and skill not in used
        if fresh and content.skills[skill].stamina <= accursed.stamina:
            names.append(skill)
    if not names:
        return []
    return [
        Use(name)
        for name in dict.fromkeys(names)
        if next(aims(at, accursed, content.powers[name]), None) is not None
        and (
            not (costs := content.powers[name].costs)
            or all_payable(costs, at, _by_its_user(accursed, name))
        )
    ]


def _by_its_user(accursed: Accursed, power: str) -> Binding:
    return Binding(accursed.seat, power, accursed.id)


def use_power(ctx: Ctx, accursed: Accursed, turn: Turn, name: str) -> None:
    power, seat, about = ctx.content.powers[name], accursed.seat, Concerning(name)
    kind = "aim" if power.target in ("area", "direction") else "target"
    aim = ctx.ask(seat, kind, list(aims(ctx, accursed, power)), about)
    dice = 0
    if isinstance(power, Spell):
        amounts = [Spend(count) for count in range(1, accursed.source + 1)]
        dice = ctx.ask(seat, "source", amounts, about).source
    just_before(ctx, "power", PowerUse(accursed, power, aim, dice), accursed.id)
    with ctx.event(Used, seat, name):
        if isinstance(power, Spell):
            _cast(ctx, accursed, power, aim, dice)
            return
        if isinstance(power, Miracle):
            change_track(ctx, accursed, "faith", -power.cost)
        elif isinstance(power, Skill):
            spend_stamina(accursed, power.stamina)
            turn.skills_used += (name,)
        elif isinstance(power, Item) and power.reusable:
            turn.skills_used += (name,)
        elif isinstance(power, (Consumable, Item)):
            turn.consumable_used |= isinstance(power, Consumable)
            discard(ctx, accursed, name)
            apply_new_values(ctx, accursed)
        if pay_all(ctx, power.costs, _by_its_user(accursed, name)):
            _take_effect(ctx, accursed, power, aim)


def _take_effect(ctx: Ctx, accursed: Accursed, power: Power, aim: Target | Aim) -> None:
    with ctx.event(Fired, power.id):
        if isinstance(aim, Target):
            targets = [aim.figure]
        elif power.target == "area":
            targets = [each.id for each in caught(ctx, accursed, power, aim)]
        else:
            targets, corner = [accursed.id], boulder_start(ctx, accursed, (aim.dx, aim.dy))
            assert corner is not None
            roll_boulder(ctx, Boulder(corner, (aim.dx, aim.dy), Binding(accursed.seat, power.id)))
        for target in targets:
            play_out(ctx, power.do, Binding(accursed.seat, power.id, target))


def _cast(ctx: Ctx, caster: Accursed, spell: Spell, aim: Target | Aim, count: int) -> None:
    caster.source -= count
    if not pay_all(ctx, spell.costs, _by_its_user(caster, spell.id)):
        return
    credit_cards(ctx, caster, "casting")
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
            ctx.emit(Fired, spell.branch)
            play_out(ctx, entry.do, Binding(caster.seat, spell.branch, caster.id))
