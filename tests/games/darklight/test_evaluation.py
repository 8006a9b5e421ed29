"""The evaluation must not tempt search to stall, or to waste what the party will need."""

from tabletop_engine.games import darklight as dl

from .table import accursed, dead, dungeon, everyone, foe, turn


def worth(*arrangements):
    return turn(0, *arrangements).evaluate()[0]


def test_meeting_monsters_costs_too_little_to_sway_search_and_each_blow_counts():
    fresh = worth(foe("crawler", (2, 2)))
    hurt = worth(foe("crawler", (2, 2), wounds=2))
    assert abs(worth() - fresh) < dl.GAME.planning.margin
    assert fresh < hurt < worth(dungeon(slain=("crawler",)))


def test_a_lone_survivor_of_the_last_fight_is_likelier_to_lose():
    fight = dungeon(revealed=1), foe("dreadworm", (2, 2)), foe("lurker", (0, 0), (1, 0), (4, 0))
    alone = worth(*fight, dead(1), dead(2), dead(3), accursed(0, wounds=13))
    assert alone < 0.5 < worth(*fight, dungeon(heart=6))


def test_a_use_of_the_heart_is_worth_more_than_light_wounds_and_less_than_a_life():
    assert worth(dungeon(heart=4), everyone(wounds=2)) > worth(dungeon(heart=3))
    assert worth(dungeon(heart=4), dead(1)) < worth(dungeon(heart=3), accursed(1, wounds=7))
