"""What an outcome tells the rules about itself: where it works, and its part in rulebook 6.3.1."""

from typing import ClassVar, Final, Literal, TypeAlias

from attrs import frozen

from ..aliases import Outcome
from ..cards import Moment, Outcomes, Target

OnSecrecy: TypeAlias = Literal["lost", "untouched", "matters"]
"""An effect only loses Secrecy, neither reads nor changes it, or may do anything with it."""
Matter: TypeAlias = Literal[
    "anything", "companions", "cards", "ready", "spent", "deck", "refreshes",
    "grace", "grace_lost", "secrecy", "secrecy_lost", "blights", "might",
    "items", "artifacts", "relic", "hand_over", "turn", "next_turn",
]  # fmt: skip
"""What a free move changes or depends on. `rules/asking/stakes.py` says what each means."""
PLACES: Final[tuple[Target, ...]] = ("neighbour", "elsewhere")
COUNTERS: Final[tuple[Target, ...]] = ("blight_here", "blight_felt")


@frozen
class CardOutcome(Outcome):
    """The base of this game's outcomes. A pack that puts one where it cannot work is refused."""

    needs_a_power: ClassVar[bool] = False
    """Whether it acts on its own card, which must then be a power or an artifact."""
    needs_moment: ClassVar[tuple[Moment, ...]] = ()
    """If any are given, it works only in an ability at one of these."""
    needs_own_turn: ClassVar[bool] = False
    """Whether it can lead to a death, and so belongs to a moment of the hero's own turn."""
    wounds: ClassVar[bool] = False
    """Whether it gives a wound, or a combat with a monster."""

    @property
    def may_kill(self) -> bool:
        return self.needs_own_turn

    @property
    def needs_target(self) -> tuple[Target, ...]:
        """If any are given, it works only in an ability with one of these kinds of target."""
        return ()

    @property
    def secrecy(self) -> OnSecrecy:
        """It can spare a player the question of which effect comes first."""
        return "matters"

    @property
    def reads_secrecy(self) -> bool:
        return False

    @property
    def touches(self) -> tuple[Matter, ...]:
        """In an any-time ability, it can spare a player the questions at which it could wait."""
        return ("anything",)


def bearing_on_secrecy(outcomes: OnSecrecy | Outcomes) -> OnSecrecy:
    if isinstance(outcomes, str):
        return outcomes
    kinds: set[OnSecrecy] = set()
    for outcome in outcomes:
        kinds.add(outcome.secrecy if isinstance(outcome, CardOutcome) else "matters")
    if len(kinds) > 1:
        return "matters"
    return kinds.pop() if kinds else "untouched"
