"""Rulebook 6.3 and 7.1: "at any time" means at any time, and the player orders what coincides."""

import pytest

from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import no_choice_is_lost, table_with

from .table import (
    PARTY,
    ability,
    active,
    blights,
    dice_wanted,
    event,
    hero,
    last_roll,
    me,
    rule,
    start,
    tracks,
)

COWL = {"items": ["vanishing_cowl"]}


def pass_to(game, label):
    """Pass until `label` is on offer, and choose it."""
    while label not in game.labels:
        game.choose("pass")
    return game.choose(label)


@rule("item.transfers-free", "relic.receive-costs-secrecy", "necromancer.detects")
def test_a_relic_changes_hands_after_the_necromancers_roll_to_lure_him():
    far = hero(at="swamp", secrecy=6, items=["relic"]), hero("rogue", "swamp", seat=1)
    assert start("movement", *far, rolls=[5]).pass_until().state.necromancer == "village"
    game = start("movement", *far, rolls=[5]).choose("give relic rogue", "agree").pass_until()
    assert (game.state.necromancer, game.happened(dn.NecromancerMoved)[0].detected) == (
        "swamp",
        (1,),
    )


@rule("item.transfers-free", "relic.receive-costs-secrecy")
def test_a_relic_can_go_to_and_fro_and_costs_secrecy_each_time():
    game = start("movement", hero(items=["relic"]), hero("rogue", seat=1), rolls=[4])
    game.choose("give relic rogue", "agree", "give relic knight", "agree")
    game.choose("give relic rogue", "agree").pass_until()
    assert (tracks(game), tracks(game, 1)) == ((3, 4), (3, 3))


@rule("item.transfers-free")
def test_handing_an_item_to_and_fro_comes_to_an_end():
    pair = hero(secrecy=0, items=["relic"]), hero("rogue", seat=1, secrecy=0)
    game = start("movement", *pair, rolls=[4])
    for _ in range(1000):
        if game.decision.kind != "halt":
            game.choose(game.labels[game.decision.kind != "consent"])
    assert game.decision.kind == "halt" and len(game.happened(dn.ItemMoved)) >= 100


@rule("relic.receive-costs-secrecy")
def test_a_relic_goes_no_further_until_its_receiver_has_lost_secrecy():
    pair = hero(items=["relic"]), hero("rogue", seat=1, items=["key"])
    game = pass_to(start("action", *pair, windows="every"), "give relic rogue")
    assert game.choose("agree").labels == ["pass", "take key rogue"]
    assert game.choose("pass").expect("loss", seat=1).labels == ["pass", "give key knight"]


@rule("item.transfers-free", "item.treasure-chest")
def test_a_companions_chest_can_be_opened_once_the_event_is_drawn():
    pair = hero("druid"), hero("rogue", seat=1, items=["treasure_chest"])
    game = start("event", *pair).pass_until("draw").draw("anathema", "visions")
    game.choose("take treasure_chest rogue", "agree", "use treasure_chest", "use visions")
    assert me(game.pass_until()).grace == 3


@rule("item.transfers-free", "item.treasure-chest")
def test_a_companions_chest_is_offered_at_anathema_by_default():
    pair = hero("druid"), hero("rogue", seat=1, items=["treasure_chest"])
    game = start("event", *pair).pass_until("draw").draw("anathema").expect("window", seat=0)
    assert game.decision.about == "event_drawn" and "take treasure_chest rogue" in game.labels


@rule("item.store", "start.relic-carried")
def test_a_stored_relic_can_be_taken_before_a_turn_begins():
    game = start("turn", table_with(stored=("relic",))).choose("next 0", "take relic")
    was = me(game).secrecy
    assert me(game.pass_until("action")).secrecy == was - 1


@rule("item.store", "item.transfers-free")
def test_with_every_window_a_stored_relic_can_be_taken_in_anothers_combat():
    game = event("lich", hero(), table_with(stored=("relic",)), windows="every")
    game.pass_until("combat").choose("fight").expect("window", seat=1).choose("take relic")
    assert game.state.heroes[1].items == ("relic",)


@rule("item.give", "relic.receive-costs-secrecy")
@pytest.mark.parametrize(
    ("relic", "answers", "secrecy"),
    [
        (table_with(stored=("relic",)), ["agree"], [4, 5, 5]),
        (hero("scholar", "monastery", seat=2, items=["relic"]), ["agree", "agree"], [4, 4, 5]),
        (hero("scholar", "monastery", seat=2, items=["relic"]), ["agree", "refuse"], [5, 5, 5]),
    ],
)
def test_a_companion_can_fetch_a_relic_and_hand_it_over(relic, answers, secrecy):
    trio = [hero(sheet, "monastery", seat=seat) for seat, sheet in enumerate(PARTY[:3])]
    game = start("action", *trio, relic).choose("take relic rogue", *answers).expect("action")
    assert [each.secrecy for each in game.state.heroes[:3]] == secrecy
    assert ("relic" in me(game).items) == (answers[-1] == "agree")
    assert "take relic rogue" not in game.labels


@pytest.mark.parametrize(
    ("at", "seat", "moment", "relays"),
    [
        ("turn", 0, "between_turns", True), ("turn", 1, "between_turns", False),
        ("turn", 0, "before_turn", False), ("start", 0, "any_turn_start", True),
        ("start", 1, "any_turn_start", False), ("end", 0, "before_end", True),
        ("end", 0, "turn_over", False),
    ],
)  # fmt: skip
def test_only_the_hero_on_the_move_has_that_shortcut(at, seat, moment, relays):
    game = start(at, table_with(stored=("relic",)), windows="every")
    while (game.decision.seat, game.decision.about) != (seat, moment):
        game.choose(game.labels[0])
    assert (len(game.offered("take")) > 1) == relays


@rule("artifact.vanishing-cowl")
def test_the_cowl_cannot_be_wasted_between_two_turns():
    pair = hero(items=["relic", "vanishing_cowl"]), hero("rogue", seat=1)
    game = start("turn", *pair, blights("forest", "spies"), draws=["midnight"]).choose("next 0")
    assert not game.offered("use")
    assert "use vanishing_cowl spies" in game.pass_until("action").labels


@rule("artifact.vanishing-cowl", "blight.dark-fog")
@pytest.mark.parametrize("at_home", [(), ("dark_fog",)])
def test_the_cowl_ignores_a_distant_dark_fog_under_divination(at_home):
    fogs = blights("castle", "dark_fog", "spies"), blights("forest", *at_home)
    game = start("action", hero("wizard", "forest", "divination", **COWL), *fogs, rolls=[2, 1])
    assert game.choose("use divination castle").labels == ["pass", "use vanishing_cowl dark_fog"]
    game.choose("use vanishing_cowl dark_fog").expect("draw")  # a 2 meets the Castle's difficulty
    assert dn.felt(game, me(game)) == at_home


@rule("artifact.vanishing-cowl", "blight.shroud")
def test_the_cowl_ignores_a_distant_shroud_under_a_latent_spell():
    game = event("latent_spell", hero(**COWL), blights("swamp", "lich", "shroud"), rolls=[6])
    assert game.choose("pick spend_grace").decision.about == "blight in the swamp"
    game.choose("use vanishing_cowl shroud", "destroy lich swamp").done()
    assert game.state.blights["swamp"] == ("shroud",)


def foreseeing(*powers, **fields):
    return hero("seer", "forest", "prophecy_of_doom", *powers, **fields)


@rule("seer.prediction-use", "dice.a-heros-roll")
def test_prediction_stands_in_for_the_roll_of_prophecy_of_doom():
    game = start("start", foreseeing("prediction", saved_dice=(1, 4)))
    assert game.choose("use prophecy_of_doom", "use prediction dice").labels == ["keep 1", "keep 4"]
    assert (me(game.choose("keep 1").done()).foretold, me(game).saved_dice) == (1, ())


@rule("seer.prophecy-of-fortune", "dice.a-heros-roll")
def test_the_rolls_of_doom_and_interference_take_extra_dice():
    game = start("start", foreseeing("prophecy_of_fortune"))
    assert dice_wanted(game.choose("use prophecy_of_fortune", "use prophecy_of_doom")) == 3 + 1
    wizard = hero("wizard", "forest", "rune_of_interference"), active("rune_of_interference")
    prince = hero("prince", "swamp", "inspire", seat=1), active("inspire", "wizard")
    game = start("blight", *wizard, *prince, draws=["map_1"], rolls=[1, 2, 6, 3])
    assert game.choose("use inspire").done().state.blights["ruins"] == ()


@rule("hide.refreshes", "power.suppressed-resumes", "timing.simultaneous")
@pytest.mark.parametrize(("first", "grace"), [("refresh", 4), ("hide", 3)])
def test_a_hide_may_refresh_a_blessing_in_time_for_it(first, grace):
    priest = hero("priest", "forest", "blessing_of_piety"), active("blessing_of_piety")
    game = start("action", *priest, table_with(exhausted=("blessing_of_piety",)))
    game.choose("hide", f"resolve {first}").done()
    assert (me(game).grace, game.state.exhausted) == (grace, ())


@rule("hide.gains-secrecy", "timing.any-time")
def test_contacts_between_the_secrecy_of_a_hide_and_its_refresh():
    game = start("action", hero("rogue", "forest", "contacts", secrecy=4))
    game.choose("hide", "resolve hide", "pass", "use contacts").done()
    assert (me(game).secrecy, game.state.exhausted) == (6, ())


@rule("blight.ignoring", "end.blights")
def test_a_blight_that_is_cancelled_during_the_end_step_no_longer_acts():
    wizard = hero("wizard", "forest", "rune_of_nullification", "arcane_energy")
    rune = active("rune_of_nullification", blight="spies")
    spent = table_with(exhausted=("rune_of_nullification",))
    game = start("end", wizard, rune, spent, blights("forest", "lich", "spies"), rolls=[6])
    game.choose("pass", "resolve lich", "use arcane_energy", "fight").done()
    assert tracks(game) == (3, 5)


@rule("timing.any-time")
def test_a_priest_opens_a_chest_for_intercession_as_a_companion_is_about_to_lose_grace():
    priest = hero("priest", seat=1, items=["treasure_chest"])
    game = start("end", hero(), priest, blights("forest", "lich")).pass_until("combat")
    game.choose("concede").expect("window", seat=1).draw("intercession")
    game.choose("use treasure_chest", "use intercession", "agree").done()
    assert (me(game).grace, game.state.heroes[1].grace) == (3, 2)


@rule("timing.any-time")
def test_a_hero_who_has_passed_is_asked_again_after_anothers_move():
    pair = (
        hero("rogue", "forest", "contacts"),
        hero("acolyte", "swamp", seat=1, items=["treasure_chest"]),
    )
    game = start("movement", *pair, rolls=[6], draws=["death_mask"])
    game.choose("pass", seat=0).choose("use treasure_chest", seat=1)
    assert game.decision.about == "necromancer_roll again"
    assert me(game.choose("use contacts", seat=0).done()).secrecy == 6


@rule("timing.any-time")
def test_an_ability_before_a_turn_needs_no_relic():
    cost = 'optional = true, costs = [{ type = "exhaust" }]'
    gain = 'do = [{ type = "gain", track = "grace" }]'
    early = ability("powers.charge", f'when = "before_turn", {cost}, {gain}')
    game = start("turn", hero("knight", "forest", "charge"), content=early)
    assert me(game.choose("next 0", "use charge")).grace == 4


@rule("item.waystone", "start.powers")
def test_a_waystone_can_come_before_the_powers_of_the_start_step():
    druid = hero("druid", "forest", "tree_form", items=["waystone"]), active("tree_form")
    game = start("start", *druid, blights("forest", "taint")).choose("use waystone swamp").done()
    assert tracks(game) == (5, 6)


@rule("power.categories")
def test_miracle_can_redo_a_roll_for_as_long_as_anyone_would_want():
    pair = hero("priest", "forest", "miracle"), hero("seer", "swamp", "prophecy_of_safety", seat=3)
    game = start("start", *pair, through="event", draws=["lich"], rolls=[1] * 60 + [6])
    game.choose("use prophecy_of_safety", "fight", *["use miracle", "use prophecy_of_safety"] * 60)
    assert (last_roll(game.choose("pass").done()), me(game).grace) == ((6,), 3)


def test_a_trade_can_wait_however_often_other_heroes_are_asked_first():
    """Three in the Monastery are asked at every moment, and may give something else."""
    fields = 'when = "any_time", limit = { per = "roll" }, do = [{ type = "lose_turn" }]'
    table = [
        hero("druid", "mountains"),
        hero("seer", "monastery", seat=1, items=["magic_mask"]),
        hero("rogue", "monastery", seat=2, items=["blood_ring"]),
        hero("scholar", "mountains", seat=3, items=["vanishing_cowl"]),
        hero("prince", "monastery", seat=4, items=["crystal_ball"]),
    ]
    content, watched = ability("artifacts.magic_mask", fields), [no_choice_is_lost]
    game = start(
        "turn", *table, content=content, properties=watched, draws=["lich"], fifth_hero=True
    )
    assert "take vanishing_cowl scholar" in game.choose("next 0").pass_until("combat").labels


def test_a_blight_can_be_ignored_before_the_effects_of_the_end_step_are_ordered():
    table = hero(at="village", **COWL), blights("forest", "shades", "zombies")
    game = start("action", *table, through="end", properties=[no_choice_is_lost])
    game.choose("travel forest", "use vanishing_cowl shades").expect("combat")
