"""Cards, questions, options and news, word for word."""

import tabletop_engine as tt
from tabletop_engine.core.play.telling import told

from .table import NAME, enemy, fight, hero, move

CONTENT = tt.new_game(NAME, 0).content
BOSS_AT_ONCE = "[numbers]\ncards_with_the_boss = 4"


def test_a_token_says_what_it_is_for():
    assert [token.text for token in CONTENT.tokens.values()] == [
        "Stand on it and end your Move action to take it. "
        "Spend it to heal a Sick Village next to you. The box has 8 tokens.",
        "Stand on it and end your Move action to draw an Item card. "
        "If you then hold too many, discard one. The box has 16 tokens.",
        "A Sick Village, which neither you nor an Enemy can enter. From the next space, spend a "
        "Herb and end your Move action to heal it and open the road. The box has 10 tokens.",
    ]
    assert "Herb token: Stand on it" in move(hero(), roads="west-a-b:herb").view(0).briefing()


def test_a_quest_says_what_its_icons_do():
    assert CONTENT.quests["first_remedy"].text.endswith(
        "A Strength icon, which makes Enemies stronger, is on its round 6. "
        "A Respawn icon, which brings new Enemies, is on its round 5."
    )
    assert CONTENT.quests["stock_the_satchel"].task == "have 2 Herbs"


def test_a_step_next_to_an_enemy_says_that_it_is_a_fight():
    """Of the 1296 rolls of four dice, even sides tie in 158, and the Hero wins half the rest."""
    view = move(hero(strength=2), enemy("giant", "c")).view(0)
    assert view.explain("step 00.b").endswith(
        ", and fight the Forest Giant: your +2 against its +2 [56%]"
    )
    assert view.odds("step 00.west") is None
    pair = move(hero(), enemy("wolf", "c"), enemy("giant", "d"), roads="west-a-b-c b-d").view(0)
    assert pair.explain("step 00.b").endswith(", and fight the Wolf and the Forest Giant")


def test_the_prompt_tells_points_from_move_actions():
    game = move(hero())
    assert game.view(0).prompt == (
        "You have 3 points in this Move action, then 2 more Move actions. What now?"
    )
    view = game.choose("end_move", "end_move", "step 00.b").view(0)
    assert view.prompt == "You have 2 points in this round's last Move action. What now?"
    assert view.explain("end_move") == "End this Move action, and let the Enemies move"


def test_what_a_village_bars_is_not_called_cut_off():
    board = move(hero(), roads="west-a-b:village-c:item north-d:herb").view(0).describe()
    assert "Item tokens: 00.c (beyond a Sick Village)." in board
    assert "Herbs: 00.d (cut off)." in board


def test_each_draw_of_the_set_up_says_what_it_is_for():
    game = tt.new_game(NAME, chance="explicit", hero="warden")
    for what in ("Starting Quest", "Middle Quest", "End Quest", "starting Terrain card"):
        assert game.view(0).prompt == f"Draw the {what}."
        game.apply(game.legal_actions()[0])


def test_the_news_names_the_item_that_a_boss_takes():
    game = move(hero("east", "firesword"), draws=["17", "plague_prophet"], changes=BOSS_AT_ONCE)
    view = game.choose("explore").view(0)
    assert told(view, view.events)[-1] == "you lose the Firesword"


def test_an_item_that_changes_the_total_says_whether_it_is_enough():
    """The Hero has 2 + 4 + 2, and the Giant 3 + 5 + 2."""
    armed = hero("a", "warcharm", "adrenaline_shot")
    view = fight(armed, enemy("giant", "b"), rolls=[2, 4, 3, 5]).view(0)
    assert view.prompt == "You have 8 against 10 for the Forest Giant, at 3 Health. Use an Item?"
    assert view.explain("use warcharm charm").endswith("; 10 against 10, so it loses 1 Health")
    assert view.explain("use adrenaline_shot strength") == (
        "Use the Adrenaline Shot: gain 1 Strength; 9 against 10, so you lose 1 Health"
    )


def test_the_board_gives_the_time_track_in_rounds_of_the_game():
    """Each of these Quests has 6 rounds, and the icons of the last are on its first."""
    quests = ("first_remedy", "stock_the_satchel", "last_light")
    board = tt.new_game(NAME, 0, hero="warden", quests=quests).view(0).describe().split("\n")
    assert "  Stock the Satchel [to come]: have 2 Herbs in rounds 7-12, for 3 Renown." in board
    assert "Enemies grow stronger in round 6, 8 and 13, and respawn in round 5 and 13." in board
