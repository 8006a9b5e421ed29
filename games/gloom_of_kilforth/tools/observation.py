"""A position as numbers, for learners. Rows and columns count from 1, and are 0 off the map."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import chain, compress
from operator import attrgetter
from typing import Final, NamedTuple, get_args

from tabletop_engine.core import D6, HIDDEN, Features

from ..aliases import View
from ..cards import ACTION_TYPES, ATTRIBUTES, REWARD_TYPES, Content, Moment, Value
from ..options import MAX_HEROES
from ..queries.geometry import SIDE
from ..queries.table import days_left
from ..state import COMPLETE, Bundle, Engagement, Hero, Offer, Purpose, Roll, State, Turn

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
_NO_TURN: Final = Turn(-1)


class _Labels(NamedTuple):
    """Those that are not simply a section's."""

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
def _coordinates(layout: tuple[str, ...]) -> tuple[Mapping[str, int], ...]:
    """Each location's row, and then each one's column."""
    squares = {place: divmod(cell, SIDE) for cell, place in enumerate(layout)}
    return tuple({place: squares[place][axis] + 1 for place in layout} for axis in (0, 1))


def encode(view: View, features: Features) -> None:
    state, content = view.state, view.content
    labels = _labels(content, view.seats)
    features.number("day", state.day, len(content.nights))
    features.number("days_left", days_left(view), len(content.nights))
    features.one_hot("first_hero", state.first_hero, labels.seats)
    features.one_hot("next_seat", state.next_seat, labels.seats)
    features.number("marker_taken", state.marker_taken)
    features.one_hot("about", view.about, labels.topics)
    _encode_map(state, content, labels, features)
    _encode_cards(state, content, features)
    for hero in features.each("seat", state.heroes):
        _encode_hero(hero, content, labels, features)
        _encode_effects(state, hero, labels, features)
    _encode_turn(state, labels, features)
    _encode_test(state, labels, features)
    offer = state.find(Offer)
    for side in features.each("side", _SIDES):
        _encode_bundle(getattr(offer, side, None), content, labels, features)


def _encode_map(state: State, content: Content, labels: _Labels, features: Features) -> None:
    lying = state.encounters | state.plots
    for ancient in state.ancients:
        if ancient.location:
            lying[ancient.card] = ancient.location
    for axis, _ in enumerate(features.each("axis", _AXES)):
        along = _coordinates(state.layout)[axis]
        features.amounts("map", along, content.locations, SIDE)
        cards = {card: along[place] for card, place in lying.items()}
        features.amounts("cards_on_map", cards, labels.on_map, SIDE)
        heroes = {hero.seat: along.get(hero.location, 0) for hero in state.heroes}
        features.amounts("heroes_on_map", heroes, labels.seats, SIDE)
    features.counts("gloom", state.gloom, content.locations)
    features.amounts("obstacles", state.obstacles, content.locations, 4)
    features.one_hot("weather", state.weather, content.nights)


def _encode_cards(state: State, content: Content, features: Features) -> None:
    """What is left in a deck follows from these and from the cards in play."""
    features.counts("revealed", state.revealed, content.deck_of)
    discards = chain.from_iterable([deck.discards for deck in state.decks.values()])
    features.counts("discards", discards, content.deck_of)
    features.counts("loot_set_aside", state.decks["loot"].discards, content.loot, _TRACK)
    living = [each for each in state.ancients if not each.defeated]
    features.counts("ancient_alive", [each.card for each in living], content.ancients)
    damage = {each.card: each.damage for each in living}
    features.amounts("ancient_damage", damage, content.ancients, 2 * _TRACK)
    features.counts("attached", [plot for each in living for plot in each.plots], content.plots)
    abilities = {each.card: (each.abilities,) for each in living}
    for card in features.each("ancient", content.ancients):
        features.counts("ancient_abilities", abilities.get(card, ()), content.ancient_abilities)


def _encode_hero(hero: Hero, content: Content, labels: _Labels, features: Features) -> None:
    numbers, hand = content.numbers, hero.hand.items
    features.one_hot("location", hero.location, content.locations)
    features.one_hot("saga", hero.saga, content.sagas)
    features.number("chapter", hero.chapter, COMPLETE, 1)
    features.number("gold", hero.gold, _GOLD)
    features.amounts("tracks", dict(zip(_TRACKS, _tracks_of(hero), strict=True)), _TRACKS, _TRACK)
    features.counts("flags", compress(_FLAGS, _flags_of(hero)), _FLAGS)
    features.counts("cards", hero.cards, labels.own)
    features.counts("veiled", hero.veiled, labels.own)
    features.counts("rumours", [each.card for each in hand], labels.rumours)
    backs = [each.deck for each in hand if each.card == HIDDEN]
    features.counts("unseen_rumours", backs, REWARD_TYPES, numbers.hand_limit)
    features.number("hand_size", len(hand), numbers.hand_limit + 1)
    features.counts("loot", hero.loot, content.loot, numbers.loot_limit + 1)
    features.counts("typed_ap", hero.typed_ap, ACTION_TYPES, 3)
    features.counts("evaded", hero.evaded, labels.foes)
    features.counts("enemy_tokens", hero.enemy_tokens, labels.foes)
    # One more than the successes, since an attempt with none still binds its attribute.
    attempts = {each.card: each.successes + 1 for each in hero.attempts}
    features.amounts("attempts", attempts, labels.attempted, _TRACK)
    features.counts("attempted_with", [each.attribute for each in hero.attempts], ATTRIBUTES)


def _encode_effects(state: State, hero: Hero, labels: _Labels, features: Features) -> None:
    """The hero's lasting modifiers, and their uses of abilities that have a limit."""
    totals: dict[str, int] = {}
    for each in state.lasting:
        if each.on.actor == hero.seat:
            totals[each.modifier.value] = totals.get(each.modifier.value, 0) + each.modifier.add
    for sign in features.each("sign", _SIGNS):
        features.amounts("lasting", totals, _VALUES, _TRACK)
        if totals and sign == _SIGNS[0]:
            totals = {value: -total for value, total in totals.items()}
    used = [use.key.split()[1] for use in state.uses if use.key.startswith(f"{hero.seat} ")]
    features.counts("used", used, labels.limited, 3)


def _encode_turn(state: State, labels: _Labels, features: Features) -> None:
    turn, fight = state.turn or _NO_TURN, state.find(Engagement)
    features.one_hot("turn", turn.seat, labels.seats)
    features.number("acted", turn.acted)
    features.counts("fresh", turn.fresh, labels.foes)
    features.counts("team", turn.team, labels.seats)
    features.counts("invited", turn.invited, labels.seats)
    features.one_hot("foe", fight and fight.foe, labels.faced)
    features.one_hot("surprise", fight and fight.surprise, _SURPRISES)
    features.counts("engagement", compress(_STAGES, _stages_of(fight)) if fight else (), _STAGES)
    battle, wounds = dict[str, int](), dict[int, int]()
    if fight:
        figures = fight.round, fight.health, fight.health - fight.damage - fight.hits
        battle.update(zip(_BATTLE, figures, strict=True))
        wounds.update(zip((turn.seat, *turn.team), fight.wounds, strict=False))
    features.amounts("battle", battle, _BATTLE, 2 * _TRACK)
    features.amounts("wounds", wounds, labels.seats, _TRACK)


def _encode_test(state: State, labels: _Labels, features: Features) -> None:
    roll = state.find(Roll)
    features.one_hot("tester", roll and roll.seat, labels.seats)
    features.one_hot("tested", roll and roll.attribute, ATTRIBUTES)
    features.one_hot("purpose", roll and roll.purpose, _PURPOSES)
    features.one_hot("against", roll and roll.against, labels.faced)
    features.counts("dice", roll.dice if roll else (), D6.faces, _TRACK)
    successes = {"wanted": roll.enough, "added": roll.added} if roll else {}
    features.amounts("successes", successes, _TEST, _TRACK)
    features.number("fated", roll is not None and roll.fated)


def _encode_bundle(
    side: Bundle | None, content: Content, labels: _Labels, features: Features
) -> None:
    features.one_hot("offered_by", side and side.seat, labels.seats)
    features.number("offered_gold", side.gold if side else 0, _GOLD)
    features.number("offered_rumours", len(side.rumours) if side else 0, content.numbers.hand_limit)
    features.counts("offered", (*side.things, *side.rumours) if side else (), content.deck_of)
