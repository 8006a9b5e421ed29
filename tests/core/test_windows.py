"""Windows and questions with free moves, and the triggers and modifiers of cards."""

from functools import partial

import pytest
from attrs import frozen

import tabletop_engine as tt
from tabletop_engine.core import (
    PASS,
    Ability,
    Binding,
    CardRules,
    Condition,
    Cost,
    Due,
    FreeMoves,
    Lasting,
    Limit,
    Modifier,
    Narrowing,
    Outcome,
    RulesCard,
    Targeted,
    decide,
    decide_once,
    next_due,
    offer,
    open_window,
    resolve_together,
)
from tests.toys import NO, YES, Say, Toy, ask, toy, toy_spec

KINDS = {"say": "Say.", "dusk": "Dusk.", "window": "Now?", "order": "Next?"}


def unsaid(ctx, window):
    """At dusk, each of a and b may be said once."""
    words = [word for word in "ab" if window.moment == "dusk" and word not in ctx.state.notes]
    return {Say(word): partial(ctx.state.notes.append, word) for word in words}


def start(rule, offers=unsaid, **more):
    spec = {"decisions": KINDS, "free_moves": FreeMoves(offers=offers, **more)}
    return toy(lambda ctx: [rule(ctx), None][1], lambda ctx: [ask(ctx, 1), None][1], spec=spec)


def labels(game):
    return [str(action) for action in game.legal_actions()]


def test_a_window_stays_open_until_a_pass_or_the_last_move():
    game = start(lambda ctx: open_window(ctx, 0, "dusk"))
    assert labels(game) == ["say a", "say b", "pass"]
    game.apply("say b")
    passed = game.clone()
    passed.apply(PASS)
    game.apply("say a")
    assert (game.state.notes, passed.state.notes) == (["b", "a"], ["b"])
    assert game.decision.seat == passed.decision.seat == 1


def test_nobody_is_asked_at_a_moment_with_nothing_on_offer():
    assert start(lambda ctx: open_window(ctx, 0, "dawn")).decision.seat == 1


def test_an_offer_is_one_move_and_may_have_moves_of_its_own():
    game = start(lambda ctx: offer(ctx, 0, "dusk", lambda: {YES: lambda: None}))
    assert labels(game) == ["say yes", "say a", "say b", "pass"]
    game.apply("say a")
    assert game.decision.seat == 1


def test_a_game_chooses_the_kind_of_its_windows_and_where_pass_stands():
    game = start(lambda c: open_window(c, 0, "dusk"), kind_at=lambda m: "window", pass_first=True)
    assert (game.decision.kind, game.decision.about, labels(game)[0]) == ("window", "dusk", "pass")


def test_free_moves_ride_along_and_the_options_are_listed_again_after_each():
    def rule(ctx):
        options = lambda: [YES] if ctx.state.notes else [YES, NO]  # noqa: E731
        ctx.state.notes.append(decide(ctx, 0, "say", options, moment="dusk").word)

    game = start(rule)
    assert labels(game) == ["say yes", "say no", "say a", "say b"]
    game.apply("say a")
    assert labels(game) == ["say yes", "say b"]
    game.apply("say b")
    assert game.state.notes == ["a", "b", "yes"]


def test_one_round_of_a_question_says_that_a_free_move_was_made():
    def rule(ctx):
        ctx.state.count = decide_once(ctx, 0, "say", [YES], moment="dusk", last=[NO]) is None

    game = start(rule)
    assert labels(game) == ["say yes", "say a", "say b", "say no"]
    game.apply("say a")
    assert game.state.count


def test_a_closed_move_is_not_offered_again_in_that_window():
    def refused(ctx, window):
        return {YES: partial(window.close, YES), NO: lambda: None}

    game = start(lambda ctx: open_window(ctx, 0, "dusk"), refused)
    game.apply(YES)
    assert labels(game) == ["say no", "pass"]


@pytest.mark.parametrize(
    "narrowing",
    [
        Narrowing(may_ask=lambda at, seat, moment, facts: facts != "calm"),
        Narrowing(worth_offering=lambda at, window, legal: legal if window.asked_anyway else ()),
    ],
)
def test_narrowing_spares_a_question_but_the_moves_still_ride_along(narrowing):
    def rule(ctx):
        open_window(ctx, 0, "dusk", facts="calm")
        decide(ctx, 0, "say", lambda: [YES], moment="dusk", facts="calm")
        decide(ctx, 0, "say", lambda: [YES, NO], moment="dusk", facts="calm")

    assert labels(start(rule, narrowing=narrowing)) == ["say yes", "say no", "say a", "say b"]
    assert labels(start(rule)) == ["say a", "say b", "pass"]


def test_a_seat_with_a_secret_is_asked_even_with_nothing_to_play():
    game = start(lambda ctx: open_window(ctx, 0, "say"), is_secret=lambda at, window: True)
    assert (game.decision.seat, labels(game), game.view(1).decision.options) == (0, ["pass"], ())


def test_a_free_move_can_come_between_effects_and_remove_one():
    def rule(ctx):
        notes = ctx.state.notes

        def due():
            return [w for w in "cd" if w not in notes and (w, True) != ("d", "a" in notes)]

        while words := due():
            notes += next_due(ctx, 0, words, Say, moment="dusk") or ""

    game = start(rule)
    assert (game.decision.kind, labels(game)) == ("order", ["say c", "say d", "say a", "say b"])
    for label in ("say a", "say c"):
        game.apply(label)
    assert (game.state.notes, game.decision.seat) == (["a", "c"], 1)


def test_a_seat_orders_effects_that_happen_together_unless_the_narrowing_spares_it():
    def rule(ctx):
        notes = ctx.state.notes
        resolve_together(ctx, 0, [Due(Say(w), partial(notes.append, w), w < "e") for w in "cde"])

    game = start(rule)
    assert (game.decision.kind, labels(game)) == ("order", ["say c", "say d", "say e"])
    for label in ("say e", "say d"):
        game.apply(label)
    assert game.state.notes == ["e", "d", "c"]
    early = Narrowing(
        worth_ordering=lambda at, seat, moment, due: [e for e in due if e.facts] or due
    )
    assert labels(start(rule, narrowing=early)) == ["say c", "say d"]


@frozen
class Double(Outcome):
    def apply(self, ctx, on):
        ctx.state.count *= 2


@frozen
class AddForEach(Targeted):
    def targets(self, at, on):
        return (1, 2, 10)

    def matters(self, at, amount, on):
        return amount < 10 and at.state.count < 50

    def act(self, ctx, amount, on):
        ctx.state.count += amount


@frozen
class Even(Condition):
    def holds(self, at, on):
        return at.state.count % 2 == 0


def card(name, *abilities, modifiers=()):
    return RulesCard(id=name, name=name, abilities=abilities, modifiers=modifiers)


CARDS = CardRules.of(
    [
        card("twice", Ability(when="dawn", do=(Double(),))),
        card("more", Ability(when="dawn", do=(AddForEach(),))),
        card("lever", *[Ability(when="dusk", optional=True, limit=Limit("step0"))] * 2),
        card("boots", modifiers=(Modifier("pace", add=1),)),
        card("wings", modifiers=(Modifier("pace", set=7, conditions=(Even(),)),)),
    ]
)


@pytest.mark.parametrize(("first", "count"), [("twice", 0 * 2 + 3), ("more", (0 + 3) * 2)])
def test_the_seat_orders_the_triggers_of_the_cards_that_reach_it(first, count):
    game = start(lambda ctx: CARDS.trigger(ctx, 0, "dawn", ["twice", "boots", "more"]))
    game.apply(f"pick {first}")
    assert game.state.count == count


def test_each_copy_of_a_card_is_set_off_without_a_question():
    assert start(lambda ctx: CARDS.trigger(ctx, 0, "dawn", ["more", "more"])).state.count == 6


def test_an_outcome_is_possible_only_if_it_matters_to_a_target():
    table = start(lambda ctx: None).table()
    assert AddForEach().possible(table, Binding(0))
    table.state.count = 50
    assert not AddForEach().possible(table, Binding(0))


def test_optional_abilities_are_offered_within_their_limit_and_are_in_the_catalogue():
    def offers(ctx, window):
        return CARDS.offers(ctx, window.seat, window.moment, ["lever", "twice"])

    game = start(lambda ctx: open_window(ctx, 0, "dusk"), offers)
    assert labels(game) == ["use lever", "use lever 2", "pass"]
    assert set(game.legal_actions()) - set(CARDS.actions()) == {PASS}
    game.apply("use lever 2")
    assert game.decision.seat == 1


def test_a_value_sums_the_cards_whose_conditions_hold_and_the_seats_lasting_modifiers():
    table = start(lambda ctx: None).table()
    table.state.lasting = (Lasting(Modifier("pace", add=10), Binding(1), "turn"),)
    cards = ["boots", "wings", "boots"]
    assert [CARDS.value(table, seat, "pace", 3, cards) for seat in (0, 1)] == [9, 19]
    table.state.count = 1
    assert CARDS.value(table, 0, "pace", 3, cards) == 5


def test_a_card_that_no_rule_would_ever_read_or_that_has_no_end_is_a_problem():
    endless = CardRules.of([card("well", Ability(when="dusk", optional=True))])
    assert [
        *CARDS.problems(triggers=["dawn"], windows=["dusk"], values=["pace"], periods=["step0"])
    ] == []
    assert "no period 'step0'" in next(
        CARDS.problems(triggers=["dawn"], windows=["dusk"], values=["pace"])
    )
    assert "boots: There is no value 'pace'" in next(
        CARDS.problems(triggers=["dawn"], windows=["dusk"], values=["race"])
    )
    assert "cost or a limit" in next(endless.problems(triggers=[], windows=["dusk"], values=[]))


def test_a_games_own_alias_can_type_a_field_of_a_card():
    @frozen
    class Twice(Outcome):
        do: tuple[Outcome[Toy, None, None], ...]

    spec = toy_spec(vocabulary=[Twice, Double])
    spec.check_vocabulary()
    assert spec.codec.read({"type": "twice", "do": [{"type": "double"}]}, Outcome).do == (Double(),)


def test_options_that_depend_on_a_hand_are_listed_after_a_sample_deals_it_again():
    def rule(ctx):
        hand = ctx.state.hands[0]
        ctx.state.deck.deal(ctx, hand)
        decide_once(ctx, 0, "say", lambda: [Say(card) for card in hand], last=[PASS])

    game = start(rule)
    samples = [game.view(1).sample(seed) for seed in range(8)]
    assert all(labels(each) == [f"say {each.state.hands[0].cards[0]}", "pass"] for each in samples)
    assert len({labels(each)[0] for each in samples}) > 1


def test_a_cost_is_paid_unless_it_says_that_it_was_refused():
    @frozen
    class Toll(Cost):
        def pay(self, ctx, on):
            ctx.state.count += 4

    ability = Ability(costs=(Toll(),), do=(Double(),))
    assert start(lambda ctx: ability.use(ctx, Binding(0))).state.count == 8


def test_slips_in_a_new_game_are_named():
    class Bare(Outcome):
        amount: int

    @frozen
    class Content:
        cards: dict[str, RulesCard]

    with pytest.raises(NotImplementedError, match="Bare needs a method `apply`"):
        Bare().apply(None, Binding(0))
    with pytest.raises(tt.RuleError, match="Bare has fields, so it needs @frozen"):
        toy_spec(vocabulary=[Bare]).check_vocabulary()
    with pytest.raises(tt.ContentError, match="toy has no cards"):
        toy(spec={"content": Content})
