"""The evaluation must not tempt search to stall, or to waste what the party will need."""

from attrs import evolve

import tabletop_engine as tt
from tabletop_engine.core import PASS
from tabletop_engine.games import darklight as dl

from .table import accursed, dead, dungeon, everyone, foe, turn


def worth(*arrangements):
    return turn(0, *arrangements).evaluate()[0]


def test_meeting_monsters_costs_nothing_when_they_are_all_that_is_left():
    """Awakening has no escape, so a party that waits still has its whole last fight to come. One
    that has met the last Monster, a Crawler with 3 Health, is a blow away from clearing it."""
    hurt = everyone(wounds=10)
    assert worth(hurt) < worth(hurt, dungeon(revealed=1), foe("crawler", (2, 2)))


def test_each_blow_counts():
    """The Black Knight is alone, with 3 Health. The Dreadworm has 32, and a hit takes 1 to 6."""
    alone = dungeon(revealed=1), dead(1), dead(2), dead(3), accursed(0, (2, 4), wounds=13)
    fresh = worth(*alone, foe("dreadworm", (2, 2)))
    dying = worth(*alone, foe("dreadworm", (2, 2), wounds=31))
    assert fresh < dying < worth(*alone, dungeon(slain=("dreadworm",)))


def test_a_lone_survivor_of_the_last_fight_is_likelier_to_lose():
    fight = dungeon(revealed=1), foe("dreadworm", (2, 2)), foe("lurker", (0, 0), (1, 0), (4, 0))
    alone = worth(*fight, dead(1), dead(2), dead(3), accursed(0, wounds=13))
    assert alone < 0.5 < worth(*fight, dungeon(heart=6))


def test_a_use_of_the_heart_is_worth_more_than_light_wounds_and_less_than_a_life():
    assert worth(dungeon(heart=4), everyone(wounds=2)) > worth(dungeon(heart=3))
    assert worth(dungeon(heart=4), dead(1)) < worth(dungeon(heart=3), accursed(1, wounds=7))


def test_search_leaves_the_pace_to_the_heuristic_however_kind_the_value_is_to_waiting():
    def kind_to_waiting(at):
        return [0.9 if at.state.party[view.seat].square == start else 0.1] * 4

    spec = evolve(dl.GAME, evaluate=kind_to_waiting)
    search, usual = tt.SearchBot(8), dl.HeuristicBot()
    game = tt.new_game(spec, 0)
    game.rollout(lambda d: usual.choose(game.view(d.seat)), until=lambda d: d.kind == "movement")
    view = game.view(game.decision.seat)
    start = view.state.party[view.seat].square
    assert search.analyse(view, ["pass"]).choice is PASS
    assert search.choose(view) is usual.choose(view) is not PASS
