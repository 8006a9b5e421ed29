"""The text of a card is made of sentences, and leaves nothing out."""

import re

import pytest

import tabletop_engine as tt
from tabletop_engine.core import Card, Tagged
from tabletop_engine.core.base.records import find_all
from tabletop_engine.core.content.shape import annotated_fields
from tests.card_fields.claims import Claims
from tests.card_fields.places import cards_of, edited_everywhere, is_a
from tests.card_fields.values import changes

pytestmark = pytest.mark.parametrize("name", tt.list_games())
LIKE_DATA = re.compile(
    r"[\[\]{}_=]|\(s\)|\bNone\b|\b(True|False)\b|: [^.]*:|[a-z]: -?\d+[;,]|\s[,.]|  |\.\."
)


def cards(name):
    return [
        card for card in cards_of(tt.new_game(name, 0).content).values() if isinstance(card, Card)
    ]


def test_each_card_reads_as_sentences(name):
    odd = [
        f"{card.id}: {card.text}"
        for card in cards(name)
        if LIKE_DATA.search(card.text) or not re.fullmatch(r'[A-Z\d+"].*[.!?]"?', card.text)
    ]
    assert odd == []


def test_each_figure_of_a_card_shows_in_its_text(name):
    claims, silent = Claims(name, tries=0), []
    for place in claims.places:
        if (
            place.keys[0][1] is not None
            and not claims.is_excused(place.name)
            and not is_a(place.hint, Tagged)
        ):
            each = [*changes(claims.content, place.owner, place.path[-1]).values()]
            drafts = [place.written(claims.cards, change) for some in each for change in some]
            is_on_a_card = any(drafts) or len(place.path) == 1
            if is_on_a_card and not any(
                new.text != claims.cards[key].text for d in drafts for key, new in d.items()
            ):
                silent.append(place.name)
    assert silent == []


def test_each_figure_of_an_effect_shows_in_its_text(name):
    content, silent = tt.new_game(name, 0).content, []
    records = [*find_all(Tagged, content)]
    for kind in dict.fromkeys(map(type, records)):
        alike = [each for each in records if type(each) is kind]
        for field in annotated_fields(kind):
            edits = [change for some in changes(content, kind, field).values() for change in some]
            edits += [lambda old: "other"] * (annotated_fields(kind)[field] is str)
            pairs = ((old, edited_everywhere(old, kind, field, e)) for old in alike for e in edits)
            if not any(new.text != old.text for old, new in pairs):
                silent.append(f"{kind.tag}.{field}")
    assert silent == []
