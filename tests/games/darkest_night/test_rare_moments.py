"""Clauses at the moments to which play seldom goes. `card_fields.py` relies on these.

Each case has a card of its own, named for it, so that one pack serves a whole test.
"""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import table_with

from .table import active, blights, hero, me, pack, spent, start
from .witnesses import GRACE, ability, card, choices, go

RITE = 'family = "rite"\nmodifiers = [{ value = "may_pray", add = 1 }]'
ATTACK = ["attack spies", "fight"]
WAYS_TO = {
    "caught": ("event", [], {}),
    "pray": ("action", ["pray"], {}),
    "attack_failed": ("action", ATTACK, {"rolls": [1]}),
    "blight_destroyed": ("action", ATTACK, {"rolls": [6]}),
    "location_clear": ("action", ATTACK, {"rolls": [6]}),
    "exhaustion": ("event", ["concede"], {"draws": ["looters"]}),
    "no_bonuses": ("blight", [], {"draws": ["map_3"]}),  # a Corruption in the Ruins
    "no_grace_gain": ("blight", [], {"draws": ["map_4"]}),  # a Taint
    "necromancer_turn_ends": ("blight", [], {"draws": ["map_1"]}),
}
ON_POWERS = """
{ type = "deactivate" }, { type = "deactivate_family", family = "oath" },
{ type = "may_activate", family = "form" }, { type = "refresh_others" },
{ type = "grant", modifier = { value = "pray_dice", add = 1 }, until = "next_turn" },
"""
FORM = '{{ type = "{}", family = "form" }}'
SUMMON = '{ type = "summon_necromancer" }'
DICE = '{ type = "use_saved_dice" }'
WEAKEN = ability("any_time", '{ type = "weaken_blight" }').replace('"turn"', '"game"')
WEAKEN += '\ntarget = "blight_here"'
ASKED_AT = {
    "grace_gain": ("event", ["pick spend_secrecy"], {"draws": ["altar"], "rolls": [6]}),
    "exhaustion": WAYS_TO["exhaustion"],
    "cost": ("event", [], {"draws": ["evil_day", "betrayal", "midnight"]}),  # nothing to exhaust
    "no_bonuses": WAYS_TO["no_bonuses"],
}
RARE = [
    *[card(f"powers.at_{w}", ability(w, ON_POWERS), "active_abilities", RITE) for w in WAYS_TO],
    '[powers.sprint]\nfamily = "form"',
    '[powers.charge]\nfamily = "oath"',
    *[
        card(f"{section}.{section}_{name}", ability(when, do))
        for section in ("items", "artifacts")
        for name, when, do in (
            ("start", "pray", FORM.format("may_activate")),
            ("end", "pray", FORM.format("deactivate_family")),
            ("dice", "before_roll", DICE),
        )
    ],
    f"[finds.forgotten_shrine]\ndo = [{FORM.format('may_activate')}]",
    f"[finds.epiphany]\ndo = [{FORM.format('deactivate_family')}]",
    *[
        card(f"powers.summons_at_{when}", ability(when, SUMMON, '{ type = "own_turn" }'))
        for when in ("no_bonuses", "no_grace_gain")
    ],
    card("powers.lesson", f'when = "learned"\ndo = [{FORM.format("deactivate_family")}]'),
    card("powers.reprieve", ability("grace_gain", '{ type = "discard_event", redraw = true }')),
    card("artifacts.comfort", ability("exhaustion", GRACE)),
    card("powers.trance", ability("before_roll", DICE), "active_abilities", RITE),
    '[[powers.trance.active_modifiers]]\nvalue = "each_prayer_die"\nadd = 1',
    '[[powers.trance.active_modifiers]]\nvalue = "prediction_dice"\nadd = 1',
    '[[powers.ancient_defense.active_modifiers]]\nvalue = "blight_cards"\nadd = 1',
    'conditions = [{ type = "own_turn" }]',
    card("items.offer", ability("turn_start", GRACE)),
    card("items.gift", f'when = "turn_start"\ndo = [{GRACE}]'),
    '[[powers.counterspell.active_modifiers]]\nvalue = "might"\nadd = -1',
    'conditions = [{ type = "own_turn" }]',
    '[artifacts.magic_mask]\nfamily = "form"',
    card("powers.feint", 'mode = "fight"\ndice = 2', "tactics"),
    'conditions = [{ type = "own_turn" }, { type = "another_tactic" }]',
    *[
        card(f"items.asks_at_{when}", f'{WEAKEN}\nasks_at = ["{when}"]')
        for when in ("before_end", *ASKED_AT)
    ],
]


def rare(at, *table, **more):
    return start(at, *table, content=tt.Pack("rare.toml", "\n".join(RARE)), seed=1, **more)


@pytest.mark.parametrize("when", WAYS_TO)
def test_the_outcomes_on_a_heros_powers_work_at_a_rare_moment(when):
    (at, steps, chance), rite = WAYS_TO[when], f"at_{when}"
    powers = rite, "charge", "sprint", "hard_ride"
    knight = hero("knight", "ruins", *powers, secrecy=5 * (when != "caught"))
    table = active(rite, "ruins"), active("charge"), spent("hard_ride"), blights("ruins", "spies")
    game = go(rare(at, knight, *table, **chance), *steps, f"use {rite}", "activate sprint")
    assert ([*game.state.active], len(game.state.lasting)) == (["sprint"], 1)
    assert any("hard_ride" in each.powers for each in game.happened(dn.Refreshed))


@pytest.mark.parametrize("section", ["items", "artifacts"])
def test_an_item_can_start_or_end_a_form_and_spend_saved_dice(section):
    def prayer(name, *table, **fields):
        item = f"{section}_{name}"
        knight = hero("knight", "monastery", "sprint", items=[item], **fields)
        return go(rare("action", knight, *table), "pray", f"use {item}", "activate sprint")

    assert [*prayer("start").state.active] == ["sprint"]
    assert [*prayer("end", active("sprint")).state.active] == []
    assert me(prayer("dice", grace=0, saved_dice=(4, 5, 6))).grace == 3


@pytest.mark.parametrize(("location", "was_active"), [("village", False), ("swamp", True)])
def test_a_find_can_start_or_end_a_form(location, was_active):
    table = [hero("knight", location, "sprint"), *[active("sprint")] * was_active]
    game = go(rare("action", *table, rolls=[6], draws=["map_6"]), "search", "activate sprint")
    assert ("sprint" in game.state.active) != was_active


@pytest.mark.parametrize(("item", "grace"), [("offer", 3), ("gift", 4)])
def test_only_an_optional_ability_can_be_passed(item, grace):
    assert me(go(rare("start", hero(items=[item])))).grace == grace


@pytest.mark.parametrize(("seat", "left"), [(0, ()), (2, ("spies",))])
def test_a_site_can_work_only_on_its_owners_turn(seat, left):
    table = hero(), hero("scholar", "forest", "counterspell", seat=seat)
    table += active("counterspell", "forest"), blights("forest", "spies")
    assert go(rare("action", *table, rolls=[4]), *ATTACK).state.blights["forest"] == left


@pytest.mark.parametrize(
    ("when", "map_card"), [("no_bonuses", "map_3"), ("no_grace_gain", "map_4")]
)
def test_a_blight_can_appear_on_a_heros_own_turn_far_from_the_necromancer(when, map_card):
    table = hero("knight", "ruins", f"summons_at_{when}"), blights("ruins", "spies")
    game = rare("event", *table, table_with(necromancer="swamp"), draws=["upheaval", map_card])
    assert go(game, f"use summons_at_{when}").state.necromancer == "ruins"


def test_a_site_can_give_a_choice_of_blights_only_on_its_owners_turn():
    site = hero("scholar", "ruins", "ancient_defense"), active("ancient_defense", "ruins")
    game = rare("event", *site, blights("ruins", "spies"), draws=["upheaval", "map_3", "map_4"])
    assert game.labels == ["keep corruption", "keep taint"]
    assert rare("blight", *site, draws=["map_3"]).done().state.blights["ruins"] == ("corruption",)


def test_learning_a_power_can_end_a_form():
    table = hero("knight", "forest", "sprint", items=["treasure_chest"]), active("sprint")
    assert go(rare("action", *table, draws=["lesson"]), "use treasure_chest").state.active == {}


def test_a_gain_of_grace_can_come_in_time_to_discard_an_event():
    knight = hero("knight", "forest", "reprieve", "false_life")
    game = rare("event", knight, draws=["midnight", "betrayal"])
    go(game.choose("pass").expect("window"), "use false_life", "use reprieve")
    assert (game.state.darkness, me(game).secrecy) == (0, 4)


def test_an_artifact_can_be_used_before_it_is_exhausted():
    game = rare("event", hero(items=["comfort"]), draws=["looters"])
    assert me(go(game, "concede", "use comfort")).grace == 4


def test_an_active_power_can_change_and_spend_saved_dice():
    seer = hero("seer", "monastery", "prediction", "trance", grace=0, saved_dice=(2, 3, 3))
    assert me(go(rare("action", seer, active("trance")), "pray", "use trance")).grace == 2
    assert len(me(go(rare("action", seer, active("trance")), "use prediction")).saved_dice) == 3 + 3


def test_an_artifact_can_be_of_a_family():
    knight = hero("knight", "monastery", items=["items_start", "magic_mask"])
    assert [*go(rare("action", knight), "pray", "activate magic_mask").state.active] == [
        "magic_mask"
    ]


def test_a_tactic_is_chosen_on_the_heros_own_turn_before_any_other():
    assert "fight feint" in rare("event", hero("knight", "forest", "feint"), draws=["lich"]).labels


@pytest.mark.parametrize("when", ASKED_AT)
def test_asks_at_adds_a_question_where_the_move_could_wait(when):
    at, steps, chance = ASKED_AT[when]

    def is_offered(item):
        game = rare(at, hero(at="ruins", items=[item]), blights("ruins", "spies"), **chance)
        return [dn.Use(item, "spies") in each.options for each in choices(game, *steps)]

    assert sum(is_offered(f"asks_at_{when}")) == sum(is_offered("asks_at_before_end")) + 1


def test_a_locations_position_is_where_it_is_drawn():
    moved = pack("locations.swamp", "position = [9, 9]")
    assert start("action", content=moved).view(0).svg() != start("action").view(0).svg()
