"""A player board: its tracks, Relics, slots, Alliances and Order Achievements."""

from typing import Final

from tabletop_engine.core import without

from ..actions import Claim
from ..aliases import Position
from ..cards import SPECTRE, STATS, Relic, Track
from ..state import Guardian, HeldAchievement
from .hands import contamination_in_hand

BLACK_FEATHERS_MANA: Final = 2
_ON_TRACKS: Final = frozenset(("coins", "fame", "acolytes", "moths", "mana", "harm_supply", *STATS))


def has_ability(at: Position, guardian: Guardian, ability: str) -> bool:
    return guardian.role == "player" and at.content.guardians[guardian.sheet].ability == ability


def can_use_black_feathers(at: Position, guardian: Guardian) -> bool:
    return guardian.mana >= BLACK_FEATHERS_MANA and has_ability(at, guardian, "black_feathers")


def maximum(at: Position, guardian: Guardian, track: Track) -> int | None:
    """The most that a Guardian's track can hold. Daily Fame has no limit."""
    if track == "fame":
        return None
    if track == "coins":
        return at.content.numbers.coin_limit
    if track == "ap":
        return at.content.tracks.action_points
    return guardian.witchcraft if track == "mana" else guardian.health


def hand_limit(at: Position, guardian: Guardian) -> int:
    """How many cards a player may keep."""
    return guardian.wisdom + at.content.player_board.extra_hand


def free_slots(guardian: Guardian) -> int:
    """How many Equipment slots are empty. The Lake Spectre fills one."""
    return guardian.slots - len(guardian.equipment) - bool(guardian.spectre)


def may_summon(at: Position, guardian: Guardian) -> bool:
    """The Lake Spectre, wherever the Guardian stands."""
    if "lantern" not in guardian.relics or not free_slots(guardian):
        return False
    return not any(each.spectre for each in at.state.guardians)


def allied_citadels(at: Position, guardian: Guardian) -> list[str]:
    """The Zones of the Citadels that are allied to a Guardian."""
    return [zone for zone, alliance in at.state.alliances.items() if alliance.seat == guardian.seat]


def alliance_points(at: Position, guardian: Guardian) -> int:
    """The points of all of a Guardian's Alliances."""
    return sum(each.points for each in at.state.alliances.values() if each.seat == guardian.seat)


def total_fame(at: Position, guardian: Guardian) -> int:
    """Daily Fame plus Alliance points, which is what counts after the last round."""
    return guardian.fame + alliance_points(at, guardian)


def can_ally(at: Position, guardian: Guardian, citadel: str) -> bool:
    """Whether the Guardian's Daily Fame and Domes allow it, wherever the Guardian stands."""
    held = at.state.alliances.get(citadel)
    if held is not None and held.seat == guardian.seat:
        return min(guardian.fame, at.content.numbers.alliance_points) > held.points
    needed = 1 if held is None else held.points
    return (
        guardian.fame >= needed
        and len(allied_citadels(at, guardian)) < at.content.numbers.alliance_limit
    )


def amount_held(at: Position, guardian: Guardian, what: str) -> int:
    """How much a Guardian has of something that a card asks for."""
    if what in _ON_TRACKS:
        amount: int = getattr(guardian, what)
        return amount
    if what == "relics":
        return len(guardian.relics)
    if what == "equipment":
        return len(guardian.equipment) + bool(guardian.spectre)
    if what == "alliances":
        return len(allied_citadels(at, guardian)) if at.state.alliances else 0
    return len(contamination_in_hand(guardian))


def claimable(at: Position, guardian: Guardian, only: HeldAchievement | None = None) -> list[Claim]:
    """Each line whose requirement is met, of a player's Order Achievements or of `only` one."""
    claims, content = [], at.content
    for held in (only,) if only else guardian.achievements:
        lines = content.requirements if held.deeds else content.holdings_asked
        for number, needs, count, is_deed in lines[held.card]:
            if (held.deeds.count(needs) if is_deed else amount_held(at, guardian, needs)) >= count:
                claims.append(Claim(held.card, number))
    return claims


def seats_with_a_claim_or_the_spectre(at: Position, besides: int | None = None) -> list[int]:
    """Asked after every action, so it repeats `claimable` to spare its calls."""
    seats, requirements, holdings = [], at.content.requirements, at.content.holdings_asked
    for each in at.state.guardians:
        if each.seat == besides:
            continue
        if each.spectre:
            seats.append(each.seat)
        for held in each.achievements:
            for _, needs, count, is_deed in (requirements if held.deeds else holdings)[held.card]:
                if needs in _ON_TRACKS:
                    amount = getattr(each, needs)
                else:
                    amount = held.deeds.count(needs) if is_deed else amount_held(at, each, needs)
                if amount >= count:
                    seats.append(each.seat)
    return seats


def loose_relics(guardian: Guardian) -> tuple[Relic, ...]:
    """Those that do not hold the Lake Spectre."""
    relics = guardian.relics
    for _ in range(guardian.spectre):
        relics = without(relics, "lantern")
    return relics


def slotted(guardian: Guardian) -> list[str]:
    """What fills the Equipment slots."""
    cards = [each.card for each in guardian.equipment]
    return [*cards, SPECTRE] if guardian.spectre else cards
