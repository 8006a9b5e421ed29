"""Rulebook 10.0 and the player aid's blights."""

import pytest

from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import table_with

from .table import active, blights, dice_wanted, event, hero, me, rule, start, tracks


def attack(blight, roll, *arrangements, **more):
    game = start(
        "action",
        hero("knight", "forest", "sprint"),
        blights("forest", blight),
        *arrangements,
        rolls=[roll],
        **more,
    )
    return game.choose(f"attack {blight}", "fight")


def check_might(blight, might):
    assert attack(blight, might).state.blights["forest"] == ()
    failed = attack(blight, might - 1)
    assert failed.state.blights["forest"] == (blight,)
    return failed


def check_monster(blight, might, strength, awareness):
    check_might(blight, might).expect("wound")
    for mode, target in (("fight", strength), ("elude", awareness)):
        start("end", hero(), blights("forest", blight), rolls=[target]).choose(mode).done()
        start("end", hero(), blights("forest", blight), rolls=[target - 1]).choose(mode).expect(
            "wound"
        )


@rule("blight.lich", "blight.shades", "blight.skeletons")
@pytest.mark.parametrize("stats", [("lich", 5, 5, 5), ("shades", 5, 3, 5), ("skeletons", 5, 4, 4)])
def test_liches_shades_and_skeletons(stats):
    check_monster(*stats)


@rule("blight.vampire", "blight.zombies", "blight.monster-combat")
@pytest.mark.parametrize("stats", [("vampire", 6, 4, 4), ("zombies", 5, 5, 3)])
def test_vampires_and_zombies(stats):
    check_monster(*stats)


@rule("blight.monster-win-does-nothing", "example.shades-monster-and-blight")
def test_beating_a_shade_leaves_the_blight():
    game = start(
        "action",
        hero("prince", "village"),
        blights("mountains", "shades"),
        through="end",
        rolls=[3],
    )
    game.choose("travel mountains", "fight").done()
    assert (game.state.blights["mountains"], tracks(game)) == (("shades",), (3, 5))
    assert dn.might(game, "mountains", "shades") == 5


@rule("blight.confusion")
def test_confusion():
    assert me(check_might("confusion", 4)).loses_turn
    game = start("action", hero("knight", "forest", "charge"), blights("forest", "confusion"))
    assert game.choose("attack confusion").labels == ["fight", "concede"]


@rule("blight.corruption")
def test_corruption():
    assert check_might("corruption", 5).state.exhausted == ("sprint",)
    knight = hero("knight", "forest", "charge", "consecrated_blade", "oath_of_valor")
    game = event("lich", knight, active("oath_of_valor"), blights("forest", "corruption"))
    assert dice_wanted(game.choose("fight charge")) == 2 + 1


@rule("blight.curse", "blight.taint", "blight.unholy-aura")
@pytest.mark.parametrize(("blight", "might"), [("curse", 5), ("taint", 5), ("unholy_aura", 4)])
def test_three_blights_defend_with_a_loss_of_grace(blight, might):
    assert tracks(check_might(blight, might)) == (2, 4)


@rule("blight.curse")
def test_a_curse_strikes_those_who_pass_through_but_not_those_who_stay():
    knight = hero("knight", "forest", "hard_ride")
    curses = blights("forest", "curse"), blights("village", "curse")
    assert tracks(
        start("action", knight, *curses).choose("use hard_ride village", "move castle")
    ) == (2, 5)
    assert tracks(start("action", knight, *curses, through="end").choose("hide").done()) == (3, 5)


@rule("blight.taint", "blight.persists")
def test_taint_stops_gains_in_its_own_location_even_the_monastery():
    knight = hero(at="monastery", grace=1)
    assert (
        me(
            start("action", knight, blights("monastery", "taint"), rolls=[6, 6]).choose("pray")
        ).grace
        == 1
    )
    assert (
        me(start("action", knight, blights("village", "taint"), rolls=[6, 6]).choose("pray")).grace
        == 3
    )


@rule("blight.spies", "blight.dark-fog", "blight.desecration")
def test_the_defenses_of_spies_fog_and_desecration():
    assert tracks(check_might("spies", 5)) == (3, 3)
    assert me(check_might("dark_fog", 5)).loses_turn
    assert tracks(check_might("desecration", 4).done()) == (3, 4)


@rule("blight.evil-presence")
def test_evil_presence():
    check_might("evil_presence", 4).choose("resolve attack").expect("draw")
    game = event("lich", hero("knight", "forest", "sprint"), blights("forest", "evil_presence"))
    assert dice_wanted(game.choose("elude sprint")) == 1
    at_home = start("action", hero(at="monastery"), blights("monastery", "evil_presence"))
    at_home.choose("attack evil_presence", "concede", "resolve attack").done()


@rule("blight.shroud")
def test_a_shroud_protects_other_types_only():
    check_might("shroud", 5).expect("wound")
    shielded = attack("spies", 6, blights("forest", "shroud")).done()
    assert (shielded.state.blights["forest"], tracks(shielded)) == (("shroud", "spies"), (3, 4))
    assert attack("shroud", 6, blights("forest", "shroud")).state.blights["forest"] == ("shroud",)


@rule("blight.ignoring")
def test_ignoring_spares_one_hero_and_cancelling_spares_all():
    druid = hero("druid", "forest", "sprite_form"), active("sprite_form")
    assert me(start("end", *druid, blights("forest", "spies")).done()).secrecy == 5
    assert (
        me(
            start("end", *druid, blights("forest", "spies"), table_with(necromancer="forest"))
        ).secrecy
        == 4
    )
    assert tracks(
        start("action", *druid, blights("forest", "curse")).choose("attack curse", "concede")
    ) == (2, 4)
    desecration = blights("forest", "desecration")
    assert start("darkness", *druid, desecration).state.darkness == 2
    rune = (
        hero("wizard", "swamp", "rune_of_nullification"),
        active("rune_of_nullification", blight="desecration"),
    )
    assert start("darkness", *rune, desecration).state.darkness == 1


@rule("blight.create", "necromancer.creates-blight")
def test_a_new_blight_is_read_from_its_locations_row():
    state = start("blight", draws=["map_1"]).done().state
    assert (state.blights["ruins"], state.stock["zombies"], state.map_deck.discards) == (
        ("zombies",),
        2,
        ["map_1"],
    )


@rule("blight.overflow")
def test_only_the_excess_overflows_and_it_reads_the_monasterys_row():
    crowd = (
        blights("ruins", "spies", "spies", "spies"),
        table_with(darkness=20, necromancer="forest"),
    )
    state = (
        start("movement", *crowd, through="blight", rolls=[2], draws=["map_1", "map_2"])
        .done()
        .state
    )
    assert (len(state.blights["ruins"]), state.blights["monastery"]) == (4, ("unholy_aura",))


@rule("defeat.monastery", "victory.shared")
def test_the_fifth_blight_in_the_monastery_ends_the_game_before_anything_can_react():
    rune = hero("wizard", "forest", "rune_of_interference"), active("rune_of_interference")
    full = (
        blights("monastery", *["spies"] * 4),
        blights("swamp", "desecration"),
        table_with(darkness=30),
    )
    game = start("darkness", *rune, *full, draws=["map_1"])
    assert (game.result.ending, game.result.returns) == ("overrun", (-1.0,) * 4)
    assert len(game.happened(dn.BlightCreated)) == 1
