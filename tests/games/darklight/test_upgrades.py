"""What an old save took for granted, and which questions it cannot have been waiting at."""

import json
import lzma
from copy import deepcopy
from pathlib import Path
from types import SimpleNamespace

import pytest

import tabletop_engine as tt
from tabletop_engine.core import Table
from tabletop_engine.core.content.codec import plain
from tabletop_engine.core.storage.save_format import checksum
from tabletop_engine.games import darklight as dl
from tests.games.test_released import without_new_fields

from .table import accursed, attacks, beyond, cards, dead, door, dungeon, foe, line, start, turn

UPGRADES = dl.GAME.upgrades
HEART = dungeon(heart=1), dead(2)


def table_of(game):
    return Table(game.state, game.content, game.options, game.decision)


def is_old(game):
    return UPGRADES.asked_in_format_1(game.decision, table_of(game))


def taken_for_granted(game):
    return str(UPGRADES.taken_for_granted[game.decision.kind](table_of(game)))


def test_a_cleave_went_on_by_itself():
    table = accursed(0, equipped=("greataxe",)), foe("crawler", (2, 3), (3, 3), (3, 4))
    game = attacks(0, *table, rolls=[6, 6]).choose("attack crawler_1 greataxe")
    assert (is_old(game), taken_for_granted(game)) == (True, "pass")
    game.choose("cleave clockwise")
    assert (is_old(game), taken_for_granted(game)) == (False, "cleave clockwise")


def test_a_light_stayed_where_it_was_aimed():
    game = turn(1, beyond, accursed(2, (2, -1)), foe("lurker", (2, -3)))
    assert (is_old(game), taken_for_granted(game)) == (False, "room 1")
    game = attacks(2).choose("move 0 4")
    assert (is_old(game), taken_for_granted(game)) == (True, "None")


def test_the_heart_was_not_offered_before_a_turns_first_action_or_a_harmless_room():
    game = attacks(1, *HEART)
    assert [is_old(game), is_old(game.choose("pass"))] == [True, False]
    assert is_old(game.choose("pass")) and is_old(game.choose("move 0 1"))
    for content in (None, cards(dungeon__corridor={"do": [line("wounds", amount=1)]})):
        game = start("exploration", *HEART, door(), draws=["any_card", "corridor"], content=content)
        olds = [is_old(game), is_old(game.choose("pass")), is_old(game.choose("pass"))]
        assert olds == [True, content is not None, False]


@pytest.mark.parametrize(
    ("belt", "table", "old"),
    [
        ("bandages", [accursed(0, wounds=1)], False),
        ("bandages", [accursed(1, (2, 1), wounds=1)], True),
        ("oil_flask", [], True),
        ("bandages", [accursed(0, wounds=1), foe("lurker", (2, 1))], True),
        ("bandages", [accursed(0, wounds=1), foe("lurker", (1, 4))], True),
        ("bandages", [accursed(0, wounds=1), foe("lurker", (1, 2))], False),
        ("bandages", [accursed(0, wounds=1), accursed(1, (2, 0)), foe("lurker", (2, 1))], False),
    ],
)
def test_a_second_move_ended_the_turn_unless_it_changed_something(belt, table, old):
    game = turn(0, accursed(0, (2, 6), belt=(belt,)), *table).choose("move 0 -3", "move 0 -1")
    assert is_old(game.expect("end_of_turn")) == old


def test_the_end_of_a_turn_was_asked_after_an_attack():
    table = accursed(1, wounds=1, belt=("bandages",)), foe("skorn_brute", (2, 0))
    game = attacks(1, *table, rolls=[1, 1]).choose(
        "move 0 1", *["attack skorn_brute_1 shortbow"] * 2
    )
    assert is_old(game.expect("end_of_turn"))


def test_a_save_whose_veteran_knows_a_spell_twice_opens():
    veteran = {"sheet": "blood_witch", "spells": ["pyre"]}
    save = tt.dumps(tt.new_game("darklight", 1, players=1, veterans=[veteran]))
    data = json.loads(save.replace('["pyre"]', '["pyre","pyre"]')) | {"revision": 0}
    game = tt.loads(json.dumps(data | {"checksum": checksum(data)}))
    assert game.state.party[0].spells == ("pyre",)


OLD_SAVES = json.loads(lzma.decompress(Path(__file__).with_name("corrected.json.xz").read_bytes()))


@pytest.mark.filterwarnings("error", "ignore:The built-in content")
@pytest.mark.parametrize("old", OLD_SAVES, ids=range(len(OLD_SAVES)))
def test_a_save_from_the_middle_of_a_corrected_effect_opens_on_its_table(old):
    """Made at 057e4c9, each with the question and the table that it stood at."""
    text, seat, kind, table = old
    game = tt.loads(text)
    assert (game.decision.seat, game.decision.kind) == (seat, kind)
    assert without_new_fields(plain(game.state, ordered=True), table) == table
    while game.state.dungeon.uncorrected:
        game.apply(game.legal_actions()[-1])
    game.check_invariants()


def heart_before(what, number=0):
    return SimpleNamespace(kind="heart", about=dl.Concerning(what, "", number))


def test_the_heart_was_offered_before_a_volley_only_if_someone_was_dead_or_might_die():
    def offered(*table):
        game = turn("skorn_hunter", dungeon(heart=1), foe("skorn_hunter", (2, 0)), *table)
        at = table_of(game)
        at.state.dungeon.acting = "skorn_hunter"
        volley = heart_before("volley")
        return UPGRADES.asked_in_format_1(volley, at)

    # A Critical Hit deals 6 + 2, less the Knight's Endurance of 4. He has 16 Health.
    assert offered(accursed(0, (2, 4), wounds=12))
    assert not offered(accursed(0, (2, 4), wounds=11))
    assert not offered(accursed(0, (2, 4), wounds=11), foe("lurker_scout", (5, 0)))
    assert offered(dead(2))


def test_the_heart_was_not_offered_before_an_action_outside_a_turn():
    game = start("round_end", *HEART)
    for what, number in (("action", 0), ("hit", 1)):
        asked = heart_before(what, number)
        assert not UPGRADES.asked_in_format_1(asked, table_of(game))


@pytest.mark.parametrize(
    ("change", "wrapped"),
    [
        ({"tape": [1]}, True),
        ({}, False),
        ({"stack": [{"type": "volley"}]}, True),
        ({"stack": [{"type": "finish"}]}, False),
        ({"stack": [], "tape": [1]}, False),
        ({"tape": [1], "state": {"place": "journey", "party": []}}, False),
        ({"tape": [1], "table": {"party": []}}, False),
    ],
)
def test_only_an_effect_under_way_in_a_dungeon_is_finished_by_the_old_rules(change, wrapped):
    state = {"place": "quest", "party": []}
    save = {"options": {}, "state": state, "table": None, "tape": [], "stack": [{"type": "act"}]}
    save |= deepcopy(change)
    for migrate in UPGRADES.migrations:
        migrate(save)
    assert any(each["type"] == "uncorrected" for each in save["stack"]) == wrapped


def test_a_spell_known_twice_is_known_once_on_a_saves_table_too():
    table = {"party": [{"spells": ["pyre", "pyre"]}]}
    for migrate in UPGRADES.migrations:
        migrate({"options": {}, "state": {"party": []}, "table": table, "stack": []})
    assert table["party"][0]["spells"] == ["pyre"]
