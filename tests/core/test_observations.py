"""Observations: their shapes, labels and forms."""

import pickle

import numpy as np
import pytest
from attrs import evolve

import tabletop_engine as tt
from tabletop_engine.core import Features
from tabletop_engine.testing import ContractError, check_game
from tests.toys import advance, ask, toy_spec

LIGHT = "light_in_the_dark"


def encoded(encode, decisions=0):
    spec = evolve(tt.new_game(LIGHT, 0).rules.spec, encode=encode)
    return advance(tt.new_game(spec, 0), decisions).view(0).encode()


def by_hand(view, features):
    features.number("level", 3, 8, -2)
    for hand in features.each("seat", [["key", "key", "rope"], ["torch"]]):
        features.counts("items", hand, ("key", "rope", "map"), 4)
        features.number("held", len(hand), 2)
    for deck in features.each("deck", ("red", "blue")):
        features.one_hot("top", "r2", [f"{deck[0]}{n}" for n in range(1, len(deck))])
    features.amounts(
        "gold", {"inn": 5, "den": -1, "sea": 50, "elsewhere": 1}, ["inn", "den", "sea"], 10
    )
    features.one_hot("about", ["not", "hashable"], ("a", "b"))
    for value in (0, 1):
        features.number("pair", value)


def test_each_part_has_its_shape_and_its_labels():
    seen = encoded(by_hand)
    assert seen.array("items").tolist() == [[0.5, 0.25, 0], [0, 0, 0]]
    assert seen.layout.parts["items"].axes == {"seat": (0, 1), "items": ("key", "rope", "map")}
    assert (seen.array("level").shape, seen.array("held").tolist()) == ((), [1, 0.5])
    assert {label: n for label, n in zip(seen.layout.labels, seen.flat(), strict=True) if n} == {
        "seat[0]": 1,
        "deciding_seat[0]": 1,
        "decision[hero]": 1,
        "phases[game]": 1,
        "phases[setup]": 1,
        "level": 0.5,
        "items[0][key]": 0.5,
        "items[0][rope]": 0.25,
        "held[0]": 1,
        "held[1]": 0.5,
        "top[red r2]": 1,
        "gold[inn]": 0.5,
        "gold[sea]": 1,
        "pair[1]": 1,
    }
    with pytest.raises(tt.SetupError, match="Did you mean 'items'"):
        seen.array("item")


def test_labels_that_move_keep_their_places():
    def encode(view, features):
        moved = bool(view.state.hero.sheet)
        features.counts("near", [1], range(moved, moved + 3))

    assert [encoded(encode, n).parts["near"] for n in (0, 1)] == [[0, 1, 0], [1, 0, 0]]


def test_a_label_that_comes_twice_is_written_twice():
    twice = ("a", "b", "a")

    def encode(view, features):
        features.one_hot("one", "a", twice)
        features.counts("several", "aab", twice, 4)
        features.amounts("much", {"a": 3}, twice, 4)

    parts = encoded(encode).parts
    assert [parts["one"], parts["several"], parts["much"]] == [
        [1, 0, 1],
        [0.5, 0.25, 0.5],
        [0.75, 0, 0.75],
    ]


@pytest.mark.parametrize(
    ("given", "written"),
    [([0.5, 0, True], [0.5, 0, 1]), ([-1, 0.5, 1], [0, 0.5, 1]), ([0, 0.5, 7], [0, 0.5, 1])],
)
def test_shares_go_in_the_order_of_their_labels_and_are_clipped(given, written):
    seen = encoded(lambda view, features: features.shares("mood", iter(given), "abc"))
    assert (seen.parts["mood"], seen.layout.labels[-1]) == (written, "mood[c]")


def test_an_array_can_be_counted_and_what_is_no_number_is_0():
    def encode(view, features):
        features.counts("dice", np.array([1, 2, 2]), range(3), 2)
        features.shares("odds", [float("nan")], "a")

    encode(None, plainly := Features())
    assert plainly.parts == {"dice": [0, 0.5, 1], "odds": [0]}
    assert plainly.parts.items() <= encoded(encode).parts.items()


def test_shares_need_a_number_for_each_label():
    def encode(view, features):
        features.shares("mood", [0.5] * (2 + bool(view.state.hero.sheet)), "ab")

    with pytest.raises(tt.RuleError, match="'mood' has 2 labels, but 3 numbers"):
        encoded(encode, 1)


@pytest.mark.parametrize(
    "write",
    [
        lambda features, later: [features.number("a", 1) for _ in range(2 + later)],
        lambda features, later: [features.number("a", 1) for _ in range(2 - later)],
        lambda features, later: features.one_hot("a", 0, range(2 + later)),
        lambda features, later: features.number("ab"[later], 1),
        lambda features, later: features.shares("a", [1] * (2 + later), range(2 + later)),
    ],
)
def test_a_shape_that_changes_is_an_error(write):
    with pytest.raises(tt.RuleError, match="shape of the encoding changes"):
        encoded(lambda view, features: write(features, bool(view.state.hero.sheet)), 1)


@pytest.mark.parametrize("name", tt.list_games())
def test_every_form_holds_the_numbers_that_are_written_plainly(name):
    game = tt.new_game(name, 1)
    for _ in range(6):
        view = advance(game, 25).view(0)
        view._write(plainly := Features())
        seen, expected = view.encode(), np.array(plainly.flat(), np.float32)
        assert seen.parts == plainly.parts == pickle.loads(pickle.dumps(seen)).parts
        places, values = seen.sparse()
        assert seen.array().tolist() == expected.tolist()
        assert (places.tolist(), values.tolist()) == (
            np.flatnonzero(expected).tolist(),
            expected[places].tolist(),
        )
    assert len(set(seen.layout.labels)) == seen.layout.size


def test_labels_stay_when_a_pack_adds_a_card():
    lamp = tt.Pack("lamp.toml", '[items.lamp]\nname = "Lamp"\ncopies = 1\nstrength = 1')
    usual, more = (
        tt.new_game(LIGHT, 0, content=each).view(0).encode().layout for each in (None, lamp)
    )
    assert set(usual.labels) < set(more.labels) and "items[lamp]" in more.labels


def test_numpy_integers_do_for_whole_numbers():
    one, ten = np.int64(1), np.int32(10)
    game = tt.new_game("darkest_doom", one, players=np.uint8(3), max_decisions=ten * 9)
    game.rollout(lambda decision: decision.options[0], ten)
    assert (game.seats, game.decisions, game.view(one).to_dict()["seat"]) == (3, 10, 1)
    assert tt.loads(tt.dumps(game.clone(one))).options == game.options and game.view(one).sample(
        one
    )
    assert (
        tt.simulate(LIGHT, tt.SearchBot(one), one, one, workers=one, max_decisions=ten).games == 1
    )
    assert tt.games.light_in_the_dark.Copy(np.int8(77)) is tt.games.light_in_the_dark.Copy(77)
    with pytest.raises(tt.SetupError, match="no seat"):
        game.view(True)


def test_a_group_is_written_again_only_when_its_facts_change_and_leaves_nothing_behind():
    calls, now = [], {}

    def write_bag(features, bag):
        calls.append(bag)
        features.counts("items", bag, ("key", "rope"))
        features.number("held", len(bag), 2)

    def encode(view, features):
        features.one_hot("place", now["place"], ("inn", "den"))
        for bag in features.each("bag", now["bags"]):
            features.group(write_bag, bag)

    spec = evolve(tt.new_game(LIGHT, 0).rules.spec, encode=encode)
    now.update(place="inn", bags=[("key", "rope"), ("rope",)])
    view = tt.new_game(spec, 0).view(0)
    first = view.encode()
    now.update(place="den", bags=[("key",), ("rope",)])
    calls.clear()
    second = view.encode()
    assert calls == [("key",)]
    assert [
        [seen.parts[name] for name in ("place", "items", "held")] for seen in (first, second)
    ] == [
        [[1, 0], [1, 1, 0, 1], [1, 0.5]],
        [[0, 1], [1, 0, 0, 1], [0.5, 0.5]],
    ]


def test_a_group_refuses_facts_that_can_change_and_a_group_inside_it():
    with pytest.raises(tt.RuleError, match=r"must be immutable.*list"):
        Features().group(lambda features, bag: None, ["key"])
    with pytest.raises(tt.RuleError, match="inside another"):
        Features().group(lambda features: features.group(lambda features: None))


def test_the_contract_catches_a_group_that_reads_more_than_its_facts():
    def count_up(ctx):
        for _ in range(3):
            ask(ctx)
            ctx.state.count += 1

    def encode(view, features):
        features.group(lambda features: features.number("count", view.state.count, 3))

    with pytest.raises(ContractError, match=r"encoding differs.*count"):
        check_game(toy_spec(count_up, encode=encode), games=1)
