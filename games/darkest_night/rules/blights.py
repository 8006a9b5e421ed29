"""Rulebook 9.0 and 10.0: Darkness, and creating, moving and destroying blights."""

from collections.abc import Collection
from typing import Final

from attrs import evolve

from tabletop_engine.core import one_for_each, resolve_together, with_added, without

from ..actions import Destroy, Keep, Resolve
from ..aliases import Ctx, Position
from ..cards import MONASTERY
from ..events import BlightCreated, BlightDestroyed, BlightMoved, DarknessChanged
from ..queries.reach import modifiers_in
from ..queries.table import can_destroy, has_room_for_a_blight
from ..state import TEAM, Hero
from .endings import end_game
from .map_deck import discard_drawn, draw_usable, play_usable, spare_cards
from .modifiers import announce_modifiers, apply_modifiers
from .powers import deactivate, notice_clear_locations
from .timing import open_windows, open_windows_for_all, trigger_for_all, triggered

_BANS: Final = ("no_bonuses", "no_grace_gain")


def change_darkness(ctx: Ctx, by: int) -> None:
    """Each point past the end of the track is a blight in the Monastery."""
    state, most = ctx.state, ctx.content.numbers.most_darkness
    with ctx.event(DarknessChanged, by, state.darkness):
        excess = state.darkness + by - most
        state.darkness = max(0, min(most, state.darkness + by))
        for _ in range(excess):
            create_blight(ctx, MONASTERY)


def create_blight(ctx: Ctx, location: str) -> None:
    """Rulebook 10.1."""
    state, meant_for = ctx.state, location
    open_windows_for_all(ctx, "before_blight", _with_room(ctx, meant_for))
    location = _with_room(ctx, meant_for)
    blight = _next_blight(ctx, location)
    _last_chance_before(ctx, location, blight)
    if not state.stock[blight] or location != _with_room(ctx, meant_for):
        return create_blight(ctx, meant_for)  # a free move has changed where or what it can be
    place_blight(ctx, location, blight)
    if len(state.blights[location]) > ctx.content.numbers.most_blights:
        end_game(ctx, "overrun")
    return trigger_for_all(ctx, "blight_created", f"{location} {blight}")


def _with_room(at: Position, location: str) -> str:
    return location if has_room_for_a_blight(at, location) else MONASTERY


def _last_chance_before(ctx: Ctx, location: str, blight: str) -> None:
    """Rulebook 6.3.2: heroes there may still use what this blight is about to stop."""
    bans = [ban for ban in _BANS if blight in ctx.content.modifiers[ban].blights.cards]
    for moment in bans or ["blight_drawn"]:
        open_windows_for_all(ctx, moment, location)


def place_blight(ctx: Ctx, location: str, blight: str) -> None:
    state = ctx.state
    with ctx.event(BlightCreated, location, blight):
        state.stock[blight] -= 1
        state.blights[location] = with_added(state.blights[location], blight)


def _next_blight(ctx: Ctx, location: str) -> str:
    state, cards = ctx.state, ctx.content.map_cards
    extra = modifiers_in(ctx, location, "blight_cards")

    def in_stock(card: str) -> bool:
        return state.stock[cards[card].rows[location].blight] > 0

    types: list[str] = []
    for _ in range(max(1, min(apply_modifiers(ctx, 1, extra), spare_cards(ctx))) if extra else 1):
        if ctx.options.necromancer_player:
            card = play_usable(ctx, in_stock, location)
        else:
            card = draw_usable(ctx, in_stock)
        if card is None:
            types += [blight for blight in ctx.content.blights if state.stock[blight]]
        else:
            types.append(cards[card].rows[location].blight)
    seat = state.active[extra[0][0]].seat if extra else TEAM
    blight = ctx.ask(seat, "blight", one_for_each(Keep, (*types,)), location).card
    discard_drawn(ctx)
    return blight


def remove_blight(ctx: Ctx, location: str, blight: str, to: str = "") -> None:
    """Return a counter to the Stock, or move it `to` a location. Neither is destroying it.

    Of several counters of one type, a weakened one leaves first and a cancelled one last.
    """
    state = ctx.state
    state.blights[location] = without(state.blights[location], blight)
    if to:
        state.blights[to] = with_added(state.blights[to], blight)
    else:
        state.stock[blight] += 1
    last = blight not in state.blights[location]
    for mark in state.marks:
        if (mark.location, mark.blight) == (location, blight) and (
            last or mark.effect == "weakened"
        ):
            moved = (evolve(mark, location=to),) if to else ()
            state.marks = without(state.marks, mark) + moved
    for card, active in list(state.active.items()):
        if last and (active.target, active.blight) == (location, blight):
            if to:
                state.active[card] = evolve(active, target=to)
            else:
                deactivate(ctx, card)


def move_blight(ctx: Ctx, location: str, blight: str, to: str) -> None:
    before_blights_leave(ctx, location)
    _last_chance_before(ctx, to, blight)
    if blight in ctx.state.blights[location] and has_room_for_a_blight(ctx, to):
        with ctx.event(BlightMoved, location, blight, to):
            remove_blight(ctx, location, blight, to)


def before_blights_leave(ctx: Ctx, location: str) -> None:
    open_windows_for_all(ctx, "blights_change", location, facts=location)


def destroy_blight(
    ctx: Ctx, hero: Hero | None, location: str, blight: str, active_then: Collection[str] = ()
) -> None:
    """Rulebook 10.2. With no `hero`, nobody gets the credit.

    Of the active powers, only those `active_then`, when the hero earned this, are set off. So the
    fight that fulfils one Oath does not also fulfil the next.
    """
    if hero is not None and not can_destroy(ctx, hero, location, blight):
        _before_a_shroud_acts(ctx, hero, location)
        announce_modifiers(ctx, hero, "shields_others", location)
    before_blights_leave(ctx, location)
    if blight in ctx.state.blights[location] and can_destroy(ctx, hero, location, blight):
        with ctx.event(BlightDestroyed, location, blight):
            remove_blight(ctx, location, blight)
        if hero is not None:
            too_late = [Resolve(card) for card in ctx.state.active if card not in active_then]
            due = triggered(ctx, hero, "blight_destroyed")
            resolve_together(ctx, hero.seat, [each for each in due if each.name not in too_late])
        notice_clear_locations(ctx)


def _before_a_shroud_acts(ctx: Ctx, hero: Hero, location: str) -> None:
    about = "blight" if location == hero.location else f"blight in the {location}"
    open_windows(ctx, hero, "blight", facts=location, about=about)


def destroy_one(ctx: Ctx, hero: Hero, locations: list[str], active_then: Collection[str]) -> None:
    """Have `hero` destroy any one blight that can be destroyed in these locations."""
    blights = ctx.state.blights
    for location in locations:
        if not all(can_destroy(ctx, hero, location, each) for each in blights[location]):
            _before_a_shroud_acts(ctx, hero, location)
    options = [
        Destroy(blight, location)
        for location in locations
        for blight in dict.fromkeys(blights[location])
        if can_destroy(ctx, hero, location, blight)
    ]
    if options:
        choice = ctx.ask(hero.seat, "destroy", options)
        destroy_blight(ctx, hero, choice.location, choice.blight, active_then)
