"""Every action that can be legal with some content, and the checks that content must pass."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import get_args

from tabletop_engine.core import Action, Card, Modifier, Outcome, choices, find_all

from . import actions as a
from .cards import KEY, MONASTERY, NECROMANCER, RELIC, CardAbility, Content, Target, Value
from .combat import tactic_action
from .effects.on_heroes import Choose
from .map_deck import HAND_SIZE
from .options import STARTING_POWERS, Options
from .state import MAX_BLIGHTS


def _all_targets(content: Content, kind: Target) -> Iterable[str]:
    if kind == "hero_here":
        return content.heroes
    if kind == "deck":
        return ("events", "map", "artifacts", *content.heroes)
    return content.blights if kind.startswith("blight") else content.locations


def catalogue(content: Content, options: Options) -> Iterator[Action]:
    locations, blights, heroes = content.locations, content.blights, content.heroes
    powers, items = content.power_cards, (*content.items, *content.artifacts)
    yield from (a.Hide(), a.Search(), a.Pray(), a.Retrieve(), a.Fight(), a.Elude(), a.Bury())
    yield from (a.SpendGrace(), a.Die(), a.Agree(), a.Refuse(), a.NoLegalCard())
    yield from map(a.GoNext, range(options.hero_seats))
    yield from map(a.Concede, ("", "fight", "elude"))
    yield from map(a.Assign, (1, 2))
    yield from map(a.KeepDie, range(1, 7))
    yield from map(a.Attack, (NECROMANCER, *blights))
    yield from map(a.Shift, blights)
    yield from map(a.Learn, content.powers)
    yield from map(a.Exhaust, powers)
    yield from map(a.PlayCard, content.map_cards)
    yield from map(a.Keep, (*content.events, *content.items, *content.finds, *blights))
    yield from (verb(location) for verb in (a.Travel, a.Move) for location in locations)
    yield from (verb(hero) for verb in (a.ChooseHero, a.Pursue) for hero in heroes)
    yield from (a.Destroy(*pair) for pair in product(blights, locations))
    yield from (verb(item) for verb in (a.Store, a.Take) for item in items)
    yield from (verb(*pair) for verb in (a.Give, a.Take) for pair in product(items, heroes))
    yield from map(a.Resolve, ("win", "failure", "attack", "prayer", "refresh", NECROMANCER, RELIC))
    yield from (a.Resolve(*pair) for pair in product(("destroy", "defense"), blights))
    yield from (
        a.Pick(each.label) for choice in find_all(Choose, content) for each in choice.options
    )
    for card, power in powers.items():
        yield from (tactic_action(card, tactic, power.tactics) for tactic in power.tactics)
        if any(tactic.after for tactic in power.tactics):
            yield a.Resolve(card)
        if power.family:
            yield a.Activate(card)
        if any(modifier.value.endswith("_dice") for modifier in power.modifiers):
            yield a.Forgo(card)
    for card, record in (*powers.items(), *content.events.items()):
        values = [modifier.value for modifier in find_all(Modifier, record)]
        if any(v.startswith("waive") or v in ("grace_for_secrecy", "intercession") for v in values):
            yield a.Use(card)
    for _, card, ability in content.all_abilities():
        if not ability.is_chosen:
            yield a.Resolve(card)
        elif ability.target:
            yield from (a.Use(card, target) for target in _all_targets(content, ability.target))
        else:
            yield a.Use(card, ability.label)


def cards_that_fire(content: Content) -> list[str]:
    return [*content.power_cards, *content.items, *content.finds, *content.blights, *content.events]


def check_content(content: Content) -> Iterator[str]:
    needed = (("locations", MONASTERY), ("locations", "ruins"), ("monsters", NECROMANCER))
    missing = [
        f"{section}.{card}: the rules need this record"
        for section, card in (*needed, ("items", KEY), ("items", RELIC))
        if card not in getattr(content, section)
    ]
    yield from missing or (*_check_board(content), *_check_counts(content), *_check_cards(content))


def _check_board(content: Content) -> Iterator[str]:
    if not (content.board.is_connected() and content.necromancer_board.is_connected()):
        yield "locations: the board must be connected, with the Monastery and without it"
    for place in content.locations.values():
        if any(place.id not in content.locations[near].neighbours for near in place.neighbours):
            yield f"locations.{place.id}.neighbours: every line must be listed at both ends"
        if place.id != MONASTERY and (len(place.arrows) != 6 or MONASTERY in place.arrows):
            yield f"locations.{place.id}.arrows: give six, none of them to the Monastery"
        for card in content.map_cards.values():
            row = card.rows.get(place.id)
            if row is None or (place.search_difficulty is not None and row.search in ("", RELIC)):
                yield f"map_cards.{card.id}.rows.{place.id}: give a blight and a search result"


def _check_counts(content: Content) -> Iterator[str]:
    spaces = MAX_BLIGHTS * len(content.locations) + 1
    if sum(blight.copies for blight in content.blights.values()) < spaces:
        yield f"blights: the board needs at least {spaces} counters"
    if min(content.counters.values()) < 0:
        yield "blights, items: copies cannot be below 0"
    if len(content.map_cards) < 3 * HAND_SIZE:
        yield f"map_cards: there must be at least {3 * HAND_SIZE}"
    if sum(not content.events[card].renews for card in content.event_deck) < 5:
        yield "events: there must be at least 5 besides Renewal"
    if len(content.heroes) < 5:
        yield "heroes: there must be at least 5"
    for hero, deck in content.power_decks.items():
        if sum(content.powers[card].starter for card in deck) < STARTING_POWERS:
            yield f"heroes.{hero}: a hero needs at least {STARTING_POWERS} starter powers"
        if min(content.heroes[hero].grace, content.heroes[hero].secrecy) < 1:
            yield f"heroes.{hero}: default Grace and Secrecy must be at least 1"


def _check_cards(content: Content) -> Iterator[str]:
    sections = ("locations", "heroes", "powers", "artifacts", "items", "finds", "blights")
    ids = [card for section in sections for card in getattr(content, section)]
    yield from (
        f"{card}: two kinds of record have this id"
        for card in sorted(set(ids))
        if ids.count(card) > 1
    )
    for modifier in find_all(Modifier, content):
        if modifier.value not in get_args(Value):
            yield f"no value {modifier.value!r}. {choices(modifier.value, get_args(Value))}"
    for card in content.modifiers["ignores_blights"].own:
        yield f"{card}: ignores_blights must be granted, or an active modifier"
    yield from _check_targets(content)
    for choice in find_all(Choose, content):
        if all(option.costs for option in choice.options):
            yield f"a choice needs an option with no cost: {choice.text}"
    for _, card, ability in content.all_abilities():
        if _repeats_for_ever(ability):
            yield f"{card}: a free ability could be used for ever. Give it a cost or a limit"


_PLACES = ("neighbour", "elsewhere")
_COUNTERS = ("blight_here", "blight_felt")
_TARGETS_NEEDED = {
    "move": _PLACES,
    "travel": _PLACES,
    "shift_blights": ("neighbour_with_room",),
    "bless": ("hero_here",),
    "weaken_blight": _COUNTERS,
    "ignore_blight": _COUNTERS,
    "peek": ("deck",),
    "activate target": ("hero_here", *_PLACES),
    "activate blight_here": _COUNTERS,
    "activate blight_type": ("blight_type", *_COUNTERS),
}


def _check_targets(content: Content) -> Iterator[str]:
    """An outcome that acts on "the target" must lie in an ability with the right kind."""
    for card in find_all(Card, content):
        given = {
            id(outcome): ability.target
            for ability in find_all(CardAbility, card)
            if ability.target
            for outcome in find_all(Outcome, ability)
        }
        for outcome in find_all(Outcome, card):
            needed = _TARGETS_NEEDED.get(f"{outcome.tag} {getattr(outcome, 'on', '')}".strip())
            if needed and given.get(id(outcome)) not in needed:
                kinds = " or ".join(needed)
                yield f"{card.id}: {outcome.tag} needs an ability with the target {kinds}"


def _repeats_for_ever(ability: CardAbility) -> bool:
    anywhere = ability.when in ("any_time", "between_steps", "any_turn_start", "turn_start")
    return anywhere and ability.is_chosen and not ability.costs and ability.limit is None
