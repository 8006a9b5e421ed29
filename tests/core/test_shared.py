"""The small pieces that several games share: questions, checks, ties and tuples."""

from collections.abc import Mapping

import pytest
from attrs import frozen

import tabletop_engine as tt
from tabletop_engine import core
from tabletop_engine.core import Ability, Card, Dice, Graph, Limit, Modifier, Table
from tests.toys import YES, Toy, ask, toy


def labels(game):
    return [str(action) for action in game.legal_actions()]


def test_the_common_questions_give_plain_answers():
    def rule(ctx):
        ctx.state.notes = [
            str(core.agrees(ctx, 1, "say")),
            str(core.wants(ctx, 0, "say", YES)),
            core.pick_one(ctx, 0, "say", "aab"),
            core.pick_one(ctx, 0, "say", "cc"),
            core.pick_or_pass(ctx, 0, "say", "d"),
            core.pick_or_pass(ctx, 0, "say", ""),
        ]

    game, asked = toy(rule), []
    for label in ("refuse", "say yes", "pick b", "pass"):
        asked.append(labels(game))
        game.apply(label)
    assert asked == [
        ["agree", "refuse"],
        ["say yes", "pass"],
        ["pick a", "pick b"],
        ["pick d", "pass"],
    ]
    assert game.state.notes == ["False", "True", "b", "c", "", ""]


@pytest.mark.parametrize("secret", [True, False])
def test_a_private_question_with_one_option_is_asked_only_if_there_is_a_secret(secret):
    game = toy(lambda ctx: ctx.ask_private(0, "say", lambda: [YES], secret=secret) and None)
    assert game.is_over != secret


def test_a_view_has_odds_only_for_its_own_options():
    game = toy(lambda ctx: ask(ctx) and None, spec={"odds": lambda view, action: 0.25})
    mine = game.view(0)
    assert (mine.odds(YES), mine.odds("say yes"), mine.odds("say maybe")) == (0.25, 0.25, None)
    assert game.view(1).odds(YES) is None


@frozen(kw_only=True)
class Thing(Card):
    copies: int = 1
    modifiers: tuple[Modifier, ...] = ()
    abilities: tuple[Ability, ...] = ()


@frozen
class Box:
    items: Mapping[str, Thing]
    spells: Mapping[str, Thing]


def things(*ids, **fields):
    return {each: Thing(id=each, name=each, origin="original", **fields) for each in ids}


def test_content_checks_name_the_card():
    box = Box(
        things("rope", "fire", modifiers=(Modifier("dise"),)),
        things("fire", "hand", abilities=(Ability(limit=Limit("trun")),)),
    )

    def places(lines):
        return [line.partition(":")[0] for line in lines]

    assert places(core.missing_cards(box, items=["rope", "key"])) == ["items.key"]
    assert places(core.too_few(box, items=2, spells=3)) == ["spells"]
    shared = core.shared_ids(box, "items", "spells", reserved=["hand"])
    assert places(shared) == ["spells.fire", "spells.hand"]
    values, periods = [*core.unknown_values(box, ["dice"])], [*core.unknown_periods(box, ["turn"])]
    assert places(values) == ["items.rope", "items.fire"] and "mean 'dice'" in values[0]
    assert places(periods) == ["spells.fire", "spells.hand"] and "mean 'turn'" in periods[0]
    assert not [*core.unknown_values(box, ["dise"]), *core.unknown_periods(box, ["trun"])]
    assert places([*core.hidden_twins("x", "aba"), *core.hidden_twins("y", "ab")]) == ["x"]


def test_an_option_names_each_thing_once_and_not_too_many():
    faults = [bool(core.at_most_different("heroes", names, 2)) for names in ("ab", "aa", "abc")]
    assert faults == [False, True, True]


def test_ties_keep_their_order():
    words = ["bb", "a", "cc", "d"]
    assert core.tied_for_least(words, len) == ["a", "d"]
    assert core.tied_for_most(iter(words), len) == ["bb", "cc"]
    assert core.tied_for_least([], len) == []


def test_tuples_and_decks():
    assert core.without("abca", "a") == ("b", "c", "a")
    assert core.without_any("abca", "a", "z") == ("b", "c")
    assert core.with_at("abc", -1, "z") == ("a", "b", "z")
    assert core.copies_of(things("a", "b", copies=2).values()) == ("a", "a", "b", "b")
    assert core.named_first("ca", "abc") == ["c", "a", "b"]


def test_squares_lines_and_dice():
    east, south, west, north = (core.turned((1, 0), quarters) for quarters in range(4))
    assert (north, east, south, west) == core.ORTHOGONAL
    assert core.turned((2, 1), -1) == (1, -2) and core.step((2, 1), north) == (2, 0)
    assert Graph({"a": "bc", "b": "a", "c": ""}).one_way() == [("a", "c")]
    assert (Dice.parse("2d6-1").least, Dice.parse("2d6-1").most) == (1, 11)


def test_setting_an_unknown_field_changes_nothing():
    state = Toy()
    with pytest.raises(tt.SetupError, match="Did you mean 'notes'"):
        core.set_fields(state, count=3, note=[])
    assert state.count == 0 and core.set_fields(state, count=3).count == 3


def test_the_common_requirements_can_fail():
    state = Toy()
    core.require_no_order(Table(state, None, None))
    state.deck.pool.reverse()
    with pytest.raises(tt.InvariantError, match=r"has an order.*'deck'"):
        core.require_no_order(Table(state, None, None))
    question, result = tt.Decision(0, "say", "", (YES,)), tt.Result.of("done", 2)
    core.require_a_choice(Table(state, None, None, question))
    for broken in ((question._replace(options=()), None), (question, result)):
        with pytest.raises(tt.InvariantError):
            core.require_a_choice(Table(state, None, None, *broken))
