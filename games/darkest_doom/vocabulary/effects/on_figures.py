"""Outcomes that harm, move or attack any kind of figure."""

from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from tabletop_engine.core import Binding, Positive, counted, pick_one

from ...aliases import Ctx, Position
from ...cards import ANY_FIGURE, named
from ...queries.creatures import available_targets, nearest_targets, next_level
from ...queries.seats import actor, controller
from ...queries.zones import without_figures, zones_within
from ...rules.battle import battle
from ...rules.crimsonfate import magic_defence
from ...rules.darkness.activation import end_activation, walk
from ...rules.darkness.lightless import evolve, spend_token
from ...rules.harm import displace, harm_outside_battle, suffer
from ...rules.movement import enter
from ...state import Creature, Figure, Guardian, Turn
from .base import SUBJECTS, CardOutcome, Who, guardians_meant, player_of


def _creature(at: Position, on: Binding) -> Creature | None:
    figure = at.state.figure(on.target)
    return figure if isinstance(figure, Creature) else None


@frozen
class Harm(CardOutcome):
    """Another player has a magic defence against a Spell or an Encounter, and no other card."""

    breaks_in = True
    amount: Positive
    who: Who = "target"

    @property
    def text(self) -> str:
        return f"{SUBJECTS[self.who]}suffer {self.amount} Harm"

    @property
    def ignores_target(self) -> bool:
        return self.who != "target"

    def targets_needed(self, moment: str) -> tuple[str, ...]:
        return () if self.ignores_target else ANY_FIGURE

    def apply(self, ctx: Ctx, on: Binding) -> None:
        deck = ctx.content.deck_of.get(on.source)
        dealer = None if deck in ("events", "creature_attacks") else player_of(ctx, on)
        aimed = self.who == "target"
        victims: Sequence[Figure | None] = (
            [ctx.state.figure(on.target)] if aimed else guardians_meant(ctx, on, self.who)
        )
        is_spell = deck in ("spells", "encounters")
        for victim in victims:
            killer = None if victim is dealer else dealer
            if isinstance(victim, Guardian) and victim.role == "player":
                defends = is_spell and killer is not None
                defends |= ctx.state.uncorrected and aimed and deck == "equipment"
                harm = magic_defence(ctx, victim, self.amount) if defends else self.amount
                suffer(ctx, victim, harm, killer)
            elif victim is not None:
                harm_outside_battle(ctx, killer, victim, self.amount, stacks=aimed and is_spell)


@frozen
class Move(CardOutcome):
    may_start_battle = True
    steps: Positive

    @property
    def text(self) -> str:
        return f"move up to {counted(self.steps, 'Zone')}, entering only the last"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        guardian = actor(ctx, on)
        if guardian.zone:
            zones = zones_within(ctx, guardian.zone, self.steps)
            enter(ctx, guardian, pick_one(ctx, on.actor, "destination", zones, on.source))


@frozen
class Shove(CardOutcome):
    aimed_at = ANY_FIGURE
    steps: Positive

    @property
    def text(self) -> str:
        return f"push the target up to {counted(self.steps, 'Zone')} to one with no figure"

    def _zones(self, at: Position, on: Binding) -> list[str]:
        figure = at.state.figure(on.target)
        near = zones_within(at, figure.zone, self.steps) if figure else []
        return without_figures(at, near)

    def possible(self, at: Position, on: Binding) -> bool:
        return bool(self._zones(at, on))

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if (figure := ctx.state.figure(on.target)) and (zones := self._zones(ctx, on)):
            displace(ctx, figure, pick_one(ctx, on.actor, "push", zones, figure.name))


@frozen
class Attack(CardOutcome):
    says = "battle the target from where you stand"
    aimed_at = ANY_FIGURE
    may_start_battle = True

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if (foe := ctx.state.figure(on.target)) and actor(ctx, on).zone:
            battle(ctx, actor(ctx, on), foe)


@frozen
class Devolve(CardOutcome):
    says = "turn the target Creature back one level, if a mini is free"
    aimed_at = ("figure", "creature")

    def possible(self, at: Position, on: Binding) -> bool:
        creature = _creature(at, on)
        return creature is not None and next_level(at, creature, -1) is not None

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if creature := _creature(ctx, on):
            evolve(ctx, creature, -1)


@frozen
class Daze(CardOutcome):
    says = "take away the target Creature's Target token and any attack that it was about to make"
    aimed_at = ("figure", "creature")

    def possible(self, at: Position, on: Binding) -> bool:
        creature = _creature(at, on)
        return creature is not None and bool(creature.token or creature.target)

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if creature := _creature(ctx, on):
            spend_token(ctx.state, creature)
            creature.done = creature.struck = bool(creature.target)


@frozen
class EvolveCreatures(CardOutcome):
    count: Positive = 1

    @property
    def text(self) -> str:
        return f"evolve up to {counted(self.count, 'Creature')}, oldest first"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        for creature in [c for c in ctx.state.creatures if next_level(ctx, c)][: self.count]:
            evolve(ctx, creature)


@frozen
class AdvanceCreatures(CardOutcome):
    may_start_battle = True
    steps: Positive
    towards: Literal["building", "guardian"]

    @property
    def text(self) -> str:
        zones = counted(self.steps, "Zone")
        return f"move each Creature {zones} towards the nearest {named(self.towards)}"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        state, to_building = ctx.state, self.towards == "building"
        for creature in list(state.creatures):
            available = available_targets(ctx, creature) if creature.zone else []
            if wanted := [name for name in available if (name in state.filaments) == to_building]:
                seat, nearest = controller(ctx, creature), nearest_targets(ctx, creature, wanted)
                target = pick_one(ctx, seat, "quarry", nearest, creature.name)
                walk(ctx, creature, target, self.steps, seat)
        if state.find(Turn):  # an Event's phase does this for itself
            end_activation(ctx)
