"""Everything on the table."""

from typing import TypeAlias

from attrs import define

from tabletop_engine.core import Context, Deck, GameOptions, GameState, Position, Scope, Zone

from .cards import Content, Face


@define
class Guardian:
    seat: int
    hand: Zone
    melee: int = 3
    witchcraft: int = 3
    mana: int = 3
    harm_supply: int = 4


@define
class Side:
    seat: int
    dice: tuple[Face, ...] = ()
    symbols: tuple[Face, ...] = ()
    """From cards and abilities."""


@define
class Battle(Scope):
    attacker: Side
    defender: Side

    def side(self, seat: int) -> Side:
        return self.attacker if self.attacker.seat == seat else self.defender


@define(kw_only=True)
class State(GameState):
    guardians: list[Guardian]
    spells: Deck
    time: Face = "dawn"
    doom: int = 0
    """The marker's space; 0 is the centre."""


Ctx: TypeAlias = Context[State, Content, GameOptions]
At: TypeAlias = Position[State, Content, GameOptions]
