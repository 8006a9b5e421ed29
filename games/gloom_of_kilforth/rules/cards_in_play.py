"""Rulebook 8 and 13: using a card's ability, giving a card up, and the limits on cards and Loot.

These set each other off: an ability can put a hero over a limit, and the asset that they then
discard can have a Leaves Play ability.
"""

from collections.abc import Iterable, Sequence
from functools import partial

from tabletop_engine.core import Action, Binding, decide_once, offer, without

from ..actions import Discard, Sacrifice, Use
from ..aliases import Ctx
from ..cards import CardAbility, card_with
from ..events import Discarded
from ..queries.deeds import may_use
from ..queries.reach import facing, is_in_force
from ..state import Hero, Process
from . import piles


def use_ability(ctx: Ctx, ability: CardAbility, on: Binding) -> None:
    with ctx.scope(Process("ability")):
        ability.use(ctx, on)
    enforce_limits(ctx)


def let_come_out(ctx: Ctx, cards: Iterable[str] = ("",), but: Hero | None = None) -> None:
    """A hero may stop being Hidden at any point, such as just before these cards take effect."""
    state = ctx.state
    for hero in state.heroes:
        if hero.hidden:
            break
    else:
        return
    for card in dict.fromkeys(map(card_with, cards)):
        for hero in state.clockwise(state.decider):
            if hero.hidden and hero is not but:
                offer(ctx, hero.seat, "stay_hidden", about=card or None, facts=card)


def resolve_card(ctx: Ctx, hero: Hero, card: str, moment: str) -> None:
    """Resolve what one card says about being revealed, or about entering or leaving play."""
    on_cards = ctx.content.abilities[moment].on_cards
    if card not in on_cards.cards or not is_in_force(ctx, hero, card, facing(ctx, hero)):
        return
    let_come_out(ctx, [card])
    for _, ability in on_cards.by_card[card]:
        on = Binding(hero.seat, card)
        if not (may_use(ctx, hero, ability) and ability.usable(ctx, on)):
            continue
        if ability.is_chosen:
            _offer_ability(ctx, ability, on)
        else:
            use_ability(ctx, ability, on)


def _offer_ability(ctx: Ctx, ability: CardAbility, on: Binding) -> None:
    use = partial(use_ability, ctx, ability, on)
    offer(ctx, on.actor, ability.when, lambda: {Use(card_with(on.source), ability.label): use})


def remove_asset(ctx: Ctx, hero: Hero, card: str) -> None:
    """Discard an asset, and set nothing off."""
    with ctx.event(Discarded, hero.seat, card):
        hero.assets = without(hero.assets, card)
        if card in hero.veiled:
            hero.veiled = without(hero.veiled, card)
        piles.discard(ctx, card)


def sacrifice(ctx: Ctx, hero: Hero, card: str) -> None:
    remove_asset(ctx, hero, card)
    resolve_card(ctx, hero, card, "leaves_play")


def discard(ctx: Ctx, hero: Hero, card: str) -> None:
    """Discard a rumour, an asset or a Loot token."""
    if card in hero.assets:
        sacrifice(ctx, hero, card)
        return
    with ctx.event(Discarded, hero.seat, card):
        if card in hero.loot:
            hero.loot = without(hero.loot, card)
        else:
            hero.hand.remove(card)
        piles.discard(ctx, card)


def _losses(hero: Hero, rumours: bool, assets: Sequence[str], loot: bool) -> list[Action]:
    found: list[Action] = [Discard(each.card) for each in hero.hand.items] if rumours else []
    if loot:
        found += map(Discard, dict.fromkeys(hero.loot))
    return [*found, *map(Sacrifice, assets)] if assets else found


def _lose(ctx: Ctx, hero: Hero, loss: Action | None) -> None:
    match loss:
        case Discard(card) | Sacrifice(card):
            discard(ctx, hero, card)


def give_up(
    ctx: Ctx, hero: Hero, *, rumours: bool = False, assets: Sequence[str] = (), loot: bool = False
) -> None:
    """Have the hero lose one of these, of their choice, if they have any."""
    losses = partial(_losses, hero, rumours, assets, loot)
    if rumours and hero.hand.items:
        _lose(ctx, hero, piles.ask_with_hand(ctx, hero, "discard", losses))
    elif listed := losses():
        _lose(ctx, hero, ctx.ask(hero.seat, "discard", listed))


def _over_a_limit(ctx: Ctx) -> Hero | None:
    most = ctx.content.numbers
    for hero in ctx.state.heroes:
        if (
            len(hero.assets) > most.asset_limit
            or len(hero.hand.items) > most.hand_limit
            or len(hero.loot) > most.loot_limit
        ):
            return hero
    return None


def enforce_limits(ctx: Ctx) -> None:
    """Discard down to each limit, unless a process is in progress. A Deed may make room instead."""
    while (hero := _over_a_limit(ctx)) and not ctx.state.find(Process):
        assets = hero.assets if len(hero.assets) > ctx.content.numbers.asset_limit else ()
        rumours = not assets and len(hero.hand) > ctx.content.numbers.hand_limit
        loot = not assets and not rumours
        losses = partial(_losses, hero, rumours, assets, loot)
        options = losses if rumours and piles.has_secrets(hero) else losses()
        with ctx.scope(Process("limit")):
            _lose(ctx, hero, decide_once(ctx, hero.seat, "limit", options, moment="limit"))
