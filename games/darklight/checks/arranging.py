"""Setting up a table for a test. The helpers change the state that `arrange` is given."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from attrs import asdict

from tabletop_engine.core import (
    Arranging,
    Chooser,
    Concealed,
    Placement,
    Ref,
    SetupError,
    Square,
    choices,
    placing,
    set_fields,
    without_any,
)

from ..aliases import Table
from ..cards import Location, MonsterId
from ..options import RANDOM
from ..queries.table import adjacent_accursed, board, cards_out, seats_of, settlement_of
from ..rules.setup import boxes, decks
from ..rules.turn_order import waiting
from ..state import Accursed, Dungeon, Figure, Monster, Settlement, State, Visit
from .staging import enter_dungeon, scatter, stage_in_dungeon, take_sheet


@placing
def place_accursed(
    state: State, at: Square | None = None, *, seat: int = 0, **fields: Any
) -> Accursed:
    """Move an Accursed, and set any of their fields."""
    if seat not in range(-len(state.party), len(state.party)):
        raise SetupError(
            f"place_accursed: the seats are 0 to {len(state.party) - 1}, not {seat!r}."
        )
    accursed = set_fields(state.party[seat], **fields)
    accursed.square = at or accursed.square
    return accursed


@placing
def place_monster(state: State, kind: MonsterId, at: Square, **fields: Any) -> Monster:
    """Add a Monster, numbered after those of its kind. Its size and Target are filled in."""
    number = 1 + sum(each.kind == kind for each in state.dungeon.monsters)
    monster = set_fields(Monster(id=f"{kind}_{number}", kind=kind, square=at), **fields)
    state.dungeon.monsters.append(monster)
    return monster


@placing
def leave_turns_to(state: State, *figures: str) -> None:
    """Let only these Accursed and Monster types still have a turn this Round."""
    party = [each.id for each in state.party]
    for each in figures:
        if not each.startswith("accursed"):
            _check_monster_type(state, each)
        elif each not in party:
            raise SetupError(
                f"leave_turns_to: {each!r} is not in the party. {choices(each, party)}"
            )
    everyone = party + [each.kind for each in state.dungeon.monsters]
    state.dungeon.acted = without_any(dict.fromkeys(everyone), *figures)


@placing
def _check_monster_type(state: State, kind: MonsterId) -> None:
    """Only `placing` can see the content, and the type need not be on the table yet."""


_check_monster_type.__name__ = leave_turns_to.__name__


@placing
def leave_dungeon(state: State) -> None:
    """Put a campaign between two adventures, with one Quest won."""
    if state.place == "quest":
        state.campaign.quests, state.campaign.day = ((state.dungeon.quest, True),), 1
    state.dungeon, state.place = Dungeon(), "nowhere"


@placing
def start_journey(
    state: State, kind: Annotated[str, Ref("settlements")] = "hamlet", days: int = 3
) -> None:
    """Put a campaign on the road to a new Settlement of this kind, with this many days to go."""
    leave_dungeon(state)
    state.place, state.campaign.destination = "journey", kind
    state.campaign.days_left = Concealed(days, 0, len(state.campaign.journey_deck))


@placing
def enter_settlement(
    state: State,
    kind: Annotated[str, Ref("settlements")] = "hamlet",
    specials: Sequence[Annotated[str, Ref("locations")]] = (),
) -> None:
    """Put the whole party inside a new Settlement, which has these Special Locations."""
    leave_dungeon(state)
    campaign, state.place = state.campaign, "settlement"
    campaign.settlements += (Settlement("Old Creek", kind, (0,) * len(state.party), (*specials,)),)
    campaign.here, campaign.inside = len(campaign.settlements) - 1, tuple(seats_of(state.party))


def _quiet(table: Table) -> None:
    """The party on the stairs with their Starting Equipment alone, in Round 1, Darkness 3."""
    state, content, options = table.state, table.content, table.options
    named = options.accursed or tuple(each.sheet for each in options.veterans)
    sheets = [*named, *(each for each in content.accursed if each not in named)]
    for each, sheet in zip(state.party, sheets * len(state.party), strict=False):
        take_sheet(table, each, sheet)
    quest = options.custom_dungeon or options.quest
    enter_dungeon(table, content.quests[content.first_quest if quest in ("", RANDOM) else quest])
    state.campaign.chapter = content.box.first_chapter if options.narrative else ""


def _tidy(table: Table) -> None:
    state, content = table.state, table.content
    dungeon = state.dungeon
    for deck in (state.loot, state.rare_loot):
        box = content.item_decks[deck.name]
        deck.restock([*box, *(c for c in state.copies if c in box)], cards_out(table))
    state.campaign.dread.seen_by = table.options.who_sees("dread")
    state.campaign.days_left.seen_by = table.options.who_sees("journey")
    if state.place != "quest":
        return
    lying = [each.what for each in dungeon.events + dungeon.fixtures + dungeon.chests]
    lying += [each.card for each in dungeon.layout.tiles]
    stock = boxes(table)
    for deck in decks(dungeon):
        deck.restock(stock[deck.name], [*lying, *dungeon.fought])
    for each in state.party:
        tiles = board(table).tiles_at.get(each.square, (0,))
        each.room = each.room if each.room in tiles else tiles[0]
    for monster in dungeon.monsters:
        monster.size = 1 + ("large" in content.monsters[monster.kind].keywords)
        near = seats_of(adjacent_accursed(table, monster))
        monster.target = monster.target if monster.target in near else next(iter(near), None)
    dungeon.fighting = dungeon.fighting or bool(dungeon.monsters)


def _stage(table: Table, card: str, choose: Chooser) -> str | None:
    content = table.content
    if card in content.journeys or card in content.locations:
        return _between_quests(table, content.locations.get(card), choose)
    return stage_in_dungeon(table, card, choose)


def _between_quests(table: Table, location: Location | None, choose: Chooser) -> str | None:
    """At this Location, or else on the road."""
    state, kinds = table.state, table.content.settlements
    if not table.options.campaign:
        return None
    for each in state.party:
        each.crowns, each.souls = choose((20, 300)), choose((0, 100))
    if location is None:
        kind = choose(list(kinds.values()))
        start_journey(state, kind.id, kind.days)
        return "journey_day"
    largest = max(kinds.values(), key=lambda kind: kind.level)
    enter_settlement(state, largest.id, [location.id] if location.rarity else [])
    state.campaign.visits = tuple(Visit(each.seat, location.id) for each in state.party)
    return "activities"


def _placements(table: Table) -> Iterator[Placement]:
    state = table.state
    campaign, dungeon = state.campaign, state.dungeon
    if state.place == "journey":
        yield start_journey(kind=campaign.destination, days=campaign.days_left.value)
    elif state.place == "settlement":
        here = settlement_of(table)
        yield enter_settlement(kind=here.kind, specials=here.specials)
    elif state.place == "nowhere":
        yield leave_dungeon()
    for each in state.party:
        yield place_accursed(at=each.square, seat=each.seat, **_plain_fields(each, "seat"))
    for monster in dungeon.monsters:
        yield place_monster(monster.kind, monster.square, **_plain_fields(monster, "kind"))
    if dungeon.acted:
        yield leave_turns_to(*waiting(table))


def _plain_fields(figure: Figure, given: str) -> dict[str, Any]:
    """All but Boons, which a printed test must build from their class."""
    fields = asdict(figure, recurse=False)
    return {k: v for k, v in fields.items() if k not in (given, "square", "size", "boons")}


ARRANGING = Arranging(
    quiet=_quiet,
    at="round",
    also_at=("journey_day", "settlement_day", "activities", "location_events"),
    tidy=_tidy,
    scatter=scatter,
    stage=_stage,
    placements=_placements,
)
