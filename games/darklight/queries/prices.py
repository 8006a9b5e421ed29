"""What things cost between Quests."""

from ..aliases import Position
from ..state import Accursed
from .table import settlement_of


def reputation_step(at: Position, seat: int) -> int:
    """How many steps of the Reputation chart an Accursed has reached, for good or ill."""
    if at.state.place != "settlement":
        return 0
    reputation = settlement_of(at).reputation[seat]
    steps = sum(abs(reputation) >= step for step in at.content.box.reputation_steps)
    return steps if reputation > 0 else -steps


def living_expenses(at: Position, accursed: Accursed) -> int:
    """The Crowns that an Accursed must pay to stay another day in this Settlement."""
    box = at.content.box
    upkeep = sum(box.upkeep.get(each, 0) for each in accursed.possessions)
    here = settlement_of(at)
    base = 0 if accursed.seat in here.homes else at.content.settlements[here.kind].expenses
    return max(0, base + upkeep - box.expenses_per_step * reputation_step(at, accursed.seat))


def price_of(at: Position, accursed: Accursed, thing: str) -> int:
    """What an item or Consumable costs this Accursed here: never less than it sells for."""
    item = at.content.items.get(thing)
    listed = item.price if item else at.content.consumables[thing].price
    percent = 100 - at.content.box.percent_per_step * reputation_step(at, accursed.seat)
    return max(listed * percent // 100, sale_value(at, thing) if item else 0)


def sale_value(at: Position, item: str) -> int:
    """The Crowns that a Marketplace pays for an item."""
    card = at.content.items[item]
    return card.price // 3 if card.deck == "common" else card.value


def level_cost(at: Position, accursed: Accursed) -> int:
    """The Souls that an Accursed must pay for their next Level."""
    return at.content.box.souls_per_level * accursed.level
