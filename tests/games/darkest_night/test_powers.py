"""Rulebook 6.0 and 15.0: powers in general, and those that the rulebook explains."""

import pytest

from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import table_with

from .table import active, blights, dice_wanted, event, hero, last_roll, me, rule, start, tracks

OATHS = ("oath_of_defense", "oath_of_purging", "oath_of_valor", "oath_of_vengeance")


def sworn(oath, at="forest", **fields):
    return hero("knight", at, *OATHS, **fields), active(oath)


@rule("power.permanent", "power.exhaust-when-told")
def test_a_tactic_can_be_used_again_and_again():
    game = start(
        "end", hero("knight", "forest", "charge"), blights("forest", "lich", "lich"), rolls=[6] * 4
    )
    assert game.choose("fight charge", "fight charge").done().state.exhausted == ()


@rule("prince.inspire", "example.inspire", "power.activation-lasts")
def test_inspire_waits_on_its_target_for_a_later_round():
    game = start(
        "action",
        hero("prince", "monastery", "inspire"),
        hero("knight", "monastery", seat=1),
        through="round",
    )
    game.choose("use inspire knight", "next 1", "pass", "next 2", "pass", "pass").roll(6).draw(
        "map_1"
    )
    game.choose("pass", "next 1", "pray", "use inspire")
    assert (dice_wanted(game), game.state.active) == (2 + 3, {})
    inspired = hero(), hero("prince", "swamp", "inspire", seat=1), active("inspire", "knight")
    assert dice_wanted(event("lich", *inspired).choose("fight", "use inspire")) == 4


@rule("example.inspire-moves", "power.one-target", "power.usable-while-active")
def test_inspiring_again_moves_the_power():
    prince = (
        hero("prince", "monastery", "inspire"),
        hero("knight", "forest", seat=1),
        active("inspire", "knight"),
    )
    game = start("action", *prince, through="round")
    assert "use inspire knight" not in game.labels
    game.choose("use inspire prince", "next 1").draw("lich").choose("fight").expect("roll")
    assert game.state.active == {"inspire": dn.Active(0, "prince")}


@rule("power.target-only", "scholar.forgotten-sanctuary")
@pytest.mark.parametrize(
    ("at", "mode", "dice"), [("forest", "elude", 3), ("swamp", "elude", 1), ("forest", "fight", 1)]
)
def test_forgotten_sanctuary_helps_anyone_in_its_location(at, mode, dice):
    scholar = (
        hero("scholar", "swamp", "forgotten_sanctuary", seat=2),
        active("forgotten_sanctuary", "forest"),
    )
    assert dice_wanted(event("lich", hero(at=at), *scholar).choose(mode)) == dice


@rule("power.suppressed", "power.suppressed-resumes", "power.exhausted-unusable")
def test_a_suppressed_power_resumes_on_the_same_target():
    scholar = (
        hero("scholar", "forest", "forgotten_sanctuary", "ancient_sword"),
        active("forgotten_sanctuary", "forest"),
    )
    spent = (
        table_with(exhausted=("ancient_sword", "forgotten_sanctuary")),
        blights("forest", "lich"),
    )
    for action, mode, dice in (("pass", "elude", 1), ("pass", "fight", 1), ("hide", "elude", 3)):
        assert (
            dice_wanted(start("action", *scholar, *spent, through="end").choose(action, mode))
            == dice
        )


@rule("scholar.site-powers")
@pytest.mark.parametrize(
    "site", ["ancient_charm", "ancient_defense", "counterspell", "forgotten_sanctuary"]
)
def test_a_site_activates_where_it_is_learned_and_stays(site):
    game = start("action", hero("scholar", items=["treasure_chest"]), draws=[site]).choose(
        "use treasure_chest"
    )
    assert not any(site in label for label in game.labels)
    assert game.choose("travel village").state.active == {site: dn.Active(0, "forest")}


@rule("scholar.site-powers")
def test_sites_work_under_corruption():
    sites = "ancient_charm", "ancient_defense", "counterspell"
    there = (
        hero("scholar", "ruins", *sites, seat=2),
        *(active(site, "ruins") for site in sites),
        blights("ruins", "corruption"),
    )
    game = event("midnight", hero(at="ruins"), *there, draws=["betrayal"]).expect("event", seat=0)
    assert dn.might(game, "ruins", "corruption") == 4
    assert start("blight", *there, draws=["map_1", "map_2"]).expect("blight", seat=2).labels == [
        "keep zombies",
        "keep shroud",
    ]


@rule("scholar.preparation")
def test_preparation_rerolls_all_the_dice_and_the_new_result_stands():
    game = event("lich", hero("scholar", "forest", "preparation", "foresight"), rolls=[6, 6, 1, 2])
    game.choose("elude foresight", "use preparation").expect("wound")
    assert (last_roll(game), game.state.exhausted) == ((1, 2), ("preparation",))


def call_to_death(*dice, present=("lich", "spies")):
    acolyte = hero("acolyte", "forest", "call_to_death", "final_rest", secrecy=7)
    game = start("action", acolyte, blights("forest", *present), rolls=dice)
    return game.choose("use call_to_death", "fight final_rest 3")


@rule("acolyte.call-to-death", "example.call-to-death-as-rolled", "acolyte.final-rest")
def test_call_to_death_destroys_both_with_a_six_each():
    game = call_to_death(6, 6, 1, 2).choose(
        "assign 1", "assign 2", "resolve destroy lich", "resolve final_rest"
    )
    assert (game.done().state.blights["forest"], tracks(game)) == ((), (2, 5))
    alone = hero("acolyte", "ruins", "call_to_death"), blights("ruins", "lich")
    assert "use call_to_death" not in start("action", *alone).labels


@rule("acolyte.call-to-death-split", "example.call-to-death-printed-outcome")
def test_each_share_is_an_attack_of_its_own():
    game = call_to_death(6, 6, 1, 2).choose("assign 1", "assign 1", "resolve final_rest").done()
    assert (game.state.blights["forest"], tracks(game)) == (("spies",), (2, 4))


@rule("acolyte.call-to-death-split", "acolyte.final-rest")
def test_the_shroud_can_fall_first():
    game = call_to_death(6, 6, 2, 2, present=("lich", "shroud")).choose("assign 1", "assign 2")
    assert (game.choose("resolve destroy shroud").state.blights["forest"], me(game).grace) == (
        (),
        3,
    )
    twice = event("lich", hero("acolyte", "forest", "final_rest"), rolls=[1, 1, 6])
    assert me(twice.choose("fight final_rest 3").done()).grace == 2


@rule("knight.oath-one-at-a-time", "knight.oath-ends")
@pytest.mark.parametrize("exhausted", [(), ("oath_of_valor",)])
def test_no_oath_while_another_is_active_or_suppressed(exhausted):
    labels = start("action", *sworn("oath_of_valor"), table_with(exhausted=exhausted)).labels
    assert not any("oath" in label for label in labels)
    assert sum("oath" in label for label in start("action", sworn("")[0]).labels) == 4


@rule("knight.oath-of-purging", "example.oath-of-purging", "knight.oath-ends")
def test_oath_of_purging_is_fulfilled_or_broken():
    assert (
        "oath_of_purging"
        in start("action", sworn("")[0]).choose("use oath_of_purging").state.active
    )
    game = start(
        "action", *sworn("oath_of_purging", grace=5), blights("forest", "taint"), rolls=[1, 1, 5]
    )
    assert (me(game.choose("attack taint", "fight").done()).grace, game.state.active) == (6, {})
    game = start("action", *sworn("oath_of_purging")).choose("travel monastery")
    assert (me(game).grace, game.state.active) == (2, {})
    assert dice_wanted(event("lich", *sworn("oath_of_purging")).choose("fight")) == 1


@rule("knight.oath-of-valor-break")
def test_eluding_breaks_valor_and_conceding_does_not():
    eluded = event("lich", *sworn("oath_of_valor"), rolls=[6]).choose("elude").done()
    assert (me(eluded).grace, eluded.state.active) == (2, {})
    assert (
        "oath_of_valor"
        in event("dead_servant", *sworn("oath_of_valor")).choose("concede").state.active
    )


@rule("knight.oath-reactivate")
def test_valors_reward_can_be_valor_again():
    game = event("lich", *sworn("oath_of_valor"), rolls=[1, 6]).choose("fight")
    assert game.state.active == {}
    assert list(game.choose("activate oath_of_valor").done().state.active) == ["oath_of_valor"]


@rule("knight.oath-of-vengeance", "action.free")
def test_vengeance_beats_the_necromancer_and_grants_a_free_action():
    game = start(
        "event", *sworn("oath_of_vengeance", "ruins", secrecy=0), rolls=[6], through="action"
    )
    assert (last_roll(game.choose("fight")), game.decision.about) == ((7,), "free")
    game.choose("hide", "hide").done()
    assert me(game).secrecy == 2
    assert last_roll(event("lich", *sworn("oath_of_vengeance"), rolls=[6]).choose("fight")) == (6,)


def test_oath_of_defense_is_fulfilled_by_a_clear_location_and_broken_by_leaving():
    assert me(start("action", sworn("")[0]).choose("use oath_of_defense").done()).grace == 4
    assert (
        me(
            start("action", *sworn("oath_of_defense"), blights("forest", "spies")).choose(
                "travel ruins"
            )
        ).grace
        == 0
    )


def seer(at, *dice, **fields):
    return hero("seer", at, "prediction", saved_dice=dice, **fields)


@rule("seer.prediction-save", "example.prediction-accumulates")
def test_prediction_adds_to_the_saved_dice():
    assert me(
        start("action", seer("forest"), rolls=[6, 2]).choose("use prediction")
    ).saved_dice == (6, 2)
    game = start("action", seer("forest", 6, 2), rolls=[6, 3]).choose("use prediction", "pass")
    assert me(game).saved_dice == (6, 2, 6, 3)


@rule("seer.prediction-use", "example.prediction-pray")
def test_all_the_saved_dice_stand_in_for_a_roll():
    game = start("action", seer("monastery", 6, 6, 2, 3, grace=0)).choose(
        "pray", "use prediction dice"
    )
    assert (me(game.done()).grace, me(game).saved_dice) == (2, ())
    event("lich", seer("forest", 6), table_with(exhausted=("prediction",))).choose("fight").expect(
        "roll"
    )


@rule("seer.prediction-overrides-count")
def test_nothing_adds_dice_to_saved_dice():
    lucky = hero(
        "seer",
        "forest",
        "prediction",
        "destiny",
        saved_dice=(1,),
        items=["bottled_magic", "blood_ring"],
    )
    assert last_roll(
        event("lich", lucky).choose("fight", "use prediction dice").expect("wound")
    ) == (1,)


@rule("seer.prediction-value-modifiers", "example.prediction-relic")
def test_a_relic_still_raises_a_saved_die():
    game = start("action", seer("ruins", 4, 6, items=["relic"]))
    game.choose("attack necromancer", "fight", "use prediction dice", "use relic")
    assert (last_roll(game), game.result.ending) == ((4, 7), "slain")


@rule("seer.premonition")
@pytest.mark.parametrize(("dice", "exhausted"), [((6, 5, 1), ()), ((6, 1, 1), ("premonition",))])
def test_premonition(dice, exhausted):
    game = event("lich", hero("seer", "forest", "premonition"), rolls=dice).choose(
        "elude premonition"
    )
    assert game.done().state.exhausted == exhausted


@rule("seer.prophecy-of-fortune", "power.exhausted-unusable")
def test_fortune_lasts_the_turn_even_once_refreshed():
    game = start(
        "start",
        hero("seer", "monastery", "prophecy_of_fortune"),
        blights("monastery", "lich"),
        through="round",
    )
    assert dice_wanted(game.choose("use prophecy_of_fortune", "hide", "elude")) == 2
    assert dice_wanted(game.choose("next 1", "pass", "pray")) == 2


@rule("seer.prophecy-of-safety")
def test_safety_saves_a_distant_hero_with_no_grace():
    game = start(
        "start",
        hero(grace=0),
        hero("seer", "swamp", "prophecy_of_safety", seat=3),
        through="event",
        draws=["lich"],
    )
    game.choose("use prophecy_of_safety", seat=3).choose(
        "concede", "use prophecy_of_safety", seat=0
    )
    assert me(game.done()).sheet == "knight"


@rule("timing.any-time")
def test_false_life_just_before_a_wound_and_the_monastery_closed_after():
    game = event("lich", hero("acolyte", "forest", "false_life", grace=0), through="action")
    game.choose("concede", "use false_life", "spend grace").expect("action")
    assert "travel monastery" not in game.labels


@pytest.mark.parametrize(("answer", "graces"), [("agree", (0, 2)), ("refuse", (0, 3))])
def test_intercession_needs_the_priests_consent(answer, graces):
    game = event("lich", hero(grace=0), hero("priest", "forest", "intercession", seat=1))
    game.choose("concede", "use intercession").choose(answer, seat=1)
    assert (me(game).grace, game.state.heroes[1].grace) == graces
    assert bool(me(game).sheet) == (answer == "agree")


def test_stealth_and_death_mask_replace_losses_of_secrecy():
    rogue = hero("rogue", "forest", "stealth", "ambush", secrecy=0)
    assert tracks(event("lich", rogue, rolls=[6, 1, 1]).choose("fight ambush").done()) == (2, 0)
    acolyte = hero("acolyte", "ruins", "death_mask")
    assert me(start("start", acolyte).choose("use death_mask").done()).secrecy == 5
    assert me(event("betrayal", acolyte).done()).secrecy == 4


def test_false_orders_moves_blights_while_there_is_room():
    board = blights("forest", "lich", "shroud", "spies"), blights("ruins", "taint", "taint")
    game = start("action", hero("acolyte", "forest", "false_orders"), *board)
    state = game.choose("use false_orders ruins", "shift lich", "shift spies").done().state
    assert (state.blights["forest"], len(state.blights["ruins"])) == (("shroud",), 4)


def test_forbidden_arts_raises_darkness_for_each_added_one():
    game = event("lich", hero("acolyte", "forest", "forbidden_arts"), rolls=[1, 1, 5])
    assert (
        game.choose("fight", "use forbidden_arts", "use forbidden_arts", "pass")
        .done()
        .state.darkness
        == 1
    )


def test_forms():
    druid = hero("druid", "forest", "raven_form", "tree_form", "celerity", secrecy=2)
    game = start("action", druid, active("raven_form")).choose("travel village", "move castle")
    assert (me(game).location, me(game).secrecy) == ("castle", 3)
    rooted = start("action", druid, active("tree_form"))
    assert {label.split()[0] for label in rooted.labels} == {"hide", "use", "pass"}
    rooted.choose("use celerity ruins", "activate raven_form").done()
    assert list(rooted.state.active) == ["raven_form"]


def test_invisibility_ends_with_a_failure_or_another_tactic():
    wizard = hero("wizard", "forest", "invisibility", "lightning_strike")
    assert dice_wanted(event("lich", wizard).choose("elude invisibility")) == 3
    game = event("lich", wizard, active("invisibility")).choose("fight lightning_strike")
    assert (game.state.active, game.state.exhausted) == ({}, ("invisibility",))


def test_sap_weakens_a_blight_for_everyone_until_the_rogues_next_turn():
    game = start(
        "action",
        hero("rogue", "monastery", "sap"),
        hero(at="monastery", seat=1),
        blights("monastery", "taint", "taint"),
        through="round",
    )
    game.choose("use sap taint", "pass", "next 1", "attack taint", "fight").roll(4)
    assert (game.state.blights["monastery"], dn.might(game, "monastery", "taint")) == (
        ("taint",),
        5,
    )


def test_benediction_and_dark_veil():
    pair = hero("priest", "forest", "benediction"), hero("knight", seat=1)
    game = start("action", *pair).choose("use benediction knight")
    assert (me(game).grace, game.state.heroes[1].grace) == (4, 4)
    game = start("action", hero("acolyte", "forest", "dark_veil"), blights("forest", "lich"))
    assert tracks(game.choose("attack lich", "concede", "use dark_veil defense").done()) == (3, 4)


@rule("knight.oath-reactivate")
def test_the_attack_that_fulfils_valor_does_not_also_fulfil_purging():
    game = start("action", *sworn("oath_of_valor"), blights("forest", "lich"), rolls=[6, 6])
    game.choose("attack lich", "fight", "resolve oath_of_valor", "activate oath_of_purging").done()
    assert game.state.blights["forest"] == ()
    assert (list(game.state.active), me(game).grace) == (["oath_of_purging"], 3)


@rule("knight.oath-reactivate")
def test_the_fight_that_fulfils_vengeance_does_not_also_fulfil_purging():
    knight = sworn("oath_of_vengeance", "ruins", secrecy=0)
    game = start("event", *knight, blights("ruins", "lich"), rolls=[6])
    game.choose("fight", "resolve oath_of_vengeance", "use oath_of_purging").done()
    assert game.state.blights["ruins"] == ()
    assert (list(game.state.active), me(game).grace) == (["oath_of_purging"], 3)


def test_call_to_death_asks_about_no_die_once_both_blights_are_beaten():
    game = call_to_death(6, 6, 6, 5).choose("assign 1", "assign 2").expect("order")
    assert game.happened(dn.CombatDecided)[-1].successes == 4


@rule("timing.any-time")
@pytest.mark.parametrize(
    ("card", "blight"), [("map_3", "corruption"), ("map_4", "taint"), ("map_1", "zombies")]
)
def test_false_life_between_the_map_card_and_a_blight_that_would_stop_it(card, blight):
    game = start("blight", hero("acolyte", "ruins", "false_life", grace=1), draws=[card])
    if blight != "zombies":
        game.choose("use false_life")
    assert game.done().state.blights["ruins"] == (blight,)
    assert me(game).grace == 1 + (blight != "zombies")


@rule("acolyte.call-to-death")
def test_call_to_death_names_two_different_counters_of_three():
    acolyte = hero("acolyte", "forest", "call_to_death")
    game = start("action", acolyte, blights("forest", "lich", "spies", "taint"))
    assert game.choose("use call_to_death", "attack spies").offered("attack") == ["lich", "taint"]
    assert game.choose("attack taint").state.current(dn.Combat).blights == ("spies", "taint")


@rule("acolyte.call-to-death-split")
def test_a_die_that_just_reaches_a_might_is_the_players_to_give():
    assert call_to_death(5, 2, 2, 2).decision.about == dn.Split(5, ((), ()))


def test_dark_veil_spares_one_of_two_defenses():
    acolyte = hero("acolyte", "forest", "call_to_death", "dark_veil")
    game = start("action", acolyte, blights("forest", "curse", "taint"))
    game.choose("use call_to_death", "concede", "resolve defense curse", "use dark_veil defense")
    assert me(game.done()).grace == 2


def test_invisibility_outlasts_its_own_use_and_ends_with_a_failure():
    wizard = hero("wizard", "forest", "invisibility"), active("invisibility")
    assert dice_wanted(event("lich", *wizard).choose("elude invisibility")) == 3
    game = event("dead_servant", *wizard).choose("concede").done()
    assert (game.state.active, game.state.exhausted) == ({}, ("invisibility",))


def test_benediction_gives_the_priest_nothing_for_an_equal():
    pair = hero("priest", "forest", "benediction", grace=4), hero("knight", seat=1)
    assert me(start("action", *pair).choose("use benediction knight")).grace == 4


def test_celerity_travels():
    game = start("action", hero("druid", "forest", "celerity", secrecy=2))
    assert (me(game.choose("use celerity ruins")).location, me(game).secrecy) == ("ruins", 3)


@pytest.mark.parametrize(("grace", "is_offered"), [(1, True), (0, False)])
def test_intercession_needs_a_priest_who_can_pay(grace, is_offered):
    game = event("anathema", hero(), hero("priest", "forest", "intercession", seat=1, grace=grace))
    assert ("use intercession" in game.labels) == is_offered


@rule("tracks.lose")
def test_a_loss_of_more_than_there_is_can_be_taken_or_replaced():
    game = event("raid", hero("rogue", "forest", "stealth", secrecy=1))
    assert game.labels == ["pass", "use stealth"]
    assert tracks(game.choose("pass")) == (3, 0)


def test_blinding_black_is_offered_only_against_a_roll_that_detects():
    start("movement", hero("acolyte", "forest", "blinding_black"), rolls=[5]).done()


def test_the_last_card_of_a_deck_cannot_be_buried():
    wizard = hero("wizard", "forest", "rune_of_clairvoyance"), active("rune_of_clairvoyance")
    out = ("blood_ring", "crystal_ball", "magic_mask", "starry_veil", "vanishing_cowl")
    game = start("start", *wizard, table_with(stored=out))
    game.choose("use rune_of_clairvoyance artifacts").draw("ghost_mail").done()
