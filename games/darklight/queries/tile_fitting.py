"""Finding room for tiles and Archways. Nothing but an Archway may join or touch two tiles."""

from collections.abc import Iterator

from tabletop_engine.core import AROUND, ORTHOGONAL, Square, step, turned

from ..cards import Content, DungeonCard
from ..state import Archway, Layout, Placed
from .geometry import FAR, board_of, laid_out
from .shapes import CHASM, RAISED, STAIRS, Doorway, shapes_in


def squares_in_use(
    content: Content, layout: Layout, but_archway: int = -1, but_tile: int = -1
) -> set[Square]:
    """The squares that are on the map or touch it."""
    used = [s for n, each in enumerate(layout.archways) if n != but_archway for s in each.squares]
    for number, placed in enumerate(layout.tiles):
        if number != but_tile:
            used += laid_out(content, placed).ground
    return {step(square, by) for square in used for by in AROUND}


def fittings(
    content: Content, card: DungeonCard, way: Doorway | Archway, busy: set[Square]
) -> dict[int, Placed]:
    """The ways in which a card's tile can join an Archway, by the Archway position used.

    Of positions that give the same floor and the same other positions, only the first is kept.
    """
    found: dict[int, Placed] = {}
    looks = []
    inward = turned(way.facing, 2)
    for number, doorway in enumerate(shapes_in(content)[card.tile].doorways):
        quarters = next(n for n in range(4) if turned(doorway.facing, n) == inward)
        x, y = min(turned(square, quarters) for square in doorway.squares)
        shift = (way.squares[0][0] - x, way.squares[0][1] - y)
        placed = Placed(card.tile, card.id, shift, quarters, card.blank)
        shape = laid_out(content, placed)
        look = (shape.ground, sorted(shape.doorways))
        if busy.isdisjoint(shape.ground) and (card.features or look not in looks):
            found[number] = placed
            looks.append(look)
    return found


def wall_places(
    content: Content, layout: Layout, tile: int, but_archway: int = -1
) -> list[Doorway]:
    """Everywhere round a tile that a new Archway would fit, whatever its card shows."""
    ground = laid_out(content, layout.tiles[tile]).ground
    level = [s for s, mark in ground.items() if mark not in (RAISED, STAIRS, CHASM)]
    level = [square for square in level if square not in layout.blocked]
    places = []
    for facing in ORTHOGONAL:
        along = (abs(facing[1]), abs(facing[0]))
        for square in level:
            a = step(square, facing)
            b = step(a, along)
            rim = (a, b, step(b, along), (a[0] - along[0], a[1] - along[1]))
            if step(square, along) in level and not any(each in ground for each in rim):
                places.append(Doorway((a, b), facing))
    return clear_places(content, layout, tile, places, but_archway)


def clear_places(
    content: Content, layout: Layout, tile: int, places: list[Doorway], but_archway: int = -1
) -> list[Doorway]:
    """Those of `places` that touch no other tile, and share no side with another Archway."""
    busy = squares_in_use(content, Layout(layout.tiles), but_tile=tile)
    for number, archway in enumerate(layout.archways):
        if number != but_archway:
            busy.update([step(square, by) for square in archway.squares for by in ORTHOGONAL])
    return [place for place in places if busy.isdisjoint(place.squares)]


def lacks_room_beyond(way: Doorway, busy: set[Square]) -> bool:
    """Whether a 4x4 room beyond this place would run into the map."""
    (x, y), (dx, dy) = way.squares[0], way.facing
    return any(
        (x + dx * ahead + abs(dy) * aside, y + dy * ahead + abs(dx) * aside) in busy
        for ahead in range(1, 5)
        for aside in range(-1, 3)
    )


def archway_places(
    content: Content, layout: Layout, tile: int, but_archway: int = -1
) -> Iterator[tuple[int, list[Doorway]]]:
    """The places for an Archway round `tile`, and then round each other tile, nearest first."""
    for each in board_of(content, layout).tiles_within([tile], FAR):
        yield each, wall_places(content, layout, each, but_archway)
