"""Two Guardians who do nothing but battle, with hidden Spells on both sides."""

from pathlib import Path

from tabletop_engine.core import Deck, GameSpec, Phase, Zone, only
from tabletop_engine.games import darkest_doom
from tabletop_engine.games.darkest_doom.actions import Crimsonfate, Play
from tabletop_engine.games.darkest_doom.battle import battle
from tabletop_engine.games.darkest_doom.cards import CRIMSONFATE, Content
from tabletop_engine.games.darkest_doom.effects import AddSymbols, Mana
from tabletop_engine.games.darkest_doom.state import Battle, Guardian, State
from tabletop_engine.testing import check_game


def draw_and_battle(ctx):
    guardians = ctx.state.guardians
    for guardian in guardians:
        guardian.mana = guardian.witchcraft
        while len(guardian.hand) < 3:
            ctx.state.spells.deal(ctx, guardian.hand)
    battle(ctx, *guardians)
    if not all(guardian.harm_supply for guardian in guardians):
        ctx.end("death", [guardian.seat for guardian in guardians if guardian.harm_supply])


DUEL = GameSpec(
    name="duel",
    title="Duel",
    folder=Path(darkest_doom.__file__).parent,
    content=Content,
    seats=lambda options: 2,
    new_state=lambda content, options: State(
        guardians=[Guardian(seat, Zone(only(seat))) for seat in (0, 1)],
        spells=Deck.of("spells", content.faces),
    ),
    phases=[Phase("battle", draw_and_battle, repeats=True)],
    decisions={"before_roll": "Play a Spell?", "after_roll": "Play a Spell, or change a die?"},
    endings={"death": "A Guardian dies."},
    catalogue=lambda content, options: [
        *map(Play, content.faces),
        *(Crimsonfate(card, face) for card in content.faces for face in CRIMSONFATE.faces),
    ],
    vocabulary=(Mana, AddSymbols, Battle),
    encode=lambda view, features: features.counts(
        "hand", view.state.guardians[view.seat].hand, view.content.faces
    ),
    evaluate=lambda at: [guardian.harm_supply / 4 for guardian in at.state.guardians],
)


def test_a_battle_with_spells_on_both_sides_keeps_the_contract():
    coverage = check_game(DUEL, games=12)
    assert coverage.cards["reaper"] and coverage.cards["black_feathers"]
    assert not coverage.skipped
