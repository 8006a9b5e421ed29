"""A position as numbers, for learners."""

from typing import get_args

from tabletop_engine.core import Features

from ..aliases import View
from ..cards import ACTION_TYPES, ATTRIBUTES, Content, Value
from ..queries.geometry import SIDE
from ..state import COMPLETE, LIMIT, Engagement, Hero, Offer, Purpose, Roll, State

_TRACK = 12
_GOLD = 30


def encode(view: View, features: Features) -> None:
    state, content = view.state, view.content
    cells = {place: cell for cell, place in enumerate(state.layout)}

    def position(name: str, place: str) -> None:
        """Row and column, counted from 1. Both are 0 off the map."""
        row, column = divmod(cells[place], SIDE) if place else (-1, -1)
        features.number(name, row + 1, SIDE)
        features.number(name, column + 1, SIDE)

    features.number("day", state.day, len(content.nights))
    features.one_hot("first_hero", state.first_hero, range(view.seats))
    features.one_hot("weather", state.weather, content.nights)
    features.counts("gloom", state.gloom, content.locations)
    features.counts("revealed", state.revealed, content.deck_of)
    discards = [card for deck in state.decks.values() for card in deck.discards]
    features.counts("discards", discards, content.deck_of)
    for place in content.locations:
        position("map", place)
        features.number("obstacles", state.obstacles.get(place, 0), 4)
    for card in (*content.encounter_cards, *content.plots):
        position("cards_on_map", state.encounters.get(card) or state.plots.get(card, ""))
    for card in content.ancients:
        ancient = state.ancient(card)
        features.number("ancient_alive", bool(ancient and not ancient.defeated))
        features.number("ancient_damage", ancient.damage if ancient else 0, 2 * _TRACK)
        features.one_hot(
            "ancient_abilities", ancient and ancient.abilities, content.ancient_abilities
        )
        position("ancient_position", ancient.location if ancient else "")
    features.counts("attached", [p for each in state.ancients for p in each.plots], content.plots)
    for hero in state.heroes:
        position("hero_position", hero.location)
        _encode_hero(state, content, hero, features)
    _encode_scopes(view, features)


def _encode_hero(state: State, content: Content, hero: Hero, features: Features) -> None:
    own = (*content.races, *content.classes, *content.skills, *content.rewards, *content.totems)
    features.one_hot("location", hero.location, content.locations)
    features.one_hot("saga", hero.saga, content.sagas)
    features.counts("cards", hero.cards, own)
    features.counts("veiled", hero.veiled, own)
    features.counts(
        "rumours", hero.hand, (*content.rewards, *content.encounter_cards, *content.plots)
    )
    features.counts("loot", hero.loot, content.loot, LIMIT)
    features.counts("typed_ap", hero.typed_ap, ACTION_TYPES, 3)
    features.counts("evaded", hero.evaded, content.encounter_cards)
    features.counts("enemy_tokens", hero.enemy_tokens, content.encounter_cards)
    features.number("hand_size", len(hero.hand), LIMIT)
    features.number("chapter", hero.chapter, COMPLETE, 1)
    features.number("gold", hero.gold, _GOLD)
    for name in ("hp", "max_hp", "ap", "fate"):
        features.number(name, getattr(hero, name), _TRACK)
    for flag in (
        "hidden", "camped", "defeated", "eliminated",
        "acted_today", "long_rested", "regaled_today", "called_fate",
    ):  # fmt: skip
        features.number(flag, getattr(hero, flag))
    for attribute in ATTRIBUTES:
        stored = [each.successes for each in hero.attempts if each.attribute == attribute]
        features.number("successes", max(stored, default=0), 6)
    lasting = [each.modifier for each in state.lasting if each.on.actor == hero.seat]
    for value in get_args(Value):
        features.number("lasting", sum(m.add for m in lasting if m.value == value), _TRACK, -_TRACK)


def _encode_scopes(view: View, features: Features) -> None:
    state, content, seats = view.state, view.content, range(view.seats)
    turn, fight, roll, offer = (
        state.turn,
        state.find(Engagement),
        state.find(Roll),
        state.find(Offer),
    )
    features.one_hot("turn", turn and turn.seat, seats)
    features.number("acted", bool(turn and turn.acted))
    features.counts("team", turn.team if turn else (), seats)
    facing = fight.foe if fight else roll and roll.against
    features.one_hot(
        "facing", facing, (*content.encounter_cards, *content.ancients, *content.finales)
    )
    features.one_hot("surprise", fight and fight.surprise, ("hero", "foe"))
    features.number("foe_hp", fight.health - fight.damage - fight.hits if fight else 0, 2 * _TRACK)
    wounds = (
        dict(zip((turn.seat, *turn.team), fight.wounds, strict=False)) if fight and turn else {}
    )
    for seat in seats:
        features.number("wounds", wounds.get(seat, 0), _TRACK)
    features.one_hot("purpose", roll and roll.purpose, get_args(Purpose))
    features.one_hot("tested", roll and roll.attribute, ATTRIBUTES)
    features.number("enough", roll.enough - roll.added if roll else 0, _TRACK)
    features.counts("dice", roll.dice if roll else (), range(1, 7), 6)
    for side in (offer.given, offer.taken) if offer else (None, None):
        features.number("offered_gold", side.gold if side else 0, _GOLD)
        features.counts("offered", (*side.things, *side.rumours) if side else (), content.deck_of)
