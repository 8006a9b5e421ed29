"""Which deeds and holdings meet an Order Achievement."""

import pytest

import tabletop_engine as tt
from tabletop_engine.testing import table_with

from .table import (
    BLANKS,
    FAILS,
    PASSES,
    SWORD,
    creature,
    filaments,
    guardian,
    me,
    next_cards,
    orders,
    rival,
    rule,
    start,
    turn,
    worn,
)

FAME = '[{ type = "gain", track = "fame" }]'
POOL, BEATER = table_with(pools=("green_lake",)), creature("green_lake")


def asking_for(*lines):
    """The Scholar's Errand, with other lines. Each pays 1 Fame."""
    text = ", ".join(f'{{ needs = "{needs}", count = {n}, reward = {FAME} }}' for needs, n in lines)
    return tt.Pack("pack.toml", f"[achievements.scholars_errand]\nlines = [{text}]")


def holding(*more, lines, **options):
    held = guardian(achievements=orders("scholars_errand"))
    return turn(held, *more, content=asking_for(*lines), **options)


@rule("achievement.complete")
@pytest.mark.parametrize(
    ("deed", "table", "choices", "rolls"),
    [
        ("alliance", [guardian("green_citadel", fame=1)], ["ally"], []),
        ("ambush_passed", [POOL], ["step green_lake"], PASSES),
        ("pool_removed", [POOL], ["step green_lake"], PASSES),
        ("pool_removed", [POOL, guardian("", "well_digger#1")], ["play well_digger#1"], []),
        ("battle_survived", [guardian("path")], ["step winter_mountain"], BLANKS),
        ("creature_kill", [BEATER], ["step green_lake"], [SWORD] * 2),
        (
            "crimsonfate",
            [POOL, guardian("", "reaper#1")],
            ["step green_lake", "crimsonfate reaper#1 nightfall"],
            FAILS,
        ),
        ("lure", [creature("path", token="target_5")], ["lure", "pass"], []),
        ("trap_set", [guardian(coins=1)], ["set_trap", "pick grey_lake"], []),
        ("lodge", [guardian("green_lodge")], ["lodge grey_lodge"], []),
        ("citadel_travel", [guardian("green_citadel", coins=1)], ["travel", "pick green_lake"], []),
        (
            "forest",
            [
                guardian("green_forest", "reaper#1", "reaper#2", mana=2),
                next_cards("tar_pit#1", "tar_pit#2", "slander#1"),
            ],
            ["forage", "draw traps"],
            [],
        ),
        (
            "declared_quest",
            [guardian("green_mountain", "signal_fire_green", quest_token="green_mountain")],
            ["complete_quest"],
            [1],
        ),
        (
            "filament_removed",
            [guardian("", "stonemasons#1"), filaments(green_temple=1)],
            ["play stonemasons#1"],
            [],
        ),
    ],
)
def test_each_deed_is_counted_when_it_is_done(deed, table, choices, rolls):
    game = holding(*table, lines=[(deed, 9)] * 2, rolls=rolls).choose(*choices)
    assert me(game).achievements[0].deeds == (deed,)


def test_a_failed_check_is_no_deed():
    game = holding(POOL, lines=[("ambush_passed", 1)] * 2, rolls=FAILS).choose("step green_lake")
    assert not game.expect("action").offered("claim")


@pytest.mark.parametrize(
    ("line", "table", "is_met"),
    [
        (
            ("equipment", 2),
            guardian(equipment=worn("longbow#1"), relics=("lantern",), spectre=1),
            True,
        ),
        (("equipment", 2), guardian(equipment=worn("longbow#1")), False),
        (("spell", 0), guardian(), True),
    ],
)
def test_a_line_that_needs_no_deed_is_met_by_what_is_held(line, table, is_met):
    assert bool(holding(table, lines=[line, ("lure", 1)]).offered("claim")) == is_met


@rule("achievement.two-rewards")
def test_the_first_reward_can_meet_the_second_line_and_cannot_unmeet_it():
    both = "claim scholars_errand 1", "claim scholars_errand 2"
    assert me(holding(guardian(coins=1), lines=[("coins", 1), ("fame", 1)]).choose(*both)).fame == 2
    costly = asking_for(("coins", 1), ("coins", 1)).text.replace(
        FAME, '[{ type = "lose", track = "coins" }]', 1
    )
    game = turn(
        guardian(coins=1, achievements=orders("scholars_errand")),
        content=tt.Pack("pack.toml", costly),
    )
    assert me(game.choose(*both)).fame == 1


def test_a_traps_owner_is_asked_as_soon_as_the_trap_has_met_a_card():
    owner = rival("", "tar_pit#1", traps=("green_lake",), achievements=orders("scholars_errand"))
    game = turn(owner, content=asking_for(*[("trap_played", 1)] * 2), rolls=FAILS)
    game.choose("step green_lake", "play tar_pit#1").expect("claim", 1)
    assert game.view(1).about == ("scholars_errand",)


def test_a_player_who_dies_in_their_own_battle_is_asked_as_soon_as_it_has_met_a_card():
    game = holding(
        BEATER, guardian(harm_supply=1), lines=[("creature_kill", 1)] * 2, rolls=[SWORD] * 2
    )
    assert game.choose("step green_lake").expect("claim", 0).view(0).about == ("scholars_errand",)


@rule("deck.reshuffle")
@pytest.mark.parametrize(
    ("phase", "deck"), [("achievements", "achievements"), ("supplies", "quests")]
)
def test_with_no_card_left_none_is_drawn(phase, deck):
    cards = getattr(tt.new_game("darkest_doom").content, deck)
    pack = tt.Pack("pack.toml", "\n".join(f"[{deck}.{card}]\nremove = true" for card in cards))
    game = start(phase, guardian(wisdom=1), rival(wisdom=1), content=pack, players=2, seed=0)
    game.choose(*["draw spells"] * 2 * (deck == "quests")).done()
    assert not any(each.quest or each.achievements for each in game.state.guardians)
