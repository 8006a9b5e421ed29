"""Outcomes that change the map. "Here" is where the card lies, points to, or is held."""

from attrs import frozen

from tabletop_engine.core import (
    Binding,
    Count,
    a_or_an,
    pick_one,
    without,
    without_any,
)

from ...aliases import Ctx, Outcome, Position
from ...cards import CITY, Clause, Part, plot_deck
from ...cards.wording import term
from ...events import EncounterPlaced, GloomLifted
from ...queries.geometry import adjacent
from ...queries.reach import is_blank
from ...queries.table import actor, encounters_for, keywords_for
from ...rules import exploring, night, piles, rewards
from ...state import Ancient, Engagement, Hero
from ..base import OnHero, OnLocation


@frozen
class PlaceObstacles(OnLocation):
    touches = Part.OBSTACLES
    amount: Count = 1
    adjacent: bool = False

    @property
    def text(self) -> str:
        also = " and at each adjacent location" if self.adjacent else ""
        return f"place {self.amount} obstacle{'s' * (self.amount != 1)} here{also}"

    def act(self, ctx: Ctx, here: str, on: Binding) -> None:
        for place in (here, *(adjacent(ctx.state.layout, here) if self.adjacent else ())):
            exploring.change_obstacles(ctx, place, self.amount)


@frozen
class RemoveObstacle(OnLocation):
    says = "remove 1 obstacle here"
    touches = Part.OBSTACLES

    def matters(self, at: Position, here: str, on: Binding) -> bool:
        return here in at.state.obstacles

    def act(self, ctx: Ctx, here: str, on: Binding) -> None:
        exploring.change_obstacles(ctx, here, -1)


@frozen
class Hunt(OnLocation):
    keyword: str

    @property
    def text(self) -> str:
        wanted = a_or_an(f"{term(self.keyword)} card")
        return f"draw from this location's deck until you find {wanted} to place here"

    def matters(self, at: Position, here: str, on: Binding) -> bool:
        return bool(exploring.deck_at(at, here))

    def act(self, ctx: Ctx, here: str, on: Binding) -> None:
        name = exploring.deck_at(ctx, here)
        deck = ctx.state.decks[name]
        for _ in range(len(deck) or len(deck.discards)):
            card = piles.reveal(ctx, name)
            if self.keyword in ctx.content.keywords[card]:
                exploring.assign(ctx, actor(ctx, on), card, here)
                return
            piles.discard(ctx, piles.take(ctx, card))


@frozen
class Prowl(OnLocation):
    says = "relocate this card to an adjacent location"

    def matters(self, at: Position, here: str, on: Binding) -> bool:
        return on.source in at.state.encounters

    def act(self, ctx: Ctx, here: str, on: Binding) -> None:
        near = adjacent(ctx.state.layout, ctx.state.encounters[on.source])
        allowed = near if ctx.state.uncorrected else without_any(near, CITY)
        to = pick_one(ctx, ctx.state.decider, "destination", allowed, on.source)
        if to == CITY:
            return
        with ctx.event(EncounterPlaced, on.source, to):
            rewards.clear_attempts_on(ctx, on.source)
            ctx.state.encounters[on.source] = to


def _note_flip(ctx: Ctx, location: str) -> None:
    if location not in ctx.state.flipped:
        ctx.state.flipped += (location,)


@frozen
class SpreadGloom(OnLocation):
    says = "make this location fall into gloom"
    touches = Part.TABLE

    def matters(self, at: Position, here: str, on: Binding) -> bool:
        return here not in at.state.gloom

    def act(self, ctx: Ctx, here: str, on: Binding) -> None:
        _note_flip(ctx, here)
        night.fall_into_gloom(ctx, here)
        night.plot_step(ctx, here)


@frozen
class LiftGloom(OnLocation):
    says = "flip this location to its normal side"
    touches = Part.TABLE

    def matters(self, at: Position, here: str, on: Binding) -> bool:
        return here in at.state.gloom

    def act(self, ctx: Ctx, here: str, on: Binding) -> None:
        with ctx.event(GloomLifted, here):
            _note_flip(ctx, here)
            ctx.state.gloom = without(ctx.state.gloom, here)


@frozen
class PlacePlot(OnLocation):
    says = "have an Ancient of your choice place a Plot here"

    def fitting(self, at: Position, here: str) -> frozenset[str]:
        """A Plot that names its own type of location appears nowhere else."""
        allowed = None, at.content.locations[here].terrain
        return frozenset(plot.id for plot in at.content.plots.values() if plot.terrain in allowed)

    def plotters(self, at: Position, here: str) -> list[str]:
        living = [each.card for each in at.state.ancients if not each.defeated]
        decks = {card: at.state.decks.get(plot_deck(card)) for card in living}
        fitting = self.fitting(at, here)
        return [card for card, deck in decks.items() if deck and fitting.intersection(deck.cards)]

    def matters(self, at: Position, here: str, on: Binding) -> bool:
        return here != CITY and bool(self.plotters(at, here))

    def act(self, ctx: Ctx, here: str, on: Binding) -> None:
        card = pick_one(ctx, ctx.state.decider, "card", self.plotters(ctx, here), "plot")
        ancient = next(each for each in ctx.state.ancients if each.card == card)
        night.place_plot(ctx, ancient, here, self.fitting(ctx, here))


@frozen
class HealAncient(Outcome, Clause):
    says = "have this Ancient heal {amount} HP"
    touches = Part.MOMENT
    amount: Count = 1

    def _patient(self, at: Position, on: Binding) -> Ancient | Engagement | None:
        """While an Ancient is in battle, its engagement keeps its damage."""
        state = at.state
        ancient, battle = state.ancient(on.source), state.find(Engagement) if state.scopes else None
        is_fighting = ancient and battle and battle.in_battle and battle.foe == ancient.card
        return battle if is_fighting else ancient

    def possible(self, at: Position, on: Binding) -> bool:
        patient = self._patient(at, on)
        return patient is not None and patient.damage > 0

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if patient := self._patient(ctx, on):
            patient.damage = max(0, patient.damage - self.amount)


@frozen
class Defeat(OnHero):
    """Only encounters, so never an Ancient."""

    touches = Part.TABLE
    keyword: str

    @property
    def text(self) -> str:
        return f"defeat 1 {term(self.keyword)} encounter at your location"

    def encounters(self, at: Position, hero: Hero, on: Binding) -> list[str]:
        return [
            card
            for card in encounters_for(at, hero)
            if self.keyword in keywords_for(at, hero, card) and not is_blank(at, on.source, card)
        ]

    def matters(self, at: Position, hero: Hero, on: Binding) -> bool:
        return bool(self.encounters(at, hero, on))

    def act(self, ctx: Ctx, hero: Hero, on: Binding) -> None:
        card = pick_one(ctx, hero.seat, "card", self.encounters(ctx, hero, on), "defeat")
        rewards.claim(ctx, hero, card)
