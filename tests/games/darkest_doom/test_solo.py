"""Bot Guardians. The solo player is grey, and the first Bot is green."""

import tabletop_engine as tt
from tabletop_engine.games import darkest_doom as dd
from tabletop_engine.testing import table_with

from .table import (
    BLANKS,
    FAILS,
    IDLE_DAWN,
    PACK,
    PASSES,
    SET_UP,
    SWORD,
    absorbed,
    activation,
    allied,
    answer,
    blows,
    creature,
    dark,
    empty_bag,
    filaments,
    guardian,
    lairs,
    me,
    next_cards,
    rival,
    rule,
    start,
    theirs,
    turn,
)


def wanted_in(zone):
    cards = tt.new_game("darkest_doom").content.wanted.values()
    return next(card.id for card in cards if card.zone == zone)


def bot_turn(card, *more, to="green_plain", **options):
    cards = next_cards(wanted_in(to), card, "claws_of_frenzy", "claws_of_drain")
    return turn(
        table_with(waiting=(1, 0)), cards, *more, content=PACK, **{"bot_guardians": 1, **options}
    )


def solo(**options):
    return answer(tt.new_game("darkest_doom", seed=2, players=1, **options), "deck", **SET_UP)


@rule("bot.colours", "bot.pieces", "bot.decks")
def test_bots_start_in_their_temples_with_no_sheet_and_share_two_decks():
    state = tt.new_game("darkest_doom", seed=2, players=1).state
    assert [
        (len(state.decks[name]), state.decks[name].top) for name in ("bot_cards", "wanted")
    ] == [(32, ()), (30, ())]
    player, *bots = solo().state.guardians
    assert [each.zone for each in (player, *bots)] == [
        "grey_temple",
        "green_temple",
        "purple_temple",
        "orange_temple",
    ]
    assert not any(b.sheet or b.coins or b.ap or b.hand or b.quest or b.melee for b in bots)
    game = answer(tt.new_game("darkest_doom", seed=2, bot_guardians=1), "colour", **SET_UP)
    assert [*map(str, game.legal_actions())] == [
        "colour green",
        "colour purple",
        "colour orange",
        "at_random",
    ]


@rule("bot.play-order")
def test_a_bot_can_go_first_and_the_player_chooses_for_it():
    assert start("first_order", bot_guardians=1, rolls=[2, 9]).state.play_order == (1, 0)
    assert start("play_order", rival(fame=1), bot_guardians=1).state.play_order == (1, 0)
    activation(creature("path"), empty_bag, table_with(play_order=(1, 0)), bot_guardians=1).expect(
        "quarry", 0
    )


@rule("bot.reshuffle")
def test_bot_decks_are_rebuilt_when_a_draw_needs_it():
    def used_up(state):
        for name in ("bot_cards", "wanted"):
            state.decks[name].discards = state.decks[name].cards

    table = table_with(waiting=(1,)), guardian("path"), used_up
    decks = turn(*table, bot_guardians=1, draws=["wanted_23", "bot_12"]).done().state.decks
    assert [(len(decks[name]), len(decks[name].discards)) for name in ("bot_cards", "wanted")] == [
        (31, 1),
        (29, 1),
    ]


@rule("bot.dawn-fame", "bot.dawn-acolytes")
def test_at_dawn_a_bot_gains_fame_for_alliances_and_cleans_its_temple():
    holdings = allied(1, green=4, grey=2), allied(0, orange=3), rival("path", acolytes=2)
    game = start("supplies", *holdings, filaments(green_temple=3), bot_guardians=1, seed=0)
    answer(game, **IDLE_DAWN)
    assert (theirs(game).fame, me(game).fame, dark(game)) == (2, 0, {"green_temple": 1})


@rule("bot.placement")
def test_a_bot_is_placed_by_the_first_wanted_card_that_shows_a_free_zone():
    game = bot_turn(
        "rest",
        guardian("green_plain"),
        next_cards(wanted_in("green_plain"), wanted_in("grey_lake")),
    ).done()
    assert (theirs(game).zone, len(game.state.decks["wanted"].discards), blows(game)) == (
        "grey_lake",
        2,
        [],
    )


@rule("bot.placement-tokens", "bot.death")
def test_a_placed_bot_ignores_pools_but_dies_in_a_trap_and_loses_its_turn():
    trap = (
        guardian("", "spike_pit#1", traps=("green_plain",)),
        rival(acolytes=3),
        filaments(green_temple=3),
    )
    game = (
        bot_turn("ally", *trap, table_with(pools=("green_plain",)))
        .choose("play spike_pit#1")
        .done()
    )
    bot = theirs(game)
    assert (bot.zone, bot.fame, bot.moths, bot.acolytes, me(game).fame) == (
        "green_temple",
        -3,
        0,
        3,
        3,
    )
    assert (game.dice_rolled, game.state.decks["bot_cards"].discards) == ([], [])


@rule("bot.card", "bot.fame")
def test_a_bot_follows_the_entry_for_its_colour_and_the_round():
    assert theirs(bot_turn("rest", table_with(round=3)).done()).fame == 0
    assert theirs(bot_turn("rest", table_with(round=4), rival(fame=2))).fame == 2 + 4
    assert theirs(bot_turn("rest", colours=["grey", "purple"])).fame == 1


@rule("bot.action-order", "bot.alliance", "bot.cleanse-citadel")
def test_fame_comes_before_the_alliance_and_the_text_last():
    game = bot_turn("ally", allied(0, orange=2), filaments(orange_citadel=2))
    assert (game.state.alliances, dark(game)) == (
        {"orange_citadel": dd.Alliance(1, 2)},
        {"orange_citadel": 1},
    )
    kinds = [dd.TrackChanged, dd.Allied, dd.FilamentsChanged]
    assert [type(event) for event in game.events if type(event) in kinds] == kinds
    assert not bot_turn("ally", allied(0, orange=3)).happened(dd.Allied)


@rule("bot.acolyte", "bot.cleanse-temple")
def test_a_bot_earns_acolytes_and_cleans_its_own_temple():
    assert [theirs(bot_turn("ally", rival(fame=n))).acolytes for n in (3, 4)] == [0, 1]
    assert dark(bot_turn("pray", filaments(green_temple=2, grey_temple=2))) == {
        "green_temple": 1,
        "grey_temple": 2,
    }


@rule("bot.battle", "bot.battle-stats", "bot.no-echo")
def test_a_bot_attacks_within_range_as_its_cards_level_and_without_echo():
    game = bot_turn("brawl", guardian("green_forest"), table_with(round=6), rolls=BLANKS)
    game.choose("pick green_mountain", seat=0).done()
    assert (me(game).harm_supply, me(game).zone) == (4 - 3, "green_mountain")
    assert not blows(bot_turn("brawl", guardian("green_meadow"))) + blows(
        bot_turn("rest", guardian("green_grove"))
    )
    game = turn(guardian("green_lake"), table_with(round=6), bot_guardians=1, rolls=BLANKS).choose(
        "step green_temple"
    )
    assert me(game.expect("push", 0)).harm_supply == 4 - 2


@rule("bot.versus-creature", "bot.battle-fame")
def test_bots_and_creatures_each_draw_a_card_and_fame_is_as_usual():
    game = bot_turn(
        "slay",
        creature("green_lodge"),
        creature("green_temple", "hunter"),
        table_with(round=6),
        rival("path"),
    )
    assert (lairs(game), theirs(game).fame, blows(game)) == (["green_temple"], 3, [(3, 0), (2, 0)])
    both = bot_turn("slay", creature("green_lodge", "hunter"))
    assert (lairs(both), theirs(both).fame, theirs(both).zone) == ([], 4 - 3, "green_temple")
    assert me(bot_turn("brawl", guardian("green_grove", melee=3), rolls=[SWORD] * 3)).fame == 3
    assert theirs(bot_turn("brawl", guardian("green_grove", harm_supply=1), rolls=BLANKS)).fame == 3
    hunted = activation(
        creature("green_lake"), next_cards("target_2"), bot_guardians=1, draws=["hide_of_gloom"]
    )
    assert hunted.happened(dd.Battled)[0].defender == "green"


@rule("bot.purify", "bot.purify-from-round-7")
def test_from_round_seven_a_failed_check_lets_the_bot_purify_the_priestess():
    assert bot_turn("purify", table_with(round=6)).done().dice_rolled == []
    assert me(bot_turn("purify", table_with(round=7), rolls=PASSES).expect("halt")).fame == 0
    lost = bot_turn("purify", table_with(round=7), absorbed(0, "path"), rolls=FAILS)
    assert (lost.result.ending, lost.result.winners, lost.state.victors) == (
        "bot_priestess",
        (),
        ("green",),
    )


@rule("bot.targetable")
def test_only_harm_fame_alliances_and_moves_reach_a_bot():
    cards = ["ember_dart#1", "rumour_monger#1", "agitator#1", "winter_gust#1"]
    game = turn(
        guardian("green_lake", *cards, "plague_bearer#1", "pickpocket#1", wisdom=6),
        allied(1, grey=4),
        bot_guardians=1,
    )
    assert set(game.offered("play")) == set(cards)
    assert (theirs(game.choose("play ember_dart#1")).fame, game.dice_rolled) == (-3, [])


@rule("bot.endings")
def test_a_bot_can_win_on_fame_or_by_outliving_an_absorbed_player():
    game = start(
        "play_order", table_with(round=8), rival(fame=3), guardian(fame=2, coins=5), bot_guardians=1
    )
    assert (game.result.ending, game.result.returns) == ("bot_high_priest", (-1,))
    strong = next_cards("fangs_of_dread", "lunge_of_dread"), rival("green_lake", level="leader")
    game = activation(absorbed(0, "green_forest"), *strong, bot_guardians=1).choose("pick green")
    assert (game.result.ending, game.state.victors) == ("eliminated", ("green",))


@rule("bot.purify")
def test_only_a_living_bot_whose_card_says_so_tries_to_purify():
    assert bot_turn("rest", table_with(round=7)).done().dice_rolled == []
    entry = '{ battle = "player", range = 2, purify = 3 }'
    rows = (
        f'[{{ from_round = 1, level = "beater", green = {entry}, purple = {{}}, orange = {{}} }}]'
    )
    cards = next_cards(wanted_in("green_plain"), "bot_1")
    table = table_with(waiting=(1, 0), round=7), guardian("green_grove"), cards
    pack = tt.Pack("pack.toml", f"[bot_cards.bot_1]\nrows = {rows}")
    assert theirs(turn(*table, content=pack, bot_guardians=1, rolls=[SWORD] * 2).done()).deaths == 1


@rule("bot.versus-creature", "fight.adjacent-no-move")
def test_a_creature_that_outlives_a_bots_attack_stays_where_it_is():
    tough = tt.Pack(
        "tough.toml", "[creature_attacks.claws_of_drain]\nbeater = { attacks = 1, harm_supply = 9 }"
    )
    cards = next_cards(wanted_in("green_plain"), "slay", "claws_of_frenzy", "claws_of_drain")
    table = table_with(waiting=(1, 0)), cards, creature("green_lodge")
    assert lairs(turn(*table, content=[PACK, tough], bot_guardians=1).done()) == ["green_lodge"]


@rule("doom.evolution", "bot.purify")
def test_the_moons_of_an_absorbed_player_count_from_its_creature():
    pack = absorbed(0, "path"), creature("green_meadow")
    game = bot_turn("purify", table_with(round=7), *pack, rolls=["moon", "moon", SWORD, SWORD])
    assert (game.happened(dd.DoomMoved)[0].icon, game.happened(dd.Evolved)) == ("evolution", [])


@rule("bot.versus-creature")
def test_a_leader_that_a_bot_kills_absorbs_nobody():
    weak = tt.Pack(
        "weak.toml", "[creature_attacks.claws_of_drain]\nleader = { attacks = 1, harm_supply = 1 }"
    )
    cards = next_cards(wanted_in("green_plain"), "slay", "claws_of_frenzy", "claws_of_drain")
    table = table_with(waiting=(1, 0)), cards, creature("green_lodge", "leader")
    assert lairs(turn(*table, content=[PACK, weak], bot_guardians=1).done()) == []
