"""What must always hold of the seats and their player boards. Each id is an entry of the ledger."""

from operator import attrgetter
from typing import Final

from tabletop_engine.core import invariant, require

from ..aliases import Table, Transition
from ..cards import COLOURS, LEVELS, RELICS, STATS, STOCK
from ..events import QuestMarked
from ..options import SOLO_COLOUR
from ..queries.guardians import allied_citadels, free_slots, hand_limit
from ..queries.hands import supplies_in_hand
from ..state import Battle, Guardian

_OF_PLAYERS: Final = (
    "harm_supply", "mana", "ap", "coins", "relics", "spectre", "equipment", "achievements",
    "traps", "moths", "quest", "quest_token",
)  # fmt: skip
_NOT_OF_BOTS: Final = (*_OF_PLAYERS, *STATS, "sheet", "hand", "marked_stat", "marked_relic")
_LOST_WHEN_ABSORBED: Final = (*_OF_PLAYERS, "zone", "fame", "acolytes")


def _in_battle(table: Table) -> tuple[str, ...]:
    fight = table.state.find(Battle)
    return (fight.attacker.figure, fight.defender.figure) if fight else ()


def _require_none(guardian: Guardian, fields: tuple[str, ...], problem: str) -> None:
    values = attrgetter(*fields)(guardian)
    if any(values):
        held = {field: value for field, value in zip(fields, values, strict=True) if value}
        require(not held, problem, guardian=guardian.name, **held)


@invariant("invariant.seats")
def each_seat_has_a_guardian_of_its_own(table: Table) -> None:
    state, options = table.state, table.options
    seats = [each.seat for each in state.guardians]
    require(seats == [*range(options.seats + options.bot_count)], "wrong seats", seats=seats)
    bots = [each.seat for each in state.guardians if each.role == "bot"]
    require(bots == seats[options.seats :], "the Bots come after the players", bots=bots)
    colours = [each.name for each in state.guardians]
    sheets = [each.sheet for each in state.guardians[: options.seats]]
    if state.phase == "setup" or not any(colours):
        colours, sheets = [*filter(None, colours)], [*filter(None, sheets)]
    own_colours = set(colours).intersection(COLOURS)
    own_sheets = set(sheets).intersection(table.content.guardians)
    require(len(colours) == len(own_colours), "each has a colour of its own", colours=colours)
    require(len(sheets) == len(own_sheets), "each has a sheet of its own", sheets=sheets)
    if bots and colours:
        require(colours[0] == SOLO_COLOUR, "the solo player is grey", colour=colours[0])


@invariant("invariant.seats")
def guardians_stand_on_the_map(table: Table) -> None:
    """The dead are lifted off it until their battle has scored its kills."""
    fighting = _in_battle(table)
    for each in table.state.guardians:
        if each.name and not each.zone and each.name not in fighting and table.result is None:
            has_left = each.role in ("absorbed", "eliminated")
            require(has_left, "it is off the map", guardian=each.name, role=each.role)


@invariant("invariant.bots")
def bots_have_a_level_and_no_player_board(table: Table) -> None:
    for each in table.state.guardians:
        levels = LEVELS if each.role == "bot" else LEVELS[:1]
        require(each.level in levels, "the wrong level", guardian=each.name, level=each.level)
        if each.role == "bot":
            _require_none(each, _NOT_OF_BOTS, "a Bot has no player board")


@invariant("invariant.guardian-supplies")
def tracks_are_in_range(table: Table) -> None:
    fighting = _in_battle(table)
    for each in table.state.guardians:
        require(each.deaths >= 0, "too few deaths", guardian=each.name, deaths=each.deaths)
        limits: dict[str, tuple[int, int]] = dict.fromkeys(
            STATS, (1, table.content.player_board.stat_limit)
        )
        if each.role == "player":
            limits["harm_supply"] = (each.name not in fighting, each.health)
            limits["mana"] = (0, each.witchcraft)
            limits["ap"] = (0, table.content.tracks.action_points)
        for track, (least, most) in limits.items() if each.sheet else ():
            value = getattr(each, track)
            require(least <= value <= most, "off its track", guardian=each.name, **{track: value})


@invariant("invariant.coins-relics")
def coins_and_relics_are_capped(table: Table) -> None:
    most = table.content.numbers.relic_limit + (table.asking == "give_up_relic")
    for each in table.state.guardians:
        require(
            0 <= each.coins <= table.content.numbers.coin_limit,
            "Coins",
            guardian=each.name,
            coins=each.coins,
        )
        fit = len(each.relics) <= most and all(relic in RELICS for relic in each.relics)
        require(fit, "Relics", guardian=each.name, relics=each.relics)


@invariant("invariant.hand")
def hands_are_within_the_limit(table: Table) -> None:
    content, may_be_over = table.content, table.asking in ("deck", "discard")
    for each in table.state.guardians:
        held = len(each.hand)
        within = may_be_over or held <= hand_limit(table, each) or not supplies_in_hand(each)
        require(within, "too many cards", guardian=each.name, cards=held, wisdom=each.wisdom)
        for card in each.hand.items:
            deck = content.supplies if card.deck == STOCK else content.contamination
            require(card.card in deck, "not a card for a hand", guardian=each.name, card=card)


@invariant("invariant.quests-achievements")
def a_quest_is_single_and_marked(table: Table) -> None:
    quests, is_marking = table.content.quests, table.asking in ("mark_stat", "mark_relic")
    for each in table.state.guardians:
        held, marks = each.quest.items, (each.marked_stat, each.marked_relic)
        is_one = len(held) <= 1 and all(s.deck == "quests" and s.card in quests for s in held)
        require(is_one, "a player holds one Quest", guardian=each.name, cards=held)
        is_marked = (marks[0] in STATS or not marks[0]) and marks[1] in (*RELICS, None)
        if held and not is_marking:
            is_marked = is_marked and all(marks)
        require(is_marked, "a Quest marks a Stat and a Relic", guardian=each.name, marks=marks)
        if token := each.quest_token:
            shown = [quests[s.card].zone for s in held if s.seen_by < 0]
            require(shown == [token], "no declared Quest", guardian=each.name, quest_token=token)


@invariant("invariant.quests-achievements")
def achievements_are_few_and_count_their_own_deeds(table: Table) -> None:
    for each in table.state.guardians:
        cards = each.achievements
        require(
            len(cards) <= table.content.numbers.achievements_held,
            "too many",
            guardian=each.name,
            cards=cards,
        )
        for held in cards:
            card = table.content.achievements.get(held.card)
            fits = card and {line.needs for line in card.lines}.issuperset(held.deeds)
            require(fits, "no Order Achievement asks for this", guardian=each.name, held=held)


@invariant("invariant.quests-achievements", on=QuestMarked)
def marks_differ(t: Transition[QuestMarked]) -> None:
    was, now = (state.guardian(t.event.figure) for state in (t.before, t.after))
    require(was.marked_stat != now.marked_stat, "twice running", stat=now.marked_stat)
    require(was.marked_relic != now.marked_relic, "twice running", relic=now.marked_relic)


@invariant("invariant.equipment")
def equipment_fits(table: Table) -> None:
    for each in table.state.guardians:
        is_printed = each.slots == table.content.numbers.equipment_slots
        require(is_printed, "the board has other slots", guardian=each.name, slots=each.slots)
        require(free_slots(each) >= 0, "too few slots", guardian=each.name, worn=each.equipment)
        for held in each.equipment:
            is_equipment = held.card in table.content.members["equipment"]
            require(is_equipment and held.decay > 0, "not usable", guardian=each.name, held=held)


@invariant("invariant.spectre")
def there_is_one_spectre(table: Table) -> None:
    holders = {each.name: each for each in table.state.guardians if each.spectre}
    require(len(holders) <= 1, "two players control the Spectre", guardians=[*holders])
    for name, each in holders.items():
        is_held = 0 < each.spectre <= each.relics.count("lantern")
        require(is_held, "too few Lanterns", guardian=name, spectre=each.spectre, held=each.relics)


@invariant("invariant.traps")
def traps_are_few_and_legal(table: Table) -> None:
    for each in table.state.guardians:
        if traps := each.traps:
            legal = [zone for zone in traps if zone in table.content.trap_zones]
            require(
                len(traps) == len(legal) <= table.content.numbers.trap_tokens,
                "Traps",
                guardian=each.name,
                at=traps,
            )


@invariant("invariant.absorbed")
def the_absorbed_have_only_contamination(table: Table) -> None:
    state = table.state
    absorbed = [each.seat for each in state.guardians if each.role == "absorbed"]
    played = [(each.seat, each.level) for each in state.creatures if each.seat is not None]
    is_leader = len(absorbed) <= 1 and played == [(seat, "leader") for seat in absorbed]
    require(is_leader, "one player may be the Leader", absorbed=absorbed, creatures=played)
    for each in state.guardians:
        if each.role in ("absorbed", "eliminated"):
            _require_none(each, _LOST_WHEN_ABSORBED, "it has left the map")
            cards = each.hand.cards if each.role == "eliminated" else supplies_in_hand(each)
            kept = cards + allied_citadels(table, each)
            require(not kept, "it has left the map", guardian=each.name, kept=kept)
        if each.role == "eliminated":
            require(not table.asks(each.seat), f"{each.name} decides")
            require(each.name not in state.victors, f"{each.name} wins")
