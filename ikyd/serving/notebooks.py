"""The notebooks that are to be served: a teacher's, checked and with their titles, or the server's own."""

import atexit
import json
import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import nbformat

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _
from ikyd.files.text import read_text

_APPS = {
    "console": _("Teacher’s console"),
    "projector": _("Projector"),
    "teach": _("Whole class"),
    "kiosk": _("Can you find the secret rule?"),
}


def own_notebooks() -> Path:
    """A folder with a notebook for each of our apps. Each is a single call."""
    folder = Path(tempfile.mkdtemp(prefix="ikyd-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    for app, title in _APPS.items():
        cell = nbformat.v4.new_code_cell(f"from ikyd.widgets.apps import window\n\nwindow({app!r})")
        metadata = {"title": title, "kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=metadata), folder / f"{app}.ipynb")
    return folder


class Offered(NamedTuple):
    """The folder that holds them all, and each notebook's title by its path from there."""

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
        text = read_text(path)
        if path.suffix.lower() != ".ipynb":
            raise IkydError(_("it is not a notebook: its name does not end in .ipynb."))
        try:
            notebook = nbformat.convert(nbformat.reader.reads(text), 4)
            headings = [
                line[2:].strip()
                for cell in notebook.cells
                if cell.cell_type == "markdown"
                for line in cell.source.splitlines()
                if line.startswith("# ")
            ]
            return str(notebook.metadata.get("title") or next(iter(headings), path.stem))
        except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
            cause = error.__cause__
            where = f" ({cause.msg}, line {cause.lineno})" if isinstance(cause, json.JSONDecodeError) else ""
            raise IkydError(_("it is damaged, or is not a notebook{where}.").format(where=where)) from None
