"""What every game's state and options start from."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeVar

from attrs import Factory, define, field, frozen, validators

from tabletop_engine.core.base.records import Reused, Tagged
from tabletop_engine.core.model.modifiers import Lasting


@define
class Scope(Tagged):
    """A record of something in progress, such as a turn or a fight. Subclass it with `@define`."""


R = TypeVar("R", bound=Scope)


@frozen
class Usage(metaclass=Reused):
    """One use of something that has a limit, remembered until `until` ends."""

    key: str
    until: str


U = TypeVar("U", Usage, Lasting)


@define(kw_only=True)
class GameState:
    """The base of a game's state: plain data, a tree, and no sets."""

    phases: list[str] = Factory(list)
    """The phases in progress, outermost first."""
    scopes: list[Scope] = Factory(list)
    """The scopes in progress, outermost first."""
    lasting: tuple[Lasting, ...] = ()
    uses: tuple[Usage, ...] = ()

    @property
    def phase(self) -> str:
        """The innermost phase in progress."""
        return self.phases[-1] if self.phases else ""

    def find(self, kind: type[R]) -> R | None:
        """The innermost scope of this class, if there is one."""
        found = None
        for scope in self.scopes:  # there are so few that reversing them would cost more
            if type(scope) is kind:
                found = scope
        return found

    def current(self, kind: type[R]) -> R:
        """The innermost scope of this class."""
        for scope in reversed(self.scopes):
            if type(scope) is kind:
                return scope
        raise LookupError(f"no {kind.__name__} is in progress")

    def screen(self, seat: int) -> None:
        """Blank out, on a view's copy, what `seat` cannot see but could work out for itself."""

    def fit_deal(self, seat: int, pick: Callable[[Sequence[Any]], Any]) -> None:
        """Swap hidden cards of a sample, until it agrees with all that `seat` can work out."""

    def expire(self, period: str) -> None:
        """End what lasts until `period`. A phase does this for its name, a scope for its tag."""
        for effect in self.lasting:
            if effect.until == period:
                self.lasting = _outliving(period, self.lasting)
                break
        for use in self.uses:
            if use.until == period:
                self.uses = _outliving(period, self.uses)
                break


def _outliving(period: str, records: tuple[U, ...]) -> tuple[U, ...]:
    return tuple([each for each in records if each.until != period])


@frozen(kw_only=True)
class GameOptions:
    """The base of a game's options: the keywords of `new_game`."""

    max_decisions: int = field(default=100_000, validator=validators.ge(1))
    """After this many decisions the game ends as truncated."""
    windows: Literal["default", "every"] = "default"
    """With "every", a seat is asked wherever the rules allow it a free move."""

    @property
    def seats(self) -> int:
        """How many seats a game with these options has."""
        return 1
