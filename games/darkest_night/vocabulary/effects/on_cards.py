"""Outcomes that act on powers and decks."""

from typing import Literal

from attrs import frozen

from tabletop_engine.core import (
    EVERYONE,
    PASS,
    Binding,
    Count,
    Magnitude,
    counted,
    only,
    wants,
    with_added,
)

from ... import actions
from ...aliases import Ctx, Position
from ...cards import Target
from ...cards.words import name_of
from ...queries.reach import exhausted_powers
from ...queries.table import actor, counter, decks
from ...rules import powers
from ...rules.event_step import discard_drawn_events, have_events
from ...rules.outcomes import COUNTERS, PLACES, CardOutcome, Matter
from ...rules.timing import open_windows


@frozen
class Activate(CardOutcome):
    needs_a_power = True
    on: Literal["you", "target", "here", "blight_here", "blight_type"] = "you"

    @property
    def text(self) -> str:
        where = {"you": "", "here": " in your location", "blight_type": " on the target's type"}
        return f"activate this{where.get(self.on, ' on the target')}"

    @property
    def needs_target(self) -> tuple[Target, ...]:
        match self.on:
            case "target":
                return ("hero_here", *PLACES)
            case "blight_here":
                return COUNTERS
            case "blight_type":
                return ("blight_type", *COUNTERS)
        return ()

    @property
    def touches(self) -> tuple[Matter, ...]:
        return ("cards", "companions") if self.on == "here" else ("anything",)

    def apply(self, ctx: Ctx, on: Binding) -> None:
        hero = actor(ctx, on)
        target, blight = {
            "you": (hero.sheet, ""),
            "target": (on.target, ""),
            "here": (hero.location, ""),
            "blight_here": counter(ctx, on),
            "blight_type": ("", counter(ctx, on)[1]),
        }[self.on]
        powers.activate(ctx, hero, on.source, target, blight)


@frozen
class MayActivate(CardOutcome):
    family: str

    @property
    def text(self) -> str:
        return f"activate any {name_of(self.family)} if you wish"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        hero, cards = actor(ctx, on), ctx.content.power_cards
        ready = [c for c in powers.ready_powers(ctx, hero) if cards[c].family == self.family]
        if not powers.active_of_family(ctx, hero, self.family):
            choice = ctx.ask(hero.seat, "activate", (PASS, *map(actions.Activate, ready)))
            if isinstance(choice, actions.Activate):
                powers.activate(ctx, hero, choice.power, hero.sheet)


@frozen
class Deactivate(CardOutcome):
    says = "deactivate this"
    secrecy = "untouched"
    needs_a_power = True

    def possible(self, at: Position, on: Binding) -> bool:
        return on.source in at.state.active

    def apply(self, ctx: Ctx, on: Binding) -> None:
        powers.deactivate(ctx, on.source)


@frozen
class DeactivateFamily(CardOutcome):
    family: str

    @property
    def text(self) -> str:
        return f"deactivate any {name_of(self.family)} of yours"

    def possible(self, at: Position, on: Binding) -> bool:
        return bool(powers.active_of_family(at, actor(at, on), self.family))

    def apply(self, ctx: Ctx, on: Binding) -> None:
        for card in powers.active_of_family(ctx, actor(ctx, on), self.family):
            powers.deactivate(ctx, card)


@frozen
class ExhaustThis(CardOutcome):
    says = "exhaust this"
    secrecy = "untouched"
    needs_a_power = True

    def apply(self, ctx: Ctx, on: Binding) -> None:
        powers.exhaust(ctx, on.source)


@frozen
class ExhaustAll(CardOutcome):
    says = "exhaust all your powers"
    secrecy = "untouched"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        hero = actor(ctx, on)
        open_windows(ctx, hero, "exhaustion")
        for card in powers.ready_powers(ctx, hero):
            powers.exhaust(ctx, card)


@frozen
class RefreshOthers(CardOutcome):
    says = "refresh all your other powers"
    touches = ("refreshes",)

    def _others(self, at: Position, on: Binding) -> list[str]:
        return [card for card in exhausted_powers(at, actor(at, on)) if card != on.source]

    def possible(self, at: Position, on: Binding) -> bool:
        return bool(self._others(at, on))

    def apply(self, ctx: Ctx, on: Binding) -> None:
        powers.refresh(ctx, actor(ctx, on), self._others(ctx, on))


@frozen
class DrawPower(CardOutcome):
    touches = ("deck",)
    choose_from: Magnitude = 1

    @property
    def text(self) -> str:
        several = (
            f"draw {self.choose_from} powers, keep one and put the rest at the bottom of your deck"
        )
        return several if self.choose_from > 1 else "draw a power"

    def possible(self, at: Position, on: Binding) -> bool:
        return len(actor(at, on).deck) > 0

    def apply(self, ctx: Ctx, on: Binding) -> None:
        powers.draw_power(ctx, actor(ctx, on), self.choose_from)


@frozen
class PickPower(CardOutcome):
    says = "learn any power from your deck, then shuffle it"
    touches = ("deck",)

    def possible(self, at: Position, on: Binding) -> bool:
        return len(actor(at, on).deck) > 0

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if self.possible(ctx, on):
            powers.pick_power(ctx, actor(ctx, on))


@frozen
class DrawArtifact(CardOutcome):
    says = "draw an artifact"

    def possible(self, at: Position, on: Binding) -> bool:
        return len(at.state.artifact_deck) > 0

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if self.possible(ctx, on):
            hero, artifact = actor(ctx, on), ctx.state.artifact_deck.draw(ctx)
            hero.items = with_added(hero.items, artifact)


@frozen
class DrawEvents(CardOutcome):
    needs_own_turn = True
    count: Count = 1

    @property
    def text(self) -> str:
        return f"draw and resolve {counted(self.count, 'event')}"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        have_events(ctx, actor(ctx, on), self.count)


@frozen
class DiscardEvent(CardOutcome):
    redraw: bool = False

    @property
    def text(self) -> str:
        return "discard the event without effect" + (" and draw another" if self.redraw else "")

    @property
    def may_kill(self) -> bool:
        return self.redraw

    def possible(self, at: Position, on: Binding) -> bool:
        return bool(at.state.drawn_events)

    def apply(self, ctx: Ctx, on: Binding) -> None:
        discard_drawn_events(ctx)
        if self.redraw:
            have_events(ctx, actor(ctx, on))


@frozen
class Peek(CardOutcome):
    says = "look at the top card of the target, and leave it or put it at the bottom"
    needs_target = ("deck",)

    def apply(self, ctx: Ctx, on: Binding) -> None:
        options, deck = ctx.options, decks(ctx)[on.target]
        deck.peek(ctx, only(*range(options.hero_seats)) if options.necromancer_player else EVERYONE)
        if len(deck) > 1 and wants(ctx, on.actor, "peek", actions.Bury(), on.target):
            deck.bury()
