"""Setting up a table for a test. The helpers change the state that `arrange` is given."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from attrs import asdict

from tabletop_engine.core import (
    EVERYONE,
    Arranging,
    Chooser,
    Deck,
    Placement,
    Ref,
    SetupError,
    named_first,
    placing,
    require_among,
    set_fields,
)

from ..aliases import Table
from ..cards import CITY, NIGHT, REWARD_ICONS, LocationId, plot_deck
from ..queries.geometry import SIDE
from ..queries.table import cards_out, clashing_assets, days_left, free_skills
from ..state import COMPLETE, FINALE, Ancient, Hero, State
from .identity import IDENTITY, take_over
from .staging import stage

QUIET_RACES = ("human", "vampire", "orc", "dwarf")
QUIET_CLASSES = ("warrior", "rogue", "wizard", "priest")
_UNSORTED = ""
"""The deck of an arranged rumour, until tidying looks it up."""


@placing
def place_hero(
    state: State,
    at: LocationId = CITY,
    *,
    seat: int = 0,
    chapter: int = 1,
    hp: int | None = None,
    rumours: Sequence[Annotated[str, Ref("encounters", "rewards", "nights", "plots")]] = (),
    assets: Sequence[Annotated[str, Ref("rewards", "totems")]] = (),
    loot: Sequence[Annotated[str, Ref("loot")]] = (),
    **fields: object,
) -> Hero:
    """Put a seat's hero on a location, with the health of their chapter and as many AP as HP.

    `fields` sets anything else of `Hero`. A race, class or saga is swapped with the seat that
    has it.
    """
    if seat not in range(-len(state.heroes), len(state.heroes)):
        raise SetupError(f"place_hero: no seat {seat!r} with players={len(state.heroes)}.")
    hero = state.heroes[seat]
    for field in IDENTITY:
        if field in fields:
            take_over(state, hero, field, fields[field])
    hero.max_hp += min(chapter, FINALE) - min(hero.chapter, FINALE)
    hero.location, hero.chapter, hero.assets, hero.loot = at, chapter, tuple(assets), tuple(loot)
    hero.hp = hero.ap = hero.max_hp if hp is None else hp
    hero.hand.items.clear()
    for card in rumours:
        hero.hand.add(_UNSORTED, card)
    return set_fields(hero, **fields)


@placing
def place_encounters(
    state: State, at: LocationId, *encounters: Annotated[str, Ref("encounters", "nights")]
) -> None:
    """Put encounters on a location, from their decks or from the Night deck."""
    state.encounters.update(dict.fromkeys(encounters, at))


@placing
def place_gloom(state: State, *locations: LocationId) -> None:
    """Flip locations as a card effect would, without touching the Night deck."""
    state.gloom = tuple(dict.fromkeys((*state.gloom, *locations)))
    state.flipped = tuple(dict.fromkeys((*state.flipped, *locations)))


@placing
def place_locations(state: State, *rows: Sequence[str]) -> None:
    """Swap locations into the cells that `rows` name, from the top left. "" leaves a cell alone."""
    if len(rows) > SIDE or any(isinstance(row, str) or len(row) > SIDE for row in rows):
        raise SetupError(f"place_locations takes up to {SIDE} lists of up to {SIDE} locations.")
    layout = list(state.layout)
    for y, row in enumerate(rows):
        for x, place in enumerate(row):
            if place:
                require_among(place, layout, "a location")
                source, cell = layout.index(place), SIDE * y + x
                layout[source], layout[cell] = layout[cell], place
    state.layout = tuple(layout)


def _fill(fixed: Sequence[str], preferred: Sequence[str], known: Sequence[str]) -> list[str]:
    return [each for each in named_first(fixed, (*preferred, *known)) if each in known]


def _quiet(table: Table) -> None:
    """Heroes with no cards or gold, in the city of an empty map, at the start of Day 1."""
    state, content, options = table.state, table.content, table.options
    races = _fill(options.races, QUIET_RACES, list(content.races))
    classes = _fill(options.classes, QUIET_CLASSES, list(content.classes))
    matched = [content.classes[each].saga for each in classes[len(options.sagas) :]]
    sagas = _fill(options.sagas, matched, list(content.sagas))
    for hero, race, hero_class, saga in zip(state.heroes, races, classes, sagas, strict=False):
        hero.race, hero.hero_class, hero.saga = race, hero_class, saga
        hero.max_hp = content.races[race].health
        hero.hp = hero.ap = min(content.numbers.starting_hp, hero.max_hp)
    for card in _fill(options.ancients, (), list(content.ancients))[: options.ancient_count]:
        abilities = "" if options.first_game else content.ancients[card].abilities_card
        state.ancients.append(Ancient(card, abilities))


def _check_fields(table: Table, hero: Hero) -> None:
    """Name an unknown id among the `fields` of `place_hero`, which has no content to look in."""
    content = table.content
    for field, section in IDENTITY.items():
        require_among(getattr(hero, field), getattr(content, section), f"in {section}")
    for skill in (*hero.skills, *hero.granted_skills):
        require_among(skill, content.skills, "in skills")
    attempted = [each.card for each in hero.attempts]
    for card in (*hero.veiled, *hero.evaded, *hero.enemy_tokens, *attempted):
        require_among(card, content.cards, "a card")


def _tidy(table: Table) -> None:
    """Make the decks, the Ancients' places, the clock and the marker agree with the rest."""
    state, content = table.state, table.content
    for hero in state.heroes:
        _check_fields(table, hero)
        state.marker_taken |= hero.camped
        for secret in [each for each in hero.hand.items if each.deck == _UNSORTED]:
            hero.hand.remove(secret.card)
            seen_by = secret.seen_by if secret.card in content.rewards else EVERYONE
            hero.hand.add(content.deck_of.get(secret.card, _UNSORTED), secret.card, seen_by)
    arrived = any(hero.chapter == COMPLETE for hero in state.heroes)
    for ancient in state.ancients:
        on_map = arrived and not ancient.defeated
        ancient.location = content.ancients[ancient.card].location if on_map else ""
        if not table.options.first_game:
            state.decks.setdefault(plot_deck(ancient.card), Deck(plot_deck(ancient.card)))
    out = cards_out(state)
    for name, deck in state.decks.items():
        deck.restock(content.decks[name], out)
    _wind_the_clock(table)


def _wind_the_clock(table: Table) -> None:
    """Make the Day, the Night deck and the gloom agree, by moving on whichever is behind."""
    state, nights = table.state, table.content.nights
    deck = state.decks[NIGHT]
    days = len(nights) - table.content.numbers.early_gloom_cards * table.options.early_gloom
    before_tonight = "dawn" not in state.phases
    if not before_tonight and state.day == days:
        state.day -= 1  # the last Night has no Dawn
    while deck.pool and len(deck) > days + before_tonight - state.day:
        deck.discard(deck.pool.pop())
    state.day = days + before_tonight - len(deck)
    left = deck.cards
    named = [card.location for card in nights.values() if card.id not in left]
    state.gloom = tuple(dict.fromkeys((*state.gloom, *named)))


def _scatter(table: Table, choose: Chooser) -> None:
    state, content = table.state, table.content
    encounters = [card.id for card in content.encounters.values() if card.kind in REWARD_ICONS]
    rewards, numbers = list(content.rewards), content.numbers
    half_a_hand = numbers.hand_limit // 2

    def take(cards: list[str], most: int) -> list[str]:
        count = choose(range(min(most, len(cards)) + 1))
        return [cards.pop(cards.index(choose(cards))) for _ in range(count)]

    state.day = choose(range(1, days_left(table) + 1))
    for card in take(encounters, 12):
        state.encounters[card] = choose(content.wilds)
    for place in take(list(content.locations), 4):
        state.obstacles[place] = choose((1, 2))
    tokens = [token.id for token in content.loot.values() if token.is_held and token.copies]
    for hero in state.heroes:
        place_hero(
            state,
            choose([CITY, *content.wilds]),
            seat=hero.seat,
            chapter=choose(range(1, COMPLETE + 1)),
            rumours=take(encounters, half_a_hand) + take(rewards, half_a_hand),
            assets=take(rewards, numbers.asset_limit),
            loot=take(tokens, min(3, numbers.loot_limit)),
        )
        while clash := clashing_assets(table, hero):
            hero.assets = tuple(card for card in hero.assets if card != clash[0])
        hero.hp = hero.ap = choose(range(hero.max_hp, 0, -1))
        hero.gold, hero.fate = choose(range(13)), choose(range(numbers.starting_fate, -1, -1))
        for level in range(1, min(hero.chapter, FINALE)):
            if skills := free_skills(table, hero, level):
                hero.skills += (choose(skills),)


def _placements(table: Table) -> Iterator[Placement]:
    state = table.state
    yield place_locations(*[state.layout[y : y + SIDE] for y in range(0, SIDE * SIDE, SIDE)])
    for hero in state.heroes:
        fields: dict[str, Any] = asdict(hero, recurse=False)
        del fields["hand"], fields["location"]
        yield place_hero(at=hero.location, rumours=[*hero.hand], **fields)
    for place in dict.fromkeys(state.encounters.values()):
        yield place_encounters(place, *state.encounters_at(place))
    if flipped := [place for place in state.flipped if place in state.gloom]:
        yield place_gloom(*flipped)


ARRANGING = Arranging(
    quiet=_quiet, at="day", tidy=_tidy, scatter=_scatter, stage=stage, placements=_placements
)
