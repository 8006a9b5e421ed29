"""What rivals know of each other's rumours."""

import pytest

from tabletop_engine.core import HIDDEN

from .table import CITY, hand, hero, nearly_empty, rivals, rule

SPELLS = ["fireball", "mend"]


def show(game, seat, card):
    """Seat 0 puts a rumour forward face down, and `seat` looks at it and refuses."""
    return game.choose(f"exchange {seat}", "give rumour", f"give {card}", "pass", "refuse")


def three_rivals(rumours):
    return rivals(hero(rumours=rumours), hero(seat=1), hero(seat=2), players=3)


def test_a_rumour_that_was_shown_stays_known():
    game = show(three_rivals(SPELLS), 2, "mend")
    assert (hand(game.view(2)), hand(game.view(1))) == ([HIDDEN, "mend"], [HIDDEN, HIDDEN])


@rule("info.secret-hand", "exchange.zones-kept")
@pytest.mark.parametrize("also_shown", [False, True])
def test_an_onlooker_cannot_tell_which_of_two_rumours_changes_hands(also_shown):
    seen = []
    for card in SPELLS:
        game = show(three_rivals(SPELLS), 2, "mend")
        if also_shown:
            show(game, 1, "mend")
        game.choose("exchange 1", "give rumour", f"give {card}")
        offered = game.view(2).to_dict()
        game.choose("pass", "agree")
        seen.append((offered, game.view(2).to_dict(), game.view(2).sample(1).state))
        assert hand(game.view(1), 1) == [card]
    assert seen[0] == seen[1]


@rule("info.secret-hand")
def test_an_onlooker_follows_the_only_rumour_with_its_back():
    game = show(three_rivals(["mend", "squire"]), 2, "mend")
    game.choose("exchange 1", "give rumour", "give mend", "pass", "agree")
    assert hand(game.view(2), 1) == ["mend"]


@rule("info.secret-hand")
def test_an_onlooker_keeps_track_of_rumours_with_other_backs():
    game = show(three_rivals([*SPELLS, "squire"]), 2, "squire")
    game.choose("exchange 1", "give rumour", "give mend", "pass", "agree")
    assert hand(game.view(2)) == [HIDDEN, "squire"]


@rule("info.secret-hand")
def test_the_only_rival_remembers_every_rumour_shown():
    game = show(rivals(hero(rumours=SPELLS), hero(seat=1)), 1, "mend")
    game.choose("exchange 1", "give rumour", "give fireball", "pass", "agree")
    assert hand(game.view(1)) == ["mend"]


def run_out_the_spells(*holders):
    deck = nearly_empty("spell", "haste", "clarity", "glamour", *SPELLS)
    game = rivals(hero(CITY), *holders, deck, players=3).choose("market", "purchase spell")
    return game.draw("haste", "clarity", "glamour")


@rule("deck.reshuffle", "deck.discards-public")
def test_when_a_deck_runs_out_its_missing_cards_are_known_to_be_in_the_one_hand_that_has_any():
    game = run_out_the_spells(hero(seat=1, rumours=SPELLS), hero(seat=2, rumours=["squire"]))
    assert hand(game.view(0), 1) == hand(game.view(2).sample(1), 1) == SPELLS
    assert hand(game.view(0), 2) == [HIDDEN]


@rule("deck.reshuffle", "info.secret-hand")
def test_missing_cards_in_two_hands_are_placed_only_by_their_holders():
    game = run_out_the_spells(hero(seat=1, rumours=["mend"]), hero(seat=2, rumours=["fireball"]))
    assert (hand(game.view(0), 1), hand(game.view(2), 1)) == ([HIDDEN], ["mend"])


@rule("info.secret-hand")
def test_an_onlooker_remembers_after_a_refusal_and_when_all_of_a_back_go_together():
    game = show(show(three_rivals(SPELLS), 2, "mend"), 1, "fireball")
    assert hand(game.view(2)) == [HIDDEN, "mend"]
    game.choose("exchange 1", "give rumour", "give mend", "give rumour", "give fireball", "agree")
    assert hand(game.view(2), 1) == [HIDDEN, "mend"]
    game.check_invariants()


@rule("info.secret-hand")
def test_what_an_onlooker_has_lost_track_of_stays_lost():
    game = show(three_rivals([*SPELLS, "haste"]), 2, "mend")
    game.choose("exchange 1", "give rumour", "give haste", "pass", "agree").check_invariants()
    assert hand(game.view(2)) == [HIDDEN, HIDDEN]


@rule("info.secret-hand")
def test_an_open_rumour_stays_open_and_hides_no_other():
    game = show(three_rivals(["mend", "kobold"]), 2, "mend")
    game.choose("exchange 1", "give kobold", "pass", "agree")
    assert (hand(game.view(2)), hand(game.view(2), 1)) == (["mend"], ["kobold"])
    assert game.choose("exchange 1").offered("take") == ["kobold"]
