"""No view, event, option list or skipped question gives away a hand, a Quest or a bluff."""

from .table import (
    FAILS,
    LEADER_CARD,
    SWORD,
    duel,
    hunt,
    me,
    next_cards,
    rival,
    start,
    turn,
)


def sight(game, seat):
    view = game.view(seat)
    return view.to_dict(), [str(event) for event in view.events], view.describe(), view.svg()


def assert_alike(first, second, *choices, seat):
    """`seat` cannot tell the games apart, now or after any of the choices."""
    assert sight(first, seat) == sight(second, seat)
    for choice in choices:
        assert sight(first.choose(choice), seat) == sight(second.choose(choice), seat)


def test_a_bluff_looks_like_a_real_trap_and_even_an_empty_hand_is_asked():
    def sprung(*cards):
        return turn(rival("", *cards, traps=("green_lake",)), rolls=FAILS).choose("step green_lake")

    assert_alike(sprung("tar_pit#1"), sprung("rockslide#1"), "pass", seat=0)
    assert sprung().expect("trap", 1).labels == ["pass"]


def test_a_battle_does_not_show_whether_a_spell_could_be_played():
    armed, unarmed = (duel(rival("", card)) for card in ("reaper#1", "mending#1"))
    assert_alike(armed, unarmed, "pass", "pass", seat=0)


def test_a_turn_does_not_show_where_an_undeclared_quest_lies():
    here, far = (
        turn(me("green_mountain", card, ap=0)) for card in ("signal_fire_green", "rare_herb_orange")
    )
    assert (here.labels[0], far.labels[0]) == ("complete_quest", "declare_quest")
    assert_alike(here, far, "end_turn", seat=1)
    assert turn(me("green_plain", "signal_fire_green", ap=0)).labels == ["end_turn"]


def test_killing_the_leader_does_not_show_who_holds_its_card():
    holder, other = (
        hunt(me("", card, melee=5, health=6), level="leader", rolls=[SWORD] * 5)
        for card in (LEADER_CARD, "contamination_9")
    )
    assert (holder.labels, other.labels) == (["reveal", "pass"], ["pass"])
    assert_alike(holder, other, "pass", seat=1)


def test_a_drawn_card_leaves_the_other_seats_views_and_events():
    game = start("supplies", next_cards("reaper#1")).choose("draw spells")
    assert game.view(1).state.guardians[0].hand.cards == ["?"]
    assert not [event for event in game.view(1).events if "reaper" in str(event)]
    assert (
        len({game.view(1).sample(seed).state.guardians[0].hand.cards[0] for seed in range(9)}) > 1
    )


def test_with_face_down_decks_not_even_the_history_shows_a_draw():
    keys = set()
    for card in ("reaper#1", "mending#2"):
        game = start("supplies", face_up_decks=False, seed=None, draws=[card]).choose("draw spells")
        keys.add(game.view(1).key())
    assert len(keys) == 1
