"""The declaration of the game. Read it first, then `state.py` and `rules/phases.py`."""

from pathlib import Path

from tabletop_engine.core import (
    Condition,
    Cost,
    Event,
    FreeMoves,
    GameSpec,
    Scope,
    defined_in,
    invariants_in,
)

from . import events, state
from .actions import DECISIONS
from .bot import HeuristicBot
from .cards import Content
from .checks import invariants, invariants_in_progress, invariants_of_guardians
from .checks.arranging import ARRANGING
from .checks.content import cards_that_fire, check_content
from .checks.options import check_options
from .options import Options
from .rules import asking, free_moves
from .rules.darkness.activation import CreatureActs
from .rules.endings import ENDINGS
from .rules.phases import PHASES, Upkeep
from .rules.setup import TakeSeat
from .rules.turn import TakeAction
from .state import State, new_state
from .tools.catalogue import all_actions
from .tools.display import describe, draw
from .tools.evaluation import PLANNING, evaluate, traits
from .tools.observation import encode
from .tools.odds import chance_of
from .tools.words import WORDS
from .upgrades import UPGRADES, Uncorrected
from .vocabulary import conditions, costs
from .vocabulary.effects import OUTCOMES

GAME: GameSpec[State, Content, Options] = GameSpec(
    name="darkest_doom",
    title="Darkest Doom",
    # The box: content/*.toml and the ledger are found in this folder.
    folder=Path(__file__).parent,
    content=Content,
    box={
        "guardians": 4,
        "equipment": 40,
        "traps": 40,
        "encounters": 40,
        "spells": 40,
        "quests": 50,
        "contamination": 40,
        "achievements": 40,
        "creature_attacks": 60,
        "events": 13,
        "map_events": 9,
        "targets": 8,
        "bot_cards": 32,
        "wanted": 30,
        "spectre": 1,
    },
    check_content=check_content,
    # The ways to play.
    options=Options,
    check_options=check_options,
    variants=(
        {},
        {"players": 3, "face_up_decks": False},
        {"players": 2, "guardians": ["korvin"], "colours": ["orange", "grey"]},
        {"players": 1},
        {"bot_guardians": 2},
        {"bot_guardians": 1},
    ),
    cooperative=lambda options: options.seats == 1,
    # The rules.
    new_state=new_state,
    phases=PHASES,
    free_moves=FreeMoves(
        offers=free_moves.offers,
        is_secret=free_moves.is_secret,
        narrowing=asking.NARROWING,
    ),
    decisions=DECISIONS,
    endings=ENDINGS,
    upgrades=UPGRADES,
    events=defined_in(Event, events),
    # Every record that a card or a save may name.
    vocabulary=(
        *OUTCOMES,
        *defined_in(Condition, conditions),
        *defined_in(Cost, costs),
        *defined_in(Scope, state),
        TakeSeat,
        Upkeep,
        TakeAction,
        CreatureActs,
        Uncorrected,
    ),
    values={
        "creature_attacks": "The attacks on a Creature's line of its Creature Attack card.",
        "creature_harm_supply": "The Harm supply on that line. It stays at 1 or more.",
        "battle_dice": "The dice that a player rolls in battle: Melee, and any that cards add.",
        "ambush_dice": "The dice of an Ambush check: one more than its difficulty.",
    },
    # For tests.
    invariants=invariants_in(invariants_of_guardians, invariants, invariants_in_progress),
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
