"""The errata: a Hero who has no way onward pays a stat to leave by a new Terrain card."""

from tabletop_engine.core import Square, manhattan, step, tied_for_least

from ..actions import MoveTo, PlaceCard
from ..aliases import Ctx, Position
from ..cards import SIDES, TOWARDS
from ..events import Escaped
from ..queries.geometry import OPPOSITE
from ..queries.items import usable
from ..queries.table import board, distances_onward
from ..state import PLAYER
from .terrain import explore
from .tracks import lose_any_stat


def is_stuck(at: Position) -> bool:
    """Whether no road leads to an open edge, or only through Villages that cannot be healed."""
    hero = at.state.hero
    if hero.space in distances_onward(at):
        return False
    can_heal = hero.herbs or any(option.gives_a_herb for option in usable(at, "move").values())
    return not (can_heal and hero.space in distances_onward(at, through_villages=True))


def escape(ctx: Ctx) -> None:
    state = ctx.state
    with ctx.event(Escaped):
        lose_any_stat(ctx)
        sides = _usable_sides(ctx)
        explore(ctx, sides[ctx.ask(PLAYER, "side", list(sides))])
        card = state.layout[-1][0]
        edges = [board(ctx).edges[card, side] for side in SIDES]
        free = [MoveTo(space) for space in edges if space not in state.enemies]
        state.hero.space = ctx.ask(PLAYER, "landing", free).to
        state.moves_left = 0


def _usable_sides(at: Position) -> dict[PlaceCard, Square]:
    """Those of the Hero's own card, or failing that of the nearest cards that have one."""
    cards = board(at).cards
    here = [sq for sq, card in cards.items() if card in board(at).lies_on[at.state.hero.space]]
    sides = [
        (min(manhattan(square, each) for each in here), PlaceCard(side, card), free)
        for square, card in cards.items()
        for side in SIDES
        if (free := step(square, TOWARDS[side])) not in cards and _has_a_landing(at, free)
    ]
    nearest = tied_for_least(sides, lambda each: each[0])
    one_per_square = {free: action for _, action, free in nearest}
    return {action: free for free, action in one_per_square.items()}


def _has_a_landing(at: Position, square: Square) -> bool:
    """A card here has none only if it is hemmed in, with an Enemy on all four half-circles."""
    now = board(at)
    facing = [(now.cards.get(step(square, TOWARDS[side]), ""), OPPOSITE[side]) for side in SIDES]
    return any(now.edges.get(edge) not in at.state.enemies for edge in facing)
