"""This module checks the notebooks that are to be served, and finds their titles."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import nbformat

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _
from ikyd.files.text import read_text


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


def _headings(notebook: nbformat.NotebookNode) -> list[str]:
    headings = []
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            for line in cell.source.splitlines():
                if line.startswith("# "):
                    headings.append(line.removeprefix("# ").strip())
    return headings


def _title(path: Path) -> str:
    """Returns the title in a notebook's metadata, or else its first main heading, or else its file's name."""
    with within(str(path)):
        text = read_text(path)
        if path.suffix.lower() != ".ipynb":
            raise IkydError(_("it is not a notebook: its name does not end in .ipynb."))
        try:
            notebook = nbformat.convert(nbformat.reader.reads(text), 4)
            headings = _headings(notebook)
            return str(notebook.metadata.get("title") or next(iter(headings), path.stem))
        except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
            cause = error.__cause__
            where = f" ({cause.msg}, line {cause.lineno})" if isinstance(cause, json.JSONDecodeError) else ""
            raise IkydError(_("it is damaged, or is not a notebook{where}.").format(where=where)) from None
