"""Rulebook, Turns: the order of Initiative."""

from ..aliases import Position
from ..queries.sheets import values
from ..state import Accursed

Rank = tuple[bool, int, int]


def rank(at: Position, who: str) -> Rank:
    """Sorts Accursed and Monster types into Initiative order, from the pivot if there is one."""
    card = at.content.monsters.get(who)
    if card is None:
        accursed = at.state.figure(who)
        assert isinstance(accursed, Accursed)
        place = (-values(at, accursed)["initiative"], 2)
    else:
        place = (-card.initiative, card.behaviour == "melee")
    pivot = at.state.dungeon.pivot
    return (pivot is not None and place < (-pivot, 2), *place)


def waiting(at: Position) -> list[str]:
    """Who has yet to take a turn this Round: Monster types in spawn order, then the Accursed."""
    dungeon = at.state.dungeon
    acted, left = dungeon.acted, []
    for monster in dungeon.monsters:
        if monster.kind not in left and monster.kind not in acted:
            left.append(monster.kind)
    for each in at.state.party:
        if each.id not in acted and each.status in ("alive", "dead"):
            left.append(each.id)
    return left


def due_next(at: Position) -> list[str]:
    """Those who may go next. Among several there is a choice."""
    left = waiting(at)
    if len(left) == 1 or not at.state.dungeon.monsters or at.options.dm_playing_order:
        return left
    ranks = [rank(at, who) for who in left]
    first = min(ranks)
    tied = [who for who, each in zip(left, ranks, strict=True) if each == first]
    return tied[:1] if tied[0] in at.content.monsters else tied


def join_the_order(at: Position, kind: str) -> None:
    """Fit a Monster that is about to appear into a Round whose turns may have begun."""
    dungeon = at.state.dungeon
    if dungeon.acting and not at.options.dm_playing_order:
        if not dungeon.fighting:
            dungeon.pivot = -rank(at, dungeon.acting)[1]
        elif kind not in dungeon.acted and rank(at, kind) < rank(at, dungeon.acting):
            dungeon.acted += (kind,)
    dungeon.fighting = dungeon.saw_combat = True
