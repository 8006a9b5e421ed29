"""A small card game that keeps the contract, and ways for it not to."""

import random

from attrs import Factory, define

from tabletop_engine.core import PASS, Phase, Zone, only
from tests.toys import Noted, Say, Toy, ask, toy_spec

_turns_ever = []


@define(kw_only=True)
class Table(Toy):
    played: list[list[str]] = Factory(lambda: [[], []])
    hands: list[Zone] = Factory(lambda: [Zone(only(0)), Zone(only(1))])


def spec(fault=""):
    def deal(ctx):
        if fault == "shared list":
            ctx.state.played = [[]] * 2
        for hand in ctx.state.hands * 2:
            card = ctx.state.deck.deal(ctx, hand)
            if fault == "leak in an event":
                ctx.emit(Noted, card)
            if fault == "leak in the state":
                ctx.state.notes.append(card)

    def turn(ctx):
        state = ctx.state
        seat = state.count % 2
        hand = state.hands[seat]
        armed = "a" in hand.cards
        ask(ctx, 1 - seat)
        if fault == "skipped after a roll":
            ctx.roll()
            if "a" in hand.cards:
                ask(ctx, seat)
        if fault == "secret in a local" and armed:
            state.notes.append("boom")
        if fault == "module state":
            _turns_ever.append(seat)
            state.notes.append(str(len(_turns_ever)))
        if fault == "global random":
            random.random()
        if fault == "set order":
            state.notes += list(set("abcdefgh"))

        def options():
            extra = {"twice listed": [PASS], "not in the catalogue": [Say("z")]}.get(fault, [])
            return [*(Say(card) for card in hand if card < "d"), PASS, *extra]

        skip = fault == "skipped question" and len(options()) == 1
        choice = PASS if skip else ctx.ask_private(seat, "say", options)
        if choice is not PASS and choice.word in hand.cards:
            hand.remove(choice.word)
            state.played[seat].append(choice.word)
        state.count += 1

    more = lambda ctx: ctx.state.count < 6 or fault == "never ends"  # noqa: E731
    turns = Phase("turn", turn, when=more, repeats=True)
    return toy_spec(deal, turns, name="cards", new_state=lambda content, options: Table())
