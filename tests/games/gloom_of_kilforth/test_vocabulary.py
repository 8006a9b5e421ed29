"""Each outcome, condition and cost: what it does, and when it cannot."""

import pytest

from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.testing import table_with

from .table import (
    CALM,
    CITY,
    WOOD,
    ability,
    ancient,
    champion,
    discards,
    fallen,
    gloom,
    hand,
    hero,
    lying,
    me,
    nearly_empty,
    night,
    pack,
    pair,
    rivals,
    rule,
    score,
    start,
    value,
)

USE, FATE = "use human", "gain track=fate"
TWO = ("squire", "clarity")
PRINCE = "assault prince_of_ruin"


def clause(short):
    """`heal amount=2` as TOML."""
    tag, *fields = short.split()
    pairs = [field.split("=") for field in (f"type={tag}", *fields)]
    bare = ("true", "false")
    values = [v if v.lstrip("-").isdigit() or v in bare else f'"{v}"' for _, v in pairs]
    return "{ " + ", ".join(f"{k} = {v}" for (k, _), v in zip(pairs, values, strict=True)) + " }"


def deed(do=FATE, cost="", condition="", when="any_time"):
    """A pack in which the Human has this Deed, twice a Day."""
    costs, conditions = (clause(each) if each else "" for each in (cost, condition))
    return pack(f"""[[races.human.abilities]]
    when = "{when}"
    deed = true
    limit = {{ per = "day", times = 2 }}
    costs = [{costs}]
    conditions = [{conditions}]
    do = [{clause(do)}]""")


def skilled(*skills):
    return {"skills": skills, "granted_skills": skills}


@pytest.mark.parametrize(
    ("do", "has", "answers", "field", "then"),
    [
        ("gain track=gold amount=2", {"gold": 1}, [], "gold", 3),
        ("gain track=fate amount=2", {"fate": 1}, [], "fate", 3),
        ("lose track=gold amount=2", {"gold": 3}, [], "gold", 1),
        ("lose track=gold amount=2", {"gold": 1}, [], "gold", 0),
        ("lose track=fate amount=2", {"fate": 3}, [], "fate", 1),
        ("lose track=fate amount=2", {"fate": 1}, [], "fate", 0),
        ("lose track=hp amount=2", {}, [], "hp", 2),
        ("lose track=ap amount=2", {}, [], "ap", 2),
        ("lose track=ap", {"ap": 0, "typed_ap": ("move",), "gained_ap": True}, [], "typed_ap", ()),
        ("heal amount=2", {"hp": 1}, [], "hp", 3),
        ("gain_ap amount=2", {}, [], "ap", 6),
        ("gain_ap amount=2 action=rest", {}, [], "typed_ap", ("rest", "rest")),
        ("change_max_health amount=2", {}, [], "max_hp", 6),
        ("change_max_health amount=2", {}, [], "hp", 4),
        ("change_max_health amount=-2", {}, [], "ap", 2),
        ("change_max_health amount=-1", {"hp": 2}, [], "hp", 2),
        ("change_max_health amount=-9", {}, [], "max_hp", 1),
        ("become_hidden", {}, [], "hidden", True),
        ("relocate to=city", {}, [], "location", CITY),
        ("relocate to=adjacent", {}, ["pick bone_gulch"], "location", "bone_gulch"),
        ("discard_loot", {"loot": ["whetstone"]}, [], "loot", ()),
        ("sacrifice_asset keyword=ally", {"assets": TWO}, [], "assets", ("clarity",)),
        ("veil_asset", {"assets": TWO, "veiled": ("squire",)}, [], "veiled", TWO),
        ("unveil", {"assets": ["squire"], "veiled": ("squire",)}, [], "veiled", ()),
        ("gain_skill level=2", {}, ["learn killer"], "granted_skills", ("killer",)),
    ],
)  # fmt: skip
def test_what_an_outcome_does_to_its_hero(do, has, answers, field, then):
    game = start("turn", hero(**has), content=deed(do)).choose(USE, *answers)
    assert getattr(me(game), field) == then
    game.check_invariants()


@rule("resolve.deed-ability")
@pytest.mark.parametrize(
    ("do", "useless", "useful"),
    [
        ("lose track=gold", [], [hero(gold=1)]),
        ("lose track=ap", [hero(ap=0, loot=["pony"])], []),
        ("heal", [], [hero(hp=3)]),
        ("discard_loot", [], [hero(loot=["whetstone"])]),
        ("discard_rumour", [], [hero(rumours=["mend"])]),
        ("sacrifice_asset keyword=ally", [hero(assets=["sergeant"])], [hero(assets=["squire"])]),
        ("veil_asset", [hero(assets=["squire"], veiled=("squire",))], [hero(assets=["squire"])]),
        ("unveil", [], [hero(veiled=("warrior",))]),
        ("gain_skill", [hero(**skilled("brawler", "second_wind"))], []),
        ("remove_obstacle", [], [table_with(obstacles={WOOD: 1})]),
        ("lift_gloom", [], [gloom(WOOD)]),
        ("spread_gloom", [gloom(WOOD)], []),
        ("hunt keyword=enemy", [hero(CITY)], []),
        ("place_plot", [hero(CITY)], []),
        ("defeat keyword=quest", [lying("remote_town")], [lying("lost_caravan")]),
        ("relocate to=city", [hero(CITY)], []),
        ("wound_foe", [], [lying("bog_wight")]),
        ("grant value=fight until=engagement", [], [lying("bog_wight")]),
    ],
)
def test_an_outcome_that_could_do_nothing_is_not_offered(do, useless, useful):
    assert USE not in start("turn", hero(), *useless, content=deed(do)).labels
    assert USE in start("turn", hero(), *useful, content=deed(do)).labels


@pytest.mark.parametrize(
    ("cost", "short", "enough", "field", "then"),
    [
        ("pay_gold amount=2", {"gold": 1}, {"gold": 2}, "gold", 0),
        ("pay_hp amount=2", {"hp": 2}, {"hp": 3}, "hp", 1),
        ("spend_ap amount=2", {"ap": 1}, {"ap": 2, "loot": ["pony"]}, "ap", 0),
        ("pay_asset keyword=ally", {"assets": TWO[1:]}, {"assets": TWO}, "assets", ("clarity",)),
        ("pay_loot", {}, {"loot": ["whetstone"]}, "loot", ()),
        ("pay_rumour", {}, {"rumours": ["mend"]}, "hand", []),
        ("veil", {"veiled": ("human",)}, {}, "veiled", ("human",)),
    ],
)  # fmt: skip
def test_a_cost_is_paid_in_full_or_not_at_all(cost, short, enough, field, then):
    assert USE not in start("turn", hero(**short), content=deed(cost=cost)).labels
    game = start("turn", hero(**enough), content=deed(cost=cost)).choose(USE)
    assert (hand(game) if field == "hand" else getattr(me(game), field), me(game).fate) == (then, 5)


@pytest.mark.parametrize(
    ("condition", "false", "true"),
    [
        ("in_terrain terrain=forest", [hero(CITY)], []),
        ("in_gloom", [], [gloom(WOOD)]),
        ("has_keyword keyword=pious", [hero(rumours=["acolyte"])], [hero(assets=["acolyte"])]),
        ("on_map keyword=noble least=2", [lying("cleric")], [lying("cleric", "druid")]),
        ("skill_level least=2", [hero(**skilled("brawler"))], [hero(**skilled("killer"))]),
        ("against keyword=undead", [lying("crag_bandits")], [lying("bog_wight")]),
    ],
)  # fmt: skip
def test_a_condition(condition, false, true):
    assert USE not in start("turn", hero(), *false, content=deed(condition=condition)).labels
    assert USE in start("turn", hero(), *true, content=deed(condition=condition)).labels


@pytest.mark.parametrize(
    ("options", "holds"),
    [({}, False), ({"players": 2}, True), ({"players": 2, "mode": "competitive"}, False)],
)
def test_a_party_is_cooperative(options, holds):
    game = start("turn", hero(), content=deed(condition="party least=2"), **options)
    assert (USE in game.labels) == holds


@rule("term.pass-test", "term.fail-test", "term.test-scope")
@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("testing attribute=sneak", True),
        ("testing attribute=study", False),
        ("passed successes=2", True),
        ("passed successes=3", False),
        ("passed attribute=sneak", True),
        ("passed attribute=study", False),
        ("failed successes=2", False),
        ("failed successes=3", True),
    ],
)
def test_a_condition_on_a_test_with_two_successes(condition, holds):
    game = start("turn", hero(), lying("remote_town"), content=deed(condition=condition))
    assert USE not in game.labels
    score(game.choose("confront remote_town sneak").pass_until("roll"), 2)
    assert (USE in game.labels) == holds


@pytest.mark.parametrize(("card", "gold"), [(CALM, 1), ("tremors", 2)])
def test_an_ability_for_one_terrain_falling(card, gold):
    game = night(card, hero(gold=2), ancients=["deacon_of_betrayal"], seed=1)
    assert me(game).gold == gold


@rule("test.order")
@pytest.mark.parametrize(
    ("do", "dice", "again", "then"),
    [
        ("reroll dice=1", (3, 6, 2), (5,), (3, 6, 5)),
        ("reroll dice=3", (4, 5, 2), (6, 6), (6, 5, 6)),
        ("raise_die by=2", (3, 6, 2), (), (5, 6, 2)),
        ("raise_die by=2", (2, 6, 2), (), None),
        ("raise_die by=2", (5, 6, 5), (), None),
        ("reroll", (5, 6, 5), (), None),
    ],
)
def test_changing_dice(do, dice, again, then):
    game = start("turn", hero(), lying("remote_town"), content=deed(do))
    game.choose("confront remote_town study").roll(*dice)
    assert (USE in game.labels) == bool(then)
    if then:
        game.choose(USE).roll(*again).pass_until("action")
        assert game.happened(gk.Tested)[0].dice == then


@pytest.mark.parametrize(("when", "earlier"), [("before_roll", 1), ("after_roll", 0)])
def test_successes_can_be_added(when, earlier):
    game = start(
        "turn", hero(), lying("remote_town"), content=deed("add_success amount=2", when=when)
    )
    game.choose("confront remote_town study", *[USE] * earlier).roll(6, 1, 1)
    assert me(game.choose(*[USE] * (1 - earlier))).successes("remote_town") == 3


def test_a_settled_test_and_a_teammates_cannot_be_changed():
    game = pair(lying("hill_ogre"), content=deed("add_success"), windows="every")
    game.pass_until("window").choose("pass", "team 1", "agree")
    offered = set()
    while not game.happened(gk.Skirmished):
        if USE in game.labels:
            offered.add((game.state.find(gk.Roll).seat, game.decision.about))
        game.roll(1) if game.decision.kind == "roll" else game.choose("pass")
    assert offered == {(0, "before_roll"), (0, "after_roll")}


@pytest.mark.parametrize(
    ("until", "dice"),
    [("roll", [7, 5]), ("battle_round", [7, 5]), ("engagement", [7, 7]), ("day", [7, 7])],
)
def test_how_long_a_bonus_lasts(until, dice):
    content = deed(f"grant value=fight add=2 until={until}", "veil", when="before_roll")
    game = start("turn", hero(), lying("bog_wight"), content=content)
    score(game, 0)
    first = score(game.choose(USE), 0)
    assert first + score(game.choose("pass"), 0, 2)[1:] == dice
    assert value(game.choose("take_gold", "keep bog_wight"), "fight") == (
        7 if until == "day" else 5
    )


def test_a_bonus_for_the_round_ends_with_an_engagement_that_has_none():
    content = deed("grant value=fight add=2 until=battle_round", "veil")
    game = start("turn", hero(), lying("crag_bandits"), content=content)
    game.choose(USE, "overcome crag_bandits", "take_gold", "keep crag_bandits")
    assert value(game, "fight") == 5


@pytest.mark.parametrize(("amount", "left"), [(2, {WOOD: 1}), (1, {})])
def test_removing_an_obstacle(amount, left):
    game = start(
        "turn", hero(), table_with(obstacles={WOOD: amount}), content=deed("remove_obstacle")
    )
    assert game.choose(USE).state.obstacles == left


def test_placing_obstacles():
    near = start("turn", hero("dead_swamp"), content=deed("place_obstacles amount=2 adjacent=true"))
    assert near.choose(USE).state.obstacles == {
        "dead_swamp": 2,
        "ashen_flats": 2,
        "cinder_steps": 2,
    }
    assert night("riots_in_the_sprawl", hero()).state.obstacles == {CITY: 1}
    assert night("wasting_fever", hero()).state.obstacles == {"dead_swamp": 1}
    snared = start("turn", hero()).choose("search").draw("goblin_snarers")
    assert snared.state.obstacles == {WOOD: 1}


def test_flipping_a_location():
    game = start("turn", hero(), content=deed("spread_gloom")).choose(USE).draw("wreckers")
    assert (game.state.gloom, game.state.flipped) == ((WOOD,), (WOOD,))
    assert game.state.plots == {"wreckers": WOOD}
    game = start("night", hero("lark_heath"), content=deed("lift_gloom"), draws=[CALM]).choose(USE)
    assert (game.state.gloom, game.state.flipped) == ((), ("lark_heath",))


def test_a_living_ancient_of_the_heros_choice_places_a_plot():
    game = start("turn", champion(), ancient(defeated=True), players=3, content=deed("place_plot"))
    assert game.choose(USE).offered("pick") == ["abbess_of_penance", "marquis_of_pain"]
    assert game.choose("pick marquis_of_pain").draw("chain_gang").state.plots == {
        "chain_gang": WOOD
    }
    assert USE not in start("turn", hero(), content=deed("place_plot"), first_game=True).labels


def test_a_card_places_no_plot_that_names_another_type_of_location():
    plots = start("turn", hero()).content.plots.values()
    text = "".join(f'plots.{plot.id}.terrain = "mountain"\n' for plot in plots)
    assert USE not in start("turn", hero(), content=[deed("place_plot"), pack(text)]).labels
    in_woods = pack(text.replace("mountain", "forest"))
    assert USE in start("turn", hero(), content=[deed("place_plot"), in_woods]).labels


def test_a_hunt_in_an_empty_deck_goes_through_its_discards():
    game = start("turn", hero(), nearly_empty("forest"), content=deed("hunt keyword=place"))
    game.choose(USE).draw("druid", "fairy_ring")
    assert (game.state.encounters, discards(game, "forest")) == ({"fairy_ring": WOOD}, ["druid"])


@rule("trophy.card-into-play", "term.gain-reward")
def test_drawing_rewards_and_loot():
    game = start("turn", hero(), content=deed("play_reward deck=item")).choose(USE)
    game.draw("doom_shield").choose("take_gold")
    assert (me(game).gold, discards(game, "item"), game.state.revealed) == (6, ["doom_shield"], ())
    game = start("turn", hero(), content=deed("gain_reward deck=ally")).choose(USE).draw("abbot")
    assert (hand(game), me(game).assets) == (["abbot"], ())
    assert me(start("turn", hero(), content=deed("draw_loot")).choose(USE).draw("pony")).loot
    game = start("turn", hero(rumours=["mend"]), content=deed("discard_rumour")).choose(USE)
    assert (hand(game), discards(game, "spell")) == ([], ["mend"])


@rule("term.x")
def test_x_needs_gold_and_something_to_buy():
    for has, offered in [({"hp": 3}, False), ({"gold": 1}, False), ({"hp": 3, "gold": 1}, True)]:
        game = start("turn", hero(assets=["field_surgeon"], **has))
        assert bool(game.offered("use")) == offered


def test_an_option_is_paid_for():
    game = start("turn", hero("green_meadows", gold=3)).choose("search").draw("press_gang")
    assert (me(game.choose("pick bribe")).gold, me(game).ap) == (1, 3)


def test_an_event_can_bring_a_hero_out_of_hiding():
    table = [hero(hidden=True), hero(CITY, 1, hidden=True)]
    game = night("something_stirs", *table, players=2).draw("hollow_stag", "wreckers")
    assert [each.hidden for each in game.state.heroes] == [False, True]


@rule("team.nobody-hidden")
def test_nobody_hides_twice_or_in_a_team():
    twice = start("turn", hero(hidden=True), lying("druid", at="shrouded_glade"))
    assert not twice.choose("move shrouded_glade", "pass").state.uses
    game = pair(hero(loot=["smoke_bomb"]), lying("hill_ogre")).choose("team 1", "agree")
    assert "use smoke_bomb" not in game.labels


def test_a_card_hides_a_hero_outside_any_turn():
    dawn = pack('[[races.human.abilities]]\nwhen = "break_camp"\ndo = [{ type = "become_hidden" }]')
    assert me(start("day", hero(), content=dawn)).hidden


@rule("battle.no-rescue-at-zero")
def test_a_trophy_cannot_carry_off_a_hero_with_no_hp():
    game = start("turn", hero(hp=1, enemy_tokens=("griffon_rider",)), lying("griffon_rider"))
    score(game, 1, 3)
    assert me(game).defeated and not game.happened(gk.Relocated)


@rule("term.immune")
def test_a_spell_cannot_defeat_what_is_immune_to_it():
    caster = hero(hero_class="wizard", assets=["unravel"])
    immune = pack('[encounters.lost_caravan]\nimmune = ["spell"]')
    assert not start("turn", caster, lying("lost_caravan"), content=immune).offered("use")


@rule("surprise.extra-die", "team.skips-stages", "ancient.no-surprise-or-evasion")
def test_seizing_surprise():
    content = deed("seize_surprise")
    game = start("turn", hero(), content=content).choose("search").draw("hollow_stag").choose(USE)
    assert score(game, 0, 0) == [2, 6]
    assert USE not in pair(lying("hill_ogre"), content=content).choose("team 1", "agree").labels
    start("turn", champion(), content=content).choose(PRINCE).expect("roll")


@rule("ancient.night-effects", "health.cap")
@pytest.mark.parametrize(("damage", "left"), [(3, 1), (1, 0), (0, 0)])
def test_an_ancient_heals_up_to_its_health(damage, left):
    table = [champion(at=CITY), ancient(damage=damage)]
    game = night(CALM, *table, ancients=["abbess_of_penance"])
    fired = [each for each in game.events if getattr(each, "card", "") == "penance"]
    assert (game.state.ancients[0].damage, bool(fired)) == (left, bool(damage))


@rule("defeat.untouchable")
def test_the_rest_of_an_ability_passes_over_a_hero_whom_it_has_felled():
    trap = ability("ancient_abilities.ruin", "trap", f"{clause('lose track=hp')}, {clause(FATE)}")
    assert me(rivals(champion(hp=1), content=pack(trap)).choose(PRINCE)).fate == 0
    trap = trap.replace("ancient_abilities.ruin", "encounters.kobold")
    assert me(start("turn", hero(hp=1), lying("kobold"), content=pack(trap))).fate == 4


def test_a_tithe_is_not_asked_of_the_defeated():
    game = night("dark_tithe", hero(gold=3), fallen(gold=3), players=2).choose("pick pay")
    assert [each.gold for each in game.state.heroes] == [1, 3]


@rule("hero.strongest-weakest")
def test_the_strongest_has_the_highest_skill():
    game = night(
        "hired_knives", hero(**skilled("killer")), hero(seat=1, **skilled("light_foot")), players=2
    )
    assert score(game, 1) == [3] and [each.hp for each in game.state.heroes] == [2, 4]
