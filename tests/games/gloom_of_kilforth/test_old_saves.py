"""Saves of format 1 open on their question, although the game now asks more."""

import json
import lzma
from pathlib import Path

import pytest

import tabletop_engine as tt
from tabletop_engine.core.content.codec import plain
from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.games.gloom_of_kilforth.upgrades import _as_it_was
from tabletop_engine.testing import table_with
from tests.games.test_released import without_new_fields
from tests.toys import advance

from .table import (
    CITY,
    CONTENT,
    WOOD,
    ability,
    daily_deed,
    does,
    hero,
    lying,
    night,
    pack,
    pair,
    score,
    start,
)

TOWN = "confront remote_town sneak"


@pytest.mark.filterwarnings("error", "ignore:The built-in content")
def test_a_team_finishes_the_skirmish_that_it_had_begun_one_by_one():
    """It was saved in round 2, when the leader had rolled and their teammate had not."""
    game = tt.loads((Path(__file__).parent / "saves" / "team_skirmish.json").read_text())
    assert (game.decision.kind, game.state.find(gk.Roll).dice) == ("after_roll", (6, 1, 1, 1, 1))
    battle = game.state.find(gk.Engagement)
    left = battle.health - battle.damage
    game.apply("pass")
    assert game.state.find(gk.Roll).enough == left - 1
    for label in [*"1" * 3, *"1" * (3 + 3 + 5 + 3)]:  # no escape, and then all together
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


def test_an_old_save_of_a_game_that_ended_at_night_has_no_effect_to_finish():
    save = {
        "state": {"phases": ["day", "night"], "scopes": []},
        "stack": [],
        "tape": [],
        "packs": [],
    }
    gk.GAME.upgrades.migrations[0](save)
    assert save["stack"] == []


@pytest.mark.parametrize(("foe", "team"), [("prince_of_ruin", []), ("kobold", [1])])
def test_an_old_engagement_learns_of_its_team_and_its_ancient(foe, team):
    scopes = [{"type": "turn", "team": team}, {"type": "engagement", "foe": foe}]
    state = {"phases": [], "scopes": scopes, "ancients": [{"card": "prince_of_ruin"}]}
    gk.GAME.upgrades.migrations[0]({"state": state, "stack": [], "tape": [], "packs": []})
    assert (scopes[1]["teamed"], scopes[1]["provoked"]) == (bool(team), foe == "prince_of_ruin")


def test_the_prince_of_an_old_night_does_not_heal():
    ruin = _as_it_was(CONTENT, ("ruin",)).ancient_abilities["ruin"]
    assert [each.when for each in ruin.abilities] == ["trap", "battle_start", "round_start"]


def test_a_purchase_with_nothing_affordable_used_to_pass_unasked():
    table = on_sale(gold=2, **PONY).table()
    assert str(gk.GAME.upgrades.taken_for_granted["purchase"](table)) == "pass"


def rolled(successes, *more, **fields):
    game = start("turn", hero(**fields), lying("remote_town"), *more).choose(TOWN)
    score(game.pass_until("roll"), successes)
    return game


def on_sale(*more, gold=3, **fields):
    game = start("turn", hero(CITY, gold=gold, **fields), *more, players=1 + len(more))
    return game.choose("market", "purchase item").draw("short_sword", "gilded_sword", "doom_shield")


def facing(foe, **fields):
    return start("turn", hero(**fields), lying(foe))


def then(game, *successes):
    for each in successes:
        score(game.pass_until("roll"), each)
    return game


def past_an_enemy(*others):
    mode = {"players": 2, "mode": "competitive"} if others else {}
    game = start("turn", hero(loot=["plains_map", "forest_map"]), *others, **mode)
    return game.choose("search").draw("hollow_stag").choose("use plains_map", "pick lark_heath")


def in_a_team(successes, leader=0, **mate):
    party = hero(fate=leader), hero(seat=1, **mate), hero(seat=2, fate=1)
    game = pair(*party, lying("remote_town"), players=3)
    game.choose(TOWN, "team 1", "agree", "team 2", "agree")
    return then(game, successes).pass_until("team_fate")


def with_idle_offers(count):
    game = pair(hero(gold=1), lying("bog_wight")).choose("team 1", "refuse")
    return game.choose(*["exchange 1", "pass"] * count)


def human_with(when, do, *more, **fields):
    content = pack(daily_deed(do, when))
    return start("turn", hero(**fields), *more, content=content)


AFTER_A_ROLL = pack(ability("races.human", "after_roll", ""))
CAMPED = hero(CITY, 1, camped=True)
GONE = hero(CITY, 1, chapter=6, location="", hp=0, ap=0, fate=0, eliminated=True)
ARCHMAGE = {"skills": ("archmage",), "granted_skills": ("archmage",)}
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
    "two cards within reach": (True, lambda: on_sale(gold=6)),
    "another Deed for it": (False, lambda: on_sale(**PONY)),
    "a Deed before another's turn": (True, lambda: pair(hero(hp=3, **PONY)).choose("rest")),
    "a Deed after a lone hero's Action": (False, past_an_enemy),
    "a Deed once the others have camped": (False, lambda: past_an_enemy(CAMPED)),
    "a Deed once the others are eliminated": (False, lambda: past_an_enemy(GONE)),
    "a teammate's Fate": (True, lambda: in_a_team(1, fate=1)),
    "a teammate's Fate for a passed Test": (False, lambda: in_a_team(3, fate=1, rumours=["mend"])),
    "a teammate's Fate again": (False, lambda: in_a_team(0, fate=1).choose(
        "pass", "fate token"
    ).pass_until("team_fate")),
    "a Team after the roll": (False, lambda: then(pair(lying("remote_town")).choose(TOWN), 0)),
    "Fate again": (False, lambda: in_a_team(0, leader=1, fate=1).choose("fate token", "pass")),
    "an offer before a roll": (
        False,
        lambda: pair(hero(gold=1), lying("remote_town")).choose(TOWN, "team 1", "refuse"),
    ),
    "a Deed before a Test with no Trap": (False, lambda: facing("remote_town", **MAP).choose(TOWN)),
    "a Deed after a clean kill": (False, lambda: then(facing("bog_wight", **MAP), 0, 2)),
    "a Deed before a wound and an ability": (True, lambda: then(start(
        "turn", hero(**MAP), lying("bog_wight"), content=AFTER_A_ROLL
    ), 1, 2)),
    "a third offer": (True, lambda: with_idle_offers(2)),
    "a fourth offer": (False, lambda: with_idle_offers(3)),
    "Overcome before a roll": (False, lambda: facing("farmer").choose("confront farmer influence")),
    "a Deed before an Event's roll": (
        True,
        lambda: start("turn", hero(**MAP)).choose("search").draw("whispering_leaves"),
    ),
    "a Deed between a Trap and its Test": (True, lambda: facing("spider_nest", **SALVE).choose(
        "confront spider_nest sneak", "resolve spider_nest"
    )),
    "a Deed before a battle's roll": (False, lambda: then(
        facing("kobold", **MAP).choose("pass", "resolve kobold"), 0
    )),
    "a Deed before a wound": (True, lambda: then(facing("bog_wight", **MAP), 1, 2)),
    "a Vendor before an engagement": (False, lambda: start(
        "turn", hero(loot=["vendor"]), lying("bog_wight"), windows="every"
    ).choose("pass")),
    "a bonus before an engagement": (
        True,
        lambda: human_with("any_time", does("grant", 'value = "fight"'), lying("bog_wight")),
    ),
    "an ability that does nothing": (
        True,
        lambda: then(human_with("after_roll", "", lying("remote_town")).choose(TOWN), 3),
    ),
    "a success after Fate": (False, lambda: rolled(0, fate=1, **ARCHMAGE).choose("fate token")),
    "hiding from Weather": (False, lambda: pair(
        hero("lark_heath"), hero(seat=1, hidden=True), table_with(weather="thunderstorm")
    ).choose("camp")),
    "hiding from an Event by day": (
        False,
        lambda: pair(hero(CITY, 1, hidden=True)).choose("search").draw("fresh_tracks"),
    ),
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
