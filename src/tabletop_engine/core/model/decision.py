"""What a game waits for, and how it ends."""

from collections.abc import Container, Iterable
from typing import Any, Final, NamedTuple

from attrs import frozen

from tabletop_engine.core.model.actions import Action

CHANCE: Final = -1
"""The seat that decides rolls and draws when chance is explicit."""

EVERYONE: Final = -1
"""The set of all seats. A set of seats is an integer with a bit for each."""

NOBODY: Final = 0
TRUNCATED: Final = "truncated"


def only(*seats: int) -> int:
    """Seen by only these seats, as in `Zone(only(0))`: an integer with a bit for each."""
    return sum(1 << seat for seat in set(seats))


class Decision(NamedTuple):
    """A question to one seat."""

    seat: int
    kind: str
    """A stable id, from the game's table of decisions."""
    prompt: str
    options: tuple[Action, ...]
    about: Any = None
    """A frozen record of what the decision concerns, where the state does not say."""
    odds: tuple[float, ...] = ()
    """For the seat `CHANCE`: the probability of each option."""
    private: bool = False
    """Whether `options` and `about` are hidden from the other seats."""
    seen_by: int = EVERYONE
    """The seats that will see the answer."""

    def for_seat(self, seat: int) -> "Decision":
        """This decision as `seat` may see it."""
        if self.private and seat != self.seat:
            return self._replace(options=(), about=None, odds=())
        return self


@frozen
class Lot:
    """What a chance decision is about: the die or pile, and its equally likely items."""

    name: str
    items: tuple[int | str, ...]


@frozen
class Result:
    """How a game ended."""

    ending: str
    winners: tuple[int, ...]
    returns: tuple[float, ...]
    """For each seat: 1 for a win, -1 for a loss, 0 for a referee or in a truncated game."""
    scores: tuple[float, ...] = ()
    """For each seat, in games that keep a score."""

    @property
    def truncated(self) -> bool:
        """Whether the game was cut short, which is neither a win nor a loss."""
        return self.ending == TRUNCATED

    @classmethod
    def of(
        cls,
        ending: str,
        seats: int,
        winners: Iterable[int] = (),
        scores: Iterable[float] = (),
        neutral: Container[int] = (),
    ) -> "Result":
        won = tuple(sorted(winners))
        loss = 0.0 if ending == TRUNCATED else -1.0
        returns = [
            1.0 if seat in won else 0.0 if seat in neutral else loss for seat in range(seats)
        ]
        return cls(ending, won, tuple(returns), tuple(map(float, scores)))
