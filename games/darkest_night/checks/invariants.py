"""What must always hold. Each id is an entry of the ledger."""

from collections import Counter
from typing import get_args

from attrs import evolve

from tabletop_engine.core import (
    HIDDEN,
    PhasePlayed,
    invariant,
    require,
    require_a_choice,
    require_no_order,
    require_same,
)

from ..aliases import Table, Transition
from ..cards import MONASTERY, RELIC, Moment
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
from ..queries.abilities import has_card_at_hand, uses_at
from ..queries.reach import holds
from ..queries.table import can_carry, items_out
from ..rules.powers import active_of_family
from ..state import MAX_BLIGHTS, MAX_DARKNESS, RITUAL_RELICS


@invariant("invariant.blight-cap")
def at_most_four_blights(table: Table) -> None:
    for location, blights in table.state.blights.items():
        overrun = location == MONASTERY and table.ending == "overrun"
        require(len(blights) <= MAX_BLIGHTS + overrun, f"{location} has {len(blights)} blights")


@invariant("invariant.blight-conservation")
def blights_are_conserved(table: Table) -> None:
    state = table.state
    require(state.blights.keys() == table.content.locations.keys(), "the board has other locations")
    placed = Counter(blight for blights in state.blights.values() for blight in blights)
    require(placed.keys() <= table.content.blights.keys(), f"unknown blight among {list(placed)}")
    for blight, card in table.content.blights.items():
        require(0 <= state.stock[blight] == card.copies - placed[blight], f"{blight} counters")


@invariant("invariant.item-conservation")
def items_are_conserved(table: Table) -> None:
    content, out = table.content, Counter(items_out(table))
    require(
        all(i in content.items or i in content.artifacts for i in out),
        f"unknown item in {list(out)}",
    )
    for item, card in content.items.items():
        if item != RELIC:
            require(0 <= table.state.stock[item] == card.copies - out[item], f"{item} counters")


@invariant("invariant.relic-conservation")
def relics_are_conserved(table: Table) -> None:
    sites = [place.id for place in table.content.locations.values() if place.relic]
    hidden = table.state.undiscovered
    require(len(set(hidden) & set(sites)) == len(hidden), f"relics lie hidden in {hidden}")
    require(len(hidden) + items_out(table).count(RELIC) == len(sites), "a relic is lost or new")


@invariant("invariant.relic-conservation", on=PhasePlayed)
def relics_stay_discovered(t: Transition) -> None:
    require(set(t.after.undiscovered) <= set(t.before.undiscovered), "a relic was hidden again")


@invariant("invariant.relic-one-per-hero")
def one_relic_each(table: Table) -> None:
    for hero in table.state.heroes:
        require(hero.items.count(RELIC) <= 1, f"the {hero.sheet} carries two relics")


@invariant("invariant.artifact-conservation")
def artifacts_are_conserved(table: Table) -> None:
    artifacts = table.content.artifacts
    found = [item for item in items_out(table) if item in artifacts]
    require_same(found + table.state.artifact_deck.cards, artifacts.keys(), "artifacts")


@invariant("invariant.event-conservation")
def events_are_conserved(table: Table) -> None:
    deck, content = table.state.event_deck, table.content
    require_same([*deck.with_discards, *table.state.drawn_events], content.event_deck, "events")
    require(not any(content.events[card].renews for card in deck.discards), "Renewal is discarded")


@invariant("invariant.map-conservation")
def map_cards_are_conserved(table: Table) -> None:
    state = table.state
    found = [*state.map_deck.with_discards, *state.drawn_maps, *state.hand]
    require_same(found, table.content.map_cards.keys(), "map cards")


@invariant("invariant.power-conservation")
def powers_are_conserved(table: Table) -> None:
    state = table.state
    for hero in state.heroes:
        drawn = [card for card in state.drawn_powers if card in hero.own_cards]
        require_same(
            [*hero.powers, *hero.deck.cards, *drawn], hero.own_cards, f"{hero.sheet} powers"
        )
    in_play = [card for hero in state.heroes for card in hero.own_cards]
    require(
        len(set(in_play) & table.content.powers.keys()) == len(in_play),
        "a power is unknown or doubled",
    )


@invariant("invariant.power-conservation", on=PhasePlayed)
def powers_are_never_unlearned(t: Transition) -> None:
    dead = [event.seat for event in t.inside(Died)]
    for before, after in zip(t.before.heroes, t.after.heroes, strict=True):
        kept = before.seat in dead or set(before.powers) <= set(after.powers)
        require(kept, f"the {before.sheet} lost a power")


@invariant("invariant.tracks-non-negative")
def tracks_are_not_negative(table: Table) -> None:
    for hero in table.state.heroes:
        require(min(hero.grace, hero.secrecy) >= 0, f"a track of the {hero.sheet} is below 0")


@invariant("invariant.darkness-range")
def darkness_is_on_its_track(table: Table) -> None:
    require(0 <= table.state.darkness <= MAX_DARKNESS, f"Darkness is {table.state.darkness}")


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


@invariant("invariant.turns-per-round", phases=["round"])
def one_turn_each_per_round(t: Transition) -> None:
    if not t.cut_short:
        require_same(
            [turn.seat for turn in t.inside(TurnBegan)], range(len(t.before.heroes)), "turns"
        )


@invariant("invariant.one-normal-action", phases=["turn", "necromancer"])
def one_action_per_turn(t: Transition) -> None:
    acted, turns = t.inside(Acted), [turn.seat for turn in t.inside(TurnBegan)]
    require(sum(not action.free for action in acted) <= 1, "two normal actions in a turn")
    require(all(action.seat in turns for action in acted), "an action on another's turn")


@invariant("invariant.dice", on=RollSettled)
def rolls_have_real_dice(t: Transition[RollSettled]) -> None:
    dice = t.event.dice
    require(dice and all(1 <= face <= 6 for face in dice), f"a roll of {dice}")


@invariant("invariant.one-tactic", on=CombatDecided)
def one_tactic_per_combat(t: Transition) -> None:
    steps = t.cause.children if t.cause else ()
    require(sum(isinstance(step, TacticUsed) for step in steps) <= 1, "two tactics in a combat")


@invariant("invariant.one-oath")
def one_oath_at_a_time(table: Table) -> None:
    for hero in table.state.heroes:
        require(len(active_of_family(table, hero, "oath")) <= 1, f"the {hero.sheet} has two Oaths")


@invariant("invariant.one-target")
def active_powers_have_an_owner_and_a_target(table: Table) -> None:
    state = table.state
    known = ("", *state.blights, *(hero.sheet for hero in state.heroes))
    for card, active in state.active.items():
        owned = active.seat in range(len(state.heroes)) and holds(state.heroes[active.seat], card)
        require(owned, f"{card} is active without its owner")
        require(active.target in known, f"{card} is active on {active.target!r}")


@invariant("invariant.one-target", on=Activated)
def sites_never_move(t: Transition[Activated]) -> None:
    is_site = t.content.power_cards[t.event.power].kind == "site"
    require(not (is_site and t.event.power in t.before.active), f"{t.event.power} moved")


@invariant("invariant.locked-items-stay")
def locked_items_are_carried(table: Table) -> None:
    for hero in table.state.heroes:
        require(
            set(hero.locked) <= set(hero.items), f"seat {hero.seat} locks what it does not hold"
        )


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
        require(
            table.state.relics_in_monastery < RITUAL_RELICS, "three relics are in the Monastery"
        )
        require_a_choice(table)


@invariant("invariant.finished-game")
def a_finished_game_shows_its_ending(table: Table) -> None:
    state = table.state
    if table.result is not None:
        require_a_choice(table)
    slayers = [h for h in state.heroes_at(state.necromancer) if RELIC in h.items]
    shown = {
        "slain": bool(slayers) and not state.blights[state.necromancer],
        "ritual": state.relics_in_monastery >= RITUAL_RELICS,
        "overrun": len(state.blights[MONASTERY]) > MAX_BLIGHTS,
    }
    require(shown.get(table.ending, True), f"the table does not show {table.ending!r}")


@invariant("invariant.hidden-order")
def no_view_shows_what_is_hidden(table: Table) -> None:
    require_no_order(table)
    if table.options.necromancer_player:
        seen = table.as_seen_by(0).hand.items
        require(
            all(each.card == HIDDEN or each.seen_by & 1 for each in seen), "heroes see the hand"
        )


_INDEXES = (
    "modifiers", "triggers", "offers", "free_abilities", "askers", "riders", "combat_bonuses",
    "starters", "stoppers", "free_cards", "has_shared_powers",
)  # fmt: skip


def check_caches(table: Table) -> None:
    """The content's indexes and routes, and the quick tests that spare a look-up."""
    state, content = table.state, table.content
    fresh = evolve(content)
    for name in _INDEXES:
        require(getattr(content, name) == getattr(fresh, name), f"stale {name}")
    for start in content.necromancer_board:
        for board in ("board", "necromancer_board"):
            known, found = (getattr(each, board).distances(start) for each in (content, fresh))
            require(known == found, f"stale distances from {start}")
    for hero in filter(lambda hero: hero.sheet, state.heroes):
        for moment in get_args(Moment):
            passed_by = not has_card_at_hand(table, hero, moment) and uses_at(table, hero, moment)
            require(not passed_by, f"an ability at {moment} is passed by")
