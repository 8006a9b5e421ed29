"""The Cursed Heart comes at any point between rolls, and is asked about wherever that matters.

The Darkness Roll is 3, so a Use heals 3. The Exorcist, on the stairs, has a Wound to heal.
"""

import pytest

from tabletop_engine.core import Binding
from tabletop_engine.games import darklight as dl
from tabletop_engine.games.darklight.rules import asking
from tabletop_engine.testing import no_choice_is_lost
from tabletop_engine.testing.failures import ChoiceLost

from .table import (
    KNIGHT,
    OUTCAST,
    accursed,
    assault,
    attacks,
    beyond,
    dead,
    door,
    dungeon,
    everyone,
    foe,
    foes,
    lying,
    marker,
    pack,
    party,
    rule,
    start,
    turn,
)

HURT = dungeon(heart=1), accursed(2, wounds=1)
DEAD = dungeon(heart=1), dead(2)
WOUND = '{ type = "wounds", amount = 1 }'
GIFT = '{ type = "gain", track = "crowns", amount = 1 }'
TOUGH = (dl.Boon("health", 2, "turn"),)


def asked_at(game):
    """What the Heart is offered before, passing each time, up to any other question."""
    found = []
    while game.decision and game.decision.kind == "heart":
        found.append(game.decision.about.what)
        game.choose("pass", seat=0)
    return found


def event(do, *arrangements, **more):
    table = lying("events", "pit"), accursed(1, (2, 4)), *arrangements
    return start("events", *table, content=pack(f"[events.pit]\ndo = [{do}]"), **more)


@rule("heart.timing")
def test_the_heart_comes_between_the_hits_of_a_volley():
    archers = foe("skorn_hunter", (2, 0), (3, 0), (2, 1))
    game = assault("skorn_hunter", dungeon(heart=3), archers, players=1, rolls=[6] * 3)
    for wounds in (4, 5):  # each deals 6 + 2 - 4, and each Use heals 3
        assert party(game.expect("heart"), "wounds") == [wounds]
        game.choose("heal", "pass")
    assert party(game.done(), "wounds") == [6]


@rule("heart.timing")
def test_the_heart_comes_once_an_event_is_read_and_between_its_lines():
    game = event(f"{WOUND}, {WOUND}", *HURT).choose("pass")
    assert game.happened(dl.EventActivated) and party(game, "wounds")[1] == 0
    assert party(game.expect("heart").choose("pass").choose("heal").done(), "wounds")[1] == 1


LINES = [
    (GIFT, 0),
    (f'{{ type = "chance", dice = 1, needs = 1, passed = [{WOUND}] }}', 1),
    (f'{{ type = "chance", dice = 1, needs = 2, failed = [{WOUND}, {WOUND}] }}', 2),
    (f'{{ type = "chance", dice = 1, needs = 1, passed = [{GIFT}] }}', 0),
    (f'{{ type = "test", attribute = "mind", level = 0, passed = [{WOUND}] }}', 1),
    (f'{{ type = "test", attribute = "mind", level = 9, failed = [{WOUND}] }}', 1),
    (f'{{ type = "if", conditions = [], then = [{WOUND}] }}', 1),
    (f'{{ type = "if", conditions = [{{ type = "slay_all" }}], otherwise = [{WOUND}] }}', 1),
    (f'{{ type = "each", who = "party", do = [{WOUND}] }}', 4),
    ('{ type = "healing", amount = 1 }', 1),
    ('{ type = "heart_uses", amount = 1 }', 1),
    ('{ type = "hardship", what = "illness" }', 1),
    ('{ type = "cure", what = "illness" }', 1),
    ('{ type = "cure", what = "poison" }', 0),
    ('{ type = "modify", stat = "health", add = -1 }', 1),
    ('{ type = "modify", stat = "health", add = 0 }', 0),
    ('{ type = "modify", stat = "mind", add = -1 }', 0),
    ('{ type = "insanity", amount = 1 }', 0),
]
EVENTS = "".join(f'[events.e{n}]\nname = "E"\ndo = [{do}]\n' for n, (do, _) in enumerate(LINES))


@rule("heart.timing")
@pytest.mark.parametrize("number", range(len(LINES)))
def test_a_line_of_a_card_brings_the_question_if_it_touches_wounds_or_uses(number):
    table = lying("events", f"e{number}"), accursed(1, (2, 4)), *HURT
    game = start("events", *table, content=pack(EVENTS), seed=1)
    assert asked_at(game) == ["events"] + ["card"] * LINES[number][1]


@pytest.mark.parametrize(("wounds", "questions"), [(1, 0), (2, 1)])
def test_madness_brings_the_question_if_it_may_take_the_one_who_is_hurt_most(wounds, questions):
    game = event('{ type = "insanity", amount = 1 }', *HURT, accursed(1, wounds=wounds))
    assert asked_at(game).count("card") == questions


@rule("heart.timing")
def test_the_heart_comes_with_the_leaders_choices_and_after_those_of_others():
    choice = f'{{ label = "a", do = [{WOUND}] }}, {{ label = "b" }}'
    game = event(f'{{ type = "choose", by = "group", options = [{choice}] }}', *HURT).choose("pass")
    assert game.labels == ["pick a", "pick b", "heal"]
    game.choose("pick a").done()
    game = event(f'{{ type = "choose", options = [{choice}] }}', *HURT).choose("pass", "pick a")
    assert asked_at(game) == ["card"]
    assert "heal" in start("preparation", *HURT, foe("lurker", (0, 0))).expect("prepare").labels


@pytest.mark.parametrize(
    ("wounds", "uses", "asked"), [(0, 1, True), (2, 1, True), (3, 1, False), (5, 2, True)]
)
def test_an_attack_brings_the_question_unless_all_of_the_healing_would_count(wounds, uses, asked):
    table = *HURT, dungeon(heart=uses), accursed(0, (2, 4), wounds=wounds), foe("lurker", (2, 3))
    assault("lurker", *table).expect("heart" if asked else "roll")


@pytest.mark.parametrize(
    ("fields", "asked"),
    [
        ({"fire": 1, "wounds": 9}, False),
        ({"fire": 1, "wounds": 10}, True),
        ({"poison": 2, "wounds": 8}, False),
        ({"poison": 2, "wounds": 9}, True),
    ],
)
def test_a_tick_brings_the_question_if_it_could_kill(fields, asked):
    turn(1, dungeon(heart=1), accursed(1, **fields)).expect("heart" if asked else "roll")


def test_a_blow_that_is_followed_by_more_harm_brings_the_question():
    strike = f"{{ attacks = 1, to_hit = 4, damage = 1, on_wound = [{WOUND}] }}"
    table = dungeon(heart=1), accursed(0, (2, 4), wounds=3), foe("lurker", (2, 3))
    assault("lurker", *table, content=pack(f"[monsters.lurker]\nmelee = {strike}")).expect("heart")


@pytest.mark.parametrize(("square", "asked"), [((2, 0), ["volley"]), ((5, 7), [])])
def test_a_volley_brings_the_question_if_anyone_is_in_sight(square, asked):
    lame = pack("[monsters.skorn_hunter]\nmovement = 0")
    assert (
        asked_at(assault("skorn_hunter", *HURT, foe("skorn_hunter", square), content=lame)) == asked
    )


@pytest.mark.parametrize(
    ("target", "asked"), [("lurker_1", []), ("crawler_egg_1", ["attack"]), (KNIGHT, ["attack"])]
)
def test_an_accurseds_attack_brings_the_question_if_it_may_hurt_an_ally(target, asked):
    table = foe("lurker", (2, 3)), foe("crawler_egg", (1, 3)), accursed(0, (3, 4))
    assert asked_at(attacks(1, *HURT, *table).choose(f"attack {target} unarmed")) == asked


@pytest.mark.parametrize(("wounds", "asked"), [(12, []), (13, ["turn_end"])])
def test_the_question_comes_before_lent_health_that_keeps_someone_alive_ends(wounds, asked):
    game = turn(1, dungeon(heart=1), accursed(1, wounds=wounds, boons=TOUGH), seed=1)
    assert asked_at(game.choose("pass")) == asked


def test_an_item_lends_health_too():
    lent = {"content": pack("[items.shortbow]\nbonus = { health = 2 }"), "seed": 1}
    table = dungeon(heart=1), accursed(1, wounds=13, belt=("serum",), poison=0)
    assert asked_at(start("preparation", *table, **lent)) == ["preparation"]
    game = attacks(1, *table, lying("chests", "face_down"), draws=["loot", "sling"], **lent)
    assert asked_at(game.choose("search chest")) == ["rewards"]
    text = f"[items.shortbow]\nbonus = {{ health = 2 }}\n[consumables.serum]\ndo = [{GIFT}]"
    assert asked_at(turn(1, *table, content=pack(text)).choose("use serum")) == ["power", "card"]


@pytest.mark.parametrize(("wounds", "asked"), [(0, []), (1, ["escape"])])
def test_those_who_flee_can_be_healed_first(wounds, asked):
    game = turn(1, *HURT, accursed(1, wounds=wounds), quest="vigil")
    assert asked_at(game.choose("escape")) == asked


@rule("heart.timing")
def test_a_resurrection_can_come_at_each_step_of_an_explore():
    game = start(
        "exploration", *DEAD, door(), marker(2), rolls=[1], draws=["any_card", "corridor", "nest"],
        seed=1,
    )  # fmt: skip
    assert asked_at(game) == ["explore", "explore", "marker", "encounter", "spawn"]


@pytest.mark.parametrize(
    ("uses", "space", "screen", "asked"),
    [(6, 12, [], ["marker"]), (5, 12, [], []), (6, 1, [], []), (6, 1, ["darkness"], ["marker"])],
)
def test_the_marker_brings_the_question_if_it_may_waste_a_use(uses, space, screen, asked):
    table = *HURT, dungeon(heart=uses), marker(space)
    game = start("exploration", *table, dark_master=True, dm_darkness=True, screen=screen)
    assert asked_at(game.choose("intervene marker")) == asked


@pytest.mark.parametrize(
    ("do", "uses", "asked"),
    [
        ('{ type = "heart_uses", amount = 1 }', 6, ["explore", "card"]),
        ('{ type = "heart_uses", amount = 1 }', 5, ["card"]),
        (WOUND, 6, ["explore", "card"]),
        (GIFT, 6, []),
    ],
)
def test_a_room_brings_the_question_if_it_harms_or_refills(do, uses, asked):
    content = pack(f"[dungeon.corridor]\ndo = [{do}]")
    table = *HURT, dungeon(heart=uses), door()
    game = start("exploration", *table, content=content, draws=["any_card", "corridor"])
    assert asked_at(game) == asked


@rule("heart.timing")
def test_the_heart_comes_before_a_door_a_search_a_special_attack_a_test_and_a_boulder():
    assert asked_at(turn(1, *HURT, accursed(1, (2, 0)), door("guillotine")).choose("open 1")) == [
        "door"
    ]
    game = attacks(1, *HURT, lying("fixtures", "idol")).choose("search idol")
    assert asked_at(game)[0] == "search"
    worm = foe("dreadworm", (2, 2)), accursed(0, (2, 4)), dungeon(darkness=1)
    assert asked_at(assault("dreadworm", *HURT, *worm))[0] == "attack"
    game = start("exploration", *HURT, dark_master=True).choose("intervene test", "seat 0")
    assert asked_at(game.choose("pick mind", "pass", "pick nothing", "pick nothing")) == ["test"]
    rolling = dungeon(boulders=(dl.Boulder((0, 0), (0, 1), Binding(0)),))
    game = start("events", *HURT, rolling, accursed(1, (0, 3)), foe("lurker", (1, 3)), seed=1)
    assert asked_at(game) == ["events", "boulder"]


@rule("heart.timing")
def test_a_resurrection_can_come_before_each_blow_of_a_cleave_and_the_rewards():
    table = accursed(0, equipped=("greataxe",)), foe("crawler", (2, 3), (3, 3))
    game = attacks(0, *DEAD, *table, rolls=[6, 6]).choose("pass", "attack crawler_1 greataxe")
    assert asked_at(game) == ["attack"]
    assert asked_at(game.choose("cleave clockwise")) == ["attack", "rewards"]


@rule("heart.timing")
@pytest.mark.parametrize(("wounds", "asked"), [(0, []), (1, ["darkness_roll"])])
def test_a_use_does_not_outlast_its_darkness_roll_unasked(wounds, asked):
    assert asked_at(start("round_end", dungeon(heart=1), accursed(1, wounds=wounds))) == asked


@pytest.mark.parametrize(
    ("seat", "fields", "choices", "asked"),
    [
        (0, HURT, ["pass"], []),
        (0, HURT, ["move 0 -1", "move 0 -1"], ["darkness_roll"]),
        (0, DEAD, ["pass", "pass"], []),
        (1, DEAD, ["pass", "pass", "pass"], ["darkness_roll"]),
        (1, DEAD, ["pass", "pass", "move 0 -1", "pass", "move 0 -1"], ["action"]),
    ],
)
def test_a_leader_who_has_just_declined_is_not_asked_again(seat, fields, choices, asked):
    table = *fields, accursed(seat, (2, 4)), dl.leave_turns_to(f"accursed_{seat}")
    game = start("turns", *table, through="round_end").choose(*choices)
    assert asked_at(game) == asked
    assert not game.done().state.dungeon.lull


def test_healing_alone_does_not_prolong_the_leaders_turn():
    turn(0, *HURT, accursed(0, (2, 4))).choose("move 0 -1", "move 0 -1").done()
    game = turn(0, *DEAD, accursed(0, (2, 4))).choose("pass", "move 0 -1", "move 0 -1")
    assert game.labels == ["resurrect 2", "heal", "pass"]


@rule("heart.timing")
def test_no_use_is_lost_in_a_fight():
    table = dungeon(heart=2), everyone(stamina=0), accursed(2, wounds=4), accursed(1, (2, 4))
    table += foe("lurker", (2, 3)), dl.leave_turns_to("lurker", OUTCAST)
    game = start("turns", *table, through="round_end", seed=1, properties=[no_choice_is_lost])
    assert party(game.pass_until(), "wounds")[2] == 4


@rule("heart.heals-all")
def test_the_heart_does_nothing_for_the_escaped_or_before_the_first_darkness_roll():
    start("round_end", dungeon(heart=1), accursed(1, wounds=3, status="escaped")).done()
    start("round_end", *HURT, dungeon(darkness=0)).done()
    game = start("round_end", *HURT, accursed(1, wounds=3, status="escaped")).choose("heal")
    assert party(game, "wounds") == [0, 3, 0, 0]


@rule("heart.timing", "quest.success-reward")
def test_the_heart_is_not_used_once_the_quest_is_over():
    text = f"[quests.awakening]\nreward = [{WOUND}, {WOUND}]"
    start("quest_end", dungeon(outcome="won", heart=1), content=pack(text)).done()


@rule("heart.timing")
@pytest.mark.parametrize(
    ("power", "wounds", "asked"),
    [("oil_flask", 0, False), ("oil_flask", 1, True), ("bandages", 12, False)],
)
def test_a_power_is_asked_about_before_its_cost_if_it_may_kill(power, wounds, asked):
    table = accursed(1, belt=(power,), wounds=wounds), accursed(2, wounds=13)
    game = attacks(1, dungeon(heart=1), *table).choose(f"use {power}")
    if power == "oil_flask":
        game.choose("aim 0 0")
    assert (game.expect("heart").decision.about.what == "power") == asked


@pytest.mark.parametrize(
    ("spell", "kind", "asked"),
    [("spark", "lurker", False), ("spark", "crawler_egg", True), ("rolling_stone", "lurker", True)],
)
def test_so_is_one_that_may_harm_anyone(spell, kind, asked):
    game = attacks(3, *HURT, accursed(3, spells=(spell,), source=1), foe(kind, (2, 1)))
    game.choose(f"use {spell}", *["aim 0 -1"] * (spell != "spark")).expect(
        "heart" if asked else "roll"
    )


def test_harm_to_a_monster_brings_no_question():
    game = attacks(
        3, *HURT, accursed(3, spells=("spark",), source=1), foe("lurker", (2, 1)), rolls=[6, 1]
    )
    assert foes(game.choose("use spark").expect("movement"), "wounds") == [1]


@rule("archway.choose-room")
def test_a_light_is_asked_about_for_an_ally_in_the_dark_too():
    turn(1, beyond, accursed(2, (2, -1)), accursed(3, (2, -3))).expect("light", seat=2)


@pytest.mark.parametrize("moment", ["card", "hit"])
def test_the_check_notices_if_a_line_of_an_event_or_a_volleys_hit_is_skipped(moment, monkeypatch):
    monkeypatch.setitem(asking._HEALING_CANNOT_WAIT, moment, lambda at, facts: False)
    watched = {"properties": [no_choice_is_lost], "through": "round_end"}
    with pytest.raises(ChoiceLost, match=f"at '{moment}'"):
        if moment == "card":
            event(f"{WOUND}, {WOUND}", dungeon(heart=1), **watched)
        else:
            archers = foe("skorn_hunter", (2, 0), (3, 0)), dl.leave_turns_to("skorn_hunter")
            table = dungeon(heart=1, darkness=6), accursed(0, stamina=0), *archers
            start("turns", *table, players=1, rolls=[6, 6], **watched)


def test_an_item_that_is_used_at_a_cost_or_lends_health_brings_the_question():
    content = pack(
        "[items.shortbow]\nbonus = { health = 2 }\n"
        f"[events.pit]\ndo = [{GIFT}]\n"
        f"[consumables.serum]\ndo = [{GIFT}]\n"
        'costs = [{ type = "hand_over", thing = "shortbow" }]'
    )
    game = attacks(1, *HURT, accursed(1, belt=("serum",)), content=content).choose("use serum")
    assert asked_at(game) == ["power"]
    table = *HURT, accursed(1, (2, 4), wounds=13), lying("events", "pit")
    assert asked_at(start("events", *table, content=content)) == ["events", "card"]


def test_nobody_is_asked_while_nobody_is_hurt_or_no_darkness_is_rolled():
    start("round_end", dungeon(heart=1)).done()
    start("round_end", *HURT, dungeon(darkness=0)).done()


def test_one_who_is_burning_has_a_trading_window_of_their_own():
    table = accursed(0, fire=2), dl.leave_turns_to(KNIGHT)
    assert start("preparation", *table, players=1).decision.kind == "prepare"
