"""Rulebook 4.1: the Start and End steps, and lost turns."""

import pytest

from tabletop_engine.games import darkest_night as dn

from .table import active, blights, hero, me, rule, start, tracks


@rule("start.necromancer-present", "start.relic-carried")
@pytest.mark.parametrize(
    ("at", "items", "secrecy"),
    [("forest", [], 5), ("ruins", [], 4), ("monastery", ["relic"], 4), ("ruins", ["relic"], 3)],
)
def test_the_necromancer_and_a_relic_each_cost_secrecy_at_the_start(at, items, secrecy):
    assert me(start("start", hero(at=at, items=items)).done()).secrecy == secrecy


@rule("start.necromancer-present")
def test_arriving_beside_the_necromancer_costs_nothing():
    assert me(start("action", hero(), through="end").choose("travel ruins").done()).secrecy == 5


@rule("start.powers")
def test_start_effects_come_in_the_order_the_player_likes():
    knight = hero(at="ruins", secrecy=1, items=["ghost_mail"])
    early = start("start", knight).choose("use ghost_mail grace").done()
    assert tracks(early) == (4, 0)
    late = start("start", knight).choose("resolve necromancer")
    assert "use ghost_mail grace" not in late.labels


@rule("start.relic-carried", "relic.upkeep-not-use")
def test_a_relic_may_be_handed_over_before_the_turn_or_after_its_upkeep():
    pair = hero(items=["relic"]), hero("rogue", seat=1)
    before = start("turn", *pair, through="round").choose("next 0", "give relic rogue", "agree")
    assert me(before.pass_until("draw")).secrecy == 5
    after = start("turn", *pair, draws=["midnight"]).choose("next 0").pass_until("action")
    assert me(after).secrecy == 4
    assert "give relic rogue" in after.labels


@rule("end.blights", "blight.spies", "blight.duplicates-stack")
def test_each_blight_where_the_turn_ends_acts_once():
    spies = blights("village", "spies", "spies"), blights("forest", "lich")
    game = start("action", hero(), *spies, through="end").choose("travel village").done()
    assert me(game).secrecy == 3


@rule("end.order")
@pytest.mark.parametrize(("first", "monster"), [("lich", "lich"), ("zombies", "zombie")])
def test_the_player_orders_the_end_of_turn_blights(first, monster):
    game = start("end", hero(), blights("forest", "lich", "zombies")).choose(f"resolve {first}")
    assert game.state.current(dn.Combat).monster == monster


@rule("end.own-turn-only")
def test_a_companion_is_spared_the_blights_of_anothers_turn():
    game = start("end", hero(), hero("rogue", seat=1), blights("forest", "spies")).done()
    assert (tracks(game), tracks(game, 1)) == ((3, 4), (3, 5))


@rule("end.monastery-secrecy")
@pytest.mark.parametrize(
    ("at", "secrecy", "action", "after"),
    [
        ("monastery", 3, "hide", 5),
        ("monastery", 5, "pass", 6),
        ("monastery", 6, "pass", 6),
        ("forest", 5, "travel monastery", 5),
    ],
)
def test_a_whole_turn_in_the_monastery_gives_secrecy_up_to_default(at, secrecy, action, after):
    game = start(
        "start", hero(at=at, secrecy=secrecy), through="end", draws=["midnight"] * (at == "forest")
    )
    assert me(game.choose(action).done()).secrecy == after


@rule("end.monastery-secrecy")
def test_leaving_the_monastery_and_coming_back_earns_nothing():
    game = start("action", hero("knight", "monastery", "hard_ride"), through="end")
    assert me(game.choose("use hard_ride village", "move monastery").done()).secrecy == 5


@rule("lose-turn.finishes-current", "blight.dark-fog")
def test_a_hero_who_loses_a_turn_finishes_this_one():
    game = start("action", hero(), blights("forest", "dark_fog", "spies"), through="end")
    game.choose("attack dark_fog", "concede").done()
    assert (me(game).loses_turn, me(game).secrecy) == (True, 3)


@rule("lose-turn.skips-everything")
@pytest.mark.parametrize("at", ["ruins", "monastery"])
def test_a_lost_turn_only_clears_the_mark_and_the_locks(at):
    knight = hero(at=at, items=["blood_ring"], locked=("blood_ring",), loses_turn=True)
    game = start("turn", knight, blights(at, "spies")).choose("next 0").expect("next_turn")
    assert (tracks(game), me(game).loses_turn, me(game).locked) == ((3, 5), False, ())


@rule("lose-turn.no-stacking")
def test_losing_two_turns_loses_one():
    acolyte = hero("acolyte", "monastery", "call_to_death")
    others_done = lambda state: [setattr(each, "waiting", False) for each in state.heroes[1:]]  # noqa: E731
    game = start(
        "action",
        acolyte,
        blights("monastery", "dark_fog", "dark_fog"),
        others_done,
        through="round",
        rolls=[6],
        draws=["map_1"],
    )
    game.choose("use call_to_death", "concede").expect("halt").choose("pass", "next 0")
    assert len(game.happened(dn.TurnLost)) == 2
    assert not me(game.expect("next_turn")).loses_turn


def test_safe_house_and_oath_of_defense_act_at_their_steps():
    prince = hero("prince", "swamp", "safe_house", seat=1), active("safe_house", "forest")
    assert me(start("end", hero(secrecy=2), *prince).done()).secrecy == 3
    oath = hero("knight", "forest", "oath_of_defense"), active("oath_of_defense")
    assert me(start("start", *oath, blights("forest", "taint")).done()).grace == 3
    assert me(start("start", *oath, blights("forest", "spies")).done()).grace == 4
