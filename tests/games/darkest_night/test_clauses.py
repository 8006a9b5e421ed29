"""Each clause of a card does what it says, or is refused with the reason."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import table_with

from .table import (
    ability,
    active,
    blights,
    event,
    hero,
    me,
    pack,
    start,
)
from .witnesses import go

GRACE = '{ type = "gain", track = "grace" }'
ONCE = 'optional = true, limit = { per = "turn" }'
KEY = hero(items=["key"])


def key(when, do=GRACE, more=ONCE, only_if=""):
    """The Key, with this ability."""
    fields = [f'when = "{when}"', more, f"conditions = [{only_if}]", f"do = [{do}]"]
    return ability("items.key", ", ".join(filter(None, fields)))


def clause(tag, fields=""):
    return f'{{ type = "{tag}"{fields and ", "}{fields} }}'


def modifier(value, condition):
    return ability("items.key", f'value = "{value}", conditions = [{condition}]', key="modifiers")


def tactic(fields):
    return ability("powers.charge", f'mode = "fight", dice = 2, {fields}', key="tactics")


def altar(tag, fields):
    return pack("events.altar", f"do = [{clause(tag, fields)}]")


def oath(when, do):
    fields = f'when = "{when}", do = [{do}]'
    return ability("powers.oath_of_defense", fields, key="active_abilities")


ROLLING = clause("rolling", 'to = "fight"')
DISCARD, REDRAW = clause("discard_event"), clause("discard_event", "redraw = true")
AIMED = f'{ONCE}, target = "blight_here"'
BONUS = 'modifier = { value = "all_dice", add = 1 }'


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (key("necromancer_roll", only_if=clause("own_turn")), "needs the hero's own turn"),
        (key("companion_wounded", only_if=clause("own_turn")), "needs the hero's own turn"),
        (key("action", only_if=ROLLING), "rolling needs a roll"),
        (key("before_end", only_if=clause("fate_at_least", "fate = 1")), "needs an event"),
        (key("turn_end", more="", only_if=clause("attacking")), "attacking needs an attack"),
        (key("attack_failed", only_if=clause("against_necromancer")), "a combat with him"),
        (key("caught", only_if=clause("another_tactic")), "needs a combat"),
        (key("tactic_used", more="", only_if=clause("successes")), "dice that have been rolled"),
        (key("before_end", clause("discard_event", "redraw = true")), "needs an event"),
        (key("exhaustion", clause("discard_event")), "at event_drawn or any_time"),
        (key("after_roll", clause("skip_defense")), "at attack_failed"),
        (key("action", clause("blind_necromancer")), "at necromancer_roll"),
        (key("action", clause("destroy_new_blight", "on_roll = 1")), "at blight_created"),
        (key("action", more='costs = [{ type = "exhaust" }]'), "only a power or an artifact can"),
        (key("action", more='asks_at = ["blight"]'), "only an any_time ability"),
        (key("any_time", more=f'{ONCE}, asks_at = ["hide"]'), "no window opens at 'hide'"),
        (modifier("search_cards", ROLLING), "rolling needs a roll"),
        (modifier("search_dice", ROLLING), "never read when rolling to fight"),
        (
            ability(
                "blights.spies",
                f'value = "extra_darkness", conditions = [{clause("outside_monastery")}]',
                key="modifiers",
            ),
            "no hero's",
        ),
        (tactic('costs = [{ type = "discard" }]'), "only a basic item"),
        (tactic(f"conditions = [{clause('rolled_a_one')}]"), "none at 'a tactic'"),
        (tactic(f"after = [{{ conditions = [{ROLLING}] }}]"), "that is over"),
        (tactic(f"after = [{{ conditions = [{clause('another_tactic')}] }}]"), "own side effects"),
        (tactic("after = [{ optional = true }]"), "only conditions and do"),
        (tactic('on_use = [{ type = "deactivate" }]'), "nothing activates it"),
        (altar("choose", 'options = [{ label = "a", optional = true }]'), "only a label, costs"),
        (altar("choose", 'options = [{ label = "a" }, { label = "a" }]'), "a label of its own"),
        (altar("look_up", 'by = "roll", rows = [{ least = 1 }, { least = 1 }]'), "same least"),
        (pack("monsters.scout", f"fight_win = [{GRACE}]"), "needs a strength"),
        (pack("monsters.vile_messenger", f"elude_win = [{GRACE}]"), "needs an awareness"),
        (pack("events.renewal", f"do = [{GRACE}]"), "never resolved"),
        (pack("items.relic", "copies = 1"), "no copies"),
        (key("between_steps", only_if=clause("attacking")), "none at 'between_steps'"),
        (key("necromancer_turn", REDRAW), "discard_event needs an event"),
        (pack("blights.spies", f"defense = [{DISCARD}]"), "at event_drawn or any_time"),
        (pack("finds.epiphany", f"do = [{DISCARD}]"), "at event_drawn or any_time"),
        (modifier("waive_exposure", ROLLING), "rolling needs a roll"),
        (modifier("waive_exposure", clause("against_necromancer")), "a combat with him"),
        (key("before_turn", clause("weaken_blight"), AIMED), "a turn that has begun"),
        (key("caught", clause("summon_necromancer")), "he is here already"),
        (oath("location_clear", clause("replace_blights")), "no blight is here"),
        (oath("necromancer_turn_ends", clause("grant", BONUS)), "until next_turn"),
        (key("combat_failed", more="", only_if=clause("successes", "least = 1")), "never hold"),
        (key("fight_won", more="", only_if=clause("successes", "most = 0")), "never hold"),
        (key("after_roll", only_if=clause("successes", "least = 2, most = 1")), "below its least"),
        (modifier("event_cards", clause("fate_at_least", "fate = 1")), "needs an event"),
        (modifier("elude_dice", clause("rolled_a_one")), "dice that have been rolled"),
        (modifier("might", clause("successes", "least = 1")), "dice that have been rolled"),
        (modifier("might", clause("against_necromancer")), "a combat with him"),
    ],
)
def test_a_clause_that_could_never_take_effect_is_refused(content, problem):
    with pytest.raises(tt.ContentError, match=problem):
        tt.new_game("darkest_night", content=content)


@pytest.mark.parametrize(
    "content",
    [
        key("before_event", clause("summon_necromancer")),
        oath("necromancer_turn_ends", clause("grant", f'{BONUS}, until = "next_turn"')),
        oath("hide", clause("grant", BONUS)),
        key("combat_failed", more="", only_if=clause("successes", "most = 0")),
        key("fight_won", more="", only_if=clause("successes", "least = 1, most = 1")),
        pack("events.altar", f"do = [{REDRAW}]"),
    ],
)
def test_its_neighbour_that_can_take_effect_loads(content):
    assert tt.new_game("darkest_night", content=content).decision.kind == "hero"


def test_to_draw_another_event_works_with_none_to_discard():
    content = pack("blights.spies", f"defense = [{REDRAW}]")
    game = start("action", hero(), blights("forest", "spies"), content=content, draws=["midnight"])
    assert go(game, "attack spies", "concede").state.darkness == 1


@pytest.mark.parametrize(
    ("at", "when"), [("start", "any_turn_start"), ("darkness", "necromancer_turn")]
)
def test_another_event_can_be_drawn_out_of_turn(at, when):
    rogue, content = hero("rogue", seat=1, items=["key"]), key(when, f"{GRACE}, {REDRAW}")
    game = start(at, rogue, content=content, draws=["midnight"]).choose("use key").done()
    assert game.happened(dn.EventResolved) == [dn.EventResolved(1, "midnight")]


def test_a_blight_that_is_ignored_before_a_turn_is_ignored_for_that_turn():
    content = key("before_turn", clause("ignore_blight"), AIMED)
    game = start("turn", KEY, blights("forest", "spies"), content=content, draws=["midnight"])
    game.choose("next 0", "use key spies", "pass").expect("next_turn")
    assert (me(game).secrecy, game.state.marks) == (5, ())


def test_a_hero_may_concede_a_flight_from_a_monster_that_cannot_be_eluded():
    content = pack("monsters.vile_messenger", f"elude_failure = [{GRACE}]")
    game = event("vile_messenger", hero(), content=content).choose("concede elude").done()
    assert (me(game).grace, game.state.darkness) == (4, 0)


def test_a_roll_is_in_progress_on_entering_if_a_card_moves_the_hero_during_one():
    leap = f'when = "after_roll", {ONCE}, target = "neighbour", do = [{clause("move")}]'
    content = [key("entered", more="", only_if=ROLLING), ability("powers.sprint", leap)]
    game = event(
        "lich", hero("knight", "forest", "sprint", items=["key"]), content=content, rolls=[6]
    )
    assert me(game.choose("fight", "use sprint village").done()).grace == 4


@pytest.mark.parametrize(("darkness", "grace"), [(4, 3), (5, 4)])
def test_an_ability_that_the_rules_set_off_directly_keeps_to_its_conditions(darkness, grace):
    terms = f"conditions = [{clause('darkness_at_least', 'darkness = 5')}], do = [{GRACE}]"
    content = [
        ability("powers.charge", f'when = "learned", {terms}'),
        ability(
            "powers.oath_of_valor",
            f'when = "necromancer_turn_ends", {terms}',
            key="active_abilities",
        ),
    ]
    knight = hero("knight", "forest", "oath_of_valor", items=["treasure_chest"])
    table = knight, active("oath_of_valor", "ruins"), table_with(darkness=darkness)
    game = start("action", *table, content=content, draws=["charge"])
    assert me(game.choose("use treasure_chest")).grace == grace
    assert me(go(start("blight", *table, content=content, draws=["map_1"]))).grace == grace


CONDITIONS = [
    clause("own_turn"),
    ROLLING,
    clause("attacking"),
    clause("against_necromancer"),
    clause("another_tactic"),
    clause("rolled_a_one"),
    clause("successes", "least = 1"),
]


@pytest.mark.parametrize("condition", CONDITIONS)
def test_a_condition_about_a_fight_holds_in_it_and_not_on_the_necromancers_turn(condition):
    content = key("any_time", only_if=condition)
    assert not start("darkness", KEY, content=content).offered("use")
    scholar = hero("scholar", "ruins", "find_weakness", "ancient_sword", items=["key"])
    game = start("action", scholar, content=content, rolls=[6, 1])
    game.choose("attack necromancer", "fight find_weakness").pass_until("after_roll")
    assert "use key" in game.labels


def test_own_turn_is_not_anothers():
    content = key("any_turn_start", only_if=clause("own_turn"))
    start("start", hero("rogue", seat=1, items=["key"]), content=content).done()


def test_an_ability_after_a_roll_can_ask_for_a_one():
    content = key("after_roll", clause("reroll"), only_if=clause("rolled_a_one"))
    start("action", KEY, content=content, rolls=[2]).choose("search").done()
    start("action", KEY, content=content, rolls=[1, 2]).choose("search", "use key").done()


def test_any_roll_can_be_turned_into_one_success():
    content = key("after_roll", clause("turn_to_success"), more="optional = true")
    start("action", KEY, content=content, rolls=[1]).choose("search", "use key").expect("draw")
    game = start("action", hero(at="monastery", items=["key"]), content=content, rolls=[1, 1])
    assert me(game.choose("pray", "use key").done()).grace == 4
    game = start("action", KEY, blights("forest", "spies"), content=content, rolls=[1])
    assert game.choose("attack spies", "fight", "use key").done().state.blights["forest"] == ()


def test_an_ability_that_only_deactivates_its_power_is_offered_while_that_is_active():
    content = ability("powers.wolf_form", f'when = "action", do = [{clause("deactivate")}]')
    druid = hero("druid", "forest", "wolf_form")
    assert not start("action", druid, content=content).offered("use")
    game = start("action", druid, active("wolf_form"), content=content).choose("use wolf_form")
    assert game.state.active == {}


@pytest.mark.parametrize(
    ("outcome", "table", "is_offered"),
    [
        (clause("change_darkness", "by = 1"), [], True),
        (clause("change_darkness", "by = 0"), [], False),
        (clause("change_darkness", "by = -1"), [], False),
        (clause("change_darkness", "by = -1"), [table_with(darkness=1)], True),
        (clause("draw_artifact"), [], True),
        (
            clause("draw_artifact"),
            [
                table_with(
                    stored=(
                        "blood_ring",
                        "crystal_ball",
                        "ghost_mail",
                        "magic_mask",
                        "starry_veil",
                        "vanishing_cowl",
                    )
                )
            ],
            False,
        ),
        (clause("pick_power"), [], True),
        (
            clause("pick_power"),
            [
                hero(
                    "knight",
                    "forest",
                    *tt.new_game("darkest_night").content.power_decks["knight"],
                    items=["key"],
                )
            ],
            False,
        ),
        (clause("search", "dice = 1"), [hero(at="monastery", items=["key"])], False),
    ],
)
def test_an_ability_is_offered_only_if_it_could_do_something(outcome, table, is_offered):
    game = start("action", KEY, *table, content=key("action", outcome))
    assert ("use key" in game.labels) == is_offered


def test_an_item_can_search_from_the_monastery():
    content = key("action", clause("search", "dice = 1"), 'target = "searchable"')
    assert (
        "use key swamp"
        in start("action", hero(at="monastery", items=["key"]), content=content).labels
    )


def test_a_gain_goes_to_the_hero_whose_turn_it_is_only_if_it_says_so():
    mine, theirs = GRACE, clause("gain", 'track = "grace", to = "turn_hero"')
    rogue = hero("rogue", "swamp", seat=1, items=["key"])
    for outcome, graces in ((mine, (3, 4)), (theirs, (4, 3))):
        game = start("start", hero(), rogue, content=key("any_turn_start", outcome)).choose(
            "use key"
        )
        assert (me(game).grace, game.state.heroes[1].grace) == graces
    game = start("darkness", KEY, content=key("necromancer_turn", theirs)).choose("use key")
    assert me(game).grace == 4


@pytest.mark.parametrize(
    ("at", "when"), [("start", "any_turn_start"), ("darkness", "necromancer_turn")]
)
def test_a_move_on_anothers_turn_does_not_count_as_the_turn_heros(at, when):
    content = key(when, clause("move"), f'{ONCE}, target = "neighbour"')
    game = start(at, hero("rogue", seat=1, items=["key"]), content=content).choose(
        "use key village"
    )
    assert game.state.heroes[1].location == "village"
    assert not any(getattr(scope, "left_monastery", False) for scope in game.state.scopes)


def test_a_hero_with_several_further_moves_may_stop_at_any():
    content = ability("items.key", 'value = "travel_steps", add = 2', key="modifiers")
    game = lambda: start("action", KEY, content=content).choose("travel village")  # noqa: E731
    game().choose("pass").done()
    assert me(game().choose("move castle", "move swamp").done()).location == "swamp"


def test_a_trigger_keeps_to_its_limit():
    content = key("entered", more='limit = { per = "turn" }')
    game = start("action", hero("knight", "forest", "hard_ride", items=["key"]), content=content)
    assert me(game.choose("use hard_ride village", "move castle").done()).grace == 4


def test_a_powers_own_trigger_needs_no_activation_and_an_active_one_ends_with_it():
    own = ability("powers.charge", f'when = "turn_start", do = [{GRACE}]')
    assert me(start("start", hero("knight", "forest", "charge"), content=own).done()).grace == 4
    ends = key("turn_start", clause("deactivate_family", 'family = "form"'), more="")
    druid = hero("druid", "forest", "tree_form", items=["key"]), active("tree_form")
    assert me(start("start", *druid, content=ends).choose("resolve key").done()).grace == 3


def test_a_loss_of_nothing_is_no_loss():
    content = key("action", clause("lose", 'track = "grace", amount = 0'))
    assert not start("action", KEY, content=content).choose("use key").happened(dn.Lost)


def test_the_rows_of_a_table_may_come_in_any_order():
    rows = f"rows = [{{ least = 4, do = [{GRACE}] }}, {{ least = 1 }}]"
    game = event("altar", hero(), content=altar("look_up", f'by = "roll", {rows}'), rolls=[4])
    assert me(game.done()).grace == 4


def test_an_artifacts_tactic_locks_it():
    content = ability("artifacts.blood_ring", 'mode = "elude", dice = 2', key="tactics")
    game = event("lich", hero(items=["blood_ring"]), content=content).choose("elude blood_ring")
    assert me(game).locked == ("blood_ring",)


def test_a_tactic_whose_cost_is_refused_is_not_offered_again():
    content = tactic('costs = [{ type = "spend", track = "grace" }]')
    pair = (
        hero("knight", "forest", "charge", grace=0),
        hero("priest", "forest", "intercession", seat=1),
    )
    game = event("lich", *pair, content=content).choose("fight charge", "refuse")
    assert game.labels == ["fight", "elude", "concede"]


@pytest.mark.parametrize(
    ("more", "label"), [('label = "now"', "use key now"), ('target = "hero_here"', "use key rogue")]
)
def test_the_holder_of_a_shared_item_is_told_what_is_asked(more, label):
    content = key("action", more=f"shared = true, {more}")
    game = start("action", hero(), hero("rogue", seat=1, items=["key"]), content=content)
    assert game.choose(label).expect("consent", seat=1).decision.about == dn.Request(0, label)


def test_no_roll_grows_past_a_thousand_dice():
    content = key("after_roll", clause("add_dice", "count = 1000"))
    game = start("action", KEY, content=content, rolls=[1] * 1000).choose("search", "use key")
    assert game.done().dice_rolled == [1, 999]
    content = ability("items.key", 'value = "necromancer_rolls", add = 1000', key="modifiers")
    assert start("movement", KEY, content=content, rolls=[1] * 1000).done().dice_rolled == [1, 999]


def test_a_free_move_may_fill_the_location_of_a_blight_that_has_just_been_drawn():
    content = key("any_time", clause("create_blight"))
    there = hero(at="ruins", items=["key"]), blights("ruins", "taint", "taint", "taint")
    game = start("blight", *there, content=content, seed=0)
    game.choose("pass", "use key").pass_until()
    assert [len(game.state.blights[place]) for place in ("ruins", "monastery")] == [4, 1]


def test_a_power_that_activates_itself_again_does_so_once():
    again = f'when = "location_clear", do = [{clause("activate")}, {GRACE}]'
    content = ability("powers.oath_of_defense", again, key="active_abilities")
    game = start("action", hero("knight", "forest", "oath_of_defense"), content=content)
    assert me(game.choose("use oath_of_defense").done()).grace == 4


def test_a_starter_that_teaches_another_is_not_learned_twice():
    content = ability("powers.charge", f'when = "learned", do = [{clause("pick_power")}]')
    game = tt.new_game("darkest_night", heroes=["knight"], content=content)
    game.apply("learn charge")
    game.apply("learn sprint")
    assert [*map(str, game.legal_actions())] == ["learn hard_ride", "learn oath_of_purging"]


def test_a_priest_may_gain_grace_to_intercede_before_a_companions_choice():
    content = ability("powers.death_mask", 'value = "intercession"', key="shared_modifiers")
    pair = hero(grace=0), hero("acolyte", "forest", "false_life", "death_mask", seat=1, grace=0)
    game = event("dark_scrying", *pair, content=content).choose("use false_life", seat=1)
    assert "pick spend_grace" in game.labels
