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


@rule("assault.is-a-deed", "limit.checked-after-process")
def test_a_seventh_asset_still_fights_and_the_limit_comes_afterwards():
    assets = ["squire", "acolyte", "clarity", "short_sword", "doom_shield", "lucky_coin"]
    party = champion(assets=assets, rumours=["mend"]), champion(1, gk.CITY)
    game = start("turn", *party, ancient(damage=6), players=2, first_game=True)
    game.choose("discover mend").expect("limit").choose(PRINCE).check_invariants()
    score(game.pass_until("roll"), 0)
    assert score(game.pass_until("roll"), 1) == [5 + 1 + 1]
    assert len(game.pass_until("limit").offered("sacrifice")) == 7


@rule("assault.is-a-deed", "event.resolve-and-discard")
def test_an_events_test_goes_on_after_an_assault():
    party = champion(), champion(1, gk.CITY)
    game = start("turn", *party, ancient(damage=6), players=2).choose("search")
    score(game.draw("whispering_leaves").choose(PRINCE), 0, 1)
    assert game.state.current(gk.Roll).against == "whispering_leaves"
    assert score(game, 2) == [3] and hand(game) == ["whispering_leaves"]


@rule("assault.is-a-deed", "limit.checked-after-process")
def test_a_teammate_meets_their_limit_although_the_reward_is_abandoned():
    party = champion(hp=1), champion(1, loot=["whetstone"] * 3 + ["pony"] * 3)
    game = start("turn", *party, lying("remote_town"), players=2)
    game.choose("confront remote_town sneak", "pass", "pass", "team 1", "agree")
    score(game.pass_until("roll"), 3)
    game.pass_until("loot_step").choose("draw_loot").draw("salve").choose("seat 1", PRINCE)
    score(game.pass_until("roll"), 1)
    score(game.pass_until("roll"), 0)
    game.pass_until("limit").expect("limit", seat=1)


@rule("assault.is-a-deed", "ancient.absorbs-plots")
def test_a_plot_that_an_assault_takes_in_the_middle_of_its_test_is_not_cleared():
    party, plot = (champion(), champion(1, gk.CITY)), table_with(plots={"wreckers": WOOD})
    game = start("turn", *party, plot, ancient(damage=6), players=2)
    score(game.choose("clear wreckers", PRINCE), 0, 1, 2)
    assert (hand(game.expect("action", seat=1)), me(game).loot) == ([], ())


@rule("assault.is-a-deed", "ancient.no-surprise-or-evasion")
def test_an_assault_inside_an_action_allows_no_surprise():
    ambusher = champion(skills=("ambusher",), granted_skills=("ambusher",))
    game = start("turn", ambusher, table_with(obstacles={WOOD: 1}), first_game=True)
    assert score(game.choose("clear", PRINCE), 0, 0) == [5, 5 + 1]


def at_the_reward_of_a_team(*more, wound):
    game = start("turn", champion(), champion(1, hp=1), lying("bog_wight"), *more, players=2)
    game.pass_until("window").choose("team 1", "agree")
    score(game.pass_until("roll"), 0, wound)
    score(game.pass_until("roll"), 2, 0)
    return game.pass_until("loot_step")


@rule("assault.is-a-deed", "team.defeat-checks")
def test_a_teammate_with_no_hp_is_defeated_before_an_assault():
    game = at_the_reward_of_a_team(wound=1)
    assert not me(game, 1).defeated and me(game.choose(PRINCE), 1).defeated


@rule("assault.is-a-deed", "team.disband")
def test_the_team_that_an_assault_put_aside_is_a_team_again():
    game = at_the_reward_of_a_team(ancient(damage=6), wound=0).choose(PRINCE)
    assert game.state.turn.team == ()
    score(game.pass_until("roll"), 0)
    score(game.pass_until("roll"), 1)
    assert game.pass_until("loot_step").state.turn.team == (1,)


def test_an_elimination_also_abandons_the_effect_of_an_older_save():
    game = rivals(champion(hp=1), lying("farmer"), table_with(uncorrected=("effects",)))
    score(game.choose("overcome farmer", PRINCE), 1, 0)
    assert not game.expect("action", seat=1).state.uncorrected


@rule("team.assault-fights-on", "deed.own-turn-only")
def test_the_teammate_who_finishes_an_assault_does_not_take_over_the_turn():
    party = champion(hp=1), champion(1, loot=["pony"]), champion(2, gk.CITY)
    game = start("turn", *party, ancient(damage=6), players=3, first_game=True)
    game.choose("rest").expect("after_action").choose(PRINCE, "team 1", "agree")
    score(game.pass_until("roll"), 2, 0)
    score(game.pass_until("roll"), 0, 0)
    score(game.pass_until("roll"), 0)
    score(game.pass_until("roll"), 1)
    while game.decision.kind != "action":
        assert game.decision.kind != "after_action"
        game.choose("pass")
    assert me(game).eliminated and game.state.ancients[0].defeated
