"""Each invariant objects to a table, or a change, that breaks it."""

import gc

import pytest

from tabletop_engine.core import PhasePlayed, Transition
from tabletop_engine.core.base.errors import InvariantError
from tabletop_engine.core.flow.log import Log
from tabletop_engine.core.play.invariants import check_invariants
from tabletop_engine.games import light_in_the_dark as lid
from tabletop_engine.testing import table_with

from .table import MISS, QUESTS, card, enemy, fight, hero, move

FAULTS = [
    ("terrain-conserved", table_with(buried=())),
    ("map-grid", card("01", 2, 0)),
    ("map-grid", card("01", 0, 0)),
    ("map-grid", table_with(layout=())),
    ("boss-late", table_with(layout=(("17", 0, 0),))),
    ("one-boss", enemy("red_captain", "f")),
    ("enemy-cards-conserved", lambda state: state.enemy_deck.discard("wolf")),
    ("item-cards-conserved", hero("a", "firesword")),
    ("enemy-tokens-conserved", enemy("wolf", "f")),
    ("herbs-conserved", hero(herbs=1)),
    ("village-and-item-tokens-conserved", table_with(villages=("00.f",))),
    ("village-and-item-tokens-conserved", table_with(items=("00.f",))),
    ("tokens-on-icons", table_with(herbs=("00.f",))),
    ("one-figure-per-space", enemy("wolf", "a")),
    ("one-figure-per-space", table_with(villages=("00.a",))),
    ("item-limit", hero("a", "herb_mix", "herb_mix", "herb_mix")),
    ("item-uses", lambda state: lid.give_item(state, "warcharm", 2)),
    ("stats-in-range", hero(speed=0)),
    ("stats-in-range", hero(health=9)),
    ("modifier-range", table_with(modifier=1)),
    ("time-forward", table_with(round=21)),
    ("renown-accounted", table_with(renown=1)),
    ("action-budget", table_with(moves_left=4)),
    ("action-budget", table_with(scopes=[lid.MoveAction(spent=-1)])),
    ("in-progress", table_with(scopes=[lid.MoveAction(), lid.MoveAction()])),
    ("in-progress", table_with(scopes=[lid.EnemyPhase(("00.f", "00.f"))])),
    ("in-progress", table_with(scopes=[lid.Combat("00.b", "wolf", 99)])),
    ("in-progress", table_with(scopes=[lid.Combat("00.b", "wolf", 1, white=(7, 1))])),
    ("in-progress", table_with(deeds=("dance",))),
    ("in-progress", table_with(records=(lid.Record("warden", "victory", 20, "easy", "ok"),))),
]


def checks(name, on=None):
    return [i for i in lid.GAME.invariants if i.id == f"invariant.{name}" and i.on is on]


@pytest.mark.parametrize(("name", "spoil"), FAULTS)
def test_a_broken_table_is_caught(name, spoil):
    now = move().table()
    check_invariants(checks(name), now)
    spoil(now.state)
    with pytest.raises(InvariantError, match=name):
        check_invariants(checks(name), now)


def spanning(event, *children):
    log = Log()
    log.begin(event, None)
    for child in children:
        log.begin(child, None)
        log.end(None)
    return event


def set_enemy_health(health):
    return lambda state: setattr(state.current(lid.Combat), "health", health)


@pytest.mark.parametrize(
    ("name", "event", "change"),
    [
        ("map-grid", PhasePlayed("round"), table_with(layout=(("00", 1, 0),))),
        ("tokens-on-icons", PhasePlayed("end_of_round"), table_with(herbs=("00.f",))),
        ("no-idle-adjacency", PhasePlayed("move_action"), table_with()),
        ("no-idle-adjacency", lid.EnemyMoved("wolf", "00.f", "00.e"), table_with()),
        (
            "action-budget",
            spanning(PhasePlayed("hero"), *[PhasePlayed("move_action")] * 4),
            table_with(),
        ),
        (
            "action-budget",
            spanning(PhasePlayed("move_action"), lid.HerbTaken(""), lid.Engaged("", "")),
            table_with(),
        ),
        (
            "one-damage-per-combat-round",
            spanning(lid.CombatRoundFought("giant"), lid.Compared(9, 2)),
            set_enemy_health(1),
        ),
        ("enemy-health", lid.CombatRoundFought("giant"), set_enemy_health(4)),
        ("time-forward", PhasePlayed("round"), table_with(round=10)),
        ("renown-accounted", PhasePlayed("round"), table_with(completed=QUESTS[:1])),
    ],
)
def test_a_broken_change_is_caught(name, event, change):
    game = fight(enemy("giant", "b"), table_with(round=8), rolls=MISS)
    before, after = game.clone().state, game.clone().state
    change(after)
    with pytest.raises(InvariantError, match=name):
        for check in checks(name, type(event)):
            if not check.phases or event.name in check.phases:
                check(Transition(event, before, after, game.content, game.options))


@pytest.mark.parametrize(
    ("cached", "key", "message"),
    [
        (lambda now: lid.board(now).strength, "00.a", "a stale board"),
        (lambda now: lid.distances(now, "00.a"), "00.b", "stale distances from 00.a"),
        (lid.distances_onward, "00.b", "stale distances onward"),
    ],
)
def test_a_stale_cache_is_caught(cached, key, message, monkeypatch):
    now = move().table()
    lid.GAME.check_caches(now)
    (behind_the_read_only_view,) = gc.get_referents(cached(now))
    monkeypatch.setitem(behind_the_read_only_view, key, 50)
    with pytest.raises(InvariantError, match=message):
        lid.GAME.check_caches(now)
