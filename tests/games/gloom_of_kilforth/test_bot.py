"""The heuristic judges cards by what they do, and avoids the plain blunders."""

import re

import pytest
from attrs import evolve, frozen

import tabletop_engine as tt
from tabletop_engine.core import Chose
from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.games.gloom_of_kilforth.bot.chances import attempt, battle
from tabletop_engine.games.gloom_of_kilforth.bot.goods import usual_worth
from tabletop_engine.testing import table_with

from .table import CITY, NAME, ability, champion, does, hero, lying, pack, score, start

GOOD = {
    "gold": does("gain", 'track = "gold", amount = 4'),
    "ap": does("gain_ap", "amount = 3"),
    "health": does("change_max_health", "amount = 1"),
    "reward": does("play_reward", 'deck = "item"'),
    "choice": does(
        "choose",
        f'options = [{{ label = "a", do = [{does("discard_loot")}] }}, '
        f'{{ label = "b", do = [{does("gain_skill")}] }}]',
    ),
}
HARMFUL = {
    "gold": does("lose", 'track = "gold", amount = 2'),
    "ap": does("lose", 'track = "ap", amount = 2'),
    "health": does("change_max_health", "amount = -1"),
    "gloom": does("spread_gloom"),
    "test": does("make_test", 'attribute = "study", failed = [{ type = "lose", track = "hp" }]'),
}
HOLDERS = {
    "rewards": ('kind = "spell"\nunique = "aid"\nlocation = "old_wood"', "assets", "sacrifice"),
    "skills": ('skill_type = "martial"\nlevel = 1', "skills", "veil"),
    "loot": ("copies = 1", "loot", "sacrifice"),
}


def generated(section, card, do):
    fields, _, cost = HOLDERS[section]
    text = f'[{section}.{card}]\nname = "{card}"\n{fields}\n'
    return text + ability(f"{section}.{card}", "any_time", do, deed="true", costs=f"[{does(cost)}]")


CARDS = pack(
    "\n".join(
        generated(section, f"{quality}_{what}_{section}", do)
        for section in HOLDERS
        for quality, outcomes in (("good", GOOD), ("bad", HARMFUL))
        for what, do in outcomes.items()
    )
)


def advice(game, **weights):
    return str(gk.HeuristicBot(**weights).choose(game.view(game.decision.seat)))


def holding(section, card):
    held = HOLDERS[section][1]
    arranged = hero(gold=2, chapter=1 + (held == "skills"), **{held: [card]})
    return start("turn", arranged, content=CARDS)


@pytest.mark.parametrize("section", HOLDERS)
@pytest.mark.parametrize("what", GOOD)
def test_a_plainly_good_card_is_used(section, what):
    card = f"good_{what}_{section}"
    assert advice(holding(section, card)) == f"use {card}"


@pytest.mark.parametrize("section", HOLDERS)
@pytest.mark.parametrize("what", HARMFUL)
def test_a_plainly_harmful_card_is_the_last_thing_that_it_would_use(section, what):
    card = f"bad_{what}_{section}"
    scores = gk.HeuristicBot().scores(holding(section, card).view(0))
    assert min(scores, key=scores.get) == gk.Use(card)


def test_a_choice_goes_by_its_outcomes():
    assert advice(holding("loot", "good_choice_loot").choose("use good_choice_loot")) == "pick b"


def test_the_best_skill_is_learned():
    game = start("turn", hero(gold=5, rumours=["farmer", "devil", "kobold"]), content=CARDS)
    game.choose("regale").expect("skill")
    scores = gk.HeuristicBot().scores(game.view(0))
    assert advice(game).startswith("learn good_")
    assert scores[gk.Learn("bad_gold_skills")] < scores[gk.Learn("brawler")]


def test_the_better_card_is_bought_and_the_worse_one_sacrificed():
    wares = ["bad_health_rewards", "good_health_rewards", "bad_gold_rewards"]
    game = start("turn", hero(CITY, gold=5), content=CARDS, draws=wares)
    assert advice(game.choose("market", "purchase spell")) == "buy good_health_rewards"
    both = hero(assets=["good_health_rewards"], rumours=["bad_health_rewards"])
    game = start("turn", both, content=CARDS).choose("discover bad_health_rewards")
    assert advice(game.expect("unique")) == "sacrifice bad_health_rewards"


def test_a_cost_counts_against_a_gain():
    def deed(label, paid, gained):
        do = does("gain", f'track = "gold", amount = {gained}')
        costs = f"[{does('pay_hp', f'amount = {paid}')}]"
        fields = {"deed": "true", "costs": costs, "label": f'"{label}"'}
        return ability("races.human", "any_time", do, **fields)

    game = start("turn", hero(), content=pack(deed("cheap", 1, 9) + deed("dear", 2, 1)))
    assert advice(game) == "use human cheap"
    assert not advice(game.choose("use human cheap", "use human cheap")).startswith("use")


def test_a_far_better_race_is_always_chosen_and_a_far_worse_class_never():
    cards = pack("[races.orc]\nfight = 30\n[classes.bard]\nbonus = { fight = -30, study = -3 }")
    for seed in range(8):
        game = tt.new_game(NAME, seed, content=cards)
        assert advice(game) == "pick orc"
        game.apply("pick orc")
        scores = gk.HeuristicBot().scores(game.view(0))
        assert min(scores, key=scores.get) == gk.Pick("bard")


def test_an_unknown_outcome_is_a_little_good():
    @frozen
    class Sing(gk.Outcome):
        def apply(self, ctx, on):
            pass

    assert 0 < usual_worth(gk.Weights(), [Sing()]) < gk.Weights().gold


def test_with_every_card_renamed_it_plays_the_same_games(tmp_path):
    """The rules name only Sprawl City. A prefix on every id keeps the order of each deck."""
    files = [*(gk.GAME.folder / "content").glob("*.toml")]
    ids = {id for file in files for id in re.findall(r"^\[(\w+)\]", file.read_text(), re.M)}
    named = re.compile(rf'(?<=[\["])({"|".join(ids - {CITY})})(?=[\]."])')
    (tmp_path / "content").mkdir()
    for file in files:
        (tmp_path / "content" / file.name).write_text(named.sub(r"zz_\1", file.read_text()))

    def choices(spec, seed):
        tt.play(game := tt.new_game(spec, seed, log=True), "heuristic")
        return [event.label for event in game.events if isinstance(event, Chose)]

    for seed in range(2):
        renamed = choices(evolve(gk.GAME, folder=tmp_path), seed)
        assert sum(label.startswith("use zz_") for label in renamed) > 2
        assert [label.replace("zz_", "") for label in renamed] == choices(gk.GAME, seed)


def test_the_chances_of_a_test_and_of_a_battle():
    """One die each, and 1 HP each: of the 5 in 9 rounds that end it, 3 in 9 fell the hero."""
    assert attempt(2, 1 / 3, 1, 2) == pytest.approx((1 - (4 / 9) ** 2, 1 + 4 / 9))
    assert battle(1, 1 / 3, 1, 1, 1) == pytest.approx((3 / 5, 3 / 5))


def test_it_escapes_on_its_last_hp_and_fights_on_when_it_is_winning():
    for hp, wounds, hits, wanted in ((2, 1, 0, "escape"), (4, 0, 3, "pass")):
        game = start("turn", hero(hp=hp), lying("hill_ogre"))
        score(game, wounds, hits)
        assert advice(game.expect("escape")) == wanted


def test_it_calls_on_fate_for_the_success_that_decides_and_not_for_a_spare_one():
    for scored, wanted in ((2, "fate token"), (3, "pass")):
        game = start("turn", hero(fate=4, ap=1, rumours=["devil"]), lying("remote_town"))
        score(game.choose("confront remote_town sneak"), scored)
        assert advice(game.expect("after_roll")) == wanted


def test_it_puts_off_a_hopeless_assault_until_time_runs_out():
    weak = champion(race="elf", hero_class="priest")
    assert not advice(start("turn", weak)).startswith("assault")
    assert advice(start("turn", weak, table_with(day=25))) == "assault prince_of_ruin"


def test_it_rests_before_it_assaults():
    assert advice(start("turn", champion(hp=7, assets=["gilded_sword"]))) == "rest"
    assert advice(start("turn", champion(assets=["gilded_sword"]))) == "assault prince_of_ruin"


def test_it_does_not_spend_its_last_hp_on_a_night_in_gloom():
    game = start("turn", hero(hp=1, ap=1), lying("remote_town"), gk.place_gloom("old_wood"))
    assert advice(game).startswith("move")
