"""The declaration of the game. Read it first, then `state.py` and `rules/phases.py`."""

from pathlib import Path

from tabletop_engine.core import Event, FreeMoves, GameSpec, Scope, defined_in, invariants_in

from . import events, state
from .actions import DECISIONS
from .bot import HeuristicBot
from .cards import Content, Goal, ItemEffect
from .checks import invariants
from .checks.arranging import ARRANGING
from .checks.content import cards_that_fire, check_content
from .checks.options import check_options
from .options import Options
from .rules import asking, free_moves
from .rules.combat import CombatRound
from .rules.endings import ENDINGS
from .rules.enemy_phase import NextEnemy
from .rules.hero_phase import Moving
from .rules.phases import COMBAT, PHASES
from .state import State, new_state
from .tools.catalogue import all_actions
from .tools.display import describe, draw
from .tools.evaluation import PLANNING, evaluate, traits
from .tools.observation import encode
from .tools.odds import chance_of
from .tools.words import WORDS
from .upgrades import UPGRADES
from .vocabulary import effects, goals

GAME: GameSpec[State, Content, Options] = GameSpec(
    name="light_in_the_dark",
    title="Light in the Dark",
    # The box: content/*.toml and the ledger are found in this folder.
    folder=Path(__file__).parent,
    content=Content,
    box={
        "terrain": 18,
        "heroes": 4,
        "bosses": 4,
        "quests": 9,
        "items": 17,
        "enemies": 10,
        "tokens": 34,
    },
    check_content=check_content,
    # The ways to play.
    options=Options,
    check_options=check_options,
    variants=(
        {},
        {"choose_your_destiny": True, "players": 1},
        {"campaign": True},
        {"hero": "apothecary", "quests": ["clear_the_roads", "spreading_sickness", "last_light"]},
    ),
    cooperative=lambda options: True,
    # The rules.
    new_state=new_state,
    phases=PHASES,
    subroutines=(COMBAT,),
    free_moves=FreeMoves(
        offers=free_moves.offers,
        could_ride_along=free_moves.holds_an_item,
        narrowing=asking.NARROWING,
    ),
    decisions=DECISIONS,
    endings=ENDINGS,
    upgrades=UPGRADES,
    events=defined_in(Event, events),
    # Every record that a card or a save may name.
    vocabulary=(
        Moving,
        NextEnemy,
        CombatRound,
        *defined_in(Scope, state),
        *defined_in(ItemEffect, effects),
        *defined_in(Goal, goals),
    ),
    # For tests.
    invariants=invariants_in(invariants),
    check_caches=invariants.check_caches,
    arranging=ARRANGING,
    cards=cards_that_fire,
    # For bots and people.
    catalogue=all_actions,
    encode=encode,
    version=1,
    evaluate=evaluate,
    heuristic=HeuristicBot,
    planning=PLANNING,
    odds=chance_of,
    traits=traits,
    words=WORDS,
    describe=describe,
    draw=draw,
)
