"""How Monsters spawn, move and attack."""

from tabletop_engine.games import darklight as dl
from tabletop_engine.games.darklight.queries.table import tiles_of
from tabletop_engine.testing import scenario

from .table import (
    KNIGHT,
    OUTCAST,
    accursed,
    assault,
    beyond,
    dead,
    door,
    dungeon,
    everyone,
    foe,
    foes,
    marker,
    pack,
    party,
    rule,
    seen,
    start,
    turn,
)

FOUR = [accursed(seat, square) for seat, square in enumerate([(0, 4), (2, 5), (4, 5), (5, 3)])]


def counts(values):
    return sorted(values.count(each) for each in set(values))


def victims(game):
    return seen(game, dl.Attacked, "target")


def ambush(card, *arrangements, rolls=(), draws=(), **more):
    return start(
        "darkness", marker(2), *arrangements, rolls=[1, 1, *rolls], draws=[card, *draws], **more
    )


def prepared(card, *arrangements, tile="storage_room", **more):
    return start(
        "exploration",
        door(),
        marker(2),
        *arrangements,
        rolls=[1],
        draws=["any_card", tile, card],
        **more,
    )


def line_up(text):
    return pack(f"[encounters.nest]\nline_ups = [{', '.join(['{ ' + text + ' }'] * 4)}]")


@rule("example.melee-spread", "monster.spread-evenly", "monster.melee-targets-adjacent")
def test_four_monsters_take_four_targets():
    game = assault("lurker", *FOUR, foe("lurker", (1, 1), (2, 1), (3, 1), (2, 2)), rolls=[1] * 4)
    assert sorted(foes(game, "target")) == [0, 1, 2, 3]


@rule("monster.group-turn", "monster.level-one")
def test_all_move_before_any_attacks():
    game = assault("lurker", *FOUR, foe("lurker", (1, 1), (2, 1)), rolls=[1, 1], draws=[1, 0])
    assert [type(e) for e in game.events if isinstance(e, (dl.Moved, dl.Attacked))] == [
        dl.Moved
    ] * 2 + [dl.Attacked] * 2
    game = ambush("lurking_things", everyone(level=9), draws=[1])
    assert (set(foes(game, "level")), set(foes(game, "perks"))) == ({1}, {()})


@rule("monster.odd-one-random")
def test_the_odd_monster_goes_at_random():
    for seat in (0, 1):
        game = assault(
            "lurker",
            *FOUR[:2],
            foe("lurker", (1, 1), (2, 1), (3, 1)),
            players=2,
            draws=[seat],
            rolls=[1] * 3,
        )
        assert foes(game, "target").count(seat) == 2


@rule("monster.types-independent", "example.types-spread-separately")
def test_types_spread_apart():
    game = assault(
        "lurker",
        *FOUR[:2],
        foe("skorn_savage", (0, 5), (0, 3)),
        foe("lurker", (1, 1), (2, 1)),
        players=2,
        rolls=[1, 1],
    )
    assert sorted(foes(game, "target")[2:]) == [0, 1]


def test_the_front_rank_makes_way_for_the_rear():
    game = assault(
        "lurker",
        beyond,
        accursed(0, (2, 1)),
        foe("lurker", (2, -2), (3, -2), (2, -3), (3, -3)),
        players=1,
        rolls=[1] * 4,
    )
    assert foes(game, "target") == [0] * 4


@rule("monster.approach-nearest", "monster.moves-like-accursed")
def test_out_of_reach_they_close_on_the_nearest():
    game = assault("lurker", accursed(1, (0, 7)), foe("lurker", (0, 0))).done()
    assert foes(game)[0][1] == 4


@rule("monster.large-movement")
def test_a_large_monster_squeezes_past():
    game = start(
        "channelling",
        accursed(0, (2, 8)),
        accursed(1, (0, 0)),
        accursed(2, (1, 0)),
        accursed(3, (2, 0)),
        foe("skorn_brute", (2, 6)),
    )
    brute = game.state.dungeon.monsters[0]
    ends = dl.destinations(game, brute, 4, dl.occupied(game, brute))
    assert (2, 9) in ends and (2, 8) not in ends and (2, 7) not in ends


@rule("threat.monsters-pinned", "prone.monsters-stand", "monster.ranged-adjacent-melee")
def test_the_threatened_stay_and_the_prone_stand():
    game = assault("skorn_hunter", accursed(0, (2, 4)), foe("skorn_hunter", (2, 3)), rolls=[1])
    assert (foes(game), seen(game, dl.Attacked, "kind")) == ([(2, 3)], ["melee"])
    game = assault(
        "lurker", accursed(0, (2, 4)), foe("lurker", (2, 2), (2, 3), prone=True), rolls=[1]
    )
    assert (foes(game), foes(game, "prone"), len(victims(game))) == (
        [(2, 2), (2, 3)],
        [False] * 2,
        1,
    )


@rule("monster.card-overrides", "monster.melee-or-ranged")
def test_a_card_overrides_the_rules():
    game = assault(
        "lurker_scout", accursed(0, (2, 4)), foe("lurker_scout", (2, 3)), players=1, rolls=[5, 1]
    )
    assert foes(game) != [(2, 3)] and seen(game, dl.Attacked, "kind") == ["ranged"]
    assert foes(assault("crawler_egg", foe("crawler_egg", (0, 0))), "kind") == ["crawler"]


@rule("monster.always-has-target", "monster.retarget", "monster.melee-focus")
def test_a_monster_turns_to_whoever_is_left():
    both = accursed(0, (2, 4)), accursed(1, (3, 4)), foe("deviant", (2, 3), target=1)
    assert victims(assault("deviant", *both, rolls=[1, 1])) == [OUTCAST, OUTCAST]
    assert victims(turn("deviant", *both, rolls=[4, 1]).choose("tumble 1 1")) == [OUTCAST, KNIGHT]
    assert foes(
        turn(0, accursed(0, (2, 6)), foe("lurker", (2, 3))).choose("move 0 -2"), "target"
    ) == [0]


@rule("monster.ranged-holds", "ranged.monster-range", "los.monsters-see-in-dark")
def test_archers_hold_and_shoot_any_distance_in_the_dark():
    game = assault("skorn_hunter", beyond, foe("skorn_hunter", (2, -10)), players=1, rolls=[4, 6])
    assert (foes(game), party(game, "wounds"), 3 in dl.lit_tiles(game)) == (
        [(2, -10)],
        [6 + 2 - 5],
        False,
    )


@rule("monster.ranged-seeks-los")
def test_archers_step_into_sight():
    game = assault("skorn_hunter", foe("skorn_hunter", (5, 7)), players=1, rolls=[1])
    assert (
        dl.sees(game, game.state.dungeon.monsters[0], game.state.party[0])
        and max(abs(foes(game)[0][0] - 5), abs(foes(game)[0][1] - 7)) == 1
    )


SIX = foe("skorn_hunter", *[(x, 0) for x in range(6)])


@rule("example.ranged-spread", "monster.ranged-pooled-hits")
def test_hits_are_pooled_and_shared():
    assert counts(
        victims(assault("skorn_hunter", *FOUR, SIX, rolls=[4] * 6 + [1] * 6, draws=[1, 0]))
    ) == [
        1,
        1,
        2,
        2,
    ]
    assert (
        counts(
            victims(
                assault(
                    "skorn_hunter", *FOUR, SIX, rolls=[4, 1, 6, 2, 5, 4, 1, 1, 1], draws=[2, 0, 5]
                )
            )
        )
        == [1] * 4
    )


@rule("monster.ranged-assign-first")
def test_with_a_prone_target_shots_are_shared_first():
    game = assault("skorn_hunter", *FOUR, accursed(0, prone=True), SIX, rolls=[1] * 6, draws=[1, 0])
    assert counts(victims(game)) == [1, 1, 2, 2]


@rule("spawn.ambush-melee", "spawn.ambush-melee-order", "spawn.numbers")
def test_ambushers_spread_round_the_party():
    game = ambush("skittering_swarm", *FOUR, rolls=[3])
    assert counts(foes(game, "target")) == [2] * 4
    assert (
        foes(ambush("vermin_tide", *FOUR, draws=[1, 0, 3, 2]), "kind")
        == ["crawler"] * 5 + ["lurker"] * 3
    )


@rule("spawn.ambush-ranged", "spawn.ranged-first")
def test_ambushing_archers_keep_far_off():
    game = ambush("skorn_warband", beyond, players=2)
    assert foes(game, "kind")[0] == "skorn_hunter" and foes(game)[0][1] == -6


@rule("spawn.prepared-melee-order", "spawn.prepared-melee-chequer")
def test_prepared_melee_monsters_stand_chequered_from_the_far_end():
    game = prepared("vermin_tide").done()
    assert foes(game, "kind") == ["lurker"] * 3 + ["crawler"] * 5
    assert len({sum(each) % 2 for each in foes(game)}) == 1 and [y for _, y in foes(game)][:4] == [
        -5,
        -5,
        -4,
        -4,
    ]


@rule("spawn.prepared-ranged")
def test_prepared_archers_stand_together():
    assert sorted(foes(prepared("scouting_party"))) == [(x, -5) for x in range(1, 5)]


@rule("spawn.prepared-fill-gaps", "spawn.prepared-spill", "spawn.miniature-limit")
def test_they_fill_the_gaps_and_spill_over():
    squares = foes(prepared("nest", tile="corridor", content=line_up("crawler = 20")))
    assert len(squares) == 12 and [y for _, y in squares] == [
        -5,
        -4,
        -3,
        -2,
        -5,
        -4,
        -3,
        -2,
        -1,
        -1,
        0,
        0,
    ]


@rule("trophy.reuse")
def test_trophies_do_not_hold_miniatures_back():
    game = ambush(
        "lurking_things",
        foe("crawler", (0, 0)),
        accursed(0, trophies=(("lurker", 2),) * 8),
        draws=[1],
    )
    assert (foes(game, "kind").count("lurker"), len(party(game, "trophies")[0])) == (5, 8)


@rule("spawn.no-space")
def test_with_no_room_nothing_spawns():
    def full(state):
        state.dungeon.marker.value = 2
        for square in ((1, 1), (2, 1), (1, 2), (2, 2)):
            dl.place_monster(state, "lurker", square)

    state = scenario(
        "darklight", full, "darkness", through="darkness", rolls=[1, 1], draws=["hound_pack"]
    ).state.dungeon
    assert (len(state.monsters), state.fought, state.encounter_deck.discards) == (
        4,
        (),
        ["hound_pack"],
    )


@rule("spawn.large-no-chequer", "spawn.large-nudge")
def test_large_monsters_stand_abreast_and_make_room():
    assert sorted(foes(prepared("nest", content=line_up("skorn_brute = 2")))) == [
        (1, -5),
        (3, -5),
    ]
    game = prepared("nest", tile="corridor", content=line_up("lurker = 3, dreadworm = 1"))
    assert "shift" in seen(game, dl.Moved, "how") and tiles_of(
        game, game.state.dungeon.monsters[-1]
    ) == (2,)


@rule("spawn.card-rule-first")
def test_a_spawning_rule_comes_first():
    assert set(foes(prepared("heart_seekers", accursed(0, (2, 4))), "target")) == {0}


@rule("optional.hard-mode-damage")
def test_hard_mode_adds_its_die_to_a_special_attack():
    worm = foe("dreadworm", (2, 2)), accursed(0, (2, 4)), dungeon(darkness=1)
    game = assault("dreadworm", *worm, hard_mode=True, rolls=[2, 3, 4])
    assert party(game, "wounds")[0] == 2 + 3 + 4 - 5


@rule("monster.ranged-adjacent-melee", "monster.melee-or-ranged")
def test_an_archer_shoots_once_its_target_has_tumbled_away():
    game = turn("skorn_hunter", accursed(0, (2, 4)), foe("skorn_hunter", (2, 3), (1, 3)), players=1)
    game.roll(5).choose("tumble 1 1").roll(4, 1).choose("pass").done()
    assert seen(game, dl.Attacked, "kind") == ["melee", "ranged"]


@rule("monster.ranged-adjacent-melee", "monster.ranged-assign-first")
def test_an_archer_strikes_one_who_tumbles_or_rises_beside_it():
    pair = foe("skorn_hunter", (2, 3), (2, 6))
    game = turn("skorn_hunter", accursed(0, (2, 4)), pair, players=1, rolls=[5, 1])
    assert seen(game.choose("tumble 0 1").done(), dl.Attacked, "kind") == ["melee", "melee"]
    table = (
        accursed(1, (2, 4)),
        accursed(0, (0, 0), prone=True),
        foe("skorn_hunter", (5, 0), (2, 6)),
    )
    game = turn("skorn_hunter", *table, players=2, rolls=[4, 1, 1]).choose("tumble 0 1", "pass")
    assert seen(game.done(), dl.Attacked, "kind") == ["ranged", "melee"]
    table = dungeon(heart=1), dead(1, (2, 1)), foe("skorn_hunter", (2, 0))
    game = assault("skorn_hunter", *table, players=2, rolls=[1]).choose("pass", "resurrect 1")
    assert (victims(game.done()), seen(game, dl.Attacked, "kind")) == ([OUTCAST], ["melee"])
