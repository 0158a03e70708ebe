"""This module prepares a kiosk once, in files from which each of its screens' kernels can build it."""

import sys
from collections.abc import Sequence
from pathlib import Path

import msgspec
import nbformat

from ikyd.common.errors import within
from ikyd.screens.booklets.booklet import Booklet
from ikyd.screens.kiosk.kiosk import Kiosk
from ikyd.screens.kiosk.resolving import kiosk_of

_NOTEBOOK = Path(__file__).with_name("apps") / "kiosk.ipynb"


def checked_kiosk(names: Sequence[str], data: Path, words: dict[str, str | None]) -> Kiosk:
    """Returns the kiosk that the command line asks for. `words` has its title, welcome and picture."""

    def run(path: Path) -> Booklet:
        from ikyd.publishing.notebooks.booklets import booklet_of

        booklet, remarks = booklet_of(path, data)
        for remark in remarks:
            print(remark, file=sys.stderr)
        return booklet

    with within("--kiosk"):
        return kiosk_of(names, data, run, is_published=False, **words)


def write_kiosk(kiosk: Kiosk, folder: Path) -> tuple[Path, Path]:
    """Writes the notebook to serve, whose title is the browser tab's, and the kiosk's data. Returns both."""
    notebook = nbformat.read(_NOTEBOOK, 4)
    notebook.metadata.title = kiosk.title
    notebook_path, data_path = folder / _NOTEBOOK.name, folder / "kiosk.json"
    nbformat.write(notebook, notebook_path)
    data_path.write_bytes(msgspec.json.encode(kiosk))
    return notebook_path, data_path
