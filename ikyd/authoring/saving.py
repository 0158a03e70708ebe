"""This module prints a deck or a lesson for its author's code, and saves a deck."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.files import deck_forms, writing
from ikyd.files.decks import packed
from ikyd.files.paths import DECK_SUFFIX
from ikyd.rules.deck import Deck
from ikyd.teaching.lessons.setup import LessonSetup


def _ending_in(suffix: str, given: str | os.PathLike[str]) -> Path:
    path = Path(given).expanduser()
    if not path.name.lower().endswith(suffix):
        raise IkydError(_("{path} must end in {suffix}.").format(path=path, suffix=suffix))
    return path


def print_to(
    path: str | os.PathLike[str], what: Deck | LessonSetup, parts: Sequence[str], **options: Any
) -> None:
    """Writes a PDF. The `options` are those of PrintOptions."""
    from ikyd.drawing.paper.printing import PrintOptions, pdf_of

    path = _ending_in(".pdf", path)
    try:
        content = pdf_of(what, PrintOptions([parts] if isinstance(parts, str) else parts, **options))
    except IkydError as error:  # Its message names a flag of the command, such as --paper.
        raise IkydError(str(error).removeprefix("--")) from None
    writing.save(path, content, replace=True)


def save_deck(path: str | os.PathLike[str], deck: Deck) -> None:
    writing.save_form(_ending_in(DECK_SUFFIX, path), packed(deck), deck_forms.FORMAT, replace=True)
