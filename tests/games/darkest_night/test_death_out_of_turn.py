"""A pack's cards can kill a hero outside that hero's own turn."""

from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import check

from .table import ability, hero, pack, start

ONCE = 'optional = true, limit = { per = "round" }'
THEN = '{ type = "change_darkness", by = 5 }'
WOUND = '{ type = "wound" }'
FINDS = [pack(f"finds.{find}", f"do = [{WOUND}]") for find in ("epiphany", "supply_cache")]
SEARCH = '{ type = "take_search_result" }'
REDRAW = '{ type = "discard_event", redraw = true }'
EPIPHANY = "map_3"  # in the Swamp
ROGUE = hero("rogue", "swamp", seat=1, items=["key"], grace=0)


def key(when, do, more=ONCE):
    return ability("items.key", f'when = "{when}", {more}, do = [{do}, {THEN}]')


def test_a_fatal_search_result_ends_the_move_but_not_anothers_turn():
    content = [*FINDS, key("any_turn_start", SEARCH)]
    game = start("turn", ROGUE, content=content, draws=[EPIPHANY]).choose("next 0", "use key")
    state = game.expect("action", seat=0).state
    assert (state.heroes[1].sheet, state.darkness, state.lying) == ("", 1, {"swamp": ("key",)})
    game.choose("pass", "next 1").expect("hero", seat=1)


def test_a_fatal_event_does_not_end_the_necromancers_turn():
    content = [pack("events.altar", f"do = [{WOUND}]"), key("necromancer_turn", REDRAW)]
    game = start("darkness", ROGUE, content=content, draws=["altar"]).choose("use key").done()
    assert (game.state.darkness, game.state.drawn_events) == (2, ())
    assert game.happened(dn.Died) == [dn.Died(1, "rogue")]


def test_a_hero_who_dies_just_before_a_turn_is_replaced_in_it():
    content = [*FINDS, key("before_turn", SEARCH)]
    game = start("turn", ROGUE, content=content, draws=[EPIPHANY]).choose("next 1", "use key")
    assert not game.expect("hero", seat=1).state.heroes[1].waiting


def test_a_wound_on_entering_can_be_fatal_out_of_turn():
    leap = f'when = "necromancer_turn", {ONCE}, target = "neighbour", do = [{{ type = "move" }}]'
    content = ability("items.key", leap, f'when = "entered", do = [{WOUND}, {THEN}]')
    game = start("darkness", ROGUE, content=content).choose("use key village").done()
    assert (game.state.lying, game.state.darkness) == ({"village": ("key",)}, 2)


def test_a_whole_game_with_such_deaths_keeps_the_invariants():
    reckless = f'when = "any_time", {ONCE}, do = [{SEARCH}, {REDRAW}]'
    content = [*FINDS, ability("powers.charge", reckless), ability("items.key", reckless)]
    assert check("darkest_night", games=1, content=content, heroes=["knight"]).endings.total() == 1
