"""Setting up a table for a test. The helpers change the state that `arrange` is given.

The quiet table is the first Starting card with no tokens, the first Hero on its start, and the
first Quest of each pile. Afterwards, decks, supply, modifier and Renown are made to agree.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from tabletop_engine.core import (
    Arranging,
    Chooser,
    Placement,
    Ref,
    Square,
    flood,
    placing,
    set_fields,
)

from ..aliases import Table
from ..cards import STATS
from ..queries.table import board, strength_rounds, total_rounds
from ..rules.setup import new_hero
from ..state import Held, Hero, State


@placing
def place_hero(state: State, at: str = "", **fields: int | str) -> Hero:
    """Move the Hero, and set any of `sheet`, `health`, `speed`, `strength` and `herbs`."""
    return set_fields(state.hero, space=at or state.hero.space, **fields)


@placing
def give_item(state: State, card: Annotated[str, Ref("items")], uses: int = -1) -> None:
    """Put an Item in the Hero's hands, by default with all of its uses."""
    state.hero.items += (Held(card, uses),)


@placing
def place_terrain(state: State, card: Annotated[str, Ref("terrain")], at: Square) -> None:
    """Add a Terrain card to the map at a column and row, with no tokens on it."""
    state.layout += ((card, *at),)


@placing
def place_enemy(state: State, kind: Annotated[str, Ref("enemies", "bosses")], at: str) -> None:
    """Put an Enemy on a space; or a Boss, if the Boss Terrain card is on the map."""
    state.enemies[at] = kind


def _quiet(table: Table) -> None:
    state, content, options = table.state, table.content, table.options
    state.hero = new_hero(content.heroes[options.hero or next(iter(content.heroes))])
    state.quests = options.quests or tuple(pile[0] for pile in content.piles.values())
    first = content.starting_terrain[0]
    place_terrain(state, first, (0, 0))
    place_hero(state, content.marked[first, "start"][0])


def _tidy(table: Table) -> None:
    state, content = table.state, table.content
    hero, placed = state.hero, [card for card, _, _ in state.layout]
    hero.items = tuple(
        Held(held.card, content.items[held.card].uses) if held.uses < 0 else held
        for held in hero.items
    )
    out = Counter(state.enemies.values())
    out.update(
        herb=len(state.herbs) + hero.herbs, item=len(state.items), village=len(state.villages)
    )
    state.supply = {token: count - out[token] for token, count in content.supply.items()}
    state.boss = next((enemy for enemy in out if enemy in content.bosses), "")
    state.buried = () if content.boss_terrain in placed else (content.boss_terrain,)
    state.terrain_deck.restock(content.terrain, (*placed, *state.buried))
    state.enemy_deck.restock(content.enemy_deck)
    state.item_deck.restock(content.item_deck, [held.card for held in hero.items])
    state.boss_deck.restock(content.bosses, [state.boss])
    state.modifier = min(
        table.content.numbers.strength_modifiers,
        sum(r <= state.round for r in strength_rounds(table)),
    )
    state.renown = sum(content.quests[quest].renown for quest in state.completed)


def _scatter(table: Table, choose: Chooser) -> None:
    state, content, options = table.state, table.content, table.options
    hero = state.hero
    hero.sheet = options.hero or choose(list(content.heroes))
    for stat in STATS:
        setattr(hero, stat, choose(range(1, content.heroes[hero.sheet].top[stat] + 1)))
    items = list(content.item_deck)
    for _ in range(choose(range(min(table.content.numbers.item_limit, len(items)) + 1))):
        give_item(state, items.pop(choose(range(len(items)))))
    state.quests = options.quests or tuple(choose(pile) for pile in content.piles.values())
    state.round = choose(range(1, total_rounds(table) + 1))
    _scatter_cards(table, choose)
    _scatter_tokens(table, choose)


def _scatter_cards(table: Table, choose: Chooser) -> None:
    state, content = table.state, table.content
    deck = list(state.terrain_deck.cards)
    for _ in range(choose(range(len(deck) + 2))):
        if len(deck) <= table.content.numbers.cards_with_the_boss and state.buried:
            deck, state.buried = [*deck, *state.buried], ()
        card = choose(deck)
        deck.remove(card)
        place_terrain(state, card, choose(list(board(table).open_edges.values())))
        for space in content.marked[card, "boss"]:
            place_enemy(state, choose(list(content.bosses)), space)


def _scatter_tokens(table: Table, choose: Chooser) -> None:
    state, content, roads = table.state, table.content, board(table).roads
    left = dict(content.supply)

    def stock(icon: str) -> tuple[str, ...]:
        spaces = [s for s in roads if content.icons[s] == icon and choose((False, True))]
        spaces = spaces[: left[icon]]
        left[icon] -= len(spaces)
        return tuple(spaces)

    state.herbs, state.items, state.villages = stock("herb"), stock("item"), stock("village")
    state.hero.herbs = choose(range(min(2, left["herb"]) + 1))
    taken = (*state.villages, *flood(state.enemies, roads, limit=1))
    state.hero.space = choose([space for space in roads if space not in taken])
    taken = (*state.villages, *state.enemies, state.hero.space, *roads[state.hero.space])
    free = [space for space in roads if space not in taken]
    tokens = [enemy for enemy in content.enemies for _ in range(left[enemy])]
    for _ in range(choose(range(min(len(state.layout) + 1, len(free), len(tokens)) + 1))):
        enemy, space = choose(tokens), choose(free)
        tokens.remove(enemy)
        free.remove(space)
        place_enemy(state, enemy, space)


def _stage(table: Table, card: str, choose: Chooser) -> str | None:
    """Only an Item can be put in play. Any other card is soon drawn or chosen in a new game."""
    if card not in table.content.items:
        return None
    table.state.hero.items = ()
    give_item(table.state, card)
    return "round"


def _placements(table: Table) -> Iterator[Placement]:
    state, hero = table.state, table.state.hero
    for card, column, row in state.layout[1:]:
        yield place_terrain(card, (column, row))
    stats = {stat: hero.stat(stat) for stat in STATS}
    yield place_hero(at=hero.space, sheet=hero.sheet, herbs=hero.herbs, **stats)
    for held in hero.items:
        yield give_item(held.card, uses=held.uses)
    for space, kind in state.enemies.items():
        yield place_enemy(kind, space)


ARRANGING = Arranging(
    quiet=_quiet, at="round", tidy=_tidy, scatter=_scatter, stage=_stage, placements=_placements
)
