"""Move, Search, Clear, Hide, Rest, Discover and Market."""

import pytest

from tabletop_engine.games import gloom_of_kilforth as gk
from tabletop_engine.testing import table_with

from .table import (
    CALM,
    CITY,
    CONTENT,
    WOOD,
    discards,
    gloom,
    hand,
    hero,
    lying,
    me,
    nearly_empty,
    night,
    pack,
    rivals,
    rule,
    score,
    start,
    value,
)

SIX_ASSETS = ["squire", "acolyte", "apprentice", "short_sword", "sergeant", "doom_shield"]
SIX_RUMOURS = ["kobold", "devil", "farmer", "cleric", "druid", "gargoyle"]


def plots(*cards):
    return table_with(plots=dict.fromkeys(cards, WOOD))


def obstacles(count=1):
    return table_with(obstacles={WOOD: count})


@rule("move.adjacent")
def test_a_move_is_one_orthogonal_step():
    assert sorted(start("turn", hero("dead_swamp")).offered("move")) == [
        "ashen_flats",
        "cinder_steps",
    ]


@rule("move.shortcut", "location.gloom-blocks-nothing")
def test_a_shortcut_works_even_in_gloom():
    game = start("turn", hero("sunken_causeway", hp=3), gloom("sunken_causeway", "otters_bend"))
    assert sorted(game.offered("move")) == ["otters_bend", "salt_barrens", "thornbrake"]
    assert "rest" in game.labels and "market" in start("turn", gloom(CITY)).labels


@rule("term.adjacent")
def test_a_shortcut_is_not_adjacent():
    wizard = hero("sunken_causeway", hero_class="wizard", chapter=3, skills=("blink",))
    assert sorted(start("turn", wizard).choose("use blink").offered("pick")) == [
        "salt_barrens",
        "thornbrake",
    ]


@rule("move.draw", "card.encounter-definition")
def test_moving_draws_whatever_else_but_an_encounter_is_there():
    game = start(
        "turn",
        hero(CITY, hidden=True),
        hero(seat=1, chapter=6),
        obstacles(),
        plots("wreckers"),
        players=2,
    )
    game.choose(f"move {WOOD}").draw("fairy_ring")
    assert game.state.encounters == {"fairy_ring": WOOD}


@rule("move.no-draw-if-occupied", "move.no-draw-in-city", "move.free-to-leave")
def test_no_draw_where_an_encounter_lies_or_in_the_city():
    game = start("turn", lying("cleric", "remote_town")).choose(f"move {WOOD}", f"move {CITY}")
    assert game.expect("action").state.encounters == {"cleric": WOOD, "remote_town": WOOD}


@rule("move.engage", "turn.engage-after-action")
def test_moving_to_an_enemy_engages_it_in_the_same_turn():
    game = start("turn", lying("bog_wight"), players=2).choose(f"move {WOOD}").expect("roll")
    assert game.state.turn.seat == 0 and game.happened(gk.Engaged)[0].foe == "bog_wight"


@rule("event.resolve-and-discard", "event.single-free-test", "event.no-team")
def test_an_event_is_one_free_roll_without_a_team_and_is_discarded():
    game = start("turn", hero("salt_barrens"), hero("salt_barrens", 1), players=2)
    assert score(game.choose("search").draw("buried_cache"), 1) == [3]
    assert (me(game).gold, me(game).ap, game.state.encounters) == (2, 3, {})
    assert discards(game, "badlands") == ["buried_cache"]


@rule("event.not-kept", "term.pass-test")
@pytest.mark.parametrize(("successes", "kept"), [(1, []), (2, ["whispering_leaves"])])
def test_an_event_is_kept_only_if_it_says_so(successes, kept):
    game = start("turn", hero()).choose("search").draw("whispering_leaves")
    score(game, successes)
    assert hand(game) == kept and not game.happened(gk.EncounterDefeated)


@rule("clear.obstacle", "clear.obstacles-first", "obstacle.stack-and-stay")
def test_clear_takes_one_obstacle_before_any_plot():
    game = start("turn", hero(gold=2), obstacles(2), plots("toppled_throne"))
    assert game.offered("clear") == [""]
    game.choose("clear").draw("pony").choose("camp").draw(CALM)
    assert (game.state.obstacles, me(game).loot) == ({WOOD: 1}, ("pony",))


@rule("clear.restriction", "obstacle.blocks")
def test_an_obstacle_stops_confront_and_search_alone():
    assert "clear" not in start("turn", hero()).labels
    assert "search" not in start("turn", hero(), obstacles()).labels
    game = start("turn", hero(), obstacles(), lying("remote_town"))
    assert {label.split()[0] for label in game.labels} == {"move", "clear", "hide", "camp"}


@rule("clear.plot", "plot.dormant")
def test_clearing_a_plot_gives_the_plot_and_one_loot():
    game = start(
        "turn",
        hero(gold=2),
        plots("toppled_throne", "broken_oath"),
        ancients=["prince_of_ruin", "deacon_of_betrayal"],
        players=2,
    )
    assert value(game, "fight") == 5 and "search" in game.labels
    game.choose("clear toppled_throne").draw("pony").expect("after_action")
    assert (hand(game), me(game).gold, me(game).loot) == (["toppled_throne"], 0, ("pony",))
    assert list(game.state.plots) == ["broken_oath"]


@rule("clear.plot-requirement")
def test_a_plot_stays_unless_its_requirement_is_met_in_full():
    game = start(
        "turn",
        hero(gold=1, ap=1, loot=["salve"]),
        plots("toppled_throne", "crumbling_altar", "wreckers", "rust_plague"),
    )
    assert game.offered("clear") == ["wreckers", "rust_plague"]
    game = start("turn", hero(), hero(seat=1), plots("wreckers"), players=2)
    assert score(game.choose("clear wreckers"), 1) == [5]
    assert (me(game).ap, me(game).loot, list(game.state.plots)) == (3, (), ["wreckers"])


@rule("search.restriction", "search.draw", "surprise.fresh-enemy")
def test_search_draws_at_an_empty_location_and_an_enemy_has_surprise():
    assert "search" not in start("turn").labels + start("turn", hero(), lying("cleric")).labels
    game = start("turn", hero()).choose("search").draw("hollow_stag")
    assert game.state.encounters == {"hollow_stag": WOOD} and score(game, 0) == [3]


@rule("hide.action", "hide.persists", "dawn.unhide")
def test_a_hero_stays_hidden_until_dawn():
    game = start("turn", hero()).choose("hide")
    assert "hide" not in game.labels
    game.choose(f"move {CITY}", "camp").draw("the_wild_hunt").choose("pass")
    assert (me(game).hidden, me(game).hp) == (True, 4)
    assert not me(game.draw("wreckers")).hidden


@rule("hide.no-deeds", "hide.drop-any-time")
def test_a_hidden_hero_makes_no_deed_until_they_come_out_for_free():
    game = start("turn", hero(hidden=True, loot=["pony"]), hero(seat=1), lying("farmer"), players=2)
    deeds = {"use pony", "overcome farmer", "exchange 1"}
    assert not deeds & set(game.labels)
    assert deeds <= set(game.choose("unhide").labels) and me(game).ap == 4


@rule("hide.no-deeds")
def test_a_hidden_hero_can_use_what_is_no_deed():
    game = start(
        "turn",
        hero(hidden=True, gold=1, assets=["lucky_coin", "star_reader"]),
        lying("old_windmill"),
    )
    score(game.choose("confront old_windmill sneak"), 0)
    assert game.labels == ["use lucky_coin", "unhide", "pass"]


@rule("hide.no-strangers")
def test_a_hidden_hero_cannot_confront_a_stranger():
    game = start("turn", hero(hidden=True), lying("cleric", "old_windmill", "poisoned_spring"))
    assert game.offered("confront") == ["old_windmill sneak", "poisoned_spring study"]
    assert not game.offered("provoke")


@rule("hide.night-protection", "hide.drop-any-time")
def test_hiding_protects_only_from_night_cards_that_say_so():
    game = night("the_wild_hunt", hero(hidden=True), gloom(WOOD), players=2).choose("pass", seat=0)
    assert (me(game).hp, me(game, 1).hp) == (3, 3)
    pedlars = night("night_pedlars", hero(hidden=True)).choose("unhide").draw("pony")
    assert me(pedlars).loot == ("pony",)


@rule("rest.restriction", "rest.heal")
def test_rest_heals_one_where_there_is_no_encounter():
    assert (
        "rest"
        not in start("turn", hero()).labels + start("turn", hero(hp=2), lying("cleric")).labels
    )
    game = start("turn", hero(hp=2), obstacles(), plots("wreckers")).choose("rest")
    assert (me(game).hp, me(game).ap) == (3, 1)


@rule("rest.long", "rest.long-only-action")
def test_a_long_rest_is_the_days_only_action():
    assert "long_rest" not in start("turn", hero(hp=2)).choose("hide").labels
    game = start("turn", hero(hp=1, loot=["pony", "rations"])).choose("use pony", "long_rest")
    assert (me(game).hp, me(game).total_ap, me(game).camped) == (4, 0, False)
    assert me(game.choose("use rations")).camped


@rule("discover.action", "discover.rewards-only", "card.rumour")
def test_discover_plays_a_reward_at_its_location():
    place = CONTENT.rewards["short_sword"].location
    rumours = ["short_sword", "squire", "kobold", "wreckers"]
    game = start(
        "turn",
        hero(place, rumours=rumours),
        lying("cleric", at=place),
        table_with(obstacles={place: 1}),
    )
    assert game.offered("discover") == ["short_sword"] and value(game, "fight") == 5
    game.choose("discover short_sword")
    assert (me(game).assets, value(game, "fight"), len(hand(game))) == (("short_sword",), 6, 3)


def discover(card, **fields):
    return start("turn", hero(CONTENT.rewards[card].location, rumours=[card], **fields)).choose(
        f"discover {card}"
    )


@rule("example.uncastable-spell", "asset.unusable-allowed", "spell.study-minimum")
def test_a_spell_beyond_the_hero_is_an_asset_that_does_nothing():
    game = discover("renewal", hp=3)
    assert me(game).assets == ("renewal",) and not game.offered("use")
    assert discover("renewal", hp=3, hero_class="wizard").offered("use") == ["renewal"]
    assert value(start("turn", hero(race="orc", assets=["flaming_blade"])), "fight") == 6
    assert value(start("turn", hero(race="orc", assets=["flaming_blade", "clarity"])), "fight") == 8


@rule("limit.unique-keyword")
def test_one_of_two_assets_with_a_unique_keyword_goes():
    game = discover("sellsword", assets=["squire", "short_sword"])
    assert game.labels == ["sacrifice squire", "sacrifice sellsword"]
    game.choose("sacrifice squire")
    assert (me(game).assets, me(game).gold) == (("short_sword", "sellsword"), 0)


@rule("limit.six-assets", "card.asset")
def test_a_seventh_asset_forces_a_discard():
    game = discover(
        "mend",
        chapter=6,
        assets=[*SIX_ASSETS[:5], "castellan_standard"],
        loot=["pony"],
        skills=("brawler",),
    )
    assert game.offered("sacrifice") == [*SIX_ASSETS[:5], "castellan_standard", "mend"]
    assert len(me(game.choose("sacrifice mend")).assets) == 6


@rule("limit.six-rumours", "limit.six-loot", "limit.checked-after-process")
def test_limits_wait_for_the_end_of_the_whole_reward():
    full = hero(rumours=SIX_RUMOURS, loot=["pony"] * 3 + ["salve"] * 3)
    game = start("turn", full, lying("old_windmill"))
    score(game.choose("confront old_windmill sneak"), 3)
    game.choose("draw_loot").draw("lantern").choose("keep old_windmill").expect("trophy").choose(
        "pass"
    )
    assert len(game.expect("limit").offered("discard")) == 7
    game.choose("discard old_windmill").choose("discard lantern").expect("action")
    assert (len(hand(game)), len(me(game).loot), me(game).gold) == (6, 6, 0)


@rule("market.restriction", "ability.cards-beat-rules")
def test_the_market_is_in_the_city_unless_a_card_says_otherwise():
    assert "market" not in start("turn", hero()).labels
    assert "market" in start("turn", hero(assets=["fence"])).labels
    assert "market" in start("turn", hero(ap=0, loot=["vendor"])).choose("use vendor").labels


@rule("market.options", "market.sell")
def test_each_market_option_comes_once_and_one_must():
    game = start(
        "turn", hero(CITY, hp=2, rumours=["kobold", "wreckers", "farmer"], assets=["gilded_sword"])
    ).choose("market")
    assert "pass" not in game.labels
    game.choose("sell gilded_sword", "sell kobold", "sell wreckers")
    assert me(game).gold == 3
    assert not game.choose("heal 0").offered("sell")
    game.choose("purchase ally").draw("abbot", "spymaster", "poisoner").expect("action")


@rule("market.heal")
def test_healing_costs_a_gold_an_hp_for_anybody_there():
    game = start(
        "turn", hero(CITY, hp=3, gold=9), hero(CITY, 1, hp=2), hero(seat=2, hp=1), players=3
    )
    game.choose("market", "heal 1", "heal 0", "heal 1")
    assert not game.offered("heal")
    assert [each.hp for each in game.state.heroes] == [4, 4, 1] and me(game).gold == 6


@rule("market.purchase", "market.purchase-forced", "market.purchase-into-play")
def test_a_purchase_is_one_of_three_and_compulsory():
    game = start("turn", hero(CITY, gold=5)).choose("market", "purchase item")
    game.draw("short_sword", "silver_mace", "gilded_sword")
    assert game.labels == ["buy short_sword", "buy silver_mace"]
    game.choose("buy short_sword")
    assert (me(game).assets, me(game).gold) == (("short_sword",), 2)
    assert discards(game, "item") == ["silver_mace", "gilded_sword"]


@rule("deck.reshuffle", "deck.own-discard")
def test_a_deck_is_remade_as_its_last_card_is_drawn():
    game = (
        start("turn", hero(), nearly_empty("forest", "fresh_tracks"))
        .choose("search")
        .draw("fresh_tracks")
    )
    game.choose("pick lie_low")
    assert (len(game.state.decks["forest"]), discards(game, "forest")) == (20, ["fresh_tracks"])


@rule("deck.reshuffle", "search.restriction")
def test_an_exhausted_deck_gives_nothing():
    forest = [card for card in CONTENT.decks["forest"] if CONTENT.encounters[card].kind != "event"]
    events = ("fresh_tracks", "whispering_leaves")
    moved = "".join(f'[encounters.{card}]\nterrain = "plains"\n' for card in events)
    game = start("turn", lying(*forest, at="thornbrake"), content=pack(moved)).choose(
        f"move {WOOD}"
    )
    assert "search" not in game.expect("action").labels and not game.state.encounters_at(WOOD)


@rule("deck.draw-until", "ability.revealed")
def test_a_hunt_discards_mismatches_unresolved():
    game = start("turn", hero()).choose("search").draw("fresh_tracks").choose("pick follow")
    game.draw("whispering_leaves", "druid", "goblin_snarers")
    assert discards(game, "forest") == ["whispering_leaves", "druid", "fresh_tracks"]
    assert game.state.obstacles == {WOOD: 1} and not game.happened(gk.Tested)


@rule("deck.draw-until-fails")
def test_a_hunt_stops_where_the_deck_does():
    game = start("turn", hero(), nearly_empty("forest", "fresh_tracks", "druid")).choose("search")
    game.draw("fresh_tracks").choose("pick follow").draw("druid").expect("action")
    assert not game.state.encounters


@rule("deck.discards-public", "info.secret-hand")
def test_discards_are_public_and_a_rivals_rumours_are_not():
    arranged = [
        hero(rumours=["mend"]),
        lambda state: state.decks["item"].discard("short_sword", "doom_shield"),
    ]
    view = rivals(*arranged).view(1)
    assert (hand(view), discards(view, "item")) == (["?"], ["short_sword", "doom_shield"])
    assert view.decision.options == () and hand(rivals(*arranged).view(0)) == ["mend"]
    assert hand(start("turn", *arranged, players=2).view(1)) == ["mend"]


@rule("market.heal")
def test_a_hero_with_no_gold_cannot_buy_healing():
    assert not start("turn", hero(CITY, hp=3)).choose("market").expect("market").offered("heal")
