"""What the cards of a real box say, and that none of ours does."""

import pytest
from attrs import frozen

import tabletop_engine as tt
from tabletop_engine.core import Condition, Cost, Fired, Outcome
from tabletop_engine.games import darklight as dl
from tabletop_engine.testing import play_phase

from .table import (
    CONTENT,
    Box,
    accursed,
    assault,
    attacks,
    beyond,
    campaign,
    cards,
    dead,
    dungeon,
    foe,
    foes,
    line,
    lying,
    party,
    prepare,
    room,
    seen,
    start,
    value,
)

CROWN = line("gain", track="crowns", amount=1)
SCRATCH, MEND = line("wounds", amount=1), line("healing", amount=2)


def pay(track, amount, **more):
    return [line("pay", track=track, amount=amount, **more)]


def when(condition, **fields):
    return line("if", conditions=[line(condition, **fields)], then=[CROWN])


ACTIVITIES = {
    "rolled": {"costs": pay("crowns", "1d6", times=10)},
    "by_level": {"costs": pay("souls", 3, per="level")},
    "by_size": {"costs": pay("crowns", 4, per="settlement_level")},
    "barter": {"costs": [line("hand_over", thing="serum")]},
    "village": {"conditions": [line("settlement_level", least=2, most=2)]},
    "famous": {"conditions": [line("reputed", least=3)]},
    "surgery": {"do": [line("mend_injury")], "costs": pay("crowns", 2, per="injury")},
    "work": {"do": [line("test", attribute="strength", level=3, each_six=[CROWN], failed=[CROWN])]},
    "shop": {"do": [line("shop", goods=["pyre_brand", "relic"])]},
}
BOX = Box(
    locations__tavern={
        "activities": [{"id": id_, "do": [CROWN], **each} for id_, each in ACTIVITIES.items()]
    },
    items__relic={
        "name": "Relic", "deck": "rare_loot", "slot": "none", "weight": 0, "value": 0,
        "keywords": ["unique"],
    },
    skills__oath={
        "name": "Oath", "bonus": {"armour": 3}, "stamina": 1, "do": [CROWN], "on_kill": [CROWN],
        "on_wound": [line("afflict", condition="prone")], "each_round": [CROWN],
    },
    accursed__exorcist={"skills": ["oath"]},
    injuries__weak_heart={"do": [line("insanity", amount=2)], "each_round": [SCRATCH]},
    perks__swift={
        "each_round": [MEND], "on_wound": [line("insanity", amount=1)], "on_death": [SCRATCH]
    },
)  # fmt: skip
SASH, GIRDLE = (BOX.item("belt", bonus={"belt": size}) for size in (1, 2))
THURIBLE = BOX.item("censer", each_round=[line("each", who="adjacent_allies", do=[MEND])])
WAND = BOX.item("trinket", do=[CROWN], reusable=True, costs=pay("stamina", 1))
LONGBOW = BOX.item("hand", keywords=["ranged"], range=14, damage=1)
MORTAR = BOX.consumable(SCRATCH, target="area", range=20)
BANE = BOX.consumable(
    line("if", conditions=[line("monster_is", keyword="large")], then=[SCRATCH]),
    target="monster",
    range=3,
)
RITE = BOX.add("spells", branch="blood", cost=1, do=[CROWN], costs=pay("souls", "1d6"))
TROLL = BOX.monster(each_round=[MEND])
GIFT, RELIC = (BOX.event(line("supply", thing=each)) for each in ("pyre_brand", "relic"))
THIEF, RUST = BOX.event(line("lose_item")), BOX.event(line("lose_item", slot="hand", random=True))
CURSE = BOX.event(line("forfeit", what="broken_sword"), when("owns", what="dented_cuirass"))
TAX = BOX.event(line("lose", track="crowns", amount="1d6", times=5))
TOLL = BOX.event(
    line(
        "choose",
        options=[{"label": "pay", "costs": pay("souls", 2), "do": [CROWN]}, {"label": "go"}],
    )
)
FARE = BOX.consumable(CROWN, costs=pay("crowns", "1d6", per="settlement_level"))
PAWN = BOX.consumable(CROWN, costs=[line("hand_over", thing=GIRDLE)])
CHEST = line("place_chest")
SLIPPERY = BOX.item("head", each_round=[line("lose_item", slot="feet")])
LUCKY, HOARDER = BOX.item("feet", each_round=[CHEST]), BOX.monster(each_round=[CHEST])
THORNS = BOX.item("body", each_round=[SCRATCH])
OMEN = BOX.event(when("darkness_roll", least=4), when("in_combat"))


def event(card, *table, **more):
    here = accursed(0, (2, 4))
    return start("events", here, lying("events", card), *table, content=BOX.pack, **more)


def tavern(*table, kind="hamlet", **more):
    table = dl.enter_settlement(kind), campaign(visits=(dl.Visit(0, "tavern"),)), *table
    return start("activities", *table, content=BOX.pack, campaign=True, players=1, **more)


def test_the_belt_slot_holds_one_item():
    game = prepare(accursed(0, equipped=(SASH,), inventory=(GIRDLE,)), content=BOX.pack)
    game.choose(f"equip {GIRDLE}")
    assert (party(game, "equipped")[0], party(game, "inventory")[0]) == ((GIRDLE,), (SASH,))
    assert value(game, 0, "belt") == CONTENT.accursed["black_knight"].values["belt"] + 2


def test_items_skills_injuries_and_perks_act_each_round():
    game = start(
        "events",
        accursed(2, (2, 4), equipped=(THURIBLE,), wounds=3),
        accursed(0, (3, 4), wounds=3),
        accursed(1, (5, 4), wounds=3, injuries=("weak_heart",), inventory=(THURIBLE,)),
        foe("lurker", (0, 0), wounds=3, level=4, perks=("swift",)),
        foe(TROLL, (1, 0), wounds=3),
        content=BOX.pack,
    ).done()
    assert party(game, "wounds") == [3 - 2, 3 + 1, 3, 0]
    assert (party(game, "crowns"), foes(game, "wounds")) == ([0, 0, 1, 0], [1, 1])
    heart = ["weak_heart"] * 2  # for its Wound, and for the Health that it takes away
    assert seen(game, Fired, "card") == [*heart, THURIBLE, "oath", "swift", TROLL]


def test_a_card_acts_on_its_holders_tile_and_not_once_it_or_its_holder_is_gone():
    game = start(
        "events",
        accursed(0, (0, 0), equipped=(SLIPPERY, LUCKY)),
        accursed(1, (0, 1), equipped=(THORNS, LUCKY), wounds=12),
        accursed(3, (0, 2), equipped=(LUCKY,)),
        foe(HOARDER, (2, 11)),
        content=BOX.pack,
        rolls=[3, 4],
    ).done()
    assert [each.tile for each in game.state.dungeon.chests] == [1, 0]


def test_losing_an_item_ends_its_bonus_at_once():
    size = CONTENT.accursed["black_knight"].values["belt"]
    game = event(THIEF, accursed(0, equipped=(GIRDLE,), belt=("serum",) * (size + 2))).done()
    assert len(party(game, "belt")[0]) == size


def test_a_dashboard_has_its_own_rule_in_the_basic_game():
    game = attacks(2, foe("skorn_brute", (2, 2)), content=BOX.pack)
    assert value(game, 2, "armour") == value(attacks(2), 2, "armour") + 3
    game.choose("use oath")
    assert party(game, "crowns")[2] == 1 and "use oath" not in game.labels
    for wounds, prone, crowns in ((0, [True], 0), (4, [], 1)):
        game = attacks(2, foe(TROLL, (2, 3), wounds=wounds), content=BOX.pack, rolls=[4 + 1, 1])
        game.choose(f"attack {TROLL}_1 unarmed")
        assert (foes(game, "prone"), party(game, "crowns")[2]) == (prone, crowns)


def test_a_perk_acts_on_those_that_it_wounds_and_those_beside_its_death():
    swift = foe(TROLL, (2, 3), level=4, perks=("swift",), wounds=4)
    game = assault(TROLL, accursed(3, (2, 4)), swift, content=BOX.pack, rolls=[6])
    assert party(game, "insanity") == [0, 0, 0, 1]
    game = attacks(0, swift, content=BOX.pack, rolls=[6]).choose(f"attack {TROLL}_1 unarmed")
    assert party(game, "wounds") == [1, 0, 0, 0]


def test_an_injury_does_its_harm_on_the_return_to_life():
    table = dead(1), accursed(1, injuries=("weak_heart",)), dungeon(heart=1)
    game = attacks(0, *table, content=BOX.pack)
    assert party(game, "insanity")[1] == 0
    assert party(game.choose("resurrect 1"), "insanity")[1] == 2


def test_a_reusable_item_is_kept_costs_what_it_says_and_works_once_a_turn():
    game = attacks(0, accursed(0, equipped=(WAND,), stamina=2), content=BOX.pack)
    knight = game.choose(f"use {WAND}").state.party[0]
    assert (knight.equipped, knight.crowns, knight.stamina) == ((WAND,), 1, 1)
    assert not game.offered("use")
    assert not attacks(0, accursed(0, equipped=(WAND,), stamina=0), content=BOX.pack).offered("use")


@pytest.mark.parametrize(("rolls", "souls", "crowns"), [([2, 1], 0, 1), ([3], 2, 0)])
def test_a_spell_whose_price_proves_too_dear_is_not_cast(rolls, souls, crowns):
    witch = accursed(3, spells=(RITE,), source=1, souls=2)
    game = attacks(3, witch, content=BOX.pack, rolls=rolls).choose(f"use {RITE}")
    assert [party(game, each)[3] for each in ("source", "souls", "crowns")] == [0, souls, crowns]


@pytest.mark.parametrize(("row", "in_range"), [(-7, True), (-8, False)])
def test_a_range_may_be_over_12(row, in_range):
    table = accursed(1, (2, 7), equipped=(LONGBOW,), belt=(MORTAR,)), accursed(0, (3, -4))
    game = attacks(1, beyond, *table, foe("lurker", (2, row)), content=BOX.pack)
    assert (f"attack lurker_1 {LONGBOW}" in game.labels) == in_range
    assert dl.Aim(0, row - 7) in game.choose(f"use {MORTAR}").legal_actions()
    assert dl.Aim(0, -20) in dl.GAME.catalogue(game.content, game.options)


@pytest.mark.parametrize(("kind", "wounds"), [("skorn_brute", 1), ("lurker", 0)])
def test_a_card_may_ask_for_a_monsters_keyword(kind, wounds):
    game = attacks(0, accursed(0, belt=(BANE,)), foe(kind, (2, 1)), content=BOX.pack)
    assert foes(game.choose(f"use {BANE}"), "wounds") == [wounds]


@pytest.mark.parametrize(
    ("table", "crowns"), [([], 0), ([dungeon(darkness=4)], 1), ([foe("lurker", (0, 0))], 1)]
)
def test_a_card_may_ask_about_the_darkness_roll_and_combat(table, crowns):
    assert party(event(OMEN, *table), "crowns")[0] == crowns


def test_a_named_item_comes_from_its_deck_or_is_copied_unless_it_is_unique():
    game = event(GIFT).done()
    assert party(game, "inventory")[0] == ("pyre_brand",)
    assert "pyre_brand" not in game.state.rare_loot.pool and not game.state.copies
    taken = accursed(1, inventory=("pyre_brand", "relic"))
    assert event(GIFT, taken).done().state.copies == ("pyre_brand",)
    assert [party(event(RELIC, *table), "inventory")[0] for table in ([], [taken])] == [
        ("relic",),
        (),
    ]


def test_a_shop_sells_a_card_of_a_loot_deck_and_a_unique_one_only_once():
    game = tavern(accursed(0, crowns=999)).choose("perform shop", "buy relic", "buy pyre_brand")
    assert game.offered("buy") == ["pyre_brand"]
    game.check_invariants()


def test_a_card_takes_an_item_by_choice_by_slot_or_by_name():
    owner = accursed(0, equipped=("broken_sword", "bent_coin"), inventory=("broken_sword", "sling"))
    game = event(THIEF, owner)
    assert game.offered("discard") == ["broken_sword", "sling"]
    assert party(game.choose("discard sling"), "inventory")[0] == ("broken_sword",)
    knight = event(RUST, owner).done().state.party[0]
    assert (knight.equipped, {*knight.inventory}) == (("bent_coin",), {"broken_sword", "sling"})
    knight = event(CURSE).done().state.party[0]
    assert (knight.equipped, knight.crowns) == (("dented_cuirass",), 1)


def test_an_injury_can_be_removed_and_the_bot_picks_the_worst():
    hurt = accursed(0, injuries=("scarred_face", "weak_heart"), crowns=5)
    game = tavern(hurt)
    bot = dl.HeuristicBot()
    for expected in ("perform surgery", "pick weak_heart"):
        assert str(bot.choose(game.view(0))) == expected
        game.choose(expected)
    assert (party(game, "injuries"), party(game, "crowns")) == ([("scarred_face",)], [5 - 2 * 2])


@pytest.mark.parametrize(("die", "crowns"), [(3, 30 - 30 + 1), (4, 30)])
def test_a_rolled_price_is_paid_if_it_can_be(die, crowns):
    game = tavern(accursed(0, crowns=30), rolls=[die]).choose("perform rolled").done()
    assert party(game, "crowns") == [crowns]


def test_souls_may_be_sold_to_meet_a_rolled_price():
    game = tavern(accursed(0, crowns=10, souls=1), rolls=[2]).choose("perform rolled")
    assert party(game.expect("exchange").choose("exchange"), "crowns") == [10 + 10 - 20 + 1]


def test_prices_may_be_multiplied_or_paid_in_kind():
    buyer = accursed(0, level=2, souls=6, crowns=12, belt=("serum",))
    assert party(tavern(buyer).choose("perform by_level"), "souls") == [0]
    assert party(tavern(buyer, kind="town").choose("perform by_size"), "crowns") == [12 - 12 + 1]
    assert party(tavern(buyer).choose("perform barter"), "belt") == [()]
    poor = accursed(0, level=2, souls=5, crowns=9)
    assert tavern(poor, kind="town").offered("perform") == ["work", "shop"]
    assert party(event(TAX, accursed(0, crowns=20), rolls=[3]), "crowns")[0] == 5


def test_a_price_in_a_dungeon_knows_no_settlement_and_is_paid_as_soon_as_it_is_rolled():
    payer = accursed(1, belt=(FARE,)), dead(2), dungeon(heart=1)
    game = attacks(1, *payer, content=BOX.pack, rolls=[6]).choose("pass", "pass", f"use {FARE}")
    asked = []
    while game.decision.kind == "heart" and not party(game, "crowns")[1]:
        asked.append(game.decision.about.what)
        game.choose("pass")
    assert (asked, party(game, "crowns")[1]) == (["power", "card"], 1)


def test_handing_over_an_item_ends_its_bonus_at_once():
    size = CONTENT.accursed["black_knight"].values["belt"]
    full = accursed(0, equipped=(GIRDLE,), belt=(PAWN, *["serum"] * (size + 1)))
    assert len(party(attacks(0, full, content=BOX.pack).choose(f"use {PAWN}"), "belt")[0]) == size


def test_an_option_with_a_cost_is_open_only_to_one_who_can_pay():
    game = event(TOLL, accursed(0, souls=2)).choose("pick pay")
    assert (party(game, "souls")[0], party(game, "crowns")[0]) == (0, 1)
    assert party(event(TOLL, accursed(0, souls=1)).done(), "souls")[0] == 1


def test_an_activity_may_need_a_size_of_settlement_or_a_reputation():
    kinds = ("hamlet", "village", "town")
    assert ["village" in tavern(kind=k).offered("perform") for k in kinds] == [False, True, False]
    for score in (2, 3):
        known = campaign(settlements=(dl.Settlement("Here", "hamlet", (score,)),))
        assert ("famous" in tavern(known).offered("perform")) == (score == 3)


@pytest.mark.parametrize(("rolls", "crowns"), [([6, 6, 5, 1], 2 + 1), ([6, 6, 6, 6], 4)])
def test_dice_by_attribute_pay_for_each_six(rolls, crowns):
    assert party(tavern(rolls=rolls).choose("perform work"), "crowns") == [crowns]


def test_what_could_do_nothing_is_refused():
    dear = {"label": "a", "costs": pay("souls", 1)}
    faults = {
        "skills.odd": ({"name": "Odd"}, "it needs an accursed_class"),
        "injuries.weak_heart": ({"on_death": [SCRATCH]}, "only a Perk has"),
        "perks.swift": ({"do": [SCRATCH]}, "only an Injury has a do"),
        "items.sling": ({"reusable": True}, "reusable needs a do"),
        "consumables.lockpicks": ({"costs": pay("souls", 1)}, "costs are the price of its do"),
        "events.pit": ({"do": [line("supply", thing="bent_coin")]}, "bent_coin is an Heirloom"),
        "events.boulder": ({"do": [line("choose", options=[dear])]}, "the last option"),
        "journeys.flood": ({"do": [when("in_combat")]}, "in_combat needs a dungeon"),
        "numbers": ({"warden_space": 8}, "warden_space is off the Dread Wheel"),
    }
    changes = {card.replace(".", "__"): fields for card, (fields, _) in faults.items()}
    with pytest.raises(tt.ContentError) as error:
        tt.new_game("darklight", content=cards(**changes))
    assert [c for c, (_, why) in faults.items() if f"{c}: {why}" not in str(error.value)] == []


@frozen
class Enrich(Outcome):
    def apply(self, ctx, on):
        ctx.state.party[on.actor].crowns += 7


@frozen
class Unhurt(Condition):
    def holds(self, at, on):
        return not at.state.party[on.actor].wounds


@frozen
class Fret(Cost):
    def payable(self, at, on):
        return not at.state.party[on.actor].insanity

    def pay(self, ctx, on):
        ctx.state.party[on.actor].insanity += 1


def test_a_variants_own_outcome_condition_and_cost_work_on_a_card():
    do = [line("if", conditions=[line("unhurt")], then=[line("enrich")])]
    serum = cards(consumables__serum={"costs": [line("fret")], "do": do})
    house = tt.variant("darklight", "rich", vocabulary=[Enrich, Unhurt, Fret], content=serum)
    table = room(), accursed(0, belt=("serum",)), dl.leave_turns_to("accursed_0")
    knight = play_phase(house, "turns", *table).choose("use serum").state.party[0]
    assert (knight.crowns, knight.insanity) == (7, 1)
    assert not play_phase(house, "turns", *table, accursed(0, insanity=1)).offered("use")


@pytest.mark.filterwarnings("error")
def test_a_figure_below_0_is_a_slip_and_new_dice_are_not():
    tt.new_game("darklight", content=cards(events__pit={"do": [line("wounds", amount="1d6+7")]}))
    with pytest.warns(tt.ContentWarning, match="sling.weight: -1 is below 0"):
        tt.new_game("darklight", content=cards(items__sling={"weight": -1}))
