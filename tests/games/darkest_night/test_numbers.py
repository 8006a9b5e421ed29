"""House rules that change the rulebook's numbers."""

import pytest

import tabletop_engine as tt
from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import check, table_with

from .table import after_setup, blights, event, hero, me, pack, start


def numbers(**changed):
    return pack("numbers", *(f"{name} = {value}" for name, value in changed.items()))


def test_set_up_follows_the_numbers():
    content = numbers(starting_powers=4, starting_blights=3, starting_darkness=7, most_blights=2)
    state = after_setup("map_1", "map_4", "map_6", content=content).state
    assert [len(each.powers) for each in state.heroes] == [4] * 4
    assert (state.darkness, [*map(len, state.blights.values())]) == (7, [0, 2, 2, 2, 2, 2, 2])


@pytest.mark.parametrize(("most", "darkness"), [(30, 9), (8, 8)])
def test_expert_mode_and_the_necromancers_hand(most, darkness):
    content = numbers(expert_darkness=9, most_darkness=most, necromancer_hand=6)
    game = tt.new_game("darkest_night", content=content, expert_mode=True, necromancer_player=True)
    assert (game.state.darkness, len(game.state.hand)) == (darkness, 6)


def test_a_prayer_has_the_dice_and_the_target_that_the_numbers_give():
    content = numbers(prayer_dice=3, prayer_target=3)
    game = start("action", hero(at="monastery", grace=0), content=content, rolls=[2, 3, 3])
    assert game.view(0).odds(dn.Pray()) == pytest.approx(1 - (2 / 6) ** 3)
    assert me(game.choose("pray").done()).grace == 2


@pytest.mark.parametrize(("fifth_hero", "left"), [(False, 3), (True, 0)])
def test_a_relic_takes_the_keys_that_the_numbers_give(fifth_hero, left):
    content = numbers(relic_keys=1, first_relic_keys_with_five=4)
    game = start("action", hero(items=["key"] * 4), content=content, fifth_hero=fifth_hero)
    assert me(game.choose("retrieve")).items == (*["key"] * left, "relic")


def test_a_ritual_of_one_relic():
    game = start("action", hero(items=["relic"]), content=numbers(ritual_relics=1))
    assert game.choose("travel monastery").result.ending == "ritual"


def test_a_relic_that_is_retrieved_in_the_monastery_completes_the_ritual():
    table = hero(at="monastery", items=["key"] * 3), table_with(stored=("relic", "relic"))
    game = start("action", *table, content=pack("locations.monastery", "relic = true"))
    assert game.choose("retrieve").result.ending == "ritual"


def test_darkness_rises_faster_on_a_shorter_track():
    content = numbers(darkness_per_round=3, most_darkness=10)
    game = start("darkness", table_with(darkness=9), content=content, seed=0).done()
    assert (game.state.darkness, len(game.state.blights["monastery"])) == (10, 2)


def test_a_death_has_the_penalties_that_the_numbers_give():
    content = numbers(darkness_per_death=4, replacement_powers=1)
    game = event("lich", hero(grace=0), content=content, through="round").choose("concede")
    assert game.state.darkness == 4
    empty = hero("", "", grace=0, secrecy=0)
    game = start("turn", empty, content=content).choose("next 0", "hero wizard", "learn teleport")
    assert me(game.expect("next_turn")).powers == ("teleport",)


@pytest.mark.parametrize(
    ("darkness", "created", "might"), [(1, 1, 5), (2, 2, 5), (3, 3, 5), (4, 3, 6)]
)
def test_the_darkness_abilities_start_where_the_numbers_say(darkness, created, might):
    content = numbers(
        darkness_for_two_blights=2, darkness_for_low_rolls=3, darkness_for_more_might=4
    )
    maps = ["map_1", "map_4", "map_6"][:created]
    table = table_with(darkness=darkness)
    game = start("movement", table, content=content, through="blight", rolls=[1], draws=maps).done()
    assert len(game.state.blights["forest"]) == created
    assert dn.might(game, "forest", "spies") == might


def test_a_location_holds_as_many_blights_as_the_numbers_say():
    full = blights("ruins", "spies"), blights("monastery", "spies")
    game = start("blight", *full, content=numbers(most_blights=1), draws=["map_1"])
    assert game.result.ending == "overrun"


@pytest.mark.parametrize(
    ("changed", "problem"),
    [
        ({"starting_darkness": 31}, "cannot be above most_darkness"),
        ({"most_blights": 6}, "at least 43 counters"),
        ({"starting_powers": 5}, "at least 5 starter"),
        ({"necromancer_hand": 7}, "at least 21"),
    ],
)
def test_numbers_that_the_box_cannot_meet_are_refused(changed, problem):
    with pytest.raises(tt.ContentError, match=problem):
        tt.new_game("darkest_night", content=numbers(**changed))


ENDS = {
    "starting_powers": (0, 4), "replacement_powers": (0, 100), "starting_blights": (0, 100),
    "starting_darkness": (0, 60), "expert_darkness": (0, 10_000), "necromancer_hand": (1, 6),
    "prayer_dice": (1, 100), "prayer_target": (1, 6), "relic_keys": (0, 100),
    "first_relic_keys_with_five": (0, 100), "ritual_relics": (1, 100), "most_blights": (1, 5),
    "most_darkness": (1, 60), "darkness_per_round": (0, 100), "darkness_per_death": (0, 100),
    "darkness_for_two_blights": (0, 10_000), "darkness_for_low_rolls": (0, 10_000),
    "darkness_for_more_might": (0, 10_000),
}  # fmt: skip


@pytest.mark.parametrize("end", [0, 1])
def test_the_invariants_follow_the_numbers(end):
    content = numbers(**{name: ends[end] for name, ends in ENDS.items()})
    assert check("darkest_night", games=6, variants=True, content=content).games == 6
