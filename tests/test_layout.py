"""The package stays easy to find one's way in: small folders, and one meaning for each class's name."""

import ast
import re
from collections import Counter, defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[1]
MOST_MODULES = 20


def test_no_folder_has_more_than_twenty_modules():
    files = [path for top in ("ikyd", "tests") for path in (ROOT / top).rglob("*")]
    modules = [path for path in files if path.suffix in (".py", ".js", ".css") and path.stem != "__init__"]
    sizes = Counter(path.parent.relative_to(ROOT).as_posix() for path in modules)
    assert {folder: size for folder, size in sizes.items() if size > MOST_MODULES} == {}


def test_no_two_classes_share_a_name():
    """A move is left out, since its name is part of the store's format."""
    homes = defaultdict(list)
    for path in (ROOT / "ikyd").rglob("*.py"):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                is_a_move = "Record" in map(ast.unparse, node.bases)
                if not is_a_move:
                    homes[node.name].append(path.relative_to(ROOT).as_posix())
    assert len(homes) > 300
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


def test_the_architecture_page_names_only_files_that_exist():
    """It may leave out the folders above a file, and it writes NAME for one that the reader will make."""
    text = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    named = {name for name in re.findall(r"`([\w./]+\.(?:py|js|j2|sql|cfg))`", text) if "NAME" not in name}
    files = [
        ROOT / "run.py",
        *(ROOT / "ikyd").rglob("*"),
        *(ROOT / "tests").rglob("*"),
        *ROOT.glob("benchmarks/*"),
    ]
    assert len(named) > 40
    assert [name for name in named if not any(path.match(name) for path in files)] == []
