"""Decks, zones, views and samples."""

from collections import Counter

import pytest
from hypothesis import given

import tabletop_engine as tt
from tabletop_engine.core import Concealed, Drawn, Phase, only
from tabletop_engine.testing import decks
from tests.toys import NO, YES, Say, Toy, ask, toy


def deal(ctx):
    for hand in ctx.state.hands * 2:
        ctx.state.deck.deal(ctx, hand)


def wait(ctx):
    ask(ctx)


def dealt(cards, *rules, **options):
    game = toy(deal, *rules, wait, chance="explicit", log=True, **options)
    for card in cards:
        game.apply(card)
    return game


@given(decks())
def test_a_deck_gives_its_top_then_its_pool_then_its_bottom_then_its_discards(deck):
    def draw_all(ctx):
        ctx.state.notes = [ctx.state.deck.draw(ctx) for _ in range(len(deck) + len(deck.discards))]

    drawn = toy(draw_all, spec={"new_state": lambda content, options: Toy(deck=deck)}).state.notes
    top, middle, bottom = len(deck.top), len(deck.top) + len(deck.pool), len(deck)
    assert drawn[:top] + drawn[middle:bottom] == [each.card for each in deck.top + deck.bottom]
    assert (sorted(drawn[top:middle]), sorted(drawn[bottom:])) == (deck.pool, sorted(deck.discards))


def test_drawing_from_nothing_is_a_rule_error():
    with pytest.raises(tt.RuleError, match="no card to draw"):
        toy(lambda ctx: [ctx.state.deck.draw(ctx) for _ in range(7)])


def test_a_view_shows_the_seats_own_hand_only():
    view = dealt("abcd").view(0)
    assert [hand.cards for hand in view.state.hands] == [["a", "c"], ["?", "?"]]
    assert (view.state.deck.pool, len(view.state.deck)) == (["b", "d", "e", "f"], 2)
    assert [event.card for event in view.events if isinstance(event, Drawn)] == ["a", "?", "c", "?"]


def test_a_key_depends_on_what_the_seat_saw_and_on_nothing_else():
    game, other_hand, other_order = dealt("abcd"), dealt("aecf"), dealt("cbad")
    assert game.view(0).key() == other_hand.view(0).key() != other_order.view(0).key()
    assert game.view(0).to_dict() == other_order.view(0).to_dict()
    assert game.view(1).key() != other_hand.view(1).key()


def test_samples_deal_unknown_cards_fairly_and_leave_known_ones():
    def show_one(ctx):
        ctx.state.hands[1].remove("b")
        ctx.state.hands[1].add("deck", "b", seen_by=only(0))
        ctx.state.timer = Concealed(7, 5, 7, only(1))

    view = dealt("abcd", show_one).view(0)
    samples = [view.sample(seed).state for seed in range(300)]
    hands, timers = (
        Counter("".join(s.hands[1]) for s in samples),
        Counter(s.timer.value for s in samples),
    )
    assert (sorted(hands), sorted(timers), view.state.timer.value) == (
        ["bd", "be", "bf"],
        [5, 6, 7],
        5,
    )
    assert all(70 < count < 130 for count in (*hands.values(), *timers.values()))


def play_a_card(ctx):
    ask(ctx)
    card = ctx.ask_private(1, "say", lambda: [Say(each) for each in ctx.state.hands[1]], "my plan")
    ctx.state.hands[1].remove(card.word)
    ask(ctx)


def test_private_options_are_hidden_and_follow_the_new_deal():
    game = dealt("abcd", play_a_card)
    game.apply(YES)
    assert (game.view(0).decision.options, game.view(0).decision.about) == ((), None)
    for seed in range(10):
        sample = game.view(0).sample(seed)
        assert [each.word for each in sample.legal_actions()] == sample.state.hands[1].cards


def test_a_sample_has_no_history_and_cannot_be_saved_while_it_holds_the_truth():
    sample = dealt("abcd", play_a_card).view(0).sample(1)
    with pytest.raises(tt.SaveError, match="true hidden cards"):
        tt.dumps(sample)
    sample.rollout(lambda decision: decision.options[0], 3)
    assert sample.history is None
    assert tt.loads(tt.dumps(sample)).state == sample.state


def test_a_peek_is_known_until_a_shuffle():
    def peek(ctx):
        ctx.state.deck.peek(ctx, only(0))
        ctx.state.deck.bury()
        ask(ctx)
        ctx.state.deck.shuffle()

    game = dealt("abcde", peek)
    assert [game.view(seat).state.deck.bottom[0].card for seat in (0, 1)] == ["e", "?"]
    game.apply(NO)
    assert game.state.deck.bottom == ()


def test_a_view_stays_as_it_was_and_its_sample_has_fresh_dice():
    def roll(ctx):
        ask(ctx)
        ctx.state.notes += map(str, ctx.roll(12))

    game = toy(Phase("roll", roll, repeats=True), seed=7)
    view = game.view(0)
    sample = view.sample(seed=7)
    for each in (game, sample):
        each.apply(YES)
    assert view.state.notes == []
    assert sample.state.notes != game.state.notes


def test_a_view_does_not_tell_which_card_another_seat_was_shown():
    def showing(card):
        def show(ctx):
            hand = ctx.state.hands[1]
            hand.add("deck", hand.remove("b").card, only(0))
            hand.add("deck", card, hand.remove(card).seen_by | only(2))

        return show

    one, other = (dealt("abcd", showing(card)).view(0) for card in "bd")
    assert one.state.hands[1].cards == ["?", "b"]
    assert (one.state, one.sample(1).state) == (other.state, other.sample(1).state)
