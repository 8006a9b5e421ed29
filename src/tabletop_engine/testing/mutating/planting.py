"""Changing rule code in memory. No file is written, and all who hold a function see the change."""

from __future__ import annotations

import ast
import gc
import sys
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import cache
from importlib import import_module
from types import CodeType, FunctionType, ModuleType
from typing import Any, Final

from tabletop_engine.core.base.errors import SetupError
from tabletop_engine.core.content.loading import forget_content
from tabletop_engine.core.play.rules import forget_rules
from tabletop_engine.testing.mutating.faults import Fault, Site, parsed
from tabletop_engine.testing.rule_code import home_of, is_source

_CACHED: Final = type(cache(print))
_PROBE: Final = "__tabletop_reached__"


def planted(fault: Fault) -> AbstractContextManager[None]:
    """`with planted(fault):` plays with one of `mutate`'s faults, as when writing a test for it."""
    return planted_among(fault, None)


@contextmanager
def planted_among(fault: Fault, functions: list[FunctionType] | None) -> Iterator[None]:
    """Like `planted`, given the `live_functions` of its file if they are known."""
    module = import_module(fault.module)
    tree, sites = parsed(module)
    if fault.number >= len(sites) or sites[fault.number].node.lineno != fault.line:
        raise SetupError(f"{fault.file} has changed since this fault was found.")
    site = sites[fault.number]
    with _recompiled(module, tree, {site.node: lambda node: _keeping_names(site)}, functions):
        yield


@contextmanager
def probed(faults: Iterable[Fault], reached: Callable[[Fault], None]) -> Iterator[None]:
    """Call `reached` whenever the code of one of `faults` runs. Play does not change."""
    by_module: dict[str, list[Fault]] = {}
    for fault in faults:
        by_module.setdefault(fault.module, []).append(fault)
    with ExitStack() as stack:
        for name, found in by_module.items():
            module = import_module(name)
            tree, sites = parsed(module)
            by_node: dict[ast.AST, list[int]] = {}
            for place, fault in enumerate(found):
                by_node.setdefault(sites[fault.number].node, []).append(place)
            setattr(module, _PROBE, _probe(found, reached))
            stack.callback(delattr, module, _PROBE)
            edits = {node: _with_probe(places) for node, places in by_node.items()}
            stack.enter_context(_recompiled(module, tree, edits))
        yield


def _probe(faults: list[Fault], reached: Callable[[Fault], None]) -> Callable[..., None]:
    def probe(*places: int) -> None:
        for place in places:
            reached(faults[place])

    return probe


def _with_probe(places: list[int]) -> Callable[[Any], Any]:
    call = ast.Call(ast.Name(_PROBE, ast.Load()), [*map(ast.Constant, places)], [])
    return lambda node: (
        [ast.copy_location(ast.Expr(call), node), node]
        if isinstance(node, ast.stmt)
        else ast.BoolOp(ast.Or(), [call, node])
    )


def _keeping_names(site: Site) -> Any:
    """The new node, with the old one's names in dead code: a closure must keep its variables."""
    found = [each for each in ast.walk(site.node) if isinstance(each, ast.Name)]
    bound = {each.id for each in found if isinstance(each.ctx, ast.Store)}
    kept = sorted({each.id for each in found} - bound)
    names = ast.Tuple([ast.Name(name, ast.Load()) for name in kept], ast.Load())
    if isinstance(site.new, ast.stmt):
        return ast.If(ast.Constant(True), [site.new], [ast.Expr(names)])
    return ast.IfExp(ast.Constant(True), site.new, names)


class _Editor(ast.NodeTransformer):
    def __init__(self, edits: Mapping[ast.AST, Callable[[Any], Any]]) -> None:
        self._edits = edits

    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        if node not in self._edits:
            return node
        new = self._edits[node](node)
        return new if isinstance(new, list) else ast.copy_location(new, node)


@contextmanager
def _recompiled(
    module: ModuleType,
    tree: ast.Module,
    edits: Mapping[ast.AST, Callable[[Any], Any]],
    functions: list[FunctionType] | None = None,
) -> Iterator[None]:
    """Give each live function of `module` the code that it has in the edited tree."""
    file = module.__file__ or ""
    old = _codes(compile(tree, file, "exec", dont_inherit=True))
    edited = ast.fix_missing_locations(_Editor(edits).visit(tree))
    new = _codes(compile(edited, file, "exec", dont_inherit=True))
    live = {
        each: each.__code__
        for each in functions or live_functions([file])
        if each.__code__.co_filename == file
    }
    try:
        for function, code in live.items():
            key = code.co_qualname, code.co_firstlineno
            was, now = old.get(key, []), new.get(key, [])
            if len(was) == len(now) and (len(was) == 1 or code in was):
                function.__code__ = now[was.index(code) if code in was else 0]
        _forget_results(module)
        yield
    finally:
        for function, code in live.items():
            function.__code__ = code
        _forget_results(module)


def live_functions(files: Container[str]) -> list[FunctionType]:
    """Every function that exists now and was written in one of these files."""
    gc.unfreeze()  # what is frozen is not listed
    return [
        each
        for each in gc.get_objects()
        if type(each) is FunctionType and each.__code__.co_filename in files
    ]


def _codes(outermost: CodeType) -> dict[tuple[str, int], list[CodeType]]:
    found: dict[tuple[str, int], list[CodeType]] = {}
    waiting = [outermost]
    while waiting:
        code = waiting.pop()
        found.setdefault((code.co_qualname, code.co_firstlineno), []).append(code)
        waiting += [each for each in code.co_consts if isinstance(each, CodeType)]
    return found


def _forget_results(changed: ModuleType) -> None:
    """What rule code worked out before a change must not outlive it."""
    loaded = [each for each in list(sys.modules.values()) if is_source(each)]
    for each in caches_of(each for each in loaded if home_of(each) == home_of(changed)):
        each.cache_clear()
    forget_content()
    forget_rules()


def caches_of(modules: Iterable[ModuleType]) -> list[Any]:
    """The functions of these modules that remember their results."""
    found = [(each, module.__name__) for module in modules for each in vars(module).values()]
    return [each for each, name in found if type(each) is _CACHED and each.__module__ == name]
