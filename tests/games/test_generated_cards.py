"""A seeded sample of `python -m tests.card_fields`, and of `tests.lost_choices --generated`."""

from random import Random

import pytest

import tabletop_engine as tt
from tabletop_engine.games.light_in_the_dark.vocabulary.effects import Poison
from tabletop_engine.testing import check_windows
from tests.card_fields.claims import Claims
from tests.card_fields.trials import IGNORED, PLAYS
from tests.lost_choices import generated_pack

every_game = pytest.mark.parametrize("name", tt.list_games())


@every_game
def test_what_a_card_says_changes_play_or_is_refused(name):
    claims = Random(0).sample([*Claims(name, tries=1000).all().items()], 6)
    assert [claim for claim, tried in claims if not tried().is_sound] == []


def test_an_effect_that_does_nothing_is_found(monkeypatch):
    def verdict():
        return Claims("light_in_the_dark", tries=40).all()["items.options: poison"]().says

    assert verdict() == PLAYS
    monkeypatch.setattr(Poison, "apply", lambda self, ctx, on: None)
    assert verdict() == IGNORED


@every_game
def test_no_choice_is_lost_with_generated_cards(name):
    assert check_windows(name, steps=1, seed=0, content=generated_pack(name, 0)).decisions
