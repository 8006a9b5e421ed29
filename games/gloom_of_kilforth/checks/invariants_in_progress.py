"""What must hold of a turn, an engagement, a Test, an offer or a bonus while it lasts."""

from collections import Counter
from typing import get_args

from tabletop_engine.core import invariant, require

from ..aliases import Table
from ..cards import ATTRIBUTES, card_with
from ..queries.deeds import tradable
from ..state import Engagement, Offer, Purpose, Roll, Turn
from .content import PERIODS


@invariant("invariant.turn-shape")
def a_turn_names_what_is_in_the_game(table: Table) -> None:
    state, content, seats = table.state, table.content, range(table.options.players)
    require(state.next_seat in seats, "no seat is next", next_seat=state.next_seat)
    inner = [scope for scope in state.scopes[1:] if isinstance(scope, Turn)]
    require(not inner, "a turn lies inside something else", turns=inner)
    if turn := state.turn:
        receivers = [seat for seat, _ in turn.received]
        for seat in (turn.seat, *turn.team, *turn.invited, *turn.idle_offers, *receivers):
            require(seat in seats, "a turn names no such seat", seat=seat, turn=turn)
        require(len(set(turn.team)) == len(turn.team), "a hero joins twice", team=turn.team)
        for card in turn.fresh:
            require(card in content.encounter_cards, "no such encounter was drawn", fresh=card)
        foe = turn.provoked
        known = not foe or foe in content.encounter_cards or state.ancient(foe)
        require(known, "no such foe is provoked", provoked=foe)


@invariant("invariant.engagement-shape")
def an_engagement_has_a_foe(table: Table) -> None:
    state = table.state
    if each := state.find(Engagement):
        known = each.foe in table.content.encounter_cards or state.ancient(each.foe)
        require(state.turn and known, "an engagement has no turn or no foe", foe=each.foe)
        require(each.surprise in ("", "hero", "foe"), "nobody's Surprise", surprise=each.surprise)
        counts = (each.round, each.health, each.damage, each.hits, *each.wounds)
        right = min(counts) >= 0 and each.health > 0 if each.in_battle else not any(counts)
        require(right, "a battle's counts are wrong", engagement=each)


@invariant("invariant.test-shape")
def a_test_is_a_heros(table: Table) -> None:
    for roll in table.state.scopes:
        if isinstance(roll, Roll):
            require(roll.seat in range(table.options.players), "no seat Tests", seat=roll.seat)
            known = roll.attribute in ATTRIBUTES and roll.purpose in get_args(Purpose)
            require(known, "no such Test", attribute=roll.attribute, purpose=roll.purpose)
            card = card_with(roll.against)
            require(not card or card in table.content.cards, "no such card", against=card)
            require(all(1 <= face <= 6 for face in roll.dice), "no such face", dice=roll.dice)
            require(roll.added >= roll.fated, "added successes are missing", roll=roll)


@invariant("invariant.offer-shape")
def an_offer_promises_what_there_is(table: Table) -> None:
    state, seats = table.state, range(table.options.players)
    if offer := state.find(Offer):
        giver, taker = offer.given.seat, offer.taken.seat
        right = giver == state.decider and taker != giver and taker in seats
        require(right, "the wrong seats exchange", giver=giver, taker=taker)
        for side in (offer.given, offer.taken):
            hero = state.heroes[side.seat]
            lacking = Counter(side.things) - Counter(tradable(table, hero))
            right = 0 <= side.gold <= hero.gold and not lacking
            require(right, "a hero promises what they lack", promised=side, gold=hero.gold)


@invariant("invariant.lasting-effects")
def what_lasts_will_end(table: Table) -> None:
    state = table.state
    for each in state.lasting:
        known = each.modifier.value in table.content.modifiers and each.until in PERIODS
        right = known and each.on.actor in range(table.options.players)
        require(right, "a bonus has no such value, hero or period", lasting=each)
    for use in state.uses:
        require(use.until in PERIODS, "a use counts for no such period", use=use)
