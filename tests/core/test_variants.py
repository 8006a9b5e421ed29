"""House rules."""

import pytest
from attrs import frozen

import tabletop_engine as tt
from tabletop_engine.core import Action, Condition, Cost, Outcome, Phase
from tabletop_engine.core.model.events import PhasePlayed
from tabletop_engine.games import darkest_night as dn
from tabletop_engine.testing import check, check_game, play_phase, table_with
from tests.toys import advance, same

DN = "darkest_night"


@frozen
class Dawn(Outcome):
    def apply(self, ctx, on):
        ctx.state.heroes[on.actor].secrecy = 1


@frozen
class InRound(Condition):
    number: int

    def holds(self, at, on):
        return at.state.round == self.number


@frozen
class Vow(Cost):
    def payable(self, at, on):
        return at.state.heroes[on.actor].grace > 0

    def pay(self, ctx, on):
        ctx.state.heroes[on.actor].grace = 0


@frozen(eq=False)
class Nap(Action):
    hours: int


def nap(ctx):
    ctx.ask(0, "nap", [Nap(1), Nap(2)])


def phases_of_a_turn(**changes):
    game = tt.new_game(tt.variant(DN, "house", **changes), 1, log=True)
    game.rollout(lambda decision: decision.options[0], 150)
    names = [event.name for event in game.events if isinstance(event, PhasePlayed)]
    first = names.index("necromancer") + 1
    return names[first : names.index("round", first)]


@pytest.mark.parametrize(
    ("changes", "played"),
    [
        ({}, ["darkness", "movement", "blight"]),
        ({"remove": ["movement"]}, ["darkness", "blight"]),
        ({"remove": "movement"}, ["darkness", "blight"]),
        ({"only_if": {"darkness": lambda ctx: ctx.state.round > 1}}, ["movement", "blight"]),
        ({"add_before": {"darkness": Phase("a")}}, ["a", "darkness", "movement", "blight"]),
        (
            {"add_after": {"blight": [Phase("a"), Phase("b")]}},
            ["darkness", "movement", "blight", "a", "b"],
        ),
        (
            {"replace": {"blight": Phase("blight", steps=(Phase("a"),))}},
            ["darkness", "movement", "blight", "a"],
        ),
    ],
)
def test_phases_are_added_replaced_removed_and_made_conditional(changes, played):
    assert phases_of_a_turn(**changes) == played


def test_a_function_replaces_what_a_phase_does_and_the_base_is_left_alone():
    def by_three(ctx):
        ctx.state.darkness += 3

    house = tt.variant(dn.GAME, "house", replace={"darkness": by_three})
    assert [play_phase(game, "darkness").state.darkness for game in (house, DN)] == [3, 1]


def test_a_condition_is_added_to_the_one_that_a_phase_has():
    house = tt.variant(DN, "house", only_if={"turn": lambda ctx: True})
    assert same_moves(tt.new_game(house, 2), tt.new_game(DN, 2))


def same_moves(first, second):
    return advance(first, 150).history == advance(second, 150).history


VOW = """game = "darkest_night"
[powers.vow]
name = "Vow"
hero = "knight"
[[powers.vow.abilities]]
when = "action"
conditions = [{ type = "in_round", number = 3 }]
costs = [{ type = "vow" }]
do = [{ type = "dawn" }]
"""


def with_everything():
    return tt.variant(
        DN,
        "vows",
        vocabulary=[Dawn, InRound, Vow],
        content=tt.Pack("vow.toml", VOW),
        add_after={"blight": Phase("nap", nap)},
        decisions={"nap": "How long?"},
        actions=[Nap(1), Nap(2)],
    )


def test_a_card_is_written_with_ones_own_outcome_condition_and_cost():
    knight = dn.place_hero("knight", at="forest", powers=["vow"])
    game = play_phase(with_everything(), "action", knight, dn.give_turn(), table_with(round=3))
    game.choose("use vow")
    assert (game.state.heroes[0].grace, game.state.heroes[0].secrecy) == (0, 1)
    assert "vow" not in tt.new_game(DN).content.powers


def test_a_variant_keeps_the_contract_and_goes_to_workers():
    house = with_everything()
    assert check_game(house, games=1, every=60).games == 1
    here, there = (tt.simulate(house, games=2, workers=workers) for workers in (1, 2))
    assert here.lengths == there.lengths and not here.errors


@pytest.mark.parametrize("name", tt.list_games())
def test_each_game_takes_a_phase_of_ones_own(name):
    base = tt.new_game(name, 0).rules.spec
    rounds = [p for root in base.phases for p in root.walk() if p.repeats and p.steps]
    asks = {"decisions": {"nap": "How long?"}, "actions": [Nap(1), Nap(2)]}
    house = tt.variant(name, "naps", add_after={rounds[-1].name: Phase("nap", nap)}, **asks)
    house = tt.variant(house, "more_naps", add_after={rounds[0].steps[0].name: Phase("b", nap)})
    assert check(house, games=2, max_decisions=300).kinds["nap"]
    game = advance(tt.new_game(house, 1), 80)
    assert same(tt.loads(tt.dumps(game)), game) and game.view(0).encode()


def test_a_save_opens_only_under_its_own_variant():
    text = tt.dumps(game := advance(tt.new_game(with_everything(), 1), 90))
    assert same(tt.loads(text), game)
    tt.variant(DN, "vows")
    with pytest.raises(tt.SaveError, match="another declaration of vows"):
        tt.loads(text)


def test_an_invariant_can_be_dropped():
    dropped = dn.GAME.invariants[0].id
    house = tt.variant(DN, "house", without_invariants=[dropped])
    assert [each.id for each in house.invariants] == [each.id for each in dn.GAME.invariants[1:]]


@pytest.mark.parametrize(
    ("name", "changes", "message"),
    [
        (DN, {}, "needs a new name"),
        ("my game", {}, "needs a new name"),
        ("house", {"remove": ["darknes"]}, "Did you mean 'darkness'"),
        ("house", {"add_after": {"blight": nap}}, "A phase to add is such as"),
        ("house", {"add_after": {"blight": Phase("event")}}, "two phases are named 'event'"),
        ("house", {"replace": {"blight": Phase("other")}}, "Phase of the same name"),
        ("house", {"replace": {"turn": Phase("turn")}, "remove": ["event"]}, "goes with the old"),
        ("house", {"only_if": {"blight": False}}, "needs a function"),
        ("house", {"only_if": ["blight"]}, "takes a dict"),
        ("house", {"vocabulary": [Dawn()]}, "not a class"),
        ("house", {"vocabulary": [frozen(type("Gain", (Outcome,), {}))]}, "'gain' already"),
        ("house", {"without_invariants": ["none"]}, "not an invariant"),
        ("house", {"content": tt.Pack("vow.toml", VOW)}, r"vow.toml:\d+: .*unknown type"),
    ],
)
def test_a_slip_in_a_variant_is_named(name, changes, message):
    with pytest.raises(tt.TabletopError, match=message):
        tt.variant(DN, name, **changes)
