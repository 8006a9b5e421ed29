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
from .checks import in_progress, invariants
from .checks.arranging import ARRANGING
from .checks.content import cards_that_fire, check_content
from .checks.options import check_options
from .checks.values import VALUES
from .options import Options
from .rules import asking, free_moves
from .rules.endings import ENDINGS
from .rules.phases import PHASES
from .state import State, new_state
from .tools.catalogue import all_actions
from .tools.display import describe, draw
from .tools.evaluation import PLANNING, evaluate, traits
from .tools.observation import encode
from .tools.odds import chance_of
from .tools.words import WORDS
from .upgrades import UPGRADES
from .vocabulary import conditions, costs
from .vocabulary.effects import OUTCOMES

_MIXED_DECK = (
    "charge", "sprint", "hard_ride", "oath_of_valor", "oath_of_purging",
    "miracle", "sanctuary", "intercession", "calm", "oath_of_defense",
)  # fmt: skip

GAME: GameSpec[State, Content, Options] = GameSpec(
    name="darkest_night",
    title="Darkest Night",
    # The box: content/*.toml and the ledger are found in this folder.
    folder=Path(__file__).parent,
    content=Content,
    box={
        "locations": 7,
        "heroes": 9,
        "powers": 90,
        "artifacts": 6,
        "events": 34,
        "map_cards": 20,
        "blights": 42,
        "items": 29,
    },
    check_content=check_content,
    # The ways to play.
    options=Options,
    check_options=check_options,
    variants=(
        {},
        {"expert_mode": True, "players": 1},
        {"necromancer_player": True},
        {"fifth_hero": True},
        {"custom_decks": {"knight": _MIXED_DECK}, "heroes": ["knight"]},
        {"expert_mode": True, "necromancer_player": True, "fifth_hero": True, "players": 6},
    ),
    cooperative=lambda options: not options.necromancer_player,
    # The rules.
    new_state=new_state,
    phases=PHASES,
    free_moves=FreeMoves(
        offers=free_moves.offers,
        could_ride_along=free_moves.could_ride_along,
        narrowing=asking.NARROWING,
        kind_at=free_moves.kind_at,
        pass_first=True,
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
    ),
    # For tests.
    invariants=invariants_in(invariants, in_progress),
    check_caches=invariants.check_caches,
    arranging=ARRANGING,
    cards=cards_that_fire,
    values=VALUES,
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
