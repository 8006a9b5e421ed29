"""Crypt Run: two thieves race down a crypt, and each may spring a hidden trap on the other."""

from functools import partial

from attrs import define, frozen

from tabletop_engine.core import (
    Action,
    Context,
    Deck,
    Event,
    Features,
    GameOptions,
    GameSpec,
    GameState,
    Phase,
    Position,
    Table,
    View,
    Zone,
    invariant,
    offer,
    only,
    require_same,
)

CARDS = ("pit",) * 3 + ("net",) * 3 + ("dust",) * 4
TRAPS = {"pit": 3, "net": 1}
"""How far each sends a thief back. Dust does nothing: it is a bluff."""


@frozen(kw_only=True)
class Options(GameOptions):
    depth: int = 12


@define(kw_only=True)
class State(GameState):
    deck: Deck
    hands: list[Zone]
    places: list[int]
    turn: int = 0


@frozen(eq=False)
class Run(Action):
    pass


@frozen(eq=False)
class Rummage(Action):
    pass


@frozen(eq=False)
class Spring(Action):
    trap: str


@define
class Ran(Event):
    says = "thief {seat} runs {steps}"
    seat: int
    steps: int


def take_turn(ctx: Context[State]) -> None:
    state = ctx.state
    seat, rival = state.turn, 1 - state.turn
    options = (Run(), Rummage()) if state.deck.can_draw() else (Run(),)
    if ctx.ask(seat, "action", options) is Rummage():
        state.deck.deal(ctx, state.hands[seat])
    else:
        (steps,) = ctx.roll()
        with ctx.event(Ran, seat, steps):
            state.places[seat] += steps
        if state.hands[rival]:  # asked even with only dust, or the silence would give it away
            offer(ctx, rival, "trap", lambda: traps_of(ctx, rival), private=True)
    if state.places[seat] >= ctx.options.depth:
        ctx.end("treasure", winners=[seat])
    state.turn = rival


def traps_of(ctx: Context[State], seat: int) -> dict[Action, partial[None]]:
    held = [card for card in ctx.state.hands[seat] if card in TRAPS]
    return {Spring(card): partial(spring, ctx, seat, card) for card in held}


def spring(ctx: Context[State], seat: int, trap: str) -> None:
    state = ctx.state
    state.hands[seat].remove(trap)
    state.deck.discard(trap)
    state.places[1 - seat] = max(0, state.places[1 - seat] - TRAPS[trap])


@invariant("cards-are-conserved")
def cards_are_conserved(table: Table[State]) -> None:
    deck, (first, second) = table.state.deck, table.state.hands
    require_same([*deck.cards, *deck.discards, *first, *second], CARDS, "cards")


def encode(view: View[State], features: Features) -> None:
    features.counts("hand", view.state.hands[view.seat], dict.fromkeys(CARDS), most=4)
    for seat in (0, 1):
        features.number("place", view.state.places[seat], view.options.depth)
        features.number("cards", len(view.state.hands[seat]), len(CARDS))


def evaluate(at: Position[State, None, Options]) -> list[float]:
    first, second = at.state.places
    lead = min(1.0, max(0.0, 0.5 + (first - second) / (2 * at.options.depth)))
    return [lead, 1 - lead]


GAME = GameSpec(
    name="crypt_run",
    title="Crypt Run",
    options=Options,
    variants=({}, {"depth": 20}),
    seats=lambda options: 2,
    new_state=lambda content, options: State(
        deck=Deck.of("crypt", CARDS), hands=[Zone(only(0)), Zone(only(1))], places=[0, 0]
    ),
    phases=[Phase("turn", take_turn, repeats=True)],
    decisions={"action": "Run, or rummage for a card?", "trap": "Spring a trap?"},
    endings={"treasure": "A thief reaches the treasure."},
    catalogue=lambda content, options: [Run(), Rummage(), *map(Spring, TRAPS)],
    events=[Ran],
    invariants=[cards_are_conserved],
    encode=encode,
    evaluate=evaluate,
)
