"""The cards, as read from `content/`."""

from collections.abc import Mapping
from functools import cached_property
from typing import Final, Literal, TypeAlias, get_args

from attrs import frozen

from tabletop_engine.core import Ability, Card, Die, copy_id

Face: TypeAlias = Literal["sword", "shield", "priestess", "dawn", "nightfall", "moon"]
CRIMSONFATE: Final[Die[Face]] = Die("crimsonfate", get_args(Face))


@frozen(kw_only=True)
class Spell(Card):
    faces: tuple[Face, ...]
    """The Crimsonfate face of each copy."""
    ability: Ability


@frozen(slots=False, eq=False)
class Content:
    spells: Mapping[str, Spell]

    @cached_property
    def faces(self) -> dict[str, Face]:
        """By the id of each copy."""
        spells = self.spells.values()
        return {copy_id(s.id, n): face for s in spells for n, face in enumerate(s.faces, 1)}
