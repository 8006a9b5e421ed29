"""The index in which `reach` looks cards up."""

from typing import Generic, TypeVar

from attrs import Factory, define

T = TypeVar("T")


@define
class Index(Generic[T]):
    """The modifiers of one value, or the abilities of one moment, by card and by reach."""

    names: tuple[str, ...]
    own: dict[str, list[tuple[str, T]]] = Factory(dict)
    shared: dict[str, list[tuple[str, T]]] = Factory(dict)
    active: dict[str, list[tuple[str, T]]] = Factory(dict)
    exhausted: dict[str, list[tuple[str, T]]] = Factory(dict)
    blights: dict[str, list[tuple[str, T]]] = Factory(dict)

    blight_types: frozenset[str] = frozenset()
    only_active: frozenset[str] = frozenset()
    """If every entry is on an active power, those powers: most often none of them is in play."""

    def add(self, reach: str, card: str, entry: T) -> None:
        getattr(self, reach).setdefault(card, []).append((card, entry))
        self.blight_types = frozenset(self.blights)
        others = self.own or self.shared or self.exhausted or self.blights
        self.only_active = frozenset(() if others else self.active)
