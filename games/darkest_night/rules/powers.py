"""Rulebook 6.0: learning, activating, exhausting and refreshing powers."""

from collections.abc import Sequence

from tabletop_engine.core import Binding, with_added, without_any

from ..actions import Learn
from ..aliases import Ctx, Position
from ..events import Activated, Deactivated, Exhausted, PowerLearned, Refreshed
from ..state import Active, Hero
from .timing import open_windows_for_all, set_off_alone, trigger


def power_cards(at: Position, hero: Hero) -> list[str]:
    """Rulebook 6.4: a hero's powers and artifacts."""
    return [*hero.powers, *[item for item in hero.items if item in at.content.artifacts]]


def ready_powers(at: Position, hero: Hero) -> list[str]:
    return [card for card in power_cards(at, hero) if card not in at.state.exhausted]


def learn(ctx: Ctx, hero: Hero, power: str) -> None:
    with ctx.event(PowerLearned, hero.seat, power):
        hero.powers = with_added(hero.powers, power)
    for ability in ctx.content.powers[power].abilities:
        if ability.when == "learned":
            set_off_alone(ctx, ability, Binding(hero.seat, power))


def draw_power(ctx: Ctx, hero: Hero, choose_from: int = 1) -> None:
    """Learn one of the next cards, and put the rest back at the far end (rulebook 14.4)."""
    state, deck, custom = ctx.state, hero.deck, hero.sheet in ctx.options.custom_decks
    for _ in range(min(choose_from, len(deck))):
        card = deck.draw(ctx, from_bottom=custom)
        state.drawn_powers += (card,)
    if drawn := state.drawn_powers:
        power = ctx.ask(hero.seat, "power", [Learn(card) for card in drawn]).power
        state.drawn_powers = ()
        for card in drawn:
            if card != power:
                (deck.put_on_top if custom else deck.put_on_bottom)(card)
        learn(ctx, hero, power)


def pick_power(ctx: Ctx, hero: Hero) -> None:
    """An Epiphany: search the deck, then shuffle it."""
    power = ctx.ask(hero.seat, "power", [Learn(card) for card in sorted(hero.deck.cards)]).power
    hero.deck.take(power)
    learn(ctx, hero, power)


def activate(ctx: Ctx, hero: Hero, power: str, target: str, blight: str = "") -> None:
    """Rulebook 6.1: a power has one target, so this moves it if it was active."""
    _before_it_changes_blights(ctx, power)
    is_new = power not in ctx.state.active
    with ctx.event(Activated, power, target or blight):
        ctx.state.active[power] = Active(hero.seat, target, blight)
    if is_new:
        notice_clear_locations(ctx)


def _before_it_changes_blights(ctx: Ctx, power: str) -> None:
    """Rulebook 6.3.2: a moment for all, before a power starts or stops lifting blights' effects."""
    lifting = (ctx.content.modifiers[value] for value in ("cancels_blight", "ignores_blights"))
    if any(power in each.active.cards for each in lifting):
        open_windows_for_all(ctx, "blights_change")


def deactivate(ctx: Ctx, power: str) -> None:
    if power in ctx.state.active:
        _before_it_changes_blights(ctx, power)
    if power in ctx.state.active:
        with ctx.event(Deactivated, power):
            del ctx.state.active[power]


def active_of_family(at: Position, hero: Hero, family: str) -> list[str]:
    """Those that are suppressed count."""
    cards = at.content.power_cards
    active = at.state.active.items()
    return [card for card, on in active if on.seat == hero.seat and cards[card].family == family]


def exhaust(ctx: Ctx, power: str) -> None:
    if power in ctx.state.active:
        _before_it_changes_blights(ctx, power)
    if power not in ctx.state.exhausted:
        with ctx.event(Exhausted, power):
            ctx.state.exhausted = with_added(ctx.state.exhausted, power)


def refresh(ctx: Ctx, hero: Hero, powers: Sequence[str]) -> None:
    if powers:
        with ctx.event(Refreshed, hero.seat, tuple(powers)):
            ctx.state.exhausted = without_any(ctx.state.exhausted, *powers)
        notice_clear_locations(ctx)


def notice_clear_locations(ctx: Ctx) -> None:
    """Set off the powers that wait for their owner's location to have no blights."""
    state = ctx.state
    for card in ctx.content.triggers["location_clear"].active.by_card:
        if card in state.active:
            hero = state.heroes[state.active[card].seat]
            if not state.blights[hero.location]:
                trigger(ctx, hero, "location_clear")
