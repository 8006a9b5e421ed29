"""What a seat can choose."""

from attrs import frozen

from tabletop_engine.core import Action

from .cards import Face


@frozen(eq=False)
class Play(Action):
    card: str


@frozen(eq=False)
class Crimsonfate(Action):
    says = "discard {card} to change a die that shows {face}"
    card: str
    face: Face
