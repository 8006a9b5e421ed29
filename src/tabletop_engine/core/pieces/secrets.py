"""Hiding what a seat cannot see, and dealing it again. Views and samples both come from here."""

from collections.abc import Callable
from functools import cache
from typing import Any, get_args, get_origin

import attrs

from tabletop_engine.core.base.errors import RuleError
from tabletop_engine.core.model.cloning import field_types, is_immutable
from tabletop_engine.core.model.decision import EVERYONE
from tabletop_engine.core.model.events import HIDDEN
from tabletop_engine.core.model.state import Scope
from tabletop_engine.core.pieces.chance import Seeded
from tabletop_engine.core.pieces.decks import Concealed, Deck, Secret, Zone

_HOLDERS = (Deck, Zone, Concealed)


def _may_hold_secrets(hint: Any) -> bool:
    if is_immutable(hint):
        return False
    if get_origin(hint):
        return any(map(_may_hold_secrets, get_args(hint)))
    return hint is Scope or hint in _HOLDERS or bool(_secret_fields(hint))


@cache
def _secret_fields(cls: type) -> tuple[str, ...]:
    if not attrs.has(cls):
        return ()
    return tuple(name for name, hint in field_types(cls).items() if _may_hold_secrets(hint))


def holders(value: Any, found: list[Any] | None = None) -> list[Any]:
    """Every `Deck`, `Zone` and `Concealed` in a state."""
    found = [] if found is None else found
    kind: type = type(value)
    if kind in _HOLDERS:
        found.append(value)
    elif kind is list or kind is dict:
        for item in value if kind is list else value.values():
            holders(item, found)
    else:
        for name in _secret_fields(kind):
            holders(getattr(value, name), found)
    return found


def _rewrite(found: list[Any], seat: int, change: Callable[[Secret, Deck], str]) -> None:
    """Give a new face to every card that `seat` does not know."""

    def rewritten(secret: Secret) -> Secret:
        if secret.seen_by >> seat & 1:
            return secret
        for deck in found:
            if type(deck) is Deck and deck.name == secret.deck:
                return Secret(secret.deck, change(secret, deck), secret.seen_by)
        raise RuleError(f"a hidden card comes from {secret.deck!r}, but no Deck has that name")

    for holder in found:
        if type(holder) is Deck:
            if holder.top or holder.bottom:
                holder.top = tuple(map(rewritten, holder.top))
                holder.bottom = tuple(map(rewritten, holder.bottom))
        elif type(holder) is Zone and holder.items:
            holder.items[:] = sorted(map(rewritten, holder.items))


def _hide(secret: Secret, deck: Deck) -> str:
    deck.pool.append(secret.card)
    deck.elsewhere += 1
    return HIDDEN


def _hide_who_else_knows(zone: Zone, seat: int) -> None:
    """Which other seats were once shown a card would tell it from others with the same back."""
    evident = zone.seen_by | 1 << seat
    for each in zone.items:
        if each.seen_by != EVERYONE and each.seen_by & ~evident:
            break
    else:
        return
    zone.items[:] = sorted(
        each if each.seen_by == EVERYONE else Secret(each.deck, each.card, each.seen_by & evident)
        for each in zone.items
    )


def redact(state: Any, seat: int) -> list[Any]:
    """Remove from `state` all that `seat` cannot see, and return its holders of secrets."""
    found = holders(state)
    _rewrite(found, seat, _hide)
    for holder in found:
        if type(holder) is Deck:
            holder.pool.sort()
        elif type(holder) is Zone:
            _hide_who_else_knows(holder, seat)
        elif not holder.seen_by >> seat & 1:
            holder.value = holder.low
    return found


def conceal(state: Any, seat: int) -> None:
    """Turn `state` into `seat`'s view of it."""
    redact(state, seat)
    state.screen(seat)


def redeal(state: Any, seat: int, seed: int) -> None:
    """Deal again all that `seat` cannot see. The result depends on its view and `seed` alone."""
    source = Seeded(seed)

    def deal(secret: Secret, deck: Deck) -> str:
        card = source.pick("draw", deck.pool)
        deck.pool.remove(card)
        deck.elsewhere -= 1
        return card

    found = redact(state, seat)
    _rewrite(found, seat, deal)
    for holder in found:
        if type(holder) is Concealed and not holder.seen_by >> seat & 1:
            holder.value = source.pick("draw", range(holder.low, holder.high + 1))
