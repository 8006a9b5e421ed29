"""An Assault is a Deed, and so may come in the middle of an Action."""

from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.testing import table_with

from .table import (
    WOOD,
    ancient,
    champion,
    discards,
    hand,
    lying,
    me,
    pack,
    rivals,
    rule,
    score,
    start,
)

PRINCE = "assault prince_of_ruin"


@rule("assault.is-a-deed")
def test_an_assault_can_come_before_the_loot_of_a_clear():
    game = start("turn", champion(), ancient(damage=6), table_with(obstacles={WOOD: 1}))
    score(game.choose("clear", PRINCE), 0, 1)
    assert game.result.ending == "victory" and not game.happened(gk.LootDrawn)


@rule("assault.is-a-deed")
def test_a_reward_waits_for_an_assault_and_then_goes_on():
    party = champion(), champion(1, gk.CITY)
    game = start("turn", *party, ancient(damage=6), lying("farmer"), players=2)
    score(game.choose("overcome farmer").expect("loot_step").choose(PRINCE), 0, 1)
    game.expect("loot_step").choose("take_gold", "keep farmer")
    assert (me(game).gold, hand(game)) == (10 + 1, ["farmer"]) and game.state.ancients[0].defeated


@rule("assault.is-a-deed", "ancient.eliminates")
def test_what_an_eliminated_hero_had_put_aside_is_abandoned():
    game = rivals(champion(hp=1), lying("farmer")).choose("overcome farmer", PRINCE)
    score(game, 1, 0)
    game.expect("action", seat=1).check_invariants()
    assert me(game).eliminated and discards(game, "plains") == ["farmer"]


@rule("assault.is-a-deed", "team.reward")
def test_a_teammate_who_falls_in_it_has_no_share_of_the_reward():
    party = champion(), champion(1, hp=1)
    game = start("turn", *party, ancient(damage=6), lying("remote_town"), players=2)
    score(game.choose("confront remote_town sneak", "team 1", "agree").pass_until("roll"), 3)
    game.pass_until("loot_step").choose(PRINCE, "team 1", "agree")
    score(game.pass_until("roll"), 0, 1)
    score(game.pass_until("roll"), 1, 0)
    game.pass_until("share_gold").choose("pass").expect("loot_step").choose("take_gold")
    assert me(game.expect("rumour_step"), 1).eliminated and me(game).gold == 10 + 3


@rule("assault.is-a-deed")
def test_one_assault_does_not_interrupt_another():
    content = pack('[ancients.abbess_of_penance]\nlocation = "old_wood"')
    game = start("turn", champion(), champion(1), players=2, content=content, windows="every")
    assert len(game.offered("assault")) == 2
    assert game.choose(PRINCE).offered("team") and not game.offered("assault")
