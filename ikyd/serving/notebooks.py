"""This module checks the notebooks that are to be served, and finds their titles."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _
from ikyd.publishing.notebooks.reading import read_notebook, title_of


class Offered(NamedTuple):
    """This has the folder that holds all the notebooks, and each one's title by its path from there."""

    root: Path
    titles: dict[str, str]


def offered(paths: Sequence[Path]) -> Offered:
    titles = {path.resolve(): _title(path) for path in paths}
    try:
        root = Path(os.path.commonpath([path.parent for path in titles]))
    except ValueError:
        raise IkydError(_("The notebooks are on different drives. Put them on one.")) from None
    return Offered(root, {path.relative_to(root).as_posix(): title for path, title in titles.items()})


def _title(path: Path) -> str:
    with within(str(path)):
        return title_of(read_notebook(path), path)
