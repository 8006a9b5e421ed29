"""The numbers of a battle or a check, as the face-up Event changes them."""

from collections.abc import Iterable, Mapping
from typing import Final

from tabletop_engine.core import (
    MAX_DICE,
    modified_by,
    modifiers_in_force,
    read_only,
)

from ..aliases import Position
from ..cards import CreatureAttack, Face, Level, Line, Value
from ..state import Battle, Check, Guardian, Side
from .seats import first_player

KILL_FAME: Final[Mapping[Level, int]] = read_only({"beater": 3, "hunter": 4, "leader": 5})


def total(at: Position, value: Value, base: int) -> int:
    """A value whose usual amount is `base`, as the face-up Event changes it."""
    event = at.state.event
    if not event or not (modifiers := at.content.events[event].modifiers):
        return base
    found = [(event, each) for each in modifiers if each.value == value]
    if found:
        base = modified_by(base, modifiers_in_force(at, first_player(at), found, (value,)))
    return max(0, base)


def difficulty(at: Position) -> int:
    """How many symbols an Ambush check needs in this round."""
    return at.content.tracks.difficulty[: at.state.round][-1]


def unmatched(pattern: Iterable[Face], dice: Iterable[Face]) -> list[Face]:
    """The symbols of an Ambush check that have no die of their own."""
    missing = list(pattern)
    for face in dice:
        if face in missing:
            missing.remove(face)
    return missing


def hits(at: Position, side: Side) -> int:
    """A side's hits: its Swords, Priestesses and faces of this phase, or its card's attacks."""
    if not side.rolls:
        return side.attacks
    faces = side.dice + side.symbols
    return faces.count("sword") + faces.count("priestess") + faces.count(at.state.time)


def parries(side: Side) -> int:
    return side.dice.count("shield") + side.symbols.count("shield")


def battle_dice(at: Position, guardian: Guardian, extra: int = 0) -> int:
    """How many dice a player rolls in battle, with `extra` dice and the face-up Event."""
    if guardian.spectre:
        extra += guardian.spectre * at.content.spectre_card.dice_per_lantern
    return min(MAX_DICE, total(at, "battle_dice", max(0, guardian.melee + extra)))


def ambush_dice(at: Position, level: int) -> int:
    return min(MAX_DICE, total(at, "ambush_dice", level + 1))


def creature_line(at: Position, card: CreatureAttack, level: Level) -> Line:
    """A Lightless's attacks and Harm supply, with the face-up Event."""
    line = card.line(level)
    supply = total(at, "creature_harm_supply", line.harm_supply)
    return Line(total(at, "creature_attacks", line.attacks), max(1, supply))


def kill_fame(card: CreatureAttack, level: Level) -> int:
    """The Daily Fame on a Creature's line, or else that of the rulebook's table."""
    printed = card.line(level).fame
    return KILL_FAME[level] if printed is None else printed


def with_leader_power(at: Position, line: Line, absorbed: Guardian) -> Line:
    power, cards = at.content.leader_power, len(absorbed.hand)
    attacks = power.bonus.attacks + cards * power.per_contamination.attacks
    supply = power.bonus.harm_supply + cards * power.per_contamination.harm_supply
    return Line(max(0, line.attacks + attacks), max(1, line.harm_supply + supply))


def priestess_base(at: Position) -> tuple[int, int]:
    """The attacks and Harm supply that the Round track gives her: its Nightfalls and Hearts."""
    hearts = at.state.hearts
    return at.content.numbers.rounds - hearts, hearts


def priestess_line(at: Position, card: CreatureAttack) -> Line:
    """The Priestess's attacks and Harm supply, from the Round track and this card."""
    attacks, supply = priestess_base(at)
    return Line(attacks + card.priestess.attacks, supply + card.priestess.harm_supply)


def side_of(at: Position, guardian: Guardian) -> Side | None:
    """A player's part in the innermost battle or check."""
    for scope in reversed(at.state.scopes):
        if isinstance(scope, (Battle, Check)):
            side = scope.side if isinstance(scope, Check) else scope.side(guardian.name)
            return side if side.figure == guardian.name else None
    return None
