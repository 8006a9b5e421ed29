"""Each card taken apart once, since the checks look through it many times."""

from typing import NamedTuple, TypeVar

from tabletop_engine.core import Card, find_all, found_on_cards

from ..cards import Content

T = TypeVar("T")


class Parts(NamedTuple):
    where: str
    """Such as "items.key"."""
    card: Card
    records: list[object]

    def of(self, kind: type[T]) -> list[T]:
        """As `find_all` gives them."""
        return [each for each in self.records if isinstance(each, kind)]


def parts_of_cards(content: Content) -> list[Parts]:
    cards = found_on_cards(Card, content)
    return [Parts(where, card, [*find_all(object, card)]) for where, card in cards]
