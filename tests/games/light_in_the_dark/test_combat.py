"""Combat and its rewards."""

import icepool
import pytest

from tabletop_engine.core import Fired, Rolled
from tabletop_engine.games import light_in_the_dark as lid
from tabletop_engine.testing import table_with

from .table import (
    HIT,
    MISS,
    QUESTS,
    boss,
    card,
    compared,
    enemy,
    enemy_health,
    fight,
    hero,
    move,
    rule,
    start,
    stats,
)

STRONG_GROUND = "[terrain.01]\nstrength = 2\n[terrain.00]\nstrength = 1"
ICON_ON_TWO = "[quests.into_the_woods]\nstrength_icons = [2]"


@rule("combat.starting-health", "example.enemy-health-marker", "enemy.giant-health")
@pytest.mark.parametrize("kind", ["giant", "cultist"])
def test_a_giant_and_a_cultist_start_at_three_health(kind):
    assert enemy_health(fight(enemy(kind, "b"))) == 3


@rule("combat.roll", "components.dice")
def test_two_white_and_two_black_six_sided_dice_are_rolled():
    game = fight(enemy("giant", "b"))
    assert (game.labels, game.decision.odds) == (list("123456"), (1 / 6,) * 6)
    assert [event.faces for event in game.roll(*HIT).happened(Rolled)] == [(6, 5), (1, 2)]


@rule("combat.doubles")
def test_a_double_adds_one_for_either_side():
    game = fight(enemy("giant", "b"), rolls=[3, 3, 2, 4, 2, 4, 3, 3])
    assert compared(game) == [(9, 8), (8, 9)]


@rule("combat.enemy-total", "time.strength-icon")
def test_the_enemy_total():
    changes = f"{STRONG_GROUND}\n{ICON_ON_TWO}"
    game = fight(enemy("giant", "b"), table_with(round=2), changes=changes, rolls=[1, 2, 4, 4])
    assert compared(game) == [(5, 8 + 1 + 2 + 1 + 1)]


@rule("combat.terrain-strength")
@pytest.mark.parametrize(
    ("here", "there", "bonus"), [("east", "h", 1), ("h", "east", 2), ("east", "01.a", 2)]
)
def test_terrain_strength_is_that_of_the_enemys_card_or_the_higher_of_two(here, there, bonus):
    game = fight(
        card("01", 1, 0), hero(here), enemy("wolf", there), changes=STRONG_GROUND, rolls=HIT
    )
    assert compared(game) == [(13, 3 + bonus)]


@rule("combat.hero-total", "combat.specialty", "example.hero-total")
@pytest.mark.parametrize(("kind", "total"), [("bandit", 12), ("wolf", 11)])
def test_the_hero_total(kind, total):
    game = fight(hero("a", "firesword"), enemy(kind, "b"), rolls=[3, 4, 1, 2])
    assert compared(game)[0][0] == total


@rule("combat.specialty", "boss.normal-combat", "boss.strength")
def test_a_boss_is_fought_as_its_type():
    arrangements = hero("a", "warcharm"), boss("red_captain", "b"), table_with(round=2)
    game = fight(*arrangements, changes=f"{STRONG_GROUND}\n{ICON_ON_TWO}", rolls=[1, 4, 3, 3])
    assert compared(game.choose("use warcharm charm")) == [(8 + 2 + 1, 7 + 1 + 1 + 1)]


@rule("example.boss-stats", "boss.health-and-speed", "boss.strength")
def test_the_cultist_boss():
    game = fight(boss("plague_prophet", "b"))
    assert (enemy_health(game), compared(game.roll(*HIT))) == (5, [(13, 3 + 3)])
    assert {(each.health, each.speed) for each in game.content.bosses.values()} == {(5, 5)}


@rule("combat.hero-higher", "combat.tie", "combat.enemy-higher")
@pytest.mark.parametrize(
    ("rolls", "left"),
    [(HIT, (5, 2)), ((2, 4, 1, 5), (5, 2)), ((2, 3, 1, 5), (4, 3)), (MISS, (4, 3))],
)
def test_the_lower_side_loses_one_health_and_the_hero_wins_ties(rolls, left):
    game = fight(enemy("giant", "b"), rolls=rolls)
    assert (game.state.hero.health, enemy_health(game)) == left


@rule("combat.repeat", "combat.no-retreat")
def test_combat_goes_on_with_no_way_out():
    game = fight(enemy("giant", "b"), rolls=HIT + MISS + HIT + MISS).expect("roll")
    assert (game.state.hero.health, enemy_health(game)) == (3, 1)
    assert not game.roll(*HIT).done().state.enemies


@rule("combat.enemy-defeated", "components.tokens-return")
def test_a_defeated_enemy_returns_to_the_supply():
    game = fight(enemy("wolf", "b"), roads="a-b:herb")
    assert game.state.supply["wolf"] == 9
    state = game.roll(*HIT).state
    assert (state.supply["wolf"], state.herbs, state.hero.space) == (10, ("00.b",), "00.a")


@rule("combat.damage-persists")
def test_wounds_last_into_later_rounds():
    game = fight(enemy("wolf", "b"), rolls=MISS + HIT).choose("pass", "end_phase")
    assert (game.state.round, game.state.hero.health) == (2, 4)


@rule("reward.other-types", "reward.every-defeat")
@pytest.mark.parametrize(
    ("kind", "hits", "after"),
    [("wolf", 1, (5, 4, 2)), ("bandit", 2, (6, 3, 2)), ("giant", 3, (5, 3, 3))],
)
def test_each_type_gives_its_reward(kind, hits, after):
    assert stats(fight(enemy(kind, "b"), rolls=HIT * hits).done()) == after


def test_a_pack_may_give_no_reward():
    game = fight(enemy("wolf", "b"), changes="[enemies.wolf]\nreward = []", rolls=HIT)
    assert stats(game.done()) == (5, 3, 2)


@rule("example.cultist", "reward.cultist", "enemy.cultist-stats")
def test_the_cultist_example():
    game = fight(hero(health=3, speed=2), enemy("cultist", "b"), rolls=(5, 4, 2, 3) * 3)
    assert compared(game) == [(11, 8)] * 3
    assert game.labels == ["raise health", "raise speed", "raise strength"]
    assert stats(game.choose("raise strength").done()) == (3, 2, 3)


@rule("hero.stat-cap", "reward.cultist")
def test_a_gain_at_the_top_of_the_track_is_lost():
    game = fight(hero(speed=8), enemy("cultist", "b"), rolls=HIT * 3).choose("raise speed")
    assert stats(game) == (5, 8, 2)


def test_no_reward_is_asked_for_when_every_track_is_at_its_top():
    game = fight(hero(health=8, speed=8, strength=8), enemy("cultist", "b"), rolls=HIT * 3)
    assert stats(game.done()) == (8, 8, 8)


@rule("end.no-health", "score.defeated")
def test_at_no_health_the_game_is_lost_with_all_renown():
    arrangements = (
        hero("a", "herb_mix", health=1),
        enemy("wolf", "b"),
        table_with(completed=QUESTS[:1]),
    )
    game = fight(*arrangements, rolls=MISS).choose("pass")
    assert (game.result.ending, game.result.winners, game.result.scores) == ("defeated", (), (0,))


@rule("end.win", "boss.normal-combat")
def test_defeating_the_boss_wins_at_once():
    game = (
        fight(boss("pale_howler", "b"), enemy("wolf", "west")).choose("fight 00.b").roll(*HIT * 5)
    )
    assert (game.result.ending, game.result.winners, stats(game)) == ("victory", (0,), (5, 3, 2))


@rule("end.win", "boss.acts-as-enemy")
def test_the_boss_can_fall_in_the_enemy_phase():
    assert start("enemy", boss("pale_howler", "f"), rolls=HIT * 5).result.ending == "victory"


TWO_DICE = icepool.map(lambda a, b: a + b + (a == b), icepool.d6, icepool.d6)


@pytest.mark.parametrize("lead", range(-4, 5))
def test_the_odds_of_a_combat_round_match_icepool(lead):
    assert lid.chance_to_hit(lead) == pytest.approx((TWO_DICE + lead >= TWO_DICE).probability(True))
    assert lid.chance_to_hit(lead, 1) == pytest.approx(
        (TWO_DICE + lead >= icepool.d6).probability(True)
    )


def test_the_odds_of_a_whole_combat_and_of_each_option():
    even = float((TWO_DICE >= TWO_DICE).probability(True))
    game = fight(
        hero("a", "plantipore_poison", "torch_wand", health=2), enemy("giant", "b", "west")
    )
    assert lid.chance_to_defeat(game, "00.b") == pytest.approx(even**3 * (1 + 3 * (1 - even)))

    def odds():
        return [game.view(0).odds(action) for action in game.legal_actions()]

    assert odds() == pytest.approx([even, even])
    game.choose("fight 00.b")
    assert odds() == pytest.approx([float((icepool.d6 <= TWO_DICE).probability(True)), even])
    game.choose("pass").roll(*MISS)
    assert odds() == [pytest.approx(4 / 36), None]  # 5-5, 5-6, 6-5 or 6-6 makes 11
    assert move().view(0).odds(lid.EndMove()) is None
    assert move().view(0).odds(lid.Fight("00.a")) is None  # not on offer


@rule("combat.specialty")
@pytest.mark.parametrize(
    ("foe", "fired"), [("bandit", ["warden", "firesword"]), ("giant", ["firesword"])]
)
def test_the_log_names_the_cards_that_added_strength(foe, fired):
    game = fight(hero("a", "firesword"), enemy(foe, "b"), rolls=HIT)
    assert [event.card for event in game.happened(Fired)] == fired
