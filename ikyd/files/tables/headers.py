"""Finds where a table begins under its titles, and whether its first row names the columns."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from ikyd.common.translation import _
from ikyd.files.tables.cells import looks
from ikyd.files.tables.grids import GridRow
from ikyd.files.tables.options import Remarks, some
from ikyd.rules.cards import NAME, column_key, folded

# What people call a column of names, most surely first. The later ones could also be words on a list.
_SURE_TITLES = (NAME, "names", "common name", "word", "words", "word list", "vocabulary", "term")
NAME_TITLES = (
    *_SURE_TITLES, "nom", "nombre", "nome", "naam", "имя", "название", "όνομα", "wort", "mot", "palabra",
    "слово", "card", "title", "item", "thing", "animal", "animals", "tier", "plant", "species", "element",
    "planet", "country", "city", "food",
)  # fmt: skip
_LANGUAGES = (
    "english", "french", "german", "spanish", "italian", "latin", "deutsch", "englisch", "français",
    "anglais", "español", "inglés", "translation", "meaning",
)  # fmt: skip
# Words that a header over two columns of text is likely to have, and a first pair of flash cards is not.
_OF_PAIRS = (
    "front", "back", "question", "answer", "definition", "description", "capital", "opposite", "synonym",
    "singular", "plural", "infinitive", "symbol", "begriff", "bedeutung",
)  # fmt: skip
_TOP, SAMPLE = 12, 200
_TYPED = ("number", "yes/no")


def usual(kinds: Iterable[str | None]) -> str | None:
    return next((kind for kind, _count in Counter(filter(None, kinds)).most_common(1)), None)


def _known_titles(row: GridRow) -> int:
    return sum(column_key(cell.rstrip(":")) in (*NAME_TITLES, *_LANGUAGES) for cell in row.cells)


def _after_a_gap(rows: list[GridRow]) -> list[int]:
    return [at for at, (one, other) in enumerate(pairwise(rows), 1) if other.is_apart_from(one)]


def beginning(
    rows: list[GridRow], used: list[int], remarks: Remarks, *, is_headless: bool
) -> tuple[int, bool]:
    """How many rows to skip, and whether the next is the header."""
    start = _first_row(rows[:SAMPLE], used) if used[1:] else _first_word(rows)
    is_apart = start in _after_a_gap(rows[: start + 1])
    if is_headless and not is_apart:
        start = 0
    has_header = not is_headless and _is_header(rows[start : start + SAMPLE], used, remarks)
    if start:
        # A title is shorter than its table, and has a header or a gap beneath it. Anything else may be a
        # card.
        is_short = all(
            row.filled < rows[start].filled or (not used[1:] and " " in row.first) for row in rows[:start]
        )
        skipped = some([row.first for row in rows[:start]])
        if is_short and (has_header or is_apart):
            remarks.notes.append(_("Skipped above the table: {rows}.").format(rows=skipped))
        else:
            text = _(
                "Skipped above the table: {rows}. If that is wrong, use the option “header” or “all_rows”."
            )
            remarks.doubts.append(text.format(rows=skipped))
    return start, has_header


def _first_row(rows: list[GridRow], used: list[int]) -> int:
    top = [(at, row) for at, row in enumerate(rows[:_TOP]) if not row.first.startswith(("# ", "//"))] or [
        (0, rows[0])
    ]
    widest = max(row.filled for _at, row in top)
    full = [(at, row) for at, row in top if row.filled >= min(widest, max(2, 0.6 * widest))]
    kinds = [[*map(looks, row.at(used))] for row in rows]
    typed = [
        at for at, column in enumerate(zip(*kinds[len(rows) // 2 :], strict=True)) if usual(column) in _TYPED
    ]
    # Where the cards have numbers or ticks, the header is the fullest row that has words there.
    cards = [at for at, row in enumerate(kinds) if any(row[column] in _TYPED for column in typed)]
    worded = [
        (at, row)
        for at, row in full
        if typed
        and 2 * sum(kinds[at][column] == "text" for column in typed) >= len(typed)
        and sum(card < at for card in cards) < 3
    ]
    if worded:
        gaps = _after_a_gap(rows)
        return max(worded, key=lambda one: (one[1].filled, _known_titles(one[1]), one[0] in gaps, -one[0]))[0]
    titled = [
        (at, row)
        for at, row in top[:5]
        if _known_titles(row) and not row.first.endswith(":") and at < len(rows) - 1
    ]
    if titled and titled[0][0] <= full[0][0] + 1:
        return max(titled[:2], key=lambda one: (_known_titles(one[1]), min(one[1].filled, 2), -one[0]))[0]
    # "Class:, 5B" is no header, and nor is a row that a gap parts from a fuller one.
    return next(
        (
            at
            for at, row in full
            if row.filled == widest or not (row.first.endswith(":") or at + 1 in _after_a_gap(rows))
        ),
        full[0][0],
    )


def _first_word(rows: list[GridRow]) -> int:
    """In a list of words, a title stands apart from the rest."""
    first = rows[0].first
    is_a_title = _after_a_gap(rows) == [1] or first.endswith(":") or first.startswith("# ")
    return int(len(rows) > 2 and is_a_title and column_key(first.rstrip(":")) not in _SURE_TITLES)


def _heads_pairs(first: list[str], body: list[list[str]]) -> bool:
    """A list of pairs, such as flash cards, seldom has a header. One that does shows it by its words."""
    words = {word for cell in first for word in re.findall(r"\w+", column_key(cell))}
    stands_out = any(
        cell[:1].isupper() and not any(one[:1].isupper() for one in below)
        for cell, below in zip(first, zip(*body, strict=True), strict=True)
    )
    return stands_out or not all(first) or not words.isdisjoint((*_SURE_TITLES, *_LANGUAGES, *_OF_PAIRS))


def _is_header(rows: list[GridRow], used: list[int], remarks: Remarks) -> bool:
    first, *body = (row.at(used) for row in rows)
    keys = [column_key(cell.rstrip(":")) for cell in first]
    is_titled = keys[0] in (*NAME_TITLES, *_LANGUAGES)
    if NAME in keys or keys[0] in _SURE_TITLES or (used[1:] and (is_titled or not body)):
        return True
    unlike = alike = 0
    for cell, below in zip(first, zip(*body, strict=True), strict=False) if used[1:] else ():
        kind = usual(map(looks, below))
        is_year = bool(re.fullmatch(r"(19|20)\d\d", cell)) and not re.fullmatch(r"(1[5-9]|20)\d\d", below[0])
        if cell and kind in _TYPED and looks(cell):
            is_alike = looks(cell) == kind and not is_year
            alike, unlike = alike + is_alike, unlike + (not is_alike)
        elif cell:
            words = [*map(folded, filter(None, below))]
            alike += folded(cell) in words
            unlike += folded(cell) not in words and 2 * len(set(words)) <= len(words) > 0
    is_header = alike <= unlike if used[1:] else is_titled
    if len(used) == 2 and not (alike or unlike):
        is_header = _heads_pairs(first, body)
    if is_header:
        text = _("Row {line} ({cells}) is read as the header. If it is a card, use the option header = 0.")
    else:
        text = _(
            "It seems to have no header, so row {line} ({cells}) is read as a card. If that row names the "
            "columns, use the option header = {line}."
        )
    said = text.format(line=rows[0].line, cells=some([cell for cell in first if cell]))
    if not used[1:] and not is_header:
        remarks.notes.append(said)
    elif alike or not unlike:
        remarks.doubts.append(said)
    return is_header
