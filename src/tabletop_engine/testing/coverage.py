"""What came up in the games that were played, and what never did."""

from collections import Counter

from attrs import Factory, define, field

from tabletop_engine.core.play.rules import Rules


@define
class Coverage:
    rules: Rules = field(repr=False)
    games: int = 0
    decisions: int = 0
    endings: Counter[str] = Factory(Counter)
    events: Counter[str] = field(factory=Counter, repr=False)
    cards: Counter[str] = field(factory=Counter, repr=False)
    cases: Counter[str] = Factory(Counter)
    """How often each property was tested, and under "property: case" each of its cases."""
    skipped: list[str] = Factory(list)
    """Checks that could not be made, with the reason."""
    kinds: Counter[str] = field(factory=Counter, repr=False)
    """Of decision."""
    steps: int = 0
    """Of steering. With the same seed, `check(..., steps=...)` repeats the run."""
    moves_tried: Counter[str] = field(factory=Counter, repr=False)
    """By `check_windows`, at each moment whose window the default skips."""

    @property
    def unseen_endings(self) -> list[str]:
        return [ending for ending in self.rules.spec.endings if not self.endings[ending]]

    @property
    def unseen_events(self) -> list[str]:
        return [kind.__name__ for kind in self.rules.spec.events if not self.events[kind.__name__]]

    @property
    def unseen_cards(self) -> list[str]:
        cards = self.rules.spec.cards
        return [card for card in cards(self.rules.content) if not self.cards[card]] if cards else []

    @property
    def share_of_cards(self) -> float:
        """Of those that can fire, how many have. It is 1 in a game with no cards."""
        cards = self.rules.spec.cards
        count = len(list(cards(self.rules.content))) if cards else 0
        return 1 - len(self.unseen_cards) / max(count, 1)

    @property
    def variety(self) -> int:
        """Grows whenever a card, a kind of decision, an event or a case first comes up."""
        return len(self.cards) + len(self.kinds) + len(self.events) + len(self.cases)

    def __str__(self) -> str:
        played = f"{self.steps} steps" if self.steps else f"{self.games} games"
        lines = [f"{self.rules.spec.name}: {played}, {self.decisions} decisions"]
        if self.rules.spec.cards:
            lines[0] += f", {self.share_of_cards:.1%} of its cards fired"
        lines.append(", ".join(f"{name} {count}" for name, count in sorted(self.endings.items())))
        for what in ("endings", "events", "cards"):
            if unseen := getattr(self, f"unseen_{what}"):
                lines.append(f"{what} that never came up: {', '.join(unseen)}")
        return "\n".join([*lines, *self.skipped])
