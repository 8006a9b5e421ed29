"""What can be seen in the source of what rule code owes: to depend on state and answers alone."""

import ast
from collections.abc import Iterable, Iterator
from pathlib import Path

_UNREPEATABLE = ("random", "secrets", "time", "uuid")
_CONTEXT_MANAGERS = ("scope", "event")


def lint_rules(files: Iterable[Path]) -> Iterator[str]:
    for path in sorted(files):
        for node in ast.walk(ast.parse(path.read_bytes(), str(path))):
            if fault := _fault(node):
                line = getattr(getattr(node, "iter", node), "lineno", 0)
                yield f"{path.name}:{line}: {fault}"


def _fault(node: ast.AST) -> str:
    match node:
        case ast.Global():
            return "module state"
        case ast.Import(names) if any(alias.name in _UNREPEATABLE for alias in names):
            return "chance must come from ctx"
        case ast.ImportFrom(module, level=0) if module in _UNREPEATABLE:
            return "chance must come from ctx"
        case ast.For(iter=items) | ast.comprehension(iter=items) if _is_set(items):
            return "the order of a set differs between processes"
        case ast.Try(body) if _uses_ctx(body):
            return "try around rule code: a pause passes through it"
        case ast.With(items, body) if _uses_ctx(body):
            for item in items:
                call = item.context_expr
                if getattr(getattr(call, "func", None), "attr", "") not in _CONTEXT_MANAGERS:
                    return "with around rule code, other than ctx.scope or ctx.event"
    return ""


def _is_set(node: ast.expr) -> bool:
    called = getattr(getattr(node, "func", None), "id", "")
    return isinstance(node, (ast.Set, ast.SetComp)) or called in ("set", "frozenset")


def _uses_ctx(body: list[ast.stmt]) -> bool:
    return any(getattr(node, "id", "") == "ctx" for line in body for node in ast.walk(line))
