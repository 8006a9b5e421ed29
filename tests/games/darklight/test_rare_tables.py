"""Rules that only an unusual card, map or order of play brings out."""

import pytest
from attrs import evolve

import tabletop_engine as tt
from tabletop_engine.games import darklight as dl
from tabletop_engine.games.darklight.vocabulary.objectives import has_quest_room
from tabletop_engine.testing import scenario

from .table import (
    CONTENT,
    KNIGHT,
    OUTCAST,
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
    foe,
    foes,
    line,
    lying,
    party,
    prepare,
    room,
    rule,
    seen,
    start,
    stats,
    turn,
)
from .test_upgrades import is_old

CHEST, WOUND = line("place_chest"), line("wounds", amount=1)
CROWN = line("gain", track="crowns", amount=1)
BLAST = line("each", who="adjacent_monsters", do=[line("wounds", amount=9)])
BOX = Box(
    injuries__weak_heart={"do": [CHEST, BLAST]},
    injuries__slow_to_wake={"do": [line("push", squares=1), line("heart_uses", amount=1)]},
)
COIN = BOX.consumable(CROWN)
HEART = dungeon(heart=1)
IN_THE_ROOM = accursed(0, (2, 4))


def quest(**fields):
    plain = {"prologue": "", "epilogue": "", "halves": [1, 1], "reward": []}
    return BOX.add("quests", **plain | {"objective": [line("hold", rounds=9)]} | fields)


def tile(*rows):
    return BOX.add("tiles", drawing="".join(f" {row}\n" for row in (*rows, "  ++")))


def last_archway(**changes):
    def arrange(state):
        *ways, last = state.dungeon.layout.archways
        state.dungeon.layout = evolve(
            state.dungeon.layout, archways=(*ways, evolve(last, **changes))
        )

    return arrange


def heart_moment(game):
    return game.expect("heart").decision.about.what


# Turns


@rule("attack.trade-for-move", "move.allowance")
def test_a_paused_move_goes_on_until_something_else_is_done():
    def begun(*choices):
        return turn(0, accursed(0, (2, 1), belt=(COIN,)), content=BOX.pack).choose(*choices)

    game = begun("move 0 -1", "move 0 2").expect("attack")
    assert (game.state.dungeon.turn.movement, game.state.dungeon.turn.came_from) == (0, None)
    assert game.choose("move 0 1").state.dungeon.turn.came_from == (2, 2)
    assert begun("move 0 1", f"use {COIN}").state.dungeon.turn.came_from is None
    begun("move 0 1", "move 0 -2", f"use {COIN}").done()


@rule("threat.at-turn-start")
def test_one_who_ignores_threat_walks_away():
    assert attacks(0, accursed(0, boons=stats(ignores_threat=1)), foe("lurker", (2, 3))).offered(
        "move"
    )


def test_a_turn_can_be_passed_when_every_window_is_asked():
    attacks(0, windows="every").choose("pass").done()


@rule("trade.window")
def test_equipment_is_changed_before_the_first_move_and_at_most_sixty_times():
    game = prepare(IN_THE_ROOM, players=1)
    assert game.offered("unequip") and not game.choose("move 0 1").offered("unequip")
    game = prepare(seat=1, players=2)
    game.choose(*["unequip shortbow", "equip shortbow"] * 30).expect("next_turn")


AMULET = BOX.item("trinket", bonus={"health": 2})
SPURS = BOX.item("feet", bonus={"initiative": 9})
MILLSTONE = BOX.item("heirloom", deck="heirloom", weight=15)


@rule("trade.window")
def test_one_who_dies_of_taking_an_item_off_changes_nothing_more():
    table = accursed(1, equipped=(AMULET,), wounds=13 + 1)
    game = prepare(table, seat=1, players=2, content=BOX.pack, rolls=[3, 4])
    assert game.choose(f"unequip {AMULET}").expect("prepare").decision.seat == 0
    assert (party(game, "status")[1], party(game, "wounds")[1]) == ("dead", 13)


@rule("trade.window")
def test_the_first_to_act_has_their_own_say_if_an_item_could_change_the_order():
    for inventory, kind in (((), "movement"), ((SPURS,), "prepare")):
        table = accursed(0, (2, 4), equipped=("broken_sword",), inventory=inventory)
        prepare(table, players=1, content=BOX.pack).expect(kind)


@rule("item.weight-limit")
def test_one_whose_heirloom_alone_is_too_heavy_can_still_be_given_a_consumable():
    table = accursed(0, equipped=(MILLSTONE,)), accursed(1, belt=("serum",))
    game = prepare(*table, seat=1, players=2, content=BOX.pack).choose("trade", "give serum")
    assert party(game.choose("pass", "agree"), "belt")[0] == ("serum",)


TRAP = BOX.add("doors", do=[CHEST])
FALSE_STAIRS = tile("xx....", "......", "..#...", ".#....", *["......"] * 4)
NOOK = BOX.add(
    "rooms", tile=FALSE_STAIRS, features=[{"id": "lever", "square": [2, 2], "do": [CHEST]}]
)


@rule("door.special-types")
def test_a_door_whose_lever_is_pulled_from_an_archway_acts_on_its_own_tile():
    table = last_archway(door=TRAP, trigger="lever", lever=(2, 7)), accursed(1, (2, 8), room=0)
    game = turn(1, *table, dark_master=True, dm_exploration=True, content=BOX.pack)
    assert game.choose("open 1").state.dungeon.chests == (dl.Lying(1, dl.FACE_DOWN),)


@rule("escape.step-off", "advanced-dm.tokens")
def test_only_the_first_stairs_lead_out_and_a_lever_must_be_in_sight():
    def nook(state):
        layout = state.dungeon.layout
        tiles = layout.tiles[0], dl.Placed(FALSE_STAIRS, NOOK, (-1, 0))
        state.dungeon.layout = evolve(layout, tiles=tiles)
        state.dungeon.marks = (dl.Mark(1, "lever", (1, 2)),)

    def standing(square):
        return turn(0, nook, accursed(0, square), quest="vigil", content=BOX.pack)

    assert "escape" not in standing((0, 0)).labels
    assert not standing((2, 3)).offered("operate")
    game = standing((3, 1)).choose("move -1 0")
    assert game.offered("operate") and game.state.dungeon.turn.movement == 4 - 1


@rule("advanced-dm.exploration-trigger")
def test_an_archway_opens_on_sight_only_once():
    table = last_archway(trigger="sight", door=""), IN_THE_ROOM, foe("lurker", (0, 0))
    game = start("exploration", *table, dark_master=True).choose("pass")
    assert not game.happened(dl.DoorOpened)


# Powers and attacks

STORM = BOX.consumable(WOUND, target="area", range=6, area=5, hits="monsters")
CURE = BOX.consumable(line("cure", what="poison"))
PROMISE = BOX.consumable(line("later", days=1, do=[CROWN]), CROWN)
FLAIL = BOX.item("hand", keywords=["melee"], damage=1, extra_attacks=2)
JAVELIN = BOX.item("hand", keywords=["melee", "ranged"], damage=9, range=9, extra_attacks=1)


@rule("los.centre-to-centre")
def test_an_area_is_not_aimed_where_a_pillar_shields_its_only_victim():
    table = room("hall"), accursed(0, (0, 4), belt=(STORM,)), foe("lurker", (2, 2))
    aims = turn(0, *table, content=BOX.pack).choose(f"use {STORM}").expect("aim").offered("aim")
    assert "2 -1" in aims and "0 -2" not in aims


def test_each_line_of_a_card_is_resolved_and_a_cure_leaves_a_sheet_that_can_be_saved():
    game = attacks(0, accursed(0, belt=(PROMISE,)), content=BOX.pack).choose(f"use {PROMISE}")
    assert party(game, "crowns")[0] == 1
    ailing = accursed(0, belt=(CURE,), poison=1)
    game = attacks(0, ailing, content=BOX.pack, rolls=[1] * 4).choose(f"use {CURE}")
    assert repr(party(game, "poison")) == "[0, 0, 0, 0]"


@rule("attack.allowance")
def test_a_weapons_extra_attacks_are_not_lent_to_another():
    table = accursed(1, equipped=(FLAIL, "hand_axe")), foe("lurker", (2, 3))
    game = attacks(1, *table, content=BOX.pack, rolls=[1, 1])
    game.choose(f"attack lurker_1 {FLAIL}", "attack lurker_1 hand_axe")
    assert game.offered("attack") == [f"lurker_1 {FLAIL}"]


@rule("attack.allowance")
def test_a_weapon_of_both_kinds_stabs_what_is_adjacent_and_is_then_thrown():
    table = accursed(1, equipped=(JAVELIN,)), foe("crawler", (2, 3), (0, 0))
    game = attacks(1, *table, content=BOX.pack, rolls=[6, 1])
    game.choose(f"attack crawler_1 {JAVELIN}", f"attack crawler_2 {JAVELIN}")
    assert seen(game, dl.Attacked, "kind") == ["melee", "ranged"]


@rule("crit.ignores-item-armour")
def test_a_critical_does_not_mend_armour_that_is_below_endurance():
    table = accursed(0, (2, 4), equipped=(), boons=stats(armour=-2)), foe("lurker", (2, 3))
    assert party(assault("lurker", *table, rolls=[6]), "wounds")[0] == 6 + 3 - (4 - 2)


# The Heart

FORK = BOX.event(
    line("choose", by="target", options=[{"label": n, "do": [WOUND]} for n in ("stairs", "ladder")])
)


@rule("heart.timing")
def test_the_heart_is_offered_before_an_event_and_after_anothers_choice():
    table = HEART, IN_THE_ROOM, accursed(1, (3, 4), wounds=1), lying("events", FORK)
    game = start("events", *table, players=2, content=BOX.pack, draws=[1])
    assert heart_moment(game) == "events"
    assert heart_moment(game.choose("pass", "pick ladder")) == "card"


@rule("heart.timing")
def test_the_heart_is_offered_once_the_loot_is_seen():
    table = HEART, dead(1), lying("chests", "face_down")
    game = attacks(0, *table, draws=["loot", "sling"]).choose("pass", "search chest")
    assert heart_moment(game) == "rewards" and game.state.in_hand == ("sling",)


@rule("heart.timing")
def test_the_heart_is_offered_again_to_one_who_dies_as_their_turn_ends():
    lent = accursed(0, boons=(dl.Boon("health", 2, "turn"),), wounds=16 + 1)
    game = attacks(0, HEART, lent, players=2, rolls=[3, 4], through="round_end").choose("pass")
    assert heart_moment(game) == "turn_end"
    assert "resurrect 0" in game.choose("pass").labels


@rule("heart.timing")
def test_a_pass_declines_the_heart_only_until_something_else_happens():
    table = HEART, dead(1), foe("lurker", (0, 0)), dl.leave_turns_to(KNIGHT, "lurker")
    game = start("turns", *table, players=2, through="round_end").choose("pass", "pass")
    assert heart_moment(game) == "darkness_roll"
    game = start("turns", *table, players=2, dark_master=True, total_control=True).expect("heart")
    game.choose("pass", "pass").expect("dm_intervene")
    assert heart_moment(game.choose("pass")) == "turn"


@rule("heart.timing")
def test_a_turn_with_nothing_left_to_do_loses_no_use_of_the_heart():
    game = attacks(0, HEART, dead(1)).choose("pass", "move 0 1", "move 0 1")
    assert "resurrect 1" in game.expect("end_of_turn").labels
    game = attacks(1, HEART, accursed(1, wounds=1), through="round_end")
    assert heart_moment(game.choose("move 0 1", "move 0 1")) == "darkness_roll"


SPRING = BOX.add("environments", do=[line("heart_uses", amount=1)])
WELL = quest(room="hall", on_reveal=[line("heart_uses", amount=1)])
SALVE = BOX.consumable(line("healing", amount=1), target="monster", range=1)


def test_what_the_cards_may_do_to_the_heart_and_which_only_aid():
    content = start("channelling", content=BOX.pack).content
    assert evolve(content, quests=CONTENT.quests).rooms_refill
    assert evolve(content, environments=CONTENT.environments).rooms_refill
    assert {"bandages", COIN, SALVE} & evolve(content).aids == {"bandages"}


def test_an_old_save_was_not_waiting_at_a_volley_or_a_last_power_that_did_not_matter():
    unseen = accursed(0, (5, 7)), accursed(1, wounds=12), foe("skorn_hunter", (0, 7))
    game = turn("skorn_hunter", HEART, *unseen)
    assert heart_moment(game) == "volley" and not is_old(game)
    game = attacks(0, accursed(0, belt=(COIN,)), content=BOX.pack)
    assert is_old(game.choose("move 0 1", "move 0 1").expect("end_of_turn"))


# Death


def fallen(injury, square=None, **fields):
    return accursed(1, square, status="dead", injuries=(injury,), wounds=13, **fields)


@rule("death.injury", "reward.combat-ends")
def test_an_injury_acts_where_its_bearer_rises_and_may_end_the_fight():
    table = HEART, fallen("weak_heart", (2, 4)), foe("crawler", (2, 3))
    game = turn(0, *table, players=2, content=BOX.pack, draws=[0]).choose("pass", "resurrect 1")
    assert game.state.dungeon.chests == (dl.Lying(1, dl.FACE_DOWN),)
    assert game.happened(dl.FightEnded)


@rule("resurrect.placement")
def test_one_who_rises_only_to_go_mad_aims_no_light():
    mad = fallen("night_terrors", (2, 8), insanity=8, boons=stats(light=1))
    start("round_end", HEART, mad).choose("resurrect 1").done()


SPITE = quest(reward=[WOUND, WOUND])


def test_once_the_quest_is_over_the_dead_rise_with_no_square_no_heart_and_no_dungeon():
    over, more = dungeon(outcome="won", heart=1), {"players": 2, "content": BOX.pack}
    game = start("quest_end", over, fallen("weak_heart", (2, 11)), quest=SPITE, **more).done()
    assert not game.state.dungeon.chests
    fled = accursed(0, status="escaped"), dungeon(outcome="failed", bearer=None)
    game = start("quest_end", *fled, fallen("night_terrors", insanity=8), **more)
    assert party(game, "status")[1] == "lost"
    game = start("journey_day_end", dl.start_journey, fallen("slow_to_wake"), campaign=True, **more)
    assert party(game, "status")[1] == "alive" and not game.state.dungeon.heart


# Monsters

RING = tile("...^=.", *[".####."] * 5, "......", "......")
BOMB = BOX.monster(on_death=[BLAST])
MARTYR = BOX.monster(
    specials=[{"id": "burst", "darkness": [3], "reach": "self", "do": [line("wounds", amount=9)]}]
)
HUNT = quest(
    room="hall",
    on_reveal=[line("summon", monster=MARTYR, count=1)],
    objective=[line("slay", monster=MARTYR, count=1)],
)


def test_a_monster_that_is_already_dead_does_not_burn_to_death_again():
    table = IN_THE_ROOM, foe(BOMB, (2, 3), (3, 3), wounds=4, fire=1)
    game = turn(BOMB, *table, players=1, content=BOX.pack, rolls=[1, 1])
    assert party(game, "souls") == [2]


def test_a_quest_that_is_won_in_a_packs_turn_ends_it():
    more = {"players": 1, "quest": HUNT, "content": BOX.pack}
    burning = foe(MARTYR, (0, 0), wounds=4, fire=1), foe(MARTYR, (1, 0))
    for pack, rolls in ((burning, [1]), ([foe(MARTYR, (0, 0), (1, 0))], [])):
        game = turn(MARTYR, dungeon(revealed=1), *pack, rolls=rolls, **more)
        assert seen(game, dl.Wounded, "figure") == [f"{MARTYR}_1"]


@rule("heart.timing")
def test_the_heart_is_offered_before_what_a_monster_does_to_itself():
    game = turn(MARTYR, HEART, dead(1), foe(MARTYR, (0, 0)), players=2, content=BOX.pack)
    assert heart_moment(game.choose("pass")) == "card"


def test_a_monster_with_no_ranged_attack_gains_none_from_a_bonus():
    lurker = foe("lurker", (0, 0), boons=stats(ranged_attacks=1))
    assert not turn("lurker", accursed(0, (5, 7)), lurker, players=1).done().happened(dl.Attacked)


def test_an_archer_that_seeks_sight_goes_round_a_ledge():
    hunter = foe("skorn_hunter", (2, 0), boons=stats(movement=-3))
    table = room(RING, blank=False), accursed(0, (5, 2)), hunter
    assert foes(turn("skorn_hunter", *table, players=1, content=BOX.pack)) == [(1, 0)]


def test_a_monster_that_a_slow_one_keeps_from_its_target_takes_another():
    pack = foe("lurker", (2, 0)), foe("lurker", (1, 0), boons=stats(movement=-3))
    table = room(RING), accursed(0, (0, 3)), accursed(1, (5, 3)), *pack
    game = assault("lurker", *table, players=2, content=BOX.pack, draws=[0])
    assert (foes(game), foes(game, "target")) == ([(5, 2), (0, 1)], [1, None])


def test_a_large_monster_from_the_west_goes_for_the_accursed_who_has_none():
    pack = foe("skorn_brute", (4, 1)), foe("skorn_brute", (0, 3), boons=stats(movement=-1))
    game = assault("skorn_brute", accursed(0, (4, 3)), accursed(1, (5, 7)), *pack, players=2)
    assert foes(game, "target") == [0, 1]


def prepared(**line_up):
    card = BOX.add("encounters", line_ups=[line_up] * 4, rewards=[])
    return BOX.event(line("spawn", card=card, prepared=True))


ESCORTED, SWARM = prepared(skorn_brute=1, lurker=1), prepared(crawler=10)
WORM = next(card.id for card in CONTENT.bosses.values() if [*card.line_ups[0]] == ["dreadworm"])
SECOND_WORM = BOX.event(line("spawn", card=WORM))


def test_the_first_small_monster_sets_the_diagonal_pattern_for_all():
    table = accursed(0, (2, 7)), lying("events", ESCORTED)
    game = start("events", *table, dark_master=True, players=1, content=BOX.pack)
    game = answering(game, "dm_square", dm_intervene="pass", dm_spawn="pick skorn_brute")
    assert len(game.choose("place 0").labels) == 6 - 2
    table = beyond, accursed(0, (3, -7)), foe("lurker", (2, -6)), lying("events", SWARM, tile=3)
    _, first, *_, ninth, tenth = foes(start("events", *table, players=1, content=BOX.pack))
    assert ninth[1] > -6 and sum(first) % 2 == sum(ninth) % 2 == sum(tenth) % 2


def test_an_old_save_keeps_the_card_of_a_fight_when_a_second_spawns_nothing():
    table = IN_THE_ROOM, foe("dreadworm", (0, 0)), lying("events", SECOND_WORM)
    old = dungeon(fought=(WORM,), uncorrected=True)
    game = start("events", *table, old, players=1, content=BOX.pack)
    assert game.state.dungeon.fought == (WORM,)


# Exploration and Events

ECHO = BOX.event(line("place_event"))
DRIP = BOX.add("sites", stays=True, each_round=[WOUND])
HOARD = quest(room="hall", each_round=[CHEST])
ERRAND, STROLL = quest(first_half=["objective_1"]), quest(room="corridor")


def test_an_event_that_places_another_stops_at_fifty_in_a_round():
    themed = {"dark_master": True, "total_control": True, "only_events": [ECHO], "players": 1}
    game = start("events", IN_THE_ROOM, lying("events", ECHO), content=BOX.pack, seed=0, **themed)
    assert len(game.choose("pass").happened(dl.EventActivated)) == 50


def test_a_card_on_a_tile_acts_each_round_and_the_quest_acts_where_the_heart_is():
    game = start("events", IN_THE_ROOM, lying("fixtures", DRIP), content=BOX.pack)
    assert party(game, "wounds") == [1, 0, 0, 0]
    game = start("events", IN_THE_ROOM, dungeon(revealed=1, round=2), quest=HOARD, content=BOX.pack)
    assert game.state.dungeon.chests == (dl.Lying(1, dl.FACE_DOWN),)


def second_half_first(state):
    state.dungeon.piles = {1: state.dungeon.piles[1][::-1]}


@pytest.mark.parametrize(("old_save", "found"), [(False, 1), (True, None)])
def test_a_quest_room_before_an_objective_leaves_the_dungeon_open(old_save, found):
    table = door(), second_half_first, dungeon(uncorrected=old_save)
    game = start("exploration", *table, quest="poisoned_source", draws=["necrostream"])
    assert (game.state.dungeon.revealed, game.state.dungeon.room_found) == (None, found)


def test_a_quest_room_or_an_objective_must_be_found_and_one_with_no_rules_is_not_read_out():
    game = start(
        "exploration", door(), second_half_first, quest=HOARD, content=BOX.pack, draws=["hall"]
    )
    assert game.state.dungeon.revealed == 1 and not game.happened(dl.Narrated)
    assert has_quest_room(start("channelling", quest=STROLL, content=BOX.pack))
    assert has_quest_room(start("channelling", quest=ERRAND, content=BOX.pack))


@rule("custom.drawn-map")
def test_a_secret_door_that_is_found_from_behind_leads_to_a_room_already_explored():
    def the_long_way_round(state):
        rooms = {0: "cellar_steps", 1: "wine_store", 3: "ritual_vault"}
        tiles = tuple(dl.Placed(f"the_cellar {n}", card) for n, card in rooms.items())
        ways = (
            dl.Archway(((4, 1), (4, 2)), (1, 0), 0, "", 1, 1),
            dl.Archway(((6, 4), (7, 4)), (0, 1), 1, "", 2, 3),
            dl.Archway(((4, 6), (4, 7)), (-1, 0), 2, "", leads=2),
        )
        state.dungeon.layout, state.dungeon.piles = dl.Layout(tiles, ways, ((3, 0),)), {2: ()}

    cellar = {"dark_master": True, "custom_dungeon": "the_cellar", "players": 1}
    game = scenario("darklight", the_long_way_round, "exploration", **cellar).choose("pass")
    assert game.state.dungeon.layout.archways[-1].beyond == 0


# Set-up, and the Dark Master's rules

CORSET = BOX.item("body", requires={"strength": 1}, bonus={"belt": -9})
PALSY = BOX.add("skills", accursed_class="tinker", bonus={"strength": -9})
SHEET = CONTENT.accursed["black_knight"]
TINKER = BOX.add(
    "accursed", accursed_class="tinker", items=["sling", CORSET], consumables=1,
    melee_to_hit=4, ranged_to_hit=4, values=dict(SHEET.values),
)  # fmt: skip


def test_a_new_accursed_takes_their_cards_from_the_decks_and_keeps_only_what_they_can():
    def created(**options):
        alone = {"players": 1, "accursed": [TINKER], "content": BOX.pack}
        belt = {TINKER: ["serum"]}
        return tt.new_game("darklight", 0, starting_consumables=belt, **alone, **options).state

    state = created()
    assert "sling" not in state.loot.pool and state.party[0].belt == ()
    assert CORSET in created(campaign=True).party[0].inventory


def test_blank_cards_allow_a_second_black_knight():
    game = tt.new_game("darklight", 0, players=2, accursed=["black_knight"], blank_cards=True)
    while game.decision.kind != "accursed":
        game.apply(game.decision.options[0])
    assert len(game.decision.options) == 4


def test_a_quest_begins_with_its_prologue():
    game = start("quest_setup", campaign(next_quest="vigil"))
    assert seen(game, dl.QuestBegan, "prologue") == [CONTENT.quests["vigil"].prologue.strip()]


@rule("optional.need-or-greed-award")
def test_a_hidden_claim_is_need_greed_or_pass():
    table = lying("chests", "face_down")
    game = attacks(0, table, players=2, need_or_greed=True, draws=["loot", "sling"])
    view = game.choose("search chest", "declare need").view(1)
    assert {view.sample(seed).state.claims[0].value for seed in range(12)} == {0, 1, 2}


LEAP = BOX.event(line("test", attribute="agility", failed=[WOUND]))


def test_stamina_for_an_ability_is_offered_only_while_there_is_some_and_returns_once():
    table = accursed(0, (2, 4), stamina=0), lying("events", LEAP)
    more = {"dark_master": True, "passage_of_time": True, "abilities": True, "players": 1}
    game = start("events", *table, ability_stamina=True, content=BOX.pack, **more)
    game = answering(game, "dm_ability", dm_intervene="pass")
    game.choose(game.labels[0]).expect("dm_secret")
    spent = accursed(0, stamina=2, spent_stamina=2, stamina_due=(6, 606)), dungeon(saw_combat=True)
    game = start("round_end", *spent, ability_stamina=True, **more)
    assert (party(game, "stamina"), party(game, "stamina_due")) == ([3], [(606,)])


def test_one_who_is_lost_to_one_need_suffers_no_other():
    table = dl.start_journey, campaign(day=2), accursed(0, severe_wounds=15)
    more = {"campaign": True, "dark_master": True, "mortality": True, "players": 2}
    game = start("journey_day_end", *table, **more).choose("pick severe_wound")
    assert game.decision.about.figure == OUTCAST


def test_an_injury_can_lengthen_the_journey_on_which_its_bearer_rises():
    limp = tt.Pack("limp.toml", '[injuries.scarred_face]\ndo = [{ type = "days", add = 2 }]')
    table = [dl.start_journey("hamlet", 3), dead(0)]
    usual, slowed = (
        scenario("darklight", table, "journey_day_end", campaign=True, content=content)
        for content in (None, limp)
    )
    assert slowed.state.party[0].status == "alive"
    assert slowed.state.campaign.days_left.value == usual.state.campaign.days_left.value + 2
