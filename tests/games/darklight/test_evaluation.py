"""The evaluation must not tempt search to stall, or to waste what the party will need."""

from .table import accursed, dead, dungeon, everyone, foe, turn


def worth(*arrangements):
    return turn(0, *arrangements).evaluate()[0]


def test_meeting_monsters_costs_nothing_and_each_blow_counts():
    fresh = worth(foe("crawler", (2, 2)))
    hurt = worth(foe("crawler", (2, 2), wounds=2))
    assert worth() == fresh < hurt < worth(dungeon(slain=("crawler",)))


def test_a_use_of_the_heart_is_worth_more_than_light_wounds_and_less_than_a_life():
    assert worth(dungeon(heart=4), everyone(wounds=2)) > worth(dungeon(heart=3))
    assert worth(dungeon(heart=4), dead(1)) < worth(dungeon(heart=3), accursed(1, wounds=7))
