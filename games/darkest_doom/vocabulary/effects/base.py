"""The bases of the outcomes, and which Guardians a card means."""

from collections.abc import Iterator
from typing import Final, Literal, TypeAlias

from attrs import frozen

from tabletop_engine.core import Binding, Targeted

from ...aliases import Outcome, Position
from ...cards import CardPart, Content
from ...options import Options
from ...state import Guardian, State

Who: TypeAlias = Literal["you", "target", "others", "everyone"]
SUBJECTS: Final = {
    "you": "",
    "target": "have the target ",
    "others": "have each other Guardian ",
    "everyone": "have each Guardian ",
}


@frozen
class Through(Binding):
    """For what comes of an Ambush check that `actor` made for a card of `player`."""

    player: int = 0


def player_of(at: Position, on: Binding) -> Guardian:
    """Whose card it is."""
    state = at.state
    return state.guardians[
        on.player if isinstance(on, Through) and not state.uncorrected else on.actor
    ]


def guardians_meant(at: Position, on: Binding, who: Who) -> list[Guardian]:
    state = at.state
    if who == "you":
        return [state.guardians[on.actor]]
    if who == "target":
        return [each for each in state.guardians if each.name == on.target]
    seats = [seat for seat in state.play_order if who == "everyone" or seat != on.actor]
    return [state.guardians[seat] for seat in seats]


@frozen
class CardOutcome(CardPart, Outcome):
    """An outcome that finds for itself what it acts on."""


@frozen(kw_only=True)
class OnGuardians(CardPart, Targeted[Guardian, State, Content, Options]):
    """An outcome for some players. Rulebook, Targeting a Bot Guardian: only some reach Bots."""

    who: Who = "you"

    @property
    def text(self) -> str:
        return SUBJECTS[self.who] + self.words

    @property
    def words(self) -> str:
        return super().text

    @property
    def reaches_bots(self) -> bool:
        return False

    @property
    def ignores_target(self) -> bool:
        return self.who != "target"

    def targets_needed(self, moment: str) -> tuple[str, ...]:
        return () if self.ignores_target else ("figure", "guardian")

    def targets(self, at: Position, on: Binding) -> Iterator[Guardian]:
        for guardian in guardians_meant(at, on, self.who):
            if guardian.role == "player" or (guardian.role == "bot" and self.reaches_bots):
                yield guardian
