"""The small faults that a careless edit could leave in rule code."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from inspect import unwrap
from pathlib import Path
from types import ModuleType
from typing import Any, Final, NamedTuple

from attrs import astuple, field, frozen

from tabletop_engine.core.base.errors import SetupError, brief, suggestion
from tabletop_engine.core.play.spec import GameSpec
from tabletop_engine.testing.rule_code import is_source, rule_modules

_OPPOSITES: Final[list[tuple[Any, Any]]] = [
    (ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.Is, ast.IsNot),
    (ast.In, ast.NotIn), (ast.Add, ast.Sub),
]  # fmt: skip
_SWAPS: Final = dict([*_OPPOSITES, *((b, a) for a, b in _OPPOSITES)])
_NOT_RULES: Final = (ast.Assert, ast.Raise, ast.pattern, ast.arguments)
_WORDING: Final = ("text", "words", "__str__", "__repr__")


@frozen
class Fault:
    """One small change to a game's rule code and, once it has been tried, what came of it."""

    file: str
    line: int
    function: str
    change: str
    """Such as "a < b  ->  a <= b"."""
    module: str = field(repr=False)
    number: int = field(repr=False)
    """Its place among the faults of that module."""
    reached: bool = False
    """Whether any game or test ran the code that it changes."""
    caught_by: str = ""
    """The first line of the failure. Empty if it survived."""
    test: str = field(default="", repr=False)
    """The test that `check` prints for it, if `mutate` was told to `shrink`."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.function}: {self.change}"


class Site(NamedTuple):
    """A fault as a change of a syntax tree."""

    function: str
    node: ast.expr | ast.stmt
    new: ast.expr | ast.stmt


def parsed(module: ModuleType) -> tuple[ast.Module, list[Site]]:
    """A module's tree and its faults, always in the same order."""
    tree = ast.parse(Path(module.__file__ or "").read_bytes())
    return tree, list(_sites(tree, "", False))


def _sites(node: ast.AST, scope: str, in_function: bool) -> Iterator[Site]:
    if isinstance(node, _NOT_RULES) or getattr(node, "name", "") in _WORDING:
        return
    if in_function and isinstance(node, (ast.expr, ast.stmt)):
        yield from (Site(scope, node, new) for new in _changes(node))
    inside: Iterable[ast.AST] = ast.iter_child_nodes(node)
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        scope, inside = f"{scope}.{node.name}".lstrip("."), node.body
    elif isinstance(node, ast.Lambda):
        scope = scope or "<lambda>"
    for child in inside:
        yield from _sites(
            child, scope, in_function or isinstance(node, (ast.FunctionDef, ast.Lambda))
        )


def _changes(node: ast.expr | ast.stmt) -> Iterator[Any]:
    match node:
        case ast.Compare(left, ops, right):
            for place, op in enumerate(ops):
                yield ast.Compare(
                    left, [*ops[:place], _SWAPS[type(op)](), *ops[place + 1 :]], right
                )
        case ast.BinOp(op=op) | ast.AugAssign(op=op) if type(op) in _SWAPS and _is_sum(node):
            swapped = copy(node)
            swapped.op = _SWAPS[type(op)]()
            yield swapped
        case ast.UnaryOp(ast.USub() | ast.Not(), operand):
            yield operand
        case ast.BoolOp(op, values):
            for place, dropped in enumerate(values):
                rest = [*values[:place], *values[place + 1 :]]
                if not _names_a_value(dropped):
                    yield ast.BoolOp(op, rest) if rest[1:] else rest[0]
    if _can_be_dropped(node) and not _names_a_value(node):
        yield ast.Pass()


def _is_sum(node: ast.BinOp | ast.AugAssign) -> bool:
    """Joining lists or text is not: with a minus it would only crash."""
    sides = (node.left, node.right) if isinstance(node, ast.BinOp) else (node.value,)
    joined = (ast.List, ast.Tuple, ast.ListComp, ast.JoinedStr)
    return not any(isinstance(side, joined) for side in sides)


def _can_be_dropped(node: ast.AST) -> bool:
    match node:
        case ast.Expr(ast.Call(function)):
            return getattr(function, "attr", "") != "emit"
        case ast.Assign(targets):  # without a local, the next line would only crash
            written = [each for target in targets for each in ast.walk(target)]
            return not any(isinstance(each, ast.Name) and _is_store(each) for each in written)
    return isinstance(node, ast.AugAssign)


def _is_store(name: ast.Name) -> bool:
    return isinstance(name.ctx, ast.Store)


def _names_a_value(node: ast.AST) -> bool:
    return any(isinstance(each, ast.NamedExpr) for each in ast.walk(node))


def faults_of(spec: GameSpec, within: Sequence[Any] = ()) -> list[Fault]:
    """Every fault in a game's rule code, or `within` these modules and functions."""
    wanted = [_dotted(each) for each in within]
    modules = {each.__name__: each for each in rule_modules(spec)}
    for each in within:
        if not isinstance(each, str):
            home = each if isinstance(each, ModuleType) else sys.modules[unwrap(each).__module__]
            if not is_source(home):
                raise SetupError(f"{home.__name__} has no Python source to plant faults in.")
            modules[home.__name__] = home
    faults = [fault for module in modules.values() for fault in _faults_in(module)]
    if not wanted:
        tools = tuple(_tools_of(spec))
        return [fault for fault in faults if not _path(fault).startswith(tools)]
    for name in wanted:
        if not any(name in _path(fault) for fault in faults):
            known = {part for fault in faults for part in _path(fault).split(".")}
            hint = suggestion(name.strip(".").rpartition(".")[2], sorted(known))
            raise SetupError(
                f"No rule code to change in {spec.name} is named {name[1:-1]!r}. {hint}".strip()
            )
    return [fault for fault in faults if any(name in _path(fault) for name in wanted)]


def those_listed(faults: Sequence[Fault], report: str) -> list[Fault]:
    """The faults that an earlier report names. Their lines may have moved since."""
    text = "".join(report.split())  # a terminal folds long lines
    listed = [f for f in faults if "".join(f":{f.function}:{f.change}".split()) in text]
    if not listed:
        raise SetupError("That report lists none of the faults that these rules can have.")
    return listed


def _faults_in(module: ModuleType) -> Iterator[Fault]:
    for number, (function, node, new) in enumerate(parsed(module)[1]):
        change = f"{ast.unparse(node)}  ->  {ast.unparse(new)}"
        yield Fault(module.__file__ or "", node.lineno, function, change, module.__name__, number)


def _path(fault: Fault) -> str:
    return f".{fault.module}.{fault.function}."


def _dotted(thing: Any) -> str:
    """With a dot at each end, so that it matches whole names only."""
    if isinstance(thing, (str, ModuleType)):
        return f".{getattr(thing, '__name__', thing)}."
    if not hasattr(thing, "__qualname__"):
        raise SetupError(f"within takes modules, functions and their names, not {brief(thing)}.")
    return f".{thing.__module__}.{thing.__qualname__.replace('.<locals>', '')}."


def _tools_of(spec: GameSpec) -> Iterator[str]:
    """What a module of rules may also hold, and is no rule."""
    tools: list[Any] = [
        spec.encode,
        spec.evaluate,
        spec.describe,
        spec.draw,
        spec.odds,
        spec.traits,
    ]
    tools += [spec.catalogue, spec.check_content, spec.check_options, spec.check_caches]
    tools += [spec.cards, spec.heuristic, *(each.check for each in spec.invariants)]
    tools += astuple(spec.arranging, recurse=False) if spec.arranging else ()
    return (_dotted(each) for each in tools if getattr(each, "__name__", "<lambda>") != "<lambda>")
