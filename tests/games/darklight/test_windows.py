"""Questions are merged or left out only where every choice that matters stays on offer."""

import pytest

from tabletop_engine.games import darklight as dl

from .table import (
    CONTENT,
    EXORCIST,
    KNIGHT,
    OUTCAST,
    accursed,
    attacks,
    beyond,
    dead,
    door,
    dungeon,
    everyone,
    foe,
    lying,
    marker,
    pack,
    party,
    prepare,
    rule,
    seen,
    start,
    turn,
)

LURKER = foe("lurker", (0, 0))
TABLES = {
    "quiet": (),
    "fight": (LURKER,),
    "monsters first": (LURKER, dl.leave_turns_to("lurker")),
    "first is on fire": (LURKER, accursed(1, fire=2)),
    "first is prone": (LURKER, accursed(1, prone=True)),
    "two pairs": (beyond, accursed(2, (2, -9)), accursed(3, (3, -9))),
}
SCRIPTS = {"monsters first": {"draws": [0]}, "first is on fire": {"rolls": [3]}}


def window(*arrangements, **more):
    """Each seat's options, passing all along, up to the first roll or deed of the Turns stage."""
    game, offers = start("preparation", *arrangements, through="turns", **more), {}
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
def test_every_seat_may_propose_a_deal_and_unequip(table):
    _, offers = window(*TABLES[table], **SCRIPTS.get(table, {}))
    for seat, sheet in enumerate(CONTENT.accursed.values()):
        assert {"trade", f"unequip {sheet.items[0]}"} <= set(offers[seat])


@rule("trade.window")
@pytest.mark.parametrize("table", TABLES)
def test_everyone_with_something_to_equip_is_offered_it(table):
    spares = ("hand_axe", "sling", "longsword", "throwing_knives")
    holders = [
        accursed(n, inventory=(item,), training=("strength",) * 2) for n, item in enumerate(spares)
    ]
    _, offers = window(*TABLES[table], *holders, **SCRIPTS.get(table, {}))
    assert all(f"equip {item}" in offers[seat] for seat, item in enumerate(spares))


def test_only_the_seat_that_is_asked_next_needs_no_question_of_its_own():
    assert window()[0] == [1, 2, 3] and window(LURKER)[0] == [0, 2, 3]
    assert window(players=2)[0] == [1]


@rule("trade.window")
def test_a_seat_that_has_passed_may_equip_what_it_is_given_and_hand_on_the_rest():
    game = prepare(accursed(0, inventory=("sling", "hand_axe")))
    game.choose("trade", "seat 3", "give sling", "give hand_axe", "pass", "agree", "pass")
    game.choose("equip hand_axe", seat=3)
    if game.decision.kind == "free_hand":
        game.choose("unequip ritual_knife")
    game.choose("trade", "seat 1", "give sling", "pass", seat=3).choose("agree", "pass")
    assert "equip sling" in game.expect("prepare", seat=1).labels
    assert "hand_axe" in party(game, "equipped")[3]


@rule("trade.window", "heart.timing")
def test_using_the_heart_does_not_shut_the_leaders_window():
    game = prepare(accursed(0, wounds=5), dungeon(heart=1), players=1).choose("heal")
    assert "unequip broken_sword" in game.labels


@rule("trade.window", "channel.automatic")
@pytest.mark.parametrize("table", ["quiet", "fight"])
def test_a_change_that_rides_along_still_comes_before_channelling(table):
    seat = int(table == "fight")
    game = prepare(*TABLES[table], dungeon(round=1), seat=seat)
    assert game.decision.kind != "prepare" and party(game, "source") == [0, 0, 0, 3]
    game.choose("trade", "seat 3", "take cursed_skull", "pass").choose("agree", seat=3)
    game.choose("equip cursed_skull", "pass", seat=seat).expect("prepare", seat=3).choose("pass")
    assert party(game, "source") == [1 - seat, seat, 0, 0]
    assert game.decision.seat == seat and "trade" not in game.labels


@rule("trade.window")
def test_the_window_shuts_with_the_first_deed():
    assert "trade" not in prepare().choose(f"next {KNIGHT}").labels
    assert "trade" not in prepare(LURKER, seat=1).choose("move 0 -1").labels


@rule("trade.window", "turn.initiative-order")
def test_no_turn_begins_while_a_change_could_alter_the_order():
    quick = pack("[items.hand_axe]\nbonus = { initiative = 5 }")
    game = prepare(LURKER, accursed(2, inventory=("hand_axe",)), content=quick, seat=1)
    game.expect("prepare").choose("pass", "equip hand_axe")
    while game.decision.kind == "prepare":
        game.choose("pass")
    assert seen(game, dl.TurnBegan, "figure") == [EXORCIST]


def test_a_seat_that_goes_round_in_circles_uses_up_only_its_own_changes():
    game = prepare(dungeon(round=1), seat=1)
    game.choose(*["unequip shortbow", "equip shortbow"] * 30, seat=1)
    assert "trade" in game.expect("prepare", seat=2).labels


@rule("turn.two-phases", "attack.trade-for-move")
def test_a_pass_ends_the_turn_and_a_later_phase_ends_an_earlier_one():
    archer = (1, foe("skorn_brute", (2, 0)))
    attacks(*archer).choose("pass").done()
    game = attacks(*archer, rolls=[1]).choose("attack skorn_brute_1 shortbow")
    assert game.offered("attack") and not game.offered("move")


@rule("door.opening", "attack.trade-for-move")
def test_a_paused_move_goes_on_for_free_and_farther_for_the_attack_phase():
    def paused():
        return turn(0, accursed(0, (2, 2))).choose("move 0 -2", "open 1")

    assert "move 0 4" in paused().choose("move 0 2").expect("attack").labels
    assert "move 0 5" not in paused().labels
    paused().choose("move 0 3").done()


@rule("turn.extra-action-windows", "consumable.serum")
def test_a_consumable_may_follow_the_second_move():
    game = turn(0, accursed(0, (0, 7), belt=("serum",), poison=1), rolls=[1] * 4)
    assert game.choose("move 0 -3", "move 0 -3").labels == ["use serum", "pass"]


def last_turn(seat, *arrangements):
    only = (accursed(seat, (2, 4)), dl.leave_turns_to(f"accursed_{seat}"))
    return start("turns", *only, dungeon(heart=1), *arrangements, through="round_end")


@rule("heart.timing")
def test_the_leader_is_not_asked_twice_running():
    game = last_turn(0, accursed(2, wounds=5))
    assert "heal" in game.labels
    game.choose("pass").done()
    last_turn(1, accursed(2, wounds=5)).choose("pass").expect("heart", seat=0)
    game = last_turn(0, accursed(0, (2, 0), wounds=5), door("portcullis")).roll(1)
    assert "heal" in game.choose("open 1").labels


@rule("heart.timing")
def test_the_heart_is_offered_between_two_turns_while_someone_is_dead():
    game = start("turns", dungeon(heart=1), dead(3)).choose("pass", f"next {OUTCAST}")
    game.expect("heart").choose("pass").choose("pass", seat=1)
    assert "resurrect 3" in game.expect("heart", seat=0).labels


@rule("heart.timing")
@pytest.mark.parametrize("space", [11, 12])
def test_a_full_heart_is_offered_before_an_explore_that_would_waste_a_use(space):
    game = start("exploration", door(), dungeon(heart=6), marker(space), everyone(wounds=2))
    game.expect("heart" if space == 12 else "draw")


@rule("heart.timing")
@pytest.mark.parametrize(("dice", "left", "asked"), [(1, 1, 0), (2, 1, 1), (3, 4, 1), (3, 5, 0)])
def test_the_heart_is_offered_before_a_casting_exactly_if_a_burn_could_kill(dice, left, asked):
    witch = accursed(3, (2, 4), spells=("blood_lance",), source=4, wounds=12 - left)
    game = turn(3, witch, foe("skorn_brute", (2, 0)), dungeon(heart=1))
    game.choose("use blood_lance", f"spend {dice}").expect("heart" if asked else "roll")


@rule("heart.timing")
def test_the_heart_is_offered_before_a_burn_that_could_kill_an_ally():
    witch = accursed(3, (2, 4), spells=("spark",), source=4)
    game = turn(3, witch, accursed(1, (0, 4), wounds=10), foe("lurker", (2, 2)), dungeon(heart=1))
    game.choose("use spark", "spend 4").expect("heart", seat=0)


@rule("heart.timing")
@pytest.mark.parametrize("seat", [0, 1])
def test_a_resurrection_can_come_between_a_search_and_a_power(seat):
    boon = '{ type = "modify", stat = "agility", add = 1, until = "quest" }'
    content = pack(f'[consumables.serum]\ntarget = "ally"\nrange = 1\ndo = [{boon}]')
    user = accursed(seat, (2, 4), belt=("serum",), boons=(dl.Boon("agility", 1, "quest", "serum"),))
    chest = lying("chests", "locked")
    game = turn(seat, user, dead(3, (2, 5)), chest, dungeon(heart=1), content=content)
    game.choose(*["pass"] * (1 + seat)).choose("search locked_chest").choose("resurrect 3", seat=0)
    assert "use serum" in game.labels and game.decision.seat == seat


@rule("heart.timing")
def test_a_full_heart_is_offered_before_a_power_that_restores_a_use():
    content = pack(
        '[consumables.serum]\ndo = [{ type = "heart_uses", amount = 1 }]\ntarget = "self"'
    )
    table = accursed(1, belt=("serum",)), accursed(2, wounds=2), dungeon(heart=6)
    turn(1, *table, content=content).choose("use serum").expect("heart", seat=0)
