"""Rulebook 6.1, 6.2 and 10.0: whom a power or a blight reaches, and for how long."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import table_with

from .table import (
    ability,
    active,
    blights,
    event,
    fired,
    hero,
    me,
    rule,
    spent,
    start,
)

RUNE = hero("wizard", "swamp", "rune_of_nullification", seat=3)
DIVERSION = hero("rogue", "swamp", "diversion", seat=1), active("diversion", "forest", "spies")


def marked(effect, at="forest", blight="spies", seat=0):
    return table_with(marks=(dn.Mark(effect, seat, at, blight),))


@rule("blight.ignoring", "power.suppressed")
@pytest.mark.parametrize(
    ("table", "felt", "might"),
    [
        ([RUNE, active("rune_of_nullification", blight="spies")], 0, 5),
        (
            [RUNE, active("rune_of_nullification", blight="spies"), spent("rune_of_nullification")],
            1,
            5,
        ),
        ([RUNE, active("rune_of_nullification", blight="spies"), *DIVERSION], 0, 5),
        ([RUNE, active("rune_of_nullification", blight="spies"), marked("ignored")], 0, 5),
        ([marked("ignored")], 0, 5),
        ([marked("ignored", "swamp")], 1, 5),
        ([marked("weakened")], 1, 4),
        ([marked("weakened", "swamp")], 1, 5),
    ],
)
def test_what_lifts_or_weakens_a_blight(table, felt, might):
    game = start("action", hero(), blights("forest", "spies"), blights("swamp", "spies"), *table)
    assert (len(dn.felt(game, me(game))), dn.might(game, "forest", "spies")) == (felt, might)


@rule("power.target-only", "power.suppressed")
@pytest.mark.parametrize(
    ("at", "exhausted", "might"),
    [("forest", (), 4), ("swamp", (), 5), ("forest", ("counterspell",), 5)],
)
def test_counterspell_works_where_it_is_active_and_ready(at, exhausted, might):
    scholar = hero("scholar", "swamp", "counterspell"), active("counterspell", at)
    assert dn.might(start("action", *scholar, spent(*exhausted)), "forest", "spies") == might


@rule("power.exhausted-unusable", "death.replacement-timing")
def test_an_exhausted_power_and_a_newcomers_give_nothing():
    priest = hero("priest", "forest", "calm", seat=1)
    assert "pray" not in start("action", hero(), priest, spent("calm")).labels
    new = {"newcomer": True, "replacement": True, "waiting": False}
    priest = hero("priest", "monastery", "intercession", seat=1, **new)
    game = start("action", hero(at="monastery"), priest, blights("monastery", "shroud"))
    assert game.choose("attack shroud", "concede").labels == ["spend grace", "die"]
    assert game.state.heroes[1] not in game.state.heroes_at("monastery")


def test_false_life_closes_the_monastery_to_its_owner_alone():
    acolyte = hero("acolyte", "forest", "false_life", seat=1)
    assert "travel monastery" in start("action", hero(), acolyte, spent("false_life")).labels


def modifier(card, value, add=1, darkness=None, key="modifiers"):
    only_if = f', conditions = [{{ type = "darkness_at_least", darkness = {darkness} }}]'
    return ability(card, f'value = "{value}", add = {add}{only_if * bool(darkness)}', key=key)


@pytest.mark.parametrize(("add", "is_on"), [(1, True), (0, False), (-1, False)])
def test_a_ban_or_a_permission_is_on_above_0(add, is_on):
    def with_key(value, **more):
        content = modifier("items.key", value, add)
        return start("action", hero(items=["key"]), content=content, **more)

    assert ("travel monastery" not in with_key("monastery_closed").labels) == is_on
    assert ("pray" in with_key("may_pray").labels) == is_on
    game = start(
        "action",
        hero(at="monastery", items=["key"]),
        content=modifier("items.key", "no_grace_gain", add),
    )
    assert me(game.choose("pray").roll(6, 1).pass_until()).grace == 4 - is_on


@pytest.mark.parametrize(("darkness", "holds"), [(9, False), (10, True)])
def test_the_conditions_of_a_blights_or_a_sites_modifier_count(darkness, holds):
    content = [
        modifier("blights.confusion", "no_tactics", darkness=10),
        modifier("blights.desecration", "extra_darkness", darkness=10),
        modifier("powers.counterspell", "might", -1, 10, "active_modifiers"),
        modifier("powers.diversion", "cancels_blight", 1, 10, "active_modifiers"),
    ]
    table = (
        hero("knight", "forest", "charge"),
        *DIVERSION,
        table_with(darkness=darkness),
        hero("scholar", "swamp", "counterspell", seat=2),
        active("counterspell", "forest"),
        blights("forest", "confusion", "desecration", "spies"),
    )
    game = start("action", *table, content=content)
    assert dn.might(game, "forest", "spies") == 5 - holds
    assert ("spies" not in dn.felt(game, me(game))) == holds
    assert ("fight charge" not in game.choose("attack spies").labels) == holds
    assert start("darkness", *table, content=content).state.darkness == darkness + 1 + holds


def false_orders(*table, shift=("spies", "pass")):
    game = start("action", hero("acolyte", "forest", "false_orders"), *table)
    return game.choose(
        "use false_orders ruins", *(f"shift {e}".replace("shift pass", "pass") for e in shift)
    )


@rule("blight.duplicates-stack")
@pytest.mark.parametrize(
    ("effect", "copies", "goes_to"),
    [("weakened", 2, "ruins"), ("ignored", 2, "forest"), ("ignored", 1, "ruins")],
)
def test_a_mark_moves_with_its_counter(effect, copies, goes_to):
    game = false_orders(blights("forest", "lich", *["spies"] * copies), marked(effect))
    assert [mark.location for mark in game.state.marks] == [goes_to]


@rule("blight.duplicates-stack", "power.one-target")
@pytest.mark.parametrize(("copies", "goes_to"), [(1, "ruins"), (2, "forest")])
def test_a_diversion_stays_with_the_last_counter_and_ends_with_it(copies, goes_to):
    table = blights("forest", "lich", *["spies"] * copies), *DIVERSION
    assert false_orders(*table).state.active["diversion"].target == goes_to
    game = start("action", hero(), *table, rolls=[6]).choose("attack spies", "fight").done()
    assert ("diversion" in game.state.active) == (copies == 2)


def test_false_orders_needs_room_and_stops_when_no_blight_is_left():
    table = blights("forest", "spies"), blights("village", "lich", "lich", "taint", "taint")
    game = start("action", hero("acolyte", "forest", "false_orders"), *table)
    assert game.offered("use") == ["false_orders monastery", "false_orders ruins"]
    assert game.choose("use false_orders ruins").done().state.blights["ruins"] == ("spies",)


KNIGHT = hero("knight", "forest", "oath_of_defense", seat=1), active("oath_of_defense")


@rule("knight.oath-ends")
def test_oath_of_defense_is_fulfilled_however_its_location_clears():
    there = (*KNIGHT, blights("forest", "spies"))
    destroyed = start("action", hero("seer"), *there, rolls=[6]).choose("attack spies", "fight")
    suppressed = hero("knight", "forest", "oath_of_defense"), KNIGHT[1], spent("oath_of_defense")
    for game in (
        destroyed,
        false_orders(*there, shift=()),
        start("action", *suppressed).choose("hide"),
    ):
        assert (game.state.active, game.state.named("knight").grace) == ({}, 4)


@rule("knight.oath-one-at-a-time")
def test_another_heros_oath_does_not_bar_ones_own():
    deck = (
        "charge",
        "sprint",
        "hard_ride",
        "oath_of_valor",
        "calm",
        "miracle",
        "hope",
        "vines",
        "skulk",
        "sap",
    )
    own = (
        "oath_of_defense",
        "oath_of_purging",
        "dowse",
        "prediction",
        "destiny",
        "censure",
        "stealth",
        "loyalty",
        "scouts",
        "chapel",
    )
    decks = {
        "custom_decks": {"knight": own, "acolyte": deck},
        "heroes": ["acolyte", "knight", "scholar", "wizard"],
    }
    game = start(
        "action",
        hero("acolyte", "forest", "oath_of_valor"),
        *KNIGHT,
        blights("forest", "spies"),
        **decks,
    )
    assert "use oath_of_valor" in game.labels


@rule("blight.shroud", "artifact.vanishing-cowl")
def test_a_shroud_can_be_ignored_once_the_attack_is_won():
    there = hero(items=["vanishing_cowl"]), blights("forest", "lich", "shroud")
    game = start("action", *there, rolls=[6]).choose(
        "attack lich", "fight", "use vanishing_cowl shroud"
    )
    assert game.done().state.blights["forest"] == ("shroud",)
    start("action", *there, rolls=[6]).choose("attack shroud", "fight").done()


@rule("blight.shroud")
def test_a_shroud_protects_a_new_blight_from_the_rune_of_interference():
    wizard = hero("wizard", "forest", "rune_of_interference"), active("rune_of_interference")
    game = start("blight", *wizard, blights("ruins", "shroud"), draws=["map_1"], rolls=[6])
    assert game.done().state.blights["ruins"] == ("shroud", "zombies")


@rule("blight.taint", "artifact.vanishing-cowl")
@pytest.mark.parametrize(("grace", "is_asked"), [(3, True), (5, False)])
def test_a_taint_can_be_ignored_as_it_is_about_to_stop_a_gain(grace, is_asked):
    there = (
        hero(at="monastery", grace=grace, items=["vanishing_cowl"]),
        blights("monastery", "taint"),
    )
    game = start("action", *there, rolls=[6, 1]).choose("pray")
    if is_asked:
        game.choose("use vanishing_cowl taint")
    assert me(game.done()).grace == grace + is_asked


def test_sap_lasts_until_the_rogues_next_turn_and_the_cowl_until_the_turn_ends():
    assert start("turn", hero(), marked("weakened")).choose("next 0").state.marks == ()
    assert start("end", hero(), marked("ignored"), through="round").state.marks == ()


def test_a_limit_for_each_turn_starts_afresh_after_the_necromancers():
    free = 'when = "necromancer_turn", optional = true, limit = { per = "turn" }'
    content = ability("items.key", f'{free}, do = [{{ type = "gain", track = "grace" }}]')
    game = start("necromancer", hero(items=["key"]), content=content, seed=0).choose("use key")
    assert (game.done().state.uses, me(game).grace) == ((), 4)


@rule("death.removes-powers")
def test_a_death_ends_what_the_hero_had_begun_and_nobody_elses():
    acolyte = hero("acolyte", "forest", "dark_veil", grace=0)
    marks = table_with(marks=tuple(dn.Mark("weakened", seat, "forest", "lich") for seat in (0, 1)))
    buried = lambda state: state.heroes[0].deck.put_on_bottom("final_rest")  # noqa: E731
    game = start("action", acolyte, marks, buried, blights("forest", "lich"))
    game.choose("use dark_veil", "attack lich", "concede")
    assert (me(game).sheet, len(me(game).deck), game.state.lasting) == ("", 0, ())
    assert [mark.seat for mark in game.state.marks] == [1]


@pytest.mark.parametrize(
    ("table", "choices", "card"),
    [
        ([hero("priest", "forest", "calm")], ["pray"], "calm"),
        ([hero("druid", "monastery", "tranquility")], ["pray"], "tranquility"),
        ([hero("seer", "forest", "destiny")], ["attack spies", "fight"], "destiny"),
        ([hero(), blights("forest", "confusion")], ["attack spies"], "confusion"),
        ([hero(), blights("forest", "corruption")], ["attack spies"], "corruption"),
        ([hero(), blights("forest", "shroud")], ["attack spies", "fight"], "shroud"),
        ([hero(), blights("forest", "dark_fog")], ["search"], "dark_fog"),
        (
            [hero("scholar", "forest", "counterspell"), active("counterspell", "forest")],
            ["attack spies", "fight"],
            "counterspell",
        ),
    ],
)
def test_the_log_names_the_card_that_made_a_difference(table, choices, card):
    game = start("action", *table, blights("forest", "spies")).choose(*choices)
    while game.decision.kind == "roll":
        game.roll(6)
    assert card in fired(game)


def test_the_log_names_no_card_that_made_none():
    priest = hero("druid", "monastery", "tranquility"), hero("priest", "monastery", "calm", seat=1)
    assert "calm" not in fired(start("action", *priest, rolls=[1, 1]).choose("pray"))
    shrine = event("altar", hero("druid", "forest", "tranquility"), rolls=[6])
    assert "tranquility" not in fired(shrine.choose("pick spend_secrecy"))


@pytest.mark.parametrize(
    ("power", "choice", "target"),
    [
        ("rune_of_nullification", "use rune_of_nullification lich", "lich"),
        ("rune_of_interference", "use rune_of_interference", "wizard"),
    ],
)
def test_the_log_says_on_what_a_power_is_activated(power, choice, target):
    game = start("action", hero("wizard", "forest", power)).choose(choice)
    assert game.happened(dn.Activated) == [dn.Activated(power, target)]


def test_the_monastery_has_no_search_difficulty():
    game = start("action", hero(at="monastery"))
    with pytest.raises(tt.IllegalActionError, match="The monastery cannot"):
        dn.search_difficulty(game, me(game))
