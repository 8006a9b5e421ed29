"""Between Quests: what each outcome of a card does, and prices and needs."""

import pytest

import tabletop_engine as tt
from tabletop_engine.core import Binding, Dice, Disclosed
from tabletop_engine.games import darklight as dl
from tabletop_engine.games.darklight.queries.table import settlement_of

from .table import (
    CONTENT,
    Box,
    accursed,
    campaign,
    dead,
    dungeon,
    everyone,
    fields_of,
    foe,
    line,
    party,
    rule,
    seen,
    start,
    value,
)

CROWN = line("gain", track="crowns", amount=1)
BOX = Box()
ACTIVITIES = []
FAIR = BOX.add(
    "locations", rarity=7, activities=ACTIVITIES, events=[{"name": "Luck", "do": [CROWN]}] * 11
)


def activity(*do, **fields):
    ACTIVITIES.append({"id": f"a{len(ACTIVITIES)}", "do": do, **fields})
    return ACTIVITIES[-1]["id"]


def play(at, *arrangements, **more):
    return start(at, *arrangements, campaign=True, content=BOX.pack, **more)


def town(at, *arrangements, **more):
    return play(at, dl.enter_settlement("hamlet", [FAIR]), *arrangements, **more)


def fair(*arrangements, seat=0, **more):
    return town("activities", campaign(visits=(dl.Visit(seat, FAIR),)), *arrangements, **more)


def standing(score, homes=()):
    return campaign(
        settlements=(dl.Settlement("Here", "hamlet", (score, 0, 0, 0), (FAIR,), homes),)
    )


def owns(what):
    return line("if", conditions=[line("owns", what=what)], then=[CROWN])


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            activity(line("acquire", what="horse"), owns("horse")),
            {"possessions": ("orphan",)},
            {"possessions": ("orphan", "horse"), "crowns": 1},
        ),
        (
            activity(line("acquire", what="home"), owns("home")),
            {},
            {"possessions": (), "crowns": 1},
        ),
        (activity(owns("home"), owns("horse")), {}, {"crowns": 0}),
        (
            activity(line("forfeit", what="horse")),
            {"possessions": ("horse", "orphan")},
            {"possessions": ("orphan",)},
        ),
        (
            activity(line("expel"), line("if", conditions=[line("inside")], otherwise=[CROWN])),
            {},
            {"crowns": 1},
        ),
        (activity(line("sleep")), {"fatigued": True}, {"fatigued": False, "needs_met": (0, 0, 1)}),
        (activity(CROWN, crowns=5), {"crowns": 5}, {"crowns": 1}),
    ],
)
def test_an_activity_changes_the_sheet(name, before, after):
    game = fair(accursed(0, **before)).choose(f"perform {name}").done()
    assert fields_of(game.state.party[0], after) == after


LEVEL, MIRACLE = activity(line("level_up")), activity(line("learn_miracle"))
HOME = activity(line("acquire", what="home"))


@pytest.mark.parametrize(
    ("name", "seat", "fields"),
    [
        (activity(CROWN, crowns=5), 0, {"crowns": 4}),
        (activity(CROWN, conditions=[line("has", what="level", least=2)]), 0, {}),
        (activity(line("acquire", what="horse")), 0, {"possessions": ("horse",)}),
        (activity(line("forfeit", what="horse")), 0, {}),
        (activity(line("cure", what="illness")), 0, {}),
        (LEVEL, 0, {"souls": 79, "level": 2}),
        (LEVEL, 0, {"souls": 999, "level": 10}),
        (MIRACLE, 0, {}),
        (MIRACLE, 2, {"miracles": tuple(CONTENT.miracles)}),
    ],
)
def test_an_activity_that_cannot_be_had_or_would_do_nothing_is_not_offered(name, seat, fields):
    assert name not in fair(accursed(seat, **fields), seat=seat).expect("activity").offered(
        "perform"
    )


def test_a_miracle_is_drawn_from_those_not_yet_learnt():
    game = fair(accursed(2, miracles=("smite",)), seat=2).choose(f"perform {MIRACLE}")
    assert "smite" not in game.labels
    assert party(game.draw("mend"), "miracles")[2] == ("smite", "mend")


@rule("level.at-guild")
def test_an_odd_level_brings_a_skill_of_that_level_and_no_attribute():
    game = fair(accursed(0, souls=80, level=2, skills=("charge",))).choose(f"perform {LEVEL}")
    offered = [CONTENT.skills[each] for each in game.offered("pick")]
    assert {each.level for each in offered} == {1, 2, 3} and "pick charge" not in game.labels
    knight = game.choose("pick brawler").done().state.party[0]
    assert (knight.level, knight.souls, knight.training) == (3, 0, ())
    assert seen(game, dl.LevelGained, "level") == [3]


FREE, QUIET, LOUD = activity(CROWN, free=True), activity(CROWN, event=False), activity(CROWN)


@rule("settlement.one-activity", "settlement.idle-dread", "settlement.location-event")
@pytest.mark.parametrize(
    ("choices", "events", "dread"),
    [([FREE, LOUD], 2, 1), ([FREE, ""], 1, 1), ([QUIET], 0, 1), ([""], 0, 2)],
)
def test_a_free_activity_leaves_the_days_one_unspent(choices, events, dread):
    game = fair(through="location_events", rolls=[1, 1] * events)
    for each in choices:
        assert (FREE in game.offered("perform")) == (not game.happened(dl.Performed))
        game.choose(f"perform {each}" if each else "pass")
    assert len(game.done().happened(dl.LocationEventRolled)) == events
    assert game.state.campaign.dread_rolls == dread


@rule("exchange.souls-for-crowns")
def test_selling_souls_takes_no_choice_away():
    game = fair(accursed(0, souls=1)).choose("exchange").expect("activity")
    assert game.state.campaign.dread_rolls == 1
    game = town("expenses", accursed(0, souls=1), campaign(inside=(0,))).choose(
        "exchange", "remain"
    )
    assert party(game, "crowns")[0] == 10 - 5
    assert (
        "exchange"
        not in town("settlement_trade", accursed(0, souls=1), campaign(inside=(1,))).labels
    )
    game = town("settlement_trade", accursed(0, souls=1)).choose("exchange")
    assert "trade" in game.expect("prepare", seat=0).labels


@pytest.mark.parametrize("phase", ["locations", "activities", "location_events", "expenses"])
@pytest.mark.parametrize("inside", [(), (0,)])
def test_the_dead_and_those_outside_take_no_part_in_the_day(phase, inside):
    visit = dl.Visit(0, FAIR, (LOUD,) * (phase == "location_events"))
    table = [
        accursed(0, crowns=50),
        campaign(inside=inside, visits=(visit,)),
        *[dead(0)] * len(inside),
    ]
    assert town(phase, *table).done().state.campaign.inside == inside


def test_a_day_starts_and_ends_clean():
    stale = {"visits": (dl.Visit(1, FAIR),), "sought": ("healer",)}
    clean = {"visits": (), "sought": ()}
    assert fields_of(town("locations", campaign(**stale)).state.campaign, clean) == clean
    state = town(
        "settlement_day_end", campaign(**stale), accursed(3, status="lost", equipped=())
    ).state
    assert fields_of(state.campaign, clean) == clean and state.campaign.inside == (0, 1, 2)
    state = town("settlement_day", campaign(dread_rolls=3, dread_steps=2)).state.campaign
    assert (state.day, state.dread_rolls, state.dread_steps) == (2, 1, 0)


@pytest.mark.parametrize(("most", "cut_short"), [(1, True), (2, False)])
def test_a_campaign_is_cut_short_after_its_last_day(most, cut_short):
    assert town("settlement_day", max_days=most).is_over == cut_short


@rule("special.one-attempt")
def test_the_order_of_choosing_is_offered_only_while_there_is_something_to_seek():
    assert not town("locations").offered("next")
    game = play("locations", dl.enter_settlement).choose("next accursed_2")
    assert not game.expect("location", seat=2).offered("next")
    assert game.choose("pass").expect("location", seat=0).offered("next") == [
        "accursed_1",
        "accursed_3",
    ]


@rule("reputation.effects")
@pytest.mark.parametrize(
    ("score", "price"), [(0, 20), (2, 20), (3, 18), (10, 14), (-2, 20), (-3, 22)]
)
def test_each_step_of_reputation_moves_prices_by_a_tenth(score, price):
    game = town("locations", standing(score))
    assert dl.price_of(game, game.state.party[0], "blessed_water") == price


DEAR = BOX.item("trinket", price=10, value=9, weight=10)
HEAVY = BOX.item("trinket", weight=9)
STALL = activity(line("shop", goods=[DEAR, HEAVY, "serum"]))


def test_nothing_is_bought_for_less_than_it_sells():
    game = town("locations", standing(10))
    assert dl.price_of(game, game.state.party[0], DEAR) == 9


@rule("item.weight-limit", "accursed.belt-limit")
@pytest.mark.parametrize(
    ("fields", "goods"),
    [
        ({"crowns": 10}, [HEAVY, "serum"]),
        ({"crowns": 9}, [HEAVY]),
        ({"crowns": 10, "belt": ("serum",) * 3}, [HEAVY]),
    ],
)
def test_a_stall_sells_what_can_be_paid_for_and_carried_and_buys_nothing(fields, goods):
    more = {"dark_master": True, "common_items": True}
    game = fair(accursed(0, **fields), **more).choose(f"perform {STALL}")
    assert game.labels == [*(f"buy {each}" for each in goods), "pass"]


MARKET = activity(line("shop", market=True))


def test_selling_an_item_takes_its_bonus_away_at_once():
    table = accursed(0, equipped=("bandolier",), belt=("serum",) * 4)
    assert len(party(fair(table).choose(f"perform {MARKET}", "sell bandolier"), "belt")[0]) == 3


def test_a_visit_to_a_shop_ends_after_a_hundred_dealings():
    game = fair(accursed(0, crowns=5000), players=1).choose(f"perform {MARKET}")
    left = iter(["buy lantern", "sell lantern"] * 50)
    game.rollout(lambda decision: next(left), 100)
    assert game.decision.kind == "halt" and next(left, None) is None


def day(*do):
    return BOX.add("journeys", terrain="road", do=do)


def road(card, *arrangements, days=3, **more):
    return play(
        "journey_card",
        dl.start_journey(days=days),
        *arrangements,
        draws=[card, *more.pop("draws", ())],
        **more,
    )


GIFT, FIND = day(CROWN), day(line("treasure"))
ALL_GIFT = day(line("each", who="tile", do=[CROWN]))


def test_a_card_that_names_nobody_falls_on_the_leader_or_the_first_alive():
    assert party(road(GIFT, leader=2), "crowns") == [0, 0, 1, 0]
    assert party(road(GIFT, dead(2), leader=2), "crowns") == [1, 0, 0, 0]
    assert party(road(ALL_GIFT), "crowns") == [1] * 4
    assert party(road(FIND, leader=2, draws=["sling"]).done(), "inventory")[2] == ("sling",)


@pytest.mark.parametrize(
    ("card", "after"),
    [
        (day(line("dread", rolls=2, steps=-1)), {"dread_rolls": 3, "dread_steps": -1}),
        (day(line("end_day"), line("dread", rolls=2)), {"dread_rolls": 1}),
    ],
)
def test_a_card_changes_the_days_dread(card, after):
    assert fields_of(road(card).state.campaign, after) == after


@rule("dread.card-modifiers")
def test_a_double_that_a_card_takes_to_nothing_does_not_call_the_warden_again():
    table = (
        dl.start_journey,
        campaign(dread_steps=-2),
        lambda s: setattr(s.campaign.dread, "value", 7),
    )
    assert play("journey_dread", *table, rolls=[1, 1]).done().state.campaign.dread.value == 7


TWO_DAYS = day(line("modify", stat="mind", add=1, until="days", days=2))


@rule("campaign.timed-effects")
@pytest.mark.parametrize(("today", "mind", "crowns"), [(2, 3, 0), (3, 2, 1)])
def test_a_boon_and_a_promise_end_with_their_day(today, mind, crowns):
    boons = road(TWO_DAYS).state.party[0].boons
    timer = dl.Timer(
        3, (dl.effects.on_characters.Gain("crowns", Dice(0, 6, 1)),), Binding(0, "", "accursed_0")
    )
    table = dl.start_journey, accursed(0, boons=boons), campaign(day=today, timers=(timer,))
    game = play("journey_day_end", *table)
    assert (value(game, 0, "mind"), party(game, "crowns")[0]) == (mind, crowns)
    assert len(game.state.campaign.timers) == 1 - crowns


@rule("journey.deal-cards", "dm.journey-hidden")
def test_each_journey_has_the_whole_deck_and_each_day_takes_a_card():
    def used(state):
        state.campaign.journey_deck.discard("flood")
        state.campaign.other_terrain = ("snare",)
        for card in ("flood", "snare"):
            state.campaign.journey_deck.take(card)

    state = start(
        "set_out", dl.leave_dungeon, campaign(destination="hamlet"), used, campaign=True
    ).state
    deck = state.campaign.journey_deck
    assert (state.place, len(deck), deck.discards, state.campaign.other_terrain) == (
        "journey",
        40,
        [],
        (),
    )
    game = road(GIFT, through="journey_day_end", rolls=[1, 2])
    days, deck = game.state.campaign.days_left, game.state.campaign.journey_deck
    assert (days.value, days.low, days.high, deck.discards) == (2, 1, len(deck), [GIFT])


KNOWN = tuple(dl.Settlement(kind, kind, (0,) * 4) for kind in ("village", "hamlet"))


@rule("settlement.no-return", "journey.destination")
@pytest.mark.parametrize(("just_left", "known"), [(True, ["0"]), (False, ["0", "1"])])
def test_any_known_settlement_but_the_one_just_left_can_be_the_destination(just_left, known):
    table = dl.leave_dungeon, campaign(settlements=KNOWN, here=1, known=1, just_left=just_left)
    game = play("plan", *table).choose("embark journey")
    assert game.offered("return") == known and "pass" not in game.labels
    assert game.choose("pick town").state.campaign.known is None


def test_there_are_at_most_forty_settlements():
    game = play("plan", dl.leave_dungeon, campaign(settlements=KNOWN * 20)).choose("embark journey")
    assert not game.offered("pick")


@rule("campaign.narrative-play")
@pytest.mark.parametrize(
    ("chapter", "won", "following", "known"),
    [
        ("the_pilgrims", False, "the_raiders", 1),
        ("the_raiders", False, "the_raiders", 1),
        ("the_raiders", True, "the_name", None),
    ],
)
def test_the_story_goes_on_by_the_last_result(chapter, won, following, known):
    past = campaign(chapter=chapter, quests=(("vigil", won),), settlements=KNOWN)
    state = play("plan", dl.leave_dungeon, past, narrative=True).state.campaign
    assert (state.chapter, state.known) == (following, known)


@rule("campaign.narrative-play", "campaign.end")
@pytest.mark.parametrize(("chapter", "outcome"), [("the_throne", "failed"), ("waking", "won")])
def test_only_winning_the_last_chapter_ends_the_story(chapter, outcome):
    table = campaign(chapter=chapter), dungeon(outcome=outcome)
    assert not play("quest_end", *table, narrative=True, campaign_length=1, seed=1).is_over


@rule("settlement.created-once", "exchange.souls-for-crowns", "special.random-tokens")
def test_arriving_at_a_known_settlement_changes_nothing_in_it():
    table = (
        dl.start_journey("village", 0),
        campaign(settlements=KNOWN, known=0, soul_rate=3),
        dead(3),
    )
    state = play("journey_day_end", *table, random_special_locations=True).done().state.campaign
    after = {
        "here": 0,
        "settlements": KNOWN,
        "inside": (0, 1, 2, 3),
        "soul_rate": 10,
        "destination": "",
    }
    assert fields_of(state, after) == after and state.days_left.high == 0


@rule("settlement.name")
def test_a_name_is_found_by_row_and_column_once_the_given_ones_are_used():
    table = dl.start_journey("town", 0), campaign(settlements=KNOWN)
    game = play("journey_day_end", *table, settlement_names=["A", "B"], rolls=[2, 3, 3, 1])
    assert settlement_of(game.choose("pass", "pass")).name == "Bleakbarrow"


@rule("death.replacement")
def test_a_newcomer_inherits_nothing_and_need_not_come():
    timers = tuple(dl.Timer(9, (), Binding(0, "", f"accursed_{seat}")) for seat in (0, 1))
    table = (
        dl.leave_dungeon,
        standing(5, (0, 1)),
        campaign(timers=timers),
        accursed(0, status="lost", equipped=()),
    )
    game = play("recruitment", *table, draws=["wolf_tooth"])
    assert game.labels == ["pick black_knight", "pass"]
    state = game.choose("pick black_knight").state
    assert (state.campaign.timers, state.party[0].needs_met) == (timers[1:], (1, 1, 1))
    assert (state.campaign.settlements[0].reputation[0], state.campaign.settlements[0].homes) == (
        0,
        (1,),
    )
    game = play("recruitment", *table, leader=0, through="quest_choice").choose("pass")
    assert game.expect("leader").labels == ["seat 1", "seat 2", "seat 3"]


@rule("mortality.needs")
@pytest.mark.parametrize(
    ("place", "fields", "neglected"),
    [
        (dl.start_journey, {}, ["sleep", "food", "rest"]),
        (dl.start_journey, {"inventory": ("bedroll",)}, ["food"]),
        (dl.start_journey, {"inventory": ("bread",), "needs_met": (3, 3, 1)}, ["rest"]),
        (dl.enter_settlement, {"inventory": ("bread",)}, []),
    ],
)
def test_only_needs_that_went_unmet_today_are_put_to_the_dark_master(place, fields, neglected):
    phase = "journey_day_end" if place is dl.start_journey else "settlement_day_end"
    table = place, campaign(day=3), accursed(0, **{"needs_met": (1, 1, 1)} | fields)
    game = play(phase, *table, dark_master=True, mortality=True, players=1)
    for need in neglected:
        assert game.decision.about == dl.Concerning(need, "accursed_0", 2)
        game.choose("pass")
    assert party(game.done(), "inventory") == [fields.get("inventory", ())]


@rule("journey.trade")
def test_money_goes_either_way_in_a_trade_on_the_road():
    game = play(
        "journey_trade", dl.start_journey, everyone(souls=1, crowns=1), accursed(1, souls=0)
    )
    assert game.choose("trade", "seat 1").offered("take")[-1:] == ["crowns"]
    assert "take souls" not in game.labels
    game.choose("give souls", "take crowns", "pass", "agree")
    assert (party(game, "souls"), party(game, "crowns")) == ([0, 1, 1, 1], [2, 0, 1, 1])


@rule("campaign.after-dungeon", "resurrect.quest-end")
def test_a_quest_leaves_nothing_behind():
    boons = tuple(
        dl.Boon("mind", 1, until) for until in ("turn", "round", "fight", "quest", "day 0", "day 9")
    )
    worn = accursed(2, faith=2, prone=True, carrying=("relic",), boons=boons), accursed(3, source=2)
    game = play("quest_end", dungeon(outcome="failed"), *worn, dead(1), campaign(just_left=True))
    state, clean = game.state, {"faith": 0, "prone": False, "carrying": (), "boons": boons[-1:]}
    assert fields_of(state.party[2], clean) == clean and party(game, "source")[3] == 0
    assert (state.place, state.dungeon.quest, state.campaign.quests) == (
        "nowhere",
        "",
        (("awakening", False),),
    )
    assert fields_of(state.party[1], ["status", "prone", "wounds"]) == {
        "status": "alive",
        "prone": False,
        "wounds": 0,
    }


LATE_HOME = day(
    line("later", days=0, do=[line("acquire", what="home"), line("acquire", what="horse")])
)


def test_a_horse_can_be_had_on_the_road_but_not_a_home():
    game = road(
        LATE_HOME, campaign(settlements=KNOWN, here=0), through="journey_day_end", rolls=[1, 2]
    )
    assert (party(game, "possessions")[0], game.state.campaign.settlements) == (("horse",), KNOWN)


@rule("special.permanent", "settlement.stay-ends")
def test_only_special_locations_not_yet_found_are_sought_and_a_day_there_ends():
    sought = play("locations", dl.enter_settlement("village", ["healer"])).offered("seek")
    assert "blacksmith" in sought and not {"healer", "tavern"} & set(sought)
    assert party(town("settlement_day_end", dead(1)), "status")[1] == "alive"


DOOM = activity(line("shop", market=True), free=True)


def test_one_who_dies_of_a_sale_shops_no_more():
    frail = accursed(
        0,
        equipped=("mothers_locket", "heart_of_oak"),
        boons=(dl.Boon("health", -17, "quest"),),
        wounds=1,
        crowns=99,
    )
    game = fair(frail, rolls=[3, 4]).choose(f"perform {DOOM}", "sell heart_of_oak")
    assert party(game.done(), "status")[0] == "dead"


@rule("dm.hidden-dread-wheel", "dm.journey-hidden", "dm.hidden-darkness-wheel")
@pytest.mark.parametrize("screen", [[], ["dread", "journey", "darkness"]])
def test_what_slips_out_from_behind_the_screen_is_logged(screen):
    more = {"dark_master": True, "screen": screen}
    games = [
        play("journey_dread", dl.start_journey, rolls=[1, 2], **more),
        play("journey_day_end", dl.start_journey, **more),
        play("darkness", rolls=[1], **more),
    ]
    assert [len(game.happened(Disclosed)) for game in games] == [bool(screen)] * 3
    assert games[2].view(0).state.dungeon.event_deck.pool


@rule("total-control.journey-length", "total-control.journey-terrain")
@pytest.mark.parametrize("screen", [[], ["journey"]])
def test_a_journeys_length_is_up_to_its_cards_and_secret_behind_the_screen(screen):
    table = dl.leave_dungeon, campaign(destination="town")
    game = start(
        "set_out", *table, campaign=True, dark_master=True, total_control=True, screen=screen
    )
    assert "pick marsh" not in game.choose("pick marsh").labels
    marshes = sum(each.terrain == "marsh" for each in CONTENT.journeys.values())
    assert len(game.choose("pass", "agree").labels) == marshes
    assert ("lasts 2" in str([*map(str, game.choose("lasts 2").view(0).events)])) == (not screen)


PRIZE = BOX.add(
    "quests",
    custom=True,
    prologue="",
    epilogue="The end.",
    halves=[1, 0],
    objective=[line("discover")],
    reward=[line("treasure")],
)


@rule("quest.success-reward")
def test_a_rewards_treasure_is_each_accurseds_own():
    more = {"dark_master": True, "custom_dungeon": PRIZE, "players": 2, "draws": ["sling", "torch"]}
    game = start(
        "quest_end", dungeon(outcome="won"), foe("lurker", (0, 0)), content=BOX.pack, **more
    )
    assert (party(game, "inventory"), game.state.in_combat) == ([("sling",), ("torch",)], False)
    assert seen(game, dl.Narrated, "words") == ["The end."]


@rule("dm.picks-quest", "common.starting-budget", "ability.points")
def test_a_dark_masters_own_dungeon_points_and_budget():
    more = {"dark_master": True, "custom_dungeon": PRIZE, "leader": 0}
    assert PRIZE in play("quest_choice", campaign(next_quest="random"), **more).offered("pick")
    more = {"dark_master": True, "abilities": True, "ability_points": 1, "starting_budget": True}
    belts = {"starting_consumables": {"outcast": ["serum"] * 2}}
    game = tt.new_game("darklight", 1, players=1, accursed=["outcast"], **more, **belts)
    game.apply("pick lore")
    assert game.decision.kind == "shop" and not any(
        isinstance(a, dl.Sell) for a in game.legal_actions()
    )
