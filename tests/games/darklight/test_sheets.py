"""A character's values, new Accursed, changes of equipment, and Quests' tasks."""

import pytest
from attrs import evolve

import tabletop_engine as tt
from tabletop_engine.core import Binding, Table
from tabletop_engine.games import darklight as dl
from tabletop_engine.games.darklight.checks.settings import NOT_FOR_MONSTERS
from tabletop_engine.games.darklight.queries.sheets import ability_dice, group_level

from .table import (
    CONTENT,
    Box,
    accursed,
    beyond,
    cards,
    dead,
    dungeon,
    foe,
    lying,
    party,
    prepare,
    room,
    rule,
    start,
    stats,
    value,
)

BOX = Box()
MIGHT = BOX.item("trinket", bonus={"strength": 2}, requires={"strength": 5})
PLATE = BOX.item("body", bonus={"armour": 2, "health": 3}, keywords=["heavy_armour", "catalyst"])
ANVIL = BOX.item("head", weight=9)
TABLE = tt.new_game("darklight")


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"level": 3, "severe_wounds": 1}, {"health": 16 + 2 * 2 - 1}),
        ({"training": ("mind", "mind"), "insanity": 5}, {"mind": 2 + 2 - 1, "weight_limit": 13}),
        ({"insanity": 4}, {"mind": 2, "distressed": False}),
        ({"boons": stats(armour=-9, evasion=-9, belt=-9)}, {"armour": 0, "evasion": 0, "belt": 0}),
        ({"boons": stats(movement=20, health=-20)}, {"movement": 12, "health": 1}),
        ({"injuries": ("weak_heart",) * 2}, {"health": 12}),
        ({"injuries": ("weak_heart",) * 2, "status": "dead"}, {"health": 14}),
        ({"equipped": (PLATE,)}, {"armour": 6, "health": 19, "casting": -3, "catalyst": True}),
        ({"equipped": (PLATE,), "status": "dead"}, {"armour": 4, "health": 19, "catalyst": False}),
    ],
)
def test_an_accurseds_values(fields, expected):
    game = tt.new_game("darklight", content=BOX.pack)
    have = dl.values(game, dl.Accursed(id="", seat=0, sheet="black_knight", **fields))
    assert {name: have[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("kind", "adds", "expected"),
    [
        (
            "lurker",
            {"armour": 1, "strength": -9},
            {"armour": 6, "strength": 0, "ranged_attacks": 0},
        ),
        ("lurker", {"health": -9, "movement": -9}, {"health": 1, "movement": 0}),
        ("lurker", {"movement": 20}, {"movement": 12}),
        ("crawler_egg", {"movement": 2}, {"movement": 0}),
    ],
)
def test_a_monsters_values(kind, adds, expected):
    have = dl.values(TABLE, dl.Monster(id="", kind=kind, boons=stats(**adds)))
    assert {name: have[name] for name in expected} == expected


@rule("level.monster-attributes", "level.group-level", "ability.attribute-bonus")
def test_levels_past_the_table_lost_accursed_and_whole_bonuses():
    lurker = CONTENT.monsters["lurker"]
    assert [lurker.at_level(n) for n in (1, 99)] == [lurker.levels[0], lurker.levels[-1]]
    knight = dl.Accursed(id="", seat=0, sheet="black_knight")
    state = evolve(TABLE.state, party=[knight, evolve(knight, level=9, status="lost")])
    assert group_level(Table(state, CONTENT, TABLE.options)) == 1
    assert ability_dice(TABLE, knight, "climbing") == (4 + 2) // 2


def test_the_keywords_fix_the_choices_of_set_up():
    belts = {"blood_witch": ["serum"], "black_knight": ["serum"] * 2}
    fixed = {"accursed": ["black_knight", "blood_witch"], "starting_spells": ["pyre"]}
    game = tt.new_game("darklight", 1, players=2, leader=1, starting_consumables=belts, **fixed)
    assert "pick pyre" not in map(str, game.legal_actions())
    for choice in ("pick gale", "pick bandages"):
        game.apply(choice)
    assert (game.decision.kind, game.state.leader) == ("start_square", 1)
    assert (party(game, "spells"), party(game, "belt")[1]) == (
        [(), ("pyre", "gale")],
        ("serum", "bandages"),
    )


def veterans(*sheets, **more):
    return tt.new_game("darklight", 1, veterans=sheets, players=len(sheets), leader=0, **more)


@rule("quest.basic-game-length", "item.requirement-to-equip")
def test_a_veteran_wears_what_they_can_and_keeps_the_rest():
    worn = ["greataxe", "iron_helm", "sallet"]
    game = veterans({"sheet": "outcast", "equipped": worn, "belt": ["serum"] * 5, "souls": 3})
    outcast = game.state.party[0]
    assert (outcast.equipped, outcast.inventory) == (("iron_helm",), ("greataxe", "sallet"))
    assert (len(outcast.belt), outcast.souls, game.decision.kind) == (4, 3, "start_square")


@rule("sheet.duplicate-items")
def test_a_veterans_second_copy_is_on_a_blank_card_and_they_have_no_budget():
    two = [{"sheet": "outcast", "inventory": ["sling"]}] * 2
    game = veterans(*two, blank_cards=True, dark_master=True, starting_budget=True)
    assert (game.state.copies, party(game, "crowns")) == (("sling",), [0, 0])


def test_only_survivors_become_veterans():
    game = start("channelling", accursed(1, status="lost", equipped=()), players=2)
    assert [each["sheet"] for each in dl.veterans(game)] == ["black_knight"]


def test_a_veteran_who_is_lost_is_not_seated_again():
    lost = accursed(0, status="lost", equipped=())
    more = {"campaign": True, "veterans": [{"sheet": "outcast"}], "players": 2}
    assert "pick outcast" in start("recruitment", dl.leave_dungeon, lost, **more).labels


@rule("sheet.duplicate-items")
def test_a_discarded_copy_goes_to_no_deck():
    def copied(state):
        state.copies = ("maul",)

    table = (
        copied,
        accursed(
            0,
            inventory=("maul", "greataxe"),
            equipped=("ogre_knuckle", "tower_shield", "broken_sword"),
        ),
    )
    state = prepare(*table, blank_cards=True).choose("unequip ogre_knuckle", "discard maul").state
    assert (state.copies, state.loot.discards) == ((), [])


@rule("item.overweight-discard", "setup.heirloom")
def test_only_what_has_weight_is_discarded_and_as_often_as_need_be():
    table = accursed(
        0, equipped=("ogre_knuckle", "wolf_tooth"), inventory=(ANVIL, "sling", "hand_axe", "maul")
    )
    game = prepare(table, content=BOX.pack).choose("unequip ogre_knuckle")
    assert game.offered("discard") == [ANVIL, "hand_axe", "maul", "ogre_knuckle"]


@rule("item.requirement-lost")
def test_an_items_own_bonus_does_not_meet_its_requirement():
    table = accursed(
        0, equipped=("tower_shield",), inventory=(MIGHT,), boons=(dl.Boon("strength", 1, "round"),)
    )
    game = start("preparation", table, through="round_end", players=1, content=BOX.pack)
    assert value(game.choose(f"equip {MIGHT}", "pass"), 0, "strength") == 4 + 1 + 2
    assert party(game.pass_until(), "equipped") == [("tower_shield",)]


@rule("equip.one-per-slot", "equip.two-hands")
def test_what_can_be_equipped_and_what_makes_way():
    game = prepare(accursed(0, inventory=("bread", "sling"), equipped=("greataxe",)))
    assert game.offered("equip") == ["sling"]
    assert party(game.choose("equip sling"), "equipped")[0] == ("sling",)
    game = prepare(accursed(0, inventory=("iron_helm",), equipped=("broken_sword", "hand_axe")))
    assert len(party(game.choose("equip iron_helm"), "equipped")[0]) == 3


@rule("faith.cap")
def test_faith_falls_with_charisma():
    game = prepare(accursed(2, inventory=("iron_helm",), equipped=("fine_hat",), faith=10), seat=2)
    assert party(game.choose("equip iron_helm"), "faith")[2] == 8


@rule("archway.choose-room")
@pytest.mark.parametrize(("item", "kind"), [("lantern", "light"), ("iron_helm", "prepare")])
def test_a_light_that_is_equipped_on_an_archway_is_aimed(item, kind):
    game = prepare(accursed(2, (2, 8), inventory=(item,)), seat=2)
    game.choose(f"equip {item}").expect(kind, seat=2)
    road = start("journey_trade", dl.start_journey, accursed(0, inventory=(item,)), campaign=True)
    road.choose(f"equip {item}").expect("prepare")


@rule("trade.window", "trade.distance")
def test_the_dead_and_the_far_off_do_not_trade():
    game = prepare(beyond, dead(1), accursed(2, (2, -9)), accursed(3, (2, -3)))
    assert "trade" not in game.labels
    assert game.choose("pass").expect("prepare", seat=2).choose("trade").decision.about.partner == 3


def deal(*arrangements, **more):
    return prepare(*arrangements, **more).choose("trade", "seat 1")


@rule("trade.distance")
def test_a_deal_needs_something_in_it_and_the_partners_consent():
    game = deal(accursed(0, souls=3, belt=("serum",)), accursed(1, belt=("bandages",)))
    assert not {"pass", "give souls"} & set(game.labels)
    assert not {"give serum", "take bandages"} & set(
        game.choose("give serum", "take bandages").labels
    )
    assert party(game.choose("pass", "refuse"), "belt")[:2] == [("serum",), ("bandages",)]
    game.choose("trade", "seat 1", "give serum", "refuse").expect("prepare", seat=0)


@rule("trade.needs-room")
@pytest.mark.parametrize(
    ("fields", "steps", "fits"),
    [
        ({"inventory": (ANVIL,)}, ["give hand_axe"], True),
        ({"inventory": (ANVIL,)}, ["give broken_sword"], False),
        ({"inventory": (ANVIL,)}, ["give broken_sword", "take ragged_cloak"], True),
        ({"inventory": (ANVIL, "sling")}, [f"take {ANVIL}"], False),
        ({"belt": ("serum",) * 4}, ["give serum"], False),
        ({"belt": ("serum",) * 5, "equipped": ("bandolier",)}, ["take bandolier"], False),
        (
            {"belt": ("serum",) * 5, "equipped": ("bandolier",), "inventory": ("bandolier",)},
            ["take bandolier"],
            True,
        ),
    ],
)
def test_a_deal_must_leave_both_within_their_limits(fields, steps, fits):
    table = accursed(0, inventory=("hand_axe",), belt=("serum",)), accursed(1, **fields)
    if fields.get("inventory") == ("bandolier",):
        table += (lambda state: setattr(state, "copies", ("bandolier",)),)
    assert (
        "pass" in deal(*table, content=BOX.pack, blank_cards=True).choose(*steps).labels
    ) == fits


@rule("item.requirement-lost")
@pytest.mark.parametrize(("seat", "verb"), [(0, "give"), (1, "take")])
def test_what_a_traded_item_made_possible_is_unequipped(seat, verb):
    strong = accursed(seat, equipped=("ogre_knuckle", "greataxe"), boons=stats(strength=seat - 1))
    game = deal(strong).choose(f"{verb} ogre_knuckle", "pass", "agree")
    assert party(game, "inventory")[seat] == ("greataxe",)


@rule("channel.amount")
@pytest.mark.parametrize(("darkness", "source"), [(1, 0), (2, 3 + 2)])
def test_a_bonus_to_source_needs_some_to_be_channelled(darkness, source):
    game = start("channelling", dungeon(darkness=darkness), accursed(3, boons=stats(source=2)))
    assert [(e.seat, e.source) for e in game.happened(dl.Channelled)] == [(3, source)]
    assert not start("channelling", accursed(3, status="escaped")).happened(dl.Channelled)


@rule("channel.automatic")
def test_channelling_again_is_logged_only_where_it_differs():
    game = prepare(accursed(0, inventory=("bone_wand",))).choose("equip bone_wand", "pass")
    assert [each.seat for each in game.happened(dl.Channelled)] == [3, 0]


TASKS = dl.objectives
FOUND = dungeon(revealed=1)


@rule("custom.objective")
@pytest.mark.parametrize(
    ("task", "table", "progress"),
    [
        (TASKS.Discover(), [], 0),
        (TASKS.Discover(), [FOUND], 1),
        (TASKS.SlayAll(), [], 0),
        (TASKS.SlayAll(), [FOUND, foe("lurker", (0, 0))], 1 / 2),
        (TASKS.Slay("lurker", 2), [dungeon(slain=("lurker", "crawler"))], 1 / 2),
        (TASKS.Cull(2), [dungeon(slain=("lurker", "crawler"))], 2 / 8),
        (TASKS.Reach(), [room(blank=False), accursed(0, (0, 0)), dead(3)], 1 / 3),
        (TASKS.Clear("seal", 2), [dungeon(cleared=("seal", "idol"))], 1 / 2),
        (TASKS.Bring("relic", 2), [accursed(0, (0, 0), carrying=("relic",))], 1 / 4),
        (TASKS.Bring("relic", 2), [accursed(0, carrying=("relic", "survivor"))], 1 / 2),
        (TASKS.Bring("relic", 2), [lying("fixtures", "relic", "seal", tile=0)], 1 / 2),
        (TASKS.Bring("relic", 2), [lying("fixtures", "relic")], 0),
        (TASKS.Hold(4), [dungeon(round=3)], 0),
        (TASKS.Hold(4), [FOUND, dungeon(round=3)], 1 / 2),
    ],
)
def test_the_progress_of_a_task(task, table, progress):
    assert task.progress(start("channelling", *table)) == progress


def roomless(**fields):
    plain = {"custom": True, "prologue": "", "epilogue": "", "reward": [], "halves": [1, 0]}
    return BOX.add("quests", **plain, objective=[{"type": "discover"}], **fields)


NO_ROOM, SET_ROOM = roomless(), roomless(second_half=["crypt"])


@rule("custom.objective")
def test_a_quest_without_a_quest_room_counts_from_its_start_and_its_last_card():
    def explored(state):
        state.dungeon.piles, state.dungeon.round = {}, 2

    for quest, done in ((NO_ROOM, True), (SET_ROOM, False)):
        game = start("channelling", dark_master=True, custom_dungeon=quest, content=BOX.pack)
        table = Table(game.state, game.content, game.options)
        explored(table.state)
        tasks = TASKS.Discover(), TASKS.SlayAll(), TASKS.Hold(2)
        assert [task.holds(table, Binding(0)) for task in tasks] == [done] * 3
        assert TASKS.Hold(2).progress(table) == done


EVERY = dict.fromkeys(dl.cards.STATS, 1)
WORN = {stat: add for stat, add in EVERY.items() if stat not in ("casting", "source")}
BEASTLY = {stat: add for stat, add in EVERY.items() if stat not in NOT_FOR_MONSTERS}
SLOTS = ("hand", "head", "body", "feet", "trinket", "heirloom")
WEARABLE = {
    "medium_armour": {"casting": -2},
    "heavy_armour": {"casting": -3},
    "light": {"light": 1},
}
PERK = BOX.add("perks", bonus=BEASTLY)


def raised(have, bare):
    """By how much, with Endurance and Agility taken back out of Armour and Evasion."""
    adds = {stat: have[stat] - bare[stat] for stat in EVERY}
    adds["armour"] -= adds["endurance"]
    adds["evasion"] -= adds["agility"] * ("catalyst" in have)
    return {stat: add for stat, add in adds.items() if add}


@rule("sheet.attribute-total", "perk.roll")
@pytest.mark.parametrize(
    ("field", "card", "adds"),
    [
        *[("equipped", BOX.item(slot, bonus=EVERY), EVERY) for slot in SLOTS],
        *[
            ("equipped", BOX.item(slot, keywords=[word]), adds)
            for slot in SLOTS
            for word, adds in WEARABLE.items()
        ],
        ("equipped", BOX.item("censer", bonus=WORN), WORN),
        ("skills", BOX.add("skills", accursed_class="warrior", level=1, bonus=EVERY), EVERY),
        ("injuries", "weak_heart", EVERY),
        ("perks", PERK, BEASTLY),
    ],
)
def test_every_value_on_every_kind_of_card_reaches_the_sheet(field, card, adds):
    game = tt.new_game("darklight", content=BOX.pack)
    if field == "injuries":
        game = tt.new_game("darklight", content=cards(injuries__weak_heart={"bonus": EVERY}))
    bare = dl.Accursed(id="", seat=0, sheet="black_knight")
    bare = dl.Monster(id="", kind="skorn_hunter") if field == "perks" else bare
    assert raised(dl.values(game, evolve(bare, **{field: (card,)})), dl.values(game, bare)) == adds
