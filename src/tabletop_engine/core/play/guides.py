"""The parts of a declaration that guide search, and that put the game into words."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from math import inf
from typing import TYPE_CHECKING, Any, Generic

from attrs import frozen

from tabletop_engine.core.cards.card import Card
from tabletop_engine.core.model.actions import Action
from tabletop_engine.core.model.position import C, O, S
from tabletop_engine.core.play.tables import Table

if TYPE_CHECKING:
    from tabletop_engine.core.play.view import View


@frozen(kw_only=True)
class Planning(Generic[S, C, O]):
    """What search and training need to know about a game."""

    turn: Callable[[S], Hashable] | None = None
    """Given the state, which it must not change, something that changes whenever a turn ends.
    Search compares options there, since a position in mid-turn is hard to judge."""
    matters: Collection[str] | None = None
    """The kinds of decision that are worth a search. By default all are."""
    when: Callable[[View[S, C, O]], bool] = lambda view: True
    """Where it is false, search leaves the choice to the heuristic. A game with no clock needs it:
    a value that is a little too kind to waiting would have search wait for ever."""
    close_call: float = inf
    """Search tries only the options that the heuristic scores within this of its best."""
    width: int = 4
    """The most options that it tries."""
    iterations: int = 128
    """Its default budget for one decision."""
    margin: float = 0.015
    """The least gain in the evaluation for which it overrules the heuristic."""
    by_stakes: bool = False
    """Whether `evaluate` is a true chance to win. The budget and the margin are then those of an
    even game, and shrink as the result grows sure."""
    signs: Callable[[Table[S, C, O], int], Mapping[str, float]] | None = None
    """Named numbers that bode well or ill for a seat, which a value learns from beside the
    observation. A few good ones are worth many thousands of games."""


@frozen(kw_only=True)
class Note(Card):
    """For `Words.cards`: the part of a card that bears on the table, or rules that are on none."""

    words: str

    @property
    def text(self) -> str:
        return self.words


@frozen(kw_only=True)
class Words(Generic[S, C, O]):
    """The one source of what people and language models read. Each function has only a view."""

    goal: Callable[[View[S, C, O]], str] = lambda view: ""
    """How this seat wins and loses, and what a turn is, for one who has never seen the game."""
    prompt: Callable[[View[S, C, O]], str] = lambda view: ""
    """The question, with its names and amounts, or what a roll or a draw is for. Where it is
    empty, the decision's own is used."""
    explain: Callable[[View[S, C, O], Any], str] = lambda view, action: ""
    """What an option does, what it costs and where it leads. Where it is empty, the action's
    `text` is used. The odds are added to it."""
    tell: Callable[[View[S, C, O], Any], str] = lambda view, event: event.text
    """An event as news. Empty for one that is not worth telling. The view is of a later moment, and
    in a replay it has no decision."""
    essentials: Callable[[View[S, C, O]], Iterable[str]] | None = None
    """A few lines of at most 79 characters: what the seat needs at every decision."""
    ways_out: Callable[[View[S, C, O]], Iterable[str]] = lambda view: ()
    """Lines on where the seat can go from here, and what is there."""
    cards: Callable[[View[S, C, O]], Iterable[Card]] = lambda view: ()
    """Those that bear on the decision, the most pressing first."""
    turn: Callable[[View[S, C, O]], str] = lambda view: ""
    """Such as "Round 3, Knight"."""
    typed: Callable[[View[S, C, O]], Mapping[str, Mapping[str, Action]]] = lambda view: {}
    """Options too many to list, such as squares: under a heading, what to type for each."""
