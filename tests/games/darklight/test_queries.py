"""Questions about a table, asked directly: its map, its sheets, its decks and its words."""

from attrs import evolve

from tabletop_engine.core import Binding, Table
from tabletop_engine.games import darklight as dl
from tabletop_engine.games.darklight.cards import MAX_ATTACKS, words
from tabletop_engine.games.darklight.queries import shapes, table
from tabletop_engine.games.darklight.queries.geometry import Board
from tabletop_engine.games.darklight.queries.tile_fitting import fittings
from tabletop_engine.games.darklight.rules import combat, turn_order
from tabletop_engine.games.darklight.rules.monsters import spawning
from tabletop_engine.games.darklight.rules.setup import boxes
from tabletop_engine.games.darklight.vocabulary import conditions, objectives
from tabletop_engine.games.darklight.vocabulary.effects import flow, on_characters

from .table import (
    CONTENT,
    KNIGHT,
    OUTCAST,
    accursed,
    beyond,
    dungeon,
    foe,
    lying,
    room,
    rule,
    start,
    stats,
    value,
)

SOUTH = dl.Archway(((2, 8), (3, 8)), (0, -1), 0, "", 1)
NORTH = dl.Archway(((2, -1), (3, -1)), (0, -1), 1, "regular_door")


def at(*arrangements, **options):
    game = start("channelling", *arrangements, **options)
    return Table(game.state, game.content, game.options)


def board(shape, north=NORTH, blocked=()):
    """The usual map, with an unexplored Corridor behind the northern Door."""
    tiles = (
        dl.Placed("stairway_down", "", (1, 8)),
        dl.Placed(shape, "", (-1, 0)),
        dl.Placed("corridor", "", (1, -6)),
    )
    return Board(CONTENT, dl.Layout(tiles, (SOUTH, north), blocked))


def test_the_floor_of_a_tile_has_neither_its_chasm_nor_what_blocks_it():
    ground = board("necrostream", blocked=((0, 0),))
    assert len(ground.floors[1]) == 6 * 8 - 8 - 1
    assert ground.adjoining == ((1,), (0,), ())
    assert ground.fits((4, 4), 2) and not ground.fits((4, 4), 3)
    clockwise = (2, 4), (3, 4), (3, 5), (3, 6), (2, 6), (1, 6), (1, 5), (1, 4)
    assert ground.touching[2, 5] == clockwise


@rule("elevation.not-adjacent")
def test_a_dais_is_not_adjacent_to_the_floor_below():
    assert (2, 2) not in board("sanctuary").adjacent[2, 1]


@rule("door.opening", "advanced-dm.exploration-trigger")
def test_a_door_is_opened_from_its_own_tile_and_a_lever_from_an_archway_too():
    assert {*board("hall").handles} == {(1, 0), (2, 0), (3, 0), (4, 0)}
    assert not board("hall", evolve(NORTH, trigger="sight")).handles
    assert (2, 8) in board("hall", evolve(NORTH, trigger="lever", lever=(2, 7))).handles


def test_a_drawing_gives_an_archway_only_for_two_squares():
    assert shapes.shape_of("..\n+").doorways == ()
    assert shapes.drawn_rooms("") == []
    assert [way.leads for way in shapes.drawn_rooms("00\n++")[0].doorways] == [-1]
    assert len(shapes.shapes_in(CONTENT)["the_cellar 1"].ground) == 4 * 4


def test_one_layout_is_another_map_with_other_tiles():
    game = at()
    pillared = evolve(CONTENT, tiles={**CONTENT.tiles, "necrostream": CONTENT.tiles["hall"]})
    assert (1, 2) in dl.board(game).ground
    assert (1, 2) not in dl.board(Table(game.state, pillared, game.options)).ground


def test_either_end_of_a_corridor_is_a_choice_once_it_has_a_feature():
    plain = CONTENT.dungeon["corridor"]
    furnished = evolve(plain, features=CONTENT.rooms["wine_store"].features)
    assert [len(fittings(CONTENT, card, NORTH, set())) for card in (plain, furnished)] == [1, 2]


@rule("los.centre-to-centre", "light.heart")
def test_an_accursed_sees_neither_through_a_pillar_nor_into_the_dark():
    lurkers = foe("lurker", (0, 0), (2, 2), (2, -3))
    game = at(room("hall"), beyond, accursed(1, (0, 2)), accursed(3, (2, 1)), lurkers)
    (_, outcast, _, witch), (near, hidden, unlit) = game.state.party, game.state.dungeon.monsters
    assert table.sees(game, outcast, near) and not table.sees(game, outcast, hidden)
    assert table.sees(game, unlit, witch) and not table.sees(game, witch, unlit)
    targets = {each.target for each in combat.attack_options(game, outcast, dl.Turn(1))}
    assert targets == {near.id}


def test_a_large_monster_is_measured_and_placed_by_all_four_squares():
    game = at(foe("skorn_brute", (0, 0), (3, 0)))
    assert table.range_between(*game.state.dungeon.monsters) == 2
    assert {(1, 1), (4, 1)} <= table.occupied(game)
    assert table.nearest_free(game, (5, 7), set(), 2) == [(4, 6)]
    assert spawning.free_of(game, [(5, 4), (4, 4)], 2, set()) == [(4, 4)]


def test_a_large_monster_is_prepared_at_the_far_wall_whatever_the_pattern():
    game = at(room(blank=False))
    brute = spawning.new_monster(game, "skorn_brute")
    for colour in (0, 1):
        squares = spawning._prepared(game, brute, spawning.Spawning(1, colour=colour), 1)
        assert {(0, 0), (4, 0)} <= {*squares} and {y for _, y in squares} == {0}
    game = at()
    assert len(spawning._prepared(game, brute, spawning.Spawning(1, colour=0), 1)) == 5


def test_archers_with_nowhere_in_sight_still_keep_together():
    game = at(accursed(0, (0, 0)), players=1)
    game.state.dungeon.layout = evolve(game.state.dungeon.layout, blocked=((1, 0), (0, 1), (1, 1)))
    hunter = spawning.new_monster(game, "skorn_hunter")
    assert spawning._in_hiding(game, hunter, spawning.Spawning(pack=[(5, 3)])) == [(5, 3)]
    assert spawning._in_hiding(game, hunter, spawning.Spawning()) == []


def test_who_and_what_is_left():
    game = at(foe("lurker", (0, 0), (1, 0)), foe("crawler", (2, 0)), players=2)
    assert table.miniatures_left(game, "lurker") == 8 - 2
    assert turn_order.waiting(game) == ["lurker", "crawler", KNIGHT, OUTCAST]
    assert not dl.threatened(game, game.state.party[0])
    game = at()
    game.state.party[1].sheet, game.state.party[2].status = "", "lost"
    assert table.seats_of(table.in_the_game(game)) == [0, 3]


@rule("turn.reinforcements")
def test_a_newcomer_misses_its_turn_only_if_its_initiative_has_passed():
    fight = foe("skorn_savage", (0, 0)), dungeon(acting="skorn_savage", acted=("skorn_savage",))
    for options, missed in (
        ({}, ["crawler"]),
        ({"dark_master": True, "dm_playing_order": True}, []),
    ):
        game = at(*fight, **options)
        for kind in ("crawler", "possessed_chest"):  # Initiative 5 and 4, against 4
            turn_order.join_the_order(game, kind)
        assert [*game.state.dungeon.acted] == ["skorn_savage", *missed]
    assert len(turn_order.due_next(game)) == 4


@rule("source.never-exorcist")
def test_values_stop_at_their_limits():
    worn = accursed(0, severe_wounds=2, boons=stats(sanity=-99))
    frenzied = foe("lurker", (0, 0), boons=stats(melee_attacks=MAX_ATTACKS))
    game = at(worn, frenzied, accursed(2, equipped=("bone_wand",)))
    assert (value(game, 0, "health"), value(game, 0, "sanity")) == (16 - 2, 1)
    assert not value(game, 2, "catalyst")
    assert dl.values(game, game.state.dungeon.monsters[0])["melee_attacks"] == MAX_ATTACKS


def test_fists_and_swords_are_melee_and_so_is_an_archers_blow():
    assert combat.kinds_of([]) == combat.kinds_of([CONTENT.items["broken_sword"]]) == ["melee"]
    game = at(foe("skorn_hunter", (0, 0)))
    blow = combat.strike_of(game, game.state.dungeon.monsters[0], "melee")
    assert blow is game.content.monsters["skorn_hunter"].melee


@rule("setup.shuffle-decks")
def test_skulls_set_cards_and_what_was_left_in_the_box_are_in_no_deck():
    themed = {"only_events": ["pit"], "only_encounters": ["nest"]}
    game = at(quest="defiled", dark_master=True, total_control=True, **themed)
    decks = boxes(game)
    for dealt in (decks["dungeon"], CONTENT.dealt_at_random(CONTENT.quests["defiled"])):
        assert "corridor" in dealt and {"necrostream", "sacrificial_room"}.isdisjoint(dealt)
    assert (decks["events"], decks["encounters"]) == (["pit"], ["nest"])
    assert "possessed" not in decks["chests"]


def test_a_survivor_who_is_left_on_the_stairs_has_been_brought_out():
    game = at(lying("fixtures", "survivor", tile=0))
    assert objectives.Bring("survivor", 2).progress(game) == 1 / 2
    assert objectives.Bring("relic").progress(game) == 0


def test_a_condition_on_a_settlement_holds_only_in_one():
    town = start("settlement_day_end", dl.enter_settlement("town"), campaign=True)
    assert conditions.SettlementLevel(least=2).holds(town, Binding(0))
    assert not conditions.Reputed(0).holds(at(), Binding(0))


def test_whom_a_line_of_a_card_passes_over():
    fled = accursed(1, status="escaped", wounds=1)
    game, on = at(fled, foe("lurker", (0, 0)), dungeon(uncorrected=True)), Binding(0)
    (knight, outcast, *_), (lurker,) = game.state.party, game.state.dungeon.monsters
    amount = CONTENT.consumables["bandages"].do[0].amount
    assert not on_characters.Healing(amount).matters(game, outcast, on)
    assert not on_characters.Raise(amount).matters(game, lurker, on)
    assert [flow.Test("mind").matters(game, each, on) for each in (knight, lurker)] == [True, False]


def test_cards_use_the_rulebooks_words():
    assert words.changes({"melee_hit": 1, "light": -1}) == "+1 Melee To Hit and -1 Light"
    assert [words.amount_of("souls", n) for n in (1, 2)] == ["1 Soul", "2 Souls"]
    rolling = evolve(CONTENT.consumables["serum"], target="direction", do=())
    assert rolling.usage("use it").startswith("Use it")
