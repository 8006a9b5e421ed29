"""What every card, tile and chart has, and how one refers to another."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

from attrs import field, fields, frozen

from tabletop_engine.core.base.prose import listed, paragraph
from tabletop_engine.core.base.records import Described, describe

Origin: TypeAlias = Literal["rulebook", "reported", "original"]
"""Where a record's figures come from: the rulebook, a public source, or our own design."""


@frozen(kw_only=True)
class Card(Described):
    """A record of content. Its `id` is the name of its TOML table."""

    id: str
    name: str
    origin: Origin = "original"
    printed: str = field(default="", repr=False)
    """The words on the real card. They are shown beside its `text`, and never run."""

    @property
    def in_the_box(self) -> int:
        """How many cards or tokens this record stands for."""
        return int(getattr(self, "copies", 1))

    @property
    def text(self) -> str:
        """Its figures, and then its abilities and modifiers. A game may say it better."""
        figures, lines = [], list[str]()
        for each in fields(type(self))[len(fields(Card)) :]:
            value, name = getattr(self, each.name), describe(each.name)
            if isinstance(value, tuple) and all(isinstance(line, Described) for line in value):
                lines += map(describe, value)
            elif value not in (each.default, {}):
                is_count = type(value) is int
                figures.append(f"{value} {name}" if is_count else f"{name} {describe(value)}")
        return paragraph(f"it has {listed(figures)}" if figures else "", *lines)


@frozen(init=False)
class Ref:
    """`Annotated[str, Ref("monsters")]` is an id that loading looks up in those sections."""

    sections: tuple[str, ...]

    def __init__(self, *sections: str) -> None:
        object.__setattr__(self, "sections", sections)


def copy_id(card: str, copy: int) -> str:
    """The id of one copy of a card, where copies must be told apart."""
    return f"{card}#{copy}"


def card_of(instance: str) -> str:
    """The card of which `instance` is a copy."""
    return instance.partition("#")[0]


def copies_of(cards: Iterable[Any]) -> tuple[str, ...]:
    """The ids of a deck, from records that each have a number of `copies`."""
    return tuple(card.id for card in cards for _ in range(card.copies))
