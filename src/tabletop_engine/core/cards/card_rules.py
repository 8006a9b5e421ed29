"""Cards with abilities and modifiers, ready to use. A game says only which cards reach a seat."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial
from types import MappingProxyType
from typing import Any, Final, TypeVar

from attrs import frozen

from tabletop_engine.core.cards.abilities import Ability
from tabletop_engine.core.cards.card import Card
from tabletop_engine.core.cards.checks import unknown_names
from tabletop_engine.core.cards.index import CardIndex
from tabletop_engine.core.cards.triggers import run_triggers
from tabletop_engine.core.cards.values import modified_by, modifiers_in_force
from tabletop_engine.core.flow.context import Context
from tabletop_engine.core.flow.free_moves import Offers
from tabletop_engine.core.model.actions import Action, Pick
from tabletop_engine.core.model.conditions import Binding
from tabletop_engine.core.model.modifiers import Modifier
from tabletop_engine.core.model.position import Position

T = TypeVar("T")
_NOTHING: Final[CardIndex[Any]] = CardIndex.of(())


@frozen(kw_only=True)
class RulesCard(Card):
    """A card that does something. Subclass it for any other fields."""

    abilities: tuple[Ability, ...] = ()
    modifiers: tuple[Modifier, ...] = ()


@frozen(eq=False)
class UseCard(Action):
    """Use a card's optional ability. From its second at one moment, they have numbers."""

    verb = "use"
    card: str
    number: int | None = None


@frozen
class CardRules:
    """Make one with `of`, in a `content_index`. Each method takes the cards that reach the seat."""

    triggers: Mapping[str, CardIndex[Ability]]
    reactions: Mapping[str, CardIndex[Ability]]
    modifiers: Mapping[str, CardIndex[Modifier]]

    @classmethod
    def of(cls, cards: Iterable[RulesCard]) -> "CardRules":
        cards = list(cards)
        abilities = [(each.when, card.id, each) for card in cards for each in card.abilities]
        return cls(
            _indexed(entry for entry in abilities if not entry[2].optional),
            _indexed(entry for entry in abilities if entry[2].optional),
            _indexed((each.value, card.id, each) for card in cards for each in card.modifiers),
        )

    def trigger(
        self, ctx: Context, seat: int, moment: str, cards: Iterable[str], target: str = ""
    ) -> None:
        """Run the triggers of this moment. Where there are several, `seat` orders them."""
        run_triggers(ctx, seat, self.triggers.get(moment, _NOTHING).among(cards), target)

    def offers(
        self, ctx: Context, seat: int, moment: str, cards: Iterable[str], target: str = ""
    ) -> Offers:
        """The optional abilities that `seat` can use at this moment, for `FreeMoves.offers`."""
        index, found = self.reactions.get(moment, _NOTHING), dict[Action, Callable[[], bool]]()
        for card in cards:
            on = Binding(seat, card, target)
            for action, ability in _uses(index, card):
                if ability.usable(ctx, on):
                    found[action] = partial(ability.use, ctx, on)
        return found

    def value(self, at: Position, seat: int, value: str, base: int, cards: Iterable[str]) -> int:
        """`base` after each modifier of `value` on these cards, and the seat's lasting ones."""
        found = self.modifiers.get(value, _NOTHING).among(cards)
        return modified_by(base, modifiers_in_force(at, seat, found, (value,)))

    def actions(self) -> Iterator[Action]:
        """All that `trigger` and `offers` can put to a seat, for the game's catalogue."""
        for index in self.reactions.values():
            yield from (action for card in index.by_card for action, _ in _uses(index, card))
        yield from (Pick(card) for index in self.triggers.values() for card in index.by_card)

    def problems(
        self,
        *,
        triggers: Collection[str],
        windows: Collection[str],
        values: Collection[str],
        periods: Collection[str] = (),
    ) -> Iterator[str]:
        """For `check_content`, given the moments and values that the game's rules name.

        `periods` are the phases and scopes that a limit may be `per`.
        """
        for what, indexes, known in (
            ("trigger", self.triggers, triggers),
            ("window", self.reactions, windows),
            ("value", self.modifiers, values),
        ):
            for name, index in indexes.items():
                for fault in unknown_names(what, [name], known):
                    yield from (f"{card}: {fault}" for card in index.by_card)
        for index in (*self.triggers.values(), *self.reactions.values()):
            for card, ability in index.among(index.by_card):
                for fault in unknown_names(
                    "period", [ability.limit.per] if ability.limit else (), periods
                ):
                    yield f"{card}: {fault}"
                if ability.optional and not (ability.costs or ability.limit):
                    yield f"{card}: an optional ability needs a cost or a limit, or it has no end"


def _uses(index: CardIndex[Ability], card: str) -> Iterator[tuple[UseCard, Ability]]:
    for number, (_, ability) in enumerate(index.by_card.get(card, ()), 1):
        yield UseCard(card, number if number > 1 else None), ability


def _indexed(entries: Iterable[tuple[str, str, T]]) -> Mapping[str, CardIndex[T]]:
    grouped: dict[str, list[tuple[str, T]]] = {}
    for key, card, entry in entries:
        grouped.setdefault(key, []).append((card, entry))
    return MappingProxyType({key: CardIndex.of(found) for key, found in grouped.items()})
