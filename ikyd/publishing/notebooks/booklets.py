"""This module makes a booklet of a notebook."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import json
from nbformat import NotebookNode

from ikyd.common.errors import within
from ikyd.publishing.notebooks.cells import ShownCell
from ikyd.publishing.notebooks.macros import Macros
from ikyd.publishing.notebooks.photo_details import without_photo_details
from ikyd.publishing.notebooks.reading import place_of_cell, read_notebook, title_of
from ikyd.publishing.notebooks.running import run
from ikyd.publishing.notebooks.sources import MOST_BYTES, Surroundings, too_large
from ikyd.screens.booklets.booklet import Booklet
from ikyd.screens.booklets.recipes import AnyRecipe, with_keys_apart


def booklet_of(
    path: Path, data: Path, keys: Mapping[Path, str] | None = None, taken: dict[str, str] | None = None
) -> tuple[Booklet, list[str]]:
    """Runs a notebook once, and returns its booklet with remarks for its author.

    `keys` has the key of each notebook that it may link to, by that notebook's resolved path. `taken` has the
    outline of each lesson that its page has so far, by its key, and gains those of this notebook.
    """
    with within(str(path)):
        notebook = read_notebook(path)
        run(notebook, path.absolute().parent, data)
        booklet, remarks = converted(notebook, path, Surroundings(path.absolute().parent, data, keys or {}))
        booklet.parts = with_keys_apart(booklet.parts, {} if taken is None else taken)
    return booklet, remarks


def converted(notebook: NotebookNode, path: Path, surroundings: Surroundings) -> tuple[Booklet, list[str]]:
    """Returns the booklet of a notebook that has been run, and the remarks on it."""
    saved = notebook.metadata.get("widgets", {}).get("application/vnd.jupyter.widget-state+json", {})
    parts: list[str | AnyRecipe] = []
    remarks = []
    size = 0
    macros = Macros()
    for index, cell in enumerate(notebook.cells):
        place = place_of_cell(cell, index)
        shown = ShownCell(cell, saved.get("state", {}), surroundings, macros)
        with within(place):
            for part in filter(None, shown.parts()):
                size += len(json.encode(part))
                if size > MOST_BYTES:
                    raise too_large()
                parts.append(without_photo_details(part) if isinstance(part, str) else part)
        remarks += [f"{path.name}: {place}: {remark}" for remark in dict.fromkeys(shown.remarks)]
    return Booklet(name=path.stem, title=title_of(notebook, path), parts=parts), remarks
