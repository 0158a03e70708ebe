"""This module finds the teacher's own notebooks, without running them or importing Jupyter."""

import json
from functools import lru_cache
from pathlib import Path

from ikyd.files.paths import BUILT_IN


def lab_folder() -> Path:
    """Returns where `ikyd lab` keeps the teacher's copy of the kit, unless it is told otherwise."""
    import platformdirs  # A published page has no use for it.

    return platformdirs.user_documents_path() / "ikyd"


@lru_cache(maxsize=256)
def _sources(path: Path, _changed_at: int) -> list[str]:
    return ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"]]


def _is_the_kits(path: Path) -> bool:
    """Says whether a notebook has just the cells of one that comes with ikyd, whatever its outputs are."""
    try:
        ours, theirs = (
            _sources(one, one.stat().st_mtime_ns) for one in (BUILT_IN / "notebooks" / path.name, path)
        )
    except (OSError, ValueError, LookupError, TypeError):
        return False
    return ours == theirs


def own_notebooks(data: Path) -> dict[str, Path]:
    """Returns each notebook that the teacher wrote or changed, by name. One in `data` hides a namesake."""
    folders = (lab_folder(), lab_folder() / "notebooks", data, data / "notebooks")
    paths = [path for folder in folders for path in folder.glob("[!.]*.ipynb") if not _is_the_kits(path)]
    return dict(sorted({path.stem: path for path in paths}.items()))
