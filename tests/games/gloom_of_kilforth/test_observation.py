"""The observation's parts have true shapes and labels."""

from tabletop_engine.games import gloom_of_kilforth as gk

from .table import WOOD, ability, hero, lying, pack, rivals, score, start


def seen(game, seat=0):
    """The numbers that are not 0, by label."""
    observation = game.view(seat).encode()
    pairs = zip(observation.layout.labels, observation.flat(), strict=True)
    return {label: number for label, number in pairs if number}


def test_every_axis_has_a_name_and_labels_survive_a_new_card():
    layout = start("turn", players=2).view(0).encode().layout
    assert not [name for name, part in layout.parts.items() if "index" in part.axes]
    assert layout.parts["cards_on_map"].shape[0] == layout.parts["rumours"].shape[0] == 2
    larger = start("turn", players=2, content=pack("[encounters.kobold]\ncopies = 2"))
    assert set(layout.labels) < set(larger.view(0).encode().layout.labels)


def test_a_test_and_what_it_is_about():
    begun = hero(attempts=(gk.Attempt("remote_town", "sneak", 1),), fate=1)
    game = start("turn", begun, lying("remote_town")).choose("confront remote_town sneak")
    score(game, 1)
    numbers = seen(game)
    assert numbers["cards_on_map[row][remote_town]"] == numbers[f"map[row][{WOOD}]"] == 2 / 5
    assert numbers["heroes_on_map[column][0]"] == 3 / 5
    assert numbers["attempts[0][remote_town]"] == numbers["dice[1]"] == 2 / 12
    assert {"about[after_roll]", "against[remote_town]", "flags[0][acted_today]"} <= set(numbers)


def test_a_rival_sees_only_the_back_of_a_rumour():
    game = rivals(hero(rumours=["mend"]))
    assert "rumours[0][mend]" in seen(game) and "rumours[0][mend]" not in seen(game, 1)
    assert "unseen_rumours[0][spell]" in seen(game, 1)


def test_a_penalty_and_the_use_of_a_limit():
    grant = '{ type = "grant", value = "sneak", add = -3 }'
    text = ability("races.human", "any_time", grant, deed="true", limit='{ per = "day" }')
    numbers = seen(start("turn", hero(), content=pack(text)).choose("use human"))
    assert (numbers["lasting[0][penalty][sneak]"], numbers["used[0][human]"]) == (3 / 12, 1 / 3)
    assert "lasting[0][bonus][sneak]" not in numbers
