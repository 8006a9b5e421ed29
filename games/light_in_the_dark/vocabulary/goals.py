"""What a Quest can ask for. A card names one of these classes by `type`, in snake case."""

from typing import Literal

from attrs import frozen

from tabletop_engine.core import counted, describe

from ..cards import CURED, EXPLORED, EnemyType, Goal
from ..state import State


@frozen
class Defeat(Goal):
    """A Boss counts as one of its type."""

    enemy: EnemyType = ""

    @property
    def text(self) -> str:
        return f"defeat {counted(self.count, 'Enemy', 'Enemies')}" + (
            self.enemy and f" of the type {describe(self.enemy).title()}"
        )

    def progress(self, state: State) -> int:
        if self.enemy:
            return state.deeds.count(self.enemy)
        return len(state.deeds) - state.deeds.count(CURED) - state.deeds.count(EXPLORED)


@frozen
class Cure(Goal):
    @property
    def text(self) -> str:
        return f"heal {counted(self.count, 'Village')}"

    def progress(self, state: State) -> int:
        return state.deeds.count(CURED)


@frozen
class Discover(Goal):
    @property
    def text(self) -> str:
        return f"place {counted(self.count, 'Terrain card')}"

    def progress(self, state: State) -> int:
        return state.deeds.count(EXPLORED)


@frozen
class Have(Goal):
    """Judged by the present state, not by deeds."""

    what: Literal["health", "speed", "strength", "herbs"]

    @property
    def text(self) -> str:
        if self.what == "herbs":
            return f"have {counted(self.count, 'Herb')}"
        return f"have {self.count} {self.what.title()}"

    def progress(self, state: State) -> int:
        value: int = getattr(state.hero, self.what)
        return value
