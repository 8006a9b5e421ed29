"""The time track, Quests, and the score."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import light_in_the_dark as lid
from tabletop_engine.games.light_in_the_dark.queries.scoring import rating_of
from tabletop_engine.games.light_in_the_dark.vocabulary.goals import Defeat
from tabletop_engine.testing import scenario, table_with

from .table import (
    HIT,
    NAME,
    QUESTS,
    boss,
    box,
    card,
    compared,
    enemies,
    enemy,
    fight,
    hero,
    move,
    rule,
    start,
)


def end_round(*arrangements, **more):
    return start("end_of_round", *arrangements, **more)


def quest(index, **fields):
    return "\n".join([f"[quests.{QUESTS[index]}]", *(f"{k} = {v}" for k, v in fields.items()), ""])


def goal(kind, count, more=""):
    return f'[{{ type = "{kind}", count = {count}{more} }}]'


KILL_ONE = goal("defeat", 1)
RESPAWN = quest(0, respawn_icons=[2])


@rule("time.advance")
@pytest.mark.parametrize(
    ("before", "index", "space"), [(1, 0, 2), (6, 0, 7), (7, 1, 1), (14, 2, 1), (19, 2, 6)]
)
def test_the_marker_moves_one_space_and_from_card_to_card(before, index, space):
    active, at = lid.time_marker(end_round(table_with(round=before)).done())
    assert (active.id, at) == (QUESTS[index], space)


@rule("round.count", "end.time-out", "score.time-out")
def test_the_game_is_lost_after_its_last_round_and_scores_nothing():
    game = scenario(NAME, table_with(completed=QUESTS[:1]), content=box())
    game.choose(*["end_phase"] * 19).expect("move")
    assert (game.choose("end_phase").result.ending, game.result.scores) == ("out_of_time", (0,))
    assert (game.result.winners, game.state.records[0].rating) == ((), "")


@rule("end.time-out")
def test_the_last_enemy_phase_can_still_win():
    game = start("round", table_with(round=20), boss("pale_howler", "d"), rolls=HIT * 5)
    assert game.choose("end_phase").result.ending == "victory"


@rule("time.strength-stacks", "example.modifiers-stack", "time.strength-icon")
def test_strength_icons_add_up_to_three():
    changes = quest(0, strength_icons=[2, 3, 5, 6])
    game = scenario(
        NAME,
        [table_with(round=2), enemy("cultist", "c")],
        content=box("a-b c-d", changes=changes),
    )
    bonuses = [lid.enemy_bonus(game.choose("end_phase"), "00.c") for _ in range(4)]
    assert bonuses == [5, 5, 6, 6]


@rule("time.icon-fires")
def test_icons_fire_on_arrival_and_strength_comes_first():
    changes = quest(1, strength_icons=[1], respawn_icons=[1])
    game = end_round(
        table_with(round=7), roads="a-b:enemy", changes=changes, draws=["wolf"], rolls=HIT
    )
    assert compared(game) == [(13, 4)]
    inside = [type(event) for event in game.happened(lid.TimeAdvanced)[0].children]
    assert inside == [lid.EnemiesStrengthened, lid.Respawned]
    assert (
        not end_round(table_with(round=8), roads="a-b:enemy", changes=changes).done().state.enemies
    )


@rule("respawn.every-empty-icon")
def test_a_respawn_fills_the_icons_of_every_card():
    game = end_round(
        card("01", 1, 0), enemy("wolf", "d"), roads="a-b-c:enemy-d", cards={"01": "a:enemy"},
        changes=RESPAWN, draws=["giant", "bandit"],
    )  # fmt: skip
    assert enemies(game.done()) == {"d": "wolf", "c": "giant", "01.a": "bandit"}


@rule("respawn.empty-means")
def test_an_occupied_icon_draws_no_card():
    game = end_round(hero("b"), enemy("wolf", "d"), roads="a-b:enemy-c-d:enemy", changes=RESPAWN)
    assert (enemies(game.done()), game.state.enemy_deck.discards) == ({"d": "wolf"}, [])


@rule("respawn.enemies-only")
def test_a_respawn_restores_nothing_else():
    cleared = table_with(herbs=(), items=(), villages=()), boss("red_captain", "17.s")
    state = end_round(*cleared, roads="a-b:herb-c:item-d:village", changes=RESPAWN).done().state
    assert (state.herbs, state.items, state.villages, list(state.enemies)) == ((), (), (), ["17.s"])


@rule("quest.renown", "quest.no-time-skip")
def test_a_quest_pays_once_and_at_once_and_time_stands_still():
    changes = quest(0, goals=KILL_ONE) + quest(1, goals=KILL_ONE)
    game = fight(enemy("wolf", "b", "west"), changes=changes).choose("fight 00.b").roll(*HIT)
    assert (game.state.renown, game.state.completed) == (2, QUESTS[:1])
    assert (game.roll(*HIT).state.renown, game.state.round) == (2, 1)


@rule("quest.only-active", "quest.expires")
@pytest.mark.parametrize(("when", "renown"), [(7, 0), (8, 3), (14, 3), (15, 0)])
def test_a_quest_can_be_completed_only_while_it_holds_the_marker(when, renown):
    game = fight(
        enemy("wolf", "b"), table_with(round=when), changes=quest(1, goals=KILL_ONE), rolls=HIT
    )
    assert game.state.renown == renown


@rule("quest.progress-while-active")
def test_deeds_are_not_banked_but_what_is_held_counts():
    def renown(goals):
        arrangements = hero(herbs=2), table_with(round=7, deeds=("wolf",))
        game = end_round(*arrangements, changes=quest(1, goals=goals))
        assert game.state.deeds == ()
        return game.state.renown

    assert renown(KILL_ONE) == 0
    assert renown(goal("have", 2, ', what = "herbs"')) == 3


@rule("quest.renown")
@pytest.mark.parametrize(
    ("goals", "choices"),
    [
        (goal("cure", 1), ["heal 00.c"]),
        (goal("discover", 1), ["step 00.east", "explore"]),
        (goal("have", 2, ', what = "herbs"'), ["take_herb"]),
        (goal("have", 2, ', what = "herbs"'), ["use herb_mix herb"]),
        (goal("have", 7, ', what = "health"'), ["use herb_mix health"]),
        (
            '[{ type = "cure", count = 1 }, { type = "discover", count = 1 }]',
            ["heal 00.c", "step 00.east", "explore"],
        ),
    ],
)
def test_each_kind_of_goal(goals, choices):
    game = move(
        hero("b", "herb_mix", herbs=1),
        roads="a-b:herb-east b-c:village",
        changes=quest(0, goals=goals),
    )
    assert game.choose(*choices[:-1]).state.renown == 0
    game.choose(choices[-1]).draw(*["01"] * ("explore" in choices))
    assert game.state.renown == 2


@rule("quest.renown", "score.hero-crowns")
@pytest.mark.parametrize(
    ("sheet", "name", "score"), [("warden", "pale_howler", 5 + 1), ("apothecary", "red_captain", 3)]
)
def test_the_killing_blow_counts_for_its_type_and_crowns_are_added(sheet, name, score):
    changes = quest(2, goals=goal("defeat", 1, ', enemy = "wolf"'))
    game = fight(
        hero(sheet=sheet), boss(name, "b"), table_with(round=20), changes=changes, rolls=HIT * 5
    )
    assert game.result.scores == (score,)


@rule("score.rounds-left", "example.rounds-left")
def test_a_win_in_round_eighteen_of_twenty_is_worth_two():
    game = fight(
        boss("pale_howler", "b"), table_with(round=18, completed=QUESTS[:2]), rolls=HIT * 5
    )
    assert game.state.records == (lid.Record("warden", "victory", 5 + 1 + 2, "easy", "not_bad"),)


@rule("score.difficulty")
@pytest.mark.parametrize(
    ("total", "name"),
    [
        (9, "easy"),
        (10, "easy"),
        (15, "easy"),
        (16, "moderate"),
        (21, "moderate"),
        (22, "hard"),
        (24, "hard"),
        (25, "hard"),
    ],
)
def test_difficulty_comes_from_the_printed_renown(total, name):
    assert lid.difficulty(move(changes=quest(2, renown=total - 5))).id == name


RATINGS = ["try_again", "not_bad", "ok", "getting_good", "plague_doctor"]


@rule("score.easy", "score.moderate", "score.hard")
@pytest.mark.parametrize(
    ("name", "least"),
    [
        ("easy", [6, 8, 10, 13, 17]),
        ("moderate", [10, 13, 18, 20, 22]),
        ("hard", [16, 18, 20, 22, 24]),
    ],
)
def test_the_score_table(name, least):
    column = tt.new_game(NAME).content.difficulties[name]
    assert list(column.ratings.values()) == least
    assert [rating_of(column, score) for score in least] == RATINGS
    assert [rating_of(column, score - 1) for score in least[1:]] == RATINGS[:-1]


@rule("score.thresholds")
def test_scores_beyond_the_table_take_its_nearest_row():
    column = tt.new_game(NAME).content.difficulties["hard"]
    assert [rating_of(column, score) for score in (1, 40)] == ["try_again", "plague_doctor"]


def test_the_log_gives_the_new_round_and_the_new_modifier():
    game = start("end_of_round", changes="[quests.into_the_woods]\nstrength_icons = [2]")
    assert [event.round for event in game.happened(lid.TimeAdvanced)] == [2]
    assert [event.modifier for event in game.happened(lid.EnemiesStrengthened)] == [1]


def test_a_quest_for_any_enemy_counts_no_other_deed():
    state = move(table_with(deeds=("wolf", "cure", "explore", "giant", "cure"))).state
    assert Defeat(count=3).progress(state) == 2


def test_a_first_quest_that_is_met_at_set_up_is_completed():
    easy = '[quests.into_the_woods]\ngoals = [{ type = "have", what = "health", count = 5 }]'
    game = tt.new_game(NAME, 0, content=box(changes=easy), hero="warden", quests=QUESTS)
    assert (game.state.completed, game.state.renown) == (("into_the_woods",), 2)
