"""Days, turns, Action Points and Camp."""

import pytest

from tabletop_engine.core import PhasePlayed
from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.testing import table_with

from .table import CALM, CITY, WOOD, claim, hero, lying, me, rule, score, start


def turns(game):
    return [event.seat for event in game.happened(gk.TurnBegan)]


@rule("day.phases", "night.order", "day.night-begins")
def test_night_follows_the_last_camp():
    game = start("day", players=2).choose("camp")
    assert game.state.phase == "turn"
    game.choose("camp").draw(CALM)
    phases = [event.name for event in game.happened(PhasePlayed) if event.name != "turn"]
    assert phases == ["day", "daylight", "night", "gloom", "darkness", "dawn", "day", "daylight"]


@rule("day.breaking-camp")
def test_breaking_camp_gives_as_many_ap_as_hp():
    assert me(start("day", hero(hp=3, ap=0))).ap == 3


@rule("turn.order", "turn.one-action", "turn.no-pass")
def test_turns_go_clockwise_one_action_at_a_time_past_those_who_have_camped():
    game = start("day", table_with(first_hero=1), players=3)
    assert "pass" not in game.labels
    game.choose("hide", seat=1).choose("camp", seat=2).choose("hide", seat=0)
    game.choose("camp", seat=1).expect("action", seat=0)
    assert turns(game) == [1, 2, 0, 1, 0]


@rule("camp.effect", "camp.first-takes-marker")
def test_the_first_to_camp_loses_their_ap_and_starts_the_next_day():
    game = start("turn", players=3).choose("hide", "camp")
    assert (game.state.first_hero, me(game, 1).ap, game.decision.seat) == (1, 0, 2)
    game.choose("camp", "camp").draw(CALM).expect("action", seat=1)


@rule("turn.engage-first", "engage.free-and-mandatory")
def test_a_turn_opens_with_every_enemy_even_at_no_ap():
    game = start(
        "turn", hero(ap=0), lying("bog_wight", "rime_ghoul"), table_with(obstacles={WOOD: 1})
    )
    assert game.labels == ["engage bog_wight", "engage rime_ghoul"]
    score(game.choose("engage rime_ghoul"), 0, 2)
    claim(game, "rime_ghoul").expect("roll")
    assert [event.foe for event in game.happened(gk.Engaged)] == ["rime_ghoul", "bog_wight"]


@rule("engage.own-turn-only", "surprise.not-for-old-enemy")
def test_an_enemy_placed_at_night_waits_for_the_heros_turn():
    game = start("night", hero("bone_gulch"), through="night", draws=["bone_colossus"]).done()
    assert not game.happened(gk.Engaged)
    assert score(game.choose("pass"), 0) == [4]


@rule("turn.engage-after-deed", "term.relocate")
def test_relocating_draws_nothing_but_meets_the_enemies_there():
    arranged = [hero(loot=["plains_map"]), lying("bog_wight", at="lark_heath")]
    empty = start("turn", *arranged).choose("use plains_map", "pick green_meadows").expect("action")
    assert (me(empty).ap, empty.state.encounters_at("green_meadows")) == (4, [])
    assert start("turn", *arranged).choose("use plains_map", "pick lark_heath").happened(gk.Engaged)


@rule("turn.forced-camp-ends-turn")
def test_an_escape_leaves_the_other_enemies_and_the_action():
    game = start("turn", hero(), lying("bog_wight", "hollow_stag"), players=2).choose(
        "engage bog_wight"
    )
    score(game, 0, 0)
    game.choose("escape", f"pick {CITY}").expect("action", seat=1)
    assert len(game.happened(gk.Engaged)) == 1 and not game.happened(gk.Acted)


@rule("turn.no-ap-must-camp")
def test_a_hero_with_no_ap_camps_on_their_next_turn():
    game = start("turn", hero(ap=1, loot=["pony"]), players=2).choose("hide", "pass")
    assert not me(game).camped
    game.choose("hide", seat=1).choose("unhide", seat=0)
    assert game.labels == ["use pony", "camp"]


@rule("action.cost", "action.must-resolve")
def test_an_action_costs_an_ap_and_must_do_something():
    game = start("turn")
    verbs = {label.split()[0] for label in game.labels}
    assert verbs == {"move", "hide", "market", "camp"}
    assert me(game.choose("hide")).ap == 3


@rule("ap.lost-with-hp", "ap.not-from-healing")
def test_ap_go_with_hp_and_do_not_come_back():
    game = start("turn", hero(loot=["salve"]), lying("bog_wight"))
    score(game, 2, 2)
    claim(game, "bog_wight")
    assert (me(game).hp, me(game).ap) == (2, 2)
    game.choose("use salve")
    assert (me(game).hp, me(game).ap) == (4, 2)


@rule("ap.not-from-healing")
def test_effects_can_give_more_ap_than_hp_but_not_to_a_camped_hero():
    game = start("turn", hero(assets=["quicksilver_tonic"])).choose("use quicksilver_tonic")
    assert me(game).ap == 7
    team = start("turn", hero(), hero(seat=1, camped=True), lying("horse_thief"), players=2)
    score(team.choose("confront horse_thief influence", "team 1", "agree"), 2)
    team.choose("take_gold", "pass", "keep horse_thief", "seat 0").choose("use horse_thief", seat=0)
    assert (me(team).typed_ap, me(team, 1).total_ap) == (("move", "move"), 0)


@rule("ap.typed")
def test_typed_ap_pay_for_their_own_action_alone():
    game = start("turn", hero(ap=0, loot=["pony"])).choose("use pony")
    assert {label.split()[0] for label in game.labels} == {"move", "camp"}
    both = start("turn", hero(loot=["pony"])).choose("use pony", f"move {CITY}")
    assert both.labels == ["spend move", "spend any"]
    assert (me(both.choose("spend any")).ap, me(both).typed_ap) == (3, ("move",))
    assert me(both.choose("camp")).typed_ap == ()


@rule("ap.typed", "term.spend-ap")
def test_a_cost_in_ap_takes_any_type():
    wizard = hero(hero_class="wizard", assets=["unravel"], ap=1, typed_ap=("move", "search"))
    game = start("turn", wizard, lying("lost_caravan")).choose(
        "use unravel", "spend search", "spend move"
    )
    assert me(game).ap == 1 and game.happened(gk.EncounterDefeated)


@rule("term.active-hero")
@pytest.mark.parametrize(("at", "active"), [("turn", 0), ("night", None)])
def test_there_is_no_active_hero_at_night(at, active):
    turn = start(at).state.turn
    assert (turn and turn.seat) == active


@rule("term.as-your-action")
def test_an_ability_can_replace_an_action_of_its_type():
    priest = {"hero_class": "priest", "chapter": 2, "skills": ("lay_on_hands",), "hp": 2}
    assert not start("turn", hero(**priest), lying("remote_town")).offered("use")
    game = start("turn", hero(**priest, ap=0, typed_ap=("rest",)), players=2).choose(
        "use lay_on_hands"
    )
    assert (me(game).hp, me(game).total_ap, game.decision.seat) == (4, 0, 1)
    assert game.happened(gk.Acted)[0].kind == "rest"
