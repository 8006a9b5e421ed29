"""A position as numbers, for learners. Rows and columns count from 1, and are 0 off the map.

A function that takes `features` first is a group: it is called only when its facts have changed.
"""

from collections.abc import Mapping
from functools import lru_cache
from itertools import compress
from operator import attrgetter
from typing import Any, Final, NamedTuple, TypeAlias, get_args

from tabletop_engine.core import D6, HIDDEN, Features, Lasting, Secret, Usage

from ..aliases import View
from ..cards import ACTION_TYPES, ATTRIBUTES, REWARD_TYPES, Content, Moment, Value
from ..options import MAX_HEROES
from ..queries.geometry import SIDE
from ..queries.table import days_left
from ..state import COMPLETE, Attempt, Bundle, Engagement, Hero, Offer, Purpose, Roll, State

_TRACK: Final = 12
_GOLD: Final = 30
_AXES: Final = ("row", "column")
_SIDES: Final = ("given", "taken")
_SIGNS: Final = ("bonus", "penalty")
_SURPRISES: Final = ("hero", "foe")
_VALUES: Final = get_args(Value)
_PURPOSES: Final = get_args(Purpose)
_TRACKS: Final = ("hp", "max_hp", "ap", "fate", "dawn_hp")
_FLAGS: Final = (
    "hidden", "camped", "defeated", "eliminated",
    "acted_today", "long_rested", "regaled_today", "called_fate",
)  # fmt: skip
_STAGES: Final = ("may_hide", "provoked", "teamed", "in_battle", "checking")
_BATTLE: Final = ("round", "foe_health", "foe_hp")
_TEST: Final = ("wanted", "added")
_TOPICS: Final = (
    *get_args(Moment), "enemy", "provoke", "skirmish", "stalemate", "clear", "loot_step",
    "rumour_step", "new_asset", "choice", "team", "escape", "relocate", "veil", "unveil", "plot",
    "defeat", *(f"seat {seat}" for seat in range(MAX_HEROES)),
)  # fmt: skip
"""What a question can be about, besides a card or a keyword."""
_tracks_of, _flags_of, _stages_of = attrgetter(*_TRACKS), attrgetter(*_FLAGS), attrgetter(*_STAGES)
_location_of = attrgetter("location")
_ancient_facts = attrgetter("card", "abilities", "damage", "plots")
_turn_facts = attrgetter("seat", "acted", "fresh", "team", "invited")
_test_facts = attrgetter(
    "seat", "attribute", "purpose", "against", "dice", "enough", "added", "fated"
)
_Ids: TypeAlias = tuple[str, ...]
_Seats: TypeAlias = tuple[int, ...]


class _Labels(NamedTuple):
    """The content, and those that are not simply a section's."""

    content: Content
    seats: range
    on_map: tuple[str, ...]
    own: tuple[str, ...]
    rumours: tuple[str, ...]
    foes: tuple[str, ...]
    attempted: tuple[str, ...]
    faced: tuple[str, ...]
    limited: tuple[str, ...]
    topics: tuple[str, ...]


@lru_cache(maxsize=16)
def _labels(content: Content, seats: int) -> _Labels:
    encounters, faces = content.encounter_cards, dict(content.faces())
    return _Labels(
        content=content,
        seats=range(seats),
        on_map=(*encounters, *content.plots, *content.ancients),
        own=(*content.races, *content.classes, *content.skills, *content.rewards, *content.totems),
        rumours=(*content.rewards, *encounters, *content.plots),
        foes=tuple(card.id for card in encounters.values() if card.kind in ("enemy", "stranger")),
        attempted=(*(card.id for card in encounters.values() if card.tests), *content.finales),
        faced=(*encounters, *content.ancients, *content.finales, *content.plots),
        limited=tuple(key for key in faces if any(each.limit for each in faces[key].abilities)),
        topics=tuple(dict.fromkeys((*_TOPICS, *sorted(content.with_keyword), *content.cards))),
    )


@lru_cache(maxsize=64)
def _coordinates(layout: tuple[str, ...]) -> Mapping[str, Mapping[str, int]]:
    """Each location's row, and each one's column."""
    squares = {place: divmod(cell, SIDE) for cell, place in enumerate(layout)}
    return {
        axis: {place: squares[place][index] + 1 for place in layout}
        for index, axis in enumerate(_AXES)
    }


def encode(view: View, features: Features) -> None:
    state, labels = view.state, _labels(view.content, view.seats)
    features.group(_calendar, labels, state.day, days_left(view))
    features.group(_order, labels, state.first_hero, state.next_seat, state.marker_taken)
    features.one_hot("about", view.about, labels.topics)
    _encode_map(state, labels, features)
    _encode_cards(state, labels, features)
    for hero in features.each("seat", state.heroes):
        _encode_hero(hero, labels, features)
        features.group(_effects, labels, hero.seat, state.lasting, state.uses)
    _encode_what_goes_on(state, labels, features)


def _calendar(features: Features, labels: _Labels, day: int, left: int) -> None:
    features.number("day", day, len(labels.content.nights))
    features.number("days_left", left, len(labels.content.nights))


def _order(features: Features, labels: _Labels, first: int, following: int, taken: bool) -> None:
    features.one_hot("first_hero", first, labels.seats)
    features.one_hot("next_seat", following, labels.seats)
    features.number("marker_taken", taken)


def _encode_map(state: State, labels: _Labels, features: Features) -> None:
    layout, lying = state.layout, state.encounters | state.plots
    for ancient in state.ancients:
        if ancient.location:
            lying[ancient.card] = ancient.location
    features.group(_layout, labels, layout)
    features.group(_cards_on_map, labels, layout, tuple(lying), tuple(lying.values()))
    features.group(_heroes_on_map, labels, layout, tuple(map(_location_of, state.heroes)))
    features.group(_darkness, labels, state.gloom, tuple(state.obstacles.items()), state.weather)


def _layout(features: Features, labels: _Labels, layout: _Ids) -> None:
    for axis in features.each("axis", _AXES):
        features.amounts("map", _coordinates(layout)[axis], labels.content.locations, SIDE)


def _cards_on_map(
    features: Features, labels: _Labels, layout: _Ids, cards: _Ids, places: _Ids
) -> None:
    coordinates, lying = _coordinates(layout), [*zip(cards, places, strict=True)]
    for axis in features.each("axis", _AXES):
        along = coordinates[axis]
        features.amounts("cards_on_map", {c: along[at] for c, at in lying}, labels.on_map, SIDE)


def _heroes_on_map(features: Features, labels: _Labels, layout: _Ids, places: _Ids) -> None:
    coordinates = _coordinates(layout)
    for axis in features.each("axis", _AXES):
        along = coordinates[axis]
        heroes = {seat: along.get(place, 0) for seat, place in enumerate(places)}
        features.amounts("heroes_on_map", heroes, labels.seats, SIDE)


def _darkness(
    features: Features,
    labels: _Labels,
    gloom: _Ids,
    obstacles: tuple[tuple[str, int], ...],
    weather: str,
) -> None:
    features.counts("gloom", gloom, labels.content.locations)
    features.amounts("obstacles", dict(obstacles), labels.content.locations, 4)
    features.one_hot("weather", weather, labels.content.nights)


def _encode_cards(state: State, labels: _Labels, features: Features) -> None:
    """What is left in a deck follows from these and from the cards in play."""
    features.counts("revealed", state.revealed, labels.content.deck_of)
    discards: list[str] = []
    for deck in state.decks.values():
        discards += deck.discards
    features.group(_discards, labels, tuple(discards), tuple(state.decks["loot"].discards))
    living = [_ancient_facts(each) for each in state.ancients if not each.defeated]
    features.group(_ancients, labels, *living)


def _discards(features: Features, labels: _Labels, cards: _Ids, loot: _Ids) -> None:
    features.counts("discards", cards, labels.content.deck_of)
    features.counts("loot_set_aside", loot, labels.content.loot, _TRACK)


def _ancients(features: Features, labels: _Labels, *living: tuple[str, str, int, _Ids]) -> None:
    content = labels.content
    damage = {card: damage for card, _, damage, _ in living}
    features.counts("ancient_alive", damage, content.ancients)
    features.amounts("ancient_damage", damage, content.ancients, 2 * _TRACK)
    features.counts("attached", [plot for *_, plots in living for plot in plots], content.plots)
    abilities = {card: (abilities,) for card, abilities, _, _ in living}
    for card in features.each("ancient", content.ancients):
        features.counts("ancient_abilities", abilities.get(card, ()), content.ancient_abilities)


def _encode_hero(hero: Hero, labels: _Labels, features: Features) -> None:
    features.one_hot("location", hero.location, labels.content.locations)
    features.group(_progress, labels, hero.saga, hero.chapter, hero.gold)
    features.group(_tracks, _tracks_of(hero))
    features.counts("flags", compress(_FLAGS, _flags_of(hero)), _FLAGS)
    features.group(_holdings, labels, hero.cards, hero.veiled, tuple(hero.hand.items), hero.loot)
    features.group(_tokens, labels, hero.typed_ap, hero.evaded, hero.enemy_tokens, hero.attempts)


def _progress(features: Features, labels: _Labels, saga: str, chapter: int, gold: int) -> None:
    features.one_hot("saga", saga, labels.content.sagas)
    features.number("chapter", chapter, COMPLETE, 1)
    features.number("gold", gold, _GOLD)


def _tracks(features: Features, figures: tuple[int, ...]) -> None:
    features.shares("tracks", [figure / _TRACK for figure in figures], _TRACKS)


def _holdings(
    features: Features,
    labels: _Labels,
    cards: _Ids,
    veiled: _Ids,
    hand: tuple[Secret, ...],
    loot: _Ids,
) -> None:
    numbers = labels.content.numbers
    features.counts("cards", cards, labels.own)
    features.counts("veiled", veiled, labels.own)
    features.counts("rumours", [each.card for each in hand], labels.rumours)
    backs = [each.deck for each in hand if each.card == HIDDEN]
    features.counts("unseen_rumours", backs, REWARD_TYPES, numbers.hand_limit)
    features.number("hand_size", len(hand), numbers.hand_limit + 1)
    features.counts("loot", loot, labels.content.loot, numbers.loot_limit + 1)


def _tokens(
    features: Features,
    labels: _Labels,
    typed_ap: _Ids,
    evaded: _Ids,
    enemy_tokens: _Ids,
    attempts: tuple[Attempt, ...],
) -> None:
    features.counts("typed_ap", typed_ap, ACTION_TYPES, 3)
    features.counts("evaded", evaded, labels.foes)
    features.counts("enemy_tokens", enemy_tokens, labels.foes)
    # One more than the successes, since an attempt with none still binds its attribute.
    successes = {each.card: each.successes + 1 for each in attempts}
    features.amounts("attempts", successes, labels.attempted, _TRACK)
    features.counts("attempted_with", [each.attribute for each in attempts], ATTRIBUTES)


def _effects(
    features: Features,
    labels: _Labels,
    seat: int,
    lasting: tuple[Lasting, ...],
    uses: tuple[Usage, ...],
) -> None:
    """The hero's lasting modifiers, and their uses of abilities that have a limit."""
    totals: dict[str, int] = {}
    for each in lasting:
        if each.on.actor == seat:
            totals[each.modifier.value] = totals.get(each.modifier.value, 0) + each.modifier.add
    for _ in features.each("sign", _SIGNS):
        features.amounts("lasting", totals, _VALUES, _TRACK)
        totals = {value: -total for value, total in totals.items()}
    used = [use.key.split()[1] for use in uses if use.key.startswith(f"{seat} ")]
    features.counts("used", used, labels.limited, 3)


def _encode_what_goes_on(state: State, labels: _Labels, features: Features) -> None:
    """A group that is given no facts is all 0."""
    turn, fight = state.turn, state.find(Engagement)
    roll, offer = state.find(Roll), state.find(Offer)
    features.group(_turn, labels, *(_turn_facts(turn) if turn else ()))
    if turn and fight:
        figures = fight.round, fight.health, fight.health - fight.damage - fight.hits
        wounds = tuple(zip((turn.seat, *turn.team), fight.wounds, strict=False))
        features.group(
            _fight, labels, fight.foe, fight.surprise, _stages_of(fight), figures, wounds
        )
    else:
        features.group(_fight, labels)
    features.group(_test, labels, *(_test_facts(roll) if roll else ()))
    sides = map(_bundle_facts, (offer.given, offer.taken)) if offer else ((), ())
    features.group(_offer, labels, *sides)


def _turn(
    features: Features,
    labels: _Labels,
    seat: int | None = None,
    acted: bool = False,
    fresh: _Ids = (),
    team: _Seats = (),
    invited: _Seats = (),
) -> None:
    features.one_hot("turn", seat, labels.seats)
    features.number("acted", acted)
    features.counts("fresh", fresh, labels.foes)
    features.counts("team", team, labels.seats)
    features.counts("invited", invited, labels.seats)


def _fight(
    features: Features,
    labels: _Labels,
    foe: str = "",
    surprise: str = "",
    stages: tuple[bool, ...] = (),
    figures: tuple[int, ...] = (),
    wounds: tuple[tuple[int, int], ...] = (),
) -> None:
    features.one_hot("foe", foe, labels.faced)
    features.one_hot("surprise", surprise, _SURPRISES)
    features.counts("engagement", compress(_STAGES, stages), _STAGES)
    features.amounts("battle", dict(zip(_BATTLE, figures, strict=False)), _BATTLE, 2 * _TRACK)
    features.amounts("wounds", dict(wounds), labels.seats, _TRACK)


def _test(
    features: Features,
    labels: _Labels,
    seat: int | None = None,
    attribute: str = "",
    purpose: str = "",
    against: str = "",
    dice: tuple[int, ...] = (),
    enough: int = 0,
    added: int = 0,
    fated: bool = False,
) -> None:
    features.one_hot("tester", seat, labels.seats)
    features.one_hot("tested", attribute, ATTRIBUTES)
    features.one_hot("purpose", purpose, _PURPOSES)
    features.one_hot("against", against, labels.faced)
    features.counts("dice", dice, D6.faces, _TRACK)
    features.amounts("successes", {"wanted": enough, "added": added}, _TEST, _TRACK)
    features.number("fated", fated)


def _bundle_facts(each: Bundle) -> tuple[Any, ...]:
    return each.seat, each.gold, each.things, (*each.rumours,)


def _offer(features: Features, labels: _Labels, *bundles: tuple[Any, ...]) -> None:
    for _, facts in zip(features.each("side", _SIDES), bundles, strict=True):
        _bundle(features, labels, *facts)


def _bundle(
    features: Features,
    labels: _Labels,
    seat: int | None = None,
    gold: int = 0,
    things: _Ids = (),
    rumours: _Ids = (),
) -> None:
    features.one_hot("offered_by", seat, labels.seats)
    features.number("offered_gold", gold, _GOLD)
    features.number("offered_rumours", len(rumours), labels.content.numbers.hand_limit)
    features.counts("offered", things + rumours, labels.content.deck_of)
