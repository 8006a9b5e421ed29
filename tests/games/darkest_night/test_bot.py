"""The heuristic judges a card by what it does, and knows both ways to win."""

import re
import shutil

import pytest
from attrs import evolve, frozen

import tabletop_engine as tt
from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import table_with

from .table import ability, blights, event, hero, pack, start

BOT = dn.HeuristicBot()
DARK = table_with(darkness=6), blights("castle", "lich")
EXHAUST, DISCARD = 'costs = [{ type = "exhaust" }]', 'costs = [{ type = "discard" }]'
SECRECY = 'costs = [{ type = "spend", track = "secrecy" }]'
MIRACLE = '{ type = "change_darkness", by = -3 }, { type = "destroy_any_blight" }'
GOOD = [
    MIRACLE,
    '{ type = "take_search_result" }, { type = "take_search_result" }, { type = "pick_power" }',
    '{ type = "gain", track = "grace", amount = 4 }, { type = "draw_artifact" }, '
    '{ type = "draw_power" }',
]
HARMFUL = [
    '{ type = "change_darkness", by = 2 }',
    '{ type = "lose", track = "grace", amount = 2 }',
    '{ type = "create_blight" }, { type = "lose_turn" }',
    '{ type = "grant", modifier = { value = "all_dice", add = -1 } }',
]
HOLDERS = [
    ("powers.charge", 'when = "action"'),
    ("powers.charge", f'when = "any_time", {EXHAUST}'),
    ("artifacts.blood_ring", f'when = "action", {SECRECY}'),
    ("items.waystone", f'when = "any_time", {DISCARD}'),
]


def choice(game):
    return str(BOT.choose(game.view(game.decision.seat)))


def holding(card, terms, do):
    section, name = card.split(".")
    knight = hero("knight", "forest", name) if section == "powers" else hero(items=[name])
    game = start("action", knight, *DARK, content=ability(card, f"{terms}, do = [{do}]"))
    assert f"use {name}" in game.labels
    return game, f"use {name}"


@pytest.mark.parametrize(
    ("holder", "do"), [(h, GOOD[(n + k) % 3]) for n, h in enumerate(HOLDERS) for k in (0, 1)]
)
def test_a_plainly_good_card_is_used(holder, do):
    game, use = holding(*holder, do)
    assert choice(game) == use


@pytest.mark.parametrize(("holder", "do"), list(zip(HOLDERS, HARMFUL, strict=True)))
def test_a_plainly_harmful_card_is_not(holder, do):
    game, use = holding(*holder, do)
    scores = BOT.scores(game.view(0))
    assert scores[dn.Use(use.split()[1])] < scores[tt.PASS]


def test_a_knight_who_can_undo_the_necromancers_work_is_chosen_and_does_so():
    content = ability("powers.sprint", f'when = "action", do = [{MIRACLE}]')
    for seed in range(3):
        game = tt.new_game("darkest_night", seed, content=content)
        assert tt.play(game, BOT).winners
        assert game.history[:2] == ["hero knight", "learn sprint"]
        assert "use sprint" in game.history


def test_a_harmful_power_is_not_learned():
    curse = ability("powers.charge", f'when = "turn_start", do = [{HARMFUL[0]}]')
    game = tt.new_game("darkest_night", heroes=["knight"], content=curse)
    scores = BOT.scores(game.view(0))
    assert min(scores, key=scores.get) == dn.Learn("charge")


@pytest.mark.parametrize(("first", "second", "pick"), [(0, 1, "a"), (1, 0, "b")])
def test_a_choice_goes_by_its_outcomes(first, second, pick):
    do = MIRACLE, HARMFUL[1]
    options = f'{{ label = "a", do = [{do[first]}] }}, {{ label = "b", do = [{do[second]}] }}'
    content = pack("events.altar", f'do = [{{ type = "choose", options = [{options}] }}]')
    assert choice(event("altar", hero(), *DARK, content=content)) == f"pick {pick}"


@frozen
class Whistle(dn.Outcome):
    says = "whistle"

    def apply(self, ctx, on):
        pass


def test_an_unknown_outcome_is_a_little_good_but_is_not_repeated_for_ever():
    spec = evolve(dn.GAME, vocabulary=(*dn.GAME.vocabulary, Whistle))
    limited = 'when = "before_roll", optional = true, do = [{ type = "whistle" }]'
    content = ability(
        "powers.prediction", f'{limited}, limit = {{ per = "roll" }}', f'label = "on", {limited}'
    )
    options = {
        "heroes": ["seer"],
        "starting_powers": {"seer": ["prediction", "dowse", "premonition"]},
    }
    game = tt.new_game(spec, 0, content=content, max_decisions=120, **options)
    tt.play(game, BOT)
    assert "use prediction" in game.history and "use prediction on" not in game.history


def test_with_every_card_renamed_it_plays_the_same_game(tmp_path):
    content = tt.new_game("darkest_night").content
    sections = "heroes", "powers", "artifacts", "items", "finds", "blights", "monsters", "events"
    ids = {card for each in sections for card in getattr(content, each)}
    names = "|".join(sorted(ids - {"key", "relic", "necromancer"}))
    where = rf'(^\[+|\b(?:hero|monster|blight|search) = ")({names})(?=[]."])'
    shutil.copytree(dn.GAME.folder / "content", tmp_path / "content")
    for path in tmp_path.rglob("*.toml"):
        path.write_text(re.sub(where, r"\1\2_0", path.read_text(), flags=re.MULTILINE))
    renamed = evolve(dn.GAME, folder=tmp_path)
    for seed in range(3):
        games = tt.new_game("darkest_night", seed), tt.new_game(renamed, seed)
        for game in games:
            tt.play(game, BOT)
        assert games[1].history[0] == f"{games[0].history[0]}_0"
        assert [label.replace("_0", "") for label in games[1].history] == games[0].history


def seer(at="ruins", **fields):
    return hero("seer", at, "prediction", **{"items": ["relic"], "saved_dice": (6, 1), **fields})


def test_a_saved_six_slays_him_and_is_kept_for_nothing_less():
    game = start("action", seer())
    while not game.is_over:
        game.choose(choice(game))
    assert game.result.ending == "slain"
    game = event("lich", seer("forest")).choose("elude")
    assert "use prediction dice" in game.labels and choice(game) == "pass"


def test_companions_clear_his_blights_before_the_slayer_goes():
    table = seer(), hero("knight", "ruins", "charge", seat=1), blights("ruins", "curse")
    game = start("turn", *table)
    assert choice(game) != "next 0"
    assert choice(start("turn", *table[:2])) == "next 0"
    assert (
        choice(start("action", seer(seat=1), hero("knight", "ruins", "charge"), table[2]))
        == "attack curse"
    )


def test_the_third_relic_is_carried_home():
    game = start("action", hero(items=["relic"]), table_with(stored=("relic", "relic")))
    assert choice(game) == "travel monastery"


def test_keys_are_brought_to_a_relic_and_pooled_there():
    assert choice(start("action", hero(at="castle", items=["key"] * 3))) in (
        "travel mountains",
        "travel swamp",
    )
    pair = hero(items=["key"]), hero("rogue", seat=1, items=["key"] * 2)
    assert choice(start("action", *pair)) == "take key rogue"


def test_it_wins_by_the_ritual_if_he_cannot_be_slain():
    content = pack("monsters.necromancer", "strength = 50"), pack("numbers", "relic_keys = 1")
    assert set(tt.simulate("darkest_night", "heuristic", 3, content=content).endings) == {"ritual"}
