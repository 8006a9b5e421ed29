"""The JSON Schema and the loader agree on which cards are well formed."""

from functools import cache

import jsonschema
import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

import tabletop_engine as tt
from tabletop_engine.cli.schema import pack_schema
from tabletop_engine.core.content.codec import DataError, plain
from tabletop_engine.core.content.loading import built_in_data
from tabletop_engine.core.content.overlay import Overlay
from tabletop_engine.core.content.shape import card_sections

# Not 2.0, which JSON Schema counts as whole, nor dice, whose range it cannot work out.
VALUES = (-10_001, -10_000, -1, 0, 1, 7, 500, 10_001, 1.5, True, "x", [], ["x"], [1], {}, {"x": 1})


@cache
def declared(name):
    spec = tt.new_game(name, 0).rules.spec
    return spec, jsonschema.Draft7Validator(pack_schema(spec))


@pytest.mark.parametrize("name", tt.list_games())
def test_the_schema_is_one(name):
    jsonschema.Draft7Validator.check_schema(declared(name)[1].schema)


def places(data):
    for key, item in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(item, (dict, list)):
            yield from places(item)


def loader_takes(spec, section, card):
    """As far as types go. Ids and playability are beyond a schema."""
    overlay = Overlay(spec, built_in_data(spec))
    overlay.add(tt.Pack("box.toml", tomli_w.dumps({section: {"card": card}})))
    try:
        spec.codec.read(overlay.finished()[section]["card"], card_sections(spec)[section])
    except DataError:
        return False
    return not overlay.problems


@pytest.mark.parametrize("name", tt.list_games())
@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.randoms(use_true_random=True))
def test_an_edited_card_fits_the_schema_just_when_the_loader_takes_it(name, lots):
    spec, validator = declared(name)
    section = lots.choice([*card_sections(spec)])
    card = plain(lots.choice([*built_in_data(spec)[section].values()]))
    owner, key = lots.choice([*places(card)])
    edit = lots.choice(["drop", "drop", "change", "change", "change", "add"])
    if edit == "drop":
        del owner[key]
    else:
        owner["x" if edit == "add" and isinstance(owner, dict) else key] = lots.choice(VALUES)
    card["replace"] = True
    assert validator.is_valid({section: {"card": card}}) == loader_takes(spec, section, card), card


def test_an_effect_needs_its_type():
    spec, validator = declared("darkest_night")
    for effect, fits in (({"track": "grace"}, False), ({"type": "gain", "track": "grace"}, True)):
        card = {"name": "E", "fate": 1, "do": [effect]}
        assert validator.is_valid({"events": {"card": card}}) == fits
        assert loader_takes(spec, "events", card) == fits
