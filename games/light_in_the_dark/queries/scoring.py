"""Rulebook, Score Table: how hard three Quests make a game, and what a score is called."""

from collections.abc import Sequence
from itertools import product

from tabletop_engine.core import tied_for_least

from ..cards import Content, Difficulty


def printed_renown(content: Content, quests: Sequence[str]) -> int:
    return sum(content.quests[quest].renown for quest in quests)


def difficulty_of(content: Content, quests: Sequence[str]) -> Difficulty:
    """The hardest column that the Quests reach, and failing that the easiest."""
    renown = printed_renown(content, quests)
    reached = [each for each in content.ladder if each.quest_renown <= renown]
    return reached[-1] if reached else content.ladder[0]


def rating_of(column: Difficulty, score: int) -> str:
    """The best row that `score` reaches, and failing that the lowest."""
    rows = sorted(column.ratings, key=column.ratings.__getitem__)
    return next((row for row in reversed(rows) if score >= column.ratings[row]), rows[0])


def campaign_sets(content: Content, games_played: int) -> list[tuple[str, ...]]:
    """The sets of three Quests that the next game of a campaign may use."""
    sets = product(*content.piles.values())
    if not games_played:
        return tied_for_least(sets, lambda quests: printed_renown(content, quests))
    return [each for each in sets if difficulty_of(content, each) is content.ladder[games_played]]
