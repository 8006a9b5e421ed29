"""Setting up a table for a test. The helpers change the state that `arrange` is given."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Annotated

from tabletop_engine.core import (
    Arranging,
    Chooser,
    Placement,
    Ref,
    SetupError,
    placing,
    set_fields,
    with_added,
    without,
    without_any,
)

from ..aliases import Table
from ..cards import MONASTERY, RELIC, LocationId
from ..options import can_complete, deck_of
from ..queries.table import items_out
from ..state import Active, Hero, State, Turn

QUIET_PARTY = ("knight", "rogue", "scholar", "seer", "prince")


@placing
def place_hero(
    state: State,
    sheet: Annotated[str, Ref("heroes")],
    at: LocationId = MONASTERY,
    *,
    seat: int = 0,
    grace: int = 3,
    secrecy: int = 5,
    powers: Sequence[Annotated[str, Ref("powers")]] = (),
    items: Sequence[Annotated[str, Ref("items", "artifacts")]] = (),
    **fields: object,
) -> Hero:
    """Put a hero in a seat, with just these powers and items. Another seat that had it swaps."""
    hero = _seated(state, seat)
    for other in state.heroes:
        if sheet and other.sheet == sheet:
            other.sheet = hero.sheet
    hero.sheet, hero.location, hero.grace, hero.secrecy = sheet, at, grace, secrecy
    hero.powers, hero.items = with_added((), *powers), with_added((), *items)
    return set_fields(hero, **fields)


@placing
def place_blights(state: State, at: LocationId, *blights: Annotated[str, Ref("blights")]) -> None:
    """Add a blight of each of these types to a location."""
    state.blights[at] = with_added(state.blights[at], *blights)


@placing
def make_active(
    state: State,
    power: Annotated[str, Ref("powers")],
    target: Annotated[str, Ref("heroes", "locations")] = "",
    blight: Annotated[str, Ref("blights")] = "",
) -> None:
    """Activate a power that a hero has: by default, on its owner."""
    owner = next((hero for hero in state.heroes if power in hero.powers), None)
    if owner is None:
        raise SetupError(f"make_active: no hero has {power!r}. Give it with place_hero first.")
    state.active[power] = Active(owner.seat, target or ("" if blight else owner.sheet), blight)


@placing
def give_turn(state: State, seat: int = 0) -> None:
    """Make it this seat's turn, for a scenario that starts at one of a turn's steps."""
    hero = _seated(state, seat)
    hero.waiting = False
    state.scopes.append(Turn(hero.seat, left_monastery=hero.location != MONASTERY))


def _seated(state: State, seat: int) -> Hero:
    try:
        return state.heroes[seat]
    except (IndexError, TypeError):
        last = len(state.heroes) - 1
        raise SetupError(f"There is no hero in seat {seat!r}. The seats are 0 to {last}.") from None


def _quiet(table: Table) -> None:
    """Heroes with no powers, in the Monastery of a board with no blights."""
    content, options = table.content, table.options
    party = list(options.heroes)
    for sheet in (*QUIET_PARTY, *content.heroes):
        wanted = len(party) < options.hero_seats and sheet in content.heroes and sheet not in party
        if wanted and can_complete(content, options, (*party, sheet)):
            party.append(sheet)
    for hero, sheet in zip(table.state.heroes, party, strict=True):
        hero.sheet, hero.location = sheet, MONASTERY
        hero.grace, hero.secrecy = content.heroes[sheet].grace, content.heroes[sheet].secrecy


def _tidy(table: Table) -> None:
    state, content, options = table.state, table.content, table.options
    out = items_out(table)
    placed = Counter([*out, *(blight for blights in state.blights.values() for blight in blights)])
    state.stock = {counter: count - placed[counter] for counter, count in content.counters.items()}
    sites = [place.id for place in content.locations.values() if place.relic]
    state.undiscovered = state.undiscovered[: max(0, len(sites) - placed[RELIC])]
    while len(state.undiscovered) + placed[RELIC] < len(sites):
        state.undiscovered += (next(site for site in sites if site not in state.undiscovered),)
    taken = [card for hero in state.heroes for card in hero.powers]
    for hero in state.heroes:
        deck = deck_of(content, options, hero.sheet) if hero.sheet in content.heroes else ()
        unlearned = [card for card in deck if card not in taken]
        taken += unlearned
        hero.own_cards = (*hero.powers, *unlearned)
        hero.deck.restock(unlearned)
        if hero.sheet and hero.sheet not in state.appeared:
            state.appeared += (hero.sheet,)
    _tidy_seats(state)
    state.event_deck.restock(content.event_deck, state.drawn_events)
    state.artifact_deck.restock(content.artifacts, out)
    state.map_deck.restock(content.map_cards, (*state.drawn_maps, *state.hand))
    if options.necromancer_player and not state.hand:
        for card in state.map_deck.pool[: content.numbers.necromancer_hand]:
            state.map_deck.pool.remove(card)
            state.hand.add("map", card)


def _tidy_seats(state: State) -> None:
    """What follows from an empty seat, and from a turn in progress."""
    turn = state.find(Turn)
    for hero in state.heroes:
        hero.replacement |= not hero.sheet
        if turn is not None and turn.seat == hero.seat:
            hero.waiting = False
            turn.left_monastery |= hero.location != MONASTERY


def _scatter(table: Table, choose: Chooser) -> None:
    state, content, options = table.state, table.content, table.options
    state.darkness = choose(range(content.numbers.most_darkness + 1))
    state.necromancer = choose(list(content.necromancer_board))
    left = dict(content.counters) | dict.fromkeys(content.artifacts, 1)
    left[RELIC] = min(2, content.numbers.ritual_relics - 1)

    def take(kinds: Sequence[str]) -> str:
        kind: str = choose([each for each in kinds if left[each]])
        left[kind] -= 1
        return kind

    for location in content.locations:
        for _ in range(choose(range(content.numbers.most_blights + 1))):
            place_blights(state, location, take(list(content.blights)))
    if not (options.heroes or options.custom_decks):
        party = choose(list(combinations(content.heroes, options.hero_seats)))
        for hero, sheet in zip(state.heroes, party, strict=True):
            hero.sheet = sheet
        state.appeared = ()
    for hero in state.heroes:
        hero.location = choose(list(content.locations))
        hero.grace, hero.secrecy = choose(range(8)), choose(range(9))
        deck = deck_of(content, options, hero.sheet)
        hero.powers = with_added((), *dict.fromkeys(choose(deck) for _ in range(choose(range(8)))))
        for power in hero.powers:
            if content.powers[power].kind == "site":
                make_active(state, power, choose(list(content.locations)))
        for _ in range(choose(range(4))):
            kinds = [
                k for k in (*content.items, *content.artifacts) if k != RELIC or k not in hero.items
            ]
            hero.items = with_added(hero.items, take(kinds))


def _stage(table: Table, card: str, choose: Chooser) -> str | None:
    """It is the turn of a hero who holds the card, or who stands where it may come up."""
    state, content = table.state, table.content
    hero = _learner(table, card) if card in content.powers else choose(state.heroes)
    if hero is None:
        return None
    _set_scene(table, hero, card, choose)
    if card in content.powers:
        hero.powers = with_added(without_any(hero.powers, card), card)
        if content.powers[card].kind == "site":
            make_active(state, card, hero.location)
    elif card in content.items or card in content.artifacts:
        _hand_to(table, hero, card)
    elif card in content.blights:
        _bring_blight(table, hero.location, card)
    state.round = 1
    give_turn(state, hero.seat)
    return "event" if card in content.events else choose(("start", "action"))


def _learner(table: Table, power: str) -> Hero | None:
    """The hero whose deck has it, who takes the first seat if the options leave that open."""
    state, content, options = table.state, table.content, table.options
    for hero in state.heroes:
        if power in deck_of(content, options, hero.sheet):
            return hero
    if options.heroes or options.custom_decks:
        return None
    hero = state.heroes[0]
    state.active = {card: on for card, on in state.active.items() if on.seat != hero.seat}
    hero.sheet = content.powers[power].hero
    hero.powers = with_added((), *content.starters[hero.sheet][: content.numbers.starting_powers])
    return hero


def _set_scene(table: Table, hero: Hero, card: str, choose: Chooser) -> None:
    """What cards ask for: tracks to spend, and maybe blights, company or a power to refresh."""
    state, content = table.state, table.content
    hero.location = choose(list(content.necromancer_board))
    hero.grace, hero.secrecy = choose(range(1, 5)), choose(range(2, 6))
    state.darkness = choose((state.darkness, choose(range(content.numbers.most_darkness))))
    state.necromancer = choose((state.necromancer, state.necromancer, hero.location))
    choose(state.heroes).location = hero.location
    for _ in range(choose(range(3)) - len(state.blights[hero.location])):
        _bring_blight(table, hero.location, choose(list(content.blights)))
    if others := without_any(hero.powers, card):
        state.exhausted = choose(((), (choose(others),)))


def _hand_to(table: Table, hero: Hero, item: str) -> None:
    """Nobody else keeps one, so that the box has enough."""
    if table.content.counters.get(item) != 0:
        for other in table.state.heroes:
            other.items = without_any(other.items, item)
        hero.items = with_added(hero.items, item)


def _bring_blight(table: Table, location: str, blight: str) -> None:
    """From the Stock, or from the board if all are out. A full location gives one back."""
    board = table.state.blights
    if blight in board[location] or not table.content.counters[blight]:
        return
    out = [place for place, blights in board.items() for each in blights if each == blight]
    if len(out) == table.content.counters[blight]:
        board[out[0]] = without(board[out[0]], blight)
    board[location] = with_added(board[location][: table.content.numbers.most_blights - 1], blight)


def _placements(table: Table) -> Iterator[Placement]:
    state = table.state
    for hero in state.heroes:
        yield place_hero(
            hero.sheet,
            at=hero.location,
            seat=hero.seat,
            grace=hero.grace,
            secrecy=hero.secrecy,
            powers=list(hero.powers),
            items=list(hero.items),
        )
    for location, blights in state.blights.items():
        if blights:
            yield place_blights(location, *blights)
    for power, active in state.active.items():
        yield make_active(power, target=active.target, blight=active.blight)
    for scope in state.scopes:
        if isinstance(scope, Turn):
            yield give_turn(seat=scope.seat)


ARRANGING = Arranging(
    quiet=_quiet, at="round", tidy=_tidy, scatter=_scatter, stage=_stage, placements=_placements
)
