"""The Darkness Roll and the Darkness Wheel."""

from tabletop_engine.core import EVERYONE, Deck, Disclosed

from .events import DarknessRolled, MarkerMoved
from .figures import which_room
from .rolls import at_random, pick_or_pass
from .sheets import values
from .spawning import Spawning, spawn_card, take_card
from .state import FACE_DOWN, MASTERS_CHOICE, WHEEL, Accursed, At, Ctx, Lying


def darkness_stage(ctx: Ctx) -> None:
    die = ctx.roll()[0]
    with ctx.event(DarknessRolled, die):
        ctx.state.dungeon.darkness = die
        if die <= 4:
            for each in ctx.state.living:
                gain_faith(ctx, each, 1)
        if die == 1 and not ctx.options.dm_darkness:
            advance_marker(ctx)


def gain_faith(at: At, accursed: Accursed, amount: int) -> None:
    if at.content.accursed[accursed.sheet].faithful:
        accursed.faith = max(0, min(accursed.faith + amount, 2 * values(at, accursed)["charisma"]))


def heart_size(at: At) -> int:
    return at.content.box.heart_uses[at.state.dungeon.party_size - 1]


def may_waste_a_use(at: At) -> bool:
    """Whether a Darkness Roll or an Explore could restore a Use to a Heart that is full."""
    dungeon = at.state.dungeon
    due = dungeon.marker.seen_by != EVERYONE or dungeon.marker.value == WHEEL
    return (due or at.content.rooms_refill) and dungeon.heart == heart_size(at)


def advance_marker(ctx: Ctx, new_tile: int | None = None) -> None:
    """Move the Marker one space and resolve it, on `new_tile` if an Explore is the cause."""
    dungeon, options = ctx.state.dungeon, ctx.options
    marker = dungeon.marker
    space = marker.value % WHEEL + 1
    with ctx.event(MarkerMoved, space, marker.seen_by):
        marker.value = space
        if marker.seen_by != EVERYONE:
            ctx.emit(Disclosed, "whether the Darkness Marker's space does anything")
        if space == 1:
            dungeon.heart = min(heart_size(ctx), dungeon.heart + 1)
        by_hand = options.dm_darkness or (options.dm_exploration and new_tile is not None)
        if by_hand or space not in ctx.content.box.encounter_spaces:
            return
        if ctx.roll()[0] <= 3:
            spawn_card(ctx, Spawning(new_tile))
        elif not options.dm_events:
            if new_tile is None:
                new_tile = which_room(ctx, at_random(ctx, ctx.state.living))
            place_event(ctx, new_tile)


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


def pick_from(ctx: Ctx, deck: Deck) -> str:
    """The Dark Master's choice of a card, or "" to have one drawn."""
    return pick_or_pass(ctx, ctx.options.players, "dm_card", sorted(deck.pool + deck.discards))
