"""The declaration of the game. Read it first, then `state.py` and `rules/phases.py`."""

from pathlib import Path

from tabletop_engine.core import (
    Condition,
    Cost,
    Effect,
    Event,
    FreeMoves,
    GameSpec,
    defined_in,
    invariants_in,
)

from . import events
from .actions import DECISIONS
from .bot import HeuristicBot
from .cards import Content
from .checks import advanced_invariants, invariants, record_invariants
from .checks.arranging import ARRANGING
from .checks.caches import check_caches
from .checks.content import cards_that_fire, check_content
from .checks.meanings import VALUES
from .checks.options import check_options
from .options import Options
from .rules import asking, free_moves, moments
from .rules.accursed import creation, preparation, turn
from .rules.campaign import days, settlements, shopping
from .rules.dungeon import events_stage
from .rules.endings import ENDINGS
from .rules.monsters import commands, special_attacks
from .rules.monsters import turn as monster_turn
from .rules.phases import PHASES
from .state import State, new_state
from .tools.catalogue import all_actions
from .tools.display import describe
from .tools.evaluation import PLANNING, evaluate, traits
from .tools.observation import encode
from .tools.odds import chance_of
from .tools.picture import draw
from .tools.words import WORDS
from .upgrades import UPGRADES, Uncorrected
from .vocabulary import conditions, costs, objectives
from .vocabulary.effects import OUTCOMES

GAME: GameSpec[State, Content, Options] = GameSpec(
    name="darklight",
    title="Darklight: Memento Mori",
    # The box: content/*.toml and the ledger are found in this folder.
    folder=Path(__file__).parent,
    content=Content,
    box={
        "accursed": 4,
        "spells": 20,
        "miracles": 20,
        "monsters": 19,
        "encounters": 23,
        "bosses": 13,
        "dungeon": 28,
        "journeys": 40,
        "consumables": 5,
        "quests": 37,
    },
    check_content=check_content,
    # The ways to play.
    options=Options,
    check_options=check_options,
    variants=(
        {},
        {"players": 1, "quest": "random"},
        {
            "players": 2,
            "quest": "random",
            "fair_and_square": True,
            "need_or_greed": True,
            "hard_mode": True,
        },
        {
            "players": 3,
            "quest": "random",
            "possessed_chests": True,
            "environment_cards": True,
            "blank_cards": True,
        },
        {
            "players": 2,
            "campaign": True,
            "campaign_length": 2,
            "quest": "random",
            "variable_exchange": True,
            "random_special_locations": True,
        },
        {"players": 2, "campaign": True, "narrative": True},
        {
            "players": 2,
            "dark_master": True,
            "custom_dungeon": "the_cellar",
            "abilities": True,
            "ability_stamina": True,
            "passage_of_time": True,
            "dm_playing_order": True,
        },
        {
            "players": 2,
            "dark_master": True,
            "quest": "random",
            "dm_darkness": True,
            "dm_exploration": True,
            "dm_events": True,
        },
        {
            "players": 2,
            "dark_master": True,
            "campaign": True,
            "campaign_length": 2,
            "total_control": True,
            "screen": ["decks", "darkness", "journey", "dread"],
            "mortality": True,
            "common_items": True,
            "starting_budget": True,
        },
    ),
    cooperative=lambda options: not options.dark_master,
    referees=lambda options: range(options.players, options.seats),
    # The rules.
    new_state=new_state,
    phases=PHASES,
    free_moves=FreeMoves(
        offers=free_moves.offers,
        could_ride_along=free_moves.has_the_means,
        narrowing=asking.NARROWING,
        kind_at=free_moves.kind_at,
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
        *(task for task in defined_in(Condition, objectives) if task is not objectives.Task),
        *defined_in(Effect, creation, preparation, turn, events_stage, moments),
        *defined_in(Effect, monster_turn, special_attacks, commands),
        *defined_in(Effect, days, settlements, shopping),
        Uncorrected,
    ),
    values=VALUES,
    # For tests.
    invariants=invariants_in(record_invariants, invariants, advanced_invariants),
    check_caches=check_caches,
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
