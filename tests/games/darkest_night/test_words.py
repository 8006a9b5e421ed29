"""Questions, options and news, word for word."""

import tabletop_engine as tt
from tabletop_engine.cli.sittings.menu import Menu
from tabletop_engine.core.play.telling import told
from tabletop_engine.games import darkest_night as dn

from .table import blights, event, hero, start


def test_an_action_gives_its_cost_its_risk_and_its_odds():
    table = hero("knight", "forest", "charge", secrecy=4), blights("forest", "zombies")
    view = start("action", *table, blights("ruins", "spies", "spies")).view(0)
    assert view.prompt == "Knight: choose your action in the Forest."
    assert view.explain("attack zombies") == (  # 1 - (4/6)**2
        "Attack Zombies (might 5), -1 Secrecy; fail: suffer a wound [56%]"
    )
    assert view.explain("travel ruins") == (
        "Travel to the Ruins (Necromancer, hidden relic, Spies x2), +1 Secrecy"
    )


def test_a_tactic_gives_its_dice_and_its_cost():
    view = event("lich", hero("rogue", "forest", "ambush")).view(0)
    assert view.prompt == "Rogue: you face the Lich. What do you do?"
    assert view.explain("fight ambush") == (  # 1 - (4/6)**3
        "Fight with Ambush: 3 dice, needing 5; spend 1 Secrecy [70%]"
    )


def test_a_choice_names_its_card_and_its_amounts():
    view = event("dark_scrying", hero()).view(0)
    assert view.prompt == "Knight: Dark Scrying gives you a choice."
    assert [*map(view.explain, view.legal_actions())] == ["Spend 1 Grace", "Lose 2 Secrecy"]


def test_a_power_that_is_activated_says_what_it_then_does():
    view = start("action", hero("prince", "forest", "scouts")).view(0)
    assert view.explain("use scouts") == (
        "Use Scouts: spend 1 Secrecy to activate this in your location: "
        "you roll 1 more die when searching"
    )


def test_a_roll_says_what_it_is_for():
    view = start("action", hero()).choose("search").view(0)
    assert view.prompt == "Roll a die for the Knight to search, needing 4."


def test_the_news_names_a_hero_who_has_since_been_replaced():
    game = tt.new_game("darkest_night", 0, log=True, heroes=["knight"])
    tt.play(game, "random")
    view = game.view(0)
    assert view.state.heroes[0].sheet != "knight"
    first = next(each for each in view.events if isinstance(each, dn.PowerLearned))
    assert told(view, [first])[0].startswith("Knight learns ")


def test_a_card_with_many_targets_takes_one_entry():
    menu = Menu(start("action", hero("wizard", "forest", "teleport")).view(0))
    assert menu.find("teleport-swamp") == dn.Use("teleport", "swamp")
    assert sum("Teleport" in entry for entry in menu.entries()) == 1
