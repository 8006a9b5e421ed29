"""Questions about a position. They change nothing, and work on a game, a view or a table."""

from collections.abc import Iterable, Sequence
from typing import Final

from tabletop_engine.core import HIDDEN, modified

from .cards import CreatureAttack, Face, Level, Line, Quest, Value
from .state import (
    EQUIPMENT_SLOTS,
    MAX_ALLIANCE_POINTS,
    MAX_ALLIANCES,
    MAX_FILAMENTS,
    ROUNDS,
    At,
    Battle,
    Check,
    Creature,
    Guardian,
    Side,
    State,
)

KILL_FAME: Final[dict[Level, int]] = {"beater": 3, "hunter": 4, "leader": 5}


def distance(at: At, start: str, goal: str) -> int:
    """The fewest steps between two Zones, without the Black Lodge."""
    return at.content.board.distances(start)[goal]


def difficulty(at: At) -> int:
    """Of an Ambush check in this round."""
    return at.content.tracks.difficulty[at.state.round - 1]


def felt(at: At, value: Value, base: int) -> int:
    """`base`, as the face-up Event changes it."""
    event = at.state.event
    if not event or not (modifiers := at.content.events[event].modifiers):
        return base
    return max(0, modified(base, [each for each in modifiers if each.value == value]))


def contaminated(state: State, building: str) -> bool:
    return state.filaments[building] >= MAX_FILAMENTS


def step_cost(at: At, zone: str) -> int:
    return 2 if zone in at.content.citadels and contaminated(at.state, zone) else 1


def temple_of(at: At, guardian: Guardian) -> str:
    return at.content.building["temple", guardian.name]


def zone_of(state: State, guardian: Guardian) -> str:
    """Where a player stands, as a Guardian or as the Leader of the Hunt."""
    return guardian.zone or next(c.zone for c in state.creatures if c.seat == guardian.seat)


def decider(guardian: Guardian) -> int:
    """The seat that chooses for a Guardian: the solo player does for a Bot."""
    return 0 if guardian.role == "bot" else guardian.seat


def first_player(state: State) -> int:
    """The seat that settles the Darkness's ties. With no Guardian left, the absorbed player."""
    if state.play_order:
        return decider(state.guardians[state.play_order[0]])
    return next(each.seat for each in state.guardians if each.role == "absorbed")


def controller(state: State, creature: Creature) -> int:
    return first_player(state) if creature.seat is None else creature.seat


def has_ability(at: At, guardian: Guardian, ability: str) -> bool:
    return guardian.role == "player" and at.content.guardians[guardian.sheet].ability == ability


def supplies_in_hand(guardian: Guardian) -> list[str]:
    return [each.card for each in guardian.hand.items if each.deck != "contamination"]


def contamination_in_hand(guardian: Guardian) -> list[str]:
    return [each.card for each in guardian.hand.items if each.deck == "contamination"]


def top_card(state: State, deck: str) -> str | None:
    """The card that a face-up deck shows."""
    top = state.decks[deck].top
    return top[0].card if top and top[0].card != HIDDEN else None


def quest_of(at: At, guardian: Guardian) -> Quest | None:
    """A player's Quest, if there is one and this position shows it."""
    items = guardian.quest.items
    return at.content.quests.get(items[0].card) if items else None


def free_slots(guardian: Guardian) -> int:
    return EQUIPMENT_SLOTS - len(guardian.equipment) - bool(guardian.spectre)


def allied_citadels(state: State, guardian: Guardian) -> list[str]:
    return [zone for zone, alliance in state.alliances.items() if alliance.seat == guardian.seat]


def alliance_points(state: State, guardian: Guardian) -> int:
    return sum([each.points for each in state.alliances.values() if each.seat == guardian.seat])


def total_fame(state: State, guardian: Guardian) -> int:
    """What counts after the last round."""
    return guardian.fame + alliance_points(state, guardian)


def can_ally(state: State, guardian: Guardian, citadel: str) -> bool:
    """Whether the Guardian's Daily Fame and Domes allow it, wherever the Guardian stands."""
    held = state.alliances.get(citadel)
    if held is not None and held.seat == guardian.seat:
        return min(guardian.fame, MAX_ALLIANCE_POINTS) > held.points
    needed = 1 if held is None else held.points
    return guardian.fame >= needed and len(allied_citadels(state, guardian)) < MAX_ALLIANCES


def holding(state: State, guardian: Guardian, what: str) -> int:
    """How much a Guardian has of something that a card asks for."""
    if what == "alliances":
        return len(allied_citadels(state, guardian))
    if what == "relics":
        return len(guardian.relics)
    if what == "equipment":
        return EQUIPMENT_SLOTS - free_slots(guardian)
    if what == "contamination":
        return len(contamination_in_hand(guardian))
    amount: int = getattr(guardian, what)
    return amount


def unmatched(pattern: Iterable[Face], dice: Iterable[Face]) -> list[Face]:
    """The symbols of an Ambush check that have no die of their own."""
    missing = list(pattern)
    for face in dice:
        if face in missing:
            missing.remove(face)
    return missing


def hits(state: State, side: Side) -> int:
    if not side.rolls:
        return side.attacks
    faces = side.dice + side.symbols
    return faces.count("sword") + faces.count("priestess") + faces.count(state.time)


def parries(side: Side) -> int:
    return side.dice.count("shield") + side.symbols.count("shield")


def battle_dice(at: At, guardian: Guardian, extra: int = 0) -> int:
    return felt(at, "battle_dice", max(0, guardian.melee + extra))


def creature_line(at: At, card: CreatureAttack, level: Level) -> Line:
    """A Lightless's attacks and Harm supply, with the face-up Event."""
    line = card.line(level)
    supply = felt(at, "creature_harm_supply", line.harm_supply)
    return Line(felt(at, "creature_attacks", line.attacks), max(1, supply))


def priestess_line(state: State, card: CreatureAttack) -> Line:
    nightfall_icons = ROUNDS - state.hearts
    return Line(nightfall_icons + card.priestess.attacks, state.hearts + card.priestess.harm_supply)


def side_of(state: State, guardian: Guardian) -> Side | None:
    """A player's part in the innermost battle or check."""
    for scope in reversed(state.scopes):
        if isinstance(scope, (Battle, Check)):
            side = scope.side if isinstance(scope, Check) else scope.side(guardian.name)
            return side if side.figure == guardian.name else None
    return None


def zones_within(at: At, start: str, steps: int) -> list[str]:
    """The other Zones that a move of up to `steps` can end in."""
    reach = at.content.board.distances(start)
    return [zone for zone in at.content.open_board if 0 < reach[zone] <= steps]


def without_figures(state: State, zones: Iterable[str]) -> list[str]:
    taken = [figure.zone for figure in state.figures]
    return [zone for zone in zones if zone not in taken]


def push_zones(at: At, start: str) -> Sequence[str]:
    """Where a figure can be pushed: beside no token if possible, and never onto a figure."""
    state, board = at.state, at.content.open_board
    free = without_figures(state, board.neighbours(start))
    if not free:
        return board.nearest(start, without_figures(state, board))
    tokens = [*state.pools, *[zone for each in state.guardians for zone in each.traps]]
    return [zone for zone in free if zone not in tokens] or free
