"""The cards that a Guardian can hold."""

from typing import Annotated, Literal

from attrs import frozen

from tabletop_engine.core import (
    MAX_DICE,
    Card,
    Described,
    Magnitude,
    Outcome,
    Positive,
    Range,
    counted,
    describe,
    listed,
    paragraph,
)

from .abilities import FREE, CardAbility, Price
from .terms import Deed, Face, Holding, Trigger, ZoneId
from .words import DEEDS, TRIGGERS, amount_of, in_order, named, symbols_in_words


@frozen(kw_only=True)
class Supply(Card):
    """A Citadel Supplies card."""

    faces: tuple[Face, ...]
    """The Crimsonfate face of each copy."""
    cost: Price = FREE
    ability: CardAbility

    def is_played_at(self, moment: str) -> bool:
        return self.ability.works_at(moment)

    @property
    def effect(self) -> str:
        """Its cost and what it does, in words."""
        cost = "it is free to play" if self.cost == FREE else f"to play it, {self.cost.text}"
        return paragraph(cost, self.ability.text)

    @property
    def text(self) -> str:
        faces = listed(map(named, self.faces), "or") or "nothing"
        return paragraph(self.effect, f"its Crimsonfate Power shows {faces}")

    @property
    def in_the_box(self) -> int:
        return len(self.faces)


@frozen(kw_only=True)
class Trap(Supply):
    trigger: Trigger = "enters"
    """With any other, the owner shows the card first, and the victim then makes the check."""

    @property
    def effect(self) -> str:
        deed = TRIGGERS.get(self.trigger)
        return paragraph(f"it is set off when a figure {deed}" if deed else "", super().effect)


@frozen(kw_only=True)
class Spell(Supply):
    kind: Literal["battle", "basic", "ranged"]

    @property
    def effect(self) -> str:
        return paragraph(f"this is a {named(self.kind)} Spell", super().effect)


@frozen(kw_only=True)
class Equipment(Supply):
    decay: Positive

    def is_played_at(self, moment: str) -> bool:
        """It is put on in a turn, whenever its ability works."""
        return moment == "turn"

    @property
    def effect(self) -> str:
        return paragraph(f"it has {counted(self.decay, 'Decay token')}", super().effect)


@frozen(kw_only=True)
class SpectreCard(Card):
    """What the Lake Spectre gives the player who summoned it."""

    symbols: tuple[Face, ...] = ()
    """In each battle, however many Lanterns hold it."""
    per_lantern: tuple[Face, ...] = ()
    dice_per_lantern: Annotated[int, Range(0, MAX_DICE)] = 0
    ability: CardAbility | None = None

    def symbols_with(self, lanterns: int) -> tuple[Face, ...]:
        return self.symbols + self.per_lantern * lanterns if lanterns else ()

    @property
    def text(self) -> str:
        dice = counted(self.dice_per_lantern, "more die", "more dice")
        each = [symbols_in_words(self.per_lantern)] * bool(self.per_lantern)
        each += [dice] * bool(self.dice_per_lantern)
        return paragraph(
            "it fills an Equipment slot",
            f"in a battle, gain {symbols_in_words(self.symbols)}" if self.symbols else "",
            f"for each of its Lanterns, gain {listed(each)} in a battle" if each else "",
            self.ability.text if self.ability else "",
        )


@frozen(kw_only=True)
class Quest(Card):
    zone: ZoneId
    needs: Literal["at_least", "at_most"]
    value: Magnitude = 5
    coins: Magnitude = 1

    @property
    def text(self) -> str:
        return paragraph(
            f"complete it in {named(self.zone)}",
            f"you find the Relic on a Fate Die of {describe(self.needs)} {self.value}",
            f"then gain {amount_of(self.coins, 'coins')}",
        )

    def finds_relic(self, roll: int) -> bool:
        return roll >= self.value if self.needs == "at_least" else roll <= self.value


@frozen(kw_only=True)
class Contamination(Card):
    symbols: tuple[Face, ...]
    leader: bool = False

    @property
    def text(self) -> str:
        return paragraph(
            f"its Ambush symbols are {listed(map(named, self.symbols))}",
            "reveal it when you kill the Leader of the Hunt, to be absorbed" * self.leader,
        )


@frozen(kw_only=True)
class Requirement(Described):
    """A line of an Order Achievement: a deed done `count` times, or `count` of a holding."""

    needs: Deed | Holding
    count: Magnitude = 1
    reward: tuple[Outcome, ...]

    @property
    def text(self) -> str:
        if deed := DEEDS.get(self.needs):
            need = deed + {1: "", 2: " twice"}.get(self.count, f" {self.count} times")
        else:
            need = f"have at least {amount_of(self.count, self.needs)}"
        return paragraph(f"once you {need}, {in_order(self.reward)}")


@frozen(kw_only=True)
class OrderAchievement(Card):
    lines: tuple[Requirement, Requirement]
