"""Outcomes that change a Guardian's tracks, cards and tokens."""

from typing import Final, Literal

from attrs import frozen

from tabletop_engine.core import (
    Binding,
    Outcome,
    Positive,
    Signed,
    apply_outcomes,
    describe,
    pick_one,
)

from ...aliases import Ctx, Position
from ...cards import BATTLE_MOMENTS, Relic, SuppliesDeck, Track
from ...queries.guardians import allied_citadels, loose_relics, maximum, slotted
from ...queries.hands import contamination_in_hand, supplies_in_hand
from ...rules import hands, holdings, tracks
from ...rules.crimsonfate import ambush
from ...rules.quests import abandon_quest, draw_quest
from ...state import FOLLOWER_SPACES, MAX_ALLIANCE_POINTS, Alliance, Check, Guardian
from .base import OnGuardians, Through, player_of

_TRACK_NAMES: Final = {
    "ap": "AP",
    "mana": "Mana",
    "coins": "Coin(s)",
    "fame": "Daily Fame",
    "harm_supply": "Harm supply",
}


@frozen(kw_only=True)
class Gain(OnGuardians):
    track: Track
    amount: Positive = 1

    @property
    def words(self) -> str:
        return f"gain {self.amount} {_TRACK_NAMES[self.track]}"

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
        return f"lose {self.amount} {_TRACK_NAMES[self.track]}"

    @property
    def reaches_bots(self) -> bool:
        return self.track == "fame"

    def matters(self, at: Position, guardian: Guardian, on: Binding) -> bool:
        return self.track == "fame" or getattr(guardian, self.track) > 0

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        tracks.change_track(ctx, guardian, self.track, -self.amount)


@frozen(kw_only=True)
class DrawCards(OnGuardians):
    amount: Positive = 1
    deck: SuppliesDeck | None = None

    @property
    def words(self) -> str:
        return f"draw {self.amount} from {self.deck or 'any Supplies decks'}"

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        hands.draw_supplies(ctx, guardian, self.amount, self.deck)


@frozen(kw_only=True)
class DiscardCards(OnGuardians):
    says = "discard {amount} Supplies card(s)"
    amount: Positive = 1

    def matters(self, at: Position, guardian: Guardian, on: Binding) -> bool:
        return bool(supplies_in_hand(guardian))

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        hands.discard_supplies(ctx, guardian, self.amount)


@frozen(kw_only=True)
class Contaminate(OnGuardians):
    says = "gain {amount} Contamination"
    amount: Positive = 1

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        hands.gain_contamination(ctx, guardian, self.amount)


@frozen(kw_only=True)
class Purge(OnGuardians):
    amount: Positive = 1

    @property
    def words(self) -> str:
        return f"discard {'1 to ' * (self.amount > 1)}{self.amount} Contamination"

    def matters(self, at: Position, guardian: Guardian, on: Binding) -> bool:
        return bool(contamination_in_hand(guardian))

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        hands.purge(ctx, guardian, self.amount)


@frozen(kw_only=True)
class GainRelic(OnGuardians):
    says = "gain a Relic: {relic}"
    relic: Relic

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
        return f"{self.amount:+} Decay token(s) on each Equipment card"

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
        return f"{self.amount:+} point(s) on one Alliance, within 1 to 6"

    @property
    def reaches_bots(self) -> bool:
        return True

    def _citadels(self, at: Position, guardian: Guardian) -> list[str]:
        state, limit = at.state, MAX_ALLIANCE_POINTS if self.amount > 0 else 1
        return [z for z in allied_citadels(at, guardian) if state.alliances[z].points != limit]

    def matters(self, at: Position, guardian: Guardian, on: Binding) -> bool:
        return bool(self._citadels(at, guardian))

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        citadel = pick_one(ctx, on.actor, "citadel", self._citadels(ctx, guardian), guardian.name)
        points = max(1, min(MAX_ALLIANCE_POINTS, ctx.state.alliances[citadel].points + self.amount))
        ctx.state.alliances[citadel] = Alliance(guardian.seat, points)


@frozen(kw_only=True)
class NewQuest(OnGuardians):
    says = "discard any Quest held, and draw a new one"
    breaks_in = True

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        abandon_quest(ctx, guardian)
        draw_quest(ctx, guardian)


@frozen(kw_only=True)
class Ambush(OnGuardians):
    """Its outcomes resolve for the player who made the check."""

    works_at = ("turn", "trap", *BATTLE_MOMENTS, "harm", "echo", "event", "reward")
    passed: tuple[Outcome, ...] = ()
    failed: tuple[Outcome, ...] = ()

    @property
    def words(self) -> str:
        return (
            f"make an Ambush check (pass: {describe(self.passed)}; fail: {describe(self.failed)})"
        )

    def matters(self, at: Position, guardian: Guardian, on: Binding) -> bool:
        return at.state.find(Check) is None

    def act(self, ctx: Ctx, guardian: Guardian, on: Binding) -> None:
        outcomes = self.failed if ambush(ctx, guardian, "card") else self.passed
        apply_outcomes(
            ctx, outcomes, Through(guardian.seat, on.source, "", player_of(ctx, on).seat)
        )
