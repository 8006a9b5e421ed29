"""The box, set-up and the variants, with the real cards."""

from collections import Counter
from itertools import product

import networkx as nx
import pytest

import tabletop_engine as tt
from tabletop_engine.games import light_in_the_dark as lid
from tabletop_engine.testing import scenario

from .table import (
    HIT,
    MISS,
    NAME,
    QUESTS,
    boss,
    box,
    card,
    fight,
    hero,
    rule,
    stats,
)

CONTENT = tt.new_game(NAME).content
PILES = [
    [q.id for q in CONTENT.quests.values() if q.tier == t] for t in ("starting", "middle", "end")
]


def explicit(*answers, **options):
    game = tt.new_game(NAME, chance="explicit", **options)
    for answer in answers:
        game.apply(answer)
    return game


def labels(game):
    return [str(action) for action in game.legal_actions()]


def set_up(first="00", drawn="wolf", sheet="warden"):
    return explicit(f"hero {sheet}", *QUESTS, first, drawn)


@rule("components.terrain")
def test_eighteen_terrain_cards_of_which_four_start_and_one_holds_the_boss():
    assert list(CONTENT.terrain) == [f"{number:02}" for number in range(18)]
    assert CONTENT.starting_terrain == ("00", "01", "02", "03")
    assert CONTENT.boss_terrain == "17"


@rule("components.cards", "components.enemy-tokens", "components.map-tokens")
def test_the_counts_of_cards_and_tokens():
    decks = (CONTENT.heroes, CONTENT.bosses, CONTENT.enemy_deck, CONTENT.item_deck, *PILES)
    assert [len(deck) for deck in decks] == [4, 4, 10, 17, 3, 3, 3]
    assert CONTENT.supply == {
        "wolf": 10, "bandit": 10, "giant": 5, "cultist": 5, "village": 10, "herb": 8, "item": 16,
    }  # fmt: skip


@rule("item.deck", "item.uses-per-kind")
def test_the_item_deck():
    assert {item.id: (item.copies, item.uses) for item in CONTENT.items.values()} == {
        "adrenaline_shot": (3, 1), "herb_mix": (3, 1), "basic_shield": (2, 1),
        "plantipore_poison": (2, 1), "dragon_shield": (1, 2), "torch_wand": (1, 1),
        "greater_torch_wand": (1, 2), "firesword": (1, 0), "warcharm": (1, 1),
        "greater_warcharm": (1, 2), "boots_of_speed": (1, 1),
    }  # fmt: skip


def graph_of(terrain):
    graph = nx.Graph(terrain.stretches)
    for name in graph:
        graph.nodes[name]["is"] = terrain.spaces[name].icon if name in terrain.spaces else name
    return graph


def test_each_terrain_card_has_its_own_road_graph():
    graphs = [graph_of(terrain) for terrain in CONTENT.terrain.values()]
    for graph in graphs:
        for name in graph:
            graph.nodes[name]["side"] = name if len(name) > 1 else ""
    assert len({nx.weisfeiler_lehman_graph_hash(g, node_attr="side") for g in graphs}) == 18


@pytest.mark.parametrize(
    ("number", "icon", "edges"), [*((f"0{n}", "start", 2) for n in range(4)), ("17", "boss", 4)]
)
def test_the_start_and_the_boss_reach_edges_without_a_village(number, icon, edges):
    graph = graph_of(CONTENT.terrain[number])
    kinds = dict(graph.nodes(data="is"))
    origin = next(name for name in graph if kinds[name] == icon)
    graph.remove_nodes_from([name for name in kinds if kinds[name] == "village"])
    assert (
        len(nx.node_connected_component(graph, origin) & {"north", "east", "south", "west"})
        >= edges
    )
    assert "enemy" not in [kinds[name] for name in graph[origin]]


def test_quests_span_the_score_table_and_never_waste_a_strength_icon():
    sets = [[CONTENT.quests[quest] for quest in each] for each in product(*PILES)]
    renown = [sum(quest.renown for quest in each) for each in sets]
    assert (min(renown), max(renown)) == (10, 24)
    assert all(sum(len(quest.strength_icons) for quest in each) <= 3 for each in sets)


def test_every_card_can_say_what_it_does():
    shield, sword = CONTENT.items["dragon_shield"], CONTENT.items["firesword"]
    assert shield.text.startswith("Use it 2 times to cancel 1 combat damage, or to push")
    assert sword.text == "You have +2 Strength in combat. The deck has 1 copy."
    assert "Heal 2 Villages and place 3 Terrain cards" in CONTENT.quests["spreading_sickness"].text
    assert CONTENT.terrain["17"].text.endswith("Its Terrain Strength is 1.")


@rule("setup.choose-hero", "setup.hero-crowns")
def test_the_player_picks_one_of_four_heroes():
    game = explicit()
    assert labels(game) == ["hero warden", "hero woodcutter", "hero huntress", "hero apothecary"]
    assert [each.crowns for each in CONTENT.heroes.values()] == [1, 2, 2, 3]
    assert set_up(sheet="huntress").state.hero.sheet == "huntress"


@rule("setup.starting-stats", "hero.three-stats")
@pytest.mark.parametrize("sheet", CONTENT.heroes.values(), ids=list(CONTENT.heroes))
def test_stats_begin_as_marked(sheet):
    assert stats(set_up(sheet=sheet.id)) == (sheet.health, sheet.speed, sheet.strength)
    assert list(sheet.top) == ["health", "speed", "strength"]


@rule("setup.quests")
def test_a_quest_is_drawn_from_each_pile_in_order():
    game = explicit("hero warden")
    for pile in PILES:
        assert (game.decision.seat, labels(game)) == (tt.CHANCE, pile)
        game.apply(pile[1])
    assert game.state.quests == tuple(pile[1] for pile in PILES)


@rule("setup.starting-terrain", "setup.terrain-deck")
def test_a_random_starting_card_is_the_map_and_the_rest_are_the_deck():
    assert labels(explicit("hero warden", *QUESTS)) == ["00", "01", "02", "03"]
    state = set_up("02").state
    assert (state.layout, state.hero.space) == ((("02", 0, 0),), "02.a")
    assert state.terrain_deck.cards == [f"{n:02}" for n in range(17) if n != 2]


@rule("setup.starting-tokens", "setup.supply-and-empty-hands")
def test_the_first_card_is_stocked_from_the_supply():
    state = set_up("02", "giant").state
    assert (state.herbs, state.items, state.villages) == (("02.b",), ("02.f",), ("02.e",))
    assert state.enemies == {"02.g": "giant"}
    assert Counter(CONTENT.supply) - Counter(state.supply) == Counter(
        ["herb", "item", "village", "giant"]
    )
    assert (state.hero.herbs, state.hero.items, state.renown, state.modifier) == (0, (), 0, 0)


@rule("setup.decks")
def test_the_three_decks_have_no_order_to_be_seen():
    state = set_up().view(0).state
    decks = (state.enemy_deck, state.item_deck, state.boss_deck)
    assert [(len(deck.pool), deck.top, deck.bottom) for deck in decks] == [
        (n, (), ()) for n in (9, 17, 4)
    ]
    odds = explicit("hero warden", *QUESTS, "00").decision
    assert dict(zip(map(str, odds.options), odds.odds, strict=True)) == {
        "cultist": 0.1, "giant": 0.2, "bandit": 0.3, "wolf": 0.4,
    }  # fmt: skip


@rule("setup.first-action", "setup.time-marker")
def test_play_opens_with_the_first_move_action():
    game = set_up()
    assert (game.state.round, game.state.moves_left, game.decision.kind) == (1, 2, "move")
    assert lid.time_marker(game) == (CONTENT.quests[QUESTS[0]], 1)


@rule("setup.time-marker")
def test_an_icon_on_the_first_space_does_nothing():
    changes = "[quests.into_the_woods]\nstrength_icons = [1]"
    game = tt.new_game(NAME, seed=0, hero="warden", quests=QUESTS, content=box(changes=changes))
    game.check_invariants()
    assert game.state.modifier == 0


@rule("setup.boss-packet", "setup.boss-packet-bottom")
def test_the_boss_card_is_as_likely_to_be_any_of_the_last_five():
    chances, unseen = [], 1.0
    for placed in range(1, 18):
        row = [card(f"{number:02}", number, 0) for number in range(1, placed)]
        game = scenario(NAME, [*row, hero(f"{placed - 1:02}.east")])
        game.choose("explore").expect("draw")
        here = dict(zip(game.labels, game.decision.odds, strict=True)).get("17", 0)
        chances.append(unseen * here)
        unseen *= 1 - here
    assert chances == pytest.approx([0] * 12 + [0.2] * 5)


@rule("variant.choose-quests")
def test_choose_your_destiny():
    game = explicit("hero warden", choose_your_destiny=True)
    for pile in PILES:
        assert (game.decision.seat, labels(game)) == (0, [f"quest {quest}" for quest in pile])
        game.apply(f"quest {pile[2]}")
    assert game.state.quests == tuple(pile[2] for pile in PILES)


@rule("variant.campaign-first-game")
def test_a_campaign_opens_with_the_easiest_quests_and_the_player_settles_ties():
    assert explicit("hero warden", campaign=True, choose_your_destiny=True).state.quests == QUESTS
    tied = box(changes="[quests.first_remedy]\nrenown = 2")
    game = explicit("hero warden", campaign=True, content=tied)
    assert labels(game) == ["quest into_the_woods", "quest first_remedy"]


@rule("variant.campaign-steps")
@pytest.mark.parametrize("seed", range(6))
def test_a_campaign_is_an_easy_a_moderate_and_a_hard_game(seed):
    game = tt.new_game(NAME, seed=seed, campaign=True)
    result, records = tt.play(game, "heuristic" if seed % 2 else "random"), game.state.records
    assert [record.difficulty for record in records] == ["easy", "moderate", "hard"]
    assert (result.ending, result.scores) == (records[2].ending, (sum(r.score for r in records),))


@rule("variant.campaign-fresh-start", "variant.campaign-steps")
@pytest.mark.parametrize(("rolls", "score"), [(HIT * 5, 20), (MISS, 0)])
def test_a_campaign_starts_afresh_after_a_win_or_a_loss(rolls, score):
    arrangements = hero("a", "firesword", health=1, herbs=2), boss("pale_howler", "b")
    game = fight(*arrangements, rolls=rolls, campaign=True)
    game.expect("hero").choose("hero warden", "quest into_the_woods")
    assert game.labels == ["quest crimson_debt", "quest spreading_sickness"]  # 2 + 3 + 10 is Easy
    game.choose("quest spreading_sickness", "quest thin_the_horde").expect("move")
    state = game.state
    assert [record.score for record in state.records] == [score]
    assert state.hero == lid.Hero("warden", "00.a", 5, 3, 2)
    assert (len(state.layout), state.enemies, state.boss, len(state.item_deck)) == (1, {}, "", 17)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 2}, "players must be 1"),
        ({"hero": "wardn"}, "warden"),
        ({"quests": QUESTS[:2]}, "a Starting, a Middle and an End"),
        ({"quests": QUESTS[::-1]}, "no Starting Quest 'steel_yourself'"),
        ({"quests": QUESTS, "campaign": True}, "sets its own Quests"),
        (
            {"campaign": True, "content": box(changes="[difficulties.hard]\nquest_renown = 99")},
            "a Hard game",
        ),
    ],
)
def test_wrong_options_are_explained(options, message):
    with pytest.raises(tt.SetupError, match=message):
        tt.new_game(NAME, **options)


_BOSS = '[bosses.{id}]\nname = "Boss"\nenemy = "{enemy}"\nhealth = 5\nspeed = 5\ntakes = "item"'


def _without(section):
    return "".join(f"[{section}.{card}]\nremove = true\n" for card in getattr(CONTENT, section))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ("[tokens.herb]\nremove = true", "tokens.herb: the rules need this record"),
        ("[tokens.herb]\ncopies = -1", "herb.copies: must be from 0"),
        ("[terrain.17]\nremove = true", "exactly one boss icon"),
        ('[terrain.01]\nroads = [["a", "z"]]', "'z', which is no space"),
        ('[terrain.01]\nroads = [["a", "a"]]', "to itself"),
        ("[terrain.01]\nspaces.north = { x = 1, y = 1 }", "names a half-circle"),
        ("[terrain.01]\nspaces.a = { x = 9, y = 1 }", "from 1 to 7"),
        (
            '[terrain.01]\nspaces.a = {x=1,y=1, icon="start"}\nspaces.b = {x=2,y=1, icon="start"}',
            "at most one start",
        ),
        ('[tokens.wolf]\nname = "Wolf"\ncopies = 1', "already used by enemies"),
        ('[tokens.gem]\nname = "Gem"\ncopies = 1', "no rule uses this token"),
        (_BOSS.format(id="herb", enemy="wolf"), "tokens.herb: this id is already used by bosses"),
        (_BOSS.format(id="cure", enemy="wolf"), "already used by the rules"),
        (_BOSS.format(id="shade", enemy=""), "bosses.shade"),
        (_without("heroes"), "heroes: there must be at least 1"),
        (_without("bosses"), "bosses: there must be at least 1"),
        ("".join(f"[quests.{quest}]\ntier = 'middle'\n" for quest in PILES[2]), "1 End Quest"),
        ("".join(f"[enemies.{kind}]\ncopies = 0\n" for kind in CONTENT.enemies), "1 card"),
        ("[terrain.00]\nremove = true", "a start icon"),
        ("[enemies.wolf]\ntokens = -1", "wolf.tokens: must be from 0"),
        ("[heroes.warden]\nhealth = 9", "from 1 to its top"),
        ("[enemies.wolf]\nhealth = 0", "wolf.health: must be from 1"),
        ('[enemies.wolf]\nreward = ["speed", "speed"]', "listed twice"),
        ("[items.warcharm]\nuses = 0", "both uses and options"),
        ("[items.warcharm]\ncopies = -1", "warcharm.copies: must be from 0"),
        ('[items.warcharm]\noptions = [{ type = "charm" }, { type = "charm" }]', "the same kind"),
        ('[items.warcharm]\noptions = [{ type = "push", spaces = 1 }]', "spaces: must be from 3"),
        (
            '[items.warcharm]\noptions = [{ type = "gain", track = "speed", amount = 0 }]',
            "amount: must be from 1",
        ),
        ("[quests.last_light]\ngoals = []", "needs a goal"),
        ("[quests.last_light]\nrespawn_icons = [9]", "from 1 to 6"),
        ("[difficulties.easy]\nratings = {}", "needs a rating"),
    ],
)
def test_unplayable_packs_are_refused(changes, message):
    with pytest.raises(tt.ContentError, match=message):
        tt.new_game(NAME, content=box(changes=changes))
