"""Rulebook, Equipment Boards: gaining, equipping and discarding items and Consumables."""

from tabletop_engine.core import Deck, without

from ...actions import Concerning, Discard, Unequip
from ...aliases import Ctx, Position
from ...events import Discarded, ItemGained
from ...queries.sheets import values, weight
from ...state import Accursed, State
from ..bonuses import credit_cards
from ..dungeon.decks import take_card


def deck_of(at: Position, item: str) -> Deck | None:
    """The deck that an item is discarded to, if it has one."""
    return loot_decks(at.state).get(at.content.items[item].deck)


def loot_decks(state: State) -> dict[str, Deck]:
    return {"loot": state.loot, "rare_loot": state.rare_loot}


def meets_requirement(at: Position, accursed: Accursed, item: str, worn: bool = False) -> bool:
    requires = at.content.items[item].requires
    if not requires:
        return True
    have = values(at, accursed, without(accursed.equipped, item) if worn else None)
    return all(have[stat] >= least for stat, least in requires.items())


def can_equip(at: Position, accursed: Accursed, item: str) -> bool:
    slot = at.content.items[item].slot
    if slot == "none" or (slot == "censer" and not at.content.accursed[accursed.sheet].faithful):
        return False
    return meets_requirement(at, accursed, item)


def in_slot(at: Position, accursed: Accursed, slot: str) -> list[str]:
    cards = at.content.items
    return [item for item in accursed.equipped if cards[item].slot == slot]


def in_the_way(at: Position, accursed: Accursed, item: str) -> list[str]:
    """The Equipped items that leave no room for `item`. Of two one-handed ones, either may go."""
    cards = at.content.items
    held = [] if cards[item].slot == "censer" else in_slot(at, accursed, cards[item].slot)
    one_handed = not any("two_hands" in cards[each].keywords for each in (item, *held))
    return [] if cards[item].slot == "hand" and one_handed and len(held) < 2 else held


def equip(ctx: Ctx, accursed: Accursed, item: str) -> None:
    """Equip an item from the Inventory, putting away whatever is in its Slot."""
    held = in_the_way(ctx, accursed, item)
    if len(held) == 2 and "two_hands" not in ctx.content.items[item].keywords:
        options = [Unequip(each) for each in dict.fromkeys(held)]
        held = [ctx.ask(accursed.seat, "free_hand", options, Concerning(item)).item]
    for each in held:
        unequip(accursed, each)
    accursed.inventory = without(accursed.inventory, item)
    accursed.equipped += (item,)


def unequip(accursed: Accursed, item: str) -> None:
    accursed.equipped = without(accursed.equipped, item)
    accursed.inventory += (item,)


def unequip_unmet(ctx: Ctx, accursed: Accursed) -> None:
    if ctx.content.demanding_items.isdisjoint(accursed.equipped):
        return
    while unmet := [i for i in accursed.equipped if not meets_requirement(ctx, accursed, i, True)]:
        unequip(accursed, unmet[0])


def loose_items(at: Position, accursed: Accursed) -> list[str]:
    """The items that an Accursed can part with: all but the Heirloom."""
    owned = dict.fromkeys(accursed.inventory + accursed.equipped)
    return [item for item in owned if at.content.items[item].slot != "heirloom"]


def receive(ctx: Ctx, accursed: Accursed, thing: str) -> None:
    """Take an item or Consumable. The caller then calls `apply_new_values`."""
    ctx.emit(ItemGained, accursed.seat, thing)
    if thing in ctx.content.consumables:
        credit_cards(ctx, accursed, "belt")
        accursed.belt += (thing,)
    else:
        accursed.inventory += (thing,)


def can_be_had(at: Position, thing: str) -> bool:
    """Anything can be written on a blank card, but a Unique item must be in its deck."""
    card = at.content.items.get(thing)
    if card is None or "unique" not in card.keywords:
        return True
    deck = deck_of(at, thing)
    return deck is None or thing in deck.with_discards


def look_out(ctx: Ctx, item: str) -> None:
    """Take a named item from its deck. If somebody has that card, it is copied."""
    if (deck := deck_of(ctx, item)) is not None and not take_card(ctx, deck, item):
        ctx.state.copies += (item,)


def receive_named(ctx: Ctx, accursed: Accursed, thing: str) -> None:
    if thing in ctx.content.items:
        look_out(ctx, thing)
    receive(ctx, accursed, thing)


def give_up(accursed: Accursed, thing: str) -> None:
    if thing in accursed.belt:
        accursed.belt = without(accursed.belt, thing)
    elif thing in accursed.inventory:
        accursed.inventory = without(accursed.inventory, thing)
    else:
        accursed.equipped = without(accursed.equipped, thing)


def discard(ctx: Ctx, accursed: Accursed, thing: str) -> None:
    state = ctx.state
    ctx.emit(Discarded, accursed.seat, thing)
    give_up(accursed, thing)
    if thing in state.copies:
        state.copies = without(state.copies, thing)
    elif thing in ctx.content.items and (deck := deck_of(ctx, thing)) is not None:
        deck.discard(thing)


def too_much(at: Position, accursed: Accursed) -> list[str]:
    """What an Accursed could discard because of the Belt or weight limit."""
    have = values(at, accursed)
    if len(accursed.belt) > have["belt"]:
        return list(dict.fromkeys(accursed.belt))
    if weight(at, accursed.equipped + accursed.inventory) > have["weight_limit"]:
        return [item for item in loose_items(at, accursed) if at.content.items[item].weight]
    return []


def drop_what_is_too_much(ctx: Ctx, accursed: Accursed) -> bool:
    """Discard one thing if over a limit, and say whether that happened."""
    things = too_much(ctx, accursed)
    if things:
        discard(ctx, accursed, ctx.ask(accursed.seat, "discard", [*map(Discard, things)]).card)
    return bool(things)
