"""Attacks, defence and Conditions."""

import pytest

from tabletop_engine.games import darklight as dl

from .table import (
    OUTCAST,
    accursed,
    assault,
    attacks,
    cards,
    dungeon,
    foe,
    foes,
    line,
    lying,
    pack,
    party,
    rule,
    seen,
    start,
    turn,
    value,
)

BRUTE = foe("skorn_brute", (2, 2))  # Armour 4, Health 15, adjacent to (2, 4)
SWORD = "attack skorn_brute_1 broken_sword"


def results(game):
    return seen(game, dl.ToHitRolled, "result")


def damages(game):
    return seen(game, dl.Damaged, "damage")


@rule("example.black-knight-melee", "melee.damage", "accursed.attack-value")
def test_the_knight_misses_and_then_hits():
    game = attacks(0, BRUTE, rolls=[3, 4, 3]).choose(SWORD, SWORD).done()
    assert (results(game), damages(game)) == (["miss", "hit"], [7])


@rule("example.attack-value", "dice.target-number", "example.dice-notation")
def test_four_or_more_hits_once():
    for die in range(1, 7):
        game = (
            attacks(3, BRUTE, rolls=[die, 4] if die in (4, 5) else [die])
            .choose("attack skorn_brute_1 ritual_knife")
            .done()
        )
        assert (results(game) != ["miss"]) == (die >= 4)
    assert [dl.chance_to_hit(3), dl.chance_to_hit(5)] == [4 / 6, 2 / 6]
    mace = [
        attacks(2, BRUTE, rolls=[4, die]).choose("attack skorn_brute_1 iron_mace") for die in (1, 6)
    ]
    assert [damages(each)[0] - 3 for each in mace] == [2, 7]


@rule("attack.to-hit", "crit.natural-one", "crit.natural-six")
def test_modifiers_count_but_not_on_a_one_or_a_six():
    for bonus, die, result in (
        (1, 3, "hit"),
        (1, 5, "hit"),
        (9, 1, "miss"),
        (-9, 6, "critical"),
        (-1, 4, "miss"),
    ):
        game = attacks(
            0,
            BRUTE,
            accursed(0, boons=(dl.Boon("melee_hit", bonus, "quest"),)),
            rolls=[die, 4] if result == "hit" else [die],
        )
        assert results(game.choose(SWORD)) == [result]


@rule("crit.maximum-damage", "example.critical-hit")
def test_a_critical_deals_the_maximum():
    assert damages(attacks(0, BRUTE, rolls=[6]).choose(SWORD)) == [10]


@rule("example.lurker-armour", "armour.reduces-damage")
def test_armour_is_taken_off():
    game = attacks(0, foe("lurker", (2, 3), level=3), rolls=[4, 5, 4, 1]).choose(
        *["attack lurker_1 broken_sword"] * 2
    )
    assert (damages(game), foes(game, "wounds")) == ([9, 5], [4])


@rule("example.outcast-shortbow", "ranged.damage", "dice.modifiers")
def test_the_outcast_shoots():
    game = attacks(1, foe("skorn_brute", (2, 0)), rolls=[5, 3, 4]).choose(
        "attack skorn_brute_1 shortbow"
    )
    assert damages(game) == [13] and "attack skorn_brute_1 shortbow" in game.labels


@rule("example.range-limit", "ranged.accursed-range", "grid.distance")
def test_range_is_counted_in_squares():
    game = attacks(
        1, accursed(1, (0, 7), equipped=("throwing_knives",)), foe("lurker", (4, 3), (0, 2))
    )
    assert game.offered("attack") == ["lurker_1 throwing_knives"]


@rule("example.melee-and-ranged", "attack.allowance", "ranged.not-when-adjacent")
def test_melee_and_ranged_attacks_mix():
    game = attacks(
        0,
        accursed(0, equipped=("broken_sword", "sling")),
        foe("crawler", (2, 3), (0, 0)),
        rolls=[1, 6, 1],
    )
    assert game.offered("attack") == ["crawler_1 broken_sword", "crawler_1 unarmed"]
    game.choose(*["attack crawler_1 broken_sword"] * 2, "attack crawler_2 sling").done()


@rule("melee.reach", "attack.needs-weapon", "unarmed.available")
def test_a_blow_needs_reach_and_a_weapon_or_a_fist():
    game = attacks(0, accursed(0, equipped=()), accursed(1, (1, 4)), foe("lurker", (2, 3), (2, 2)))
    assert game.offered("attack") == ["lurker_1 unarmed", f"{OUTCAST} unarmed"]


@rule("unarmed.profile", "dice.d3", "dice.halving-rounds-up")
def test_a_fist_is_a_d3_at_minus_one():
    for die, d3 in zip(range(1, 7), (1, 1, 2, 2, 3, 3), strict=True):
        game = attacks(0, BRUTE, rolls=[4, 5, die]).choose(*["attack skorn_brute_1 unarmed"] * 2)
        assert (results(game), damages(game)) == (["miss", "hit"], [d3 + 4])


@rule("dice.reroll-replaces", "dice.reroll-once")
def test_a_die_is_rerolled_once_and_the_second_stands():
    game = attacks(
        0, BRUTE, accursed(0, equipped=("broken_sword", "bent_coin", "gamblers_die")), rolls=[4, 2]
    )
    assert results(game.choose(SWORD, "reroll").expect("attack")) == ["miss"]


PAIR = accursed(0, equipped=("falchion", "hand_axe"))


@rule("dual.requirement", "dual.to-hit", "dual.damage")
def test_two_weapons_strike_as_one():
    assert (
        "attack skorn_brute_1 both"
        not in attacks(0, BRUTE, accursed(0, equipped=("falchion", "sling"))).labels
    )
    game = attacks(0, BRUTE, PAIR, rolls=[4, 5, 1, 2]).choose(*["attack skorn_brute_1 both"] * 2)
    assert (results(game), damages(game)) == (["miss", "hit"], [2 + 4 + 4])


@rule("dual.crit-rolls-damage", "dual.no-cleave")
def test_a_dual_critical_rolls_and_never_cleaves():
    game = attacks(0, foe("crawler", (2, 3), (3, 3)), PAIR, rolls=[6, 1, 1]).choose(
        "attack crawler_1 both"
    )
    assert damages(game.expect("attack")) == [9]


@rule("dual.no-extra-attacks")
def test_dual_wielding_forfeits_extra_attacks():
    knives = accursed(3, equipped=("stiletto", "ritual_knife"))
    attacks(3, BRUTE, knives, rolls=[1]).choose("attack skorn_brute_1 both").done()
    game = attacks(3, BRUTE, knives, rolls=[1]).choose("attack skorn_brute_1 stiletto")
    assert (
        "attack skorn_brute_1 stiletto" in game.labels
        and "attack skorn_brute_1 both" not in game.labels
    )


def cleaving(*rolls, ally=(2, 5)):
    line = foe("lurker", (2, 3), (3, 4), (3, 5), (1, 5))
    return attacks(
        0, accursed(0, equipped=("greataxe",)), accursed(1, ally), line, rolls=rolls
    ).choose("attack lurker_1 greataxe")


@rule("example.cleave-chain", "cleave.new-attack", "cleave.blocked")
def test_a_cleave_runs_until_an_ally():
    game = cleaving(6, 4, 3, 3, 6).choose("cleave clockwise", "cleave clockwise")
    assert foes(game, "id") == ["lurker_4"] and "attack lurker_4 greataxe" in game.labels


@rule("cleave.after-kill", "cleave.direction")
def test_a_cleave_is_a_choice_of_direction():
    assert cleaving(6).labels == ["cleave clockwise", "cleave anticlockwise", "pass"]
    assert foes(cleaving(6, 6).choose("cleave anticlockwise"), "id") == ["lurker_2", "lurker_3"]


@rule("cleave.ends-without-kill")
def test_a_cleave_ends_without_a_kill():
    for rolls in ((6, 1), (6, 4, 1, 1)):
        assert len(foes(cleaving(*rolls).choose("cleave clockwise").expect("attack"))) == 3


def test_a_wall_stops_a_cleave():
    game = attacks(
        0, accursed(0, (0, 4), equipped=("greataxe",)), foe("lurker", (0, 3), (0, 5)), rolls=[6]
    )
    assert game.choose("attack lurker_1 greataxe").labels == ["cleave clockwise", "pass"]


@rule("monster.dies", "trophy.to-killer")
def test_the_killer_takes_the_trophy():
    game = attacks(0, foe("crawler", (2, 3), (0, 0)), rolls=[4, 1]).choose(
        "attack crawler_1 broken_sword"
    )
    assert (foes(game, "id"), party(game, "trophies")[0]) == (["crawler_2"], (("crawler", 1),))


@rule("trophy.unclear-killer", "condition.order")
def test_a_death_by_fire_is_a_trophy_for_anyone():
    game = assault(
        "crawler",
        foe("crawler", (2, 10), fire=2, poison=1),
        foe("lurker", (0, 0)),
        rolls=[6],
        draws=[2],
    ).done()
    assert party(game, "trophies") == [(), (), (("crawler", 1),), ()] and not game.happened(
        dl.Attacked
    )


def last_kill(*arrangements, rolls=(), **more):
    held = accursed(0, trophies=(("crawler", 1),) * 4)
    return attacks(
        0, held, foe("crawler", (2, 3)), *arrangements, rolls=[6, *rolls], **more
    ).choose("attack crawler_1 broken_sword")


@rule("example.crawler-souls", "reward.souls", "reward.combat-ends")
def test_trophies_become_souls():
    game = last_kill()
    assert (party(game, "souls"), party(game, "trophies")) == ([5, 0, 0, 0], [()] * 4)


@rule("reward.loot", "reward.one-at-a-time")
def test_each_card_pays_its_icons_one_by_one():
    game = last_kill(dungeon(fought=("nest", "grim_mass")), draws=["sling"]).choose(
        "seat 1", seat=0
    )
    assert game.decision.about.name == "rare_loot"
    assert party(game.draw("pyre_brand").choose("seat 2"), "inventory") == [
        (),
        ("sling",),
        ("pyre_brand",),
        (),
    ]


@rule("optional.fair-and-square")
def test_fair_and_square_pools_souls():
    assert party(last_kill(fair_and_square=True, draws=[3]), "souls") == [1, 1, 1, 2]


@rule("optional.hard-mode-damage", "optional.hard-mode-souls")
def test_hard_mode_hurts_more_and_pays_more():
    assert damages(
        assault("lurker", foe("lurker", (2, 10), target=0), hard_mode=True, rolls=[4, 1, 2])
    ) == [6]
    assert damages(
        assault("lurker", foe("lurker", (2, 10), target=0), hard_mode=True, rolls=[6])
    ) == [15]
    assert party(
        last_kill(dungeon(fought=("nest",)), hard_mode=True, rolls=[4, 4], draws=["sling"]), "souls"
    ) == [7, 2, 2, 2]


def struck(*rolls, kind="lurker", square=(2, 3), **fields):
    return turn(kind, accursed(1, (2, 4), **fields), foe(kind, square), rolls=rolls)


@rule("crit.ignores-item-armour")
def test_a_critical_ignores_item_armour():
    games = [
        assault("lurker", accursed(0, (2, 4)), foe("lurker", (2, 3)), rolls=r)
        for r in ([4, 6], [6])
    ]
    assert [party(each, "wounds")[0] for each in games] == [9 - 5, 9 - 4]


@rule("example.evasion-value", "evade.reduction", "evade.cost-and-timing")
def test_evading_takes_off_half_the_evasion():
    game = struck(4, equipped=()).expect("defend", seat=1).choose("evade").roll(6)
    assert (value(game, 1, "evasion"), party(game, "wounds")[1], party(game, "stamina")[1]) == (
        5,
        9 - 3 - 3,
        2,
    )
    struck(3).done()


@rule("evade.value", "evade.not-prone", "prone.easier-to-hit")
def test_evasion_counts_items_and_needs_feet():
    game = struck(3, 6, prone=True).done()
    assert (value(game, 1, "evasion"), party(game, "wounds")[1]) == (6, 6)


@rule("tumble.cost-and-timing", "tumble.avoids")
def test_a_tumble_avoids_a_blow_only_out_of_reach():
    game = struck(4).choose("tumble 0 1").done()
    assert (party(game, "wounds")[1], party(game, "stamina")[1]) == (0, 1)
    assert party(struck(4, 6).choose("tumble 1 0", "pass"), "wounds")[1] == 6


@rule("ignited.first-turn", "ignited.second-turn", "armour.not-against-wounds")
def test_fire_burns_twice():
    for fire in (2, 1):
        game = turn(0, accursed(0, fire=fire), rolls=[3])
        assert (party(game, "wounds")[0], party(game, "fire")[0]) == (2, fire - 1)


def afflicted(event, *rolls, **fields):
    return start(
        "events", lying("events", event), accursed(0, (0, 0), **fields), rolls=rolls
    ).done()


@rule("ignited.no-stacking", "poison.stacks", "tokens.not-a-limit")
def test_fire_does_not_stack_but_poison_does():
    assert party(afflicted("flame_jet", 1, 1, fire=1), "fire")[0] == 2
    assert party(afflicted("dart_trap", 1, 1, poison=60), "poison")[0] == 61


@rule("poison.recovery-roll", "poison.wounds")
def test_poison_is_shaken_off_on_sixes():
    game = turn(0, accursed(0, poison=3), rolls=[6, 5, 1, 1])
    assert (party(game, "poison")[0], party(game, "wounds")[0]) == (2, 4)


@rule("resist.fire", "resist.poison")
def test_resistance_is_rolled_for():
    for die, harmed in ((2, 0), (3, 1)):
        assert (
            party(
                turn(0, accursed(0, fire=2, equipped=("ember_charm",)), rolls=[1, die]), "wounds"
            )[0]
            == harmed
        )
        assert (
            party(afflicted("dart_trap", 1, 1, die, equipped=("toadstone",)), "poison")[0] == harmed
        )


@rule("condition.immunity", "boss.token-is-miniature")
def test_the_immune_are_spared():
    assert party(afflicted("flame_jet", 1, 1, equipped=("wyrmscale_coat",)), "fire")[0] == 0
    for kind, prone in (("the_gaoler", False), ("pale_widow", True)):
        game = turn(
            2, accursed(2, (2, 4), miracles=("rebuke",), faith=1), foe(kind, (2, 1))
        ).choose("use rebuke")
        assert foes(game, "prone") == [prone]


@rule("prone.stand-up", "prone.stay-down")
def test_the_prone_stand_or_lose_the_turn():
    down = accursed(0, (2, 4), prone=True, belt=("bandages",), wounds=1)
    assert turn(0, down, BRUTE).labels == ["stand", "pass"]
    assert SWORD in turn(0, down, BRUTE).choose("stand").labels
    assert party(turn(0, down, BRUTE).choose("pass").done(), "prone")[0]


@rule("insanity.insane")
def test_twice_sanity_is_the_end():
    game = start(
        "events", lying("events", "a_memory_returns"), accursed(1, (0, 0), insanity=9), rolls=[1]
    ).done()
    assert (party(game, "status")[1], party(game, "injuries")[1]) == ("lost", ())


@rule("test.attribute")
def test_a_test_with_no_dice_fails():
    witless = accursed(0, (2, 4), injuries=("cracked_skull",) * 2)
    assert party(start("events", lying("events", "whispers"), witless).done(), "insanity")[0] == 1


@rule("cleave.new-attack")
def test_a_cleave_can_be_stopped_after_any_kill():
    game = cleaving(6, 6).choose("cleave clockwise")
    assert game.labels == ["cleave clockwise", "pass"]
    assert foes(game.choose("pass").expect("attack"), "id") == ["lurker_3", "lurker_4"]


def spear(extra=0):
    keywords = 'keywords = ["melee", "ranged"]'
    return pack(f"[items.broken_sword]\n{keywords}\nrange = 5\nextra_attacks = {extra}")


@rule("attack.needs-weapon", "attack.allowance")
@pytest.mark.parametrize("extra", [0, 1])
def test_a_weapon_of_both_kinds_strikes_and_then_shoots(extra):
    table = foe("crawler", (2, 3)), foe("skorn_brute", (2, 0))
    game = attacks(0, *table, content=spear(extra), rolls=[1, 6, 5, 1] + [1] * extra)
    game.choose(*["attack crawler_1 broken_sword"] * 2, *[SWORD] * (1 + extra)).done()
    assert seen(game, dl.Attacked, "kind") == ["melee"] * 2 + ["ranged"] * (1 + extra)
    assert damages(game) == [6 + 4, 1 + 2]


@rule("dual.requirement")
@pytest.mark.parametrize(
    ("other", "square", "dual"),
    [
        ("hand_axe", (2, 3), True),
        ("hand_axe", (2, 1), False),
        ("sling", (2, 3), False),
        ("sling", (2, 1), True),
    ],
)
def test_a_weapon_of_both_kinds_pairs_with_either(other, square, dual):
    table = accursed(0, equipped=("broken_sword", other)), foe("lurker", square)
    assert ("attack lurker_1 both" in attacks(0, *table, content=spear()).labels) == dual


@rule("prone.stand-up")
@pytest.mark.parametrize("moves", [[], ["move 0 1"]])
def test_one_who_is_knocked_down_before_moving_can_stand(moves):
    fall = {"name": "Fall", "do": [line("afflict", condition="prone")]}
    burn = cards(burns__blood={"entries": [fall]})
    witch = accursed(3, spells=("blood_lance",), source=2)
    game = attacks(3, witch, foe("lurker", (2, 1)), content=burn, rolls=[1, 1])
    game.choose(*moves, "use blood_lance", "spend 2")
    if not moves:
        assert game.labels == ["stand", "pass"]
        game.choose("stand").expect("attack").choose("move 0 1")
    assert party(game.done(), "prone")[3] == bool(moves)
