"""The effect of each power that the rulebook does not explain, and of the plain artifacts."""

import pytest

from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import table_with

from . import properties
from .table import active, blights, dice_wanted, event, hero, last_roll, me, start, tracks


def owner(power, at="forest", **fields):
    """The hero whose card it is, with nothing else."""
    return hero(SHEETS[power], at, power, **fields)


SHEETS = {card.id: card.hero for card in start("action", hero()).content.powers.values()}


def combat_dice(*arrangements):
    """With no tactic: how many dice fight a Lich, and how many elude it."""
    return tuple(dice_wanted(event("lich", *arrangements).choose(m)) for m in ("fight", "elude"))


@pytest.mark.parametrize(
    ("power", "ways"),
    [
        ("ambush", {"fight ambush": 3}),
        ("animal_companion", {"fight animal_companion": 2}),
        ("camouflage", {"elude camouflage": 2}),
        ("censure", {"fight censure": 2}),
        ("fiendfire", {"fight fiendfire": 5}),
        ("final_rest", {"fight final_rest 2": 2, "fight final_rest 3": 3}),
        ("foresight", {"elude foresight": 2}),
        ("leech_life", {"fight leech_life": 3}),
        ("lightning_strike", {"fight lightning_strike": 3}),
        ("sanctuary", {"elude sanctuary": 4}),
        ("skulk", {"elude skulk": 2}),
        ("sprint", {"elude sprint": 2}),
        ("strategy", {"fight strategy": 2}),
        ("vines", {"fight vines": 4, "elude vines": 4}),
    ],
)
def test_the_dice_of_a_tactic(power, ways):
    offered = [label for label in event("lich", owner(power)).labels if power in label]
    assert {way: dice_wanted(event("lich", owner(power)).choose(way)) for way in offered} == ways


@pytest.mark.parametrize(
    ("way", "dice", "exhausted", "after"),
    [
        ("fight ambush", [6, 1, 1], False, (2, 4)),
        ("fight animal_companion", [6, 1], False, (2, 5)),
        ("fight animal_companion", [1, 1], True, (2, 5)),
        ("fight fiendfire", [6] * 5, True, (2, 5)),
        ("fight leech_life", [6, 1, 1], True, (2, 5)),
        ("fight leech_life", [6, 6, 1], True, (3, 5)),
        ("fight lightning_strike", [6, 1, 1], True, (2, 5)),
        ("fight lightning_strike", [1, 1, 1], False, (2, 5)),
        ("fight vines", [6] * 4, True, (2, 5)),
    ],
)
def test_what_a_fight_tactic_costs_or_gives(way, dice, exhausted, after):
    power = way.split()[1]
    game = event("vile_messenger", owner(power, grace=2), rolls=dice).choose(way)
    while game.decision.kind == "order":
        game.choose(game.labels[0])
    assert (game.done().state.exhausted, tracks(game)) == ((power,) * exhausted, after)


def test_sanctuary_costs_secrecy_only_when_it_works():
    def eluding(*dice):
        return event("lich", owner("sanctuary"), rolls=dice).choose("elude sanctuary")

    assert tracks(eluding(5, 1, 1, 1).done()) == (3, 4)
    assert tracks(eluding(1, 1, 1, 1).choose("spend grace").done()) == (2, 5)


def test_skulk_raises_the_highest_die():
    assert last_roll(event("lich", owner("skulk"), rolls=[2, 4]).choose("elude skulk")) == (2, 5)


def test_leech_life_and_the_monastery_exclude_each_other():
    home = start("end", owner("leech_life", "monastery"), blights("monastery", "lich"))
    assert "fight leech_life" not in home.labels
    assert "travel monastery" in start("action", owner("leech_life")).labels
    spent = start("action", owner("leech_life"), table_with(exhausted=("leech_life",)))
    assert "travel monastery" not in spent.labels


def test_rebellion_is_only_for_the_attacker():
    assert "fight rebellion" not in event("lich", owner("rebellion")).labels
    for target in ("spies", "necromancer"):
        game = start("action", owner("rebellion", "ruins"), blights("ruins", "spies"))
        assert dice_wanted(game.choose(f"attack {target}", "fight rebellion")) == 3


@pytest.mark.parametrize(
    ("power", "dice"),
    [
        ("consecrated_blade", (2, 1)),
        ("destiny", (2, 1)),
        ("loyalty", (1, 2)),
        ("shadow_cloak", (1, 2)),
    ],
)
def test_a_bonus_die(power, dice):
    assert combat_dice(owner(power)) == dice


@pytest.mark.parametrize(("darkness", "dice"), [(9, 1), (10, 2), (19, 2), (20, 3)])
def test_fade_to_black_grows_with_darkness(darkness, dice):
    assert combat_dice(owner("fade_to_black"), table_with(darkness=darkness)) == (dice, 1)


@pytest.mark.parametrize(
    ("artifact", "roll"),
    [
        ("blood_ring", ("attack lich", "fight")),
        ("crystal_ball", ("search",)),
        ("magic_mask", ("pass", "elude")),
    ],
)
def test_an_artifact_adds_a_die_to_its_own_kind_of_roll(artifact, roll):
    def table_with_it():
        return start("action", hero(items=[artifact]), blights("forest", "lich"), through="end")

    assert dice_wanted(table_with_it().choose(*roll, f"use {artifact}")) == 2
    assert dice_wanted(start("action", hero(at="monastery", items=[artifact])).choose("pray")) == 2


@pytest.mark.parametrize(("gain", "after"), [("grace", (4, 4)), ("secrecy", (2, 6))])
def test_ghost_mail_trades_one_track_for_the_other_once(gain, after):
    game = start("start", hero(items=["ghost_mail"])).choose(f"use ghost_mail {gain}")
    assert tracks(game.done()) == after


@pytest.mark.parametrize(
    ("power", "default", "counts_as"),
    [("divine_right", 5, (2, 4)), ("holy_mantle", 6, (2, 4)), ("tranquility", 8, (1, 3))],
)
def test_a_higher_default_grace_and_better_prayers(power, default, counts_as):
    game = start("action", owner(power, "monastery"), rolls=[1, 3]).choose("pray")
    assert (dn.default_grace(game, me(game)), last_roll(game)) == (default, counts_as)


def test_blinding_black_sends_him_along_the_arrow():
    def roll_of_two():
        return start("movement", owner("blinding_black", secrecy=0), rolls=[2])

    assert roll_of_two().choose("pass").done().state.necromancer == "forest"
    state = roll_of_two().choose("use blinding_black").done().state
    assert (state.necromancer, state.exhausted) == ("swamp", ("blinding_black",))


def test_dark_veil_ignores_blights_until_the_acolytes_next_turn():
    game = start("action", owner("dark_veil"), blights("forest", "lich"), through="round")
    game.choose("use dark_veil", "pass").expect("next_turn")
    assert not dn.felt(game, me(game))
    game.choose("next 1", "pass", "next 2", "pass", "pass").roll(4).draw("map_1")
    game.choose("pass", "next 0")
    assert dn.felt(game, me(game)) == ("lich",)


def test_death_mask_spares_the_loss_for_attacking_but_not_the_defense():
    game = start("action", owner("death_mask"), blights("forest", "spies"))
    game.choose("attack spies", "concede", "resolve attack", "use death_mask")
    assert me(game.done()).secrecy == 4


def test_sprite_form_ignores_blights_except_with_the_necromancer():
    for at, felt in (("forest", ()), ("ruins", ("lich",))):
        game = start("action", owner("sprite_form", at), blights(at, "lich"))
        assert dn.felt(game.choose("use sprite_form"), me(game)) == felt


def test_wolf_form_fights_and_eludes_and_raven_form_searches():
    assert combat_dice(owner("wolf_form"), active("wolf_form")) == (2, 2)
    raven = start("action", owner("raven_form"), active("raven_form"))
    assert dice_wanted(raven.choose("search")) == 2


@pytest.mark.parametrize("form", ["raven_form", "sprite_form", "wolf_form"])
def test_a_form_that_gains_no_grace_until_it_ends(form):
    druid = owner(form, "monastery"), active(form)
    assert me(start("action", *druid, rolls=[6, 6]).choose("pray")).grace == 3
    assert start("action", *druid).choose(f"use {form} end").state.active == {}


@pytest.mark.parametrize(("before", "after"), [(1, 3), (4, 5)])
def test_tree_form_gains_grace_each_turn(before, after):
    assert me(start("start", owner("tree_form", grace=before), active("tree_form"))).grace == after


def test_hard_ride_is_two_moves_with_no_secrecy():
    game = start("action", owner("hard_ride", secrecy=2), blights("village", "curse"))
    game.choose("use hard_ride village", "move castle").done()
    assert (me(game).location, tracks(game)) == ("castle", (2, 2))


def test_oath_of_defense_gains_grace_each_turn_and_valor_adds_a_die():
    sworn = owner("oath_of_defense"), active("oath_of_defense"), blights("forest", "spies")
    assert me(start("start", *sworn).done()).grace == 4
    assert combat_dice(owner("oath_of_valor"), active("oath_of_valor")) == (2, 1)


@pytest.mark.parametrize("action", ["hide", "search"])
def test_hiding_or_searching_breaks_vengeance(action):
    game = start("action", owner("oath_of_vengeance"), active("oath_of_vengeance")).choose(action)
    assert (me(game).grace, game.state.active) == (2, {})


def blessed(blessing, at="forest"):
    return hero(at=at), hero("priest", "swamp", blessing, seat=1), active(blessing, "knight")


@pytest.mark.parametrize("virtue", ["faith", "piety", "strength", "wisdom"])
def test_a_blessing_goes_on_a_hero_in_the_priests_location(virtue):
    power = f"blessing_of_{virtue}"
    game = start("action", owner(power), hero(seat=1))
    assert f"use {power} rogue" not in game.labels
    assert game.choose(f"use {power} knight").state.active == {power: dn.Active(0, "knight")}


def test_what_each_blessing_gives():
    assert combat_dice(*blessed("blessing_of_strength")) == (2, 1)
    assert combat_dice(*blessed("blessing_of_wisdom")) == (1, 2)
    assert me(start("action", *blessed("blessing_of_piety")).choose("hide")).grace == 4
    faithful = start("action", *blessed("blessing_of_faith", "monastery"), rolls=[1, 1])
    assert me(faithful.choose("pray").done()).grace == 4


@pytest.mark.parametrize(("priest_at", "allowed"), [("forest", True), ("swamp", False)])
def test_calm_allows_prayer_beside_the_priest(priest_at, allowed):
    game = start("action", hero(), hero("priest", priest_at, "calm", seat=1))
    assert ("pray" in game.labels) == allowed


def test_miracle_rerolls_for_as_long_as_there_is_grace():
    game = event("lich", owner("miracle", grace=2), rolls=[1, 2, 6])
    game.choose("fight", "use miracle", "use miracle").done()
    assert (last_roll(game), me(game).grace) == ((6,), 0)


@pytest.mark.parametrize(
    ("power", "cost"), [("chapel", 1), ("resistance", 1), ("safe_house", 2), ("scouts", 1)]
)
def test_the_prince_pays_secrecy_to_activate_a_power_on_his_location(power, cost):
    game = start("action", owner(power)).choose(f"use {power}").done()
    assert (me(game).secrecy, game.state.active) == (5 - cost, {power: dn.Active(0, "forest")})


def helped_by(power, **fields):
    return hero(**fields), hero("prince", "swamp", power, seat=1), active(power, "forest")


def test_what_the_princes_powers_give_a_location():
    assert "pray" in start("action", *helped_by("chapel")).labels
    assert "pray" not in start("action", *helped_by("chapel", at="village")).labels
    assert dice_wanted(start("action", *helped_by("scouts")).choose("search")) == 2
    game = start("action", *helped_by("resistance"), blights("forest", "spies"))
    assert dice_wanted(game.choose("attack spies", "fight")) == 2
    assert combat_dice(*helped_by("resistance")) == (1, 1)
    assert combat_dice(*helped_by("safe_house")) == (1, 2)
    for secrecy in (4, 5):
        assert me(start("end", *helped_by("safe_house", secrecy=secrecy)).done()).secrecy == 5


@pytest.mark.parametrize(("before", "after"), [(1, 3), (4, 5)])
@pytest.mark.parametrize(("power", "to"), [("secret_passage", "ruins"), ("teleport", "castle")])
def test_a_move_that_gains_two_secrecy(power, to, before, after):
    game = start("action", owner(power, secrecy=before))
    assert (f"use {power} castle" in game.labels) == (power == "teleport")
    game.choose(f"use {power} {to}").done()
    assert (me(game).location, me(game).secrecy) == (to, after)
    assert bool(game.state.exhausted) == (power == "teleport")


def test_contacts_gains_secrecy_up_to_seven():
    game = start("action", owner("contacts", secrecy=6)).choose("use contacts")
    assert (me(game).secrecy, game.state.exhausted) == (7, ("contacts",))
    assert "use contacts" not in start("action", owner("contacts", secrecy=7)).labels


def test_diversion_cancels_one_blight_until_he_ends_a_turn_there():
    game = start("action", owner("diversion"), blights("forest", "lich", "lich"))
    game.choose("use diversion lich").done()
    assert (dn.felt(game, me(game)), me(game).secrecy) == (("lich",), 4)
    diverted = owner("diversion"), blights("forest", "lich"), active("diversion", "forest", "lich")
    for place, lasts in (("ruins", True), ("forest", False)):
        game = start("blight", *diverted, table_with(necromancer=place), draws=["map_1"]).done()
        assert bool(game.state.active) == lasts


def test_sabotage_and_hope_lower_darkness():
    dark = table_with(darkness=5)
    assert "use sabotage" not in start("action", owner("sabotage"), dark).labels
    game = start("action", owner("sabotage", "ruins"), dark).choose("use sabotage").done()
    assert (game.state.darkness, tracks(game)) == (4, (3, 4))
    game = start("action", owner("hope"), dark).choose("use hope").done()
    assert (game.state.darkness, tracks(game), game.state.exhausted) == (4, (2, 5), ("hope",))


def test_prophecy_of_doom_fixes_his_next_roll():
    game = start("start", owner("prophecy_of_doom"), rolls=[1, 2, 4])
    assert me(game.choose("use prophecy_of_doom", "keep 2").done()).foretold == 2
    game = start("movement", owner("prophecy_of_doom", foretold=2)).done()
    assert (game.state.necromancer, me(game).foretold) == ("swamp", 0)


def test_prophecy_of_sanctuary_gains_secrecy_and_waives_its_loss():
    seer = hero("seer", "swamp", "prophecy_of_sanctuary", seat=3)
    game = start("start", hero(), seer, through="event", draws=["betrayal"])
    game.choose("use prophecy_of_sanctuary", seat=3).choose("use prophecy_of_sanctuary", seat=0)
    assert (me(game.done()).secrecy, game.state.heroes[3].secrecy) == (6, 5)


def test_arcane_energy_refreshes_the_others():
    wizard = hero("wizard", "forest", "arcane_energy", "fiendfire", "teleport")
    game = start("action", wizard, table_with(exhausted=("fiendfire", "teleport")))
    assert game.choose("use arcane_energy").state.exhausted == ("arcane_energy",)


def test_divination_searches_another_location_by_its_difficulty_and_row():
    game = start("action", owner("divination", "monastery"), rolls=[2, 1], draws=["map_10"])
    game.choose("use divination castle").done()
    assert (me(game).location, me(game).items) == ("monastery", ("key",))
    assert game.state.exhausted == ("divination",)


def test_nullification_cancels_a_type_for_everybody_and_ends_other_runes():
    wizard = hero("wizard", "forest", "rune_of_nullification", "rune_of_misdirection")
    others = hero(at="swamp", seat=1), blights("swamp", "lich", "lich", "spies")
    game = start("action", wizard, active("rune_of_misdirection"), *others)
    state = game.choose("use rune_of_nullification lich").done().state
    assert list(dn.felt(game, state.heroes[1])) == ["spies"]
    assert list(state.active) == ["rune_of_nullification"]


@pytest.mark.parametrize(("choice", "end"), [("pass", "top"), ("bury", "bottom")])
def test_clairvoyance_leaves_or_buries_the_top_card(choice, end):
    rune = "rune_of_clairvoyance"
    game = start("start", owner(rune), active(rune), draws=["midnight"])
    deck = game.choose(f"use {rune} events", choice).done().state.event_deck
    assert [secret.card for secret in getattr(deck, end)] == ["midnight"]


@pytest.mark.parametrize(("roll", "left"), [(5, ("zombies",)), (6, ())])
def test_interference_destroys_a_new_blight_on_a_six(roll, left):
    rune = "rune_of_interference"
    game = start("blight", owner(rune), active(rune), draws=["map_1"], rolls=[roll])
    assert game.done().state.blights["ruins"] == left


def test_misdirection_picks_one_of_two_movement_rolls():
    rune = "rune_of_misdirection"
    wizard = hero("wizard", "monastery", rune, seat=2)
    game = start("movement", wizard, active(rune), rolls=[1, 2])
    assert game.choose("keep 2", seat=2).done().state.necromancer == "swamp"


def test_ghost_mail_is_paid_for_even_where_a_taint_blocks_the_gain():
    mail, watching = hero(items=["ghost_mail"]), [properties.the_start_step_costs_secrecy]
    game = start("start", mail, blights("forest", "taint"), properties=watching)
    assert tracks(game.choose("use ghost_mail grace").done()) == (3, 4)


def test_an_exhausted_power_closes_the_monastery_only_to_its_owner():
    other = hero("acolyte", "swamp", "false_life", seat=1), table_with(exhausted=("false_life",))
    game = start("action", hero("knight", "forest", "leech_life"), *other)
    assert "monastery" in game.offered("travel")
