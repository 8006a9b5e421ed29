"""The Assault, the Night, and the end of the game."""

import pytest

from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.games.gloom_of_kilforth.queries.table import free_skills
from tabletop_engine.testing import table_with

from .table import (
    CALM,
    CITY,
    CONTENT,
    WOOD,
    ability,
    ancient,
    champion,
    discards,
    does,
    gloom,
    hand,
    hero,
    lying,
    me,
    nearly_empty,
    night,
    pack,
    rivals,
    rule,
    score,
    start,
    value,
)

PRINCE = "assault prince_of_ruin"
ABBESS = {"ancients": ["abbess_of_penance"]}


def foe_hp(game):
    fight = game.state.find(gk.Engagement)
    return fight.health - fight.damage


@rule("assault.own-finale", "assault.all-finales", "ancient.never-forces-battle")
def test_who_may_assault():
    assert PRINCE not in rivals(hero(), champion(1)).expect("action").labels
    assert PRINCE in rivals(champion()).labels
    assert PRINCE not in start("turn", champion(), players=2).labels
    assert PRINCE in start("turn", champion(), champion(1, CITY), players=2).labels


@rule("assault.location")
def test_an_assault_needs_the_location_clear_of_encounters():
    assert (
        PRINCE
        not in start("turn", champion(at=CITY)).labels
        + start("turn", champion(), lying("cleric")).labels
    )
    assert (
        PRINCE
        in start(
            "turn", champion(), table_with(obstacles={WOOD: 1}, plots={"wreckers": WOOD})
        ).labels
    )


@rule("assault.is-a-deed", "ancient.no-surprise-or-evasion")
def test_an_assault_is_free_and_goes_straight_to_battle():
    assert score(
        start("turn", champion(ap=0), table_with(weather="creeping_fog")).choose(PRINCE), 0, 0
    ) == [
        5,
        5,
    ]
    assert me(rivals(champion(hp=7)).choose("rest", PRINCE)).ap == 6


@rule("example.prince-of-ruin-assault", "ancient.absorbs-plots", "battle.start")
def test_the_prince_of_ruin():
    places = lying("remote_town", "old_windmill", "fairy_ring", at="thornbrake")
    plots = table_with(plots={"wreckers": "root_hollow", "toppled_throne": "thornbrake"})
    game = rivals(
        champion(assets=["sergeant", "acolyte", "apprentice"], rumours=["rust_plague"]),
        places,
        plots,
    )
    game.choose(PRINCE)
    assert (game.state.plots, game.state.ancients[0].plots) == ({}, ("wreckers", "toppled_throne"))
    assert (
        game.labels == ["sacrifice acolyte", "sacrifice apprentice"] and foe_hp(game) == 7 + 1 + 3
    )
    assert score(game.choose("sacrifice acolyte"), 0, 0) == [6, 5]
    assert me(game).assets == ()


@rule("variant.first-game-no-abilities")
def test_a_first_games_ancient_has_only_its_figures():
    game = start(
        "turn",
        champion(assets=["sergeant"]),
        lying("remote_town", at="thornbrake"),
        first_game=True,
    )
    assert (foe_hp(game.choose(PRINCE)), me(game).assets) == (7, ("sergeant",))


@rule("ancient.no-leaving", "term.defeat-not-ancient")
def test_nothing_ends_an_ancients_battle_early():
    tricks = champion(hero_class="wizard", loot=["plains_map"], assets=["banishment"])
    game = start("turn", tricks, first_game=True).choose(PRINCE)
    score(game, 0, 0)
    assert game.expect("roll").state.find(gk.Engagement).round == 2


@rule("term.defeat-not-ancient")
def test_an_abilitys_damage_counts_at_the_check():
    game = start(
        "turn", champion(assets=["hunting_bow"]), ancient(damage=6), first_game=True
    ).choose(PRINCE)
    score(game.expect("roll"), 0, 0)
    assert game.result.ending == "victory"


@rule("ancient.eliminates", "ancient.elimination-cleanup", "ancient.eliminated-ignored")
def test_an_ancient_eliminates():
    doomed = champion(
        hp=1, gold=3, rumours=["mend"], loot=["pony"], skills=("brawler",), enemy_tokens=("cleric",)
    )
    game = rivals(
        doomed, hero(CITY, 1, hero_class="soldier"), lying("cleric", at="thornbrake")
    ).choose(PRINCE)
    score(game.pass_until("roll"), 1, 0)
    game.choose("pass")
    assert me(game).eliminated and (discards(game, "spell"), discards(game, "loot")) == (
        ["mend"],
        ["pony"],
    )
    assert "brawler" in free_skills(game, me(game, 1), 1) and game.state.first_hero == 1
    game.choose("camp", seat=1).draw("the_wild_hunt", "wreckers").choose("hide", seat=1).expect(
        "action", seat=1
    )
    assert me(game).hp == 0 and len(gk.chapter_keywords(game, me(game, 1))) == 3


@rule("ancient.eliminates", "end.all-eliminated")
def test_an_ancients_trap_can_eliminate_the_last_hero():
    game = start("turn", champion(at="dead_swamp", hp=1), **ABBESS).choose(
        "assault abbess_of_penance"
    )
    assert (game.result.ending, game.result.winners) == ("eliminated", ())


@rule("ancient.damage-persists", "ancient.absorbed-plots-safe", "end.competitive-win")
def test_damage_and_plots_stay_for_the_next_challenger_who_alone_wins():
    arranged = [champion(hp=1), champion(1, gold=2), table_with(plots={"toppled_throne": WOOD})]
    game = rivals(*arranged, lying("remote_town", at="thornbrake")).choose(PRINCE)
    score(game.pass_until("order").choose("resolve ruin").pass_until("roll"), 1)
    score(game.pass_until("roll"), 5)
    assert not game.pass_until("action").expect("action", seat=1).offered("clear")
    assert foe_hp(game.choose(PRINCE)) == 7 + 1 + 1 - 5
    score(game, 0, 3, 0, 1)
    assert game.result.winners == (1,)


@rule("ancient.gold", "ancient.defeated-is-inert", "end.cooperative-win")
def test_every_ancient_must_fall():
    game = start(
        "turn",
        champion(),
        champion(1, "dead_swamp"),
        ancient(damage=6),
        ancient(1, damage=99),
        players=2,
    )
    score(game.choose(PRINCE), 0, 1)
    assert (me(game.expect("action")).gold, hand(game)) == (10, [])
    assert not game.choose("camp", "camp").draw("the_wild_hunt").state.plots
    score(game.choose("camp", "assault abbess_of_penance"), 0, 1)
    assert (game.result.ending, game.result.winners) == ("victory", (0, 1))


@rule("end.mutual-kill")
def test_a_dying_hero_still_wins():
    game = start("turn", champion(hp=1), ancient(damage=6)).choose(PRINCE)
    score(game, 1, 1)
    assert (game.result.winners, game.result.scores, me(game).eliminated) == ((0,), (0,), True)


@rule("team.assault-members", "team.assault-fights-on")
def test_a_team_assault_outlasts_its_leader():
    game = rivals(champion(hp=1), hero(seat=1), champion(2), players=3).choose(PRINCE)
    assert game.offered("team") == ["2"]
    score(game.choose("team 2", "agree"), 1, 0, 3, 0)
    score(game, 0, 4)
    assert game.result.winners == (2,)


@rule("trap.on-battle")
def test_a_trap_that_eliminates_the_leader_does_not_spring_again():
    team = [champion(at="dead_swamp", hp=1), champion(1, "dead_swamp")]
    game = rivals(*team, **ABBESS).choose("assault abbess_of_penance", "team 1", "agree")
    assert me(game.expect("roll")).eliminated and me(game, 1).hp == 8


@rule("term.fail-test")
def test_fate_can_avert_a_failure_against_a_foe_that_is_already_beaten():
    archer = champion(at="frost_stair", fate=1, assets=["hunting_bow"])
    game = start("turn", archer, ancient(damage=10), ancients=["marquis_of_pain"])
    score(game.choose("assault marquis_of_pain"), 0, 0)
    assert me(game.choose("fate token")).hp == 8 and game.is_over


@rule("night.gloom-damage", "night.gloom-before-spread")
@pytest.mark.parametrize(("at", "hp"), [(WOOD, 3), ("dead_swamp", 3), ("lark_heath", 4)])
def test_gloom_hurts_before_it_spreads(at, hp):
    assert me(night(CALM, hero(at), gloom(WOOD, "dead_swamp"))).hp == hp


@rule("dawn.recover", "defeat.any-cause")
def test_a_hero_defeated_by_gloom_is_back_at_dawn():
    game = start("night", hero(hp=1), hero(CITY, 1, hp=1), gloom(WOOD), draws=[CALM], players=2)
    assert (me(game).location, me(game).hp, me(game).ap, me(game, 1).hp) == (CITY, 2, 2, 1)


@rule("night.draw-and-flip")
def test_a_location_already_in_gloom_brings_no_plot():
    assert night(CALM).state.gloom == ("lark_heath",)
    state = night("the_wild_hunt", gloom("thornbrake")).done().state
    assert (state.gloom, state.plots, state.heroes[0].hp) == (("thornbrake",), {}, 3)


@rule("night.weather")
def test_new_weather_replaces_the_old():
    game = start("turn", table_with(weather="driving_rain"))
    assert value(game.choose("camp").draw("tremors"), "study") == 2
    assert value(game.choose("camp").draw(CALM), "study") == 3
    assert discards(game, "night") == ["tremors", "driving_rain"]


@rule("night.encounter", "night.deck-never-refills")
def test_a_night_encounter_joins_the_map_and_is_discarded_for_good():
    place = "hermit_crag"
    game = start(
        "night",
        hero(place, hero_class="wizard"),
        lying("cleric", at=place),
        draws=["free_the_seer"],
    )
    assert game.state.encounters_at(place) == ["cleric", "free_the_seer"]
    score(game.choose("confront free_the_seer study"), 4)
    game.choose("take_gold", "draw_reward").draw("mend")
    assert (discards(game, "night"), len(game.state.decks["night"])) == (["free_the_seer"], 24)


@rule("night.deck-never-refills")
def test_a_plot_deck_is_not_reshuffled():
    assert not night("the_wild_hunt", nearly_empty("prince_of_ruin_plots")).done().state.plots


@rule("night.event")
def test_the_first_hero_chooses_for_a_night_event():
    game = night("dark_tithe", hero(gold=3), table_with(first_hero=1), players=2).choose(
        "pick pay", seat=1
    )
    assert (me(game).gold, discards(game, "night")) == (1, ["dark_tithe"])


@rule("example.abbess-plot", "night.plot")
def test_the_abbess_plots_where_badlands_fall():
    game = night("bone_colossus", **ABBESS)
    assert game.state.encounters == {"bone_colossus": "bone_gulch"} and not game.state.plots
    assert game.draw("vow_of_ashes").state.plots == {"vow_of_ashes": "bone_gulch"}
    assert not night(CALM, **ABBESS).done().state.plots


@rule("night.plot")
def test_gloom_spread_by_a_card_brings_a_plot_too():
    game = night(CALM, lying("gloom_stalker"), lying("devil", at="deepdelve")).choose(
        "pick blessed_grove"
    )
    assert game.draw("wreckers").state.plots == {"wreckers": "blessed_grove"}


@rule("ancient.night-effects", "ability.trigger-order")
def test_the_first_hero_orders_the_ancients_night_effects():
    both = {"ancients": ["abbess_of_penance", "marquis_of_pain"], "players": 2}
    assert not night(CALM, **both).done().state.obstacles
    game = night(CALM, champion(), ancient(damage=3), table_with(first_hero=1), **both).choose(
        "resolve pain", seat=1
    )
    assert (game.state.obstacles, game.state.ancients[0].damage) == ({"frost_stair": 1}, 1)


LAST_NIGHT = {"draws": ["a_kindly_dream", "wreckers"]}


@rule("end.time", "end.cooperative-loss")
def test_the_twenty_fifth_night_is_the_last():
    game = start("night", hero(hp=1, gold=9), table_with(day=25), **LAST_NIGHT)
    assert (game.result.ending, game.result.winners, game.result.scores) == (
        "out_of_time",
        (),
        (0,),
    )
    assert me(game).defeated and not start("night", table_with(day=24), **LAST_NIGHT).is_over


@rule("end.pyrrhic", "score.hero")
@pytest.mark.parametrize(("gold", "winners"), [(8, (0,)), (9, (0, 1)), (10, (1,))])
def test_the_most_victory_points_win_when_time_runs_out(gold, winners):
    rich = hero(gold=2, assets=["gilded_sword"], rumours=["abbot"], loot=["pony"])
    game = rivals(
        rich, hero(seat=1, gold=gold), table_with(day=25), at="night", **LAST_NIGHT
    ).choose("seat 0")
    assert (game.result.ending, game.result.winners, game.result.scores) == (
        "pyrrhic",
        winners,
        (9, gold),
    )


@rule("score.cooperative")
def test_the_cooperative_score_is_the_mean_rounded_up():
    game = start("night", hero(gold=7), table_with(day=25), players=3, **LAST_NIGHT).choose(
        "seat 0"
    )
    assert game.result.scores == (3, 3, 3)


@rule("ancient.damage-persists")
def test_an_ancient_keeps_its_damage_when_its_trap_ends_the_battle():
    deadly = pack(ability("ancient_abilities.ruin", "trap", '{ type = "lose", track = "hp" }'))
    game = rivals(champion(hp=1), ancient(damage=9), content=deadly).choose(PRINCE)
    assert me(game).eliminated and game.state.ancients[0].damage == 9


@rule("ancient.damage-persists")
def test_an_ancient_whose_damage_now_exceeds_its_health_falls_at_the_first_check():
    game = start("turn", champion(), ancient(damage=9)).choose(PRINCE)
    score(game, 0, 0)
    assert game.result.ending == "victory"


@rule("ancient.night-effects")
@pytest.mark.parametrize("card", CONTENT.ancients)
def test_every_ancient_does_something_at_night(card):
    game = night(CALM, champion(at=CITY), ancient(damage=3), ancients=[card], seed=1)
    assert game.state.ancients[0].damage < 3


@rule("night.gloom-damage")
def test_gloom_costs_what_the_location_shows_which_is_1_hp_on_each():
    assert {place.gloom.loss for place in CONTENT.locations.values()} == {1}
    harsh = pack("[locations.old_wood]\ngloom = { loss = 2 }")
    assert me(night(CALM, hero(), gloom(WOOD), content=harsh)).hp == 2


@rule("ancient.damage-persists")
def test_an_ancient_keeps_its_damage_if_its_battle_never_starts():
    content = pack(ability("ancients.prince_of_ruin", "engagement", does("lose", 'track = "hp"')))
    game = rivals(champion(hp=1), ancient(damage=3), content=content).choose(PRINCE)
    assert me(game).eliminated and game.state.ancients[0].damage == 3
