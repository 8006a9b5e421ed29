"""Comparing all that is cached with a fresh calculation."""

from itertools import combinations

from tabletop_engine.core import require

from ..aliases import Table
from ..bot.worth import item_worth
from ..queries.geometry import Board, laid_out
from ..queries.sheets import forget_values, values
from ..queries.table import board
from ..state import Character


def check_caches(table: Table) -> None:
    state, content = table.state, table.content
    figures: list[Character] = [each for each in state.living if each.sheet]
    figures += state.dungeon.monsters
    remembered = [values(table, each) for each in figures]
    forget_values()
    for figure, was in zip(figures, remembered, strict=True):
        require(was == values(table, figure), "stale values", who=figure.id, cached=was)
    for each in state.party:
        for item in each.equipped + each.inventory:
            worth = item_worth.__wrapped__(content, each.sheet, item)
            require(item_worth(content, each.sheet, item) == worth, "a stale item worth", item=item)
    if state.place == "quest" and not state.dungeon.outcome and table.result is None:
        _check_geometry(table, figures)


def _check_geometry(table: Table, figures: list[Character]) -> None:
    content, layout = table.content, table.state.dungeon.layout
    for placed in layout.tiles:
        require(
            laid_out(content, placed) == laid_out.__wrapped__(content, placed),
            "a stale tile",
            tile=placed,
        )
    cached, fresh = board(table), Board(content, layout)
    require(
        (cached.ground, cached.handles) == (fresh.ground, fresh.handles),
        "a stale board",
        layout=layout,
    )
    for each in figures:
        here, place = each.square, (each.square, each.size)
        require(cached.steps[here] == fresh.steps[here], "stale steps", square=here)
        require(cached.beside[place] == fresh.beside[place], "stale adjacency", square=here)
        require(cached.tiles_near[here] == fresh.tiles_near[here], "stale tiles", square=here)
    for goals in [(each.square,) for each in table.state.living]:
        require(cached.distances(goals) == fresh.distances(goals), "stale distances", goals=goals)
    for a, b in combinations([each.square for each in figures], 2):
        require(cached.sees(a, b) == fresh.sees(a, b), "stale sight", between=(a, b))
