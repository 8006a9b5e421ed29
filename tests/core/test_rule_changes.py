"""A save and its replay outlive a change of the rules."""

import json

import pytest
from attrs import evolve

import tabletop_engine as tt
from tabletop_engine.core import PASS, Upgrades
from tabletop_engine.core.content.codec import plain
from tabletop_engine.core.storage import save_format
from tabletop_engine.games import darkest_night as dn
from tests.released import released_saves
from tests.testing.planting import plant
from tests.toys import NO, YES, advance, ask, same, toy, toy_spec

pytestmark = pytest.mark.filterwarnings("error", "ignore:The built-in content")
DN = "darkest_night"


def may(ctx, note):
    if ctx.ask(0, "say", (YES, PASS)) is YES:
        ctx.state.notes.append(note)


def offering(*notes):
    """A rule that offers each note in turn, counts to 1, and waits for seat 1."""

    def rule(ctx):
        for note in notes:
            may(ctx, note)
        ctx.state.count += 1
        ask(ctx, 1)

    return rule


def played(rule, *actions, **options):
    game = toy(rule, **options)
    for action in actions:
        game.apply(action)
    return game


def reopened(game, rule, **spec):
    return tt.loads(tt.dumps(game), game=toy_spec(rule, **spec))


@pytest.mark.parametrize("notes", ["nab", "anb", "abn", "nnanbnn"])
@pytest.mark.parametrize("answers", [(YES, YES), (YES, PASS), (PASS, YES), (PASS, PASS)])
def test_a_new_question_is_passed_even_where_an_old_answer_would_fit_it(notes, answers):
    game = played(offering(*"ab"), *answers)
    loaded = reopened(game, offering(*notes))
    assert same(loaded, game)
    game.apply(NO)
    assert list(reopened(game, offering(*notes)).replay())[-1].state == game.state


def test_a_pass_whose_question_is_no_longer_asked_is_left_out():
    game = played(offering(*"abc"), YES, PASS, YES)
    assert same(reopened(game, offering(*"ac")), game)


def test_the_game_says_what_was_taken_for_granted_where_that_is_not_pass():
    def corrected(ctx):
        ctx.state.count += 5 * (ctx.ask(0, "which", (YES, NO)) is YES)
        offering("a")(ctx)

    game, kinds = played(offering("a"), YES), {"say": "Say something.", "which": "Which?"}
    upgrades = Upgrades(taken_for_granted={"which": lambda table: NO})
    assert same(reopened(game, corrected, decisions=kinds, upgrades=upgrades), game)


def test_answers_taken_for_granted_do_not_use_up_the_limit_on_decisions():
    game = played(offering(*"ab"), YES, PASS, max_decisions=3)
    assert same(reopened(game, offering(*"nnabnn")), game)
    game = played(offering(*"ab"), YES, PASS, max_decisions=2)
    end = list(reopened(game, offering(*"nnabnn")).replay())[-1]
    assert (end.state, end.result.ending) == (game.state, "truncated")


def paying(cost):
    def rule(ctx):
        may(ctx, "a")
        ctx.state.count -= cost
        ask(ctx, 1)

    return rule


def test_a_migration_carries_over_an_effect_that_was_corrected_and_runs_once():
    def refund(data):
        data["state"]["count"] += 1

    game, upgrades = played(paying(1), YES), Upgrades(migrations=[refund])
    with pytest.warns(tt.SaveWarning, match="another table"):
        reopened(game, paying(2))
    loaded = reopened(game, paying(2), upgrades=upgrades)
    assert same(loaded, game) and same(reopened(loaded, paying(2), upgrades=upgrades), game)
    with pytest.raises(tt.SaveError, match="newer rules"):
        reopened(loaded, paying(1))


def test_a_replay_that_no_longer_fits_shows_what_does_and_ends_on_the_saved_table():
    def strict(ctx):
        may(ctx, "a")
        ctx.ask(0, "say", (NO, PASS))
        ctx.roll()

    game = played(offering(*"ab"), YES, YES, NO)
    loaded = reopened(game, strict)
    with pytest.warns(tt.SaveWarning, match="only the first 1 of its 3"):
        notes = [step.state.notes for step in loaded.replay()]
    assert notes == [[], ["a"], ["a", "b"]]
    assert json.loads(tt.dumps(loaded))["history"] == ["say yes", "say yes", "say no"]


def test_a_replay_that_fits_but_ends_elsewhere_says_so():
    game = played(paying(1), YES, NO)
    with pytest.warns(tt.SaveWarning, match="another table"):
        *_, end = reopened(game, paying(2)).replay()
    assert same(end, game)


QUESTIONS = {
    "of a new kind": '"brace", (Perish(), PASS)',
    "in a new window": '"window", (Perish(), PASS), "wounded"',
}


@pytest.fixture(params=QUESTIONS.values(), ids=QUESTIONS)
def add_a_question(request, monkeypatch):
    """Gives a function that makes `wound` ask one more question, and returns the declaration."""

    def add():
        line = "with ctx.event(Wounded, hero.seat):"
        asking = f"from tabletop_engine import PASS; ctx.ask(hero.seat, {request.param}); {line}"
        plant(monkeypatch, "rules.death.wound", line, asking.replace("; ", "\n    "))
        return evolve(dn.GAME, decisions={**dn.GAME.decisions, "brace": "Brace yourself."})

    return add


def test_saves_of_format_1_outlive_a_new_question_in_wound(add_a_question):
    spec, asked = add_a_question(), 0
    for each in released_saves(DN):
        game = tt.loads(each.text, game=spec)
        assert (plain(game.state, True), game.decisions) == (each.table, each.decisions)
        assert game.history[: len(each.history)] == each.history
        asked += len(game.history) > len(each.history) + len(each.tape)
        if game.is_over:
            steps = list(game.replay(log=False))
            assert len(steps) > game.decisions + 1 and steps[-1].state == game.state
    assert asked >= 2


def test_new_saves_outlive_a_new_question_in_wound(add_a_question):
    game, bot, saves = tt.new_game(DN, 4, log=True), dn.HeuristicBot(), []
    while not game.is_over:
        told = len(game.events)
        game.apply(bot.choose(game.view(game.decision.seat)))
        if game.is_over or any(isinstance(event, dn.Wounded) for event in game.events[told:]):
            saves.append((tt.dumps(game), game.state, game.decision, game.decisions))
    spec = add_a_question()
    for text, *saved in saves:
        loaded = tt.loads(text, game=spec)
        assert [loaded.state, loaded.decision, loaded.decisions] == saved
    assert len(saves) > 5 and list(loaded.replay(log=False))[-1].state == game.state


def test_a_history_of_format_1_is_written_again_as_it_was():
    old = next(each for each in released_saves(DN) if each.question and len(each.history) > 50)
    game = advance(tt.loads(old.text), 30)
    data = json.loads(tt.dumps(game))
    assert data["format"] == save_format.SAVE_FORMAT
    assert data["history"][: len(old.history)] == json.loads(old.text)["history"]
    assert list(tt.loads(tt.dumps(game)).replay())[-1].state == game.state


def test_a_new_question_of_the_same_kind_is_not_taken_for_the_one_that_was_waiting():
    def corrected(ctx):
        may(ctx, "n")
        ask(ctx)

    game = toy(lambda ctx: [ask(ctx), None][1])
    assert same(reopened(game, corrected), game)


def test_the_waiting_question_is_found_although_it_has_lost_an_option():
    game = toy(lambda ctx: [ctx.ask(0, "say", (YES, NO, PASS)), None][1])
    assert reopened(game, offering("a")).legal_actions() == [YES, PASS]
