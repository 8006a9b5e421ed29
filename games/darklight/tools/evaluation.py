"""How good a position is, for search, and the traits that simulations report on."""

from collections.abc import Iterator
from typing import Final

from ..aliases import Position
from ..queries.sheets import values
from ..queries.table import heart_size, quest_of
from ..state import Accursed
from ..vocabulary.objectives import Task

_WOUNDS_IN_A_QUEST: Final = 80
"""About the most that each Accursed has to deal."""


def quest_progress(at: Position) -> float:
    """From 0 at the stairs to 1 when the objective is met."""
    dungeon, quest = at.state.dungeon, quest_of(at)
    explored = len(dungeon.layout.tiles) / (1 + sum(quest.halves) + len(quest.set_cards))
    opened = 0.03 * any(not dungeon.layout.archways[number].door for number in dungeon.piles)
    tasks = [min(1.0, task.progress(at)) for task in quest.objective if isinstance(task, Task)]
    found = 1.0 if dungeon.revealed is not None else min(1.0, explored + opened)
    return 0.65 * found + 0.35 * sum(tasks) / len(tasks)


def _wounds_dealt(at: Position) -> int:
    """Monsters count by the harm done to them, not by those left, or search would shun Doors."""
    dungeon = at.state.dungeon

    def health(kind: str) -> int:
        return at.content.monsters[kind].at_level(dungeon.level).health

    hurt = sum(min(each.wounds, health(each.kind)) for each in dungeon.monsters)
    return hurt + sum(map(health, dungeon.slain))


def _vigour(at: Position, accursed: Accursed) -> float:
    """Wounds matter only as death nears, so light ones are not worth a Use or a Consumable."""
    if not accursed.sheet or accursed.status == "lost":
        return 0.0
    if accursed.status == "dead":
        return 0.35
    hurt = min(1.0, accursed.wounds / values(at, accursed)["health"])
    return 0.88 - 0.4 * hurt**2 + 0.03 * min(4, len(accursed.belt))


def evaluate(at: Position) -> list[float]:
    """Progress through the Quest and the campaign, weighed against the party's strength."""
    state, options = at.state, at.options
    progress, heart = 0.0, 1.0
    if state.place == "quest":
        dealt = _wounds_dealt(at) / (_WOUNDS_IN_A_QUEST * len(state.party))
        progress = 0.4 * quest_progress(at) + 0.6 * min(1.0, dealt)
        heart = min(1.0, state.dungeon.heart / max(1, heart_size(at)))
    if options.campaign:
        progress = min(1.0, (len(state.campaign.quests) + progress) / options.campaign_length)
    vigour = sum(_vigour(at, each) for each in state.party) / len(state.party)
    party = 0.45 * progress + 0.42 * vigour + 0.13 * heart
    return [party] * options.players + [0.5] * options.dark_master


def traits(at: Position) -> Iterator[tuple[int, str]]:
    return ((each.seat, each.sheet) for each in at.state.party)
