"""Hiding what a seat cannot see, and dealing it again. Views and samples both come from here."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import Any, cast, get_args, get_origin

import attrs

from tabletop_engine.core.base.errors import RuleError
from tabletop_engine.core.model.cloning import field_types, is_immutable
from tabletop_engine.core.model.decision import EVERYONE
from tabletop_engine.core.model.events import HIDDEN
from tabletop_engine.core.model.state import Scope
from tabletop_engine.core.pieces.chance import Seeded
from tabletop_engine.core.pieces.decks import IN_ORDER, Concealed, Deck, Secret, Zone

_HOLDERS = {Deck: "{0}.top + {0}.bottom", Zone: "{0}.items", Concealed: "({0},)"}
"""Each with what it holds that could be a secret."""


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


@cache
def _finder(cls: type, open_too: bool) -> Callable[[Any, Callable[[Any], None]], None]:
    """A function that gives each holder in an instance of `cls` to `found`, in order."""

    def visit(hint: Any, value: str, depth: int) -> Iterator[str]:
        margin, origin, args = "    " * depth, get_origin(hint), get_args(hint)
        if origin in (list, dict):
            yield f"{margin}for v{depth} in {value}{'.values()' * (origin is dict)}:"
            yield from visit(args[-1], f"v{depth}", depth + 1)
        elif origin:  # it or `None`, as in `cloner`
            yield f"{margin}if {value} is not None:"
            yield from visit(args[0], value, depth + 1)
        elif hint in _HOLDERS and open_too:
            yield f"{margin}found({value})"
        elif hint in _HOLDERS:
            yield f"{margin}if held := {_HOLDERS[hint].format(value)}:"
            yield f"{margin}    for each in held:"
            yield f"{margin}        if each.seen_by != {EVERYONE}: found({value}); break"
        elif hint is Scope:
            yield f"{margin}finder(type({value}), {open_too})({value}, found)"
        else:
            yield from fields(hint, value, depth)

    def fields(kind: type, value: str, depth: int) -> Iterator[str]:
        for name in _secret_fields(kind):
            yield from visit(field_types(kind)[name], f"{value}.{name}", depth)

    names: dict[str, Any] = {"finder": _finder}
    source = "\n".join(["def find(it, found):", *fields(cls, "it", 1), "    pass"])
    exec(compile(source, f"<secrets of {cls.__name__}>", "exec"), names)
    return cast(Callable[[Any, Callable[[Any], None]], None], names["find"])


def holders(state: Any, open_too: bool = True) -> list[Any]:
    """Every `Deck`, `Zone` and `Concealed` in a state, or only those that hide something."""
    found: list[Any] = []
    kind: type = type(state)
    _finder(kind, open_too)(state, found.append)
    return found


def _deck_named(found: list[Any], name: str) -> Deck:
    for deck in found:
        if type(deck) is Deck and deck.name == name:
            return deck
    raise RuleError(f"a hidden card comes from {name!r}, but no Deck has that name")


def redact(state: Any, seat: int) -> None:
    """Remove from `state` all that `seat` cannot see."""
    eyes = 1 << seat
    unseen: dict[str, list[str]] = {}
    for holder in holders(state, open_too=False):
        kind = type(holder)
        if kind is Deck:
            holder.top = tuple(_masked(holder.top, eyes, EVERYONE, unseen))
            if holder.bottom:
                holder.bottom = tuple(_masked(holder.bottom, eyes, EVERYONE, unseen))
        elif kind is Zone:
            # Which other seats were once shown a card would tell it from others like it.
            holder.items = _masked(holder.items, eyes, holder.seen_by | eyes, unseen)
            holder.items.sort(key=IN_ORDER)
        elif not holder.seen_by & eyes:
            holder.value = holder.low
    if unseen:
        found = holders(state)
        for name, cards in unseen.items():
            deck = _deck_named(found, name)
            deck.pool += cards
            deck.pool.sort()
            deck.elsewhere += len(cards)


def _masked(
    secrets: Iterable[Secret], eyes: int, evident: int, unseen: dict[str, list[str]]
) -> list[Secret]:
    """Without the faces that `eyes` have not seen, which are added to `unseen` by deck."""
    masked = []
    for secret in secrets:
        seen_by = secret.seen_by
        if not seen_by & eyes:
            unseen.setdefault(secret.deck, []).append(secret.card)
            secret = Secret(secret.deck, HIDDEN, seen_by & evident)
        elif seen_by != EVERYONE and seen_by & ~evident:
            secret = Secret(secret.deck, secret.card, seen_by & evident)
        masked.append(secret)
    return masked


def conceal(state: Any, seat: int) -> None:
    """Turn `state` into `seat`'s view of it."""
    redact(state, seat)
    state.screen(seat)


def redeal(state: Any, seat: int, seed: int) -> None:
    """Deal again all that `seat` cannot see. The result depends on its view and `seed` alone."""
    source = Seeded(seed)

    def dealt(secret: Secret) -> Secret:
        if secret.seen_by >> seat & 1:
            return secret
        deck = _deck_named(found, secret.deck)
        card = source.pick("draw", deck.pool)
        deck.pool.remove(card)
        deck.elsewhere -= 1
        return Secret(secret.deck, card, secret.seen_by)

    redact(state, seat)
    found = holders(state)
    for holder in found:
        if type(holder) is Deck:
            if holder.top or holder.bottom:
                holder.top = tuple(map(dealt, holder.top))
                holder.bottom = tuple(map(dealt, holder.bottom))
        elif type(holder) is Zone and holder.items:
            holder.items = sorted(map(dealt, holder.items), key=IN_ORDER)
    for holder in found:
        if type(holder) is Concealed and not holder.seen_by >> seat & 1:
            holder.value = source.pick("draw", range(holder.low, holder.high + 1))
    state.fit_deal(seat, partial(source.pick, "draw"))
