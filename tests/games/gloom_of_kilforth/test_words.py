"""Exact lines, with figures worked out from the cards."""

import tabletop_engine as tt
from tabletop_engine.core import HIDDEN, Drawn
from tabletop_engine.core.play.telling import told
from tabletop_engine.games.gloom_of_kilforth import Attempt

from .table import CITY, NAME, champion, gloom, hero, lying, rivals, start


def lines(game, *labels):
    return [game.view(game.decision.seat).explain(label) for label in labels]


def test_a_move_says_which_way_it_goes_and_what_it_meets():
    game = start("turn", hero("root_hollow"), lying("kobold", at="otters_bend"), gloom("deepdelve"))
    assert lines(game, "move otters_bend", "move blessed_grove", "move sprawl_city") == [
        "Move west to Otter's Bend: Kobold (Enemy)",
        "Move north to Blessed Grove: draw a Forest card",
        "Move east to Sprawl City: the Market",
    ]
    assert lines(game, "move deepdelve") == [
        "Move south to Deepdelve in gloom: draw a Mountain card"
    ]
    river = start("turn", hero("otters_bend"))
    assert lines(river, "move sunken_causeway")[0].startswith("Move by river to Sunken Causeway")


def test_a_confront_gives_its_dice_and_what_is_still_needed():
    """Three successes on three dice come 1 time in 27, and one or more 19 times."""
    game = start("turn", hero(), lying("cleric"))
    label, start_of_line = "confront cleric influence", "Confront Cleric with Influence: 3 dice for"
    assert lines(game, label) == [f"{start_of_line} 3 successes; 0 angers [4%]"]
    game = start("turn", hero(attempts=[Attempt("cleric", "influence", 2)]), lying("cleric"))
    assert lines(game, label) == [f"{start_of_line} 1 success [70%]"]


def test_a_race_and_a_class_show_their_figures():
    game = tt.new_game(NAME, 0)
    assert lines(game, "pick vampire") == [
        "Vampire: Fight 3, Study 3, Sneak 3, Influence 3, 4 HP, 1 gold; gloom costs you 1 less HP"
    ]
    game.apply("pick vampire")
    assert lines(game, "pick paladin") == ["Paladin, with Pious skills: Fight +1, Influence +1"]


def test_the_market_gives_prices():
    game = start("turn", hero(CITY, hp=3, gold=2, rumours=["devil"])).choose("market")
    assert game.view(0).prompt == "Warrior, you are at the Market with 2 gold. What now?"
    assert lines(game, "sell devil") == [
        "Sell the rumour Devil for 2 gold (Mountain or Enemy: this chapter)"
    ]


def test_camping_in_gloom_and_an_assault_say_what_they_risk():
    game = start("turn", champion(), gloom("old_wood"))
    assert lines(game, "camp", "assault prince_of_ruin") == [
        "Make Camp, which ends your Day. The gloom here will cost 1 HP",
        "Assault the Prince of Ruin (Fight 5, 7 HP), to the death",
    ]


def test_a_battle_says_whose_each_die_is_and_how_the_round_went():
    game = start("turn", hero(), lying("hill_ogre"))
    assert game.view(0).prompt == "Roll a die for the attack of Hill Ogre."
    game.roll(6, 1, 1)
    assert game.view(0).prompt == "Roll a die for the Fight Test of the Warrior against Hill Ogre."
    game.roll(5, 6, 1, 1, 1)
    view = game.view(0)
    assert view.prompt == "Warrior, Hill Ogre has 2 HP left. You have 3. Escape, or fight on?"
    assert told(view, view.events)[-4:] == [
        "Hill Ogre rolls 1 success",
        "the Warrior rolls 2 successes",
        "Hill Ogre loses 2 HP",
        "the Warrior loses 1 HP",
    ]


def test_the_essentials_count_a_card_for_one_keyword_only():
    """The Devil is a Mountain Enemy, and the chapter needs both."""
    view = start("turn", hero(gold=3, rumours=["devil"])).view(0)
    assert view.rules.spec.words.essentials(view)[1:] == [
        "HP 4/4, AP 4, gold 3, Fate 4. Fight 5, Study 3, Sneak 3, Influence 3",
        "Chapter 1 needs Plains, Mountain (held), Enemy and 5 gold",
        "You hold 0 assets, 1 rumour and 0 Loot tokens",
    ]


def test_a_rivals_rumour_is_not_named():
    view = rivals(hero(), hero(seat=1, rumours=["mend"])).view(0)
    assert "Mend" not in view.briefing()
    assert told(view, [Drawn("spell", HIDDEN)]) == ["a Spell is drawn"]
