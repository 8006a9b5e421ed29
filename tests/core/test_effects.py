"""Phases, scopes, the effect stack, abilities, modifiers, windows and the cloner."""

from functools import partial

import pytest
from attrs import define, frozen

import tabletop_engine as tt
from tabletop_engine.core import (
    PASS,
    Ability,
    Begin,
    Binding,
    Effect,
    GameState,
    Lasting,
    Limit,
    Modifier,
    Outcome,
    Phase,
    PhasePlayed,
    modified,
    open_window,
    pick_amount,
    pick_some,
    replaced,
    take_turns,
)
from tabletop_engine.core.model.cloning import cloner
from tests.toys import NO, YES, Fight, Noted, Say, ask, toy


def note(what):
    return lambda ctx: ctx.state.notes.append(what)


def wait(ctx):
    ask(ctx)


def labels(game):
    return [str(action) for action in game.legal_actions()]


def test_phases_nest_repeat_and_skip():
    steps = Phase("b", note("b")), Phase("never", note("x"), when=lambda ctx: False)
    round_ = Phase(
        "a",
        note("a"),
        steps,
        when=lambda ctx: len(ctx.state.notes) < 5,
        repeats=True,
        closes=note("."),
    )
    assert "".join(toy(round_).state.notes) == "ab.ab."


def test_an_abort_expires_what_its_scopes_held_and_a_pause_does_not():
    def risky(ctx):
        with ctx.scope(Fight(2)), ctx.event(Noted, "fight"):
            ctx.state.lasting += tuple(
                Lasting(Modifier("dice"), Binding(0), until) for until in ("fight", "turn", "game")
            )
            ask(ctx)
            ctx.abort("turn")

    turn = Phase(
        "turn", steps=(Phase("risky", risky), Phase("rest", note("rest"))), closes=note("closed")
    )
    game = toy(turn, wait, log=True)
    assert (game.state.scopes, len(game.state.lasting), game.state.phases) == (
        [Fight(2)],
        3,
        ["turn", "risky"],
    )
    game.apply(YES)
    assert (game.state.scopes, game.state.notes, [each.until for each in game.state.lasting]) == (
        [],
        ["closed"],
        ["game"],
    )
    assert [str(event) for event in game.events if event.cut_short] == [
        "turn phase",
        "risky phase",
        "noted fight",
    ]


def test_aborting_to_a_scope_resumes_after_it():
    def nested(ctx):
        with ctx.scope(Fight()) as outer:
            with ctx.scope(Fight()):
                ctx.abort(outer)
            ctx.state.notes.append("skipped")
        ctx.state.notes.append("after")

    assert toy(nested).state.notes == ["after"]


@frozen
class Note(Outcome):
    what: str

    def apply(self, ctx, on):
        ctx.state.notes.append(self.what)


@frozen
class StartFight(Outcome):
    def apply(self, ctx, on):
        return ctx.hold(Fight(), Begin("battle"))


def test_a_card_pays_its_reward_after_the_fight_that_it_schedules():
    card = Ability(do=(StartFight(), Note("reward")))
    spec = {
        "subroutines": [Phase("battle", steps=(Phase("blow", wait), Phase("won", note("won"))))],
        "vocabulary": [Fight, Note, StartFight],
    }
    game = toy(lambda ctx: card.stack(ctx, Binding(0, "card")), spec=spec)
    game = tt.loads(tt.dumps(game))
    assert (game.state.notes, game.state.scopes) == ([], [Fight()])
    game.apply(YES)
    assert (game.state.notes, game.state.scopes) == (["won", "reward"], [])


def test_only_a_stacked_effect_may_begin_a_phase():
    @frozen
    class Sneaky(Effect):
        def resolve(self, ctx):
            return [Begin("battle")]

    with pytest.raises(tt.RuleError, match="cannot be run inline"):
        toy(lambda ctx: ctx.run([Sneaky()]), spec={"subroutines": [Phase("battle")]})


def test_a_window_reopens_until_a_pass_or_the_limit():
    ability, on = Ability(limit=Limit("turn", 2), do=(Note("used"),)), Binding(0, "card")

    def turn(ctx):
        offers = lambda: {YES: partial(ability.use, ctx, on)} if ability.usable(ctx, on) else {}  # noqa: E731
        open_window(ctx, 0, "say", offers)
        ctx.state.notes.append("end")

    game = toy(Phase("turn", turn, repeats=True))
    for action in (YES, YES, PASS, YES):
        game.apply(action)
    assert game.state.notes == ["used", "used", "end", "end", "used"]


def test_modifiers_set_then_add_then_clamp():
    modifiers = [
        Modifier("x", add=-5, minimum=1),
        Modifier("x", add=2),
        Modifier("x", set=9, maximum=7),
    ]
    assert [modified(1, modifiers[:n]) for n in range(4)] == [1, 1, 1, 6]
    assert modified(0, modifiers[1:]) == 7


def test_each_replacement_applies_once_in_the_order_chosen():
    def replacements(damage):
        return {YES: lambda n: n * 2, NO: lambda n: n - 1}

    assert replaced(3, replacements, lambda now, fresh: fresh[0]) == 5
    assert replaced(3, replacements, lambda now, fresh: fresh[-1]) == 4
    assert replaced(3, replacements, lambda now, fresh: PASS) == 3


def test_seats_take_turns_until_all_pass_in_a_row():
    goes, script = [], iter([False, True, True, False, False])
    take_turns([1, 0], lambda seat: goes.append(seat) or next(script))
    assert goes == [1, 0, 1, 0, 1]


def test_pickers_make_a_big_choice_in_steps():
    def pick(ctx):
        ctx.state.notes = [
            each.word for each in pick_some(ctx, 0, "say", map(Say, "aab"), least=1, most=2)
        ]
        ctx.state.count = pick_amount(ctx, 0, "say", 1, 7)

    game = toy(pick)
    assert labels(game) == ["say a", "say b"]
    game.apply("say a")
    assert labels(game) == ["say a", "say b", "pass"]
    for label in ("pass", "add 5", "add 1"):
        game.apply(label)
    assert (game.state.notes, game.state.count, game.is_over) == (["a"], 7, True)


def test_events_have_causes_and_are_not_repeated_by_replay():
    def nested(ctx):
        with ctx.event(Noted, "outer"):
            ask(ctx)
            ctx.emit(Noted, "inner")
            ask(ctx)

    game = toy(nested, log=True)
    game.apply(YES)
    twin = game.clone()
    twin.apply(NO)
    outer, inner = [event for event in twin.events if isinstance(event, Noted)]
    assert [str(event) for event in outer.children] == [
        "seat 0 chooses say yes",
        "noted inner",
        "seat 0 chooses say no",
    ]
    assert (inner.cause, outer.cause) == (outer, PhasePlayed("step0"))
    assert len(game.events[1].children) == 2
    assert toy(nested).events == []


@define
class Base:
    pass


@define
class Derived(Base):
    extra: int = 0


@frozen
class Leaky:
    items: list[int]


@pytest.mark.parametrize(
    ("hint", "value", "message"),
    [
        (Base, Derived(), "cannot clone a Derived"),
        (Leaky, Leaky([]), "frozen, but"),
        (set[int], set(), "cannot clone"),
    ],
)
def test_the_cloner_refuses_what_it_cannot_copy_exactly(hint, value, message):
    @define(kw_only=True)
    class Holder(GameState):
        part: hint

    with pytest.raises(tt.RuleError, match=message):
        cloner(Holder)(Holder(part=value))
