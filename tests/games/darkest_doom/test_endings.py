"""The end of round 8, and the Darkness's win."""

from tabletop_engine.testing import table_with

from .table import (
    LEADER_CARD,
    MOON,
    SWORD,
    absorbed,
    activation,
    allied,
    blows,
    duel,
    filaments,
    guardian,
    me,
    rival,
    rule,
    start,
)


def final(*more, **options):
    return start("play_order", table_with(round=8), *more, **options).result


@rule("victory.high-priest")
def test_daily_fame_and_alliances_together_name_the_high_priest():
    result = final(guardian(fame=7), rival(fame=2), allied(1, green=3, grey=3), allied(2, orange=6))
    assert (result.ending, result.winners, result.scores) == ("high_priest", (1,), (7, 8, 6, 0))
    assert final(absorbed(0, "path"), rival(fame=-3), players=2).winners == (1,)
    nobody = final(absorbed(0, "path"), rival(role="eliminated", zone=""), players=2)
    assert (nobody.ending, nobody.winners) == ("no_guardian", ())
    assert start("play_order", table_with(round=7), rolls=[6, 2, 8, 1]).done().result is None


@rule("victory.tie-coins", "victory.tie-contamination")
def test_ties_go_to_coins_then_to_less_contamination_then_are_shared():
    tainted = guardian("", "contamination_2", fame=3, coins=2)
    assert final(tainted, rival(fame=3, coins=1), guardian(seat=2, coins=5)).winners == (0,)
    assert final(tainted, rival(fame=3, coins=2)).winners == (1,)
    assert final(tainted, rival("", "contamination_3", fame=3, coins=2)).winners == (0, 1)


BRINK = filaments(3, grey_temple=2), table_with(pools=("grey_grove",))


@rule("victory.darkness")
def test_a_moon_can_end_the_game_in_the_middle_of_a_battle():
    game = duel(*BRINK, guardian("", LEADER_CARD), rolls=[MOON, SWORD, SWORD, SWORD])
    assert (game.result.ending, game.result.returns) == ("darkness", (-1,) * 4)
    assert (blows(game), me(game).harm_supply) == ([], 4)


@rule("victory.leader")
def test_the_absorbed_player_wins_with_the_darkness():
    game = activation(*BRINK, absorbed(2, "grey_lake"), guardian("path", seat=3)).choose(
        "pick grey_temple"
    )
    assert (game.result.ending, game.result.winners) == ("leader", (2,))
