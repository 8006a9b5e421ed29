"""What must hold of who the heroes are, and of the marks that they carry."""

from tabletop_engine.core import EVERYONE, invariant, only, require

from ..aliases import Table
from ..cards import ACTION_TYPES
from ..options import MAX_HEROES
from ..queries.table import is_enemy
from ..state import COMPLETE, Offer
from .identity import IDENTITY


@invariant("invariant.hero-identity")
def every_seat_has_a_hero_of_its_own(table: Table) -> None:
    state = table.state
    seats = [hero.seat for hero in state.heroes]
    require(seats == [*range(table.options.players)], "the seats are wrong", seats=seats)
    for field, section in IDENTITY.items():
        cards = [getattr(hero, field) for hero in state.heroes]
        if "setup" in state.phases:
            cards = [*filter(None, cards)]
        right = len(getattr(table.content, section).keys() & cards) == len(cards)
        require(right, "one is unknown or taken twice", **{section: cards})


@invariant("invariant.hero-progress")
def a_saga_has_six_steps(table: Table) -> None:
    for hero in table.state.heroes:
        seat, chapter, waiting = hero.seat, hero.chapter, hero.dawn_hp
        require(1 <= chapter <= COMPLETE, "there is no such chapter", seat=seat, chapter=chapter)
        most = hero.max_hp if hero.defeated else 0
        require(0 <= waiting <= most, "the wrong HP wait for Dawn", seat=seat, dawn_hp=waiting)


@invariant("invariant.hero-marks")
def a_heros_marks_name_what_is_there(table: Table) -> None:
    content = table.content
    for hero in table.state.heroes:
        seat, veiled, evaded = hero.seat, hero.veiled, hero.evaded
        in_play = len(set(veiled).intersection(hero.cards)) == len(veiled)
        require(in_play, "a card is veiled twice, or out of play", seat=seat, veiled=veiled)
        for kind in hero.typed_ap:
            require(kind in ACTION_TYPES, "an AP is for no Action", seat=seat, kind=kind)
        for attempt in hero.attempts:
            finale = content.finales.get(attempt.card)
            tests = (finale.attribute,) if finale else content.encounter_cards[attempt.card].tests
            require(attempt.attribute in tests, "no such Test", seat=seat, attempt=attempt)
        for card in evaded:
            here = table.state.encounters.get(card) == hero.location
            right = here and is_enemy(table, hero, card) and evaded.count(card) == 1
            require(right, "this cannot have been evaded", seat=seat, card=card)


@invariant("invariant.rumour-backs")
def rumours_have_their_backs(table: Table) -> None:
    content, closed = table.content, table.options.competitive
    for hero in table.state.heroes:
        seat, seen_by = hero.seat, hero.hand.seen_by
        due = only(seat) if closed else EVERYONE
        require(seen_by == due, "the wrong seats see a hand", seat=seat, seen_by=seen_by)
        for rumour in hero.hand.items:
            own_back = rumour.deck == content.deck_of[rumour.card]
            require(own_back, "a rumour has another deck's back", seat=seat, rumour=rumour)
            if rumour.seen_by != EVERYONE:
                seats = table.options.players + MAX_HEROES * bool(table.state.find(Offer))
                known = rumour.seen_by & due and 0 < rumour.seen_by < 1 << seats
                right = closed and known and rumour.card in content.rewards
                require(right, "the wrong seats know a rumour", seat=seat, rumour=rumour)
