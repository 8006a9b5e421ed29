"""The base of the outcomes that act on Guardians, and whom they touch."""

from typing import Final, Literal, TypeAlias

from attrs import frozen

from tabletop_engine.core import Binding, Outcome

from ...aliases import Ctx, Position
from ...state import Guardian

Who: TypeAlias = Literal["you", "target", "others", "everyone"]
SUBJECTS: Final = {
    "you": "",
    "target": "target: ",
    "others": "each other Guardian: ",
    "everyone": "each Guardian: ",
}


def guardians_meant(at: Position, on: Binding, who: Who) -> list[Guardian]:
    state = at.state
    if who == "you":
        return [state.guardians[on.actor]]
    if who == "target":
        return [each for each in state.guardians if each.name == on.target]
    seats = [seat for seat in state.play_order if who == "everyone" or seat != on.actor]
    return [state.guardians[seat] for seat in seats]


@frozen(kw_only=True)
class OnGuardians(Outcome):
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

    def matters(self, at: Position, guardian: Guardian) -> bool:
        """Whether it would change anything for this Guardian."""
        return True

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        raise NotImplementedError

    def _touches(self, at: Position, guardian: Guardian) -> bool:
        reached = guardian.role == "player" or (guardian.role == "bot" and self.reaches_bots)
        return reached and self.matters(at, guardian)

    def possible(self, at: Position, on: Binding) -> bool:
        if self.who == "you":
            return self._touches(at, at.state.guardians[on.actor])
        return any(self._touches(at, each) for each in guardians_meant(at, on, self.who))

    def apply(self, ctx: Ctx, on: Binding) -> None:
        for guardian in guardians_meant(ctx, on, self.who):
            if self._touches(ctx, guardian):
                self.act(ctx, guardian, on)
