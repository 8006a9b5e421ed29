"""Tiny games, made on the spot from a rule or two."""

from attrs import Factory, define, frozen

import tabletop_engine as tt
from tabletop_engine.core import (
    ADD_ACTIONS,
    Action,
    Concealed,
    Deck,
    Event,
    GameSpec,
    GameState,
    Phase,
    Scope,
    Zone,
    only,
)


@frozen(eq=False)
class Say(Action):
    word: str


@define
class Noted(Event):
    says = "noted {what}"
    what: str


@define
class Fight(Scope):
    bonus: int = 0


@define(kw_only=True)
class Toy(GameState):
    notes: list[str] = Factory(list)
    count: int = 0
    deck: Deck = Factory(lambda: Deck.of("deck", "abcdef"))
    hands: list[Zone] = Factory(lambda: [Zone(only(0)), Zone(only(1))])
    timer: Concealed = Factory(lambda: Concealed(0, 0, 9))


YES, NO = Say("yes"), Say("no")


def ask(ctx, seat=0):
    return ctx.ask(seat, "say", (YES, NO))


def finish(ctx):
    ctx.end("done", [0])


def toy_spec(*rules, **more):
    """Each rule is a phase, or a function that becomes one. After the last, seat 0 wins."""
    phases = [r if isinstance(r, Phase) else Phase(f"step{n}", r) for n, r in enumerate(rules)]
    usual = {
        "name": "toy",
        "title": "Toy",
        "seats": lambda options: 2,
        "new_state": lambda content, options: Toy(),
        "phases": [*phases, Phase("finish", finish)],
        "decisions": {"say": "Say something."},
        "endings": {"done": "It is over."},
        "catalogue": lambda content, options: [YES, NO, *map(Say, "abcdef"), *ADD_ACTIONS],
        "encode": lambda view, features: features.number("count", view.state.count, 100),
        "evaluate": lambda at: [0.5, 0.5],
        "vocabulary": [Fight],
    }
    return GameSpec(**{**usual, **more})


def toy(*rules, seed=0, spec=None, **options):
    return tt.new_game(toy_spec(*rules, **(spec or {})), seed, **options)


def advance(game, decisions, seed=0):
    game.rollout(tt.RandomBot(seed).policy, decisions)
    return game


def same(a, b):
    return (a.state, a.decision, a.result, a.decisions) == (
        b.state,
        b.decision,
        b.result,
        b.decisions,
    )
