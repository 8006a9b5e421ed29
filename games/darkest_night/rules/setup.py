"""Rulebook 3.0 and 14.1: setting up, and bringing in a hero."""

from collections.abc import Sequence

from tabletop_engine.core import one_for_each, without_any

from ..actions import ChooseHero, Learn
from ..aliases import Ctx
from ..cards import MONASTERY
from ..events import HeroAppeared
from ..options import can_complete, deck_of
from ..queries.table import has_room_for_a_blight
from ..state import TEAM, Hero
from .blights import place_blight
from .map_deck import refill_hand
from .powers import learn


def set_up(ctx: Ctx) -> None:
    state, content, options = ctx.state, ctx.content, ctx.options
    for hero in state.heroes:
        party = state.appeared
        sheets = options.heroes[hero.seat : hero.seat + 1] or [
            sheet
            for sheet in content.heroes
            if sheet not in party
            and (not options.custom_decks or can_complete(content, options, (*party, sheet)))
        ]
        _bring_in(ctx, hero, _choose_sheet(ctx, TEAM, sheets))
    numbers = content.numbers
    state.darkness += numbers.expert_darkness if options.expert_mode else numbers.starting_darkness
    state.darkness = min(state.darkness, numbers.most_darkness)
    for _ in range(numbers.starting_blights + options.expert_mode):
        card = state.map_deck.draw(ctx)
        state.map_deck.discard(card)
        for location, row in content.map_cards[card].rows.items():
            has_room = location != MONASTERY and has_room_for_a_blight(ctx, location)
            if has_room and state.stock[row.blight]:
                place_blight(ctx, location, row.blight)
    if options.necromancer_player:
        refill_hand(ctx)


def replace(ctx: Ctx, hero: Hero) -> None:
    """Rulebook 8.1.2: one who has not appeared yet, if possible."""
    state = ctx.state
    sheets = [sheet for sheet in ctx.content.heroes if sheet not in state.appeared]
    if not sheets:
        in_play = [each.sheet for each in state.heroes]
        sheets = [sheet for sheet in ctx.content.heroes if sheet not in in_play]
    sheet = _choose_sheet(ctx, hero.seat, sheets)
    hero.newcomer = True
    _bring_in(ctx, hero, sheet)


def _choose_sheet(ctx: Ctx, seat: int, sheets: Sequence[str]) -> str:
    if ctx.options.expert_mode:
        return ctx.pick(sheets)
    return ctx.ask(seat, "hero", one_for_each(ChooseHero, (*sheets,))).hero


def _bring_in(ctx: Ctx, hero: Hero, sheet: str) -> None:
    """Rulebook 3.2."""
    state, content, options = ctx.state, ctx.content, ctx.options
    cards, starters = deck_of(content, options, sheet), content.starters[sheet]
    if options.custom_decks:
        in_use = [card for other in state.heroes for card in other.own_cards]
        cards = tuple(card for card in cards if card not in in_use)
        starters = content.starters_among(cards)
    with ctx.event(HeroAppeared, hero.seat, sheet):
        hero.sheet, hero.location, hero.own_cards = sheet, MONASTERY, cards
        hero.grace = content.heroes[sheet].grace - hero.replacement
        hero.secrecy = content.heroes[sheet].secrecy - hero.replacement
        hero.deck.shuffle(*cards)
        state.appeared += (sheet,)
        if not hero.replacement:
            starters = options.starting_powers.get(sheet, starters)
        numbers = content.numbers
        wanted = numbers.replacement_powers if hero.replacement else numbers.starting_powers
        no_choice = len(starters) <= wanted
        for _ in range(min(wanted, len(starters))):
            starters = without_any(starters, *hero.powers)
            if not starters or hero is not state.heroes[hero.seat]:
                break  # a starter has taught the hero the others, or has been fatal
            if no_choice:
                power = starters[0]
            elif options.expert_mode:
                power = ctx.pick(starters)
            else:
                power = ctx.ask(hero.seat, "starting_power", one_for_each(Learn, starters)).power
            hero.deck.take(power)
            learn(ctx, hero, power)
