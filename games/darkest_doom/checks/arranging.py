"""Setting up a table for a test. The helpers change the state that `arrange` is given."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Final

from attrs import fields_dict

from tabletop_engine.core import (
    NOBODY,
    Arranging,
    Deck,
    Placement,
    Ref,
    Secret,
    SetupError,
    placing,
    require_among,
    set_fields,
    without_any,
)

from ..aliases import Table
from ..cards import COLOURS, HEART, LEVELS, STATS, SUPPLIES, Level, ZoneId
from ..state import CREATURE_NAMES, Creature, Guardian, State
from .scattering import scatter
from .staging import stage
from .tidying import quiet, tidy

_PLACED_OTHERWISE: Final = ("seat", "zone", "role", "hand", "quest", "slots")


@placing
def place_guardian(
    state: State,
    at: ZoneId = "",
    *,
    seat: int = 0,
    sheet: Annotated[str, Ref("guardians")] | None = None,
    traps: Sequence[ZoneId] | None = None,
    quest_token: ZoneId | None = None,
    **fields: Any,
) -> Guardian:
    """Move a Guardian and set any of its fields.

    A Stat fills its supply, unless that is set. A `sheet` or a colour (`name`) that another seat
    has is swapped with it.
    """
    guardian = _seated(state, seat)
    named = {"sheet": sheet, "traps": traps, "quest_token": quest_token}
    fields |= {field: value for field, value in named.items() if value is not None}
    for field, known in (("name", COLOURS), ("marked_stat", STATS)):
        if fields.get(field):
            require_among(fields[field], known, f"a Guardian's {field}")
    for held in (*fields.get("equipment", ()), *fields.get("achievements", ())):
        _deck_with(state, getattr(held, "card", held))
    for stat, supply in (("health", "harm_supply"), ("witchcraft", "mana")):
        if stat in fields:
            fields.setdefault(supply, fields[stat])
    had = {"sheet": guardian.sheet, "name": guardian.name}
    set_fields(guardian, **{"zone": at or guardian.zone, **fields})
    for other in state.guardians:
        for field, old in had.items():
            if other is not guardian and getattr(other, field) == fields.get(field):
                setattr(other, field, old)
    return guardian


@placing
def give_cards(
    state: State, *cards: Annotated[str, Ref(*SUPPLIES, "contamination", "quests")], seat: int = 0
) -> None:
    """Put Supplies ("reaper#1") and Contamination in a hand, or a Quest on a player board."""
    guardian = _seated(state, seat)
    for card, deck in [(card, _deck_with(state, card).name) for card in cards]:
        (guardian.quest if deck == "quests" else guardian.hand).add(deck, card)


@placing
def stack_deck(state: State, *cards: str) -> None:
    """Make these the next cards of their decks, or the next tokens from the bag."""
    for card, deck in [(card, _deck_with(state, card)) for card in reversed(cards)]:
        others = [each for each in deck.top if each.card != card or card == HEART]
        deck.top = (Secret(deck.name, card, NOBODY), *others)
    state.set_aside = without_any(state.set_aside, *cards)


@placing
def place_creature(
    state: State,
    level: Level,
    at: ZoneId,
    *,
    token: Annotated[str, Ref("targets")] = "",
    **fields: object,
) -> Creature:
    """Put the next Creature on the map, and set any of its fields, such as `token`."""
    require_among(level, LEVELS, "a level")
    free = [name for name in CREATURE_NAMES if state.figure(name) is None]
    if not free:
        raise SetupError(f"The map holds at most {len(CREATURE_NAMES)} Creatures.")
    state.creatures.append(set_fields(Creature(free[0], at, level, token), **fields))
    return state.creatures[-1]


@placing
def make_absorbed(state: State, at: ZoneId, *, seat: int = 0) -> Creature:
    """Make a player the Leader of the Hunt."""
    place_guardian(state, seat=seat, role="absorbed", zone="", ap=0, mana=0, harm_supply=0)
    return place_creature(state, "leader", at, seat=seat)


def _seated(state: State, seat: int) -> Guardian:
    require_among(seat, range(len(state.guardians)), "a seat of this game")
    return state.guardians[seat]


def _deck_with(state: State, card: str) -> Deck:
    decks = {HEART: state.bag} | dict.fromkeys(state.set_aside, state.decks["events"])
    for deck in (state.bag, state.stock, *state.decks.values()):
        decks |= dict.fromkeys(deck.cards, state.stock if deck.name in SUPPLIES else deck)
    require_among(card, decks, "a card of any deck (copies of Supplies are named like 'reaper#1')")
    return decks[card]


def _placements(table: Table) -> Iterator[Placement]:
    state = table.state
    names = [name for name in fields_dict(Guardian) if name not in _PLACED_OTHERWISE]
    for each in state.guardians:
        fields = {name: getattr(each, name) for name in names}
        yield place_guardian(at=each.zone, seat=each.seat, **fields)
        for cards in (each.hand.cards, each.quest.cards):
            if cards:
                yield give_cards(*cards, seat=each.seat)
    for creature in state.creatures:
        if creature.seat is None:
            name, token = creature.name, creature.token
            yield place_creature(creature.level, creature.zone, token=token, name=name)
        else:
            yield make_absorbed(creature.zone, seat=creature.seat)
    for deck in (*state.decks.values(), state.bag):
        if deck.top:
            yield stack_deck(*[each.card for each in deck.top])


ARRANGING = Arranging(
    quiet=quiet, at="round", tidy=tidy, scatter=scatter, stage=stage, placements=_placements
)
