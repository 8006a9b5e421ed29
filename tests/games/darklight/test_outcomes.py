"""Each outcome that a card is written with does what it says, in a dungeon."""

import pytest

from tabletop_engine.core import Binding, Fired
from tabletop_engine.games import darklight as dl

from .table import (
    KNIGHT,
    WITCH,
    Box,
    accursed,
    assault,
    attacks,
    beyond,
    cards,
    dead,
    door,
    dungeon,
    fields_of,
    foe,
    foes,
    line,
    lying,
    marker,
    party,
    room,
    seen,
    start,
    stats,
    turn,
    value,
)

BOX = Box()
SCRATCH = line("wounds", amount=1)
CROWN = line("gain", track="crowns", amount=1)
EITHER = {"passed": [CROWN], "failed": [SCRATCH]}


def event(card, *arrangements, **more):
    """The Outcast, alone on (2, 4), activates it."""
    table = lying("events", card), accursed(1, (2, 4)), *arrangements
    return start("events", *table, content=BOX.pack, **more)


def using(card, *arrangements, **more):
    """The turn of the Outcast, who has it in her Belt."""
    return attacks(1, accursed(1, belt=(card,)), *arrangements, content=BOX.pack, **more)


def case(do, before, after, *rolls):
    return BOX.event(*do if isinstance(do, list) else [do]), before, after, rolls


def has(what, least):
    return line("if", conditions=[line("has", what=what, least=least)], then=[CROWN])


@pytest.mark.parametrize(
    ("card", "before", "after", "rolls"),
    [
        case(line("wounds", amount="d3+1"), {"wounds": 1}, {"wounds": 5}, 5),
        case(
            line("wounds", amount=0, fire=True), {"boons": stats(fire_resistance=1)}, {"wounds": 0}
        ),
        case(line("damage", amount=5), {}, {"wounds": 5 - 3}),
        case(line("damage", amount=5, plus="agility"), {}, {"wounds": 5 + 5 - 3}),
        case(
            line("damage", amount=5, fire=True),
            {"boons": stats(fire_resistance=1)},
            {"wounds": 0},
            1,
        ),
        case(line("healing", amount=2), {"wounds": 3}, {"wounds": 1, "healed": 0}),
        case(line("healing", amount="1d6"), {}, {"wounds": 0}),
        case(line("afflict", condition="poisoned", points=2), {"poison": 1}, {"poison": 3}),
        case(
            line("afflict", condition="prone"),
            {"boons": stats(poison_resistance=6)},
            {"prone": True},
        ),
        case(line("cure", what="fire"), {"fire": 2}, {"fire": 0}),
        case(line("cure", what="prone"), {"prone": True}, {"prone": False}),
        case(line("calm", amount=2), {"insanity": 3}, {"insanity": 1}),
        case(line("calm", amount="1d6"), {}, {"insanity": 0}),
        case(line("gain", track="souls", amount=2, times=3), {"souls": 1}, {"souls": 7}),
        case(line("gain", track="faith", amount=2), {}, {"faith": 0}),
        case(line("gain", track="source", amount=99), {}, {"source": 30}),
        case(
            line("gain", track="stamina", amount=2),
            {"stamina": 2, "spent_stamina": 1},
            {"stamina": 3},
        ),
        case(line("gain", track="stamina", amount="1d6"), {}, {"stamina": 3}),
        case(line("lose", track="crowns", amount=2), {"crowns": 5}, {"crowns": 3}),
        case(line("lose", track="souls", amount=9), {"souls": 5}, {"souls": 0}),
        case(line("lose", track="stamina", amount=9), {}, {"stamina": 0, "spent_stamina": 3}),
        case(line("lose", track="consumables", amount=2), {"belt": ("serum",)}, {"belt": ()}),
        case(line("hardship", what="illness"), {"illness": 1}, {"illness": 2, "fatigued": False}),
        case(line("hardship", what="severe_wound"), {"severe_wounds": 1}, {"severe_wounds": 2}),
        case(
            line("hardship", what="severe_wound"),
            {"wounds": 12},
            {"status": "dead", "wounds": 12},
            3,
            4,
        ),
        case(
            line("modify", stat="health", add=-1, until="round"),
            {"wounds": 12},
            {"status": "dead"},
            3,
            4,
        ),
        case(line("modify", stat="agility", add=1), {}, {"boons": ()}),
        case(
            line("modify", stat="immune_ignited", add=1, until="turn"),
            {"fire": 2, "poison": 1, "prone": True},
            {"fire": 0, "poison": 1, "prone": True},
        ),
        case(
            line("modify", stat="immune_poisoned", add=1, until="turn"),
            {"fire": 2, "poison": 1},
            {"fire": 2, "poison": 0},
        ),
        case(
            line("modify", stat="immune_prone", add=1, until="turn"),
            {"prone": True},
            {"prone": False},
        ),
        case(line("chance", needs=4, **EITHER), {}, {"crowns": 1, "wounds": 0}, 4),
        case(line("chance", needs=4, **EITHER), {}, {"crowns": 0, "wounds": 1}, 3),
        case(has("souls", 2), {"souls": 2}, {"crowns": 1}),
        case(has("souls", 2), {"souls": 1}, {"crowns": 0}),
        case(
            line("if", conditions=[line("owns", what="serum")], then=[CROWN]),
            {"belt": ("serum",)},
            {"crowns": 1},
        ),
        case(line("if", conditions=[line("owns", what="home")], then=[CROWN]), {}, {"crowns": 0}),
        case(
            [line("wounds", amount=13), line("raise", amount=4)],
            {},
            {"status": "alive", "wounds": 9, "prone": True},
            3,
            4,
        ),
        case([SCRATCH, line("raise", amount=4)], {}, {"wounds": 1, "prone": False}),
        case(
            [line("wounds", amount=13), CROWN, line("wounds", amount="1d6")],
            {},
            {"crowns": 0},
            3,
            4,
        ),
    ],
)
def test_a_line_changes_the_sheet(card, before, after, rolls):
    game = event(card, accursed(1, **before), rolls=rolls).done()
    assert fields_of(game.state.party[1], after) == after


def boon(**fields):
    return line("modify", **{"stat": "mind", "add": 1, "until": "round"} | fields)


@pytest.mark.parametrize(
    ("card", "mind"),
    [
        (BOX.event(boon(), boon()), 3),
        (BOX.event(boon(), boon(add=2)), 5),
        (BOX.event(boon(), boon(until="quest")), 4),
        (BOX.event(boon(until="days", days=1), boon(until="days", days=2)), 3),
    ],
)
def test_only_the_same_line_does_not_stack(card, mind):
    assert value(event(card), 1, "mind") == mind


def gift(who):
    return BOX.event(line("each", who=who, do=[CROWN]))


@pytest.mark.parametrize(
    ("card", "draws", "crowns"),
    [
        (gift("party"), [1], [1, 1, 1, 0]),
        (gift("tile"), [1], [1, 1, 0, 0]),
        (gift("user"), [1], [0, 1, 0, 0]),
        (gift("random"), [1, 2], [0, 0, 1, 0]),
    ],
)
def test_each_reaches_those_that_it_names(card, draws, crowns):
    assert party(event(card, accursed(0, (0, 0)), dead(3), draws=draws), "crowns") == crowns


def sweep(who):
    return BOX.consumable(line("each", who=who, do=[SCRATCH]))


@pytest.mark.parametrize(
    ("card", "wounds"),
    [(sweep("adjacent_monsters"), [1, 0, 0]), (sweep("seen_monsters"), [1, 1, 0])],
)
def test_each_reaches_the_monsters_that_it_names(card, wounds):
    lurkers = foe("lurker", (2, 3), (0, 0), (2, -9))
    assert foes(using(card, beyond, lurkers).choose(f"use {card}"), "wounds") == wounds
    assert not using(card, beyond, foe("lurker", (2, -9))).offered("use")


TILE_GIFT = BOX.consumable(line("each", who="tile", do=[CROWN]))


def test_a_power_acts_on_its_users_tile_and_those_on_an_archway_choose():
    game = using(TILE_GIFT, accursed(2, (2, 8))).choose(f"use {TILE_GIFT}")
    assert party(game.choose("room 1", seat=2), "crowns") == [0, 1, 1, 0]


OPTIONS = [
    {"label": "dear", "conditions": [line("has", what="souls", least=1)], "do": [SCRATCH]},
    {"label": "take", "do": [CROWN]},
    {"label": "leave"},
]


@pytest.mark.parametrize(
    ("card", "seats", "crowns"),
    [
        (BOX.event(line("choose", options=OPTIONS)), [1], [0, 1, 0, 0]),
        (BOX.event(line("choose", options=OPTIONS, by="group")), [0], [0, 1, 0, 0]),
        (BOX.event(line("choose", options=OPTIONS, by="each")), [0, 1, 2], [1, 1, 1, 0]),
    ],
)
def test_a_choice_is_made_by_those_that_it_names(card, seats, crowns):
    game = event(card, dead(3))
    for seat in seats:
        assert game.labels == ["pick take", "pick leave"]
        game.choose("pick take", seat=seat)
    assert party(game.done(), "crowns") == crowns


def at_monster(*do):
    return BOX.consumable(*do, target="monster", range=6)


SHOVE, DOUSE = at_monster(line("push", squares=2)), at_monster(line("cure", what="fire"))
WITHER = at_monster(line("modify", stat="health", add=-1))
BLAST = at_monster(line("damage", amount=6))


@pytest.mark.parametrize(
    ("user", "square", "end"),
    [((1, 1), (2, 2), (4, 4)), ((4, 6), (3, 5), (1, 3)), ((4, 1), (3, 2), (1, 4))],
)
def test_a_push_goes_straight_away_from_its_user(user, square, end):
    assert foes(using(SHOVE, accursed(1, user), foe("lurker", square)).choose(f"use {SHOVE}")) == [
        end
    ]


def test_a_power_is_offered_only_where_it_would_do_something():
    assert not using(SHOVE, foe("skorn_brute", (2, 0))).offered("use")
    assert not using(DOUSE, foe("lurker", (2, 0))).offered("use")
    assert foes(using(DOUSE, foe("lurker", (2, 0), fire=2)).choose(f"use {DOUSE}"), "fire") == [0]


@pytest.mark.parametrize(("wounds", "left"), [(2, 1), (3, 0)])
def test_a_monster_dies_when_its_health_falls_to_its_wounds(wounds, left):
    game = using(WITHER, foe("lurker", (2, 0), wounds=wounds), draws=[2] * (1 - left))
    assert len(foes(game.choose(f"use {WITHER}"))) == left


def test_hard_mode_adds_nothing_to_an_accurseds_damage():
    game = using(BLAST, foe("lurker", (2, 0)), hard_mode=True).choose(f"use {BLAST}")
    assert foes(game, "wounds") == [1]
    game = attacks(0, foe("skorn_brute", (2, 2)), hard_mode=True, rolls=[6])
    assert foes(game.choose("attack skorn_brute_1 broken_sword"), "wounds") == [10 - 4]


STORM = BOX.event(line("each", who="adjacent_monsters", do=[line("wounds", amount=9)]))


def test_an_events_kill_is_a_trophy_for_anyone():
    assert party(event(STORM, foe("lurker", (2, 3)), draws=[3]), "souls") == [0, 0, 0, 2]


TREASURE, SUPPLY = BOX.event(line("treasure")), BOX.event(line("supply", thing="serum"))


def test_treasure_in_a_dungeon_is_given_out_by_its_finder():
    game = event(TREASURE, draws=["sling"]).choose("seat 3", seat=1)
    assert (party(game, "inventory")[3], game.state.in_hand) == (("sling",), ())


@pytest.mark.parametrize(
    ("card", "before", "after"),
    [
        (BOX.event(line("heart_uses", amount=2)), {"heart": 1}, {"heart": 3}),
        (BOX.event(line("heart_uses", amount=2)), {"heart": 5}, {"heart": 6}),
        (BOX.event(line("heart_uses", amount=-2)), {"heart": 1}, {"heart": 0}),
        (BOX.event(line("place_chest")), {}, {"chests": (dl.Lying(1, dl.FACE_DOWN),)}),
        (BOX.event(*[line("place_chest")] * 9), {}, {"chests": (dl.Lying(1, dl.FACE_DOWN),) * 8}),
        (
            BOX.event(line("place_site", site="seal", count=2)),
            {},
            {"fixtures": (dl.Lying(1, "seal"),) * 2},
        ),
        (BOX.event(line("remove"), line("remove"), stays=True), {}, {"fixtures": ()}),
    ],
)
def test_a_line_changes_the_dungeon(card, before, after):
    assert fields_of(event(card, dungeon(**before)).done().state.dungeon, after) == after


CHEST = BOX.event(line("place_chest"))


def test_discarded_chests_can_be_placed_again():
    def all_opened(state):
        state.dungeon.chest_pool.discards = ["loot"] * 4 + ["rare_loot", "locked"] * 2

    assert len(event(CHEST, all_opened).state.dungeon.chests) == 1


NAMED = BOX.event(line("place_event", card="abandoned_kit"))


@pytest.mark.parametrize("discards", [[], ["abandoned_kit"]])
def test_a_named_event_is_found_in_the_deck_or_its_discards(discards):
    game = event(NAMED, lambda state: state.dungeon.event_deck.discard(*discards))
    assert seen(game, dl.EventActivated, "card") == [NAMED, "abandoned_kit"]


BARS, CREEP = BOX.event(line("place_door", door="portcullis")), BOX.event(line("advance_darkness"))


def test_the_newest_closed_door_is_changed():
    doors = [each.door for each in event(BARS, beyond).state.dungeon.layout.archways]
    assert doors == ["", "", "", "portcullis"]
    assert not any(each.door for each in event(BARS, door()).state.dungeon.layout.archways)


@pytest.mark.parametrize(("held", "space"), [(False, 2), (True, 1)])
def test_a_card_moves_the_marker_unless_the_dark_master_holds_it(held, space):
    game = event(CREEP, marker(1), dark_master=held, dm_darkness=held).pass_until()
    assert game.state.dungeon.marker.value == space


BOULDER = BOX.event(line("release_boulder"))


@pytest.mark.parametrize("side", range(4))
def test_a_boulder_starts_at_a_wall_in_line_with_the_activator(side):
    game = event(BOULDER, accursed(1, (3, 4)), draws=[side], seed=1)
    (boulder,) = game.state.dungeon.boulders
    ends = {(0, 1): (3, 4), (0, -1): (3, 2), (1, 0): (4, 4), (-1, 0): (0, 4)}
    assert boulder.square == ends[boulder.facing] and party(game, "prone")[1]


def test_a_boulder_rolls_on_each_round_until_it_meets_a_wall():
    def rolled(square, *table, **more):
        stone = dl.Boulder(square, (0, 1), Binding(2, "boulder"))
        return start("events", dungeon(boulders=(stone,)), *table, **more).done()

    game = rolled((0, 0), accursed(1, (1, 5)), accursed(0, (1, 6)), rolls=[2, 3])
    assert [each.square for each in game.state.dungeon.boulders] == [(0, 4)]
    assert party(game, "wounds") == [0, 5 - 3, 0, 0]
    game = rolled((0, 4), foe("crawler", (0, 7)), rolls=[6, 6], draws=[3])
    assert (game.state.dungeon.boulders, party(game, "souls")) == ((), [0, 0, 0, 1])


def hatcher(into):
    special = {"id": "hatch", "darkness": [3], "reach": "self", "do": [line("hatch", monster=into)]}
    return BOX.monster(movement=0, specials=[special])


SPENT = BOX.monster(miniatures=0)


@pytest.mark.parametrize(
    ("egg", "after"),
    [(hatcher("lurker"), "lurker"), (hatcher("skorn_brute"), None), (hatcher(SPENT), None)],
)
def test_an_egg_hatches_if_there_is_a_miniature_that_fits(egg, after):
    game = assault(egg, foe(egg, (1, 0)), content=BOX.pack)
    assert (foes(game, "kind"), foes(game)) == ([after or egg], [(1, 0)])


@pytest.mark.parametrize(
    ("card", "draws", "kind", "beside"),
    [
        (BOX.event(line("summon", monster="lurker", count=1)), [], "lurker", True),
        (BOX.event(line("spawn")), ["hound_pack"], "bone_hound", True),
        (BOX.event(line("spawn", card="hound_pack", prepared=True)), [], "bone_hound", False),
    ],
)
def test_a_card_spawns_an_ambush_or_prepared_monsters(card, draws, kind, beside):
    table = lying("events", card), accursed(0, (2, 4))
    game = start("events", *table, content=BOX.pack, players=1, draws=draws)
    assert (foes(game, "kind"), foes(game, "target") == [0]) == ([kind], beside)


BOSS = BOX.event(line("spawn", boss=True))


def test_a_boss_is_drawn_from_its_own_deck():
    assert event(BOSS).expect("draw").decision.about.name == "bosses"


MEND = BOX.consumable(line("healing", amount=1), target="ally", range=3)
RAISE = BOX.consumable(line("raise", amount=2), target="ally", range=3)


def test_aid_is_for_those_in_range_who_need_it():
    hurt = accursed(0, (2, 1), wounds=1), accursed(2, (2, 0), wounds=1), dead(3, (3, 4))
    assert using(MEND, *hurt).choose(f"use {MEND}").offered("target") == [KNIGHT, WITCH]
    game = using(RAISE, *hurt).choose(f"use {RAISE}")
    assert (party(game, "status")[3], party(game, "wounds")) == ("alive", [1, 0, 1, 12 - 2])


AREAS = {
    width: BOX.consumable(SCRATCH, target="area", range=2, area=width) for width in (1, 2, 3, 4)
}


@pytest.mark.parametrize(
    ("width", "aims"),
    [
        (1, {(0, 0), (2, 0)}),
        (2, {(x, y) for x in (-1, 0, 1, 2) for y in (-1, 0)}),
        (3, {(x, y) for x in (-1, 0, 1, 2) for y in (-1, 0, 1)}),
        (4, {(x, y) for x in range(-2, 4) for y in range(-2, 2)}),
    ],
)
def test_an_area_can_be_aimed_wherever_it_catches_someone(width, aims):
    game = using(AREAS[width], foe("lurker", (4, 4))).choose(f"use {AREAS[width]}")
    assert sorted((each.dx, each.dy) for each in game.legal_actions()) == sorted(aims)


@pytest.mark.parametrize(
    ("width", "aim", "square", "hit"),
    [
        (2, "2 -1", (5, 4), 1),
        (3, "2 1", (5, 6), 1),
        (3, "1 1", (5, 6), 0),
        (4, "1 1", (5, 7), 1),
        (4, "0 0", (5, 7), 0),
    ],
)
def test_an_area_covers_its_width(width, aim, square, hit):
    game = using(AREAS[width], foe("lurker", square)).choose(f"use {AREAS[width]}", f"aim {aim}")
    assert foes(game, "wounds") == [hit]


ON_WOUND = BOX.item(
    "hand", keywords=["melee"], damage=2, to_hit=1, on_wound=[line("afflict", condition="prone")]
)


@pytest.mark.parametrize(
    ("kind", "prone"), [("skorn_savage", True), ("the_flayed_king", True), ("lurker", False)]
)
def test_a_weapons_on_wound_needs_a_wound(kind, prone):
    table = accursed(1, equipped=(ON_WOUND,)), foe(kind, (2, 3))
    game = attacks(1, *table, content=BOX.pack, rolls=[3]).choose(f"attack {kind}_1 {ON_WOUND}")
    assert foes(game, "prone") == [prone]


def biter(damage):
    on_wound = [line("each", who="tile", do=[CROWN])]
    return BOX.monster(melee={"attacks": 1, "to_hit": 4, "damage": damage, "on_wound": on_wound})


@pytest.mark.parametrize(("kind", "crowns"), [(biter(4), 1), (biter(3), 0)])
def test_a_monsters_on_wound_needs_a_wound(kind, crowns):
    game = assault(kind, accursed(1, (2, 4)), foe(kind, (2, 3)), content=BOX.pack, rolls=[4])
    assert party(game, "crowns") == [0, crowns, 0, 0]


BURSTS = BOX.monster(on_death=[line("wounds", amount=13)], rewards=["rare_loot"])
REAPER = BOX.item("trinket", on_kill=[CROWN])


@pytest.mark.parametrize(("seat", "crowns"), [(0, 1), (1, 0)])
def test_a_death_bursts_on_the_adjacent_and_pays_a_killer_who_lives(seat, crowns):
    table = accursed(seat, equipped=(REAPER,)), foe(BURSTS, (2, 3))
    game = attacks(seat, *table, content=BOX.pack, rolls=[6] + [3, 4] * seat, draws=["pyre_brand"])
    game.choose(f"attack {BURSTS}_1 unarmed", "seat 2")
    assert (party(game, "wounds")[seat], party(game, "crowns")[seat]) == (13, crowns)
    assert (party(game, "inventory")[2], party(game, "wounds")[2]) == (("pyre_brand",), 0)
    assert seen(game, Fired, "card") == [BURSTS] + [REAPER] * crowns


def special(reach, darkness=3):
    do = [line("each", who="tile", do=[CROWN])] if reach == "self" else [SCRATCH]
    return BOX.monster(
        movement=0, specials=[{"id": "x", "darkness": [darkness], "reach": reach, "do": do}]
    )


@pytest.mark.parametrize(
    ("kind", "square", "rolls", "wounds", "crowns"),
    [
        (special("sight"), (2, 0), [], 1, 0),
        (special("adjacent"), (2, 0), [], 0, 0),
        (special("adjacent"), (2, 3), [], 1, 0),
        (special("adjacent", darkness=4), (2, 3), [1], 0, 0),
        (special("self"), (2, 3), [], 0, 1),
    ],
)
def test_a_special_attack_takes_the_place_of_attacking(kind, square, rolls, wounds, crowns):
    table = accursed(0, (2, 4)), foe(kind, square)
    game = assault(kind, *table, content=BOX.pack, players=1, rolls=rolls).done()
    assert (party(game, "wounds"), party(game, "crowns")) == ([wounds], [crowns])


LINGERS = BOX.event(stays=True, each_round=[line("each", who="tile", do=[CROWN])], light=True)


def test_a_card_that_stays_acts_on_its_tile_each_round_and_may_light_it():
    table = beyond, lying("fixtures", LINGERS, tile=3), accursed(1, (2, -9))
    game = start("events", *table, content=BOX.pack)
    assert (party(game, "crowns"), dl.lit_tiles(game)) == ([0, 1, 0, 0], {0, 1, 3})
    assert dl.lit_tiles(start("events", beyond, lying("fixtures", "seal", tile=3))) == {0, 1}


POTION = BOX.item("trinket", do=[CROWN], bonus={"belt": 1})
DASH = BOX.add("skills", accursed_class="rogue", level=1, stamina=2, do=[CROWN])


def test_an_item_is_used_up_and_is_not_the_turns_consumable():
    belt = (TILE_GIFT,) * 5
    game = attacks(1, accursed(1, equipped=(POTION,), belt=belt), content=BOX.pack)
    outcast = game.choose(f"use {POTION}").state.party[1]
    assert (outcast.equipped, outcast.crowns, len(outcast.belt)) == ((), 1, 4)
    assert game.offered("use") == [TILE_GIFT]


@pytest.mark.parametrize(("stamina", "offered"), [(1, False), (2, True), (4, True)])
def test_a_skill_costs_stamina_once_a_turn(stamina, offered):
    game = attacks(1, accursed(1, skills=(DASH,), stamina=stamina), content=BOX.pack)
    if offered:
        assert party(game.choose(f"use {DASH}"), "stamina")[1] == stamina - 2
    assert not game.offered("use")


HOLY = BOX.consumable(SCRATCH, target="monster", range=3, hits="demons")
HAIL = BOX.consumable(SCRATCH, target="area", range=12, area=3, hits="monsters")
STONE = BOX.consumable(CROWN, target="direction")


def test_a_power_hits_only_the_kind_that_it_names():
    table = foe("lurker", (2, 3)), foe("deviant", (3, 3), (0, 0))
    assert foes(using(HOLY, *table).choose(f"use {HOLY}"), "wounds") == [0, 1, 0]
    game = using(HAIL, *table).choose(f"use {HAIL}", "aim 0 0")
    assert (foes(game, "wounds"), party(game, "wounds")[1]) == ([1, 1, 0], 0)


def test_an_area_needs_a_lit_centre_in_sight_that_sees_its_victim():
    assert not using(HAIL, beyond, foe("lurker", (2, -9))).offered("use")
    game = using(HAIL, room("hall"), accursed(1, (0, 0)), foe("lurker", (2, 2))).choose(
        f"use {HAIL}"
    )
    assert "aim 2 1" in game.labels and "aim 2 3" not in game.labels  # a pillar is on (1, 2)
    assert len(set(game.labels)) == len(game.labels)


@pytest.mark.parametrize(
    ("square", "aim", "corner"),
    [((5, 7), "0 -1", (4, 1)), ((0, 0), "0 1", (0, 5))],
)
def test_a_boulder_that_is_sent_starts_just_ahead_of_its_user(square, aim, corner):
    game = using(STONE, accursed(1, square)).choose(f"use {STONE}", f"aim {aim}")
    assert [each.square for each in game.state.dungeon.boulders] == [corner]


def test_a_boulder_is_not_sent_into_a_wall():
    assert using(STONE, accursed(1, (1, 1))).choose(f"use {STONE}").offered("aim") == ["1 0", "0 1"]


FRIGHT = BOX.add("stakes", do=[line("each", who="tile", do=[CROWN])])
SLAY = line("each", who="seen_monsters", do=[line("wounds", amount=99)])
PURGE = BOX.event(stays=True, each_round=[SLAY])
PUNCH = BOX.monster(
    specials=[{"id": "x", "darkness": [3], "reach": "self", "do": [line("wounds", amount=5)]}]
)


def test_a_stake_concerns_its_victims_tile():
    game = start("exploration", accursed(1, (2, 4)), content=BOX.pack, dark_master=True, seed=1)
    game.choose("intervene test", "seat 1", "pick mind", "pass", *[f"pick {FRIGHT}"] * 2)
    assert party(game, "crowns") == [0, 1, 0, 0]


def test_a_fight_ends_as_soon_as_any_card_kills_the_last_monster():
    table = lying("fixtures", PURGE), accursed(0, (2, 4)), foe("lurker", (0, 0))
    assert party(start("events", *table, content=BOX.pack, players=1), "souls") == [2]
    assert party(assault(PUNCH, foe(PUNCH, (0, 0)), content=BOX.pack, players=1), "souls") == [1]


THORNS = BOX.monster(
    melee={"attacks": 2, "to_hit": 4, "damage": 5, "on_wound": [SLAY]},
    on_death=[line("wounds", amount=1)],
)


def test_a_monster_that_dies_of_its_own_blow_strikes_no_more():
    game = assault(
        THORNS, accursed(0, (2, 4)), foe(THORNS, (2, 3)), content=BOX.pack, players=1, rolls=[6]
    )
    assert party(game.done(), "wounds") == [5 - 4 + 1]


FATAL = BOX.consumable(line("wounds", amount=13))


def test_a_turn_ends_with_its_accursed():
    game = using(FATAL, rolls=[3, 4]).choose(f"use {FATAL}").done()
    assert party(game, "status")[1] == "dead"


def test_what_is_not_fire_is_not_resisted_and_a_kill_is_counted():
    game = using(FATAL, accursed(1, boons=stats(fire_resistance=6, health=1))).choose(
        f"use {FATAL}"
    )
    assert party(game, "wounds")[1] == 13
    game = using(BLAST, foe("crawler", (2, 0))).choose(f"use {BLAST}")
    assert game.state.dungeon.slain == ("crawler",)


BIND = BOX.add("bosses", line_ups=[{"lurker": 1}] * 4, rewards=[])
CALL = BOX.event(line("spawn", card=BIND), SLAY)


def test_a_named_boss_goes_back_to_its_own_deck():
    state = event(CALL, players=2, draws=[1, 0]).state.dungeon
    assert (state.boss_deck.discards, BIND in state.boss_deck.pool) == ([BIND], False)


ENDLESS = BOX.event(line("place_event"))


def test_events_that_place_events_stop_at_fifty_a_round():
    more = {"dark_master": True, "total_control": True, "only_events": [ENDLESS]}
    assert len(event(ENDLESS, seed=1, **more).pass_until().happened(dl.EventActivated)) == 50


VIGOUR = BOX.item("trinket", bonus={"health": 2})
THEFT = BOX.event(line("forfeit", what=VIGOUR))
SEIZE = BOX.event(line("lose_item", slot="trinket"))


@pytest.mark.parametrize("card", [THEFT, SEIZE])
def test_losing_an_item_that_gave_health_may_kill(card):
    game = event(card, accursed(1, equipped=(VIGOUR,), wounds=13), rolls=[3, 4])
    assert party(game, "status")[1] == "dead"


def test_mending_an_injury_takes_its_bonus_away_at_once():
    hardened = cards(
        injuries__weak_heart={"bonus": {"health": 2}}, events__pit={"do": [line("mend_injury")]}
    )
    table = lying("events", "pit"), accursed(1, (2, 4), injuries=("weak_heart",), wounds=13)
    assert party(start("events", *table, rolls=[3, 4], content=hardened), "status")[1] == "dead"


MIXED = BOX.consumable(
    line("if", conditions=[line("monster_is", keyword="demon")], then=[SCRATCH]),
    CROWN,
    line("hatch", monster="crawler"),
    line("wounds", amount=0),
    target="area",
    range=3,
    area=3,
)
OVERKILL = at_monster(line("wounds", amount=99), SCRATCH)


def test_each_line_of_an_area_acts_only_on_those_whom_it_fits():
    game = using(MIXED, foe("lurker", (2, 3))).choose(f"use {MIXED}", "aim 0 -1")
    assert (party(game, "crowns")[1], foes(game, "kind")) == (1, ["crawler"])
    assert not game.happened(dl.Wounded)


def test_a_line_does_nothing_to_a_monster_that_the_one_before_killed():
    game = using(OVERKILL, foe("lurker", (2, 3)), seed=0).choose(f"use {OVERKILL}")
    assert seen(game, dl.Wounded, "wounds") == [99]


def test_fire_resistance_is_no_help_against_other_wounds():
    game = event(PRICK, accursed(1, boons=stats(fire_resistance=6))).done()
    assert party(game, "wounds")[1] == 1


PRICK = BOX.event(SCRATCH)
SMALL_BLOW = BOX.event(line("damage", amount="d3+4"))


def test_hard_mode_adds_nothing_to_an_events_damage():
    assert seen(event(SMALL_BLOW, rolls=[1], hard_mode=True).done(), dl.Damaged, "damage") == [5]


def test_a_monsters_card_deals_more_damage_only_in_hard_mode():
    for hard, rolls, total in ((False, [], 2), (True, [4], 2 + 4)):
        table = accursed(0, (2, 4)), foe(ROARER, (2, 3))
        game = assault(ROARER, *table, players=1, hard_mode=hard, rolls=rolls, content=BOX.pack)
        assert seen(game, dl.Damaged, "damage") == [total]


ROAR = {"id": "roar", "darkness": [3], "reach": "sight", "do": [line("damage", amount=2)]}
ROARER = BOX.monster(specials=[ROAR])
WILT = {"id": "wilt", "darkness": [3], "reach": "self", "do": [line("wounds", amount=9)]}
WILTER = BOX.monster(specials=[WILT])


def test_a_monster_that_kills_itself_ends_the_fight():
    game = assault(WILTER, foe(WILTER, (0, 0)), seed=0, content=BOX.pack)
    assert game.happened(dl.FightEnded)


def test_a_monster_that_dies_as_its_boon_ends_ends_the_fight():
    boosted = foe(ROARER, (0, 0), wounds=5, boons=(dl.Boon("health", 1, "turn"),))
    game = assault(ROARER, boosted, seed=0, content=BOX.pack)
    assert game.happened(dl.FightEnded)


def test_a_door_concerns_the_tile_that_it_stands_on():
    table = accursed(0, (2, 0)), door(CACHE), dungeon(focus=0)
    game = turn(0, *table, content=BOX.pack).choose("open 1")
    assert [each.tile for each in game.state.dungeon.chests] == [1]


CACHE = BOX.add("doors", do=[line("place_chest")])
HOARD = BOX.consumable(line("place_chest"))


def test_a_power_concerns_the_tile_of_its_user():
    game = using(HOARD, dungeon(focus=0)).choose(f"use {HOARD}")
    assert [each.tile for each in game.state.dungeon.chests] == [1]
