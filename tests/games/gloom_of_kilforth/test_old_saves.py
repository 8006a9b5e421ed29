"""Saves of format 1 open on their question, although the game now asks more."""

import json
import lzma
from pathlib import Path

import pytest

import tabletop_engine as tt
from tabletop_engine.core.content.codec import plain
from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.testing import table_with
from tests.games.test_released import without_new_fields
from tests.toys import advance

from .table import CITY, WOOD, hero, lying, night, pair, score, start

TOWN = "confront remote_town sneak"


@pytest.mark.filterwarnings("error", "ignore:The built-in content")
def test_a_team_finishes_the_skirmish_that_it_had_begun_one_by_one():
    """It was saved in round 2, when the leader had rolled and their teammate had not."""
    game = tt.loads((Path(__file__).parent / "saves" / "team_skirmish.json").read_text())
    assert (game.decision.kind, game.state.find(gk.Roll).dice) == ("after_roll", (6, 1, 1, 1, 1))
    for label in ["pass", *"1" * 3, *"1" * (3 + 3 + 5 + 3)]:  # no escape, and then all together
        game.apply(label)
    assert (game.decision.kind, game.state.find(gk.Engagement).round) == ("after_roll", 3)


@pytest.mark.filterwarnings("error", "ignore:The built-in content")
def test_a_save_from_inside_a_corrected_rule_opens_on_its_table():
    """The release made them: at a gloom loss of 2, a Strongest hero, a prowl and an exchange."""
    saves = (Path(__file__).parent / "saves" / "corrected.json.xz").read_bytes()
    for each in json.loads(lzma.decompress(saves)):
        game = tt.loads(each["text"])
        assert [game.decision.seat, game.decision.kind] == each["question"]
        assert game.decisions == each["decisions"]
        assert without_new_fields(plain(game.state), each["table"]) == each["table"]
        assert tt.loads(tt.dumps(game)).state == game.state
        advance(game, 150).check_invariants()
        assert not game.state.uncorrected


@pytest.mark.parametrize(
    ("phases", "tape", "packs", "kept"),
    [
        (["setup"], ["pick elf"], [], None),
        (["day", "daylight"], [], [], None),
        (["day", "daylight"], ["hide"], [], (["effects"], [])),
        (["day", "daylight"], ["give rumour"], [], (["effects", "exchange"], [])),
        (["day", "night"], [], [], (["effects"], ["dead_swamp", "frost_stair", "ruin"])),
        (["day", "night"], [], ["[locations.dead_swamp]"], (["effects"], ["frost_stair", "ruin"])),
    ],
)
def test_only_what_an_old_save_needs_is_left_uncorrected(phases, tape, packs, kept):
    save = {
        "state": {"phases": phases, "scopes": []},
        "stack": [{"type": "proceed"}],
        "tape": [{"label": label} for label in tape],
        "packs": [{"text": text} for text in packs],
    }
    gk.GAME.upgrades.migrations[0](save)
    (top,) = save["stack"]
    assert (top.get("corrections"), top.get("cards")) == (kept or (None, None))


def rolled(successes, *more, **fields):
    game = start("turn", hero(**fields), lying("remote_town"), *more).choose(TOWN)
    score(game.pass_until("roll"), successes)
    return game


def on_sale(*more, **fields):
    game = start("turn", hero(CITY, gold=3, **fields), *more, players=1 + len(more))
    return game.choose("market", "purchase item").draw("short_sword", "gilded_sword", "doom_shield")


def facing(foe, **fields):
    return start("turn", hero(**fields), lying(foe))


MAP, PONY, SALVE = {"loot": ["plains_map"]}, {"loot": ["pony"]}, {"loot": ["salve"], "hp": 3}
QUESTIONS = {
    "Fate for a Test that falls short": (True, lambda: rolled(2, fate=1)),
    "Fate for one that is passed": (False, lambda: rolled(3, fate=1, rumours=["mend"])),
    "a Deed for a Test that falls short": (True, lambda: rolled(2, **MAP)),
    "a Deed for one that is passed": (False, lambda: rolled(3, **MAP)),
    "coming out for such a Deed": (True, lambda: rolled(2, hidden=True, **MAP)),
    "a re-roll for a Test that falls short": (True, lambda: rolled(2, assets=["star_reader"])),
    "a re-roll for one that is passed": (
        False,
        lambda: rolled(3, assets=["star_reader", "the_unseen"]),
    ),
    "healing before an engagement": (True, lambda: facing("kobold", **SALVE)),
    "healing before a Trap": (False, lambda: facing("spider_nest", **SALVE).choose(
        "confront spider_nest sneak"
    )),
    "healing before a round's ability": (True, lambda: facing("pit_horror", **SALVE, assets=[
        "squire"
    ]).choose("pass")),
    "AP before a Trap": (False, lambda: facing("kobold", **PONY)),
    "a steed before an engagement": (False, lambda: facing("bog_wight", assets=["destrier"])),
    "an ability for the round": (True, lambda: facing("bog_wight", loot=["whetstone"])),
    "a Team": (True, lambda: pair(lying("remote_town")).choose(TOWN)),
    "a Team again": (False, lambda: pair(lying("remote_town")).choose(TOWN, "team 1", "refuse")),
    "a Deed before Loot": (
        False,
        lambda: start("turn", hero(**PONY), table_with(obstacles={WOOD: 1})).choose("clear"),
    ),
    "gold for a Purchase": (True, lambda: on_sale(hero(CITY, 1, gold=1))),
    "another Deed for it": (False, lambda: on_sale(**PONY)),
    "hiding from the Night": (True, lambda: night("the_wild_hunt", hero(hidden=True))),
}  # fmt: skip


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_question_is_known_as_old_or_new(name):
    is_old, reach = QUESTIONS[name]
    game, upgrades = reach(), gk.GAME.upgrades
    assert game.decision.kind not in ("action", "roll", "loot_step")
    assert upgrades.asked_in_format_1(game.decision, game.table()) == is_old
    if not is_old and "pass" not in game.labels:
        taken = upgrades.taken_for_granted[game.decision.kind](game.table())
        assert taken == game.legal_actions()[0]
