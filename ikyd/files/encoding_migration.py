"""This module settles the encoding of a stored deck and its lessons, where chardet's guess makes them differ.

The first release tried the Western encodings first, and chardet may take the same bytes for another
alphabet's. A lesson then names "chèvre" while its table has "chčvre". The files show which is right: it is
the encoding under which the table has the words that its rule cards and lessons use. That is written down
once: under `[read]` for a table, and for a TOML file by saving it as UTF-8, with the original beside it.
Files that agree are left alone.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import structs

from ikyd.common.errors import IkydError
from ikyd.files.deck_forms import FORMAT, DeckForm
from ikyd.files.paths import DECK_SUFFIX, deck_file_of, deck_name_of, table_of
from ikyd.files.schema import as_form, toml_data
from ikyd.files.tables.options import ReadOptions, Remarks
from ikyd.files.tables.workbooks import is_workbook, workbook_grid
from ikyd.files.text import ENCODINGS, decoded, is_unicode, read_data
from ikyd.files.writing import save
from ikyd.rules.cards import folded

# These settings hold sentences. Only what they have in curly brackets must be in the table.
_PROSE = {
    *("title", "text", "prompt", "idea", "takeaway", "guide", "starter", "sample", "why", "alt", "picture"),
    *("caption", "note", "family", "noun", "yes", "no", "one", "photos"),
}
# A sign is part of a word here, as a misread letter may come out as one.
_WORD = re.compile("[a-z\x80-\U0010ffff]+")
# The first release took any of these for a sign that a text is not Western.
_GARBLED = re.compile(
    r"[ƒ†‡ˆ‰Šš‹›Žž˜Ÿ¤¦¨¬¯¸¹¶¼¾Ðð÷ÝýÞþ]|[a-z][À-Ý]|[A-Za-z][‚„“”•™¡-¬®-³µ-¿][a-z]|[À-ÿ]{3}"  # noqa: RUF001
    r"|[^\0-ÿ€‘’“”„–—…•™œŒ]"
)


class _File(NamedTuple):
    """A file has its content, and what is known so far of its encoding."""

    path: Path
    content: bytes
    # The encoding that it is read in unless this module says otherwise. None leaves that to chardet.
    usual: str | None
    # Whether the usual encoding is only a guess, which may be overruled.
    is_open: bool


class _Agreement(NamedTuple):
    """An agreement counts how many of a TOML file's accented words the table has."""

    # The words in rules, cards' names and the like, which must be in the table.
    needed: int
    # The words in sentences, which may be.
    in_prose: int


def migrate(deck: Path, lesson: Path | None = None) -> dict[Path, str]:
    """Settles the files of this deck, and returns the encodings in which to read those that it changed.

    The answer is the same in a folder that can't be written. `lesson` names the deck, and may be anywhere.
    """
    table, notes = table_of(deck), deck_file_of(deck)
    known = [path for path in (table, notes, lesson) if path and path.exists()]
    try:
        if all(is_workbook(content) or is_unicode(content) for content in map(read_data, known)):
            return {}
        cards, users = _files(deck, lesson)
        settled = _best_encodings(cards, users)
    except IkydError:  # Whoever reads the file will say what is wrong with it.
        return {}
    # The TOML files come first, as the table's encoding is written into one of them.
    for file in (*users, cards):
        if file.path not in settled:
            continue
        with suppress(IkydError, OSError):
            if file.path.suffix.lower() == ".toml":
                save(file.path.with_name(f"{file.path.name}.original"), file.content, replace=False)
                _rewrite(file.path, file.content.decode(settled[file.path]))
                settled[file.path] = "utf-8"
            else:
                _write_down(table, settled[table], settled.get(notes))
    return settled


def deck_names_in(lesson: Path) -> list[str]:
    """Returns each way to read the name of a lesson's deck, the usual one first."""
    file = _file(lesson)
    encodings = [None, *ENCODINGS] if file.is_open else [None]
    names = (_settings(file.content, encoding).get("deck") for encoding in encodings)
    return [*dict.fromkeys(name for name in names if name and isinstance(name, str))]


def _file(path: Path, given: str | None = None) -> _File:
    """Reads a file. `given` is the encoding that its deck file states, if that states any."""
    content = read_data(path)
    if is_workbook(content) or is_unicode(content):
        return _File(path, content, None, is_open=False)
    if given:
        return _File(path, content, given, is_open=False)
    _text, guess = decoded(content)
    return _File(path, content, guess or None, is_open=True)


def _settings(content: bytes, encoding: str | None) -> dict[str, Any]:
    """Returns a TOML file's data under this encoding, or no data if it can't be read that way."""
    with suppress(IkydError):
        return toml_data(decoded(content, encoding)[0])
    return {}


def _files(deck: Path, lesson: Path | None) -> tuple[_File, list[_File]]:
    """Returns the file that has the cards, and the TOML files that speak of them."""
    notes, table = deck_file_of(deck), table_of(deck)
    settings = _settings(read_data(notes), None) if notes.exists() else {}
    users = []
    if "cards" in settings:
        cards = _file(deck)
    else:
        form = as_form(settings, DeckForm, FORMAT) if settings else DeckForm()
        reading = form.read or ReadOptions()
        cards = _file(table, reading.encoding)
        if is_workbook(cards.content):
            grid = workbook_grid(cards.content, structs.replace(reading, hidden=True), Remarks())
            cards = cards._replace(content=" ".join(" ".join(row.cells) for row in grid.rows).encode())
        if notes.exists():
            users.append(_file(notes))
    users += _lessons_nearby(deck, but=lesson)
    if lesson:
        users.append(_file(lesson))
    return cards, users


def _lessons_nearby(deck: Path, *, but: Path | None) -> list[_File]:
    """Returns the lessons that name this deck, in its own folder and in the folder of lessons beside that."""
    folders = [deck.parent]
    if deck.absolute().parent.name == "decks":
        folders.append(deck.absolute().parent.with_name("lessons"))
    names = {folded(name) for name in (deck_name_of(deck), deck_file_of(deck).name, table_of(deck).name)}
    lessons = []
    for folder in folders:
        for path in sorted(folder.glob("*.toml")):
            if path.name.lower().endswith(DECK_SUFFIX) or _is_same(path, but):
                continue
            with suppress(IkydError):
                if names.intersection(map(folded, deck_names_in(path))):
                    lessons.append(_file(path))
    return lessons


def _is_same(path: Path, other: Path | None) -> bool:
    return other is not None and path.resolve() == other.resolve()


def _best_encodings(cards: _File, users: list[_File]) -> dict[Path, str]:
    """Returns the changes that make the files agree best, and that cost none of them a word that it needs."""
    if not users or not any(file.is_open for file in (cards, *users)):
        return {}
    settings_of = cache(_settings)

    @cache
    def table_text(encoding: str | None) -> str:
        with suppress(IkydError):
            return folded(f"{deck_name_of(cards.path)} {decoded(cards.content, encoding)[0]}")
        return ""

    def agreement(user: _File, of_user: str | None, of_table: str | None) -> _Agreement:
        return _agreement(settings_of(user.content, of_user), table_text(of_table))

    def total(agreements: list[_Agreement]) -> tuple[int, int]:
        return sum(each.needed for each in agreements), sum(each.in_prose for each in agreements)

    before = [agreement(user, user.usual, cards.usual) for user in users]
    best = total(before)
    changes = {}
    for encoding in _likeliest_first(cards):
        of_table = encoding if cards.is_open else cards.usual
        plan = {}
        if of_table != cards.usual:
            plan[cards.path] = encoding
        after = []
        for user in users:
            as_usual = agreement(user, user.usual, of_table)
            if_changed = agreement(user, encoding, of_table) if user.is_open else as_usual
            if if_changed > as_usual:
                plan[user.path] = encoding
            after.append(max(as_usual, if_changed))
        is_harmless = all(new.needed >= old.needed for old, new in zip(before, after, strict=True))
        if is_harmless and total(after) > best:
            best = total(after)
            changes = plan
    return changes


def _likeliest_first(cards: _File) -> list[str]:
    """Returns the encodings to try for the cards, in order.

    Two files that are misread alike agree too, so among equals the first release's reading must win.
    """
    western = [name for name in ENCODINGS[:3] if not _GARBLED.search(cards.content.decode(name, "replace"))]
    first = [*western, cards.usual] if cards.is_open else [cards.usual]
    return [*dict.fromkeys(name for name in (*first, *ENCODINGS) if name)]


def _agreement(settings: dict[str, Any], table: str) -> _Agreement:
    needed = in_prose = 0
    for text, is_prose in _texts(settings, is_prose=False):
        exact = " ".join(re.findall(r"\{[^{}]*\}", text)) if is_prose else text
        # A rule may ask for a part of a name, such as one letter.
        needed += sum(word in table for word in _accented(exact))
        if not is_prose:
            continue
        for word in _accented(re.sub("[¡¿«»“”‘’…]", " ", text)):
            # A short word could match by chance.
            if len(word) > 3 and word in table and re.search(rf"(?<!\w){re.escape(word)}(?!\w)", table):
                in_prose += 1
    return _Agreement(needed, in_prose)


def _accented(text: str) -> list[str]:
    return [word for word in _WORD.findall(folded(text)) if not word.isascii()]


def _texts(value: object, *, is_prose: bool, name: str = "") -> Iterator[tuple[str, bool]]:
    """Yields every key and text in a file's settings, and whether it is prose. `name` is the value's key.

    The lists of a deck's other words are like prose, since the table need not have them.
    """
    if isinstance(value, str):
        yield value, is_prose
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item, is_prose=is_prose)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield key, is_prose
            are_other_words = isinstance(item, list) and (key == "also" or name == "words")
            yield from _texts(item, is_prose=is_prose or key in _PROSE or are_other_words, name=key)


def _write_down(table: Path, encoding: str, of_notes: str | None) -> None:
    """Writes a table's encoding under `[read]` in its deck file, whose own encoding is `of_notes`."""
    notes = deck_file_of(table)
    text = decoded(read_data(notes), of_notes)[0] if notes.exists() else f"format = {FORMAT}\n"
    settings = toml_data(text)
    if "cards" in settings or table_of(notes) != table:  # That file is another deck's, of the same name.
        return
    import tomlkit  # A published page has none, and reads only UTF-8.

    # The reader takes a no-break space for a plain one, and tomlkit must be given the same text.
    document = tomlkit.parse(text.replace("\xa0", " "))
    document.setdefault("read", tomlkit.table())["encoding"] = encoding
    _rewrite(notes, document.as_string())


def _rewrite(path: Path, text: str) -> None:
    """Saves the text as UTF-8, with the file's permissions as before. It refuses a file that is read-only."""
    path = path.resolve()
    if not path.exists():
        save(path, text.encode(), replace=False)
        return
    if not os.access(path, os.W_OK):
        raise PermissionError
    mode = path.stat().st_mode
    save(path, text.encode(), replace=True)
    with suppress(OSError):
        path.chmod(mode)
