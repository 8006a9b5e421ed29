"""Arriving at a Settlement, and days there."""

import pytest

from tabletop_engine.core import find_all
from tabletop_engine.games import darklight as dl
from tabletop_engine.games.darklight.queries.sheets import ability_dice, weight
from tabletop_engine.games.darklight.queries.table import settlement_of

from .table import (
    CONTENT,
    accursed,
    campaign,
    everyone,
    pack,
    party,
    rule,
    seen,
    start,
    value,
)


def arrive(kind="hamlet", *arrangements, **more):
    return start(
        "journey_day_end",
        dl.start_journey(kind, 0),
        *arrangements,
        campaign=True,
        **more,
    )


def town(at, *arrangements, kind="hamlet", specials=(), players=1, **more):
    return start(
        at,
        dl.enter_settlement(kind, specials),
        *arrangements,
        campaign=True,
        players=players,
        **more,
    )


def visit(location, *arrangements, through="activities", **more):
    specials = [location] * bool(CONTENT.locations[location].rarity)
    return town("locations", *arrangements, specials=specials, through=through, **more).choose(
        f"go_to {location}"
    )


def reputed(score):
    return lambda s: setattr(
        s.campaign, "settlements", (dl.Settlement("Darkend", "hamlet", (score,)),)
    )


@rule("journey.arrival", "settlement.name", "reputation.per-accursed")
def test_the_party_arrives_and_names_the_place():
    state = arrive().choose("pick raven", "pick -ford").state
    assert (state.place, state.campaign.settlements) == (
        "settlement",
        (dl.Settlement("Ravenford", "hamlet", (0,) * 4),),
    )


@rule("settlement.name-joining", "example.settlement-names")
def test_a_hyphen_joins_a_name():
    for rolls, name in (([1, 1, 1, 1], "Old Creek"), ([1, 2, 1, 2], "Darkend")):
        assert settlement_of(arrive(rolls=rolls).choose("pass", "pass")).name == name


@rule("settlement.created-once", "special.permanent")
def test_a_settlement_is_remembered():
    known = dl.Settlement("Darkend", "hamlet", (1, 2, 3, 4), ("healer",))
    game = arrive("hamlet", campaign(settlements=(known,), known=0)).done()
    assert game.state.campaign.settlements == (known,)
    assert "go_to healer" in town("locations", specials=["healer"]).labels


@rule("settlement.hamlet", "settlement.village", "settlement.town")
def test_locations_depend_on_size():
    for kind, stables, spaces in (("hamlet", 0, 1), ("village", 0, 3), ("town", 1, 5)):
        assert town("locations", kind=kind).offered("go_to") == [
            "tavern",
            "marketplace",
            "church",
            *["stables"] * stables,
        ]
        assert CONTENT.settlements[kind].special_spaces == spaces


@rule("special.random-tokens", "special.no-free-space")
def test_tokens_can_fill_the_spaces_at_random():
    game = arrive(
        "village",
        random_special_locations=True,
        settlement_names=["Here"],
        draws=["orphanage", "accursed_guild", "fighting_pit"],
    )
    assert len(set(settlement_of(game).specials)) == 3
    assert not town("locations", specials=["healer"]).offered("seek")


@rule("special.discovery-roll", "special.one-attempt", "special.failed-search")
def test_a_search_must_reach_the_rarity():
    game = town("locations", kind="village", players=2, rolls=[1, 2, 2, 3]).choose("seek healer")
    assert "seek healer" not in game.labels
    game.choose("seek blacksmith", seat=1)
    assert (settlement_of(game).specials, game.state.campaign.visits) == (
        ("blacksmith",),
        (dl.Visit(1, "blacksmith"),),
    )


@rule("exchange.souls-for-crowns", "exchange.one-way")
def test_souls_buy_crowns_and_not_the_reverse():
    game = town("locations", accursed(0, souls=2)).choose("exchange", "add 1")
    assert (party(game, "souls"), party(game, "crowns")) == (
        [0],
        [20],
    ) and "exchange" not in game.labels


@rule("exchange.variable-rate", "example.variable-exchange")
def test_the_rate_can_be_rolled():
    assert (
        arrive(
            "village", variable_exchange=True, settlement_names=["Here"], rolls=[6, 6]
        ).state.campaign.soul_rate
        == 12
    )
    assert party(
        town("locations", accursed(0, souls=1), campaign(soul_rate=12)).choose("exchange"), "crowns"
    ) == [12]


@rule("settlement.round-phases", "settlement.choose-location", "settlement.trade")
def test_a_day_runs_in_order():
    game = town(
        "settlement_day",
        everyone(crowns=20),
        campaign(inside=(0, 1)),
        players=3,
        rolls=[1, 2],
    )
    kinds = []
    for choice in ["pass"] * 3 + ["go_to tavern"] * 2 + ["perform rest"] * 2 + ["remain"] * 2:
        kinds.append(game.decision.kind)
        game.choose(choice)
    assert kinds == ["prepare"] * 3 + ["location"] * 2 + ["activity"] * 2 + ["remain"] * 2
    assert len(game.done().happened(dl.DreadRolled)) == 1


@rule("settlement.one-activity", "settlement.location-event")
def test_one_activity_and_then_its_event():
    game = visit("tavern", accursed(0, crowns=50), through="location_events", rolls=[1, 1, 1])
    game.choose("perform gamble").done()
    assert seen(game, dl.LocationEventRolled, "entry") == ["Thrown Out"]
    assert (game.state.campaign.inside, party(game, "crowns")) == ((), [40])


@rule("fatigue.rest", "settlement.rest")
def test_a_rest_costs_five_crowns_calms_two_dice_and_brings_no_event():
    weary = accursed(0, crowns=50, fatigued=True, insanity=6)
    game = visit("tavern", weary, through="location_events", rolls=[1, 3]).choose("perform rest")
    knight = game.done().state.party[0]
    assert (knight.crowns, knight.fatigued, knight.insanity) == (45, False, 2)


@rule("fatigue.rest")
def test_nothing_but_a_rest_at_the_tavern_or_at_home_ends_fatigue():
    sleep, cure = dl.effects.on_campaign.Sleep, dl.effects.on_characters.Cure
    rests = [a.id for a in CONTENT.locations["tavern"].activities if sleep() in a.do]
    assert (rests, len([*find_all(sleep, CONTENT)])) == (["rest", "rest_at_home"], 2)
    assert cure("fatigued") not in find_all(cure, CONTENT)


@rule("settlement.location-event")
def test_an_event_adds_to_an_activity_on_the_same_value():
    boon = '{ type = "modify", stat = "mind", add = 1, until = "days", days = 3 }'
    events = "events = [" + f'{{ name = "Luck", do = [{boon}] }},' * 11 + "]"
    text = f'[locations.tavern]\nactivities = [{{ id = "ponder", do = [{boon}] }}]\n{events}'
    game = visit("tavern", through="location_events", content=pack(text), rolls=[1, 1])
    assert value(game.choose("perform ponder"), 0, "mind") == 2 + 1 + 1


@rule("settlement.activity-without-event", "reputation.range")
def test_some_activities_bring_no_event():
    game = (
        visit("church", accursed(0, crowns=99), reputed(10), through="location_events")
        .choose("perform donate", "pass")
        .done()
    )
    assert settlement_of(game).reputation == (10,)


@rule("settlement.idle-dread", "settlement.dread")
def test_an_idle_visit_adds_a_dread_roll():
    game = (
        visit("marketplace", through="settlement_dread", rolls=[3, 3, 4, 4, 5])
        .choose("pass")
        .done()
    )
    assert (seen(game, dl.HazardStruck, "entry"), settlement_of(game).reputation) == (
        ["Ill Omens"],
        (-1,),
    )


@rule("settlement.remain-or-leave", "settlement.living-expenses", "settlement.cannot-pay")
def test_those_who_remain_pay():
    game = (
        town("expenses", everyone(crowns=10), accursed(2, crowns=9), kind="village", players=3)
        .choose("remain", "leave")
        .done()
    )
    assert (party(game, "crowns"), game.state.campaign.inside) == ([0, 10, 9], (0,))


@rule("settlement.expense-modifiers", "reputation.effects")
def test_reputation_and_dependants_change_expenses():
    for score, owned, cost in ((0, ("horse", "orphan"), 10), (3, (), 3), (-6, (), 9), (10, (), 0)):
        game = town("expenses", reputed(score), accursed(0, possessions=owned, crowns=20)).choose(
            "remain"
        )
        assert party(game, "crowns") == [20 - cost]


@rule("settlement.stay-ends", "settlement.party-leaves-together", "settlement.no-return")
def test_the_stay_ends_when_all_have_left():
    assert town("settlement_day_end", campaign(inside=(1,)), players=2).state.place == "settlement"
    game = town("settlement_day_end", campaign(inside=()), through="adventure")
    assert game.state.campaign.just_left
    game = start(
        "plan", dl.enter_settlement, campaign(inside=(), just_left=True), campaign=True
    ).choose("embark journey")
    assert not game.offered("return")


@rule("settlement.sell-items")
def test_the_market_buys_at_value():
    game = visit("marketplace", accursed(0, inventory=("longsword",))).choose(
        "perform trade", "sell longsword", "buy bandages"
    )
    assert (party(game, "crowns"), party(game, "belt"), game.state.loot.discards) == (
        [30 - 15],
        [("bandages",)],
        ["longsword"],
    )


@rule("severe.healer", "illness.healer")
def test_the_healer_treats_wounds_and_illness():
    sick = accursed(0, crowns=50, severe_wounds=2, illness=2)
    assert party(visit("healer", sick).choose("perform treat_wounds"), "severe_wounds") == [0]
    assert party(visit("healer", sick).choose("perform treat_illness"), "illness") == [0]


@rule("level.at-guild", "bounty.reset")
def test_the_guild_sells_levels():
    game = visit("accursed_guild", accursed(0, souls=45, bounty=4)).choose(
        "perform level_up", "pick thick_hide", "pick mind"
    )
    knight = game.state.party[0]
    assert (
        knight.level,
        knight.souls,
        knight.bounty,
        value(game, 0, "health"),
        value(game, 0, "mind"),
    ) == (2, 5, 0, 16 + 2 + 3, 3)


@rule("spell.learning")
def test_anyone_can_learn_a_spell():
    assert party(
        visit("occultist", accursed(0, crowns=80)).choose("perform learn_a_spell", "pick pyre"),
        "spells",
    ) == [("pyre",)]


def test_a_home_spares_expenses_and_gives_rest():
    game = visit("town_hall", accursed(0, crowns=250)).choose("perform buy_a_home")
    assert dl.living_expenses(game, game.state.party[0]) == 0


@rule("common.items", "common.sell-back")
def test_common_items_weigh_and_sell_for_a_third():
    game = visit("marketplace", accursed(0, crowns=30), dark_master=True, common_items=True).choose(
        "perform trade", "buy tent"
    )
    assert (party(game, "crowns"), weight(game, party(game, "inventory")[0])) == ([0], 3)
    assert party(game.choose("sell tent"), "crowns") == [10]
    assert (
        "buy tent"
        not in visit("marketplace", accursed(0, crowns=30)).choose("perform trade").labels
    )


@rule("dm.settlement-setup", "dm.special-locations")
def test_the_dark_master_names_a_settlement_and_may_place_a_location():
    game = (
        arrive(dark_master=True).choose("pick old", "pick creek", "pick soul_broker", seat=4).done()
    )
    assert settlement_of(game).specials == ("soul_broker",)


@rule("ability.points")
def test_levels_bring_ability_points():
    game = visit(
        "accursed_guild", accursed(0, souls=40), dark_master=True, abilities=True, rolls=[4]
    )
    game.choose(
        "perform level_up", "pick charge", "pick mind", "pick lore", "pick lore", seat=0
    ).done()
    assert ability_dice(game, game.state.party[0], "lore") == 3 + 2


def test_another_accursed_can_be_let_go_first():
    game = town("locations", players=2, rolls=[4]).choose("next accursed_1", seat=0)
    game.choose("seek healer", seat=1).choose("go_to healer", seat=0).done()


@rule("reputation.range")
def test_reputation_stops_at_minus_ten():
    game = visit(
        "church", accursed(0, crowns=99), reputed(-9), through="location_events", rolls=[1, 1]
    )
    game.choose("perform buy_holy_water", "pass").done()  # Denounced: 3 Reputation are lost
    assert settlement_of(game).reputation == (-10,)


ASKED_BEFORE = [
    ('{ type = "lose", track = "souls", amount = 3 }', True),
    ('{ type = "lose", track = "crowns", amount = 3 }', True),
    ('{ type = "lose", track = "stamina", amount = 3 }', False),
    ('{ type = "gain", track = "souls", amount = 3 }', False),
    ('{ type = "wounds", amount = 3 }', True),
    ('{ type = "expel" }', True),
    ('{ type = "level_up" }', True),
    ('{ type = "if", conditions = [{ type = "has", what = "crowns", least = 3 }] }', True),
    ('{ type = "if", conditions = [{ type = "has", what = "level", least = 3 }] }', False),
    ('{ type = "if", conditions = [{ type = "inside" }] }', False),
]
PAY = '{ label = "pay", do = [{ type = "lose", track = "souls", amount = 3 }] }'
DEBT = f'{{ type = "choose", options = [{PAY}, {{ label = "go" }}] }}'
FATES = [*(do for do, _ in ASKED_BEFORE), DEBT]
"""The Tavern's Events, for 2 to 12."""


def fate(do):
    events = ", ".join(f'{{ name = "Fate", do = [{each}] }}' for each in FATES)
    table = campaign(visits=(dl.Visit(1, "tavern", ("gamble",)),)), accursed(1, souls=3)
    content, total = pack(f"[locations.tavern]\nevents = [{events}]"), 2 + FATES.index(do)
    dice = [total // 2, total - total // 2]
    return town("location_events", *table, content=content, players=2, rolls=dice)


@rule("exchange.souls-for-crowns")
@pytest.mark.parametrize(("do", "asked"), ASKED_BEFORE)
def test_souls_can_be_sold_once_an_event_is_read(do, asked):
    game = fate(do)
    if asked:
        assert party(game.choose("exchange", "add 1", "add 1", seat=1), "souls")[1] == 0
    game.done()


@rule("exchange.souls-for-crowns")
def test_souls_that_are_owed_cannot_be_sold():
    game = fate(DEBT)
    assert game.decision.about == dl.Concerning("tavern") and "exchange" in game.labels
    assert party(game.choose("pick pay").done(), "souls")[1] == 0
