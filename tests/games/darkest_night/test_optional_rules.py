"""Rulebook 14.0."""

from itertools import product

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import table_with

from .table import after_setup, blights, event, hero, me, rule, start

MIXED = (
    "charge",
    "sprint",
    "hard_ride",
    "miracle",
    "calm",
    "censure",
    "vines",
    "fiendfire",
    "hope",
    "skulk",
)
CUSTOM = {"custom_decks": {"knight": (*MIXED[:8], "holy_mantle", "teleport")}}
NECROMANCER = 4


def hand(*numbers):
    def arrange(state):
        state.hand.items.clear()
        for number in numbers:
            state.hand.add("map", f"map_{number}")

    return arrange


def versus(at, *arrangements, **more):
    return start(at, *arrangements, necromancer_player=True, **more)


@rule("option.combinable")
def test_the_optional_rules_are_off_by_default_and_mix():
    default = tt.new_game("darkest_night").options
    assert not (
        default.expert_mode
        or default.necromancer_player
        or default.fifth_hero
        or default.custom_decks
    )
    for expert, opponent, fifth, custom in product((False, True), repeat=4):
        game = tt.new_game(
            "darkest_night",
            seed=1,
            expert_mode=expert,
            necromancer_player=opponent,
            fifth_hero=fifth,
            **(CUSTOM if custom else {}),
        )
        assert (game.seats, tt.play(game, "random").truncated) == (4 + opponent + fifth, False)


@rule("expert.darkness", "expert.two-map-cards")
def test_expert_set_up():
    state = after_setup("map_1", "map_2", expert_mode=True).state
    assert (state.darkness, state.blights["forest"], state.blights["monastery"]) == (
        5,
        ("shroud", "zombies"),
        (),
    )
    assert sum(map(len, state.blights.values())) == 12


@rule("expert.random-heroes")
def test_experts_are_dealt_their_heroes_and_powers():
    game = tt.new_game("darkest_night", chance="explicit", expert_mode=True)
    assert (game.decision.seat, game.decision.odds) == (tt.CHANCE, (1 / 9,) * 9)
    game.apply("knight")
    assert (game.decision.seat, game.decision.odds) == (tt.CHANCE, (1 / 4,) * 4)
    again = start("turn", hero("", "", replacement=True), expert_mode=True).choose("next 0")
    assert me(again.draw("wizard", "teleport", "invisibility")).powers == (
        "invisibility",
        "teleport",
    )


@rule("versus.seat")
def test_the_necromancer_player_wins_exactly_when_the_heroes_lose():
    lost = versus(
        "darkness", hand(1), table_with(darkness=30), blights("monastery", *["spies"] * 4)
    )
    lost.choose("play map_1").draw("map_2", "map_3", "map_4", "map_5")
    assert lost.result.returns == (-1, -1, -1, -1, 1)
    won = versus("action", hero(items=["relic"]), table_with(stored=("relic",) * 2)).choose(
        "travel monastery"
    )
    assert won.result.returns == (1, 1, 1, 1, -1)


@rule("versus.hand")
def test_his_hand_is_drawn_after_set_up_and_hidden():
    game = after_setup("map_9", "map_1", "map_2", "map_3", "map_4", necromancer_player=True)
    assert game.state.map_deck.discards == ["map_9"]
    assert game.view(NECROMANCER).state.hand.cards == ["map_1", "map_2", "map_3", "map_4"]
    assert game.view(0).state.hand.cards == [tt.HIDDEN] * 4


@rule("versus.pursuit", "versus.stay")
def test_he_picks_his_quarry_and_his_route():
    prey = (
        hero(at="ruins", secrecy=0),
        hero("rogue", "castle", seat=1, secrecy=0),
        hero("scholar", seat=2, secrecy=6),
    )
    game = versus("movement", *prey, rolls=[3]).expect("pursue", seat=NECROMANCER)
    assert game.labels == ["pursue knight", "pursue rogue"]
    assert game.choose("pursue rogue").labels == ["move village", "move swamp"]
    assert (
        versus("movement", *prey, rolls=[3]).choose("pursue knight").done().state.necromancer
        == "ruins"
    )


@rule("versus.wander", "versus.monastery", "versus.roll")
def test_with_nobody_detected_he_must_move_where_no_hero_is():
    here = table_with(necromancer="forest"), hero("seer", "monastery", seat=3, secrecy=0)
    assert versus("movement", *here, rolls=[3]).labels == ["move village", "move ruins"]
    one = hero(at="village")
    assert versus("movement", *here, one, rolls=[3]).done().state.necromancer == "ruins"
    assert (
        versus("movement", *here, one, hero("rogue", "ruins", seat=1), rolls=[2])
        .done()
        .state.necromancer
        == "forest"
    )


@rule("versus.roll", "versus.refill")
def test_the_roll_still_adds_a_blight_and_an_empty_hand_refills_at_once():
    game = versus(
        "movement",
        hand(1),
        table_with(darkness=20),
        blights("swamp", "taint"),
        through="blight",
        rolls=[1],
    )
    game.choose("move swamp", "play map_1").draw("map_5", "map_6", "map_7", "map_8").choose(
        "play map_6"
    ).done()
    assert (game.state.blights["swamp"], len(game.state.hand)) == (
        ("taint", "unholy_aura", "zombies"),
        3,
    )


@rule("versus.plays-card")
def test_he_plays_a_card_for_any_blight_but_not_for_a_search():
    game = event(
        "upheaval",
        hero(),
        hand(1, 2),
        blights("forest", "spies"),
        necromancer_player=True,
        through="action",
    )
    assert game.view(0).decision.options == ()
    assert game.choose("play map_2", seat=NECROMANCER).state.blights["forest"] == ("zombies",)
    assert me(game.choose("search").roll(6).draw("map_3")).items == ("key",)


@rule("versus.hero-choice")
def test_under_ancient_defense_he_plays_two_and_the_scholar_picks():
    site = (
        hero("scholar", "swamp", "ancient_defense", seat=2),
        dn.make_active("ancient_defense", "ruins"),
    )
    game = versus("blight", *site, hand(1, 2, 3)).choose("play map_1", "play map_2")
    assert game.expect("blight", seat=2).labels == ["keep zombies", "keep shroud"]


@rule("versus.legal-card", "versus.no-legal-card")
def test_he_may_not_play_for_a_blight_that_has_run_out():
    gone = blights("castle", *["spies"] * 4), blights("swamp", *["skeletons"] * 3)
    assert versus("blight", *gone, hand(1, 5)).labels == ["play map_1"]
    game = versus("blight", *gone, hand(5), draws=["map_13", "map_15", "map_16", "map_17"])
    game.choose("no_legal_card", "no_legal_card").expect("blight", seat=0)
    assert (game.state.map_deck.discards, len(game.state.hand), len(game.labels)) == (
        ["map_5"],
        4,
        13,
    )


@rule("fifth.five-heroes")
def test_five_heroes_take_turns():
    assert start("round", fifth_hero=True).labels == [f"next {seat}" for seat in range(5)]


@rule("fifth.first-relic")
def test_the_first_relic_takes_five_keys():
    assert "retrieve" not in start("action", hero(items=["key"] * 4), fifth_hero=True).labels
    assert me(
        start("action", hero(items=["key"] * 5), fifth_hero=True).choose("retrieve")
    ).items == ("relic",)
    later = start("action", hero(items=["key"] * 3), table_with(stored=("relic",)), fifth_hero=True)
    assert me(later.choose("retrieve")).items == ("relic",)


@rule("fifth.extra-blight", "fifth.extra-roll")
@pytest.mark.parametrize(
    ("darkness", "least"), [(14, 6), (15, 5), (24, 5), (25, 4), (29, 4), (30, 3)]
)
def test_the_extra_blight(darkness, least):
    rune = (
        hero("wizard", "forest", "rune_of_misdirection", foretold=1),
        dn.make_active("rune_of_misdirection"),
    )
    for roll, cards in ((least, ["map_1", "map_2"]), (least - 1, ["map_1"])):
        game = start(
            "blight",
            *rune,
            table_with(darkness=darkness),
            blights("ruins", "taint"),
            fifth_hero=True,
            rolls=[roll],
            draws=cards,
        )
        assert len(game.done().state.blights["ruins"]) == 1 + len(cards)


@rule("custom.deck")
def test_a_custom_deck_replaces_a_heros_own():
    game = after_setup(**CUSTOM)
    assert (sorted(me(game).own_cards), me(game).grace) == (
        sorted(CUSTOM["custom_decks"]["knight"]),
        5,
    )
    with pytest.raises(tt.SetupError, match="10 different powers"):
        tt.new_game("darkest_night", custom_decks={"knight": MIXED[:9]})
    with pytest.raises(tt.SetupError, match="one deck only"):
        tt.new_game("darkest_night", heroes=["knight", "priest"], **CUSTOM)
    newcomer = start("turn", hero("", "", seat=1, replacement=True), **CUSTOM).choose(
        "next 1", "hero priest"
    )
    assert len(newcomer.state.heroes[1].own_cards) == 7


@rule("custom.draw-from-bottom")
def test_a_custom_deck_is_drawn_from_the_bottom():
    known = lambda state: state.heroes[0].deck.put_on_bottom("calm")  # noqa: E731
    game = start("action", hero(), known, rolls=[6], draws=["map_2", "vines"], **CUSTOM).choose(
        "search"
    )
    assert [each.card for each in me(game.choose("learn calm")).deck.top] == ["vines"]


def test_he_is_not_asked_whom_to_pursue_when_they_all_stand_together():
    pair = hero(secrecy=0), hero("rogue", seat=1, secrecy=0)
    game = start("movement", *pair, rolls=[1], necromancer_player=True)
    assert game.done().state.necromancer == "forest"


@rule("versus.hand", "map.reshuffle")
@pytest.mark.parametrize("held", [(1, 2, 3), (1,)], ids=["in a search", "as he draws"])
def test_a_sample_keeps_the_cards_that_the_heroes_could_tell_when_the_deck_ran_out(held):
    def all_seen_but_map_4(state):
        state.map_deck.discards[:] = [f"map_{n}" for n in range(2, 21) if n not in (*held, 4)]

    if held == (1,):  # he plays his last card, and draws the deck's last before it is shuffled
        game = versus("blight", hand(1), all_seen_but_map_4, seed=0).choose("play map_1")
        placed = {"map_4"}
    else:
        game = versus("action", hero(), hand(1, 2, 3, 4), all_seen_but_map_4, rolls=[6], seed=0)
        placed = set(game.choose("search").state.hand)
    hands = [set(game.view(0).sample(seed).state.hand) for seed in range(6)]
    assert set.intersection(*hands) == placed


@rule("versus.hand")
def test_a_draw_from_a_deck_with_cards_left_tells_nothing_of_his_hand():
    game = versus("action", hero(), hand(1, 2), rolls=[6], draws=["map_3"]).choose("search")
    assert game.view(0).state.hand.cards == [tt.HIDDEN] * 2


def test_a_necromancer_with_no_legal_card_draws_a_new_hand():
    content = tt.new_game("darkest_night").content
    hand = [*start("blight", necromancer_player=True).state.hand]
    kinds = sorted({content.map_cards[card].rows["ruins"].blight for card in hand})
    counters = [kind for kind in kinds for _ in range(content.blights[kind].copies)]
    places = "mountains", "castle", "village", "swamp", "forest"
    table = [blights(place, *counters[n :: len(places)]) for n, place in enumerate(places)]
    game = start("blight", *table, necromancer_player=True, seed=0).choose("no legal card")
    assert sorted(game.state.map_deck.discards) == sorted(hand)
