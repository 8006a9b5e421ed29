"""Cards that could not work are refused, and queries and the log mean what they say."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darklight as dl
from tabletop_engine.games.darklight.queries.table import undealt
from tabletop_engine.testing import scenario

from .table import (
    CONTENT,
    Box,
    accursed,
    beyond,
    cards,
    door,
    dungeon,
    foe,
    line,
    lying,
    pack,
    party,
    refusals_missed,
    start,
    turn,
)

SITE = next(iter(CONTENT.sites))
HURT = '[{ type = "wounds", amount = 1 }]'
TWICE = '{ id = "a", do = [] }, ' * 2


def test_a_card_that_could_not_work_is_refused():
    faults = {
        "events.pit": ('do = [{ type = "acquire", what = "hrose" }]', "no possession 'hrose'"),
        "events.boulder": ('do = [{ type = "forfeit", what = "home" }]', "no possession 'home'"),
        "events.whispers": (
            'do = [{ type = "if", conditions = [{ type = "owns", what = "hrose" }] }]',
            "no possession 'hrose'",
        ),
        "events.flame_jet": (
            'do = [{ type = "choose", options = [{ label = "a" }, { label = "a" }] }]',
            "label of its own",
        ),
        "locations.tavern": (f"activities = [{TWICE}]", "label of its own"),
        "events.dart_trap": (f"each_round = {HURT}", "need stays"),
        f"sites.{SITE}": (f"do = {HURT}", "takes no do"),
        "items.sling": ('slot = "head"', "for the hand"),
        "items.ragged_cloak": (f"on_wound = {HURT}", "need damage"),
        "items.dented_cuirass": ('slot = "none"', "need a slot"),
        "consumables.souls": ('name = "Souls"\nprice = 1', "used by the rules"),
        "consumables.lantern": ('name = "Lantern"\nprice = 1', "used by items"),
        "sites.chest": ('name = "Chest"', "used by the rules"),
    }
    assert refusals_missed(faults) == []
    assert refusals_missed({"hazards.journey": ("remove = true", "need this record")}) == []


def test_a_pack_may_remove_awakening():
    first = f'[chapters.{CONTENT.box.first_chapter}]\nquest = "vigil"'
    content = pack(f"[quests.awakening]\nremove = true\n{first}")
    for options, quest in (({}, "the_worm_returns"), ({"narrative": True}, "vigil")):
        game = tt.new_game("darklight", 1, content=content, campaign=True, **options)
        while not game.state.dungeon.quest:
            game.apply(game.legal_actions()[0])
        assert game.state.dungeon.quest == quest
    game = scenario("darklight", dl.leave_dungeon, "plan", content=content, campaign=True)
    assert game.state.campaign.quests == (("the_worm_returns", True),)


def test_a_query_knows_a_figure_from_another_snapshot():
    in_the_dark = accursed(1, (2, -9), wounds=3, belt=("bandages",))
    game = turn(1, beyond, in_the_dark, foe("lurker", (0, 0)))
    state = game.clone().state
    outcast, lurker = state.party[1], state.dungeon.monsters[0]
    assert dl.occupied(game, outcast) == {(2, 11), (2, 12), (3, 12), (0, 0)}
    assert (0, 0) not in dl.occupied(game, lurker)
    assert list(dl.aims(game, outcast, CONTENT.powers["bandages"])) == [dl.Target(outcast.id)]


def test_a_loss_is_not_called_a_gain():
    assert dl.InsanityChanged(0, -2).text == "seat 0's Insanity changes by -2"
    assert dl.ReputationChanged(1, -2).text == "seat 1's Reputation changes by -2"
    assert dl.effects.on_campaign.Reputation(-1).text == "lose 1 Reputation"


def test_a_misspelt_field_is_explained():
    with pytest.raises(tt.SetupError, match="wounds"):
        turn(0, foe("lurker", (0, 0), wonds=1))


SPAWN, GAIN = line("spawn"), line("gain", track="souls", amount=1)
UNREAD = {
    "journeys.flood": ({"do": [SPAWN]}, "spawn needs a dungeon"),
    "journeys.snare": ({"do": [line("reputation", amount=1)]}, "reputation needs a Settlement"),
    "events.pit": ({"do": [line("days", add=1)]}, "days needs a Journey"),
    "events.whispers": ({"do": [line("remove")]}, "remove needs a card that stays"),
    "events.boulder": ({"do": [line("later", days=1, do=[SPAWN])]}, "spawn needs a dungeon"),
    "spells.spark": ({"do": [GAIN]}, "gain needs an Accursed"),
    "spells.pyre": ({"do": [line("modify", stat="belt", add=1)]}, "modify needs an Accursed"),
    "doors.portcullis": (
        {"do": [line("raise", amount=1)]},
        "raise needs an Accursed who may be dead",
    ),
    "quests.vigil": ({"reward": [line("place_chest")]}, "place_chest needs a dungeon"),
    "quests.defiled": (
        {"on_reveal": [line("raise", amount=1)], "each_round": [line("wounds", amount=1)]},
        "raise needs an Accursed who may be dead",
    ),
    "consumables.serum": ({"area": 2}, "area needs"),
    "perks.swift": ({"bonus": {"initiative": 1}}, "a Monster's initiative takes no bonus"),
    "story_hooks.murder": ({"do": [GAIN]}, "a Story Hook is only read"),
    "items.lantern": ({"keywords": ["cleave"]}, "only a melee weapon can cleave"),
    "miracles.mend": ({"do": []}, "target says whom its do acts on"),
    "events.dart_trap": (
        {"do": [line("if", conditions=[line("inside")], then=[GAIN])]},
        "inside needs a Settlement",
    ),
}


def test_a_line_or_a_field_that_could_do_nothing_where_it_stands_is_refused():
    changes = {card.replace(".", "__"): fields for card, (fields, _) in UNREAD.items()}
    with pytest.raises(tt.ContentError) as error:
        tt.new_game("darklight", content=cards(**changes))
    assert [
        card for card, (_, why) in UNREAD.items() if f"{card}: {why}" not in str(error.value)
    ] == []


PLAIN_ROOMS = [card.id for card in CONTENT.dungeon.values() if not card.skull]
SEEMING_IDLE = Box(
    spells__rolling_stone={"do": []},
    events__pit={"do": [line("if", conditions=[line("inside")], otherwise=[GAIN])]},
    events__whispers={
        "do": [line("modify", stat="health", add=-1, until="quest"), line("raise", amount=5)]
    },
    quests__awakening={"reward": [line("afflict", condition="poisoned")]},
    quests__vigil={"halves": [len(PLAIN_ROOMS), 0], "first_half": ["objective_1"]},
    quests__poisoned_source={"first_half": ["objective_1", "idol_room"]},
    doors__seal={"name": "Seal", "do": [line("remove")]},
).pack
"""Lines that played in the first release, so that a pack which has them must open."""


def test_a_spell_may_do_nothing_but_roll_a_boulder():
    witch = accursed(3, (2, 7), spells=("rolling_stone",), source=2)
    game = turn(3, witch, rolls=[5, 6], content=SEEMING_IDLE)
    assert game.choose("use rolling_stone", "aim 0 -1", "spend 2").state.dungeon.boulders


def test_a_condition_that_cannot_hold_still_leads_to_its_otherwise():
    game = start("events", lying("events", "pit"), accursed(0, (2, 4)), content=SEEMING_IDLE)
    assert party(game, "souls") == [1, 0, 0, 0]


def test_a_card_may_raise_one_whom_it_has_weakened_to_death():
    dying = accursed(1, (2, 4), wounds=12)
    game = start("events", lying("events", "whispers"), dying, rolls=[3, 4], content=SEEMING_IDLE)
    assert game.happened(dl.Died) and party(game, "status") == ["alive"] * 4


def test_a_reward_may_poison():
    game = start("quest_end", dungeon(outcome="won"), campaign=True, content=SEEMING_IDLE)
    assert party(game, "poison") == [1] * 4


def test_a_card_clears_the_site_that_has_its_id():
    table = accursed(0, (2, 0)), door("seal"), lying("fixtures", "seal")
    game = turn(0, *table, content=SEEMING_IDLE).choose("open 1")
    assert game.state.dungeon.cleared == ("seal",)


def test_a_room_whose_tile_is_lent_is_dealt_when_no_other_is_left():
    game = start("exploration", quest="vigil", content=SEEMING_IDLE)
    table = game.table()
    assert set(PLAIN_ROOMS) - set(undealt(table)) == {"idol_room"}
    table.state.dungeon.cards.pool = ["idol_room"]
    assert undealt(table) == ["idol_room"]


def test_a_quest_room_that_is_dealt_by_chance_gives_a_quest_something_to_reveal():
    quest = {"room": "", "number": 0, "on_reveal": [GAIN], "objective": [line("hold", rounds=9)]}
    sheet = {"accursed_class": ""}
    content = cards(
        quests__awakening=quest,
        dungeon__corridor={"quest_room": True},
        accursed__outcast=sheet,
        skills__knack={"name": "Knack", "accursed_class": "", "bonus": {"belt": 1}},
    )
    game = start("exploration", door(), draws=["any_card", "corridor"], seed=0, content=content)
    assert sum(party(game, "souls")) == 1
