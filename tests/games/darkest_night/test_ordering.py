"""Rulebook 6.3.1: where an order is not asked for, every order gives the same tables."""

import pytest
from attrs import evolve

from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import play_phase

from .table import ability, active, blights, hero, spent

FREE = {"contacts", "false_life", "dark_veil", "key"}
NARROWING = evolve(dn.GAME.free_moves.narrowing, worth_ordering=lambda at, seat, moment, due: due)
ALWAYS_ORDERED = evolve(dn.GAME, free_moves=evolve(dn.GAME.free_moves, narrowing=NARROWING))


def endings(game, steps):
    """Every table that these steps lead to, with any free moves and any choices after them."""
    decision = game.decision
    if decision.kind in ("halt", "next_turn"):
        return {repr(game.state)}
    options = decision.options[:1] if decision.kind in ("roll", "draw") else decision.options
    if steps and str(steps[0]) in map(str, decision.options):
        options = [*(each for each in options if FREE & {*str(each).split()}), str(steps[0])]
    found = set()
    for option in options:
        twin = game.clone()
        twin.apply(option)
        found |= endings(twin, steps[isinstance(option, str) :])
    return found


def here(*kinds):
    return blights("forest", *kinds)


def rogue(*powers, **more):
    return hero("rogue", "forest", *powers, **more)


LOST, WON = ("attack curse", "concede"), ("attack curse", "fight", 6)
GAIN = 'do = [{ type = "gain", track = "secrecy", up_to = 5 }]'
PIETY = hero("priest", "forest", "blessing_of_piety", "censure"), active("blessing_of_piety")
BLESSED = (
    hero("priest", "swamp", "blessing_of_piety", seat=1),
    active("blessing_of_piety", "acolyte"),
)
ON_HIDING = 'when = "hide", do = [{ type = "gain", track = "grace" }]'


def praying(sheet, *powers):
    return [hero(sheet, "monastery", *powers), spent(powers[0])]


@pytest.mark.parametrize(
    ("table", "steps", "is_asked", "content"),
    [
        ([hero(), here("curse")], LOST, False, None),
        ([hero(grace=0), here("lich")], ("attack lich", "concede"), False, None),
        ([hero(), here("curse")], WON, False, None),
        ([rogue("contacts", secrecy=1), here("curse")], LOST, False, None),
        ([rogue("contacts", secrecy=0), here("spies")], ("attack spies", "concede"), False, None),
        ([hero(items=["key"]), rogue(seat=1), here("curse")], LOST, False, None),
        ([hero("knight", "forest", "oath_of_purging"), active("oath_of_purging"), here("curse")],
         WON, False, None),
        ([rogue("stealth", grace=1), here("curse")], LOST, True, None),
        ([rogue("contacts", secrecy=0), here("corruption")], ("attack corruption", "fight", 6),
         True, None),
        ([rogue(), hero(seat=1, items=["treasure_chest"]), here("curse")], LOST, True, None),
        ([hero(), here("evil_presence")], ("attack evil_presence", "concede"), True, None),
        ([hero(items=["key"]), here("curse")], WON, True,
         ability("items.key", f'when = "blight_destroyed", {GAIN}')),
        ([hero(), here("curse")], LOST, True,
         ability("powers.calm", 'value = "waive_secrecy"', key="shared_modifiers")),
        # Hide.
        ([hero("seer", "forest", "dowse", secrecy=2), spent("dowse")], ("hide",), False, None),
        ([rogue("contacts", secrecy=5)], ("hide",), False, None),
        ([rogue("contacts", secrecy=4), spent("contacts")], ("hide",), True, None),
        ([hero("acolyte", "forest", "false_life", grace=1, secrecy=2)], ("hide",), False, None),
        ([*PIETY], ("hide",), False, None),
        ([*PIETY, spent("censure")], ("hide",), True, None),
        ([hero("acolyte", "forest", "false_life", grace=1), *BLESSED], ("hide",), True, None),
        ([hero("acolyte", "forest", "dark_veil"), *BLESSED], ("hide",), False, None),
        ([hero("knight", "forest", "charge"), spent("charge")], ("hide",), True,
         ability("powers.charge", ON_HIDING)),
        ([hero("knight", "forest", "charge"), spent("charge"), here("spies")], ("hide",), True,
         ability("blights.spies", ON_HIDING)),
        # Pray.
        (praying("knight", "charge"), ("pray",), False, None),
        (praying("seer", "dowse"), ("pray",), False, None),
        (praying("knight", "holy_mantle"), ("pray",), True, None),
        (praying("priest", "calm"), ("pray",), True, None),
        (praying("priest", "blessing_of_faith"), ("pray",), True, None),
        (praying("druid", "wolf_form"), ("pray",), True, None),
        (praying("scholar", "preparation"), ("pray",), True, None),
        (praying("scholar", "foresight", "preparation"), ("pray",), True, None),
        ([hero("scholar", "monastery", "foresight")], ("pray",), False, None),
        ([hero("priest", "monastery", "miracle", grace=0)], ("pray",), False, None),
    ],
)  # fmt: skip
def test_an_order_is_asked_for_unless_it_makes_no_difference(table, steps, is_asked, content):
    game, ordered = (
        play_phase(spec, "action", *table, dn.give_turn(), content=content)
        for spec in (dn.GAME, ALWAYS_ORDERED)
    )
    if not is_asked:
        assert endings(game, steps) == endings(ordered, steps)
    for step in steps:
        game.apply(str(step))
    assert (game.decision.kind == "order") == is_asked


def test_a_loss_at_the_start_of_a_turn_waits_for_an_ability_of_that_moment():
    table = hero(at="ruins", items=["relic", "ghost_mail"]), dn.give_turn()
    assert play_phase(dn.GAME, "start", *table).offered("resolve") == ["necromancer", "relic"]
