"""The same idea has the same name and place in every game."""

import pkgutil
import re
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import get_args

import pytest
from attrs import evolve

import tabletop_engine as tt
from tabletop_engine.testing import check
from tests.layout import imports

pytestmark = pytest.mark.parametrize("name", tt.list_games())
DOCS = Path(__file__).parents[2] / "docs" / "games"
FOLDERS = {"bot", "checks", "content", "queries", "rules", "tools", "vocabulary"}
MODULES = {
    "__init__",
    "actions",
    "aliases",
    "cards",
    "events",
    "options",
    "spec",
    "state",
    "upgrades",
}
PLACES = {
    "catalogue": "tools.catalogue.all_actions",
    "check_content": "checks.content.check_content",
    "cards": "checks.content.cards_that_fire",
    "check_options": "checks.options.check_options",
    "new_state": "state.new_state",
    "decisions": "actions.DECISIONS",
    "phases": "rules.phases.PHASES",
    "endings": "rules.endings.ENDINGS",
    "free_moves.offers": "rules.free_moves.offers",
    "free_moves.narrowing": "rules.asking.NARROWING",
    "upgrades": "upgrades.UPGRADES",
    "arranging": "checks.arranging.ARRANGING",
    "encode": "tools.observation.encode",
    "evaluate": "tools.evaluation.evaluate",
    "traits": "tools.evaluation.traits",
    "describe": "tools.display.describe",
    "draw": "tools.display.draw",
    "odds": "tools.odds.chance_of",
    "heuristic": "bot.HeuristicBot",
}


def package(name, module=""):
    return import_module(f"tabletop_engine.games.{name}.{module}".rstrip("."))


def test_each_hook_is_in_its_usual_place(name):
    has_its_own = (Path(package(name).__file__).parent / "tools" / "picture.py").exists()
    for hook, place in (PLACES | ({"draw": "tools.picture.draw"} if has_its_own else {})).items():
        module, _, attribute = place.rpartition(".")
        assert attrgetter(hook)(package(name, "spec").GAME) is getattr(
            package(name, module), attribute
        )


def test_no_name_shadows_a_module(name):
    game = package(name)
    for module in pkgutil.iter_modules(game.__path__):
        assert isinstance(getattr(game, module.name, game), ModuleType), module.name


def test_it_has_the_same_modules_and_folders_as_the_others(name):
    folder = Path(package(name).__file__).parent
    split = {"cards"} if (folder / "cards" / "__init__.py").exists() else set()
    assert {path.stem for path in folder.glob("*.py")} == MODULES - split
    found = {path.parent.name for path in [*folder.glob("*/*.py"), *folder.glob("*/*.toml")]}
    assert found == FOLDERS | split


def test_it_exports_its_own_types(name):
    game = package(name)
    for alias in ("Game", "View", "Ctx", "Position", "Table", "Phase", "Outcome"):
        assert alias in game.__all__
        assert get_args(getattr(game, alias)) == (game.State, game.Content, game.Options)


def test_only_its_declaration_knows_what_is_offered_and_when_it_is_asked(name):
    home = f"tabletop_engine.games.{name}"
    for module in ("free_moves", "asking"):
        users = {user for user, used in imports().items() if f"{home}.rules.{module}" in used}
        assert users == {f"{home}.spec"}


def test_it_plays_with_the_narrowing_switched_off(name):
    usual = package(name).GAME
    wide = evolve(usual, free_moves=evolve(usual.free_moves, narrowing=None))
    assert check(wide, games=2, max_decisions=600).decisions > 30


def test_every_action_and_event_is_exported(name):
    game = package(name)
    verbs = {type(action) for action in tt.new_game(name).catalogue} - {type(tt.PASS)}
    for kind in (*verbs, *game.GAME.events):
        assert kind.__name__ in game.__all__ and getattr(game, kind.__name__) is kind


def test_the_pages_have_the_same_headings(name):
    headings = re.findall(r"(?m)^## (.*)", (DOCS / f"{name}.md").read_text(encoding="utf-8"))
    assert headings[0] == "Options"
    assert headings[-5:] == [
        "Decisions",
        "Endings",
        "For bots and tests",
        "The heuristic",
        "Whose cards",
    ]
