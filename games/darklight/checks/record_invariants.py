"""What must always hold of the records themselves: they name real cards, seats and tiles.

These come before the other invariants, which look such names up.
"""

from collections.abc import Collection, Hashable, Iterable

from tabletop_engine.core import ORTHOGONAL, choices, invariant, require

from ..aliases import Table
from ..cards import ATTRIBUTES, MAX_REACH
from ..options import RANDOM
from ..queries.table import board, in_the_game
from ..rules.accursed.tracks import MAX_SOURCE
from ..state import FACE_DOWN, MASTERS_CHOICE, WHEEL, accursed_id
from .invariants import delving

_PERIODS = ("turn", "round", "fight", "quest", "day")
_PLACES_OF_PHASE = {
    "delve": ("quest",),
    "journey_day": ("journey", "settlement"),
    "settlement_day": ("settlement", "nowhere"),
}
"""The party arrives, or leaves, before its day is quite over."""


def _require_known(names: Iterable[str], known: Collection[str], whose: str, what: str) -> None:
    for name in names:
        if name not in known:
            require(False, f"{name!r} in {whose}'s {what} is unknown. {choices(name, known)}")


def _differ(things: Collection[Hashable]) -> bool:
    return len(things) < 2 or len(set(things)) == len(things)


@invariant("invariant.seats")
def each_seat_has_its_own_accursed(table: Table) -> None:
    state = table.state
    for seat, each in enumerate(state.party):
        found = each.id, each.seat, each.size
        require(
            found == (accursed_id(seat), seat, 1), "a wrong id, seat or size", at=seat, found=found
        )
    require(
        0 <= state.leader < len(state.party), "the Group Leader has no seat", leader=state.leader
    )
    party = [each.status for each in state.party]
    plays_on = "alive" in party or "escaped" in party
    require(plays_on or table.result is not None, "play goes on with nobody alive", party=party)
    sheets = [each.sheet for each in in_the_game(table)]
    _require_known(sheets, table.content.accursed, "the party", "sheets")
    require(
        table.options.blank_cards or _differ(sheets), "two seats have one Accursed", sheets=sheets
    )


@invariant("invariant.sheets-name-cards")
def sheets_name_real_cards(table: Table) -> None:
    content = table.content
    for each in table.state.party:
        for names, known, what in (
            (each.equipped + each.inventory, content.items, "items"),
            (each.belt, content.consumables, "belt"),
            (each.spells, content.spells, "spells"),
            (each.miracles, content.miracles, "miracles"),
            (each.skills, content.skills, "skills"),
            (each.injuries, content.injuries, "injuries"),
            (each.abilities, content.abilities, "abilities"),
            (each.carrying, content.fixtures, "carrying"),
            (each.possessions, content.box.upkeep, "possessions"),
            (each.training, ATTRIBUTES, "training"),
        ):
            if names:
                _require_known(names, known, each.id, what)
        for kind, souls in each.trophies:
            _require_known([kind], content.monsters, each.id, "trophies")
            require(souls >= 0, "a trophy is worth less than 0", who=each.id, souls=souls)
        for boon in each.boons:
            _require_known([boon.until.partition(" ")[0]], _PERIODS, each.id, "boons")
        given = [boon.line for boon in each.boons if boon.source]
        require(_differ(given), "a card's change stacks with itself", who=each.id, boons=given)
        learnt = each.skills + each.spells + each.miracles
        require(_differ(learnt), "a card is learnt twice", who=each.id, learnt=learnt)


@invariant("invariant.tracks-in-range")
def tracks_are_in_range(table: Table) -> None:
    today = table.state.campaign.day
    for each in table.state.party:
        for name in (
            "stamina", "spent_stamina", "healed", "round_loot", "bounty", "illness", "severe_wounds"
        ):  # fmt: skip
            if (count := getattr(each, name)) < 0:
                require(False, f"{each.id} has less than 0 of something", **{name: count})
        require(each.source <= MAX_SOURCE, "too much Source", who=each.id, source=each.source)
        days = each.needs_met
        require(
            0 <= min(days) <= max(days) <= today,
            "a need was met on no day so far",
            who=each.id,
            days=days,
        )
        if each.status == "dead":
            require(each.injuries, "one of the dead has no Injury", who=each.id)
        elif each.status == "alive":
            require(
                not each.healed,
                "one of the living is healing from death",
                who=each.id,
                healed=each.healed,
            )


@invariant("invariant.monsters-named")
def monsters_have_their_own_names(table: Table) -> None:
    dungeon, ids = table.state.dungeon, []
    for each in dungeon.monsters + dungeon.bystanders:
        _require_known([each.kind], table.content.monsters, each.id, "kind")
        _require_known(each.perks, table.content.perks, each.id, "perks")
        require(
            each.id.rpartition("_")[0] == each.kind,
            "a Monster is misnamed",
            id=each.id,
            kind=each.kind,
        )
        require(each.level >= 1, "a Monster has no Level", who=each.id, level=each.level)
        require(each.poison >= 0, "less than 0 Poison", who=each.id, poison=each.poison)
        ids.append(each.id)
    require(_differ(ids), "two Monsters have one id", ids=ids)


@invariant("invariant.place-fits-phase")
def the_party_is_where_the_phase_is_played(table: Table) -> None:
    state = table.state
    for phase in state.phases:
        fits = phase not in _PLACES_OF_PHASE or state.place in _PLACES_OF_PHASE[phase]
        require(fits, "the party is elsewhere", phase=phase, place=state.place)
    if delving(table) and (turn := state.dungeon.turn):
        require("turn" in state.phases, "a turn outlasts its phase", turn=turn, phases=state.phases)


@invariant("invariant.quest-record")
def the_quest_has_a_possible_past(table: Table) -> None:
    dungeon, content = table.state.dungeon, table.content
    if table.state.place != "quest":
        return
    rounds, size = dungeon.round, dungeon.party_size
    require(0 <= rounds <= table.options.max_rounds, "there is no such Round", round=rounds)
    for found in (dungeon.revealed or 0, dungeon.room_found or 0):
        require(0 <= found <= rounds, "the Quest Room was found in no Round so far", revealed=found)
    require(dungeon.level >= 1, "the dungeon has no Level", level=dungeon.level)
    require(1 <= size <= len(table.state.party), "no such party set out", party_size=size)
    require(len(dungeon.halves) == 2, "the deck is not in two halves", halves=len(dungeon.halves))
    _require_known(dungeon.slain, content.monsters, "the dungeon", "slain")
    _require_known(dungeon.cleared, content.fixtures, "the dungeon", "cleared")
    _require_known(dungeon.fought, content.fights, "the dungeon", "fought")
    require(dungeon.fighting or not dungeon.spoils, "spoils without a fight", spoils=dungeon.spoils)


@invariant("invariant.things-on-tiles")
def things_lie_on_the_map(table: Table) -> None:
    if not delving(table):
        return
    dungeon, content = table.state.dungeon, table.content
    layout = dungeon.layout
    tiles = range(len(layout.tiles))
    require(dungeon.focus in tiles, "a card concerns no tile", focus=dungeon.focus)
    for lying in dungeon.events + dungeon.fixtures + dungeon.chests + dungeon.marks:
        require(lying.tile in tiles, "something lies on no tile", what=lying)
    face_up = [e.what for e in dungeon.events if e.what not in (FACE_DOWN, MASTERS_CHOICE)]
    _require_known(face_up, content.events, "the dungeon", "events")
    _require_known([e.what for e in dungeon.fixtures], content.fixtures, "the dungeon", "fixtures")
    _require_known([e.card for e in layout.tiles if e.card], content.room_cards, "the map", "tiles")
    _require_known([e.door for e in layout.archways if e.door], content.doors, "the map", "doors")
    for way in layout.archways:
        joins = way.tile in tiles and (way.beyond is None or way.beyond in tiles)
        require(
            joins and way.facing in ORTHOGONAL, "an Archway leads from or to no tile", archway=way
        )
    for number in dungeon.piles:
        waits = number in range(len(layout.archways)) and layout.archways[number].beyond is None
        require(waits, "a pile lies at no unexplored Archway", archway=number)
    for boulder in dungeon.boulders:
        rolls = boulder.facing in ORTHOGONAL and boulder.on.actor in range(len(table.state.party))
        require(rolls, "a Boulder has no direction or no cause", boulder=boulder)
        require(boulder.square in board(table).ground, "a Boulder is off the map", boulder=boulder)
    for mark in dungeon.marks:
        card = layout.tiles[mark.tile].card
        features = [each.id for each in content.room_cards[card].features] if card else []
        _require_known([mark.feature], features, f"tile {mark.tile}", "features")
    marked = [(mark.tile, mark.feature) for mark in dungeon.marks]
    require(_differ(marked), "a feature is marked twice", marks=marked)
    for each in table.state.present:
        require(each.room in tiles, "an Accursed is on no tile", who=each.id, room=each.room)
    for each in table.state.living:
        under = board(table).tiles_at.get(each.square, tiles)
        require(each.room in under, "a light falls on another tile", who=each.id, room=each.room)


@invariant("invariant.turn-record")
def turns_belong_to_figures(table: Table) -> None:
    if not delving(table):
        return
    dungeon, party = table.state.dungeon, table.state.party
    if dungeon.acted or dungeon.acting:
        figures = [*(each.id for each in party), *table.content.monsters]
        _require_known(dungeon.acted, figures, "the Round", "acted")
        require(_differ(dungeon.acted), "someone has acted twice", acted=dungeon.acted)
        require(
            dungeon.acting in ("", *dungeon.acted), "a turn is not counted", acting=dungeon.acting
        )
    seat = dungeon.preparing
    require(seat is None or 0 <= seat < len(party), "no seat is preparing", preparing=seat)
    if turn := dungeon.turn:
        own = accursed_id(turn.seat) == dungeon.acting
        require(own, "the turn is another's", seat=turn.seat, acting=dungeon.acting)
        counted = 0 <= turn.movement <= MAX_REACH and turn.rerolls >= 0
        require(counted, "the turn's counts are out of range", turn=turn)
        _require_known(
            [kind for kind, _ in turn.attacks], ("melee", "ranged"), "the turn", "attacks"
        )
        _require_known(turn.threats, [each.id for each in dungeon.monsters], "the turn", "threats")
        require(_differ(turn.threats), "a Monster Threatens twice", threats=turn.threats)


@invariant("invariant.campaign-record")
def the_campaign_has_a_possible_past(table: Table) -> None:
    state, content = table.state, table.content
    campaign, seats, whose = state.campaign, range(len(state.party)), "the campaign"
    require(0 <= campaign.day <= table.options.max_days, "there is no such day", day=campaign.day)
    require(state.clock >= 0, "the clock is before its start", clock=state.clock)
    require(campaign.soul_rate >= 0, "Souls sell for less than 0", soul_rate=campaign.soul_rate)
    _require_known([quest for quest, _ in campaign.quests], content.quests, whose, "quests")
    if campaign.next_quest not in ("", RANDOM):
        _require_known([campaign.next_quest], content.quests, whose, "next_quest")
    if campaign.chapter:
        _require_known([campaign.chapter], content.chapters, whose, "chapter")
    if campaign.destination or state.place == "journey":
        _require_known([campaign.destination], content.settlements, whose, "destination")
    for town in campaign.settlements:
        _require_known([town.kind], content.settlements, town.name, "kind")
        _require_known(town.specials, content.locations, town.name, "specials")
        whole = _differ(town.specials) and len(town.reputation) == len(seats)
        require(whole, "a Location twice, or not one Reputation to a seat", settlement=town)
    for number in (campaign.here, campaign.known):
        known = number is None or 0 <= number < len(campaign.settlements)
        require(known, "there is no such Settlement", number=number)
    require(state.place != "settlement" or campaign.here is not None, "in no Settlement", here=None)
    for group in (campaign.inside, [visit.seat for visit in campaign.visits]):
        real = _differ(group) and all(seat in seats for seat in group)
        require(real, "those in the Settlement are not different seats", seats=group)


@invariant("invariant.concealed-bounds")
def concealed_numbers_lie_within_their_bounds(table: Table) -> None:
    state = table.state
    for name, number, least, most in (
        ("marker", state.dungeon.marker, 1, WHEEL),
        ("dread", state.campaign.dread, 0, table.content.measures.dread_spaces),
        ("days_left", state.campaign.days_left, 0, len(table.content.journeys)),
    ):
        within = least <= number.low <= number.value <= number.high <= most
        require(within, "a number is outside what the players know of it", name=name, number=number)
