"""A game so small that each fault in it can be worked out by hand."""

from attrs import define

from tabletop_engine.core import Event, Phase
from tests.toys import YES, ask, toy_spec


@define
class Paid(Event):
    fare: int


def pay(ctx):
    fare = 2 if ask(ctx) is YES else 1
    with ctx.event(Paid, fare):
        ctx.state.count += fare


def tidy(ctx):
    ctx.state.notes.append("tidy")
    if ctx.state.count > 1000:
        ctx.state.notes.clear()


def wait(ctx):
    left = [3]
    while left[0]:
        left[0] -= 1


GAME = toy_spec(Phase("pay", pay), Phase("tidy", tidy), Phase("wait", wait), name="ferry")
