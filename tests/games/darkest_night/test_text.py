"""What a card says is what it does."""

import pytest

import tabletop_engine as tt
from tabletop_engine.core import Modifier
from tabletop_engine.games.darkest_night.cards.words import effect_of

from .table import pack


@pytest.mark.parametrize(
    ("card", "words"),
    [
        ("powers.vanish", "elude with 2 dice. If you roll at least 2 successes, gain 1 Secrecy"),
        ("powers.reckless_abandon", "If you roll at most 1 success, lose 1 Grace."),
        ("powers.eavesdrop", "As an action, you may spend 1 Secrecy to search with 2 dice."),
        ("powers.scouts", '"you" are any hero there'),
        ("artifacts.ghost_mail", "share their limit"),
        ("events.dead_servant", "at 0 to 2, combat the Dread; at 3 to 4, combat the Archer; at 5"),
        ("events.latent_spell", "either do nothing, or spend 1 Grace and roll a die"),
        ("monsters.scout", "It cannot be fought. Its awareness is 5. If you fail, lose 1 Secrecy."),
        ("blights.unholy_aura", "Where it stands, you roll 1 fewer die when fighting."),
        ("blights.desecration", "Wherever it stands"),
        ("blights.confusion", "The box has 3."),
        ("powers.blessing_of_wisdom", '"you" are the target'),
        ("powers.charge", "Knight's starting tactic power. As a tactic"),
        ("events.close_call", "on 5 or more, do nothing"),
    ],
)
def test_a_cards_text(card, words):
    section, name = card.split(".")
    assert words in getattr(tt.new_game("darkest_night").content, section)[name].text


@pytest.mark.parametrize(
    ("modifier", "words"),
    [
        (Modifier("fight_dice", 1, maximum=3), "dice when fighting gets +1 and is at most 3"),
        (Modifier("event_cards", 1, maximum=3), "gets +1 and is at most 3"),
        (Modifier("may_pray", 1, maximum=3), "gets +1 and is at most 3"),
        (Modifier("no_grace_gain", -1), "it is no longer so that you cannot gain Grace"),
    ],
)
def test_an_unusual_modifier_says_all_that_it_does(modifier, words):
    assert effect_of(modifier).endswith(words)


def test_a_text_says_nothing_that_does_not_apply():
    content = tt.new_game("darkest_night").content
    assert "share" not in content.artifacts["blood_ring"].text
    assert "0" not in effect_of(Modifier("fight_dice"))


def test_an_artifact_names_its_family():
    game = tt.new_game("darkest_night", content=pack("artifacts.blood_ring", 'family = "oath"'))
    assert "of the Oath family" in game.content.artifacts["blood_ring"].text
