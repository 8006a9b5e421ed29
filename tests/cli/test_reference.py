"""The reference of what there is to test."""

import pytest

import tabletop_engine as tt
from tabletop_engine.cli.reference import reference_page


def test_events_have_their_fields_and_meaning(run):
    assert run("rules light_in_the_dark --events jumps").split("\n")[:2] == [
        "Jumped  (over: str, space: str)",
        "    The Hero jumps over an Enemy or a Sick Village.",
    ]
    assert "Rolled  (die: str" in run("rules light_in_the_dark --events")
    assert "Nothing in" in run("rules light_in_the_dark --events teleport", status=1)


def test_phases_are_a_tree(run):
    lines = run("rules light_in_the_dark --phases").split("\n")
    assert "      move_action  (repeats, only if needed)" in lines
    assert (
        lines.index("game  (repeats)") < lines.index("  round  (repeats)") < lines.index("    hero")
    )


@pytest.mark.parametrize("name", tt.list_games())
def test_the_page_has_every_event_phase_field_and_value(name):
    game = tt.new_game(name, 0)
    spec, page = game.rules.spec, reference_page(game.rules.spec)
    fields = [field.name for field in game.state.__attrs_attrs__]
    names = [*(kind.__name__ for kind in spec.events), *spec.schedule.plans, *spec.values, *fields]
    assert [each for each in names if f"`{each}`" not in page] == []


def test_the_page_has_helpers_queries_and_notes_on_fields():
    page = reference_page(tt.new_game("light_in_the_dark", 0).rules.spec)
    helpers, _, queries = page.partition("## Arranging")[2].partition("## Queries")
    assert "| `place_enemy` | `state, kind, at` | Put an Enemy" in helpers
    assert "| `rounds_left` | `at` |" in queries and "place_enemy" not in queries
    assert "| `villages` | `tuple[str, ...]` | The Sick Villages. |" in page
