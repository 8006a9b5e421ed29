"""What no two heroes share: a race, a class and a saga."""

from typing import Final

from ..state import Hero, State

IDENTITY: Final = {"race": "races", "hero_class": "classes", "saga": "sagas"}
"""Each such field of `Hero`, with its section of the content."""


def take_over(state: State, hero: Hero, field: str, card: object) -> None:
    """Give a hero a race, class or saga. Any seat that has it gets theirs in return."""
    for other in state.heroes:
        if getattr(other, field) == card:
            setattr(other, field, getattr(hero, field))
    setattr(hero, field, card)
