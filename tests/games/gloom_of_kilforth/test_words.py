"""Exact lines, with figures worked out from the cards."""

import tabletop_engine as tt
from tabletop_engine.core import HIDDEN, Drawn
from tabletop_engine.core.play.telling import told
from tabletop_engine.games.gloom_of_kilforth import Attempt
from tabletop_engine.testing import table_with

from .table import (
    CITY,
    NAME,
    ancient,
    champion,
    daily_deed,
    does,
    gloom,
    hero,
    lying,
    pack,
    rivals,
    start,
)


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


def essentials(game):
    return game.rules.spec.words.essentials(game.view(0))


def test_each_bonus_of_an_ancient_names_its_card():
    """The Prince has Fight 5 and 7 HP. Ruin adds 1 HP for the Fairy Ring, which is a Place."""
    plots = table_with(plots={"wreckers": "deepdelve", "toppled_throne": "lark_heath"})
    game = start(
        "turn", champion(), lying("fairy_ring", at="root_hollow"), plots, ancient(damage=2)
    )
    why = (
        "Fight +1 from Wreckers, HP +1 from Toppled Throne, "
        "HP +1 from Ruin for Place cards on the map"
    )
    assert lines(game, "assault prince_of_ruin") == [
        f"Assault the Prince of Ruin (Fight 6, 7 of 9 HP) and 2 Plots, to the death. "
        f"That counts {why}"
    ]
    assert (
        f"Prince of Ruin: Fight 6, HP 9, damage 2, at Old Wood. That counts {why}. "
        "Abilities card: Ruin"
    ) in " ".join(game.view(0).describe().split())
    game.choose("assault prince_of_ruin")
    assert "Engaging Prince of Ruin: 7 HP" in game.view(0).describe()
    assert " ".join(" ".join(essentials(game)).split()).endswith(f"Prince of Ruin has {why}")


def test_an_ancient_that_grows_with_the_party_says_so():
    """The Abbess has 12 HP, 8 more against two heroes, and 5 more again against three."""
    game = start("turn", hero(), players=3, ancients=["abbess_of_penance"])
    assert "HP 25, damage 0, will come to Dead Swamp. That counts HP +13 from Penance." in " ".join(
        game.view(0).describe().split()
    )


def test_the_essentials_say_what_the_location_and_the_weather_do():
    game = start("turn", hero("cinder_steps"), table_with(weather="driving_rain"))
    assert essentials(game)[-2:] == [
        "Cinder Steps: your Study gets +1",
        "Driving Rain: your Study gets -1; your Sneak gets +1",
    ]


def test_the_news_gives_the_hp_that_was_really_healed():
    cure = pack(daily_deed(does("heal", "amount = 3")))
    view = start("turn", hero(hp=2), content=cure).choose("use human").view(0)
    assert "the Warrior heals 2 HP" in told(view, view.events)


def test_a_lot_of_the_set_up_says_whose_it_is():
    game = tt.new_game(NAME, chance="explicit", players=2, random_races=True)
    while game.state.phase != "races":
        game.apply(game.legal_actions()[0])
    game.apply("orc")
    assert game.view(0).prompt == "Draw a race for seat 1."
