"""What must always hold of the map, the tracks and the decks. Each id is an entry of the ledger."""

from collections import Counter

from tabletop_engine.core import (
    EVERYONE,
    HIDDEN,
    NOBODY,
    PhasePlayed,
    copies_of,
    invariant,
    only,
    require,
    require_a_choice,
    require_no_order,
    require_same,
)

from ..aliases import Table, Transition
from ..cards import COLOURS, FACE_UP_DECKS, HEART, LEVELS, STOCK, SUPPLIES, Content
from ..events import TurnBegan
from ..queries.guardians import allied_citadels
from ..queries.hands import cards_out, holds_supplies, supplies_in_hand
from ..state import CREATURE_NAMES, FOLLOWER_SPACES, MAX_POOLS, Arrival, FateRoll


def _require_conserved(table: Table, names: list[str]) -> None:
    state, content = table.state, table.content
    out = cards_out(table)
    unknown = [card for card in out if card not in content.deck_of]
    require(not unknown, "a card is not in the box", cards=unknown)
    for name in names:
        deck = state.decks[name]
        found = deck.with_discards + [card for card in out if content.deck_of[card] == name]
        require_same(found, content.decks[name], name)


@invariant("invariant.clock")
def the_clock_is_on_the_track(table: Table) -> None:
    state = table.state
    require(
        1 <= state.round <= table.content.numbers.rounds,
        "there is no such round",
        round=state.round,
    )
    echo_round = table.content.numbers.echo_round
    require(state.echo_round == echo_round, "the Echo icon has moved", round=state.echo_round)
    times: tuple[str, ...] = ("dawn", "nightfall")
    if "dawn" in state.phases:
        times = ("dawn",)
    elif "darkness" in state.phases or "nightfall_turns" in state.phases:
        times = ("nightfall",)
    require(state.time in times, "it is the wrong time", time=state.time, phase=state.phase)
    require(table.result or not state.victors, "the game is not over", victors=state.victors)
    require_a_choice(table)


@invariant("invariant.clock", on=PhasePlayed)
def time_runs_forwards(t: Transition[PhasePlayed]) -> None:
    require(t.after.round >= t.before.round, "the round went back", round=t.after.round)


@invariant("invariant.clock", phases=("dawn", "nightfall"))
def nobody_takes_two_turns(t: Transition[PhasePlayed]) -> None:
    turns = Counter(event.figure for event in t.inside(TurnBegan))
    require(max(turns.values(), default=0) <= 1, f"turns in one phase: {dict(turns)}")


@invariant("invariant.filaments")
def filaments_fit_their_buildings(table: Table) -> None:
    filaments = table.state.filaments
    require_same(filaments, table.content.buildings, "buildings")
    for building, count in filaments.items():
        require(
            0 <= count <= table.content.numbers.filament_limit,
            "Filaments",
            building=building,
            count=count,
        )
    fewest = min(filaments.values())
    require(
        fewest < table.content.numbers.filament_limit or table.result,
        "the Darkness has won",
        fewest=fewest,
    )


@invariant("invariant.creatures")
def creatures_have_minis(table: Table) -> None:
    creatures = table.state.creatures
    names = [each.name for each in creatures]
    require(len(names) == len(set(names) & set(CREATURE_NAMES)), f"the Creatures are {names}")
    for level, minis in table.content.tracks.minis.items():
        count = sum(each.level == level for each in creatures)
        require(count <= minis, "too few minis", level=level, creatures=count)
    for each in creatures:
        require(each.level in LEVELS, "there is no such level", creature=each)
        is_known = each.target in COLOURS or each.target in table.state.filaments
        require(is_known or not each.target, "there is no such target", creature=each)
        require(each.target in COLOURS or not each.lapsed, "only a Guardian dies", creature=each)


@invariant("invariant.one-figure-per-zone")
def figures_stand_alone(table: Table) -> None:
    state, content = table.state, table.content
    arriving = [scope.figure for scope in state.scopes if isinstance(scope, Arrival)]
    standing: dict[str, str] = {}
    for figure in state.figures:
        name, zone = figure.name, figure.zone
        require(zone in content.zones, "there is no such Zone", figure=name, zone=zone)
        if table.result is None and name not in arriving:
            require(zone in content.open_board, "nobody stays there", figure=name, zone=zone)
            first = standing.setdefault(zone, name)
            require(first == name, "figures share a Zone", figures=(first, name), zone=zone)


@invariant("invariant.pools")
def pools_are_few_and_apart(table: Table) -> None:
    pools = table.state.pools
    require(len(pools) == len(set(pools)) <= MAX_POOLS, "too many Pools", pools=pools)
    for zone in pools:
        require(zone in table.content.open_board, "no Pool can lie there", zone=zone)
    flipped, tokens = table.state.flipped, table.content.pool_tokens
    spare = Counter(copies_of(tokens.values()))
    fits = len(dict(flipped)) == len(flipped) and Counter(dict(flipped).values()) <= spare
    require(fits, "there are no such Pool tokens", flipped=flipped)


@invariant("invariant.hearts")
def hearts_are_conserved(table: Table) -> None:
    state = table.state
    off_track = state.bag.cards.count(HEART) + state.spent_tokens.count(HEART)
    require(
        state.hearts + off_track == table.content.numbers.rounds,
        f"{state.hearts} + {off_track} Hearts",
    )
    may_have_gone = "nightfall" in state.phases or table.result is not None
    in_step = state.round - 1 <= off_track <= state.round - 1 + may_have_gone
    require(in_step, "a Heart leaves each Nightfall", off_track=off_track, round=state.round)


@invariant("invariant.target-tokens")
def target_tokens_are_conserved(table: Table) -> None:
    state = table.state
    tokens = [*state.bag.cards, *state.spent_tokens, *(each.token for each in state.creatures)]
    require_same([t for t in tokens if t not in ("", HEART)], table.content.targets, "tokens")
    for each in state.creatures:
        may_hold = each.seat is None and each.token != HEART
        require(may_hold or not each.token, "it cannot hold this token", creature=each)


@invariant("invariant.target-tokens", on=PhasePlayed)
def no_token_returns_to_the_bag(t: Transition[PhasePlayed]) -> None:
    returned = set(t.after.bag.cards) - {HEART, *t.before.bag.cards}
    require(not returned, f"{returned} went back")


@invariant("invariant.supplies-cards")
def supplies_are_conserved(table: Table) -> None:
    state, content = table.state, table.content
    found = state.stock.cards + [card for card in cards_out(table) if card in content.supplies]
    for name in SUPPLIES:
        deck = state.decks[name]
        strays = [card for card in deck.with_discards if card not in content.members[name]]
        require(not strays, "a card is in the wrong deck", deck=name, cards=strays)
        found += deck.with_discards
    require_same(found, content.supplies, "Supplies")


@invariant("invariant.other-cards")
def other_cards_are_conserved(table: Table) -> None:
    state, content = table.state, table.content
    _require_conserved(table, [name for name in state.decks if name not in SUPPLIES])
    for card, deck in ((state.event, content.events), (state.map_event, content.map_events)):
        require(not card or card in deck, "the wrong kind of card lies face up", card=card)


@invariant("invariant.echo-events")
def echo_events_wait(table: Table) -> None:
    state = table.state
    if state.set_aside or not state.echo:
        require_same(state.set_aside, table.content.echo_events, "Events set aside")


@invariant("invariant.alliances")
def alliances_fit_their_tracks(table: Table) -> None:
    state = table.state
    for citadel, held in state.alliances.items():
        fits = (
            citadel in table.content.citadels
            and 1 <= held.points <= table.content.numbers.alliance_points
        )
        require(fits and 0 <= held.seat < len(state.guardians), f"{citadel}: {held}")
    for each in state.guardians:
        allies = allied_citadels(table, each)
        require(
            len(allies) <= table.content.numbers.alliance_limit,
            "too few Domes",
            guardian=each.name,
            allies=allies,
        )


@invariant("invariant.acolytes-moths")
def followers_fit(table: Table) -> None:
    state = table.state
    for each in state.guardians:
        fit = min(each.acolytes, each.moths) >= 0 and each.acolytes + each.moths <= FOLLOWER_SPACES
        require(
            fit and not (each.role == "bot" and each.moths),
            "the followers do not fit",
            guardian=each.name,
            acolytes=each.acolytes,
            moths=each.moths,
        )
    waiting, lost = state.waiting_acolytes, state.lost_acolytes
    on_tracks = set(waiting).intersection(table.content.citadels)
    require(len(waiting) == len(on_tracks), "a Citadel has one Acolyte", waiting=waiting)
    require(lost >= 0, "more Acolytes are in play than in the box", lost=lost)
    held = sum(each.acolytes for each in state.guardians)
    acolytes = held + len(waiting) + lost
    require(acolytes == len(table.content.citadels), f"there are {acolytes} Acolytes")


@invariant("invariant.doom-marker")
def the_marker_follows_the_moons(table: Table) -> None:
    state = table.state
    require(state.moons >= 0, "fewer than no Moons were rolled", moons=state.moons)
    space = (state.moons - 1) % len(table.content.tracks.doom) + 1 if state.moons else 0
    require(state.doom == space, f"it is on {state.doom} after {state.moons} Moons")


@invariant("invariant.play-order")
def the_play_order_is_complete(table: Table) -> None:
    state = table.state
    if state.play_order or state.phase not in ("setup", "first_order"):
        seated = [each.seat for each in state.guardians if each.role in ("player", "bot")]
        require(sorted(state.play_order) == seated, f"the Play Order is {state.play_order}")
    waiting = state.waiting
    in_order = set(waiting).intersection(state.play_order)
    require(len(waiting) == len(in_order), "a seat has no turn to wait for", waiting=waiting)


@invariant("invariant.hidden-information")
def no_view_shows_what_is_hidden(table: Table) -> None:
    require_no_order(table)
    state, face_up = table.state, FACE_UP_DECKS if table.options.face_up_decks else ()
    for deck in (*state.decks.values(), state.stock, state.bag):
        below = deck.top[deck.name in face_up :] + deck.bottom
        require(not any(card.seen_by for card in below), "a deck shows too much", cards=below)
    for each in state.guardians:
        backs = {card.deck for card in each.hand.items}
        require(backs <= {STOCK, "contamination"}, "a leak", guardian=each.name, backs=backs)
        viewers = (each.hand.seen_by, each.quest.seen_by)
        owner = NOBODY if each.role == "bot" else only(each.seat)
        require(viewers == (owner, owner), "a leak", guardian=each.name, seen_by=viewers)
        # Completing a Quest shows it before its Relic is searched for.
        shown = each.quest_token or state.find(FateRoll) or table.asking == "give_up_relic"
        for card in each.hand.items + ([] if shown else each.quest.items):
            is_shown_trap = (
                card.card in table.content.members["traps"] and table.content.other_triggers
            )
            was_seen = (face_up or is_shown_trap) and card.seen_by == EVERYONE
            require(was_seen or card.seen_by == owner, "a leak", guardian=each.name, card=card)
    if table.result is not None and table.options.seats > 1 and not face_up:
        seen = table.as_seen_by(0).guardians[1].hand
        kept = [each.card for each in seen.items if each.seen_by != EVERYONE]
        require(all(card == HIDDEN for card in kept), "a leak of another hand", cards=kept)


@invariant("invariant.hidden-information")
def every_clue_is_true(table: Table) -> None:
    for clue in table.state.clues:
        holders = [each for each in table.state.guardians if each.seat in clue.seats]
        count = sum(card in clue.cards for each in holders for card in (*each.hand, *each.quest))
        require(clue.least <= count <= clue.most, "a clue is false", clue=clue, held=count)


def check_caches(table: Table) -> None:
    """Compare the content's indexes, and the quick look at a hand, with a fresh calculation."""
    for index in ("members", "starting_decks", "stocked_decks", "played_at"):
        fresh = getattr(Content, index).func(table.content)
        require(getattr(table.content, index) == fresh, f"the index {index} is stale")
    for each in table.state.guardians:
        agree = holds_supplies(each) == bool(supplies_in_hand(each))
        require(agree, f"{each.name}'s hand is not sorted by its backs")
