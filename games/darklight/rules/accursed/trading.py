"""Rulebook, Turns and Settlements: deals between two Accursed, and selling Souls."""

from collections.abc import Iterator
from typing import Final

from attrs import evolve

from tabletop_engine.core import PASS, Action, Refuse, agrees, one_for_each, pick_amount, without

from ...actions import Deal, Give, PickSeat, Take
from ...aliases import Ctx, Position
from ...events import Traded
from ...queries.sheets import values, weight
from ...queries.table import board
from ...state import Accursed
from ..bonuses import credit_cards
from ..harm import apply_new_values
from .items import give_up, in_slot
from .tracks import change_track

MONEY: Final = ("souls", "crowns")


def partners(at: Position, accursed: Accursed) -> Iterator[Accursed]:
    """Those within trading distance: in a dungeon, on the same tile or an adjoining one."""
    ground = board(at) if at.state.place == "quest" else None
    for each in at.state.party:
        if each.status != "alive" or each.seat == accursed.seat:
            continue
        if ground is None or not ground.tiles_near[accursed.square].isdisjoint(
            ground.tiles_at[each.square]
        ):
            yield each


def _tradable(at: Position, accursed: Accursed) -> tuple[str, ...]:
    cards, fighting = at.content.items, at.state.dungeon.monsters
    worn = [i for i in accursed.equipped if not fighting or cards[i].slot == "hand"]
    return (
        *accursed.belt,
        *[item for item in (*accursed.inventory, *worn) if cards[item].slot != "heirloom"],
    )


def trade(ctx: Ctx, accursed: Accursed) -> int | None:
    """Put a deal together and carry it out. Returns the partner's seat if it goes through."""
    seat, names = accursed.seat, [PickSeat(each.seat) for each in partners(ctx, accursed)]
    partner = ctx.state.party[ctx.ask(seat, "partner", names).seat]
    deal = empty = Deal(seat, partner.seat)
    mine, theirs = _tradable(ctx, accursed), _tradable(ctx, partner)
    if ctx.state.place != "quest":
        mine += tuple(money for money in MONEY if getattr(accursed, money))
        theirs += tuple(money for money in MONEY if getattr(partner, money))
    while True:
        options: list[Action] = [*one_for_each(Give, mine), *one_for_each(Take, theirs), Refuse()]
        if deal is not empty and _fits(ctx, accursed, partner, deal):
            options.append(PASS)
        choice = ctx.ask(seat, "deal", options, deal)
        if isinstance(choice, Give):
            mine, deal = without(mine, choice.what), _with(ctx, deal, accursed, choice.what)
        elif isinstance(choice, Take):
            theirs, deal = without(theirs, choice.what), _with(ctx, deal, partner, choice.what)
        elif choice is PASS and agrees(ctx, partner.seat, "accept_deal", deal):
            break
        else:
            return None
    with ctx.event(Traded, seat, partner.seat):
        _carry_out(ctx, accursed, partner, deal)
    apply_new_values(ctx, accursed)
    apply_new_values(ctx, partner)
    return partner.seat


def _with(ctx: Ctx, deal: Deal, giver: Accursed, thing: str) -> Deal:
    mine = giver.seat == deal.seat
    if thing in MONEY:
        amount = pick_amount(ctx, deal.seat, "amount", 1, getattr(giver, thing), thing)
        total = getattr(deal, thing) + (amount if mine else -amount)
        return evolve(deal, souls=total) if thing == "souls" else evolve(deal, crowns=total)
    gives, takes = ((thing,), ()) if mine else ((), (thing,))
    return Deal(
        deal.seat, deal.partner, deal.gives + gives, deal.takes + takes, deal.souls, deal.crowns
    )


def _carry_out(ctx: Ctx, accursed: Accursed, partner: Accursed, deal: Deal) -> None:
    sides = ((accursed, partner, deal.gives), (partner, accursed, deal.takes))
    for giver, _, things in sides:
        for thing in things:
            give_up(giver, thing)
    for _, taker, things in sides:
        for thing in things:
            if thing in ctx.content.consumables:
                credit_cards(ctx, taker, "belt")
                taker.belt += (thing,)
            else:
                taker.inventory += (thing,)
    accursed.souls, partner.souls = accursed.souls - deal.souls, partner.souls + deal.souls
    accursed.crowns, partner.crowns = accursed.crowns - deal.crowns, partner.crowns + deal.crowns


def _fits(at: Position, accursed: Accursed, partner: Accursed, deal: Deal) -> bool:
    """Whether both would be within their limits afterwards."""
    return _has_room(at, accursed, deal.gives, deal.takes) and _has_room(
        at, partner, deal.takes, deal.gives
    )


def _has_room(
    at: Position, accursed: Accursed, gives: tuple[str, ...], takes: tuple[str, ...]
) -> bool:
    items, equipped, spare = at.content.items, accursed.equipped, accursed.inventory
    load, belt = weight(at, equipped + spare), len(accursed.belt)
    for thing in takes:
        if thing in items:
            load += items[thing].weight
        else:
            belt += 1
    for thing in gives:
        if thing not in items:
            belt -= 1
            continue
        load -= items[thing].weight
        if thing in spare:
            spare = without(spare, thing)
        else:
            equipped = without(equipped, thing)
    have = values(at, accursed, equipped)
    return belt <= have["belt"] and (
        load <= have["weight_limit"] or load == weight(at, in_slot(at, accursed, "heirloom"))
    )


def can_exchange(at: Position, seat: int) -> bool:
    """Souls can be sold for Crowns at any time inside a Settlement."""
    return seat in at.state.campaign.inside and at.state.party[seat].souls > 0


def exchange_souls(ctx: Ctx, accursed: Accursed) -> None:
    souls = pick_amount(ctx, accursed.seat, "amount", 1, accursed.souls, "souls")
    change_track(ctx, accursed, "souls", -souls)
    change_track(ctx, accursed, "crowns", souls * ctx.state.campaign.soul_rate)
