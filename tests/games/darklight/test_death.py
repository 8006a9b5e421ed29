"""Death, resurrection and the Cursed Heart."""

import pytest

from tabletop_engine.games import darklight as dl

from .table import (
    CONTENT,
    accursed,
    assault,
    dead,
    dungeon,
    everyone,
    foe,
    foes,
    party,
    rule,
    start,
    turn,
    value,
)


def slain(*arrangements, seat=1, **more):
    dying = accursed(seat, (2, 4), wounds=(16, 13)[seat] - 1)
    return assault("lurker", dying, foe("lurker", (2, 3)), *arrangements, rolls=[6, 3, 4], **more)


@rule("death.at-health", "wounds.capped-at-health", "death.injury")
def test_wounds_stop_at_health_and_kill():
    fallen = slain().state.party[1]
    assert (fallen.status, fallen.wounds, fallen.injuries) == ("dead", 13, ("scarred_face",))


@rule("example.wound-track")
def test_twelve_wounds_are_survived():
    game = turn(0, accursed(0, poison=6), rolls=[1] * 4)
    assert (party(game, "wounds")[0], party(game, "status")[0]) == (12, "alive")


@rule("death.souls-lost", "death.clears-conditions", "insanity.persists")
def test_death_takes_souls_and_conditions_but_not_madness():
    fallen = slain(accursed(1, souls=9, crowns=4, fire=2, poison=3, insanity=2)).state.party[1]
    assert (fallen.souls, fallen.crowns, fallen.fire, fallen.poison, fallen.insanity) == (
        0,
        4,
        0,
        0,
        2,
    )


@rule("death.square-is-free", "death.ignored", "death.equipment-off")
def test_the_dead_are_out_of_the_way():
    game = assault("lurker", dead(2, (2, 4)), foe("lurker", (2, 3)), draws=[0]).done()
    assert (
        foes(game, "target") == [None]
        and (2, 4) not in dl.occupied(game)
        and value(game, 2, "light") == 0
    )


@rule("death.fourth-injury")
def test_a_fourth_injury_is_for_good():
    assert party(slain(accursed(1, injuries=("scarred_face",) * 3)), "status")[1] == "lost"


@rule("death.heart-passes", "leader.fixed-during-quest")
def test_the_heart_passes_but_the_leader_stays():
    state = slain(seat=0).choose("seat 2", seat=0).state
    assert (state.dungeon.bearer, state.leader) == (2, 0)


@rule("death.party-wipe")
def test_a_wipe_ends_the_game_at_once():
    game = slain(dead(1), seat=0, players=2)
    assert (game.result.ending, party(game, "status")) == ("party_lost", ["lost", "lost"])


@rule("resurrect.healing-the-dead")
def test_healing_the_dead_counts_but_does_not_raise():
    game = turn(0, accursed(0, belt=("bandages",)), dead(1), rolls=[3]).choose("use bandages")
    assert (party(game, "healed")[1], party(game, "status")[1]) == (3, "dead")


@rule("example.resurrection-roll", "resurrect.roll", "resurrect.fail-skips")
def test_the_dead_roll_against_their_healing():
    turn(1, dead(1, healed=1)).done()
    assert party(turn(1, dead(1, healed=3), rolls=[2, 2]).done(), "healed")[1] == 3
    risen = turn(1, dead(1, healed=7), rolls=[3, 4]).state.party[1]
    assert (risen.status, risen.prone, risen.wounds) == ("alive", True, 13 - 7)


@rule("resurrect.placement", "resurrect.acts-same-round")
def test_the_risen_take_the_nearest_square_and_their_turn():
    game = turn(1, dead(1, (0, 0), healed=7), accursed(0, (0, 0)), rolls=[1, 1]).expect(
        "return_square", seat=1
    )
    assert sorted(game.decision.about.squares) == [(0, 1), (1, 0), (1, 1)]
    game.choose("place 0").expect("stand", seat=1)


@rule("example.heart-two-uses", "heart.heals-all")
def test_two_uses_heal_everyone_twice():
    game = start("round_end", dungeon(heart=3), everyone(wounds=7), dead(3)).choose(
        "heal", "heal", "pass", seat=0
    )
    assert (party(game, "wounds"), game.state.dungeon.heart, party(game, "status")[3]) == (
        [1, 1, 1, 6],
        1,
        "dead",
    )


@rule("heart.resurrects")
def test_a_use_raises_one_of_the_dead():
    game = start("round_end", dungeon(heart=1), everyone(wounds=7), dead(3)).choose("resurrect 3")
    assert (party(game, "wounds"), party(game, "prone")[3]) == ([7, 7, 7, 12 - 3], True)


@rule("heart.timing")
def test_the_heart_comes_between_attacks_and_not_inside_one():
    game = turn(
        "lurker",
        dungeon(heart=1),
        accursed(1, (2, 4), wounds=9),
        foe("lurker", (2, 3), (1, 3)),
        rolls=[4, 1],
    )
    game.expect("heart", seat=0).choose("pass").expect("defend").choose("pass").expect(
        "heart", seat=0
    )


@rule("heart.timing")
def test_the_heart_can_be_used_between_fire_and_poison():
    game = turn(1, accursed(1, fire=2, poison=5), dungeon(heart=1), rolls=[6, 1, 1, 1])
    assert (game.decision.kind, party(game, "wounds")[1]) == ("heart", 3)
    assert party(game.choose("heal", seat=0), "wounds")[1] == 10


@rule("heart.timing")
def test_the_heart_is_offered_before_a_power_that_can_kill_its_user():
    witch = accursed(3, (2, 4), skills=("blood_is_power",), wounds=11)
    game = turn(3, witch, foe("lurker", (2, 2)), dungeon(heart=1))
    assert game.choose("use blood_is_power").decision.kind == "heart"


@rule("heart.timing")
@pytest.mark.parametrize(("spare", "hard_mode"), [(0, False), (1, False), (0, True), (1, True)])
def test_the_heart_is_offered_before_an_attack_exactly_if_it_could_kill(spare, hard_mode):
    critical = 6 + CONTENT.monsters["lurker"].levels[0].strength + 6 * hard_mode - 4
    knight = accursed(0, (2, 4), wounds=16 - critical - spare)
    more = {"hard_mode": hard_mode, "rolls": [6] * spare}
    game = assault("lurker", knight, foe("lurker", (2, 3)), dungeon(heart=1), **more)
    assert (game.decision.kind == "heart") == (not spare)
    assert party(game, "status")[0] == "alive"
