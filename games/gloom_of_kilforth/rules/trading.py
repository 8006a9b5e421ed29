"""Rulebook 10: the Exchange Deed. An offer is built item by item, and then agreed or refused."""

from collections.abc import Callable
from typing import Final

from tabletop_engine.core import (
    EVERYONE,
    NOBODY,
    PASS,
    Action,
    Disclosed,
    Secret,
    Zone,
    agrees,
    wants,
    without,
)

from ..actions import Give, Take
from ..aliases import Ctx, Position
from ..events import Exchanged
from ..options import MAX_HEROES
from ..queries.deeds import tradable
from ..state import Bundle, Hero, Offer, Process, Turn
from . import holdings, piles
from .cards_in_play import enforce_limits, resolve_card

GOLD: Final = "gold"
RUMOUR: Final = "rumour"
_SEATS: Final = (1 << MAX_HEROES) - 1


def reset_idle_offers(ctx: Ctx) -> None:
    """Something has happened that may make an offer worth making again."""
    if turn := ctx.state.turn:
        turn.idle_offers = ()


def _left(at: Position, hero: Hero, bundle: Bundle) -> list[str]:
    """What anybody can see that the hero could still add."""
    things = tradable(at, hero)
    for thing in bundle.things:
        things = without(things, thing)
    known = [each.card for each in hero.hand.items if each.seen_by == EVERYONE]
    return [*[GOLD] * (hero.gold > bundle.gold), *dict.fromkeys(things), *known]


def _add(ctx: Ctx, hero: Hero, bundle: Bundle, what: str) -> None:
    if what == RUMOUR:
        what = ctx.ask_private(
            hero.seat,
            "show_rumour",
            lambda: [Give(each.card) for each in hero.hand.items if each.seen_by != EVERYONE],
            hidden_answer=True,
        ).what
        ctx.emit(Disclosed, f"the back of the rumour that seat {hero.seat} offers")
    if what == GOLD:
        bundle.gold += 1
    elif what in hero.hand.cards:
        secret = hero.hand.remove(what)
        bundle.rumours.add(secret.deck, secret.card, secret.seen_by)
        if "exchange" not in ctx.state.uncorrected:
            _lose_track(hero.hand, bundle.rumours)
    else:
        bundle.things += (what,)


def _change_who_knows(zone: Zone, change: Callable[[Secret], int]) -> None:
    zone.items[:] = sorted(
        each if each.seen_by == EVERYONE else Secret(each.deck, each.card, change(each))
        for each in zone.items
    )


def _recalled(rumour: Secret) -> int:
    return (rumour.seen_by | rumour.seen_by >> MAX_HEROES) & _SEATS


def _still_known(rumour: Secret) -> int:
    return rumour.seen_by & _SEATS


def _backs(zone: Zone) -> set[str]:
    return {each.deck for each in zone.items if each.seen_by != EVERYONE}


def _lose_track(hand: Zone, offered: Zone) -> None:
    """Onlookers cannot tell which of the face-down rumours with one back is put forward.

    What they knew waits in the bits above the seats', since a refusal brings it back.
    """
    split = _backs(hand) & _backs(offered)

    def in_doubt(rumour: Secret) -> int:
        knew = _recalled(rumour)
        onlookers = knew & ~offered.seen_by if rumour.deck in split else NOBODY
        return knew - onlookers | onlookers << MAX_HEROES

    _change_who_knows(hand, in_doubt)
    _change_who_knows(offered, in_doubt)


def _build(ctx: Ctx, hero: Hero, partner: Hero, offer: Offer) -> bool:
    """Lay out the terms, and say whether both heroes agree to them."""
    given, taken = offer.given, offer.taken
    while True:
        mine = _left(ctx, hero, given) + [RUMOUR] * piles.has_secrets(hero)
        options: list[Action] = [*map(Give, mine), *map(Take, _left(ctx, partner, taken)), PASS]
        match ctx.ask(hero.seat, "offer", options):
            case Give(what):
                _add(ctx, hero, given, what)
            case Take(what):
                _add(ctx, partner, taken, what)
            case _:
                break
    asked_for = len(taken.rumours)
    # Nobody can ask for a rumour that they have not seen, so its owner puts it forward.
    while piles.has_secrets(partner) and wants(ctx, partner.seat, "offer", Give(RUMOUR)):
        _add(ctx, partner, taken, RUMOUR)
    if not any(side.gold or side.things or side.rumours for side in (given, taken)):
        return False
    signers = (partner, hero) if len(taken.rumours) > asked_for else (partner,)
    return all(agrees(ctx, each.seat, "exchange") for each in signers)


def _contents(bundle: Bundle) -> list[str]:
    return [*[GOLD] * bool(bundle.gold), *[RUMOUR] * bool(bundle.rumours), *bundle.things]


def _count(turn: Turn, offer: Offer, agreed: bool) -> None:
    given, taken = offer.given, offer.taken
    leaving = [(side.seat, what) for side in (given, taken) for what in _contents(side)]
    if not agreed or any(each in turn.received for each in leaving):
        turn.idle_offers += (taken.seat,)
    if agreed:
        turn.received += tuple((given.seat + taken.seat - seat, what) for seat, what in leaving)


def propose(ctx: Ctx, hero: Hero, partner: Hero) -> None:
    both = hero.hand.seen_by | partner.hand.seen_by
    offer = Offer(Bundle(hero.seat, Zone(both)), Bundle(partner.seat, Zone(both)))
    with ctx.scope(Process("exchange")):
        with ctx.scope(offer):
            agreed = _build(ctx, hero, partner, offer)
            _count(ctx.state.current(Turn), offer, agreed)
            if agreed:
                with ctx.event(Exchanged, hero.seat, partner.seat):
                    _hand_over(ctx, offer.given, hero, partner)
                    _hand_over(ctx, offer.taken, partner, hero)
            else:
                offer.given.rumours.move_all(hero.hand)
                offer.taken.rumours.move_all(partner.hand)
            for each in (hero, partner):
                _change_who_knows(each.hand, _still_known if agreed else _recalled)
        discarded = [(each, holdings.discard_duplicates(ctx, each)) for each in (hero, partner)]
        for each, duplicates in discarded:
            for duplicate in duplicates:
                resolve_card(ctx, each, duplicate, "leaves_play")
    enforce_limits(ctx)


def _hand_over(ctx: Ctx, bundle: Bundle, giver: Hero, taker: Hero) -> None:
    giver.gold -= bundle.gold
    taker.gold += bundle.gold
    bundle.rumours.move_all(taker.hand)
    for thing in bundle.things:
        if thing in ctx.content.loot:
            giver.loot, taker.loot = without(giver.loot, thing), (*taker.loot, thing)
        else:
            giver.assets, taker.assets = without(giver.assets, thing), (*taker.assets, thing)
            if thing in giver.veiled:
                giver.veiled, taker.veiled = without(giver.veiled, thing), (*taker.veiled, thing)
