"""Character sheets, Journeys and Levels."""

import tabletop_engine as tt
from tabletop_engine.games import darklight as dl
from tabletop_engine.games.darklight.cards import ATTRIBUTES

from .table import (
    CONTENT,
    accursed,
    answering,
    attacks,
    campaign,
    door,
    dungeon,
    foe,
    foes,
    lying,
    marker,
    party,
    rule,
    start,
    turn,
    value,
)

REWARDS = (4, 1, 5, 1)
"""Awakening's Reward takes a die for each Accursed who stayed."""


def on(at, *arrangements, **more):
    return start(at, *arrangements, campaign=True, **more)


def card(name, *arrangements, days=3, at="journey_card", **more):
    return on(
        at,
        dl.start_journey(days=days),
        *arrangements,
        draws=[name, *more.pop("draws", ())],
        **more,
    )


def dread(space, *rolls, **more):
    return on(
        "journey_dread",
        dl.start_journey,
        lambda s: setattr(s.campaign.dread, "value", space),
        rolls=rolls,
        **more,
    )


def snared(**fields):
    return card("snare", accursed(0, **fields), draws=[0], rolls=[1, 1])


def after_quest(*arrangements, outcome="won", **more):
    return on("quest_end", dungeon(outcome=outcome), *arrangements, **more)


def visited(kind="village"):
    return campaign(settlements=(dl.Settlement("Old Creek", kind, (0,) * 4),), here=0)


@rule("sheet.new-accursed", "skill.by-class")
def test_a_new_accursed_is_level_one_with_one_skill():
    game = tt.new_game(
        "darklight",
        campaign=True,
        accursed=["black_knight"],
        starting_consumables={"black_knight": ["serum"] * 2},
    )
    assert [each.name for each in game.legal_actions()] == [
        "determination",
        "charge",
        "combat_stance",
        "brawler",
    ]
    knight = game.state.party[0]
    assert (knight.level, knight.bounty, knight.souls, knight.crowns) == (1, 0, 0, 0)


@rule("sheet.persists", "campaign.after-dungeon", "bounty.gain")
def test_the_sheet_outlasts_the_dungeon():
    kept = {
        "insanity": 2,
        "illness": 1,
        "severe_wounds": 1,
        "crowns": 7,
        "souls": 3,
        "inventory": ("sling",),
    }
    knight = after_quest(
        accursed(0, wounds=5, poison=2, fire=1, stamina=1, spent_stamina=3, **kept),
        outcome="failed",
    ).state.party[0]
    assert {name: getattr(knight, name) for name in kept} == kept
    assert (knight.wounds, knight.poison, knight.fire, knight.stamina, knight.bounty) == (
        0,
        0,
        0,
        4,
        1,
    )


@rule("sheet.attribute-total", "sheet.resistance-from-skills")
def test_modifiers_add_up():
    game = on(
        "channelling",
        accursed(
            0,
            level=6,
            skills=("fireproof", "iron_body"),
            equipped=("ember_charm", "seven_nail_greaves"),
            training=("endurance",),
        ),
    )
    assert (value(game, 0, "endurance"), value(game, 0, "fire_resistance")) == (4 + 3, 2 + 2)


def test_every_standing_bonus_reaches_the_sheet():
    game = on("channelling")
    bare = dl.values(game, dl.Accursed(id="", seat=0, sheet="black_knight"))
    for field, section in (
        ("equipped", CONTENT.items),
        ("skills", CONTENT.skills),
        ("injuries", CONTENT.injuries),
    ):
        for each in section.values():
            have = dl.values(
                game, dl.Accursed(id="", seat=0, sheet="black_knight", **{field: (each.id,)})
            )
            assert all(have[stat] == bare[stat] + add for stat, add in each.bonus.items()), each.id


@rule("sheet.duplicate-accursed", "example.two-black-knights")
def test_two_black_knights_each_have_their_cards():
    game = tt.new_game(
        "darklight", campaign=True, blank_cards=True, players=2, accursed=["black_knight"] * 2
    )
    while not game.state.party[1].skills:
        game.apply(game.legal_actions()[0])
    assert party(game, "skills") == [("determination",)] * 2


@rule("sheet.duplicate-items", "sheet.unique-items")
def test_an_item_can_be_copied_unless_it_is_unique():
    def found(item):
        return attacks(
            0, lying("chests", "face_down"), draws=["rare_loot", item], blank_cards=True
        ).choose("search chest", "seat 0")

    state = found("pyre_brand").choose("agree").state
    assert "pyre_brand" in state.party[0].inventory and "pyre_brand" in state.rare_loot.pool
    assert "soul_lantern" not in found("soul_lantern").done().state.rare_loot.pool


@rule("severe.lowers-health", "severe.permanent-death")
def test_severe_wounds_lower_health():
    assert value(snared(), 0, "health") == 15
    assert party(snared(severe_wounds=15), "status")[0] == "lost"


@rule("campaign.death-outside-dungeon")
def test_one_who_dies_on_the_road_is_back_at_day_end():
    game = card(
        "leeches", accursed(1, wounds=12, souls=5), rolls=[3, 4, 1, 2], through="journey_day_end"
    )
    fallen = game.state.party[1]
    assert (fallen.status, fallen.wounds, fallen.souls, len(fallen.injuries)) == ("alive", 12, 0, 1)


@rule("fatigue.halves-attributes", "fatigue.again-is-severe")
def test_fatigue_halves_and_then_wounds():
    game = card("sucking_mud", draws=[3], rolls=[1, 1])
    assert [value(game, 3, each) for each in ATTRIBUTES] == [1, 2, 2, 2, 3, 2]
    assert (
        party(
            card("sucking_mud", accursed(3, fatigued=True), draws=[3], rolls=[1]), "severe_wounds"
        )[3]
        == 1
    )


def healed(illness, die):
    return (
        9
        - party(
            turn(0, accursed(0, illness=illness, wounds=9, belt=("bandages",)), rolls=[die]).choose(
                "use bandages"
            ),
            "wounds",
        )[0]
    )


@rule("illness.halves-healing", "example.ill-once")
def test_illness_halves_healing():
    assert [healed(1, die) for die in (1, 2, 5)] == [1, 1, 3]


@rule("illness.stacks", "example.ill-twice")
def test_illnesses_stack():
    assert [healed(2, die) for die in (3, 4)] == [1, 2]


@rule("campaign.next-step", "campaign.another-quest", "campaign.quest-takes-a-day")
def test_the_party_goes_on_to_another_quest():
    game = on(
        "plan",
        dl.leave_dungeon,
        accursed(0, souls=9),
        through="quest",
        leader=1,
        draws=["hall"],
        rolls=[2],
    )
    assert game.expect("plan", seat=1).labels == ["embark quest", "embark journey"]
    state = game.choose("embark quest").expect("start_square").state
    assert (state.dungeon.quest, state.campaign.day, state.party[0].souls) == (
        "warlords_feast",
        2,
        9,
    )


@rule("campaign.narrative-play")
def test_the_story_sets_what_follows():
    game = on("plan", dl.leave_dungeon, narrative=True).choose("pick the_pilgrims")
    assert (game.state.campaign.destination, game.state.campaign.next_quest) == (
        "hamlet",
        "lost_are_we",
    )
    assert (
        after_quest(campaign(chapter="the_throne"), narrative=True, rolls=REWARDS).result.ending
        == "campaign_won"
    )


@rule("campaign.end")
def test_a_campaign_has_a_set_number_of_quests():
    assert after_quest(campaign_length=2, rolls=REWARDS).result is None
    assert after_quest(campaign_length=1, outcome="failed").result.ending == "campaign_won"


@rule("death.replacement")
def test_a_lost_accursed_can_be_replaced():
    game = on(
        "recruitment",
        dl.leave_dungeon,
        accursed(1, status="lost", level=4, equipped=()),
        draws=["signet_of_a_lost_house"],
    )
    game.choose("pick outcast", seat=1)
    new = answering(game, consumable="pick bandages", skill="pick keen_eye").state.party[1]
    assert (new.status, new.level, new.equipped[0]) == ("alive", 1, "shortbow")


@rule("campaign.timed-effects", "journey.day-end")
def test_effects_wait_for_the_end_of_their_day():
    timer = card("leeches").state.campaign.timers[0]
    for day, ill in ((2, 0), (3, 1)):
        game = on(
            "journey_day_end",
            dl.start_journey,
            campaign(day=day, timers=(timer,)),
            rolls=[1] * 4 * ill,
        )
        assert party(game, "illness")[0] == ill
    assert value(card("biting_flies"), 0, "perception") == 1


def set_out(choice, *arrangements, **more):
    return (
        on("plan", dl.leave_dungeon, *arrangements, through="set_out", **more)
        .choose("embark journey", choice)
        .state.campaign
    )


@rule("journey.length", "journey.destination", "journey.deal-cards")
def test_a_journey_lasts_three_five_or_eight_days():
    for kind, days in (("hamlet", 3), ("village", 5), ("town", 8)):
        road = set_out(f"pick {kind}")
        assert (road.days_left.value, len(road.journey_deck)) == (days, 40)


@rule("journey.known-settlement", "example.known-village", "journey.dread-setup")
def test_a_known_village_is_a_day_nearer():
    road = set_out("return 0", visited(), lambda s: setattr(s.campaign.dread, "value", 4))
    assert (road.days_left.value, road.dread.value) == (4, 0)


@rule("journey.round-phases", "journey.trade", "journey.resolve-card")
def test_a_day_is_trade_a_card_and_dread():
    game = card("good_road", accursed(0, souls=9, crowns=3), at="journey_day", rolls=[1, 2])
    game.choose("trade", "seat 1", "give souls", "add 5", "pass", "pass", "agree")
    answering(game, prepare="pass")
    assert party(game, "souls")[:2] == [3, 6]
    order = [
        type(e).__name__
        for e in game.events
        if type(e).__name__ in ("Traded", "Fired", "DreadRolled")
    ]
    assert order == ["Traded", "Fired", "DreadRolled"]


@rule("journey.card-choices")
def test_choices_come_before_outcomes():
    card("bandits", leader=2).expect("choice", seat=2)
    game = card("strange_berries").choose("pick eat", seat=0).choose("pick go_hungry", seat=1)
    assert not game.happened(dl.Afflicted) and game.decision.seat == 2


@rule("journey.card-ends-day")
def test_a_card_can_end_the_day():
    game = card("blizzard", rolls=[6, 1, 1, 2], through="journey_dread").done()
    assert game.state.campaign.days_left.value == 2 and game.happened(dl.DreadRolled)


@rule("journey.add-days", "journey.subtract-days")
def test_days_are_added_and_taken_away():
    assert [
        card(n, days=d).state.campaign.days_left.value
        for n, d in (("flood", 3), ("good_road", 3), ("good_road", 1))
    ] == [3, 1, 0]


@rule("dread.roll", "dread.double-moves", "example.dread-double-three")
def test_only_a_double_moves_the_dread_marker():
    assert [dread(2, *dice).done().state.campaign.dread.value for dice in ((3, 4), (3, 3))] == [
        2,
        5,
    ]


@rule("dread.first-double", "dread.wheel-size")
def test_the_dread_wheel_has_seven_spaces():
    assert [dread(space, 3, 3).done().state.campaign.dread.value for space in (0, 6)] == [3, 2]


@rule("dread.warden-on-journey", "hazard.charts")
def test_the_warden_brings_a_hazard():
    assert party(dread(5, 2, 2, 6), "insanity") == [1] * 4
    assert not dread(7, 1, 2).happened(dl.HazardStruck)
    assert [len(chart.entries) for chart in CONTENT.hazards.values()] == [6, 6]


@rule("dread.card-modifiers")
def test_a_card_waits_for_the_dread_roll():
    assert card("tolling_bell").state.campaign.dread.value == 0
    assert (
        card("tolling_bell", rolls=[2, 2], through="journey_dread").state.campaign.dread.value == 3
    )


@rule("dread.reset")
def test_a_quest_forgets_the_dread_marker():
    game = on(
        "quest_setup",
        dl.leave_dungeon,
        campaign(next_quest="vigil"),
        lambda s: setattr(s.campaign.dread, "value", 4),
    )
    assert game.state.campaign.dread.value == 0


@rule("settlement-quest.declare")
def test_a_settlement_quest_needs_a_settlement():
    game = on("plan", dl.leave_dungeon, visited()).choose("embark settlement_quest")
    assert (game.state.campaign.next_quest, game.state.campaign.for_settlement) == ("random", True)


@rule("settlement-quest.success", "settlement-quest.failure")
def test_a_settlement_quest_moves_reputation():
    for outcome, scores in (("won", (1, 0, 1, 1)), ("failed", (-2,) * 4)):
        game = after_quest(
            visited(),
            campaign(for_settlement=True),
            accursed(1, status="escaped"),
            outcome=outcome,
            rolls=REWARDS[:3] if outcome == "won" else (),
        )
        assert game.state.campaign.settlements[0].reputation == scores


def group_level(*arrangements, **more):
    return on(
        "quest_setup", dl.leave_dungeon, campaign(next_quest="vigil"), *arrangements, **more
    ).state.dungeon.level


@rule("level.group-level", "example.group-level")
def test_group_level_is_the_mean_rounded_up():
    assert group_level(*[accursed(seat, level=n) for seat, n in enumerate((2, 3, 3, 4))]) == 3
    assert group_level(accursed(0, level=2)) == 2


@rule("bounty.raises-group-level", "example.dark-bounty")
def test_dark_bounty_counts_as_levels():
    assert [group_level(accursed(0, level=4, bounty=n), players=1) for n in (2, 3)] == [4, 5]


def pack_at(level, *perks, before=()):
    return on(
        "darkness",
        marker(2),
        dungeon(level=level),
        *before,
        rolls=[1, 1, *perks],
        draws=["lurking_things"],
        players=2,
    ).done()


@rule("level.monster-attributes", "perk.from-level-four", "perk.roll")
def test_monsters_grow_and_gain_perks_from_level_four():
    game, lurker = pack_at(3), CONTENT.monsters["lurker"]
    assert foes(game, "perks") == [()] * 2
    assert (
        dl.values(game, game.state.dungeon.monsters[0])["souls"]
        == lurker.levels[2].souls
        > lurker.levels[0].souls
    )
    assert foes(pack_at(4, 2), "perks") == [(lurker.perks[1],)] * 2


@rule("perk.no-duplicates", "perk.fresh-per-pack")
def test_perks_are_distinct_and_fresh():
    perks = CONTENT.monsters["lurker"].perks
    game = pack_at(7, 2, 2, 2, 5, before=[foe("lurker", (0, 0), level=7, perks=perks[:1])])
    assert foes(game, "perks") == [perks[:1], (perks[1], perks[4]), (perks[1], perks[4])]


@rule("possessed.tokens", "possessed.spawn")
def test_a_possessed_chest_bites():
    game = attacks(1, lying("chests", "face_down"), possessed_chests=True)
    assert game.state.dungeon.chest_pool.pool.count("possessed") == 2
    game.choose("search chest").draw("possessed")
    assert (foes(game, "kind"), foes(game, "target"), game.state.dungeon.chests) == (
        ["possessed_chest"],
        [1],
        (),
    )


@rule("environment.deck", "environment.draw", "environment.effect")
def test_small_rooms_get_an_environment():
    start("exploration", door(), draws=["any_card", "corridor"], environment_cards=True).done()
    state = start(
        "exploration",
        door(),
        draws=["any_card", "arcane_room", "strongbox"],
        environment_cards=True,
    ).state.dungeon
    assert (
        dl.Lying(2, "strongbox") in state.fixtures
        and len(state.chests) == 1
        and len(state.environment_deck) == 11
    )
