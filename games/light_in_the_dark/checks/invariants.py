"""What must always hold. A function of a `Table` is checked at every decision, and one with `on`
or `phases` across each such event or phase. Counts come from the content, so packs are checked too.
"""

from typing import Any, TypeAlias

from attrs import astuple

from tabletop_engine.core import (
    D6,
    flood,
    invariant,
    manhattan,
    require,
    require_a_choice,
    require_same,
)

from .. import events as ev
from ..aliases import Table, Transition
from ..cards import CURED, EXPLORED, STATS
from ..queries.geometry import BARE_TABLE, with_card
from ..queries.table import (
    adjacent_enemies,
    board,
    distances,
    distances_onward,
    strength_rounds,
    total_rounds,
)
from ..rules.endings import ENDINGS
from ..state import Combat, EnemyPhase, MoveAction

Change: TypeAlias = Transition[Any]


def _require_tokens(table: Table, token: str, out: int) -> None:
    left, box = table.state.supply[token], table.content.supply[token]
    require(left >= 0 and left + out == box, f"{token}: {out} out and {left} left, of {box}")


# Components


@invariant("invariant.terrain-conserved")
def terrain_conserved(table: Table) -> None:
    state = table.state
    placed = [card for card, _, _ in state.layout]
    require_same(
        [*placed, *state.terrain_deck.cards, *state.buried], table.content.terrain, "Terrain"
    )


@invariant("invariant.enemy-cards-conserved")
def enemy_cards_conserved(table: Table) -> None:
    require_same(table.state.enemy_deck.with_discards, table.content.enemy_deck, "Enemy cards")


@invariant("invariant.item-cards-conserved")
def item_cards_conserved(table: Table) -> None:
    deck, held = table.state.item_deck, [each.card for each in table.state.hero.items]
    require_same(deck.with_discards + held, table.content.item_deck, "Item cards")


@invariant("invariant.enemy-tokens-conserved")
def enemy_tokens_conserved(table: Table) -> None:
    on_map = list(table.state.enemies.values())
    require(all(each in table.content.figures for each in on_map), f"unknown Enemy in {on_map}")
    for enemy in table.content.enemies:
        _require_tokens(table, enemy, on_map.count(enemy))


@invariant("invariant.herbs-conserved")
def herbs_conserved(table: Table) -> None:
    require(
        table.state.hero.herbs >= 0,
        "the Hero holds fewer than no Herbs",
        herbs=table.state.hero.herbs,
    )
    _require_tokens(table, "herb", len(table.state.herbs) + table.state.hero.herbs)


@invariant("invariant.village-and-item-tokens-conserved")
def village_and_item_tokens_conserved(table: Table) -> None:
    _require_tokens(table, "village", len(table.state.villages))
    _require_tokens(table, "item", len(table.state.items))


# The map


@invariant("invariant.map-grid")
def map_is_a_grid(table: Table) -> None:
    state, squares = table.state, list[tuple[int, int]]()
    require(state.layout or "setup" in state.phases, "there is no map", phases=state.phases)
    for card, column, row in state.layout:
        nearest = min([manhattan((column, row), square) for square in squares], default=1)
        require(nearest == 1, f"card {card} overlaps an earlier card, or touches none")
        squares.append((column, row))


@invariant("invariant.map-grid", phases=["round"])
def cards_stay_put(t: Change) -> None:
    require(
        t.after.layout[: len(t.before.layout)] == t.before.layout,
        "a card has moved",
        layout=t.after.layout,
    )


@invariant("invariant.boss-late")
def boss_comes_late(table: Table) -> None:
    early = [
        card
        for card, _, _ in table.state.layout[
            : max(0, len(table.content.terrain) - table.content.numbers.cards_with_the_boss - 1)
        ]
    ]
    require(
        table.content.boss_terrain not in early,
        "the Boss Terrain card came before its packet",
        early=early,
    )


@invariant("invariant.one-boss")
def one_boss(table: Table) -> None:
    state, content = table.state, table.content
    placed = any(card == content.boss_terrain for card, _, _ in state.layout)
    require(
        placed == bool(state.boss),
        "a Boss is revealed when its Terrain card is placed",
        boss=state.boss,
        placed=placed,
    )
    revealed = [state.boss] if placed else []
    require_same(state.boss_deck.cards + revealed, content.bosses, "Boss cards")
    tokens = [enemy for enemy in state.enemies.values() if enemy in content.bosses]
    require(tokens == ([] if table.ending == "victory" else revealed), f"Boss tokens: {tokens}")


@invariant("invariant.tokens-on-icons")
def tokens_on_icons(table: Table) -> None:
    state, roads = table.state, board(table).roads
    for icon, spaces in (("herb", state.herbs), ("item", state.items), ("village", state.villages)):
        require(len(set(spaces)) == len(spaces), f"two {icon} tokens share a space")
        for space in spaces:
            require(space in roads and table.content.icons[space] == icon, f"{icon} on {space}")


@invariant("invariant.tokens-on-icons", phases=["move_action", "enemy", "end_of_round"])
def icons_are_never_restocked(t: Change) -> None:
    old = board(t.table_before).roads
    before = (*t.before.herbs, *t.before.items, *t.before.villages)
    for space in (*t.after.herbs, *t.after.items, *t.after.villages):
        require(space in before or space not in old, f"{space} was restocked")


@invariant("invariant.one-figure-per-space")
def one_figure_per_space(table: Table) -> None:
    state, roads = table.state, board(table).roads
    require(
        state.hero.space not in state.enemies,
        "the Hero shares a space with an Enemy",
        space=state.hero.space,
    )
    for space in (state.hero.space, *state.enemies) if state.layout else ():
        require(space in roads, f"a figure is on {space!r}, which is not on the map")
        require(space not in state.villages, f"a figure is in the Sick Village on {space}")


def _require_nobody_adjacent(t: Change) -> None:
    adjacent = adjacent_enemies(t.table_before)
    require(not adjacent, f"the Enemies on {adjacent} were left unfought")


@invariant("invariant.no-idle-adjacency", phases=["move_action"])
def nobody_adjacent_before_a_move_action(t: Change) -> None:
    _require_nobody_adjacent(t)


@invariant("invariant.no-idle-adjacency", on=ev.EnemyMoved)
def nobody_adjacent_before_an_enemy_moves(t: Change) -> None:
    _require_nobody_adjacent(t)


# The Hero


@invariant("invariant.item-limit")
def item_limit(table: Table) -> None:
    may_be_over = table.asking in ("discard", "copy")
    held = len(table.state.hero.items)
    require(held <= table.content.numbers.item_limit + may_be_over, f"the Hero holds {held} Items")


@invariant("invariant.item-uses")
def item_uses(table: Table) -> None:
    for held in table.state.hero.items:
        printed = table.content.items[held.card].uses
        require(min(1, printed) <= held.uses <= printed, f"{held.card} has {held.uses} uses")


@invariant("invariant.stats-in-range")
def stats_in_range(table: Table) -> None:
    hero = table.state.hero
    if hero.sheet or table.state.layout:
        require(hero.sheet in table.content.heroes, f"there is no Hero {hero.sheet!r}")
        for stat in STATS:
            if stat == "health" and table.ending == "defeated":
                require(hero.health == 0, "a defeated Hero has Health left", health=hero.health)
            else:
                top = table.content.heroes[hero.sheet].top[stat]
                require(1 <= hero.stat(stat) <= top, f"{stat} is {hero.stat(stat)}")


@invariant("invariant.action-budget", phases=["hero"])
def three_move_actions(t: Change) -> None:
    require(len(t.children) <= t.content.numbers.move_actions, f"{len(t.children)} Move actions")


@invariant("invariant.action-budget", phases=["move_action"])
def one_optional_action(t: Change) -> None:
    taken = sum(len(t.inside(kind)) for kind in (ev.HerbTaken, ev.ItemTaken, ev.VillageHealed))
    require(taken + bool(t.inside(ev.Engaged)) <= 1, "two optional actions", taken=taken)


@invariant("invariant.action-budget", on=ev.Stepped)
def points_are_never_overspent(t: Change) -> None:
    spent, speed = t.after.current(MoveAction).spent, t.after.hero.speed
    require(spent <= speed, "a step without a point", spent=spent, speed=speed)


@invariant("invariant.action-budget")
def budget_is_in_range(table: Table) -> None:
    state, move = table.state, table.state.find(MoveAction)
    require(
        0 <= state.moves_left <= table.content.numbers.move_actions,
        "Move actions",
        left=state.moves_left,
    )
    if move is not None:
        top = table.content.heroes[state.hero.sheet].top["speed"]
        require(0 <= move.spent <= top, "Movement points", spent=move.spent)
        require(set(move.jumped) <= set(board(table).roads), "no such space", jumped=move.jumped)


@invariant("invariant.in-progress")
def what_is_in_progress_is_on_the_table(table: Table) -> None:
    state, phase, combat = table.state, table.state.find(EnemyPhase), table.state.find(Combat)
    kinds = [scope.tag for scope in state.scopes]
    require(len(set(kinds)) == len(kinds), "something is in progress twice", scopes=kinds)
    if phase is not None:
        waiting = phase.waiting
        require(len(set(waiting)) == len(waiting), "an Enemy waits twice", waiting=waiting)
        require(set(waiting) <= set(board(table).roads), "no such space", waiting=waiting)
    if combat is not None:
        figure = table.content.figures.get(combat.enemy)
        require(figure and 0 <= combat.health <= figure.health, "no such Enemy", combat=combat)
        require(combat.space in board(table).roads, "no such space", space=combat.space)
        for dice in (combat.white, combat.black):
            require(len(dice) <= 2 and set(dice) <= set(D6.faces), "no such roll", dice=dice)


# Combat


@invariant("invariant.one-damage-per-combat-round", on=ev.CombatRoundFought)
def one_damage_per_combat_round(t: Change) -> None:
    used = t.inside(ev.ItemUsed)
    require(len(used) <= 1, "two Items in one combat round", used=used)
    if t.inside(ev.Compared):  # with no roll, a blocked push kills outright
        dealt = t.before.current(Combat).health - t.after.current(Combat).health
        require(
            dealt + len(t.inside(ev.Lost)) <= 1,
            "more than 1 Health was lost",
            dealt=dealt,
            lost=t.inside(ev.Lost),
        )


@invariant("invariant.enemy-health", on=ev.CombatRoundFought)
def enemy_health(t: Change) -> None:
    before, after = t.before.current(Combat).health, t.after.current(Combat).health
    full = t.content.figures[t.event.enemy].health
    require(0 <= after <= before <= full, f"Enemy Health went from {before} to {after}")


# Time and Renown


@invariant("invariant.modifier-range")
def modifier_range(table: Table) -> None:
    reached = sum(each <= table.state.round for each in strength_rounds(table))
    modifier = table.state.modifier
    require(
        modifier == min(reached, table.content.numbers.strength_modifiers),
        f"+{modifier} after {reached} icons",
    )


@invariant("invariant.time-forward")
def time_is_on_the_track(table: Table) -> None:
    state = table.state
    require(
        all(quest in table.content.quests for quest in state.quests),
        "an unknown Quest",
        quests=state.quests,
    )
    if state.layout:
        tiers = [table.content.quests[quest].tier for quest in state.quests]
        require(tiers == list(table.content.piles), f"the Quests are {tiers}")
        require(1 <= state.round <= total_rounds(table), f"there is no round {state.round}")


@invariant("invariant.time-forward", phases=["round"])
def time_moves_by_one(t: Change) -> None:
    passed = t.after.round - t.before.round
    require(passed == 1 or (passed == 0 and t.cut_short), f"{passed} rounds passed in one")


@invariant("invariant.renown-accounted")
def renown_accounted(table: Table) -> None:
    state = table.state
    done = [quest for quest in state.quests if quest in state.completed]
    require_same(state.completed, done, "completed Quests")
    earned = sum(table.content.quests[quest].renown for quest in done)
    require(state.renown == earned, f"{state.renown} Renown from Quests worth {earned}")


@invariant("invariant.renown-accounted", phases=["round"])
def settled_quests_stay_settled(t: Change) -> None:
    last_round = 0
    for quest in t.before.quests:
        last_round += t.content.quests[quest].rounds
        was = quest in t.before.completed
        if was or last_round < t.before.round:
            require(was == (quest in t.after.completed), f"{quest} changed once settled")


@invariant("invariant.in-progress")
def deeds_and_records_name_what_is_in_the_box(table: Table) -> None:
    state, content = table.state, table.content
    require(
        set(state.deeds) <= {CURED, EXPLORED, *content.enemies}, "no such deed", deeds=state.deeds
    )
    games = len(content.ladder) if table.options.campaign else 1
    most = games if table.result else games - 1
    require(len(state.records) <= most, "too many games are recorded", records=state.records)
    for record in state.records:
        column = content.difficulties.get(record.difficulty)
        is_rated = column is not None and record.rating in ("", *column.ratings)
        is_known = record.hero in content.heroes and record.ending in ENDINGS
        require(is_rated and is_known, "no game ends like this", record=record)


@invariant("invariant.always-a-choice")
def always_a_choice(table: Table) -> None:
    """That play finishes follows from time moving forward and from the budget of each round."""
    require_a_choice(table)


def check_caches(table: Table) -> None:
    """The board and its distances are remembered. Each must be what a fresh calculation gives."""
    state, fresh = table.state, BARE_TABLE
    for card, column, row in state.layout:
        fresh = with_card(fresh, table.content.terrain[card], (column, row))
    require(
        astuple(board(table), recurse=False) == astuple(fresh, recurse=False),
        "a stale board",
        layout=state.layout,
    )
    for through, blocked in ((False, state.villages), (True, ())) if state.layout else ():
        onward = distances_onward(table, through_villages=through)
        require(
            onward == flood(fresh.open_edges, fresh.roads, blocked),
            "stale distances onward",
            blocked=blocked,
        )
        for space in (state.hero.space, *state.enemies):
            steps = distances(table, space, through_villages=through)
            require(steps == flood([space], fresh.roads, blocked), f"stale distances from {space}")
