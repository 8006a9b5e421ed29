"""What a Creature meets at the end of its move, and a player's Creature Movement."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darkest_doom as dd

from .table import (
    BLANKS,
    DAWN,
    LEADER_CARD,
    SWORD,
    activation,
    creature,
    dark,
    guardian,
    lairs,
    me,
    next_cards,
    rival,
    rule,
    theirs,
    turn,
)

MISSES = [DAWN] * 2
"""A Guardian's roll at Nightfall."""


def order_of(game, *kinds):
    return [type(event) for event in game.events if type(event) in kinds]


def pounce(lair, at, *more, rolls=MISSES):
    """A Beater that is after green."""
    return activation(guardian(at), creature(lair), next_cards("target_2"), *more, rolls=rolls)


@rule("fight.guardian-retreats", "fight.adjacent-no-move")
@pytest.mark.parametrize(
    ("lair", "at", "more", "ends"),
    [
        ("green_mountain", "green_forest", [], "green_lake"),
        ("green_lake", "green_forest", [], "green_forest"),  # the Creature is in the way
        ("green_mountain", "green_forest", [rival("green_lake")], "green_forest"),
        ("green_lake", "green_temple", [], "green_temple"),
    ],
)
def test_after_an_adjacent_attack_the_guardian_goes_homewards_if_it_can(lair, at, more, ends):
    game = pounce(lair, at, *more).done()
    assert (me(game).zone, me(game).harm_supply, lairs(game)) == (ends, 2, [lair])


@rule("fight.guardian-retreats")
def test_a_guardian_picks_its_way_home_and_stays_if_it_kills_the_creature():
    game = pounce("green_mountain", "green_forest", rolls=[SWORD] * 2).done()
    assert me(game).zone == "green_forest"
    game = pounce("path", "green_mountain").expect("retreat", 0)
    assert set(game.offered("pick")) == {"green_forest", "green_plain"}


@rule("creature.adjacent-guardian")
@pytest.mark.parametrize(("rolls", "filaments"), [(MISSES, {"grey_citadel": 1}), ([SWORD] * 2, {})])
def test_a_creature_battles_the_guardian_beside_it_and_then_attacks_its_building(rolls, filaments):
    game = activation(
        guardian("grey_lake"), creature("grey_forest"), next_cards("target_8"), rolls=rolls
    )
    assert (me(game.done()).harm_supply, dark(game)) == (2, filaments)


@rule("creature.adjacent-guardian")
def test_of_two_guardians_beside_it_a_creature_battles_its_target_alone():
    game = pounce("green_lake", "green_temple", rival("green_forest")).done()
    assert [event.defender for event in game.happened(dd.Battled)] == ["green"]


@rule("creature.ends-on-guardian", "creature.attacks-after-moves")
def test_a_creature_that_ends_on_one_guardian_still_attacks_the_other_that_it_was_after():
    cards = next_cards("claws_of_frenzy", "claws_of_dread")
    game = pounce("green_lodge", "green_temple", rival("green_grove"), cards, rolls=MISSES * 2)
    game.choose("pick green_plain", seat=1)
    assert [event.defender for event in game.done().happened(dd.Battled)] == ["purple", "green"]


def ambushed(*more, rolls):
    """A Beater ends its move on purple, in the Grove where green has a Trap."""
    table = guardian("path", "spike_pit#1", traps=("green_grove",)), rival("green_grove")
    cards = next_cards("target_1", "claws_of_frenzy", "claws_of_dread")
    return activation(*table, creature("green_lodge"), cards, *more, rolls=rolls)


@rule("enter.order", "creature.ends-on-guardian")
def test_a_creatures_battle_comes_before_the_trap_in_that_zone():
    game = ambushed(rolls=MISSES).expect("trap", 0)
    assert order_of(game, dd.Battled, dd.TrapSprung) == [dd.Battled, dd.TrapSprung]
    killed = ambushed(rolls=[SWORD] * 2).done()
    assert (theirs(killed).fame, me(killed).traps) == (3, ("green_grove",))


@rule("trap.trigger")
def test_a_creature_that_only_passes_a_guardian_springs_the_trap_there_and_goes_on():
    table = (
        guardian("path", traps=("green_plain",)),
        rival("green_plain"),
        creature("green_citadel"),
    )
    game = activation(*table, next_cards("target_5")).choose("pass", seat=0).done()
    assert (lairs(game), game.dice_rolled) == (["orange_lodge"], [])


@rule("trap.place", "trap.trigger")
def test_two_tokens_in_one_zone_both_spring():
    table = guardian("path", traps=("green_plain",) * 2), creature("green_citadel")
    game = activation(*table, next_cards("target_5")).choose("pass", "pass", seat=0).done()
    assert (len(game.happened(dd.TrapSprung)), me(game).traps) == (2, ())


@rule("leader.absorb")
def test_a_leader_that_a_trap_kills_can_absorb_its_owner_and_then_makes_no_attack():
    owner = guardian("path", LEADER_CARD, "elders_snare#1", relics=("urn",), traps=("grey_forest",))
    game = activation(owner, creature("green_mountain", "leader"), next_cards("target_8"))
    game.choose("play elders_snare#1", "reveal").done()
    assert (game.state.creatures[0].seat, lairs(game), dark(game)) == (0, ["grey_forest"], {})


def lure(*choices, more=(), **options):
    """The Creature is four Zones from the orange Temple's door."""
    game = turn(creature("green_citadel", token="target_5"), *more, **options)
    return game.choose("lure", *choices)


@rule("lure.action")
@pytest.mark.parametrize(
    ("choices", "zone"),
    [
        (["pass"], "green_citadel"),
        (["onward", "pass"], "green_plain"),
        (["onward", "onward", "pass"], "green_lodge"),
        (["onward"] * 3, "orange_lodge"),
    ],
)
def test_creature_movement_goes_up_to_three_zones(choices, zone):
    assert lairs(lure(*choices).expect("action")) == [zone]


@rule("lure.action")
def test_creature_movement_can_be_repeated_while_the_ap_last():
    game = lure("onward", "pass", "lure", "onward", "pass", more=[guardian(ap=2, coins=1)])
    assert (lairs(game), "lure" in game.expect("action").labels) == (["green_lodge"], False)
    assert [lure().view(0).about.steps, lure("onward").view(0).about.steps] == [3, 2]


@rule("lure.action", "creature.ends-on-creature")
def test_a_creature_can_be_stopped_on_a_guardian_but_not_on_a_creature():
    game = lure("onward", "pass", more=[rival("green_plain")], rolls=BLANKS)
    assert game.happened(dd.Battled)[0].defender == "purple"
    assert lairs(lure("onward", "pass", more=[creature("green_plain")]))[0] == "green_lodge"


@rule("lure.action")
def test_a_creature_that_a_card_moved_into_battle_can_attack_again_in_that_turn():
    do = '[{ type = "advance_creatures", steps = 1, towards = "building" }]'
    pack = tt.Pack("pack.toml", f"[encounters.pedlar]\nability = {{ do = {do} }}")
    table = (
        guardian("", "pedlar#1"),
        rival("green_plain"),
        creature("green_lodge", token="target_8"),
    )
    game = turn(
        *table, lambda state: state.filaments.update(green_citadel=1), content=pack, rolls=BLANKS
    )
    game.choose("play pedlar#1")
    while game.decision.kind == "retreat":
        game.choose(game.labels[0])
    assert game.expect("action").happened(dd.Battled) and not game.state.creatures[0].done


@rule("creature.token-spent")
def test_a_token_is_spent_by_a_battle_with_its_target_and_with_no_other():
    assert pounce("green_lake", "green_temple").done().state.creatures[0].token == ""
    table = guardian("purple_meadow"), creature("green_citadel"), next_cards("target_5")
    assert activation(*table, rolls=MISSES).done().state.creatures[0].token == "target_5"


@rule("creature.adjacent-guardian")
def test_a_creature_that_has_not_reached_its_guardian_battles_the_one_beside_it():
    table = creature("green_citadel", token="target_7"), rival("green_forest")
    game = turn(*table, rolls=BLANKS).choose("lure", "pass")
    assert [event.defender for event in game.happened(dd.Battled)] == ["purple"]


@rule("creature.ends-on-guardian")
def test_a_creature_that_ends_on_its_target_attacks_it_once():
    game = pounce("grey_lodge", "green_lodge").done()
    assert len(game.happened(dd.Battled)) == 1


@rule("lure.action")
def test_passing_a_guardian_takes_one_decision():
    game = lure("onward", "onward", "onward", more=[rival("green_plain")])
    assert lairs(game.expect("action")) == ["orange_lodge"]


def test_creature_movement_stops_after_twenty_times_in_a_turn():
    tireless = tt.Pack("pack.toml", "[tracks]\naction_points = 30")
    assert "lure" not in lure("pass", *["lure", "pass"] * 19, content=tireless).labels


@rule("creature.building-unavailable")
def test_a_creature_does_not_keep_itself_from_the_building_that_it_engages():
    game = activation(creature("grey_forest"), next_cards("target_8"), guardian("grey_lake"))
    assert dd.likely_targets(game, game.state.creatures[0]) == ["grey_citadel"]


@rule("lure.action", "trap.kill")
def test_a_player_can_move_a_creature_into_their_own_trap():
    hunter = guardian("", "spike_pit#1", traps=("green_plain",))
    game = lure("onward", "play spike_pit#1", more=[hunter]).expect("action")
    assert (lairs(game), me(game).fame) == ([], 3)
