"""What must always hold. A function of a `Now` is checked at every decision, and one with `on`
across every event of that kind. Counts come from the content, so that packs are checked too."""

from typing import Any, TypeAlias

from tabletop_engine.core import (
    PhasePlayed,
    Table,
    Transition,
    invariant,
    manhattan,
    require,
    require_same,
)

from . import events as e
from .cards import STATS, Content
from .options import Options
from .queries import (
    adjacent_enemies,
    board,
    distances,
    distances_onward,
    strength_rounds,
    total_rounds,
)
from .roads import board_of
from .state import ITEM_LIMIT, MAX_MODIFIER, MOVE_ACTIONS, PACKET, Combat, MoveAction, State

Now: TypeAlias = Table[State, Content, Options]
Change: TypeAlias = Transition[State, Any]


def _just_ended(now: Now, ending: str) -> bool:
    return now.result is not None and now.result.ending == ending


def _require_tokens(now: Now, token: str, out: int) -> None:
    left, box = now.state.supply[token], now.content.supply[token]
    require(left >= 0 and left + out == box, f"{token}: {out} out and {left} left, of {box}")


# Components


@invariant("invariant.terrain-conserved")
def terrain_conserved(now: Now) -> None:
    state = now.state
    placed = [card for card, _, _ in state.layout]
    require_same(
        [*placed, *state.terrain_deck.cards, *state.buried], now.content.terrain, "Terrain"
    )


@invariant("invariant.enemy-cards-conserved")
def enemy_cards_conserved(now: Now) -> None:
    deck = now.state.enemy_deck
    require_same(deck.cards + deck.discards, now.content.enemy_deck, "Enemy cards")


@invariant("invariant.item-cards-conserved")
def item_cards_conserved(now: Now) -> None:
    deck, held = now.state.item_deck, [each.card for each in now.state.hero.items]
    require_same(deck.cards + deck.discards + held, now.content.item_deck, "Item cards")


@invariant("invariant.enemy-tokens-conserved")
def enemy_tokens_conserved(now: Now) -> None:
    on_map = list(now.state.enemies.values())
    require(all(each in now.content.figures for each in on_map), f"unknown Enemy in {on_map}")
    for enemy in now.content.enemies:
        _require_tokens(now, enemy, on_map.count(enemy))


@invariant("invariant.herbs-conserved")
def herbs_conserved(now: Now) -> None:
    require(now.state.hero.herbs >= 0, "the Hero holds fewer than no Herbs")
    _require_tokens(now, "herb", len(now.state.herbs) + now.state.hero.herbs)


@invariant("invariant.village-and-item-tokens-conserved")
def village_and_item_tokens_conserved(now: Now) -> None:
    _require_tokens(now, "village", len(now.state.villages))
    _require_tokens(now, "item", len(now.state.items))


# The map


@invariant("invariant.map-grid")
def map_is_a_grid(now: Now) -> None:
    squares: list[tuple[int, int]] = []
    for card, column, row in now.state.layout:
        nearest = min([manhattan((column, row), square) for square in squares], default=1)
        require(nearest == 1, f"card {card} overlaps an earlier card, or touches none")
        squares.append((column, row))


@invariant("invariant.map-grid", on=PhasePlayed)
def cards_stay_put(t: Change) -> None:
    if t.event.name == "round":
        require(t.after.layout[: len(t.before.layout)] == t.before.layout, "a card has moved")


@invariant("invariant.boss-late")
def boss_comes_late(now: Now) -> None:
    early = [
        card for card, _, _ in now.state.layout[: max(0, len(now.content.terrain) - PACKET - 1)]
    ]
    require(now.content.boss_terrain not in early, "the Boss Terrain card came before its packet")


@invariant("invariant.one-boss")
def one_boss(now: Now) -> None:
    state, content = now.state, now.content
    placed = any(card == content.boss_terrain for card, _, _ in state.layout)
    require(placed == bool(state.boss), "a Boss is revealed when its Terrain card is placed")
    revealed = [state.boss] if placed else []
    require_same(state.boss_deck.cards + revealed, content.bosses, "Boss cards")
    tokens = [enemy for enemy in state.enemies.values() if enemy in content.bosses]
    require(tokens == ([] if _just_ended(now, "victory") else revealed), f"Boss tokens: {tokens}")


@invariant("invariant.tokens-on-icons")
def tokens_on_icons(now: Now) -> None:
    state, roads = now.state, board(now).roads
    for icon, spaces in (("herb", state.herbs), ("item", state.items), ("village", state.villages)):
        require(len(set(spaces)) == len(spaces), f"two {icon} tokens share a space")
        for space in spaces:
            require(space in roads and now.content.icons[space] == icon, f"{icon} on {space}")


@invariant("invariant.tokens-on-icons", on=PhasePlayed)
def icons_are_never_restocked(t: Change) -> None:
    if t.event.name in ("move_action", "enemy", "end_of_round"):
        old = board_of(t.content, t.before.layout).roads
        before = (*t.before.herbs, *t.before.items, *t.before.villages)
        for space in (*t.after.herbs, *t.after.items, *t.after.villages):
            require(space in before or space not in old, f"{space} was restocked")


@invariant("invariant.one-figure-per-space")
def one_figure_per_space(now: Now) -> None:
    state, roads = now.state, board(now).roads
    require(state.hero.space not in state.enemies, "the Hero shares a space with an Enemy")
    for space in (state.hero.space, *state.enemies) if state.layout else ():
        require(space in roads, f"a figure is on {space!r}, which is not on the map")
        require(space not in state.villages, f"a figure is in the Sick Village on {space}")


def _require_nobody_adjacent(t: Change) -> None:
    adjacent = adjacent_enemies(Table(t.before, t.content, t.options))
    require(not adjacent, f"the Enemies on {adjacent} were left unfought")


@invariant("invariant.no-idle-adjacency", on=PhasePlayed)
def nobody_adjacent_before_a_move_action(t: Change) -> None:
    if t.event.name == "move_action":
        _require_nobody_adjacent(t)


@invariant("invariant.no-idle-adjacency", on=e.EnemyMoved)
def nobody_adjacent_before_an_enemy_moves(t: Change) -> None:
    _require_nobody_adjacent(t)


# The Hero


@invariant("invariant.item-limit")
def item_limit(now: Now) -> None:
    discarding = now.decision is not None and now.decision.kind == "discard"
    cut_off = now.result is not None and now.result.truncated
    held = len(now.state.hero.items)
    require(held <= ITEM_LIMIT + (discarding or cut_off), f"the Hero holds {held} Items")


@invariant("invariant.item-uses")
def item_uses(now: Now) -> None:
    for held in now.state.hero.items:
        printed = now.content.items[held.card].uses
        require(min(1, printed) <= held.uses <= printed, f"{held.card} has {held.uses} uses")


@invariant("invariant.stats-in-range")
def stats_in_range(now: Now) -> None:
    hero = now.state.hero
    if hero.sheet or now.state.layout:
        require(hero.sheet in now.content.heroes, f"there is no Hero {hero.sheet!r}")
        for stat in STATS:
            if stat == "health" and _just_ended(now, "defeated"):
                require(hero.health == 0, "a defeated Hero has Health left")
            else:
                top = now.content.heroes[hero.sheet].top[stat]
                require(1 <= hero.stat(stat) <= top, f"{stat} is {hero.stat(stat)}")


@invariant("invariant.action-budget", on=PhasePlayed)
def action_budget(t: Change) -> None:
    if t.event.name == "hero":
        require(len(t.children) <= MOVE_ACTIONS, f"{len(t.children)} Move actions")
    elif t.event.name == "move_action":
        taken = sum(len(t.inside(kind)) for kind in (e.HerbTaken, e.ItemTaken, e.VillageHealed))
        require(taken + bool(t.inside(e.Engaged)) <= 1, "two optional actions")


@invariant("invariant.action-budget", on=e.Stepped)
def points_are_never_overspent(t: Change) -> None:
    require(t.after.current(MoveAction).spent <= t.after.hero.speed, "a step without a point")


# Combat


@invariant("invariant.one-damage-per-combat-round", on=e.CombatRoundFought)
def one_damage_per_combat_round(t: Change) -> None:
    require(len(t.inside(e.ItemUsed)) <= 1, "two Items in one combat round")
    if t.inside(e.Compared):  # with no roll, a blocked push kills outright
        dealt = t.before.current(Combat).health - t.after.current(Combat).health
        require(dealt + len(t.inside(e.Lost)) <= 1, "more than 1 Health was lost")


@invariant("invariant.enemy-health", on=e.CombatRoundFought)
def enemy_health(t: Change) -> None:
    before, after = t.before.current(Combat).health, t.after.current(Combat).health
    full = t.content.figures[t.event.enemy].health
    require(0 <= after <= before <= full, f"Enemy Health went from {before} to {after}")


# Time and Renown


@invariant("invariant.modifier-range")
def modifier_range(now: Now) -> None:
    reached = sum(each <= now.state.round for each in strength_rounds(now))
    modifier = now.state.modifier
    require(modifier == min(reached, MAX_MODIFIER), f"+{modifier} after {reached} icons")


@invariant("invariant.time-forward")
def time_is_on_the_track(now: Now) -> None:
    state = now.state
    require(all(quest in now.content.quests for quest in state.quests), "an unknown Quest")
    if state.layout:
        tiers = [now.content.quests[quest].tier for quest in state.quests]
        require(tiers == list(now.content.piles), f"the Quests are {tiers}")
        require(1 <= state.round <= total_rounds(now), f"there is no round {state.round}")


@invariant("invariant.time-forward", on=PhasePlayed)
def time_moves_by_one(t: Change) -> None:
    if t.event.name == "round":
        passed = t.after.round - t.before.round
        require(passed == 1 or (passed == 0 and t.cut_short), f"{passed} rounds passed in one")


@invariant("invariant.renown-accounted")
def renown_accounted(now: Now) -> None:
    state = now.state
    done = [quest for quest in state.quests if quest in state.completed]
    require_same(state.completed, done, "completed Quests")
    earned = sum(now.content.quests[quest].renown for quest in done)
    require(state.renown == earned, f"{state.renown} Renown from Quests worth {earned}")


@invariant("invariant.renown-accounted", on=PhasePlayed)
def settled_quests_stay_settled(t: Change) -> None:
    if t.event.name == "round":
        last_round = 0
        for quest in t.before.quests:
            last_round += t.content.quests[quest].rounds
            was = quest in t.before.completed
            if was or last_round < t.before.round:
                require(was == (quest in t.after.completed), f"{quest} changed once settled")


@invariant("invariant.always-a-choice")
def always_a_choice(now: Now) -> None:
    """That play finishes follows from time moving forward and from the budget of each round."""
    if now.decision is not None:
        require(now.decision.options and now.result is None, "no choice, or one after the end")


def check_caches(now: Now) -> None:
    state, cached = now.state, board(now)
    if state.layout:
        fresh = board_of.__wrapped__(now.content, state.layout)
        roads = [{s: each.roads.neighbours(s) for s in each.roads} for each in (cached, fresh)]
        require(roads[0] == roads[1] and cached.open_edges == fresh.open_edges, "a stale board")
        from_hero = fresh.roads.spread([state.hero.space], state.villages)
        require(distances(now, state.hero.space) == from_hero, "stale distances")
        onward = fresh.roads.spread(fresh.open_edges, state.villages)
        require(distances_onward(now) == onward, "stale distances onward")
