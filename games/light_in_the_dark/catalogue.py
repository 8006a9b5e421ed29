"""Every action that can be legal with some content, and the checks that content must pass."""

from collections.abc import Iterator

from tabletop_engine.core import PASS, Action, choices

from . import actions as a
from .cards import CARD_SIZE, SIDES, STATS, TOKENS, Content, ItemCard, QuestCard, TerrainCard
from .effects import Gain, Push
from .options import Options

_DEEDS = ("cure", "explore")


def catalogue(content: Content, options: Options) -> Iterator[Action]:
    yield from (PASS, a.Explore(), a.TakeHerb(), a.TakeItem(), a.EndMove(), a.EndPhase())
    yield a.Escape()
    yield from map(a.ChooseHero, content.heroes)
    yield from map(a.ChooseQuest, content.quests)
    yield from map(a.Raise, STATS)
    yield from map(a.Lower, STATS)
    yield from map(a.Discard, content.items)
    yield from (a.Use(item.id, o.word) for item in content.items.values() for o in item.options)
    yield from (a.PlaceCard(side, card) for card in content.terrain for side in SIDES)
    yield from (a.Heal(space) for space, icon in content.icons.items() if icon == "village")
    for verb in (a.Step, a.JumpOver, a.MoveTo, a.Fight, a.Activate):
        yield from map(verb, content.icons)


def cards_that_fire(content: Content) -> list[str]:
    sections = (content.terrain, content.heroes, content.figures, content.items, content.quests)
    return [card for section in sections for card in section]


def check_content(content: Content) -> Iterator[str]:
    """Loading has checked types and ids. These are the ways left to make the game unplayable."""
    needed = {
        "a Hero": content.heroes,
        "a Boss": content.bosses,
        "an Enemy card": content.enemy_deck,
        "a difficulty": content.difficulties,
        "a Terrain card with a start icon": content.starting_terrain,
        **{f"a {tier.title()} Quest": pile for tier, pile in content.piles.items()},
        **{f"the token {token!r}": token in content.tokens for token in TOKENS},
    }
    yield from (f"The game needs {what}." for what, found in needed.items() if not found)
    if [*content.icons.values()].count("boss") != 1:
        yield "The Terrain cards must show exactly one boss icon between them."
    for name in content.enemies:
        if name in (*content.bosses, *content.tokens, *_DEEDS):
            yield f"enemies.{name}: a Boss, a token or a deed has that id."
    for terrain in content.terrain.values():
        yield from (f"terrain.{terrain.id}: {fault}" for fault in _terrain_faults(terrain))
    for item in content.items.values():
        yield from (f"items.{item.id}: {fault}" for fault in _item_faults(item))
    for quest in content.quests.values():
        yield from (f"quests.{quest.id}: {fault}" for fault in _quest_faults(quest))
    for hero in content.heroes.values():
        if not all(1 <= getattr(hero, stat) <= hero.top.get(stat, 0) for stat in STATS):
            yield f"heroes.{hero.id}: health, speed and strength must each be from 1 to its top."
    for name, figure in content.figures.items():
        if figure.health < 1 or figure.speed < 0:
            yield f"{name}: health must be at least 1, and speed at least 0."
    for enemy in content.enemies.values():
        if enemy.copies < 0 or len(set(enemy.reward)) < len(enemy.reward):
            yield f"enemies.{enemy.id}: copies must not be negative, nor a reward listed twice."
    yield from (f"{t}: tokens must not be negative." for t, n in content.supply.items() if n < 0)
    for column in content.difficulties.values():
        if not column.ratings:
            yield f"difficulties.{column.id}: it needs a rating."


def _terrain_faults(card: TerrainCard) -> Iterator[str]:
    known = (*card.spaces, *SIDES)
    for name, spot in card.spaces.items():
        if name in SIDES:
            yield f"{name!r} names a half-circle, which every card has already."
        if not (0 < spot.x < CARD_SIZE and 0 < spot.y < CARD_SIZE):
            yield f"x and y of {name!r} must be from 1 to {CARD_SIZE - 1}."
    for name in dict.fromkeys(name for road in card.roads for name in road):
        if name not in known:
            yield f"a road runs through {name!r}, which is no space. {choices(name, known)}"
    if any(start == end for start, end in card.stretches):
        yield "a road cannot join a space to itself."
    if len(card.marked("start") + card.marked("boss")) > 1:
        yield "a card has at most one start or boss icon."


def _item_faults(card: ItemCard) -> Iterator[str]:
    if card.copies < 0 or card.uses < 0:
        yield "copies and uses must not be negative."
    if bool(card.uses) != bool(card.options):
        yield "an Item has both uses and options, or is ongoing and has neither."
    if len({option.word for option in card.options}) < len(card.options):
        yield "two of its options are of the same kind."
    for option in card.options:
        if isinstance(option, Gain) and option.amount < 1:
            yield "a gain must be of at least 1."
        if isinstance(option, Push) and option.spaces < 3:
            yield "a push must be of at least 3 spaces, or it might leave the Enemy adjacent."


def _quest_faults(card: QuestCard) -> Iterator[str]:
    if card.rounds < 1 or not card.goals or any(goal.count < 1 for goal in card.goals):
        yield "it needs a round and a goal, and each goal a count of at least 1."
    for icons in (card.strength_icons, card.respawn_icons):
        if len(set(icons)) < len(icons) or not all(1 <= space <= card.rounds for space in icons):
            yield f"icons of a kind must be on different spaces, from 1 to {card.rounds}."
