"""Rulebook, Game Actions and Zone Actions: a player's turn, one action at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from attrs import frozen

from tabletop_engine.core import (
    Action,
    Effect,
    Fired,
    Successors,
    decide_once,
    one_for_each,
    pick_one,
    without_any,
)

from .. import actions as a
from ..aliases import Ctx, Position
from ..cards import STOCK
from ..events import Acted, SpectreSummoned
from ..queries.guardians import allied_citadels, can_ally, may_summon
from ..queries.hands import (
    contamination_in_hand,
    hides,
    hides_quest,
    holds_supplies,
    quest_of,
    supplies_in_hand,
)
from ..queries.supplies import can_pay, playable, usable
from ..queries.zones import CONTAMINATED_CITADEL_AP, contaminated_citadels, step_cost, zones_within
from ..state import MOST_USES, Guardian, Turn
from .achievements import pause, record_deed
from .alliances import declare_alliance
from .any_time import make_any_time_move
from .darkness.activation import lure
from .hands import choose_deck, discard_supplies, draw_supplies, purge
from .harm import suffer
from .movement import enter
from .quests import complete_quest
from .supplies import play, use
from .tracks import change_track
from .traps import end_turn_on_traps, set_trap

FOREST_MANA: Final = 2
FOREST_CARDS: Final = 2
TRAVEL_STEPS: Final = 2
MAGIC_TRICK_COINS: Final = 2
_END_TURN: Final = (a.EndTurn(),)


def turn_options(at: Position, guardian: Guardian, turn: Turn) -> list[Action]:
    """What a player may do only between the actions of their turn, whether or not it costs AP."""
    options = _steps(at, guardian) if guardian.ap else []
    for creature in at.state.creatures:
        if creature.token:
            if _may_lure(at, guardian, turn):
                options.append(a.Lure())
            break
    options += _zone_actions(at, guardian, turn)
    if (quest := quest_of(at, guardian)) and quest.zone == guardian.zone:
        options.append(a.CompleteQuest())
    if guardian.hand.items:
        options += playable(at, guardian, "turn")
    if guardian.equipment or at.content.standing_abilities:
        options += usable(at, guardian, "turn", turn.used)
    if guardian.coins and len(guardian.traps) < at.content.numbers.trap_tokens:
        options.append(a.SetTrap())
    ability = at.content.guardians[guardian.sheet].ability
    if ability == "blood_step":
        if guardian.ap < at.content.tracks.action_points and ability not in turn.used:
            options.append(a.BloodStep())
    elif ability == "magic_trick" and holds_supplies(guardian):
        options.append(a.MagicTrick())
    return options


def _steps(at: Position, guardian: Guardian) -> list[Action]:
    """For a player who has AP."""
    zones = at.content.board.neighbours(guardian.zone)
    if guardian.ap < CONTAMINATED_CITADEL_AP:
        zones = without_any(zones, *contaminated_citadels(at))
    return [*one_for_each(a.Step, zones)]


def _may_lure(at: Position, guardian: Guardian, turn: Turn) -> bool:
    price = at.content.player_board.creature_movement
    return turn.used.count("lure") < MOST_USES and can_pay(at, guardian, price)


def _zone_actions(at: Position, guardian: Guardian, turn: Turn) -> list[Action]:
    state, zone = at.state, guardian.zone
    terrain = at.content.zones[zone].terrain
    options: list[Action] = []
    if terrain == "temple":
        if guardian.acolytes and state.time == "dawn" and "temple" not in turn.used:
            options.append(a.Preach())
            if contamination_in_hand(guardian):
                options.append(a.Confess())
    elif terrain == "citadel":
        if can_ally(at, guardian, zone):
            options.append(a.Ally())
        if guardian.coins:
            options.append(a.Travel())
    elif terrain == "forest":
        if guardian.mana >= FOREST_MANA and len(supplies_in_hand(guardian)) >= FOREST_CARDS:
            options.append(a.Forage())
    elif terrain == "lodge" and guardian.ap:
        options += [a.Lodge(other) for other in at.content.lodges if other != zone]
    elif terrain == "lake" and may_summon(at, guardian):
        options += map(a.Summon, range(1, guardian.relics.count("lantern") + 1))
    return options


def travel_zones(at: Position, guardian: Guardian) -> list[str]:
    """Where a Citadel's action can take a player."""
    steps = TRAVEL_STEPS + len(allied_citadels(at, guardian))
    return [z for z in zones_within(at, guardian.zone, steps) if z not in at.content.citadels]


@frozen
class TakeAction(Effect):
    """One action of the player whose turn it is, followed by the next."""

    def resolve(self, ctx: Ctx) -> Successors:
        turn = ctx.state.current(Turn)
        guardian = ctx.state.guardians[turn.seat]
        options: Sequence[Action] | Callable[[], Sequence[Action]]
        if hides(guardian, STOCK) or hides_quest(guardian):
            options = partial(turn_options, ctx, guardian, turn)
        else:
            options = turn_options(ctx, guardian, turn)
        action = decide_once(ctx, turn.seat, "action", options, moment="turn", last=_END_TURN)
        if action is _END_TURN[0]:
            end_turn_on_traps(ctx, guardian)
            return None
        if action is not None:
            act(ctx, guardian, turn, action)
        if not turn.over:
            pause(ctx, turn.seat)
        return None if turn.over else (self,)


def act(ctx: Ctx, guardian: Guardian, turn: Turn, action: Action) -> None:
    volley = turn.volley
    with ctx.event(Acted, guardian.name, str(action) if ctx.is_logged else ""):
        _act(ctx, guardian, turn, action)
    if turn.volley is volley:  # any other action ends a run of Spells
        turn.volley = None


def _act(ctx: Ctx, guardian: Guardian, turn: Turn, action: Action) -> None:
    match action:
        case a.Step():
            change_track(ctx, guardian, "ap", -step_cost(ctx, action.to))
            enter(ctx, guardian, action.to)
        case a.Play():
            play(ctx, guardian, action.card)
        case a.SetTrap():
            set_trap(ctx, guardian)
        case a.Claim() | a.DeclareQuest() | a.Remove() | a.TakeBack():
            make_any_time_move(ctx, guardian, action)
        case a.Use(card):
            use(ctx, guardian, card, turn)
        case a.CompleteQuest():
            complete_quest(ctx, guardian)
        case a.Lure():
            turn.used += ("lure",)
            lure(ctx, guardian)
        case a.BloodStep():
            ctx.emit(Fired, guardian.sheet)
            turn.used += ("blood_step",)
            change_track(ctx, guardian, "ap", 1)
            suffer(ctx, guardian, 1)
        case a.MagicTrick():
            ctx.emit(Fired, guardian.sheet)
            discard_supplies(ctx, guardian, len(guardian.hand))
            change_track(ctx, guardian, "coins", MAGIC_TRICK_COINS)
        case _:
            _activate_zone(ctx, guardian, turn, action)


def _activate_zone(ctx: Ctx, guardian: Guardian, turn: Turn, action: Action) -> None:
    match action:
        case a.Lodge(zone):
            change_track(ctx, guardian, "ap", -1)
            record_deed(ctx, guardian, "lodge")
            enter(ctx, guardian, zone)
        case a.Travel():
            zone = pick_one(ctx, guardian.seat, "destination", travel_zones(ctx, guardian))
            change_track(ctx, guardian, "coins", -1)
            record_deed(ctx, guardian, "citadel_travel")
            enter(ctx, guardian, zone)
        case a.Ally():
            declare_alliance(ctx, guardian, guardian.zone)
        case a.Forage():
            change_track(ctx, guardian, "mana", -FOREST_MANA)
            record_deed(ctx, guardian, "forest")
            discard_supplies(ctx, guardian, FOREST_CARDS)
            draw_supplies(ctx, guardian, FOREST_CARDS, choose_deck(ctx, guardian, FOREST_CARDS))
        case a.Summon(lanterns):
            with ctx.event(SpectreSummoned, guardian.name, lanterns):
                ctx.emit(Fired, ctx.content.spectre_card.id)
                guardian.spectre = lanterns
        case a.Preach():
            turn.used += ("temple",)
            change_track(ctx, guardian, "fame", guardian.acolytes)
        case _:
            turn.used += ("temple",)
            purge(ctx, guardian, guardian.acolytes)
