"""What must always hold of the components and the board. Each id is an entry of the ledger."""

from collections import Counter

from attrs import evolve

from tabletop_engine.core import (
    EVERYONE,
    HIDDEN,
    PhasePlayed,
    invariant,
    only,
    require,
    require_a_choice,
    require_no_order,
    require_same,
)

from ..aliases import Table, Transition
from ..cards import MONASTERY, RELIC
from ..events import (
    Acted,
    Activated,
    CombatDecided,
    Died,
    ItemMoved,
    RollSettled,
    TacticUsed,
    TurnBegan,
)
from ..queries.reach import holds
from ..queries.table import can_carry, items_out
from ..rules.powers import active_of_family


@invariant("invariant.blight-cap")
def at_most_four_blights(table: Table) -> None:
    for location, blights in table.state.blights.items():
        overrun = location == MONASTERY and table.ending == "overrun"
        most = table.content.numbers.most_blights + overrun
        require(len(blights) <= most, f"{location} has {len(blights)} blights")


@invariant("invariant.blight-conservation")
def blights_are_conserved(table: Table) -> None:
    state = table.state
    require(
        state.blights.keys() == table.content.locations.keys(),
        "the board has other locations",
        locations=list(state.blights),
    )
    require(
        state.stock.keys() == table.content.counters.keys(),
        "the Stock has other counters than the box",
        stock=state.stock,
    )
    placed = Counter(blight for blights in state.blights.values() for blight in blights)
    for blight in placed:
        require(blight in table.content.blights, "a blight is unknown", blight=blight)
    for blight, card in table.content.blights.items():
        _require_counters(blight, placed[blight], state.stock[blight], card.copies)


def _require_counters(kind: str, out: int, stock: int, box: int) -> None:
    adds_up = 0 <= stock == box - out
    require(adds_up, "counters do not add up", kind=kind, out=out, stock=stock, box=box)


@invariant("invariant.item-conservation")
def items_are_conserved(table: Table) -> None:
    content, out = table.content, Counter(items_out(table))
    for item in out:
        require(item in content.items or item in content.artifacts, "an item is unknown", item=item)
    for item, card in content.items.items():
        if item != RELIC:
            _require_counters(item, out[item], table.state.stock[item], card.copies)


@invariant("invariant.relic-conservation")
def relics_are_conserved(table: Table) -> None:
    sites = [place.id for place in table.content.locations.values() if place.relic]
    hidden = table.state.undiscovered
    require(len(set(hidden) & set(sites)) == len(hidden), f"relics lie hidden in {hidden}")
    found = items_out(table).count(RELIC)
    require(len(hidden) + found == len(sites), "a relic is lost or new", hidden=hidden, found=found)


@invariant("invariant.relic-conservation", on=PhasePlayed)
def relics_stay_discovered(t: Transition) -> None:
    again = set(t.after.undiscovered) - set(t.before.undiscovered)
    require(not again, "a relic was hidden again", at=sorted(again))


@invariant("invariant.relic-one-per-hero")
def one_relic_each(table: Table) -> None:
    for hero in table.state.heroes:
        require(hero.items.count(RELIC) <= 1, "a hero carries two relics", hero=hero.sheet)


@invariant("invariant.artifact-conservation")
def artifacts_are_conserved(table: Table) -> None:
    artifacts = table.content.artifacts
    found = [item for item in items_out(table) if item in artifacts]
    require_same(found + table.state.artifact_deck.cards, artifacts.keys(), "artifacts")


@invariant("invariant.event-conservation")
def events_are_conserved(table: Table) -> None:
    deck, content = table.state.event_deck, table.content
    require_same([*deck.with_discards, *table.state.drawn_events], content.event_deck, "events")
    renewals = [card for card in deck.discards if content.events[card].renews]
    require(not renewals, "a card that renews the deck is discarded", cards=renewals)


@invariant("invariant.map-conservation")
def map_cards_are_conserved(table: Table) -> None:
    state = table.state
    found = [*state.map_deck.with_discards, *state.drawn_maps, *state.hand]
    require_same(found, table.content.map_cards.keys(), "map cards")


@invariant("invariant.necromancer-hand")
def only_a_necromancer_player_has_a_hand(table: Table) -> None:
    hand, his_seat = table.state.hand, table.options.hero_seats
    most = table.content.numbers.necromancer_hand if table.options.necromancer_player else 0
    require(len(hand) <= most, "the hand is too big", cards=len(hand), most=most)
    require(hand.seen_by == only(his_seat), "the hand is another's", seen_by=hand.seen_by)
    for card in hand.items:  # a hero may have seen it on top of the deck, or all can tell it
        is_known = card.seen_by >> his_seat == 1 or card.seen_by == EVERYONE
        require(is_known, "the wrong seats know a card", seen_by=card.seen_by)


@invariant("invariant.power-conservation")
def powers_are_conserved(table: Table) -> None:
    state = table.state
    for hero in state.heroes:
        drawn = [card for card in state.drawn_powers if card in hero.own_cards]
        require_same(
            [*hero.powers, *hero.deck.cards, *drawn], hero.own_cards, f"{hero.sheet} powers"
        )
    in_play = [card for hero in state.heroes for card in hero.own_cards]
    require_same(in_play, table.content.powers.keys() & in_play, "powers in play")
    for card in state.drawn_powers:
        require(card in in_play, "a drawn power is from no hero's deck", power=card)


@invariant("invariant.power-conservation", on=PhasePlayed)
def powers_are_never_unlearned(t: Transition) -> None:
    dead = [event.seat for event in t.inside(Died)]
    for before, after in zip(t.before.heroes, t.after.heroes, strict=True):
        lost = [power for power in before.powers if power not in after.powers]
        require(before.seat in dead or not lost, "a power was lost", hero=before.sheet, powers=lost)


@invariant("invariant.exhausted-cards")
def exhausted_cards_are_in_play(table: Table) -> None:
    state = table.state
    for card in state.exhausted:
        if card in table.content.artifacts:
            in_play = card in items_out(table)
        else:
            in_play = any(card in hero.powers for hero in state.heroes)
        require(in_play, "an exhausted card is no learned power or found artifact", card=card)
        require(state.exhausted.count(card) == 1, "a card is exhausted twice", card=card)


@invariant("invariant.tracks-non-negative")
def tracks_are_not_negative(table: Table) -> None:
    for hero in table.state.heroes:
        require(hero.grace >= 0, "Grace is below 0", hero=hero.sheet, grace=hero.grace)
        require(hero.secrecy >= 0, "Secrecy is below 0", hero=hero.sheet, secrecy=hero.secrecy)


@invariant("invariant.darkness-range")
def darkness_is_on_its_track(table: Table) -> None:
    darkness = table.state.darkness
    require(0 <= darkness <= table.content.numbers.most_darkness, f"Darkness is {darkness}")


@invariant("invariant.necromancer-location")
def necromancer_is_outside_the_monastery(table: Table) -> None:
    where = table.state.necromancer
    require(where in table.content.necromancer_board, f"the Necromancer is in {where!r}")


@invariant("invariant.hero-seats")
def each_seat_has_its_own_hero(table: Table) -> None:
    heroes, content = table.state.heroes, table.content
    seats = [hero.seat for hero in heroes]
    require(seats == list(range(table.options.hero_seats)), f"the seats are {seats}")
    sheets = [hero.sheet for hero in heroes if hero.sheet]
    require(len(set(sheets) & content.heroes.keys()) == len(sheets), f"the heroes are {sheets}")
    for hero in heroes:
        placed = hero.location in content.locations if hero.sheet else not hero.location
        require(placed, f"seat {hero.seat} is in {hero.location!r}")


@invariant("invariant.replacements")
def only_a_death_empties_a_seat(table: Table) -> None:
    state = table.state
    setting_up = state.phase == "setup" or not state.appeared
    for hero in state.heroes:
        if not hero.sheet:
            require(hero.replacement or setting_up, "nobody died in an empty seat", seat=hero.seat)
            held = hero.powers + hero.items
            require(not held, "an empty seat holds cards", seat=hero.seat, cards=held)
        if hero.newcomer:
            require(hero.replacement, "a newcomer replaces nobody", seat=hero.seat)
            require(not hero.waiting, "a newcomer has a turn to come", seat=hero.seat)


@invariant("invariant.replacements")
def heroes_return_only_when_all_have_appeared(table: Table) -> None:
    appeared, box = table.state.appeared, table.content.heroes
    first = appeared[: len(box)]
    require(box.keys() >= set(appeared), "an unknown hero has appeared", appeared=appeared)
    require(len(set(first)) == len(first), "a hero came back too soon", appeared=appeared)
    for hero in table.state.heroes:
        require(not hero.sheet or hero.sheet in appeared, "a hero never appeared", hero=hero.sheet)


@invariant("invariant.turns-per-round")
def rounds_count_up(table: Table) -> None:
    require(table.state.round >= 0, "the round is below 0", round=table.state.round)


@invariant("invariant.turns-per-round", phases=["round"])
def one_turn_each_per_round(t: Transition) -> None:
    if not t.cut_short:
        require_same(
            [turn.seat for turn in t.inside(TurnBegan)], range(len(t.before.heroes)), "turns"
        )


@invariant("invariant.one-normal-action", phases=["turn", "necromancer"])
def one_action_per_turn(t: Transition) -> None:
    acted, turns = t.inside(Acted), [turn.seat for turn in t.inside(TurnBegan)]
    normal = [each.action for each in acted if not each.free]
    require(len(normal) <= 1, "two normal actions in a turn", actions=normal)
    for each in acted:
        require(each.seat in turns, "an action on another's turn", seat=each.seat, turns=turns)


@invariant("invariant.dice", on=RollSettled)
def rolls_have_real_dice(t: Transition[RollSettled]) -> None:
    dice = t.event.dice
    require(dice and all(1 <= face <= 6 for face in dice), f"a roll of {dice}")


@invariant("invariant.one-tactic", on=CombatDecided)
def one_tactic_per_combat(t: Transition) -> None:
    steps = t.cause.children if t.cause else ()
    tactics = [step.tactic for step in steps if isinstance(step, TacticUsed)]
    require(len(tactics) <= 1, "two tactics in a combat", tactics=tactics)


@invariant("invariant.one-oath")
def one_oath_at_a_time(table: Table) -> None:
    for hero in table.state.heroes:
        oaths = active_of_family(table, hero, "oath")
        require(len(oaths) <= 1, "a hero has two Oaths", hero=hero.sheet, oaths=oaths)


@invariant("invariant.one-target")
def active_powers_have_an_owner_and_a_target(table: Table) -> None:
    state = table.state
    sheets = [hero.sheet for hero in state.heroes if hero.sheet]
    for card, active in state.active.items():
        owned = active.seat in range(len(state.heroes)) and holds(state.heroes[active.seat], card)
        require(owned, "a power is active without its owner", power=card, seat=active.seat)
        target, blight = active.target, active.blight
        if blight:
            known = blight in table.content.blights and (not target or target in state.blights)
        else:
            known = target in state.blights or target in sheets
        require(known, "a power's target is unknown", power=card, target=target, blight=blight)


@invariant("invariant.one-target", on=Activated)
def sites_never_move(t: Transition[Activated]) -> None:
    is_site = t.content.power_cards[t.event.power].kind == "site"
    require(not (is_site and t.event.power in t.before.active), f"{t.event.power} moved")


@invariant("invariant.locked-items-stay")
def locked_items_are_carried(table: Table) -> None:
    for hero in table.state.heroes:
        for item in hero.locked:
            require(item in hero.items, "a locked item is not held", seat=hero.seat, item=item)
            require(item not in table.state.stock, "a basic item is locked", item=item)
            require(hero.locked.count(item) == 1, "an item is locked twice", item=item)


@invariant("invariant.locked-items-stay", on=ItemMoved)
def locked_items_do_not_move(t: Transition[ItemMoved]) -> None:
    givers = [hero for hero in t.before.heroes if hero.sheet == t.event.giver]
    require(not any(t.event.item in hero.locked for hero in givers), f"{t.event.item} was locked")


@invariant("invariant.lying-items")
def items_lie_only_where_nobody_can_carry_them(table: Table) -> None:
    for location, items in table.state.lying.items():
        require(location in table.content.necromancer_board, f"items lie in {location!r}")
        for hero in table.state.heroes_at(location):
            require(
                not any(can_carry(hero, item) for item in items), f"the {hero.sheet} left {items}"
            )


@invariant("invariant.unfinished-game")
def an_unfinished_game_can_go_on(table: Table) -> None:
    if table.result is None:
        relics, needed = table.state.relics_in_monastery, table.content.numbers.ritual_relics
        require(relics < needed, "the ritual's relics are in the Monastery", relics=relics)
        require_a_choice(table)


@invariant("invariant.finished-game")
def a_finished_game_shows_its_ending(table: Table) -> None:
    state = table.state
    if table.result is not None:
        require_a_choice(table)
    slayers = [h for h in state.heroes_at(state.necromancer) if RELIC in h.items]
    shown = {
        "slain": bool(slayers) and not state.blights[state.necromancer],
        "ritual": state.relics_in_monastery >= table.content.numbers.ritual_relics,
        "overrun": len(state.blights[MONASTERY]) > table.content.numbers.most_blights,
    }
    require(shown.get(table.ending, True), f"the table does not show {table.ending!r}")


@invariant("invariant.hidden-order")
def no_view_shows_what_is_hidden(table: Table) -> None:
    require_no_order(table)
    if table.options.necromancer_player:
        seen = table.as_seen_by(0).hand.items
        leaked = [each.card for each in seen if each.card != HIDDEN and not each.seen_by & 1]
        require(not leaked, "the Necromancer's hand leaks to the heroes", cards=leaked)


_INDEXES = (
    "modifiers", "triggers", "offers", "free_abilities", "riders", "combat_bonuses", "starters",
    "stoppers", "has_shared_powers",
)  # fmt: skip


def check_caches(table: Table) -> None:
    """The content's indexes and routes."""
    content = table.content
    fresh = evolve(content)
    for name in _INDEXES:
        require(getattr(content, name) == getattr(fresh, name), f"stale {name}")
    for start in content.necromancer_board:
        for board in ("board", "necromancer_board"):
            known, found = (getattr(each, board).distances(start) for each in (content, fresh))
            require(known == found, f"stale distances from {start}")
