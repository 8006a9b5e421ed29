"""Saves from before a question was added open where they stood, and replay through it."""

from pathlib import Path

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import table_with

from .table import active, blights, hero, spent, start

UPGRADES = dn.GAME.upgrades
CHEST = {"items": ["treasure_chest"]}
RING, KEY = (hero("rogue", seat=1, items=[item]) for item in ("blood_ring", "key"))
LENDER = hero("rogue", seat=1, **CHEST)
CONTACTS = hero("rogue", "forest", "contacts")
DUEL = hero(at="ruins", secrecy=0), hero("rogue", "ruins", seat=1, **CHEST)
PIETY = hero("priest", "forest", "blessing_of_piety", "censure"), active("blessing_of_piety")
SCHOLAR = hero("scholar", "monastery", "foresight", "preparation")
WOUNDED = hero(grace=0), KEY


def at(phase, table, *steps, **more):
    game = start(phase, *table, **more)
    for step in steps:
        game.apply(step)
    return game.table()


@pytest.mark.parametrize(
    ("phase", "table", "steps", "kind", "was_asked"),
    [
        ("action", [hero()], [], "action", True),
        ("event", [hero()], ["lich", "concede"], "wound", True),
        ("event", [hero(**CHEST)], [], "window", True),
        ("event", [hero(), LENDER], [], "window", False),
        ("event", [hero(), LENDER], ["pass", "anathema"], "window", False),
        ("event", [hero(), LENDER], ["pass", "anathema", "pass"], "loss", False),
        ("event", [hero(grace=0), LENDER], ["pass", "lich", "pass", "concede", "pass"], "wound",
         True),
        ("event", WOUNDED, ["lich", "concede"], "wound", False),
        ("event", [hero(**CHEST)], ["pass", "betrayal", "pass"], "loss", True),
        ("event", [hero(**CHEST)], ["pass", "close_call", "pass"], "before_roll", False),
        ("event", [hero("rogue", "forest", "stealth")], ["betrayal"], "loss", True),
        ("event", [hero("rogue", "forest", "contacts", secrecy=1)], ["raid", "pass"], "loss",
         False),
        ("event", [hero("rogue", "forest", "contacts", grace=0)], ["dark_scrying", "pass"],
         "choice", True),
        ("event", [hero(grace=0), RING], ["dark_scrying"], "choice", False),
        ("event", [hero("acolyte", "forest", "dark_veil"), blights("forest", "lich")],
         ["looters", "concede"], "window", True),
        ("action", [hero("acolyte", "forest", "dark_veil"), blights("forest", "lich")],
         ["attack lich", "concede"], "window", True),
        ("event", [hero(), RING], ["lich", "fight"], "before_roll", True),
        ("event", [hero(), RING, hero("seer", seat=3, **CHEST)], ["pass", "lich", "pass", "elude"],
         "before_roll", False),
        ("event", [hero(), RING, hero("seer", seat=3, **CHEST), spent("blood_ring")],
         ["pass", "lich", "pass", "fight"], "before_roll", False),
        ("event", [hero(items=["blood_ring"]), LENDER], ["pass", "lich", "pass", "elude"],
         "before_roll", False),
        ("event", DUEL, ["pass", "fight", "pass", "1"], "after_roll", True),
        ("event", DUEL, ["pass", "elude", "pass", "1"], "after_roll", False),
        ("event", DUEL, ["pass", "fight"], "before_roll", False),
        ("action", [hero(items=["vanishing_cowl"]), blights("forest", "dark_fog")], ["search", "1"],
         "after_roll", True),
        ("action", [hero(items=["vanishing_cowl"]), LENDER, blights("forest", "lich")],
         ["attack lich", "fight", "pass", "1"], "after_roll", False),
        ("end", [hero(), KEY], [], "window", True),
        ("end", [hero("rogue", "monastery", "contacts")], [], "window", False),
        ("end", [hero("rogue", "forest", "sap"), blights("forest", "taint")], [], "window", True),
        ("end", [hero(), hero("rogue", seat=1, items=["vanishing_cowl"]),
         blights("forest", "spies")], ["pass"], "window", True),
        ("turn", [hero(items=["relic"]), KEY], ["next 0"], "window", True),
        ("turn", [table_with(stored=("relic",))], ["next 0"], "window", False),
        ("movement", [CONTACTS], ["6"], "window", True),
        ("movement", [hero(items=["relic"]), KEY], ["6"], "window", False),
        ("start", [hero("seer", "forest", "prophecy_of_doom", **CHEST)],
         ["use prophecy_of_doom", "pass", "1", "2", "3"], "after_roll", False),
        ("start", [hero(items=["relic", "ghost_mail"])], [], "order", True),
        ("action", [*PIETY, spent("censure")], ["hide"], "order", False),
        ("action", [SCHOLAR, spent("preparation")], ["pray"], "order", True),
        ("action", [SCHOLAR, spent("foresight")], ["pray"], "order", False),
        ("action", [hero(at="monastery"), table_with(stored=("relic",)),
         hero("scholar", "monastery", seat=2, items=["relic"])], ["take relic rogue", "agree"],
         "relic", False),
    ],
)  # fmt: skip
def test_a_new_question_is_told_from_those_of_format_1(phase, table, steps, kind, was_asked):
    now = at(phase, table, *steps)
    assert (now.asking, UPGRADES.asked_in_format_1(now.decision, now)) == (kind, was_asked)


@pytest.mark.parametrize(
    ("phase", "table", "steps", "answer"),
    [
        ("event", WOUNDED, ["lich", "concede"], "die"),
        ("event", [hero()], ["lich", "concede"], "None"),
        ("event", [hero(grace=0), RING], ["dark_scrying"], "pick lose_secrecy"),
        ("action", [*PIETY, spent("censure")], ["hide"], "resolve refresh"),
        ("action", [*PIETY, spent("blessing_of_piety")], ["hide"], "resolve hide"),
        ("action", [SCHOLAR, spent("foresight")], ["pray"], "resolve prayer"),
        ("action", [hero(), LENDER, blights("forest", "curse")], ["attack curse", "concede"],
         "resolve attack"),
        ("start", [hero("druid", "forest", "tree_form", items=["ghost_mail"]), active("tree_form")],
         [], "resolve tree_form"),
    ],
)  # fmt: skip
def test_a_new_question_gets_the_answer_that_format_1_took_for_granted(phase, table, steps, answer):
    now = at(phase, table, *steps)
    assert str(UPGRADES.taken_for_granted[now.asking](now)) == answer


FORTUNE, DOOM = "use prophecy_of_fortune", "use prophecy_of_doom"


@pytest.mark.parametrize(
    ("turn", "tape", "added"),
    [
        (3, [FORTUNE, DOOM, 2, 4, 5, "keep 2"], [5]),
        (0, [FORTUNE, DOOM, 2, 4, 5, "keep 2"], []),
        (3, [DOOM, 2, 4, 5, "keep 2", FORTUNE], []),
        (3, [DOOM, 2, 4, 5, "keep 2"], []),
    ],
)
def test_a_doom_that_was_rolled_without_fortunes_die_keeps_its_choices(turn, tape, added):
    def entries(labels):
        return [{"seat": -1 if type(each) is int else 3, "label": str(each)} for each in labels]

    save = {"tape": entries(tape), "state": {"scopes": [{"type": "turn", "seat": turn}]}}
    UPGRADES.migrations[0](save)
    assert save["tape"] == entries([*tape[:5], *added, *tape[5:]])


@pytest.mark.filterwarnings("error", "ignore:The built-in content")
def test_a_cowl_that_format_1_let_a_hero_use_before_a_turn_stays_used():
    """Its tape: next 0, use vanishing_cowl spies, take key rogue, agree."""
    game = tt.load(Path(__file__).with_name("cowl_before_a_turn.json"))
    state, knight = game.state, game.state.heroes[0]
    assert (game.decision.about, game.decisions) == ("before_turn", 4)
    assert (knight.items, knight.locked) == (
        ("key", "relic", "vanishing_cowl"),
        ("vanishing_cowl",),
    )
    assert state.marks == (dn.Mark("ignored", 0, "forest", "spies"),)
    assert [(use.key, use.until) for use in state.uses] == [("0 vanishing_cowl any_time", "turn")]
