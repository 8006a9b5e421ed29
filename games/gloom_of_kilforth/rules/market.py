"""Rulebook 8: the Market Action."""

from functools import partial

from tabletop_engine.core import PASS, Action, decide_once

from ..actions import Buy, Heal, Purchase, Sell
from ..aliases import Ctx, Position
from ..cards import CITY, REWARD_TYPES
from ..events import Bought, Sold
from ..queries.reach import modified_value
from ..queries.table import companions
from ..state import Hero, Process
from . import holdings, piles, tracks
from .cards_in_play import discard, enforce_limits
from .gold import change_gold


def is_open(at: Position, hero: Hero) -> bool:
    if hero.location != CITY and not modified_value(at, hero, "market_anywhere"):
        return False
    for deck in REWARD_TYPES:
        if at.state.decks[deck].can_draw():
            return True
    return bool(_wares(at, hero, []))


def _wares(at: Position, hero: Hero, done: list[type]) -> list[Action]:
    """Heal and Sell go an HP or a card at a time, and are over once another option is taken."""
    found: list[Action] = []
    if hero.gold and Heal not in done[:-1]:
        here = (hero, *companions(at, hero))
        found += [Heal(each.seat) for each in here if each.hp + each.dawn_hp < each.max_hp]
    if Purchase not in done:
        found += [Purchase(deck) for deck in REWARD_TYPES if at.state.decks[deck].can_draw()]
    if Sell not in done[:-1]:
        found += map(Sell, (*hero.hand, *hero.assets))
    return found


def _choose_ware(ctx: Ctx, hero: Hero, done: list[type]) -> Action | None:
    """`None` after a Deed. At least one option must be performed, unless a Deed has left none."""
    wares = partial(_wares, ctx, hero, done)
    listed = wares()
    options = wares if piles.has_secrets(hero) else listed
    last = [PASS] if done or not listed else []
    return decide_once(ctx, hero.seat, "market", options, moment="market", last=last)


def visit(ctx: Ctx, hero: Hero) -> None:
    done: list[type] = []
    market = hero.location
    with ctx.scope(Process("market")):
        while hero.location == market and not hero.is_out:
            choice = _choose_ware(ctx, hero, done)
            match choice:
                case None:
                    continue
                case Heal(seat):
                    change_gold(ctx, hero, -1)
                    _heal(ctx, ctx.state.heroes[seat])
                case Purchase(deck):
                    _purchase(ctx, hero, deck)
                case Sell(card):
                    with ctx.event(Sold, hero.seat, card):
                        change_gold(ctx, hero, ctx.content.cards[card].gold // 2)
                        discard(ctx, hero, card)
                case _:
                    break
            if type(choice) not in done:
                done.append(type(choice))
    enforce_limits(ctx)


def _heal(ctx: Ctx, hero: Hero) -> None:
    if hero.defeated:
        hero.dawn_hp += 1
    else:
        tracks.heal(ctx, hero, 1)


def _choose_purchase(ctx: Ctx, hero: Hero, drawn: list[str]) -> str:
    """Empty if none is affordable. A Deed can change that once the cards are seen."""
    choice = None
    while choice is None and not hero.is_out:
        affordable = [Buy(card) for card in drawn if ctx.content.cards[card].gold <= hero.gold]
        last = () if affordable else (PASS,)
        choice = decide_once(ctx, hero.seat, "purchase", affordable, moment="purchase", last=last)
    return choice.reward if isinstance(choice, Buy) else ""


def _purchase(ctx: Ctx, hero: Hero, deck: str) -> None:
    on_sale = ctx.content.numbers.cards_on_sale
    drawn = [card for _ in range(on_sale) if (card := piles.reveal(ctx, deck))]
    bought = _choose_purchase(ctx, hero, drawn)
    for card in drawn:
        if card != bought:
            piles.discard(ctx, piles.take(ctx, card))
    if bought:
        with ctx.event(Bought, hero.seat, bought):
            change_gold(ctx, hero, -ctx.content.cards[bought].gold)
            holdings.gain_asset(ctx, hero, piles.take(ctx, bought))
