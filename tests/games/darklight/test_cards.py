"""Every card is played at least once, under the invariants, and seen to do something."""

import pytest

from tabletop_engine.core import Condition, Fired, Outcome, a_or_an, find_all
from tabletop_engine.games import darklight as dl
from tabletop_engine.games.darklight.cards import words

from .table import (
    CONTENT,
    accursed,
    assault,
    attacks,
    campaign,
    dead,
    dungeon,
    everyone,
    foe,
    lying,
    seen,
    start,
    turn,
)

ASKED_BY_CARDS = ("activity", "attribute", "choice", "exchange", "loot", "shop", "skill", "spell")


def fired(game):
    return seen(game, Fired, "card")


def played_out(game):
    bot = dl.HeuristicBot()
    while game.decision and game.decision.kind in ASKED_BY_CARDS:
        game.choose(bot.choose(game.view(game.decision.seat)))
    assert game.is_over or game.expect("halt")
    return game


def holding(power):
    """Give a Power to someone who can use it, and return their seat."""
    if power in CONTENT.skills:
        classes = [each.accursed_class for each in CONTENT.accursed.values()]
        return classes.index(CONTENT.skills[power].accursed_class), {"skills": (power,)}
    for section, seat, fields in (
        (CONTENT.spells, 3, {"spells": (power,), "source": 4}),
        (CONTENT.miracles, 2, {"miracles": (power,), "faith": 6}),
        (CONTENT.consumables, 0, {"belt": (power,)}),
    ):
        if power in section:
            return seat, fields
    return 0, {"equipped": (power,)}


def test_every_power_changes_the_table():
    for power in sorted(CONTENT.usable):
        seat, fields = holding(power)
        ailing = accursed(
            seat, (2, 4), wounds=4, insanity=1, poison=1, stamina=2, spent_stamina=1, **fields
        )
        fallen = dead(1 if seat != 1 else 3, (3, 4))
        game = turn(
            seat,
            ailing,
            fallen,
            foe("deviant", (2, 3), (2, 1)),
            rolls=[1] * (4 if seat == 0 else 3),
            seed=0,
        )
        before = game.state
        if power in CONTENT.spells:
            game.roll(3, 4, 5, 6)
        game.choose(f"use {power}")
        while power not in fired(game):
            assert game.decision.kind in ("aim", "source", "target"), power
            game.choose(game.labels[-1])
        after = game.state
        paid_with = (
            ("stamina", "spent_stamina")
            if power in CONTENT.skills
            else ("belt", "equipped", "faith", "source")
        )
        for name in paid_with:
            setattr(after.party[seat], name, getattr(before.party[seat], name))
        assert (after.party, after.dungeon.monsters) != (before.party, before.dungeon.monsters), (
            power
        )


def test_every_reward_for_a_kill_is_paid():
    for card in (*CONTENT.items.values(), *CONTENT.skills.values()):
        if card.on_kill:
            seat, fields = holding(card.id)
            game = attacks(
                seat, accursed(seat, **fields), foe("crawler", (2, 3), wounds=2), rolls=[6], seed=0
            )
            assert card.id in fired(game.choose("attack crawler_1 unarmed"))


def test_every_event_and_what_it_leaves_behind_is_played():
    for seed, card in enumerate(CONTENT.events):
        assert card in fired(
            played_out(start("events", lying("events", card), accursed(0, (2, 4)), seed=seed))
        )
    for seed, card in enumerate(CONTENT.fixtures.values()):
        more = {"seed": seed, "environment_cards": True}
        if card.each_round:
            game = played_out(
                start("events", lying("fixtures", card.id), accursed(2, (2, 4)), **more)
            )
            assert game.dice_rolled or game.state.party[2].faith or game.state.party[2].boons, (
                card.id
            )
        if card.search:
            game = attacks(0, lying("fixtures", card.id), **more).choose(f"search {card.id}")
            assert game.happened(dl.Tested) or card.id in game.state.dungeon.cleared


def test_every_journey_card_is_played():
    for seed, card in enumerate(CONTENT.journeys):
        game = start(
            "journey_card",
            dl.start_journey,
            everyone(crowns=20, souls=5),
            campaign=True,
            draws=[card],
            seed=seed,
        )
        assert card in fired(played_out(game))


def test_every_activity_and_location_event_is_played():
    for place in CONTENT.locations.values():
        rich = accursed(
            0,
            crowns=300,
            souls=99,
            possessions=("horse",) * (place.id != "stables"),
            illness=1,
            severe_wounds=1,
            insanity=1,
        )

        def town(state, place=place):
            dl.enter_settlement(state, "town")
            homes = (0,) * (place.id == "tavern")
            state.campaign.settlements = (dl.Settlement("Here", "town", (0,), (), homes),)
            state.campaign.visits = (dl.Visit(0, place.id),)

        more = {"campaign": True, "players": 1, "accursed": ["exorcist"], "seed": 0}
        for activity in place.activities:
            game = played_out(
                start("activities", town, rich, **more).choose(f"perform {activity.id}")
            )
            assert seen(game, dl.Performed, "activity")[0] == activity.id
        done = campaign(
            visits=(dl.Visit(0, place.id, (next(a.id for a in place.activities if a.event),)),)
        )
        for total in range(2, 13):
            game = start(
                "location_events", town, rich, done, rolls=[total // 2, total - total // 2], **more
            )
            assert seen(played_out(game), dl.LocationEventRolled, "entry") == [
                place.events[total - 2].name
            ]


def test_every_special_attack_is_made():
    for card in CONTENT.monsters.values():
        for special in card.specials:
            game = assault(
                card.id,
                accursed(0, (2, 4)),
                foe(card.id, (2, 2 + ("large" not in card.keywords))),
                dungeon(darkness=special.darkness[0]),
                seed=0,
            )
            assert special.id in fired(played_out(game))


def test_every_source_burn_and_hazard_is_suffered():
    for branch, chart in CONTENT.burns.items():
        spell = next(
            each.id
            for each in CONTENT.spells.values()
            if each.branch == branch and each.target == "monster" and each.cost > 6
        )
        for level, entry in enumerate(chart.entries, 1):
            game = turn(
                3,
                accursed(3, (2, 4), spells=(spell,), source=7),
                foe("lurker", (2, 2)),
                rolls=[1] * (level + 1),
                seed=0,
            )
            assert seen(game.choose(f"use {spell}", f"spend {level + 1}"), dl.Burned, "entry") == [
                entry.name
            ]
    for place, arrange in (("journey", dl.start_journey), ("settlement", dl.enter_settlement)):
        for die, entry in enumerate(CONTENT.hazards[place].entries, 1):
            game = start(
                f"{place}_dread",
                arrange,
                lambda s: setattr(s.campaign.dread, "value", 6),
                campaign=True,
                rolls=[1, 1, die],
                seed=0,
            )
            assert seen(played_out(game), dl.HazardStruck, "entry") == [entry.name]


def test_every_card_has_a_line_of_text():
    cards = [
        card
        for section in vars(CONTENT).values()
        if hasattr(section, "values")
        for card in section.values()
        if hasattr(card, "origin")
    ]
    assert len(cards) > 500 and all("{" not in card.text for card in cards)


def test_an_earlier_devourer_does_not_stand_in_for_the_devouring_god():
    found = dungeon(revealed=1, slain=("devourer",))
    game = start("round_end", found, foe("devourer", (2, 2)), quest="the_devouring_god")
    assert not game.state.dungeon.outcome


def test_every_perk_does_something_for_its_monster():
    for card in CONTENT.monsters.values():
        idle = {stat for stat in card.bonus if stat.startswith("immune_")}
        idle |= set() if card.movement else {"movement"}
        idle |= set() if card.melee.attacks else {"melee_hit", "melee_damage", "strength"}
        idle |= set() if card.ranged else {"ranged_hit", "ranged_damage", "perception"}
        idle |= {"fire_resistance"} if "immune_ignited" in idle else set()
        idle |= {"poison_resistance"} if "immune_poisoned" in idle else set()
        assert not [p for p in card.perks if idle.issuperset(CONTENT.perks[p].bonus)], card.id


def test_no_location_borrows_the_middle_of_its_chart():
    rows = [row for place in CONTENT.locations.values() for row in place.events[2:9] if row.do]
    assert len(rows) == 6 * len(CONTENT.locations)
    assert len({row.name for row in rows}) == len({row.do for row in rows}) == len(rows)


def test_no_two_quests_differ_only_in_room_and_figures():
    def rules(quest):
        parts = (quest.objective, quest.on_reveal, quest.each_round)
        kinds = [sorted(each.tag for each in find_all((Outcome, Condition), p)) for p in parts]
        return repr((kinds, sorted(quest.bonus), quest.escape, bool(quest.round_limit)))

    assert len({rules(quest) for quest in CONTENT.quests.values()}) == len(CONTENT.quests)


def test_every_quest_has_its_own_story():
    for part in ("prologue", "epilogue"):
        assert len({getattr(q, part) for q in CONTENT.quests.values()}) == len(CONTENT.quests)


@pytest.mark.parametrize(("round_", "outcome"), [(8, ""), (9, "won")])
def test_a_vigil_lasts_six_rounds_from_the_reveal(round_, outcome):
    game = start("round_end", dungeon(revealed=3, round=round_), quest="vigil")
    assert game.state.dungeon.outcome == outcome


def test_the_words_of_card_text():
    assert words.named("the_eye_of_terror") == "The Eye of Terror"
    assert [a_or_an(each) for each in ("Egg", "Lurker")] == ["an Egg", "a Lurker"]
    assert words.steps(()) == "nothing happens"
    one, two = (words.so_many(number, "the_worm") for number in (1, 2))
    assert (one, two[0], words.so_many(1, "lurker")[0] in "1a") == ("The Worm", "2", True)
    assert "3" in words.amount_of("souls", 2, 3) and "1" not in words.amount_of("souls", 2, 1)
    assert "+1" in words.change("strength", 1) and "+1" not in words.change("immune_prone", 1)


def test_a_powers_text_gives_its_area_and_victims_only_if_it_has_them():
    water, serum = (CONTENT.consumables[each].text for each in ("blessed_water", "serum"))
    assert "covers 2x2 squares" in water and "affects only" in water
    assert "on yourself" in serum and "covers" not in serum and "affects" not in serum
    assert "on yourself" not in CONTENT.items["broken_sword"].text


def test_a_tests_results_stand_in_brackets():
    test = dl.effects.flow.Test
    assert test("mind").text == "take a Mind 1 Test"
    assert test("mind", failed=(dl.effects.on_campaign.EndDay(),)).text.endswith("end the day)")


def test_the_custom_quest_and_the_possessed_chest_are_not_in_the_box():
    cards = (*CONTENT.quests.values(), *CONTENT.monsters.values())
    assert [card.id for card in cards if not card.in_the_box] == ["the_cellar", "possessed_chest"]
