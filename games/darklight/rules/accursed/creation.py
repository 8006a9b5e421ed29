"""Rulebook, Dashboards and Levelling Up: creating an Accursed, and gaining a Level."""

from attrs import evolve, frozen

from tabletop_engine.core import (
    Dice,
    Effect,
    Fired,
    Successors,
    pick_one,
    pick_or_pass,
    with_at,
    without_any,
)

from ...actions import Concerning
from ...aliases import Ctx
from ...cards import ATTRIBUTES
from ...events import AccursedCreated, LevelGained
from ...options import Veteran
from ...queries.prices import level_cost
from ...queries.sheets import skills_of, values
from ...state import Accursed, accursed_id
from ..campaign.shopping import Shopping
from ..harm import apply_new_values
from ..rolls import D3, roll
from .items import can_be_had, can_equip, equip, in_the_way, look_out
from .tracks import change_track

MIRACLE_DECKS = ("offensive", "defensive", "healing")


@frozen
class Create(Effect):
    """Fill a seat that has no Accursed yet, or whose Accursed is lost for good."""

    seat: int

    def resolve(self, ctx: Ctx) -> Successors:
        state, options, seat = ctx.state, ctx.options, self.seat
        replacing = bool(state.party[seat].sheet)
        if not replacing and seat < len(options.veterans):
            _seat_veteran(ctx, state.party[seat], options.veterans[seat])
            return (Outfit(seat, new=False),)
        taken = [each.sheet for each in state.party if each.status != "lost"]
        free = [each for each in ctx.content.accursed if options.blank_cards or each not in taken]
        if replacing:
            sheet = pick_or_pass(ctx, seat, "accursed", free)
        else:
            sheet = pick_one(ctx, seat, "accursed", options.accursed[seat : seat + 1] or free)
        if not sheet:
            return None
        today = (state.campaign.day,) * 3
        state.party[seat] = Accursed(id=accursed_id(seat), seat=seat, sheet=sheet, needs_met=today)
        _forget(ctx, seat)
        ctx.emit(AccursedCreated, seat, sheet)
        ctx.emit(Fired, sheet)
        _deal_cards(ctx, state.party[seat])
        apply_new_values(ctx, state.party[seat])
        return (Outfit(seat),)


def _forget(ctx: Ctx, seat: int) -> None:
    """A newcomer inherits no Reputation, home or promise."""
    campaign = ctx.state.campaign
    campaign.timers = tuple(t for t in campaign.timers if t.on.target != accursed_id(seat))
    campaign.settlements = tuple(
        evolve(
            each,
            reputation=with_at(each.reputation, seat, 0),
            homes=without_any(each.homes, seat),
        )
        for each in campaign.settlements
    )


def _wear(ctx: Ctx, accursed: Accursed, items: tuple[str, ...]) -> None:
    for item in items:
        accursed.inventory += (item,)
        if can_equip(ctx, accursed, item) and not in_the_way(ctx, accursed, item):
            equip(ctx, accursed, item)


def _seat_veteran(ctx: Ctx, accursed: Accursed, veteran: Veteran) -> None:
    for name in ("sheet", "belt", "spells", "miracles", "injuries", "insanity", "souls", "crowns"):
        setattr(accursed, name, getattr(veteran, name))
    ctx.emit(AccursedCreated, accursed.seat, veteran.sheet)
    ctx.emit(Fired, veteran.sheet)
    for item in veteran.equipped + veteran.inventory:
        look_out(ctx, item)
    _wear(ctx, accursed, veteran.equipped)
    accursed.inventory += veteran.inventory
    apply_new_values(ctx, accursed)


def _deal_cards(ctx: Ctx, accursed: Accursed) -> None:
    content = ctx.content
    for item in content.accursed[accursed.sheet].items:
        if can_be_had(ctx, item):
            look_out(ctx, item)
            _wear(ctx, accursed, (item,))
    held = [item for each in ctx.state.party for item in each.equipped]
    if heirlooms := [each for each in content.item_decks["heirloom"] if each not in held]:
        _wear(ctx, accursed, (ctx.pick(heirlooms, "heirlooms"),))
    if content.accursed[accursed.sheet].faithful:
        for deck in MIRACLE_DECKS:
            if cards := [each.id for each in content.miracles.values() if each.deck == deck]:
                accursed.miracles += (ctx.pick(cards, f"{deck} miracles"),)


@frozen
class Outfit(Effect):
    """The choices of a new Accursed. One who is not `new` makes only those of added rules."""

    seat: int
    new: bool = True

    def resolve(self, ctx: Ctx) -> Successors:
        accursed, options = ctx.state.party[self.seat], ctx.options
        sheet = ctx.content.accursed[accursed.sheet]
        if self.new:
            accursed.spells = options.starting_spells[: sheet.spells]
            for _ in range(sheet.spells - len(accursed.spells)):
                learn_spell(ctx, accursed)
            accursed.belt = options.starting_consumables.get(sheet.id, ())
            wanted = min(sheet.consumables, values(ctx, accursed)["belt"])
            for _ in range(wanted - len(accursed.belt)):
                kinds = list(ctx.content.consumables)
                accursed.belt += (pick_one(ctx, self.seat, "consumable", kinds),)
            apply_new_values(ctx, accursed)
        if options.campaign:
            learn_skill(ctx, accursed)
        if options.abilities:
            assign_ability_points(ctx, accursed, options.ability_points)
        if options.starting_budget and self.new:
            change_track(ctx, accursed, "crowns", 10 * roll(ctx, Dice(3, 6)))
            return (Shopping(self.seat, ctx.content.box.market, market=True),)
        return None


def learn_spell(ctx: Ctx, accursed: Accursed) -> None:
    if unknown := [spell for spell in ctx.content.spells if spell not in accursed.spells]:
        accursed.spells += (pick_one(ctx, accursed.seat, "spell", unknown),)


def learn_skill(ctx: Ctx, accursed: Accursed) -> None:
    own_class = ctx.content.accursed[accursed.sheet].accursed_class
    skills = [s for s in ctx.content.skills.values() if s.accursed_class == own_class]
    known = skills_of(ctx, accursed)
    if ids := [s.id for s in skills if s.level <= accursed.level and s.id not in known]:
        accursed.skills += (pick_one(ctx, accursed.seat, "skill", ids),)
        apply_new_values(ctx, accursed)


def assign_ability_points(ctx: Ctx, accursed: Accursed, points: int) -> None:
    for left in range(points if ctx.content.abilities else 0, 0, -1):
        about, names = Concerning("points", accursed.id, left), list(ctx.content.abilities)
        accursed.abilities += (pick_one(ctx, accursed.seat, "ability_point", names, about),)


def level_up(ctx: Ctx, accursed: Accursed) -> None:
    with ctx.event(LevelGained, accursed.seat, accursed.level + 1):
        change_track(ctx, accursed, "souls", -level_cost(ctx, accursed))
        accursed.level += 1
        accursed.bounty = 0
        learn_skill(ctx, accursed)
        if accursed.level % ctx.content.measures.levels_per_attribute == 0:
            raised = pick_one(ctx, accursed.seat, "attribute", ATTRIBUTES)
            accursed.training += tuple(each for each in ATTRIBUTES if each == raised)
        if ctx.options.abilities:
            assign_ability_points(ctx, accursed, roll(ctx, D3))
