"""The heuristic judges a card by what it does, and makes the plays that win games."""

import re

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darkest_doom as dd
from tabletop_engine.games.darkest_doom.bot.arms import reserves
from tabletop_engine.games.darkest_doom.bot.keeping import worn_worth
from tabletop_engine.games.darkest_doom.bot.weights import Weights
from tabletop_engine.testing import table_with

from .table import (
    BLANKS,
    FAILS,
    SHIELD,
    SWORD,
    creature,
    duel,
    guardian,
    hunt,
    me,
    orders,
    rival,
    start,
    turn,
    wade,
    with_arms,
    worn,
)


def advice(game, **weights):
    return str(dd.HeuristicBot(**weights).choose(game.view(game.decision.seat)))


def follow(game, while_in):
    while not game.is_over and game.decision.kind in while_in:
        game.apply(advice(game))
    return game


def outcome(kind, **fields):
    return "{ " + ", ".join(f"{k} = {v!r}" for k, v in {"type": kind, **fields}.items()) + " }"


FAME = outcome("gain", track="fame", amount=6)
SHAME = outcome("lose", track="fame", amount=4)
GOOD = [
    FAME,
    outcome("gain_relic", relic="stone"),
    outcome("raise_stat", stat="wisdom", amount=2),
    outcome("lose", track="fame", amount=8, who="others"),
    f'{{ type = "either", first = [{SHAME}], second = [{FAME}] }}',
]
HARMFUL = [
    SHAME,
    outcome("harm", amount=9, who="you"),
    outcome("contaminate", amount=2),
    outcome("gain_moth"),
    outcome("gain", track="fame", amount=5, who="others"),
    outcome("corrupt", among="most"),
    f"{outcome('gain', track='coins')}, {SHAME}",
]
PLAYED = [
    ("spells", "kind = 'basic'"),
    ("spells", "kind = 'basic'\ncost = { mana = 2 }"),
    ("encounters", "cost = { ap = 1 }"),
    ("encounters", "cost = { ap = 2, coins = 1 }"),
]


def generated(outcomes):
    """A pack with each outcome on each kind of card, and the names of those to play and to use."""
    lines, played, used = [], [], []
    for do in outcomes:
        for deck, more in PLAYED:
            played.append(f"new_{len(lines)}#1")
            lines.append(f"[{deck}.new_{len(lines)}]\n{more}\nability.do = [{do}]")
        used.append(f"new_{len(lines)}#1")
        lines.append(f"[equipment.new_{len(lines)}]\ndecay = 2\nability.do = [{do}]")
    return "\n".join(f"{each}\nname = 'New'\nfaces = ['moon']" for each in lines), played, used


CARDS, PLAY, USE = generated(GOOD + HARMFUL)
ADDED = tt.Pack("generated.toml", CARDS)
CASES = [(card, n < 4 * len(GOOD)) for n, card in enumerate(PLAY)]
WORN = [(card, n < len(GOOD)) for n, card in enumerate(USE)]


@pytest.fixture(scope="module")
def added():
    return tt.variant(dd.GAME, "generated", content=ADDED)


def test_a_good_card_is_played_and_a_harmful_one_is_not(added):
    for card, is_good in CASES:
        game = turn(guardian("", card, coins=3), game=added)
        assert f"play {card}" in game.labels
        assert (advice(game) == f"play {card}") == is_good, game.content.supplies[card].text


def test_good_equipment_is_worn_and_used_and_harmful_equipment_is_not(added):
    for card, is_good in WORN:
        held, on = turn(guardian("", card), game=added), guardian(equipment=worn(card))
        assert (advice(held) == f"play {card}") == is_good, held.content.supplies[card].text
        assert (advice(turn(on, game=added)) == f"use {card}") == is_good


def test_a_good_card_is_drawn_and_a_harmful_one_is_discarded(added):
    good, harmful = PLAY[0], PLAY[-1]
    tops = dd.stack_deck(good, "oak_buckler#1", "tar_pit#1", "pedlar#1")
    assert advice(start("supplies", tops, game=added, seed=0)) == "draw spells"
    hand = guardian("green_forest", good, harmful, PLAY[4])
    assert advice(turn(hand, game=added).choose("forage")) == f"discard {harmful}"


@pytest.mark.parametrize(
    ("when", "do", "is_used"),
    [
        ("after_roll", outcome("add_symbols", symbols=["sword", "dawn"]), True),
        ("after_roll", outcome("change_foe", harm_supply=1), False),
        ("after_roll", FAME, True),
        ("before_roll", outcome("add_dice", count=4), True),
        ("before_roll", outcome("add_dice", count=-1), False),
        ("before_roll", outcome("change_foe", attacks=3), False),
    ],
)
def test_a_battle_card_is_played_only_if_it_helps(when, do, is_used):
    card = f"[spells.reaper]\ncost = {{}}\nability = {{ when = '{when}', do = [{do}] }}"
    rolls = BLANKS if when == "after_roll" else ()
    game = hunt(guardian("", "reaper#2"), content=tt.Pack("p.toml", card), rolls=rolls)
    if game.decision.kind != when:
        game.choose("pass")
    assert (advice(game.expect(when, 0)) == "play reaper#2") == is_used


def test_a_reward_and_a_trap_are_judged_by_what_they_do():
    lines = ", ".join(f"{{ needs = 'melee', reward = [{do}] }}" for do in (SHAME, FAME))
    gift = outcome("gain", track="fame", amount=5, who="target")
    trap = f"[traps.tar_pit]\nability = {{ when = 'trap', do = [{gift}] }}"
    content = tt.Pack("p.toml", f"[achievements.scholars_errand]\nlines = [{lines}]\n{trap}")
    game = turn(guardian(achievements=orders("scholars_errand")), content=content)
    assert advice(game) == "claim scholars_errand 2"
    assert advice(game.choose("claim scholars_errand 2")) == "pass"
    for card, expected in (("tar_pit#1", "pass"), ("slander#1", "play slander#1")):
        game = turn(rival("", card, traps=("green_lake",)), content=content, rolls=FAILS)
        assert advice(game.choose("step green_lake").expect("trap", 1)) == expected


def test_a_game_with_every_card_renamed_is_the_same_game():
    lines = []
    for deck in ("equipment", "traps", "encounters", "spells", "achievements", "quests", "events"):
        text = (dd.GAME.folder / "content" / f"{deck}.toml").read_text()
        lines.append(re.sub(r"^\[(\w+)\]", rf"[{deck}.zz_\1]", text, flags=re.M))
        lines += [f"[{deck}.{old}]\nremove = true" for old in re.findall(r"^\[(\w+)\]", text, re.M)]

    def choices(**more):
        game = tt.new_game("darkest_doom", 3, log=True, players=2, **more)
        tt.play(game, "heuristic")
        return [each.label for each in game.events if isinstance(each, tt.core.Chose)]

    renamed = choices(content=tt.Pack("renamed.toml", "\n".join(lines)))
    assert sum(label.startswith("play zz_") for label in renamed) > 5
    assert [label.replace("zz_", "") for label in renamed] == choices()


HEAVY = (dd.Equipped("tainted_axe#1", 3), dd.Equipped("warhammer#1", 2))


def heavy(limit=""):
    return with_arms(limit, tainted_axe=[SWORD] * 2, warhammer=[SWORD] * 2)


def test_it_counts_each_decay_token_and_so_beats_the_priestess_in_the_first_round():
    """She has 8 Hearts and 3 more from the card. The Axe gives 6 Swords, and the Hammer 4."""
    game = turn(guardian("path", equipment=HEAVY), content=heavy(), rolls=(SWORD, SHIELD))
    assert follow(game, ("action", "before_roll", "after_roll")).result.ending == "priestess"


def test_with_our_own_arms_it_leaves_the_priestess_alone_in_the_first_round():
    """They give 4 Swords and the dice at most 2, and she has at least 10 Harm supply."""
    game = turn(guardian("path", equipment=HEAVY))
    assert "step winter_mountain" in game.labels and advice(game) != "step winter_mountain"


@pytest.mark.parametrize(("times", "swords"), [(1, 2 + 2), (2, 4 + 4), (5, 6 + 4)])
def test_it_counts_the_uses_that_both_a_limit_and_the_decay_allow(times, swords):
    game = turn(guardian(equipment=HEAVY), content=heavy(f"per = 'battle', times = {times}"))
    assert reserves(game, me(game)) == (swords, 0)


def test_it_does_not_count_on_a_use_that_is_spent():
    game = duel(guardian(equipment=HEAVY), rival(health=8), content=heavy("per = 'round'"))
    game.choose("use tainted_axe#1", "pass", "pass", "pick green_lodge")
    assert reserves(game, me(game)) == (2, 0)


def test_a_card_is_worth_less_to_wear_the_tighter_its_limit():
    def worth(limit):
        game = turn(guardian(equipment=HEAVY), content=heavy(limit))
        return worn_worth(game, Weights(), me(game), "tainted_axe#1")

    once_a_game, once_a_battle = worth("per = 'game'"), worth("per = 'battle'")
    assert once_a_game < once_a_battle < worth("") == pytest.approx(3 * once_a_game)


def test_it_spends_nothing_on_a_kill_that_is_out_of_reach():
    game = hunt(guardian(health=8, equipment=worn("notched_sword#1")), level="leader", rolls=BLANKS)
    assert me(follow(game, ("before_roll", "after_roll"))).equipment == worn("notched_sword#1")


def test_it_keeps_its_cards_in_a_check_that_they_cannot_save():
    assert advice(wade(guardian("", "reaper#1"), rolls=BLANKS * 2)) == "pass"


def test_it_gives_up_the_spectre_and_not_its_last_stone():
    held = {"relics": ("lantern", "stone", "stone"), "spectre": 1}
    game = turn(guardian("green_mountain", "signal_fire_green", **held), rolls=[9])
    assert advice(game.choose("complete_quest").expect("give_up_relic", 0)) == "remove spectre"


def test_it_keeps_coins_for_the_roll_of_a_stone():
    def with_a_quest_for(relic, stones):
        held = {"marked_relic": relic, "relics": ("stone",) * stones, "coins": 4}
        quest = {"quest_token": "green_forest"}
        cards = guardian("", "village_feast#1", "lost_pilgrim_green", **held, **quest)
        return advice(turn(cards))

    assert with_a_quest_for("stone", 2) != "play village_feast#1"
    assert with_a_quest_for("urn", 0) == "play village_feast#1"


def test_it_waits_for_better_cards_before_it_stakes_the_stones_unless_time_is_up():
    stones = guardian("path", "reaper#1", relics=("stone",) * 3)
    assert advice(turn(stones)) != "step monolith"
    assert advice(turn(stones), patience=0.05) == "step monolith"
    late = (stones, table_with(round=8), guardian("", "reaper#2", "twist_of_fate#1"), rival(fame=9))
    assert advice(start("nightfall_turn", *late)) == "step monolith"


def test_it_allies_before_it_travels_on():
    game = turn(guardian("green_citadel", fame=1, coins=5), creature("green_meadow"))
    assert "travel" in game.labels and advice(game) == "ally"


def test_it_sets_its_trap_on_the_monolith_when_a_rival_has_the_stones():
    game = turn(guardian("", "grave_robbers#1", coins=3), rival(relics=("stone",) * 3))
    assert advice(game.choose("set_trap")) == "pick monolith"
