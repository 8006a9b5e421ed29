"""Rulebook, Cards and Tokens: taking the dungeon's cards, and placing Events and Chests."""

from tabletop_engine.core import Deck, pick_or_pass

from ...aliases import Ctx
from ...state import FACE_DOWN, MASTERS_CHOICE, Lying


def take_card(ctx: Ctx, deck: Deck, card: str = "") -> str:
    """The named card wherever it is in `deck`, or else the next one. "" if there is none."""
    if not card:
        return deck.draw(ctx) if deck.can_draw() else ""
    if card in deck.discards:
        deck.discards.remove(card)
    elif card in deck.pool:
        deck.take(card)
    else:
        return ""
    return card


def put_back(ctx: Ctx, card: str) -> None:
    """Discard an Encounter or Boss card, unless a themed dungeon's deck is without it."""
    dungeon = ctx.state.dungeon
    if card in ctx.content.bosses:
        dungeon.boss_deck.discard(card)
    elif card in (ctx.options.only_encounters or ctx.content.encounters):
        dungeon.encounter_deck.discard(card)


def pick_from(ctx: Ctx, deck: Deck) -> str:
    """The Dark Master's choice of a card, or "" to have one drawn."""
    return pick_or_pass(ctx, ctx.options.players, "dm_card", sorted(deck.with_discards))


def place_event(ctx: Ctx, tile: int, card: str = "") -> None:
    """Put an Event under those on a tile: the named one, or else one face down."""
    dungeon = ctx.state.dungeon
    if card and card != MASTERS_CHOICE:
        card = take_card(ctx, dungeon.event_deck, card)
    dungeon.events += (Lying(tile, card or FACE_DOWN),)


def place_chest(ctx: Ctx, tile: int) -> None:
    dungeon = ctx.state.dungeon
    unseen = [chest.what for chest in dungeon.chests].count(FACE_DOWN)
    if unseen < len(dungeon.chest_pool) + len(dungeon.chest_pool.discards):
        dungeon.chests += (Lying(tile, FACE_DOWN),)
