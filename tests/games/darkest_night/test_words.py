"""Questions, options and news, word for word."""

from pytest import approx

import tabletop_engine as tt
from tabletop_engine.cli.sittings.menu import Menu
from tabletop_engine.core.play.telling import told
from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import table_with

from .table import active, blights, event, hero, start


def test_an_action_gives_its_cost_its_risk_and_its_odds():
    table = hero("knight", "forest", "charge", secrecy=4), blights("forest", "zombies")
    view = start("action", *table, blights("ruins", "spies", "spies")).view(0)
    assert view.prompt == "Knight: choose your action in the Forest."
    assert view.explain("attack zombies") == (  # 1 - (4/6)**2
        "Attack Zombies (might 5, odds with Charge), -1 Secrecy; fail: suffer a wound [56%]"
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


def news(game):
    return told(game.view(0), game.view(0).events)


def test_the_odds_of_an_attack_name_all_that_they_count_on():
    def line(*powers, at="forest", target="zombies", **fields):
        game = start("action", hero("rogue", at, *powers, **fields), blights(at, "zombies"))
        return game.view(0).explain(f"attack {target}").replace("; fail: suffer a wound", "")

    assert line() == "Attack Zombies (might 5), -1 Secrecy [33%]"
    assert line("ambush") == "Attack Zombies (might 5, odds with Ambush), -1 Secrecy [70%]"
    assert line("ambush", secrecy=0) == "Attack Zombies (might 5), -1 Secrecy [33%]"
    assert line("ambush", at="ruins", target="necromancer", items=["relic"]) == (  # 1 - (5/6)**3
        "Attack the Necromancer (odds with Ambush and the relic) to destroy a blight, "
        "for 1 Secrecy [42%]"
    )


def test_a_power_that_searches_gives_its_odds():
    """The Forest needs a 4, and the Castle a 2."""
    rogue = hero("rogue", "forest", "eavesdrop")
    assert start("action", rogue).view(0).explain("use eavesdrop") == (  # 1 - (3/6)**2
        "Use Eavesdrop: spend 1 Secrecy to search with 2 dice, needing 4 [75%]"
    )
    scouts = hero("prince", "forest", "scouts", seat=1), active("scouts", "forest")
    assert start("action", rogue, *scouts).view(0).explain("use eavesdrop") == (  # 1 - (3/6)**3
        "Use Eavesdrop: spend 1 Secrecy to search with 2 dice (3 in all), needing 4 [88%]"
    )
    view = start("action", hero("wizard", "forest", "divination")).view(0)
    assert view.explain("use divination castle") == (  # 1 - (1/6)**2
        "Use Divination: exhaust this to search the Castle with 2 dice, needing 2 [97%]"
    )
    assert start("action", hero("seer", "forest", "dowse")).view(0).odds("use dowse") == 1


def test_an_attack_on_two_blights_gives_the_odds_against_the_weaker():
    acolyte = hero("acolyte", "forest", "call_to_death", "final_rest")
    view = start("action", acolyte, blights("forest", "vampire", "zombies")).view(0)
    assert view.explain("use call_to_death").endswith(  # 1 - (4/6)**4
        "; odds with Final Rest of beating at least one [80%]"
    )


def test_what_changes_a_roll_gives_the_odds_of_that_roll():
    def attack(*table):
        game = start("action", *table, blights("forest", "zombies"))
        return game.choose("attack zombies", "fight")

    view = attack(hero(items=["relic", "blood_ring"])).view(0)
    assert view.explain("pass") == "Roll 1 die [33%]"
    assert view.odds("use relic") == approx(3 / 6)
    assert view.odds("use blood_ring") == approx(1 - (4 / 6) ** 2)
    view = attack(hero("scholar", "forest", "preparation", items=["bottled_magic"])).roll(4).view(0)
    assert view.odds("use preparation") == approx(2 / 6)
    assert view.odds("use bottled_magic") == approx(1 - (4 / 6) ** 3)
    assert view.odds("pass") is None
    for saved, chance in (((1, 5), 1), ((4, 4), 0)):
        view = attack(hero("seer", "forest", "prediction", saved_dice=saved)).view(0)
        assert view.odds("use prediction dice") == chance


def test_the_news_gives_the_change_that_a_track_really_made():
    def travel(secrecy):
        return news(start("action", hero(secrecy=secrecy)).choose("travel village"))

    assert travel(4) == ["Knight gains 1 Secrecy, to 5", "Knight enters the Village"]
    assert travel(5) == travel(6) == ["Knight enters the Village"]
    prayer = start("action", hero(at="monastery", grace=4)).choose("pray").roll(6, 6)
    assert news(prayer)[-1] == "Knight gains 1 Grace, to 5"  # two successes, and a default of 5
    scried = event("dark_scrying", hero(secrecy=1, grace=0))  # it takes 2
    assert news(scried)[-1] == "Knight loses 1 Secrecy, to 0"


def test_the_news_stops_darkness_at_the_end_of_its_track():
    assert news(start("darkness", table_with(darkness=3))) == ["Darkness rises to 4"]
    assert news(start("darkness", table_with(darkness=30))) == ["Darkness overflows by 1"]


def test_each_lot_of_the_set_up_says_what_it_is_for():
    game, prompts = tt.new_game("darkest_night", chance="explicit", expert_mode=True), []
    for drawn in ("knight", "sprint", "charge", "hard_ride", "rogue"):
        prompts.append(game.view(0).prompt)
        game.apply(drawn)
    powers = "Draw lots for the Knight's starting power number"
    assert prompts == [
        "Draw lots for the hero of seat 0, from the sheets that are free.",
        f"{powers} 1: Charge, Hard Ride, Oath of Purging or Sprint.",
        f"{powers} 2: Charge, Hard Ride or Oath of Purging.",
        f"{powers} 3: Hard Ride or Oath of Purging.",
        "Draw lots for the hero of seat 1, from the sheets that are free.",
    ]


def test_each_lot_of_a_pursuit_says_what_it_is_for():
    """The Forest and the Swamp adjoin the Ruins. The Castle is two steps away."""
    game = start("movement", hero(), hero("rogue", "swamp", seat=1)).roll(6)
    assert game.view(0).prompt == (
        "Draw lots for whom the Necromancer pursues: the Knight or the Rogue."
    )
    assert start("movement", hero(at="castle")).roll(6).view(0).prompt == (
        "Draw lots for the Necromancer's step towards the Castle: the Village or the Swamp."
    )
