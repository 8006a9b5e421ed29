"""House rules that change the rulebook's numbers, and the figures that it does not give."""

import pytest

from tabletop_engine.core import Binding
from tabletop_engine.games import darklight as dl
from tabletop_engine.testing import check

from .table import (
    accursed,
    attacks,
    cards,
    dungeon,
    foe,
    marker,
    party,
    seen,
    start,
    value,
)

HOUSE = cards(
    numbers={
        "fatal_injuries": 1, "weight_limit": 20, "tumble_cost": 1, "poison_wounds": 3,
        "faith_roll": 5, "encounter_roll": 0, "soul_rate": 7, "most_reputation": 1,
        "bounty_per_level": 1, "warden_space": 9, "boulder_size": 3,
    },
    measures={
        "dread_spaces": 10, "boulder_speed": 1, "boulder_damage": 9, "boulder_knocks_prone": False,
        "top_level": 3, "levels_per_attribute": 3, "puzzle_attribute": "strength",
        "puzzle_level": 2, "quiet_round": 30,
    },
)  # fmt: skip


def play(at, *table, **more):
    return start(at, *table, content=HOUSE, **more)


def test_poison_injuries_weight_and_tumbles_follow_the_numbers():
    game = attacks(0, accursed(0, poison=1, wounds=13), content=HOUSE, seed=1, rolls=[1] * 6)
    assert party(game, "status")[0] == "lost"
    game = attacks(0, accursed(0, stamina=1), foe("lurker", (2, 3)), content=HOUSE)
    assert value(game, 0, "weight_limit") == 20 + 4
    assert party(game.choose("tumble 0 1"), "stamina")[0] == 0


def test_the_darkness_roll_follows_the_numbers():
    assert party(play("darkness", rolls=[5]), "faith") == [0, 0, 1, 0]
    game = play("darkness", marker(2), rolls=[1, 1], draws=[0])
    assert (len(game.state.dungeon.events), game.state.in_combat) == (1, False)


@pytest.mark.parametrize(("die", "space", "hazards"), [(1, 7, 0), (3, 9, 1), (5, 1, 0)])
def test_the_dread_wheel_has_the_spaces_that_the_content_gives(die, space, hazards):
    table = dl.start_journey, lambda state: setattr(state.campaign.dread, "value", 6)
    game = play("journey_dread", *table, campaign=True, rolls=[die, die], seed=1)
    assert game.state.campaign.dread.value == space
    assert len(game.happened(dl.HazardStruck)) == hazards


def test_a_boulder_has_the_size_speed_and_harm_that_the_content_gives():
    stone = dungeon(boulders=(dl.Boulder((0, 0), (0, 1), Binding(2, "boulder")),))
    game = play("events", stone, accursed(1, (2, 3)), accursed(0, (2, 4))).done()
    assert [each.square for each in game.state.dungeon.boulders] == [(0, 1)]
    assert (party(game, "wounds"), any(party(game, "prone"))) == ([0, 9 - 3, 0, 0], False)


def test_souls_and_bounty_follow_the_numbers():
    game = play("journey_day_end", dl.start_journey("hamlet", 0), campaign=True, seed=1)
    assert game.choose("pass", "pass").state.campaign.soul_rate == 7
    table = dl.leave_dungeon, accursed(0, bounty=2)
    game = play("plan", *table, through="quest", campaign=True, players=1, seed=1)
    assert game.choose("embark quest").state.dungeon.level == 1 + 2


def test_levels_follow_the_measures():
    def guild(level):
        def visit(state):
            state.campaign.visits = (dl.Visit(0, "accursed_guild"),)

        town = dl.enter_settlement("hamlet", ["accursed_guild"])
        student = accursed(0, level=level, souls=500)
        return play("activities", town, visit, student, campaign=True, players=1)

    for level, following in ((1, "halt"), (2, "attribute")):
        game = guild(level).choose("perform level_up").expect("skill")
        game.choose(game.labels[0]).expect(following)
    assert "perform level_up" not in guild(3).labels


def test_a_puzzle_and_a_quiet_round_follow_the_measures():
    def puzzle(state):
        layout = state.dungeon.layout
        north = dl.Archway(((2, -1), (3, -1)), (0, -1), 1, "regular_door", trigger="puzzle")
        state.dungeon.layout = dl.Layout(layout.tiles, (layout.archways[0], north))

    game = attacks(0, puzzle, accursed(0, (2, 0)), content=HOUSE, rolls=[6, 1, 1, 1])
    game.choose("open 1")
    assert (seen(game, dl.Tested, "what"), game.happened(dl.DoorOpened)) == (["strength"], [])
    game = play("round_end", dark_master=True, passage_of_time=True)
    assert game.choose("refuse").state.clock == 30


LOW = (1, 0, 1, 0, 0, 0, 0, 1, 1, 1, 1), (1, 1, 0, 1, 1)
HIGH = (100, 10_000, 100, 100, 6, 6, 10_000, 100, 10_000, 100, 4), (100, 100, 99, 100, 10_000)
NUMBERS = (
    "fatal_injuries", "weight_limit", "tumble_cost", "poison_wounds", "faith_roll",
    "encounter_roll", "soul_rate", "most_reputation", "bounty_per_level", "warden_space",
    "boulder_size",
)  # fmt: skip
MEASURES = "dread_spaces", "boulder_speed", "boulder_damage", "top_level", "levels_per_attribute"


@pytest.mark.parametrize(("numbers", "measures"), [LOW, HIGH], ids=["low", "high"])
def test_the_invariants_follow_the_numbers(numbers, measures):
    content = cards(
        numbers=dict(zip(NUMBERS, numbers, strict=True)),
        measures=dict(zip(MEASURES, measures, strict=True)),
    )
    assert check("darklight", games=2, content=content, campaign=True, players=1).games == 2
