"""In every game, content cannot be changed, and a pack that loads also plays."""

from enum import Enum
from functools import cached_property
from random import Random
from types import MappingProxyType
from typing import Annotated, get_args, get_origin

import attrs
import pytest
import tomli_w

import tabletop_engine as tt
from tabletop_engine.core import Dice, Graph, Grid, Range
from tabletop_engine.core.base.records import Tagged
from tabletop_engine.core.content.loading import built_in_data
from tabletop_engine.core.content.shape import annotated_fields, card_sections
from tests.pack_mutations import AWKWARD, is_refused, kinds_of_number, mutant, play_with

pytestmark = pytest.mark.parametrize("name", tt.list_games())
SAFE = (str, int, float, type(None), Enum, range, type, Graph, Grid)


def changeable_parts(value, path, seen):
    if isinstance(value, SAFE) or id(value) in seen:
        return
    seen[id(value)] = value
    if isinstance(value, MappingProxyType):
        parts = [(f"{path}[]", item) for item in value.values()]
    elif isinstance(value, (tuple, frozenset)):
        parts = [(f"{path}[]", item) for item in value]
    elif attrs.has(type(value)) and type(value).__setattr__ is not object.__setattr__:
        kind = type(value)
        names = [n for n in dir(kind) if n[0] != "_" and not isinstance(getattr(kind, n), property)]
        names += [field.name for field in attrs.fields(kind) if field.name[0] != "_"]
        parts = [(f"{kind.__name__}.{n}", getattr(value, n)) for n in names]
        parts = [(where, part) for where, part in parts if not callable(part)]
    else:
        yield f"{path} is a {type(value).__name__}"
        return
    for where, part in parts:
        yield from changeable_parts(part, where, seen)


def test_content_is_read_only_all_the_way_down(name):
    game = tt.new_game(name, 0)
    game.rollout(tt.RandomBot().policy, 200)
    assert set(changeable_parts(game.content, "content", {})) == set()
    assert any(isinstance(each, cached_property) for each in vars(type(game.content)).values())


def numbers_without_a_range(spec, hint, path, seen):
    if get_origin(hint) is Annotated and any(isinstance(n, Range) for n in get_args(hint)):
        return
    if hint in (int, float, Dice):
        yield path
    elif isinstance(hint, type) and attrs.has(hint):
        family = spec.codec.members(hint).values() if issubclass(hint, Tagged) else [hint]
        for kind in set(family) - seen:
            seen.add(kind)
            for field, part in annotated_fields(kind).items():
                yield from numbers_without_a_range(spec, part, f"{kind.__name__}.{field}", seen)
    else:
        for part in get_args(hint):
            yield from numbers_without_a_range(spec, part, path, seen)


def test_every_number_on_every_card_has_a_range(name):
    spec = tt.new_game(name, 0).rules.spec
    assert set(numbers_without_a_range(spec, spec.content, "content", set())) == set()


@pytest.mark.filterwarnings("ignore::tabletop_engine.ContentWarning")
def test_a_pack_with_an_awkward_number_is_refused_or_plays(name):
    lots, played = Random(15), 0
    for seed, kind in enumerate(lots.sample(sorted(kinds_of_number(name)), 12)):
        pack = mutant(name, kind, lots.choice(AWKWARD[3:]))
        if not is_refused(name, pack):
            played += play_with(name, pack, seed).decisions > 0
    assert played >= 3


def test_no_text_on_a_card_forges_a_line_or_reaches_the_terminal_as_a_code(name):
    usual, pack = tt.new_game(name, 0), {}
    for section in card_sections(usual.rules.spec):
        for card in getattr(usual.content, section).values():
            texts = attrs.asdict(card, recurse=False).items()
            prose = [k for k, v in texts if isinstance(v, str) and " " in v and "\n" not in v]
            forged = dict.fromkeys(["name", *prose], "Odd\nFORGED\x1b[2J\x9b\u2028")
            pack.setdefault(section, {})[card.id] = forged
    game = tt.new_game(name, 1, content=tt.Pack("box.toml", tomli_w.dumps(pack)), log=True)
    game.rollout(tt.RandomBot().policy, 60)
    view = game.view(0)
    shown = [view.describe(), *map(str, view.events)]
    shown += [card.text for s in pack for card in getattr(game.content, s).values()]
    lines = "\n".join(shown).split("\n")
    assert any("FORGED" in line for line in lines)
    assert [line for line in lines if line.startswith("FORGED") or not line.isprintable()] == []


def test_every_built_in_card_says_where_it_comes_from(name):
    spec = tt.new_game(name, 0).rules.spec
    box = built_in_data(spec)
    silent = [key for s in card_sections(spec) for key, c in box[s].items() if "origin" not in c]
    assert silent == []
