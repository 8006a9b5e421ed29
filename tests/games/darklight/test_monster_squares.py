"""Where Monsters go and are placed, square by square."""

from collections import Counter
from itertools import product
from random import Random
from types import SimpleNamespace

import pytest

from tabletop_engine.games import darklight as dl
from tabletop_engine.games.darklight.rules.monsters.sharing_targets import share

from .table import (
    KNIGHT,
    OUTCAST,
    Box,
    accursed,
    assault,
    beyond,
    door,
    dungeon,
    foe,
    foes,
    line,
    lying,
    marker,
    party,
    room,
    rule,
    seen,
    start,
    turn,
)

BOX = Box()
IDLE = {"attacks": 0, "to_hit": 4, "damage": 0}
WALKER = BOX.monster(melee=IDLE, movement=2, miniatures=9)
RUNNER = BOX.monster(melee=IDLE, movement=5, miniatures=9, initiative=2)
GHOST = BOX.monster(melee=IDLE, bonus={"ignores_threat": 1})
OGRE = BOX.monster(melee=IDLE, movement=2, keywords=["large"])
BOW = {"melee": IDLE, "ranged": IDLE, "behaviour": "ranged"}
ARCHER = BOX.monster(**BOW, movement=2, miniatures=9)
FAST_ARCHER = BOX.monster(**BOW, initiative=5)
SKIRMISHER = BOX.monster(**BOW, bonus={"ignores_threat": 1})
HERMIT = BOX.monster(spawns="far_off")


def moved(kind, *arrangements, players=1, **more):
    return assault(kind, *arrangements, players=players, content=BOX.pack, **more).done()


@rule("monster.spread-evenly", "monster.odd-one-random")
def test_hits_are_shared_as_evenly_as_any_assignment_could():
    lots = Random(0)
    for _ in range(60):
        reaches = [lots.sample(range(3), lots.randrange(4)) for _ in range(5)]
        seats = share(SimpleNamespace(pick=lots.choice), reaches)
        assert all(seat in (reach or [None]) for seat, reach in zip(seats, reaches, strict=True))

        def unevenness(seats):
            return sum(count**2 for seat, count in Counter(seats).items() if seat is not None)

        assert unevenness(seats) == min(map(unevenness, product(*[r or [None] for r in reaches])))


@rule("monster.melee-targets-adjacent")
@pytest.mark.parametrize(
    ("start_at", "end"), [((0, 0), (2, 2)), ((5, 5), (4, 4)), ((1, 5), (2, 4)), ((5, 1), (4, 2))]
)
def test_a_monster_takes_the_fewest_steps_to_its_target(start_at, end):
    game = moved(RUNNER, accursed(0, (3, 3)), foe(RUNNER, start_at))
    assert (foes(game), foes(game, "target")) == ([end], [0])


@rule("monster.spread-evenly")
def test_those_of_a_type_already_engaged_count_and_no_others():
    both = accursed(0, (1, 4)), accursed(1, (4, 4)), foe(RUNNER, (2, 0))
    assert foes(moved(RUNNER, *both, foe(RUNNER, (0, 4)), players=2), "target") == [1, 0]
    assert foes(moved(RUNNER, *both, foe(WALKER, (0, 4)), players=2, draws=[0]), "target") == [0, 0]


@rule("monster.spread-evenly", "move.blocked-by-characters")
def test_a_monster_that_is_blocked_by_one_with_nowhere_to_go_does_not_pass():
    table = beyond, accursed(0, (2, 0)), foe(WALKER, (2, -1), (3, -1), (2, -2))
    assert foes(moved(WALKER, *table)) == [(2, -1), (3, -1), (2, -2)]


@rule("monster.approach-nearest")
def test_a_file_advances_front_first_on_the_nearest_accursed():
    table = beyond, foe(WALKER, (2, -10), (3, -10), (2, -9), (3, -9))
    assert [y for _, y in foes(moved(WALKER, *table))] == [-8, -8, -7, -7]
    table = beyond, accursed(0, (2, -10)), accursed(1, (2, 3)), foe(WALKER, (2, -3))
    assert foes(moved(WALKER, *table, players=2))[0][1] == -1
    for seat, row in ((0, -5), (1, -1)):
        game = moved(WALKER, *table, accursed(1, (2, 4)), players=2, draws=[seat])
        assert foes(game)[0][1] == row


@rule("monster.large-movement", "elevation.large-ignores")
@pytest.mark.parametrize(
    ("square", "end", "target"), [((0, 0), (1, 1), 0), ((4, 6), (4, 4), 0), ((0, 6), (1, 4), 0)]
)
def test_a_large_monster_stops_with_any_of_its_squares_adjacent(square, end, target):
    game = moved(OGRE, room("sanctuary", blank=False), accursed(0, (3, 3)), foe(OGRE, square))
    assert (
        foes(game, "target") == [target]
        and dl.range_between(*game.state.party, *game.state.dungeon.monsters) == 1
    )
    assert foes(game)[0][1] == end[1]


@rule("monster.large-movement", "monster.approach-nearest")
def test_a_large_monster_measures_from_its_nearest_square():
    table = beyond, accursed(0, (2, -9)), accursed(1, (2, 3)), foe(OGRE, (2, -3))
    assert foes(moved(OGRE, *table, players=2)) == [(2, -1)]
    game = start("channelling", foe("skorn_brute", (2, 2)))
    ends = dl.destinations(game, game.state.dungeon.monsters[0], 1, set())
    assert ends == {(x, y): max(abs(x - 2), abs(y - 2)) for x in (1, 2, 3) for y in (1, 2, 3)}


@rule("threat.monsters-pinned", "prone.no-threat", "dm.monster-movement")
@pytest.mark.parametrize(
    ("kind", "square", "prone", "free"),
    [
        (WALKER, (2, 3), False, False),
        (WALKER, (2, 3), True, True),
        (GHOST, (2, 3), False, True),
        (WALKER, (2, 1), False, True),
    ],
)
def test_a_monster_is_pinned_by_a_standing_accursed(kind, square, prone, free):
    table = accursed(0, (2, 4), prone=prone), foe(kind, square)
    assault(kind, *table, content=BOX.pack, dark_master=True).expect("dm_move" if free else "halt")


@rule("monster.melee-targets-adjacent", "monster.ranged-adjacent-melee")
@pytest.mark.parametrize("kind", [WALKER, ARCHER, GHOST])
def test_a_monster_that_has_a_target_stays(kind):
    assert not moved(kind, accursed(0, (2, 4), prone=True), foe(kind, (2, 3))).happened(dl.Moved)


@rule("monster.card-overrides")
def test_a_skirmisher_backs_off_only_to_where_it_can_shoot():
    game = moved(SKIRMISHER, room("hall"), accursed(0, (0, 3)), foe(SKIRMISHER, (0, 2)))
    assert foes(game) == [(0, 1)] and len(game.happened(dl.Moved)) == 1
    game = moved(SKIRMISHER, room("hall"), accursed(0, (1, 3)), foe(SKIRMISHER, (0, 2)))
    monster, knight = game.state.dungeon.monsters[0], game.state.party[0]
    assert dl.sees(game, monster, knight) and dl.range_between(monster, knight) == 2


@rule("monster.ranged-seeks-los")
def test_an_archer_makes_for_the_nearest_square_with_sight_or_else_for_the_party():
    game = moved(ARCHER, beyond, accursed(0, (0, 0)), foe(ARCHER, (3, -9)))
    assert foes(game)[0][1] == -7
    wall = foe(WALKER, (2, -5), (3, -5))
    assert foes(moved(ARCHER, beyond, accursed(0, (0, 0)), foe(ARCHER, (3, -9)), wall))[0][1] == -7


def encounter(**counts):
    return BOX.add("encounters", line_ups=[counts] * 4, rewards=[])


def ambush(card, *arrangements, draws=(), **more):
    more = {"players": 1, "content": BOX.pack, "rolls": [1, 1], "draws": [card, *draws]} | more
    return start("darkness", marker(2), *arrangements, **more)


def prepared(card, *arrangements, tile="storage_room", **more):
    more |= {"content": BOX.pack, "rolls": [1], "draws": ["any_card", tile, card]}
    return start("exploration", door(), marker(2), *arrangements, **more)


ALL_SORTS = encounter(**{RUNNER: 1, FAST_ARCHER: 1, WALKER: 1, ARCHER: 1})


@rule("spawn.ranged-first", "spawn.ambush-melee-order", "spawn.prepared-melee-order")
def test_the_order_of_placing():
    assert foes(ambush(ALL_SORTS, accursed(0, (2, 4))), "kind") == [
        ARCHER,
        FAST_ARCHER,
        RUNNER,
        WALKER,
    ]
    assert foes(prepared(ALL_SORTS), "kind") == [ARCHER, FAST_ARCHER, WALKER, RUNNER]


LONER, BOWS, GIANT = encounter(**{HERMIT: 1}), encounter(**{ARCHER: 3}), encounter(**{OGRE: 1})
THREE = encounter(**{WALKER: 3})


@rule("spawn.card-rule-first", "spawn.ambush-ranged")
def test_ambushers_that_keep_their_distance():
    assert foes(ambush(LONER, beyond))[0][1] == -10
    squares = foes(ambush(BOWS, accursed(0, (0, 7))))
    assert squares[0][1] == 0 and all(max(abs(x - squares[0][0]), y) <= 2 for x, y in squares)
    game = ambush(BOWS, beyond, accursed(0, (0, 0)))
    assert all(dl.sees(game, each, game.state.party[0]) for each in game.state.dungeon.monsters)


@rule("spawn.ambush-melee", "spawn.large-nudge")
def test_an_ambusher_stands_adjacent_or_as_near_as_it_can():
    for square in ((0, 0), (5, 7), (0, 7), (5, 0)):
        assert foes(ambush(GIANT, accursed(0, square)), "target") == [0]
    game = ambush(THREE, accursed(0, (0, 0)), foe(RUNNER, (1, 0), (0, 1)))
    assert sorted(max(square) for square in foes(game)[2:]) == [1, 2, 2]
    game = ambush(GIANT, accursed(0, (0, 0)), foe(RUNNER, (1, 1)))
    assert foes(game, "target")[1] == 0 and seen(game, dl.Moved, "how") == ["shift"]
    game = ambush(GIANT, accursed(0, (0, 0)), accursed(1, (1, 1)), players=2, draws=[0])
    assert foes(game, "target") == [1] and not game.happened(dl.Moved)


@rule("spawn.ambush-melee", "elevation.not-adjacent")
def test_an_ambusher_is_not_placed_across_an_edge():
    game = ambush(THREE, room("sanctuary", blank=False), accursed(0, (2, 2)))
    assert foes(game, "target") == [0] * 3


@rule("spawn.ambush-melee", "monster.odd-one-random")
def test_an_ambusher_keeps_the_accursed_that_it_was_placed_for():
    pair = accursed(0, (0, 0)), accursed(1, (1, 0))
    assert foes(ambush(THREE, *pair, players=2, draws=[1]), "target") == [0, 1, 1]


@rule("perk.roll")
def test_no_perk_is_rolled_for_a_type_of_which_none_comes():
    assert foes(ambush(NO_LURKERS, dungeon(level=4), campaign=True).done(), "kind") == [RUNNER]


NO_LURKERS = encounter(lurker=0, **{RUNNER: 1})
MIXED = encounter(**{OGRE: 1, RUNNER: 4})
CROWD = encounter(**{ARCHER: 9, WALKER: 3})


@rule("spawn.prepared-melee-chequer", "spawn.large-no-chequer")
def test_the_colour_is_that_of_the_first_small_monster():
    squares = foes(prepared(MIXED))
    assert squares[0][1] == -5 and len({sum(each) % 2 for each in squares[1:]}) == 1
    assert [y for _, y in squares[1:]] == [-5, -4, -3, -3]


@rule("spawn.prepared-spill", "spawn.prepared-ranged")
def test_the_archway_is_filled_before_the_next_tile():
    rows = [y for _, y in foes(prepared(CROWD, tile="corridor"))]
    assert rows == [-5, -5, -4, -4, -3, -3, -2, -2, -1, -1, 0, 0]


HERE = BOX.event(line("spawn", card=THREE, prepared=True))


@rule("spawn.prepared-melee-chequer")
def test_on_the_first_tile_they_are_prepared_far_from_the_party():
    game = start("events", lying("events", HERE, tile=0), content=BOX.pack, players=1)
    assert foes(game)[0][1] == 9


@rule("monster.retarget")
def test_a_new_target_is_the_one_with_the_fewest_of_the_type():
    table = (
        accursed(0, (1, 4)),
        accursed(1, (3, 4)),
        accursed(2, (2, 2)),
        foe(WALKER, (2, 3), target=2),
    )
    for kind, draws in ((WALKER, []), (RUNNER, [1])):
        game = turn(2, *table, foe(kind, (0, 4)), content=BOX.pack, draws=draws).choose(
            "tumble 0 -1"
        )
        assert foes(game, "target") == [1, 0]


@rule("monster.retarget", "death.ignored")
def test_a_monster_turns_from_one_who_dies_and_strikes_on():
    table = accursed(0, (2, 4)), accursed(1, (3, 4), wounds=12), foe("deviant", (2, 3), target=1)
    assert seen(assault("deviant", *table, rolls=[6, 3, 4, 1]), dl.Attacked, "target") == [
        OUTCAST,
        KNIGHT,
    ]


@rule("poison.wounds", "reward.combat-ends")
def test_a_monster_suffers_poison_and_loses_a_boon_with_its_turn():
    boon = (dl.Boon("melee_hit", -1, "turn"),)
    game = moved(WALKER, foe(WALKER, (0, 0), poison=2, boons=boon))
    assert (foes(game, "wounds"), foes(game, "boons")) == ([4], [()])
    assert party(moved(WALKER, foe(WALKER, (0, 0), poison=3)), "souls") == [1]
    propped = (dl.Boon("health", 1, "turn"),)
    assert party(moved(WALKER, foe(WALKER, (0, 0), wounds=5, boons=propped)), "souls") == [1]


SHOOTER = BOX.monster(
    behaviour="ranged", movement=0, ranged={"attacks": 2, "to_hit": 4, "damage": 5}
)


@rule("monster.ranged-pooled-hits", "tumble.avoids")
def test_a_hit_is_lost_on_one_who_has_died_or_left_sight():
    game = moved(
        SHOOTER,
        accursed(0, (2, 4), wounds=15),
        accursed(1, (0, 7)),
        foe(SHOOTER, (2, 11)),
        dungeon(bearer=1),
        players=2,
        rolls=[6, 6, 3, 4],
    )
    assert len(game.happened(dl.Attacked)) == 1
    table = accursed(0, (2, 7), stamina=2), foe(SHOOTER, (2, 11))
    game = turn(SHOOTER, *table, content=BOX.pack, players=1, rolls=[6, 6]).choose("tumble -1 0")
    assert party(game.done(), "wounds") == [0]


@rule("monster.ranged-pooled-hits")
def test_chance_decides_who_takes_the_critical_hit():
    table = accursed(0, (2, 4)), accursed(1, (3, 4)), foe(SHOOTER, (2, 0))
    games = [moved(SHOOTER, *table, players=2, rolls=[6, 4], draws=[first]) for first in (0, 1)]
    assert sorted(party(each, "wounds")[0] for each in games) == [5 - 5, 5 - 4]


@rule("dm.attack-rules-bind", "dm.monster-targets")
def test_the_dark_master_has_a_monsters_attacks_and_no_more():
    def commanded(kind, *table, **more):
        return assault(
            kind, accursed(0, (2, 4)), *table, content=BOX.pack, dark_master=True, **more
        )

    game = commanded("deviant", accursed(1, (3, 4)), foe("deviant", (2, 3)), rolls=[1, 1])
    assert foes(game.choose(f"attack {OUTCAST} melee"), "target") == [1]
    game.choose(f"attack {KNIGHT} melee").done()
    game = commanded("devourer", foe("devourer", (2, 2)), rolls=[1]).choose(
        f"attack {KNIGHT} melee"
    )
    assert not game.offered("pick")
    game = commanded(SHOOTER, foe(SHOOTER, (2, 0)), rolls=[1]).choose(f"attack {KNIGHT} ranged")
    assert foes(game, "target") == [None]
    game = commanded("dreadworm", foe("dreadworm", (0, 0))).expect("dm_move")
    assert "move 0 0" not in game.labels and game.choose("pass").done()
    assert foes(
        commanded("crawler_egg", foe("crawler_egg", (0, 0))).choose("pick hatch"), "kind"
    ) == ["crawler"]


@rule("dm.attack-rules-bind", "monster.melee-or-ranged")
def test_a_commanded_monster_keeps_to_one_kind_of_attack():
    table = accursed(0, (2, 4)), foe(SHOOTER, (2, 3))
    game = turn(SHOOTER, *table, content=BOX.pack, dark_master=True, rolls=[4])
    game.choose(f"attack {KNIGHT} melee", "tumble 0 1").done()


@rule("monster.approach-nearest")
def test_a_monster_that_cannot_move_draws_no_lots():
    boxed_in = foe(WALKER, (2, -3)), foe(RUNNER, (2, -2), (3, -2), (3, -3), (2, -4), (3, -4))
    pair = accursed(0, (2, -10)), accursed(1, (2, 4))
    assert foes(moved(WALKER, beyond, *pair, *boxed_in, players=2))[0] == (2, -3)


@rule("monster.spread-evenly")
def test_those_who_must_go_farthest_in_go_first():
    file = foe(RUNNER, (2, -3), (3, -3), (2, -4), (3, -4), (2, -5))
    game = moved(RUNNER, beyond, accursed(0, (2, 0)), file)
    assert foes(game, "target") == [0] * 5


@rule("monster.large-movement")
@pytest.mark.parametrize(("blocker", "end"), [((2, 8), (2, 9)), ((3, 8), (2, 9))])
def test_a_large_monster_traces_whichever_square_gets_through(blocker, end):
    game = start("channelling", foe("skorn_brute", (2, 6)), accursed(0, blocker), players=1)
    brute = game.state.dungeon.monsters[0]
    assert dl.destinations(game, brute, 3, dl.occupied(game, brute))[end] == 3
    assert dl.range_between(brute, game.state.party[0]) == 1


@rule("dm.monster-movement")
def test_a_commanded_move_is_an_offset_and_an_egg_has_none():
    assault("crawler_egg", foe("crawler_egg", (0, 0), (5, 0)), dark_master=True).expect("dm_attack")
    game = assault(WALKER, foe(WALKER, (3, 3)), content=BOX.pack, dark_master=True)
    assert set(game.offered("move")) == {f"{x} {y}" for x in range(-2, 3) for y in range(-2, 3)} - {
        "0 0"
    }


@rule("monster.ranged-pooled-hits", "monster.melee-or-ranged")
def test_a_pooled_hit_lands_though_its_target_has_tumbled_beside_the_shooter():
    game = turn(
        SHOOTER,
        accursed(0, (2, 2), stamina=2),
        foe(SHOOTER, (2, 0)),
        content=BOX.pack,
        players=1,
        rolls=[6, 6],
    )
    assert seen(game.choose("tumble 0 -1").done(), dl.Attacked, "kind") == ["ranged"] * 2
    assert party(
        moved(SHOOTER, accursed(0, (2, 4)), foe(SHOOTER, (2, 0)), rolls=[6, 4]), "wounds"
    ) == [1]


SENTRY = BOX.event(line("spawn", card=BOWS, prepared=True))


@rule("spawn.prepared-ranged")
def test_archers_stay_together_rather_than_keep_to_the_far_wall():
    table = (
        lying("events", SENTRY),
        accursed(0, (2, 7)),
        foe(RUNNER, (1, 0), (2, 0), (3, 0), (4, 0)),
    )
    first, *rest = foes(start("events", *table, content=BOX.pack, players=1))[4:]
    assert first[1] == 0 and all(abs(x - first[0]) <= 1 for x, _ in rest)


@rule("spawn.large-nudge", "spawn.miniature-limit")
def test_a_monster_is_not_shifted_onto_another_and_miniatures_run_out():
    crowd = foe(RUNNER, (1, 1), (0, 3), (1, 3), (2, 3), (3, 3), (3, 2), (3, 1), (3, 0))
    game = ambush(GIANT, accursed(0, (0, 0)), crowd, foe(WALKER, (1, 0), (2, 0), (0, 1), (0, 2)))
    assert len(set(foes(game))) == 13
    assert (
        foes(ambush(THREE, foe(WALKER, *[(x, y) for x in range(4) for y in (0, 1)])), "kind").count(
            WALKER
        )
        == 9
    )
