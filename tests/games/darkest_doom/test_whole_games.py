"""The contract, the ledger, a playthrough for each ending, and the long sweeps."""

import inspect
import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings

import tabletop_engine as tt
from tabletop_engine.core import Features
from tabletop_engine.games import darkest_doom as dd
from tabletop_engine.games.darkest_doom.rules import harm
from tabletop_engine.testing import (
    RuleFailure,
    check,
    check_game,
    check_golden,
    check_ledger,
    check_windows,
    explore,
    positions,
    table_with,
)

from . import properties
from .properties import the_dead_are_reborn_at_home
from .table import (
    LEADER_CARD,
    absorbed,
    allied,
    creature,
    empty_bag,
    filaments,
    guardian,
    next_cards,
    rival,
    start,
)

HERE = Path(__file__).parent


def test_every_ledger_entry_is_proved():
    check_ledger("darkest_doom", HERE)


def test_the_contract():
    assert not check_game("darkest_doom", every=150).skipped


@pytest.mark.parametrize("games", [6, pytest.param(120, marks=pytest.mark.tabletop_sweep)])
def test_the_properties(games):
    assert len(properties.ALL) == 21
    check("darkest_doom", *properties.ALL, games=games, variants=True)


def test_no_choice_is_lost():
    assert check_windows("darkest_doom", steps=8, seed=1, variants=True).moves_tried.total() > 20


def easy_absorption(folder):
    """A pack in which a frail Leader of the Hunt comes every night, and its card is one of four.

    Equipment has no limits, so that the Leader is soon killed.
    """
    content = tt.new_game("darkest_doom").content
    evolve = '{ type = "evolve_creatures" }'
    night = f'symbols = [{{ kind = "creatures" }}, {{ kind = "pools" }}]\ndo = [{evolve}, {evolve}]'
    lines = [f"[events.{card}]\n{night}" for card in content.events]
    lines += [f"[contamination.contamination_{n}]\nremove = true" for n in range(4, 40)]
    frail = "leader = { attacks = 1, harm_supply = 1 }"
    lines += [f"[creature_attacks.{card}]\n{frail}" for card in content.creature_attacks]
    equipment = (dd.GAME.folder / "content" / "equipment.toml").read_text()
    equipment = re.sub(r"^ability\.limit.*\n", "", equipment, flags=re.M)
    lines.append(re.sub(r"^\[(\w+)\]", r"[equipment.\1]", equipment, flags=re.M))
    (folder / "pack.toml").write_text("\n".join(lines))
    return folder / "pack.toml"


@pytest.mark.tabletop_sweep
def test_the_contract_holds_for_absorbed_and_eliminated_players(tmp_path):
    coverage = check_game(
        "darkest_doom", games=6, seed=12, every=300, content=easy_absorption(tmp_path)
    )
    assert coverage.events["Absorbed"] and coverage.events["Eliminated"]


def test_the_invariants_hold_in_a_game_whose_player_is_absorbed_and_eliminated(tmp_path):
    content = easy_absorption(tmp_path)
    coverage = check("darkest_doom", games=1, seed=17, variants=True, content=content)
    assert coverage.events["Absorbed"] and coverage.events["Eliminated"]


@pytest.mark.parametrize("face_up", [True, False])
def test_a_table_with_absorbed_and_eliminated_players_is_saved_sampled_and_shown(face_up):
    table = (
        absorbed(0, "green_plain"),
        guardian("", "contamination_5"),
        rival(role="eliminated", zone=""),
    )
    game, luck = start("nightfall", *table, seed=0, face_up_decks=face_up), Random(0)
    asked = set()
    while game.decision.kind != "action":
        action, seat = luck.choice(game.legal_actions()), game.decision.seat
        asked.add(seat)
        for view in map(game.view, (0, 1)):
            view._write(plainly := Features())
            assert view.encode().parts == plainly.parts and view.describe() and view.svg()
            sample = view.sample(0)
            sample.check_invariants()
            assert sample.view(view.seat).state == view.state
        opened = tt.loads(tt.dumps(game))
        assert (opened.state, opened.decision) == (game.state, game.decision)
        game.apply(action)
    assert 0 in asked and 1 not in asked


@settings(max_examples=15, deadline=None, derandomize=True, database=None)
@given(positions("darkest_doom"))
def test_the_properties_hold_from_any_table(game):
    assert all(each.marked_stat for each in game.state.guardians if each.quest)
    explore(game, *properties.ALL, decisions=40)


LAST_NIGHT = table_with(round=8)
STONES = guardian(
    "green_mountain", "reaper#1", "reaper#2", "black_feathers#2", relics=("stone",) * 3
)
CHAMPION = guardian("green_lake", melee=6, health=7, relics=("lantern",) * 3)
DUEL, SOLO = {"players": 2}, {"bot_guardians": 1}
GOLDENS = {
    "high_priest": (
        "nightfall_turns",
        DUEL,
        [LAST_NIGHT, guardian("green_lake", "signal_fire_green"), allied(1, green=2)],
    ),
    "mosh": ("dawn_turns", DUEL, [STONES, next_cards("contamination_1")]),
    "priestess": ("dawn_turns", DUEL, [table_with(round=7), CHAMPION]),
    "darkness": (
        "creatures",
        DUEL,
        [LAST_NIGHT, empty_bag, creature("path"), filaments(3, grey_citadel=2)],
    ),
    "leader": (
        "dawn_turns",
        DUEL,
        [
            table_with(round=7),
            guardian("", LEADER_CARD, melee=8, health=8, relics=("lantern",) * 2, spectre=2),
            rival("orange_temple", ap=0),
            creature("green_lake", "leader"),
            filaments(3, green_citadel=0),
        ],
    ),
    "no_guardian": (
        "creatures",
        DUEL,
        [LAST_NIGHT, absorbed(0, "path"), rival(role="eliminated", zone="")],
    ),
    "bot_high_priest": ("nightfall_turns", SOLO, [LAST_NIGHT, allied(1, green=6, grey=6)]),
    "bot_priestess": ("dawn_turns", SOLO, [table_with(round=7), next_cards("bot_4")]),
    "eliminated": (
        "dawn_turns",
        SOLO,
        [
            table_with(round=7),
            absorbed(0, "green_citadel"),
            next_cards("wanted_5", "bot_4", "fangs_of_dread", "fangs_of_rust"),
        ],
    ),
}


@pytest.mark.parametrize("ending", dd.GAME.endings)
def test_a_golden_playthrough_of_each_ending(ending):
    at, options, arrangements = GOLDENS[ending]

    def arrange(state):
        for each in arrangements:
            each(state)

    game = check_golden(
        HERE / "golden" / f"{ending}.txt", "darkest_doom", 1, arrange, at, **options
    )
    assert game.result.ending == ending


class Idler:
    """Ends every turn at once, and passes whenever it can."""

    def choose(self, view):
        return view.legal_actions()[-1]


def results(bots, games, **options):
    for seed in range(games):
        game = tt.new_game("darkest_doom", seed=seed, **options)
        yield game, tt.play(game, bots)


def test_idle_players_usually_fall_to_the_darkness():
    assert Counter(result.ending for _, result in results(Idler(), 40))["darkness"] > 20


@pytest.mark.tabletop_sweep
def test_two_thousand_mixed_games():
    coverage = check("darkest_doom", games=2000, variants=True)
    assert not coverage.unseen_cards
    assert not coverage.endings["truncated"]
    assert set(coverage.unseen_endings) <= {"leader", "no_guardian", "eliminated"}


@pytest.mark.tabletop_sweep
def test_no_guardian_or_colour_dominates_and_four_endings_occur():
    endings, wins, won = Counter(), Counter(), 0
    for game, result in results("heuristic", 1000):
        endings[result.ending] += 1
        won += bool(result.winners)
        wins.update(trait for seat, trait in dd.GAME.traits(game) if seat in result.winners)
    assert endings.keys() >= {"high_priest", "mosh", "priestess", "darkness"}
    assert max(wins.values()) <= 0.35 * won


@pytest.mark.tabletop_sweep
def test_the_heuristic_beats_random_play():
    won = [r.winners for _, r in results(["heuristic", *["random"] * 3], 400) if r.winners]
    assert sum(0 in winners for winners in won) >= 0.6 * len(won)
    solo = {
        bot: sum(bool(r.winners) for _, r in results(bot, 400, players=1))
        for bot in ("heuristic", "random")
    }
    assert 280 <= solo["heuristic"] <= 380 and solo["random"] < 40


def test_the_test_printed_for_a_rebirth_with_full_harm_fails_only_with_that_fault(monkeypatch):
    right = "1 if contaminated(ctx, temple) else guardian.health"
    source, faulty = inspect.getsource(harm.die), dict(vars(harm))
    assert right in source
    exec(source.replace(right, "guardian.health"), faulty)
    pasted = {"the_dead_are_reborn_at_home": the_dead_are_reborn_at_home}
    with monkeypatch.context() as patch:
        patch.setattr(harm.die, "__code__", faulty["die"].__code__)
        with pytest.raises(RuleFailure) as raised:
            check("darkest_doom", the_dead_are_reborn_at_home)
        printed = raised.value.test
        assert "scenario(" in printed and "place_creature(" in printed
        exec(printed, pasted)
        with pytest.raises(AssertionError) as again:
            pasted["test_shrunk"]()
        assert "harm_supply" in str(again.traceback[-1].statement)
    pasted["test_shrunk"]()
