"""The few lines that a seat needs at every decision."""

from collections.abc import Iterator
from textwrap import shorten, wrap
from typing import Final

from tabletop_engine.core import counted

from ...aliases import View
from ...queries.dice import difficulty, hits, parries
from ...queries.guardians import alliance_points, hand_limit, total_fame
from ...queries.hands import contamination_in_hand, quest_of, supplies_in_hand, top_card
from ...state import Battle, Check, Guardian, Side
from .names import card_name, faces_of, figure_name, own, relics_of, zone_name
from .neighbourhood import MAP_HEIGHT, MAP_KEY, MAP_WIDTH, place_of, small_map

_WIDTH: Final = 79
_WITH_A_MAP: Final = ("action", "destination", "retreat", "push", "route", "onward", "quarry")


def essentials(view: View) -> list[str]:
    me = own(view)
    if not me.name:
        return [f"Setting up. You are seat {view.seat}."]
    head = shorten(_standing(view, me), _WIDTH)
    if not (view.decision and view.decision.kind in _WITH_A_MAP and place_of(view)):
        facts = [" ".join(_clock(view)), " ".join(_holdings(view, me)), *_hand(view, me)]
        facts += _dice(view) if view.state.find(Battle) or view.state.find(Check) else []
        return [head, *(line for fact in facts for line in wrap(fact, _WIDTH))]
    room = _WIDTH - MAP_WIDTH - 2
    facts = [*_clock(view), *_holdings(view, me), _rivals(view, me), *_hand(view, me)]
    beside = [line for fact in facts for line in wrap(fact, room)]
    if len(beside) > MAP_HEIGHT:
        beside = wrap(" ".join(facts), room, max_lines=MAP_HEIGHT, placeholder=" ...")
    beside += [""] * (MAP_HEIGHT - len(beside))
    rows = (f"{a}| {b}".rstrip() for a, b in zip(small_map(view), beside, strict=True))
    return [head, *rows, MAP_KEY]


def _standing(view: View, me: Guardian) -> str:
    if me.role != "player":
        return f"{me.name.title()}, {me.role}: {len(me.hand)} Contamination"
    return (
        f"{me.name.title()}: {me.ap} AP, Health {me.harm_supply}/{me.health}, "
        f"Mana {me.mana}/{me.witchcraft}, Melee {me.melee}, {counted(me.coins, 'Coin')}, "
        f"Fame {me.fame} + {alliance_points(view, me)} allied"
    )


def _clock(view: View) -> Iterator[str]:
    state, numbers = view.state, view.content.numbers
    filaments = f"{sum(state.filaments.values())}/{numbers.filament_limit * len(state.filaments)}"
    yield f"{state.time.title()} {state.round} of {numbers.rounds}. Filaments {filaments}."
    if top := top_card(view, "contamination"):
        needs = faces_of(view.content.contamination[top].symbols[: difficulty(view)])
        yield f"{'Next ' * bool(state.find(Check))}Ambush: {needs}."


def _holdings(view: View, me: Guardian) -> Iterator[str]:
    if quest := quest_of(view, me):
        yield f"Quest: {zone_name(view, quest.zone)}."
    worn = [f"{card_name(view, each.card)} ({each.decay})" for each in me.equipment]
    if held := [*filter(None, [relics_of(me)]), *worn, *["the Spectre"] * bool(me.spectre)]:
        yield f"Held: {', '.join(held)}."


def _hand(view: View, me: Guardian) -> Iterator[str]:
    held = [card_name(view, card) for card in supplies_in_hand(me)]
    if tainted := len(contamination_in_hand(me)):
        has_leader = view.content.leader_card in me.hand
        held.append(f"{tainted} Contamination" + " with the Leader card" * has_leader)
    yield f"Hand (max {hand_limit(view, me)}): {', '.join(held) or 'empty'}."


def _rivals(view: View, me: Guardian) -> str:
    rivals = [each for each in view.state.guardians if each is not me and each.zone]
    scores = [f"{g.name} {total_fame(view, g)}/{g.relics.count('stone')}" for g in rivals]
    return f"Fame/Stones: {', '.join(scores)}." if rivals else ""


def _dice(view: View) -> Iterator[str]:
    state = view.state
    if check := state.find(Check):
        against = faces_of(check.pattern) if check.pattern else f"Shields for {check.harm} Harm"
        shown = faces_of(check.side.dice + check.side.symbols)
        yield f"Needed: {against}. Dice of {state.guardian(check.side.figure).name}: {shown}."
    else:
        fight = state.current(Battle)
        yield from (_side(view, side) for side in (fight.attacker, fight.defender))


def _side(view: View, side: Side) -> str:
    who = figure_name(view, side.figure)
    who = who[:1].upper() + who[1:]
    if not side.rolls:
        return (
            f"{who}: {counted(side.attacks, 'attack')}, dies at {counted(side.harm_supply, 'hit')}."
        )
    health = view.state.guardian(side.figure).harm_supply
    added = f" + {faces_of(side.symbols)}" if side.symbols else ""
    dice = faces_of(side.dice) if side.rolled else "not rolled"
    return f"{who}, Health {health}: {dice}{added} = {blows(view, side)}."


def blows(view: View, side: Side) -> str:
    return f"{counted(hits(view, side), 'hit')}, {counted(parries(side), 'parry', 'parries')}"
