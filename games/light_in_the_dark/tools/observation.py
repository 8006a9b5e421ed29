"""A position as numbers for learners."""

from functools import lru_cache
from typing import Final, NamedTuple

from tabletop_engine.core import D6, Features

from ..aliases import View
from ..cards import CURED, EXPLORED, STATS, TOKENS, Content
from ..queries.table import neighbours, points_left, rounds_left, way_on
from ..state import Combat, EnemyPhase, MoveAction, State

_NO_COMBAT: Final = Combat("", "", 0)
_AXES: Final = ("column", "row")


def encode(view: View, features: Features) -> None:
    state, content = view.state, view.content
    _encode_map(state, content, features)
    _encode_way_on(view, features)
    _encode_hero(view, features)
    _encode_time(view, features)
    for deck, cards in ((state.enemy_deck, content.enemies), (state.item_deck, content.items)):
        shares = {card: deck.discards.count(card) / cards[card].copies for card in deck.discards}
        features.amounts(f"{deck.name}_discards", shares, cards)
    combat = state.find(Combat) or _NO_COMBAT
    features.one_hot("opponent", combat.enemy, content.figures)
    features.one_hot("opponent_space", combat.space, content.icons)
    features.number("enemy_health", combat.health, _scales(content).enemy_health)
    features.counts("white_dice", combat.white, D6.faces, 2)
    features.counts("black_dice", combat.black, D6.faces, 2)
    features.one_hot("about", view.about, content.icons)
    features.one_hot("about_item", view.about, content.items)


def _encode_map(state: State, content: Content, features: Features) -> None:
    spaces, reach = content.icons, len(content.terrain)
    features.counts("placed", [card for card, _, _ in state.layout], content.terrain)
    for place, _ in enumerate(features.each("axis", _AXES), 1):
        along = {laid[0]: reach + int(laid[place]) for laid in state.layout}
        features.amounts("squares", along, content.terrain, 2 * reach)
    features.counts("tokens", state.herbs + state.items + state.villages, _scales(content).tokens)
    features.one_hot("hero_space", state.hero.space, spaces)
    features.one_hot("boss", state.boss, content.bosses)
    where: dict[str, list[str]] = {}
    for space, enemy in state.enemies.items():
        where.setdefault(enemy, []).append(space)
    for enemy in features.each("enemy", content.enemies):
        features.counts("enemies", where.get(enemy, ()), spaces)
    features.counts("boss_space", where.get(state.boss, ()), spaces)
    move, phase = state.find(MoveAction), state.find(EnemyPhase)
    features.counts("jumped", move.jumped if move else (), spaces)
    features.counts("waiting", phase.waiting if phase else (), spaces)


def _encode_way_on(view: View, features: Features) -> None:
    """It follows from the map, but a small network cannot find a route."""
    here, onward = view.state.hero.space, way_on(view)
    steps = onward.get(here, 0)
    nearer = [n for n in neighbours(view, here) if onward.get(n, steps) < steps] if steps else ()
    features.counts("way_on", nearer, view.content.icons)
    features.number("steps_to_go", steps, 12)


def _encode_hero(view: View, features: Features) -> None:
    state, content = view.state, view.content
    hero, top, numbers = state.hero, _scales(content).track, content.numbers
    features.one_hot("hero", hero.sheet, content.heroes)
    for stat in STATS:
        features.number(stat, hero.stat(stat), top)
    features.number("points", points_left(view), top)
    features.number("moves_left", state.moves_left, numbers.move_actions)
    features.number("herbs", hero.herbs, content.supply["herb"] or 1)
    features.counts(
        "items", [held.card for held in hero.items], content.items, numbers.item_limit + 1
    )
    uses = {held.card: held.uses / (content.items[held.card].uses or 1) for held in hero.items}
    features.amounts("uses", uses, content.items)


def _encode_time(view: View, features: Features) -> None:
    state, content = view.state, view.content
    scales = _scales(content)
    features.number("round", state.round, scales.rounds)
    features.number("rounds_left", rounds_left(view), scales.rounds)
    features.number("modifier", state.modifier, content.numbers.strength_modifiers)
    features.counts("quests", state.quests, content.quests)
    features.counts("completed", state.completed, content.quests)
    features.counts("deeds", state.deeds, scales.deeds, scales.goal)
    features.number("games_played", len(state.records), len(content.ladder))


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
