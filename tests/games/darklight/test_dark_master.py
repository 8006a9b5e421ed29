"""The Dark Master, who has the last seat."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darklight as dl
from tabletop_engine.games.darklight.queries.sheets import ability_dice
from tabletop_engine.testing import scenario

from .table import (
    CONTENT,
    EXORCIST,
    IDLE_TURNS,
    KNIGHT,
    OUTCAST,
    WITCH,
    accursed,
    answering,
    assault,
    campaign,
    door,
    dungeon,
    foe,
    foes,
    lying,
    marker,
    pack,
    party,
    rule,
    seen,
    start,
    turn,
)

DM = 4


def run(at, *arrangements, **more):
    return start(at, *arrangements, dark_master=True, **more)


def commands(kind, *arrangements, **more):
    return assault(kind, *arrangements, dark_master=True, **more)


def explore(*arrangements, card="storage_room", **more):
    return run(
        "exploration",
        door(),
        *arrangements,
        draws=["any_card", card, *more.pop("draws", ())],
        **more,
    ).choose("pass", seat=DM)


def road(**more):
    return run("plan", dl.leave_dungeon, campaign=True, through="set_out", **more).choose(
        "embark journey", seat=0
    )


def ability_test(*choices, **more):
    game = run(
        "events",
        lying("events", "swinging_blade"),
        accursed(0, (0, 0), boons=(dl.Boon("agility", 1, "quest"),)),
        abilities=True,
        **more,
    )
    return game.choose(*choices)


def cellar(arrange=None, at="round", **more):
    return scenario("darklight", arrange, at, dark_master=True, custom_dungeon="the_cellar", **more)


CUSTOM = (
    '[quests.mine]\nname = "Mine"\ncustom = true\nprologue = "down"\nepilogue = "up"\nreward = []\n'
)


@rule("dm.seat", "dm.not-required")
def test_the_dark_master_neither_wins_nor_loses():
    assert run("quest_end", dungeon(outcome="won"), rolls=[4, 1, 5, 1]).result.returns == (
        1,
        1,
        1,
        1,
        0,
    )
    game, kinds = tt.new_game("darklight", seed=1, players=1), set()
    game.rollout(lambda decision: kinds.add(decision.kind) or decision.options[-1], 300)
    assert game.seats == 1 and not [each for each in kinds if each.startswith("dm_")]


@rule("dm.picks-quest", "dm.offers-two-quests")
def test_the_dark_master_picks_or_offers_quests():
    game = run("quest_choice", campaign(next_quest="random"), leader=0)
    assert len(game.labels) == 36 + 1
    game.choose("pick vigil", "pick vermin", seat=DM).choose("pick vermin", seat=0)
    assert game.state.campaign.next_quest == "vermin"


@rule("dm.retells-quest", "dm.objectives-public")
def test_a_quest_can_be_retold_but_its_objective_is_public():
    game = run(
        "quest_setup",
        campaign(next_quest="vigil"),
        prologue="It Was A Dark Night.",
        screen=["decks"],
    )
    told = [str(each) for each in game.view(0).events]
    assert any("It Was A Dark Night." in each for each in told) and any(
        "survive for 6 Rounds" in each for each in told
    )


@rule("dm.story-hooks")
def test_a_story_hook_is_for_the_dark_master_alone():
    game = run("exploration", rolls=[12]).choose("intervene story_hook")
    assert "tongue" in str(game.view(DM).events[-1]) and "tongue" not in str(game.view(0).events)


@rule("dm.screen-decks", "dm.hidden-darkness-wheel")
def test_the_screen_hides_decks_and_the_wheel():
    game = run("darkness", marker(3), rolls=[1], screen=["decks", "darkness"])
    mine, theirs = game.view(DM).state.dungeon, game.view(0).state.dungeon
    assert (len(mine.piles[1]), len(mine.event_deck), mine.marker.value) == (9, 40, 4)
    assert (theirs.piles, len(theirs.event_deck), theirs.darkness) == ({1: ()}, 0, 1)
    assert "Marker ?" in game.view(0).describe()


@rule("dm.quest-room-read")
def test_the_quest_room_is_read_out():
    def second_half_first(state):
        state.dungeon.piles = {1: (1,) * 5 + (0,) * 4}

    game = run(
        "exploration", door(), second_half_first, draws=["necrostream"], screen=["decks"]
    ).choose("pass")
    assert any("the worm below" in str(each) for each in game.view(0).events)


@rule("dm.places-tiles", "dm.heart-stays-with-group")
def test_the_dark_master_lays_tiles_but_the_party_keeps_the_heart():
    explore(card="l_corridor").expect("entrance", seat=DM)
    run("round_end", dungeon(heart=1), accursed(0, wounds=2)).expect("heart", seat=0)


@rule("dm.runs-events", "dm.runs-journey-cards")
def test_players_make_the_choices_of_cards_without_their_outcomes():
    event = run("events", lying("events", "black_fountain"), accursed(1, (0, 0))).expect(
        "choice", seat=1
    )
    journey = run("journey_card", dl.start_journey, campaign=True, draws=["bandits"]).expect(
        "choice", seat=0
    )
    assert [each.decision.about for each in (event, journey)] == [
        dl.Concerning("black_fountain"),
        dl.Concerning("bandits"),
    ]


@rule("dm.spawn-order", "dm.spawn-prepared-limits")
def test_prepared_monsters_go_in_any_order_on_legal_squares():
    game = explore(marker(2), rolls=[1], draws=["skorn_warband"]).choose(
        "pick skorn_savage", seat=DM
    )
    assert sorted(game.decision.about.squares) == [(x, -5) for x in range(1, 5)]
    game.choose("place 0", "pick skorn_savage")
    assert len({sum(square) % 2 for square in foes(game)}) == 1 and len(foes(game)) == 2


@rule("dm.spawn-ambush-limits")
def test_an_ambush_is_still_spread_evenly():
    spread = [accursed(seat, (1 + 3 * (seat % 2), 1 + 4 * (seat // 2))) for seat in range(4)]
    game = run("darkness", marker(2), *spread, rolls=[1, 1], draws=["lurking_things"])
    answering(game, "dm_victim", dm_square="place 0").choose("seat 2", seat=DM)
    assert sorted(foes(answering(game, dm_square="place 0"), "target")) == [0, 1, 2, 2, 3]


@rule("dm.monster-movement")
def test_monsters_go_where_they_are_told_within_the_rules():
    game = commands("lurker", accursed(0, (5, 7)), foe("lurker", (0, 0), (5, 6))).expect(
        "dm_move", seat=DM
    )
    assert "move 4 4" in game.labels and "move 5 0" not in game.labels
    assert foes(game.choose("move 1 0").expect("dm_attack")) == [(1, 0), (5, 6)]


@rule("dm.monster-targets", "dm.attack-rules-bind")
def test_the_dark_master_names_each_target():
    game = commands(
        "skorn_hunter",
        accursed(0, (2, 4)),
        accursed(1, (0, 4)),
        foe("skorn_hunter", (2, 0), (3, 0), (0, 5)),
        players=2,
        rolls=[1, 1],
    )
    game.choose("target skorn_hunter_1", "pass", "pass", *[f"attack {KNIGHT} ranged"] * 2)
    assert game.labels == [f"attack {OUTCAST} melee", "pass"]


@rule("dm.conditional-behaviour", "example.devourer-choice")
def test_a_devourer_uses_either_behaviour():
    for darkness in (1, 6):
        game = commands(
            "devourer", accursed(0, (2, 4)), foe("devourer", (2, 2)), dungeon(darkness=darkness)
        )
        assert game.labels == [f"attack {KNIGHT} melee", "pick eye_of_terror", "pass"]
    assert party(game.roll(1, 1, 1).choose("pick eye_of_terror", "seat 0"), "insanity")[0] == 1


@rule("total-control.events", "total-control.encounters")
def test_total_control_adds_events_and_encounters():
    game = run("exploration", total_control=True, interventions=1)
    game.choose("intervene event", "room 1")
    assert (
        game.state.dungeon.events == (dl.Lying(1, dl.MASTERS_CHOICE),)
        and "intervene encounter" not in game.labels
    )
    game = answering(
        run("exploration", total_control=True).choose(
            "intervene encounter", "pick hound_pack", "pick prepared", "room 1"
        ),
        dm_square="place 0",
        dm_intervene="pass",
    )
    assert sorted(y for _, y in foes(game)) == [0, 0, 0, 1]


@rule("total-control.themed-dungeon")
def test_a_dungeon_can_be_themed():
    game = run(
        "darkness",
        marker(2),
        foe("bone_hound", *[(x, 0) for x in range(4)]),
        total_control=True,
        only_encounters=["hound_pack"],
        only_events=["pit"],
        boxes=2,
        rolls=[1, 1],
        draws=["hound_pack"],
    )
    assert (
        foes(answering(game, dm_square="place 0"), "kind"),
        game.state.dungeon.event_deck.pool,
    ) == (
        ["bone_hound"] * 8,
        ["pit"],
    )


@rule("dm.journey-destination", "dm.journey-hidden")
def test_the_dark_master_picks_the_destination_and_may_hide_its_distance():
    game = road(screen=["journey"]).choose("pick town", seat=DM)
    assert [game.view(seat).state.campaign.days_left.value for seat in (DM, 0)] == [8, 1]
    assert road(draws=[1]).choose("pass").state.campaign.destination == "village"


@rule("total-control.journey-length", "total-control.journey-terrain")
def test_total_control_shapes_a_journey():
    state = (
        road(total_control=True)
        .choose("pick town", "pick marsh", "pass", "agree", "lasts 2", seat=DM)
        .state.campaign
    )
    assert (
        state.days_left.value,
        {CONTENT.journeys[c].terrain for c in state.journey_deck.pool},
    ) == (2, {"marsh"})


@rule("dm.hidden-dread-wheel", "dm.dread-untouchable")
def test_dread_can_be_hidden_but_never_touched():
    game = run(
        "journey_dread",
        dl.start_journey,
        campaign=True,
        total_control=True,
        screen=["dread"],
        rolls=[3, 3],
    ).done()
    assert [game.view(seat).state.campaign.dread.value for seat in (DM, 0)] == [3, 0]
    assert not any("3" in str(each) for each in game.view(0).events)


@rule("advanced-dm.playing-order")
def test_the_dark_master_can_set_the_order():
    game = run("turns", foe("crawler", (0, 0)), dm_playing_order=True).choose(
        f"next {KNIGHT}", seat=DM
    )
    assert seen(answering(game, dm_move="pass", **IDLE_TURNS), dl.TurnBegan, "figure") == [
        KNIGHT,
        "crawler",
        OUTCAST,
        EXORCIST,
        WITCH,
    ]


@rule("advanced-dm.darkness", "advanced-dm.darkness-roll-stays")
def test_the_dark_master_can_hold_the_darkness():
    game = run("darkness", marker(2), dm_darkness=True, rolls=[1], through="exploration")
    assert (game.state.dungeon.marker.value, party(game, "faith")[2]) == (2, 1)
    assert (
        game.choose("intervene marker").state.dungeon.marker.value == 3
        and "intervene encounter" in game.labels
    )


@rule("advanced-dm.exploration-contents")
def test_the_dark_master_furnishes_new_tiles():
    game = explore(marker(2), dm_exploration=True).choose(
        "pick lever", "place 0", "pick event", "pass", seat=DM
    )
    state = game.done().state.dungeon
    assert (state.events, state.chests, state.layout.archways[2].trigger) == (
        (dl.Lying(2, dl.MASTERS_CHOICE),),
        (),
        "lever",
    )


@rule("advanced-dm.exploration-trigger")
def test_an_archway_can_open_by_lever_puzzle_or_sight():
    def set_to(trigger, lever=None):
        north = dl.Archway(
            ((2, -1), (3, -1)), (0, -1), 1, "regular_door", trigger=trigger, lever=lever
        )
        return lambda s: setattr(
            s.dungeon,
            "layout",
            dl.Layout(s.dungeon.layout.tiles, (s.dungeon.layout.archways[0], north)),
        )

    assert [
        "open 1" in turn(0, accursed(0, s), set_to("lever", (0, 7))).labels
        for s in ((2, 0), (0, 6))
    ] == [False, True]
    assert (
        not turn(0, accursed(0, (2, 0)), set_to("puzzle"), rolls=[1, 5])
        .choose("open 1")
        .happened(dl.DoorOpened)
    )
    assert (
        run("exploration", set_to("sight"), draws=["any_card", "arcane_room"])
        .choose("pass")
        .happened(dl.DoorOpened)
    )


@rule("advanced-dm.event-timing", "advanced-dm.event-editing")
def test_the_dark_master_times_and_edits_events():
    assert not run("darkness", marker(2), dm_events=True, rolls=[1, 6]).done().state.dungeon.events
    edited = pack('[events.pit]\ndo = [{ type = "wounds", amount = 2 }]')
    game = run("events", accursed(0, (0, 0)), dm_events=True, content=edited).choose(
        "intervene event", "room 1", "pass", "pick pit"
    )
    assert party(game, "wounds")[0] == 2


@rule("custom.entrance", "custom.deck-length", "advanced-dm.blank-tiles")
def test_a_custom_deck_has_its_own_entrance_cards_and_tasks():
    text = (
        'entrance = "ledge"\nhalves = [0, 1]\nfirst_half = ["bare"]\n'
        'objective = [{ type = "discover" }]\n'
        '[rooms.bare]\nname = "Bare"\ntile = "idol_room"\nblank = true\n'
        '[tiles.ledge]\nname = "Ledge"\ndrawing = """\n ++\nxxxx\n"""'
    )
    game = tt.new_game(
        "darklight",
        seed=1,
        players=1,
        dark_master=True,
        custom_dungeon="mine",
        content=pack(CUSTOM + text),
    )
    assert tt.play(game, "heuristic").ending in ("quest_won", "party_lost")
    assert [each.shape for each in game.state.dungeon.layout.tiles][:2] == ["ledge", "idol_room"]
    assert {dl.board(game).ground[square] for square in dl.board(game).floors[1]} == {"."}


@rule("custom.definition", "custom.objective")
def test_an_impossible_dungeon_is_refused():
    for text, why in (
        (
            'halves = [1, 1]\nobjective = [{ type = "slay", monster = "seeker" }]',
            "possible to kill",
        ),
        ('first_half = ["nowhere"]\nobjective = [{ type = "discover" }]', "nowhere"),
        (
            'objective = [{ type = "discover" }]\nrooms = ["wine_store", "robing_room"]\n'
            'drawing = """\nxxxx 11\n"""',
            "cannot be reached",
        ),
    ):
        with pytest.raises(tt.ContentError, match=why):
            tt.new_game("darklight", content=pack(CUSTOM + text))


@rule("example.cellar-dungeon", "custom.drawn-map", "custom.dangers")
def test_the_cellar_is_explored_room_by_room():
    game = tt.new_game("darklight", seed=1, dark_master=True, custom_dungeon="the_cellar", log=True)
    game.rollout(lambda decision: decision.options[0], 18)
    assert len(game.view(0).state.dungeon.layout.tiles) == 1
    assert tt.play(game, "heuristic").ending == "quest_won"
    fired = [each.card for each in game.events if type(each).__name__ == "Fired"]
    assert {"wine_store", "dark_congregation", "ritual_vault", "devourers_court"} <= set(fired)


@rule("advanced-dm.tokens")
def test_features_block_hide_and_work():
    game = cellar(
        lambda s: (dl.leave_dungeon(s), setattr(s.campaign, "next_quest", "the_cellar")),
        "quest_setup",
        players=1,
        rolls=[4, 3],
    )
    answering(game, "movement", start_square="place 0", dm_intervene="pass")
    assert (3, 0) not in dl.board(game).walkable and len(game.state.dungeon.layout.archways) == 1
    assert len(game.choose("search room").state.dungeon.layout.archways) == 2


@rule("time.combat-round", "time.quiet-round")
def test_rounds_take_time():
    assert run("round_end", dungeon(saw_combat=True), passage_of_time=True).state.clock == 6
    assert run("round_end", passage_of_time=True).choose("refuse", seat=DM).state.clock == 60
    assert (
        run("round_end", passage_of_time=True).choose("agree", "add 500", "pass").state.clock == 510
    )


@rule("mortality.needs")
def test_neglected_needs_can_be_punished():
    game = run(
        "journey_day_end",
        dl.start_journey,
        accursed(0, inventory=("bread",)),
        campaign=True,
        mortality=True,
        players=1,
    )
    assert game.decision.about.what == "sleep"
    game.choose("pick fatigue", "pass", seat=1).done()
    assert (party(game, "fatigued"), party(game, "inventory")) == ([True], [()])


@rule("ability.attribute-bonus", "ability.dice", "example.ability-dice")
def test_abilities_draw_on_attributes():
    game = ability_test()
    knight = game.state.party[0]
    assert [ability_dice(game, knight, each) for each in ("acrobatics", "climbing")] == [3, 3]
    knight.abilities = ("climbing",) * 2
    assert ability_dice(game, knight, "climbing") == 5


@rule("ability.list", "ability.success", "ability.replaces-attribute-test")
def test_an_ability_stands_in_for_a_test():
    extra = pack('[abilities.dancing]\nname = "Dancing"\nformula = { agility = 2.0 }')
    game = ability_test("pick dancing", "refuse", content=extra, rolls=[1, 6, 1, 6, 1, 1]).done()
    assert (seen(game, dl.Tested, "sixes"), party(game, "wounds")[0]) == ([2], 0)


@rule("ability.secret-roll")
def test_a_test_can_be_secret():
    game = ability_test("pick acrobatics", "agree", rolls=[6, 1, 1])
    assert [
        [e.sixes for e in game.view(s).events if isinstance(e, dl.Tested)] for s in (0, DM)
    ] == [["?"], [1]]


@rule("ability.stamina-die", "ability.stamina-recovery")
def test_stamina_buys_a_die_and_returns_in_ten_minutes():
    timed = {"ability_stamina": True, "passage_of_time": True}
    knight = (
        ability_test("pick acrobatics", "agree", "refuse", rolls=[1, 1, 1, 6], **timed)
        .done()
        .state.party[0]
    )
    assert (knight.stamina, knight.stamina_due) == (3, (600,))
    for clock, stamina in ((539, 2), (540, 3)):
        game = run(
            "round_end",
            accursed(0, stamina=2, spent_stamina=2, stamina_due=(600,)),
            lambda s, c=clock: setattr(s, "clock", c),
            abilities=True,
            **timed,
        )
        assert party(game.choose("refuse"), "stamina")[0] == stamina


@rule("common.starting-budget")
def test_a_new_accursed_can_have_a_budget():
    game = run(
        "recruitment",
        dl.leave_dungeon,
        accursed(1, status="lost", equipped=()),
        starting_budget=True,
        rolls=[1, 2, 3],
        draws=["cracked_lens"],
    )
    answering(game.choose("pick outcast"), "shop", consumable="pick bandages")
    game.choose("buy lantern", "pass", seat=1)
    assert party(game, "crowns")[1] == 60 - 20


@rule("npc.stats")
def test_a_non_player_character_is_a_monster_only_while_hostile():
    game = run("exploration").choose(
        "intervene introduce",
        "pick grim_cultist",
        "room 1",
        "place 0",
        "intervene move",
        "move 1 1",
    )
    assert not game.state.in_combat and (1, 1) in dl.occupied(game)
    assert (
        game.choose("intervene provoke").state.in_combat
        and not game.choose("intervene calm").state.in_combat
    )


@rule("npc.tests")
def test_the_dark_master_calls_for_a_test():
    game = run("exploration", rolls=[6, 1, 1, 2, 2]).choose(
        "intervene test",
        "seat 0",
        "pick charisma",
        "pass",
        "pick a_few_crowns",
        "pick a_fright",
        seat=DM,
    )
    assert (party(game, "crowns")[0], party(game, "insanity")[0]) == (4, 0)


@rule("total-control.events", "event.activation")
def test_an_event_that_the_dark_master_places_is_not_known_until_it_is_activated():
    game = run("exploration", total_control=True).choose("intervene event", "room 1")
    assert game.view(0).state.dungeon.events == (dl.Lying(1, dl.MASTERS_CHOICE),)
    game = run(
        "events", lying("events", dl.MASTERS_CHOICE), accursed(0, (0, 0)), rolls=[1, 1, 6, 6]
    )
    assert seen(game.choose("pick pit", seat=DM), dl.EventActivated, "card") == ["pit"]


@rule("mortality.needs")
def test_each_accursed_picks_their_meal_and_a_tent_sleeps_everyone():
    larder = accursed(1, inventory=("bread", "salt_pork"))
    tent = accursed(0, inventory=("bread", "tent"))
    more = {"campaign": True, "mortality": True, "players": 2}
    game = run("journey_day_end", dl.start_journey, larder, tent, **more)
    game.choose("discard salt_pork", seat=1).done()
    assert party(game, "inventory") == [("tent",), ("bread",)]


@rule("advanced-dm.tokens")
def test_a_feature_is_operated_once_from_beside_it():
    def wine_store(state):
        dungeon = state.dungeon
        tiles = dl.Placed("the_cellar 0", "cellar_steps"), dl.Placed("the_cellar 1", "wine_store")
        dungeon.layout = dl.Layout(
            tiles, (dl.Archway(((4, 1), (4, 2)), (1, 0), 0, "", 1),), ((3, 0),)
        )
        dungeon.piles, dungeon.marks = {}, (dl.Mark(1, "lever", (8, 0)),)
        dl.place_accursed(state, (6, 1))

    game = turn(0, wine_store, players=1, dark_master=True, custom_dungeon="the_cellar")
    assert "operate lever" not in game.labels
    game.choose("move 1 0", "operate lever")
    assert game.state.dungeon.chests == (dl.Lying(1, dl.FACE_DOWN),)
    assert "operate lever" not in game.labels
