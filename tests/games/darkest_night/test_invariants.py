"""Each invariant of a table objects to one that breaks it, and says what is wrong."""

import pytest

import tabletop_engine as tt
from tabletop_engine.core import Binding, Lasting, Modifier, set_fields
from tabletop_engine.core.play.invariants import check_invariants
from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import table_with

from .table import PARTY, hero, start


def knight(**fields):
    return lambda state: set_fields(state.heroes[0], **fields)


def turn(**fields):
    return lambda state: set_fields(state.scopes[0], **fields)


def within(*scopes):
    return lambda state: state.scopes.extend(scopes)


def lich(**fields):
    return dn.Combat(0, "lich", **fields)


def granted(value="all_dice", until="turn", seat=0, source="charge", target=""):
    effect = Lasting(Modifier(value=value, add=1), Binding(seat, source, target), until)
    return table_with(lasting=(effect,))


def charge_on(target, blight=""):
    return table_with(active={"charge": dn.Active(0, target, blight)})


FAULTS = [
    ("blight-cap", "forest has 5", dn.place_blights("forest", *["spies"] * 5)),
    ("blight-conservation", "kind = 'curse', out = 1", dn.place_blights("forest", "curse")),
    ("blight-conservation", "other counters", lambda state: state.stock.update(ghost=1)),
    ("item-conservation", "kind = 'key', out = 0", knight(items=())),
    ("relic-conservation", "found = 1", table_with(stored=("relic",))),
    ("relic-one-per-hero", "knight", knight(items=("relic", "relic"))),
    ("power-conservation", "vines", table_with(drawn_powers=("vines",))),
    ("exhausted-cards", "sprint", table_with(exhausted=("sprint",))),
    ("exhausted-cards", "magic_mask", table_with(exhausted=("magic_mask",))),
    ("exhausted-cards", "key", table_with(exhausted=("key",))),
    ("exhausted-cards", "twice", table_with(exhausted=("charge", "charge"))),
    ("necromancer-hand", "cards = 1", lambda state: state.hand.add("map", "map_1")),
    ("necromancer-hand", "seen_by = 1", lambda state: set_fields(state.hand, seen_by=1)),
    ("tracks-non-negative", "grace = -1", knight(grace=-1)),
    ("tracks-non-negative", "secrecy = -1", knight(secrecy=-1)),
    ("replacements", "nobody died", knight(sheet="")),
    ("replacements", "holds cards", knight(sheet="", replacement=True)),
    ("replacements", "replaces nobody", knight(newcomer=True)),
    ("replacements", "turn to come", knight(newcomer=True, replacement=True, waiting=True)),
    ("replacements", "bard", table_with(appeared=(*PARTY, "bard"))),
    ("replacements", "too soon", table_with(appeared=(*PARTY, "seer"))),
    ("replacements", "hero = 'knight'", table_with(appeared=PARTY[1:])),
    ("turns-per-round", "round = -1", table_with(round=-1)),
    ("dice", "saved dice", knight(saved_dice=(3, 7))),
    ("dice", "foretold", knight(foretold=-1)),
    ("one-target", "target = 'wizard'", charge_on("wizard")),
    ("one-target", "target = ''", charge_on("")),
    ("one-target", "ghost", charge_on("forest", "ghost")),
    ("one-target", "spies", charge_on("knight", "spies")),
    ("locked-items-stay", "not held", knight(locked=("relic",))),
    ("locked-items-stay", "basic item", knight(locked=("key",))),
    ("locked-items-stay", "twice", knight(locked=("blood_ring", "blood_ring"))),
    ("turn-in-progress", "lies within", within(dn.Turn(1))),
    ("turn-in-progress", "lies within", within(dn.NecromancerTurn())),
    ("turn-in-progress", "twice", within(dn.EventsDue(1), dn.EventsDue(1))),
    ("turn-in-progress", "seat = 4", turn(seat=4)),
    ("turn-in-progress", "waits", knight(waiting=True)),
    ("turn-in-progress", "forest", turn(left_monastery=False)),
    ("turn-in-progress", "in the Necromancer's", table_with(phases=["round", "necromancer"])),
    ("turn-in-progress", "in a hero's", table_with(scopes=[dn.NecromancerTurn()])),
    ("turn-in-progress", "roll = 7", table_with(scopes=[dn.NecromancerTurn(7)], phases=[])),
    ("turn-in-progress", "count = -1", within(dn.EventsDue(-1))),
    ("turn-in-progress", "altar", table_with(drawn_events=("altar",))),
    ("combat-in-progress", "seat = -1", within(dn.Combat(-1, "lich"))),
    ("combat-in-progress", "dragon", within(dn.Combat(0, "dragon"))),
    ("combat-in-progress", "no such enemy", within(lich(blights=("spies",), attacker=True))),
    ("combat-in-progress", "ghost", within(dn.Combat(0, "", ("ghost",), attacker=True))),
    ("combat-in-progress", "blight attacks", within(dn.Combat(0, "", ("spies",)))),
    ("combat-in-progress", "extra_dice = 1", within(lich(extra_dice=1))),
    ("combat-in-progress", "mode = 'elude'", within(lich(attacker=True, mode="elude"))),
    ("combat-in-progress", "charge", within(lich(mode="elude", tactic="charge"))),
    ("combat-in-progress", "luck", within(lich(forgone=("luck",)))),
    ("combat-in-progress", "no such face", within(lich(mode="fight", dice=(0,)))),
    ("combat-in-progress", "neither", within(lich(dice=(3,)))),
    ("combat-in-progress", "successes = 2", within(lich(mode="fight", dice=(6,), successes=2))),
    ("roll-in-progress", "seat = 9", within(dn.Roll(9, "pray", 4, 2))),
    ("roll-in-progress", "dance", within(dn.Roll(0, "dance", 4, 2))),
    ("roll-in-progress", "no such face", within(dn.Roll(0, "pray", 4, 2, dice=(7, 1)))),
    ("roll-in-progress", "combat's", within(lich(mode="elude"), dn.Roll(0, "fight", 4, 1))),
    ("roll-in-progress", "first_die = 1", within(dn.Roll(0, "pray", 4, 2, first_die=1))),
    ("roll-in-progress", "each_die = 1", within(dn.Roll(0, "search", 4, 1, each_die=1))),
    ("roll-in-progress", "no dice", within(dn.Roll(0, "search", 4, 1, predicted=True))),
    ("passing-effects", "seat = 7", table_with(marks=(dn.Mark("ignored", 7, "forest", "spies"),))),
    ("passing-effects", "moon", table_with(marks=(dn.Mark("weakened", 0, "moon", "spies"),))),
    ("passing-effects", "seat = 4", granted(seat=4)),
    ("passing-effects", "luck", granted("luck")),
    ("passing-effects", "next_turn 1", granted(until="next_turn 1")),
    ("passing-effects", "wand", granted(source="wand")),
    ("passing-effects", "rogue", granted(target="rogue")),
]


def refuses(table, spoil, name, words):
    checks = [each for each in dn.GAME.invariants if each.id == f"invariant.{name}"]
    check_invariants(checks, table)
    spoil(table.state)
    with pytest.raises(tt.InvariantError, match=f"{name}: .*{words}"):
        check_invariants(checks, table)


@pytest.mark.parametrize(("name", "words", "spoil"), FAULTS)
def test_a_broken_table_is_caught(name, words, spoil):
    game = start("action", hero("knight", "forest", "charge", items=["key", "blood_ring"]))
    refuses(game.table(), spoil, name, words)


def test_the_necromancer_player_knows_the_hand_and_no_seat_beyond_does():
    def shown_to_a_sixth_seat(state):
        state.hand.reveal(1 << 5)

    table = start("action", necromancer_player=True).table()
    refuses(table, shown_to_a_sixth_seat, "necromancer-hand", "seen_by = 48")
