"""What this game's outcomes, conditions and costs are built on."""

from attrs import frozen

from tabletop_engine.core import Binding, Condition, Cost, Count, Targeted

from ..aliases import Position
from ..cards import Clause, Content, Part
from ..options import Options
from ..queries.table import place_of
from ..state import Hero, State


@frozen
class OnHero(Targeted[Hero, State, Content, Options], Clause):
    """An outcome that falls on one hero, as far as it can, and never on a defeated one.

    Nor does it come from a foe that they have evaded.
    """

    def targets(self, at: Position, on: Binding) -> tuple[Hero, ...]:
        hero = at.state.heroes[on.actor]
        return () if hero.defeated or hero.eliminated or on.source in hero.evaded else (hero,)


@frozen
class OnLocation(Targeted[str, State, Content, Options], Clause):
    """An outcome at one location. An Ancient that is not on the map has none."""

    def targets(self, at: Position, on: Binding) -> tuple[str, ...]:
        here = place_of(at, on)
        return (here,) if here else ()


@frozen
class CardCondition(Condition[State, Content, Options], Clause):
    """One that only an ability touching the whole table can make true or false touches nothing."""

    touches = Part.MOMENT


@frozen
class CardCost(Cost[State, Content, Options], Clause):
    touches = Part.TABLE


@frozen
class CountedCost(CardCost):
    amount: Count = 1

    @property
    def is_free(self) -> bool:
        return self.amount == 0
