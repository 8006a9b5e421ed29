"""Creating the party, and setting up a Quest."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darklight as dl
from tabletop_engine.games.darklight.cards import ATTRIBUTES
from tabletop_engine.testing import scenario

from .table import (
    CONTENT,
    FIRST,
    accursed,
    answering,
    campaign,
    dungeon,
    everyone,
    party,
    prepare,
    rule,
    start,
    value,
)

CREATION = {"accursed": FIRST, "consumable": "pick bandages", "spell": FIRST}
DRAWS = ("wolf_tooth", "bent_coin", "singed_letter", "smite", "aegis", "mend", "cracked_lens")


def set_up(**options):
    return scenario("darklight", blank, "setup", through="adventure", **options).draw(
        *DRAWS[: 7 if options.get("players", 4) == 4 else 1]
    )


def ready(game):
    """Play on to the first decision of Round 1, under a Darkness Roll that does nothing."""
    answering(game, "start_square", leader="seat 0", **CREATION).roll(5)
    while game.decision.kind == "start_square":
        game.choose("place 0")
    assert game.decision.kind in ("prepare", "movement")
    return game


def blank(state):
    dl.leave_dungeon(state)
    state.campaign = dl.Campaign(journey_deck=state.campaign.journey_deck)
    state.party = [dl.Accursed(id=each.id, seat=each.seat) for each in state.party]


@rule("party.size")
def test_a_party_is_one_to_four_different_accursed():
    game = tt.new_game("darklight", players=2, accursed=["outcast"])
    while game.decision.kind != "accursed":
        game.apply(game.legal_actions()[0])
    assert [each.name for each in game.legal_actions()] == [
        "black_knight",
        "exorcist",
        "blood_witch",
    ]
    for wrong in ({"players": 0}, {"players": 5}, {"accursed": ["outcast", "outcast"]}):
        with pytest.raises(tt.SetupError):
            tt.new_game("darklight", **wrong)


@rule("accursed.dashboard", "accursed.attributes")
def test_dashboards_give_the_printed_values():
    game = start("channelling")
    assert [
        value(game, 0, "strength"),
        value(game, 0, "initiative"),
        value(game, 1, "perception"),
    ] == [4, 3, 4]
    assert [
        value(game, 2, "initiative"),
        value(game, 3, "mind"),
        value(game, 0, "melee_attacks"),
    ] == [5, 5, 2]
    weak = start("channelling", accursed(3, boons=(dl.Boon("strength", -5, "quest"),)))
    assert (value(weak, 3, "strength"), len(ATTRIBUTES)) == (0, 6)


@rule("accursed.dashboard")
def test_with_nothing_equipped_every_value_is_the_dashboards():
    game = start("channelling", everyone(equipped=()))
    for seat, sheet in enumerate(party(game, "sheet")):
        printed = CONTENT.accursed[sheet].values
        assert {name: value(game, seat, name) for name in printed} == printed


@rule("setup.starting-equipment", "setup.heirloom")
def test_new_accursed_wear_their_equipment_and_an_heirloom():
    game = ready(set_up())
    assert [each[:2] for each in party(game, "equipped")] == [
        c.items for c in CONTENT.accursed.values()
    ]
    heirlooms = {each[2] for each in party(game, "equipped")}
    assert len(heirlooms) == 4 and heirlooms <= set(CONTENT.item_decks["heirloom"])
    game = prepare(accursed(0, equipped=("wolf_tooth", "broken_sword")))
    assert game.offered("unequip") == ["broken_sword"]
    assert game.choose("trade", "seat 1").offered("give") == ["broken_sword"]


@rule("setup.starting-spells", "setup.starting-miracles", "miracle.exorcist-only")
def test_the_witch_picks_spells_and_the_exorcist_draws_miracles():
    game = ready(answering(set_up(), "spell", **CREATION).choose("pick pyre", "pick gale", seat=3))
    assert party(game, "spells") == [(), (), (), ("pyre", "gale")]
    decks = [[CONTENT.miracles[m].deck for m in each] for each in party(game, "miracles")]
    assert decks == [[], [], ["offensive", "defensive", "healing"], []]


@rule("setup.starting-consumables", "leader.nominated", "quest.starting-squares")
def test_players_choose_consumables_a_leader_and_squares():
    game = answering(set_up(), "consumable", accursed=FIRST).choose(
        "pick serum", "pick oil_flask", seat=0
    )
    answering(game, "leader", **CREATION).choose("seat 2").choose("place 3", seat=0)
    assert len(game.labels) == 3
    state = ready(game).state
    assert (state.party[0].belt, state.leader, state.dungeon.bearer) == (
        ("serum", "oil_flask"),
        2,
        2,
    )
    assert party(game, "square") == [(2, 4), (1, 3), (2, 3), (1, 4)]


@rule("heart.uses-by-party-size", "heart.refilled", "wheel.starts-on-one")
def test_the_heart_starts_full_and_the_marker_on_one():
    for players in (1, 4):
        state = ready(set_up(players=players)).state.dungeon
        assert (state.heart, state.marker.value) == (players + 2, 1)


@rule("stamina.start-of-dungeon", "faith.starts-empty", "optional.chosen-before-play")
def test_stamina_is_endurance_and_faith_is_nil():
    game = ready(set_up())
    assert (party(game, "stamina"), party(game, "faith")) == ([4, 3, 3, 3], [0] * 4)
    assert not (
        game.options.hard_mode or game.options.need_or_greed or game.options.fair_and_square
    )


@rule("setup.shuffle-decks", "chest.pool", "quest.skull-cards-out")
def test_the_decks_are_whole():
    state = ready(set_up()).state.dungeon
    assert [
        len(d) for d in (state.encounter_deck, state.boss_deck, state.event_deck, state.chest_pool)
    ] == [23, 13, 40, 8]
    assert "possessed" not in state.chest_pool.pool
    assert state.cards.pool == sorted(c.id for c in CONTENT.dungeon.values() if not c.skull)


@rule("example.awakening-deck", "quest.two-halves", "quest.room-shuffled-in")
def test_awakening_has_nine_cards():
    first, second = ready(set_up()).state.dungeon.halves
    assert (first.pool, second.pool) == (["any_card"] * 4, ["any_card"] * 4 + ["necrostream"])


@rule("quest.first-half-on-top", "quest.stairway-start", "quest.awakening-first")
def test_the_deck_lies_at_the_stairs():
    state = ready(set_up()).state.dungeon
    assert (state.quest, state.piles) == ("awakening", {0: (0,) * 4 + (1,) * 5})
    assert state.layout == dl.Layout(
        (dl.Placed("stairway_down"),), (dl.Archway(((1, 0), (2, 0)), (0, -1), 0, "regular_door"),)
    )


@rule("quest.random", "example.random-quest")
def test_a_random_quest_is_a_room_and_a_die():
    game = start(
        "quest_choice", campaign(next_quest="random"), leader=0, draws=["sanctuary"], rolls=[5]
    )
    assert CONTENT.quests[game.state.campaign.next_quest].name == "Lost Are We"
    assert [len(each) for each in CONTENT.random_quests.values()] == [6] * 6


@rule("quest.own-rules")
def test_a_quest_has_rules_of_its_own():
    game = ready(set_up(quest="last_one_standing"))
    assert value(game, 0, "melee_damage") == 1 + 1  # with the Wolf Tooth
    game = start("round_end", dungeon(round=45), quest="rising_water", through="quest_end")
    assert game.result.ending == "quest_failed"


@rule("quest.basic-game-length")
def test_survivors_go_on_to_another_game():
    game = start(
        "quest_end",
        dungeon(outcome="won"),
        accursed(0, inventory=("longsword",), insanity=2),
        rolls=[3, 1, 5, 5],
    )
    assert (game.result.ending, game.result.winners) == ("quest_won", (0, 1, 2, 3))
    state = tt.new_game("darklight", veterans=dl.veterans(game)).state
    assert (state.party[0].inventory, state.party[0].insanity) == (("longsword",), 2)
    assert "longsword" not in state.loot.pool


def test_the_box_has_its_printed_counts():
    sections = ("encounters", "bosses", "dungeon", "spells", "miracles", "journeys", "events")
    assert [len(getattr(CONTENT, each)) for each in sections] == [23, 13, 28, 20, 20, 40, 40]
    assert [len(CONTENT.item_decks[each]) for each in ("starting", "heirloom")] == [8, 10]
    assert len(CONTENT.monsters) == 19 + 1
    assert len({type(task) for quest in CONTENT.quests.values() for task in quest.objective}) >= 8
