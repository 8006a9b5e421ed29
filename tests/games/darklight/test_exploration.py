"""The Darkness Roll, Exploration and Events."""

from tabletop_engine.games import darklight as dl
from tabletop_engine.games.darklight.queries.table import squares_of, tiles_of

from .table import (
    CONTENT,
    IDLE_TURNS,
    accursed,
    answering,
    dead,
    door,
    dungeon,
    foe,
    foes,
    lying,
    marker,
    pack,
    party,
    rule,
    start,
    turn,
)


def explore(card, *arrangements, **more):
    return start(
        "exploration",
        door(),
        *arrangements,
        draws=["any_card", card, *more.pop("draws", ())],
        **more,
    )


def pile(*halves):
    def arrange(state):
        state.dungeon.piles = {1: halves}
        for number, deck in enumerate(state.dungeon.halves):
            while len(deck) > halves.count(number):
                deck.discard(deck.pool.pop(0))

    return arrange


@rule("round.stages", "darkness.roll")
def test_a_round_has_four_stages():
    game = answering(start("round", rolls=[4]), prepare="pass", **IDLE_TURNS)
    names = [each.name for each in game.events if type(each).__name__ == "PhasePlayed"]
    assert [n for n in names if n in ("darkness", "exploration", "events", "turns")] == [
        "darkness",
        "exploration",
        "events",
        "turns",
    ]
    assert game.state.dungeon.darkness == 4


@rule("darkness.one-moves-marker", "darkness.blank-space", "faith.gain")
def test_only_a_one_moves_the_marker():
    games = [start("darkness", rolls=[die]).done() for die in range(1, 7)]
    assert [each.state.dungeon.marker.value for each in games] == [2, 1, 1, 1, 1, 1]
    assert [party(each, "faith") for each in games] == [[0, 0, n, 0] for n in (1, 1, 1, 1, 0, 0)]


@rule("faith.cap")
def test_faith_is_capped_at_twice_charisma():
    assert party(start("darkness", accursed(2, faith=8), rolls=[2]), "faith")[2] == 8


@rule("wheel.twelve-spaces", "darkness.heart-space")
def test_space_one_restores_a_use():
    for before, after in ((2, 3), (6, 6)):
        state = start("darkness", marker(12), dungeon(heart=before), rolls=[1]).state.dungeon
        assert (state.marker.value, state.heart) == (1, after)


@rule("darkness.encounter-space-event", "wheel.encounter-spaces", "random.accursed")
def test_an_encounter_space_brings_an_event():
    game = start("darkness", marker(2), accursed(1, (0, 0)), dead(3), rolls=[1, 4])
    assert game.labels == ["0", "1", "2"]
    assert game.draw(1).state.dungeon.events == (dl.Lying(1, dl.FACE_DOWN),)


@rule("darkness.encounter-space-ambush", "encounter.by-party-size", "combat.any-monster")
def test_or_an_ambush_by_party_size():
    for players, count in ((1, 1), (2, 3)):
        game = start(
            "darkness",
            marker(2),
            rolls=[1, 3],
            draws=["skorn_raiders", *[1] * (players - 1)],
            players=players,
        )
        assert (
            len(foes(game)) == count and game.state.in_combat and None not in foes(game, "target")
        )


@rule("explore.not-in-combat", "explore.needs-open-door")
def test_nothing_is_explored_in_combat_or_behind_a_door():
    for game in (start("exploration"), start("exploration", door(), foe("lurker", (0, 0)))):
        assert len(game.done().state.dungeon.layout.tiles) == 2


@rule("explore.draw-from-archway-deck", "explore.deck-moves", "door.new-archway-closed")
def test_an_explore_lays_a_tile_and_an_exit():
    state = explore("corridor").done().state.dungeon
    assert (state.layout.tiles[2].shape, state.piles) == ("corridor", {2: (0, 0, 0, 1, 1, 1, 1, 1)})
    assert state.layout.archways[2] == dl.Archway(((2, -6), (3, -6)), (0, -1), 2, "regular_door")


@rule("explore.entrance", "leader.group-decisions")
def test_the_leader_picks_the_entrance():
    ends = {
        explore("l_corridor", leader=2)
        .choose(f"entrance {n}", seat=2)
        .state.dungeon.layout.archways[2]
        .facing
        for n in (0, 1)
    }
    assert ends == {(1, 0), (-1, 0)}


@rule("explore.exit-farthest", "explore.chest", "explore.moves-marker")
def test_the_exit_is_the_farthest_position():
    state = explore("storage_room").done().state.dungeon
    assert state.layout.archways[2].squares == ((2, -6), (3, -6))
    assert (state.chests, state.marker.value) == ((dl.Lying(2, dl.FACE_DOWN),), 2)


@rule("explore.exit-choice")
def test_the_leader_settles_a_tie_for_the_exit():
    game = explore("junction", content=pack("[dungeon.junction]\nexits = 1"))
    game.choose("entrance 2").expect("exit", seat=0)
    assert sorted(game.decision.about.squares) == [(-1, -5), (6, -5)]


@rule("explore.card-rules")
def test_a_card_has_rules_of_its_own():
    state = explore("barred_corridor").state.dungeon
    assert (
        state.layout.archways[2].door == "portcullis" and "barred_corridor" not in state.cards.pool
    )


@rule("explore.event-on-new-tile", "explore.encounter-prepared", "spawn.mode")
def test_an_encounter_space_fills_the_new_tile():
    assert explore("corridor", marker(2), rolls=[4]).state.dungeon.events == (
        dl.Lying(2, dl.FACE_DOWN),
    )
    game = explore("long_corridor", marker(2), rolls=[3], draws=["hound_pack"])
    assert [tiles_of(game, each) for each in game.state.dungeon.monsters] == [(2,)] * 4


@rule("explore.multiple-exits", "explore.split-from-bottom", "example.two-exits")
def test_the_deck_is_split_from_the_bottom():
    game = explore("junction", pile(0, 0, 0, 0, 1)).choose("entrance 2", "explore 3")
    assert game.state.dungeon.piles == {3: (0, 1), 2: (0, 0)}


@rule("explore.dead-end")
def test_exits_without_a_card_get_no_archway():
    game = explore("intersection", pile(0, 1)).done()
    assert len(game.state.dungeon.layout.archways) == 3
    assert len(explore("corridor", pile(0)).state.dungeon.layout.archways) == 2


@rule("explore.one-per-round")
def test_one_explore_a_round():
    game = explore("junction", through="round")
    answering(game, "next_turn", entrance="entrance 0", first_pile="explore 2", prepare="pass")
    opened = [
        dl.Archway(a.squares, a.facing, a.tile, "", a.beyond)
        for a in game.state.dungeon.layout.archways
    ]

    def arrange(state):
        state.dungeon = game.state.dungeon
        state.dungeon.layout = dl.Layout(state.dungeon.layout.tiles, tuple(opened))

    again = start("exploration", arrange, draws=["any_card", "arcane_room"], rolls=[5]).expect(
        "explore", seat=0
    )
    assert len(again.choose("explore 2").done().happened(dl.Explored)) == 1


@rule("explore.quest-room-no-marker", "explore.no-exits-after-quest-room", "quest.room-text-hidden")
def test_the_quest_room_ends_the_map():
    game = start("exploration", door(), pile(1, 1))
    assert "worm" not in game.view(0).describe() and not game.happened(dl.Narrated)
    state = game.draw("necrostream").done().state.dungeon
    assert (state.marker.value, len(state.layout.archways), state.piles) == (1, 2, {})
    worm = next(each for each in state.monsters if each.kind == "dreadworm")
    assert {dl.board(game).ground[square] for square in squares_of(worm)} == {"b"}
    assert {dl.board(game).ground[m.square] for m in state.monsters if m is not worm} == {"."}


@rule("explore.no-overlap")
def test_an_exit_moves_when_the_tile_would_not_fit():
    def hemmed_in(state):
        layout = state.dungeon.layout
        west = dl.Archway(((1, 9), (1, 10)), (-1, 0), 0, "")
        state.dungeon.layout = dl.Layout(layout.tiles, (layout.archways[0], west))

    game = answering(
        start("exploration", hemmed_in, accursed(1, (1, 9)), draws=["any_card", "storage_room"]),
        exit="place 0",
    )
    moved = game.state.dungeon.layout.archways[1]
    assert moved.squares != ((1, 9), (1, 10)) and moved.beyond == 2
    assert game.state.party[1].square in moved.squares


@rule("event.activation", "event.discarded")
def test_an_event_waits_for_an_accursed():
    assert start("events", lying("events", "face_down")).done().state.dungeon.events
    game = start(
        "events", lying("events", "face_down"), accursed(1, (0, 0)), draws=["abandoned_kit"]
    ).done()
    assert (game.state.party[1].belt, game.state.dungeon.event_deck.discards) == (
        ("bandages",),
        ["abandoned_kit"],
    )


@rule("event.pile-order", "event.random-activator", "event.stage-ends")
def test_events_resolve_oldest_first():
    game = start(
        "events",
        lying("events", "abandoned_kit", "moment_of_peace"),
        accursed(0, (0, 0)),
        accursed(1, (1, 0)),
        draws=[1, 0],
    )
    assert [(e.seat, e.card) for e in game.done().happened(dl.EventActivated)] == [
        (1, "abandoned_kit"),
        (0, "moment_of_peace"),
    ]


@rule("archway.both-tiles", "archway.choose-room")
def test_an_archway_is_part_of_both_tiles():
    for tile, activated in ((0, 0), (1, 1)):
        game = start("events", lying("events", "abandoned_kit"), accursed(1, (2, 8)))
        assert tiles_of(game, game.state.party[1]) == (0, 1)
        assert len(game.choose(f"room {tile}", seat=1).happened(dl.EventActivated)) == activated


@rule("deck.exhausted")
def test_an_empty_deck_is_reshuffled():
    def spent(state):
        state.dungeon.event_deck.discards = list(CONTENT.events)

    game = start(
        "events", spent, lying("events", "face_down"), accursed(1, (0, 0)), draws=["abandoned_kit"]
    )
    assert len(game.state.dungeon.event_deck) == 39


@rule("boulder.marker", "term.character")
def test_a_boulder_rolls_over_everyone_in_its_way():
    game = turn(
        3,
        accursed(3, (2, 7), spells=("rolling_stone",), source=2),
        accursed(0, (3, 4)),
        foe("skorn_savage", (2, 3)),
        rolls=[5, 6, 3, 4, 2, 3],
    )
    game.choose("use rolling_stone", "aim 0 -1", "spend 2")
    assert (party(game, "wounds")[0], foes(game, "wounds"), foes(game, "prone")) == (2, [2], [True])
    assert [(b.square, b.facing) for b in game.state.dungeon.boulders] == [((2, 1), (0, -1))]


@rule("test.attribute", "example.strength-test")
def test_a_test_needs_a_six_for_each_level():
    for rolls, passed in (([1, 4, 5, 6], False), ([6, 1, 1, 6], True)):
        game = start("exploration", dark_master=True, rolls=rolls).choose(
            "intervene test",
            "seat 0",
            "pick strength",
            "add 1",
            "pass",
            "pick nothing",
            "pick a_fright",
        )
        assert party(game, "insanity")[0] == (not passed)


@rule("archway.choose-room", "event.activation")
def test_an_activator_on_an_archway_cannot_then_claim_the_other_tile():
    game = start("events", lying("events", "whispers"), accursed(1, (2, 8)), rolls=[1, 1])
    assert party(game.choose("room 1").done(), "insanity") == [0, 1, 0, 0]
