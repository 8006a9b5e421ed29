"""A card that is used or takes effect says so in the log, which is what `--by-card` counts."""

from collections import Counter

import pytest

import tabletop_engine as tt
from tabletop_engine.core import Fired
from tabletop_engine.games import darklight as dl

from .table import (
    CONTENT,
    Box,
    accursed,
    assault,
    attacks,
    campaign,
    dungeon,
    foe,
    line,
    lying,
    prepare,
    seen,
    start,
    turn,
)

BOX = Box()
CHARMS = {stat: BOX.item("trinket", bonus={stat: 1}) for stat in dl.cards.STATS}
"""For each value, an item that changes it alone."""
KNACK = BOX.add("skills", accursed_class="warrior", bonus={"melee_damage": 1})
ORDEAL = BOX.event(
    line("afflict", condition="ignited"),
    line("afflict", condition="poisoned"),
    line("afflict", condition="prone"),
    line("wounds", amount=1, fire=True),
    line("insanity", amount=1),
    line("gain", track="faith", amount=1),
    line("supply", thing="serum"),
)
TOLL = BOX.event(
    line(
        "choose",
        options=[{"label": "pay", "costs": [line("hand_over", thing="serum")]}, {"label": "no"}],
    ),
    line("place_site", site=(SITE := next(iter(CONTENT.sites)))),
    line("damage", amount=0, plus="mind"),
    line("test", attribute="agility"),
)


def used(game):
    return seen(game, Fired, "card")


def test_a_weapon_is_used_in_each_attack_even_if_it_misses():
    game = attacks(
        0,
        accursed(0, equipped=("broken_sword", "ritual_knife")),
        foe("lurker", (2, 3)),
        rolls=[1, 1],
    )
    assert used(game.choose("attack lurker_1 ritual_knife")) == ["ritual_knife"]
    assert used(game.choose("attack lurker_1 both"))[1:] == ["broken_sword", "ritual_knife"]
    game = attacks(0, foe("lurker", (2, 3)), rolls=[1])
    assert used(game.choose("attack lurker_1 unarmed")) == []


@pytest.mark.parametrize(("rolls", "cards"), [([5, 1], ["dented_cuirass"]), ([6], []), ([1], [])])
def test_armour_is_used_against_a_hit_that_is_not_critical(rolls, cards):
    game = assault("crawler", accursed(0, (2, 4)), foe("crawler", (2, 3)), rolls=rolls)
    assert used(game) == cards


def test_perks_injuries_and_skills_take_effect_when_their_values_count():
    hero = accursed(0, skills=(KNACK,), injuries=("shaking_hands", "night_terrors"))
    lurker = foe("lurker", (2, 3), level=4, perks=("armoured",))
    game = attacks(0, hero, lurker, rolls=[6], campaign=True, content=BOX.pack)
    assert used(game.choose("attack lurker_1 unarmed")) == ["shaking_hands", KNACK, "armoured"]


def wearing(seat, stat, *more, **fields):
    return accursed(seat, (2, 4), equipped=(*more, CHARMS[stat]), **fields)


def in_melee(stat):
    """The Knight, who is Threatened, re-rolls, kills one Crawler, and Cleaves at another."""
    table = wearing(0, stat, "broken_sword"), foe("crawler", (2, 3), (3, 3))
    rolls = [2, 5, 6] if stat == "rerolls" else [5, 6]
    game = turn(0, *table, dungeon(bearer=1), rolls=rolls, content=BOX.pack)
    game.choose("attack crawler_1 broken_sword")
    return game.choose(game.labels[0]) if stat in ("rerolls", "cleave") else game


def shooting(stat):
    game = turn(1, wearing(1, stat, "shortbow"), foe("lurker", (2, 0)), rolls=[6], content=BOX.pack)
    return game.choose("move 0 -1", "attack lurker_1 shortbow")


def evading(stat):
    game = turn("crawler", wearing(0, stat), foe("crawler", (2, 3)), rolls=[5, 1], content=BOX.pack)
    return game.choose("evade")


def casting(stat):
    table = wearing(3, stat, "cursed_skull", spells=("blood_lance",)), foe("lurker", (2, 2))
    only_hers = dl.leave_turns_to("accursed_3")
    game = start("channelling", *table, only_hers, through="turns", rolls=[1], content=BOX.pack)
    return game.choose("use blood_lance", "spend 1")


def suffering(stat):
    return start("events", wearing(2, stat), lying("events", ORDEAL), seed=0, content=BOX.pack)


SCENES = {
    in_melee: "strength melee_attacks melee_hit melee_damage rerolls cleave initiative light "
    "ignores_threat",
    shooting: "perception ranged_attacks ranged_hit ranged_damage movement initiative light",
    evading: "agility evasion endurance armour",
    casting: "mind source casting initiative light",
    suffering: "health sanity charisma belt fire_resistance poison_resistance immune_ignited "
    "immune_poisoned immune_prone",
}


def test_an_item_takes_effect_whichever_value_it_changes():
    counting = {stat: scene for scene, stats in SCENES.items() for stat in stats.split()}
    assert [stat for stat, charm in CHARMS.items() if charm not in used(counting[stat](stat))] == []


@pytest.mark.parametrize("scene", SCENES)
def test_an_item_whose_value_does_not_count_is_not_used(scene):
    idle = "evasion" if scene is not evading else "melee_damage"
    assert CHARMS[idle] not in used(scene(idle))


def test_a_catalyst_a_light_and_a_burn_chart_take_effect():
    table = accursed(3, (2, 4), spells=("blood_lance",)), foe("lurker", (2, 2))
    game = start("channelling", *table, dl.leave_turns_to("accursed_3"), through="turns", seed=0)
    assert used(game) == ["cursed_skull"]
    assert used(game.roll(1, 1).choose("use blood_lance", "spend 2"))[1] == "blood"
    assert used(start("channelling", dungeon(darkness=1))) == []
    assert (used(turn(2)), used(turn(2, dungeon(bearer=2)))) == (["tarnished_censer"], [])


def test_what_is_handed_over_a_site_and_a_tested_attribute_take_effect():
    hero = accursed(1, (2, 4), belt=("serum",), injuries=("stiff_joints", "cracked_skull"))
    game = start("events", hero, lying("events", TOLL), seed=0, content=BOX.pack)
    assert used(game.choose("pick pay")) == [TOLL, "serum", SITE, "cracked_skull", "stiff_joints"]


def test_the_cards_of_the_road_take_effect():
    warden = lambda state: setattr(state.campaign.dread, "value", 6)  # noqa: E731
    game = start("journey_dread", dl.start_journey, warden, campaign=True, rolls=[1, 1], seed=0)
    assert used(game)[0] == "journey"
    game = start("journey_day_end", dl.start_journey(days=0), campaign=True, settlement_names=["A"])
    assert used(game) == ["hamlet"]
    visit = dl.Visit(
        0, "church", (next(a.id for a in CONTENT.locations["church"].activities if a.event),)
    )
    game = start(
        "location_events",
        dl.enter_settlement,
        campaign(visits=(visit,)),
        campaign=True,
        rolls=[3, 4],
    )
    assert used(game)[0] == "church"


@pytest.mark.parametrize("keyword", ["food", "bedding", "shelter"])
def test_provisions_take_effect_when_they_meet_a_need(keyword):
    item = next(each.id for each in CONTENT.items.values() if keyword in each.keywords)
    survival = {"campaign": True, "dark_master": True, "mortality": True, "common_items": True}
    game = start("journey_day_end", dl.start_journey, accursed(0, inventory=(item,)), **survival)
    assert used(game) == [item]


def test_the_report_counts_each_attack_monster_and_quest():
    alone = {"players": 1, "accursed": ["black_knight"]}
    rows = tt.simulate("darklight", games=1, by_card=True, **alone).by_card
    game = tt.new_game("darklight", 0, log=True, **alone)
    won = tt.play(game, "heuristic").ending == "quest_won"
    swings = sum(label.startswith("attack") and "broken_sword" in label for label in game.history)
    spawned = Counter(e.figure.rpartition("_")[0] for e in game.events if type(e) is dl.Spawned)
    assert rows["broken_sword"].used == swings > 0
    assert {kind: rows[kind].used for kind in spawned} == spawned != {}
    assert (rows["awakening"].used, rows["black_knight"].used) == (1 + won, 1)  # its Reward too


def test_a_loss_of_faith_or_insanity_and_other_gains_use_no_card():
    hero = accursed(2, (2, 4), injuries=("scarred_face", "night_terrors"), faith=1)
    assert used(start("events", hero, lying("events", RESPITE), content=BOX.pack)) == [RESPITE]
    knight = accursed(0, injuries=("scarred_face",))
    assert used(start("darkness", knight, rolls=[2])) == []


RESPITE = BOX.event(
    line("gain", track="crowns", amount=1),
    line("gain", track="faith", amount=0),
    line("lose", track="faith", amount=1),
    line("insanity", amount=0),
)


def test_poison_a_traded_consumable_and_a_threatened_monster_use_cards():
    ailing = accursed(0, poison=1, injuries=("crushed_chest",), stamina=3)
    assert used(turn(0, ailing, rolls=[6, 1, 1])) == ["crushed_chest"]
    table = accursed(0, belt=("serum",)), accursed(1, equipped=(CHARMS["belt"],))
    game = prepare(*table, players=2, content=BOX.pack)
    assert used(game.choose("trade", "give serum", "pass", "agree")) == [CHARMS["belt"]]
    slippery = foe("lurker", (2, 3), level=4, perks=(SLIPPERY,))
    assert used(assault("lurker", accursed(0, (2, 4)), slippery, content=BOX.pack)) == [SLIPPERY]


SLIPPERY = BOX.add("perks", bonus={"ignores_threat": 1, "melee_hit": 0})
