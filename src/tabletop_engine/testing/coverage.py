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

    def __str__(self) -> str:
        lines = [f"{self.rules.spec.name}: {self.games} games, {self.decisions} decisions"]
        lines.append(", ".join(f"{name} {count}" for name, count in sorted(self.endings.items())))
        for what in ("endings", "events", "cards"):
            if unseen := getattr(self, f"unseen_{what}"):
                lines.append(f"{what} that never came up: {', '.join(unseen)}")
        return "\n".join([*lines, *self.skipped])
