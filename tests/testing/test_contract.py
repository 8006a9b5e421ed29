"""`check_game` passes a sound game, and catches each way of breaking the contract."""

from threading import Lock

import pytest
from attrs import evolve

from tabletop_engine.testing import ContractError, check_game
from tabletop_engine.testing.lint import lint_rules

from . import faulty


def test_a_sound_game_passes():
    coverage = check_game(faulty.spec())
    assert (coverage.games, coverage.skipped, coverage.unseen_endings) == (4, [], [])


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("shared list", "differs from the stepped one.*played"),
        ("leak in an event", "A leak.*events"),
        ("leak in the state", "A leak.*notes"),
        ("skipped question", "A leak.*dealt again"),
        ("skipped after a roll", "A leak.*after the next roll"),
        ("secret in a local", "A leak.*outlives a re-deal"),
        ("module state", r"notes\[0\]"),
        ("global random", "global `random`"),
        ("twice listed", "not distinct"),
        ("not in the catalogue", "not in the catalogue"),
    ],
)
def test_a_broken_game_is_caught(fault, message):
    with pytest.raises(ContractError, match=message):
        check_game(faulty.spec(fault))


def test_set_order_shows_in_a_fresh_process():
    with pytest.raises(ContractError, match="fresh process"):
        check_game(faulty.spec("set order"))


def test_a_game_that_never_ends_is_caught():
    with pytest.raises(ContractError, match="None of 4 games ended"):
        check_game(faulty.spec("never ends"), max_decisions=30)


def test_a_game_that_cannot_leave_the_process_says_what_was_skipped():
    lock = Lock()
    held = evolve(faulty.spec(), evaluate=lambda at: [0.5 + lock.locked()] * 2)
    assert "Not played in fresh processes: cannot pickle" in str(check_game(held))


def test_the_lint_finds_what_rule_code_must_not_do(tmp_path):
    lines = [
        "import random",
        "def f(ctx):",
        "    global x",
        "    for a in {1, 2}: pass",
        "    try: ctx.ask()",
        "    except: pass",
        "    with open('f'): ctx.roll()",
        "    with ctx.scope(1): ctx.roll()",
    ]
    (tmp_path / "rules.py").write_text("\n".join(lines))
    assert sorted(fault.split(": ")[0] for fault in lint_rules([tmp_path / "rules.py"])) == [
        f"rules.py:{n}" for n in (1, 3, 4, 5, 7)
    ]
