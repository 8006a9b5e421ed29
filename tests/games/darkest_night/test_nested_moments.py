"""Clauses that work only where one moment lies within another. The cases are in `witnesses.py`.

Each has a card of its own, named for it, so that one pack serves them all.
"""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darkest_night as dn

from . import witnesses as w
from .table import active, blights, fired, hero, me, spent, start
from .witnesses import GRACE, ability, card, choices, conditions, go, go_to

FAMILY, REDRAW = 'family = "rite"', '{ type = "discard_event", redraw = true }'


def witness(name, clause, key):
    if key == "blight":
        return card(f"blights.{name}", clause, "modifiers")
    own = "modifiers" if clause.startswith("value") else "abilities"
    return card(f"powers.{name}", clause, key if "_" in key else own, FAMILY)


def in_a_move(when, tag):
    key = "active_abilities" * (when == "location_clear")
    return witness(f"{tag}_{when}", ability(when, f'{{ type = "{tag}" }}'), key)


CARDS = [
    '[events.altar]\ndo = [{ type = "free_action" }]',
    '[events.anathema]\ndo = [{ type = "combat", monster = "necromancer" }]',
    '[monsters.necromancer]\nstrength = 4\nfight_win = [{ type = "free_action" }]',
    '[powers.charge]\nmodifiers = [{ value = "may_pray", add = 1 }]',
    "[numbers]\nprayer_target = 1",
    card("powers.omen", 'mode = "fight"\ndice = 2', "tactics", 'kind = "tactic"'),
    '[[powers.omen.tactics.after]]\ndo = [{ type = "draw_events" }]',
    f"[[powers.omen.abilities]]\n{ability('action', w.ON_A_ROLL['look'])}",
    f"[[powers.omen.abilities]]\nlabel = 'again'\n{ability('after_roll', GRACE)}",
    card("powers.blank", "", more=FAMILY),
    card("blights.blank_blight", ""),
    card("powers.shame", ability("combat_failed", '{ type = "lose_turn" }', conditions("miss"))),
    *[card(f"items.{name}", ability("after_roll", do)) for name, do in w.ON_A_ROLL.items()],
    *[
        witness(f"at_{when}", ability(when, '{ type = "lose_turn" }', conditions(c.holds)), c.key)
        for when, c in w.MOMENTS.items()
    ],
    *[
        witness(
            f"of_{v}", f'value = "{v}"\nadd = {c.add}\nconditions = [{conditions(c.holds)}]', c.key
        )
        for v, c in w.VALUES.items()
    ],
    *[witness(f"redraw_{when}", ability(when, REDRAW), "") for when in w.REDRAWN_AT],
    *[in_a_move(when, tag) for when in w.IN_A_FREE_MOVE for tag in w.OF_A_WINDOW],
    *[
        card(f"{on}.on_{on}", ability("fight_won", GRACE, conditions(w.WON.holds)))
        for on in ("items", "artifacts")
    ],
    witness("on_active", ability("fight_won", GRACE, conditions(w.WON.holds)), "active_abilities"),
    card("blights.on_blights", ability("blight_created", GRACE, conditions(w.ROLLED.holds))),
    card("powers.on_tactic", 'mode = "fight"\ndice = 2', "tactics"),
    '[[powers.on_tactic.tactics.after]]\ndo = [{ type = "lose_turn" }]',
    f"conditions = [{conditions('fate attacker him hit one')}]",
]
PACK = tt.Pack("nested.toml", "\n".join(CARDS))


def staged(case, name):
    """The case's scene with the card `name` in play, and the choices that lead through it."""
    scene, key = case.scene, case.key
    powers = ["charge", "sprint", "omen", "prediction", "preparation", "teleport"]
    on_companion = key in ("companion", "shared_modifiers")
    powers += [name] * (not on_companion and key not in ("blight", "deck"))
    items = [each for each in w.ON_A_ROLL if case.step == f"use {each}"]
    table = [
        hero("knight", "ruins", *powers, items=items),
        hero("rogue", "ruins", *[name] * on_companion, seat=1),
        blights("ruins", *case.blights, *[name] * (key == "blight")),
    ]
    if key.startswith("active"):
        table += [active(name, "ruins", "taint" * ("taint" in case.blights))]
    draws = [*filter(None, [scene.event]), *case.draws]
    at = "event" if scene.event else "action"
    game = start(at, *table, content=PACK, draws=draws, rolls=scene.rolls + case.rolls, seed=1)
    # What is wanted of the second action must not be taken for the first.
    go_on = [*scene.steps, case.step, f"use {name}", f"learn {name}"]
    if scene.steps[0].startswith("attack"):
        game.pass_until("action").choose(go_on.pop(0))
    return game, go_on


@pytest.mark.parametrize("when", w.MOMENTS)
def test_an_event_a_combat_or_a_roll_can_be_in_progress_at_a_moment(when):
    game, steps = staged(w.MOMENTS[when], f"at_{when}")
    assert any(each.loses_turn for each in go(game, *steps).state.heroes)


def test_a_combat_that_is_conceded_has_no_successes_whatever_was_rolled_around_it():
    game, steps = staged(w.Case(w.WON), "shame")
    assert me(go(game, *steps, "attack necromancer", "concede")).loses_turn


def course_of_play(case, name):
    game, steps = staged(case, name)
    asked = [(each.kind, len(each.options)) for each in choices(game, *steps)]
    state = game.state
    drawn = len(state.map_deck.discards), len(state.event_deck.discards)
    return asked, game.dice_rolled, me(game).grace, drawn, len(state.blights["ruins"])


@pytest.mark.parametrize("value", w.VALUES)
def test_they_can_be_in_progress_when_a_value_is_read(value):
    case = w.VALUES[value]
    blank = "blank_blight" if case.key == "blight" else "blank"
    assert course_of_play(case, f"of_{value}") != course_of_play(case, blank)


def test_any_sort_of_card_can_ask_what_is_in_progress():
    items = ["on_items", "on_artifacts", "create"]
    knight = hero("knight", "ruins", "on_tactic", "on_active", items=items)
    table = knight, active("on_active"), blights("ruins", "on_blights")
    game = start("event", *table, content=PACK, draws=["altar"], rolls=[1, 6], seed=1)
    go(game, "attack necromancer", "fight on_tactic", "use create")
    assert {"on_items", "on_artifacts", "on_active", "on_blights"} <= {*fired(game)}
    assert me(game).loses_turn


@pytest.mark.parametrize("when", w.REDRAWN_AT)
def test_an_event_in_progress_can_be_followed_by_another(when):
    case = w.MOMENTS[when]
    game, steps = staged(case._replace(draws=(*case.draws, "midnight")), f"redraw_{when}")
    assert go(game, *steps).state.darkness == 1


def with_a_free_move(when, tag, at, *table, **more):
    """Far from seat 0, the Knight has a free move that brings the moment, and a power for it."""
    name = f"{tag}_{when}"
    powers, items, steps = {
        "grace_gain": ([name, "false_life"], [], ["use false_life"]),
        "blight": ([name, "false_life"], [], ["use false_life"]),
        "learned": ([], ["treasure_chest"], ["use treasure_chest"]),
        "secrecy_loss": ([name], [], ["take relic scholar", "agree"]),
        "location_clear": ([name, "arcane_energy", "sprint"], [], ["use arcane_energy"]),
    }[when]
    table = [
        hero("rogue", items=["key"]),
        hero("knight", "swamp", *powers, seat=1, items=items),
        hero("scholar", "swamp", seat=2, items=["relic"] * (when == "secrecy_loss")),
        hero("seer", seat=3),
        *table,
    ]
    table += [blights("swamp", "taint")] * (when == "blight")
    table += [active(name), spent("sprint")] * (when == "location_clear")
    more["draws"] = [*more.get("draws", ()), *[name] * (when == "learned")]
    game = start(at, *table, content=PACK, windows="every", seed=1, **more)
    return game, [*steps, f"use {name}"]


@pytest.mark.parametrize("when", w.IN_A_FREE_MOVE)
def test_a_free_move_can_come_in_time_to_discard_an_event_or_blind_the_necromancer(when):
    game, steps = with_a_free_move(when, "discard_event", "event", draws=["midnight"])
    assert go(go_to(game, "event_drawn"), *steps).state.darkness == 0
    game, steps = with_a_free_move(when, "blind_necromancer", "movement", rolls=[6])
    assert go(game, *steps).happened(dn.NecromancerMoved)[0].detected == ()


@pytest.mark.parametrize("when", w.IN_A_FREE_MOVE)
def test_a_free_move_can_come_in_time_to_skip_a_defense(when):
    game, steps = with_a_free_move(when, "skip_defense", "action", blights("forest", "confusion"))
    go_to(game, "attack_failed", "attack confusion", "concede")
    assert not me(go(game, *steps)).loses_turn
