"""`simulate --by-card` and `--vary content`."""

import csv
import json
from pathlib import Path

import tabletop_engine as tt

LIGHT = "light_in_the_dark"
FILES = "--csv g.csv --json g.json --html g.html"


def test_every_output_has_the_table_of_cards(run):
    output = run(f"simulate {LIGHT} --games 6 --by-card {FILES}")
    mix = tt.simulate(LIGHT, games=6, by_card=True).by_card["herb_mix"]
    assert "herb_mix" in output and "association, not cause" in output
    with open("g-cards.csv", encoding="utf-8") as file:
        row = next(row for row in csv.DictReader(file) if row["card"] == "herb_mix")
    assert [int(row[n]) for n in ("drawn", "used", "games_with")] == [
        mix.drawn,
        mix.used,
        mix.with_it.games,
    ]
    assert mix.to_dict() in json.loads(Path("g.json").read_text())["reports"][0]["by_card"]
    page = Path("g.html").read_text()
    assert f"<td>herb_mix</td><td>{mix.drawn}</td>" in page and "association, not cause" in page


def test_a_resumed_run_has_the_counts_of_a_whole_one(run):
    run(f"simulate {LIGHT} --games 6 --by-card --csv whole.csv")
    run(f"simulate {LIGHT} --games 3 --by-card --csv g.csv")
    run(f"simulate {LIGHT} --games 6 --by-card --csv g.csv --resume")
    assert Path("g-cards.csv").read_text() == Path("whole-cards.csv").read_text()


def test_varying_the_content_gives_the_difference(run):
    for name, strength in (("a", 6), ("b", 1)):
        Path(f"{name}.toml").write_text(f"[items.herb_mix]\nstrength = {strength}")
    expected = tt.compare_content(LIGHT, "a.toml", "b.toml", games=8)
    output = " ".join(
        run(f"simulate {LIGHT} --games 8 --vary content=a.toml,b.toml {FILES}").split()
    )
    assert expected.summary in output and expected.what_more_would_show in output
    assert json.loads(Path("g.json").read_text())["differences"] == [expected.findings()]
    assert expected.summary in Path("g.html").read_text()
    assert "and built-in won" in run(f"simulate {LIGHT} --games 1 --vary content=a.toml")


def test_what_cannot_be_done_is_refused_before_any_game(run):
    Path("items.csv").write_text("id,strength\nherb_mix,1")
    assert "neither" in run(f"simulate {LIGHT} --by-card --compare random", status=2)
    assert "different packs" in run(f"simulate {LIGHT} --vary content=a,a", status=2)
    assert "an input" in run(f"simulate {LIGHT} --vary content=items.csv --csv items.csv", status=2)
