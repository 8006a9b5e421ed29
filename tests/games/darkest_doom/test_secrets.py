"""What leaves a face-up deck is known to all. Nothing gives away any other card, or a bluff."""

from random import Random
from types import SimpleNamespace

import pytest

import tabletop_engine as tt
from tabletop_engine.core import Clue
from tabletop_engine.games import darkest_doom as dd
from tabletop_engine.games.darkest_doom.rules.remembering import note_draw, note_run_out
from tabletop_engine.testing import check_game

from .table import (
    FAILS,
    LEADER_CARD,
    PASSES,
    SWORD,
    duel,
    guardian,
    hunt,
    lairs,
    next_cards,
    rival,
    rule,
    start,
    turn,
    wade,
)


def sight(game, seat):
    view = game.view(seat)
    return view.to_dict(), [str(event) for event in view.events], view.describe(), view.svg()


def assert_alike(first, second, *choices, seat):
    """`seat` cannot tell the games apart, now or after any of the choices."""
    assert sight(first, seat) == sight(second, seat)
    for choice in choices:
        assert sight(first.choose(choice), seat) == sight(second.choose(choice), seat)


def sprung(*cards):
    """Green has failed the check in purple's Trap, and purple holds these."""
    return turn(rival("", *cards, traps=("green_lake",)), rolls=FAILS).choose("step green_lake")


@pytest.mark.parametrize("bluff", ["rockslide#1", "reaper#1", "longbow#1", "pedlar#1"])
def test_a_bluff_looks_like_a_real_trap(bluff):
    assert_alike(sprung("tar_pit#1"), sprung(bluff), "pass", seat=0)


def test_even_an_empty_hand_is_asked_for_a_trap_card():
    assert sprung().expect("trap", 1).labels == ["pass"]


def test_samples_of_a_bluff_and_of_a_real_trap_are_the_same_and_hold_cards_of_any_deck():
    def hands(card):
        view = sprung(card).view(0)
        return [view.sample(seed).state.guardians[1].hand.cards[0] for seed in range(30)]

    dealt, deck_of = hands("tar_pit#1"), sprung().content.deck_of
    assert dealt == hands("reaper#1")
    assert {deck_of[card] for card in dealt} == {"equipment", "traps", "encounters", "spells"}


@pytest.mark.parametrize("other", ["mending#1", "tar_pit#1"])
def test_a_battle_does_not_show_whether_a_spell_is_held(other):
    armed, unarmed = (duel(rival("", card)) for card in ("reaper#1", other))
    assert_alike(armed, unarmed, "pass", "pass", seat=0)


def test_a_turn_does_not_show_where_an_undeclared_quest_lies():
    here, far = (
        turn(guardian("green_mountain", card, ap=0))
        for card in ("signal_fire_green", "rare_herb_orange")
    )
    assert (here.labels[0], far.labels[0]) == ("complete_quest", "declare_quest")
    assert_alike(here, far, "end_turn", seat=1)
    assert turn(guardian("green_plain", "signal_fire_green", ap=0)).labels == ["end_turn"]


def test_killing_the_leader_does_not_show_who_holds_its_card():
    holder, other = (
        hunt(guardian("", card, melee=5, health=6), level="leader", rolls=[SWORD] * 5)
        for card in (LEADER_CARD, "contamination_9")
    )
    assert (holder.labels, other.labels) == (["reveal", "pass"], ["pass"])
    assert_alike(holder, other, "pass", seat=1)


def known_to(game, seat):
    """Seat 0's hand and Quest, in the view of another seat and in its samples."""
    view = game.view(seat)
    states = [view.state, *(view.sample(seed).state for seed in range(5))]
    return {(*state.guardians[0].hand, *state.guardians[0].quest) for state in states}


@rule("setup.face-up-decks")
def test_everyone_remembers_the_cards_that_leave_face_up_decks():
    tops = next_cards("reaper#1", "mending#1", "rare_herb_grey", "rare_herb_orange")
    game = start("supplies", guardian(wisdom=1), tops).choose("draw spells").expect("mark_stat")
    assert known_to(game, 1) == {("reaper#1", "rare_herb_grey")}
    assert "seat 0 chooses draw spells" in sight(game, 1)[1]
    assert "Seen in hand: Reaper [Sword]" in game.view(1).describe()
    assert sum(game.view(1).encode().parts["seen_hand"]) == 1
    tainted = wade(next_cards("contamination_1", "contamination_9"), rolls=FAILS)
    assert known_to(tainted, 2) == {("contamination_9",)}


@rule("setup.face-up-decks", "deck.reshuffle")
def test_the_first_card_of_a_deck_that_is_shuffled_again_is_seen_too():
    def used_up(state):
        state.decks["spells"].discards = list(tt.new_game("darkest_doom").content.decks["spells"])

    game = start("supplies", used_up, draws=["reaper#1", "mending#1"]).choose("draw spells")
    assert known_to(game, 1) == {("reaper#1",)}
    assert game.state.decks["spells"].discards == []


def test_a_player_whose_cards_everyone_knows_is_asked_only_if_one_can_be_used():
    def shown(state):
        state.guardians[0].hand.reveal()

    assert hunt(guardian("", "mending#1"), shown, rolls=[SWORD] * 2).decision.kind == "after_roll"
    assert hunt(guardian("", "mending#1")).decision.kind == "before_roll"
    tainted = guardian("", "contamination_9", melee=5, health=6)
    assert not lairs(hunt(tainted, shown, level="leader", rolls=[SWORD] * 5))


def test_a_check_does_not_show_whether_a_hidden_quest_could_be_declared():
    near, far = (
        turn(guardian("", card), rival(traps=("green_lake",)), rolls=FAILS).choose(
            "step green_lake"
        )
        for card in ("signal_fire_green", "rare_herb_orange")
    )
    assert (near.labels, far.labels) == (["pass"], ["declare_quest", "pass"])
    assert_alike(near, far, "pass", seat=1)


def test_with_face_down_decks_not_even_the_history_shows_a_draw_or_its_deck():
    first, *others = (
        start("supplies", face_up_decks=False, draws=[card]).choose(f"draw {deck}")
        for deck, card in (("spells", "reaper#1"), ("spells", "mending#2"), ("traps", "tar_pit#1"))
    )
    for other in others:
        assert_alike(first, other, seat=1)
        assert first.view(1).key() == other.view(1).key()


def test_a_sample_taken_in_the_middle_of_a_draw_offers_only_cards_that_no_hand_holds():
    game = tt.new_game("darkest_doom", seed=0, chance="explicit", face_up_decks=False)
    luck = Random(0)
    while sum(len(each.hand) for each in game.state.guardians) < 9 or game.decision.kind != "draw":
        game.apply(luck.choice(game.legal_actions()))
    for seed in range(8):
        sample = game.view(0).sample(seed)
        held = {card for each in sample.state.guardians for card in each.hand}
        assert not held & {outcome.value for outcome in sample.legal_actions()}


@pytest.fixture
def thin_decks(tmp_path):
    """A pack with one kind of card in each Supplies deck, so that they all keep running out."""
    content = tt.new_game("darkest_doom").content
    lines = [
        f"[{deck}.{card}]\nremove = true"
        for deck in ("equipment", "traps", "encounters", "spells")
        for card in list(getattr(content, deck))[1:]
    ]
    (tmp_path / "pack.toml").write_text("\n".join(lines))
    return tmp_path / "pack.toml"


@rule("deck.reshuffle")
def test_a_deck_whose_cards_are_all_in_hands_gives_nothing(thin_decks):
    game = start("supplies", rival("", "wandering_healer#1"), content=thin_decks, draws=["nothing"])
    assert not game.choose("draw encounters").expect("deck", 0).state.guardians[0].hand


@pytest.mark.tabletop_sweep
@pytest.mark.parametrize("face_up", [True, False])
def test_decks_that_run_out_keep_the_contract(thin_decks, face_up):
    check_game(
        "darkest_doom", games=1, every=60, players=2, face_up_decks=face_up, content=thin_decks
    )


def test_a_turn_does_not_show_whether_a_hidden_card_can_be_played():
    assert turn(guardian("", "reaper#1", ap=0, sheet="roana")).expect("action").labels == [
        "end_turn"
    ]


@rule("setup.face-up-decks")
@pytest.mark.parametrize(
    ("card", "deck", "top"),
    [
        ("quartermaster#1", "equipment", "longbow#2"),
        ("percevals_messenger#1", "quests", "rare_herb_orange"),
    ],
)
def test_the_next_card_of_a_face_up_deck_is_shown_after_a_draw(card, deck, top):
    def only_these_quests(state):
        quests = state.decks["quests"]
        quests.discards = [
            each
            for each in quests.cards
            if not each.startswith("rare_herb_") or each[10:] not in ("grey", "orange")
        ]

    stacked = next_cards("longbow#1", "longbow#2", "rare_herb_grey", "rare_herb_orange")
    game = turn(guardian("", card), only_these_quests, stacked).choose(f"play {card}")
    assert dd.top_card(game.view(1), deck) == top
    assert dd.top_card(turn(stacked, face_up_decks=False).view(1), deck) is None


def sampled_hands(game, viewer, samples=12):
    states = [game.view(viewer).sample(seed).state for seed in range(samples)]
    return [[each.hand.cards for each in state.guardians] for state in states]


def test_a_sample_remembers_the_deck_that_a_card_named_until_such_cards_are_shown():
    game = turn(guardian("", "old_librarian#1", "tar_pit#1"), face_up_decks=False)
    game.draw("mending#1", "shadow_step#1").choose("play old_librarian#1")
    spells = game.content.members["spells"]
    hands = [hands[0] for hands in sampled_hands(game, 1)]
    assert min(len(spells.intersection(hand)) for hand in hands) == 2
    assert len({card for hand in hands for card in hand}) > 10
    game.choose("play shadow_step#1", "pick green_lake")
    assert min(len(spells.intersection(hands[0])) for hands in sampled_hands(game, 1)) == 1


def run_out(deck, *held):
    def arrange(state):
        cards = tt.new_game("darkest_doom").content.decks[deck]
        state.decks[deck].discards = [card for card in cards if card not in held]

    return arrange


@rule("deck.reshuffle")
def test_a_sample_deals_no_card_that_was_shuffled_back_into_a_hand_that_has_not_drawn_since():
    old = ("contamination_5", "contamination_6")
    table = rival("", old[0]), guardian("", old[1], seat=2), run_out("contamination", *old)
    draws = ["contamination_1", "contamination_9"]
    game = wade(*table, face_up_decks=False, rolls=FAILS, draws=draws)
    hands = sampled_hands(game, 3)
    assert {(*each[1], *each[2]) for each in hands} == {old, old[::-1]}
    assert len({each[0][0] for each in hands}) > 3


@rule("deck.reshuffle")
def test_nor_does_it_put_back_a_supplies_card_that_was_out_when_its_deck_ran_out():
    table = rival("", "reaper#1", "tar_pit#1"), run_out("spells", "reaper#1")
    game = start("supplies", *table, face_up_decks=False, draws=["mending#1"]).choose("draw spells")
    spells = game.content.members["spells"]
    for hands in sampled_hands(game, 3):
        assert spells.intersection(hands[1]) == {"reaper#1"} and hands[0][0] in spells


def clues(game):
    return [(c.deck, len(c.cards), c.seats, c.least, c.most) for c in game.state.clues]


def test_a_clue_counts_down_only_for_its_own_cards_and_then_goes():
    held = guardian("", "old_librarian#1", "pedlar#1", mana=3, harm_supply=1, health=8)
    game = turn(held, face_up_decks=False, draws=["mending#1", "mending#2"])
    assert clues(game.choose("play old_librarian#1", "play pedlar#1")) == [
        ("spells", 40, (0,), 2, 40)
    ]
    assert clues(game.choose("play mending#1")) == [("spells", 40, (0,), 1, 40)]
    assert clues(game.choose("play mending#2")) == []


def test_a_second_reshuffle_replaces_the_clues_of_the_first_and_keeps_the_others():
    spells = tt.new_game("darkest_doom").content.decks["spells"]
    earlier = (
        Clue("spells", ("reaper#1",), (0, 1), 1, 1),
        Clue("spells", ("mending#1",), (0,), 0, 0),
        Clue("spells", spells, (1,), 1, 40),
        Clue("traps", ("tar_pit#1",), (1,), 0, 0),
    )
    table = start("supplies", rival("", "reaper#1"), players=2, face_up_decks=False).table()
    ctx = SimpleNamespace(state=table.state, content=table.content, options=table.options, seats=2)
    ctx.state.clues = earlier
    note_run_out(ctx, "spells", ["mending#2"])
    lacks = [Clue("spells", ("mending#2",), (seat,), 0, 0) for seat in (0, 1)]
    assert ctx.state.clues == (*earlier[2:], earlier[0], *lacks)


def test_a_draw_lets_only_the_seat_that_drew_hold_one_more_card_of_that_deck():
    mine, other_seat, other_deck = (
        Clue("spells", ("mending#1", "reaper#1"), (0,), 0, 0),
        Clue("spells", ("mending#1", "reaper#1"), (1,), 0, 0),
        Clue("traps", ("tar_pit#1",), (0,), 0, 0),
    )
    state = SimpleNamespace(clues=(mine, other_seat, other_deck))
    note_draw(SimpleNamespace(state=state), 0, ("spells",))
    assert state.clues == (Clue("spells", mine.cards, (0,), 0, 1), other_seat, other_deck)


@rule("deck.reshuffle")
@pytest.mark.parametrize(("left", "on_top"), [(0, 0), (1, 0), (1, 1)])
def test_a_check_tells_which_contamination_is_held_only_if_its_deck_is_empty(left, on_top):
    last = ["contamination_1"]
    table = rival("", "contamination_5"), run_out("contamination", "contamination_5", *last * left)

    def only_the_last_card(state):
        state.decks["contamination"].top = ()
        dd.stack_deck(state, *last * on_top)

    draws = [] if on_top else last
    game = wade(only_the_last_card, *table, face_up_decks=False, rolls=PASSES, draws=draws)
    assert clues(game)[:1] == ([] if left else [("contamination", 1, (0, 1, 2, 3), 1, 1)])


def test_face_up_decks_need_no_clues():
    table = rival("", "contamination_5"), run_out("contamination", "contamination_5")
    assert clues(wade(*table, rolls=FAILS, seed=0)) == []
