"""The box, and what a pack may and may not do to it."""

from collections import Counter

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darkest_doom as dd
from tabletop_engine.testing import check

from .table import (
    PACK,
)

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
    assert "target: suffer 3 Harm (target: figure within 3)" in CONTENT.spells["crimson_lance"].text
    assert all(len(card.pools) == 6 for card in CONTENT.map_events.values())


def test_the_map_treats_the_colours_alike():
    nx = pytest.importorskip("networkx")
    graph = nx.Graph({zone.id: zone.neighbours for zone in CONTENT.zones.values()})
    assert (len(graph), graph.number_of_edges(), nx.diameter(graph)) == (39, 66, 8)
    steps = dict(nx.all_pairs_shortest_path_length(graph))
    assert all(dict(CONTENT.board.distances(zone)) == steps[zone] for zone in graph)
    assert len({tuple(sorted(steps[f"{colour}_temple"].values())) for colour in dd.COLOURS}) == 1


def load(tmp_path, text):
    (tmp_path / "pack.toml").write_text(text)
    return tmp_path / "pack.toml"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('[zones.monolith]\nneighbours = ["path", "green_lake"]', "Path alone"),
        ('[zones.green_lake]\nterrain = "path"', "only one of its terrain"),
        ('[zones.green_temple]\ncolour = "grey"', "each colour needs"),
        (
            '[zones.isle]\nname = "Isle"\norigin = "original"\nterrain = "lake"\n'
            "neighbours = []\nposition = [0, 0]",
            "connected",
        ),
        (
            '[map_events.map_1]\npools = ["path", "path"]\ncreatures = ["path", "path"]',
            "(?s)at most 6.*different Zones",
        ),
        ('[quests.signal_fire_green]\nzone = "monolith"', "nothing goes to monolith"),
        (
            "".join(f'[wanted.wanted_{n}]\nzone = "path"\n' for n in range(1, 31)),
            "7 different Zones",
        ),
        ("[tracks]\ndifficulty = [3]\naction_points = 0", "(?s)8 numbers.*action_points"),
        ("[contamination.contamination_1]\nleader = true\nsymbols = []", "(?s)exactly one.*give 5"),
        ("[guardians.roana]\nremove = true", "at least 4"),
        ("[guardians.roana]\nmelee = 9", "1 to 8"),
        ("[equipment.longbow]\ndecay = 0\ncost = { coins = -1 }", "(?s)below 0.*1 Decay"),
        ("[encounters.old_librarian]\ncost = { ap = 0 }", "(?s)costs AP.*for ever"),
        ('[spells.reaper]\nkind = "ranged"', "not those of a ranged Spell"),
        (
            '[traps.tar_pit]\nability = { when = "harm", target = "figure", '
            'do = [{ type = "move", steps = 1 }, { type = "harm", amount = 1 }] }',
            "(?s)Trap cards.*moving yourself.*no target.*deals none",
        ),
        (
            '[events.black_rain]\nsymbols = [{ kind = "temple" }]\n'
            'modifiers = [{ value = "luck" }]',
            "(?s)have a colour.*battle_dice",
        ),
        ("[bot_cards.bot_1]\nrows = []", "begin at round 1"),
        ('[creature_attacks.claws_of_dread]\necho = [{ type = "move", steps = 1 }]', "mid-move"),
        (
            '[wanted.reaper]\nname = "Reaper"\norigin = "original"\nzone = "path"',
            "two kinds of record",
        ),
    ],
    ids=lambda value: value[:24],
)
def test_unplayable_content_is_refused_with_its_cause(tmp_path, text, problem):
    with pytest.raises(tt.ContentError, match=problem):
        tt.new_game("darkest_doom", content=load(tmp_path, text))


def test_whole_games_follow_a_pack():
    assert check("darkest_doom", games=2, content=PACK, players=1).cards["plain_map"]
