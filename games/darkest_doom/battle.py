"""Rulebook, Battle: fighting other players."""

from collections.abc import Callable
from functools import partial
from typing import Final

from tabletop_engine.core import Action, Binding, card_of, offer, take_turns

from .actions import Crimsonfate, Play
from .cards import CRIMSONFATE, Face
from .state import Battle, Ctx, Guardian, Side

DOOM_SPACES: Final = 5


def battle(ctx: Ctx, attacker: Guardian, defender: Guardian) -> None:
    with ctx.scope(Battle(Side(attacker.seat), Side(defender.seat))) as fight:
        take_turns((attacker.seat, defender.seat), partial(_go, ctx, "before_roll"))
        for guardian in (attacker, defender):
            fight.side(guardian.seat).dice = ctx.roll(guardian.melee, CRIMSONFATE)
        for side in (fight.attacker, fight.defender):
            if moons := side.dice.count("moon"):
                ctx.state.doom = (ctx.state.doom + moons - 1) % DOOM_SPACES + 1
        initiative = sorted((attacker, defender), key=lambda guardian: -guardian.witchcraft)
        take_turns([guardian.seat for guardian in initiative], partial(_go, ctx, "after_roll"))
        for guardian, foe in ((attacker, fight.defender), (defender, fight.attacker)):
            own = fight.side(guardian.seat)
            harm = hits(foe, ctx.state.time) - (own.dice + own.symbols).count("shield")
            guardian.harm_supply = max(0, guardian.harm_supply - max(0, harm))


def hits(side: Side, time: Face) -> int:
    return sum(face in ("sword", "priestess", time) for face in side.dice + side.symbols)


def _go(ctx: Ctx, window: str, seat: int) -> bool:
    """Anyone with a card is asked, playable or not: the size of a hand is all that is public."""
    guardian = ctx.state.guardians[seat]
    return bool(guardian.hand) and offer(
        ctx, seat, window, partial(_offers, ctx, guardian), private=True
    )


def _offers(ctx: Ctx, guardian: Guardian) -> dict[Action, Callable[[], object]]:
    side = ctx.state.current(Battle).side(guardian.seat)
    offers: dict[Action, Callable[[], object]] = {}
    for card in guardian.hand:
        if ctx.content.spells[card_of(card)].ability.usable(ctx, Binding(guardian.seat, card)):
            offers[Play(card)] = partial(_cast, ctx, guardian, card)
        for face in dict.fromkeys(side.dice):
            if face != ctx.content.faces[card]:
                offers[Crimsonfate(card, face)] = partial(_change_die, ctx, guardian, card, face)
    return offers


def _discard(ctx: Ctx, guardian: Guardian, card: str) -> None:
    guardian.hand.remove(card)
    ctx.state.spells.discard(card)


def _cast(ctx: Ctx, guardian: Guardian, card: str) -> None:
    _discard(ctx, guardian, card)
    ctx.content.spells[card_of(card)].ability.use(ctx, Binding(guardian.seat, card))


def _change_die(ctx: Ctx, guardian: Guardian, card: str, face: Face) -> None:
    _discard(ctx, guardian, card)
    side = ctx.state.current(Battle).side(guardian.seat)
    dice = list(side.dice)
    dice[dice.index(face)] = ctx.content.faces[card]
    side.dice = tuple(dice)
