"""Questions are merged or left out only where every choice that matters stays on offer."""

from itertools import combinations

import pytest

from tabletop_engine.games import darklight as dl

from .table import (
    EXORCIST,
    KNIGHT,
    OUTCAST,
    attacks,
    beyond,
    dead,
    door,
    dungeon,
    everyone,
    foe,
    marker,
    offered,
    pack,
    party,
    prepare,
    rule,
    seen,
    start,
    turn,
    who,
)

LURKER = foe("lurker", (0, 0))
TABLES = {
    "quiet": (),
    "fight": (LURKER,),
    "monsters first": (LURKER, lambda state: dl.give_turn(state, "lurker")),
    "first is on fire": (LURKER, who(1, fire=2)),
    "first is prone": (LURKER, who(1, prone=True)),
    "two pairs": (beyond, who(2, (2, -9)), who(3, (3, -9))),
}


def window(*arrangements, **more):
    """Each seat's options, passing all along, up to the first roll or deed of the Turns stage."""
    game, offers = start("preparation", *arrangements, through="turns", seed=1, **more), {}
    while game.decision.kind == "prepare":
        offers[game.decision.seat] = game.labels
        game.choose("pass")
    asked = list(offers)
    if "trade" in game.labels:
        assert len(game.state.dungeon.acted) <= 1 and not game.happened(dl.Moved)
        offers[game.decision.seat] = game.labels
    return asked, offers


@rule("trade.window", "trade.distance")
@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("round_", [1, 2, 3])
def test_every_deal_is_on_offer_to_one_of_its_parties(table, round_):
    _, offers = window(*TABLES[table], dungeon(round=round_))
    pairs = [(0, 1), (2, 3)] if table == "two pairs" else combinations(range(4), 2)
    assert all("trade" in offers.get(a, []) + offers.get(b, []) for a, b in pairs)


@rule("trade.window")
@pytest.mark.parametrize("table", TABLES)
def test_everyone_with_something_to_equip_is_offered_it(table):
    spares = ("hand_axe", "sling", "longsword", "throwing_knives")
    holders = [
        who(n, inventory=(item,), training=("strength",) * 2) for n, item in enumerate(spares)
    ]
    _, offers = window(*TABLES[table], *holders)
    assert all(f"equip {item}" in offers[seat] for seat, item in enumerate(spares))


def test_two_seats_need_no_question_and_take_turns_at_proposing():
    assert [window(dungeon(round=n))[0] for n in (1, 2, 3)] == [[1, 2], [1, 3], [2, 3]]
    assert window(LURKER, dungeon(round=1))[0] == [0, 2]


@rule("trade.window")
def test_a_seat_is_asked_if_it_could_gain_by_taking_something_off(tmp_path):
    in_mail = who(3, equipped=("chain_hauberk",), spells=("spark",), training=("strength",) * 2)
    assert "unequip chain_hauberk" in window(in_mail, dungeon(round=1))[1][3]
    heavy = pack(tmp_path, "[items.ritual_knife]\nbonus = { movement = -1 }")
    assert "unequip ritual_knife" in window(dungeon(round=1), content=heavy)[1][3]


@rule("trade.window", "channel.automatic")
@pytest.mark.parametrize("table", ["quiet", "fight"])
def test_a_change_that_rides_along_still_comes_before_channelling(table):
    seat = int(table == "fight")
    game = prepare(*TABLES[table], dungeon(round=1), seat=seat)
    assert game.decision.kind != "prepare" and party(game, "source") == [0, 0, 0, 3]
    game.choose("trade", "name 3", "take cursed_skull", "pass").choose("agree", seat=3)
    game.choose("equip cursed_skull", "pass", seat=seat).expect("prepare", seat=3).choose("pass")
    assert party(game, "source") == [1 - seat, seat, 0, 0]
    assert game.decision.seat == seat and "trade" not in game.labels


@rule("trade.window")
def test_the_window_shuts_with_the_first_deed():
    assert "trade" not in prepare().choose(f"go_next {KNIGHT}").labels
    assert "trade" not in prepare(LURKER, seat=1).choose("move 0 -1").labels


@rule("trade.window", "turn.initiative-order")
def test_no_turn_begins_while_a_change_could_alter_the_order(tmp_path):
    quick = pack(tmp_path, "[items.hand_axe]\nbonus = { initiative = 5 }")
    game = prepare(LURKER, who(2, inventory=("hand_axe",)), content=quick, seat=1)
    game.expect("prepare").choose("pass", "equip hand_axe")
    while game.decision.kind == "prepare":
        game.choose("pass")
    assert seen(game, dl.TurnBegan, "who") == [EXORCIST]


def test_a_seat_that_goes_round_in_circles_uses_up_only_its_own_changes():
    game = prepare(dungeon(round=1), seat=1)
    game.choose(*["unequip shortbow", "equip shortbow"] * 30, seat=1)
    assert "trade" in game.expect("prepare", seat=2).labels


@rule("turn.two-phases", "attack.trade-for-move")
def test_a_pass_ends_the_turn_and_a_later_phase_ends_an_earlier_one():
    archer = (1, foe("skorn_brute", (2, 0)))
    attacks(*archer).choose("pass").done()
    game = attacks(*archer, rolls=[1]).choose("attack skorn_brute_1 shortbow")
    assert offered(game, "attack") and not offered(game, "move")


@rule("door.opening", "attack.trade-for-move")
def test_a_paused_move_goes_on_for_free_and_farther_for_the_attack_phase():
    def paused():
        return turn(0, who(0, (2, 2))).choose("move 0 -2", "open 1")

    assert "move 0 4" in paused().choose("move 0 2").expect("attack").labels
    assert "move 0 5" not in paused().labels
    paused().choose("move 0 3").done()


@rule("turn.extra-action-windows")
def test_after_a_second_move_only_what_it_changed_is_asked_about():
    def moved(*arrangements):
        medic = who(0, (0, 7), belt=("bandages",))
        return turn(0, medic, *arrangements).choose("move 0 -3")

    assert "use bandages" in moved(who(0, wounds=3)).labels
    moved(who(0, wounds=3)).choose("move 0 -3").done()
    assert moved(who(1, (0, 0), wounds=3)).choose("move 0 -3").labels == ["use bandages", "pass"]
    assert "use oil_flask" in moved(who(0, belt=("oil_flask",))).choose("move 0 -3").labels


def last_turn(seat, *arrangements):
    only = (who(seat, (2, 4)), lambda state: dl.give_turn(state, f"accursed_{seat}"))
    return start("turns", *only, dungeon(heart=1), *arrangements, through="round_end")


@rule("heart.timing")
def test_the_leader_is_not_asked_twice_running():
    game = last_turn(0, who(2, wounds=5))
    assert "heal" in game.labels
    game.choose("pass").done()
    last_turn(1, who(2, wounds=5)).choose("pass").expect("heart", seat=0)
    game = last_turn(0, who(0, (2, 0), wounds=5), door("portcullis")).roll(1)
    assert "heal" in game.choose("open 1").labels


@rule("heart.timing")
def test_the_heart_is_offered_between_two_turns_while_someone_is_dead():
    game = start("turns", dungeon(heart=1), dead(3)).choose("pass", f"go_next {OUTCAST}", "pass")
    assert "resurrect 3" in game.expect("heart", seat=0).labels


@rule("heart.timing")
@pytest.mark.parametrize(
    ("roll", "wounds", "uses", "space", "asked"),
    [(2, 2, 1, 1, True), (1, 9, 1, 12, False), (6, 1, 6, 11, False), (1, 1, 6, 12, True)],
)
def test_a_use_waits_only_if_the_next_roll_cannot_cheapen_it(roll, wounds, uses, space, asked):
    game = start(
        "round_end", dungeon(darkness=roll, heart=uses), marker(space), who(1, wounds=wounds)
    )
    assert (game.decision.kind == "heart") == asked


@rule("heart.timing")
@pytest.mark.parametrize("space", [11, 12])
def test_a_full_heart_is_offered_before_an_explore_that_would_waste_a_use(space):
    game = start("exploration", door(), dungeon(heart=6), marker(space), everyone(wounds=2), seed=1)
    assert (game.decision.kind == "heart") == (space == 12)


@rule("heart.timing")
@pytest.mark.parametrize(("dice", "left", "asked"), [(1, 1, 0), (2, 1, 1), (3, 4, 1), (3, 5, 0)])
def test_the_heart_is_offered_before_a_casting_exactly_if_a_burn_could_kill(dice, left, asked):
    witch = who(3, (2, 4), spells=("blood_lance",), source=4, wounds=12 - left)
    game = turn(3, witch, foe("skorn_brute", (2, 0)), dungeon(heart=1), seed=1)
    assert (game.choose("use blood_lance", f"spend {dice}").decision.kind == "heart") == asked


@rule("heart.timing")
def test_the_heart_is_offered_before_a_burn_that_could_kill_an_ally():
    witch = who(3, (2, 4), spells=("spark",), source=4)
    game = turn(3, witch, who(1, (0, 4), wounds=10), foe("lurker", (2, 2)), dungeon(heart=1))
    game.choose("use spark", "spend 4").expect("heart", seat=0)
