"""A position as numbers for learners."""

from functools import lru_cache
from operator import attrgetter
from typing import Final, NamedTuple, TypeAlias

from tabletop_engine.core import D6, Features, Table

from ..aliases import Position, View
from ..cards import CURED, EXPLORED, STATS, TOKENS, Content
from ..queries.table import neighbours, points_left, rounds_left, way_on
from ..state import Combat, EnemyPhase, Layout, MoveAction

_NO_COMBAT: Final = Combat("", "", 0)
_AXES: Final = ("column", "row")
_STATS_OF: Final = attrgetter(*STATS)
_HELD: Final = attrgetter("card", "uses")
_Ids: TypeAlias = tuple[str, ...]


def encode(view: View, features: Features) -> None:
    """Most of the table is as it was at the decision before, so it is written in groups."""
    at = Table(view.state, view.content, view.options)  # quicker to read than a view
    state, content, group = at.state, at.content, features.group
    hero, move, phase = state.hero, state.find(MoveAction), state.find(EnemyPhase)
    group(_encode_terrain, content, state.layout)
    group(_encode_tokens, content, state.herbs + state.items + state.villages)
    features.one_hot("hero_space", hero.space, content.icons)
    group(_encode_enemies, content, state.boss, tuple(state.enemies.items()))
    group(_encode_passed, content, move.jumped if move else (), phase.waiting if phase else ())
    _encode_way_on(at, features)
    group(_encode_hero, content, hero.sheet, _STATS_OF(hero))
    features.number("points", points_left(at), _scales(content).track)
    features.number("moves_left", state.moves_left, content.numbers.move_actions)
    group(_encode_items, content, hero.herbs, tuple(map(_HELD, hero.items)))
    group(_encode_time, content, state.round, rounds_left(at), state.modifier)
    group(_encode_quests, content, state.quests, state.completed, state.deeds, len(state.records))
    enemies, items = tuple(state.enemy_deck.discards), tuple(state.item_deck.discards)
    group(_encode_discards, content, enemies, items)
    it = state.find(Combat) or _NO_COMBAT
    group(_encode_combat, content, view.about, it.enemy, it.space, it.health, it.white, it.black)


def _encode_terrain(features: Features, content: Content, layout: Layout) -> None:
    reach = len(content.terrain)
    features.counts("placed", [card for card, _, _ in layout], content.terrain)
    for place, _ in enumerate(features.each("axis", _AXES), 1):
        along = {laid[0]: reach + int(laid[place]) for laid in layout}
        features.amounts("squares", along, content.terrain, 2 * reach)


def _encode_tokens(features: Features, content: Content, spaces: _Ids) -> None:
    features.counts("tokens", spaces, _scales(content).tokens)


def _encode_enemies(
    features: Features, content: Content, boss: str, enemies: tuple[tuple[str, str], ...]
) -> None:
    features.one_hot("boss", boss, content.bosses)
    where: dict[str, list[str]] = {}
    for space, enemy in enemies:
        where.setdefault(enemy, []).append(space)
    for enemy in features.each("enemy", content.enemies):
        features.counts("enemies", where.get(enemy, ()), content.icons)
    features.counts("boss_space", where.get(boss, ()), content.icons)


def _encode_passed(features: Features, content: Content, jumped: _Ids, waiting: _Ids) -> None:
    features.counts("jumped", jumped, content.icons)
    features.counts("waiting", waiting, content.icons)


def _encode_way_on(at: Position, features: Features) -> None:
    """It follows from the map, but a small network cannot find a route."""
    here, onward = at.state.hero.space, way_on(at)
    steps = onward.get(here, 0)
    nearer = [n for n in neighbours(at, here) if onward.get(n, steps) < steps] if steps else ()
    features.counts("way_on", nearer, at.content.icons)
    features.number("steps_to_go", steps, 12)


def _encode_hero(features: Features, content: Content, sheet: str, stats: tuple[int, ...]) -> None:
    features.one_hot("hero", sheet, content.heroes)
    for stat, value in zip(STATS, stats, strict=True):
        features.number(stat, value, _scales(content).track)


def _encode_items(
    features: Features, content: Content, herbs: int, held: tuple[tuple[str, int], ...]
) -> None:
    features.number("herbs", herbs, content.supply["herb"] or 1)
    most = content.numbers.item_limit + 1
    features.counts("items", [card for card, _ in held], content.items, most)
    uses = {card: left / (content.items[card].uses or 1) for card, left in held}
    features.amounts("uses", uses, content.items)


def _encode_time(
    features: Features, content: Content, this_round: int, left: int, modifier: int
) -> None:
    features.number("round", this_round, _scales(content).rounds)
    features.number("rounds_left", left, _scales(content).rounds)
    features.number("modifier", modifier, content.numbers.strength_modifiers)


def _encode_quests(
    features: Features, content: Content, quests: _Ids, completed: _Ids, deeds: _Ids, played: int
) -> None:
    features.counts("quests", quests, content.quests)
    features.counts("completed", completed, content.quests)
    features.counts("deeds", deeds, _scales(content).deeds, _scales(content).goal)
    features.number("games_played", played, len(content.ladder))


def _encode_discards(features: Features, content: Content, enemies: _Ids, items: _Ids) -> None:
    piles = ("enemies", enemies, content.enemies), ("items", items, content.items)
    for deck, discards, cards in piles:
        shares = {card: discards.count(card) / cards[card].copies for card in discards}
        features.amounts(f"{deck}_discards", shares, cards)


def _encode_combat(
    features: Features,
    content: Content,
    about: object,
    enemy: str,
    space: str,
    health: int,
    white: tuple[int, ...],
    black: tuple[int, ...],
) -> None:
    features.one_hot("opponent", enemy, content.figures)
    features.one_hot("opponent_space", space, content.icons)
    features.number("enemy_health", health, _scales(content).enemy_health)
    features.counts("white_dice", white, D6.faces, 2)
    features.counts("black_dice", black, D6.faces, 2)
    features.one_hot("about", about, content.icons)
    features.one_hot("about_item", about, content.items)


class _Scales(NamedTuple):
    """The most of each figure, and the labels that are not simply a section's."""

    enemy_health: int
    track: int
    rounds: int
    goal: int
    tokens: tuple[str, ...]
    deeds: tuple[str, ...]


@lru_cache(maxsize=16)
def _scales(content: Content) -> _Scales:
    quests = content.quests
    return _Scales(
        enemy_health=max(figure.health for figure in content.figures.values()),
        track=max(max(card.top.values()) for card in content.heroes.values()),
        rounds=sum(max(quests[quest].rounds for quest in pile) for pile in content.piles.values()),
        goal=max(goal.count for quest in quests.values() for goal in quest.goals),
        tokens=tuple(space for space, icon in content.icons.items() if icon in TOKENS),
        deeds=(CURED, EXPLORED, *content.enemies),
    )
