"""OpenSpiel: what its observers and samples may know, and what its games declare."""

import copy
import pickle
from random import Random

import pyspiel
import pytest
from open_spiel.python.observation import make_observation

import tabletop_engine as tt
import tabletop_engine.adapters.openspiel

PRIVATE = pyspiel.PrivateInfoType


def played(name, decisions, seed=0, **parameters):
    state, lots = (
        pyspiel.load_game(f"tabletop_{name}", parameters).new_initial_state(),
        Random(seed),
    )
    while not state.is_terminal() and (state.is_chance_node() or state.game.decisions < decisions):
        state.apply_action(lots.choice(state.legal_actions()))
    return state


def observer(state, private, recall=False):
    kind = pyspiel.IIGObservationType(public_info=True, perfect_recall=recall, private_info=private)
    return make_observation(state.get_game(), kind)


def test_a_resampled_state_does_not_hold_the_true_history():
    state = played("darkest_doom", 30)
    twin = state.resample_from_infostate(0, Random(0).random)
    assert state.history() and not twin.history()
    assert twin.information_state_string(0) == state.information_state_string(0)


def test_an_observer_is_shown_the_hands_that_it_asks_for():
    state, cards = played("darkest_night", 40, necromancer_player=True), []
    for private, seat in (
        (PRIVATE.NONE, 4),
        (PRIVATE.SINGLE_PLAYER, 0),
        (PRIVATE.SINGLE_PLAYER, 4),
        (PRIVATE.ALL_PLAYERS, 0),
    ):
        seen = observer(state, private)
        seen.set_from(state, seat)
        cards.append(seen.dict["hand"].sum())
    held = len(state.game.state.hand)
    assert held and cards == [0, 0, held, held]


@pytest.mark.parametrize("name", tt.list_games())
def test_public_information_is_the_same_for_all_whatever_the_secrets(name):
    state = played(name, 30)
    last = state.get_game().num_players() - 1
    seen, recalled = observer(state, PRIVATE.NONE), observer(state, PRIVATE.NONE, recall=True)
    found = []
    for each, seat in (
        (state, 0),
        (state, last),
        (state.resample_from_infostate(last, Random(1).random), 0),
    ):
        seen.set_from(each, seat)
        found.append((seen.tensor.tolist(), seen.string_from(each, seat)))
    assert found[0] == found[1] == found[2]
    assert recalled.string_from(state, 0) == recalled.string_from(state, last)


def test_the_most_players_include_a_dark_master():
    kinds = {each.short_name: each for each in pyspiel.registered_games()}
    assert kinds["tabletop_darklight"].max_num_players == 5


@pytest.mark.parametrize("name", tt.list_games())
def test_the_bound_on_the_history_counts_rolls_and_draws(name):
    state = played(name, 9, max_decisions=5)
    assert 5 <= len(state.history()) <= state.get_game().max_history_length()


def test_a_state_is_copied_whatever_its_parameters_say():
    state = played("darklight", 3, dark_master=True, prologue="Run, fools (=50%)")
    game = state.get_game()
    _, restored = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))
    for twin in (copy.deepcopy(state), pickle.loads(pickle.dumps(state)), restored):
        assert (str(twin), twin.history()) == (str(state), state.history())
        assert twin.get_game().encoding.rules.options.prologue == "Run, fools (=50%)"
