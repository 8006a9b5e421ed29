"""Going where play seldom goes: branching from new positions, and leaning towards unfired cards.

A step is a short stretch of play. What each does depends on the seed and on earlier steps alone,
never on the clock, so a run is repeated by its count of steps.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from time import monotonic
from typing import Any, Final, NamedTuple, TypeVar

import attrs

from tabletop_engine.core.base.errors import InvariantError
from tabletop_engine.core.cards.card import card_of
from tabletop_engine.core.flow.log import Log
from tabletop_engine.core.flow.tape import Policy
from tabletop_engine.core.model.decision import Decision
from tabletop_engine.core.pieces.chance import Seeded, derive_seed
from tabletop_engine.core.pieces.decks import Deck
from tabletop_engine.core.play.arranging import arranging_of, checkpoint_at, quiet_state
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.core.play.tables import Table
from tabletop_engine.testing.coverage import Coverage
from tabletop_engine.testing.properties import Property
from tabletop_engine.testing.styles import mixed_policy
from tabletop_engine.testing.watched_play import play_on
from tabletop_engine.testing.watching import Watcher

T = TypeVar("T")
_SHORT: Final = 40
_LONG: Final = 120
"""How many decisions a step takes on a branch, and in a game that is played from set-up."""
_SHARE_FROM_SET_UP: Final = 0.15
_SHARE_FOR_CARDS: Final = 0.7
_LEADS_KEPT: Final = 4


class Leaning(Seeded):
    """Mostly draws a `wanted` card, and with `luck` takes the higher or lower of two dice.
    Whatever it gives could have come up by chance."""

    __slots__ = ("luck", "wanted")

    def __init__(self, seed: int, wanted: frozenset[str], luck: int, cursor: int = 0) -> None:
        super().__init__(seed, cursor)
        self.wanted, self.luck = wanted, luck

    def pick(self, kind: str, items: Sequence[T]) -> T:
        if kind == "draw":
            wanted = [each for each in items if card_of(str(each)) in self.wanted]
            if wanted and super().pick(kind, range(10)) > 0:  # not always: a card may draw again
                items = wanted
            return super().pick(kind, items)
        both = [super().pick(kind, items), super().pick(kind, items)]
        return sorted(both, key=items.index)[self.luck > 0] if self.luck else both[0]

    def at(self, cursor: int) -> Leaning:
        return Leaning(self.seed, self.wanted, self.luck, cursor)


class Kept(NamedTuple):
    """A position, with what its watcher knew there. Neither is ever played on."""

    game: Game
    watcher: Watcher


class Steering:
    def __init__(
        self,
        all_rules: Sequence[Rules],
        properties: Sequence[Property],
        invariants: bool,
        coverage: Coverage,
        seed: int,
    ) -> None:
        self._all_rules, self._coverage = all_rules, coverage
        self._fresh = [Watcher(each, properties, coverage, invariants) for each in all_rules]
        self.watcher = self._fresh[0]
        """That of the step in progress."""
        self._lots = Random(derive_seed("steering", seed))
        self._novel: list[Kept] = []
        """Where a new card, kind of decision, event or case had just come up."""
        self._leads: dict[str, list[Kept]] = {}
        """For each unfired card, where it was on offer or in play."""
        self._tries: Counter[str | int] = Counter()
        self._from_set_up: Kept | None = None
        self._games_begun = 0

    def run(self, steps: float, seconds: float) -> None:
        end = monotonic() + seconds
        while self._coverage.steps < steps and (monotonic() < end or not self._coverage.steps):
            self._coverage.steps += 1
            unfired, share = self._coverage.unseen_cards, self._lots.random()
            if share < _SHARE_FROM_SET_UP or not self._novel:
                self._go_on_from_set_up(unfired)
            elif unfired and share < _SHARE_FROM_SET_UP + _SHARE_FOR_CARDS:
                self._go_for(self._least_tried(unfired), unfired)
            else:
                self._branch(self._novel[self._least_tried(range(len(self._novel)))], unfired)

    def _least_tried(self, candidates: Sequence[Any]) -> Any:
        least = min(self._tries[each] for each in candidates)
        chosen = self._lots.choice([each for each in candidates if self._tries[each] == least])
        self._tries[chosen] += 1
        return chosen

    def _go_on_from_set_up(self, unfired: Sequence[str]) -> None:
        """Whole games reach the late game, each under the next variant."""
        if self._from_set_up is None:
            self.watcher = self._fresh[self._games_begun % len(self._fresh)].fork()
            self._games_begun += 1
            rules, source = self.watcher.rules, self._source(unfired)
            game: Game = Game.start(rules, rules.start(), source, Log([self.watcher]))
        else:
            game = self._resumed(self._from_set_up, unfired)
        self._from_set_up = self._play(game, unfired, _LONG, style=self._lots.choice((1, 1, 3)))

    def _go_for(self, card: str, unfired: Sequence[str]) -> None:
        leads = self._leads.get(card)
        if leads and self._lots.random() < 0.5:
            self._branch(self._lots.choice(leads), [card])
        elif game := self._arranged_for(card):
            self._play(game, [card], _SHORT)
        else:
            self._branch(self._lots.choice(leads or self._novel), unfired)

    def _arranged_for(self, card: str) -> Game | None:
        """A mid-game table with `card` in play, under the first variant that can have one."""
        lots, busyness = self._lots, self._lots.choice((0.2, 0.5, 0.9))

        def choose(items: Sequence[Any]) -> Any:
            return lots.choice(items) if lots.random() < busyness else items[0]

        for fresh in lots.sample(self._fresh, len(self._fresh)):
            rules = fresh.rules
            arranging = arranging_of(rules)
            if arranging.stage is None:
                return None
            table = Table(quiet_state(rules), rules.content, rules.options)
            if arranging.scatter:
                arranging.scatter(table, choose)
            if at := arranging.stage(table, card, lots.choice):
                try:
                    start = checkpoint_at(rules, table.state, at)
                except InvariantError:  # the card did not fit what was scattered
                    continue
                self.watcher = fresh.fork()
                return Game.start(rules, start, self._source([card]), Log([self.watcher]))
        return None

    def _branch(self, kept: Kept, wanted: Sequence[str]) -> None:
        self._play(self._resumed(kept, wanted), wanted, _SHORT)

    def _resumed(self, kept: Kept, wanted: Sequence[str]) -> Game:
        game, self.watcher = kept.game.clone(), kept.watcher.fork()
        game.observe(self.watcher)
        game.settle_chance(self._source(wanted))
        return game

    def _source(self, wanted: Sequence[str]) -> Leaning:
        seed, luck = self._lots.getrandbits(48), self._lots.choice((0, 0, 1, -1))
        return Leaning(seed, frozenset(wanted), luck)

    def _play(
        self, game: Game, wanted: Sequence[str], decisions: int, style: int | None = None
    ) -> Kept | None:
        """Returns where it stopped, unless the game is over."""
        seed = 4 * self._lots.getrandbits(32) + (
            self._lots.randrange(4) if style is None else style
        )
        play_on(game, self.watcher, self._policy(game, frozenset(wanted), seed), decisions)
        if game.is_over:
            self._coverage.games += 1
            return None
        here = self._keep(game)
        in_play = set(map(card_of, _outside_decks(game.state)))
        for card in self._coverage.unseen_cards:
            if card in in_play:
                self._note_lead(card, here)
        return here

    def _policy(self, game: Game, wanted: frozenset[str], seed: int) -> Policy:
        usual, coverage = mixed_policy(game, seed), self._coverage
        known, noted = coverage.variety, set[str]()

        def policy(decision: Decision) -> Any:
            nonlocal known
            if known < (known := coverage.variety):
                self._novel.append(self._keep(game))
            naming = [
                (card, option)
                for option in decision.options
                for card in map(card_of, str(option).split())
                if card in wanted and not coverage.cards[card]
            ]
            if not naming or self._lots.random() < 0.25:
                return usual(decision)
            card, option = self._lots.choice(naming)
            if card not in noted:
                noted.add(card)
                self._note_lead(card, self._keep(game))
            return option

        return policy

    def _keep(self, game: Game) -> Kept:
        return Kept(game.clone(), self.watcher.fork())

    def _note_lead(self, card: str, kept: Kept) -> None:
        self._leads[card] = [*self._leads.get(card, ()), kept][-_LEADS_KEPT:]


def _outside_decks(part: Any) -> Iterator[str]:
    """Every word in a state, but for the cards in its decks."""
    if isinstance(part, str):
        yield part
    elif isinstance(part, dict):
        yield from _outside_decks([*part.items()])
    elif isinstance(part, (list, tuple)):
        for each in part:
            yield from _outside_decks(each)
    elif attrs.has(type(part)) and type(part) is not Deck:
        yield from _outside_decks(attrs.astuple(part, recurse=False))
