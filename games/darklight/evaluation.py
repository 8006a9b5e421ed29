"""How good a position is, for search, and the traits that simulations report on."""

from collections.abc import Iterator

from .objectives import Task
from .queries import heart_size, quest_of
from .sheets import values
from .state import At


def quest_progress(at: At) -> float:
    """From 0 at the stairs to 1 when the objective is met."""
    dungeon, quest = at.state.dungeon, quest_of(at)
    explored = len(dungeon.layout.tiles) / (1 + sum(quest.halves) + len(quest.set_cards))
    opened = 0.03 * any(not dungeon.layout.archways[number].door for number in dungeon.piles)
    tasks = [min(1.0, task.progress(at)) for task in quest.objective if isinstance(task, Task)]
    found = 1.0 if dungeon.revealed is not None else min(1.0, explored + opened)
    return 0.65 * found + 0.35 * sum(tasks) / len(tasks)


def evaluate(at: At) -> list[float]:
    """Progress through the Quest and the campaign, weighed against the party's strength."""
    state, options = at.state, at.options
    dungeon = state.dungeon
    made = [each for each in state.living if each.sheet]
    vigour = sum(1 - a.wounds / values(at, a)["health"] / 1.5 for a in made) / len(state.party)
    progress = 0.0
    if state.place == "quest":
        danger = sum(1 - m.wounds / values(at, m)["health"] / 2 for m in dungeon.monsters)
        vigour *= (0.75 + 0.25 * dungeon.heart / max(1, heart_size(at))) / (1 + 0.05 * danger)
        progress = quest_progress(at)
    if options.campaign:
        progress = min(1.0, (len(state.campaign.quests) + progress) / options.campaign_length)
    party = max(0.0, min(1.0, 0.5 * progress + 0.5 * vigour))
    return [party] * options.players + [0.5] * options.dark_master


def traits(at: At) -> Iterator[tuple[int, str]]:
    return ((each.seat, each.sheet) for each in at.state.party)
