"""Which Supplies cards can be played or used, and at what."""

from tabletop_engine.core import Binding

from ..aliases import Position
from ..cards import CardAbility, is_aimed
from ..state import Guardian


def in_range(at: Position, guardian: Guardian, ability: CardAbility) -> list[str]:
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


def affects(at: Position, ability: CardAbility, on: Binding) -> bool:
    """Whether some part that is aimed at the target can touch it."""
    for outcome in ability.do:
        if is_aimed(outcome) and outcome.possible(at, on):
            return ability.usable(at, on)
    return False


def targets(at: Position, guardian: Guardian, card: str) -> list[str]:
    """The figures or Zones at which a card could be aimed now."""
    ability = at.content.supplies[card].ability
    if not ability.target:
        return []
    return [
        name
        for name in in_range(at, guardian, ability)
        if affects(at, ability, Binding(guardian.seat, card, name))
    ]
