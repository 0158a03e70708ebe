"""This module finds where a table begins under its titles, and whether its first row names the columns."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ikyd.common.translation import _
from ikyd.files.tables.cells import looks
from ikyd.files.tables.grids import GridRow, used_columns
from ikyd.files.tables.options import ALL_CELLS, ReadOptions, ReadSettings, Remarks, some
from ikyd.files.tables.ranges import range_of
from ikyd.files.tables.title_words import is_a_list_title
from ikyd.rules.cards import NAME, column_key, folded

# People give these titles to a column of names. The surest come first, and the later ones could also be
# words on a list.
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
# A header over two columns of text is likely to have one of these words, and a pair of flash cards is not.
_OF_PAIRS = (
    "front", "back", "question", "answer", "definition", "description", "capital", "opposite", "synonym",
    "singular", "plural", "infinitive", "symbol", "begriff", "bedeutung",
)  # fmt: skip
# The header is looked for among this many rows at the top.
_TOP = 12
# This many rows are enough to tell what a table is like.
SAMPLE = 200
_TYPED = ("number", "yes/no")
_TOTAL = re.compile(r"(?i)(grand |sub ?)?(totals?\b.*|sum|summe|gesamt|totale|totaal|average|mean|итого)\W*")
_NOTE = re.compile(r"(?i)# |\*|//|(sources?|notes?|quelle|key|legend)\b(.*:|$)|(generated|exported|printed) ")


def usual(kinds: Iterable[str | None]) -> str | None:
    """Returns the commonest kind of cell, leaving the unknown cells aside, or None if all are unknown."""
    commonest = Counter(filter(None, kinds)).most_common(1)
    return commonest[0][0] if commonest else None


def _known_titles(row: GridRow) -> int:
    """Returns how many of a row's cells are titles that people often give to a column."""
    return sum(column_key(cell.rstrip(":")) in (*NAME_TITLES, *_LANGUAGES) for cell in row.cells)


def is_a_total(row: GridRow) -> bool:
    return bool(_TOTAL.fullmatch(row.first)) and any(looks(cell) == "number" for cell in row.cells)


def is_a_note(row: GridRow) -> bool:
    return row.filled == 1 and (
        bool(_NOTE.match(row.first)) or row.first.endswith(":") or len(row.first.split()) > 5
    )


def is_a_source(row: GridRow) -> bool:
    """Says whether a row is so plainly a note, as "Source: an atlas" is, that nobody need be asked."""
    return row.filled == 1 and bool(
        re.match(r"(?i)(sources?|quellen?|fuentes?|fonte|bron) ?: ?\S", row.first)
    )


def after_gaps(rows: list[GridRow]) -> list[int]:
    """Returns the index of each row that has a blank row above it."""
    return [index for index, (above, row) in enumerate(pairwise(rows), 1) if row.is_apart_from(above)]


def from_header(rows: list[GridRow], reading: ReadOptions) -> tuple[list[GridRow], bool]:
    """Returns the rows from the table's first, and whether that one is a header. It remarks on nothing."""
    sample = rows[: 2 * _TOP + (reading.header or 0)]
    start, has_header = beginning(sample, used_columns(sample), reading, Remarks())
    return rows[start:] or rows, has_header


def beginning(
    rows: list[GridRow], used: list[int], reading: ReadOptions, remarks: Remarks
) -> tuple[int, bool]:
    """Returns how many rows to skip, and whether the next is the header.

    `used` has the indexes of the columns that are not empty.
    """
    if reading.header:
        return sum(row.line < reading.header for row in rows), True
    if not reading.all_rows:
        return _likeliest_beginning(rows, used, reading, remarks)
    # Whoever keeps all the rows is told nothing about where the table begins.
    start, has_header = _likeliest_beginning(rows, used, reading, Remarks())
    return (start, True) if has_header else (0, False)


def _likeliest_beginning(
    rows: list[GridRow], used: list[int], reading: ReadOptions, remarks: Remarks
) -> tuple[int, bool]:
    is_headless = reading.header == 0
    is_a_list = len(used) <= 1
    start = _first_word(rows) if is_a_list else _first_row(rows[:SAMPLE], used)
    is_apart = start in after_gaps(rows[: start + 1])
    if is_headless and not is_apart:
        start = 0
    has_header = not is_headless and _is_header(rows[start : start + SAMPLE], used, reading, remarks)
    if start:
        # A title is shorter than its table, and has a header or a gap beneath it. Anything else may be a
        # card.
        is_short = all(
            row.filled < rows[start].filled or (is_a_list and " " in row.first) for row in rows[:start]
        )
        skipped = some([row.first for row in rows[:start]])
        is_a_table = sum(row.filled > 1 and not row.first.endswith(":") for row in rows[:start]) > 2
        if is_short and (has_header or is_apart) and not is_a_table:
            remarks.notes.append(_("Skipped above the table: {rows}.").format(rows=skipped))
        else:
            text = _(
                "Skipped above the table: {rows}. If that is wrong, use the option “header” or “all_rows”."
            )
            below: ReadSettings = {"header": rows[start].line if has_header else 0}
            if not has_header and not reading.transpose:
                below = {"cells": range_of(rows[start:])}
            choices: dict[str, ReadSettings] = {
                _("At {cell}").format(cell=some([rows[start].first])): below,
                _("At the top, with a header"): {"header": rows[0].line},
                _("At the top, with a card"): {"header": 0, "all_rows": True},
            }
            remarks.ask(text.format(rows=skipped), _("Where does your table begin?"), choices)
    return start, has_header


def _first_row(rows: list[GridRow], used: list[int]) -> int:
    """Returns the index of the header, or else of the first card, in a table of several columns."""
    # These lists hold indexes of rows: those at the top that are not comments, and the fuller among them.
    top = [at for at, row in enumerate(rows[:_TOP]) if not row.first.startswith(("# ", "//"))] or [0]
    widest = max(rows[at].filled for at in top)
    enough_cells = min(widest, max(2, 0.6 * widest))
    full = [at for at in top if rows[at].filled >= enough_cells]
    gaps = after_gaps(rows)

    # Where the cards have numbers or ticks, the header is the fullest row that has words there.
    if worded := _worded_over_typed_columns(rows, used, full):
        return max(worded, key=lambda at: (rows[at].filled, _known_titles(rows[at]), at in gaps, -at))

    # Otherwise it is an early row with a well-known title, if a card follows it.
    titled = [
        at
        for at in top[:5]
        if _known_titles(rows[at]) and not rows[at].first.endswith(":") and at < len(rows) - 1
    ]
    if titled and titled[0] <= full[0] + 1:
        return max(titled[:2], key=lambda at: (_known_titles(rows[at]), min(rows[at].filled, 2), -at))

    # "Class:, 5B" is no header, and nor is a row that a gap parts from a fuller one.
    for at in full:
        is_a_title = rows[at].first.endswith(":") or at + 1 in gaps
        if rows[at].filled == widest or not is_a_title:
            return at
    return full[0]


def _worded_over_typed_columns(rows: list[GridRow], used: list[int], candidates: list[int]) -> list[int]:
    """Returns the candidates that have words in half or more of the columns of numbers or of yes and no.

    A row with three or more cards above it is left out.
    """
    kinds = [[*map(looks, row.at(used))] for row in rows]
    lower_columns = zip(*kinds[len(rows) // 2 :], strict=True)
    typed = [column for column, cells in enumerate(lower_columns) if usual(cells) in _TYPED]
    if not typed:
        return []
    cards = [at for at, row in enumerate(kinds) if any(row[column] in _TYPED for column in typed)]
    worded = []
    for at in candidates:
        words = sum(kinds[at][column] == "text" for column in typed)
        cards_above = sum(card < at for card in cards)
        if 2 * words >= len(typed) and cards_above < 3:
            worded.append(at)
    return worded


def _first_word(rows: list[GridRow]) -> int:
    """Returns the index at which a list of words begins, which is 1 if a title stands apart above it."""
    first = rows[0].first
    is_a_title = after_gaps(rows) == [1] or first.endswith(":") or first.startswith("# ")
    if len(rows) > 2 and is_a_title and column_key(first.rstrip(":")) not in _SURE_TITLES:
        return 1
    return 0


def _heads_pairs(first: list[str], body: list[list[str]]) -> bool:
    """Says whether a list of pairs, such as flash cards, has a header.

    It seldom has. A header shows itself by its words, by an empty cell, or by a capital that no card has.
    """
    words = {word for cell in first for word in re.findall(r"\w+", column_key(cell))}
    stands_out = any(
        cell[:1].isupper() and not any(other[:1].isupper() for other in below)
        for cell, below in zip(first, zip(*body, strict=True), strict=True)
    )
    return stands_out or not all(first) or not words.isdisjoint((*_SURE_TITLES, *_LANGUAGES, *_OF_PAIRS))


def _script(cell: str) -> str:
    """Returns the alphabet of a cell's first letter. Those of China, Japan and Korea count as one."""
    letter = next(filter(str.isalpha, cell), "")
    if not letter:
        return ""
    return (
        "wide" if unicodedata.east_asian_width(letter) == "W" else unicodedata.name(letter, "").split(" ")[0]
    )


def _has_foreign_titles(first: list[str], body: list[list[str]]) -> bool:
    """Says whether a row has a heading in any language, or a word in another alphabet than its column's."""
    for cell, *below in zip(first, *body, strict=True):
        scripts = {*map(_script, below)}
        is_set_off = len(first) > 1 and len(below) > 2 and len(scripts) == 1 and _script(cell) not in scripts
        if is_a_list_title(cell) or (is_set_off and all(scripts)):
            return True
    return False


def _is_header(rows: list[GridRow], used: list[int], reading: ReadOptions, remarks: Remarks) -> bool:
    """Says whether the first of these rows names the columns, and remarks on it if that is not certain."""
    first, *body = (row.at(used) for row in rows)
    is_a_list = len(used) <= 1
    keys = [column_key(cell.rstrip(":")) for cell in first]
    is_titled = keys[0] in (*NAME_TITLES, *_LANGUAGES)
    if NAME in keys or keys[0] in _SURE_TITLES:
        return True
    if not is_a_list and (is_titled or not body):
        return True

    alike = unlike = 0
    if is_a_list:
        is_header = is_titled
    else:
        columns = zip(*body, strict=True)
        verdicts = [_is_like_its_column(cell, below) for cell, below in zip(first, columns, strict=False)]
        alike, unlike = verdicts.count(True), verdicts.count(False)
        is_header = alike <= unlike
        if len(used) == 2 and alike == unlike == 0:
            is_header = _heads_pairs(first, body)
    is_sure = bool(unlike) and not alike
    is_worded = False
    if body and not alike and reading.cells != ALL_CELLS:
        is_header = is_header or _has_foreign_titles(first, body)
        has_a_blank_corner = len(first) > 2 and not first[0] and all(first[1:])
        # Two such words could also be one card, as "ejemplo" and "example" are, so they get a note.
        is_worded = not is_sure and sum(map(is_a_list_title, first)) > 1
        is_sure = is_sure or has_a_blank_corner

    if is_header:
        text = _("Row {line} ({cells}) is read as the header. If it is a card, use the option header = 0.")
    else:
        text = _(
            "It seems to have no header, so row {line} ({cells}) is read as a card. If that row names the "
            "columns, use the option header = {line}."
        )
    remark = text.format(line=rows[0].line, cells=some([cell for cell in first if cell]))
    # In a list, only a capital that no other word has can make the first one look like a title.
    stands_out = len(body) > 2 and first[0][:1].isupper() and all(row[0].islower() for row in body)
    if is_worded or (is_a_list and not is_header and not stands_out):
        remarks.notes.append(remark)
    elif not is_sure:
        ways: list[tuple[str, ReadSettings]] = [
            (_("It is a card"), {"header": 0}),
            (_("It names the columns"), {"header": rows[0].line}),
        ]
        prompt = _("What is the row with {cells}?").format(cells=some([cell for cell in first if cell]))
        remarks.ask(remark, prompt, dict(reversed(ways) if is_header else ways))
    return is_header


def _is_like_its_column(cell: str, below: Sequence[str]) -> bool | None:
    """Says whether a cell is like those below it, as a card's would be. It returns None if it can't tell."""
    if not cell:
        return None
    kind = usual(map(looks, below))
    if kind in _TYPED and looks(cell):
        # A year is a title, unless it stands over other years.
        is_a_title = re.fullmatch(r"(19|20)\d\d", cell) and not re.fullmatch(r"(1[5-9]|20)\d\d", below[0])
        return looks(cell) == kind and not is_a_title
    words = [folded(word) for word in below if word]
    if folded(cell) in words:
        return True
    # A new word tells something only where the column's words repeat.
    if words and 2 * len(set(words)) <= len(words):
        return False
    return None
