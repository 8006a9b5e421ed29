"""Rulebook 7.0: items, artifacts and relics."""

import pytest

from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import table_with

from .table import active, blights, dice_wanted, event, hero, last_roll, me, rule, start, tracks

ROGUE = hero("rogue", seat=1)


@rule("item.give", "item.no-carry-limit", "item.transfers-free")
def test_items_pass_freely_between_heroes_in_one_place():
    game = start("action", hero(items=["key"]), hero("rogue", seat=1, items=["key"] * 14))
    assert [label for label in game.labels if "give" in label] == ["give key rogue"]
    game.choose("give key rogue").expect("action")
    assert len(game.state.heroes[1].items) == 15
    assert "take key rogue" not in game.labels  # nothing goes back and forth for ever


@rule("item.store", "relic.pickup-free")
def test_only_the_monastery_stores_items():
    assert (
        "store key"
        not in start("action", hero(items=["key"]), table_with(stored=("relic",))).labels
    )
    game = start("action", hero(at="monastery", items=["key"]), table_with(stored=("relic",)))
    game.choose("store key", "take relic")
    assert (me(game).items, me(game).secrecy, game.state.stored) == (("relic",), 5, ("key",))


@rule("item.transfers-free", "item.bottled-magic", "item.single-use")
def test_bottled_magic_borrowed_after_the_roll_adds_three_dice():
    game = event(
        "lich",
        hero(),
        hero("rogue", seat=1, items=["bottled_magic"] * 2),
        rolls=[1, 2, 3, 4, 1, 5, 1],
    )
    game.choose("fight", *["take bottled_magic rogue", "agree", "use bottled_magic"] * 2).done()
    assert (len(last_roll(game)), me(game).grace, game.state.stock["bottled_magic"]) == (7, 3, 4)
    event("lich", hero(items=["bottled_magic"]), rolls=[1]).choose("elude").expect("wound")


@rule("item.lock", "artifact.is-item")
def test_a_used_artifact_is_locked_but_still_works():
    game = event(
        "lich", hero(items=["blood_ring"]), ROGUE, blights("forest", "spies"), through="action"
    )
    game.choose("fight", "use blood_ring").roll(6, 6).expect("action")
    assert "give blood_ring rogue" not in game.labels
    assert dice_wanted(game.choose("attack spies", "fight", "use blood_ring")) == 2


@rule("item.lock")
def test_a_lock_lifts_at_the_carriers_turn_not_with_the_round():
    game = start("round", hero(at="monastery", items=["blood_ring"], locked=("blood_ring",)))
    assert "take blood_ring knight" not in game.choose("next 1").labels
    assert "store blood_ring" in game.choose("pass", "next 0").labels


@rule("item.decline", "relic.decline-before-roll")
def test_a_refused_relic_adds_nothing_and_stays_free():
    game = event("lich", hero(items=["relic"]), rolls=[4]).choose("fight", "pass").expect("wound")
    assert me(game).locked == ()
    used = event("lich", hero(items=["relic"]), rolls=[1]).choose("fight", "use relic")
    assert me(used).locked == ("relic",)


@rule("artifact.is-item", "power.permanent")
def test_an_artifact_changes_hands_exhausted_and_a_power_never_does():
    game = start(
        "action",
        hero("knight", "forest", "charge", items=["blood_ring"]),
        ROGUE,
        table_with(exhausted=("blood_ring",)),
    )
    assert [label for label in game.labels if "give" in label] == ["give blood_ring rogue"]
    assert game.choose("give blood_ring rogue", "hide").state.exhausted == ("blood_ring",)


@rule("artifact.is-power")
def test_corruption_switches_artifacts_off():
    knight = hero(items=["blood_ring", "vanishing_cowl"])
    game = event("lich", knight, blights("forest", "corruption"))
    assert game.labels == ["fight", "elude", "concede"]
    assert dice_wanted(game.choose("fight")) == 1


@rule("item.treasure-chest", "timing.any-time", "power.drawn")
def test_a_chest_opened_after_the_event_is_drawn_works_at_once():
    game = event("lich", hero(items=["treasure_chest"]), draws=["charge"]).choose(
        "pass", "use treasure_chest"
    )
    assert "fight charge" in game.labels
    assert (me(game).items, game.state.stock["treasure_chest"]) == ((), 4)
    learned = hero(
        "knight", "forest", *game.content.power_decks["knight"], items=["treasure_chest"]
    )
    assert "use treasure_chest" not in start("action", learned).labels


@rule("item.vanishing-dust")
def test_vanishing_dust_turns_a_failed_elude_into_one_success():
    rogue = hero("rogue", "ruins", "vanish", secrecy=0, items=["vanishing_dust"])
    game = start("event", rogue, rolls=[1, 1]).choose("elude vanish", "use vanishing_dust").done()
    assert tracks(game) == (3, 0)
    start("event", rogue, rolls=[6]).choose("elude").done()
    start("event", rogue, rolls=[1]).choose("fight").expect("wound")
    assert "use vanishing_dust" not in start("event", rogue).choose("concede").labels


@rule("item.waystone", "blight.curse")
def test_a_waystone_jumps_anywhere_and_is_not_an_action():
    game = start("action", hero(secrecy=7, items=["waystone"]), blights("castle", "curse"))
    assert "use waystone forest" not in game.labels
    game.choose("use waystone castle").expect("action")
    assert (me(game).location, tracks(game)) == ("castle", (2, 8))
    in_combat = event("lich", hero(items=["waystone"])).choose("pass")
    assert in_combat.labels == ["fight", "elude", "concede"]
    start("end", hero(items=["waystone"]), blights("forest", "lich")).choose(
        "use waystone swamp"
    ).done()


@rule("relic.fight-bonus")
def test_a_relic_adds_one_to_the_highest_die_of_a_fight_after_added_dice():
    knight = hero(items=["relic", "bottled_magic"])
    game = event("lich", knight, rolls=[2, 4, 4, 1]).choose(
        "fight", "use relic", "use bottled_magic"
    )
    assert last_roll(game.done()) == (2, 5, 4, 1)
    assert last_roll(event("lich", knight, rolls=[4]).choose("elude")) == (4,)


@rule("relic.receive-costs-secrecy", "item.give")
@pytest.mark.parametrize(
    ("answer", "items", "secrecy"), [("agree", ("relic",), 4), ("refuse", (), 5)]
)
def test_a_relic_costs_its_willing_receiver_secrecy(answer, items, secrecy):
    game = (
        start("action", hero(items=["relic"]), ROGUE)
        .choose("give relic rogue")
        .choose(answer, seat=1)
    )
    assert (game.state.heroes[1].items, game.state.heroes[1].secrecy) == (items, secrecy)
    assert "give relic rogue" not in game.labels


@rule("artifact.vanishing-cowl", "blight.ignoring")
def test_the_cowl_ignores_one_blight_a_turn_for_its_wearer():
    game = start(
        "action",
        hero(items=["vanishing_cowl"]),
        blights("village", "curse", "curse", "spies"),
        through="round",
    )
    game.choose("travel village", "use vanishing_cowl curse").expect("next_turn")
    assert tracks(game) == (2, 4)
    assert tracks(game.choose("next 1", "travel village"), 1)[0] == 2
    assert game.happened(dn.BlightDestroyed) == []


@rule("blight.ignoring")
def test_a_blight_that_one_hero_ignores_still_affects_another():
    game = start("action", hero(items=["vanishing_cowl"]), ROGUE, blights("forest", "taint"))
    heroes = game.choose("use vanishing_cowl taint").state.heroes
    assert [dn.felt(game, each) for each in heroes[:2]] == [(), ("taint",)]


@rule("artifact.vanishing-cowl", "blight.duplicates-stack")
def test_the_cowl_can_name_one_of_two_counters_while_another_blight_resolves():
    there = blights("forest", "lich", "spies", "spies")
    game = start("end", hero(items=["vanishing_cowl"]), there, rolls=[6])
    game.choose("pass", "resolve lich", "use vanishing_cowl spies", "fight").done()
    assert tracks(game) == (3, 4)


@rule("item.transfers-free")
@pytest.mark.parametrize("first_move", ["use hard_ride village", "travel village"])
def test_items_change_hands_in_a_location_that_is_only_passed_through(first_move):
    if "hard_ride" in first_move:
        rider = [hero("knight", "forest", "hard_ride", items=["key"])]
    else:
        rider = [hero("druid", "forest", "raven_form", items=["key"]), active("raven_form")]
    game = start("action", *rider, hero("rogue", "village", seat=1))
    game.choose(first_move, "give key rogue", "move castle").done()
    assert (me(game).location, game.state.heroes[1].items) == ("castle", ("key",))


@rule("item.transfers-free")
def test_items_change_hands_before_a_latent_spell_moves_the_hero():
    game = event("latent_spell", hero(items=["key"]), hero("rogue", seat=1), rolls=[4])
    game.choose("pick spend_grace", "give key rogue", "move castle").done()
    assert (me(game).location, game.state.heroes[1].items) == ("castle", ("key",))


@rule("item.transfers-free", "timing.any-time")
def test_a_hero_about_to_die_may_borrow_a_treasure_chest():
    pair = hero("acolyte", grace=0), hero("rogue", seat=1, items=["treasure_chest"])
    game = event("lich", *pair, draws=["false_life"]).pass_until("combat")
    game.choose("concede").pass_until("wound")
    game.choose("take treasure_chest rogue", "agree", "use treasure_chest")
    assert me(game.choose("use false_life", "spend grace").done()).sheet == "acolyte"


@rule("relic.carry-one", "item.no-carry-limit")
def test_a_relics_carrier_can_take_other_items():
    pair = hero(items=["relic"]), hero("rogue", seat=1, items=["key", "relic"])
    game = start("action", *pair)
    assert game.offered("take") == ["key rogue"]


def test_an_artifact_that_is_used_twice_is_locked_once():
    game = start(
        "end", hero(items=["blood_ring"]), blights("forest", "lich", "lich"), rolls=[6] * 4
    )
    assert me(game.choose(*["fight", "use blood_ring"] * 2).done()).locked == ("blood_ring",)


def test_a_corruption_does_not_stop_a_basic_item():
    assert start("action", hero(items=["waystone"]), blights("forest", "corruption")).offered("use")
