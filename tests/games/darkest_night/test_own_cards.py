"""What an owner's cards can say, and a variant's own clauses."""

import pytest
from attrs import frozen

import tabletop_engine as tt
from tabletop_engine.core import Condition, Cost
from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import play_phase, table_with

from .table import ability, blights, event, fired, hero, me, pack, rule, start, tracks

ROLL = '{{ type = "look_up", by = "roll", rows = [{{ least = 4, do = [{{ type = "{}" }}] }}] }}'


@rule("map.three-misses-item")
def test_after_three_misses_only_a_green_backed_item_can_be_taken():
    no_keys = "copies = 0\n[items.waystone]\ngreen_backed = false"
    maps = ["map_3", "map_4", "map_5"]  # each shows a key in the Forest
    game = start("action", hero(), content=pack("items.key", no_keys), rolls=[6], draws=maps)
    assert game.choose("search").labels == [
        "keep treasure_chest",
        "keep bottled_magic",
        "keep vanishing_dust",
    ]


@pytest.mark.parametrize(
    ("add", "before", "dice", "locked"),
    [(1, [], 2, ("blood_ring",)), (1, ["forgo blood_ring"], 1, ()), (0, [], 1, ())],
)
def test_the_dice_of_an_artifacts_modifier_lock_it(add, before, dice, locked):
    ring = f'modifiers = [{{ value = "fight_dice", add = {add} }}]'
    content = pack("artifacts.blood_ring", "abilities = []", ring)
    game = event("lich", hero(items=["blood_ring"]), content=content, rolls=[6] * dice)
    assert me(game.choose(*before, "fight").done()).locked == locked


def test_a_blight_can_be_weakened_by_more_than_one():
    sap = 'when = "action", target = "blight_here", do = [{ type = "weaken_blight", amount = 2 }]'
    table = hero("rogue", "forest", "sap"), blights("forest", "spies")
    game = start("action", *table, content=ability("powers.sap", sap)).choose("use sap spies")
    assert dn.might(game, "forest", "spies") == 5 - 2


def test_a_blessing_has_figures_of_its_own():
    bless = (
        'when = "action", target = "hero_here", do = [{ type = "bless", amount = 2, reward = 3 }]'
    )
    pair = hero("priest", "forest", "benediction", grace=1), hero("rogue", seat=1, grace=0)
    game = start("action", *pair, content=ability("powers.benediction", bless))
    game.choose("use benediction rogue").done()
    assert (me(game).grace, game.state.heroes[1].grace) == (1 + 3, 2)


def test_a_shared_basic_item_is_lent_by_a_holder_who_is_there():
    shared = 'when = "action", shared = true, do = [{ type = "gain", track = "grace" }]'
    holders = hero("rogue", "swamp", seat=1, items=["key"]), hero("scholar", seat=2, items=["key"])
    game = start("action", hero(), *holders, content=ability("items.key", shared))
    assert me(game.choose("use key").expect("consent", seat=2).choose("agree")).grace == 4


def gamble(power, move="move"):
    fields = f'when = "action", target = "neighbour", do = [{ROLL.format(move)}]'
    return ability(f"powers.{power}", fields)


@rule("timing.any-time", "item.transfers-free")
@pytest.mark.parametrize("move", ["move", "travel"])
def test_an_item_can_change_hands_between_a_cards_roll_and_its_move(move):
    pair = hero("knight", "forest", "hard_ride"), hero("rogue", seat=1, items=["key"])
    game = start("action", *pair, content=gamble("hard_ride", move), rolls=[4])
    assert game.choose("use hard_ride village").decision.about == "before_move"
    game.choose("take key rogue", "agree").pass_until()
    assert (me(game).location, me(game).items) == ("village", ("key",))


@rule("timing.any-time")
def test_false_life_just_before_such_a_move_closes_the_monastery():
    acolyte = hero("acolyte", "forest", "false_life", "false_orders", grace=1)
    game = start("action", acolyte, content=gamble("false_orders"), rolls=[4])
    game.choose("use false_orders monastery", "use false_life").done()
    assert (me(game).location, me(game).grace) == ("forest", 2)


@rule("timing.any-time")
def test_there_is_no_such_moment_when_the_move_comes_first():
    pair = hero("druid", "forest", "celerity"), hero("rogue", seat=1, items=["key"])
    assert me(start("action", *pair).choose("use celerity village").done()).location == "village"


@frozen
class Unmask(dn.Outcome):
    says = "your Grace and your Secrecy change places"

    def apply(self, ctx, on):
        held = ctx.state.heroes[on.actor]
        held.grace, held.secrecy = held.secrecy, held.grace


@frozen
class OddRound(Condition):
    says = "the round is odd"

    def holds(self, at, on):
        return at.state.round % 2 == 1


@frozen
class Darken(Cost):
    says = "add 1 to the Darkness"

    def payable(self, at, on):
        return at.state.darkness < 30

    def pay(self, ctx, on):
        ctx.state.darkness += 1


HOUSE = """
[powers.charge]
tactics = [{ mode = "fight", dice = 2, costs = [{ type = "darken" }] }]
[[powers.charge.abilities]]
when = "action"
conditions = [{ type = "odd_round" }]
costs = [{ type = "darken" }]
do = [{ type = "unmask" }]
[events.altar]
do = [{ type = "unmask" }]
[blights.spies]
modifiers = [{ value = "extra_darkness", add = 2, conditions = [{ type = "odd_round" }] }]
"""


@pytest.fixture(scope="module")
def house():
    content = tt.Pack("house.toml", HOUSE)
    own = [Unmask, OddRound, Darken]
    return tt.variant("darkest_night", "masked_night", vocabulary=own, content=content)


def test_a_variants_own_clauses_work_on_the_cards(house):
    knight = hero("knight", "forest", "charge"), dn.give_turn()
    assert "use charge" not in play_phase(house, "action", *knight, table_with(round=2)).labels
    game = play_phase(house, "action", *knight, table_with(round=1)).choose("use charge").done()
    assert (tracks(game), game.state.darkness, fired(game)) == ((5, 3), 1, ["charge"])
    game = play_phase(house, "event", *knight, draws=["lich"], rolls=[1, 6])
    assert game.choose("fight charge").done().state.darkness == 1
    game = play_phase(house, "darkness", blights("forest", "spies"), table_with(round=1))
    assert game.done().state.darkness == 1 + 2


def test_a_track_can_be_raised_before_a_variants_event_reads_it(house):
    rogue = hero("rogue", "forest", "contacts"), dn.give_turn()
    game = play_phase(house, "event", *rogue, draws=["altar"]).choose("use contacts")
    assert tracks(game.done()) == (6, 3)
    pair = hero(items=["relic"]), hero("rogue", seat=1), dn.give_turn()
    assert "give relic rogue" in play_phase(house, "event", *pair, draws=["altar"]).labels


def test_a_figure_below_0_is_reported_as_a_slip():
    with pytest.warns(tt.ContentWarning, match="might"):
        tt.new_game("darkest_night", content=pack("blights.spies", "might = -4"))


def test_a_card_that_cannot_be_played_is_named_with_its_file_and_line():
    content = ability("items.key", 'when = "hide", do = [{ type = "activate" }]')
    with pytest.raises(tt.ContentError, match=r"pack\.toml\W+(line )?\d.*items\.key"):
        tt.new_game("darkest_night", content=content)
