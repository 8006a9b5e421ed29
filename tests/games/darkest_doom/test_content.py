"""The box."""

from collections import Counter

import pytest

import tabletop_engine as tt
from tabletop_engine.games.darkest_doom.cards import COLOURS

CONTENT = tt.new_game("darkest_doom").content
SUPPLIES = ("spells", "equipment", "traps", "encounters")


@pytest.mark.parametrize("deck", SUPPLIES)
def test_each_supplies_deck_is_varied_and_its_faces_are_even(deck):
    cards = getattr(CONTENT, deck).values()
    assert (
        len({card.ability for card in cards}) == len(cards) >= (40 if deck == "encounters" else 15)
    )
    assert all(len(set(card.faces)) == len(card.faces) for card in cards)
    assert set(Counter(face for card in cards for face in card.faces).values()) == {6, 7}


def test_the_other_decks_repeat_no_card_and_every_card_has_a_text():
    for deck in (
        "achievements",
        "creature_attacks",
        "events",
        "map_events",
        "targets",
        "bot_cards",
        "wanted",
    ):
        cards = getattr(CONTENT, deck).values()
        assert len({card.text for card in cards}) == len(cards)
    assert all(card.text for card in CONTENT.supplies.values())
    assert (
        "within 3 Zones, you may have the target suffer 3 Harm."
        in CONTENT.spells["crimson_lance"].text
    )
    assert all(len(card.pools) == 6 for card in CONTENT.map_events.values())


def test_the_map_treats_the_colours_alike():
    nx = pytest.importorskip("networkx")
    graph = nx.Graph({zone.id: zone.neighbours for zone in CONTENT.zones.values()})
    assert (len(graph), graph.number_of_edges(), nx.diameter(graph)) == (39, 66, 8)
    steps = dict(nx.all_pairs_shortest_path_length(graph))
    assert all(dict(CONTENT.board.distances(zone)) == steps[zone] for zone in graph)
    assert len({tuple(sorted(steps[f"{colour}_temple"].values())) for colour in COLOURS}) == 1
