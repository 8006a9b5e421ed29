"""How often each card came up, and how the games went in which it did."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, Final, NamedTuple

from attrs import Factory, define, frozen

from tabletop_engine.bots.rates import Tally
from tabletop_engine.core.cards.card import card_of
from tabletop_engine.core.content.shape import card_sections
from tabletop_engine.core.model.actions import Action
from tabletop_engine.core.model.decision import EVERYONE, Decision
from tabletop_engine.core.model.events import Drawn, Event, Fired
from tabletop_engine.core.play.rules import Rules

COUNTS: Final = ("drawn", "offered", "chosen", "used")
NOT_CAUSE: Final = (
    "This is association, not cause: a card comes up more in long games, and in those that go "
    "well. For the cause, compare the content with and without it."
)


class CardUse(NamedTuple):
    """One card in one game."""

    card: str
    drawn: int
    offered: int
    """At how many decisions an option named it."""
    chosen: int
    used: int
    """How often it took effect."""
    seats: int
    """A bit for each seat that had it."""


def decks_by_card(rules: Rules) -> dict[str, str]:
    """The section of each card, or the sections if several have its id."""
    found = defaultdict[str, list[str]](list)
    for section in card_sections(rules.spec):
        for card in getattr(rules.content, section):
            found[card].append(section)
    return {card: ", ".join(sections) for card, sections in found.items()}


class CardCounter:
    """Follows one game."""

    def __init__(self, rules: Rules) -> None:
        self._cards, self._everyone = decks_by_card(rules), (1 << rules.seats) - 1
        self._named: dict[Action, str] = {}
        self._counts = {name: Counter[str]() for name in COUNTS}
        self._takers, self._offered_to = defaultdict[str, int](int), defaultdict[str, int](int)

    def _card_in(self, action: Action) -> str:
        """The first that it names. Any other is its target, or a word that only looks like one."""
        if action not in self._named:
            _, *words = map(card_of, str(action).split())
            self._named[action] = next((word for word in words if word in self._cards), "")
        return self._named[action]

    def note(self, decision: Decision, choice: Action) -> None:
        for card in dict.fromkeys(map(self._card_in, decision.options)):
            self._counts["offered"][card] += 1
            self._offered_to[card] |= 1 << decision.seat
        self._counts["chosen"][card := self._card_in(choice)] += 1
        self._takers[card] |= 1 << decision.seat

    def uses(
        self, events: Iterable[Event], traits: Iterable[tuple[int, str]]
    ) -> tuple[CardUse, ...]:
        for event in events:
            if isinstance(event, (Drawn, Fired)):
                card = card_of(event.card)
                self._counts["used" if isinstance(event, Fired) else "drawn"][card] += 1
                if isinstance(event, Drawn) and event.seen_by != EVERYONE:
                    self._takers[card] |= event.seen_by
        players, uses = defaultdict[str, int](int), []
        for seat, hero in traits:
            players[hero] |= 1 << seat
        for card in self._cards:
            drawn, offered, chosen, used = (self._counts[name][card] for name in COUNTS)
            unclaimed = (self._offered_to[card] or self._everyone) if drawn or used else 0
            if (seats := players[card] or self._takers[card] or unclaimed) or offered:
                uses.append(CardUse(card, drawn, offered, chosen, used, seats))
        return tuple(uses)


@frozen
class CardRow:
    """One card over the finished games. Outside cooperative games, each seat counts as a game."""

    card: str
    deck: str
    drawn: int
    offered: int
    chosen: int
    used: int
    with_it: Tally
    """The games in which it was drawn, chosen or used."""
    without_it: Tally

    @property
    def came_up(self) -> bool:
        return bool(self.offered or self.with_it.games > self.with_it.unfinished)

    def to_dict(self) -> dict[str, Any]:
        counts = {name: getattr(self, name) for name in ("card", "deck", *COUNTS)}
        return {**counts, "with": self.with_it.to_dict(), "without": self.without_it.to_dict()}


@define
class CardTotals:
    decks: dict[str, str]
    with_effects: frozenset[str]
    """The cards that the log shows to take effect."""
    counts: Counter[tuple[str, str]] = Factory(Counter)
    games: int = 0
    wins: int = 0

    @classmethod
    def of(cls, rules: Rules) -> "CardTotals":
        fire = rules.spec.cards
        return cls(decks_by_card(rules), frozenset(fire(rules.content) if fire else ()))

    def add(self, uses: Iterable[CardUse], sides: Sequence[tuple[Sequence[int], bool]]) -> None:
        """Each of `sides` is its seats, and whether it won."""
        self.games += len(sides)
        self.wins += sum(won for _, won in sides)
        for use in uses:
            self.counts.update({(use.card, name): getattr(use, name) for name in COUNTS})
            for seats, won in sides:
                if use.seats and (len(sides) == 1 or any(use.seats >> n & 1 for n in seats)):
                    self.counts.update({(use.card, "games"): 1, (use.card, "wins"): int(won)})

    def rows(self, unfinished: int) -> dict[str, CardRow]:
        """An unfinished game could have been with any card or without, and won or lost."""
        rows = {}
        for card, deck in self.decks.items():
            wins, games = self.counts[card, "wins"], self.counts[card, "games"]
            rows[card] = CardRow(
                card,
                deck,
                **{name: self.counts[card, name] for name in COUNTS},
                with_it=Tally(wins, games + unfinished, unfinished),
                without_it=Tally(self.wins - wins, self.games - games + unfinished, unfinished),
            )
        return rows

    @property
    def never_chosen(self) -> list[str]:
        """Of those that never took effect. To be learnt or discarded is not to be played."""
        return [
            card
            for card, row in self.rows(0).items()
            if row.offered and not row.used and (card in self.with_effects or not row.chosen)
        ]
