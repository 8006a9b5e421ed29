"""Every game explains itself. `python -m tests.words` does the same over more games."""

import pytest

import tabletop_engine as tt
from tests.words import survey


@pytest.mark.parametrize("name", tt.list_games())
def test_each_option_has_a_line_of_its_own_and_a_decision_fits(name):
    variants = tt.new_game(name).rules.spec.variants
    found = survey(name, range(max(4, len(variants))), every=25, most=400)
    assert not found.faults
    assert found.share("fits") >= 0.95 and found.share("short_briefing") >= 0.95
