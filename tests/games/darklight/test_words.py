"""What people read. The figures are worked out from the cards."""

import pytest

from tabletop_engine.cli.sittings.menu import Menu
from tabletop_engine.core.play.telling import told
from tabletop_engine.games import darklight as dl
from tabletop_engine.games.darklight.tools.names import letters

from .table import CONTENT, Box, accursed, attacks, cards, dungeon, foe, line, lying, start, turn


def news(game):
    view = game.view(0)
    return told(view, view.events)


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
    assert view.prompt == "Black Knight: Crawler 1 hits you for 6-8 Damage, less 5 Armour."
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


def test_a_harmful_area_that_can_catch_only_allies_has_no_number():
    alone, flask = attacks(0, accursed(0, belt=("oil_flask",))).view(0), dl.Use("oil_flask")
    assert Menu(alone).key(flask) == "hit-allies-oil-flask"
    assert "on your ALLIES" in alone.explain(flask)
    fight = attacks(0, accursed(0, belt=("oil_flask",)), foe("crawler", (2, 1))).view(0)
    assert Menu(fight).key(flask) == "1"


def test_squares_that_cost_the_attack_are_listed_apart():
    """Three squares to the Door leave one of the Black Knight's four."""
    view = turn(0, accursed(0, (2, 3))).choose("move 0 -3").view(0)
    groups = dl.GAME.words.typed(view)
    assert set(groups["Move to"]) == {"n50", "p50", "n51", "o51", "p51"}
    assert "o54" in groups["Give up attacking, and move to"]


def test_the_stairs_are_a_way_out_only_where_the_quest_allows_it():
    standing_clear = accursed(0, (2, 4))
    assert "x start (no escape)" in turn(0, standing_clear).view(0).describe()
    assert "x way out" in turn(0, standing_clear, quest="the_worm_returns").view(0).describe()


def test_monsters_that_are_alike_share_a_line():
    game = attacks(0, foe("crawler", (0, 4)), foe("crawler", (5, 4), wounds=2))
    lines = game.view(0).describe().split("\n")
    assert "Crawler (Health 3, Armour 1): 1 at m54, 2 at r54 (2 Wounds)" in lines


def test_a_briefing_gives_a_monster_at_its_level_and_before_your_own_cards():
    briefing = attacks(0, foe("lurker", (2, 2))).view(0).briefing()
    assert "It has Strength 3, Endurance 5, Perception 1, Health 4 and Souls 2." in briefing
    assert "At Level" not in briefing
    assert briefing.index("Lurker: A Melee Monster") < briefing.index("Broken Sword: A Starting")


@pytest.mark.parametrize(("die", "result"), [(3, "fails, on 3"), (4, "is cast, on 4")])
def test_the_news_says_whether_a_spell_works(die, result):
    """Spark's Source Cost is 4."""
    witch = accursed(3, (2, 4), spells=("spark",), source=1)
    game = turn(3, witch, foe("lurker", (2, 2)), rolls=[die] + [1] * (die == 4))
    assert f"Spark {result}" in news(game.choose("use spark"))


GAIN, LOSE = line("gain", track="souls", amount=1), line("lose", track="crowns", amount=8)
IN_COMBAT = [line("in_combat")]
SENTENCES = {
    "If you are In Combat, lose 8 Crowns.": [line("if", conditions=IN_COMBAT, then=[LOSE])],
    "If you are In Combat, lose 8 Crowns; then gain 1 Soul.": [
        line("if", conditions=IN_COMBAT, then=[LOSE]), GAIN,
    ],
    "If you are In Combat, lose 8 Crowns, then gain 1 Soul.": [
        line("if", conditions=IN_COMBAT, then=[LOSE, GAIN]),
    ],
    "If you are In Combat, (each Accursed loses 8 Crowns; then gain 1 Soul).": [
        line("if", conditions=IN_COMBAT, then=[line("each", who="party", do=[LOSE]), GAIN]),
    ],
    "Unless you have managed to kill 1 Lurker, gain 1 Soul.": [
        line("if", conditions=[line("slay", monster="lurker")], otherwise=[GAIN]),
    ],
    "Each Accursed loses 8 Crowns, then gains 1 Soul.": [
        line("each", who="party", do=[LOSE, GAIN]),
    ],
    "After 2 days, gain 1 Soul.": [line("later", days=2, do=[GAIN])],
}  # fmt: skip


def test_a_card_reads_as_sentences_that_show_what_governs_what():
    events = {f"events__e{n}": {"name": "E", "do": do} for n, do in enumerate(SENTENCES.values())}
    content = turn(0, content=cards(**events)).content
    assert [content.events[f"e{n}"].text for n in range(len(events))] == list(SENTENCES)


BOX = Box()
IN_A_DUNGEON = {
    "Black Knight is rid of an Injury: Scarred Face": line("mend_injury"),
    "Black Knight is rid of all Poison Tokens": line("cure", what="poison"),
    "Black Knight has +1 Armour for the Round": line("modify", stat="armour", add=1, until="round"),
    "Black Knight refills 1 Stamina": line("gain", track="stamina", amount=5),
    "Black Knight loses 3 Stamina": line("lose", track="stamina", amount=5),
    "Black Knight gains a Horse": line("acquire", what="horse"),
    "Black Knight loses their Orphan": line("forfeit", what="orphan"),
    "Black Knight Rests": line("sleep"),
    "a Chest is placed": line("place_chest"),
    "the newest closed Door is a Portcullis": line("place_door", door="portcullis"),
    "the Cursed Heart now has 2 Uses": line("heart_uses", amount=2),
    "still to come: after 2 days, gain 1 Soul": line("later", days=2, do=[GAIN]),
}
EVENTS = {told: BOX.event(outcome) for told, outcome in IN_A_DUNGEON.items()}
ON_THE_ROAD = {
    "the Journey is 2 days longer": line("days", add=2),
    "the party will make 1 more Dread Roll today": line("dread", rolls=1),
    "the day ends": line("end_day"),
}


@pytest.mark.parametrize("words", EVENTS)
def test_a_change_by_an_event_is_in_the_news(words):
    has = {"injuries": ("scarred_face",), "possessions": ("orphan",), "poison": 1}
    knight = accursed(0, (2, 4), stamina=3, spent_stamina=1, **has)
    game = start("events", knight, lying("events", EVENTS[words]), content=BOX.pack, campaign=True)
    assert words in news(game)


def test_a_change_on_the_road_is_in_the_news():
    road = cards(journeys__gibbet={"do": [*ON_THE_ROAD.values()]})
    game = start("journey_card", dl.start_journey, draws=["gibbet"], content=road, campaign=True)
    assert news(game)[-3:] == list(ON_THE_ROAD)


def test_a_roll_after_a_wound_is_not_called_the_damage():
    """The Dreadworm hits on 4+ and wounds with any Damage die. Then it poisons on a 6."""
    table = accursed(0, (2, 4), stamina=0, spent_stamina=4), foe("dreadworm", (2, 2))
    game, prompts = turn("dreadworm", *table), []
    for die in (4, 1, 1):
        prompts.append(game.view(0).prompt)
        game.roll(die)
    assert prompts == [
        "Roll a d6 for To Hit: Dreadworm on Black Knight.",
        "Roll a d6 for the Damage of Dreadworm.",
        "Roll a d6 for what Dreadworm does when it Wounds.",
    ]


def test_a_discard_says_which_limit_is_passed():
    """The Black Knight carries 10 + Strength 4. Sword and Cuirass weigh 5, and the Anvil 10."""
    anvil = {"name": "Anvil", "deck": "market", "slot": "none", "weight": 10, "value": 0}
    content = cards(items__anvil=anvil, events__pit={"do": [line("supply", thing="anvil")]})
    game = start("events", accursed(0, (2, 4)), lying("events", "pit"), content=content)
    view = game.expect("discard").view(0)
    assert view.prompt == "Black Knight: your items weigh 15, and you can carry 14. Discard one."
    assert view.explain("discard broken_sword").endswith("(1d6 Damage), which weighs 2")
