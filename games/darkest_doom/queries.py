"""Questions about a position. They change nothing, and work on a game, a view or a table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final, get_args

from tabletop_engine.core import HIDDEN, MAX_DICE, Binding, all_hold, modified, read_only

from .actions import Claim
from .cards import (
    STOCK,
    CardAbility,
    CreatureAttack,
    Face,
    Holding,
    Level,
    Line,
    Quest,
    Track,
    Value,
    is_aimed,
)
from .state import (
    EQUIPMENT_SLOTS,
    MAX_ALLIANCE_POINTS,
    MAX_ALLIANCES,
    MAX_COINS,
    MAX_FILAMENTS,
    ROUNDS,
    At,
    Battle,
    Check,
    Creature,
    Guardian,
    HeldAchievement,
    Side,
)

KILL_FAME: Final[Mapping[Level, int]] = read_only({"beater": 3, "hunter": 4, "leader": 5})
_HOLDINGS: Final = frozenset(get_args(Holding))


def distance(at: At, start: str, goal: str) -> int:
    """The fewest steps between two Zones, without the Black Lodge."""
    return at.content.board.distances(start)[goal]


def difficulty(at: At) -> int:
    """Of an Ambush check in this round."""
    return at.content.tracks.difficulty[at.state.round - 1]


def total(at: At, value: Value, base: int) -> int:
    """`base`, as the face-up Event changes it."""
    event = at.state.event
    if not event or not (modifiers := at.content.events[event].modifiers):
        return base
    on = Binding(first_player(at), event)
    felt = [each for each in modifiers if each.value == value and all_hold(each.conditions, at, on)]
    return max(0, modified(base, felt))


def contaminated(at: At, building: str) -> bool:
    return at.state.filaments[building] >= MAX_FILAMENTS


def step_cost(at: At, zone: str) -> int:
    return 2 if zone in at.content.citadels and contaminated(at, zone) else 1


def temple_of(at: At, guardian: Guardian) -> str:
    return at.content.building["temple", guardian.name]


def zone_of(at: At, guardian: Guardian) -> str:
    """Where a player stands, as a Guardian or as the Leader of the Hunt."""
    return guardian.zone or next(c.zone for c in at.state.creatures if c.seat == guardian.seat)


def decider(guardian: Guardian) -> int:
    """The seat that chooses for a Guardian: the solo player does for a Bot."""
    return 0 if guardian.role == "bot" else guardian.seat


def first_player(at: At) -> int:
    """The seat that settles the Darkness's ties. With no Guardian left, the absorbed player."""
    state = at.state
    if state.play_order:
        return decider(state.guardians[state.play_order[0]])
    return next(each.seat for each in state.guardians if each.role == "absorbed")


def controller(at: At, creature: Creature) -> int:
    return first_player(at) if creature.seat is None else creature.seat


def has_ability(at: At, guardian: Guardian, ability: str) -> bool:
    return guardian.role == "player" and at.content.guardians[guardian.sheet].ability == ability


def supplies_in_hand(guardian: Guardian) -> list[str]:
    return [each.card for each in guardian.hand.items if each.deck != "contamination"]


def holds_supplies(guardian: Guardian) -> bool:
    items = guardian.hand.items
    return items[-1].deck == STOCK if items else False  # a hand is sorted by its cards' backs


def contamination_in_hand(guardian: Guardian) -> list[str]:
    return [each.card for each in guardian.hand.items if each.deck == "contamination"]


def top_card(at: At, deck: str) -> str | None:
    """The card that a face-up deck shows."""
    top = at.state.decks[deck].top
    return top[0].card if top and top[0].card != HIDDEN else None


def quest_of(at: At, guardian: Guardian) -> Quest | None:
    """A player's Quest, if there is one and this position shows it."""
    items = guardian.quest.items
    return at.content.quests.get(items[0].card) if items else None


def free_slots(guardian: Guardian) -> int:
    return EQUIPMENT_SLOTS - len(guardian.equipment) - bool(guardian.spectre)


def allied_citadels(at: At, guardian: Guardian) -> list[str]:
    return [zone for zone, alliance in at.state.alliances.items() if alliance.seat == guardian.seat]


def alliance_points(at: At, guardian: Guardian) -> int:
    return sum([each.points for each in at.state.alliances.values() if each.seat == guardian.seat])


def total_fame(at: At, guardian: Guardian) -> int:
    """What counts after the last round."""
    return guardian.fame + alliance_points(at, guardian)


def can_ally(at: At, guardian: Guardian, citadel: str) -> bool:
    """Whether the Guardian's Daily Fame and Domes allow it, wherever the Guardian stands."""
    held = at.state.alliances.get(citadel)
    if held is not None and held.seat == guardian.seat:
        return min(guardian.fame, MAX_ALLIANCE_POINTS) > held.points
    needed = 1 if held is None else held.points
    return guardian.fame >= needed and len(allied_citadels(at, guardian)) < MAX_ALLIANCES


def holding(at: At, guardian: Guardian, what: str) -> int:
    """How much a Guardian has of something that a card asks for."""
    if what == "alliances":
        return len(allied_citadels(at, guardian))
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


def hits(at: At, side: Side) -> int:
    if not side.rolls:
        return side.attacks
    faces = side.dice + side.symbols
    return faces.count("sword") + faces.count("priestess") + faces.count(at.state.time)


def parries(side: Side) -> int:
    return side.dice.count("shield") + side.symbols.count("shield")


def battle_dice(at: At, guardian: Guardian, extra: int = 0) -> int:
    return min(MAX_DICE, total(at, "battle_dice", max(0, guardian.melee + extra)))


def ambush_dice(at: At, level: int) -> int:
    return min(MAX_DICE, total(at, "ambush_dice", level + 1))


def creature_line(at: At, card: CreatureAttack, level: Level) -> Line:
    """A Lightless's attacks and Harm supply, with the face-up Event."""
    line = card.line(level)
    supply = total(at, "creature_harm_supply", line.harm_supply)
    return Line(total(at, "creature_attacks", line.attacks), max(1, supply))


def priestess_line(at: At, card: CreatureAttack) -> Line:
    state = at.state
    nightfall_icons = ROUNDS - state.hearts
    return Line(nightfall_icons + card.priestess.attacks, state.hearts + card.priestess.harm_supply)


def side_of(at: At, guardian: Guardian) -> Side | None:
    """A player's part in the innermost battle or check."""
    for scope in reversed(at.state.scopes):
        if isinstance(scope, (Battle, Check)):
            side = scope.side if isinstance(scope, Check) else scope.side(guardian.name)
            return side if side.figure == guardian.name else None
    return None


def zones_within(at: At, start: str, steps: int) -> list[str]:
    """The other Zones that a move of up to `steps` can end in."""
    reach = at.content.board.distances(start)
    return [zone for zone in at.content.open_board if 0 < reach[zone] <= steps]


def without_figures(at: At, zones: Iterable[str]) -> list[str]:
    taken = [figure.zone for figure in at.state.figures]
    return [zone for zone in zones if zone not in taken]


def push_zones(at: At, start: str) -> Sequence[str]:
    """Where a figure can be pushed: beside no token if possible, and never onto a figure."""
    state, board = at.state, at.content.open_board
    free = without_figures(at, board.neighbours(start))
    if not free:
        return board.nearest(start, without_figures(at, board))
    tokens = [*state.pools, *[zone for each in state.guardians for zone in each.traps]]
    return [zone for zone in free if zone not in tokens] or free


def actor(at: At, on: Binding) -> Guardian:
    return at.state.guardians[on.actor]


def maximum(at: At, guardian: Guardian, track: Track) -> int | None:
    if track == "fame":
        return None
    if track == "coins":
        return MAX_COINS
    if track == "ap":
        return at.content.tracks.action_points
    return guardian.witchcraft if track == "mana" else guardian.health


def cards_out(at: At) -> list[str]:
    """Every card that is in neither a deck nor a discard pile."""
    state = at.state
    cards = [*state.resolving, *state.set_aside, *filter(None, (state.event, state.map_event))]
    for each in state.guardians:
        cards += each.hand.cards + each.quest.cards
        cards += [held.card for held in each.equipment] + [held.card for held in each.achievements]
    return cards


def claimable(at: At, guardian: Guardian, only: HeldAchievement | None = None) -> list[Claim]:
    """Each line whose requirement is met, of a player's Order Achievements or of `only` one."""
    claims = []
    for held in (only,) if only else guardian.achievements:
        for number, line in at.content.numbered_lines[held.card]:
            needs = line.needs
            done = holding(at, guardian, needs) if needs in _HOLDINGS else held.deeds.count(needs)
            if done >= line.count:
                claims.append(Claim(held.card, number))
    return claims


def in_range(at: At, guardian: Guardian, ability: CardAbility) -> list[str]:
    """The figures or Zones of the kind that an ability is aimed at, within its Range."""
    state, kind = at.state, ability.target
    if kind == "building":
        places = {zone: zone for zone in state.filaments}
    elif kind == "pool":
        places = {zone: zone for zone in state.pools}
    elif kind == "trap":
        places = {zone: zone for each in state.guardians for zone in each.traps}
    else:
        places = {} if kind == "guardian" else {each.name: each.zone for each in state.creatures}
        if kind != "creature":
            places |= {
                g.name: g.zone for g in state.guardians if g.zone and g.seat != guardian.seat
            }
    if (most := ability.range) is None:
        return list(places)
    steps = at.content.board.distances(guardian.zone)
    return [name for name, zone in places.items() if steps[zone] <= most]


def affects(at: At, ability: CardAbility, on: Binding) -> bool:
    """Whether some part that is aimed at the target can touch it."""
    for outcome in ability.do:
        if is_aimed(outcome) and outcome.possible(at, on):
            return ability.usable(at, on)
    return False


def targets(at: At, guardian: Guardian, card: str) -> list[str]:
    """The figures or Zones at which a card could be aimed now."""
    ability = at.content.supplies[card].ability
    if not ability.target:
        return []
    return [
        name
        for name in in_range(at, guardian, ability)
        if affects(at, ability, Binding(guardian.seat, card, name))
    ]
