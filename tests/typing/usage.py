"""What a user's type checker must see. It is checked, never run. Each slip is marked."""

from typing import Any, assert_type

from attrs import frozen
from hypothesis.strategies import SearchStrategy

import tabletop_engine as tt
from tabletop_engine import core
from tabletop_engine.games import darkest_night as dn
from tabletop_engine.games import light_in_the_dark as lid
from tabletop_engine.testing import Property, always, check, positions, scenario, whenever


def games_and_views() -> None:
    game = tt.new_game(dn.GAME, 1)
    assert_type(game, dn.Game)
    assert_type(game.state.darkness, int)
    assert_type(game.clone().options, dn.Options)
    assert_type(game.table(), dn.Table)
    assert_type(next(game.replay()), dn.Game)
    assert_type(tt.loads(tt.dumps(game), game=dn.GAME), dn.Game)
    view = game.view(0)
    assert_type(view, dn.View)
    assert_type(view.content, dn.Content)
    assert_type(view.sample(1), dn.Game)
    assert_type(dn.neighbours(view, view.state.hero)[0], str)
    print(game.state.darknes)  # slip
    print(view.content.blihgts)  # slip
    print(view.options.expert)  # slip
    lid.neighbours(view, "00.a")  # slip


def a_game_by_name_has_no_types() -> None:
    assert_type(tt.new_game("darkest_night").state, Any)


def a_view_of_a_state_alone(view: tt.View[dn.State], typed: dn.View) -> None:
    assert_type(view.state, dn.State)
    a_view_of_a_state_alone(typed, view)


def scenarios_and_positions() -> None:
    game = scenario(dn.GAME, lambda state: assert_type(state, dn.State))
    assert_type(game.choose("hide").state, dn.State)
    assert_type(game.happened(dn.Travelled), list[dn.Travelled])
    assert_type(positions(dn.GAME), SearchStrategy[dn.Game])
    print(game.state.heros)  # slip


def to_the_forest(t: dn.Transition[dn.Travelled]) -> bool:
    return t.event.to == "forest"


@whenever(dn.Travelled, cases={"to the forest": to_the_forest})
def travelling(t: dn.Transition[dn.Travelled]) -> None:
    assert_type(t.after, dn.State)
    assert_type(t.table_before, dn.Table)
    assert_type(t.inside(dn.Gained), list[dn.Gained])
    print(t.event.sate)  # slip


@always
def at_every_table(table: lid.Table) -> None:
    assert_type(table.state, lid.State)


def properties() -> None:
    assert_type(travelling, Property[dn.State, dn.Content, dn.Options])
    check(dn.GAME, travelling)
    check("light_in_the_dark", at_every_table)
    check(dn.GAME, at_every_table)  # slip


def of_hiding(t: dn.Transition[dn.Hid]) -> None: ...


def takes_text(text: str) -> None: ...


def darken(ctx: dn.Ctx) -> None:
    ctx.state.darkness += 1
    print(ctx.tape)  # slip


assert_type(core.Phase("darken", darken), dn.Phase)
dn.Phase("late", when=lambda ctx: assert_type(ctx.state, dn.State).darkness > 20)
core.Phase("wrong", takes_text)  # slip
lid.Phase("wrong", darken)  # slip
whenever(dn.Travelled)(of_hiding)  # slip


@frozen
class Darken(dn.Outcome):
    def apply(self, ctx: dn.Ctx, on: core.Binding) -> None:
        darken(ctx)


@frozen
class Wrong(core.Outcome):
    def apply(self, ctx: int, on: core.Binding) -> None: ...  # slip
