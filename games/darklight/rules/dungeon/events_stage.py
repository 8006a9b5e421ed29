"""Rulebook, Events: activating them, and cards that stay on a tile."""

from collections.abc import Sequence

from attrs import frozen

from tabletop_engine.core import Binding, Deck, Effect, Fired, Successors, without

from ...actions import Room
from ...aliases import Ctx
from ...cards import Item, MonsterCard, Skill, Trait
from ...events import EventActivated
from ...queries.sheets import card_and_perks, skills_of
from ...queries.table import bearer_of, quest_of, quest_room_round, tiles_of
from ...state import FACE_DOWN, MASTERS_CHOICE, Accursed, Character, Lying, Monster
from ..figures import which_room
from ..harm import can_be_harmed
from ..moments import just_before, play_out, set_off
from ..rewards import check_fight_and_quest
from ..rolls import at_random
from .boulders import roll_boulder
from .decks import pick_from, take_card

MAX_EVENTS = 50
"""In one stage, since an Event may place another. The rest wait for the next Round."""


def lasting_effects(ctx: Ctx) -> None:
    """What is already in play acts before any new Event: Boulders, cards on tiles, the Quest, and
    the characters' own cards."""
    state, quest = ctx.state, quest_of(ctx)
    dungeon = state.dungeon
    lasting = [each for each in dungeon.fixtures if ctx.content.fixtures[each.what].each_round]
    waves = quest.each_round if quest_room_round(ctx) not in (None, dungeon.round) else ()
    if not (dungeon.boulders or lasting or waves or _held_cards_act(ctx)):
        return
    just_before(ctx, "events")
    boulders, dungeon.boulders = dungeon.boulders, ()
    for boulder in boulders:
        roll_boulder(ctx, boulder)
    for lying in lasting:
        for each in accursed_on(ctx, [lying.tile]).get(lying.tile, ()):
            dungeon.focus, card = lying.tile, ctx.content.fixtures[lying.what]
            set_off(ctx, card.each_round, Binding(each.seat, card.id, each.id))
    bearer = bearer_of(ctx)
    dungeon.focus = bearer.room
    play_out(ctx, waves, Binding(bearer.seat, quest.id, bearer.id))
    for figure in _held_cards_act(ctx):
        _each_round(ctx, figure)
    check_fight_and_quest(ctx)


def _held_by(ctx: Ctx, figure: Character) -> Sequence[Item | Skill | Trait | MonsterCard]:
    content = ctx.content
    if isinstance(figure, Monster):
        return card_and_perks(ctx, figure)
    return [
        *(content.items[each] for each in figure.equipped),
        *(content.skills[each] for each in skills_of(ctx, figure)),
        *(content.injuries[each] for each in figure.injuries),
    ]


def _held_cards_act(ctx: Ctx) -> list[Character]:
    """Those who have a card that acts each Round: the Accursed by seat, and then the Monsters."""
    if not ctx.content.cards_act_each_round:
        return []
    figures: list[Character] = [*ctx.state.living, *ctx.state.dungeon.monsters]
    return [each for each in figures if any(card.each_round for card in _held_by(ctx, each))]


def _each_round(ctx: Ctx, figure: Character) -> None:
    for card in _held_by(ctx, figure):
        if can_be_harmed(ctx, figure) and card in _held_by(ctx, figure):
            user = figure if isinstance(figure, Accursed) else bearer_of(ctx)
            ctx.state.dungeon.focus = user.room if user is figure else tiles_of(ctx, figure)[0]
            set_off(ctx, card.each_round, Binding(user.seat, card.id, figure.id))


def accursed_on(
    ctx: Ctx, tiles: list[int], chosen: Accursed | None = None
) -> dict[int, list[Accursed]]:
    """The living on each of `tiles`.

    Those on an Archway choose which side they count as on, unless they have `chosen` the first.
    """
    found: dict[int, list[Accursed]] = {}
    for each in ctx.state.living:
        if any(tile in tiles for tile in tiles_of(ctx, each)):
            side = tiles[0] if each is chosen else which_room(ctx, each)
            if side in tiles:
                found.setdefault(side, []).append(each)
    return found


def activate_event(ctx: Ctx, activated: int = 0) -> Successors:
    """Activate one Event if any can be, and then look again."""
    dungeon = ctx.state.dungeon
    if not dungeon.events or activated == MAX_EVENTS:
        return None
    tiles = [each.tile for each in dungeon.events]
    if any(tile in tiles for each in ctx.state.living for tile in tiles_of(ctx, each)):
        just_before(ctx, "events")
    present = accursed_on(ctx, tiles)
    if not present:
        return None
    tile = ctx.ask(ctx.state.leader, "event_tile", [*map(Room, sorted(present))]).tile
    activator, index = at_random(ctx, present[tile]), tiles.index(tile)
    card = dungeon.events[index].what
    dungeon.events = dungeon.events[:index] + dungeon.events[index + 1 :]
    if card in (FACE_DOWN, MASTERS_CHOICE):
        named = pick_from(ctx, dungeon.event_deck) if card == MASTERS_CHOICE else ""
        card = take_card(ctx, dungeon.event_deck, named)
    if card:
        with ctx.event(EventActivated, activator.seat, card):
            resolve_fixture(ctx, dungeon.event_deck, card, tile, activator)
        check_fight_and_quest(ctx)
    return (NextEvent(activated + 1),)


@frozen
class NextEvent(Effect):
    activated: int = 0

    def resolve(self, ctx: Ctx) -> Successors:
        return activate_event(ctx, self.activated)


def resolve_fixture(ctx: Ctx, deck: Deck, name: str, tile: int, activator: Accursed | None) -> None:
    state, card = ctx.state, ctx.content.fixtures[name]
    subject = activator or bearer_of(ctx)
    state.dungeon.focus = tile
    if card.stays:
        state.dungeon.fixtures += (Lying(tile, name),)
    else:
        state.in_hand += (name,)
    with ctx.event(Fired, name):
        play_out(ctx, card.do, Binding(subject.seat, name, subject.id))
    if not card.stays:
        state.in_hand = without(state.in_hand, name)
        deck.discard(name)


def clear_fixture(ctx: Ctx, tile: int, name: str) -> None:
    dungeon, lying = ctx.state.dungeon, Lying(tile, name)
    if lying in dungeon.fixtures:
        dungeon.fixtures = without(dungeon.fixtures, lying)
        dungeon.cleared += (name,)
        if name in ctx.content.events:
            dungeon.event_deck.discard(name)
        elif name in ctx.content.environments:
            dungeon.environment_deck.discard(name)
