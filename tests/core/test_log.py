"""The log: what a view or a copy holds of it, and that neither pays for its length."""

import pickle

import pytest

from tabletop_engine.core import Chose, Drawn, Phase, PhasePlayed, only
from tabletop_engine.core.flow import log
from tests.toys import NO, YES, Noted, advance, ask, toy


def noting(ctx):
    with ctx.event(Noted, "outer"):
        for number in range(300):
            ctx.emit(Noted, str(number))
        if ask(ctx) is NO:
            ctx.abort("long")


def long_game():
    return toy(Phase("long", noting), lambda ctx: [ask(ctx), None][1], log=True)


def test_events_read_like_a_list():
    events = long_game().view(0).events
    expected = [PhasePlayed("long"), Noted("outer"), *(Noted(str(n)) for n in range(300))]
    assert events == expected and list(reversed(events)) == expected[::-1]
    assert (events[-1], events[126:131], len(events)) == (expected[-1], expected[126:131], 302)
    assert events[200].cause is events[1] and events[1].children == tuple(expected[2:])
    with pytest.raises(IndexError):
        events[302]


def test_an_event_that_is_going_on_ends_apart_in_each_clone_and_not_in_an_earlier_view():
    game = long_game()
    twin, view = game.clone(), game.view(0)
    game.apply(YES)
    twin.apply(NO)
    outers = [each.events[1] for each in (game, twin, view)]
    assert [each.cut_short for each in outers] == [False, True, False]
    lasts = [Chose(0, "say", "say yes"), Chose(0, "say", "say no"), Noted("299")]
    assert [each.children[-1] for each in outers] == lasts


def test_a_view_or_a_clone_copies_only_the_events_that_are_read(monkeypatch):
    game = advance(toy(Phase("long", noting, repeats=True), log=True), 40)
    copied, copy = [], log._Pages._unlinked
    monkeypatch.setattr(log._Pages, "_unlinked", lambda *given: copied.append(1) or copy(*given))
    events = game.clone().view(0).events
    assert len(events) > 12_000 and events[-1].cause == Noted("outer")
    assert len(copied) == 2


def test_a_secret_stays_out_of_a_pickled_event_and_of_its_relatives():
    def drawing(ctx):
        ctx.state.deck.pool[:] = ["the_secret"]
        ctx.state.deck.draw(ctx, only(1))
        ask(ctx)

    phase = toy(drawing, log=True).view(0).events[0]
    assert phase.children == (Drawn("deck", "?", only(1)),)
    assert pickle.loads(pickle.dumps(phase)).children == phase.children
    assert b"the_secret" not in pickle.dumps(phase)
