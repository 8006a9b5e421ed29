"""Outcomes that change a hero, or have the hero do something."""

from typing import Annotated, Literal

from attrs import frozen

from tabletop_engine.core import (
    Action,
    Binding,
    Count,
    Lasting,
    Magnitude,
    Modifier,
    Pick,
    Ref,
    all_payable,
    decide,
    describe,
    listed,
    without,
)

from ... import actions
from ...aliases import Ctx, Position
from ...cards import CardAbility, DiceCount, ExtraDice, Track
from ...cards.words import dice, effect_of, name_of
from ...events import TurnLost
from ...queries.table import actor, elsewhere, may_enter
from ...rules import movement, tracks
from ...rules.action_step import take_action
from ...rules.combat import attack, encounter
from ...rules.death import wound
from ...rules.outcomes import PLACES, CardOutcome, Matter, OnSecrecy
from ...rules.search import search, take_search_result
from ...rules.timing import open_windows, open_windows_for_others
from ...state import Hero, Turn
from .on_cards import DeactivateFamily


def _recipient(at: Position, on: Binding, to: str) -> Hero:
    turn = at.state.find(Turn)
    return at.state.heroes[turn.seat if turn and to == "turn_hero" else on.actor]


@frozen
class Gain(CardOutcome):
    track: Track
    amount: Count = 1
    up_to: Magnitude | Literal["default"] | None = None
    to: Literal["you", "turn_hero"] = "you"

    @property
    def text(self) -> str:
        who = "gain" if self.to == "you" else "have the hero whose turn it is gain"
        ceiling = "" if self.up_to is None else f" (up to {self.up_to})"
        return f"{who} {self.amount} {self.track.title()}{ceiling}"

    @property
    def secrecy(self) -> OnSecrecy:
        return "matters" if self.track == "secrecy" else "untouched"

    @property
    def touches(self) -> tuple[Matter, ...]:
        if self.to != "you":
            return ("anything",)
        # A ceiling can cut a gain of several short, and then a loss just before it tells.
        lost: Matter = "grace_lost" if self.track == "grace" else "secrecy_lost"
        return (self.track, lost) if self.amount > 1 and self.up_to is not None else (self.track,)

    def possible(self, at: Position, on: Binding) -> bool:
        return tracks.has_room(at, _recipient(at, on, self.to), self.track, self.up_to)

    def apply(self, ctx: Ctx, on: Binding) -> None:
        tracks.gain(ctx, _recipient(ctx, on, self.to), self.track, self.amount, self.up_to)


@frozen
class Lose(CardOutcome):
    track: Track
    amount: Magnitude = 1

    @property
    def text(self) -> str:
        return f"lose {self.amount} {self.track.title()}"

    @property
    def secrecy(self) -> OnSecrecy:
        return "lost" if self.track == "secrecy" else "untouched"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        tracks.lose(ctx, actor(ctx, on), self.track, self.amount)


@frozen
class LoseAll(CardOutcome):
    track: Track

    @property
    def text(self) -> str:
        return f"lose all your {self.track.title()}"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        hero = actor(ctx, on)
        tracks.lose(ctx, hero, self.track, getattr(hero, self.track))


@frozen
class Bless(CardOutcome):
    says = (
        "have the target gain {amount} Grace (up to default), and gain {reward} yourself if that "
        "hero then has more than you"
    )
    needs_target = ("hero_here",)
    amount: Count = 1
    reward: Count = 1

    def apply(self, ctx: Ctx, on: Binding) -> None:
        priest, blessed = actor(ctx, on), ctx.state.named(on.target)
        tracks.gain(ctx, blessed, "grace", self.amount, up_to="default")
        if blessed.grace > priest.grace:
            tracks.gain(ctx, priest, "grace", self.reward)


@frozen
class Wound(CardOutcome):
    says = "suffer a wound"
    secrecy = "untouched"
    wounds = True
    needs_own_turn = True

    def apply(self, ctx: Ctx, on: Binding) -> None:
        wound(ctx, actor(ctx, on))


@frozen
class LoseTurn(CardOutcome):
    says = "lose a turn"
    secrecy = "untouched"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        with ctx.event(TurnLost, on.actor):
            actor(ctx, on).loses_turn = True


@frozen
class Grant(CardOutcome):
    modifier: Modifier
    to: Literal["you", "turn_hero"] = "you"
    until: Literal["turn", "next_turn"] = "turn"
    """The end of this turn, or the start of the recipient's next."""

    @property
    def text(self) -> str:
        who = "gain" if self.to == "you" else "give the hero whose turn it is"
        whose = "your" if self.to == "you" else "that hero's"
        until = "for this turn" if self.until == "turn" else f"until {whose} next turn"
        return f'{who} the effect "{effect_of(self.modifier)}" {until}'

    @property
    def touches(self) -> tuple[Matter, ...]:
        is_a_veil = self.modifier.value == "ignores_blights" and self.until == "next_turn"
        return ("blights", "next_turn") if is_a_veil and self.to == "you" else ("anything",)

    def apply(self, ctx: Ctx, on: Binding) -> None:
        seat = _recipient(ctx, on, self.to).seat
        until = "turn" if self.until == "turn" else f"next_turn {seat}"
        ctx.state.lasting += (Lasting(self.modifier, Binding(seat, on.source), until),)


def _sets_out(ctx: Ctx, on: Binding, move: CardOutcome) -> bool:
    """Rulebook 6.3.2: unless the move is the first thing on its card, there is a moment before it.

    A free move made then may close the way.
    """
    hero, content = actor(ctx, on), ctx.content
    card = content.power_cards.get(on.source) or content.items[on.source]
    for ability in (*card.abilities, *getattr(card, "active_abilities", ())):
        if move is next((e for e in ability.do if not isinstance(e, DeactivateFamily)), None):
            return True
    open_windows(ctx, hero, "before_move")
    return on.target != hero.location and bool(may_enter(ctx, hero, (on.target,)))


@frozen
class Move(CardOutcome):
    says = "move to the target"
    needs_target = PLACES

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if _sets_out(ctx, on, self):
            movement.move(ctx, actor(ctx, on), on.target)


@frozen
class Travel(CardOutcome):
    says = "travel to the target"
    needs_target = PLACES

    def apply(self, ctx: Ctx, on: Binding) -> None:
        if _sets_out(ctx, on, self):
            movement.travel(ctx, actor(ctx, on), on.target)


@frozen
class MayMoveOn(CardOutcome):
    says = "move once more if you wish"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        movement.may_move_on(ctx, actor(ctx, on))


@frozen
class MoveAnywhere(CardOutcome):
    says = "move to any other location"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        hero = actor(ctx, on)
        choice = decide(
            ctx, hero.seat, "destination", lambda: [*map(actions.Move, elsewhere(ctx, hero))]
        )
        assert isinstance(choice, actions.Move)
        movement.move(ctx, hero, choice.to)


@frozen
class Search(CardOutcome):
    """Search the target, or with none the hero's location. With no `dice`, it succeeds once."""

    dice: DiceCount

    @property
    def text(self) -> str:
        return (
            f"search with {dice(self.dice)}" if self.dice else "search successfully without a roll"
        )

    def possible(self, at: Position, on: Binding) -> bool:
        card = at.content.power_cards.get(on.source) or at.content.items.get(on.source)
        remote = card is not None and any(each.target == "searchable" for each in card.abilities)
        return remote or at.content.locations[actor(at, on).location].search_difficulty is not None

    def apply(self, ctx: Ctx, on: Binding) -> None:
        hero = actor(ctx, on)
        location = on.target if on.target in ctx.content.locations else hero.location
        if ctx.content.locations[location].search_difficulty is not None:
            search(ctx, hero, location, self.dice)


@frozen
class TakeSearchResult(CardOutcome):
    says = "take one search result here"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        hero = actor(ctx, on)
        if ctx.content.locations[hero.location].search_difficulty is not None:
            take_search_result(ctx, hero, hero.location)


@frozen
class Encounter(CardOutcome):
    tag = "combat"  # as the cards say; `Combat` is the scope
    wounds = True
    needs_own_turn = True
    monster: Annotated[str, Ref("monsters")]

    @property
    def text(self) -> str:
        return f"combat the {name_of(self.monster)}"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        encounter(ctx, actor(ctx, on), ctx.content.monsters[self.monster])


@frozen
class AttackTwoBlights(CardOutcome):
    needs_own_turn = True
    extra_dice: ExtraDice = 0

    @property
    def text(self) -> str:
        extra = f", adding {dice(self.extra_dice)}" if self.extra_dice else ""
        return f"attack two blights in your location with one roll that you divide{extra}"

    def possible(self, at: Position, on: Binding) -> bool:
        return len(at.state.blights[actor(at, on).location]) >= 2

    def apply(self, ctx: Ctx, on: Binding) -> None:
        hero = actor(ctx, on)
        left = ctx.state.blights[hero.location]
        if len(left) < 2:
            return
        chosen: tuple[str, ...] = left if len(left) == 2 else ()
        while len(chosen) < 2:
            options = [*map(actions.Attack, dict.fromkeys(left))]
            chosen += (ctx.ask(hero.seat, "target", options, chosen).target,)
            left = without(left, chosen[-1])
        attack(ctx, hero, *chosen, extra_dice=self.extra_dice)


@frozen
class FreeAction(CardOutcome):
    says = "take a free action"
    needs_own_turn = True

    def apply(self, ctx: Ctx, on: Binding) -> None:
        take_action(ctx, actor(ctx, on), free=True)


@frozen
class Choose(CardOutcome):
    """The hero picks one option whose costs can be paid. At least one must be free."""

    options: tuple[CardAbility, ...]

    @property
    def text(self) -> str:
        deals = [listed(map(describe, (*each.costs, *each.do))) for each in self.options]
        last = sorted(deals, key=lambda deal: ":" in deal)  # a look-up runs to the sentence's end
        return f"either {', or '.join(deal or 'do nothing' for deal in last)}"

    def apply(self, ctx: Ctx, on: Binding) -> None:
        left: dict[Action, CardAbility] = {Pick(each.label): each for each in self.options}

        def affordable() -> list[Action]:
            return [a for a, each in left.items() if all_payable(each.costs, ctx, on)]

        open_windows_for_others(ctx, actor(ctx, on), "nearby_grace_loss")
        while True:
            choice = decide(ctx, on.actor, "choice", affordable, on.source, moment="cost")
            if left.pop(choice).use(ctx, on):
                return
