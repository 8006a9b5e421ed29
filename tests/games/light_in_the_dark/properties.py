"""Properties of whole games. Routes are checked against networkx."""

import networkx as nx

from tabletop_engine.core import Rolled
from tabletop_engine.games import light_in_the_dark as lid
from tabletop_engine.testing import whenever

FACING = {"north": (0, -0.5), "east": (0.5, 0), "south": (0, 0.5), "west": (-0.5, 0)}


def roads(t, state, *, open_only=True):
    """The map built afresh: half-circles are one space when they lie at the same point."""
    graph, names = nx.Graph(), {}
    for card, column, row in state.layout:
        named = {
            side: names.setdefault((column + x, row + y), f"{card}.{side}")
            for side, (x, y) in FACING.items()
        }
        graph.add_nodes_from(named.values())
        for stretch in t.content.terrain[card].stretches:
            graph.add_edge(*(named.get(end, f"{card}.{end}") for end in stretch))
    graph.remove_nodes_from(state.villages if open_only else ())
    return graph


def spent(state):
    return state.current(lid.MoveAction).spent


def top(t):
    return t.content.heroes[t.before.hero.sheet].top[t.event.stat]


@whenever(lid.Stepped)
def a_step_follows_an_open_road_for_one_point(t):
    assert roads(t, t.before).has_edge(t.before.hero.space, t.after.hero.space)
    assert spent(t.after) == spent(t.before) + 1


@whenever(lid.Jumped)
def a_jump_crosses_one_obstacle(t):
    graph, over = roads(t, t.before, open_only=False), t.event.over
    assert over in (*t.before.enemies, *t.before.villages)
    assert len({t.before.hero.space, t.after.hero.space} & set(graph[over])) == 2


@whenever(lid.CardPlaced, cases={"boss": lambda t: t.after.boss != t.before.boss})
def a_new_card_joins_as_geometry_says(t):
    ours = lid.board(t.table_after).roads
    theirs = roads(t, t.after, open_only=False)
    assert {s: set(ours[s]) for s in ours} == {s: set(theirs[s]) for s in theirs}


@whenever(lid.Spawned)
def enemies_appear_on_empty_icons(t):
    assert t.content.icons[t.event.space] == "enemy"
    assert t.event.space not in (t.before.hero.space, *t.before.enemies)


@whenever(lid.BossRevealed)
def the_spawn_effect_takes_exactly_one_thing(t):
    before, after = (
        h.health + h.speed + h.strength + len(h.items) for h in (t.before.hero, t.after.hero)
    )
    assert after == before - 1


@whenever(lid.HerbTaken)
def a_herb_moves_from_underfoot_to_the_inventory(t):
    assert set(t.before.herbs) - set(t.after.herbs) == {t.before.hero.space}
    assert t.after.hero.herbs == t.before.hero.herbs + 1


@whenever(lid.ItemTaken, cases={"hands full": lambda t: len(t.before.hero.items) == 2})
def taking_an_item_fills_a_hand(t):
    assert len(t.after.hero.items) == min(2, len(t.before.hero.items) + 1)


@whenever(lid.VillageHealed)
def healing_costs_a_herb_and_opens_an_adjacent_village(t):
    assert t.after.hero.herbs == t.before.hero.herbs - 1
    assert roads(t, t.after).has_edge(t.event.space, t.after.hero.space)


@whenever(lid.ItemUsed)
def using_an_item_spends_one_use(t):
    before, after = (sum(held.uses for held in s.hero.items) for s in (t.before, t.after))
    assert after == before - 1


@whenever(lid.Gained, cases={"at the top": lambda t: t.before.hero.stat(t.event.stat) == top(t)})
def gains_stop_at_the_top(t):
    stat = t.event.stat
    assert t.after.hero.stat(stat) == t.before.hero.stat(stat) + t.event.amount <= top(t)


@whenever(lid.EnemyMoved, cases={"boss": lambda t: t.event.enemy == t.before.boss})
def an_enemy_stops_on_the_nearest_free_space_of_a_shortest_route(t):
    graph = roads(t, t.before)
    to_hero = nx.shortest_path_length(graph, t.before.hero.space)
    speed, away = t.content.figures[t.event.enemy].speed, to_hero[t.event.start]
    reach = nx.single_source_shortest_path_length(graph, t.event.start, speed)
    stops = [
        s
        for s in reach
        if reach[s] + to_hero[s] == away and to_hero[s] and s not in t.before.enemies
    ]
    assert t.event.space in stops
    assert to_hero[t.event.space] == min(to_hero[s] for s in stops)


@whenever(lid.EnemyMoved)
def no_earlier_type_is_left_waiting(t):
    order = ["cultist", "giant", "bandit", "wolf"].index
    waiting = [t.before.enemies[space] for space in t.before.current(lid.EnemyPhase).waiting]
    mover, *others = (order(t.content.figures[each].type) for each in (t.event.enemy, *waiting))
    assert all(mover <= other for other in others)


@whenever(lid.Engaged)
def only_adjacent_enemies_are_fought(t):
    assert roads(t, t.before).has_edge(t.before.hero.space, t.event.space)


@whenever(
    lid.Compared,
    cases={
        "tie": lambda t: t.event.hero == t.event.enemy,
        "shield": lambda t: t.before.current(lid.Combat).shielded,
    },
)
def the_lower_total_takes_the_damage(t):
    before, after = t.before.current(lid.Combat), t.after.current(lid.Combat)
    won = t.event.hero >= t.event.enemy
    assert before.health - after.health == won
    assert t.before.hero.health - t.after.hero.health == (not won and not before.shielded)


@whenever(lid.CombatRoundFought)
def only_items_change_which_dice_are_rolled(t):
    used = [event.option for event in t.inside(lid.ItemUsed)]
    dice = sum(len(event.faces) for event in t.inside(Rolled))
    assert dice == {"push": 0, "poison": 3, "reroll": 6}.get(used[0] if used else "", 4)


@whenever(lid.Pushed)
def a_push_ends_three_steps_away(t):
    graph = roads(t, t.before, open_only=False)
    assert nx.shortest_path_length(graph, t.event.start, t.event.space) == 3


@whenever(lid.EnemyDefeated, cases={"boss": lambda t: t.event.enemy == t.before.boss})
def a_defeat_gives_one_reward_or_the_game(t):
    boss = t.event.enemy == t.before.boss
    assert (len(t.inside(lid.Gained)), len(t.inside(lid.Scored))) == ((0, 1) if boss else (1, 0))


@whenever(lid.Respawned)
def a_respawn_draws_a_card_for_each_empty_icon(t):
    icons = {s for card, _, _ in t.before.layout for s in t.content.terrain[card].marked("enemy")}
    empty = icons - {t.before.hero.space, *t.before.enemies}
    assert len(t.children) - len(t.inside(lid.Spawned)) == len(empty)


@whenever(lid.QuestCompleted)
def only_the_active_quest_is_completed(t):
    track = [quest for quest in t.before.quests for _ in range(t.content.quests[quest].rounds)]
    assert track[t.before.round - 1] == t.event.quest


@whenever(lid.Scored, cases={"won": lambda t: t.event.score, "lost": lambda t: not t.event.score})
def the_score_is_quests_and_crowns_and_rounds_left(t):
    state, quests = t.before, t.content.quests
    score = sum(quests[quest].renown for quest in state.completed)
    score += t.content.heroes[state.hero.sheet].crowns
    score += sum(quests[quest].rounds for quest in state.quests) - state.round
    assert t.event.score == (score if t.event.ending == "victory" else 0)


ALL = [each for each in list(globals().values()) if hasattr(each, "cases")]
