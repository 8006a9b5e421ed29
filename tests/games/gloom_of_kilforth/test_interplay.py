"""Where one rule meets another."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.testing import table_with

from .table import (
    CALM,
    CITY,
    CONTENT,
    NAME,
    WOOD,
    ability,
    ancient,
    champion,
    claim,
    discards,
    fallen,
    hand,
    hero,
    lying,
    me,
    nearly_empty,
    night,
    pack,
    pair,
    rivals,
    rule,
    score,
    start,
    value,
)

GOLD = '{ type = "gain", track = "gold" }'
HURT = '{ type = "lose", track = "hp" }'
HOME = '{ type = "relocate", to = "city" }'
PRINCE, TOWN = "assault prince_of_ruin", "confront remote_town sneak"
REGALE = ["regale", "discard farmer", "discard devil", "discard kobold", "learn brawler"]
OVERCOME = ["overcome farmer", "draw_loot", "empty_purse", "keep farmer"]
SIX_ASSETS = ["squire", "acolyte", "sergeant", "clarity", "short_sword", "doom_shield"]
SIX_RUMOURS = ["mend", "haste", "glamour", "abbot", "fence", "marshal"]


def team(foe, *more, **options):
    return pair(*more, lying(foe), **options).choose("team 1", "agree")


def roll_on(game, *successes):
    """Like `score`, passing whatever comes between the rolls."""
    return [score(game.pass_until("roll"), each)[0] for each in successes]


@rule("ability.hero")
@pytest.mark.parametrize(
    ("when", "table", "choices"),
    [
        ("chapter", [hero(gold=5, rumours=["farmer", "devil", "kobold"])], REGALE),
        ("hp_lost", [lying("kobold")], []),
        ("camp", [], ["camp"]),
        ("moved", [], [f"move {CITY}"]),
        ("confront", [lying("remote_town")], [TOWN]),
        ("engagement", [lying("bog_wight")], []),
        ("victory", [lying("farmer")], OVERCOME),
    ],
)  # fmt: skip
def test_each_moment_comes_once(when, table, choices):
    game = start("turn", hero(), *table, content=pack(ability("races.human", when, GOLD)))
    for choice in choices:
        if game.decision.kind == "draw":
            game.draw(choice)
        elif choice in game.labels:
            game.choose(choice)
    assert me(game).gold == 1


def test_weather_is_revealed_and_then_reaches_every_hero():
    text = ability("nights.howling_gale", "revealed", GOLD) + ability(
        "nights.howling_gale", "night", GOLD
    )
    assert me(night(CALM, content=pack(text))).gold == 2
    storm = start("turn", hero("green_meadows"), table_with(weather="thunderstorm")).choose("camp")
    assert me(storm).hp == 3


def test_a_defeat_sets_off_the_map_and_no_camp_ability():
    table = [hero("barley_reach", hp=1), lying("kobold", at="barley_reach"), lying("carrion_shade")]
    camping = pack(ability("locations.barley_reach", "camp", '{ type = "place_obstacles" }'))
    assert start("turn", *table, content=camping).state.obstacles == {WOOD: 1}


@pytest.mark.parametrize("event", [HURT, HOME])
def test_a_move_that_an_event_undoes_sets_nothing_off(event):
    text = ability("encounters.fresh_tracks", "revealed", event)
    text += ability("locations.sprawl_city", "moved", '{ type = "place_obstacles" }')
    game = start("turn", hero(CITY, hp=1), content=pack(text)).choose(f"move {WOOD}")
    assert not game.draw("fresh_tracks").state.obstacles


@rule("ability.trigger-once", "ability.cost-repeatable")
def test_an_optional_trigger_is_used_once_unless_it_is_paid_for_in_a_test_or_is_loot():
    game = start("turn", hero(assets=["berserker_axe"], loot=["whetstone"] * 2), lying("hill_ogre"))
    game.choose("use berserker_axe", "use whetstone", "use whetstone")
    assert score(game, 0, 0) == [3, 5 + 2 + 3 + 2 + 2]
    free = pack(ability("races.human", "before_roll", GOLD, optional="true"))
    start("turn", hero(), lying("remote_town"), content=free).choose(TOWN, "use human").expect(
        "roll"
    )


@rule("term.as-your-action")
@pytest.mark.parametrize(
    ("fields", "has", "offered"),
    [
        ({}, {}, True),
        ({}, {"ap": 0, "typed_ap": ("rest",)}, False),
        ({"replaces": '"rest"'}, {}, False),
        ({"replaces": '"rest"'}, {"hp": 3, "ap": 0, "typed_ap": ("rest",)}, True),
        ({}, {"hidden": True}, True),
        ({"deed": "true"}, {"hidden": True}, False),
        ({"deed": "true"}, {}, True),
        ({"costs": '[{ type = "spend_ap" }]'}, {"ap": 1}, False),
        ({"costs": '[{ type = "spend_ap" }]'}, {"ap": 2}, True),
    ],
)
def test_an_ability_as_an_action(fields, has, offered):
    content = pack(ability("races.human", "action", GOLD, **fields))
    assert ("use human" in start("turn", hero(**has), content=content).labels) == offered


@rule("card.play-area")
def test_a_deed_on_an_encounter_is_for_those_who_stand_there():
    for at, offered in [(WOOD, True), ("thornbrake", False)]:
        game = start("turn", hero(gold=2), lying("bone_peddler", at=at))
        assert bool(game.offered("use")) == offered


@rule("deed.own-turn-only")
def test_no_deed_follows_camp():
    game = start("turn", hero(hp=3, loot=["salve"]), windows="every").choose("camp")
    game.expect("draw")


@rule("info.secret-hand")
@pytest.mark.parametrize(
    ("has", "private"),
    [
        ({"rumours": ["mend"]}, True),
        ({"rumours": ["kobold"]}, False),
        ({"rumours": ["mend"], "ap": 0, "loot": ["pony"]}, False),
    ],
)
def test_only_a_secret_rumour_makes_a_question_private(has, private):
    assert rivals(hero(**has)).decision.private == private
    if private:
        assert rivals(hero(CITY, **has)).choose("market").decision.private


@rule("term.immune")
@pytest.mark.parametrize(("immune", "dice"), [("item", 5 + 1), ("ally", 5 + 1), ("title", 5 + 2)])
def test_an_ancient_is_immune_to_what_its_plot_names(immune, dice):
    content = pack(
        f'[plots.wreckers]\nimmune = ["{immune}"]\n[ancient_abilities.ruin]\nabilities = []'
    )
    table = [champion(assets=["squire", "short_sword"]), table_with(plots={"wreckers": WOOD})]
    assert score(start("turn", *table, content=content).choose(PRINCE), 0, 0) == [6, dice]


@rule("term.immune")
def test_immunity_blanks_keywords_lasting_bonuses_and_deeds():
    content = pack('[encounters.crag_bandits]\nimmune = ["class", "loot"]')
    game = start(
        "turn", hero(hp=3, loot=["salve", "whetstone"]), lying("crag_bandits"), content=content
    )
    assert score(game.choose("pass"), 0, 2) == [3, 3] and "use salve" in game.labels
    hasty = pack(
        ability(
            "rewards.haste",
            "any_time",
            '{ type = "grant", value = "fight", add = 2 }',
            deed="true",
            costs='[{ type = "veil" }]',
        )
    )
    game = start("turn", hero(hero_class="wizard", assets=["haste"]), content=hasty).choose(
        "use haste"
    )
    assert (value(game, "fight"), value(game, "fight", against="gargoyle")) == (5, 3)


@rule("ability.map-active-hero-only")
def test_a_foes_text_is_for_the_leader_of_a_team_alone():
    text = "[encounters.hill_ogre]\nbonus = { fight = -1 }\n" + ability(
        "encounters.hill_ogre", "round_start", GOLD
    )
    game = team("hill_ogre", content=pack(text))
    assert roll_on(game, 0, 0, 0, 0) == [3, 3, 4, 3] and me(game, 1).gold == 0


def test_a_teammates_own_cards_work_but_not_on_the_trap():
    text = ability("races.vampire", "trap", GOLD) + ability("races.vampire", "battle_start", GOLD)
    assert me(team("hill_ogre", content=pack(text)), 1).gold == 1


@rule("team.disband")
def test_a_team_ends_with_its_engagement():
    game = team("bog_wight")
    score(game, 0, 0, 1, 1)
    game.choose("take_gold", "pass", "keep bog_wight", "seat 0")
    assert game.expect("action").state.turn.team == game.state.turn.invited == ()


@rule("team.reward")
def test_a_team_shares_only_the_reward_that_it_was_formed_for():
    game = team("hill_ogre", lying("farmer")).choose("overcome farmer")
    assert hand(claim(game, "farmer")) == ["farmer"]


@rule("team.reward")
def test_loot_and_trophies_are_shared():
    game = team("grave_robbers").pass_until("roll")
    score(game, 0, 0, 3, 0)
    game.choose("draw_loot").draw("three_gold").choose(
        "add 1", "pass", "keep grave_robbers", "seat 0"
    )
    game.pass_until("share").choose("seat 1").choose("use grave_robbers", seat=1).draw("pony")
    assert (me(game).gold, me(game, 1).gold, me(game, 1).loot) == (2, 1, ("pony",))


@rule("trophy.forced", "ability.map-active-hero-only")
def test_a_forced_trophy_is_not_shared():
    game = team("hill_ogre", content=pack(ability("encounters.hill_ogre", "trophy", HURT)))
    score(game, 0, 0, 4, 0)
    game.choose("take_gold", "pass", "keep hill_ogre", "seat 0", "pass").expect("action")
    assert (me(game).hp, me(game, 1).hp) == (3, 4)


@rule("battle.leave-by-effect", "team.disband")
def test_a_teammate_who_leaves_takes_no_further_part_and_a_leader_takes_the_team_apart():
    content = pack(ability("races.vampire", "before_roll", HOME, optional="true"))
    game = team("hill_ogre", content=content)
    score(game, 0, 3)
    assert score(game.choose("use vampire"), 1) == [5]
    assert (game.state.turn.team, me(game, 1).hp, game.state.find(gk.Engagement).damage) == (
        (),
        4,
        1,
    )
    game = team("hill_ogre", hero(loot=["forest_map"]))
    roll_on(game, 3, 3, 4, 3)
    game.choose("use forest_map", "pick thornbrake").expect("action")
    assert (me(game, 1).hp, game.state.encounters) == (4, {"hill_ogre": WOOD})


@rule("ancient.eliminates", "team.assault-fights-on")
def test_a_teammate_is_eliminated_by_an_ancient_and_the_leader_fights_on():
    game = rivals(champion(), champion(1, hp=1)).choose(PRINCE, "team 1", "agree")
    score(game, 0, 1, 0, 0)
    assert me(game, 1).eliminated and game.state.turn.team == () and score(game, 0, 0) == [5, 5]


@rule("team.assault-fights-on")
def test_the_turn_ends_with_a_battle_that_a_teammate_finished():
    table = [champion(hp=1), champion(1, loot=["pony"]), champion(2, CITY)]
    game = start("turn", *table, players=3).choose(PRINCE, "team 1", "agree")
    roll_on(game, 1, 0, 5, 0, 0, 2)
    game.pass_until("action")
    assert [each.seat for each in game.happened(gk.TurnBegan)] == [0, 1]
    assert (game.state.first_hero, game.state.turn.over, me(game, 1).gold) == (1, False, 10)


@rule("ancient.eliminates")
def test_a_bystander_whom_an_ancient_fells_is_only_defeated():
    content = pack(ability("ancient_abilities.ruin", "trap", f'{{ type = "each", do = [{HURT}] }}'))
    game = rivals(champion(), hero(CITY, 1, hp=1), content=content).choose(PRINCE)
    assert (me(game, 1).defeated, me(game, 1).eliminated) == (True, False)


@rule("ancient.elimination-cleanup")
def test_an_eliminated_hero_keeps_nothing():
    skills = {"skills": ("brawler",), "granted_skills": ("brawler",), "veiled": ("brawler",)}
    doomed = champion(hp=1, gold=1, typed_ap=("move",), gained_ap=True, assets=["squire"], **skills)
    content = pack(ability("ancient_abilities.ruin", "trap", HURT))
    game = rivals(doomed, content=content).choose(PRINCE)
    game.check_invariants()
    assert me(game).eliminated and discards(game, "ally") == ["squire"]


@rule("event.no-team")
def test_no_teammate_calls_on_fate_for_a_cards_own_test():
    content = pack(
        ability("encounters.hill_ogre", "trap", '{ type = "make_test", attribute = "sneak" }')
    )
    game = team("hill_ogre", hero(seat=1, fate=1), content=content)
    assert score(game, 0, 0) == [3, 3]


@rule("battle.stalemate")
def test_a_team_that_cannot_be_hurt_or_hurt_disbands():
    text = "[encounters.hill_ogre]\nfight = 0\n[races.human]\nfight = 0\n[races.vampire]\nfight = 0"
    game = team("hill_ogre", hero(hero_class="bard", loot=["pony"]), content=pack(text))
    while not game.happened(gk.Stalemated):
        last = game.decision.about
        game.choose("pass")
    assert (last, me(game).camped, game.state.turn.team) == ("stalemate", True, ())


@rule("battle.stalemate")
def test_a_battle_without_dice_goes_on_while_a_card_does_harm():
    harmless = pack("[encounters.hill_ogre]\nfight = 0\n[races.human]\nfight = 0")
    venom = hero(hero_class="bard", skills=("envenom",), granted_skills=("envenom",))
    start("turn", venom, lying("hill_ogre"), content=harmless).choose(*["pass"] * 3).expect(
        "loot_step"
    )


@rule("battle.stalemate")
def test_a_battle_ends_after_40000_dice():
    giants = pack(
        "[races.human]\nfight = 998\n[ancients.prince_of_ruin]\nfight = 0\nhealth = 10000"
    )
    game = start(
        "turn", champion(), content=giants, first_game=True, through="turn", rolls=[1] * 41_000
    )
    assert len(game.choose(PRINCE).happened(gk.Skirmished)) == 41
    assert game.happened(gk.Stalemated)


@rule("surprise.hidden-choice")
def test_nobody_hides_once_the_battle_has_begun():
    game = start("turn", hero(loot=["smoke_bomb"]), lying("hill_ogre")).choose("pass")
    score(game, 0, 0)
    assert game.labels == ["escape", "pass"]


@rule("stranger.enemy-per-hero")
def test_an_evaded_enemy_stranger_cannot_be_confronted():
    game = start(
        "turn", hero(enemy_tokens=("cleric",), evaded=("cleric",)), lying("cleric", "druid")
    )
    assert game.offered("provoke") == ["druid"]


@rule("stranger.immediate-engagement")
def test_a_stranger_just_angered_is_engaged_before_any_other_enemy():
    calls = ability("encounters.cleric", "confront", '{ type = "hunt", keyword = "enemy" }')
    game = start("turn", hero(), lying("cleric"), content=pack(calls)).choose("provoke cleric")
    assert game.draw("hollow_stag").state.find(gk.Engagement).foe == "cleric"


@rule("limit.checked-after-process")
def test_the_limits_are_checked_after_a_clear_a_totem_a_purchase_and_an_ability():
    plot = table_with(plots={"toppled_throne": WOOD})
    game = start("turn", hero(gold=2, rumours=SIX_RUMOURS), plot).choose("clear toppled_throne")
    game.draw("one_gold").expect("limit")
    almost = (gk.Attempt("storm_the_keep", "fight", 5),)
    game = start("turn", hero("spire_tor", chapter=5, assets=SIX_ASSETS, attempts=almost))
    score(game.choose("regale"), 1)
    game.choose("keep castellan_standard").expect("limit")
    game = start("turn", hero(CITY, gold=2, assets=SIX_ASSETS)).choose("market", "purchase item")
    game.draw("healing_draught", "gilded_sword", "knightly_plate").choose("pass").expect("limit")
    game = start("turn", hero(gold=1, assets=["spymaster"], rumours=SIX_RUMOURS))
    game.choose("use spymaster").draw("sergeant").expect("limit")


@rule("clear.restriction")
def test_a_plot_is_cleared_where_it_lies_with_an_ap_to_spare():
    for at, ap, offered in [("thornbrake", 2, False), (WOOD, 1, False), (WOOD, 2, True)]:
        game = start("turn", hero(ap=ap), table_with(plots={"crumbling_altar": at}))
        assert bool(game.offered("clear")) == offered


@rule("deck.reshuffle")
def test_a_deck_is_reshuffled_as_its_last_card_is_dealt_into_a_hand():
    for left, remaining in [(["abbot"], len(CONTENT.decks["ally"]) - 1), (["abbot", "fence"], 1)]:
        game = start("turn", hero(), lying("farmer"), nearly_empty("ally", *left))
        game.choose("overcome farmer", "take_gold", "draw_reward").draw("abbot")
        assert len(game.state.decks["ally"]) == remaining


@rule("deck.reshuffle")
def test_nothing_is_drawn_from_a_deck_that_has_no_card_at_all():
    text = "".join(f"[loot.{token}]\ncopies = 0\n" for token in CONTENT.loot)
    text += "".join(
        f'[rewards.{card}]\nkind = "item"\nunique = "potion"\n'
        for card in CONTENT.decks["ally"][1:]
    )
    table = [hero(assets=["apprentice"]), lying("farmer"), table_with(obstacles={WOOD: 1})]
    game = start("turn", *table, content=pack(text)).choose("overcome farmer", "clear")
    assert (me(game.expect("action")).gold, hand(game), game.state.obstacles) == (1, ["farmer"], {})


@rule("setup.starting-rumour")
def test_the_starting_rumour_comes_from_a_deck_with_two_cards():
    text = "".join(
        f'[rewards.{card}]\nkind = "item"\nunique = "potion"\n'
        for card in CONTENT.decks["ally"][1:]
    )
    game = tt.new_game(NAME, 1, races=["elf"], classes=["bard"], content=pack(text))
    assert [each.name for each in game.legal_actions()] == ["item", "spell", "title"]


@rule("exchange.zones-kept", "limit.unique-keyword")
def test_an_exchange_that_is_refused_changes_nothing_and_one_agreed_may_clash():
    game = pair(
        hero(rumours=["mend"], assets=["short_sword"]),
        hero(seat=1, rumours=["abbot"], assets=["silver_mace"]),
        content=pack(ability("rewards.silver_mace", "leaves_play", GOLD)),
    )
    game.choose("exchange 1", "give mend", "take abbot", "pass", "refuse")
    assert (hand(game), hand(game, 1)) == (["mend"], ["abbot"])
    game.choose("exchange 1", "take silver_mace", "pass", "agree").choose(
        "sacrifice silver_mace", seat=0
    )
    assert (me(game).assets, me(game).gold, me(game, 1).gold) == (("short_sword",), 1, 0)


@pytest.mark.parametrize("then", [[TOWN], ["use pony"]])
def test_an_action_or_a_deed_starts_the_count_of_idle_offers_again(then):
    game = pair(hero(loot=["pony"], gold=1), lying("remote_town")).choose(
        *["exchange 1", "pass"] * 30
    )
    assert not game.offered("exchange") and game.choose(*then).offered("exchange")


def test_so_does_a_roll():
    game = pair(hero(gold=1), lying("remote_town")).choose(
        TOWN, *["exchange 1", "pass"] * 30, "pass"
    )
    score(game, 0)
    assert game.offered("exchange")


@rule("overcome.best-attribute")
def test_a_foe_with_no_figures_is_overcome_as_if_by_fight():
    text = "[encounters.crag_bandits]\nfight = 0\nsneak = 0\n"
    text += ability("encounters.crag_bandits", "trophy", GOLD, attribute='"fight"')
    game = start("turn", hero(), lying("crag_bandits"), content=pack(text))
    assert me(claim(game.choose("overcome crag_bandits"), "crag_bandits")).gold == 3 + 1


@rule("ability.leaves-play")
def test_an_encounter_leaves_play_before_its_reward():
    content = pack(ability("encounters.remote_town", "leaves_play", HURT))
    game = start("turn", hero(loot=["pony"]), lying("remote_town"), content=content).choose(TOWN)
    score(game, 3)
    assert me(game.expect("after_roll").choose("pass").expect("loot_step")).hp == 3


@rule("market.options")
def test_a_market_has_something_to_offer_and_each_option_comes_once():
    game = start("turn", hero(CITY, hp=2, gold=2, rumours=["mend", "abbot"])).choose("market")
    assert "pass" not in game.labels
    game.choose("heal 0", "sell mend")
    assert not game.offered("heal") and game.offered("sell") == ["abbot"]
    game.choose("purchase title").draw("marshal", "landed_baron", "destrier").expect("action")


def test_weather_alone_can_change_a_value():
    assert value(start("turn", table_with(weather="creeping_fog")), "sneak") == 4
    fog = start("turn", hero(), lying("bog_wight"), table_with(weather="creeping_fog"))
    assert score(fog, 0) == [4]
    skies = start("day", hero(), table_with(weather="clear_skies"))
    assert (me(skies).typed_ap, skies.state.ancient("")) == (("move",), None)
    assert start("turn", first_game=True).state.ancient("") is None


@rule("defeat.untouchable")
def test_a_defeated_heros_cards_do_nothing():
    game = start("turn", hero(), fallen(assets=["squire"]), players=2)
    assert value(game, "fight", seat=1) == 3


@rule("term.immune")
def test_immunity_reaches_a_teammate_and_a_test_and_nobody_else():
    each_loses = '{ type = "each", do = [{ type = "sacrifice_asset" }] }'
    for foe, choices, hp in [
        ("hill_ogre", ["team 1", "agree"], 1),
        ("hill_ogre", ["pass", "resolve hill_ogre"], 4),
    ]:
        text = f'[encounters.{foe}]\nimmune = ["ally"]\n' + ability(
            f"encounters.{foe}", "trap", each_loses
        )
        game = pair(hero(seat=1, hp=1, assets=["martyr"]), lying(foe), content=pack(text))
        assert me(game.choose(*choices), 1).hp == hp
    text = '[encounters.remote_town]\nimmune = ["ally"]\n' + ability(
        "encounters.remote_town", "tested", each_loses
    )
    for seat, hp in [(0, 1), (1, 4)]:
        holder = hero(CITY if seat else WOOD, seat, hp=1, assets=["martyr"])
        game = pair(hero(CITY, 1), holder, lying("remote_town"), content=pack(text)).choose(TOWN)
        score(game, 0)
        assert me(game, seat).hp == hp


@rule("term.immune")
def test_a_deed_is_blank_from_the_trap_of_a_confront_and_in_an_event():
    text = '[encounters.spider_nest]\nimmune = ["loot"]\n[encounters.sinkhole]\nimmune = ["loot"]'
    hurt = {"hp": 3, "loot": ["salve"]}
    game = start("turn", hero(**hurt), lying("spider_nest"), content=pack(text))
    game.choose("confront spider_nest sneak").expect("roll")
    game = start("turn", hero("ashen_flats", **hurt), content=pack(text))
    game.choose("search").draw("sinkhole").expect("roll")


@rule("term.immune")
def test_a_blank_card_has_no_keyword():
    pious = '[{ type = "has_keyword", keyword = "pious" }]'
    content = pack(ability("races.human", "battle_start", GOLD, conditions=pious))
    for foe, gold in [("troll_king", 0), ("hill_ogre", 1)]:
        assert me(start("turn", hero(assets=["acolyte"]), lying(foe), content=content)).gold == gold


@rule("team.fate")
def test_a_leader_orders_a_teammates_abilities_but_cannot_call_on_fate_for_their_test():
    game = team(
        "hill_ogre", hero(fate=1), content=pack(ability("races.vampire", "after_roll", GOLD))
    )
    score(game, 0, 0, 0, 0)
    assert me(game.choose("pass"), 1).gold == 1 and "fate token" not in game.labels


@rule("team.fate")
def test_fate_goes_round_again_only_for_those_who_have_not_seen_the_change():
    party = [hero(seat=seat, fate=1) for seat in range(3)]
    game = pair(
        *party,
        lying("ruined_ziggurat"),
        players=3,
        content=pack("[encounters.ruined_ziggurat]\nabilities = []"),
    )
    score(game.choose("confront ruined_ziggurat sneak", "team 1", "agree", "team 2", "agree"), 0)
    asked = []
    for answer in ["pass", "pass", "fate token", "pass", "pass"]:
        asked.append((game.decision.seat, game.decision.about))
        game.choose(answer)
    assert asked == [(0, "after_roll"), (1, None), (2, None), (0, "team"), (1, "team")]
    game.expect("action", seat=1)


@rule("team.fate", "ability.trigger-once")
def test_a_leader_is_not_asked_twice_about_one_result_nor_does_an_ability_fire_twice():
    content = pack(ability("races.human", "after_roll", GOLD))
    game = pair(hero(fate=1, loot=["plains_map"]), lying("remote_town"), content=content)
    score(game.choose(TOWN, "team 1", "agree", "pass"), 0)
    game.choose("resolve human", "fate token", "pass").expect("after_action")
    game = pair(hero(seat=1, fate=1), lying("remote_town"), content=content)
    score(game.choose(TOWN, "team 1", "agree"), 0)
    assert me(game.choose("pass", "fate token")).gold == 1 and game.decision.about == "team"


@rule("team.form")
def test_no_team_forms_once_a_test_is_settled_nor_with_the_defeated():
    game = pair(lying("remote_town"), windows="every").choose(TOWN, "pass")
    score(game, 0)
    game.choose("pass").expect("action", seat=1)
    content = pack('[finales.storm_the_keep]\nlocation = "sprawl_city"')
    game = start("turn", hero(CITY, chapter=5), fallen(), players=2, content=content)
    game.choose("regale").expect("roll")


def test_a_test_says_how_many_successes_it_still_needs():
    begun = hero(attempts=(gk.Attempt("remote_town", "sneak", 1),), loot=["useful_tip"], fate=1)
    game = start("turn", begun, lying("remote_town")).choose(TOWN)
    assert game.state.find(gk.Roll).enough == 2
    assert game.choose("use useful_tip").state.find(gk.Roll).enough == 2
    camp = start("turn", hero(hidden=True), lying("poachers_camp")).choose(
        "confront poachers_camp sneak"
    )
    assert [camp.state.find(gk.Roll).enough, camp.choose("unhide").state.find(gk.Roll).enough] == [
        2,
        3,
    ]
    for game in (start("turn", hero(), lying("hill_ogre")), team("hill_ogre")):
        mates = len(game.state.turn.team)
        score(game, 0, *[0, 0] * mates, 1)
        score(game.pass_until("roll"), 0, *[0] * mates)
        assert game.state.find(gk.Roll).enough == 3
    almost = (gk.Attempt("storm_the_keep", "fight", 4),)
    finale = start("turn", hero("spire_tor", chapter=5, attempts=almost)).choose("regale")
    assert finale.state.find(gk.Roll).enough == 2


@rule("hero.max-health")
def test_no_healing_outlasts_a_lowered_maximum():
    text = ability("races.human", "hp_lost", '{ type = "heal" }')
    text += ability("races.human", "moved", '{ type = "change_max_health", amount = -1 }')
    game = start("turn", hero(), content=pack(text)).choose(f"move {CITY}")
    assert (me(game).hp, me(game).max_hp) == (3, 3)


def test_an_ability_for_each_hero_needs_one_whom_it_would_touch():
    heals = '{ type = "each", do = [{ type = "heal" }] }'
    content = pack(ability("races.human", "action", heals))
    for hp, offered in [(4, False), (3, True)]:
        assert ("use human" in pair(hero(seat=1, hp=hp), content=content).labels) == offered


@rule("ancient.damage-persists")
def test_an_ancient_keeps_its_damage_when_no_battle_starts():
    content = pack(ability("ancient_abilities.ruin", "engagement", HURT))
    game = rivals(champion(hp=1), ancient(damage=3), content=content).choose(PRINCE)
    assert me(game).eliminated and game.state.ancients[0].damage == 3


@rule("battle.leave-by-effect")
def test_a_hero_who_leaves_before_the_check_claims_nothing():
    game = start("turn", hero(assets=["war_hound"], loot=["forest_map"]), lying("bog_wight"))
    game.choose("pass", "use war_hound", "use forest_map", "pick thornbrake").expect("action")
    assert game.state.encounters == {"bog_wight": WOOD}


@rule("battle.foe-defeated", "deed.timing")
def test_a_deed_can_answer_a_wound_unless_the_foe_is_about_to_fall():
    for hits, about in [(0, "hp_lost"), (4, "hill_ogre")]:
        game = start("turn", hero(loot=["salve"]), lying("hill_ogre"), windows="every")
        score(game, 1, hits)
        assert game.decision.about == about and game.offered("use")


@rule("finale.ancients-enter", "finale.successes-lost")
def test_the_ancients_arrive_once_and_leaving_breaks_off_a_finale():
    almost = {"chapter": 5, "attempts": (gk.Attempt("storm_the_keep", "fight", 5),)}
    game = start("turn", hero("spire_tor", **almost), champion(1), players=2).choose("regale")
    score(game, 1)
    assert me(game).chapter == gk.COMPLETE and not game.happened(gk.AncientArrived)
    game = start("turn", hero("spire_tor", loot=["forest_map"], **almost)).choose("regale", "pass")
    score(game, 1)
    assert me(game.choose("use forest_map", "pick old_wood")).attempts == ()


@rule("defeat.any-cause")
@pytest.mark.parametrize(
    ("table", "choices", "draws"),
    [
        (table_with(obstacles={WOOD: 1}), ["clear", "use human"], 0),
        (lying("travelling_merchant"), ["market", "use human"], 0),
        (lying("travelling_merchant"), ["market", "purchase item", "use human"], 3),
    ],
)
def test_a_hero_who_falls_by_their_own_deed_does_not_finish_the_action(table, choices, draws):
    rash = ability("races.human", "any_time", HURT, deed="true", limit='{ per = "day" }')
    game = start("turn", hero(hp=1), table, players=2, content=pack(rash), seed=1).choose(*choices)
    game.expect("action", seat=1).check_invariants()
    assert (len(discards(game, "item")), game.happened(gk.LootDrawn)) == (draws, [])


@rule("limit.six-assets", "limit.six-rumours", "limit.six-loot")
def test_each_limit_is_met_from_its_own_kind():
    full = hero(
        assets=SIX_ASSETS,
        rumours=SIX_RUMOURS,
        loot=["whetstone"] * 3 + ["useful_tip"] * 2 + ["four_leaf_clover"],
    )
    giver = hero(seat=1, assets=["lucky_coin"], rumours=["kobold"], loot=["four_leaf_clover"])
    game = pair(full, giver).choose(
        "exchange 1", "take lucky_coin", "take kobold", "take four_leaf_clover", "pass", "agree"
    )
    assert not game.offered("discard")
    assert len(game.choose("sacrifice lucky_coin").offered("discard")) == 7
    assert len(game.choose("discard kobold").offered("discard")) == 3


@rule("exchange.what")
@pytest.mark.parametrize("has", [{"gold": 1}, {"rumours": ["mend"]}, {"loot": ["whetstone"]}, {}])
def test_an_exchange_needs_something_to_change_hands(has):
    assert bool(pair(hero(seat=1, **has)).offered("exchange")) == bool(has)


@rule("veil.cost")
def test_nobody_veils_a_card_that_is_not_theirs():
    option = f'{{ label = "veil", costs = [{{ type = "veil" }}], do = [{GOLD}] }}'
    choice = f'{{ type = "choose", options = [{option}, {{ label = "rest" }}] }}'
    content = pack(ability("races.human", "moved", f'{{ type = "each", do = [{choice}] }}'))
    game = pair(content=content).choose(f"move {CITY}", "pick veil").expect("action", seat=1)
    assert (me(game).gold, me(game, 1).gold) == (1, 0)


@rule("hide.drop-any-time")
def test_only_the_others_are_asked_before_a_heros_own_card():
    unseen = '[{ type = "is_hidden" }]'
    content = pack(ability("races.human", "moved", GOLD, conditions=unseen))
    game = pair(hero(hidden=True), hero(seat=1, hidden=True), content=content).choose(
        f"move {CITY}"
    )
    assert game.expect("stay_hidden", seat=1).decision.about == "human"
    assert me(game.choose("pass", "resolve human")).gold == 1
    start("turn", hero(hidden=True), lying("spider_nest")).choose(
        "confront spider_nest sneak"
    ).expect("roll")


def test_here_is_where_the_hero_stands_for_a_token_or_a_night_card_that_is_faced():
    blocks = '{ type = "place_obstacles" }'
    game = start(
        "turn",
        hero(),
        table_with(obstacles={WOOD: 1}),
        content=pack(ability("loot.cursed_coin", "revealed", blocks)),
    )
    assert game.choose("clear").draw("cursed_coin").state.obstacles == {WOOD: 1}
    game = start(
        "turn",
        hero(),
        lying("troll_king"),
        content=pack(ability("nights.troll_king", "trophy", blocks)),
    )
    score(game, 0, 4)
    assert claim(game, "troll_king").state.obstacles == {WOOD: 1}


def test_a_deed_waits_for_the_next_turn_once_a_fresh_enemy_is_gone():
    game = start(
        "turn", hero(loot=["plains_map"]), content=pack("[encounters.hollow_stag]\nhealth = 1")
    )
    roll_on(game.choose("search").draw("hollow_stag"), 0, 1)
    claim(game.choose("pass"), "hollow_stag").expect("action")
    start("turn", hero(loot=["plains_map"])).choose("search").draw("druid").expect("action")
