"""The tasks that make up a Quest's objective."""

from typing import Annotated

from attrs import frozen

from tabletop_engine.core import Binding, Condition, Magnitude, Ref

from ..aliases import Position
from ..cards import Content, MonsterId
from ..cards.words import so_many
from ..options import Options
from ..queries.shapes import GOAL
from ..queries.table import board, quest_of, quest_room_round, tiles_of
from ..state import State


@frozen
class Task(Condition[State, Content, Options]):
    """Part of an objective. If the Quest has Quest Rooms, all must be found as well."""

    def progress(self, at: Position) -> float:
        """From 0, to 1 when it is done."""
        raise NotImplementedError

    def holds(self, at: Position, on: Binding) -> bool:
        if at.state.dungeon.revealed is None and has_quest_room(at):
            return False
        return self.progress(at) >= 1


def has_quest_room(at: Position) -> bool:
    quest = quest_of(at)
    return bool(quest.room) or any(at.content.room_cards[c].must_be_found for c in quest.set_cards)


@frozen
class Discover(Task):
    says = "find every Quest Room"

    def progress(self, at: Position) -> float:
        return at.state.dungeon.revealed is not None or not at.state.dungeon.piles


@frozen
class SlayAll(Task):
    says = "leave no Monster alive"

    def progress(self, at: Position) -> float:
        dungeon = at.state.dungeon
        if dungeon.revealed is None and dungeon.piles:
            return 0
        return 1 / (1 + len(dungeon.monsters))


@frozen
class Slay(Task):
    monster: MonsterId
    count: Magnitude = 1

    @property
    def text(self) -> str:
        return f"kill {so_many(self.count, self.monster)}"

    def progress(self, at: Position) -> float:
        return at.state.dungeon.slain.count(self.monster) / max(1, self.count)


@frozen
class Cull(Task):
    says = "kill {each} Monsters for each Accursed"
    each: Magnitude

    def progress(self, at: Position) -> float:
        return len(at.state.dungeon.slain) / max(1, self.each * at.state.dungeon.party_size)


@frozen
class Reach(Task):
    says = "get every living Accursed to the far side of the Quest Room"

    def progress(self, at: Position) -> float:
        ground, living = board(at).ground, at.state.living
        return sum(ground.get(each.square) == GOAL for each in living) / max(1, len(living))


@frozen
class Clear(Task):
    site: Annotated[str, Ref("sites")]
    count: Magnitude = 1

    @property
    def text(self) -> str:
        return f"clear {so_many(self.count, self.site)} by Searching"

    def progress(self, at: Position) -> float:
        return at.state.dungeon.cleared.count(self.site) / max(1, self.count)


@frozen
class Bring(Task):
    site: Annotated[str, Ref("sites")]
    count: Magnitude = 1

    @property
    def text(self) -> str:
        return f"bring {so_many(self.count, self.site)} to the starting tile"

    def progress(self, at: Position) -> float:
        bearers = [each for each in at.state.living if each.carrying]
        held = sum(a.carrying.count(self.site) * (1 + (0 in tiles_of(at, a))) for a in bearers)
        left = [each for each in at.state.dungeon.fixtures if each.what == self.site]
        return (held + 2 * sum(each.tile == 0 for each in left)) / max(1, 2 * self.count)


@frozen
class Hold(Task):
    says = "survive for {rounds} Rounds after the Quest Room is found"
    rounds: Magnitude

    def progress(self, at: Position) -> float:
        found = quest_room_round(at)
        if found is None and has_quest_room(at):
            return 0
        return (at.state.dungeon.round - (found or 0)) / max(1, self.rounds)
