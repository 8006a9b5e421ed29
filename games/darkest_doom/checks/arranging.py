"""Setting up a table for a test. The helpers change the state that `arrange` is given."""

from collections.abc import Sequence

from tabletop_engine.core import (
    EVERYONE,
    NOBODY,
    Arranging,
    Chooser,
    Deck,
    Secret,
    SetupError,
    named_first,
    set_fields,
)

from ..aliases import Table
from ..cards import (
    COLOURS,
    FACE_UP_DECKS,
    HEART,
    LEVELS,
    MAX_STAT,
    RELICS,
    STATS,
    STOCK,
    SUPPLIES,
    Content,
    Level,
)
from ..options import SOLO_COLOUR
from ..queries.creatures import free_minis
from ..queries.guardians import allied_citadels
from ..queries.hands import cards_out
from ..queries.zones import temple_of, without_figures
from ..rules.setup import take_sheet
from ..state import (
    CREATURE_NAMES,
    ECHO_ROUND,
    MAX_ALLIANCE_POINTS,
    MAX_ALLIANCES,
    MAX_COINS,
    MAX_FILAMENTS,
    MAX_POOLS,
    MAX_RELICS,
    ROUNDS,
    TRAP_TOKENS,
    Alliance,
    Creature,
    Equipped,
    Guardian,
    State,
)


def place_guardian(state: State, at: str = "", *, seat: int = 0, **fields: object) -> Guardian:
    """Move a Guardian and set any of its fields. A Stat fills its supply, unless that is set."""
    guardian = state.guardians[seat]
    guardian.zone = at or guardian.zone
    for stat, supply in (("health", "harm_supply"), ("witchcraft", "mana")):
        if stat in fields:
            fields.setdefault(supply, fields[stat])
    return set_fields(guardian, **fields)


def give_cards(state: State, *cards: str, seat: int = 0) -> None:
    """Put Supplies ("reaper#1") and Contamination in a hand, or a Quest on a player board."""
    guardian = state.guardians[seat]
    for card in cards:
        deck = _deck_with(state, card).name
        (guardian.quest if deck == "quests" else guardian.hand).add(deck, card)


def stack_deck(state: State, *cards: str) -> None:
    """Make these the next cards of their decks, or the next tokens from the bag."""
    for card in reversed(cards):
        deck = state.bag if card == HEART else _deck_with(state, card)
        others = [each for each in deck.top if each.card != card or card == HEART]
        deck.top = (Secret(deck.name, card, NOBODY), *others)


def place_creature(state: State, level: Level, at: str, **fields: object) -> Creature:
    """Put the next Creature on the map, and set any of its fields, such as `token`."""
    free = [name for name in CREATURE_NAMES if state.figure(name) is None]
    if not free:
        raise SetupError(f"The map holds at most {len(CREATURE_NAMES)} Creatures.")
    state.creatures.append(set_fields(Creature(free[0], at, level), **fields))
    return state.creatures[-1]


def make_absorbed(state: State, at: str, *, seat: int = 0) -> Creature:
    """Make a player the Leader of the Hunt."""
    place_guardian(state, seat=seat, role="absorbed", zone="", ap=0, mana=0, harm_supply=0)
    return place_creature(state, "leader", at, seat=seat)


def _deck_with(state: State, card: str) -> Deck:
    for deck in (*state.decks.values(), state.stock, state.bag):
        if card in deck.cards:
            return state.stock if deck.name in SUPPLIES else deck
    raise LookupError(f"no deck has {card!r}. Copies of Supplies cards are named like 'reaper#1'.")


def _quiet(table: Table) -> None:
    """Guardians with full AP and no Coins or cards, in their Temples and in seat order."""
    state, content, options = table.state, table.content, table.options
    colours = named_first(options.colours or [SOLO_COLOUR] * bool(options.bot_count), COLOURS)
    sheets = named_first(options.guardians, content.guardians)
    for guardian in state.guardians:
        guardian.name = colours[guardian.seat]
        guardian.zone = temple_of(table, guardian)
        if guardian.role == "player":
            take_sheet(guardian, content.guardians[sheets[guardian.seat]])
            guardian.ap = content.tracks.action_points
    state.play_order = state.waiting = tuple(range(len(state.guardians)))


def _tidy(table: Table) -> None:
    state, content = table.state, table.content
    seated = [each.seat for each in state.guardians if each.role in ("player", "bot")]
    state.play_order = tuple(seat for seat in state.play_order if seat in seated)
    state.waiting = tuple(seat for seat in state.waiting if seat in seated)
    if state.phases[1:]:
        state.time = "nightfall" if "nightfall" in state.phases else "dawn"
    if state.round > ECHO_ROUND:
        state.set_aside = ()
    if any(each.role == "absorbed" for each in state.guardians):
        state.resolving = (content.leader_card,)
    if not state.moons or (state.moons - state.doom) % len(content.tracks.doom):
        state.moons = state.doom
    held = sum(each.acolytes for each in state.guardians)
    state.waiting_acolytes = state.waiting_acolytes[: max(0, len(content.citadels) - held)]
    state.lost_acolytes = len(content.citadels) - held - len(state.waiting_acolytes)
    _tidy_bag(state, content)
    out = cards_out(table)
    _tidy_supplies(table, out)
    for name, deck in state.decks.items():
        if name in SUPPLIES:
            continue
        deck.top = tuple(Secret(name, s.card, NOBODY) for s in deck.top if s.card not in out)
        deck.top = tuple(s for s in deck.top if s.card not in deck.discards)
        deck.restock(content.decks[name], out)
        if table.options.face_up_decks and name in FACE_UP_DECKS and len(deck):
            card = deck.top[0].card if deck.top else deck.pool.pop(0)
            deck.top = (Secret(name, card, EVERYONE), *deck.top[1:])


def _tidy_supplies(table: Table, out: list[str]) -> None:
    """Cards that were stacked on the stock go on top of their own decks."""
    stock, content = table.state.stock, table.content
    stacked, stock.top, placed = stock.top, (), list(out)
    for name in SUPPLIES:
        deck, own = table.state.decks[name], content.decks[name]
        placed += deck.discards
        wanted = dict.fromkeys(each.card for each in stacked + deck.top)
        top = [card for card in wanted if card in own and card not in placed]
        face_up = table.options.face_up_decks
        if face_up and not top:
            top = sorted(card for card in own if card not in placed)[:1]
        deck.top = tuple(
            [Secret(STOCK, c, EVERYONE if face_up and c == top[0] else NOBODY) for c in top]
        )
        placed += top
    stock.restock(content.supplies, placed)


def _tidy_bag(state: State, content: Content) -> None:
    """Hearts that left the track in earlier rounds and are not in the bag count as spent."""
    in_bag = state.bag.cards.count(HEART)
    tonight = "darkness" in state.phases or "night" in state.phases or in_bag >= state.round
    if tonight or state.hearts != ROUNDS - state.round:
        state.hearts = ROUNDS - state.round + (not tonight)
    targets = [token for token in state.spent_tokens if token != HEART]
    if state.spent_tokens.count(HEART) != ROUNDS - state.hearts - in_bag:
        state.spent_tokens = (*targets, *[HEART] * (ROUNDS - state.hearts - in_bag))
    on_map = [each.token for each in state.creatures]
    state.bag.restock([*content.targets, *[HEART] * in_bag], targets + on_map)


def _scatter(table: Table, choose: Chooser) -> None:
    state, content = table.state, table.content
    zones = list(content.trap_zones)
    state.round = choose(range(1, ROUNDS + 1))
    state.doom = choose(range(len(content.tracks.doom) + 1))
    state.pools = _some(choose, zones, MAX_POOLS)
    for number, building in enumerate(content.buildings):
        state.filaments[building] = choose(range(MAX_FILAMENTS + bool(number)))
    for guardian in state.guardians:
        guardian.zone = choose([guardian.zone, *without_figures(table, zones)])
        guardian.fame = choose([*range(9), -1, -3])
        if guardian.role == "player":
            _scatter_player(table, guardian, choose)
    for _ in range(choose(range(len(CREATURE_NAMES) + 1))):
        if levels := [level for level in LEVELS if free_minis(table, level)]:
            zone = choose(without_figures(table, zones))
            place_creature(state, choose(levels), zone)
    for citadel in content.citadels:
        allies = [g for g in state.guardians if len(allied_citadels(table, g)) < MAX_ALLIANCES]
        if points := choose(range(MAX_ALLIANCE_POINTS + 1)):
            state.alliances[citadel] = Alliance(choose(allies).seat, points)


def _scatter_player(table: Table, guardian: Guardian, choose: Chooser) -> None:
    state, content = table.state, table.content

    def left(*decks: str) -> list[str]:
        out = cards_out(table)
        return [card for deck in decks for card in content.decks[deck] if card not in out]

    for stat in STATS:
        setattr(guardian, stat, choose(range(getattr(guardian, stat), MAX_STAT + 1)))
    guardian.harm_supply = choose(range(guardian.health, 0, -1))
    guardian.coins, guardian.moths = choose(range(MAX_COINS + 1)), choose(range(3))
    guardian.relics = tuple(sorted(choose(RELICS) for _ in range(choose(range(MAX_RELICS + 1)))))
    guardian.traps = _some(choose, content.trap_zones, TRAP_TOKENS)
    guardian.equipment = tuple(Equipped(card, 1) for card in _some(choose, left("equipment"), 2))
    give_cards(state, *_some(choose, left(*SUPPLIES), guardian.wisdom), seat=guardian.seat)
    give_cards(state, *_some(choose, left("quests"), 1), seat=guardian.seat)
    if guardian.quest:
        guardian.marked_stat, guardian.marked_relic = choose(STATS), choose(RELICS)


def _some(choose: Chooser, items: Sequence[str], most: int) -> tuple[str, ...]:
    return tuple(dict.fromkeys(choose(items) for _ in range(choose(range(most + 1))) if items))


ARRANGING = Arranging(quiet=_quiet, at="round", tidy=_tidy, scatter=_scatter)
