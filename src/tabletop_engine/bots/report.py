"""What a simulation found. A report keeps totals, so its size does not grow with the games."""

from __future__ import annotations

from collections import Counter
from math import nan
from typing import Any, Final, NamedTuple

from attrs import Factory, define, field, frozen

from tabletop_engine.bots.by_card import NOT_CAUSE, CardRow, CardTotals, CardUse
from tabletop_engine.bots.rates import Tally, known
from tabletop_engine.core.base.text import one_line
from tabletop_engine.core.content.codec import plain
from tabletop_engine.core.model.decision import TRUNCATED

ERROR: Final = "error"
"""The ending of a game that failed."""
MAX_FAILURES_KEPT: Final = 10


@frozen
class Failure:
    """A game that a bot or a rule broke off. `tt.loads(save)` is the decision at which it did."""

    seed: int
    seat: int
    error: str
    save: str
    """Empty if there was no decision to save, as when set-up fails."""

    def __str__(self) -> str:
        return f"Seed {self.seed} failed at seat {self.seat}: {one_line(self.error)}"


@frozen
class GameRecord:
    """One game. `new_game(seed=seed)` and `play` with the same bots repeat it."""

    seed: int
    ending: str
    decisions: int
    bots: tuple[str, ...]
    winners: tuple[int, ...] = ()
    scores: tuple[float, ...] = ()
    traits: tuple[tuple[int, str], ...] = ()
    failure: Failure | None = None
    cards: tuple[CardUse, ...] = ()
    """If they were counted, the cards that came up."""
    arrays: bytes = field(default=b"", repr=False)
    """If they were recorded, its decisions, as the bytes of an .npz file."""

    @property
    def finished(self) -> bool:
        """A game that failed or was truncated is neither a win nor a loss."""
        return self.failure is None and self.ending != TRUNCATED


class Side(NamedTuple):
    """Seats that are shown as one row of a report."""

    name: str
    bots: str
    seats: tuple[int, ...]
    tally: Tally


@define
class Report:
    """Totals over the games played. Lengths, scores and traits are those of finished games."""

    game: str
    bots: tuple[str, ...]
    games: int = 0
    """Finished or not."""
    wins: list[int] = Factory(list)
    """For each seat."""
    endings: dict[str, int] = Factory(dict)
    lengths: Counter[int] = Factory(Counter)
    """How many games took each number of decisions."""
    score_totals: list[float] = Factory(list)
    trait_games: Counter[str] = Factory(Counter)
    trait_wins: Counter[str] = Factory(Counter)
    errors: int = 0
    """How many games a bot or a rule broke off."""
    failures: list[Failure] = Factory(list)
    """The first ten."""
    stopped: str = ""
    """Why the simulation ended early, if it did."""
    cooperative: bool = False
    referees: tuple[int, ...] = ()
    """The seats that neither win nor lose."""
    rotating: bool = False
    """Whether this is about one bot, which changed seats from game to game."""
    cards: CardTotals | None = None
    """If they were counted. Read them through `by_card`."""

    def __attrs_post_init__(self) -> None:
        self.wins = self.wins or [0] * len(self.bots)

    def add(self, record: GameRecord) -> None:
        self.games += 1
        self.endings[record.ending] = self.endings.get(record.ending, 0) + 1
        if record.failure is not None:
            self.errors += 1
            self.failures = [*self.failures, record.failure][:MAX_FAILURES_KEPT]
        if not record.finished:
            return
        self.lengths[record.decisions] += 1
        for seat in record.winners:
            self.wins[seat] += 1
        if record.scores:
            totals = self.score_totals or [0.0] * len(record.scores)
            self.score_totals = [a + b for a, b in zip(totals, record.scores, strict=True)]
        self.trait_games.update({trait: 1 for _, trait in record.traits})
        self.trait_wins.update({t: 1 for seat, t in record.traits if seat in record.winners})
        if self.cards is not None:
            sides = [(side.seats, side.seats[0] in record.winners) for side in self.sides]
            self.cards.add(record.cards, sides)

    @property
    def truncated(self) -> int:
        """How many games were cut short, as by `max_decisions`."""
        return self.endings.get(TRUNCATED, 0)

    @property
    def unfinished(self) -> int:
        """How many games failed or were truncated."""
        return self.errors + self.truncated

    @property
    def tallies(self) -> list[Tally]:
        """Each seat's wins, with what they say about its win rate. It prints well."""
        return [
            Tally(wins, self.games, 0 if seat in self.referees else self.unfinished)
            for seat, wins in enumerate(self.wins)
        ]

    @property
    def win_rates(self) -> list[float]:
        """For each seat. NaN if any game is unfinished: `tallies` then has the bounds."""
        return [tally.rate for tally in self.tallies]

    @property
    def intervals(self) -> list[tuple[float, float]]:
        """The 95% Wilson interval of each seat's win rate, widened for unfinished games."""
        return [tally.interval for tally in self.tallies]

    @property
    def sides(self) -> list[Side]:
        """The party, if the seats win together, or else each seat that can win."""
        players = [seat for seat in range(len(self.bots)) if seat not in self.referees]
        if self.cooperative and len(players) > 1:
            names = [self.bots[seat] for seat in players]
            bots = names[0] if len(set(names)) == 1 else ", ".join(names)
            return [Side("party", bots, tuple(players), self.tallies[players[0]])]
        return [
            Side("own seat" if self.rotating else f"seat {n}", self.bots[n], (n,), self.tallies[n])
            for n in players
        ]

    @property
    def mean_scores(self) -> list[float]:
        return [total / self.lengths.total() for total in self.score_totals]

    @property
    def mean_length(self) -> float:
        """NaN if no game finished."""
        finished = self.lengths.total()
        return sum(n * games for n, games in self.lengths.items()) / finished if finished else nan

    @property
    def by_trait(self) -> dict[str, tuple[int, int]]:
        """For each hero or card: the games that its seat won, and the finished games it was in."""
        return {t: (self.trait_wins[t], games) for t, games in sorted(self.trait_games.items())}

    @property
    def trait_tallies(self) -> dict[str, Tally]:
        """Traits are read at the end of a game, so an unfinished one could have had any of them."""
        return {
            trait: Tally(wins, games + self.unfinished, self.unfinished)
            for trait, (wins, games) in self.by_trait.items()
        }

    @property
    def by_card(self) -> dict[str, CardRow]:
        """With `by_card=True`, for every card of the content. It is association, not cause."""
        return self.cards.rows(self.unfinished * len(self.sides)) if self.cards else {}

    @property
    def never_chosen(self) -> list[str]:
        """The cards that were offered and never played. The result says nothing about them."""
        return self.cards.never_chosen if self.cards else []

    @property
    def unplayed_cards(self) -> str:
        """`never_chosen` in a line, if there are any."""
        cards = ", ".join(self.never_chosen)
        return cards and f"Offered and never chosen for use, so this says nothing about: {cards}."

    @property
    def summary(self) -> str:
        """How many games there were, how many did not finish, and how long the rest took."""
        parts = [f"{self.games} game{'s' * (self.games != 1)}"]
        if self.unfinished:
            parts += [f"{self.errors} failed", f"{self.truncated} truncated"]
        if self.lengths:
            each = "in each that finished" if self.unfinished else "each"
            parts.append(f"{self.mean_length:.0f} decisions {each}")
        return ", ".join(parts)

    def to_dict(self) -> dict[str, Any]:
        """As JSON data, with `None` for a figure that is not known."""
        names = (
            "game", "bots", "games", "errors", "truncated", "wins", "intervals", "endings",
            "mean_scores", "by_trait", "failures", "stopped",
        )  # fmt: skip
        by_card = {
            "by_card": [row.to_dict() for row in self.by_card.values()],
            "by_card_note": NOT_CAUSE,
            "never_chosen": self.never_chosen,
        }
        return {
            **{name: plain(getattr(self, name)) for name in names},
            "win_rates": [known(rate) for rate in self.win_rates],
            "mean_length": known(self.mean_length),
            "sides": [{"name": s.name, "bots": s.bots, **s.tally.to_dict()} for s in self.sides],
            "trait_tallies": {name: each.to_dict() for name, each in self.trait_tallies.items()},
            **(by_card if self.cards else {}),
        }

    def __str__(self) -> str:
        lines = [f"{self.game}: {self.summary}"]
        lines += [f"{s.name}, {s.bots}: {s.tally.wins} wins, {s.tally}" for s in self.sides]
        lines.append(", ".join(f"{name} {count}" for name, count in sorted(self.endings.items())))
        lines += [self.unplayed_cards, *map(str, self.failures), self.stopped]
        return "\n".join(filter(None, lines))
