"""Kinds of outcome, by what they act on."""

from collections.abc import Iterable

from attrs import frozen

from tabletop_engine.core import Binding, Targeted

from ...aliases import Position
from ...cards import Content
from ...options import Options
from ...state import Accursed, Character, Monster, State


def trophy_seat(at: Position, on: Binding) -> int | None:
    """The seat that earns the trophy for a kill: a Power's user, but not an Event's activator."""
    return on.actor if on.source in at.content.powers else None


@frozen
class OnAnyone(Targeted[Character, State, Content, Options]):
    """Acts on a character, living or not."""

    def targets(self, at: Position, on: Binding) -> Iterable[Character]:
        figure = at.state.figure(on.target)
        return () if figure is None else (figure,)


@frozen
class OnCharacter(Targeted[Character, State, Content, Options]):
    """Acts on a living character."""

    def targets(self, at: Position, on: Binding) -> Iterable[Character]:
        figure = at.state.figure(on.target)
        if figure is not None and (isinstance(figure, Monster) or figure.status == "alive"):
            return (figure,)
        return ()


@frozen
class OnAccursed(Targeted[Accursed, State, Content, Options]):
    """Acts on a living Accursed."""

    def targets(self, at: Position, on: Binding) -> Iterable[Accursed]:
        figure = at.state.figure(on.target)
        return (figure,) if isinstance(figure, Accursed) and figure.status == "alive" else ()


@frozen
class OnDungeon(Targeted[int, State, Content, Options]):
    """Acts on the dungeon, or on the tile that the card concerns, while a Quest is under way."""

    def targets(self, at: Position, on: Binding) -> Iterable[int]:
        dungeon = at.state.dungeon
        return (dungeon.focus,) if at.state.place == "quest" and not dungeon.outcome else ()


@frozen
class InSettlement(OnAccursed):
    def matters(self, at: Position, accursed: Accursed, on: Binding) -> bool:
        return at.state.place == "settlement"
