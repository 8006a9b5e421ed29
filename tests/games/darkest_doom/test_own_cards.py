"""What a real card may say, and ours do not."""

import pytest
from attrs import frozen

import tabletop_engine as tt
from tabletop_engine.core import Condition, Cost, Fired
from tabletop_engine.games import darkest_doom as dd
from tabletop_engine.testing import no_choice_is_lost, table_with

from .table import (
    BLANKS,
    FAILS,
    NIGHT,
    PASSES,
    SWORD,
    absorbed,
    activation,
    blows,
    creature,
    guardian,
    hunt,
    lairs,
    me,
    next_cards,
    orders,
    rival,
    rule,
    start,
    theirs,
    turn,
    wade,
    worn,
)

FAME, COIN = '{ type = "gain", track = "fame" }', '{ type = "gain", track = "coins" }'
HARM = '{ type = "harm", amount = 4, who = "you" }'
SPECTRE = {"relics": ("lantern",) * 2, "spectre": 2}
TAINT = ("contamination_5", "contamination_6")
BOW, USE = guardian(equipment=worn("longbow#1")), "use longbow#1"


def pack(*lines):
    return tt.Pack("pack.toml", "\n".join(lines))


def bow(do=FAME, more=""):
    return pack(f"[equipment.longbow]\nability = {{ {more} do = [{do}] }}")


def advice(game):
    return str(dd.HeuristicBot().choose(game.view(game.decision.seat)))


def fired(game):
    return [event.card for event in game.happened(Fired)]


GHOST = pack('[spectre.lake_spectre]\nsymbols = ["shield"]\nper_lantern = ["sword", "sword"]')


@rule("spectre.strength")
def test_the_spectre_strikes_as_its_card_says_and_takes_all_of_it_away():
    for choice, blow in (("pass", (4, 1)), ("remove spectre", (0, 0))):
        game = hunt(guardian(**SPECTRE), content=GHOST, rolls=BLANKS)
        assert blows(game.choose(choice))[0] == blow
    assert blows(hunt(content=GHOST, rolls=BLANKS))[0] == (0, 0)
    assert dd.battle_odds(turn(content=GHOST), me(turn(guardian(**SPECTRE))), "beater")[0] == (
        pytest.approx(1)
    )


def test_a_spectre_that_rolls_dice_can_be_given_up_before_the_roll():
    dice = pack("[spectre.lake_spectre]\nper_lantern = []\ndice_per_lantern = 2")
    game = hunt(guardian(**SPECTRE), content=dice, rolls=[SWORD] * 6).expect("before_roll")
    assert blows(game.choose("pass", "pass"))[0] == (6, 0)


def test_the_spectres_ability_is_its_masters_alone():
    content = pack(f"[spectre.lake_spectre]\nability = {{ do = [{FAME}] }}")
    assert "use lake_spectre" not in turn(rival(**SPECTRE), content=content).labels
    assert me(turn(guardian(**SPECTRE), content=content).choose("use lake_spectre")).fame == 1


def against_the_leader(power, hits):
    table = guardian("green_grove", melee=hits, health=8), absorbed(1, "green_plain")
    game = turn(*table, rival("", *TAINT), content=pack("[leader_power]", power))
    return game.roll(*[SWORD] * hits).choose("step green_plain")


@rule("leader.bonus-power")
def test_the_leaders_line_may_grow_with_its_contamination():
    power = """harm_cancelled = 0
    bonus = { attacks = 1, harm_supply = 0 }
    per_contamination = { attacks = 1, harm_supply = 1 }"""
    game = against_the_leader(power, hits=6).expect("push", 0)  # its Harm supply is 5 + 2
    assert me(game).harm_supply == 8 - (4 + 1 + 2)
    assert theirs(against_the_leader(power, hits=7)).role == "eliminated"


@rule("leader.bonus-power")
def test_a_card_may_cancel_more_harm_and_the_leader_may_move_further():
    game = against_the_leader("harm_cancelled = 3", hits=7).choose("discard contamination_5")
    assert theirs(game.choose("pass")).role == "absorbed"
    against_the_leader("harm_cancelled = 3", hits=2).choose("discard contamination_5").expect(
        "push"
    )

    def steps(*table):
        game = activation(*table, content=pack("[leader_power]\nextra_steps = 1"), seed=0)
        while game.decision.kind in ("quarry", "route"):
            game.choose("pick orange_temple" if game.decision.kind == "quarry" else game.labels[0])
        return len(game.happened(dd.CreatureStepped))

    assert steps(absorbed(1, "green_forest")) == 4
    assert steps(creature("orange_forest"), next_cards("target_1")) == 3


def back(do):
    return pack(f"[pool_tokens.dark_pool]\nback = [{do}]")


@rule("pool.fail")
def test_a_failed_check_resolves_the_back_of_the_token():
    game = wade(content=back(f'{COIN}, {{ type = "drain_pool" }}'), rolls=FAILS)
    assert (me(game).coins, len(me(game).hand), game.state.pools) == (1, 0, ())
    assert fired(game) == ["dark_pool"]
    assert me(wade(content=back(COIN), rolls=PASSES)).coins == 0


@rule("enter.order")
def test_a_guardian_whom_a_pool_kills_springs_no_trap():
    game = wade(rival(traps=("green_lodge", "green_temple")), content=back(HARM), rolls=FAILS)
    assert me(game.done()).deaths == 1 and not game.happened(dd.TrapSprung)


TWO_BACKS = pack(
    f'[pool_tokens.dark_pool]\ncopies = 5\n[pool_tokens.rich]\nname = "Rich"\nback = [{COIN}]'
)


@rule("pool.fail")
def test_a_pool_keeps_its_back_and_no_other_pool_has_that_token():
    same = next_cards(*[f"contamination_{number}" for number in (1, 29, 14, 28, 2)])
    pools = table_with(pools=("green_lodge", "green_plain"))
    game = wade(
        pools, same, content=TWO_BACKS, rolls=[NIGHT] * 8 + [SWORD] * 4, draws=["rich", "dark_pool"]
    )
    assert "Green Lodge Entry: If you fail its Ambush check, gain 1 Coin" in game.view(1).describe()
    assert game.view(1).encode().array("flipped").sum(axis=1).tolist() == [0, 1]
    with pytest.raises(AssertionError, match="rich"):
        wade(pools, same, content=TWO_BACKS, rolls=[NIGHT] * 8, draws=["rich"] * 2).choose(
            "step green_plain"
        )
    game.choose("step green_plain", "step green_lodge")
    assert (me(game).coins, len(me(game).hand)) == (2, 1)


def test_new_pools_lie_face_down():
    seen = table_with(pools=("path",), flipped=(("path", "rich"),))
    game = start("event", seen, next_cards("black_rain", "map_1"), content=TWO_BACKS)
    assert game.state.flipped == ()


@rule("enter.order")
def test_a_zones_automatic_action_comes_after_its_trap():
    content = pack(f"[zones.green_lake]\non_entry = [{FAME}]")
    game = turn(rival("", "spike_pit#1", traps=("green_lake",)), content=content, rolls=FAILS)
    assert me(game.choose("step green_lake").expect("trap", 1)).fame == 0
    assert me(game.choose("play spike_pit#1")).fame == 1 and fired(game)[-1] == "green_lake"
    frail = guardian(harm_supply=2), rival("", "spike_pit#1", traps=("green_lake",))
    game = turn(*frail, content=content, rolls=FAILS)
    assert me(game.choose("step green_lake", "play spike_pit#1")).fame == -3


SPRING = pack(
    "[zones.green_lake.ability]",
    'costs = [{ type = "pay", resource = "mana", amount = 2 }]',
    'do = [{ type = "gain", track = "harm_supply", amount = 3 }]',
)


def test_a_zones_ability_is_paid_for_by_whoever_stands_there():
    game = turn(guardian(health=8, harm_supply=1), content=SPRING)
    assert "use green_lake" not in game.labels
    assert advice(game.choose("step green_lake")) == "use green_lake"
    assert "you may pay 2 Mana Petals to heal 3 Harm" in " ".join(game.view(0).describe().split())
    game.choose("use green_lake")
    assert (me(game).mana, me(game).harm_supply) == (1, 4) and "use green_lake" not in game.labels
    assert dd.Use("green_lake") in game.catalogue


def test_a_guardian_may_have_an_ability_of_its_own_in_place_of_the_four():
    content = pack(
        '[guardians.tessaly]\nability = "none"\npower.when = "battle"\npower.limit.per = "battle"',
        'power.do = [{ type = "add_symbols", symbols = ["sword", "sword"] }]',
    )
    assert "magic_trick" not in turn(guardian("", "reaper#1"), content=content).labels
    assert me(hunt(content=content, rolls=BLANKS).choose("use tessaly")).fame == 3


BOUNTY = pack(
    "[creature_attacks.claws_of_frenzy]\nbeater = { attacks = 0, harm_supply = 3, fame = 7 }"
)


@rule("fight.kill-fame")
def test_a_kill_pays_the_fame_on_the_creature_attack_card():
    assert me(hunt(guardian(melee=3), content=BOUNTY, rolls=[SWORD] * 3)).fame == 7
    assert me(hunt(guardian(melee=3), level="hunter", content=BOUNTY, rolls=[SWORD] * 3)).fame == 4
    darts = guardian("", "ember_dart#1", "ember_dart#2"), creature("green_lake")
    game = turn(*darts, content=BOUNTY, players=2, colours=["green", "orange"])
    assert me(game.choose("play ember_dart#1", "play ember_dart#2")).fame == 7


def snare(trigger):
    return pack(f'[traps.spike_pit]\ntrigger = "{trigger}"')


def snared(trigger, token, *more, **options):
    owner = rival("", "spike_pit#1", "tar_pit#1", traps=(token,))
    return turn(owner, *more, content=snare(trigger), **options)


@rule("trap.trigger")
@pytest.mark.parametrize(
    ("trigger", "token", "move"),
    [
        ("leaves", "green_temple", "step green_lake"),
        ("comes_beside", "green_citadel", "step green_lake"),
        ("ends_turn", "green_temple", "end_turn"),
    ],
)
@pytest.mark.parametrize(("rolls", "supply", "kept"), [(FAILS, 2, False), (PASSES, 4, True)])
def test_a_trap_card_may_name_another_trigger(trigger, token, move, rolls, supply, kept):
    game = snared(trigger, token, rolls=rolls).choose(move).expect("trap", 1)
    assert game.labels == ["play spike_pit#1", "pass"]
    assert theirs(snared(trigger, token).choose(move, "pass")).traps == (token,)
    game.choose("play spike_pit#1")
    assert (me(game).harm_supply, theirs(game).traps) == (supply, ())
    assert ("spike_pit#1" in game.view(0).state.guardians[1].hand) == kept


@rule("trap.trigger")
def test_such_a_card_works_on_no_other_occasion_and_never_on_its_owner():
    game = snared("leaves", "green_lake", rolls=FAILS).choose("step green_lake")
    assert game.expect("trap", 1).labels == ["play tar_pit#1", "pass"]
    snared("leaves", "green_citadel").choose("step green_lake").expect("action", 0)
    snared("leaves", "green_temple").choose("end_turn").done()
    own = guardian("", "spike_pit#1", traps=("green_temple",))
    turn(own, content=snare("leaves")).choose("step green_lake").expect("action", 0)


@rule("trap.creature")
def test_it_catches_a_creature_or_a_bot_with_no_check():
    table = guardian("grey_lake", "spike_pit#1", traps=("green_forest",)), creature("green_forest")
    game = activation(*table, next_cards("target_1"), content=snare("leaves"))
    assert not lairs(game.choose("play spike_pit#1").done())
    table = guardian("", "spike_pit#1", traps=("green_temple",)), table_with(waiting=(1,))
    cards = next_cards("wanted_1", "bot_1")
    game = turn(*table, cards, content=snare("leaves"), bot_guardians=1)
    assert game.expect("trap", 0).decision.about == "green"
    table = guardian("", "spike_pit#1", traps=("green_plain",)), table_with(waiting=(1,))
    assert turn(*table, cards, content=snare("comes_beside"), bot_guardians=1).expect("trap", 0)
    stays = guardian("", "spike_pit#1", traps=("green_mountain",)), rival("green_mountain")
    game = turn(
        *stays, table_with(waiting=(1,)), cards, content=snare("ends_turn"), bot_guardians=1
    )
    assert theirs(game.choose("play spike_pit#1")).deaths == 1


EITHER = f'{{ type = "either", first = [{COIN}], second = [{FAME}] }}'


@rule("achievement.complete")
def test_a_reward_may_be_one_thing_or_another():
    line = f'{{ needs = "melee", count = 2, reward = [{EITHER}] }}'
    other = f'{{ needs = "melee", count = 3, reward = [{FAME}] }}'
    content = pack(f"[achievements.scholars_errand]\nlines = [{line}, {other}]")
    held = guardian(achievements=orders("scholars_errand"), coins=4)
    game = turn(held, content=content).choose("claim scholars_errand 1").expect("either", 0)
    assert advice(game) == "pick second" and "First: gain 1 Coin." in game.view(0).describe()
    assert game.view(0).encode().array("about_card").sum() == 1
    assert tt.loads(tt.dumps(game)).view(0).to_dict() == game.view(0).to_dict()
    assert (me(game.choose("pick first")).coins, me(game).fame) == (5, 0)
    game = turn(held, content=content).choose("claim scholars_errand 1", "pick second")
    assert (me(game).coins, me(game).fame) == (4, 1)


def test_a_side_that_would_do_nothing_is_not_offered():
    game = turn(BOW, guardian(coins=5), content=bow(EITHER))
    assert me(game.choose(USE).expect("action")).fame == 1
    idle = f'{{ type = "either", first = [{COIN}], second = [{{ type = "purge" }}] }}'
    assert USE not in turn(BOW, guardian(coins=5), content=bow(idle)).labels


def test_of_two_setbacks_the_bot_takes_the_lesser():
    lose = '{ type = "lose", track = "mana" }'
    content = back(f'{{ type = "either", first = [{{ type = "gain_moth" }}], second = [{lose}] }}')
    assert advice(wade(content=content, rolls=FAILS)) == "pick second"


@pytest.mark.parametrize(
    ("condition", "holds", "fails"),
    [
        ('"is_guardian", sheet = "roana"', guardian(sheet="roana"), rival(sheet="roana")),
        ('"is_guardian", sheet = "roana", who = "target"', rival(sheet="roana"), guardian()),
        ('"has", what = "melee", least = 4', guardian(melee=4), guardian(melee=3)),
        ('"has", what = "wisdom", most = 3', guardian(wisdom=3), guardian(wisdom=4)),
        ('"has", what = "moths", who = "target"', rival(moths=1), guardian(moths=1)),
        ('"from_round", round = 3', table_with(round=3), table_with(round=2)),
    ],
)
def test_a_condition_on_the_guardian_a_stat_or_the_round(condition, holds, fails):
    fine = '{ type = "lose", track = "fame", who = "target" }'
    do = f'{{ type = "provided", conditions = [{{ type = {condition} }}], do = [{fine}] }}'
    content = bow(do, 'target = "guardian",')
    assert theirs(turn(BOW, holds, content=content, players=2).choose(USE)).fame == -1
    assert USE not in turn(BOW, fails, content=content, players=2).labels


def test_a_card_may_say_what_happens_otherwise():
    night = '{ type = "during", time = "nightfall" }'
    do = f'{{ type = "provided", conditions = [{night}], do = [{FAME}], otherwise = [{COIN}] }}'
    game = turn(BOW, content=bow(do)).choose(USE)
    assert (me(game).fame, me(game).coins) == (0, 1)


def test_a_card_may_work_against_one_level_of_creature():
    content = bow(more='when = "battle", conditions = [{ type = "against", kind = "hunter" }],')
    assert USE in hunt(BOW, level="hunter", content=content).labels
    hunt(BOW, content=content, rolls=BLANKS).expect("push")


@rule("stat.range")
def test_a_card_may_raise_a_stat_as_far_as_its_track_goes():
    content = bow('{ type = "raise_stat", stat = "melee", amount = 4 }')
    game = turn(BOW, content=content)
    assert [me(game.choose(USE)).melee for _ in range(2)] == [6, 8]
    assert USE not in turn(BOW, guardian(melee=8), content=content).labels


@rule("lure.action")
def test_creature_movement_costs_what_the_player_board_says():
    content = pack("[player_board]\ncreature_movement = { coins = 2 }")
    beast = creature("grey_forest", token="target_2")
    assert "lure" not in turn(beast, guardian(coins=1), content=content).labels
    game = turn(beast, guardian(coins=3, ap=0), content=content).choose("lure")
    assert me(game).coins == 1


def test_chores_are_not_lost_to_these_cards():
    kit = guardian("", "rare_herb_orange", equipment=worn("longbow#1"), traps=("orange_lake",))
    wade(kit, content=back(HARM), rolls=FAILS, properties=[no_choice_is_lost])


PAY = '{ type = "pay", resource = "urns" }'
MOVE = '{ type = "move", steps = 1 }'


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[spectre.lake_spectre]\nremove = true", "spectre: there must be exactly one"),
        ('[spectre.lake_spectre]\nsymbols = ["moon"]', "lake_spectre: a Moon"),
        ("[pool_tokens.dark_pool]\ncopies = 5", "pool_tokens: .* at least 6"),
        (f"[pool_tokens.dark_pool]\nback = [{MOVE}]", "dark_pool: .* cannot move"),
        (f"[zones.path]\non_entry = [{MOVE}]", "zones.path: .* cannot move"),
        ('[zones.path]\non_entry = [{ type = "drain_pool" }]', "needs a target"),
        (f'[zones.path]\nability = {{ when = "trap", do = [{FAME}] }}', "zones.path: Trap cards"),
        (f"[guardians.roana]\npower = {{ costs = [{PAY}, {PAY}] }}", "roana: name each resource"),
        (f"[spells.mending]\nability = {{ costs = [{PAY}], do = [{FAME}] }}", "as its cost"),
        ("[guardians.roana]\nmelee = 9", "roana: each Stat must be from 1 to 8"),
        (
            f'[zones.path]\non_entry = [{FAME}]\n[wanted.path]\nname = "Path"\nzone = "path"',
            "zones.path: .* an id that no card has",
        ),
    ],
)
def test_what_could_not_work_is_refused(text, fault):
    with pytest.raises(tt.ContentError, match=fault):
        tt.new_game("darkest_doom", content=pack(text))


@pytest.mark.parametrize(
    ("do", "fault"),
    [
        (f'"either", first = [], second = [{FAME}]', "an outcome in first"),
        (f'"either", first = [{FAME}], second = [{{ type = "attack" }}]', "attack needs a target"),
        (f'"provided", conditions = [], do = [{FAME}]', "needs a condition"),
        ('"provided", conditions = [{ type = "has", what = "mana", most = 0 }], do = []', "never"),
    ],
)
def test_so_is_a_branch_that_could_not(do, fault):
    with pytest.raises(tt.ContentError, match=fault):
        tt.new_game("darkest_doom", content=bow(f"{{ type = {do} }}"))


@frozen
class Windfall(dd.Outcome):
    def apply(self, ctx, on):
        ctx.state.guardians[on.actor].coins = 5


@frozen
class Penniless(Condition):
    def holds(self, at, on):
        return not at.state.guardians[on.actor].coins


@frozen
class Shame(Cost):
    def payable(self, at, on):
        return at.state.guardians[on.actor].fame > 0

    def pay(self, ctx, on):
        ctx.state.guardians[on.actor].fame -= 1


def test_a_variants_own_outcome_condition_and_cost_work_on_a_card():
    cards = pack(
        '[spells.mending.ability]\nconditions = [{ type = "penniless" }]',
        'costs = [{ type = "shame" }]\ndo = [{ type = "windfall" }]',
        '[events.black_rain]\nmodifiers = [{ value = "battle_dice", add = 1, '
        'conditions = [{ type = "penniless" }] }]',
    )
    alms = tt.variant(dd.GAME, "alms", vocabulary=[Windfall, Penniless, Shame], content=cards)
    for table in ({"fame": 0}, {"fame": 1, "coins": 1}):
        assert "play mending#1" not in turn(guardian("", "mending#1", **table), game=alms).labels
    game = turn(guardian("", "mending#1", fame=1), game=alms)
    assert advice(game) == "play mending#1"
    assert (me(game.choose("play mending#1")).coins, me(game).fame) == (5, 0)


def test_a_creature_is_no_guardian_and_has_nothing():
    fine = '{ type = "harm", amount = 1 }'
    for condition in ('"is_guardian", sheet = "roana"', '"has", what = "coins", least = 0'):
        asked = f'{{ type = {condition}, who = "target" }}'
        terms = f'target = "figure", range = 1, conditions = [{asked}],'
        assert USE not in turn(BOW, creature("green_lake"), content=bow(fine, terms)).labels
