"""Questions about a position, for the rules and for bots. None of them changes anything."""

from collections.abc import Sequence
from typing import Final

from tabletop_engine.core import (
    MAX_DICE,
    Binding,
    Deck,
    Found,
    IllegalActionError,
    Modifier,
    modified_by,
    without,
)

from ..aliases import Position
from ..cards import MONASTERY, RELIC, Purpose, Target, Value
from ..state import Combat, Estate, Hero
from .reach import felt, hinders, in_force, is_on, modifiers_in, modifiers_on, total

_DICE_OF: Final[dict[Purpose, Value]] = {
    "fight": "fight_dice", "elude": "elude_dice", "search": "search_dice", "pray": "pray_dice",
    "event": "event_dice", "prediction": "prediction_dice", "power": "all_dice",
}  # fmt: skip


def actor(at: Position, on: Binding) -> Hero:
    return at.state.heroes[on.actor]


def counter(at: Position, on: Binding) -> tuple[str, str]:
    """The location and the type of the blight that is the target. Only a distant one says where."""
    location, _, blight = on.target.rpartition(" ")
    return location or actor(at, on).location, blight


def default_grace(at: Position, hero: Hero) -> int:
    """The Grace at which most gains stop: the sheet's, 1 less for a replacement, with bonuses."""
    return total(at, hero, "default_grace", at.content.heroes[hero.sheet].grace - hero.replacement)


def default_secrecy(at: Position, hero: Hero) -> int:
    return at.content.heroes[hero.sheet].secrecy - hero.replacement


def distance(at: Position, start: str, goal: str) -> int:
    """How many times a hero must travel to get from `start` to `goal`."""
    return at.content.board.distances(start)[goal]


def may_enter(at: Position, hero: Hero, locations: tuple[str, ...]) -> tuple[str, ...]:
    if MONASTERY in locations and is_on(at, hero, "monastery_closed"):
        return without(locations, MONASTERY)
    return locations


def neighbours(at: Position, hero: Hero) -> tuple[str, ...]:
    """The adjacent locations that `hero` may enter."""
    return may_enter(at, hero, at.content.board.neighbours(hero.location))


def elsewhere(at: Position, hero: Hero) -> Sequence[str]:
    """All the other locations that `hero` may enter."""
    return may_enter(at, hero, without([*at.state.blights], hero.location))


def has_room_for_a_blight(at: Position, location: str) -> bool:
    return len(at.state.blights[location]) < at.content.numbers.most_blights


def mights(at: Position, location: str, blights: Sequence[str]) -> list[int]:
    """The might of each of these counters. Of several of one type, a weakened one comes first."""
    state = at.state
    is_dark = state.darkness >= at.content.numbers.darkness_for_more_might
    bonus = modified_by(is_dark, modifiers_in(at, location, "might"))
    values = [at.content.blights[blight].might + bonus for blight in blights]
    for mark in state.marks:
        if mark.effect == "weakened" and mark.location == location and mark.blight in blights:
            values[blights.index(mark.blight)] -= 1
    return values


def might(at: Position, location: str, blight: str) -> int:
    """What a die must reach to destroy this blight there, after Darkness and powers."""
    return mights(at, location, [blight])[0]


def search_difficulty(at: Position, hero: Hero, location: str = "") -> int:
    """What a die must reach when `hero` searches, where the hero stands or in `location`."""
    printed = at.content.locations[location or hero.location].search_difficulty
    if printed is None:
        raise IllegalActionError(f"The {location or hero.location} cannot be searched.")
    return total(at, hero, "search_difficulty", printed, location)


def dice_modifiers(
    at: Position, hero: Hero, purpose: Purpose, location: str = ""
) -> Found[Modifier]:
    """What adds dice to a roll or takes them away, less the bonuses forgone in this combat."""
    combat = at.state.find(Combat) if purpose in ("fight", "elude") else None
    value: Value = "attack_dice" if combat and combat.blights else _DICE_OF[purpose]
    found = modifiers_on(at, hero, value, location)
    if combat:
        return [entry for entry in found if entry[0] not in combat.forgone]
    return found


def dice_for(at: Position, hero: Hero, purpose: Purpose, base: int = 1, location: str = "") -> int:
    """How many dice `hero` would roll, before anything that is chosen at the roll."""
    return max(1, min(MAX_DICE, modified_by(base, dice_modifiers(at, hero, purpose, location))))


def can_destroy(at: Position, hero: Hero | None, location: str, blight: str) -> bool:
    """A Shroud protects the other types in its location, unless the destroyer ignores it."""
    shields = at.content.modifiers["shields_others"].blights.cards
    if blight in shields:
        return True
    if hero is None:
        return shields.isdisjoint(in_force(at, location))
    return not hinders(at, hero, "shields_others", location)


def keys_needed(at: Position) -> int:
    """Rulebook 4.1 and 14.3.1."""
    numbers, sites = at.content.numbers, (place.relic for place in at.content.locations.values())
    first = at.options.fifth_hero and len(at.state.undiscovered) == sum(sites)
    return numbers.first_relic_keys_with_five if first else numbers.relic_keys


def can_carry(hero: Hero, item: str) -> bool:
    return item != RELIC or RELIC not in hero.items


def detected(at: Position, roll: int) -> list[Hero]:
    """The heroes whom the Necromancer would detect with this roll.

    Rulebook 4.2: heroes win ties, and the Monastery hides them.
    """
    heroes = at.state.heroes
    return [hero for hero in heroes if roll > hero.secrecy and hero.location not in ("", MONASTERY)]


def decks(at: Position) -> dict[str, Deck]:
    """Every deck in play, a power deck under its hero's name."""
    state = at.state
    shared = {deck.name: deck for deck in (state.event_deck, state.map_deck, state.artifact_deck)}
    return shared | {hero.sheet: hero.deck for hero in state.heroes if hero.sheet}


def items_out(at: Position) -> list[str]:
    """Every item that is carried, stored, lying or being inherited."""
    state = at.state
    estate = state.find(Estate)
    places = [state.stored, *state.lying.values(), *(hero.items for hero in state.heroes)]
    return [item for items in (*places, estate.items if estate else ()) for item in items]


def targets(at: Position, hero: Hero, kind: Target) -> Sequence[str]:
    """What an ability with this kind of target can be used on."""
    state, content = at.state, at.content
    match kind:
        case "hero_here":
            return [other.sheet for other in state.heroes_at(hero.location)]
        case "neighbour":
            return neighbours(at, hero)
        case "neighbour_with_room":
            near = content.board.neighbours(hero.location)
            return [place for place in near if has_room_for_a_blight(at, place)]
        case "elsewhere":
            return elsewhere(at, hero)
        case "searchable":
            return [p.id for p in content.locations.values() if p.search_difficulty is not None]
        case "blight_here":
            return state.blights[hero.location]
        case "blight_felt":
            for_everyone = content.modifiers["extra_darkness"].blights.cards
            return [blight for blight in felt(at, hero) if blight not in for_everyone]
        case "blight_type":
            return list(content.blights)
        case "deck":
            return [name for name, deck in decks(at).items() if len(deck)]
    return ("",)
