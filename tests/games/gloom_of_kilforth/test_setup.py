"""Set-up, the options and the box."""

from collections import Counter

import pytest

import tabletop_engine as tt
from tabletop_engine.core import Chose, Condition, Cost, Drawn, Outcome, PhasePlayed, find_all
from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.games.gloom_of_kilforth.queries.table import free_skills

from .table import CITY, CONTENT, NAME, discards, hand, hero, lying, me, pack, rule, score, start


def dealt(seed=0, **options):
    """A game at its first Action, after the first option of each set-up decision."""
    game = tt.new_game(NAME, seed=seed, log=True, **options)
    while game.decision.kind != "action":
        assert game.decision.kind in ("race", "class", "starting_deck", "starting_rumour")
        game.apply(game.legal_actions()[0])
    return game


def labels(game):
    return [str(action) for action in game.legal_actions()]


@rule("mode.hero-count")
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 0}, "1 to 4"),
        ({"players": 5}, "1 to 4"),
        ({"mode": "competitive"}, "2 to 4"),
        ({"mode": "teams"}, "competitive"),
        ({"mode": "competitive", "players": 2, "gather_for_finale": True}, "cooperative or solo"),
        ({"first_game": True, "random_sagas": True}, "matches sagas"),
        ({"races": ["gnome"]}, "half_elf"),
        ({"players": 2, "classes": ["bard", "bard"]}, "none of them twice"),
    ],
)
def test_a_wrong_option_is_refused(options, message):
    with pytest.raises(tt.SetupError, match=message):
        tt.new_game(NAME, **options)


@rule("mode.solo-is-cooperative")
def test_a_solo_game_plays_as_a_cooperative_one():
    games = [tt.new_game(NAME, seed=3, players=2, mode=mode) for mode in ("solo", "cooperative")]
    assert len({tt.play(game, "heuristic") for game in games}) == 1
    assert games[0].state == games[1].state


@rule("setup.order")
def test_set_up_runs_in_the_printed_order():
    events = dealt(players=2).events
    phases = [event.name for event in events if isinstance(event, PhasePlayed)]
    assert phases[1:8] == ["map", "races", "classes", "sagas", "rumours", "ancients", "first_hero"]
    asked = [(event.kind, event.seat) for event in events if isinstance(event, Chose)]
    assert asked[:4] == [("race", 0), ("race", 1), ("class", 0), ("class", 1)]


@rule("setup.map", "location.terrains")
def test_the_map_is_shuffled_round_the_city():
    first, second = dealt(0).state, dealt(1).state
    assert first.layout[12] == second.layout[12] == CITY and first.layout != second.layout
    terrains = Counter(CONTENT.locations[place].terrain for place in first.layout)
    assert terrains == {"city": 1, "badlands": 6, "forest": 6, "mountain": 6, "plains": 6}
    assert not first.gloom


@rule("setup.race", "setup.class")
def test_races_and_classes_are_chosen_or_drawn_and_never_shared():
    game = tt.new_game(NAME, seed=0, players=2)
    for taken, second in (("pick orc", "pick elf"), ("pick warrior", "pick soldier")):
        assert len(labels(game)) == 8
        game.apply(taken)
        assert len(labels(game)) == 7 and taken not in labels(game)
        game.apply(second)
    drawn = tt.new_game(NAME, seed=0, players=4, random_races=True, random_classes=True)
    assert drawn.decision.kind == "starting_deck"
    assert len({card for hero in drawn.state.heroes for card in hero.cards}) == 8


@rule("setup.saga", "variant.first-game-sagas")
def test_sagas_go_by_class_or_at_random():
    classes = ["priest", "rogue", "warrior", "wizard"]
    heroes = dealt(players=4, classes=classes, first_game=True).state.heroes
    matched = ["rescue_villagers", "assassinate_lord", "take_fortress", "steal_artefact"]
    assert [(hero.saga, hero.chapter) for hero in heroes] == [(saga, 1) for saga in matched]
    drawn = [h.saga for h in dealt(players=4, classes=classes, random_sagas=True).state.heroes]
    assert len(set(drawn)) == 4 and drawn != matched
    fixed = dealt(players=2, classes=classes[:2], sagas=["assassinate_lord"])
    assert me(fixed).saga == "assassinate_lord" != me(fixed, 1).saga


@rule("setup.skill-pool", "setup.remove-unused")
def test_only_the_skills_and_plots_in_use_take_part():
    game = dealt(classes=["warrior"], ancients=["marquis_of_pain"])
    pool = [skill for level in range(1, 5) for skill in free_skills(game, me(game), level)]
    assert [CONTENT.skills[skill].skill_type for skill in pool] == ["martial"] * 8
    assert me(game).skills == ()
    assert [name for name in game.state.decks if "plots" in name] == ["marquis_of_pain_plots"]


@rule("setup.night-deck", "setup.encounter-decks", "setup.loot-bag")
def test_the_night_deck_the_encounter_decks_and_the_bag():
    decks = dealt().state.decks
    assert (len(decks["night"]), len(decks["loot"])) == (25, 82)
    terrains = ("badlands", "forest", "mountain", "plains")
    assert sum(len(decks[name]) for name in terrains) == 82
    assert all(CONTENT.encounters[card].terrain == n for n in terrains for card in decks[n].cards)


@rule("setup.reward-decks", "setup.starting-rumour")
def test_a_hero_keeps_one_of_two_cards_from_a_deck_of_their_choice():
    game = tt.new_game(NAME, seed=0, races=["elf"], classes=["bard"], log=True)
    assert labels(game) == ["pick ally", "pick item", "pick spell", "pick title"]
    game.apply("pick spell")
    kept, other = (action.card for action in game.legal_actions())
    assert {kept, other} == {e.card for e in game.events if isinstance(e, Drawn)}
    game.apply(gk.Keep(kept))
    decks = game.state.decks
    assert hand(game) == [kept] and other in decks["spell"].cards and not discards(game, "spell")
    kinds = ("ally", "item", "spell", "title")
    assert sum(len(decks[name]) for name in kinds) == 73
    assert all(CONTENT.rewards[card].kind == n for n in kinds for card in decks[n].cards)


@rule("setup.start-location", "setup.tokens")
@rule("setup.not-hidden", "setup.first-day-ap")
def test_what_each_hero_starts_with():
    heroes = dealt(players=2, races=["human", "dwarf"]).state.heroes
    assert [(h.location, h.hp, h.ap, h.fate, h.hidden) for h in heroes] == [
        (CITY, 4, 4, 4, False)
    ] * 2
    assert [hero.gold for hero in heroes] == [1, 2]


@rule("setup.ancient-competitive", "setup.ancients-cooperative", "setup.plot-decks")
@pytest.mark.parametrize(("mode", "count"), [("competitive", 1), ("cooperative", 3)])
def test_the_ancients_wait_beside_the_map_with_their_plots(mode, count):
    state = dealt(players=3, mode=mode).state
    assert len({each.card for each in state.ancients}) == count
    for each in state.ancients:
        assert (each.location, each.abilities) == ("", CONTENT.ancients[each.card].abilities_card)
        plots = state.decks[f"{each.card}_plots"].cards
        assert [CONTENT.plots[plot].ancient for plot in plots] == [each.card] * 6


@rule("setup.first-hero")
def test_the_best_sneak_goes_first_and_a_tie_is_drawn():
    sneaky = dealt(players=2, races=["elf", "human"], classes=["bard", "rogue"])
    assert sneaky.state.first_hero == sneaky.decision.seat == 1
    tied = {"players": 2, "races": ["human", "vampire"], "classes": ["bard", "wizard"]}
    assert {dealt(seed, **tied).state.first_hero for seed in range(8)} == {0, 1}


@rule("variant.early-gloom")
def test_early_gloom_flips_three_locations_and_nothing_else():
    game = dealt(early_gloom=True, players=4)
    state = game.state
    assert list(state.gloom) == [CONTENT.nights[card].location for card in discards(game, "night")]
    assert (len(state.gloom), len(state.decks["night"])) == (3, 22)
    assert not (state.plots or state.encounters or state.weather or state.obstacles)


@rule("variant.random-ancient-abilities")
def test_abilities_can_be_dealt_to_any_ancient():
    options = {"ancients": ["prince_of_ruin"], "random_ancient_abilities": True}
    states = [dealt(seed, **options).state for seed in range(20)]
    assert {state.ancients[0].abilities for state in states} == set(CONTENT.ancient_abilities)
    assert all(len(state.decks["prince_of_ruin_plots"]) == 6 for state in states)


@rule("variant.none-beyond-rulebook", "variant.first-game-no-abilities")
def test_the_seven_variants_combine():
    names = (
        "first_game", "early_gloom", "random_ancient_abilities", "easy_tests",
        "scaled_chapter_cost", "gather_for_finale", "auto_evade",
    )  # fmt: skip
    game = dealt(**dict.fromkeys(names, True))
    assert game.state.ancients[0].abilities == ""
    tt.play(game, "heuristic")
    assert not any(isinstance(event, gk.PlotPlaced) for event in game.events)
    with pytest.raises(tt.SetupError, match="achievements"):
        tt.new_game(NAME, achievements=True)


@rule("card.counts", "skill.structure")
def test_the_whole_box_is_there():
    counts = {
        "encounters": 82, "rewards": 74, "locations": 25, "nights": 25, "sagas": 8, "finales": 8,
        "totems": 8, "plots": 24, "races": 8, "classes": 8, "skills": 32, "ancients": 4,
        "ancient_abilities": 4,
    }  # fmt: skip
    assert {name: len(getattr(CONTENT, name)) for name in counts} == counts
    assert sorted(card.location for card in CONTENT.nights.values()) == sorted(CONTENT.locations)
    skills = Counter((skill.skill_type, skill.level) for skill in CONTENT.skills.values())
    assert len(skills) == 16 and set(skills.values()) == {2}
    assert all(each.skill_type in CONTENT.keywords[each.id] for each in CONTENT.classes.values())


@rule("keyword.encounter-subtypes", "limit.unique-keyword-list")
def test_the_keywords_of_each_type():
    found = {}
    for card in CONTENT.encounters.values():
        found.setdefault(card.kind, set()).update(card.keywords)
    for card in CONTENT.rewards.values():
        found.setdefault(card.kind, set()).add(card.unique)
    assert {kind: " ".join(sorted(keywords)) for kind, keywords in found.items()} == {
        "enemy": "demon humanoid undead",
        "place": "abode respite",
        "quest": "assist destroy",
        "stranger": "noble villain",
        "event": "",
        "ally": "arcane martial pious shadow",
        "item": "armour jewellery potion weapon",
        "spell": "aid combat healing kinetic",
        "title": "order rank reputation steed",
    }


def test_every_word_of_the_vocabulary_is_on_a_card_and_every_card_has_a_text():
    words = {word for word in gk.GAME.vocabulary if issubclass(word, (Outcome, Condition, Cost))}
    assert words == {type(each) for each in find_all((Outcome, Condition, Cost), CONTENT)}
    modifiers = CONTENT.modifiers.items()
    unused = [value for value, each in modifiers if not (each.on_cards.cards or each.map_wide)]
    assert unused == ["foe_sneak"]  # for the real cards: see test_own_cards.py
    assert all(card.text for card in CONTENT.cards.values())
    assert CONTENT.rewards["fireball"].abilities[0].text == (
        "As a Deed, when a battle round starts, you may veil this card to gain Fight +4 until the "
        "end of the battle round."
    )


FREE_DEED = '[[rewards.mend.abilities]]\ndeed = true\ndo = [{ type = "heal" }]\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[encounters.kobold]\nhealth = 0", "a foe needs health"),
        ('[encounters.kobold]\nkind = "weather"', "cannot be Weather"),
        ("[encounters.old_windmill]\nsneak = 0", "needs an attribute"),
        ('[rewards.mend]\nunique = "steed"', "not a keyword of this type"),
        ("[rewards.mend]\ngold = -1", "gold: must be from 0"),
        ('[rewards.mend]\nmodifiers = [{ value = "luck" }]', "no value 'luck'"),
        ('[ancients.prince_of_ruin]\nlocation = "sprawl_city"', "no card can be put"),
        ('[locations.old_wood]\nterrain = "city"', "only city"),
        (FREE_DEED, "for ever"),
        (FREE_DEED * 2, "label of its own"),
        ('[[rewards.mend.abilities]]\nwhen = "any_time"', "must be a Deed"),
        ('[[rewards.mend.abilities]]\nwhen = "revealed"', "drawn in secret"),
        ('[[rewards.mend.abilities]]\nwhen = "night"', "night never comes"),
        (
            '[[encounters.sinkhole.abilities]]\nwhen = "revealed"\ndo = [{ type = "choose", '
            'options = [{ label = "a", costs = [{ type = "pay_gold" }] }] }]',
            "no cost",
        ),
        (
            "[sagas.take_fortress]\nchapters = ["
            + '{ keywords = ["enemy", "dragon"], small_party = "item" },' * 4
            + "]",
            "chapter 1 needs enemy, dragon, item",
        ),
    ],
)
def test_unplayable_content_is_refused(text, message):
    with pytest.raises(tt.ContentError, match=message):
        tt.new_game(NAME, content=pack(text))


def ability(card, when, *do, more=""):
    outcomes = ", ".join(f"{{ type = {each} }}" for each in do)
    return f'[[{card}.abilities]]\nwhen = "{when}"\ndo = [{outcomes}]\n{more}'


SNEAK = '"make_test", attribute = "sneak"'
TWO_SACRIFICES = 'costs = [{ type = "sacrifice" }, { type = "sacrifice" }]'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ability("encounters.kobold", "leaves_play", '"keep_this"'), "kobold: keep_this works"),
        (ability("loot.two_gold", "revealed", '"keep_this"'), "two_gold: keep_this works"),
        (ability("races.human", "before_roll", SNEAK), "human: it would set itself off"),
        (ability("encounters.kobold", "tested", f'"each", do = [{{ type = {SNEAK} }}]'), "itself"),
        (ability("races.human", "hp_lost", '"heal"', '"lose", track = "hp"'), "itself"),
        (ability("nights.black_frost", "gloom_falls", '"lift_gloom"', '"spread_gloom"'), "itself"),
        (ability("rewards.mend", "camp", more=TWO_SACRIFICES), "mend: an earlier cost"),
        (
            ability(
                "rewards.mend", "camp", more='costs = [{ type = "pay_asset" }, { type = "veil" }]'
            ),
            "an earlier cost",
        ),
        (
            ability(
                "rewards.mend",
                "camp",
                f'"choose", options = [{{ label = "a" }}, {{ label = "b", {TWO_SACRIFICES} }}]',
            ),
            "an earlier cost",
        ),
        (
            ability("rewards.mend", "camp", '"heal", amount = -4'),
            "amount: must be from 0",
        ),
        (ability("races.human", "trophy", '"heal"'), "human: trophy never comes"),
        (ability("encounters.sinkhole", "night", '"prowl"'), "sinkhole: night never comes"),
        (ability("encounters.kobold", "hp_lost", '"prowl"'), "kobold: hp_lost never comes"),
        (ability("loot.two_gold", "camp", '"heal"'), "two_gold: camp never comes"),
        (ability("plots.wreckers", "moved", '"heal"'), "wreckers: moved never comes"),
        (ability("encounters.kobold", "night", more="optional = true"), "must be compulsory"),
        (ability("rewards.mend", "camp", more="deed = true"), "no Deed can be made at camp"),
        (ability("rewards.mend", "camp", more='limit = { per = "trun" }'), "no period 'trun'"),
        (ability("rewards.mend", "camp", '"defeat", keyword = "enmy"'), "no keyword 'enmy'"),
        (ability("encounters.kobold", "trap", '"bolster", per = "plaec"'), "no keyword 'plaec'"),
        ('[encounters.kobold]\nweakness = ["marshal"]', "kobold: .* no keyword 'marshal'"),
        ('[nights.clear_skies]\nmap_modifiers = [{ value = "dice" }]', "never lies on the map"),
    ],
    ids=range(22),
)
def test_what_would_fail_or_be_ignored_in_play_is_refused(text, message):
    with pytest.raises(tt.ContentError, match=message):
        tt.new_game(NAME, content=pack(text))


def test_a_test_within_a_test_is_made_once_if_it_has_a_limit():
    text = ability("races.human", "before_roll", SNEAK, more='limit = { per = "roll" }')
    game = start("turn", hero(), lying("remote_town"), content=pack(text))
    score(game.choose("confront remote_town sneak"), 0, 0)
    assert [test.purpose for test in game.happened(gk.Tested)] == ["event", "confront"]


def test_a_pack_can_add_a_card():
    text = '[races.gnome]\nname = "Gnome"\norigin = "original"\nhealth = 3\nfight = 2\nsneak = 5'
    game = tt.new_game(NAME, seed=1, content=pack(text), races=["gnome"])
    assert me(game).max_hp == 3 and game.view(0).encode().flat()
    assert tt.play(game, "heuristic").ending in gk.GAME.endings
