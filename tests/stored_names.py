"""Every name that a save or a pack of a game can hold. No name of a class or a module is one."""

from enum import Enum
from typing import Literal, get_args, get_origin, get_type_hints

import attrs

import tabletop_engine as tt
from tabletop_engine.core import Card, Condition, Cost, Dice, Effect, Outcome, Scope, Tagged

FAMILIES = (Effect, Scope, Outcome, Condition, Cost, Tagged)


def _fields(kind, path):
    hints = get_type_hints(kind)
    for field in attrs.fields(kind):
        if field.init:
            yield f"{path}.{field.name}"
            yield from _inside(hints[field.name], f"{path}.{field.name}")


def _inside(hint, path):
    if get_origin(hint) is Literal:
        yield from (f"{path} = {value!r}" for value in get_args(hint))
    elif get_origin(hint):
        for part in get_args(hint):
            yield from _inside(part, path)
    elif isinstance(hint, type) and issubclass(hint, Enum):
        yield from (f"{path} = {member.value!r}" for member in hint)
    elif attrs.has(hint) and hint is not Dice and not issubclass(hint, Tagged):
        yield from _fields(hint, path)


def _names(name):
    game = tt.new_game(name, 0)
    spec = game.rules.spec
    yield from _fields(type(game.state), "state")
    yield from _fields(spec.options, "options")
    yield from _fields(spec.content, "content")
    for member in spec.codec.vocabulary:
        family = next(each for each in FAMILIES if issubclass(member, each)).__name__.lower()
        yield f"{family} {member.tag}"
        yield from _fields(member, f"{family} {member.tag}")
    yield from (f"phase {phase}" for phase in spec.schedule.plans)
    yield from (f"decision {kind}" for kind in spec.decisions)
    yield from (f"ending {ending}" for ending in spec.endings)
    for section in attrs.fields(spec.content):
        records = getattr(game.content, section.name)
        for card in records.values() if hasattr(records, "values") else ():
            if isinstance(card, Card):
                yield f"card {section.name}.{card.id}"
    for variant in spec.variants:
        for verb in {type(action) for action in tt.new_game(name, 0, **variant).catalogue}:
            yield f"label {verb.verb} with {len(attrs.fields(verb))}"


def stored_names(name):
    return set(_names(name))
