"""Chapters, Competitive Pressure, Finales and Totems."""

import pytest

from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.games.gloom_of_kilforth.queries.table import may_assault
from tabletop_engine.testing import table_with

from .table import (
    CALM,
    CITY,
    CONTENT,
    WOOD,
    hand,
    hero,
    lying,
    me,
    pack,
    pair,
    rivals,
    rule,
    score,
    start,
)

FORTRESS = {
    1: ["farmer", "hot_springs", "kobold"],
    2: ["lost_caravan", "druid", "short_sword"],
    3: ["old_windmill", "crag_bandits", "squire"],
    4: ["read_the_bones", "devil", "sergeant"],
}
"""Rumours that meet each chapter of Take Fortress."""
MARTIAL = {1: "brawler", 2: "killer", 3: "shield_wall", 4: "warlord"}
"""A Warrior's skill for each chapter."""
KEEP = "spire_tor"


def ready(chapter=1, **fields):
    """A Dwarf, because a Human is paid for each chapter."""
    return hero(
        **{"race": "dwarf", "chapter": chapter, "gold": 5, "rumours": FORTRESS[chapter], **fields}
    )


def finale(*more, **options):
    return start("turn", hero(KEEP, chapter=5), *more, **options)


def win_the_finale(game):
    score(game.choose("regale"), 3)
    score(game.choose("regale"), 3)
    return game


@rule(
    "example.assassinate-lord-chapter-2", "chapter.asset-kept-or-sold", "chapter.rumour-discarded"
)
@pytest.mark.parametrize(
    ("title", "assets", "gold"), [("keep", ("sergeant",), 0), ("sacrifice", (), 3)]
)
def test_assassinate_lord_chapter_2(title, assets, gold):
    assassin = ready(
        2, saga="assassinate_lord", rumours=["remote_town", "kobold"], assets=["sergeant"]
    )
    game = start("turn", assassin, players=2).choose("regale", f"{title} sergeant", "learn trekker")
    done = me(game)
    assert (done.gold, done.assets, hand(game), done.skills) == (gold, assets, [], ("trekker",))
    assert (done.chapter, done.hp, done.max_hp) == (3, 6, 6)


@rule("chapter.health", "chapter.advance", "saga.order")
@pytest.mark.parametrize("chapter", [1, 2, 3, 4])
def test_each_chapter_leads_to_the_next(chapter):
    assert "regale" not in start("turn", ready(chapter, rumours=FORTRESS[chapter % 4 + 1])).labels
    game = start("turn", ready(chapter, hp=2)).choose("regale")
    done = me(game.choose(f"learn {MARTIAL[chapter]}"))
    assert (done.chapter, done.hp, done.max_hp, done.ap) == (chapter + 1, 3, chapter + 4, 1)


@rule("example.martial-level-2-skill", "chapter.skill")
def test_the_level_2_martial_skills():
    assert start("turn", ready(2)).choose("regale").labels == ["learn killer", "learn trekker"]


@rule("chapter.skill-supply")
def test_a_taken_skill_is_gone():
    def regale_beside_a_soldier(**skills):
        soldier = hero(CITY, 1, hero_class="soldier", chapter=2, **skills)
        return me(start("turn", ready(), soldier, players=2).choose("regale"))

    assert regale_beside_a_soldier(skills=("brawler",)).skills == ("second_wind",)
    done = regale_beside_a_soldier(skills=("brawler", "second_wind"), granted_skills=("brawler",))
    assert (done.chapter, done.skills) == (2, ())


@rule("chapter.gold", "regale.chapter-anywhere")
def test_a_chapter_needs_five_gold_in_hand_and_no_place():
    assert (
        "regale"
        not in start(
            "turn", ready(2, gold=4, rumours=FORTRESS[2][:2], assets=["gilded_sword"])
        ).labels
    )
    game = start(
        "turn", ready(gold=6, hidden=True), lying("cleric"), table_with(obstacles={WOOD: 1})
    )
    assert me(game.choose("regale")).gold == 1


@rule("variant.scaled-chapter-cost", "example.scaled-cost-chapter-3")
@pytest.mark.parametrize(("chapter", "cost"), [(1, 2), (2, 4), (3, 6), (4, 8)])
def test_scaled_chapter_costs(chapter, cost):
    assert (
        "regale"
        not in start("turn", ready(chapter, gold=cost - 1), scaled_chapter_cost=True).labels
    )
    done = me(start("turn", ready(chapter, gold=cost), scaled_chapter_cost=True).choose("regale"))
    assert (done.gold, done.chapter) == (0, chapter + 1)


@rule("chapter.keywords", "chapter.one-keyword-per-card")
def test_each_keyword_needs_a_card_of_its_own():
    assert "regale" not in start("turn", ready(rumours=["farmer", "devil"])).labels
    assert "regale" not in start("turn", ready(3, rumours=["old_windmill", "squire"])).labels


@rule("keyword.types-count", "keyword.terrain-counts")
def test_only_choices_that_leave_the_chapter_payable_are_offered():
    game = start("turn", ready(rumours=["highwaymen", "farmer", "cleric", "hot_springs"])).choose(
        "regale"
    )
    assert (game.decision.about, sorted(game.offered("discard"))) == (
        "plains",
        ["cleric", "farmer"],
    )
    mountain = next(c.id for c in CONTENT.rewards.values() if c.location == KEEP)
    assert "regale" not in start("turn", ready(rumours=["farmer", "kobold", mountain])).labels


@rule("example.keyword-for-one-or-two-heroes", "chapter.keyword-count")
@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_the_third_keyword_is_for_one_or_two_heroes(players):
    game = start("turn", ready(3, rumours=FORTRESS[3][:2]), players=players)
    assert ("regale" in game.labels) == (players > 2)


@rule("regale.once-per-day")
def test_one_chapter_a_day():
    game = start("turn", ready(gold=10, rumours=FORTRESS[1] + FORTRESS[2])).choose(
        "regale", "learn brawler"
    )
    assert "regale" not in game.labels and "regale" in game.choose("camp").draw(CALM).labels


@pytest.mark.parametrize("seed", range(4))
def test_a_rivals_sample_of_a_regale_pays_for_every_keyword(seed):
    chapter = '{ keywords = ["weapon", "steed"], small_party = "healing" }, '
    picky = pack(f"[sagas.take_fortress]\nchapters = [{chapter * 4}]")
    game = rivals(ready(rumours=["short_sword", "destrier", "mend"]), content=picky)
    sample = game.choose("regale").view(1).sample(seed)
    sample.rollout(lambda decision: decision.options[0], 4)
    assert (me(sample).chapter, hand(sample)) == (2, [])


def test_a_rivals_sample_keeps_the_rumour_that_is_being_discovered():
    game = rivals(hero(rumours=["mend"], typed_ap=("discover",), gained_ap=True))
    sample = game.choose("discover mend").expect("ap").view(1).sample(1)
    sample.apply("spend discover")
    assert me(sample).assets == ("mend",)


def regale_among(chapter, *others, **options):
    game = rivals(
        ready(chapter, rumours=FORTRESS[chapter][:2]), *others, players=4, **options
    ).choose("regale")
    return game.choose(f"learn {MARTIAL[chapter]}", seat=0)


def chapters(game, *skills):
    game.choose(*map(gk.Learn, skills)).expect("action")
    return [each.chapter for each in game.state.heroes]


@rule("pressure.chapter-3", "pressure.chapter-4")
@pytest.mark.parametrize(
    ("chapter", "skills", "after"),
    [(2, [], [3, 1, 2, 3]), (3, ["vanish"], [4, 2, 2, 3]), (4, ["vanish", "blink"], [5, 2, 3, 3])],
)
def test_competitive_pressure(chapter, skills, after):
    game = regale_among(chapter, hero(CITY, 2, chapter=2), hero(CITY, 3, chapter=3))
    assert chapters(game, *skills) == after


@rule("pressure.chapter-4")
def test_there_is_no_pressure_in_cooperative_play():
    assert chapters(start("turn", ready(4), players=2).choose("regale"), "warlord") == [5, 1]


@rule("pressure.order-and-benefits", "pressure.camped-or-defeated")
def test_pressure_goes_clockwise_and_reaches_the_camped_and_the_defeated():
    game = regale_among(
        3, hero(CITY, 1, camped=True), hero(CITY, 2, hp=0, defeated=True, camped=True)
    )
    game.choose("learn vanish", seat=1).choose("learn cantrip", seat=2).choose(
        "learn preacher", seat=3
    )
    assert [(each.hp, each.max_hp) for each in game.state.heroes[1:]] == [(5, 5), (0, 5), (5, 5)]
    assert me(game.choose("camp", "camp").draw(CALM), 2).hp == 3


@rule("example.storm-the-keep", "finale.no-gold", "finale.test")
def test_storm_the_keep():
    game = finale(hero(KEEP, chapter=5, gold=7, assets=["giant_slayer"]))
    assert [score(game.choose("regale"), n) for n in (2, 3)] == [[5], [5]]
    assert (me(game).successes("storm_the_keep"), me(game).chapter) == (5, gk.FINALE)
    score(game.choose("regale"), 1)
    assert (me(game).chapter, me(game).gold, me(game).ap, me(game).hp) == (gk.COMPLETE, 7, 5, 8)


@rule("finale.location", "finale.repeat")
def test_a_finale_needs_its_location_and_a_new_day():
    assert "regale" not in start("turn", hero(chapter=5)).labels
    assert "regale" in finale(lying("cleric", at=KEEP), table_with(obstacles={KEEP: 1})).labels
    assert "regale" not in start("turn", ready(4, at=KEEP)).choose("regale", "learn warlord").labels


@rule("finale.successes-lost", "dawn.successes")
def test_successes_against_a_finale_go_on_leaving_and_at_night():
    begun = hero(KEEP, chapter=5, attempts=(gk.Attempt("storm_the_keep", "fight", 5),))
    assert not me(start("turn", begun).choose("move thornbrake")).attempts
    assert not me(start("turn", begun).choose("camp").draw(CALM)).attempts


@rule("finale.totem")
@pytest.mark.parametrize(
    ("choice", "assets", "gold"),
    [("keep castellan_standard", ("castellan_standard",), 0), ("take_gold", (), 8)],
)
def test_the_totem_or_its_gold(choice, assets, gold):
    done = me(win_the_finale(finale()).choose(choice).expect("action"))
    assert (done.assets, done.gold, done.max_hp, len(done.hand)) == (assets, gold, 8, 0)


@rule("finale.totem-leaves")
def test_a_sold_totem_leaves_the_game_and_the_saga_stands():
    game = start("turn", hero(CITY, chapter=6, assets=["castellan_standard"])).choose(
        "market", "sell castellan_standard", "pass"
    )
    assert not any(deck.discards for deck in game.state.decks.values())
    assert me(game).gold == 4 and may_assault(game, me(game))


@rule("finale.ancients-enter")
def test_the_first_finale_brings_every_ancient():
    game = win_the_finale(finale(hero(CITY, 1, camped=True), lying("cleric"), players=2))
    assert [each.location for each in game.state.ancients] == [WOOD, "dead_swamp"]
    assert game.state.encounters == {"cleric": WOOD}


@rule("variant.gather-for-finale")
@pytest.mark.parametrize(("where", "chapter"), [(CITY, gk.FINALE), (KEEP, gk.COMPLETE)])
def test_the_party_must_gather_for_a_finale_to_be_completed(where, chapter):
    begun = hero(KEEP, chapter=5, attempts=(gk.Attempt("storm_the_keep", "fight", 5),))
    game = start("turn", begun, hero(where, 1), players=2, gather_for_finale=True).choose("regale")
    score(game.pass_until("roll"), 1)
    assert me(game.choose(*["pass"] * (where == KEEP))).chapter == chapter


@rule("variant.gather-for-finale")
def test_successes_against_a_finale_wait_for_the_party():
    game = finale(
        hero("thornbrake", 1), lying("cleric", at=KEEP), players=2, gather_for_finale=True
    )
    score(game.choose("regale"), 5)
    score(game.choose("hide", "regale").pass_until("roll"), 1)
    score(game.choose(f"move {KEEP}", "regale", "pass"), 0)
    assert me(game.choose("pass")).chapter == gk.COMPLETE


@rule("ability.enters-play", "chapter.skill")
def test_a_skill_enters_play_as_it_is_learnt():
    priest = {"hero_class": "priest", "saga": "rescue_villagers", "chapter": 4, "gold": 5}
    game = start("turn", hero(rumours=["kobold", "farmer", "sergeant"], fate=1, **priest))
    assert me(game.choose("regale", "learn crusader")).fate == 1 + 1


@rule("chapter.one-keyword-per-card")
def test_an_asset_that_is_kept_meets_no_second_keyword():
    content = pack('[rewards.squire]\nkeywords = ["plains", "mountain"]')
    regaler = hero(assets=["squire"], rumours=["devil", "kobold"], gold=5)
    game = start("turn", regaler, content=content).choose("regale", "keep squire")
    assert not hand(game.expect("skill"))


@rule("team.disband")
def test_a_team_disbands_after_a_test_against_a_finale():
    game = pair(hero("spire_tor", chapter=5, gold=1), hero("spire_tor", 1))
    score(game.choose("regale", "team 1", "agree").pass_until("roll"), 0)
    assert game.pass_until("after_action").state.turn.team == ()
