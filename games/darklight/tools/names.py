"""What people call the figures, cards and places that the rules know by id."""

from collections.abc import Mapping
from functools import lru_cache
from string import ascii_uppercase

from attrs import astuple

from tabletop_engine.core import Card, Square, compass_point

from ..aliases import View
from ..cards import Content
from ..cards.words import named, square_name
from ..queries.table import board
from ..state import Character, accursed_id


@lru_cache(maxsize=8)
def _cards(content: Content) -> dict[str, Card]:
    """Where two sections share an id, the earlier one's."""
    sections = [each for each in astuple(content, recurse=False) if isinstance(each, Mapping)]
    return {id_: card for section in reversed(sections) for id_, card in section.items()}


def card_called(view: View, id_: str) -> Card | None:
    return _cards(view.content).get(id_)


def card_name(view: View, id_: object) -> str:
    card = card_called(view, str(id_))
    return card.name if card else named(str(id_))


def seat_name(view: View, seat: int) -> str:
    if seat >= len(view.state.party):
        return "Dark Master"
    sheet = view.state.party[seat].sheet
    if not sheet:
        return f"Seat {seat}"
    twins = sum(each.sheet == sheet for each in view.state.party) > 1
    return view.content.accursed[sheet].name + f" {seat}" * twins


def figure_name(view: View, id_: str) -> str:
    """Of an Accursed, a kind of Monster, or a Monster, which may have left the table."""
    for seat in range(len(view.state.party)):
        if id_ == accursed_id(seat):
            return seat_name(view, seat)
    monsters, (kind, _, number) = view.content.monsters, id_.rpartition("_")
    if id_ in monsters or kind not in monsters:
        return card_name(view, id_)
    alone = monsters[kind].miniatures == 1 and number == "1"
    return monsters[kind].name + f" {number}" * (not alone)


def figure_called(view: View, id_: str) -> Character | None:
    """An Accursed or a Monster, hostile or not."""
    bystanders = (each for each in view.state.dungeon.bystanders if each.id == id_)
    return view.state.figure(id_) or next(bystanders, None)


@lru_cache(maxsize=8)
def letters(content: Content) -> Mapping[str, str]:
    """A capital for each kind of Monster, from its name if one is free. They repeat after 26."""
    found: dict[str, str] = {}
    for card in content.monsters.values():
        name = card.name.upper()
        wanted = [*(word[0] for word in reversed(name.split())), *name, *ascii_uppercase]
        taken = [*found.values()][len(found) // 26 * 26 :]
        found[card.id] = next(c for c in wanted if c in ascii_uppercase and c not in taken)
    return found


def tile_name(view: View, tile: int) -> str:
    placed = view.state.dungeon.layout.tiles[tile]
    card = view.content.room_cards.get(placed.card) or view.content.tiles.get(placed.shape)
    return f"{card.name if card else 'room'} at {square_name(min(board(view).floors[tile]))}"


def archway_name(view: View, number: int) -> str:
    archway = view.state.dungeon.layout.archways[number]
    what = view.content.doors[archway.door].name if archway.door else "Archway"
    return f"{what} at {square_name(archway.squares[0])}, to the {compass_point(*archway.facing)}"


def offset_name(offset: Square) -> str:
    """Such as "2 north and 1 east"."""
    dx, dy = offset
    parts = [f"{abs(dy)} {compass_point(0, dy)}"] * bool(dy)
    parts += [f"{abs(dx)} {compass_point(dx, 0)}"] * bool(dx)
    return " and ".join(parts) or "your own square"
