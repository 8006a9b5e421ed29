"""What must always hold. Each id is an entry of the ledger."""

from collections import Counter
from functools import lru_cache
from itertools import pairwise, starmap
from typing import Any, TypeAlias

from tabletop_engine.core import (
    PhasePlayed,
    Table,
    Transition,
    invariant,
    line,
    require,
    require_same,
)

from . import events as ev
from .actions import Heal, Resurrect
from .cards import ATTRIBUTES, MAX_LEVEL, Content
from .darkness import heart_size
from .geometry import FAR, Board, laid_out
from .items import can_equip, in_slot, meets_requirement
from .options import Options
from .queries import adjacent_accursed, board, miniatures_left, quest_of, seats_of, squares_of
from .quests import boxes, decks, halves_of
from .sheets import values, weight
from .state import (
    ANY_CARD,
    FACE_DOWN,
    FULL_FLAME,
    WARDEN,
    WHEEL,
    Accursed,
    Character,
    Layout,
    State,
)

Now: TypeAlias = Table[State, Content, Options]
Change: TypeAlias = Transition[State, Any]


def _made(table: Now) -> list[Accursed]:
    return [each for each in table.state.party if each.sheet and each.status != "lost"]


def _delving(table: Now) -> bool:
    state = table.state
    return state.place == "quest" and not state.dungeon.outcome and table.result is None


def _characters(table: Now) -> list[Character]:
    return [*_made(table), *table.state.dungeon.monsters]


def _deciding(table: Now, *kinds: str) -> bool:
    return table.decision is not None and table.decision.kind in kinds


@invariant("invariant.wounds-in-range")
def wounds_are_in_range(table: Now) -> None:
    for each in _characters(table):
        dead = isinstance(each, Accursed) and each.status == "dead"
        require(0 <= each.wounds < values(table, each)["health"] + dead, f"{each.id}'s Wounds")


@invariant("invariant.one-per-square")
def one_character_to_a_square(table: Now) -> None:
    if _delving(table):
        dungeon = table.state.dungeon
        figures: list[Character] = [*table.state.living, *dungeon.monsters, *dungeon.bystanders]
        squares = [square for each in figures for square in squares_of(each)]
        require(len(squares) == len(set(squares)), "two characters share a square")
        require(board(table).walkable.issuperset(squares), "a character is off the floor")
        for each in dungeon.monsters:
            large = "large" in table.content.monsters[each.kind].keywords
            require(each.size == 1 + large, f"{each.id} has the wrong size")


@invariant("invariant.map-connected")
def the_map_is_connected(table: Now) -> None:
    layout = table.state.dungeon.layout
    if layout.tiles:
        require(not _map_fault(table.content, layout), _map_fault(table.content, layout))


@lru_cache(maxsize=64)
def _map_fault(content: Content, layout: Layout) -> str:
    squares = [square for each in layout.tiles for square in laid_out(content, each).ground]
    squares += [square for each in layout.archways for square in each.squares]
    if len(squares) != len(set(squares)):
        return "tiles or Archways overlap"
    ground = Board(content, layout)
    walked = ground.reach(ground.floors[0][0], FAR)
    return "" if len(walked) == len(ground.walkable) else "a tile is cut off"


@invariant("invariant.dungeon-cards-conserved")
def dungeon_cards_are_conserved(table: Now) -> None:
    dungeon = table.state.dungeon
    if _delving(table):
        lying = [half for pile in (*dungeon.piles.values(), dungeon.set_aside) for half in pile]
        for number, cards in enumerate(halves_of(quest_of(table))):
            deck = dungeon.halves[number]
            require_same(deck.pool + deck.discards, cards, deck.name)
            require(lying.count(number) == len(deck), f"the piles do not hold the {deck.name}")


@invariant("invariant.quest-room-reachable")
def the_quest_room_can_be_reached(table: Now) -> None:
    dungeon = table.state.dungeon
    laying = _deciding(table, "entrance", "exit", "first_pile", "dm_trigger", "dm_square")
    if _delving(table) and not quest_of(table).drawing and not laying:
        unexplored = [n for n, each in enumerate(dungeon.layout.archways) if each.beyond is None]
        require(all(dungeon.piles.get(n) for n in unexplored), "an Archway has no card")
        waiting = [c for deck in dungeon.halves for c in deck.pool if c != ANY_CARD]
        if any(table.content.room_cards[card].quest_room for card in waiting):
            require(not dungeon.set_aside, "the Quest Room may have been set aside")


def _owned(state: State) -> list[str]:
    return [item for each in state.party for item in each.equipped + each.inventory]


@invariant("invariant.cards-conserved")
def cards_are_conserved(table: Now) -> None:
    state, content = table.state, table.content
    dungeon = state.dungeon
    about = [*_owned(state), *state.out_of_game, *state.in_hand]
    for deck in (state.loot, state.rare_loot):
        box = content.item_decks[deck.name]
        found = deck.pool + deck.discards + [card for card in about if card in box]
        require_same(found, [*box, *(c for c in state.copies if c in box)], deck.name)
    if _delving(table):
        about = [*state.in_hand, *dungeon.fought]
        about += [each.what for each in dungeon.events + dungeon.fixtures]
        stock = boxes(table)
        for deck in (dungeon.event_deck, dungeon.encounter_deck, dungeon.boss_deck):
            cards = stock[deck.name]
            found = deck.pool + deck.discards + [card for card in about if card in cards]
            require_same(found, cards, deck.name)


@invariant("invariant.chests-conserved")
def chests_are_conserved(table: Now) -> None:
    if _delving(table):
        pool, chests = table.state.dungeon.chest_pool, table.state.dungeon.chests
        face_up = [each.what for each in chests if each.what != FACE_DOWN]
        require_same(pool.pool + pool.discards + face_up, boxes(table)["chests"], "Chests")
        require(len(chests) - len(face_up) <= len(pool.pool + pool.discards), "too many Chests")


@invariant("invariant.combat-flag")
def trophies_are_held_only_in_a_fight(table: Now) -> None:
    dungeon = table.state.dungeon
    if _delving(table):
        require(dungeon.fighting or not dungeon.monsters, "there are Monsters but no fight")
        held = any(each.trophies for each in table.state.party)
        require(dungeon.fighting or not held, "a trophy is held Out of Combat")
        if _deciding(table, "prepare", "next_turn", "movement", "attack"):
            require(dungeon.fighting == bool(dungeon.monsters), "the fight's rewards are unpaid")


@invariant("invariant.miniature-supply")
def monsters_have_miniatures(table: Now) -> None:
    for each in table.state.dungeon.monsters:
        require(miniatures_left(table, each.kind) >= 0, f"too many {each.kind}")


@invariant("invariant.darkness-in-range")
def darkness_is_in_range(table: Now) -> None:
    dungeon = table.state.dungeon
    require(1 <= dungeon.marker.value <= WHEEL and 0 <= dungeon.darkness <= 6, "off the Wheel")


@invariant("invariant.heart-uses")
def the_heart_has_its_uses(table: Now) -> None:
    require(0 <= table.state.dungeon.heart <= heart_size(table) <= 6, "the Heart's Uses")


@invariant("invariant.heart-bearer")
def someone_living_bears_the_heart(table: Now) -> None:
    if _delving(table) and not _deciding(table, "bearer"):
        require(table.state.dungeon.bearer in seats_of(table.state.living), "nobody bears it")


@invariant("invariant.leader-constant", on=PhasePlayed)
def the_leader_stays(change: Change) -> None:
    if change.event.name == "round":
        require(change.before.leader == change.after.leader, "the Group Leader changed")


@invariant("invariant.stamina-conserved", on=PhasePlayed)
def stamina_is_conserved(change: Change) -> None:
    if change.event.name in ("round", "turn"):
        for was, now in zip(change.before.party, change.after.party, strict=True):
            same = was.stamina + was.spent_stamina == now.stamina + now.spent_stamina
            require(same and min(now.stamina, now.spent_stamina) >= 0, f"{now.id}'s Stamina")


@invariant("invariant.source-and-faith")
def source_and_faith_are_apart(table: Now) -> None:
    for each in _made(table):
        if table.content.accursed[each.sheet].faithful:
            capped = each.status == "dead" or each.faith <= 2 * values(table, each)["charisma"]
            require(not each.source and each.faith >= 0 and capped, f"{each.id}'s Faith")
        else:
            require(each.source >= 0 and not (each.faith or each.miracles), f"{each.id}'s Source")


@invariant("invariant.weight-limit")
def nobody_carries_too_much(table: Now) -> None:
    for each in _made(table):
        if each.status == "alive" and not _deciding(table, "discard"):
            have, load = values(table, each), weight(table, each.equipped + each.inventory)
            require(load <= 10 + have["strength"], f"{each.id} is overweight")
            require(len(each.belt) <= have["belt"], f"{each.id}'s Belt is too full")


@invariant("invariant.equipment-legal")
def equipment_is_legal(table: Now) -> None:
    cards = table.content.items
    for each in _made(table):
        hands = in_slot(table, each, "hand")
        require(sum(1 + ("two_hands" in cards[i].keywords) for i in hands) <= 2, "too few hands")
        slots = Counter(cards[item].slot for item in each.equipped if item not in hands)
        require(max(slots.values(), default=0) <= 1, f"{each.id} has two items in a Slot")
        for item in each.equipped if each.status == "alive" else ():
            legal = can_equip(table, each, item) and meets_requirement(table, each, item, True)
            require(legal, f"{each.id} cannot have {item} Equipped")


@invariant("invariant.conditions-bounded")
def conditions_are_bounded(table: Now) -> None:
    for each in _characters(table):
        have = values(table, each)
        dead = isinstance(each, Accursed) and each.status == "dead"
        require(0 <= each.fire <= FULL_FLAME, f"{each.id}'s Fire token")
        for name, held in (
            ("ignited", each.fire),
            ("poisoned", each.poison),
            ("prone", each.prone),
        ):
            require(not (held and (dead or have[f"immune_{name}"] > 0)), f"{each.id} is {name}")


@invariant("invariant.injuries-and-sanity")
def those_in_the_game_are_whole_enough(table: Now) -> None:
    for each in _made(table):
        have = values(table, each)
        require(
            len(each.injuries) <= 3 and each.insanity < 2 * have["sanity"], f"{each.id} is lost"
        )
        require(have["distressed"] == (each.insanity >= have["sanity"]), f"{each.id}'s Distress")


@invariant("invariant.never-negative")
def nothing_is_negative(table: Now) -> None:
    for each in _made(table):
        scores = [values(table, each)[name] for name in ATTRIBUTES]
        require(min(each.souls, each.crowns, each.insanity, each.poison, *scores) >= 0, each.id)


@invariant("invariant.round-loot-even")
def round_loot_is_even(table: Now) -> None:
    if _delving(table):
        counts = [each.round_loot for each in table.state.present]
        require(max(counts) - min(counts) <= 1, f"Round Loot stands at {counts}")


@invariant("invariant.once-per-round", on=PhasePlayed)
def a_round_has_each_thing_once(change: Change) -> None:
    if change.event.name == "round":
        rolls, turns = change.inside(ev.DarknessRolled), change.inside(ev.TurnBegan)
        require(len(rolls) == 1 or (change.cut_short and not rolls), "not one Darkness Roll")
        require(len(change.inside(ev.Explored)) <= 1, "two Explores")
        require(len({turn.who for turn in turns}) == len(turns), "someone had two turns")


@invariant("invariant.turn-budget", on=PhasePlayed)
def a_turn_keeps_to_its_budget(change: Change) -> None:
    if change.event.name == "turn":
        used = [e for e in change.inside(ev.Used) if e.power in change.content.consumables]
        attacked = any(e.attacker.startswith("accursed") for e in change.inside(ev.Attacked))
        require(len(used) <= 1, "two Consumables")
        require(attacked + len(change.inside(ev.Searched)) <= 1, "two uses of the Attack Phase")
        kinds = [
            type(e)
            for e in change.children
            if isinstance(e, (ev.Attacked, ev.Searched))
            or (isinstance(e, ev.Moved) and e.how == "move" and e.figure.startswith("accursed"))
        ]
        require(all(b is not ev.Moved or a is ev.Moved for a, b in pairwise(kinds)), "a late move")


@invariant("invariant.monster-target")
def monsters_target_the_adjacent(table: Now) -> None:
    for each in table.state.dungeon.monsters if _delving(table) else ():
        near = seats_of(adjacent_accursed(table, each))
        require(
            each.target in near if near else each.target is None,
            f"{each.id} Targets {each.target}, not {near}",
        )


@invariant("invariant.los-symmetric")
def sight_is_symmetric(table: Now) -> None:
    if _delving(table):
        squares = [each.square for each in (*table.state.living, *table.state.dungeon.monsters)]
        for a, b in pairwise(squares):
            ground = board(table)
            traced = [
                all(starmap(ground.grid.joins, pairwise(w))) for w in (line(a, b), line(b, a))
            ]
            require(traced[0] == traced[1] == ground.sees(a, b), f"between {a} and {b}")


@invariant("invariant.lost-stay-lost", on=PhasePlayed)
def the_lost_stay_lost(change: Change) -> None:
    new = [each.seat for each in change.inside(ev.Created)]
    for was, now in zip(change.before.party, change.after.party, strict=True):
        require(was.status != "lost" or now.status == "lost" or now.seat in new, "one came back")
    alive = any(each.status in ("alive", "escaped") for each in change.after.party)
    require(alive or change.cut_short, "play goes on with nobody alive")


@invariant("invariant.hidden-stays-hidden")
def nothing_hidden_has_an_order(table: Now) -> None:
    """Cards are drawn only when they are seen, so it is enough that no deck has an order."""
    state = table.state
    for deck in (*decks(state.dungeon), *state.dungeon.halves, state.loot, state.rare_loot):
        require(deck.pool == sorted(deck.pool) and not deck.top, f"{deck.name} has an order")


@invariant("invariant.always-a-move")
def there_is_always_a_move(table: Now) -> None:
    require(table.decision is None or table.decision.options, "nobody has a choice")


@invariant("invariant.journey-cards-conserved")
def journey_cards_are_conserved(table: Now) -> None:
    campaign = table.state.campaign
    deck = campaign.journey_deck
    require_same(
        [*deck.pool, *deck.discards, *campaign.other_terrain], table.content.journeys, "Journey"
    )
    require(0 <= campaign.days_left.value <= len(deck), "more cards are dealt than there are")


@invariant("invariant.dread-in-range")
def dread_is_in_range(table: Now) -> None:
    require(0 <= table.state.campaign.dread.value <= WARDEN, "off the Dread Wheel")


@invariant("invariant.reputation-in-range")
def reputation_is_in_range(table: Now) -> None:
    for each in table.state.campaign.settlements:
        require(all(-10 <= score <= 10 for score in each.reputation), each.name)


@invariant("invariant.special-locations", on=PhasePlayed)
def special_locations_stay(change: Change) -> None:
    before, after = change.before.campaign.settlements, change.after.campaign.settlements
    for was, now in zip(before, after, strict=False):
        require(now.specials[: len(was.specials)] == was.specials, f"{now.name} lost a Location")
    for each in after:
        most = change.content.settlements[each.kind].special_spaces
        require(len(set(each.specials)) == len(each.specials) <= most, f"{each.name}'s Locations")


@invariant("invariant.party-together")
def the_party_is_together(table: Now) -> None:
    state = table.state
    require(state.place == "settlement" or not state.campaign.inside, "someone was left in town")
    left = any(each.status == "escaped" for each in state.party) or state.dungeon.monsters
    require(state.place == "quest" or not left, "someone was left at the dungeon")


@invariant("invariant.calendar-forward", on=PhasePlayed)
def the_calendar_goes_forward(change: Change) -> None:
    days = change.after.campaign.day - change.before.campaign.day
    dated = change.event.name in ("quest", "journey_day", "settlement_day")
    if dated and change.options.campaign and not change.cut_short:
        require(days == 1, f"{change.event.name} took {days} days")
    require(days >= 0, "the calendar went back")


@invariant("invariant.health-after-severe")
def severe_wounds_leave_some_health(table: Now) -> None:
    for each in _made(table):
        require(values(table, each)["health"] >= 1 and each.fatigued in (0, 1), each.id)


@invariant("invariant.trade-conserves", on=ev.Traded)
def a_trade_conserves(change: Change) -> None:
    def goods(state: State) -> tuple[list[str], int, int]:
        things = sorted(_owned(state) + [thing for each in state.party for thing in each.belt])
        return things, sum(a.souls for a in state.party), sum(a.crowns for a in state.party)

    require(goods(change.before) == goods(change.after), "a trade made or lost something")


@invariant("invariant.unique-items")
def unique_items_are_unique(table: Now) -> None:
    for item, count in Counter(_owned(table.state) + list(table.state.copies)).items():
        require(count == 1 or "unique" not in table.content.items[item].keywords, f"two {item}")


@invariant("invariant.perks-distinct")
def perks_are_distinct(table: Now) -> None:
    for each in table.state.dungeon.monsters:
        require(len(set(each.perks)) == len(each.perks), f"{each.id} has a Perk twice")
        require(each.level >= 4 or not each.perks, f"{each.id} is too low for Perks")


@invariant("invariant.levels-and-skills")
def skills_follow_levels(table: Now) -> None:
    for each in _made(table):
        own = table.content.accursed[each.sheet].accursed_class
        require(
            len(each.skills) <= each.level <= MAX_LEVEL and each.level >= 1, f"{each.id}'s Level"
        )
        require(all(table.content.skills[s].accursed_class == own for s in each.skills), each.id)


@invariant("invariant.dm-has-no-accursed")
def the_dark_master_has_no_accursed(table: Now) -> None:
    decision, master = table.decision, table.options.players
    require(
        len(table.state.party) == master > table.state.leader, "the Dark Master is in the party"
    )
    if decision is not None and decision.seat == master:
        require(not any(isinstance(o, (Heal, Resurrect)) for o in decision.options), "the Heart")
        require(decision.kind not in ("movement", "attack", "defend", "prepare"), decision.kind)


@invariant("invariant.dm-cannot-touch-dread", on=PhasePlayed)
def only_dice_and_cards_move_the_dread_marker(change: Change) -> None:
    if change.event.name in ("journey_day", "settlement_day"):
        space = change.before.campaign.dread.value
        for each in change.inside(ev.DreadRolled):
            steps = each.dice[0] + change.after.campaign.dread_steps
            if each.dice[0] == each.dice[1] and not change.after.campaign.dread_steps:
                space = (space + steps - 1) % WARDEN + 1
            elif each.dice[0] == each.dice[1]:
                return  # a card changed the move, and may have done so between two rolls
        require(change.after.campaign.dread.value == space, "the Dread Marker moved by itself")


@invariant("invariant.dm-screen")
def the_screen_hides(table: Now) -> None:
    if screen := table.options.screen:
        seen = table.as_seen_by(0)
        dungeon, campaign = seen.dungeon, seen.campaign
        shown = {
            "decks": any(dungeon.piles.values()) or dungeon.event_deck.pool or dungeon.cards.pool,
            "darkness": dungeon.marker.value != 1,
            "journey": campaign.days_left.value != campaign.days_left.low,
            "dread": campaign.dread.value,
        }
        require(not any(shown[each] for each in screen), "a player sees behind the screen")
