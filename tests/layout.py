"""The package's modules and what each imports when it runs, read from the source."""

import ast
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parent.parent


def modules():
    """Each module's file. The games are read where they are, so the link is not needed."""
    found = {}
    for package, folder in (("", ROOT / "src"), ("tabletop_engine.games.", ROOT / "games")):
        for path in folder.rglob("*.py"):
            parts = path.relative_to(folder).with_suffix("").parts
            name = package + ".".join(part for part in parts if part != "__init__")
            found[name.rstrip(".")] = path
    return found


def _statements(node):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, (ast.Import, ast.ImportFrom)):
            yield child
        elif not (isinstance(child, ast.If) and ast.unparse(child.test) == "TYPE_CHECKING"):
            yield from _statements(child)


@cache
def imports():
    files, found = modules(), {}
    for name, path in files.items():
        package, used = name if path.stem == "__init__" else name.rpartition(".")[0], set()
        for node in _statements(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                used |= {alias.name for alias in node.names}
                continue
            source = resolve_name("." * node.level + (node.module or ""), package)
            inner = [f"{source}.{alias.name}" for alias in node.names]
            used |= {each if each in files else source for each in inner}
        found[name] = used & files.keys()
    return found
