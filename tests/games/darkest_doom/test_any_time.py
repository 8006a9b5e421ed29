"""What is allowed "whenever" or "at any time", and when a player is asked about it."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darkest_doom as dd
from tabletop_engine.testing import no_choice_is_lost, table_with

from .table import (
    BLANKS,
    FAILS,
    NIGHT,
    PASSES,
    SHIELD,
    SWORD,
    activation,
    blows,
    creature,
    duel,
    guardian,
    hunt,
    me,
    next_cards,
    orders,
    rival,
    rule,
    start,
    theirs,
    turn,
    wade,
    worn,
)

SPECTRE = {"relics": ("lantern",) * 2, "spectre": 2}
FAME = '{ type = "gain", track = "fame" }'


def order(needs, reward=FAME, count=1, second=FAME):
    """The Scholar's Errand, with another first line. Its second is for 2 Spells."""
    lines = (
        f'{{ needs = "{needs}", count = {count}, reward = [{reward}] }}, '
        f'{{ needs = "spell", count = 2, reward = [{second}] }}'
    )
    return tt.Pack("pack.toml", f"[achievements.scholars_errand]\nlines = [{lines}]")


ERRAND, CLAIM = orders("scholars_errand"), "claim scholars_errand 1"
MET = (dd.HeldAchievement("scholars_errand", ("quest",)),)


@rule("achievement.complete")
def test_an_achievement_that_a_rivals_spell_meets_is_declared_in_that_rivals_turn():
    game = turn(
        guardian("", "plague_bearer#1"),
        rival("green_lake", achievements=ERRAND),
        content=order("contamination"),
    )
    game.choose("play plague_bearer#1").choose(CLAIM, seat=1).expect("action", 0)
    assert (theirs(game).fame, theirs(game).achievements) == (1, ())


@rule("achievement.complete")
def test_one_that_was_met_long_ago_is_offered_before_each_action_of_a_rival():
    game = turn(rival(achievements=MET)).choose("pass", seat=1).choose("step green_lake", seat=0)
    assert theirs(game.choose(CLAIM, seat=1).expect("action", 0)).fame == 1


@rule("achievement.complete")
@pytest.mark.parametrize("phase", ["dawn", "nightfall", "mana", "darkness"])
def test_it_is_offered_between_the_steps_of_a_round(phase):
    assert start(phase, rival(achievements=MET)).expect("claim", 1).labels == [CLAIM, "pass"]


@rule("achievement.complete")
def test_it_is_offered_after_the_event_and_after_each_move_of_a_creature():
    start("event", rival(achievements=MET), next_cards("black_rain", "map_1")).expect("claim", 1)
    game = activation(rival(achievements=MET), creature("grey_forest"), next_cards("target_8"))
    assert not game.expect("claim", 1).happened(dd.BuildingAttacked)


@rule("achievement.complete")
def test_one_that_is_met_after_the_players_last_turn_still_counts_for_the_win():
    game = start("play_order", table_with(round=8), rival(achievements=MET))
    assert game.choose(CLAIM, seat=1).result.winners == (1,)


@rule("achievement.complete")
def test_a_reward_that_is_earned_in_a_battle_can_be_spent_in_it():
    held = rival("", "reaper#1", "reaper#2", mana=2, achievements=ERRAND)
    game = duel(held, content=order("spell", '{ type = "gain", track = "mana", amount = 2 }'))
    game.choose("play reaper#1", CLAIM, "play reaper#2", seat=1)
    assert blows(game)[1] == (4, 2)


@rule("achievement.complete")
def test_the_fame_of_a_quest_can_earn_the_coin_that_finds_its_relic():
    held = guardian("green_mountain", "signal_fire_green", achievements=ERRAND)
    game = turn(held, content=order("fame", '{ type = "gain", track = "coins" }'), rolls=[4])
    assert me(game.choose("complete_quest", CLAIM, "spend_coins 1")).relics == ("stone",)


@rule("achievement.complete")
def test_a_traps_owner_can_claim_the_coin_that_pays_for_the_card():
    held = rival("", "deadfall#1", traps=("green_lake",), achievements=MET)
    game = turn(held, content=order("quest", '{ type = "gain", track = "coins" }'), rolls=FAILS)
    game.choose("pass", "step green_lake").choose(CLAIM, "play deadfall#1", seat=1)
    assert me(game).harm_supply == 1


@rule("achievement.complete")
@pytest.mark.parametrize(
    "reward", ['{ type = "harm", amount = 1, who = "you" }', '{ type = "new_quest" }']
)
def test_a_reward_that_would_undo_a_check_waits_until_it_is_over(reward):
    game = wade(guardian(achievements=MET), content=order("quest", reward), rolls=PASSES)
    assert CLAIM in game.expect("action").labels
    both = (dd.HeldAchievement("scholars_errand", ("quest", "spell", "spell")),)
    game = wade(guardian(achievements=both), content=order("quest", second=reward), rolls=PASSES)
    game.expect("ambush").choose(CLAIM).expect("action")


@rule("battle.kill-fame")
def test_a_reward_that_kills_the_next_player_ends_that_turn():
    harm = order("quest", '{ type = "harm", amount = 4, who = "others" }')
    game = turn(rival(achievements=MET), content=harm, players=2).choose(CLAIM, seat=1).done()
    assert (me(game).deaths, theirs(game).fame) == (1, 3)


@rule("spectre.dismiss")
def test_the_spectre_can_be_given_up_in_a_rivals_turn_and_then_does_not_strike():
    game = duel(rival("", "reaper#1", **SPECTRE)).choose("play reaper#1", "remove spectre", seat=1)
    assert (blows(game)[1], theirs(game).relics) == ((2, 1), ())


@rule("spectre.dismiss", "battle.harm")
def test_once_the_blows_are_struck_giving_it_up_takes_none_back():
    game = duel(guardian(**SPECTRE), rolls=[*BLANKS, SWORD, SWORD], windows="every")
    game.choose("pass", "pass")  # before and after the roll; its Shields parry both hits
    assert theirs(game).harm_supply == 2
    game = duel(guardian(**SPECTRE), rival(melee=3), rolls=[*BLANKS, *[SWORD] * 3], windows="every")
    game.choose("pass", "pass").expect("harm", 0).choose("remove spectre")
    assert (me(game).harm_supply, theirs(game).harm_supply) == (3, 2)


@rule("spectre.dismiss", "relic.cap")
def test_giving_up_the_spectre_makes_room_for_a_fourth_relic():
    held = guardian("", "relic_dealer#1", coins=3, relics=("lantern",) * 3, spectre=3)
    game = turn(held).choose("play relic_dealer#1", "remove spectre").expect("action")
    assert me(game).relics == ("stone",)


@rule("spectre.dismiss", "spectre.unique")
def test_a_spectre_that_is_given_up_can_be_summoned_in_the_same_turn():
    game = turn(guardian(relics=("lantern",)), rival(**SPECTRE)).choose("step green_lake")
    assert me(game.choose("remove spectre", seat=1).choose("summon 1", seat=0)).spectre == 1


@rule("trap.take-back", "battle.push")
def test_a_token_that_is_taken_back_after_the_roll_frees_its_zone_for_the_push():
    game = duel(guardian(traps=("green_lodge",))).choose("take_back green_lodge")
    assert "green_lodge" in game.expect("push").offered("pick")


@rule("quest.declare")
def test_a_quest_can_be_declared_from_the_zone_in_which_its_player_is_about_to_die():
    game = hunt(guardian("", "rare_herb_orange", harm_supply=1), rolls=BLANKS)
    assert me(game.expect("harm").choose("declare_quest").done()).quest_token


def shown(state):
    for each in state.guardians:
        each.hand.reveal()
        each.quest.reveal()


BOW, TOKEN = guardian(equipment=worn("longbow#1")), guardian(traps=("orange_lake",))
FAR_QUEST = guardian("", "rare_herb_orange")


def trapped(*more, **options):
    return turn(rival(traps=("green_lake",)), *more, **options).choose("step green_lake")


def in_their_temple(*more, **options):
    return turn(guardian("purple_lake"), *more, **options).choose("step purple_temple")


def at_the_top(*more, **options):
    return turn(guardian("path"), *more, **options).choose("step winter_mountain")


def haunted(*more, **options):
    return turn(guardian("", "haunted_ruin#1"), *more, **options).choose("play haunted_ruin#1")


def lured(*more, **options):
    game = turn(creature("green_lake", token="target_2"), *more, **options)
    return game.choose("lure")


@pytest.mark.parametrize(
    ("play", "table", "rolls", "asked"),
    [
        (wade, [BOW, TOKEN, FAR_QUEST], FAILS, ("action", None)),
        (hunt, [BOW, TOKEN, FAR_QUEST], [SWORD] * 2, ("action", None)),
        (hunt, [BOW, guardian(harm_supply=2)], BLANKS, ("harm", "remove longbow#1")),
        (hunt, [BOW, guardian(harm_supply=2)], [SHIELD, NIGHT], ("push", None)),
        (hunt, [guardian(**SPECTRE)], BLANKS, ("after_roll", "remove spectre")),
        (wade, [guardian(**SPECTRE)], PASSES, ("action", None)),
        (trapped, [FAR_QUEST, BOW], PASSES, ("action", None)),
        (trapped, [FAR_QUEST, BOW, TOKEN], FAILS, ("ambush", "declare_quest")),
        (trapped, [BOW, rival("", "tar_pit#1")], FAILS, ("trap", None)),
        (trapped, [BOW, rival("", "acid_spray#1")], FAILS, ("ambush", "remove longbow#1")),
        (trapped, [BOW, rival("", "acid_spray#1")], PASSES, ("action", None)),
        (trapped, [BOW, rival("", "saboteur#1")], FAILS, ("trap", None)),
        (
            in_their_temple,
            [guardian("", "signal_fire_green")],
            BLANKS * 2,
            ("after_roll", "declare_quest"),
        ),
        (in_their_temple, [TOKEN], BLANKS * 2, ("push", None)),
        (
            duel,
            [guardian(traps=("purple_lake",))],
            BLANKS * 2,
            ("after_roll", "take_back purple_lake"),
        ),
        (at_the_top, [FAR_QUEST], BLANKS, ("after_roll", "declare_quest")),
        (haunted, [TOKEN], PASSES, ("ambush", "take_back orange_lake")),
        (lured, [TOKEN], BLANKS, ("after_roll", "take_back orange_lake")),
    ],
)
def test_a_chore_is_put_off_unless_it_could_then_be_too_late(play, table, rolls, asked):
    game = play(*table, shown, rolls=rolls, properties=[no_choice_is_lost])
    kind, chore = asked
    assert game.decision.kind == kind
    assert chore is None or game.labels == [chore, "pass"]


@pytest.mark.parametrize(
    ("table", "kind"),
    [
        ([guardian("green_lake")], "action"),
        ([guardian(relics=("lantern",))], "action"),
        ([guardian("green_lake", seat=2, relics=("lantern",))], "action"),
        ([guardian("", "saboteur#1", seat=2)], "action"),
        ([guardian("", "saboteur#1")], "claim"),
    ],
)
def test_the_spectres_master_is_asked_in_a_turn_only_if_its_player_could_get_at_it(table, kind):
    assert turn(rival(**SPECTRE), *table, shown).decision.kind == kind
    assert turn(rival(**SPECTRE), *table, shown, windows="every").decision.kind == "claim"


def test_with_every_window_the_chores_are_offered_before_a_roll_but_only_on_ones_own_turn():
    kit = guardian("", "rare_herb_orange", equipment=worn("longbow#1"), traps=("orange_lake",))
    game = duel(kit, rival(equipment=worn("longbow#2"), traps=("grey_lake",)), windows="every")
    chores = ["declare_quest", "remove longbow#1", "take_back orange_lake", "pass"]
    assert game.expect("before_roll", 0).labels == chores
    game.choose("pass").expect("after_roll", 0).choose("pass").expect("push", 0)


def test_the_bot_claims_at_once_and_leaves_the_chores():
    bot = dd.HeuristicBot()
    assert str(bot.choose(turn(rival(achievements=MET)).view(1))) == CLAIM
    assert str(bot.choose(duel(guardian(**SPECTRE)).view(0))) == "pass"


@pytest.mark.parametrize(
    ("table", "rolls", "asked"),
    [
        ([], BLANKS, "push"),
        ([guardian(sheet="roana")], BLANKS, "harm"),
        ([guardian(equipment=worn("chain_mail#1"))], BLANKS, "harm"),
        ([guardian(equipment=worn("notched_sword#1"))], (), "before_roll"),
        ([guardian(harm_supply=2)], BLANKS, "harm"),
    ],
)
@pytest.mark.parametrize("quest", ["signal_fire_green", "rare_herb_orange"])
def test_a_hidden_quest_adds_a_question_only_where_any_quest_would(quest, table, rolls, asked):
    assert hunt(guardian("", quest), *table, rolls=rolls).decision.kind == asked


def test_a_hidden_quest_adds_no_question_in_a_rivals_turn_or_to_a_gain_of_a_relic():
    duel(rival("", "signal_fire_green"), rolls=[SWORD, *[NIGHT] * 3]).expect("push")
    held = guardian("green_mountain", "signal_fire_green", relics=("urn",) * 3)
    turn(held, rolls=[9]).choose("complete_quest").expect("give_up_relic")
    dealer = guardian("", "relic_dealer#1", "signal_fire_green", coins=3, relics=("stone",) * 3)
    turn(dealer).choose("play relic_dealer#1").expect("action")


def test_the_spectre_can_be_given_up_along_with_a_claim():
    assert turn(rival(achievements=MET, **SPECTRE)).labels == ["remove spectre", CLAIM, "pass"]


SHATTER = '{ type = "shatter", who = "everyone" }'


@pytest.mark.parametrize(
    "card",
    [
        f"[events.black_rain]\ndo = [{SHATTER}]",
        f"[creature_attacks.claws_of_dread]\necho = [{SHATTER}]",
        f"[equipment.warhammer]\nability = {{ do = [{SHATTER}] }}",
    ],
)
def test_a_card_that_takes_equipment_unannounced_keeps_the_spectres_master_asked(card):
    turn(rival(**SPECTRE), content=tt.Pack("pack.toml", card)).expect("claim", 1)


def test_so_does_a_card_that_may_be_in_a_hidden_hand_or_is_taking_effect():
    turn(rival(**SPECTRE), guardian("", "reaper#1")).expect("claim", 1)
    do = f'[{{ type = "harm", amount = 1 }}, {SHATTER}]'
    pack = tt.Pack(
        "pack.toml", f'[encounters.saboteur]\nability = {{ target = "guardian", do = {do} }}'
    )
    game = turn(
        guardian("", "saboteur#1"), rival(**SPECTRE), content=pack, players=2, rolls=[NIGHT] * 3
    )
    game.choose("pass", "play saboteur#1").expect("magic_defence", 1)


def test_a_chore_is_offered_while_the_rest_of_a_piece_of_equipment_is_to_come():
    do = '[{ type = "attack" }, { type = "move", steps = 1 }]'
    pack = tt.Pack(
        "pack.toml", f'[equipment.longbow]\nability = {{ target = "creature", do = {do} }}'
    )
    game = turn(BOW, TOKEN, creature("path"), content=pack, rolls=BLANKS).choose("use longbow#1")
    assert "take_back orange_lake" in game.expect("after_roll").labels


def test_an_echo_of_two_parts_or_a_check_in_a_temple_is_no_reason_to_ask():
    echoes = tt.new_game("darkest_doom").content.creature_attacks.values()
    double = next(card.id for card in echoes if len(card.echo) > 1)
    hunt(TOKEN, guardian(health=8), next_cards(double), rolls=BLANKS).expect("push")
    wade(guardian("", "signal_fire_green"), shown, pool="green_temple", rolls=PASSES).expect(
        "action"
    )
