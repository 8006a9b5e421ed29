"""What the users of PettingZoo and Gymnasium ask for."""

import pickle
from functools import partial
from random import Random

import gymnasium
import numpy as np
import pettingzoo
import pytest
from pettingzoo.test import api_test, render_test

import tabletop_engine as tt
from tabletop_engine.adapters import gymnasium as gym_adapter
from tabletop_engine.adapters import pettingzoo as zoo_adapter
from tabletop_engine.bots.playing import seated_at
from tests.toys import advance

DN, LIGHT = "darkest_night", "light_in_the_dark"
both = pytest.mark.parametrize("adapter", [gym_adapter, zoo_adapter])


def played(env):
    """By the heuristic. Gives the rewards of seat 0, and its last info."""
    bot, rewards = env.game.rules.spec.heuristic(), []
    while decision := env.game.decision:
        stepped = env.step(env.game.catalogue.id(bot.choose(env.game.view(decision.seat))))
        rewards.append(stepped[1] if stepped else env.rewards["player_0"])
    return rewards, stepped[4] if stepped else env.infos["player_0"]


def test_each_library_makes_an_environment_by_its_id():
    name = gym_adapter.env(DN).spec.id
    assert name == f"tabletop/darkest_night-v{tt.new_game(DN).rules.spec.version}"
    assert gymnasium.make(name, fifth_hero=True).reset(seed=0)[0].any()
    assert len(pettingzoo.make("aec", name, fifth_hero=True).possible_agents) == 5
    house = tt.variant(LIGHT, "calm", remove=["enemy"])
    assert gymnasium.make(gym_adapter.register(house)).unwrapped.layout.size
    assert pickle.loads(pickle.dumps(gym_adapter.env(house))).spec.kwargs == {"game": "calm"}


def test_a_policy_that_ignores_the_mask_loses_its_episode():
    env = gym_adapter.env(LIGHT)
    env.reset(seed=0)
    steps = [env.step(0) for _ in range(100)]
    assert [step[1:4] for step in steps] == [(0, False, False)] * 99 + [(-1, True, False)]
    assert steps[-1][4]["ending"] == "forfeit"


@both
@pytest.mark.parametrize("mode", ["rgb_array", "nonsense"])
def test_an_unknown_render_mode_is_refused(adapter, mode):
    with pytest.raises(tt.SetupError, match="Choose from: ansi, human"):
        adapter.env(LIGHT, render_mode=mode)


def test_pettingzoo_renders(capsys):
    render_test(partial(zoo_adapter.env, LIGHT))
    assert "Round 1" in capsys.readouterr().out


def test_the_global_state_hides_nothing():
    env = zoo_adapter.env(DN, necromancer_player=True)
    game = tt.new_game(DN, 1, necromancer_player=True)
    while not len(game.state.hand) or game.decision.seat == 4:
        advance(game, 1)
    env.reset(options={"save": tt.dumps(game)})
    hand = env.observation_parts["hand"]
    assert env.observe(env.agent_selection)["observation"][hand].sum() == 0
    assert env.state()[hand].sum() == len(game.state.hand)
    assert env.state_space.contains(env.state())


@both
def test_a_given_seed_is_that_game_and_the_last_info_has_its_result(adapter):
    env, game = adapter.env(LIGHT), tt.new_game(LIGHT, 7)
    env.reset(seed=np.int64(1), options={"game_seed": np.int64(7)})
    (rewards, info), result = played(env), tt.play(game, "heuristic")
    assert env.game.history == game.history and rewards[-1] == sum(rewards) == result.returns[0]
    assert [info[n] for n in ("ending", "winners", "scores")] == [
        result.ending,
        result.winners,
        result.scores,
    ]


@both
def test_the_changes_in_evaluation_add_up_to_the_result(adapter):
    env = adapter.env(LIGHT, reward="evaluation")
    env.reset(seed=2)
    hope = env.game.evaluate()[0]
    rewards, _ = played(env)
    assert sum(rewards) == pytest.approx(env.game.result.returns[0] - (2 * hope - 1))
    assert np.count_nonzero(rewards) > 10


@both
def test_a_reward_of_ones_own(adapter):
    env = adapter.env(
        LIGHT, reward=lambda before, after, seat: after.state.round - before.state.round
    )
    env.reset(seed=2)
    first = env.game.state.round
    assert sum(played(env)[0]) == env.game.state.round - first > 0
    with pytest.raises(tt.SetupError, match="or a function"):
        adapter.env(LIGHT, reward="dense")


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
def test_pettingzoo_keeps_count_of_rewards_that_come_at_every_step():
    api_test(zoo_adapter.env(DN, reward="evaluation", max_decisions=60), num_cycles=60)


@both
def test_an_episode_starts_from_a_save(adapter, tmp_path):
    tt.save(game := advance(tt.new_game(LIGHT, 3), 12), path := tmp_path / "game.json")
    env, position, futures = adapter.env(LIGHT), game.state, []
    for more in ({}, {"game_seed": 1}):
        env.reset(options={"save": path, **more})
        assert env.game.state == position
        played(env)
        futures.append(env.game.history)
    tt.play(game, "heuristic")
    assert game.history == futures[0] != futures[1]
    for wrong, message in ((game, "is over"), (tt.new_game(LIGHT, campaign=True), "other options")):
        with pytest.raises(tt.SetupError, match=message):
            env.reset(options={"save": tt.dumps(wrong)})


@pytest.mark.parametrize("name", tt.list_games())
def test_environments_that_take_turns_each_give_their_own_observations(name):
    tables, lots = [gym_adapter.env(name, bots="random") for _ in range(2)], Random(0)
    steps = [table.reset(seed=seed) for seed, table in enumerate(tables)]
    kept = []
    for _ in range(12):
        for number, table in enumerate(tables):
            observation, *_, info = steps[number]
            kept.append((observation, table.game.view(table.seat).encode().flat()))
            steps[number] = table.step(lots.choice(info["action_mask"].nonzero()[0]))
    assert all(np.array_equal(seen, np.float32(expected)) for seen, expected in kept)


def test_a_step_before_the_first_reset_says_so():
    with pytest.raises(gymnasium.error.ResetNeeded):
        gym_adapter.env(LIGHT).step(0)


@pytest.mark.parametrize("bots", ["random", "swarm", ["random", "heuristic", "swarm", "random"]])
def test_the_other_seats_play_as_they_would_step_by_step(bots):
    env = gym_adapter.env("darkest_doom", seat=0, bots=bots, max_decisions=150)
    *_, info = env.reset(options={"game_seed": 3})
    truncated = False
    while not truncated:
        assert info["seat"] == 0
        *_, truncated, info = env.step(info["action_mask"].argmax())
    game = tt.new_game("darkest_doom", 3, max_decisions=150)
    seated = seated_at(game, bots, 3)
    while decision := game.decision:
        if decision.seat == 0:
            game.apply(min(decision.options, key=game.catalogue.id))
        else:
            game.apply(seated[decision.seat].choose(game.view(decision.seat)))
    assert env.game.history == game.history


def test_a_step_that_is_broken_off_never_gives_the_agent_a_rivals_seat():
    class Interrupted:
        def choose(self, view):
            raise KeyboardInterrupt

    env = gym_adapter.env("darkest_doom", seat=0, bots=Interrupted, face_up_decks=False)
    *_, info = env.reset(seed=0)
    with pytest.raises(KeyboardInterrupt):
        while True:
            *_, info = env.step(info["action_mask"].argmax())
    for call in (partial(env.step, 0), env.action_masks, env.render):
        with pytest.raises(gymnasium.error.ResetNeeded, match="broken off while seat 1"):
            call()
    assert env.reset(seed=0)[1]["seat"] == 0


def test_pettingzoo_selects_the_right_agent_although_a_reward_raised():
    env = zoo_adapter.env("darkest_doom", reward=lambda before, after, seat: 1 / 0)
    env.reset(seed=0)
    while env.game.decision.seat == 0:
        with pytest.raises(ZeroDivisionError):
            env.step(env.last()[0]["action_mask"].argmax())
    assert env.agent_selection == "player_1"


@both
@pytest.mark.parametrize(("name", "section"), [(LIGHT, "items"), ("darkest_doom", "equipment")])
def test_a_part_can_have_no_labels(adapter, name, section):
    with pytest.warns(tt.ContentWarning, match="none are left"):
        env = adapter.env(name, content=tt.Pack("none.toml", f'whole = ["{section}"]\n[{section}]'))
    env.reset(seed=0)
    seen = (env.reset(options={"save": tt.dumps(env.game)}) or [env.last()[0]["observation"]])[0]
    assert seen.tolist() == env.game.view(env.game.decision.seat).encode().array().tolist()
    assert 0 in env.layout.parts[section].shape
