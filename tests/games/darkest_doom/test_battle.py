"""Battles, death, and the Priestess and Mosh."""

import pytest

from tabletop_engine.core import Chose, Drawn
from tabletop_engine.games import darkest_doom as dd
from tabletop_engine.games.darkest_doom.cards import COLOURS
from tabletop_engine.testing import table_with

from .table import (
    BLANKS,
    DAWN,
    MOON,
    NIGHT,
    PASSES,
    PRIESTESS,
    SHIELD,
    SWORD,
    activation,
    allied,
    blows,
    creature,
    duel,
    filaments,
    guardian,
    hunt,
    lairs,
    me,
    next_cards,
    rival,
    rule,
    start,
    theirs,
    turn,
    wade,
    worn,
)


def harm_left(game):
    return me(game).harm_supply, theirs(game).harm_supply


@rule("example.players-fight", "battle.dice", "battle.added-symbols")
def test_roana_attacks_urian():
    roana, urian = guardian("", "reaper#1", melee=3), rival(melee=5)
    game = duel(roana, urian, rolls=[SHIELD, SWORD, DAWN, DAWN, SHIELD, MOON, PRIESTESS, MOON])
    game.choose("play reaper#1").expect("push", 0)
    assert (game.dice_rolled, game.state.doom) == ([3, 5], 2)
    assert (blows(game), harm_left(game)) == ([(4, 2), (2, 1)], (4, 1))


@rule("battle.hit-faces", "battle.phase-faces", "battle.shield-moon")
@pytest.mark.parametrize(("phase", "hits"), [("dawn_turn", 3), ("nightfall_turn", 4)])
def test_what_each_face_counts_for(phase, hits):
    faces = [SWORD, PRIESTESS, DAWN, NIGHT, NIGHT, SHIELD, MOON]
    game = start(phase, guardian("green_grove", melee=7), creature("green_plain"), rolls=faces)
    assert blows(game.choose("step green_plain"))[0] == (hits, 1)


@rule("battle.forced", "battle.harm")
def test_entering_forces_one_simultaneous_exchange_even_in_a_temple():
    game = turn(guardian("purple_lake", melee=3), rolls=[SWORD, SHIELD, SHIELD, SWORD, NIGHT])
    game.choose("step purple_temple", "pick purple_grove").expect("action", 0)
    assert (harm_left(game), me(game).ap) == ((4, 3), 4)


def askings(game, kind):
    return [event.seat for event in game.happened(Chose) if event.kind == kind]


@rule("battle.spells-before", "card.own-turn")
def test_spells_alternate_from_the_attacker_until_two_passes_in_a_row():
    hands = (
        guardian("", "reaper#1", "mending#1"),
        rival("", "moonlit_ward#1", "mending#2", witchcraft=6),
    )
    game = duel(*hands, guardian("", "reaper#2", seat=2))
    game.choose("pass", "play moonlit_ward#1", "play reaper#1", "pass", "pass", "pass", "pass")
    assert askings(game, "before_roll") == [0, 1, 0, 1, 0]
    assert blows(game) == [(2, 1), (0, 2)]
    assert 2 not in askings(game, "after_roll")


@rule("battle.spells-after")
@pytest.mark.parametrize(("witchcraft", "order"), [(4, [1, 0]), (3, [0, 1])])
def test_after_the_roll_higher_witchcraft_goes_first(witchcraft, order):
    game = duel(guardian("", "reaper#1"), rival("", "reaper#2", witchcraft=witchcraft))
    game.choose("pass", "pass").choose(f"play reaper#{order[0] + 1}", "pass")
    assert askings(game, "after_roll") == order


@rule("battle.push")
def test_the_attacker_pushes_the_defender_to_a_clear_zone_even_after_losing():
    clutter = (
        table_with(pools=("green_lodge",)),
        guardian("grey_lake", seat=2, traps=("green_mountain",)),
    )
    game = duel(*clutter, rolls=[*BLANKS, SWORD, SWORD]).expect("push", 0)
    assert set(game.offered("pick")) == {"green_citadel", "green_grove"}
    game.choose("pick green_citadel")
    assert (me(game).zone, theirs(game).zone) == ("green_plain", "green_citadel")


@rule("battle.push-onto-tokens")
def test_with_no_clear_zone_the_defender_lands_on_tokens_that_sleep():
    game = turn(
        guardian("purple_lake"), table_with(pools=("purple_lake", "purple_grove")), rolls=BLANKS * 2
    )
    game.choose("step purple_temple", "pick purple_grove").expect("action")
    assert (theirs(game).zone, game.dice_rolled) == ("purple_grove", [2, 2])
    hemmed = (
        guardian("purple_plain", "stray_horse#1"),
        creature("purple_lake"),
        creature("purple_grove"),
    )
    game = turn(*hemmed, rolls=BLANKS * 2).choose("play stray_horse#1", "pick purple_temple")
    assert {dd.distance(game, "purple_temple", zone) for zone in game.offered("pick")} == {2}


@rule("battle.kill-fame", "death.fame")
def test_a_kill_gives_three_fame_and_a_death_costs_three_even_when_both_die():
    game = duel(rival(harm_supply=1), allied(1, grey=4), rolls=[SWORD, NIGHT, *BLANKS])
    assert (me(game).fame, theirs(game).fame, dd.total_fame(game, theirs(game))) == (
        3,
        -3,
        1,
    )
    game = duel(guardian(harm_supply=1), rival(harm_supply=1), rolls=[SWORD] * 4).done()
    assert [(each.fame, each.moths) for each in game.state.guardians[:2]] == [(0, 1), (0, 1)]


@rule("battle.range-effects")
def test_a_longbow_battles_across_zones_and_moves_nobody():
    game = turn(
        guardian(equipment=worn("longbow#1")), rival("green_plain"), rolls=[SWORD, NIGHT] * 2
    )
    game.choose("use longbow#1").expect("action")
    assert (harm_left(game), me(game).zone, theirs(game).zone) == (
        (3, 3),
        "green_temple",
        "green_plain",
    )


@rule("ability.amplified-senses")
def test_amplified_senses_trade_a_die_for_two_swords_in_battle_only():
    game = duel(rival(sheet="korvin"), rolls=[NIGHT] * 3).choose("amplified_senses", seat=1)
    assert (game.dice_rolled, harm_left(game)) == ([2, 1], (2, 4))
    wade(guardian(sheet="korvin"), rolls=PASSES).expect("action")


@rule("ability.black-feathers")
def test_black_feathers_cancel_a_harm_for_two_petals_after_parries():
    game = duel(
        guardian(melee=4), rival(sheet="roana", witchcraft=5), rolls=[SWORD] * 4 + [SHIELD, NIGHT]
    )
    game.choose("black_feathers", "black_feathers", seat=1).expect("push")
    assert (theirs(game).harm_supply, theirs(game).mana) == (3, 1)


@rule("spectre.strength")
def test_the_spectre_adds_a_sword_and_a_shield_per_lantern_used():
    assert blows(duel(guardian(relics=("lantern",) * 3, spectre=2)).choose("pass"))[0] == (2, 2)


@rule("example.creature-fight", "fight.kill", "fight.creature-attacks")
def test_a_beater_attacks_roana():
    game = activation(
        guardian("", "black_feathers#1"),
        creature("green_lake"),
        next_cards("target_2"),
        rolls=[SWORD, MOON],
    )
    game.choose("pass")
    assert game.state.doom == 1
    game.choose("play black_feathers#1").done()
    assert (lairs(game), me(game).harm_supply, me(game).fame) == ([], 3, 3)


@rule("fight.draw-card", "fight.kill-fame")
@pytest.mark.parametrize(
    ("level", "attacks", "supply", "fame"),
    [("beater", 2, 2, 3), ("hunter", 3, 3, 4), ("leader", 4, 5, 5)],
)
def test_the_card_gives_each_level_its_stats(level, attacks, supply, fame):
    strong = guardian(melee=supply, health=8)
    game = hunt(strong, level=level, rolls=[SWORD] * supply)
    assert (me(game).harm_supply, me(game).fame, game.dice_rolled) == (
        8 - attacks,
        fame,
        [supply],
    )
    assert game.state.decks["creature_attacks"].discards == ["claws_of_frenzy"]
    assert lairs(hunt(strong, level=level, rolls=[NIGHT] + [SWORD] * (supply - 1)))


@rule("fight.spells-freely")
def test_against_a_creature_spells_follow_each_other():
    game = hunt(
        guardian("", "black_feathers#1", "black_feathers#2", "moonlit_ward#1"), rolls=BLANKS
    )
    game.choose(
        "play black_feathers#1", "play black_feathers#2", "pass", "play moonlit_ward#1", seat=0
    )
    assert blows(game)[0] == (2, 4)


@rule("fight.no-lasting-harm", "fight.creature-pushed")
def test_a_surviving_creature_is_pushed_and_heals():
    game = hunt(next_cards("claws_of_frenzy", "claws_of_dread"), rolls=[SWORD, SHIELD] * 2)
    game.choose("pick green_lodge", "step green_lodge", seat=0).expect("push")
    assert len({e.card for e in game.happened(Drawn) if e.deck == "creature_attacks"}) == 2


@rule("fight.stats-fixed")
def test_a_creature_that_evolves_in_battle_keeps_its_line():
    game = hunt(guardian(melee=4), rolls=[MOON, MOON, SWORD, SWORD])
    assert [event.level for event in game.happened(dd.Evolved)] == ["hunter"]
    assert (lairs(game), me(game).harm_supply, me(game).fame) == ([], 2, 3)


@rule("echo.active")
@pytest.mark.parametrize(
    ("round", "phase", "harm"),
    [(4, "nightfall", 2), (5, "dawn", 2), (5, "nightfall", 3), (6, "dawn", 3)],
)
def test_echo_applies_from_the_fifth_nightfall(round, phase, harm):
    game = start(
        f"{phase}_turn", table_with(round=round), creature("green_lake"), rolls=[SWORD] * 2
    )
    assert me(game.choose("step green_lake")).harm_supply == 4 - harm


@rule("echo.first")
def test_echo_comes_before_spells_and_can_end_the_battle():
    game = hunt(table_with(round=6), guardian("", "reaper#1"), next_cards("claws_of_drain"))
    assert (game.expect("before_roll").labels, me(game).mana) == (["pass"], 1)
    game = hunt(
        table_with(round=6),
        guardian("", "reaper#1", harm_supply=1),
        next_cards("claws_of_first_blood"),
    ).done()
    assert (me(game).zone, game.dice_rolled, lairs(game)) == (
        "green_temple",
        [],
        ["green_plain"],
    )


def killed(*more, **fields):
    return hunt(guardian(harm_supply=1, mana=0, **fields), *more, rolls=BLANKS)


@rule("death.rebirth", "death.ends-turn", "death.moth")
def test_the_dead_are_reborn_whole_with_a_moth_and_lose_the_rest_of_the_turn():
    held = me(killed().done())
    assert (held.zone, held.harm_supply, held.mana, held.moths) == ("green_temple", 4, 3, 1)
    game = duel(rival(harm_supply=1), rolls=[SWORD, SWORD, *BLANKS], through="dawn_turns")
    game.choose("end_turn").expect("action", 1)


@rule("death.contaminated-temple", "stat.health-is-maximum")
def test_a_contaminated_temple_restores_one_harm_and_healing_stops_at_health():
    held = me(killed(filaments(green_temple=3)))
    assert (held.harm_supply, held.mana) == (1, 3)
    assert me(killed(filaments(green_temple=2))).harm_supply == 4
    assert (
        me(turn(guardian("", "mending#1", harm_supply=3)).choose("play mending#1")).harm_supply == 4
    )


@rule("death.moth-replaces-acolyte")
@pytest.mark.parametrize(
    ("before", "after"), [((3, 0), (2, 1)), ((1, 2), (0, 3)), ((0, 3), (0, 3)), ((2, 0), (2, 1))]
)
def test_a_moth_takes_an_acolytes_space_in_a_full_row(before, after):
    held = me(killed(acolytes=before[0], moths=before[1]))
    assert (held.acolytes, held.moths) == after


@rule("death.keeps-the-rest", "spectre.death")
def test_death_takes_the_spectre_and_its_lanterns_and_nothing_else():
    things = {
        "relics": ("lantern", "lantern", "urn"),
        "spectre": 1,
        "coins": 2,
        "equipment": worn("longbow#1"),
    }
    game = killed(guardian("", "pedlar#1", "signal_fire_green"), allied(0, grey=2), **things)
    held = me(game.choose("pass", "pass", "pass").done())
    assert (held.spectre, held.relics, held.coins, held.melee) == (0, ("lantern", "urn"), 2, 2)
    assert (
        len(held.hand) == len(held.quest) == len(held.equipment) == len(game.state.alliances) == 1
    )


@rule("death.temple-occupied")
def test_the_reborn_player_moves_even_the_killer_out_of_the_temple():
    game = turn(guardian("purple_lake"), rival(harm_supply=1), rolls=[SWORD, SWORD, *BLANKS])
    game.choose("step purple_temple").choose("pick purple_grove", seat=1).expect("action", 0)
    assert (me(game).zone, theirs(game).zone, len(game.happened(dd.Battled))) == (
        "purple_grove",
        "purple_temple",
        1,
    )


def climb(*more, phase="dawn_turn", **options):
    return start(phase, guardian("path"), *more, **options).choose("step winter_mountain")


@rule("priestess.harm", "priestess.attack", "example.priestess-stats")
@pytest.mark.parametrize(
    ("round", "phase", "stats"),
    [(7, "dawn", (7, 5)), (7, "nightfall", (8, 4)), (1, "dawn", (1, 11))],
)
def test_the_round_track_gives_her_stats(round, phase, stats):
    game = climb(
        table_with(round=round),
        guardian("", "reaper#1"),
        next_cards("claws_of_greed"),
        phase=f"{phase}_turn",
    )
    hers = game.state.current(dd.Battle).defender
    assert (hers.attacks, hers.harm_supply) == stats


@rule("victory.priestess", "priestess.echo", "priestess.must-survive")
def test_she_is_purified_only_by_a_guardian_who_survives_her_echo_too():
    champion, rolls = guardian(melee=6, health=8), [SWORD] * 5
    won = climb(table_with(round=7), champion, rolls=[*rolls, SHIELD])
    assert (won.result.ending, won.result.winners, me(won).harm_supply) == ("priestess", (0,), 1)
    lost = climb(table_with(round=7), champion, rolls=[*rolls, SWORD]).expect("halt")
    assert (me(lost).zone, me(lost).fame) == ("green_temple", -3)


@rule("priestess.retreat", "setup.priestess")
def test_a_survivor_falls_back_to_the_path_and_she_stays_unhurt():
    game = climb(
        guardian("", "reaper#1"), next_cards("claws_of_frenzy", "claws_of_greed"), rolls=[SWORD] * 2
    ).choose("pass", "pass")
    assert (me(game).zone, me(game).ap) == ("path", 4)
    assert game.choose("step winter_mountain").state.current(dd.Battle).defender.harm_supply == 11


@rule("priestess.battle-only", "zone.goal-zones")
def test_a_card_takes_its_player_to_the_priestess_but_nothing_else_reaches_her():
    game = turn(guardian("path", "ember_dart#1", "stray_horse#1"))
    assert set(game.offered("play")) == {"stray_horse#1"}
    assert {"winter_mountain", "monolith"} < set(game.choose("play stray_horse#1").offered("pick"))
    beside_the_path = {"monolith", *(f"{colour}_mountain" for colour in COLOURS)}
    pushed = turn(guardian("green_mountain"), rival("path"), rolls=BLANKS * 2).choose("step path")
    assert set(pushed.offered("pick")) == beside_the_path
    shoved = turn(guardian("green_mountain", "winter_gust#1"), rival("path"))
    assert "winter_mountain" not in shoved.choose("play winter_gust#1").offered("pick")


def monolith(rolls, **fields):
    return turn(guardian("path", relics=("stone",) * 3, **fields), rolls=rolls).choose(
        "step monolith"
    )


@rule("mosh.attempt", "mosh.win", "victory.immediate")
def test_three_stones_and_a_passed_check_free_mosh_at_once():
    short = turn(guardian("path", relics=("stone",) * 2)).choose("step monolith").expect("action")
    assert (me(short).zone, me(short).relics) == ("monolith", ("stone",) * 2)
    game = monolith(PASSES)
    assert (game.result.ending, game.result.returns, game.legal_actions()) == (
        "mosh",
        (1, -1, -1, -1),
        [],
    )


@rule("mosh.fail-harm", "mosh.fail-stones", "mosh.fail-retreat")
def test_a_failure_at_the_monolith_costs_harm_and_the_stones():
    held = me(monolith([SWORD] * 4).expect("action"))
    assert (held.harm_supply, held.relics, held.zone, held.ap, len(held.hand)) == (
        2,
        (),
        "path",
        4,
        0,
    )
    held = me(monolith([SWORD] * 4, harm_supply=2).done())
    assert (held.relics, held.zone) == ((), "green_temple")


@rule("ability.black-feathers", "ability.amplified-senses")
def test_an_ability_needs_just_its_two_petals_or_a_die_to_give_up():
    assert "black_feathers" in hunt(guardian(sheet="roana", mana=2), rolls=BLANKS).labels
    hunt(guardian(sheet="korvin", melee=1), table_with(event="creeping_fog")).expect("push")
