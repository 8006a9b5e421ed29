"""An arranged table that no game could reach is refused, with the value that is wrong."""

import pytest
from attrs import evolve

import tabletop_engine as tt
from tabletop_engine.core import Binding, Concealed, Table
from tabletop_engine.core.play.invariants import check_invariants
from tabletop_engine.games import darklight as dl
from tabletop_engine.testing import scenario, table_with

from .table import KNIGHT, accursed, campaign, dungeon, foe, lying, start, turn


def layout(**changes):
    return lambda state: setattr(state.dungeon, "layout", evolve(state.dungeon.layout, **changes))


SOUTH = dl.Archway(((2, 8), (3, 8)), (0, -1), 0, "", 1)
ADRIFT = dl.Archway(((2, -1), (3, -1)), (0, -1), 0, "regular_door")
NO_WAY = dl.Boulder((2, 2), (0, 0), Binding(0))
IMPOSSIBLE = [
    ("seats", "accursed_3", accursed(0, id="accursed_3")),
    ("seats", "nobody alive", [accursed(seat, status="lost") for seat in range(4)]),
    ("seats", "leader = -1", table_with(leader=-1)),
    ("seats", "'outcast', 'outcast'", accursed(0, sheet="outcast")),
    ("sheets-name-cards", "'longswrd'.*longsword", accursed(0, inventory=("longswrd",))),
    ("sheets-name-cards", "'pyre', 'pyre'", accursed(3, spells=("pyre", "pyre"))),
    ("sheets-name-cards", "'dawn'", accursed(0, boons=(dl.Boon("armour", 1, "dawn"),))),
    ("sheets-name-cards", "souls = -1", accursed(0, trophies=(("lurker", -1),))),
    ("tracks-in-range", "stamina = -1", accursed(0, stamina=-1)),
    ("tracks-in-range", "source = 31", accursed(3, source=31)),
    ("tracks-in-range", r"\(0, 0, 5\)", accursed(0, needs_met=(0, 0, 5))),
    ("tracks-in-range", "no Injury.*accursed_1", accursed(1, status="dead")),
    ("tracks-in-range", "healed = 2", accursed(1, healed=2)),
    ("monsters-named", "two Monsters.*lurker_1", foe("lurker", (0, 0), (1, 1), id="lurker_1")),
    ("monsters-named", "crawler_1", foe("lurker", (0, 0), id="crawler_1")),
    ("monsters-named", "level = 0", foe("lurker", (0, 0), level=0)),
    ("monsters-named", "poison = -1", foe("lurker", (0, 0), poison=-1)),
    ("place-fits-phase", "place = 'journey'", dl.start_journey()),
    ("place-fits-phase", "outlasts", dungeon(turn=dl.Turn(0), acting=KNIGHT, acted=(KNIGHT,))),
    ("quest-record", "round = -1", dungeon(round=-1)),
    ("quest-record", "revealed = 2", dungeon(revealed=2)),
    ("quest-record", "level = 0", dungeon(level=0)),
    ("quest-record", "party_size = 0", dungeon(party_size=0)),
    ("quest-record", "'lurkr'", dungeon(slain=("lurkr",))),
    ("quest-record", "spoils", dungeon(spoils=("loot",))),
    ("things-on-tiles", "focus = 2", dungeon(focus=2)),
    ("things-on-tiles", "tile=2", lying("chests", dl.FACE_DOWN, tile=2)),
    ("things-on-tiles", "'idle'", lying("fixtures", "idle")),
    ("things-on-tiles", "archway = 0", dungeon(piles={0: (0,)})),
    ("things-on-tiles", "Boulder", dungeon(boulders=(NO_WAY,))),
    ("things-on-tiles", "off the map", dungeon(boulders=(dl.Boulder((9, 9), (0, 1), Binding(0)),))),
    ("things-on-tiles", "'lever'", dungeon(marks=(dl.Mark(1, "lever", (0, 0)),))),
    (
        "sheets-name-cards",
        "stacks",
        accursed(0, boons=(dl.Boon("armour", 1, "quest", "aegis"),) * 2),
    ),
    ("map-connected", r"obstacle.*\(9, 9\)", layout(blocked=((9, 9),))),
    ("map-connected", "does not touch tile 0", layout(archways=(SOUTH, ADRIFT))),
    ("turn-record", "acted twice", dungeon(acted=(KNIGHT, KNIGHT))),
    ("turn-record", "acting = 'accursed_0'", dungeon(acting=KNIGHT)),
    ("turn-record", "preparing = 4", dungeon(preparing=4)),
    ("campaign-record", "day = 1001", campaign(day=1001)),
    ("campaign-record", "clock = -1", table_with(clock=-1)),
    ("campaign-record", "'awakning'", campaign(next_quest="awakning")),
    ("campaign-record", "number = 0", campaign(here=0)),
    ("campaign-record", "Reputation", campaign(settlements=(dl.Settlement("A", "town", (0,)),))),
    ("campaign-record", r"seats = \(4,\)", campaign(inside=(4,))),
    ("chests-conserved", "opened.*loot", lying("chests", "loot")),
    ("concealed-bounds", "marker", dungeon(marker=Concealed(3, 4, 12))),
]


@pytest.mark.parametrize(("name", "says", "change"), IMPOSSIBLE, ids=range(len(IMPOSSIBLE)))
def test_an_impossible_table_is_refused(name, says, change):
    with pytest.raises(tt.TabletopError, match=f"invariant.{name}: .*{says}"):
        start("darkness", *(change if isinstance(change, list) else [change]))


@pytest.mark.parametrize(
    ("says", "fields"),
    [
        ("another's", {"seat": 1}),
        ("movement=-1", {"movement": -1}),
        ("'lurker_2'", {"threats": ("lurker_2",)}),
        ("'thrown'", {"attacks": (("thrown", "sling"),)}),
        ("Threatens twice", {"threats": ("lurker_1",) * 2}),
    ],
)
def test_an_impossible_turn_is_refused(says, fields):
    game = turn(0, accursed(0, (2, 4)), foe("lurker", (2, 3)))
    state = game.state
    state.dungeon.turn = evolve(state.dungeon.turn, **fields)
    with pytest.raises(tt.TabletopError, match=f"invariant.turn-record: .*{says}"):
        check_invariants(dl.GAME.invariants, Table(state, game.content, game.options))


@pytest.mark.parametrize(
    ("helper", "says"),
    [
        (dl.place_monster("lurkr", (0, 0)), "place_monster: 'lurkr'.*lurker"),
        (dl.place_accursed(seat=4), "place_accursed: the seats are 0 to 3, not 4"),
        (dl.leave_turns_to("lurkr"), "leave_turns_to: 'lurkr'.*lurker"),
        (dl.leave_turns_to("accursed_4"), "leave_turns_to: 'accursed_4'"),
        (dl.start_journey("hamlt"), "start_journey: 'hamlt'.*hamlet"),
        (dl.enter_settlement("town", ["heeler"]), "enter_settlement: 'heeler'.*healer"),
    ],
    ids=range(6),
)
def test_a_helper_names_an_unknown_id(helper, says):
    with pytest.raises(tt.SetupError, match=says):
        start("darkness", helper)


def test_a_turn_can_be_left_to_a_type_that_is_placed_afterwards():
    game = start("turns", dl.leave_turns_to("crawler_egg"), foe("crawler_egg", (0, 0)))
    assert [each.figure for each in game.happened(dl.TurnBegan)] == ["crawler_egg"]


def test_a_quiet_custom_dungeon_has_its_obstacles():
    cellar = {"dark_master": True, "custom_dungeon": "the_cellar"}
    assert (3, 0) not in dl.board(scenario("darklight", **cellar)).walkable
    with pytest.raises(tt.TabletopError, match=r"barrel on \(3, 0\) blocks nothing"):
        scenario("darklight", layout(blocked=()), **cellar)
