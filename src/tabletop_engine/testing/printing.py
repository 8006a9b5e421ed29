"""A failure as the source of a test."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import Any

from tabletop_engine.core.content.codec import plain
from tabletop_engine.core.play.placing import Placement
from tabletop_engine.core.play.rules import Rules
from tabletop_engine.core.storage.declarations import CHANGED, declaration_of
from tabletop_engine.testing.facts import source, statement
from tabletop_engine.testing.properties import Property
from tabletop_engine.testing.shrinking import Case
from tabletop_engine.testing.watching import Watcher


def scenario_source(watcher: Watcher, case: Case) -> str:
    named: list[Any] = []
    body = [_call(each, named) for each in case.placements]
    body += [statement(fact, named) for fact in case.facts]
    arguments = [_game(watcher.rules), *(["arrange"] if body else []), f"at={case.at!r}"]
    properties = [watcher.culprit] if isinstance(watcher.culprit, Property) else []
    arguments += [f"properties=[{each.name}]" for each in properties]
    lines = [_from_the_kit("scenario", properties), *_imports(named)]
    lines += ["", "def test_shrunk():"]
    if body:
        lines += ["    def arrange(state):", *(f"        {line}" for line in body), ""]
    lines.append(f"    game = scenario({', '.join([*arguments, *_options(watcher.rules)])})")
    if case.steps:
        lines.append(f"    game.follow({', '.join(repr(step.label) for step in case.steps)})")
    return "\n".join(lines)


def check_source(
    rules: Rules, properties: Iterable[Property], invariants: bool, **keywords: Any
) -> str:
    """A test that calls `check` again, with the options of `rules`."""
    properties = list(properties)
    arguments = [_game(rules), *(each.name for each in properties)]
    arguments += [f"{name}={value!r}" for name, value in keywords.items()]
    arguments += [] if invariants else ["invariants=False"]
    arguments += [each for each in _options(rules) if each.partition("=")[0] not in keywords]
    return (
        f"{_from_the_kit('check', properties)}\n\n"
        f"def test_shrunk():\n    check({', '.join(arguments)}, may_not_come_up=True)"
    )


def _from_the_kit(function: str, properties: Iterable[Property]) -> str:
    ours = [each.name for each in properties if each.check.__module__.startswith(__package__)]
    return f"from tabletop_engine.testing import {', '.join(sorted([function, *ours]))}"


def _game(rules: Rules) -> str:
    return "MY_GAME" if declaration_of(rules.spec) == CHANGED else repr(rules.spec.name)


def _options(rules: Rules) -> list[str]:
    usual = plain(rules.spec.options())
    given = [f"{k}={v!r}" for k, v in plain(rules.options).items() if v != usual[k]]
    return [*given, f"content={[pack.name for pack in rules.packs]!r}"] if rules.packs else given


def _call(placement: Placement, named: list[Any]) -> str:
    named.append(placement.helper)
    words = ["state", *(source(each, named) for each in placement.args)]
    words += [f"{name}={source(value, named)}" for name, value in placement.keywords.items()]
    return f"{placement.helper.__name__}({', '.join(words)})"


def _imports(named: Iterable[Any]) -> list[str]:
    by_module: dict[str, set[str]] = {}
    for each in named:
        by_module.setdefault(_home(each), set()).add(each.__name__)
    return [f"from {m} import {', '.join(sorted(by_module[m]))}" for m in sorted(by_module)]


def _home(thing: Any) -> str:
    """The outermost package that exports it."""
    parts = thing.__module__.split(".")
    for name in (".".join(parts[:end]) for end in range(1, len(parts))):
        package = sys.modules.get(name)
        exported = thing.__name__ in getattr(package, "__all__", ())
        if exported and getattr(package, thing.__name__) is thing:
            return name
    return str(thing.__module__)
