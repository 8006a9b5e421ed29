"""`weights`, `tune` and `train`, and bots that are given a file."""

from pathlib import Path

LIGHT, BET = "light_in_the_dark", "tests.bots.test_learning:BET"


def test_the_weights_are_listed_with_their_meanings(run):
    assert "item_token" in (output := run(f"weights {LIGHT}")) and "An Item token" in output
    assert "declares no weights" in run(f"weights {LIGHT} --bot random", status=1)


def test_tuned_weights_are_written_and_played(run):
    assert "--bots heuristic@w.toml" in run(f"tune {BET} w.toml --games 200 --rounds 1")
    output = run(f"simulate {BET} --games 60 --bots heuristic@w.toml --compare heuristic")
    assert "heuristic@w.toml won 5" in output or "heuristic@w.toml won 4" in output
    assert "is there already" in run(f"tune {BET} w.toml", status=2)
    assert "which is an input" in run(
        f"simulate {BET} --bots heuristic@w.toml --csv w.toml", status=2
    )
    assert "nothing is written" in run(f"tune {BET} idle.toml --games 20 --only idle")
    assert not Path("idle.toml").exists()


def test_a_model_is_trained_on_workers_and_searches(run):
    assert "log loss" in run(f"train {LIGHT} --games 16 --generations 1 --workers 2")
    run(f"simulate {LIGHT} --games 1 -o max_decisions=5 --bots search@{LIGHT}-value.json")
    assert "Cannot read the model" in run(f"simulate {LIGHT} --bots search@none.json", status=1)
