"""Reading drawings, and finding room for tiles and Archways. The expected squares are drawn out."""

import pytest
from attrs import evolve

from tabletop_engine.games import darklight as dl
from tabletop_engine.games.darklight.queries import tile_fitting as fit
from tabletop_engine.games.darklight.queries.geometry import Board
from tabletop_engine.games.darklight.queries.shapes import Doorway, drawn_rooms, large, shape_of
from tabletop_engine.testing import scenario

from .table import (
    CONTENT,
    FIRST,
    Box,
    accursed,
    answering,
    attacks,
    beyond,
    door,
    dungeon,
    line,
    party,
    room,
    rule,
    start,
)
from .test_exploration import explore, pile

NORTH, EAST, SOUTH, WEST = (0, -1), (1, 0), (0, 1), (-1, 0)


def test_a_drawing_gives_the_floor_and_the_ways_out():
    shape = shape_of("\n ++\n+.^+\n+~#+\n ++\n")
    assert shape.ground == {(1, 1): ".", (2, 1): "^", (1, 2): "~"}
    assert {(way.squares, way.facing) for way in shape.doorways} == {
        (((1, 0), (2, 0)), NORTH),
        (((0, 1), (0, 2)), WEST),
    }
    first, second = drawn_rooms("x0+1\n00+1")
    assert (first.ground[0, 0], set(second.ground)) == ("x", {(3, 0), (3, 1)})
    assert (first.doorways[0].leads, second.doorways[0].leads) == (1, 0)
    assert large((1, 5)) == ((1, 5), (2, 5), (1, 6), (2, 6))


def layout(shape, *archways, blocked=()):
    return dl.Layout((dl.Placed(shape),), archways, blocked)


def places(on, **more):
    return {(way.squares[0], way.facing) for way in fit.wall_places(CONTENT, on, 0, **more)}


SIDES = {((x, y), (2 * (x > 0) - 1, 0)) for x in (0, 3) for y in (1, 2, 3)}
ENDS = {((1, 0), NORTH), ((1, 5), SOUTH)}


@rule("explore.no-overlap")
def test_an_archway_fits_any_two_level_squares_of_a_straight_wall():
    assert places(layout("corridor")) == SIDES | ENDS  # its floor is (1, 1) to (2, 4)
    assert (
        places(layout("corridor", blocked=((1, 2),)))
        == SIDES - {((0, 1), WEST), ((0, 2), WEST)} | ENDS
    )
    assert places(layout("stairway_up")) == {((1, 0), NORTH), ((1, 6), SOUTH)}


@rule("explore.no-overlap")
def test_an_archway_keeps_clear_of_an_inner_corner():
    found = places(layout("intersection"))  # arms 2 wide and 2 long, round (3, 3) to (4, 4)
    assert found == {((3, 0), NORTH), ((3, 7), SOUTH), ((0, 3), WEST), ((7, 3), EAST)}


@rule("explore.no-overlap")
def test_an_archway_keeps_clear_of_other_archways_and_tiles():
    taken = layout("corridor", dl.Archway(((0, 1), (0, 2)), WEST, 0))
    assert places(taken) == {each for each in SIDES if each[1] == EAST} | ENDS
    assert places(taken, but_archway=0) == SIDES | ENDS
    beside = dl.Layout((dl.Placed("corridor"), dl.Placed("corridor", shift=(3, 4))))
    assert places(beside) == SIDES - {((3, 3), EAST)} | ENDS


def test_the_squares_in_use_are_those_on_the_map_and_round_it():
    on = layout("corridor", dl.Archway(((1, 0), (2, 0)), NORTH, 0))
    for but, rows in (
        ({}, range(-1, 6)),
        ({"but_archway": 0}, range(6)),
        ({"but_tile": 0}, range(-1, 2)),
    ):
        assert fit.squares_in_use(CONTENT, on, **but) == {(x, y) for x in range(4) for y in rows}


@rule("explore.exit-choice")
@pytest.mark.parametrize(
    ("way", "xs", "ys"),
    [
        (Doorway(((5, 5), (6, 5)), NORTH), range(4, 8), range(1, 5)),
        (Doorway(((5, 5), (5, 6)), EAST), range(6, 10), range(4, 8)),
    ],
)
def test_the_next_tile_needs_four_by_four_squares(way, xs, ys):
    lacking = {(x, y) for x in range(12) for y in range(12) if fit.lacks_room_beyond(way, {(x, y)})}
    assert lacking == {(x, y) for x in xs for y in ys}


BOX = Box()
MARKED = BOX.add("rooms", tile="corridor", features=[{"id": "urn", "square": [1, 1]}])


@rule("explore.entrance")
def test_entrances_that_look_alike_are_offered_once_unless_features_differ():
    content = start("channelling", content=BOX.pack).content
    way = Doorway(((2, -1), (3, -1)), NORTH)
    counts = [
        len(fit.fittings(content, content.room_cards[c], way, set())) for c in ("corridor", MARKED)
    ]
    assert counts == [1, 2] and not fit.fittings(
        content, content.dungeon["corridor"], way, {(2, -5)}
    )


@rule("door.opening", "archway.both-tiles")
def test_a_door_is_opened_from_beside_it_and_an_obstacle_is_no_floor():
    ground = Board(
        CONTENT,
        layout(
            "corridor", dl.Archway(((1, 0), (2, 0)), NORTH, 0, "regular_door"), blocked=((1, 1),)
        ),
    )
    assert (ground.handles, len(ground.floors[0])) == ({(2, 1): (0,)}, 7)
    by_sight = dl.Archway(((1, 0), (2, 0)), NORTH, 0, "regular_door", trigger="sight")
    assert not Board(CONTENT, layout("corridor", by_sight)).handles
    ground = dl.board(start("channelling", door(), room(blank=False)))
    assert ground.adjoining == ((1,), (0,)) and (0, 2) not in ground.floors[1]


@rule("grid.adjacency")
def test_squares_that_meet_only_at_a_walled_corner_are_not_adjacent():
    corner = dl.Layout((dl.Placed("corridor"), dl.Placed("corridor", shift=(2, 4))))
    assert (3, 5) not in Board(CONTENT, corner).touching[2, 4]
    pillar = Board(CONTENT, layout("hall"))  # on (2, 2)
    assert {(2, 1), (2, 3)} <= set(pillar.touching[1, 2]) and (1, 2) in pillar.touching[2, 1]


@rule("elevation.not-adjacent")
def test_an_edge_can_be_left_but_not_reached_and_parts_its_sides():
    ground = dl.board(start("channelling", room("sanctuary", blank=False)))
    assert (2, 1) in ground.steps[2, 2] and (2, 1) not in ground.adjacent[2, 2]
    assert (ground.distances(((2, 2),))[2, 1], ground.distances(((2, 2),), True)[2, 1]) == (6, 1)


def exits(game):
    return [(way.squares[0], way.tile) for way in game.state.dungeon.layout.archways[2:]]


FORK, FAN = (BOX.add("dungeon", tile="arcane_room", exits=n) for n in (2, 3))
BRANCH = BOX.add("dungeon", tile="corridor", exits=2)


@rule("explore.multiple-exits", "explore.exit-farthest", "explore.exit-choice")
def test_the_farthest_exit_comes_first_and_a_tie_for_the_next_is_chosen():
    game = explore(FORK, content=BOX.pack).expect("exit")
    assert (exits(game), sorted(game.decision.about.squares)) == (
        [((2, -6), 2)],
        [(0, -4), (5, -4)],
    )
    game = explore(FAN, pile(0, 0, 0, 0), content=BOX.pack).done()
    assert (len(exits(game)), game.state.dungeon.set_aside) == (3, ())


@rule("explore.multiple-exits", "explore.no-overlap")
def test_an_exit_that_the_card_has_no_place_for_goes_in_a_wall():
    game = answering(explore(BRANCH, pile(0, 0, 0), content=BOX.pack), exit=FIRST)
    assert [tile for _, tile in exits(game)] == [2, 2] and game.state.dungeon.piles == {
        2: (0,),
        3: (0,),
    }


@rule("explore.split-from-bottom")
@pytest.mark.parametrize(
    ("first", "piles"), [(2, [(1,), (0,), (0,)]), (3, [(0,), (1,), (0,)]), (4, [(0,), (0,), (1,)])]
)
def test_the_bottom_card_goes_to_the_exit_that_is_named(first, piles):
    game = explore(FAN, pile(0, 0, 0, 1), content=BOX.pack).choose(f"explore {first}")
    assert [game.state.dungeon.piles[number] for number in (2, 3, 4)] == piles


@rule("explore.exit-choice")
def test_the_leader_picks_the_exit_if_the_farthest_would_run_into_the_map():
    def hemmed_in(state):
        on = state.dungeon.layout
        ways = [
            dl.Archway(((6, 0), (6, 1)), EAST, 1, "", 2),
            dl.Archway(((7, -2), (8, -2)), NORTH, 2, "", 3),
        ]
        ways.append(dl.Archway(((7, -9), (8, -9)), NORTH, 3, "", 4))
        more = [dl.Placed("corridor", shift=(6, -2)), dl.Placed("long_corridor", shift=(6, -9))]
        more.append(dl.Placed("junction", shift=(2, -12), blank=True))
        state.dungeon.layout = dl.Layout((*on.tiles, *more), (*on.archways, *ways))

    game = start("exploration", door(), hemmed_in, draws=["any_card", "arcane_room"])
    assert (2, -6) in game.expect("exit").decision.about.squares


@rule("environment.draw")
@pytest.mark.parametrize(
    "card",
    [
        BOX.add("dungeon", tile=BOX.add("tiles", drawing="++\n" + "..\n" * 8 + "++")),
        BOX.add("dungeon", tile=BOX.add("tiles", drawing=" ++\n...#\n" + "....\n" * 3 + " ++")),
    ],
)
def test_only_a_whole_room_of_four_by_four_has_an_environment(card):
    game = explore(card, content=BOX.pack, environment_cards=True)
    assert not answering(game, entrance=FIRST).state.dungeon.fixtures


GIFT = BOX.add("dungeon", tile="corridor", do=[line("gain", track="crowns", amount=1)])


@rule("explore.card-rules")
def test_a_dungeon_card_acts_on_the_bearer_of_the_heart():
    assert party(explore(GIFT, dungeon(bearer=2), content=BOX.pack), "crowns") == [0, 0, 1, 0]


def cellar():
    """The sample dungeon as it starts."""

    def begin(state):
        dl.leave_dungeon(state)
        state.campaign.next_quest = "the_cellar"

    more = {"dark_master": True, "custom_dungeon": "the_cellar", "players": 1}
    return scenario("darklight", begin, "quest_setup", through="quest_setup", **more).state


def drawn(state):
    def arrange(new):
        new.dungeon = state.dungeon
        new.party[0].square, new.party[0].room = state.party[0].square, state.party[0].room

    return arrange


def opened(state, number):
    ways = list(state.dungeon.layout.archways)
    ways[number] = evolve(ways[number], door="")
    state.dungeon.layout = evolve(state.dungeon.layout, archways=tuple(ways))
    return state


def played(state, at):
    more = {"dark_master": True, "custom_dungeon": "the_cellar", "players": 1, "seed": 1}
    game = scenario("darklight", drawn(state), at, through=at, **more)
    while game.decision.kind.startswith("dm_"):
        game.choose("pass" if "pass" in game.labels else game.labels[0])
    return game


def ways(state):
    return {way.squares[0]: (way.tile, way.beyond) for way in state.dungeon.layout.archways}


@rule("custom.drawn-map", "advanced-dm.tokens")
def test_a_drawn_map_joins_up_as_it_is_explored():
    state = cellar()
    assert [(mark.feature, mark.used) for mark in state.dungeon.marks] == [("barrel", True)]
    state.dungeon.round = 1
    for number in (0, 1):  # the wine store, and then the vault
        state = played(opened(state, number), "exploration").state
        state.dungeon.monsters, state.dungeon.revealed = [], None
        state.dungeon.fighting, state.dungeon.fought = False, ()
    assert ways(state) == {(4, 1): (0, 1), (6, 4): (1, 2), (4, 6): (2, None)}
    state.dungeon.monsters = [dl.Monster(id="crawler_egg_1", kind="crawler_egg", square=(10, 9))]
    state.dungeon.darkness = 6
    searched = played(state, "turns").choose("search room").state
    assert ways(searched)[1, 4] == (0, None) and len(searched.dungeon.piles) == 2
    assert (len(searched.dungeon.marks), searched.dungeon.layout.blocked) == (3, ((3, 0),))
    searched.dungeon.monsters, searched.dungeon.acted, searched.dungeon.acting = [], (), ""
    searched.dungeon.fighting = False
    state = played(opened(searched, 2), "exploration").state
    assert (ways(state)[1, 4], ways(state)[4, 6], state.dungeon.piles) == ((0, 3), (2, 3), {})


@rule("search.chest-same-tile", "archway.choose-room")
def test_one_on_an_archway_picks_which_tile_to_search():
    chests = dungeon(
        chests=(dl.Lying(0, "face_down"), dl.Lying(1, "locked"), dl.Lying(1, "face_down"))
    )
    game = attacks(1, accursed(1, (2, 8)), chests, draws=["locked"]).choose(
        "search chest", "room 1"
    )
    assert [each.what for each in game.state.dungeon.chests] == ["face_down", "locked", "locked"]


@rule("grid.adjacency", "explore.chest", "door.opening")
def test_squares_go_clockwise_from_the_north_and_an_open_door_has_no_handle():
    game = explore("corridor")
    ground = dl.board(game)
    assert ground.touching[2, 4][:3] == ((2, 3), (3, 3), (3, 4))
    assert (set(ground.handles), game.state.dungeon.chests) == ({(2, -5), (3, -5)}, ())


@rule("explore.no-overlap", "npc.stats")
def test_a_bystander_in_an_exit_that_moves_goes_with_it():
    def hemmed_in(state):
        on = state.dungeon.layout
        west = dl.Archway(((1, 9), (1, 10)), WEST, 0, "")
        state.dungeon.layout = dl.Layout(on.tiles, (on.archways[0], west))
        squares = {"lurker_1": (1, 9), "lurker_2": (0, 0)}
        state.dungeon.bystanders = [
            dl.Monster(id=n, kind="lurker", square=s, npc=True) for n, s in squares.items()
        ]

    game = start("exploration", hemmed_in, draws=["any_card", "storage_room"], dark_master=True)
    state = answering(game, dm_intervene="pass", exit=FIRST).state.dungeon
    assert [each.square for each in state.bystanders] == [
        state.layout.archways[1].squares[0],
        (0, 0),
    ]


PILLAGE = BOX.add(
    "quests",
    custom=True,
    prologue="",
    epilogue="",
    reward=[],
    halves=[1, 0],
    objective=[line("discover")],
)
LEVER = BOX.add(
    "rooms",
    tile="corridor",
    features=[{"id": "chain", "square": [1, 4], "do": [line("place_chest")]}],
)


@rule("custom.objective", "explore.no-exits-after-quest-room")
def test_the_last_explore_can_win_a_quest_that_has_no_quest_room():
    game = explore("corridor", dark_master=True, custom_dungeon=PILLAGE, content=BOX.pack).choose(
        "pass"
    )
    assert (game.state.dungeon.outcome, game.state.dungeon.revealed) == ("won", None)


@rule("advanced-dm.tokens", "heart.timing")
def test_a_feature_acts_on_its_own_tile_after_the_heart():
    def marked(state):
        on = state.dungeon.layout
        tiles = (*on.tiles[:2], evolve(on.tiles[2], card=LEVER), on.tiles[3])
        state.dungeon.layout = evolve(on, tiles=tiles)
        state.dungeon.marks = (dl.Mark(2, "chain", (2, -2)),)

    table = beyond, marked, accursed(1, (2, -1), wounds=1), dungeon(heart=1)
    game = attacks(1, *table, content=BOX.pack).choose("operate chain").expect("heart")
    assert game.choose("pass").state.dungeon.chests == (dl.Lying(2, dl.FACE_DOWN),)
