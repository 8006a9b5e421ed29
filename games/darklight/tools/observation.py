"""A view as numbers, for learners.

The map is a window round the Accursed who is deciding, labelled "dx,dy" in rows from the north.
Whatever an action can name also has its place on the whole map, as `_x` and `_y`.

Each `_encode_` function picks facts out of the view. Each `_write_` function is a group, which is
written again only when its facts change.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import attrgetter, itemgetter, truediv
from typing import Final, NamedTuple, TypeAlias, get_args

from tabletop_engine.core import Features, Square, block

from ..actions import Blow, Concerning, Deal, Places
from ..aliases import View
from ..cards import ATTRIBUTES, MAX_REACH, STATS, Content
from ..queries.geometry import Board, board_of
from ..queries.shapes import EXIT, GOAL, RAISED
from ..queries.sheets import values
from ..queries.table import board, lit_tiles, settlement_of, squares_of
from ..rules.dark_master import INTERVENTIONS
from ..rules.figures import MAX_PLACES
from ..rules.moments import Moment
from ..state import (
    FACE_DOWN,
    NEEDS,
    WHEEL,
    Accursed,
    Boulder,
    Dungeon,
    Layout,
    Lying,
    Mark,
    Stage,
    Turn,
    accursed_id,
)
from .catalogue import monster_ids, most_archways, most_tiles

WINDOW: Final = 7
"""The map is encoded this many squares each way."""
_OFFSETS: Final = {
    (dx, dy): f"{dx},{dy}" for dy in range(-WINDOW, WINDOW + 1) for dx in range(-WINDOW, WINDOW + 1)
}
_SQUARES: Final = tuple(_OFFSETS.values())
_EDGE: Final = 100
"""A place on the whole map is on a scale from minus this to this."""
_TRACKS: Final = {
    "wounds": 30, "insanity": 14, "stamina": 8, "spent_stamina": 8, "source": 10, "faith": 12,
    "fire": 2, "poison": 6, "prone": 1, "souls": 500, "crowns": 1000, "round_loot": 10,
    "healed": 12, "level": 10, "bounty": 9, "severe_wounds": 10, "fatigued": 1, "illness": 4,
}  # fmt: skip
_tracks_of: Final = attrgetter(*_TRACKS)
_VALUES: Final = tuple(stat for stat in STATS if stat != "casting")
_values_in: Final = itemgetter(*_VALUES, "casting")
_NO_VALUES: Final = dict.fromkeys(STATS, 0)
_MONSTER_PARTS: Final = {
    "monster_x": 2 * _EDGE, "monster_y": 2 * _EDGE, "monster_health": 100, "monster_wounds": 100,
    "monster_armour": 15, "monster_target": 4, "monster_fire": 2, "monster_poison": 6,
    "monster_prone": 1,
}  # fmt: skip
_PLACES: Final = ("quest", "journey", "settlement")
_STATUSES: Final = ("alive", "dead", "escaped", "lost")
_STAGES: Final = get_args(Stage)
_KINDS: Final = ("melee", "ranged")
_FACES: Final = (1, 2, 3, 4, 5, 6)
_SPOTS: Final = tuple(range(MAX_PLACES))
_HOWS: Final = tuple(INTERVENTIONS)
_TOPICS: Final = (
    *get_args(Moment), *ATTRIBUTES, *NEEDS, *_KINDS, "conditions", "miss", "on", "knocked_down",
    "move", "placed", "points", "attribute", "passed", "failed", "archway", "lever", "souls",
    "crowns", "level", "seconds",
)  # fmt: skip
_NO_TURN: Final = Turn(-1)
_NO_DEAL: Final = Deal(-1, -1)
_Ids: TypeAlias = tuple[str, ...]
_MonsterRow: TypeAlias = tuple[str, str, _Ids, tuple[int, ...]]
"""Its id, its kind, its Perks, and a number for each of `_MONSTER_PARTS`."""


class _Labels(NamedTuple):
    """The content, whose sections give most labels, and the others."""

    content: Content
    seats: tuple[int, ...]
    monsters: tuple[str, ...]
    figures: tuple[str, ...]
    actors: tuple[str, ...]
    cards: tuple[str, ...]
    topics: tuple[str, ...]
    tiles: tuple[int, ...]
    archways: tuple[int, ...]


@lru_cache(maxsize=32)
def _labels(content: Content, players: int, boxes: int) -> _Labels:
    party, monsters = [*map(accursed_id, range(players))], monster_ids(content, boxes)
    cards = (
        *content.powers, *content.fixtures, *content.journeys, *content.hazards, *content.locations,
        *content.room_cards, *content.monsters, *content.abilities,
    )  # fmt: skip
    return _Labels(
        content=content,
        seats=tuple(range(players)),
        monsters=(*monsters,),
        figures=(*party, *monsters),
        actors=(*party, *content.monsters),
        cards=(*dict.fromkeys((*content.items, *content.events, *content.environments)),),
        topics=(*dict.fromkeys((*_TOPICS, *cards)),),
        tiles=tuple(range(most_tiles(content))),
        archways=tuple(range(most_archways(content))),
    )


def encode(view: View, features: Features) -> None:
    state, content, options = view.state, view.content, view.options
    labels = _labels(content, options.players, options.boxes)
    features.group(_write_party, labels, state.place, state.leader, state.in_hand)
    for each in features.each("seat", state.party):
        _encode_accursed(view, each, features)
    _encode_quest(state.dungeon, labels, features)
    _encode_turn(state.dungeon, labels, features)
    _encode_monsters(view, labels, features)
    _encode_tiles(view, labels, features)
    _encode_window(view, features)
    _encode_about(view, labels, features)
    if options.campaign:
        _encode_campaign(view, labels, features)
    if options.dark_master:
        features.counts("interventions", state.dungeon.interventions, _HOWS, 10)
        features.number("clock", state.clock, 36_000)
        for each in features.each("seat", state.party):
            features.counts("abilities", each.abilities, content.abilities, 10)


def _write_party(
    features: Features, labels: _Labels, place: str, leader: int, in_hand: _Ids
) -> None:
    features.one_hot("place", place, _PLACES)
    features.one_hot("leader", leader, labels.seats)
    features.counts("in_hand", in_hand, labels.cards)


def _encode_accursed(view: View, each: Accursed, features: Features) -> None:
    content, have = view.content, values(view, each) if each.sheet else _NO_VALUES
    held = each.inventory + each.belt + each.spells + each.miracles + each.skills
    features.group(_write_tracks, content, each.sheet, each.status, _tracks_of(each))
    features.group(_write_values, _values_in(have))
    features.group(
        _write_belongings, content, each.square, each.equipped, held, each.injuries, each.carrying,
        each.trophies,
    )  # fmt: skip


def _write_tracks(
    features: Features, content: Content, sheet: str, status: str, tracks: tuple[int, ...]
) -> None:
    features.one_hot("sheet", sheet, content.accursed)
    features.one_hot("status", status, _STATUSES)
    features.shares("tracks", map(truediv, tracks, _TRACKS.values()), _TRACKS)


def _write_values(features: Features, scores: tuple[int, ...]) -> None:
    *others, casting = scores
    features.shares("values", [score / 40 for score in others], _VALUES)
    features.number("casting", casting, 15, -15)


def _write_belongings(
    features: Features, content: Content, square: Square, equipped: _Ids, held: _Ids,
    injuries: _Ids, carrying: _Ids, trophies: tuple[tuple[str, int], ...],
) -> None:  # fmt: skip
    features.number("accursed_x", square[0], _EDGE, -_EDGE)
    features.number("accursed_y", square[1], _EDGE, -_EDGE)
    features.counts("equipped", equipped, content.items)
    features.counts("held", held, content.powers, 4)
    features.counts("injuries", injuries, content.injuries, 3)
    features.counts("carrying", carrying, content.fixtures, 4)
    features.number("trophies", sum([souls for _, souls in trophies]), 100)


def _encode_quest(dungeon: Dungeon, labels: _Labels, features: Features) -> None:
    features.group(
        _write_quest, labels, dungeon.quest, dungeon.bearer, dungeon.darkness, dungeon.marker.value,
        dungeon.heart, dungeon.round, dungeon.level,
    )  # fmt: skip
    features.group(
        _write_progress, labels.content, dungeon.revealed, dungeon.room_found, dungeon.fought,
        dungeon.slain, dungeon.cleared, dungeon.fixtures,
    )  # fmt: skip


def _write_quest(
    features: Features, labels: _Labels, quest: str, bearer: int | None, darkness: int, marker: int,
    heart: int, round_: int, level: int,
) -> None:  # fmt: skip
    features.one_hot("quest", quest, labels.content.quests)
    features.one_hot("bearer", bearer, labels.seats)
    features.one_hot("darkness", darkness, _FACES)
    features.number("marker", marker, WHEEL)
    features.number("heart", heart, 6)
    features.number("round", round_, 100)
    features.number("group_level", level, labels.content.measures.top_level)


def _write_progress(
    features: Features, content: Content, revealed: int | None, room_found: int | None,
    fought: _Ids, slain: _Ids, cleared: _Ids, fixtures: tuple[Lying, ...],
) -> None:  # fmt: skip
    features.number("revealed", revealed or 0, 100)
    features.number("room_found", room_found or 0, 100)
    features.counts("fought", fought, content.fights)
    features.counts("slain", slain, content.monsters, 30)
    features.counts("cleared", cleared, content.fixtures, 4)
    features.counts("fixtures", [each.what for each in fixtures], content.fixtures, 4)


def _encode_turn(dungeon: Dungeon, labels: _Labels, features: Features) -> None:
    turn = dungeon.turn or _NO_TURN
    stage = turn.stage if dungeon.turn else None
    features.group(_write_order, labels, dungeon.acting, dungeon.acted, dungeon.preparing)
    features.group(
        _write_turn, labels, stage, turn.movement, turn.threats, turn.attacks,
        turn.skills_used, turn.consumable_used, turn.can_refill, turn.rerolls,
    )  # fmt: skip


def _write_order(
    features: Features, labels: _Labels, acting: str, acted: _Ids, preparing: int | None
) -> None:
    features.one_hot("acting", acting, labels.actors)
    features.counts("acted", acted, labels.actors)
    features.one_hot("preparing", preparing, labels.seats)


def _write_turn(
    features: Features, labels: _Labels, stage: Stage | None, movement: int, threats: _Ids,
    attacks: tuple[tuple[str, str], ...], used: _Ids, consumable_used: bool, can_refill: bool,
    rerolls: int,
) -> None:  # fmt: skip
    features.one_hot("stage", stage, _STAGES)
    features.number("movement_left", movement, MAX_REACH)
    features.counts("threats", threats, labels.monsters)
    features.counts("attacks_made", [kind for kind, _ in attacks], _KINDS, 6)
    features.counts("used", used, labels.content.powers)
    features.number("consumable_used", consumable_used)
    features.number("can_refill", can_refill)
    features.number("rerolls_used", rerolls, 3)


def _encode_monsters(view: View, labels: _Labels, features: Features) -> None:
    dungeon, rows = view.state.dungeon, []
    for each in dungeon.monsters + dungeon.bystanders:
        have, (x, y) = values(view, each), each.square
        numbers = (
            x + _EDGE, y + _EDGE, have["health"] - each.wounds, each.wounds, have["armour"],
            0 if each.target is None else each.target + 1, each.fire, each.poison, each.prone,
        )  # fmt: skip
        rows.append((each.id, each.kind, each.perks, numbers))
    features.group(_write_monsters, labels, tuple(rows), len(dungeon.monsters))


def _write_monsters(
    features: Features, labels: _Labels, rows: tuple[_MonsterRow, ...], hostile: int
) -> None:
    """The first `hostile` rows are Monsters, and the rest are bystanders."""
    content, foes = labels.content, rows[:hostile]
    for column, (name, most) in enumerate(_MONSTER_PARTS.items()):
        found = {id_: numbers[column] for id_, _, _, numbers in rows if numbers[column]}
        features.amounts(name, found, labels.monsters, most)
    features.counts("monsters", [kind for _, kind, _, _ in foes], content.monsters, 12)
    features.counts("bystanders", [id_ for id_, *_ in rows[hostile:]], labels.monsters)
    features.counts("perks", [perk for _, _, perks, _ in foes for perk in perks], content.perks)


def _encode_tiles(view: View, labels: _Labels, features: Features) -> None:
    dungeon = view.state.dungeon
    features.group(
        _write_tiles, labels, dungeon.layout, tuple(dungeon.piles.items()), dungeon.chests,
        dungeon.events, dungeon.fixtures,
    )  # fmt: skip


def _write_tiles(
    features: Features, labels: _Labels, layout: Layout,
    piles: tuple[tuple[int, tuple[int, ...]], ...], chests: tuple[Lying, ...],
    events: tuple[Lying, ...], fixtures: tuple[Lying, ...],
) -> None:  # fmt: skip
    tiles, archways = labels.tiles, labels.archways
    for name, places in _landmarks(board_of(labels.content, layout), layout).items():
        features.amounts(name, places, archways if "archway" in name else tiles, 2 * _EDGE)
    closed = [number for number, way in enumerate(layout.archways) if way.door]
    features.counts("closed", closed, archways)
    features.amounts("piles", {n: 1 + len(pile) for n, pile in piles}, archways, 17)
    features.counts("chests", [c.tile for c in chests if c.what == FACE_DOWN], tiles, 2)
    features.counts("locked", [c.tile for c in chests if c.what != FACE_DOWN], tiles, 2)
    features.counts("events", [each.tile for each in events], tiles, 3)
    features.counts("fixture_tiles", [each.tile for each in fixtures], tiles, 4)


def _landmarks(ground: Board, layout: Layout) -> Mapping[str, Mapping[int, int]]:
    tiles = [floor[len(floor) // 2] for floor in ground.floors]
    archways = [way.squares[0] for way in layout.archways]
    return {
        f"{name}_{axis}": {number: square[n] + _EDGE for number, square in enumerate(squares)}
        for name, squares in (("tile", tiles), ("archway", archways))
        for n, axis in enumerate("xy")
    }


class _Window(NamedTuple):
    """What one layout shows round one square."""

    labels: Mapping[Square, str]
    layers: Mapping[str, list[str]]
    by_tile: list[list[str]]


@lru_cache(maxsize=128)
def _layers(ground: Board) -> Mapping[str, Iterable[Square]]:
    marks = {"raised": RAISED, "goal": GOAL, "exit": EXIT}
    marked = {name: ground.marked(mark) for name, mark in marks.items()}
    return {"floor": ground.walkable, "doors": tuple(ground.handles), **marked}


@lru_cache(maxsize=512)
def _window(ground: Board, centre: Square) -> _Window:
    x, y = centre
    near = {s: label for s in ground.ground if (label := _OFFSETS.get((s[0] - x, s[1] - y)))}
    layers = {name: _within(near, squares) for name, squares in _layers(ground).items()}
    by_tile: list[list[str]] = [[] for _ in ground.floors]
    for square, label in near.items():
        for tile in ground.tiles_at[square]:
            by_tile[tile].append(label)
    return _Window(near, layers, by_tile)


def _within(window: Mapping[Square, str], squares: Iterable[Square]) -> list[str]:
    return [window[square] for square in squares if square in window]


def _encode_window(view: View, features: Features) -> None:
    state, decision = view.state, view.decision
    seat = decision.seat if decision and 0 <= decision.seat < len(state.party) else state.leader
    ground, centre, dungeon = board(view), state.party[seat].square, state.dungeon
    lit = frozenset(lit_tiles(view) if ground.floors else ())
    features.group(_write_ground, ground, centre, lit, dungeon.chests + dungeon.fixtures)
    living = tuple([each.square for each in state.living])
    foes = tuple([square for each in dungeon.monsters for square in squares_of(each)])
    size = view.content.numbers.boulder_size
    features.group(
        _write_figures, ground, centre, living, foes, dungeon.boulders, size, dungeon.marks
    )


def _write_ground(
    features: Features, ground: Board, centre: Square, lit: frozenset[int], finds: tuple[Lying, ...]
) -> None:
    _, layers, by_tile = _window(ground, centre)
    for name, labels in layers.items():
        features.counts(name, labels, _SQUARES)
    for name, tiles in (("lit", lit), ("finds", {each.tile for each in finds})):
        features.counts(name, [label for tile in tiles for label in by_tile[tile]], _SQUARES)


def _write_figures(
    features: Features, ground: Board, centre: Square, living: tuple[Square, ...],
    foes: tuple[Square, ...], boulders: tuple[Boulder, ...], size: int, marks: tuple[Mark, ...],
) -> None:  # fmt: skip
    near = _window(ground, centre).labels
    things = [square for each in boulders for square in block(each.square, size)]
    features.counts("accursed", _within(near, living), _SQUARES)
    features.counts("foes", _within(near, foes), _SQUARES)
    features.counts("boulders", _within(near, things), _SQUARES)
    features.counts("marks", _within(near, [each.square for each in marks]), _SQUARES)


def _encode_about(view: View, labels: _Labels, features: Features) -> None:
    about, deal = view.about, _NO_DEAL
    what, figure, number, most, critical = "", "", 0, 0, False
    squares: tuple[Square, ...] = ()
    if isinstance(about, Concerning):
        what, figure, number = about.what, about.figure, about.number
    elif isinstance(about, Blow):
        what, figure, number, most = about.kind, about.attacker, about.least, about.most
        critical = about.critical
    elif isinstance(about, Places):
        what, squares = about.what, about.squares
    elif isinstance(about, Deal):
        deal = about
        figure = accursed_id(deal.seat if view.seat == deal.partner else deal.partner)
    elif hasattr(about, "of"):
        what, number, most = about.of, about.amount, about.most
    features.group(_write_about, labels, what, figure, number, most, critical)
    features.group(_write_places, squares)
    features.group(_write_deal, labels.content, deal.gives, deal.takes, deal.souls, deal.crowns)


def _write_about(
    features: Features, labels: _Labels, what: str, figure: str, number: int, most: int,
    critical: bool,
) -> None:  # fmt: skip
    features.one_hot("about", what, labels.topics)
    features.one_hot("about_figure", figure or what, labels.figures)
    features.number("about_number", number, 100)
    features.number("about_most", most, 100)
    features.number("critical", critical)


def _write_places(features: Features, squares: tuple[Square, ...]) -> None:
    for axis, name in enumerate(("place_x", "place_y")):
        places = {number: square[axis] + _EDGE for number, square in enumerate(squares)}
        features.amounts(name, places, _SPOTS, 2 * _EDGE)


def _write_deal(
    features: Features, content: Content, gives: _Ids, takes: _Ids, souls: int, crowns: int
) -> None:
    features.counts("deal_gives", gives, content.powers, 2)
    features.counts("deal_takes", takes, content.powers, 2)
    features.number("deal_souls", souls, 500, -500)
    features.number("deal_crowns", crowns, 1000, -1000)


def _encode_campaign(view: View, labels: _Labels, features: Features) -> None:
    state, content = view.state, view.content
    campaign, most = state.campaign, content.numbers.most_reputation
    here = settlement_of(view) if state.place == "settlement" else None
    features.number("quests", len(campaign.quests), view.options.campaign_length)
    features.one_hot("chapter", campaign.chapter, content.chapters)
    features.one_hot("destination", campaign.destination, content.settlements)
    features.number("days_left", campaign.days_left.value, 12)
    features.number("dread", campaign.dread.value, content.measures.dread_spaces)
    features.number("dread_rolls", campaign.dread_rolls, 6)
    features.number("dread_steps", campaign.dread_steps, 6, -6)
    features.number("soul_rate", campaign.soul_rate, 20)
    features.number("just_left", campaign.just_left)
    features.number("for_settlement", campaign.for_settlement)
    features.counts("known", [each.kind for each in campaign.settlements], content.settlements, 5)
    features.one_hot("settlement", here and here.kind, content.settlements)
    features.counts("specials", here.specials if here else (), content.locations)
    features.counts("sought", campaign.sought, content.locations)
    features.counts("inside", campaign.inside, labels.seats)
    features.counts("homes", here.homes if here else (), labels.seats)
    features.counts("performed", [v.seat for v in campaign.visits if v.activities], labels.seats)
    visits = {each.seat: each.location for each in campaign.visits}
    for each in features.each("seat", state.party):
        features.number("reputation", here.reputation[each.seat] if here else 0, most, -most)
        features.one_hot("visiting", visits.get(each.seat), content.locations)
        features.counts("possessions", each.possessions, content.box.upkeep)
        if view.options.mortality:
            days = {n: campaign.day - day for n, day in zip(NEEDS, each.needs_met, strict=True)}
            features.amounts("neglected", days, NEEDS, 7)
