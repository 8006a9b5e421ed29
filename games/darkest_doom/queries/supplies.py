"""Which Supplies cards can be played or used, and at what."""

from tabletop_engine.core import Binding

from ..actions import Play, Use
from ..aliases import Position
from ..cards import CardAbility, Equipment, Price, is_aimed
from ..state import MOST_USES, Guardian
from .guardians import free_slots
from .hands import spare_contamination


def in_range(at: Position, guardian: Guardian, ability: CardAbility) -> list[str]:
    """The figures or Zones of the kind that an ability is aimed at, within its Range."""
    state, kind = at.state, ability.target
    places: dict[str, str] = {}
    if kind == "building":
        places = {zone: zone for zone in state.filaments}
    elif kind == "pool":
        places = {zone: zone for zone in state.pools}
    elif kind == "trap":
        places = {zone: zone for each in state.guardians for zone in each.traps}
    if kind in ("figure", "creature"):
        for creature in state.creatures:
            places[creature.name] = creature.zone
    if kind in ("figure", "guardian"):
        for rival in state.guardians:
            if rival.zone and rival.seat != guardian.seat:
                places[rival.name] = rival.zone
    if (most := ability.range) is None:
        return list(places)
    steps = at.content.board.distances(guardian.zone)
    return [name for name, zone in places.items() if steps[zone] <= most]


def affects(at: Position, ability: CardAbility, on: Binding) -> bool:
    """Whether the ability can be used, and some outcome of it would change its target."""
    for outcome in ability.do:
        if is_aimed(outcome) and outcome.possible(at, on):
            return ability.usable(at, on)
    return False


def targets(at: Position, guardian: Guardian, card: str) -> list[str]:
    """The figures or Zones at which a card could be aimed now."""
    ability = at.content.abilities[card]
    if not ability.target:
        return []
    return [
        name
        for name in in_range(at, guardian, ability)
        if affects(at, ability, Binding(guardian.seat, card, name))
    ]


def can_pay(at: Position, guardian: Guardian, cost: Price) -> bool:
    return (
        cost.ap <= guardian.ap
        and cost.mana <= guardian.mana
        and cost.coins <= guardian.coins
        and (not cost.urns or cost.urns <= guardian.relics.count("urn"))
        and (not cost.contamination or cost.contamination <= spare_contamination(at.state))
    )


def _would_work(
    at: Position, guardian: Guardian, card: str, ability: CardAbility, victim: str
) -> bool:
    if victim:
        return affects(at, ability, Binding(guardian.seat, card, victim))
    if ability.target:
        for name in in_range(at, guardian, ability):
            if affects(at, ability, Binding(guardian.seat, card, name)):
                return True
        return False
    return ability.usable(at, Binding(guardian.seat, card))


def playable(at: Position, guardian: Guardian, moment: str, victim: str = "") -> list[Play]:
    """The cards in hand that can be played now. A Trap has a `victim`."""
    due, plays = at.content.played_at[moment], []
    for held in guardian.hand.items:
        if held.card not in due or not can_pay(at, guardian, (card := due[held.card]).cost):
            continue
        if isinstance(card, Equipment):
            fits = free_slots(guardian) > 0
        else:
            fits = _would_work(at, guardian, held.card, card.ability, victim)
        if fits:
            plays.append(Play(held.card))
    return plays


def usable(at: Position, guardian: Guardian, moment: str, used: tuple[str, ...]) -> list[Use]:
    """The Equipment and abilities that can be used now, given what has been `used` so far."""
    uses: list[Use] = []
    content, most = at.content, 1 if at.state.uncorrected else MOST_USES
    sources = [each.card for each in guardian.equipment]
    if standing := content.standing_abilities:
        spectre = content.spectre_card.id if guardian.spectre else ""
        sources += [each for each in (guardian.sheet, guardian.zone, spectre) if each in standing]
    for source in sources:
        ability = content.abilities[source]
        due = ability.works_at(moment) and used.count(source) < most
        if due and _would_work(at, guardian, source, ability, ""):
            uses.append(Use(source))
    return uses
