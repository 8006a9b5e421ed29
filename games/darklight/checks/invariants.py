"""What must always hold. Each id is an entry of the ledger."""

from collections import Counter
from functools import lru_cache
from itertools import pairwise, starmap
from typing import Any, TypeAlias

from tabletop_engine.core import (
    PhasePlayed,
    invariant,
    require,
    require_a_choice,
    require_no_order,
    require_same,
    squares_crossed,
    step,
    turned,
)

from .. import events as ev
from ..aliases import Table, Transition
from ..cards import ATTRIBUTES, Content
from ..queries.geometry import FAR, Board, laid_out
from ..queries.sheets import values, weight
from ..queries.table import (
    adjacent_accursed,
    board,
    cards_out,
    heart_size,
    in_the_game,
    miniatures_left,
    quest_of,
    seats_of,
    squares_of,
)
from ..rules.accursed.items import can_equip, in_slot, meets_requirement
from ..rules.setup import boxes, decks, halves_of
from ..state import ANY_CARD, FACE_DOWN, FULL_FLAME, WHEEL, Accursed, Character, Layout

Change: TypeAlias = Transition[Any]


def delving(table: Table) -> bool:
    state = table.state
    return state.place == "quest" and not state.dungeon.outcome and table.result is None


def _characters(table: Table) -> list[Character]:
    return [*in_the_game(table), *table.state.dungeon.monsters]


@invariant("invariant.wounds-in-range")
def wounds_are_in_range(table: Table) -> None:
    for each in _characters(table):
        dead = isinstance(each, Accursed) and each.status == "dead"
        health = values(table, each)["health"]
        require(
            0 <= each.wounds < health + dead,
            "Wounds out of range",
            who=each.id,
            wounds=each.wounds,
            health=health,
        )


@invariant("invariant.one-per-square")
def one_character_to_a_square(table: Table) -> None:
    if delving(table):
        dungeon = table.state.dungeon
        figures: list[Character] = [*table.state.living, *dungeon.monsters, *dungeon.bystanders]
        floor, taken = board(table).walkable, set()
        for figure in figures:
            for square in squares_of(figure):
                require(
                    square not in taken,
                    "two characters share a square",
                    who=figure.id,
                    square=square,
                )
                require(
                    square in floor, "a character is off the floor", who=figure.id, square=square
                )
                taken.add(square)
        for each in dungeon.monsters:
            large = "large" in table.content.monsters[each.kind].keywords
            require(each.size == 1 + large, f"{each.id} has the wrong size", size=each.size)


@invariant("invariant.map-connected")
def the_map_is_connected(table: Table) -> None:
    layout = table.state.dungeon.layout
    if layout.tiles:
        fault = _map_fault(table.content, layout)
        require(not fault, fault)


@lru_cache(maxsize=64)
def _map_fault(content: Content, layout: Layout) -> str:
    squares = [square for each in layout.tiles for square in laid_out(content, each).ground]
    squares += [square for each in layout.archways for square in each.squares]
    if len(squares) != len(set(squares)):
        return f"tiles or Archways overlap on {Counter(squares).most_common(1)[0][0]}"
    for way in layout.archways:
        floor, back = laid_out(content, layout.tiles[way.tile]).ground, turned(way.facing, 2)
        if not all(step(square, back) in floor for square in way.squares):
            return f"the Archway on {way.squares} does not touch tile {way.tile}"
    if astray := set(layout.blocked).difference(squares):
        return f"an obstacle is off the map at {min(astray)}"
    for placed in layout.tiles:
        for feature in content.room_cards[placed.card].features if placed.card else ():
            square = step(turned(feature.square, placed.quarters), placed.shift)
            if feature.blocks and not feature.hidden and square not in layout.blocked:
                return f"the {feature.id} on {square} blocks nothing"
    ground = Board(content, layout)
    walked = ground.reach(ground.floors[0][0], FAR)
    cut_off = ground.walkable.difference(walked)
    return f"a tile is cut off at {min(cut_off)}" if cut_off else ""


@invariant("invariant.dungeon-cards-conserved")
def dungeon_cards_are_conserved(table: Table) -> None:
    dungeon = table.state.dungeon
    if delving(table):
        lying = [half for pile in (*dungeon.piles.values(), dungeon.set_aside) for half in pile]
        for number, cards in enumerate(halves_of(quest_of(table))):
            deck = dungeon.halves[number]
            require_same(deck.with_discards, cards, deck.name)
            require(
                lying.count(number) == len(deck),
                f"the piles do not hold the {deck.name}",
                in_piles=lying.count(number),
                in_deck=len(deck),
            )


@invariant("invariant.quest-room-reachable")
def the_quest_room_can_be_reached(table: Table) -> None:
    dungeon = table.state.dungeon
    laying = table.asking in ("entrance", "exit", "first_pile", "dm_trigger", "dm_square")
    if delving(table) and not quest_of(table).drawing and not laying:
        for number, way in enumerate(dungeon.layout.archways):
            require(
                way.beyond is not None or dungeon.piles.get(number),
                "an Archway has no card",
                archway=number,
            )
        waiting = [c for deck in dungeon.halves for c in deck.pool if c != ANY_CARD]
        if any(table.content.room_cards[card].must_be_found for card in waiting):
            require(
                not dungeon.set_aside,
                "the Quest Room may have been set aside",
                set_aside=dungeon.set_aside,
            )


@invariant("invariant.cards-conserved")
def cards_are_conserved(table: Table) -> None:
    state, content = table.state, table.content
    dungeon = state.dungeon
    about = cards_out(table)
    for deck in (state.loot, state.rare_loot):
        box = content.item_decks[deck.name]
        found = deck.with_discards + [card for card in about if card in box]
        require_same(found, [*box, *(c for c in state.copies if c in box)], deck.name)
    if delving(table):
        about = [*state.in_hand, *dict.fromkeys(dungeon.fought)]
        about += [each.what for each in dungeon.events + dungeon.fixtures]
        stock = boxes(table)
        for deck in (dungeon.event_deck, dungeon.encounter_deck, dungeon.boss_deck):
            cards = stock[deck.name]
            found = deck.with_discards + [card for card in about if card in cards]
            require_same(found, cards, deck.name)


@invariant("invariant.chests-conserved")
def chests_are_conserved(table: Table) -> None:
    if delving(table):
        pool, chests = table.state.dungeon.chest_pool, table.state.dungeon.chests
        face_up = [each.what for each in chests if each.what != FACE_DOWN]
        require(set(face_up) <= {"locked"}, "an opened Chest stays on the map", face_up=face_up)
        require_same(pool.with_discards + face_up, boxes(table)["chests"], "Chests")
        require(
            len(chests) - len(face_up) <= len(pool.with_discards), "too many Chests", chests=chests
        )


@invariant("invariant.combat-flag")
def trophies_are_held_only_in_a_fight(table: Table) -> None:
    dungeon = table.state.dungeon
    if delving(table):
        require(
            dungeon.fighting or not dungeon.monsters,
            "there are Monsters but no fight",
            monsters=len(dungeon.monsters),
        )
        held = [each.id for each in table.state.party if each.trophies]
        require(dungeon.fighting or not held, "a trophy is held Out of Combat", by=held)
        if table.asking in ("prepare", "next_turn", "movement", "attack"):
            require(
                dungeon.fighting == bool(dungeon.monsters),
                "the fight's rewards are unpaid",
                asking=table.asking,
            )


@invariant("invariant.miniature-supply")
def monsters_have_miniatures(table: Table) -> None:
    for each in table.state.dungeon.monsters:
        left = miniatures_left(table, each.kind)
        require(left >= 0, f"too many {each.kind}", miniatures_left=left)


@invariant("invariant.darkness-in-range")
def darkness_is_in_range(table: Table) -> None:
    dungeon = table.state.dungeon
    require(
        1 <= dungeon.marker.value <= WHEEL and 0 <= dungeon.darkness <= 6,
        "off the Wheel",
        marker=dungeon.marker.value,
        darkness=dungeon.darkness,
    )


@invariant("invariant.heart-uses")
def the_heart_has_its_uses(table: Table) -> None:
    uses, most = table.state.dungeon.heart, heart_size(table)
    require(0 <= uses <= most <= 6, "the Heart's Uses are out of range", uses=uses, most=most)


@invariant("invariant.heart-bearer")
def someone_living_bears_the_heart(table: Table) -> None:
    if delving(table) and table.asking != "bearer":
        bearer, living = table.state.dungeon.bearer, seats_of(table.state.living)
        require(bearer in living, "nobody bears it", bearer=bearer, living=living)


@invariant("invariant.leader-constant", phases=("round",))
def the_leader_stays(t: Change) -> None:
    require(
        t.before.leader == t.after.leader,
        "the Group Leader changed",
        was=t.before.leader,
        now=t.after.leader,
    )


@invariant("invariant.stamina-conserved", phases=("round", "turn"))
def stamina_is_conserved(t: Change) -> None:
    for was, now in zip(t.before.party, t.after.party, strict=True):
        same = was.stamina + was.spent_stamina == now.stamina + now.spent_stamina
        require(
            same and min(now.stamina, now.spent_stamina) >= 0,
            f"{now.id}'s Stamina and spent Stamina",
            was=(was.stamina, was.spent_stamina),
            now=(now.stamina, now.spent_stamina),
        )


@invariant("invariant.source-and-faith")
def source_and_faith_are_apart(table: Table) -> None:
    for each in in_the_game(table):
        if table.content.accursed[each.sheet].faithful:
            capped = each.status == "dead" or each.faith <= 2 * values(table, each)["charisma"]
            require(
                not each.source and each.faith >= 0 and capped,
                f"{each.id}'s Faith",
                faith=each.faith,
                source=each.source,
            )
        else:
            require(
                each.source >= 0 and not (each.faith or each.miracles),
                f"{each.id}'s Source",
                source=each.source,
                faith=each.faith,
                miracles=each.miracles,
            )


@invariant("invariant.weight-limit")
def nobody_carries_too_much(table: Table) -> None:
    for each in in_the_game(table):
        if each.status == "alive" and table.asking != "discard":
            have, load = values(table, each), weight(table, each.equipped + each.inventory)
            # An Heirloom cannot be put down, however heavy a pack makes it.
            heirlooms = weight(table, in_slot(table, each, "heirloom"))
            require(
                load <= max(table.content.numbers.weight_limit + have["strength"], heirlooms),
                f"{each.id} is overweight",
                load=load,
                strength=have["strength"],
            )
            require(
                len(each.belt) <= have["belt"],
                f"{each.id}'s Belt is too full",
                belt=each.belt,
                room=have["belt"],
            )


@invariant("invariant.equipment-legal")
def equipment_is_legal(table: Table) -> None:
    cards = table.content.items
    for each in in_the_game(table):
        hands = in_slot(table, each, "hand")
        require(
            sum(1 + ("two_hands" in cards[i].keywords) for i in hands) <= 2,
            "too few hands",
            who=each.id,
            held=hands,
        )
        slots = Counter(cards[item].slot for item in each.equipped if item not in hands)
        del slots["censer"]
        require(
            max(slots.values(), default=0) <= 1,
            f"{each.id} has two items in a Slot",
            equipped=each.equipped,
        )
        for item in each.equipped if each.status == "alive" else ():
            legal = can_equip(table, each, item) and meets_requirement(table, each, item, True)
            require(legal, f"{each.id} cannot have {item} Equipped")


@invariant("invariant.conditions-bounded")
def conditions_are_bounded(table: Table) -> None:
    for each in _characters(table):
        have = values(table, each)
        dead = isinstance(each, Accursed) and each.status == "dead"
        require(0 <= each.fire <= FULL_FLAME, f"{each.id}'s Fire token", fire=each.fire)
        for name, held in (
            ("ignited", each.fire),
            ("poisoned", each.poison),
            ("prone", each.prone),
        ):
            require(
                not (held and (dead or have[f"immune_{name}"] > 0)),
                f"{each.id} is {name}",
                dead=dead,
            )


@invariant("invariant.injuries-and-sanity")
def those_in_the_game_are_whole_enough(table: Table) -> None:
    for each in in_the_game(table):
        have = values(table, each)
        require(
            len(each.injuries) < table.content.numbers.fatal_injuries
            and each.insanity < 2 * have["sanity"],
            f"{each.id} is lost",
            injuries=each.injuries,
            insanity=each.insanity,
            sanity=have["sanity"],
        )
        require(
            have["distressed"] == (each.insanity >= have["sanity"]),
            f"{each.id}'s Distress",
            insanity=each.insanity,
            distressed=have["distressed"],
        )


@invariant("invariant.never-negative")
def nothing_is_negative(table: Table) -> None:
    for each in in_the_game(table):
        scores = [values(table, each)[name] for name in ATTRIBUTES]
        require(
            min(each.souls, each.crowns, each.insanity, each.poison, *scores) >= 0,
            f"{each.id} has less than 0 of something",
            souls=each.souls,
            crowns=each.crowns,
            insanity=each.insanity,
            poison=each.poison,
            attributes=scores,
        )


@invariant("invariant.round-loot-even")
def round_loot_is_even(table: Table) -> None:
    if delving(table):
        counts = [each.round_loot for each in table.state.present]
        require(max(counts) - min(counts) <= 1, f"Round Loot stands at {counts}")


@invariant("invariant.once-per-round", phases=("round",))
def a_round_has_each_thing_once(t: Change) -> None:
    rolls, turns = t.inside(ev.DarknessRolled), t.inside(ev.TurnBegan)
    require(
        len(rolls) == 1 or (t.cut_short and not rolls), "not one Darkness Roll", rolls=len(rolls)
    )
    explored = [each.card for each in t.inside(ev.Explored)]
    require(len(explored) <= 1, "two Explores", cards=explored)
    order = [turn.figure for turn in turns]
    require(len(set(order)) == len(order), "someone had two turns", order=order)


@invariant("invariant.turn-budget", phases=("turn",))
def a_turn_keeps_to_its_budget(t: Change) -> None:
    used = [e.power for e in t.inside(ev.Used) if e.power in t.content.consumables]
    attacked = any(e.attacker.startswith("accursed") for e in t.inside(ev.Attacked))
    require(len(used) <= 1, "two Consumables", used=used)
    searched = [e.what for e in t.inside(ev.Searched)]
    require(
        attacked + len(searched) <= 1,
        "two uses of the Attack Phase",
        attacked=attacked,
        searched=searched,
    )
    kinds = [
        type(e)
        for e in t.children
        if isinstance(e, (ev.Attacked, ev.Searched))
        or (isinstance(e, ev.Moved) and e.how == "move" and e.figure.startswith("accursed"))
    ]
    require(
        all(b is not ev.Moved or a is ev.Moved for a, b in pairwise(kinds)),
        "a late move",
        order=[kind.__name__ for kind in kinds],
    )


@invariant("invariant.monster-target")
def monsters_target_the_adjacent(table: Table) -> None:
    for each in table.state.dungeon.monsters if delving(table) else ():
        near = seats_of(adjacent_accursed(table, each))
        require(
            each.target in near if near else each.target is None,
            f"{each.id} Targets {each.target}, not {near}",
        )


@invariant("invariant.los-symmetric")
def sight_is_symmetric(table: Table) -> None:
    if delving(table):
        squares = [each.square for each in (*table.state.living, *table.state.dungeon.monsters)]
        for a, b in pairwise(squares):
            ground = board(table)
            traced = [
                all(starmap(ground.grid.joins, pairwise(w)))
                for w in (squares_crossed(a, b), squares_crossed(b, a))
            ]
            require(
                traced[0] == traced[1] == ground.sees(a, b),
                f"sight differs between {a} and {b}",
                traced=traced,
            )


@invariant("invariant.lost-stay-lost", on=PhasePlayed)
def the_lost_stay_lost(t: Change) -> None:
    new = [each.seat for each in t.inside(ev.AccursedCreated)]
    for was, now in zip(t.before.party, t.after.party, strict=True):
        require(
            was.status != "lost" or now.status == "lost" or now.seat in new,
            "one came back",
            who=now.id,
            status=now.status,
        )
    party = [each.status for each in t.after.party]
    require(
        "alive" in party or "escaped" in party or t.cut_short,
        "play goes on with nobody alive",
        party=party,
    )


@invariant("invariant.hidden-stays-hidden")
def nothing_hidden_has_an_order(table: Table) -> None:
    """Cards are drawn only when they are seen, so it is enough that no deck has an order."""
    require_no_order(table)
    state = table.state
    for deck in (
        *decks(state.dungeon),
        *state.dungeon.halves,
        state.loot,
        state.rare_loot,
        state.campaign.journey_deck,
    ):
        require(not deck.top, f"the top of {deck.name} is drawn before it is seen")


@invariant("invariant.always-a-move")
def there_is_always_a_move(table: Table) -> None:
    require_a_choice(table)
