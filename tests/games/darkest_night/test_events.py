"""Rulebook 4.1, Event, and the event cards."""

import pytest

from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import table_with

from .table import active, blights, event, hero, me, rule, start, tracks


def monster(game):
    return game.state.current(dn.Combat).monster


@rule("event.skipped-in-monastery")
def test_no_event_in_the_monastery():
    assert len(start("event", hero(at="monastery")).done().state.event_deck) == 34


@rule("event.necromancer-attacks", "combat.sources", "battle.elude")
def test_the_necromancer_catches_a_hero_whose_last_secrecy_went_at_the_start():
    game = start("start", hero(at="ruins", secrecy=1), through="action", rolls=[6])
    assert game.labels == ["fight", "elude", "concede"]
    state = game.choose("elude").expect("action").state
    assert (state.necromancer, me(game).location, me(game).grace) == ("ruins", "ruins", 3)
    assert len(state.event_deck) == 34


@rule("event.draw", "event.fate")
def test_an_event_is_drawn_resolved_and_discarded():
    state = event("midnight", hero(at="ruins", secrecy=1)).done().state
    assert (state.darkness, state.event_deck.discards, len(state.event_deck)) == (
        1,
        ["midnight"],
        33,
    )
    assert (state.heroes[0].grace, state.heroes[0].secrecy) == (3, 1)


@rule("event.dead-servant", "example.dead-servant", "event.variable-rows")
@pytest.mark.parametrize(
    ("secrecy", "foe"), [(5, "scout"), (4, "archer"), (3, "archer"), (2, "dread")]
)
def test_dead_servant(secrecy, foe):
    assert monster(event("dead_servant", hero(secrecy=secrecy))) == foe


@rule("event.variable-rows")
def test_the_row_is_read_after_any_time_effects_and_only_once():
    rogue = hero("rogue", "forest", "contacts", secrecy=4)
    assert monster(event("dead_servant", rogue).choose("use contacts")) == "scout"
    assert monster(event("dead_servant", rogue).choose("pass", "use contacts")) == "archer"


@pytest.mark.parametrize(
    ("card", "by", "foes"),
    [
        ("black_banner", "blights", {1: "archer", 2: "lich", 3: "lich", 4: "reaper"}),
        ("dark_champion", "darkness", {9: "ghoul", 10: "revenant", 19: "revenant", 20: "slayer"}),
        ("patrols", "darkness", {14: "archer", 15: "lich", 24: "lich", 25: "reaper"}),
        (
            "demon",
            "secrecy",
            {3: "deadly_demon", 4: "fearful_demon", 5: "fearful_demon", 6: "flying_demon"},
        ),
        (
            "horde",
            "secrecy",
            {1: "giant_horde", 2: "large_horde", 3: "large_horde", 4: "small_horde"},
        ),
        ("shambling_horror", "secrecy", {3: "slayer", 4: "mummy", 5: "mummy", 6: "zombie"}),
        ("vengeful_spirit", "secrecy", {2: "hunter", 3: "shadow", 4: "shadow", 5: "shade"}),
    ],
)
def test_the_bands_of_each_monster_event(card, by, foes):
    for value, foe in foes.items():
        knight = hero(secrecy=value if by == "secrecy" else 5)
        spies = blights("forest", *["spies"] * (value if by == "blights" else 0))
        assert (
            monster(event(card, knight, spies, table_with(darkness=value * (by == "darkness"))))
            == foe
        )


@rule("event.roll-highest", "event.altar-pure")
def test_a_pure_altar_trades_secrecy_for_grace_past_default():
    prince = hero("prince", "swamp", "inspire", seat=1), active("inspire", "knight")
    game = event("altar", hero(grace=5), *prince, rolls=[1, 6, 2, 3]).choose("use inspire")
    assert tracks(game.choose("pick spend_secrecy").done()) == (6, 4)


@rule("tracks.spend")
def test_a_payment_that_cannot_be_made_is_not_offered():
    assert event("altar", hero(grace=0), rolls=[1]).done().state.darkness == 1
    assert event("altar", hero(grace=1), rolls=[1]).labels == ["pick spend_grace", "pick darkness"]


@rule("event.renewal")
def test_renewal_reshuffles_itself_and_the_discards():
    discards = lambda state: state.event_deck.discard("midnight", "altar")  # noqa: E731
    state = event("renewal", hero(), discards, draws=["renewal", "midnight"]).done().state
    assert (state.darkness, state.event_deck.discards, len(state.event_deck)) == (
        1,
        ["midnight"],
        33,
    )


@rule("event.renewal-unavoidable", "seer.foreknowledge")
def test_renewal_is_never_one_of_the_cards_to_choose_from():
    game = event("midnight", hero("seer", "forest", "foreknowledge"), draws=["renewal", "betrayal"])
    assert game.labels == ["keep midnight", "keep betrayal"]
    assert "midnight" not in game.state.event_deck.cards
    state = game.choose("keep betrayal").done().state
    assert (state.darkness, me(game).secrecy, len(state.event_deck.discards)) == (0, 4, 2)


@rule("event.renewal-unavoidable")
def test_visions_throws_away_an_event_but_never_renewal():
    game = event("renewal", hero("druid", "forest", "visions"), draws=["midnight"])
    assert game.state.drawn_events == ("midnight",)
    assert game.choose("use visions").done().state.darkness == 0


@rule("event.evil-day", "power.exhaust-when-told")
def test_evil_day_exhausts_a_power_or_brings_two_events():
    knight = hero("knight", "forest", "charge", items=["blood_ring"])
    game = event("evil_day", knight).choose("pick exhaust", "exhaust blood_ring").done()
    assert game.state.exhausted == ("blood_ring",)
    assert tracks(event("evil_day", hero(), draws=["betrayal", "anathema"]).done()) == (2, 4)


def test_an_event_still_due_is_not_drawn_in_the_monastery():
    game = event("evil_day", hero(), draws=["latent_spell"], rolls=[4])
    assert me(game.choose("pick spend_grace", "move monastery").done()).location == "monastery"


def test_latent_spell_can_destroy_a_distant_blight():
    game = event("latent_spell", hero(), blights("castle", "vampire"), rolls=[6])
    assert game.choose("pick spend_grace").done().state.blights["castle"] == ()


def test_ritual_summons_the_necromancer_or_a_blight():
    assert event("ritual", hero()).choose("pick allow").done().state.necromancer == "forest"
    game = event("ritual", hero(), blights("forest", "spies"), draws=["map_1"]).choose("pick allow")
    assert game.state.blights["forest"] == ("shroud", "spies")
    assert tracks(event("ritual", hero()).choose("pick cancel").done()) == (2, 4)


def test_upheaval_replaces_even_shrouded_blights():
    game = event("upheaval", hero(), blights("forest", "shroud", "lich"), draws=["map_2", "map_4"])
    assert game.done().state.blights["forest"] == ("evil_presence", "zombies")
    assert not game.happened(dn.BlightDestroyed)


def test_guarded_trove_has_two_failures_and_a_prize():
    assert me(event("guarded_trove", hero(), rolls=[6], draws=["map_3"]).choose("elude")).items == (
        "key",
    )
    assert event("guarded_trove", hero()).choose("concede fight").decision.kind == "wound"
    assert tracks(event("guarded_trove", hero()).choose("concede elude", "pick spend_secrecy")) == (
        3,
        4,
    )


@pytest.mark.parametrize(("roll", "dice"), [(5, [1, 1, 1]), (4, [1])])
def test_twist_of_fate_changes_the_dice_for_the_turn(roll, dice):
    rogue = hero("rogue", "forest", "eavesdrop")
    game = event("twist_of_fate", rogue, rolls=[roll, *dice], through="round")
    assert game.choose("use eavesdrop").expect("next_turn").state.lasting == ()


@rule("artifact.starry-veil", "item.shared-benefit")
def test_starry_veil_redraws_bad_events_for_a_companion_who_is_allowed():
    pair = hero(), hero("rogue", seat=1, items=["starry_veil"])
    game = event("midnight", *pair, draws=["betrayal", "raid"])
    game.choose("use starry_veil").choose("agree", seat=1).choose("use starry_veil", "agree")
    state = game.choose("use starry_veil", "refuse").done().state
    assert (state.darkness, me(game).secrecy, state.heroes[1].locked) == (0, 3, ("starry_veil",))
    event("dark_scrying", *pair).expect("choice")  # fate 4
    assert event("midnight", hero(at="swamp"), pair[1]).done().state.darkness == 1


@pytest.mark.parametrize(
    ("card", "roll", "picks", "after"),
    [
        ("close_call", 2, (), (2, 5)),
        ("close_call", 3, (), (3, 4)),
        ("close_call", 4, (), (3, 4)),
        ("close_call", 5, (), (3, 5)),
        ("sloppy_search", 3, ("pick spend_grace",), (2, 5)),
        ("sloppy_search", 3, ("pick lose_secrecy",), (3, 4)),
        ("sloppy_search", 4, (), (3, 5)),
        ("sloppy_search", 5, (), (3, 5)),
        ("sloppy_search", 6, (), (3, 6)),
    ],
)
def test_the_rows_of_an_event_that_rolls(card, roll, picks, after):
    assert tracks(event(card, hero(), rolls=[roll]).choose(*picks).done()) == after


@pytest.mark.parametrize(
    ("card", "count", "picks", "after"),
    [
        ("raid", 1, (), (3, 3, 0)),
        ("raid", 2, (), (2, 4, 0)),
        ("raid", 3, (), (2, 4, 0)),
        ("raid", 4, (), (3, 5, 1)),
        ("unfriendly_eyes", 0, (), (3, 4, 0)),
        ("unfriendly_eyes", 1, ("pick spend_secrecy",), (3, 4, 0)),
        ("unfriendly_eyes", 2, ("pick lose_grace",), (2, 5, 0)),
        ("unfriendly_eyes", 3, ("pick spend_grace",), (2, 5, 0)),
        ("unfriendly_eyes", 4, ("pick darkness",), (3, 5, 1)),
    ],
)
def test_the_rows_of_an_event_that_counts_blights(card, count, picks, after):
    game = event(card, hero(), blights("forest", *["spies"] * count)).choose(*picks).done()
    assert (*tracks(game), game.state.darkness) == after


@pytest.mark.parametrize(
    ("card", "mode", "roll", "after"),
    [
        ("cultist", "fight", 5, (5, 4)),
        ("cultist", "elude", 3, (5, 5)),
        ("tracker", "fight", 4, (4, 5)),
        ("tracker", "elude", 5, (5, 5)),
        ("tracker", "elude", 4, (3, 5)),
        ("looters", "elude", 4, (6, 5)),
        ("demon", "fight", 2, (3, 5)),
        ("vile_messenger", "fight", 3, (5, 6)),
    ],
)
def test_a_monster_that_changes_secrecy_or_darkness(card, mode, roll, after):
    game = event(card, hero(), table_with(darkness=5), rolls=[roll]).choose(mode).done()
    assert (me(game).secrecy, game.state.darkness) == after


@rule("timing.simultaneous")
def test_stealth_can_spend_the_last_grace_before_a_raid_takes_it():
    rogue = hero("rogue", "forest", "stealth", grace=1)
    game = event("raid", rogue, blights("forest", "spies", "spies"))
    assert tracks(game.choose("use stealth").done()) == (0, 5)
