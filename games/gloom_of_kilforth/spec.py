"""The declaration of the game. Read it first, then `state.py` and `rules/phases.py`."""

from pathlib import Path

from tabletop_engine.core import (
    Condition,
    Cost,
    Effect,
    Event,
    FreeMoves,
    GameSpec,
    Scope,
    defined_in,
    invariants_in,
)

from . import events, state, upgrades
from .actions import DECISIONS
from .bot import HeuristicBot
from .cards import Content
from .checks import invariants, invariants_in_progress, invariants_of_heroes
from .checks.arranging import ARRANGING
from .checks.content import cards_that_fire, check_content
from .checks.options import check_options
from .options import Options
from .rules import action_step, asking, engagement, free_moves
from .rules.endings import ENDINGS
from .rules.phases import PHASES
from .state import State, new_state
from .tools.catalogue import all_actions
from .tools.display import describe, draw
from .tools.evaluation import PLANNING, evaluate, traits
from .tools.observation import encode
from .tools.odds import chance_of
from .tools.words import WORDS
from .vocabulary import conditions, costs
from .vocabulary.effects import OUTCOMES

GAME: GameSpec[State, Content, Options] = GameSpec(
    name="gloom_of_kilforth",
    title="Gloom of Kilforth",
    # The box: content/*.toml and the ledger are found in this folder.
    folder=Path(__file__).parent,
    content=Content,
    box={
        "locations": 25,
        "races": 8,
        "classes": 8,
        "skills": 32,
        "sagas": 8,
        "finales": 8,
        "totems": 8,
        "encounters": 82,
        "rewards": 74,
        "nights": 25,
        "ancients": 4,
        "ancient_abilities": 4,
        "plots": 24,
        "loot": 82,
    },
    check_content=check_content,
    # The ways to play.
    options=Options,
    check_options=check_options,
    variants=(
        {},
        {
            "players": 2,
            "mode": "solo",
            "first_game": True,
            "easy_tests": True,
            "gather_for_finale": True,
        },
        {"players": 3, "early_gloom": True, "random_ancient_abilities": True, "random_races": True},
        {"players": 4, "scaled_chapter_cost": True, "random_classes": True},
        {"players": 2, "mode": "competitive"},
        {"players": 3, "mode": "competitive", "auto_evade": True, "random_sagas": True},
        {"players": 4, "mode": "competitive", "easy_tests": True},
    ),
    cooperative=lambda options: not options.competitive,
    # The rules.
    new_state=new_state,
    phases=PHASES,
    free_moves=FreeMoves(
        offers=free_moves.offers,
        narrowing=asking.NARROWING,
        kind_at=free_moves.kind_at,
    ),
    decisions=DECISIONS,
    endings=ENDINGS,
    upgrades=upgrades.UPGRADES,
    events=defined_in(Event, events),
    # Every record that a card or a save may name.
    vocabulary=(
        *OUTCOMES,
        *defined_in(Condition, conditions),
        *defined_in(Cost, costs),
        *defined_in(Effect, action_step, engagement, upgrades),
        *defined_in(Scope, state),
    ),
    values={
        "fight": "A hero's Fight.",
        "study": "A hero's Study, which also decides which Spells they can use.",
        "sneak": "A hero's Sneak.",
        "influence": "A hero's Influence.",
        "dice": "The dice of any Test of a hero's, before Surprise and Team dice.",
        "battle_dice": "The dice of a hero's Test in a battle, after `dice`.",
        "foe_dice": "The dice that a foe rolls against the hero, before Surprise.",
        "foe_health": "A foe's maximum health as a battle starts. It stays at 1 or more.",
        "foe_sneak": "The successes that the hero needs to evade a foe.",
        "foe_surprise": "Above 0, the foe has Surprise. It starts at 1 for one drawn in this turn.",
        "target": "The successes that a Confront needs. It stays at 1 or more.",
        "gloom_loss": "The HP that a hero loses at Night on a gloom location.",
        "rest_healing": "The HP that a Rest heals, which start at 1.",
        "market_anywhere": "Above 0, the hero may take the Market Action outside Sprawl City.",
    },
    # For tests.
    invariants=invariants_in(invariants, invariants_of_heroes, invariants_in_progress),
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
