"""Rulebook 2: setting up."""

from collections.abc import Iterable, Sequence

from tabletop_engine.core import Deck, pick_one, tied_for_most

from ..actions import Keep
from ..aliases import Ctx
from ..cards import CITY, NIGHT, REWARD_TYPES, plot_deck
from ..events import AncientDrawn, HeroCreated
from ..state import Ancient, Hero
from . import piles
from .night import fall_into_gloom


def deal_map(ctx: Ctx) -> None:
    left, dealt = list(ctx.content.wilds), []
    while len(left) > 1:
        place = ctx.pick(left, "locations")
        left.remove(place)
        dealt.append(place)
    dealt += left
    dealt.insert(len(dealt) // 2, CITY)
    ctx.state.layout = tuple(dealt)


def _unused(cards: Iterable[str], taken: Sequence[str]) -> list[str]:
    return [card for card in cards if card not in taken]


def _choose(
    ctx: Ctx, hero: Hero, kind: str, fixed: Sequence[str], free: list[str], drawn: bool
) -> str:
    if hero.seat < len(fixed):
        return fixed[hero.seat]
    return ctx.pick(free) if drawn else pick_one(ctx, hero.seat, kind, free)


def choose_races(ctx: Ctx) -> None:
    options, heroes = ctx.options, ctx.state.heroes
    for hero in heroes:
        free = _unused(ctx.content.races, [each.race for each in heroes])
        hero.race = _choose(ctx, hero, "race", options.races, free, options.random_races)
        hero.max_hp = ctx.content.races[hero.race].health
        hero.hp = min(ctx.content.numbers.starting_hp, hero.max_hp)


def choose_classes(ctx: Ctx) -> None:
    options, heroes = ctx.options, ctx.state.heroes
    for hero in heroes:
        free = _unused(ctx.content.classes, [each.hero_class for each in heroes])
        hero.hero_class = _choose(ctx, hero, "class", options.classes, free, options.random_classes)


def deal_sagas(ctx: Ctx) -> None:
    """A hero whose class's saga has been given to another draws one."""
    options, heroes = ctx.options, ctx.state.heroes
    for hero, saga in zip(heroes, options.sagas, strict=False):
        hero.saga = saga
    for hero in heroes:
        matched = ctx.content.classes[hero.hero_class].saga
        if not (hero.saga or options.random_sagas or any(h.saga == matched for h in heroes)):
            hero.saga = matched
    for hero in heroes:
        hero.saga = hero.saga or ctx.pick(_unused(ctx.content.sagas, [h.saga for h in heroes]))
        ctx.emit(HeroCreated, hero.seat, hero.race, hero.hero_class, hero.saga)


def spread_early_gloom(ctx: Ctx) -> None:
    for _ in range(ctx.content.numbers.early_gloom_cards):
        card = ctx.state.decks[NIGHT].draw(ctx)
        piles.discard(ctx, card)
        fall_into_gloom(ctx, ctx.content.nights[card].location)


def deal_rumours_and_tokens(ctx: Ctx) -> None:
    for hero in ctx.state.heroes:
        _starting_rumour(ctx, hero)
    for hero in ctx.state.heroes:
        hero.gold = ctx.content.races[hero.race].gold


def _starting_rumour(ctx: Ctx, hero: Hero) -> None:
    decks = ctx.state.decks
    names = [name for name in REWARD_TYPES if len(decks[name]) > 1]
    deck = decks[pick_one(ctx, hero.seat, "starting_deck", names)]
    deck.deal(ctx, hero.hand)
    deck.deal(ctx, hero.hand)
    kept = ctx.ask_private(
        hero.seat,
        "starting_rumour",
        lambda: [*map(Keep, hero.hand)],
        hidden_answer=True,
        secret=ctx.options.competitive,
    )
    other = next(card for card in hero.hand if card != kept.card)
    deck.shuffle(hero.hand.remove(other).card)


def draw_ancients(ctx: Ctx) -> None:
    state, content, options = ctx.state, ctx.content, ctx.options
    for index in range(options.ancient_count):
        free = _unused(content.ancients, [each.card for each in state.ancients])
        card = options.ancients[index] if index < len(options.ancients) else ctx.pick(free)
        abilities = "" if options.first_game else content.ancients[card].abilities_card
        if abilities and options.random_ancient_abilities:
            taken = [each.abilities for each in state.ancients]
            abilities = ctx.pick(_unused(content.ancient_abilities, taken))
        state.ancients.append(Ancient(card, abilities))
        ctx.emit(AncientDrawn, card)
        if not options.first_game:
            name = plot_deck(card)
            state.decks[name] = Deck.of(name, content.decks[name])


def find_first_hero(ctx: Ctx) -> None:
    content = ctx.content
    sneak = [
        content.races[hero.race].sneak + content.classes[hero.hero_class].bonus.get("sneak", 0)
        for hero in ctx.state.heroes
    ]
    ctx.state.first_hero = ctx.pick(tied_for_most(range(ctx.seats), lambda seat: sneak[seat]))
