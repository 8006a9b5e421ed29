"""Rulebook 4.0 I and 8.0: dice, combat, and the Necromancer in battle."""

import pytest

from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import table_with

from .table import active, blights, dice_wanted, event, hero, last_roll, me, rule, start, tracks


def lich(*arrangements, **more):
    return event("lich", *arrangements, **more)


def duel(*arrangements, **more):
    return start("action", *arrangements, **more).choose("attack necromancer")


@rule("dice.success", "dice.one-success-suffices", "combat.outcome")
@pytest.mark.parametrize(
    ("dice", "next_up"), [((4, 4), "wound"), ((1, 5), "halt"), ((6, 6), "halt")]
)
def test_dice_are_judged_one_by_one(dice, next_up):
    game = lich(hero("knight", "forest", "charge"), rolls=dice).choose("fight charge")
    assert tracks(game.expect(next_up)) == (3, 5)


@rule("dice.no-maximum", "combat.dice", "power.categories")
def test_bonuses_stack_on_the_tactics_dice():
    knight = hero("knight", "forest", "reckless_abandon", "consecrated_blade", "oath_of_purging")
    game = start("action", knight, active("oath_of_purging"), blights("forest", "spies"))
    assert "fight reckless_abandon" not in game.labels
    assert dice_wanted(game.choose("attack spies", "fight reckless_abandon")) == 4 + 1 + 2


@rule("power.categories")
def test_a_bonus_may_be_forgone():
    game = lich(hero("knight", "forest", "consecrated_blade")).choose("forgo consecrated_blade")
    assert dice_wanted(game.choose("fight")) == 1


@rule("dice.minimum-one", "blight.unholy-aura")
@pytest.mark.parametrize(
    ("auras", "choice", "dice"),
    [(1, "fight charge", 2), (3, "fight", 1), (2, "fight charge", 1), (3, "elude sprint", 2)],
)
def test_penalties_are_added_up_before_the_floor_of_one_die(auras, choice, dice):
    knight = hero("knight", "forest", "charge", "sprint", "consecrated_blade")
    assert (
        dice_wanted(lich(knight, blights("forest", *["unholy_aura"] * auras)).choose(choice))
        == dice
    )


@rule("dice.value-modifiers", "scholar.find-weakness", "scholar.ancient-sword")
@pytest.mark.parametrize(("dice", "values"), [((2, 4), (3, 5)), ((6, 1), (8, 1)), ((4, 4), (6, 4))])
def test_find_weakness_raises_the_first_die_and_a_relic_then_the_highest(dice, values):
    scholar = hero("scholar", "forest", "find_weakness", "ancient_sword", items=["relic"])
    assert last_roll(lich(scholar, rolls=dice).choose("fight find_weakness", "use relic")) == values


@rule("combat.fight-or-elude", "combat.one-tactic")
def test_one_ready_tactic_that_suits_the_mode():
    knight = hero("knight", "forest", "charge", "sprint", "reckless_abandon")
    game = lich(knight, table_with(exhausted=("reckless_abandon",)))
    assert game.labels == ["fight", "elude", "fight charge", "elude sprint", "concede"]


@rule("combat.dash", "monster.scout", "example.scout-cannot-be-fought")
def test_a_scout_cannot_be_fought_and_a_messenger_cannot_be_eluded():
    knight = hero("knight", "forest", "charge")
    assert event("dead_servant", knight).labels == ["elude", "concede"]
    assert tracks(event("dead_servant", knight, rolls=[4]).choose("elude").done()) == (3, 4)
    assert tracks(event("dead_servant", knight, rolls=[5]).choose("elude").done()) == (3, 5)
    assert event("vile_messenger", hero()).labels == ["fight", "concede"]


@rule("monster.ghoul", "example.charge-ghoul", "knight.charge")
def test_a_ghoul_is_easier_to_elude_than_to_fight():
    knight = hero("knight", "forest", "charge")
    event("dark_champion", knight, rolls=[3, 1]).choose("fight charge").expect("wound")
    event("dark_champion", knight, rolls=[4, 1]).choose("fight charge").done()
    event("dark_champion", knight, rolls=[3]).choose("elude").done()


@rule("combat.concede", "example.concede-to-scout")
def test_conceding_takes_the_failure_without_a_roll():
    assert me(event("dead_servant", hero()).choose("concede").done()).secrecy == 4
    game = start("action", hero(), blights("forest", "curse")).choose("attack curse", "concede")
    assert tracks(game.done()) == (2, 4)


@rule("combat.outcome")
def test_a_monsters_own_results_apply():
    assert (
        event("cultist", hero(), table_with(darkness=4), rolls=[5]).choose("fight").state.darkness
        == 3
    )
    assert (
        event("cultist", hero(), table_with(darkness=4), rolls=[5]).choose("elude").state.darkness
        == 4
    )
    assert event("looters", hero("knight", "forest", "charge")).choose(
        "concede"
    ).state.exhausted == ("charge",)


@rule("combat.tactic-effects-cumulative", "rogue.vanish", "example.vanish-lich")
@pytest.mark.parametrize(
    ("dice", "before", "after"), [((6, 5), 5, 6), ((6, 4), 5, 5), ((6, 5), 7, 7)]
)
def test_vanish_gives_secrecy_on_two_successes(dice, before, after):
    game = lich(hero("rogue", "forest", "vanish", secrecy=before), rolls=dice).choose(
        "elude vanish"
    )
    assert tracks(game.done()) == (3, after)


@rule("knight.reckless-abandon")
@pytest.mark.parametrize(("dice", "grace"), [((5, 1, 1, 1), 2), ((5, 5, 1, 1), 3)])
def test_reckless_abandon_costs_grace_even_on_a_narrow_win(dice, grace):
    game = lich(hero("knight", "forest", "reckless_abandon"), rolls=dice)
    assert me(game.choose("fight reckless_abandon").done()).grace == grace


@rule(
    "example.reckless-abandon-wound-first",
    "example.reckless-abandon-loss-first",
    "timing.simultaneous",
)
def test_the_order_of_a_wound_and_a_loss_is_life_or_death():
    def failed():
        knight = hero("knight", "forest", "reckless_abandon", grace=1)
        return lich(knight, rolls=[4, 3, 2, 1]).choose("fight reckless_abandon")

    lives = me(failed().choose("resolve failure", "spend grace").done())
    assert (lives.sheet, lives.grace) == ("knight", 0)
    assert failed().choose("resolve reckless_abandon").happened(dn.Died) == [dn.Died(0, "knight")]


@rule("timing.simultaneous")
def test_an_attacks_secrecy_is_ordered_against_an_event_that_reads_it():
    def monster_after(first):
        game = start("action", hero(), blights("forest", "evil_presence"), draws=["dead_servant"])
        game.choose("attack evil_presence", "concede", first)
        return game.state.current(dn.Combat).monster

    assert (monster_after("resolve attack"), monster_after("resolve defense evil_presence")) == (
        "archer",
        "scout",
    )


@rule("battle.stats", "battle.win-without-relic")
def test_the_necromancer_has_strength_seven_and_awareness_six_at_any_darkness():
    caught = hero(at="ruins", secrecy=0)
    start("event", caught, rolls=[5]).choose("elude").expect("wound")
    start("event", caught, table_with(darkness=29), rolls=[6]).choose("elude").done()
    scholar = hero("scholar", "ruins", "find_weakness")
    duel(scholar, rolls=[5]).choose("fight find_weakness").expect("wound")
    game = duel(scholar, table_with(darkness=29), rolls=[6]).choose("fight find_weakness").done()
    assert not game.is_over
    assert game.happened(dn.CombatDecided) == [dn.CombatDecided(0, "fight", 1)]


@rule("battle.sacrifice")
def test_a_beaten_necromancer_sacrifices_a_blight():
    knight = hero(at="ruins", items=["relic"])
    game = duel(knight, blights("ruins", "lich", "spies"), rolls=[6]).choose("fight", "use relic")
    assert game.labels == ["destroy lich ruins", "destroy spies ruins"]
    shrouded = duel(knight, blights("ruins", "lich", "shroud"), rolls=[6]).choose(
        "fight", "use relic"
    )
    assert shrouded.done().state.blights["ruins"] == ("lich",)
    last = duel(knight, blights("ruins", "lich"), rolls=[6]).choose("fight", "use relic").done()
    assert (last.is_over, last.state.blights["ruins"], last.state.necromancer) == (
        False,
        (),
        "ruins",
    )


@rule("victory.slay", "victory.shared")
def test_a_relic_slays_him_where_there_are_no_blights():
    game = start(
        "event", hero(at="ruins", secrecy=0, items=["relic"]), hero("", "", seat=3), rolls=[6]
    )
    result = game.choose("fight", "use relic").result
    assert (result.ending, result.winners, result.returns) == ("slain", (0, 1, 2, 3), (1.0,) * 4)


@rule("victory.slay", "relic.decline-before-roll")
def test_holding_the_relic_is_enough_even_if_it_came_after_the_roll():
    pair = (
        hero("scholar", "ruins", "find_weakness"),
        hero("rogue", "ruins", seat=1, items=["relic"]),
    )
    game = duel(*pair, rolls=[6]).choose("fight find_weakness", "pass", "take relic rogue", "agree")
    assert (game.choose("pass").result.ending, last_roll(game)) == ("slain", (7,))


@rule("victory.ritual")
def test_three_relics_in_the_monastery_win_at_once():
    home = table_with(stored=("relic",)), hero("rogue", "monastery", seat=1, items=["relic"])
    game = start("action", hero(items=["relic"]), *home, blights("monastery", "curse"))
    assert (game.choose("travel monastery").result.ending, me(game).grace) == ("ritual", 3)
    assert not start("action", hero(items=["relic"]), home[0]).choose("travel monastery").is_over


@rule("battle.elude", "battle.failure", "blight.monster-win-does-nothing")
@pytest.mark.parametrize(("way", "roll"), [("elude", 6), ("fight", 1)])
def test_only_a_fight_that_is_won_against_him_slays_him(way, roll):
    game = start("event", hero(at="ruins", secrecy=0, items=["relic"]), rolls=[roll]).choose(way)
    assert not (game.choose("pass") if way == "fight" else game).is_over


@rule("blight.monster-win-does-nothing")
def test_beating_a_monster_with_a_relic_ends_nothing():
    knight = hero("knight", "forest", "reckless_abandon", items=["relic"])
    game = event("lich", knight, rolls=[6, 1, 1, 1]).choose("fight reckless_abandon", "pass")
    assert not game.done().is_over


@rule("combat.one-tactic", "tracks.spend")
def test_a_tactic_that_cannot_be_paid_for_is_not_offered():
    game = event("lich", hero("rogue", "forest", "ambush", secrecy=0))
    assert game.labels == ["fight", "elude", "concede"]
    assert game.choose("concede").happened(dn.CombatDecided) == [dn.CombatDecided(0, "concede", 0)]


@rule("power.categories")
def test_only_a_bonus_of_ones_own_can_be_forgone():
    knight = hero("knight", "forest", "consecrated_blade", "oath_of_valor")
    seer = hero("seer", "swamp", "prophecy_of_fortune", seat=3)
    game = start("start", knight, seer, dn.make_active("oath_of_valor"), through="event")
    game.choose("use prophecy_of_fortune").draw("lich")
    assert game.offered("forgo") == ["consecrated_blade"]


def test_a_monster_with_no_awareness_cannot_be_eluded():
    assert event("vile_messenger", hero("knight", "forest", "sprint")).labels == [
        "fight",
        "concede",
    ]


@pytest.mark.parametrize(("way", "rolls"), [("fight", [6]), ("elude", [6]), ("concede", [])])
def test_the_log_says_how_a_combat_was_met(way, rolls):
    (decided,) = lich(hero(), rolls=rolls).choose(way).happened(dn.CombatDecided)
    assert decided == dn.CombatDecided(0, way, len(rolls))


def test_a_weakened_blight_leaves_the_might_of_another_as_it_is():
    game = start("action", hero("rogue", "forest", "sap"), blights("forest", "lich", "spies"))
    assert dn.might(game.choose("use sap lich"), "forest", "spies") == 5


def test_between_turns_it_is_no_heros_turn():
    with pytest.raises(LookupError, match="no hero's turn"):
        _ = start("turn").state.hero
