"""Questions about a position. Each takes a context, a view, a game or a table."""

from collections.abc import Iterable, Mapping
from typing import Any, Final

from attrs import fields

from tabletop_engine.core import Binding, Dice, Square, block, chebyshev

from ..aliases import Position
from ..cards import Content, Quest
from ..options import Veteran
from ..state import Accursed, Character, Figure, Layout, Monster, Settlement
from .geometry import Board, board_of
from .shapes import large
from .sheets import values

_BOARDS_BY_LAYOUT_ID: Final[dict[int, tuple[Layout, Content, Board]]] = {}


def board(at: Position) -> Board:
    """The map's geometry. Comparing layouts is slow, so each layout object is looked up once."""
    content, layout = at.content, at.state.dungeon.layout
    known = _BOARDS_BY_LAYOUT_ID.get(id(layout))
    if known is None or known[1] is not content:
        if len(_BOARDS_BY_LAYOUT_ID) >= 128:
            _BOARDS_BY_LAYOUT_ID.clear()
        known = _BOARDS_BY_LAYOUT_ID[id(layout)] = layout, content, board_of(content, layout)
    return known[2]


def quest_of(at: Position) -> Quest:
    return at.content.quests[at.state.dungeon.quest]


def undealt(at: Position) -> list[str]:
    """The Dungeon cards that an Explore may yet turn up at random. One whose tile is lent to an
    Objective card comes only in a Quest so long that no other is left."""
    allowed, pool = at.content.dealt_at_random(quest_of(at)), at.state.dungeon.cards.pool
    return [card for card in pool if card in allowed] or [*pool]


def quest_room_round(at: Position) -> int | None:
    """The Round in which the Quest Room was found."""
    dungeon = at.state.dungeon
    return dungeon.revealed if dungeon.room_found is None else dungeon.room_found


def squares_of(figure: Figure) -> tuple[Square, ...]:
    return (figure.square,) if figure.size == 1 else large(figure.square)


def occupied(at: Position, but: Character | None = None) -> set[Square]:
    """The squares that living characters fill."""
    state, left_out = at.state, but and but.id
    taken = {each.square for each in state.party if each.status == "alive" and each.id != left_out}
    for monster in state.dungeon.monsters + state.dungeon.bystanders:
        if monster.id != left_out:
            if monster.size == 1:
                taken.add(monster.square)
            else:
                taken.update(squares_of(monster))
    return taken


def beside(ground: Board, corner: Square, size: int, square: Square) -> bool:
    """Whether a figure of this size at `corner` would be adjacent to one on `square`."""
    return square in ground.beside[corner, size]


def adjacent(at: Position, a: Character, b: Character) -> bool:
    if b.size > a.size:
        a, b = b, a
    ground = board(at)
    return not ground.beside[a.square, a.size].isdisjoint(squares_of(b))


def adjacent_monsters(at: Position, accursed: Accursed) -> list[Monster]:
    """The hostile Monsters that are adjacent to an Accursed."""
    if not at.state.dungeon.monsters:
        return []
    ground, square = board(at), accursed.square
    return [m for m in at.state.dungeon.monsters if square in ground.beside[m.square, m.size]]


def adjacent_accursed(at: Position, monster: Monster) -> list[Accursed]:
    around = board(at).beside[monster.square, monster.size]
    return [each for each in at.state.party if each.square in around and each.status == "alive"]


def range_between(a: Character, b: Character) -> int:
    """The range between two characters' nearest squares."""
    if a.size == b.size == 1:
        return chebyshev(a.square, b.square)
    return min(chebyshev(x, y) for x in squares_of(a) for y in squares_of(b))


def lit_tiles(at: Position, turned: tuple[int, int] | None = None) -> set[int]:
    """The tiles that are lit: by the Cursed Heart, an Accursed's light or a card on the tile.

    With `turned`, a seat and a tile, that seat's light is taken to fall on that tile.
    """
    dungeon, lit = at.state.dungeon, set()
    for each in at.state.party:
        if each.status == "alive":
            room = turned[1] if turned and turned[0] == each.seat else each.room
            if each.seat == dungeon.bearer:
                lit.add(room)
                lit.update(board(at).adjoining[room])
            elif room not in lit and values(at, each)["light"] > 0:
                lit.add(room)
    for lying in dungeon.fixtures:
        if at.content.fixtures[lying.what].light:
            lit.add(lying.tile)
    return lit


def in_sight(ground: Board, lit: set[int], origin: Square, square: Square) -> bool:
    """Whether an Accursed on `origin` has Line of Sight to `square`."""
    return not lit.isdisjoint(ground.tiles_at.get(square, ())) and ground.sees(origin, square)


def sees(at: Position, viewer: Character, other: Character) -> bool:
    """Line of Sight, for which an Accursed needs the other's square to be lit."""
    ground = board(at)
    if isinstance(viewer, Accursed):
        lit = lit_tiles(at)
        return any(in_sight(ground, lit, viewer.square, each) for each in squares_of(other))
    return any(ground.sees(a, b) for a in squares_of(viewer) for b in squares_of(other))


def seen_accursed(at: Position, monster: Monster) -> list[Accursed]:
    return [each for each in at.state.living if sees(at, monster, each)]


def tiles_of(at: Position, figure: Character) -> tuple[int, ...]:
    """The tile that a character is on, or both tiles of an Archway."""
    return board(at).tiles_at[figure.square]


def threatened(at: Position, accursed: Accursed) -> bool:
    """Whether a Threat from the start of their turn still holds."""
    turn = at.state.dungeon.turn
    if turn is None or not turn.threats or values(at, accursed)["ignores_threat"] > 0:
        return False
    return any(m.id in turn.threats and not m.prone for m in adjacent_monsters(at, accursed))


def free_steps(at: Position, figure: Character) -> list[Square]:
    taken = occupied(at)
    return [square for square in board(at).steps[figure.square] if square not in taken]


def destinations(
    at: Position, figure: Character, most: int, taken: set[Square]
) -> dict[Square, int]:
    """Where a character can end a move, with the steps to each. Its own square is included."""
    ground = board(at)
    if figure.size == 1:
        return ground.reach(figure.square, most, taken)
    found: dict[Square, int] = {}
    for dx, dy in block((0, 0), 2):
        traced = (figure.square[0] + dx, figure.square[1] + dy)
        for (x, y), steps in ground.reach(traced, most, taken, level=True).items():
            corner = (x - dx, y - dy)
            if steps < found.get(corner, most + 1):
                found[corner] = steps
    return {c: n for c, n in found.items() if ground.fits(c, 2) and taken.isdisjoint(large(c))}


def nearest_free(at: Position, square: Square, taken: set[Square], size: int = 1) -> list[Square]:
    """The free squares that are the shortest walk from `square`."""
    ground, found, least = board(at), [], None
    for each, steps in ground.distances((square,), level=True).items():
        if least is not None and steps > least:
            break
        if ground.fits(each, size) and taken.isdisjoint(block(each, size)):
            found.append(each)
            least = steps
    return found


def line_up_of(at: Position, card: str) -> Mapping[str, Dice]:
    """The Monsters that an Encounter or Boss card brings against this party."""
    return at.content.fights[card].line_ups[at.state.dungeon.party_size - 1]


def miniatures_left(at: Position, kind: str) -> int:
    dungeon = at.state.dungeon
    out = [each for each in dungeon.monsters + dungeon.bystanders if each.kind == kind]
    return at.content.monsters[kind].miniatures * at.options.boxes - len(out)


def referee(at: Position) -> int:
    """The seat that lays tiles: the Dark Master, or else the Group Leader."""
    return at.options.players if at.options.dark_master else at.state.leader


def settlement_of(at: Position) -> Settlement:
    """The Settlement that the party is at, or last visited."""
    campaign = at.state.campaign
    assert campaign.here is not None
    return campaign.settlements[campaign.here]


def seats_of(party: Iterable[Accursed]) -> list[int]:
    return [each.seat for each in party]


def veterans(at: Position) -> list[dict[str, Any]]:
    """The survivors of a finished game, for the option `veterans` of the next."""
    survivors = [each for each in at.state.party if each.status != "lost"]
    return [{f.name: getattr(each, f.name) for f in fields(Veteran)} for each in survivors]


def owns(at: Position, accursed: Accursed, what: str) -> bool:
    """Whether they have this possession, item or Consumable, or a "home" in this Settlement."""
    if what == "home":
        return at.state.place == "settlement" and accursed.seat in settlement_of(at).homes
    return what in accursed.possessions + accursed.belt + accursed.equipped + accursed.inventory


def actor(at: Position, on: Binding) -> Accursed:
    """The Accursed that a card is acting on, or else the one who set it off."""
    figure = at.state.figure(on.target)
    return figure if isinstance(figure, Accursed) else at.state.party[on.actor]


def entry_of(card: str, entry: str) -> str:
    """The source of a binding for one entry of a card's chart."""
    return f"{card}: {entry}"


def card_and_entry(on: Binding) -> tuple[str, str]:
    card, _, entry = on.source.partition(": ")
    return card, entry


def in_the_game(at: Position) -> list[Accursed]:
    """Those who have been created and are not lost for good."""
    return [each for each in at.state.party if each.sheet and each.status != "lost"]


def items_owned(at: Position) -> list[str]:
    return [item for each in at.state.party for item in each.equipped + each.inventory]


def cards_out(at: Position) -> list[str]:
    """The cards that are owned, out of the game or being resolved, and so in no deck."""
    return [*items_owned(at), *at.state.out_of_game, *at.state.in_hand]


def someone_is_dead(at: Position) -> bool:
    for each in at.state.party:
        if each.status == "dead":
            return True
    return False


def bearer_of(at: Position) -> Accursed:
    """Who carries the Cursed Heart, while a Quest is under way."""
    assert at.state.dungeon.bearer is not None
    return at.state.party[at.state.dungeon.bearer]


def heart_size(at: Position) -> int:
    return at.content.box.heart_uses[at.state.dungeon.party_size - 1]


def monster_called(at: Position, id_: str) -> Monster | None:
    figure = at.state.figure(id_)
    return figure if isinstance(figure, Monster) else None
