"""Each adapter passes its library's own checker, for every game."""

import copy
import pickle
import subprocess
import sys
from random import Random

import gymnasium
import numpy as np
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from open_spiel.python.algorithms import ismcts, mcts
from pettingzoo.test import api_test, seed_test

import tabletop_engine as tt
from tabletop_engine.adapters import gymnasium as gym_adapter
from tabletop_engine.adapters import openspiel, pettingzoo

DN = "darkest_night"
every_game = pytest.mark.parametrize("name", tt.list_games())


@every_game
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")  # it dislikes any dict observation
def test_pettingzoo(name):
    api_test(pettingzoo.env(name, max_decisions=150), num_cycles=200)
    seed_test(lambda: pettingzoo.env(name), num_cycles=30)


def test_pettingzoo_pays_each_seat_its_return():
    env, rewards = pettingzoo.env(DN, necromancer_player=True, render_mode="ansi"), {}
    env.reset(seed=1)
    assert "Darkness" in env.render()
    for agent in env.agent_iter():
        observation, rewards[agent], terminated, _, _ = env.last()
        if agent != "player_4":
            assert not observation["observation"][env.observation_parts["hand"]].any()
        env.step(None if terminated else observation["action_mask"].nonzero()[0][-1])
    assert [rewards[agent] for agent in env.possible_agents] == [-1, -1, -1, -1, 1]


@every_game
def test_gymnasium(name):
    check_env(gym_adapter.env(name))


def test_gymnasium_plays_one_seat_against_bots():
    env = gymnasium.make(gym_adapter.env(DN, seat=4, bots="random", necromancer_player=True).spec)
    env.reset(seed=0)
    ended, seats = False, set()
    while not ended:
        seats.add(env.unwrapped.game.decision.seat)
        _, reward, ended, _, _ = env.step(env.get_wrapper_attr("action_masks")().argmax())
    assert (seats, reward) == ({4}, 1)


def test_the_policies_for_an_illegal_action():
    ignoring, losing, raising = (
        gym_adapter.env(DN, illegal=each) for each in ("ignore", "lose", "raise")
    )
    for env in (ignoring, losing, raising):
        env.reset(seed=0)
    assert (ignoring.step(0)[1:3], ignoring.game.decisions, losing.step(0)[1:3]) == (
        (0, False),
        0,
        (-1, True),
    )
    with pytest.raises(tt.IllegalActionError):
        raising.step(0)


@every_game
@pytest.mark.parametrize("adapter", [pettingzoo, gym_adapter])
def test_an_environment_survives_deepcopy_and_pickle_in_mid_game(name, adapter):
    def play(env, steps):
        for number in range(steps):
            if options := env.game.legal_actions():
                env.step(env.game.catalogue.id(options[number % len(options)]))
        return env.game.state

    env = adapter.env(name)
    env.reset(seed=1)
    play(env, 15)
    twins = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    assert play(twins[0], 15) == play(twins[1], 15) == play(env, 15)


@every_game
def test_openspiel(name):
    pyspiel.random_sim_test(
        pyspiel.load_game(f"tabletop_{name}", {"max_decisions": 25}),
        1,
        serialize=True,
        verbose=False,
    )


def test_openspiel_to_a_real_ending_with_parameters():
    game = pickle.loads(
        pickle.dumps(pyspiel.load_game("tabletop_darkest_night(necromancer_player=True)"))
    )
    assert isinstance(game, openspiel.TabletopGame) and game.num_players() == 5
    pyspiel.random_sim_test(game, 1, serialize=False, verbose=False)


@every_game
def test_openspiels_ismcts_bot_plays(name):
    game = pyspiel.load_game(f"tabletop_{name}", {"max_decisions": 8})
    lots = np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, lots), 2.0, 3, random_state=lots)
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, Random(0).random))
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(0 if state.is_chance_node() else bot.step(state))
    assert state.game.decisions == 8


@pytest.mark.parametrize(
    ("adapter", "library", "extra"),
    [
        ("pettingzoo", "pettingzoo", "rl"),
        ("gymnasium", "gymnasium", "rl"),
        ("openspiel", "pyspiel", "openspiel"),
    ],
)
def test_a_missing_extra_names_the_install_command(adapter, library, extra):
    code = f"import sys; sys.modules[{library!r}] = None; import tabletop_engine.adapters.{adapter}"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert f"pip install 'tabletop-engine[{extra}]'" in run.stderr
