"""What must always hold. Each id is an entry of the ledger."""

from collections import Counter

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
from ..cards import FACE_UP_DECKS, GOAL_ZONES, HEART, MAX_STAT, STATS, STOCK, SUPPLIES, Content
from ..events import QuestMarked, TurnBegan
from ..queries.guardians import allied_citadels, free_slots
from ..queries.hands import cards_out, holds_supplies, supplies_in_hand
from ..state import (
    ACHIEVEMENTS_HELD,
    CREATURE_NAMES,
    FOLLOWER_SPACES,
    MAX_ALLIANCE_POINTS,
    MAX_ALLIANCES,
    MAX_COINS,
    MAX_FILAMENTS,
    MAX_POOLS,
    MAX_RELICS,
    ROUNDS,
    TRAP_TOKENS,
    Arrival,
    Battle,
    Guardian,
)


def _players(table: Table) -> list[Guardian]:
    return [each for each in table.state.guardians if each.role == "player" and each.sheet]


def _in_mid_move(table: Table) -> bool:
    return any(isinstance(scope, (Arrival, Battle)) for scope in table.state.scopes)


def _require_conserved(table: Table, names: list[str]) -> None:
    state, content = table.state, table.content
    out = cards_out(table)
    require(all(card in content.deck_of for card in out), f"an unknown card is among {out}")
    for name in names:
        deck = state.decks[name]
        found = deck.with_discards + [card for card in out if content.deck_of[card] == name]
        require_same(found, content.decks[name], name)


@invariant("invariant.clock")
def the_clock_is_on_the_track(table: Table) -> None:
    require(1 <= table.state.round <= ROUNDS, f"it is round {table.state.round}")
    require_a_choice(table)


@invariant("invariant.clock", on=PhasePlayed)
def time_runs_forwards(t: Transition[PhasePlayed]) -> None:
    require(t.after.round >= t.before.round, "the round went back")


@invariant("invariant.clock", phases=("dawn", "nightfall"))
def nobody_takes_two_turns(t: Transition[PhasePlayed]) -> None:
    turns = Counter(event.figure for event in t.inside(TurnBegan))
    require(max(turns.values(), default=0) <= 1, f"turns in one phase: {dict(turns)}")


@invariant("invariant.filaments")
def filaments_fit_their_buildings(table: Table) -> None:
    filaments = table.state.filaments
    require_same(filaments, table.content.buildings, "buildings")
    require(all(0 <= n <= MAX_FILAMENTS for n in filaments.values()), f"Filaments: {filaments}")
    require(min(filaments.values()) < MAX_FILAMENTS or table.result, "the Darkness has won")


@invariant("invariant.creatures")
def creatures_have_minis(table: Table) -> None:
    creatures = table.state.creatures
    names = [each.name for each in creatures]
    require(len(names) == len(set(names) & set(CREATURE_NAMES)), f"the Creatures are {names}")
    for level, minis in table.content.tracks.minis.items():
        require(sum(each.level == level for each in creatures) <= minis, f"too many of {level}")


@invariant("invariant.one-figure-per-zone")
def figures_stand_alone(table: Table) -> None:
    if table.result is None and not _in_mid_move(table):
        zones = [figure.zone for figure in table.state.figures]
        require(len(zones) == len(set(zones)), f"figures share a Zone: {zones}")
        require(all(zone in table.content.open_board for zone in zones), f"figures are in {zones}")


@invariant("invariant.pools")
def pools_are_few_and_apart(table: Table) -> None:
    pools = table.state.pools
    require(len(pools) == len(set(pools)) <= MAX_POOLS, f"the Pools are in {pools}")
    require(not set(pools) & set(GOAL_ZONES), f"the Pools are in {pools}")


@invariant("invariant.hearts")
def hearts_are_conserved(table: Table) -> None:
    state = table.state
    off_track = state.bag.cards.count(HEART) + state.spent_tokens.count(HEART)
    require(state.hearts + off_track == ROUNDS, f"{state.hearts} + {off_track} Hearts")
    require(off_track in (state.round - 1, state.round), f"{off_track} Nightfall icons show")


@invariant("invariant.target-tokens")
def target_tokens_are_conserved(table: Table) -> None:
    state = table.state
    tokens = [*state.bag.cards, *state.spent_tokens, *(each.token for each in state.creatures)]
    require_same([t for t in tokens if t not in ("", HEART)], table.content.targets, "tokens")
    require(
        not any(c.token and c.seat is not None for c in state.creatures),
        "the absorbed player's Creature has a Target token",
    )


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
        require(
            all(content.deck_of.get(card) == name for card in deck.discards), f"{name}: a stray"
        )
        found += deck.with_discards
    require_same(found, content.supplies, "Supplies")


@invariant("invariant.other-cards")
def other_cards_are_conserved(table: Table) -> None:
    _require_conserved(table, [name for name in table.state.decks if name not in SUPPLIES])


@invariant("invariant.echo-events")
def echo_events_wait(table: Table) -> None:
    if not table.state.echo:
        require_same(table.state.set_aside, table.content.echo_events, "Events set aside")


@invariant("invariant.guardian-supplies")
def tracks_are_in_range(table: Table) -> None:
    least = 0 if _in_mid_move(table) else 1
    for each in _players(table):
        require(least <= each.harm_supply <= each.health, f"{each.name}: {each.harm_supply} Harm")
        require(0 <= each.mana <= each.witchcraft and each.ap >= 0, f"{each.name}: Mana or AP")
        require(all(1 <= getattr(each, s) <= MAX_STAT for s in STATS), f"{each.name}: a Stat")


@invariant("invariant.coins-relics")
def coins_and_relics_are_capped(table: Table) -> None:
    most = MAX_RELICS + (table.asking == "give_up_relic")
    for each in table.state.guardians:
        require(0 <= each.coins <= MAX_COINS, f"{each.name} has {each.coins} Coins")
        require(len(each.relics) <= most, f"{each.name} has {each.relics}")


@invariant("invariant.hand")
def hands_are_within_the_limit(table: Table) -> None:
    if table.asking not in ("deck", "discard"):
        for each in table.state.guardians:
            within = len(each.hand) <= each.wisdom or not supplies_in_hand(each)
            require(within, f"{each.name} holds {len(each.hand)} cards")


@invariant("invariant.quests-achievements")
def quests_and_achievements_are_few(table: Table) -> None:
    for each in table.state.guardians:
        few = len(each.quest) <= 1 and len(each.achievements) <= ACHIEVEMENTS_HELD
        require(few, f"{each.name} holds too many")
        if each.quest_token:
            shown = [table.content.quests[s.card].zone for s in each.quest.items if s.seen_by < 0]
            require(shown == [each.quest_token], f"{each.name}'s token marks no declared Quest")


@invariant("invariant.quests-achievements", on=QuestMarked)
def marks_differ(t: Transition[QuestMarked]) -> None:
    was, now = (state.guardian(t.event.figure) for state in (t.before, t.after))
    require(was.marked_stat != now.marked_stat, "the same Stat twice running")
    require(was.marked_relic != now.marked_relic, "the same Relic twice running")


@invariant("invariant.equipment")
def equipment_fits(table: Table) -> None:
    for each in table.state.guardians:
        require(free_slots(each) >= 0, f"{each.name} has too much Equipment")
        require(all(held.decay > 0 for held in each.equipment), f"{each.name}: no Decay left")


@invariant("invariant.spectre")
def there_is_one_spectre(table: Table) -> None:
    holders = [each for each in table.state.guardians if each.spectre]
    require(len(holders) <= 1, "two players control the Spectre")
    require(all(0 < g.spectre <= g.relics.count("lantern") for g in holders), "it lacks Lanterns")


@invariant("invariant.traps")
def traps_are_few_and_legal(table: Table) -> None:
    for each in table.state.guardians:
        legal = set(each.traps) & set(table.content.trap_zones)
        require(len(each.traps) == len(legal) <= TRAP_TOKENS, f"{each.name}'s Traps: {each.traps}")


@invariant("invariant.alliances")
def alliances_fit_their_tracks(table: Table) -> None:
    state = table.state
    for citadel, held in state.alliances.items():
        fits = citadel in table.content.citadels and 1 <= held.points <= MAX_ALLIANCE_POINTS
        require(fits and 0 <= held.seat < len(state.guardians), f"{citadel}: {held}")
    for each in state.guardians:
        require(len(allied_citadels(table, each)) <= MAX_ALLIANCES, f"{each.name} lacks Domes")


@invariant("invariant.acolytes-moths")
def followers_fit(table: Table) -> None:
    state = table.state
    for each in state.guardians:
        fit = min(each.acolytes, each.moths) >= 0 and each.acolytes + each.moths <= FOLLOWER_SPACES
        require(fit and not (each.role == "bot" and each.moths), f"{each.name}'s followers")
    held = sum(each.acolytes for each in state.guardians)
    acolytes = held + len(state.waiting_acolytes) + state.lost_acolytes
    require(acolytes == len(table.content.citadels), f"there are {acolytes} Acolytes")


@invariant("invariant.doom-marker")
def the_marker_follows_the_moons(table: Table) -> None:
    state = table.state
    space = (state.moons - 1) % len(table.content.tracks.doom) + 1 if state.moons else 0
    require(state.doom == space, f"it is on {state.doom} after {state.moons} Moons")


@invariant("invariant.absorbed")
def the_absorbed_have_nothing(table: Table) -> None:
    state = table.state
    absorbed = [each.seat for each in state.guardians if each.role == "absorbed"]
    leaders = [c.seat for c in state.creatures if c.seat is not None and c.level == "leader"]
    require(len(absorbed) <= 1 and absorbed == leaders, f"seats {absorbed} are absorbed")
    for each in state.guardians:
        if each.role in ("absorbed", "eliminated"):
            require(
                not (each.fame or each.zone or allied_citadels(table, each)),
                f"{each.name} has left the map, but keeps Fame, a Zone or an Alliance",
            )
        if each.role == "eliminated":
            require(not table.decision or table.decision.seat != each.seat, f"{each.name} decides")
            require(each.name not in state.victors, f"{each.name} wins")


@invariant("invariant.play-order")
def the_play_order_is_complete(table: Table) -> None:
    state = table.state
    if state.play_order:
        seated = [each.seat for each in state.guardians if each.role in ("player", "bot")]
        require(sorted(state.play_order) == seated, f"the Play Order is {state.play_order}")


@invariant("invariant.hidden-information")
def no_view_shows_what_is_hidden(table: Table) -> None:
    require_no_order(table)
    state, face_up = table.state, FACE_UP_DECKS if table.options.face_up_decks else ()
    for deck in (*state.decks.values(), state.stock, state.bag):
        below = deck.top[deck.name in face_up :] + deck.bottom
        require(not any(card.seen_by for card in below), f"{deck.name} shows too much")
    for each in state.guardians:
        backs = {card.deck for card in each.hand.items}
        require(backs <= {STOCK, "contamination"}, f"{each.name}'s cards show their decks")
        # Completing a Quest shows it before its Relic is searched for.
        shown = each.quest_token or table.asking in ("coins", "give_up_relic")
        for card in each.hand.items + ([] if shown else each.quest.items):
            require(card.seen_by == 1 << each.seat, f"others see a card of {each.name}")
    if table.result is not None and table.options.seats > 1:
        seen = table.as_seen_by(0).guardians[1].hand
        require(all(card == HIDDEN for card in seen), "a view shows another hand")


def check_caches(table: Table) -> None:
    """Compare the content's indexes, and the quick look at a hand, with a fresh calculation."""
    for index in ("members", "starting_decks", "stocked_decks", "played_at"):
        fresh = getattr(Content, index).func(table.content)
        require(getattr(table.content, index) == fresh, f"the index {index} is stale")
    for each in table.state.guardians:
        agree = holds_supplies(each) == bool(supplies_in_hand(each))
        require(agree, f"{each.name}'s hand is not sorted by its backs")
