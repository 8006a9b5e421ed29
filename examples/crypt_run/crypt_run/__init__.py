"""Crypt Run: two thieves race down a crypt, and rummage for cards on the way."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Literal, TypeAlias

from attrs import define, frozen

from tabletop_engine import core
from tabletop_engine.core import Action, Binding, Deck, Zone

Who: TypeAlias = Literal["you", "rival"]


@frozen(kw_only=True)
class CryptCard(core.RulesCard):
    copies: core.Count


@frozen(slots=False)
class Content:
    cards: Mapping[str, CryptCard]  # read from content/cards.toml

    @core.content_index
    def rules(self) -> core.CardRules:
        return core.CardRules.of(self.cards.values())


@frozen(kw_only=True)
class Options(core.GameOptions):
    depth: int = 20


@define(kw_only=True)
class State(core.GameState):
    deck: Deck
    hands: list[Zone]
    places: list[int]
    turn: int = 0


Ctx: TypeAlias = core.Context[State, Content, Options]
Position: TypeAlias = core.Position[State, Content, Options]


@frozen(eq=False)
class Run(Action):
    pass


@frozen(eq=False)
class Rummage(Action):
    pass


@define
class Ran(core.Event):
    says = "thief {seat} runs {steps}"
    seat: int
    steps: int


def take_turn(ctx: Ctx) -> None:
    state, cards = ctx.state, ctx.content.rules
    seat, rival, hand = state.turn, 1 - state.turn, state.hands[state.turn]
    options = (Run(), Rummage()) if state.deck.can_draw() else (Run(),)
    if ctx.ask(seat, "action", options) is Rummage():
        cards.trigger(ctx, seat, "rummaged", face_up(hand))
        card = state.deck.deal(ctx, hand)
        if not any(ability.optional for ability in ctx.content.cards[card].abilities):
            hand.show(card)  # only reactions are kept hidden
        ctx.emit(core.Disclosed, "whether the card is a reaction")
    else:
        (roll,) = ctx.roll()
        steps = cards.value(ctx, seat, "steps", roll, face_up(hand))
        with ctx.event(Ran, seat, steps):
            state.places[seat] += steps
        core.open_window(ctx, rival, "rival_ran")
    if state.places[seat] >= ctx.options.depth:
        ctx.end("treasure", winners=[seat])
    state.turn = rival


def face_up(hand: Zone) -> list[str]:
    return [held.card for held in hand.items if held.seen_by == core.EVERYONE]


def reactions(ctx: Ctx, window: core.Window) -> core.Offers:
    return ctx.content.rules.offers(ctx, window.seat, window.moment, ctx.state.hands[window.seat])


def has_a_hidden_card(at: Position, window: core.Window) -> bool:
    hand = at.state.hands[window.seat]
    return len(face_up(hand)) < len(hand)


@frozen
class Shove(core.Targeted[int, State, Content, Options]):
    says = "move {who} by {steps}"
    who: Who
    steps: core.Signed

    def targets(self, at: Position, on: Binding) -> list[int]:
        return [on.actor if self.who == "you" else 1 - on.actor]

    def act(self, ctx: Ctx, seat: int, on: Binding) -> None:
        ctx.state.places[seat] = max(0, ctx.state.places[seat] + self.steps)


@frozen
class Discard(core.Cost[State, Content, Options]):
    says = "discard this card"

    def payable(self, at: Position, on: Binding) -> bool:
        return on.source in at.state.hands[on.actor]

    def pay(self, ctx: Ctx, on: Binding) -> None:
        ctx.state.deck.discard(ctx.state.hands[on.actor].remove(on.source).card)


def check_content(content: Content) -> Iterator[str]:
    return content.rules.problems(
        triggers=["rummaged"], windows=["rival_ran"], values=["steps"], periods=["turn"]
    )


def new_state(content: Content, options: Options) -> State:
    deck = Deck.of("crypt", core.copies_of(content.cards.values()))
    return State(deck=deck, hands=[Zone(core.only(0)), Zone(core.only(1))], places=[0, 0])


@core.invariant("cards-are-conserved")
def cards_are_conserved(table: core.Table[State, Content, Options]) -> None:
    deck, (first, second) = table.state.deck, table.state.hands
    box = core.copies_of(table.content.cards.values())
    core.require_same([*deck.with_discards, *first, *second], box, "cards")


def encode(view: core.View[State, Content, Options], features: core.Features) -> None:
    features.counts("hand", view.state.hands[view.seat], view.content.cards, most=4)
    for seat in (0, 1):
        features.number("place", view.state.places[seat], view.options.depth)
        features.number("cards", len(view.state.hands[seat]), 10)


def evaluate(at: Position) -> list[float]:
    first, second = at.state.places
    lead = min(1.0, max(0.0, 0.5 + (first - second) / (2 * at.options.depth)))
    return [lead, 1 - lead]


GAME: core.GameSpec[State, Content, Options] = core.GameSpec(
    name="crypt_run",
    title="Crypt Run",
    folder=Path(__file__).parent,
    content=Content,
    check_content=check_content,
    vocabulary=[Shove, Discard],
    options=Options,
    variants=({}, {"depth": 30}),
    seats=lambda options: 2,
    new_state=new_state,
    phases=[core.Phase("turn", take_turn, repeats=True)],
    free_moves=core.FreeMoves(offers=reactions, is_secret=has_a_hidden_card),
    decisions={
        "action": "Run, or rummage for a card?",
        "rival_ran": "Play a card on your rival?",
        "order": "Which card works next?",
    },
    endings={"treasure": "A thief reaches the treasure."},
    catalogue=lambda content, options: [Run(), Rummage(), *content.rules.actions()],
    events=[Ran],
    invariants=[cards_are_conserved],
    encode=encode,
    evaluate=evaluate,
)
