"""The quiet table, and making an arranged one whole again."""

from tabletop_engine.core import EVERYONE, NOBODY, Secret, named_first

from ..aliases import Table
from ..cards import COLOURS, FACE_UP_DECKS, HEART, RELICS, STATS, STOCK, SUPPLIES, Content
from ..options import SOLO_COLOUR
from ..queries.hands import cards_out
from ..queries.zones import temple_of
from ..rules.setup import take_sheet
from ..state import Guardian, State


def quiet(table: Table) -> None:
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


def tidy(table: Table) -> None:
    """Make the decks, the tracks and the player boards agree with what was arranged."""
    state, content = table.state, table.content
    state.clues = ()
    for guardian in state.guardians:
        _tidy_board(guardian)
    seated = [each.seat for each in state.guardians if each.role in ("player", "bot")]
    state.play_order = tuple(seat for seat in state.play_order or seated if seat in seated)
    state.waiting = tuple(seat for seat in state.waiting if seat in seated)
    if begun := state.phases[1:-1]:
        state.time = "nightfall" if "nightfall" in begun else "dawn"
    if state.round > state.echo_round:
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


def _tidy_board(guardian: Guardian) -> None:
    if guardian.role in ("absorbed", "eliminated"):
        guardian.ap = guardian.mana = guardian.harm_supply = 0
    if guardian.quest:
        guardian.marked_stat = guardian.marked_stat or STATS[0]
        guardian.marked_relic = guardian.marked_relic or RELICS[0]
    if guardian.quest_token:
        guardian.quest.reveal()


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
    in_bag, rounds = state.bag.cards.count(HEART), content.numbers.rounds
    tonight = "darkness" in state.phases[:-1] or "night" in state.phases or in_bag >= state.round
    if tonight or state.hearts != rounds - state.round:
        state.hearts = rounds - state.round + (not tonight)
    targets = [token for token in state.spent_tokens if token != HEART]
    if state.spent_tokens.count(HEART) != rounds - state.hearts - in_bag:
        state.spent_tokens = (*targets, *[HEART] * (rounds - state.hearts - in_bag))
    on_map = [each.token for each in state.creatures]
    state.bag.restock([*content.targets, *[HEART] * in_bag], targets + on_map)
