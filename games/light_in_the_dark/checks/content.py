"""What content must pass before it is played with. Loading has already checked types and ids."""

from collections.abc import Callable, Iterator
from typing import Any, Final

from tabletop_engine.core import choices, missing_cards, shared_ids, too_few

from ..cards import (
    CURED,
    EXPLORED,
    SIDES,
    STATS,
    TOKENS,
    BossCard,
    Content,
    Difficulty,
    EnemyCard,
    HeroSheet,
    ItemCard,
    QuestCard,
    TerrainCard,
    Token,
)


def cards_that_fire(content: Content) -> list[str]:
    sections = (content.terrain, content.heroes, content.figures, content.items, content.quests)
    return [card for section in sections for card in section]


def check_content(content: Content) -> Iterator[str]:
    yield from _check_box(content)
    for section, check in _CHECKS.items():
        for card in getattr(content, section).values():
            yield from (f"{section}.{card.id}: {fault}" for fault in check(card))


def _check_box(content: Content) -> Iterator[str]:
    yield from too_few(content, heroes=1, bosses=1, difficulties=1)
    yield from missing_cards(content, tokens=TOKENS)
    yield from shared_ids(content, "enemies", "bosses", "tokens", reserved=(CURED, EXPLORED))
    if not content.enemy_deck:
        yield "enemies: there must be at least 1 card"
    for tier, pile in content.piles.items():
        if not pile:
            yield f"quests: there must be at least 1 {tier.title()} Quest"
    if not content.starting_terrain:
        yield "terrain: at least 1 card must show a start icon"
    if [*content.icons.values()].count("boss") != 1:
        yield "terrain: the cards must show exactly one boss icon between them"


def _check_terrain(card: TerrainCard) -> Iterator[str]:
    known = (*card.spaces, *SIDES)
    for name in card.spaces:
        if name in SIDES:
            yield f"{name!r} names a half-circle, which every card has already"
    for name in dict.fromkeys(name for road in card.roads for name in road):
        if name not in known:
            yield f"a road runs through {name!r}, which is no space. {choices(name, known)}"
    if any(start == end for start, end in card.stretches):
        yield "a road cannot join a space to itself"
    if len(card.marked("start") + card.marked("boss")) > 1:
        yield "a card has at most one start or boss icon"


def _check_item(card: ItemCard) -> Iterator[str]:
    if bool(card.uses) != bool(card.options):
        yield "an Item has both uses and options, or is ongoing and has neither"
    if len({option.word for option in card.options}) < len(card.options):
        yield "two of its options are of the same kind"


def _check_quest(card: QuestCard) -> Iterator[str]:
    if not card.goals:
        yield "it needs a goal"
    for icons in (card.strength_icons, card.respawn_icons):
        if len(set(icons)) < len(icons) or not all(1 <= space <= card.rounds for space in icons):
            yield f"icons of a kind must be on different spaces, from 1 to {card.rounds}"


def _check_hero(card: HeroSheet) -> Iterator[str]:
    if not all(1 <= getattr(card, stat) <= card.top.get(stat, 0) for stat in STATS):
        yield "health, speed and strength must each be from 1 to its top"


def _check_enemy(card: EnemyCard) -> Iterator[str]:
    if len(set(card.reward)) < len(card.reward):
        yield "a reward is listed twice"


def _check_boss(card: BossCard) -> Iterator[str]:
    if not card.enemy:
        yield "it must name its type of enemy"


def _check_token(card: Token) -> Iterator[str]:
    if card.id not in TOKENS:
        yield f"no rule uses this token. {choices(card.id, TOKENS)}"


def _check_difficulty(card: Difficulty) -> Iterator[str]:
    if not card.ratings:
        yield "it needs a rating"


_CHECKS: Final[dict[str, Callable[[Any], Iterator[str]]]] = {
    "terrain": _check_terrain,
    "items": _check_item,
    "quests": _check_quest,
    "heroes": _check_hero,
    "enemies": _check_enemy,
    "bosses": _check_boss,
    "tokens": _check_token,
    "difficulties": _check_difficulty,
}
