"""What must always hold of turns, combats, rolls and passing effects while they last."""

from collections.abc import Sequence
from typing import Final, get_args

from tabletop_engine.core import invariant, require

from ..aliases import Table
from ..cards import MONASTERY, Purpose
from ..state import Combat, Estate, EventsDue, NecromancerTurn, Roll, Turn

_FACES: Final = frozenset(range(1, 7))
_PURPOSES: Final = get_args(Purpose)


def _require_faces(dice: Sequence[int], what: str, seat: int) -> None:
    require(_FACES.issuperset(dice), "a die has no such face", of=what, seat=seat, dice=dice)


def _require_seat(table: Table, seat: int, what: str) -> None:
    require(0 <= seat < len(table.state.heroes), "no hero has this seat", of=what, seat=seat)


@invariant("invariant.dice")
def kept_dice_are_real(table: Table) -> None:
    for hero in table.state.heroes:
        if hero.saved_dice:
            _require_faces(hero.saved_dice, "saved dice", hero.seat)
        if hero.foretold:
            _require_faces((hero.foretold,), "a foretold roll", hero.seat)


@invariant("invariant.turn-in-progress")
def one_turn_at_a_time(table: Table) -> None:
    state = table.state
    kinds = [type(scope) for scope in state.scopes]
    for kind in (Turn, NecromancerTurn):
        require(kind not in kinds[1:], "a turn lies within something else", scopes=state.scopes)
    for once in (EventsDue, Estate):
        require(kinds.count(once) <= 1, "something is in progress twice", scopes=state.scopes)
    if turn := state.find(Turn):
        require(
            "necromancer" not in state.phases,
            "a hero's turn is in the Necromancer's",
            seat=turn.seat,
        )
        _require_seat(table, turn.seat, "the turn")
        hero = state.heroes[turn.seat]
        require(not hero.waiting, "a hero waits for the turn in progress", seat=turn.seat)
        stayed_away = hero.location not in ("", MONASTERY) and not turn.left_monastery
        require(not stayed_away, "a hero never left the Monastery", location=hero.location)
    if his := state.find(NecromancerTurn):
        require(
            "turn" not in state.phases, "the Necromancer's turn is in a hero's", phases=state.phases
        )
        require(not his.roll or his.roll in _FACES, "his die has no such face", roll=his.roll)


@invariant("invariant.turn-in-progress")
def events_are_drawn_when_due(table: Table) -> None:
    due, drawn = table.state.find(EventsDue), table.state.drawn_events
    if due is not None:
        require(due.count >= 0, "fewer than no events are due", count=due.count)
    elif table.result is None:
        require(not drawn, "events are drawn though none is due", events=drawn)


@invariant("invariant.combat-in-progress")
def a_combat_has_one_enemy_and_one_approach(table: Table) -> None:
    content = table.content
    for combat in table.state.scopes:
        if not isinstance(combat, Combat):
            continue
        _require_seat(table, combat.seat, "a combat")
        monster, blights = combat.monster, combat.blights
        if blights:
            known = not monster and len(blights) <= 2 and content.blights.keys() >= set(blights)
            require(combat.attacker, "a blight attacks", blights=blights)
        else:
            known = monster in content.monsters
        require(known, "a combat has no such enemy", monster=monster, blights=blights)
        extra = combat.extra_dice
        require(not extra or len(blights) == 2, "extra dice for one enemy", extra_dice=extra)
        _require_approach(table, combat)


def _require_approach(table: Table, combat: Combat) -> None:
    cards, mode, dice = table.content.power_cards, combat.mode, combat.dice
    modes = ("", "fight") if combat.attacker else ("", "fight", "elude")
    require(mode in modes, "a combat has no such mode", mode=mode, attacker=combat.attacker)
    if combat.tactic:
        tactics = cards[combat.tactic].tactics if combat.tactic in cards else ()
        fits = any(each.mode == mode for each in tactics)
        require(fits, "a combat has no such tactic", tactic=combat.tactic, mode=mode)
    for card in combat.forgone:
        require(card in cards, "an unknown bonus is forgone", card=card)
    _require_faces(dice, "a combat", combat.seat)
    require(mode or not dice, "dice are rolled neither to fight nor to elude", dice=dice)
    hits = combat.successes
    require(0 <= hits <= len(dice), "the dice cannot give this", successes=hits, dice=dice)


@invariant("invariant.roll-in-progress")
def a_roll_suits_its_purpose(table: Table) -> None:
    mode = ""
    for scope in table.state.scopes:
        if isinstance(scope, Combat):
            mode = scope.mode
        elif isinstance(scope, Roll):
            _require_roll(table, scope, mode)


def _require_roll(table: Table, roll: Roll, combat_mode: str) -> None:
    purpose = roll.purpose
    _require_seat(table, roll.seat, "a roll")
    _require_faces(roll.dice, "a roll", roll.seat)
    require(purpose in _PURPOSES, "a roll has no such purpose", purpose=purpose)
    if purpose in ("fight", "elude"):
        require(purpose == combat_mode, "a roll is not its combat's", purpose=purpose)
    else:
        require(not roll.first_die, "a tactic helps outside a combat", first_die=roll.first_die)
    if purpose != "pray":
        require(not roll.each_die, "a bonus to prayer helps another roll", each_die=roll.each_die)
    require(roll.dice or not roll.predicted, "a predicted roll has no dice", seat=roll.seat)


@invariant("invariant.passing-effects")
def passing_effects_have_a_hero_and_an_end(table: Table) -> None:
    state, content = table.state, table.content
    for mark in state.marks:
        _require_seat(table, mark.seat, "a mark")
        known = mark.location in content.locations and mark.blight in content.blights
        require(known, "a mark is on no blight", location=mark.location, blight=mark.blight)
    for effect in state.lasting:
        seat, source, value = effect.on.actor, effect.on.source, effect.modifier.value
        _require_seat(table, seat, "a lasting effect")
        require(value in content.modifiers, "an effect changes an unknown value", value=value)
        ends = effect.until in ("turn", f"next_turn {seat}")
        require(ends, "an effect has no such end", source=source, until=effect.until)
        givers = (
            content.power_cards, content.items, content.finds,
            content.blights, content.monsters, content.events,
        )  # fmt: skip
        require(any(source in cards for cards in givers), "no card gave an effect", source=source)
        require(not effect.on.target, "an effect on a hero has a target", target=effect.on.target)
