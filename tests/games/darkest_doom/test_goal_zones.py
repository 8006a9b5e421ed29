"""The Monolith and the Winter Mountain are Zones like any other, but for what waits there."""

import pytest

from tabletop_engine.games import darkest_doom as dd

from .table import (
    BLANKS,
    DAWN,
    FAILS,
    PASSES,
    SWORD,
    activation,
    allied,
    creature,
    guardian,
    lairs,
    me,
    next_cards,
    rival,
    rule,
    theirs,
    turn,
)

STONES = guardian(relics=("stone",) * 3)


def travel(to, *more, **options):
    game = turn(guardian("green_citadel", coins=1), allied(0, green=1, grey=1), *more, **options)
    return game.choose("travel", f"pick {to}")


@rule("zone.goal-zones", "zone.citadel-travel")
def test_a_citadels_move_can_end_at_the_monolith_or_the_priestess():
    assert travel("monolith", STONES, rolls=PASSES).result.ending == "mosh"
    game = travel("winter_mountain", rolls=BLANKS).expect("action")
    assert (game.happened(dd.Battled)[0].defender, me(game).zone) == ("priestess", "path")


@rule("zone.goal-zones", "mosh.fail-retreat", "priestess.retreat")
@pytest.mark.parametrize(("zone", "rolls"), [("monolith", FAILS), ("winter_mountain", BLANKS)])
def test_one_who_fails_and_falls_back_onto_a_figure_battles_it(zone, rolls):
    game = travel(zone, STONES, rival("path"), rolls=[*rolls, *BLANKS * 2]).choose("pick monolith")
    assert (me(game).zone, theirs(game).zone) == ("path", "monolith")


@rule("zone.goal-zones", "enter.order")
@pytest.mark.parametrize("zone", ["monolith", "winter_mountain"])
def test_a_trap_there_comes_first_and_can_prevent_the_attempt(zone):
    table = guardian("path"), STONES, rival("", "false_trail#1", traps=(zone,))
    game = turn(*table, rolls=FAILS).choose(
        f"step {zone}", "play false_trail#1", "pick grey_forest"
    )
    assert (me(game.expect("action")).relics, game.dice_rolled) == (("stone",) * 3, [4])
    assert turn(*table, rolls=PASSES).choose(f"step {zone}").decision.kind == "roll"


@rule("zone.goal-zones")
def test_a_creature_hunts_a_guardian_who_stays_at_the_monolith():
    table = guardian("monolith"), creature("green_mountain"), next_cards("target_2")
    game = activation(*table, rolls=[DAWN] * 2).done()
    assert (lairs(game), me(game).harm_supply) == (["path"], 2)


@rule("mosh.attempt")
def test_the_monolith_has_odds_only_for_one_who_has_three_stones():
    odds = [turn(guardian("path"), *more).view(0).odds("step monolith") for more in ([], [STONES])]
    assert odds == [None, pytest.approx(108 / 6**4)]
    turn(guardian("path"), rival("monolith"), rolls=[SWORD] * 4).choose("step monolith").expect(
        "action"
    )
