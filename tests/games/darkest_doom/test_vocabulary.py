"""What each outcome and condition does, and when a card with it can be played."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darkest_doom as dd
from tabletop_engine.testing import table_with

from .table import (
    BLANKS,
    FAILS,
    LEADER_CARD,
    NIGHT,
    SHIELD,
    SWORD,
    absorbed,
    activation,
    creature,
    dark,
    duel,
    empty_bag,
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

BOW, USE = guardian(equipment=worn("longbow#1")), "use longbow#1"
FAME = '{ type = "gain", track = "fame" }'


def bow(do=FAME, when="turn", target="", condition=""):
    """The Longbow, with another ability."""
    ability = f'when = "{when}", target = "{target}", do = [{do}], conditions = [{condition}]'
    return tt.Pack("pack.toml", f"[equipment.longbow]\nability = {{ {ability} }}")


def at_the_top(*more, **options):
    return turn(guardian("path"), *more, **options).choose("step winter_mountain")


LAKE = '{ type = "in_zone", terrains = ["lake"] }'
THEIR_LAKE = '{ type = "in_zone", terrains = ["lake"], who = "target" }'
HARM = '{ type = "harm", amount = 1 }'
V_CREATURE, V_GUARDIAN = (f'{{ type = "against", kind = "{k}" }}' for k in ("creature", "guardian"))
WEAKEN, WOUND = (f'{{ type = "change_foe", {what} = -1 }}' for what in ("attacks", "harm_supply"))
DEVOLVE, DAZE = (
    bow('{ type = "devolve" }', target="figure"),
    bow('{ type = "daze" }', target="figure"),
)
DISARM = bow('{ type = "disarm" }', target="trap")


@pytest.mark.parametrize(
    ("card", "table", "works"),
    [
        (bow(condition=LAKE), guardian("green_lake"), True),
        (bow(condition=LAKE), rival("green_lake"), False),
        (bow(HARM, target="figure", condition=THEIR_LAKE), rival("green_lake"), True),
        (bow(HARM, target="figure", condition=THEIR_LAKE), guardian("green_lake"), False),
        (bow(HARM, target="figure", condition=V_CREATURE), creature("path"), True),
        (bow(condition='{ type = "has", what = "coins", least = 2 }'), guardian(coins=2), True),
        (bow('{ type = "lose", track = "coins" }'), guardian(coins=0), False),
        (bow('{ type = "gain_moth" }'), guardian(moths=3), False),
        (bow('{ type = "remove_moth" }'), guardian(moths=0), False),
        (DEVOLVE, creature("path", "leader"), True),
        (DEVOLVE, creature("path", "beater"), False),
        (DEVOLVE, absorbed(1, "path"), False),
        (DAZE, creature("path", token="target_1"), True),
        (DAZE, creature("path"), False),
        (DISARM, guardian(traps=("grey_lake",)), False),
    ],
)
def test_a_card_is_offered_only_if_its_terms_are_met_and_it_would_do_something(card, table, works):
    assert (USE in turn(BOW, table, content=card).labels) == works


@pytest.mark.parametrize(
    ("play", "card", "rolls", "works"),
    [
        (at_the_top, bow(when="battle", condition=V_CREATURE), BLANKS, True),
        (hunt, bow(WOUND, "before_roll"), BLANKS, True),
        (hunt, bow(WEAKEN, "after_roll"), BLANKS, True),
        (duel, bow(WOUND, "before_roll"), BLANKS * 2, False),
        (duel, bow(WEAKEN, "after_roll"), BLANKS * 2, False),
    ],
)
def test_a_battle_card_is_offered_only_against_a_foe_that_it_can_touch(play, card, rolls, works):
    game = play(BOW, content=card, rolls=rolls)
    assert (USE in game.labels) == works
    if game.decision.kind == "before_roll":
        game.choose("pass")


def test_harm_outside_a_battle_is_against_nobody():
    shield = bow('{ type = "prevent", amount = 1 }', "harm", condition=V_GUARDIAN)
    turn(BOW, guardian(sheet="urian", ap=4), content=shield).choose("blood_step").expect("action")


def test_a_foe_loses_dice_or_harm_supply():
    game = duel(BOW, content=bow(WEAKEN, "before_roll"), rolls=[NIGHT] * 3).choose(USE, "pass")
    assert game.dice_rolled == [2, 1]
    game = hunt(BOW, content=bow(WOUND, "after_roll"), rolls=[SWORD, NIGHT]).choose(USE, "pass")
    assert lairs(game) == []


def test_no_more_dice_are_rolled_again_than_the_card_says():
    game = wade(guardian(equipment=worn("rabbit_foot#1", decay=1)), rolls=[*FAILS, NIGHT, NIGHT])
    assert game.choose("use rabbit_foot#1", "reroll sword").view(0).about == 1
    assert game.choose("reroll sword").expect("action").dice_rolled == [4, 2]


@rule("bot.targetable")
@pytest.mark.parametrize(("track", "gained"), [("fame", [1, 1]), ("coins", [1, 0])])
def test_a_gain_for_everyone_reaches_the_player_and_a_bot_only_with_fame(track, gained):
    card = bow(f'{{ type = "gain", track = "{track}", who = "everyone" }}')
    game = turn(BOW, content=card, bot_guardians=1).choose(USE)
    assert [getattr(each, track) for each in game.state.guardians] == gained


@rule("bot.targetable")
def test_a_bot_outlives_harm_that_is_below_its_cards_supply():
    game = turn(BOW, content=bow(HARM, target="guardian"), bot_guardians=1).choose(USE)
    assert theirs(game).deaths == 0


def test_a_dazed_creature_without_a_token_loses_its_attack():
    owner = guardian("path", "blinding_flare#1", traps=("grey_forest",))
    game = activation(
        owner, creature("green_mountain"), empty_bag, filaments(3, grey_citadel=0, purple_temple=0)
    )
    assert "grey_citadel" not in dark(game.choose("play blinding_flare#1").done())


def test_disarming_returns_only_the_rivals_tokens_in_that_zone():
    tokens = guardian(traps=("grey_lake",)), rival(traps=("grey_lake", "grey_lodge"))
    game = turn(BOW, *tokens, content=DISARM).choose(USE, "pick grey_lake")
    assert (me(game).traps, theirs(game).traps) == (("grey_lake",), ("grey_lodge",))


@pytest.mark.parametrize(("among", "then"), [("fewest", (1, 2)), ("most", (0, 3))])
def test_a_filament_goes_to_the_cleanest_or_darkest_building_that_has_room(among, then):
    table = filaments(1, green_temple=0, grey_temple=2, orange_temple=3)
    game = turn(BOW, table, content=bow(f'{{ type = "corrupt", among = "{among}" }}')).choose(USE)
    assert (game.state.filaments["green_temple"], game.state.filaments["grey_temple"]) == then


def test_cards_are_discarded_and_purged_from_one_up_to_the_amount():
    game = turn(BOW, guardian("", "reaper#1"), content=bow('{ type = "discard_cards" }'))
    assert not me(game.choose(USE)).hand
    game = turn(guardian("", "exorcist#1", "contamination_5")).choose("play exorcist#1")
    assert not me(game.expect("action")).hand
    game = turn(guardian("", "exorcist#1", "contamination_5", LEADER_CARD)).choose(
        "play exorcist#1"
    )
    assert "pass" not in game.expect("purge").labels
    assert me(game.choose("discard contamination_5", "pass")).hand.cards == [LEADER_CARD]


@rule("hand.discard-down")
def test_contamination_pushes_supplies_out_of_a_full_hand():
    game = turn(guardian("", "plague_bearer#1"), rival("green_lake", "reaper#1", wisdom=1))
    assert theirs(game.choose("play plague_bearer#1")).hand.cards == ["contamination_1"]


@rule("contamination.gain")
def test_a_contamination_cost_can_take_all_but_the_last_card_counting_the_discards():
    def all_but_two(state):
        dd.give_cards(state, LEADER_CARD, *(f"contamination_{n}" for n in range(3, 40)), seat=1)
        state.decks["contamination"].discards = ["contamination_2"]

    assert turn(all_but_two, guardian("", "gravedigger#1")).offered("play")


@rule("spell.stacking")
def test_harm_adds_up_only_on_one_creature_and_only_from_spells():
    cards = next_cards("claws_of_frenzy", "claws_of_dread")
    pack = creature("green_lake", "leader"), creature("green_grove", "hunter")
    game = turn(guardian("", "ember_dart#1", "crimson_lance#1"), *pack, cards)
    game.choose("play ember_dart#1", "pick lightless_1", "play crimson_lance#1", "pick lightless_2")
    assert len(game.state.decks["creature_attacks"].discards) == 2
    game = turn(BOW, pack[0], cards, content=bow(HARM, target="creature")).choose(USE, USE)
    assert len(game.state.decks["creature_attacks"].discards) == 2


def test_a_move_must_leave_its_zone():
    game = turn(guardian("", "stray_horse#1")).choose("play stray_horse#1")
    assert "green_temple" not in game.offered("pick")


@rule("card.costs")
def test_equipment_is_paid_for():
    assert me(turn(guardian("", "warhammer#1", coins=3)).choose("play warhammer#1")).coins == 1


@rule("battle.kill-fame")
def test_a_bystanders_death_does_not_break_a_battle_off():
    card = bow('{ type = "harm", amount = 1, who = "others" }', "after_roll")
    game = hunt(BOW, rival(harm_supply=1), content=card, players=2, rolls=[SWORD, SHIELD])
    assert me(game.choose(USE, "pass").expect("push")).harm_supply == 3


def test_an_event_that_leaves_is_no_longer_in_force_while_the_next_is_drawn():
    state = start("event", table_with(event="creeping_fog", map_event="map_1")).state
    assert (state.event, state.map_event) == ("", "")


def test_a_cleansing_is_logged_as_a_loss():
    game = turn(guardian("", "stonemasons#1"), filaments(green_temple=2)).choose(
        "play stonemasons#1"
    )
    assert [event.amount for event in game.happened(dd.FilamentsChanged)] == [-1]
