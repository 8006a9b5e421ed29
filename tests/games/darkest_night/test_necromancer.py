"""Rulebook 4.2 and 9.0: the Necromancer's turn, and Darkness."""

import pytest

from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import table_with

from .table import active, blights, event, hero, me, rule, start


def goes_to(roll, *arrangements, **more):
    return start("movement", *arrangements, rolls=[roll], **more).done().state.necromancer


@rule("necromancer.darkness", "blight.desecration")
def test_darkness_rises_by_one_and_one_for_each_desecration():
    assert start("darkness").state.darkness == 1
    assert (
        start(
            "darkness", blights("castle", "desecration"), blights("monastery", "desecration")
        ).state.darkness
        == 3
    )


@rule("necromancer.darkness")
def test_a_desecration_made_in_the_step_counts_from_the_next():
    game = start("darkness", table_with(darkness=30), draws=["map_7"]).done()
    assert game.state.blights["monastery"] == ("desecration",)


@rule("necromancer.detects", "necromancer.stays", "necromancer.one-roll")
def test_he_detects_a_hero_only_above_that_heros_secrecy():
    assert goes_to(2, hero(at="ruins", secrecy=2)) == "swamp"
    assert (
        goes_to(2, hero(at="ruins", secrecy=1), hero("rogue", "swamp", seat=1, secrecy=0))
        == "ruins"
    )


@rule("necromancer.ignores-monastery", "necromancer.arrows")
@pytest.mark.parametrize(
    ("roll", "to"),
    [(1, "forest"), (2, "swamp"), (3, "village"), (4, "ruins"), (5, "village"), (6, "ruins")],
)
def test_with_nobody_detected_he_follows_the_arrows(roll, to):
    assert (
        goes_to(roll, hero(at="monastery", secrecy=0), hero("rogue", "village", seat=1, secrecy=6))
        == to
    )


@rule("necromancer.pursues", "necromancer.no-combat-on-his-turn")
def test_he_steps_towards_the_closest_detected_hero():
    far = hero("rogue", "mountains", seat=1, secrecy=0)
    assert goes_to(6, far) == "village"
    assert goes_to(6, far, hero(at="swamp", secrecy=5)) == "swamp"
    game = start("necromancer", hero(at="swamp", secrecy=0), rolls=[1], draws=["map_1"]).done()
    assert not game.happened(dn.Encountered)


@rule("necromancer.ties")
def test_chance_settles_ties_of_hero_and_of_route():
    routes = start("movement", hero(at="castle", secrecy=0), rolls=[6]).expect("draw")
    assert dict(zip(routes.labels, routes.decision.odds, strict=True)) == {
        "village": 0.5,
        "swamp": 0.5,
    }
    tied = hero(secrecy=0), hero("rogue", "swamp", seat=1, secrecy=0)
    assert start("movement", *tied, rolls=[6]).labels == ["knight", "rogue"]
    assert goes_to(6, *tied, draws=["rogue"]) == "swamp"


@rule("necromancer.never-monastery")
def test_he_goes_round_the_monastery():
    assert (
        goes_to(6, hero(at="mountains", secrecy=0), table_with(necromancer="forest")) == "village"
    )


@rule("darkness.ten", "darkness.twenty", "example.three-blights")
@pytest.mark.parametrize(
    ("darkness", "roll", "there", "made"),
    [
        (9, 1, 0, 1),
        (10, 1, 0, 2),
        (10, 1, 1, 1),
        (19, 2, 1, 1),
        (20, 2, 1, 2),
        (20, 3, 1, 1),
        (20, 1, 0, 3),
        (20, 2, 0, 3),
    ],
)
def test_how_many_blights_he_creates(darkness, roll, there, made):
    to = ("forest", "swamp", "village")[roll - 1]
    game = start(
        "movement",
        table_with(darkness=darkness),
        blights(to, *["taint"] * there),
        through="blight",
        rolls=[roll],
        draws=["map_1", "map_2", "map_3"][:made],
    )
    assert len(game.done().state.blights[to]) == there + made


@rule("darkness.cumulative", "necromancer.one-roll")
def test_a_threshold_reached_this_turn_applies_at_once_even_in_pursuit():
    game = start(
        "necromancer",
        table_with(darkness=19),
        hero(at="swamp", secrecy=0),
        rolls=[1],
        draws=["map_1", "map_2", "map_3"],
    )
    assert len(game.done().state.blights["swamp"]) == 3


@rule("darkness.twenty-five")
def test_from_twenty_five_blights_are_mightier_but_monsters_are_not():
    for darkness, left in ((24, ()), (25, ("lich",))):
        game = start(
            "action", hero(), blights("forest", "lich"), table_with(darkness=darkness), rolls=[5]
        )
        assert game.choose("attack lich", "fight").state.blights["forest"] == left
    start("end", hero(), blights("forest", "lich"), table_with(darkness=25), rolls=[5]).choose(
        "fight"
    ).done()


@rule("darkness.overflow")
@pytest.mark.parametrize(("before", "blights_made"), [(28, 0), (29, 1), (30, 2)])
def test_each_point_past_thirty_is_a_blight_in_the_monastery(before, blights_made):
    game = start(
        "darkness",
        table_with(darkness=before),
        blights("swamp", "desecration"),
        draws=["map_1", "map_2"][:blights_made],
    )
    assert (game.done().state.darkness, len(game.state.blights["monastery"])) == (30, blights_made)


@rule("darkness.floor")
def test_darkness_stops_at_zero():
    assert event("cultist", hero(), rolls=[6]).choose("fight").done().state.darkness == 0


@rule("timing.any-time")
def test_contacts_after_his_roll_hides_the_rogue():
    game = start("movement", hero("rogue", "ruins", "contacts", secrecy=1), rolls=[2])
    assert (game.choose("use contacts").done().state.necromancer, me(game).secrecy) == ("swamp", 2)


def test_blinding_black_makes_him_follow_the_arrow():
    game = start("movement", hero("acolyte", "ruins", "blinding_black", secrecy=0), rolls=[2])
    assert game.choose("use blinding_black").done().state.necromancer == "swamp"


def test_a_foretold_die_is_one_of_the_two_under_misdirection():
    wizard = (
        hero("wizard", "monastery", "rune_of_misdirection", seat=1),
        active("rune_of_misdirection"),
    )
    game = start("movement", hero("seer", "monastery", foretold=1), *wizard, rolls=[2])
    assert game.expect("keep_die", seat=1).labels == ["keep 1", "keep 2"]
    assert (game.choose("keep 1").state.necromancer, me(game).foretold) == ("forest", 0)


@pytest.mark.parametrize(("roll", "shroud", "left"), [(6, (), 0), (5, (), 1), (6, ("shroud",), 2)])
def test_rune_of_interference(roll, shroud, left):
    wizard = hero("wizard", "forest", "rune_of_interference"), active("rune_of_interference")
    game = start("blight", *wizard, blights("ruins", *shroud), rolls=[roll], draws=["map_1"]).done()
    assert len(game.state.blights["ruins"]) == left


def test_diversion_lasts_until_he_ends_a_turn_there():
    game = start(
        "action",
        hero("rogue", "ruins", "diversion"),
        blights("ruins", "spies", "spies"),
        through="end",
    )
    assert me(game.choose("use diversion spies").done()).secrecy == 5 - 1 - 1
    rogue = (
        hero("rogue", "forest", "diversion"),
        blights("ruins", "spies"),
        active("diversion", "ruins", "spies"),
    )
    assert start("blight", *rogue, draws=["map_1"]).state.active == {}
    assert (
        start("blight", *rogue, table_with(necromancer="swamp"), draws=["map_1"]).state.active != {}
    )
