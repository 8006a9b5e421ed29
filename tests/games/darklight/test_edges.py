"""The edges of an Accursed's turn, of death and of the Dark Master's powers."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darklight as dl

from .table import (
    CONTENT,
    EXORCIST,
    IDLE_TURNS,
    KNIGHT,
    OUTCAST,
    WITCH,
    Box,
    accursed,
    answering,
    assault,
    attacks,
    beyond,
    campaign,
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
    prepare,
    room,
    rule,
    seen,
    start,
    stats,
    turn,
)

BOX = Box()
BRUTE = foe("skorn_brute", (2, 2))
SWORD = "attack skorn_brute_1 broken_sword"
DAIS = room("sanctuary", blank=False)


@rule("attack.to-hit", "prone.easier-to-hit", "dual.to-hit")
def test_the_number_to_hit():

    table = (
        accursed(0, (2, 4), equipped=(KEEN, "hand_axe")),
        foe("lurker", (2, 3), boons=stats(melee_hit=1), prone=True),
    )
    game = start("channelling", *table, content=BOX.pack)
    knight, lurker = game.state.party[0], game.state.dungeon.monsters[0]
    needed = [dl.number_to_hit(game, knight, lurker, "melee", w) for w in (KEEN, "both", "unarmed")]
    assert needed == [4 - 1 - 2, 4 - 1 - 2 + 1, 4 - 1 + 1]
    assert dl.number_to_hit(game, lurker, knight, "melee") == 4 - 1


KEEN = BOX.item("hand", keywords=["melee"], damage=1, to_hit=2)
TWIN = BOX.item("hand", keywords=["melee"], damage=1, extra_attacks=1)


@rule("attack.allowance", "dual.no-extra-attacks")
@pytest.mark.parametrize(
    ("held", "adds", "made", "left"),
    [
        ((TWIN, "hand_axe"), {}, ["hand_axe"], [TWIN]),
        ((TWIN, "hand_axe"), {}, [TWIN, TWIN], []),
        ((TWIN, TWIN), {}, [TWIN, TWIN], [TWIN, "unarmed"]),
        ((TWIN, "hand_axe"), {"melee_attacks": -1}, [], [TWIN]),
        ((TWIN, "hand_axe"), {"melee_attacks": 1}, [TWIN, "both"], []),
        (("buckler", "hand_axe"), {}, [], ["hand_axe", "unarmed"]),
    ],
)
def test_extra_attacks_are_made_with_their_weapon(held, adds, made, left):
    table = accursed(1, equipped=held, boons=stats(**adds)), BRUTE
    game = attacks(1, *table, content=BOX.pack, rolls=[1] * len(made))
    game.choose(*[f"attack skorn_brute_1 {each}" for each in made])
    assert game.offered("attack") == [f"skorn_brute_1 {each}" for each in left]


@rule("unarmed.available", "death.ignored")
def test_an_ally_can_be_struck_out_of_combat_but_not_the_dead():
    assert attacks(0, accursed(1, (2, 3)), dead(2, (3, 3))).offered("attack") == [
        f"{OUTCAST} unarmed"
    ]


@rule("dice.reroll-once")
@pytest.mark.parametrize(
    ("die", "adds", "about"),
    [(1, {"melee_hit": 9}, "miss"), (3, {}, "miss"), (4, {}, "hit"), (6, {}, None)],
)
def test_a_reroll_is_offered_for_any_die_but_a_six(die, adds, about):
    game = attacks(0, BRUTE, accursed(0, boons=stats(rerolls=1, **adds)), rolls=[die]).choose(SWORD)
    assert (game.decision.about and game.decision.about.what) == about
    if about:
        game.choose("reroll").roll(1).choose(SWORD).roll(1).done()


@rule("evade.cost-and-timing", "crit.maximum-damage")
@pytest.mark.parametrize(("die", "least"), [(4, 1 + 3), (6, 6 + 3)])
def test_the_defender_is_told_what_the_hit_may_deal(die, least):
    game = turn("lurker", accursed(0, (2, 4), stamina=1), foe("lurker", (2, 3)), rolls=[die])
    assert game.decision.about == dl.Blow("lurker_1", "melee", die == 6, least, 6 + 3)
    assert game.labels == ["evade", "pass"]


@rule("tumble.avoids", "evade.cost-and-timing")
def test_a_tumble_in_sight_of_an_archer_fails_and_may_leave_nothing_to_evade_with():
    table = accursed(1, (2, 4), stamina=2), foe("skorn_hunter", (0, 0))
    game = turn("skorn_hunter", *table, players=2, rolls=[6]).choose("tumble 1 1")
    assert party(game.done(), "wounds")[1] == 6 + 2 - 3


@rule("crit.ignores-item-armour")
def test_a_critical_ignores_an_accurseds_other_armour_but_not_a_monsters():
    game = assault(
        "lurker", accursed(0, (2, 4), boons=stats(armour=2)), foe("lurker", (2, 3)), rolls=[6]
    )
    assert party(game, "wounds")[0] == 9 - 4
    game = attacks(0, foe("skorn_brute", (2, 2), boons=stats(armour=2)), rolls=[6])
    assert foes(game.choose(SWORD), "wounds") == [10 - 6]


@rule("cleave.after-kill")
@pytest.mark.parametrize(
    ("weapon", "adds", "die", "cleaves"),
    [
        ("broken_sword", {}, 6, False),
        ("broken_sword", {"cleave": 1}, 6, True),
        ("broken_sword", {"cleave": 1}, 1, False),
        ("unarmed", {"cleave": 1}, 6, False),
    ],
)
def test_a_cleave_needs_a_kill_with_one_weapon_that_can(weapon, adds, die, cleaves):
    game = attacks(0, accursed(0, boons=stats(**adds)), foe("crawler", (2, 3), (3, 3)), rolls=[die])
    assert (game.choose(f"attack crawler_1 {weapon}").decision.kind == "cleave") == cleaves


@rule("cleave.after-kill")
def test_a_shot_does_not_cleave():
    table = accursed(1, boons=stats(cleave=1)), foe("crawler", (2, 1), (0, 0))
    attacks(1, *table, rolls=[6]).choose("attack crawler_1 shortbow").expect("attack")


@rule("cleave.direction", "cleave.blocked")
@pytest.mark.parametrize(
    ("table", "ways"),
    [
        ([foe("crawler", (3, 1))], []),
        ([foe("skorn_brute", (2, 0))], ["clockwise", "anticlockwise"]),
        ([foe("crawler", (1, 2)), accursed(1, (2, 1))], ["clockwise", "anticlockwise"]),
        ([foe("crawler", (1, 2)), accursed(1, (2, 3))], ["anticlockwise"]),
    ],
)
def test_a_cleave_passes_over_another_level_but_for_a_large_monster(table, ways):
    knight = accursed(0, (2, 2), equipped=("greataxe",))
    game = turn(0, DAIS, knight, foe("crawler", (3, 2)), *table, rolls=[6])
    assert game.choose("attack crawler_1 greataxe").offered("cleave") == ways


@rule("threat.at-turn-start")
def test_threat_lapses_with_its_cause_and_some_ignore_it():
    assert attacks(0, accursed(0, boons=stats(ignores_threat=1)), BRUTE).offered("move")
    for card, rolls in ((SMITE, []), (TRIP, [])):
        table = accursed(0, belt=(card,)), foe("lurker", (2, 3)), foe("crawler", (0, 0))
        game = attacks(0, *table, content=BOX.pack, rolls=rolls).choose(f"use {card}")
        assert game.offered("move") and not game.offered("tumble")


SMITE = BOX.consumable(line("wounds", amount=9), target="monster", range=1)
TRIP = BOX.consumable(line("afflict", condition="prone"), target="monster", range=1)
SHOVE = BOX.consumable(line("push", squares=1), target="monster", range=1)


@rule("threat.not-while-passing")
def test_an_enemy_that_is_met_in_the_turn_does_not_keep_up_anothers_threat():
    table = accursed(0, belt=(SHOVE,)), foe("lurker", (2, 3)), foe("crawler", (2, 6))
    game = attacks(0, *table, content=BOX.pack).choose(f"use {SHOVE}", "move 0 1")
    assert game.offered("move")


@rule("elevation.not-adjacent", "consumable.bandages")
def test_a_touch_does_not_cross_an_edge_but_reaches_a_large_monster_and_the_dead_underfoot():
    table = DAIS, accursed(0, (2, 2), belt=(SMITE, "bandages"))
    assert not turn(
        0, *table, foe("lurker", (2, 1)), accursed(1, (1, 1), wounds=1), content=BOX.pack
    ).offered("use")
    game = turn(0, *table, foe("skorn_brute", (1, 0)), dead(1, (2, 2)), content=BOX.pack)
    assert game.offered("use") == [SMITE, "bandages"]


@rule("stamina.refill")
def test_only_stamina_from_an_earlier_turn_is_refilled():
    assert "rest" not in attacks(0, BRUTE).choose("tumble 0 1").labels
    refill = accursed(0, stamina=3, spent_stamina=1, belt=(TONIC,))
    assert "rest" not in attacks(0, refill, content=BOX.pack).choose(f"use {TONIC}").labels


TONIC = BOX.consumable(line("gain", track="stamina", amount=1))
COIN = BOX.consumable(line("gain", track="crowns", amount=1))


@rule("turn.extra-action-windows", "attack.trade-for-move")
def test_a_power_ends_a_paused_move_and_a_second_move_can_pause_too():
    def begun(*moves):
        return turn(0, accursed(0, (2, 1), belt=(COIN,)), content=BOX.pack).choose(*moves)

    begun("move 0 -1", f"use {COIN}", "move 0 2").done()
    game = begun("move 0 1", "move 0 -2").expect("movement")
    assert {"open 1", "move 0 2", f"use {COIN}"} <= set(
        game.labels
    ) and "move 0 3" not in game.labels
    game.choose(f"use {COIN}").done()


@rule("escape.step-off")
def test_escaping_takes_a_move_on_the_first_stairs_without_threat():
    assert "escape" in turn(0, accursed(0, (2, 8)), quest="vigil").choose("move 0 3").labels
    assert "escape" not in turn(0, foe("lurker", (2, 10)), quest="vigil").labels
    assert "escape" not in attacks(0, quest="vigil").labels
    table = accursed(1, trophies=(("lurker", 2),), carrying=("relic",)), foe("lurker", (0, 0))
    game = turn(1, *table, quest="vigil").choose("escape").done()
    assert (party(game, "trophies")[1], party(game, "carrying")[1]) == ((), ())
    assert game.state.dungeon.fixtures == (dl.Lying(0, "relic"),)


TRAP = BOX.add("doors", do=[line("afflict", condition="prone"), line("place_chest")])


@rule("door.special-types", "prone.stand-up")
def test_a_door_that_knocks_its_opener_down_ends_the_turn():
    state = turn(0, accursed(0, (2, 0)), door(TRAP), content=BOX.pack).choose("open 1").done().state
    assert state.dungeon.chests == (dl.Lying(1, dl.FACE_DOWN),)


@rule("consumable.lockpicks", "consumable.one-per-turn")
def test_a_lockpick_is_the_turns_one_consumable():
    table = accursed(0, belt=("lockpicks", COIN)), lying("chests", "locked")
    attacks(0, *table, content=BOX.pack).choose(f"use {COIN}", "search locked_chest").done()
    game = attacks(0, *table, content=BOX.pack, draws=["sling", "pyre_brand"])
    game.choose("search locked_chest", "agree", "seat 0").done()


@rule("search.event", "survivor.tokens")
def test_only_what_asks_for_a_search_on_the_same_tile_can_be_searched():
    lamp = dungeon(fixtures=(dl.Lying(0, "seal"), dl.Lying(1, LAMP), dl.Lying(1, "relic")))
    game = attacks(0, lamp, content=BOX.pack)
    assert game.offered("search") == ["relic"]
    assert game.choose("search relic").state.dungeon.cleared == ("relic",)


LAMP = BOX.add("sites", stays=True, light=True)
PUDDLE = BOX.add("environments", stays=True, search=[line("remove")])


@rule("environment.effect")
def test_a_cleared_environment_is_discarded_to_its_deck():
    game = attacks(0, lying("fixtures", PUDDLE), content=BOX.pack, environment_cards=True)
    assert game.choose(f"search {PUDDLE}").state.dungeon.environment_deck.discards == [PUDDLE]


@rule("condition.order", "reward.combat-ends")
def test_fire_that_kills_spares_the_poison_roll_and_may_win_the_quest():
    table = (
        room(blank=False),
        dungeon(revealed=1),
        accursed(0, (0, 0)),
        accursed(1, wounds=12, fire=1, poison=1),
    )
    game = turn(1, *table, players=2, rolls=[1, 3, 4])
    assert game.state.dungeon.outcome == "won"


@rule("resurrect.roll", "death.injury", "resurrect.placement")
def test_two_healed_wounds_are_enough_and_the_injury_counts_on_return():
    table = (
        accursed(1, status="dead", injuries=("weak_heart",), wounds=11, healed=2),
        foe("lurker", (3, 10)),
    )
    game = turn(1, *table, dead(0), dungeon(bearer=2), rolls=[1, 1])
    assert (party(game, "wounds")[1], party(game, "healed")[1], foes(game, "target")) == (
        10,
        0,
        [1],
    )


@rule("item.requirement-lost", "archway.choose-room")
def test_the_risen_drop_what_their_injury_bars_and_aim_their_light():
    gear = accursed(2, injuries=("torn_shoulder",), equipped=("longsword", "tarnished_censer"))
    game = start("round_end", dungeon(heart=1), dead(2, (2, 8)), gear).choose("resurrect 2")
    assert party(game.choose("room 1", seat=2), "inventory")[2] == ("longsword",)
    mad = accursed(1, injuries=("night_terrors",), insanity=8)
    game = start("round_end", dungeon(heart=1), dead(1), mad).choose("resurrect 1")
    assert party(game, "status")[1] == "lost"


@rule("death.fourth-injury", "death.replacement")
def test_one_who_is_lost_takes_all_that_they_own_out_of_the_game():
    doomed = {
        "injuries": ("scarred_face",) * 3,
        "wounds": 12,
        "inventory": ("sling",),
        "belt": ("serum",),
    }
    game = turn(1, accursed(1, **doomed, crowns=5, fire=2), rolls=[1, 3, 4])
    gone = {"equipped": (), "inventory": (), "belt": (), "crowns": 0, "wounds": 0, "fire": 0}
    assert fields_of(game.state.party[1], gone) == gone
    assert game.state.out_of_game == ("shortbow", "ragged_cloak", "sling")


@rule("death.party-wipe", "escape.all-gone-fails", "death.clears-conditions")
def test_one_who_has_escaped_saves_the_last_to_fall():
    table = (
        accursed(0, status="escaped"),
        accursed(1, wounds=12, fire=1, prone=True),
        dungeon(bearer=1),
    )
    state = turn(1, *table, players=2, rolls=[1, 3, 4]).state
    assert (state.dungeon.outcome, state.dungeon.bearer, state.party[1].prone) == (
        "failed",
        None,
        False,
    )


@rule("death.heart-passes", "archway.choose-room")
def test_a_new_bearer_on_an_archway_aims_the_heart():
    game = turn(0, accursed(0, wounds=15, fire=1), accursed(1, (2, 8)), players=2, rolls=[1, 3, 4])
    assert party(game.choose("room 1", seat=1), "room")[1] == 1


@rule("archway.choose-room")
def test_only_one_with_a_light_is_asked_about_it():
    attacks(1).choose("move 0 4").expect("attack")
    assert party(attacks(1).choose("move 0 5"), "room")[1] == 0


@rule("reward.combat-ends")
def test_boons_end_with_the_turn_the_fight_and_the_round():
    boons = tuple(dl.Boon("mind", 1, until) for until in ("turn", "fight", "round", "quest"))
    table = accursed(0, boons=boons), accursed(1, boons=boons), foe("crawler", (2, 3))
    game = attacks(0, *table, rolls=[6], through="round_end").choose(
        "attack crawler_1 broken_sword"
    )
    assert [len(each) for each in party(game, "boons")[:2]] == [1, 2]
    assert fields_of(game.state.dungeon, ["acting", "acted", "fighting"]) == {
        "acting": "",
        "acted": (),
        "fighting": False,
    }


@rule("optional.fair-and-square")
def test_spare_souls_go_to_different_accursed():
    table = accursed(0, trophies=(("crawler", 1),)), foe("crawler", (2, 3))
    game = attacks(0, *table, fair_and_square=True, rolls=[6], draws=[3])
    assert game.choose("attack crawler_1 broken_sword").labels == ["0", "1", "2"]


@rule("deck.exhausted", "optional.need-or-greed-award")
def test_an_empty_deck_gives_nothing_and_one_alone_declares_nothing():
    def all_gone(state):
        state.out_of_game = tuple(state.rare_loot.pool)

    table = lying("chests", "face_down"), all_gone
    attacks(0, *table, draws=["rare_loot"]).choose("search chest").done()
    game = attacks(0, *table, players=1, need_or_greed=True, draws=["loot", "sling"])
    assert party(game.choose("search chest").done(), "inventory") == [("sling",)]


@rule("turn.combat-starts-mid-turn", "turn.initiative-order")
def test_the_order_from_mid_turn_lasts_one_round_and_one_fight():
    table = dungeon(pivot=4), foe("crawler_egg", (0, 0))
    assert start("round_end", *table).state.dungeon.pivot is None
    game = attacks(0, dungeon(pivot=4), foe("crawler", (2, 3)), rolls=[6])
    assert game.choose("attack crawler_1 broken_sword").state.dungeon.pivot is None
    game = answering(start("turns", *table, dungeon(darkness=6)), **IDLE_TURNS)
    assert seen(game, dl.TurnBegan, "figure") == [WITCH, KNIGHT, "crawler_egg", OUTCAST, EXORCIST]


@rule("round.stages")
def test_a_round_counts_and_the_last_is_cut_short():
    game = start("round", dungeon(saw_combat=True), max_rounds=2, rolls=[5])
    assert (game.state.dungeon.round, game.state.dungeon.saw_combat) == (2, False)
    assert start("round", max_rounds=1).result.truncated
    assert not start("round_end", dungeon(round=44), quest="rising_water").state.dungeon.outcome
    assert (
        start("round", dungeon(revealed=1, round=6), quest="vigil").state.dungeon.outcome == "won"
    )


@rule("quest.starting-squares", "setup.shuffle-decks", "loot.round-loot")
def test_a_quest_starts_afresh():
    def spent(state):
        state.loot.discard("sling")

    worn = accursed(0, round_loot=2, stamina=0, spent_stamina=4, stamina_due=(600,), room=1)
    table = dl.leave_dungeon, campaign(next_quest="vigil", just_left=True), worn, spent
    state = start("quest_setup", *table, campaign=True).state
    fresh = {"round_loot": 0, "stamina": 4, "spent_stamina": 0, "stamina_due": (), "room": 0}
    assert fields_of(state.party[0], fresh) == fresh and "sling" in state.loot.pool
    assert (state.campaign.next_quest, state.campaign.just_left) == ("", False)


@rule("dm.retells-quest")
@pytest.mark.parametrize("earlier", [(), (("vigil", True),)])
def test_only_the_first_quest_is_retold(earlier):
    more = {"dark_master": True, "prologue": "Once.", "epilogue": "Fin.", "campaign": True}
    game = start("quest_setup", campaign(next_quest="vigil", quests=earlier), **more)
    assert (seen(game, dl.QuestBegan, "prologue") == ["Once."]) == (not earlier)
    game = start("quest_end", dungeon(outcome="won"), campaign(quests=earlier), seed=1, **more)
    assert (seen(game, dl.Narrated, "words") == ["Fin."]) == (not earlier)


@rule("campaign.narrative-play")
def test_the_story_starts_with_its_first_chapter():
    assert (
        tt.new_game("darklight", campaign=True, narrative=True).state.campaign.chapter == "waking"
    )


def master(at, *arrangements, **more):
    return start(at, *arrangements, dark_master=True, **more)


@rule("total-control.events", "advanced-dm.event-timing", "advanced-dm.darkness")
@pytest.mark.parametrize(
    ("option", "hows"),
    [
        ("total_control", ["event", "encounter"]),
        ("dm_events", ["event"]),
        ("dm_darkness", ["event", "encounter"]),
    ],
)
def test_events_and_encounters_can_come_between_stages_and_turns(option, hows):
    for at in ("events", "preparation"):
        assert master(at, **{option: True}).offered("intervene") == hows
    game = master("turns", **{option: True}).choose(f"next {KNIGHT}", "pass")
    assert game.offered("intervene") == hows


@rule("dm.story-hooks")
def test_the_dark_master_may_repeat_an_intervention_ten_times():
    game = master("exploration", seed=1)
    assert game.offered("intervene") == ["story_hook", "test", "introduce"]
    assert game.choose(*["intervene story_hook"] * 10).offered("intervene") == ["test", "introduce"]


@rule("npc.stats")
def test_only_a_non_player_character_is_calmed_and_that_may_end_the_fight():
    assert "calm" not in master("exploration", foe("lurker", (0, 0))).offered("intervene")
    game = master("exploration", foe("lurker", (2, 10), npc=True)).choose("intervene calm")
    state = game.state.dungeon
    assert ([each.target for each in state.bystanders], state.fighting) == ([None], False)


@rule("advanced-dm.exploration-contents", "advanced-dm.darkness")
@pytest.mark.parametrize(("what", "card"), [("boss", "the_brood"), ("encounter", "nest")])
def test_the_dark_master_furnishes_a_tile_with_a_card_of_its_kind(what, card):
    game = master("exploration", door(), dm_exploration=True, draws=["any_card", "storage_room"])
    game.choose("pass", "pick door", "pick chest", "pick chest", f"pick {what}")
    assert card in game.offered("pick") and len(game.state.dungeon.chests) == 2
    assert game.choose("pass").expect("draw").decision.about.name.startswith(what)


@rule("advanced-dm.exploration-contents")
def test_the_darkness_roll_still_brings_encounters_where_only_exploring_is_the_masters():
    master("darkness", marker(2), dm_exploration=True, rolls=[1]).expect("roll")


@rule("advanced-dm.exploration-trigger")
def test_an_archway_that_opens_on_sight_waits_for_light_and_a_plain_door_for_a_hand():
    def by_sight(state):
        *ways, last = state.dungeon.layout.archways
        ways.append(dl.Archway(last.squares, last.facing, last.tile, last.door, trigger="sight"))
        state.dungeon.layout = dl.Layout(state.dungeon.layout.tiles, tuple(ways))

    for table in ([beyond, by_sight], [accursed(0, (2, 1))]):
        assert not master("exploration", *table).choose("pass").happened(dl.DoorOpened)


@rule("dm.screen-decks")
def test_a_sample_keeps_the_cards_that_a_player_saw_go_behind_the_screen():
    table = lying("events", "face_down"), accursed(1, (0, 0)), lying("chests", "locked")
    game = master("events", *table, screen=["decks"], draws=["abandoned_kit"])
    assert not game.view(0).state.dungeon.event_deck.discards
    for seed in range(3):
        dealt = game.view(0).sample(seed).state.dungeon
        assert (dealt.event_deck.discards, dealt.chests) == (
            ["abandoned_kit"],
            (dl.Lying(1, "locked"),),
        )
        assert (
            dealt.chest_pool.pool.count("locked") == 1
            and "abandoned_kit" not in dealt.event_deck.pool
        )


@rule("threat.at-turn-start", "los.centre-to-centre")
def test_nobody_is_threatened_outside_a_turn_and_nothing_is_shot_through_a_pillar():
    game = start("channelling", accursed(0, (2, 4)), BRUTE)
    assert not dl.threatened(game, game.state.party[0])
    assert not turn(1, room("hall"), accursed(1, (0, 2)), foe("lurker", (2, 2))).offered("attack")


@rule("item.weight-limit", "source.never-exorcist")
def test_a_load_at_the_limit_is_kept_and_the_exorcist_never_channels():
    game = prepare(accursed(0, inventory=("greataxe", "maul", "hand_axe"))).choose(
        "unequip broken_sword"
    )
    assert len(party(game.expect("prepare"), "inventory")[0]) == 4
    game = start("channelling", accursed(2, equipped=("bone_wand",)))
    assert seen(game, dl.Channelled, "seat") == [3]


@rule("move.allowance", "door.opening")
def test_a_move_that_is_spent_at_a_door_can_still_open_it():
    game = turn(0, accursed(0, (2, 4))).choose("move 0 -4", "open 1", "move 0 4")
    assert party(game.done(), "square")[0] == (2, 4)


@rule("turn.initiative-order", "escape.step-off", "turn.reinforcements")
def test_those_who_have_left_take_no_turn():
    game = answering(start("turns", accursed(1, status="escaped"), players=2), **IDLE_TURNS)
    assert seen(game, dl.TurnBegan, "figure") == [KNIGHT]


@rule("trade.window")
@pytest.mark.parametrize(
    ("table", "asked"),
    [([], [0, 2, 3]), ([accursed(1, poison=1)], [0, 1, 2, 3]), ([dead(3)], [0, 1, 2])],
)
def test_a_seat_has_its_own_question_if_anything_may_come_before_its_turn(table, asked):
    game, seats = start("preparation", foe("lurker", (0, 0)), *table), []
    while game.decision.kind == "prepare":
        seats.append(game.decision.seat)
        game.choose("pass")
    assert seats == asked


@rule("trade.window")
@pytest.mark.parametrize(("partner", "asked"), [(2, [1, 2, 3]), (0, [1, 2, 3, 0])])
def test_each_partner_has_one_more_say(partner, asked):
    game, seats = start("preparation"), []
    game.choose("trade", f"seat {partner}", "give shortbow", "pass", "agree")
    while game.decision.kind == "prepare":
        seats.append(game.decision.seat)
        game.choose("pass")
    assert seats == asked


@rule("archway.choose-room", "light.heart")
def test_the_bearer_aims_the_heart_on_stopping_in_an_archway():
    assert party(attacks(0).choose("move 0 4", "room 1"), "room")[0] == 1


@rule("cleave.direction", "cleave.blocked")
def test_a_cleave_needs_an_enemy_to_start_from_and_a_living_arm():
    axe = accursed(0, equipped=("greataxe",), wounds=15), dungeon(bearer=1)
    game = attacks(
        0, *axe, foe(BOMB, (2, 3)), foe("crawler", (3, 3)), content=BOX.pack, rolls=[6, 3, 4]
    )
    assert foes(game.choose(f"attack {BOMB}_1 greataxe").done(), "kind") == ["crawler"]


BOMB = BOX.monster(on_death=[line("wounds", amount=1)])
SLING = BOX.item("hand", keywords=["ranged"], damage=1, range=9, extra_attacks=1)
BRAND = BOX.item("hand", keywords=["melee"], damage=1, on_wound=[line("place_chest")])


@rule("dual.no-extra-attacks", "monster.dies")
def test_dual_shots_forfeit_extra_attacks_and_a_kill_is_no_mere_wound():
    table = accursed(0, equipped=(SLING, "sling")), foe("lurker", (2, 0))
    attacks(0, *table, content=BOX.pack, rolls=[1]).choose("attack lurker_1 both").done()
    for wounds, chests in ((0, 1), (14, 0)):
        table = accursed(0, equipped=(BRAND,)), foe("skorn_brute", (2, 2), wounds=wounds)
        game = attacks(0, *table, content=BOX.pack, rolls=[6]).choose(
            f"attack skorn_brute_1 {BRAND}"
        )
        assert game.state.dungeon.chests == (dl.Lying(1, dl.FACE_DOWN),) * chests


@rule("total-control.events", "heart.timing")
def test_the_dark_master_first_intervenes_after_a_turn_and_the_heart_follows():
    table = dungeon(heart=1), dead(3), dl.leave_turns_to(KNIGHT, OUTCAST)
    game = master("turns", *table, total_control=True).choose("pass", f"next {KNIGHT}", "pass")
    game.expect("dm_intervene").choose("pass").expect("heart")


@rule("advanced-dm.darkness", "advanced-dm.exploration-contents")
def test_an_encounter_space_does_nothing_where_the_dark_master_decides():
    explored = {"draws": ["any_card", "corridor"]}
    master("exploration", door(), marker(2), dm_darkness=True, **explored).pass_until()
    game = master("exploration", door(), marker(2), dm_exploration=True, **explored)
    assert not game.choose("pass", "pick door", "pass").done().state.dungeon.chests


@rule("heart.timing", "dm.heart-stays-with-group")
def test_the_heart_is_the_leaders_alone_and_for_the_hurt():
    assert "heal" not in attacks(1, dungeon(heart=1), accursed(2, wounds=1)).labels
    assert "heal" not in attacks(0, dungeon(heart=1)).labels


CHARM = BOX.item("trinket", do=[line("gain", track="crowns", amount=1)], reusable=True)
AMULET = BOX.item("trinket", bonus={"health": 2})
SHY = BOX.item("trinket", requires={"strength": 4}, bonus={"health": 3})
PAVISE = BOX.item("none")
STUMBLE = BOX.consumable(line("afflict", condition="prone"))
TIRE = BOX.consumable(line("lose", track="stamina", amount=1))


def test_a_reusable_item_works_once_a_turn():
    game = attacks(0, accursed(0, equipped=(CHARM,)), content=BOX.pack)
    assert not game.choose(f"use {CHARM}").offered("use")


def test_a_monster_that_falls_prone_stops_threatening():
    game = attacks(0, accursed(0, belt=(TRIP,)), foe("lurker", (2, 3)), content=BOX.pack)
    assert not game.offered("move") and game.choose(f"use {TRIP}").offered("move")


def test_one_who_is_knocked_down_and_stands_still_attacks():
    game = attacks(0, accursed(0, belt=(STUMBLE,)), foe("lurker", (2, 3)), content=BOX.pack)
    assert game.choose(f"use {STUMBLE}", "stand").offered("attack")


def test_only_stamina_spent_in_an_earlier_turn_can_be_refilled():
    game = attacks(0, accursed(0, belt=(TIRE,)), content=BOX.pack).choose(f"use {TIRE}")
    assert "rest" not in game.labels
    tired = accursed(0, belt=(TONIC,), stamina=3, spent_stamina=1)
    assert "rest" not in attacks(0, tired, content=BOX.pack).choose(f"use {TONIC}").labels


def test_a_censer_an_heirloom_and_a_thing_with_no_slot_stay_as_they_are():
    heirloom = CONTENT.item_decks["heirloom"][0]
    knight = accursed(0, equipped=(heirloom,), inventory=("silver_censer", PAVISE))
    game = prepare(knight, content=BOX.pack)
    assert game.offered("equip") + game.offered("unequip") == []


def test_escape_needs_an_exit_square_a_point_of_movement_and_no_threat():
    way_out = {"quest": next(q.id for q in CONTENT.quests.values() if q.escape), "players": 1}
    assert "escape" in turn(0, **way_out).labels
    assert "escape" not in turn(0, players=1).labels  # Awakening forbids it
    assert "escape" not in turn(0, accursed(0, (2, 9)), **way_out).labels
    assert "escape" not in turn(0, foe("lurker", (2, 10)), **way_out).labels
    for steps, stage in ((3, "moving"), (4, "between")):
        game = turn(0, accursed(0, (2, 11 - steps)), **way_out).choose(f"move 0 {steps}")
        assert game.state.dungeon.turn.stage == stage


def test_an_injury_that_breaks_a_requirement_takes_the_items_health_away_first():
    fallen = {"status": "dead", "injuries": ("torn_shoulder",), "wounds": 16 + 3}
    table = accursed(0, equipped=(SHY,), **fallen), dungeon(heart=1, darkness=1, bearer=1)
    game = start("round_end", *table, content=BOX.pack).choose("resurrect 0")
    expected = {"status": "alive", "wounds": 16 - 1, "inventory": (SHY,)}
    assert fields_of(game.state.party[0], expected) == expected


def test_the_dead_are_neither_prone_nor_partly_healed():
    table = accursed(1, (2, 4), wounds=12, prone=True), foe("crawler", (2, 3))
    game = assault("crawler", *table, rolls=[6, 3, 4])
    assert (party(game, "status")[1], party(game, "prone")[1]) == ("dead", False)


def test_a_monsters_turn_begins_with_poison_which_may_end_the_fight():
    dying = foe("crawler", (0, 0), wounds=2, poison=1)
    game = turn("crawler", dying, rolls=[1], draws=[0])
    assert game.happened(dl.FightEnded) and party(game, "souls")[0] == 1


def test_a_load_at_the_limit_is_kept():
    full = accursed(0, equipped=(ANVIL,), inventory=(AMULET,))
    game = prepare(full, content=BOX.pack).choose(f"unequip {ANVIL}")
    assert game.decision.kind != "discard" and len(game.state.party[0].inventory) == 2


ANVIL = BOX.item("hand", weight=10 + 4)


def test_hard_mode_adds_nothing_to_an_accurseds_damage():
    game = attacks(0, BRUTE, hard_mode=True, rolls=[4, 1]).choose(SWORD)
    assert seen(game, dl.Damaged, "damage") == [1 + 4]


def test_a_bonus_to_damage_is_added():
    game = attacks(0, accursed(0, boons=stats(melee_damage=2)), BRUTE, rolls=[4, 1]).choose(SWORD)
    assert seen(game, dl.Damaged, "damage") == [1 + 4 + 2]


def test_one_who_dies_of_a_spell_suffers_no_source_burn():
    witch = accursed(3, spells=(IMMOLATE,), source=2)
    game = attacks(3, witch, rolls=[2, 2, 3, 4], content=BOX.pack)
    assert not game.choose(f"use {IMMOLATE}", "spend 2").happened(dl.Burned)


IMMOLATE = BOX.add("spells", branch="blood", cost=1, do=[line("wounds", amount=99)])


def test_a_quests_bonus_bears_on_equipment_at_once():
    table = accursed(0, equipped=(SHY,))
    game = start("starting_squares", table, quest=SAPPING, players=1, content=BOX.pack)
    assert game.choose("place 0").state.party[0].inventory == (SHY,)


SAPPING = BOX.add(
    "quests", prologue="", epilogue="", halves=[1, 1], bonus={"strength": -1}, reward=[],
    objective=[line("hold", rounds=9)],
)  # fmt: skip


def test_a_quest_with_no_quest_room_is_won_without_one():
    game = start("round_end", dungeon(round=9), quest=SAPPING, content=BOX.pack)
    assert game.result.ending == "quest_won"


def test_a_cost_that_cannot_be_met_stops_those_after_it():
    knight = accursed(0, belt=(GREEDY, "serum"), crowns=1)
    game = attacks(0, knight, content=BOX.pack).choose(f"use {GREEDY}")
    assert (party(game, "crowns")[0], party(game, "belt")[0]) == (1, ())


GREEDY = BOX.consumable(
    line("gain", track="crowns", amount=5), costs=[line("hand_over", thing="serum")] * 2
)
