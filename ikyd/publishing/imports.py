"""This module follows the imports in our code, to find which of its modules a page can reach."""

import ast
from collections.abc import Iterator, Mapping

_ENTRY = "ikyd.screens.published.serving"
# Only a teacher's work calls the functions that import these: typesetting TeX, saving a file, and reading a
# pasted puzzle.
_FOR_TEACHERS = (
    "ikyd.common.tex.engine.",
    "ikyd.files.toml.",
    "ikyd.english.grids.reading.",
    "ikyd.teaching.pasting.",
)


def _imports(node: ast.AST, *, is_late: bool = False) -> Iterator[tuple[str, bool]]:
    """Yields each dotted name that is imported within a node, and whether that waits for a call."""
    if isinstance(node, ast.Import):
        for alias in node.names:
            yield alias.name, is_late
    elif isinstance(node, ast.ImportFrom):
        for alias in node.names:
            yield f"{node.module}.{alias.name}", is_late
    elif isinstance(node, ast.If) and ast.unparse(node.test).removeprefix("_typing.") == "TYPE_CHECKING":
        for statement in node.orelse:
            yield from _imports(statement, is_late=is_late)
    elif not isinstance(node, ast.expr):
        is_late = is_late or isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        for child in ast.iter_child_nodes(node):
            yield from _imports(child, is_late=is_late)


def reached(sources: Mapping[str, bytes]) -> set[str]:
    """Returns the paths of the modules that a page may import. A path is like ikyd/rules/deck.py."""
    paths = {path.removesuffix(".py").removesuffix("/__init__").replace("/", "."): path for path in sources}
    seen: set[str] = set()
    waiting = [_ENTRY]
    while waiting:
        name = waiting.pop()
        if not name or name in seen:
            continue
        seen.add(name)
        # What holds it is imported too: its package, or the module of which it is a member.
        waiting.append(name.rpartition(".")[0])
        if name not in paths:
            continue
        for imported, is_late in _imports(ast.parse(sources[paths[name]])):
            # The functions of the package itself are for notebooks.
            is_never_called = is_late and (name == "ikyd" or f"{imported}.".startswith(_FOR_TEACHERS))
            if not is_never_called:
                waiting.append(imported)
    return {paths[name] for name in seen & paths.keys()}
