"""This module reads a notebook's file, and finds its title."""

import json
from pathlib import Path

import nbformat
from markdown_it import MarkdownIt
from nbformat import NotebookNode

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.files.text import read_text

# A cell with this tag is neither run nor shown, outside JupyterLab.
LAB_ONLY = "lab-only"
# A cell with this one is run, but not shown.
REMOVED = "remove-cell"


def read_notebook(path: Path) -> NotebookNode:
    text = read_text(path)
    if path.suffix.lower() != ".ipynb":
        raise IkydError(_("it is not a notebook: its name does not end in .ipynb."))
    try:
        notebook: NotebookNode = nbformat.convert(nbformat.reader.reads(text), 4)
        # This reads all that a run relies on. Jupyter's own check also refuses flaws that do no harm.
        is_whole = all(
            cell.cell_type and isinstance(cell.source, str) and tags_of(cell) is not None
            for cell in notebook.cells
        )
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        cause = error.__cause__
        where = f" ({cause.msg}, line {cause.lineno})" if isinstance(cause, json.JSONDecodeError) else ""
        raise IkydError(_("it is damaged, or is not a notebook{where}.").format(where=where)) from None
    if not is_whole:
        raise IkydError(_("it is damaged, or is not a notebook{where}.").format(where=""))
    return notebook


def tags_of(cell: NotebookNode) -> set[str]:
    """Returns a cell's tags. Some tools write remove_cell where others write remove-cell."""
    return {tag.replace("_", "-") for tag in cell.metadata.get("tags", ())}


def title_of(notebook: NotebookNode, path: Path) -> str:
    """Returns the title in a notebook's metadata, or else its first main heading, or else its file's name."""
    if title := notebook.metadata.get("title"):
        return str(title)
    for cell in notebook.cells:
        if cell.cell_type != "markdown" or tags_of(cell) & {LAB_ONLY, REMOVED}:
            continue
        tokens = MarkdownIt().parse(cell.source)
        for at, token in enumerate(tokens):
            if token.type == "heading_open" and token.tag == "h1":
                inner = tokens[at + 1].children or ()
                words = "".join(one.content for one in inner if one.type in ("text", "code_inline"))
                if words.strip():
                    return words.strip()
    return path.stem


def place_of_cell(cell: NotebookNode, index: int) -> str:
    """Returns words by which an author can find a cell, since JupyterLab does not number them."""
    lines = cell.source.strip().splitlines() or [""]
    opening = lines[0][:40]
    if opening != cell.source.strip():
        opening += "…"
    return _("cell {n} ({opening})").format(n=index + 1, opening=opening)
