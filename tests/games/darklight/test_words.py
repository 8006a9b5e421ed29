"""What people read. The figures are worked out from the cards."""

from tabletop_engine.cli.sittings.menu import Menu
from tabletop_engine.core.play.telling import told
from tabletop_engine.games import darklight as dl
from tabletop_engine.games.darklight.tools.names import letters

from .table import CONTENT, accursed, attacks, dungeon, foe, turn


def test_an_attack_gives_its_wounds_and_its_odds():
    """1d6 + Strength 4, less a Crawler's Endurance of 1. The Black Knight hits on 4+."""
    view = attacks(0, foe("crawler", (2, 3))).view(0)
    assert view.explain("attack crawler_1 broken_sword") == (
        "Attack Crawler 1 on o53 (3 Health), Broken Sword: 4-9 Wounds [50%]"
    )


def test_a_move_is_chosen_by_its_square():
    """The square at x 0 and y 0 is m50."""
    view = attacks(0).view(0)
    assert Menu(view).find("P52") is dl.Move(1, -2)
    assert view.explain("move 1 -2") == "Go 2 north and 1 east to p52"
    assert not any(isinstance(each, dl.Move) for each in Menu(view).listed)


def test_an_attack_on_an_ally_is_never_the_first_option_and_has_no_number():
    game = turn(0, accursed(0, (2, 4)), accursed(1, (2, 2))).choose("move 0 -1")
    assert game.labels[-2:] == ["pass", "attack accursed_1 unarmed"]
    menu = Menu(game.view(0))
    assert menu.key(dl.Attack("accursed_1", "unarmed")) == "hit-ally-o52"


def test_the_map_has_axes_a_legend_and_a_letter_for_each_kind():
    assert len(set(letters(CONTENT).values())) == len(CONTENT.monsters)
    game = attacks(0, foe("crawler", (0, 4)), foe("crawler_egg", (5, 4)))
    lines = game.view(0).describe().split("\n")
    assert {"   m n o p q r", "54 C . 0 . . E"} <= set(lines)
    assert any("C Crawler, E Crawler Egg, + Door" in each for each in lines)


def test_a_hit_is_put_to_its_victim_with_the_amounts():
    """1d3 + 2 + Strength 3, against Endurance 4 and a Cuirass."""
    game = turn("crawler", accursed(0, (2, 4)), foe("crawler", (2, 3)), rolls=[4])
    view = game.expect("defend").view(0)
    assert view.prompt == "Black Knight: Crawler 1 hits you for 6-8 Damage, less 5."
    assert view.explain("evade") == "Evade: take 1 less Damage, for 1 Stamina"


def test_the_news_names_a_monster_that_has_left_the_table():
    game = attacks(0, foe("crawler", (2, 3), (5, 0)), rolls=[4, 1])
    view = game.choose("attack crawler_1 broken_sword").view(0)
    assert told(view, view.events)[-3:] == [
        "Black Knight attacks Crawler 1",
        "Crawler 1 takes 4 Wounds",
        "Crawler 1 dies",
    ]


def test_the_heart_says_what_it_heals_and_what_is_left():
    view = attacks(0, accursed(1, wounds=5), dungeon(heart=2, darkness=4)).view(0)
    assert view.explain("heal") == "Heal every Accursed by 4, for 1 of the Heart's 2 Uses"
