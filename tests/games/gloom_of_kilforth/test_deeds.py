"""Exchange, Overcome and Team."""

import pytest

from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.testing import table_with

from .table import CITY, WOOD, claim, hand, hero, lying, me, pack, pair, rivals, rule, score, start

TOWN = "confront remote_town sneak"


@rule("deed.free")
def test_any_number_of_deeds_cost_no_ap():
    game = pair(hero(hp=1, loot=["salve", "salve"]), lying("farmer")).choose(
        "use salve", "use salve", "overcome farmer"
    )
    claim(game, "farmer").expect("action", seat=0)
    assert me(game).ap == 1


@rule("deed.timing", "deed.own-turn-only")
def test_deeds_follow_the_action_too_but_never_come_in_anothers_turn():
    game = start("turn", hero(loot=["rations"]), hero(CITY, 1, loot=["rations"]), players=2)
    game.choose(f"move {CITY}").choose("use rations", "pass", seat=0).expect("action", seat=1)
    team = pair(hero(seat=1, hp=3, loot=["salve", "whetstone"]), lying("bog_wight")).choose(
        "team 1", "agree", "pass", "pass"
    )
    score(team, 0, 0)
    score(team.choose("pass", seat=0), 1, 1)
    team.choose("pass", seat=0).expect("loot_step")


@rule("exchange.partners")
@pytest.mark.parametrize(("answer", "gold"), [("agree", [1, 2]), ("refuse", [3, 0])])
def test_an_exchange_needs_consent(answer, gold):
    game = pair(hero(gold=3), hero(seat=1, hidden=True, camped=True), players=3)
    assert game.offered("exchange") == ["1"]
    game.choose("exchange 1", "give gold", "give gold", "pass").choose(answer, seat=1)
    assert [me(game).gold, me(game, 1).gold] == gold and "exchange 1" in game.labels


@rule("exchange.gifts")
def test_a_gift_can_be_asked_for():
    game = pair(hero(seat=1, loot=["pony"])).choose("exchange 1", "take pony", "agree")
    assert (me(game).loot, me(game, 1).loot) == (("pony",), ())


@rule("exchange.what", "exchange.no-allies-or-titles")
def test_what_can_change_hands():
    assets = ["squire", "sergeant", "short_sword", "clarity", "castellan_standard"]
    game = pair(
        hero(chapter=6, gold=1, assets=assets, loot=["pony"], rumours=["acolyte", "marshal"])
    )
    gifts = game.choose("exchange 1").offered("give")
    assert gifts == ["gold", "short_sword", "clarity", "pony", "acolyte", "marshal"]


@rule("exchange.zones-kept")
def test_both_directions_move_together_and_keep_their_state():
    mine = hero(assets=["silver_mace"], veiled=("silver_mace",), rumours=["mend"])
    game = pair(mine, hero(seat=1, assets=["short_sword"]))
    game.choose("exchange 1", "give silver_mace", "take short_sword", "give mend", "agree").expect(
        "action"
    )
    other = me(game, 1)
    assert (other.assets, other.veiled, hand(game, 1)) == (
        ("silver_mace",),
        ("silver_mace",),
        ["mend"],
    )
    assert (me(game).assets, me(game).veiled) == (("short_sword",), ())


@rule("info.secret-hand", "exchange.partners")
def test_rivals_exchange_rumours_unseen_by_a_third():
    game = rivals(hero(rumours=["mend"]), hero(seat=1, rumours=["squire"]), players=3)
    game.choose("exchange 1", "give rumour", "give mend").choose(
        "give rumour", "give squire", "agree", seat=1
    )
    game.choose("agree", seat=0)
    assert (hand(game), hand(game, 1)) == (["squire"], ["mend"])
    assert hand(game.view(2)) == hand(game.view(2), 1) == ["?"]


@rule("example.priest-overcomes-cleric", "overcome.defeat", "overcome.ignores-obstacles")
def test_the_priest_overcomes_the_cleric():
    game = start(
        "turn", hero(hero_class="priest"), lying("cleric"), table_with(obstacles={WOOD: 1})
    )
    claim(game.choose("overcome cleric"), "cleric")
    assert (me(game).ap, me(game).gold, hand(game)) == (4, 2, ["cleric"])


@rule("overcome.keyword-source")
def test_the_keyword_must_be_on_the_heros_own_card_in_play():
    assert not pair(
        hero(rumours=["acolyte"]), hero(seat=1, assets=["abbot"]), lying("cleric")
    ).offered("overcome")
    game = start("turn", hero(assets=["acolyte"], veiled=("acolyte",)), lying("cleric")).choose(
        "overcome cleric"
    )
    assert me(game).assets == ("acolyte",)


@rule("overcome.best-attribute")
@pytest.mark.parametrize(("named", "then"), [("fight", "trophy"), ("sneak", "action")])
def test_the_hero_names_the_attribute_of_an_overcome(named, then):
    weak = pack('[encounters.tourney_ground]\nweakness = ["martial"]')
    game = start("turn", hero(), lying("tourney_ground"), content=weak).choose(
        "overcome tourney_ground", f"pick {named}"
    )
    claim(game, "tourney_ground").expect(then)


@rule("overcome.best-attribute")
def test_an_enemy_stranger_can_be_overcome_as_if_by_influence():
    weak = pack('[encounters.dying_herald]\nweakness = ["martial"]')
    game = start("turn", hero(enemy_tokens=("dying_herald",)), lying("dying_herald"), content=weak)
    game.choose("overcome dying_herald", "pick influence").expect("trophy")


@rule("overcome.enemies")
@pytest.mark.parametrize(("waits", "hp"), [([], 4), (["pass", "resolve kobold"], 3)])
def test_an_enemy_is_overcome_before_its_trap_or_after(waits, hp):
    weak = pack('[encounters.kobold]\nweakness = ["martial"]')
    game = start("turn", hero(), lying("kobold"), content=weak).choose(*waits, "overcome kobold")
    assert me(claim(game, "kobold").expect("action")).hp == hp


@rule("example.solo-first-day")
def test_the_solo_heros_first_day():
    path = ["", "", "", "green_meadows", "blessed_grove"]

    def lay_path(state):
        gk.place_locations(state, [], ["", "", "", "", "rolling_hills"], path)

    game = (
        start("turn", lay_path, hero(CITY, gold=1))
        .choose("hide", "move green_meadows")
        .draw("farmer")
    )
    game.choose("unhide", "overcome farmer", "draw_loot").draw("two_gold").choose("keep farmer")
    game.choose("move blessed_grove").draw("sacred_shrine").choose("move rolling_hills").draw(
        "devil"
    )
    assert (me(game).gold, me(game).loot, hand(game), me(game).ap) == (3, (), ["farmer"], 0)
    assert game.state.encounters == {"sacred_shrine": "blessed_grove", "devil": "rolling_hills"}
    assert game.state.find(gk.Engagement).surprise == "foe"


@rule("example.team-sneak", "team.test-bonus", "team.form")
@pytest.mark.parametrize(("answer", "dice"), [("agree", 4), ("refuse", 3)])
def test_a_teammate_adds_one_die(answer, dice):
    game = pair(lying("sacred_shrine"), players=3).choose("confront sacred_shrine sneak")
    assert game.offered("team") == ["1"]
    assert score(game.choose("team 1").choose(answer, seat=1).pass_until("roll"), 2) == [dice]
    game.pass_until("loot_step").expect("loot_step", seat=0)


@rule("team.camped-may-join", "team.nobody-hidden")
def test_a_camped_and_hidden_hero_comes_out_to_join():
    game = pair(hero(hidden=True), hero(seat=1, camped=True, hidden=True), lying("remote_town"))
    assert game.choose(TOWN).labels == ["unhide", "pass"]
    assert score(game.choose("unhide", "team 1", "agree"), 0) == [4] and not me(game, 1).hidden


@rule("team.successes-owner", "team.disband")
def test_a_teams_successes_stay_with_the_active_hero():
    game = pair(hero(gold=1), lying("remote_town")).choose(TOWN, "team 1", "agree", "pass")
    score(game, 2)
    game.choose("pass")
    assert (me(game).successes("remote_town"), me(game, 1).attempts, me(game, 1).ap) == (2, (), 4)
    assert game.expect("after_action").state.turn.team == ()


@rule("team.fate")
def test_every_member_may_call_on_fate():
    game = pair(hero(fate=1), hero(seat=1, fate=2), lying("remote_town")).choose(
        TOWN, "team 1", "agree"
    )
    score(game, 1)
    game.choose("fate token", seat=0).choose("fate token", seat=1).expect("loot_step")
    assert (me(game).fate, me(game, 1).fate) == (0, 1)


@rule("example.team-battle", "team.foe-tests-each", "team.skirmish")
def test_three_heroes_against_one_enemy():
    game = pair(hero(seat=2), lying("bog_wight"), players=3).choose(
        "team 2", "agree", "team 1", "agree"
    )
    assert score(game, 0, 1, 2, 0, 1, 1) == [3, 3, 3, 5, 3, 4]
    assert [(each.hp, each.ap) for each in game.state.heroes] == [(4, 4), (3, 3), (2, 2)]
    game.expect("loot_step", seat=0)


@rule("team.skips-stages", "team.no-escape")
def test_a_team_has_no_surprise_and_no_escape():
    game = pair().choose("search").draw("hollow_stag").choose("team 1", "agree")
    assert score(game, 0, 0, 0, 0) == [2, 2, 5, 3]
    game.expect("roll")


@rule("team.skips-stages")
def test_surprise_stands_for_the_active_hero_when_the_team_forms_later():
    game = pair().choose("search").draw("hollow_stag").choose("pass", "team 1", "agree")
    assert score(game, 0, 0) == [3, 2]


@rule("ability.map-active-hero-only", "trap.pay-what-you-can")
def test_a_foes_abilities_fall_on_the_active_hero():
    game = pair(hero(gold=1), hero(seat=1, gold=5), lying("highwaymen")).choose(
        "team 1", "agree", "pass", "resolve highwaymen"
    )
    assert (me(game).gold, me(game, 1).gold) == (0, 5)


@rule("team.defeat-checks")
def test_the_team_fights_on_when_a_teammate_falls():
    game = pair(hero(seat=1, hp=1), lying("hill_ogre")).choose("team 1", "agree")
    score(game, 0, 1, 0, 0)
    assert (me(game, 1).defeated, me(game, 1).location) == (True, CITY)
    assert score(game, 0, 0) == [3, 5]


@rule("team.active-hero-falls")
def test_the_battle_stops_when_the_active_hero_falls():
    game = pair(hero(hp=1), lying("hill_ogre")).choose("team 1", "agree")
    score(game, 1, 0, 2, 1)
    fight = game.state.find(gk.Engagement)
    assert (game.state.turn.seat, game.state.turn.team, fight.round, fight.damage) == (1, (), 1, 0)


@rule("team.reward")
def test_the_active_hero_shares_out_the_one_reward():
    game = pair(lying("remote_town")).choose(TOWN, "team 1", "agree")
    score(game, 3)
    game.choose("take_gold", "add 1", "pass", "draw_reward", seat=0).draw("sergeant").choose(
        "seat 1", seat=0
    )
    assert (me(game).gold, me(game, 1).gold, hand(game), hand(game, 1)) == (2, 1, [], ["sergeant"])


@rule("team.no-escape", "team.disband")
def test_the_last_member_of_a_team_cannot_escape():
    game = pair(hero(seat=1, hp=1), lying("hill_ogre")).choose("team 1", "agree")
    score(game, 0, 1, 0, 0)
    assert me(game.expect("roll"), 1).defeated


@rule("team.form")
def test_a_hero_who_has_refused_can_be_paid_and_asked_again():
    game = pair(hero(gold=1), lying("remote_town")).choose(TOWN, "team 1", "refuse")
    game.choose("exchange 1", "give gold", "agree", "team 1", "agree")
    assert score(game.pass_until("roll"), 0) == [4]


@rule("team.form")
def test_invitations_stop_after_30_refusals():
    pair(lying("remote_town")).choose(TOWN, *["team 1", "refuse"] * 30).expect("roll")


@rule("exchange.partners")
def test_a_hero_can_haggle_a_gold_at_a_time():
    game = pair(hero(gold=12), hero(seat=1, assets=["gilded_sword"]))
    for price in range(11):
        game.choose("exchange 1", "take gilded_sword", *["give gold"] * price, "pass")
        game.choose("agree" if price == 10 else "refuse")
    assert (me(game).assets, me(game).gold) == (("gilded_sword",), 2)
