"""The costs and outcomes that cards are written with."""

from attrs import frozen

from tabletop_engine.core import Binding, Cost, Outcome

from .cards import Face
from .state import At, Battle, Ctx


@frozen
class Mana(Cost):
    says = "{petals} Mana Petals"
    petals: int

    def payable(self, at: At, on: Binding) -> bool:
        return at.state.guardians[on.actor].mana >= self.petals

    def pay(self, ctx: Ctx, on: Binding) -> bool:
        ctx.state.guardians[on.actor].mana -= self.petals
        return True


@frozen
class AddSymbols(Outcome):
    says = "gain {symbols}"
    symbols: tuple[Face, ...]

    def apply(self, ctx: Ctx, on: Binding) -> None:
        ctx.state.current(Battle).side(on.actor).symbols += self.symbols
