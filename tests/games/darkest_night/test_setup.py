"""Rulebook 2.0, 3.0 and 4.0: the box, set-up and the round."""

from collections import Counter

import pytest

import tabletop_engine as tt
from tabletop_engine.core import PhasePlayed
from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import scenario

from .table import PARTY, after_setup, rule, start

CONTENT = tt.new_game("darkest_night").content


@rule("setup.board")
def test_the_board():
    places = CONTENT.locations
    assert len(places) == 7
    assert {"village", "mountains"} < set(places["monastery"].neighbours)
    assert places["forest"].search_difficulty == 4
    for name, place in places.items():
        assert all(name in places[other].neighbours for other in place.neighbours)
        assert len(place.arrows) == (0 if name == "monastery" else 6)
        assert (place.search_difficulty is None) == (name == "monastery")
        assert set(place.arrows) <= {name, *place.neighbours}


@rule("setup.full-card-set")
def test_the_box_has_every_card():
    assert Counter(power.hero for power in CONTENT.powers.values()) == dict.fromkeys(
        CONTENT.heroes, 10
    )
    starters = Counter(power.hero for power in CONTENT.powers.values() if power.starter)
    assert list(starters.values()) == [4] * 9
    assert (len(CONTENT.artifacts), len(CONTENT.event_deck), len(CONTENT.map_cards)) == (6, 34, 20)


@rule("map.epiphany-swamp-only")
def test_epiphanies_are_in_the_swamp_and_most_keys_in_the_ruins():
    finds = [
        (place, row.search)
        for card in CONTENT.map_cards.values()
        for place, row in card.rows.items()
    ]
    assert {place for place, find in finds if find == "epiphany"} == {"swamp"}
    keys = Counter(place for place, find in finds if find == "key").most_common()
    assert (keys[0][0], keys[-1][0]) == ("ruins", "swamp")


@rule("setup.stock", "setup.relics", "setup.decks")
def test_the_table_before_heroes_are_chosen():
    state = tt.new_game("darkest_night").state
    assert sum(state.stock[blight] for blight in CONTENT.blights) == 42
    assert sum(state.stock.values()) == 42 + 29
    assert sorted(state.undiscovered) == ["forest", "mountains", "ruins", "swamp"]
    decks = state.event_deck, state.map_deck, state.artifact_deck
    assert [(len(deck), deck.top) for deck in decks] == [(34, ()), (20, ()), (6, ())]


@rule("setup.four-heroes", "setup.starting-powers")
def test_four_different_heroes_each_pick_three_of_four_starters():
    game = tt.new_game("darkest_night", players=2)
    for seat, sheet in enumerate(PARTY):
        assert len(game.legal_actions()) == 9 - seat
        game.apply(f"hero {sheet}")
        for left in (4, 3, 2):
            assert (game.decision.seat, len(game.legal_actions())) == (seat, left)
            assert all(CONTENT.powers[each.power].starter for each in game.legal_actions())
            game.apply(game.legal_actions()[-1])
    assert game.decision.kind == "next_turn"
    assert (game.state.exhausted, game.state.active) == ((), {})


@rule("setup.control")
def test_one_to_four_players_share_four_heroes():
    assert [tt.new_game("darkest_night", players=n).seats for n in (1, 2, 3, 4)] == [4] * 4
    with pytest.raises(tt.SetupError, match="players must be 1 to 4"):
        tt.new_game("darkest_night", players=5)


@rule("setup.hero-location", "setup.hero-tracks", "setup.power-deck")
def test_heroes_begin_in_the_monastery_at_their_defaults():
    heroes = after_setup().state.heroes
    assert [(h.location, h.items, len(h.powers), len(h.deck)) for h in heroes] == [
        ("monastery", (), 3, 7)
    ] * 4
    assert [(h.grace, h.secrecy) for h in heroes] == [(5, 6), (4, 7), (4, 6), (4, 6)]
    assert sum(CONTENT.powers[card].starter for card in heroes[0].deck.cards) == 1


@rule("setup.reserve-heroes", "setup.necromancer", "setup.darkness")
def test_the_necromancer_begins_in_the_ruins():
    state = after_setup().state
    assert (state.necromancer, state.darkness, state.appeared) == ("ruins", 0, PARTY)


@rule("setup.initial-blights", "setup.initial-card-discarded")
def test_one_map_card_places_six_blights():
    state = after_setup("map_1").state
    assert state.blights == {
        "monastery": (), "mountains": ("confusion",), "castle": ("spies",), "village": ("curse",),
        "swamp": ("unholy_aura",), "forest": ("shroud",), "ruins": ("zombies",),
    }  # fmt: skip
    assert (len(state.map_deck), state.map_deck.discards) == (19, ["map_1"])


@rule("round.structure", "turn.steps", "necromancer.steps")
def test_a_round_is_four_turns_and_then_the_necromancers():
    game = start("round", rolls=[6], draws=["map_1"])
    game.choose("next 0", "pass", "next 1", "pass", "next 2", "pass", "pass").done()
    turn = ["turn", "start", "event", "action", "end"]
    expected = ["round", *turn * 4, "necromancer", "darkness", "movement", "blight"]
    assert [phase.name for phase in game.happened(PhasePlayed)] == expected


@rule("round.free-order", "round.one-turn-each")
def test_the_players_pick_who_goes_next_afresh_each_round():
    game = scenario("darkest_night", rolls=[6], draws=["map_1"])
    assert game.choose("next 2", "pass").labels == ["next 0", "next 1", "next 3"]
    game.choose("next 3", "pass", "next 0", "pass", "pass")
    assert [turn.seat for turn in game.happened(dn.TurnBegan)] == [2, 3, 0, 1]
    assert game.labels == ["next 0", "next 1", "next 2", "next 3"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"heroes": ["night"]}, "Did you mean 'knight'"),
        ({"heroes": ["seer", "seer"]}, "none of them twice"),
        ({"starting_powers": {"knight": ["charge"]}}, "needs 3 different"),
        ({"necromancer_player": True, "players": 1}, "2 to 5"),
        ({"expert": True}, "Did you mean 'expert_mode'"),
    ],
)
def test_a_wrong_option_says_what_is_right(options, message):
    with pytest.raises(tt.SetupError, match=message):
        tt.new_game("darkest_night", **options)


@rule("custom.deck")
def test_no_hero_is_offered_whose_powers_are_in_a_custom_deck():
    own = tt.new_game("darkest_night").content.power_decks["knight"]
    decks = {"knight": (*(card for card in own if card != "holy_mantle"), "calm")}
    game = tt.new_game("darkest_night", heroes=["knight"], custom_decks=decks)
    while game.decision.kind != "hero":
        game.apply(game.legal_actions()[0])
    assert {"hero priest", "hero rogue"} & {*map(str, game.legal_actions())} == {"hero rogue"}


@rule("setup.starting-powers", "death.replacement-powers")
def test_starting_powers_that_are_named_are_for_the_first_heroes_only():
    named = {"starting_powers": {"knight": ["sprint", "hard_ride", "charge"]}}
    game = tt.new_game("darkest_night", heroes=["knight"], **named)
    assert (game.decision.kind, len(game.state.heroes[0].powers)) == ("hero", 3)


@rule("round.structure")
def test_rounds_are_counted():
    assert after_setup().state.round == 1
