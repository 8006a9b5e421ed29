"""A view as numbers, for learners.

The map is a window round the Accursed who is deciding, labelled "dx,dy" in rows from the north.
Whatever an action can name also has its place on the whole map, as `_x` and `_y`.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import attrgetter
from typing import Final, NamedTuple, get_args

from tabletop_engine.core import Features, Square, block

from ..actions import Blow, Concerning, Deal, Places
from ..aliases import View
from ..cards import ATTRIBUTES, MAX_REACH, STATS, Content
from ..queries.geometry import Board
from ..queries.shapes import EXIT, GOAL, RAISED
from ..queries.sheets import values
from ..queries.table import board, lit_tiles, settlement_of, squares_of
from ..rules.dark_master import INTERVENTIONS
from ..rules.figures import MAX_PLACES
from ..rules.moments import Moment
from ..state import FACE_DOWN, NEEDS, WHEEL, Accursed, Layout, Stage, Turn, accursed_id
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
_TRACK_NAMES: Final = tuple(_TRACKS)
_tracks_of: Final = attrgetter(*_TRACKS)
_VALUES: Final = tuple(stat for stat in STATS if stat != "casting")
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


class _Labels(NamedTuple):
    """Those that are not simply a section's."""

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
    features.one_hot("place", state.place, _PLACES)
    features.one_hot("leader", state.leader, labels.seats)
    features.counts("in_hand", state.in_hand, labels.cards)
    for each in features.each("seat", state.party):
        _encode_accursed(view, each, features)
    _encode_quest(view, labels, features)
    _encode_turn(view, labels, features)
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


def _encode_accursed(view: View, each: Accursed, features: Features) -> None:
    content, have = view.content, values(view, each) if each.sheet else {}
    features.one_hot("sheet", each.sheet, content.accursed)
    features.one_hot("status", each.status, _STATUSES)
    features.amounts("tracks", _shares(_tracks_of(each)), _TRACK_NAMES)
    features.amounts("values", have, _VALUES, 40)
    features.number("casting", have.get("casting", 0), 15, -15)
    features.number("accursed_x", each.square[0], _EDGE, -_EDGE)
    features.number("accursed_y", each.square[1], _EDGE, -_EDGE)
    features.counts("equipped", each.equipped, content.items)
    held = each.inventory + each.belt + each.spells + each.miracles + each.skills
    features.counts("held", held, content.powers, 4)
    features.counts("injuries", each.injuries, content.injuries, 3)
    features.counts("carrying", each.carrying, content.fixtures, 4)
    features.number("trophies", sum([s for _, s in each.trophies]) if each.trophies else 0, 100)


@lru_cache(maxsize=1024)
def _shares(tracks: tuple[int, ...]) -> Mapping[str, float]:
    return {name: n / most for (name, most), n in zip(_TRACKS.items(), tracks, strict=True) if n}


def _encode_quest(view: View, labels: _Labels, features: Features) -> None:
    dungeon, content = view.state.dungeon, view.content
    features.one_hot("quest", dungeon.quest, content.quests)
    features.one_hot("bearer", dungeon.bearer, labels.seats)
    features.one_hot("darkness", dungeon.darkness, _FACES)
    features.number("marker", dungeon.marker.value, WHEEL)
    features.number("heart", dungeon.heart, 6)
    features.number("round", dungeon.round, 100)
    features.number("group_level", dungeon.level, content.measures.top_level)
    features.number("revealed", dungeon.revealed or 0, 100)
    features.number("room_found", dungeon.room_found or 0, 100)
    features.counts("fought", dungeon.fought, content.fights)
    features.counts("slain", dungeon.slain, content.monsters, 30)
    features.counts("cleared", dungeon.cleared, content.fixtures, 4)
    features.counts("fixtures", [each.what for each in dungeon.fixtures], content.fixtures, 4)


def _encode_turn(view: View, labels: _Labels, features: Features) -> None:
    dungeon = view.state.dungeon
    turn = dungeon.turn or _NO_TURN
    features.one_hot("acting", dungeon.acting, labels.actors)
    features.counts("acted", dungeon.acted, labels.actors)
    features.one_hot("preparing", dungeon.preparing, labels.seats)
    features.one_hot("stage", dungeon.turn and turn.stage, _STAGES)
    features.number("movement_left", turn.movement, MAX_REACH)
    features.counts("threats", turn.threats, labels.monsters)
    features.counts("attacks_made", [kind for kind, _ in turn.attacks], _KINDS, 6)
    features.counts("used", turn.skills_used, view.content.powers)
    features.number("consumable_used", turn.consumable_used)
    features.number("can_refill", turn.can_refill)
    features.number("rerolls_used", turn.rerolls, 3)


def _encode_monsters(view: View, labels: _Labels, features: Features) -> None:
    dungeon, content, rows = view.state.dungeon, view.content, {}
    for each in dungeon.monsters + dungeon.bystanders:
        have, (x, y) = values(view, each), each.square
        rows[each.id] = (
            x + _EDGE, y + _EDGE, have["health"] - each.wounds, each.wounds, have["armour"],
            0 if each.target is None else each.target + 1, each.fire, each.poison, each.prone,
        )  # fmt: skip
    for column, (name, most) in enumerate(_MONSTER_PARTS.items()):
        found = {id_: row[column] for id_, row in rows.items() if row[column]} if rows else {}
        features.amounts(name, found, labels.monsters, most)
    features.counts("monsters", [each.kind for each in dungeon.monsters], content.monsters, 12)
    features.counts("bystanders", [each.id for each in dungeon.bystanders], labels.monsters)
    features.counts("perks", [p for each in dungeon.monsters for p in each.perks], content.perks)


def _encode_tiles(view: View, labels: _Labels, features: Features) -> None:
    dungeon, tiles, archways = view.state.dungeon, labels.tiles, labels.archways
    for name, places in _landmarks(board(view), dungeon.layout).items():
        features.amounts(name, places, archways if "archway" in name else tiles, 2 * _EDGE)
    closed = [number for number, way in enumerate(dungeon.layout.archways) if way.door]
    features.counts("closed", closed, archways)
    features.amounts("piles", {n: 1 + len(pile) for n, pile in dungeon.piles.items()}, archways, 17)
    features.counts("chests", [c.tile for c in dungeon.chests if c.what == FACE_DOWN], tiles, 2)
    features.counts("locked", [c.tile for c in dungeon.chests if c.what != FACE_DOWN], tiles, 2)
    features.counts("events", [each.tile for each in dungeon.events], tiles, 3)
    features.counts("fixture_tiles", [each.tile for each in dungeon.fixtures], tiles, 4)


@lru_cache(maxsize=128)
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
    near, layers, by_tile = _window(board(view), state.party[seat].square)
    dungeon, size = state.dungeon, view.content.numbers.boulder_size
    for name, labels in layers.items():
        features.counts(name, labels, _SQUARES)
    lit = lit_tiles(view) if by_tile else ()
    finds = {each.tile for each in dungeon.chests + dungeon.fixtures}
    for name, tiles in (("lit", lit), ("finds", finds)):
        features.counts(name, [label for tile in tiles for label in by_tile[tile]], _SQUARES)
    foes = [square for each in dungeon.monsters for square in squares_of(each)]
    things = [square for each in dungeon.boulders for square in block(each.square, size)]
    features.counts("accursed", _within(near, [each.square for each in state.living]), _SQUARES)
    features.counts("foes", _within(near, foes), _SQUARES)
    features.counts("boulders", _within(near, things), _SQUARES)
    features.counts("marks", _within(near, [each.square for each in dungeon.marks]), _SQUARES)


def _encode_about(view: View, labels: _Labels, features: Features) -> None:
    about = view.about
    what, figure, number, most = "", "", 0, 0
    squares: Iterable[tuple[int, Square]] = ()
    if isinstance(about, Concerning):
        what, figure, number = about.what, about.figure, about.number
    elif isinstance(about, Blow):
        what, figure, number, most = about.kind, about.attacker, about.least, about.most
    elif isinstance(about, Places):
        what, squares = about.what, [*enumerate(about.squares)]
    elif isinstance(about, Deal):
        figure = accursed_id(about.seat if view.seat == about.partner else about.partner)
    elif hasattr(about, "of"):
        what, number, most = about.of, about.amount, about.most
    features.one_hot("about", what, labels.topics)
    features.one_hot("about_figure", figure or what, labels.figures)
    features.number("about_number", number, 100)
    features.number("about_most", most, 100)
    features.number("critical", isinstance(about, Blow) and about.critical)
    features.amounts("place_x", {n: x + _EDGE for n, (x, _) in squares}, _SPOTS, 2 * _EDGE)
    features.amounts("place_y", {n: y + _EDGE for n, (_, y) in squares}, _SPOTS, 2 * _EDGE)
    deal = about if isinstance(about, Deal) else _NO_DEAL
    features.counts("deal_gives", deal.gives, view.content.powers, 2)
    features.counts("deal_takes", deal.takes, view.content.powers, 2)
    features.number("deal_souls", deal.souls, 500, -500)
    features.number("deal_crowns", deal.crowns, 1000, -1000)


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
