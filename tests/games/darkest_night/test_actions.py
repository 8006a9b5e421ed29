"""Rulebook 4.1, Action."""

import pytest

from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import table_with

from .table import blights, hero, me, rule, start, tracks


@rule("action.one-per-turn", "pray.monastery-only", "attack.target")
def test_the_actions_in_a_quiet_forest():
    game = start("action", hero())
    travels = ["travel monastery", "travel village", "travel ruins"]
    assert sorted(game.labels) == sorted(["hide", "search", "pass", *travels])
    game.choose("hide").done()


@rule("search.not-monastery", "pray.monastery-only")
def test_the_monastery_offers_prayer_and_no_search():
    game = start("action", hero("wizard", "monastery", "divination"))
    assert "pray" in game.labels
    assert "use divination ruins" in game.labels
    assert not {"search", "use divination monastery"} & set(game.labels)
    assert "use dowse" not in start("action", hero("seer", "monastery", "dowse")).labels


@rule("action.optional")
def test_a_hero_who_does_nothing_still_faces_the_end_step():
    game = start("action", hero(), blights("forest", "spies"), through="end")
    assert tracks(game.choose("pass").done()) == (3, 4)


@rule("travel.adjacent")
def test_nothing_blocks_travel():
    crowd = blights("ruins", "shroud", "taint", "spies", "lich"), hero("rogue", "ruins", seat=1)
    game = start("action", hero(), *crowd)
    assert "travel swamp" not in game.labels
    assert me(game.choose("travel ruins").done()).location == "ruins"


@rule("travel.gains-secrecy", "hide.gains-secrecy", "tracks.capped-gain")
@pytest.mark.parametrize("action", ["travel village", "hide"])
@pytest.mark.parametrize(("before", "after"), [(0, 1), (4, 5), (5, 5), (7, 7)])
def test_travel_and_hide_raise_secrecy_up_to_five_whatever_the_default(action, before, after):
    game = start("action", hero("prince", secrecy=before))
    assert me(game.choose(action).done()).secrecy == after


@rule("example.travel-above-cap")
def test_the_knight_leaves_the_monastery_with_six_secrecy():
    knight = me(start("action", hero(at="monastery", secrecy=6)).choose("travel village"))
    assert (knight.location, knight.secrecy) == ("village", 6)


@rule("hide.refreshes", "artifact.is-power")
def test_hiding_refreshes_the_heros_own_powers_and_artifacts():
    spent = table_with(exhausted=("blood_ring", "charge", "vanish"))
    knight = hero("knight", "forest", "charge", items=["blood_ring"])
    game = start("action", knight, hero("rogue", "swamp", "vanish", seat=1), spent)
    assert game.choose("hide").state.exhausted == ("vanish",)


@rule("attack.target")
def test_attack_names_a_blight_here_or_the_necromancer():
    game = start("action", hero(at="ruins"), blights("ruins", "spies"), blights("swamp", "lich"))
    assert [a for a in game.labels if "attack" in a] == ["attack spies", "attack necromancer"]


@rule("attack.win", "attack.costs-secrecy", "combat.target")
def test_a_won_attack_returns_the_blight_to_the_stock():
    game = start("action", hero(), blights("forest", "curse"), rolls=[5])
    game.choose("attack curse", "fight").done()
    assert (game.state.blights["forest"], game.state.stock["curse"]) == ((), 3)
    assert tracks(game) == (3, 4)


@rule("attack.fail", "attack.costs-secrecy")
def test_a_failed_attack_brings_the_defense():
    game = start("action", hero(), blights("forest", "curse"), rolls=[4])
    game.choose("attack curse", "fight").done()
    assert game.state.blights["forest"] == ("curse",)
    assert tracks(game) == (2, 4)


@rule("attack.costs-secrecy", "tracks.lose")
def test_a_hero_with_no_secrecy_may_attack():
    game = start("action", hero(secrecy=0), blights("forest", "curse"), rolls=[6])
    assert tracks(game.choose("attack curse", "fight").done()) == (3, 0)


@rule("attack.necromancer-costs-secrecy", "battle.failure", "combat.attack-fights-only")
def test_attacking_the_necromancer_costs_secrecy_and_risks_a_wound():
    game = start("action", hero(at="ruins"), rolls=[6]).choose("attack necromancer")
    assert game.labels == ["fight", "concede"]
    assert tracks(game.choose("fight", "spend grace").done()) == (2, 4)


@rule("pray.roll", "dice.success")
@pytest.mark.parametrize(("dice", "grace"), [((3, 3), 1), ((4, 3), 2), ((4, 6), 3)])
def test_each_prayer_die_of_four_or_more_gives_grace(dice, grace):
    game = start("action", hero(at="monastery", grace=1), rolls=dice)
    assert me(game.choose("pray").done()).grace == grace


@rule("example.pray-capped")
@pytest.mark.parametrize("dice", [(5, 2), (5, 4)])
def test_prayer_stops_at_default_grace(dice):
    game = start("action", hero(at="monastery", grace=4), rolls=dice)
    assert me(game.choose("pray").done()).grace == 5


@rule("pray.refreshes")
def test_prayer_refreshes_even_when_it_fails():
    knight = hero("knight", "monastery", "charge", grace=5)
    game = start("action", knight, table_with(exhausted=("charge",)), rolls=[1, 1])
    assert game.choose("pray").done().state.exhausted == ()


@rule("retrieve.cost", "retrieve.result", "relic.pickup-free")
def test_three_keys_retrieve_the_relic():
    game = start("action", hero(items=["key"] * 4)).choose("retrieve").done()
    assert (me(game).items, me(game).secrecy) == (("key", "relic"), 5)
    assert game.state.stock["key"] == 14
    assert game.state.undiscovered == ("mountains", "swamp", "ruins")


@rule("retrieve.cost", "item.key", "relic.carry-one")
@pytest.mark.parametrize(
    ("at", "items"),
    [("forest", ["key"] * 2), ("village", ["key"] * 3), ("forest", ["key"] * 3 + ["relic"])],
)
def test_retrieving_needs_a_site_three_keys_and_a_free_hand(at, items):
    labels = start("action", hero(at=at, items=items)).labels
    assert "retrieve" not in labels
    assert "use key" not in labels


@rule("retrieve.cost", "item.transfers-free")
def test_a_companion_may_hand_over_the_missing_key_first():
    game = start("action", hero(items=["key"] * 2), hero("rogue", seat=1, items=["key"]))
    game.choose("take key rogue").choose("agree", seat=1).choose("retrieve").done()
    assert game.happened(dn.RelicRetrieved) == [dn.RelicRetrieved(0)]


def test_the_order_of_prayer_and_refreshing_is_asked_only_if_a_spent_power_could_help():
    def praying(spent):
        scholar = hero("scholar", "monastery", spent)
        return start("action", scholar, table_with(exhausted=(spent,))).choose("pray")

    assert praying("preparation").labels == ["resolve prayer", "resolve refresh"]
    game = praying("foresight").expect("roll").roll(1, 1)
    assert game.done().state.exhausted == ()
