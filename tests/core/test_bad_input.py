"""Bad input raises the matching error, says what is right, and changes nothing."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_engine as tt
from tabletop_engine.games import darkest_night as dn
from tests.toys import advance, same

DN = "darkest_night"


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("darkest_nite", {}, "Did you mean 'darkest_night'.*light_in_the_dark"),
        (None, {}, "no game None"),
        (DN, {"expert": True}, "unknown 'expert'.*fifth_hero"),
        (DN, {"expert_mode": "false"}, "expert_mode: expected true or false"),
        (DN, {"players": 2.0}, "players: expected a whole number"),
        (DN, {"heroes": "knight"}, "heroes: expected a list"),
        (DN, {"heroes": {"knight"}}, "not set"),
        (DN, {"max_decisions": 0}, "max_decisions"),
        (DN, {"seed": "7"}, "seed must be a whole number"),
        (DN, {"chance": "loaded"}, "seeded, explicit"),
    ],
)
def test_a_wrong_set_up(game, options, message):
    with pytest.raises(tt.SetupError, match=message):
        tt.new_game(game, **options)


@pytest.mark.parametrize(
    "wrong", ["hero night", "", dn.Travel("village"), 0, None, [1], b"hero knight"]
)
def test_an_illegal_action_lists_the_legal_ones(wrong):
    game = tt.new_game(DN, 1)
    with pytest.raises(tt.IllegalActionError, match="hero acolyte, hero druid"):
        game.apply(wrong)
    assert same(advance(game, 50), advance(tt.new_game(DN, 1), 50))


def test_a_label_may_be_typed_loosely():
    game = tt.new_game(DN, 1)
    game.apply("  Hero   KNIGHT ")
    game.apply("learn hard ride")
    assert game.history == ["hero knight", "learn hard_ride"]


@given(st.text(max_size=30))
def test_any_text_is_a_label_or_a_clean_refusal(text):
    game = tt.new_game(DN, 1)
    try:
        game.apply(text)
    except tt.IllegalActionError:
        assert game.decisions == 0
    else:
        assert text.lower().split()[0] == "hero"


def test_a_move_after_the_end():
    game = tt.new_game(DN, 1)
    result = tt.play(game, "random")
    with pytest.raises(tt.IllegalActionError, match=r"over \(overrun\)"):
        game.apply("pass")
    assert (game.decision, game.legal_actions(), game.result) == (None, [], result)


def test_a_wrong_seat_or_bot():
    game = tt.new_game(DN, 1)
    with pytest.raises(tt.SetupError, match="seats are 0 to 3"):
        game.view(4)
    for bots, message in (
        ("clever", "heuristic"),
        (["random"] * 3, "one bot or 4"),
        (object(), "choose"),
    ):
        with pytest.raises(tt.SetupError, match=message):
            tt.play(game, bots)
