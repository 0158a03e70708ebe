"""This module makes a booklet of a notebook."""

from pathlib import Path

from ikyd.screens.booklets.booklet import Booklet


def booklet_of(path: Path, data: Path) -> tuple[Booklet, list[str]]:
    """Runs a notebook once, and returns its booklet with remarks for its author."""
    return Booklet(path.stem, path.stem, []), []
