"""A model fits a game for as long as the game's `version` stays the same."""

import json
from hashlib import blake2b

import pytest

import tabletop_engine as tt
from tests.released import SAMPLES


def fingerprint(name):
    """Of the labels of the observation and of the actions, in every variant."""
    games = (tt.new_game(name, 0, **options) for options in tt.new_game(name).rules.spec.variants)
    labels = [[game.view(0).encode().layout.labels, [*map(str, game.catalogue)]] for game in games]
    return blake2b(json.dumps(labels).encode(), digest_size=8).hexdigest()


@pytest.mark.parametrize("name", tt.list_games())
def test_the_version_rises_when_observations_or_action_ids_change(name):
    """Raise `version`, pin it in versions.json, and say in the changelog to train again."""
    pinned = json.loads((SAMPLES / "versions.json").read_text(encoding="utf-8"))[name]
    assert pinned.get(str(tt.new_game(name).rules.spec.version)) == fingerprint(name)
