"""A view as numbers, for learners."""

from typing import get_args

from tabletop_engine.core import Features

from ..aliases import View
from ..cards import Purpose
from ..state import Combat, NecromancerTurn, Roll, Turn

_TRACK = 10
_FACES = range(1, 7)


def encode(view: View, features: Features) -> None:
    state, content = view.state, view.content
    items, seats = (*content.items, *content.artifacts), range(len(state.heroes))
    features.number("darkness", state.darkness, content.numbers.most_darkness)
    features.one_hot("necromancer", state.necromancer, content.locations)
    features.counts("undiscovered", state.undiscovered, content.locations)
    features.counts("stored", state.stored, items, 5)
    features.counts("exhausted", state.exhausted, content.power_cards)
    features.counts("active", state.active, content.power_cards)
    features.counts("lasting", [each.on.source for each in state.lasting], content.power_cards)
    features.counts("drawn_events", state.drawn_events, content.events)
    features.counts("event_discards", state.event_deck.discards, content.events, 3)
    features.counts("map_discards", state.map_deck.discards, content.map_cards)
    features.counts("hand", state.hand, content.map_cards)
    targets = [active.target for active in state.active.values()]
    features.counts("active_targets", targets, (*content.locations, *content.heroes), 4)
    features.counts(
        "cancelled", [active.blight for active in state.active.values()], content.blights
    )
    for location, blights in state.blights.items():
        features.counts("blights", blights, content.blights, content.numbers.most_blights)
        features.number("lying_items", len(state.lying.get(location, ())), 5)
    for hero in state.heroes:
        features.one_hot("hero", hero.sheet, content.heroes)
        features.one_hot("location", hero.location, content.locations)
        features.number("grace", hero.grace, _TRACK)
        features.number("secrecy", hero.secrecy, _TRACK)
        features.counts("powers", hero.powers, content.powers)
        features.counts("items", hero.items, items, 5)
        features.counts("locked", hero.locked, items)
        features.counts("saved_dice", hero.saved_dice, _FACES, 4)
        features.one_hot("foretold", hero.foretold, _FACES)
        for flag in ("waiting", "loses_turn", "replacement", "newcomer"):
            features.number(flag, getattr(hero, flag))
    turn, combat, roll = state.find(Turn), state.find(Combat), state.find(Roll)
    his_turn = state.find(NecromancerTurn)
    features.one_hot("turn", turn and turn.seat, seats)
    features.one_hot("necromancer_roll", his_turn and his_turn.roll, _FACES)
    features.one_hot("monster", combat and combat.monster, content.monsters)
    features.counts("attacked", combat.blights if combat else (), content.blights)
    features.one_hot("rolling", roll and roll.purpose, get_args(Purpose))
    features.number("roll_target", roll.target if roll else 0, _TRACK)
    features.counts("dice", roll.dice if roll else (), _FACES, 4)
