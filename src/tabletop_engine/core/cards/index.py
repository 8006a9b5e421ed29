"""Finding what cards say about one moment or one value, without reading every card."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Generic, TypeAlias, TypeVar

from attrs import frozen

T = TypeVar("T")
Found: TypeAlias = Sequence[tuple[str, T]]
"""Abilities or modifiers, each with its card."""


@frozen
class CardIndex(Generic[T]):
    """The abilities of one moment, or the modifiers of one value. Which cards reach a seat is
    for each game to say."""

    by_card: Mapping[str, tuple[tuple[str, T], ...]]
    cards: frozenset[str]
    """Those that have an entry."""

    @classmethod
    def of(cls, entries: Iterable[tuple[str, T]]) -> "CardIndex[T]":
        """Each of `entries` comes with its card."""
        by_card: dict[str, tuple[tuple[str, T], ...]] = {}
        for entry in entries:
            by_card[entry[0]] = (*by_card.get(entry[0], ()), entry)
        return cls(MappingProxyType(by_card), frozenset(by_card))

    def among(self, cards: Iterable[str]) -> list[tuple[str, T]]:
        """The entries of these cards, in their order, and once for each copy."""
        found: list[tuple[str, T]] = []
        for card in cards:
            if card in self.cards:
                found += self.by_card[card]
        return found

    def is_on_any(self, cards: Iterable[str]) -> bool:
        """Whether `among` would find anything."""
        return not self.cards.isdisjoint(cards)
