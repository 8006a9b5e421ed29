"""Outcomes that change a Guardian's tracks, cards and tokens."""

from typing import Literal

from attrs import frozen

from tabletop_engine.core import (
    Binding,
    Outcome,
    Positive,
    Signed,
    apply_outcomes,
    counted,
    pick_one,
)

from ...aliases import Ctx, Position
from ...cards import (
    BATTLE_MOMENTS,
    Relic,
    Stat,
    SuppliesDeck,
    Track,
    amount_of,
    any_one,
    in_order,
    named,
)
from ...queries.guardians import allied_citadels, loose_relics, maximum, slotted
from ...queries.hands import contamination_in_hand, supplies_in_hand
from ...rules import hands, holdings, tracks
from ...rules.crimsonfate import ambush
from ...rules.quests import abandon_quest, draw_quest
from ...state import FOLLOWER_SPACES, Alliance, Check, Guardian
from .base import OnGuardians, Through, player_of


@frozen(kw_only=True)
class Gain(OnGuardians):
    track: Track
    amount: Positive = 1

    @property
    def words(self) -> str:
        if self.track == "harm_supply":
            return f"heal {self.amount} Harm"
        return f"gain {amount_of(self.amount, self.track)}"

    @property
    def reaches_bots(self) -> bool:
        return self.track == "fame"

    def matters(self, at: Position, guardian: Guardian, on: Binding) -> bool:
        return bool(getattr(guardian, self.track) != maximum(at, guardian, self.track))

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        tracks.change_track(ctx, guardian, self.track, self.amount)


@frozen(kw_only=True)
class Lose(OnGuardians):
    track: Literal["ap", "mana", "coins", "fame"]
    amount: Positive = 1

    @property
    def words(self) -> str:
        return f"lose {amount_of(self.amount, self.track)}"

    @property
    def reaches_bots(self) -> bool:
        return self.track == "fame"

    def matters(self, at: Position, guardian: Guardian, on: Binding) -> bool:
        return self.track == "fame" or getattr(guardian, self.track) > 0

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        tracks.change_track(ctx, guardian, self.track, -self.amount)


@frozen(kw_only=True)
class RaiseStat(OnGuardians):
    stat: Stat
    amount: Positive = 1

    @property
    def words(self) -> str:
        return f"raise {named(self.stat)} by {self.amount}"

    def matters(self, at: Position, guardian: Guardian, on: Binding) -> bool:
        return bool(getattr(guardian, self.stat) < at.content.player_board.stat_limit)

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        tracks.raise_stat(ctx, guardian, self.stat, self.amount)


@frozen(kw_only=True)
class DrawCards(OnGuardians):
    amount: Positive = 1
    deck: SuppliesDeck | None = None

    @property
    def words(self) -> str:
        if self.deck:
            return f"draw {amount_of(self.amount, self.deck)}"
        return f"draw {counted(self.amount, 'Supplies card')}"

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        hands.draw_supplies(ctx, guardian, self.amount, self.deck, is_named=bool(self.deck))


@frozen(kw_only=True)
class DiscardCards(OnGuardians):
    amount: Positive = 1

    @property
    def words(self) -> str:
        return f"discard {counted(self.amount, 'Supplies card')}"

    def matters(self, at: Position, guardian: Guardian, on: Binding) -> bool:
        return bool(supplies_in_hand(guardian))

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        hands.discard_supplies(ctx, guardian, self.amount)


@frozen(kw_only=True)
class Contaminate(OnGuardians):
    amount: Positive = 1

    @property
    def words(self) -> str:
        return f"gain {amount_of(self.amount, 'contamination')}"

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        hands.gain_contamination(ctx, guardian, self.amount)


@frozen(kw_only=True)
class Purge(OnGuardians):
    amount: Positive = 1

    @property
    def words(self) -> str:
        return f"discard {'1 to ' * (self.amount > 1)}{amount_of(self.amount, 'contamination')}"

    def matters(self, at: Position, guardian: Guardian, on: Binding) -> bool:
        return bool(contamination_in_hand(guardian))

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        hands.purge(ctx, guardian, self.amount)


@frozen(kw_only=True)
class GainRelic(OnGuardians):
    relic: Relic

    @property
    def words(self) -> str:
        return f"gain {any_one([self.relic])}"

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        holdings.gain_relic(ctx, guardian, self.relic)


@frozen(kw_only=True)
class LoseRelic(OnGuardians):
    says = "give up a Relic"

    def matters(self, at: Position, guardian: Guardian, on: Binding) -> bool:
        return bool(loose_relics(guardian))

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        holdings.give_up_relic(ctx, guardian)


@frozen(kw_only=True)
class GainMoth(OnGuardians):
    says = "gain a White Moth"

    def matters(self, at: Position, guardian: Guardian, on: Binding) -> bool:
        return guardian.moths < FOLLOWER_SPACES

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        tracks.gain_moth(ctx, guardian)


@frozen(kw_only=True)
class RemoveMoth(OnGuardians):
    says = "remove a White Moth"

    def matters(self, at: Position, guardian: Guardian, on: Binding) -> bool:
        return guardian.moths > 0

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        guardian.moths -= 1


@frozen(kw_only=True)
class ChangeDecay(OnGuardians):
    amount: Signed

    @property
    def words(self) -> str:
        tokens = counted(abs(self.amount), "Decay token")
        change = f"add {tokens} to" if self.amount > 0 else f"remove {tokens} from"
        return f"{change} each Equipment card"

    def matters(self, at: Position, guardian: Guardian, on: Binding) -> bool:
        return bool(guardian.equipment)

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        for each in guardian.equipment:
            holdings.change_decay(ctx, guardian, each.card, self.amount)


@frozen(kw_only=True)
class Shatter(OnGuardians):
    says = "lose an Equipment card of your choice, or the Lake Spectre"
    takes_equipment = True

    def matters(self, at: Position, guardian: Guardian, on: Binding) -> bool:
        return bool(slotted(guardian))

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        card = pick_one(ctx, on.actor, "equipment", slotted(guardian), guardian.name)
        holdings.remove_equipment(ctx, guardian, card)


@frozen(kw_only=True)
class ChangeAlliance(OnGuardians):
    amount: Signed

    @property
    def words(self) -> str:
        points = counted(abs(self.amount), "point")
        return f"{'raise' if self.amount > 0 else 'lower'} one Alliance by {points}"

    @property
    def reaches_bots(self) -> bool:
        return True

    def _citadels(self, at: Position, guardian: Guardian) -> list[str]:
        state, limit = at.state, at.content.numbers.alliance_points if self.amount > 0 else 1
        return [z for z in allied_citadels(at, guardian) if state.alliances[z].points != limit]

    def matters(self, at: Position, guardian: Guardian, on: Binding) -> bool:
        return bool(self._citadels(at, guardian))

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        citadel = pick_one(ctx, on.actor, "citadel", self._citadels(ctx, guardian), guardian.name)
        most = ctx.content.numbers.alliance_points
        points = max(1, min(most, ctx.state.alliances[citadel].points + self.amount))
        ctx.state.alliances[citadel] = Alliance(guardian.seat, points)


@frozen(kw_only=True)
class NewQuest(OnGuardians):
    says = "discard any Quest and draw a new one"
    breaks_in = True

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        abandon_quest(ctx, guardian)
        draw_quest(ctx, guardian)


@frozen(kw_only=True)
class Ambush(OnGuardians):
    """Its outcomes resolve for the player who made the check."""

    works_at = ("turn", "trap", *BATTLE_MOMENTS, "harm", "echo", "event", "reward", "entry")
    passed: tuple[Outcome, ...] = ()
    failed: tuple[Outcome, ...] = ()

    @property
    def words(self) -> str:
        passed = f"on a pass, {in_order(self.passed)}" * bool(self.passed)
        failed = f"on a failure, {in_order(self.failed)}" * bool(self.failed)
        results = "; ".join(filter(None, (passed, failed)))
        return "make an Ambush check" + f" ({results})" * bool(results)

    def matters(self, at: Position, guardian: Guardian, on: Binding) -> bool:
        return at.state.find(Check) is None

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        outcomes = self.failed if ambush(ctx, guardian, "card") else self.passed
        apply_outcomes(
            ctx, outcomes, Through(guardian.seat, on.source, "", player_of(ctx, on).seat)
        )
