"""The observation's parts say what they hold."""

import pytest

from .table import accursed, attacks, cards, foe, turn


def labelled(game, seat):
    observation = game.view(seat).encode()
    return dict(zip(observation.layout.labels, observation.flat(), strict=True))


def test_the_window_is_labelled_by_offsets_and_monsters_by_id():
    seen = labelled(attacks(0, foe("lurker", (3, 2), wounds=2), accursed(1, wounds=6)), 0)
    assert [label for label, n in seen.items() if n and "foes[" in label] == ["foes[1,-2]"]
    assert (seen["floor[-2,0]"], seen["floor[-3,0]"], seen["doors[0,-4]"]) == (1, 0, 1)
    assert seen["monster_wounds[lurker_1]"] == pytest.approx(2 / 100)
    assert seen["tracks[1][wounds]"] == pytest.approx(6 / 30)


def test_it_holds_what_a_decision_is_about():
    game = turn("lurker", accursed(0, (2, 4)), foe("lurker", (2, 3)), rolls=[6]).expect("defend")
    seen = labelled(game, 0)
    assert (seen["about[melee]"], seen["about_figure[lurker_1]"], seen["critical"]) == (1, 1, 1)


def test_every_label_survives_a_pack_that_adds_a_card():
    more = cards(consumables__tonic={"name": "Tonic", "price": 1})
    before, after = (set(labelled(attacks(0, content=each), 0)) for each in (None, more))
    assert before < after and "held[0][tonic]" in after
