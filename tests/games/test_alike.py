"""The same idea has the same name and place in every game."""

import ast
import pkgutil
import re
from importlib import import_module
from importlib.util import resolve_name
from pathlib import Path
from types import ModuleType

import pytest

import tabletop_engine as tt

pytestmark = pytest.mark.parametrize("name", tt.list_games())
DOCS = Path(__file__).parents[2] / "docs" / "games"
PLACES = {
    "catalogue": "catalogue.all_actions",
    "check_content": "checks.check_content",
    "cards": "checks.cards_that_fire",
    "check_options": "options.check_options",
    "new_state": "state.new_state",
    "decisions": "actions.DECISIONS",
    "endings": "endings.ENDINGS",
    "arranging": "arranging.ARRANGING",
    "encode": "observation.encode",
    "evaluate": "evaluation.evaluate",
    "traits": "evaluation.traits",
    "describe": "display.describe",
    "draw": "display.draw",
    "odds": "odds.chance_of",
    "heuristic": "bot.HeuristicBot",
}


def package(name, module=""):
    return import_module(f"tabletop_engine.games.{name}.{module}".rstrip("."))


def test_each_hook_is_in_its_usual_place(name):
    for hook, place in PLACES.items():
        module, attribute = place.split(".")
        assert getattr(package(name).GAME, hook) is getattr(package(name, module), attribute)


def test_no_name_shadows_a_module(name):
    game = package(name)
    for module in pkgutil.iter_modules(game.__path__):
        assert isinstance(getattr(game, module.name, game), ModuleType), module.name


def test_the_heuristic_bot_uses_only_what_its_game_exports(name):
    game = package(name)
    folder, private = Path(game.__file__).parent, []
    for path in [*folder.glob("bot.py"), *folder.glob("bot/*.py")]:
        parent = game.__name__ + (".bot" if path.parent.name == "bot" else "")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                source = resolve_name("." * node.level + (node.module or ""), parent)
                module = source.removeprefix(game.__name__).lstrip(".").partition(".")[0]
                for alias in node.names if module not in ("bot", *game.__all__) else ():
                    if alias.name == "actions":  # every action is exported, as the next test shows
                        continue
                    if alias.name not in game.__all__:
                        private.append(f"{module}.{alias.name}")
    assert not private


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
        "Win rates",
        "Whose cards",
    ]
