"""The order of turns, movement, Threat, Search and Loot."""

from tabletop_engine.games import darklight as dl

from .table import (
    EXORCIST,
    IDLE_TURNS,
    KNIGHT,
    OUTCAST,
    WITCH,
    accursed,
    answering,
    attacks,
    beyond,
    dead,
    door,
    dungeon,
    foe,
    lying,
    party,
    room,
    rule,
    seen,
    start,
    turn,
    value,
)


def order(game):
    return seen(answering(game, defend="pass", **IDLE_TURNS), dl.TurnBegan, "figure")


def far(kind):
    return lambda state: (
        beyond(state) if len(state.dungeon.layout.tiles) < 3 else None,
        dl.place_monster(state, kind, (2, -10 + len(state.dungeon.monsters))),
    )


@rule("turn.initiative-order", "example.initiative-order", "turn.tie-monster-first")
def test_turns_go_by_initiative():
    assert order(start("turns", far("skorn_savage"), draws=[0])) == [
        OUTCAST,
        EXORCIST,
        "skorn_savage",
        WITCH,
        KNIGHT,
    ]


@rule("turn.tie-monsters")
def test_ranged_monsters_win_ties():
    assert order(start("turns", far("skorn_savage"), far("skorn_hunter"), rolls=[3], draws=[0]))[
        2:4
    ] == [
        "skorn_hunter",
        "skorn_savage",
    ]


@rule("turn.tie-accursed", "turn.free-order")
def test_the_leader_settles_ties_and_quiet_rounds():
    game = start("turns", far("lurker"), accursed(3, equipped=("quicksilver_bead",)), leader=2)
    assert game.expect("next_turn", seat=2).labels == [f"next {OUTCAST}", f"next {WITCH}"]
    assert order(start("turns").choose(f"next {WITCH}")) == [WITCH, KNIGHT, OUTCAST, EXORCIST]


def summoning(seat, *arrangements):
    return start(
        "turns",
        accursed(seat, (0, 0), stamina=0),
        lying("fixtures", "caged_wretch"),
        *arrangements,
        draws=[0],
    )


@rule("turn.combat-starts-mid-turn")
def test_a_fight_begun_in_a_turn_starts_the_order_there():
    game = summoning(3).choose(f"next {WITCH}").roll(1, 1, 1, 2, 6, 3).choose("search caged_wretch")
    assert order(game) == [WITCH, "deviant", KNIGHT, OUTCAST, EXORCIST]


@rule("turn.reinforcements")
def test_reinforcements_act_only_if_their_place_is_to_come():
    for seat, acts in ((1, True), (0, False)):
        game = summoning(
            seat,
            far("crawler_egg"),
            dungeon(darkness=6),
            dl.leave_turns_to(f"accursed_{seat}"),
        )
        game.roll(*[1] * value(game, seat, "charisma")).choose("search caged_wretch").roll(
            *[2, 6, 3] * acts
        )
        assert ("deviant" in order(game)) == acts


@rule("move.allowance", "grid.adjacency", "turn.two-phases")
def test_a_move_is_up_to_movement_with_diagonals_counting_one():
    game = turn(0, accursed(0, (0, 0))).expect("movement")
    assert set(game.offered("move")) == {f"{x} {y}" for x in range(5) for y in range(5)} - {"0 0"}
    game.choose("move 4 4").expect("attack")


@rule("move.blocked-by-characters", "grid.one-per-square")
def test_characters_block_the_way():
    assert not turn(2, accursed(3, (3, 12)), accursed(0, (2, 11))).offered("move")
    game = turn(0, accursed(0, (0, 0)), foe("skorn_brute", (2, 2)))
    assert (
        not {"move 2 2", "move 3 2", "move 2 3", "move 3 3"} & set(game.labels)
        and "move 4 2" in game.labels
    )


@rule("attack.trade-for-move")
def test_the_attack_phase_can_be_a_second_move():
    assert party(turn(0, accursed(0, (0, 7))).choose("move 0 -4", "move 4 0").done(), "square")[
        0
    ] == (
        4,
        3,
    )


@rule("door.opening", "door.blocks")
def test_doors_open_for_free_and_block_until_then():
    game = turn(0, accursed(0, (2, 2)))
    assert "move 0 -3" not in game.labels and "open 1" not in game.labels
    game.choose("move 0 -2", "open 1")
    assert "move 0 2" in game.labels and "move 0 -1" in game.labels
    assert "move 0 -2" not in game.labels


@rule("door.special-types")
def test_special_doors_obey_their_cards():
    game = (
        turn(0, accursed(0, (2, 0)), door("portcullis"), rolls=[2, 3])
        .choose("open 1")
        .expect("attack")
    )
    assert game.choose("open 1").state.dungeon.layout.archways[1].door == ""
    assert (
        party(
            turn(0, accursed(0, (2, 0)), door("wailing_wall"), rolls=[1, 1]).choose("open 1"),
            "insanity",
        )[0]
        == 1
    )


@rule("stamina.refill")
def test_resting_refills_one_stamina():
    assert "rest" not in turn(0).labels
    game = turn(0, accursed(0, stamina=1, spent_stamina=3)).choose("rest").expect("attack")
    assert party(game, "stamina")[0] == 2


@rule("threat.at-turn-start", "threat.tumble-breaks")
def test_threat_pins_until_a_tumble():
    game = turn(0, accursed(0, (2, 4)), foe("lurker", (2, 3)))
    assert not game.offered("move") and len(game.offered("tumble")) == 7
    game.choose("tumble 1 0")
    assert "move 0 -4" in game.labels and party(game, "stamina")[0] == 2


@rule("threat.not-while-passing", "prone.no-threat")
def test_passing_an_enemy_or_a_prone_one_is_no_threat():
    assert turn(0, accursed(0, (2, 5)), foe("lurker", (2, 3))).choose("move 0 -1").offered("move")
    assert turn(0, accursed(0, (2, 4)), foe("lurker", (2, 3), prone=True)).offered("move")


DAIS = room(
    "sanctuary", blank=False
)  # raised from (1, 2) to (4, 3), with stairs on (1, 4) and (4, 4)


@rule("elevation.climb-by-stairs", "elevation.step-down")
def test_one_climbs_by_stairs_and_drops_anywhere():
    game = start("channelling", DAIS)
    reach = dl.board(game).reach
    assert (
        (2, 2) not in reach((2, 1), 3)
        and reach((1, 5), 2)[2, 3] == 2
        and reach((2, 2), 1)[2, 1] == 1
    )


@rule("elevation.not-adjacent", "elevation.large-ignores")
def test_levels_part_all_but_large_monsters():
    game = turn(0, DAIS, accursed(0, (2, 2)), foe("lurker", (2, 1)))
    assert game.offered("move") and not game.offered("attack")
    assert not turn(0, DAIS, accursed(0, (2, 2)), foe("skorn_brute", (2, 0))).offered("move")


def chest(token, *cards, belt=(), **more):
    return attacks(
        1, accursed(1, belt=belt), lying("chests", "face_down"), draws=[token, *cards], **more
    ).choose("search chest")


@rule("search.chest-same-tile", "search.costs-attack-phase", "chest.loot")
def test_a_chest_is_searched_from_its_tile():
    assert not turn(1, lying("chests", "face_down")).choose("pass").offered("search")
    assert party(chest("loot", "sling").choose("seat 2").done(), "inventory")[2] == ("sling",)


@rule("chest.rare-loot", "chest.discarded", "loot.who-assigns")
def test_the_finder_gives_out_rare_loot():
    state = chest("rare_loot", "pyre_brand").choose("seat 0", seat=1).state
    assert (state.party[0].inventory, state.dungeon.chests, state.dungeon.chest_pool.discards) == (
        ("pyre_brand",),
        (),
        ["rare_loot"],
    )


@rule("chest.locked-stays")
def test_a_locked_chest_waits_for_a_lockpick():
    for game in (chest("locked"), chest("locked", belt=("lockpicks",)).choose("refuse")):
        assert game.done().state.dungeon.chests == (dl.Lying(1, "locked"),)


@rule("chest.locked-reward", "consumable.lockpicks")
def test_a_picked_lock_pays_twice():
    game = chest("locked", "sling", "pyre_brand", belt=("lockpicks",)).choose("agree", "seat 0")
    assert party(game, "inventory")[:2] == [("sling",), ("pyre_brand",)]
    assert (party(game, "round_loot"), party(game, "belt")[1]) == ([1, 0, 0, 0], ())


@rule("loot.round-loot")
def test_round_loot_goes_to_those_with_the_fewest():
    game = attacks(
        1,
        accursed(0, round_loot=1),
        accursed(1, round_loot=1),
        dead(3),
        lying("chests", "face_down"),
        draws=["loot", "sling"],
    )
    assert game.choose("search chest").labels == ["seat 2", "seat 3"]


@rule("optional.need-or-greed-declare", "optional.need-or-greed-award")
def test_need_beats_greed():
    for claims, among in (
        ("greed need pass need", "1 3"),
        ("greed pass greed pass", "0 2"),
        ("pass pass pass pass", "0 1 2 3"),
    ):
        game = chest("loot", "sling", need_or_greed=True)
        for seat, claim in enumerate(claims.split()):
            assert all(each.value == 0 for each in game.view(seat).state.claims)
            game.choose(f"declare {claim}", seat=seat)
        assert game.labels == among.split()


@rule("search.event")
def test_an_event_can_ask_for_a_search():
    game = attacks(0, lying("fixtures", "burning_oil")).choose("search burning_oil")
    assert (game.state.dungeon.fixtures, game.state.dungeon.event_deck.discards) == (
        (),
        ["burning_oil"],
    )


@rule("survivor.tokens", "quest.success-reward")
def test_survivors_are_led_to_the_stairs():
    game = attacks(0, lying("fixtures", "survivor")).choose("search survivor")
    assert party(game, "carrying")[0] == ("survivor",)
    game = turn(
        0,
        accursed(0, (2, 7), carrying=("survivor",) * 4),
        dead(3),
        dungeon(revealed=1),
        quest="lost_are_we",
        through="quest_end",
        rolls=[2] * 16,
    )
    game.choose("move 0 2")
    assert (game.result.ending, party(game, "souls")) == ("quest_won", [4] * 4)


@rule("escape.step-off", "escape.forbidden")
def test_stepping_off_the_stairs_escapes():
    assert "escape" not in turn(0).labels
    spent = turn(0, accursed(0, (2, 7)), quest="vigil").choose("move 0 4")
    assert spent.decision.kind == "attack", "no Movement was left to step off with"
    game = turn(0, quest="vigil").choose("escape", "seat 1")
    assert (party(game, "status")[0], game.state.dungeon.bearer) == ("escaped", 1)


@rule("escape.all-gone-fails", "resurrect.quest-end")
def test_the_quest_fails_when_nobody_living_stays():
    game = turn(0, dead(1), players=2, quest="vigil", through="quest_end").choose("escape")
    assert (game.result.ending, party(game, "status"), party(game, "souls")) == (
        "quest_failed",
        ["alive"] * 2,
        [0, 0],
    )


@rule("escape.no-reward")
def test_those_who_fled_get_no_reward():
    game = start(
        "quest_end", dungeon(outcome="won"), accursed(1, status="escaped"), players=2, rolls=[3]
    )
    assert party(game, "souls") == [12, 0]
