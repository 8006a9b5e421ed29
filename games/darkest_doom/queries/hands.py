"""Where the cards are: in hands, on top of decks and on the table."""

from tabletop_engine.core import EVERYONE, HIDDEN

from ..aliases import Position
from ..cards import STOCK, Quest
from ..state import Guardian, State


def supplies_in_hand(guardian: Guardian) -> list[str]:
    """The Supplies cards in a hand."""
    return [each.card for each in guardian.hand.items if each.deck != "contamination"]


def holds_supplies(guardian: Guardian) -> bool:
    """It reads one card: a hand is sorted by its backs."""
    items = guardian.hand.items
    return items[-1].deck == STOCK if items else False


def hides(guardian: Guardian, back: str) -> bool:
    """Whether a hand holds a card with this back that not everyone has seen."""
    for each in guardian.hand.items:
        if each.seen_by != EVERYONE and each.deck == back:
            return True
    return False


def hides_quest(guardian: Guardian) -> bool:
    items = guardian.quest.items
    return items[0].seen_by != EVERYONE if items else False


def draws_are_seen(at: Position) -> bool:
    """Everyone sees which card leaves a deck that lies face up."""
    return at.options.face_up_decks and not at.state.uncorrected


def contamination_in_hand(guardian: Guardian) -> list[str]:
    """The Contamination cards in a hand."""
    return [each.card for each in guardian.hand.items if each.deck == "contamination"]


def top_card(at: Position, deck: str) -> str | None:
    """The card that a face-up deck shows."""
    top = at.state.decks[deck].top
    return top[0].card if top and top[0].card != HIDDEN else None


def quest_of(at: Position, guardian: Guardian) -> Quest | None:
    """A player's Quest, if there is one and this position shows it."""
    items = guardian.quest.items
    return at.content.quests.get(items[0].card) if items else None


def cards_out(at: Position) -> list[str]:
    """Every card that is in neither a deck nor a discard pile."""
    state = at.state
    cards = [*state.resolving, *state.set_aside, *filter(None, (state.event, state.map_event))]
    for each in state.guardians:
        cards += each.hand.cards + each.quest.cards
        cards += [held.card for held in each.equipment] + [held.card for held in each.achievements]
    return cards


def spare_contamination(state: State) -> int:
    """How many can be gained. One card always remains for Ambush checks."""
    deck = state.decks["contamination"]
    return max(0, len(deck) + len(deck.discards) - 1)
