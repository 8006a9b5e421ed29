"""Quest Rooms, Objective cards, and how a Quest is won."""

import pytest

from tabletop_engine.games import darklight as dl

from .table import (
    accursed,
    attacks,
    cards,
    door,
    dungeon,
    foe,
    line,
    pack,
    party,
    rule,
    seen,
    start,
)

ROOM_FIRST = dungeon(piles={1: (1,) * 4 + (0,) * 4})
"""Poisoned Source, with its Second Half on top."""
SEALED = '[quests.poisoned_source]\non_reveal = [{ type = "place_site", site = "altar" }]\n'
CROWN = '[{ type = "gain", track = "crowns", amount = 1 }]'


def explore(*arrangements, draws, text="", **more):
    more |= {"quest": "poisoned_source", "content": pack(SEALED + text), "draws": draws}
    game = start("exploration", door(), *arrangements, **more)
    while game.decision.kind in ("entrance", "exit"):
        game.choose(game.labels[0])
    return game


def laid(*cards):
    """The two tiles stand for these cards of the Second Half."""

    def arrange(state):
        layout = state.dungeon.layout
        tiles = [
            dl.Placed(t.shape, c, t.shift, 0, t.blank)
            for t, c in zip(layout.tiles, cards, strict=True)
        ]
        state.dungeon.layout = dl.Layout(tuple(tiles), layout.archways)
        for card in set(cards) & set(state.dungeon.halves[1].pool):
            state.dungeon.halves[1].take(card)
            state.dungeon.halves[1].discard(card)
        state.dungeon.piles = {1: (0,) * 4 + (1,) * len(state.dungeon.halves[1])}

    return arrange


@rule("quest.room-text-hidden", "explore.no-exits-after-quest-room")
def test_a_quest_room_found_before_an_objective_is_resolved_at_once_on_its_own_tile():
    state = explore(ROOM_FIRST, dungeon(round=4), draws=["necrostream"]).state.dungeon
    assert (state.fixtures, state.marker.value) == ((dl.Lying(2, "altar"),), 1)
    assert (state.room_found, state.revealed, len(state.piles)) == (4, None, 1)


@rule("quest.room-text-hidden", "explore.quest-room-no-marker")
@pytest.mark.parametrize(("before", "revealed"), [("objective_2", 1), ("corridor", None)])
def test_an_objective_moves_the_marker_and_is_not_the_quest_room(before, revealed):
    table = laid(before, "necrostream"), dungeon(room_found=1)
    state = explore(*table, draws=["objective_1"], rolls=[1]).state.dungeon
    assert (state.fixtures, state.marker.value) == ((dl.Lying(2, "seal"),), 2)
    assert (state.revealed, state.room_found) == (revealed, 1)


@rule("quest.room-text-hidden")
def test_an_objective_found_first_leaves_the_quest_rooms_rules_unread():
    game = explore(draws=["objective_1"], rolls=[1])
    assert not game.happened(dl.Narrated) and game.state.dungeon.room_found is None


@rule("quest.own-rules")
@pytest.mark.parametrize(("found", "crowns"), [(None, 0), (2, 0), (1, 1)])
def test_a_quests_waves_start_in_the_round_after_its_room_is_found(found, crowns):
    text = f"[quests.awakening]\neach_round = {CROWN}"
    game = start("events", dungeon(round=2, room_found=found, bearer=1), content=pack(text))
    assert party(game, "crowns") == [0, crowns, 0, 0]


@rule("quest.skull-cards-out")
def test_a_room_whose_tile_an_objective_has_taken_is_not_dealt():
    left = explore(draws=["any_card"]).expect("draw").labels
    assert "storage_room" in left and not {"idol_room", "arcane_room"} & set(left)


@rule("quest.success-reward", "reward.souls")
def test_a_quest_won_in_mid_fight_pays_for_what_was_killed():
    fight = dungeon(revealed=1, fought=("nest", "hound_pack"))
    worm = foe("dreadworm", (2, 2)), foe("bone_hound", (1, 5))
    row = {"strength": 1, "endurance": 0, "perception": 1, "health": 1, "souls": 7}
    frail = cards(monsters__dreadworm={"levels": [row]})
    more = {"quest": "the_worm_returns", "content": frail, "rolls": [6], "draws": ["sling"]}
    game = attacks(0, fight, *worm, **more).choose("attack dreadworm_1 broken_sword", "seat 1")
    state = game.state.dungeon
    assert (state.outcome, party(game, "souls")[0], party(game, "inventory")[1]) == (
        "won",
        7,
        ("sling",),
    )
    assert state.encounter_deck.discards == ["nest", "hound_pack"]


@rule("reward.loot", "total-control.themed-dungeon")
@pytest.mark.parametrize(("theme", "discards"), [("hound_pack", []), ("nest", ["nest"])])
def test_a_named_encounter_pays_each_time_whatever_the_deck_holds(theme, discards):
    spawn = line("spawn", card="nest", prepared=True)
    slay = line("each", who="seen_monsters", do=[line("wounds", amount=9)])
    content = cards(
        encounters__nest={"line_ups": [{"crawler": 1}] * 4},
        consumables__serum={"do": [spawn, spawn, slay]},
    )
    more = {"dark_master": True, "total_control": True, "only_encounters": [theme], "players": 1}
    game = attacks(0, accursed(0, belt=("serum",)), content=content, **more)
    game.choose("use serum", "place 0", "place 0").draw("sling", "hand_axe")
    assert party(game, "inventory") == [("sling", "hand_axe")]
    assert game.state.dungeon.encounter_deck.discards == discards


@rule("reward.souls", "faith.gain")
def test_the_log_shows_what_was_gained_within_its_limits():
    game = attacks(0, foe("crawler", (2, 3)), rolls=[6]).choose("attack crawler_1 broken_sword")
    assert game.happened(dl.TrackChanged)[0].text == "seat 0's souls changes by 1"
    for faith, gains in ((7, [1]), (8, [])):
        game = start("darkness", accursed(2, faith=faith), rolls=[2])
        assert seen(game, dl.TrackChanged, "amount") == gains
