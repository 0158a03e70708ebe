"""Decides what kind each column is, and reads its cells as values of that kind."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.files.tables import cells as c
from ikyd.files.tables.options import MOST_LETTERS, Exact, Role, some
from ikyd.files.tables.table import cell_text
from ikyd.rules.cards import Number, Value, column_key, folded

PICTURE = "picture"
_PICTURE_TITLES = (PICTURE, "pictures", "emoji", "icon", "image")
# A column with at least this share of numbers, or of yes and no, is of that kind, and its other cells are
# slips.
_MOSTLY = 0.8


class Decimals(NamedTuple):
    """What is known of the decimal sign beyond one column: the teacher's word, or else the other columns'."""

    given: str | None
    elsewhere: Callable[[], set[str]]
    is_semicolons: bool


class Typed(NamedTuple):
    values: dict[str, Value | None]
    note: str = ""
    doubt: str = ""


def is_coded(cells: Collection[str]) -> bool:
    """Whether it is a column of one-letter codes, other than those for yes and no."""
    words = {c.key(cell) for cell in cells} - c.UNKNOWN
    return all(len(word) == 1 and word.isalpha() for word in words) and len(words - c.YES - c.NO) > 1


def with_crosses_settled(columns: dict[str, Sequence[str]]) -> dict[str, Sequence[str]]:
    """Where one column has ticks beside crosses, a column of crosses alone says no too."""
    words = {
        title: {c.key(cell) for cell in set(cells) if not c.is_unknown(cell)}
        for title, cells in columns.items()
    }
    if not any(found & c.TICKS and found & c.CROSSES for found in words.values()):
        return columns
    return {
        title: ["no" if c.key(cell) in c.CROSSES else cell for cell in cells]
        if words[title] <= c.CROSSES
        else cells
        for title, cells in columns.items()
    }


def _share(cells: Counter[str], test: Callable[[str], object]) -> float:
    return sum(count for cell, count in cells.items() if test(cell)) / (cells.total() or 1)


def why_left_out(cells: Collection[str]) -> str:
    """Of a column that can't be a fact about a card."""
    if max(map(len, cells)) > MOST_LETTERS:
        return _("It has a cell of more than {limit:,} letters").format(limit=MOST_LETTERS)
    if any(cells) and all(c.TIMESTAMP.match(cell) for cell in cells if cell):
        return _("It is a timestamp")
    return ""


def role_of(title: str, cells: Counter[str], *, among_codes: bool) -> Role:
    known = Counter({cell: count for cell, count in cells.items() if not c.is_unknown(cell)})
    words = {c.key(cell) for cell in known}
    if not any(cells) or why_left_out(cells):
        return "skip"
    if column_key(title) == PICTURE or _share(known, c.is_picture_file) >= _MOSTLY:
        return "picture"
    is_zero_or_one = all(found and found.with_a_point in (0, 1) for found in map(c.amount, known))
    marks = words & (c.YES | c.NO)
    # A word that comes twice, such as "sometimes", is meant.
    others = Counter(c.key(cell) for cell in known.elements() if c.key(cell) not in marks)
    is_marked = _share(known, lambda cell: c.key(cell) in marks - {"0", "1"}) >= _MOSTLY and (
        others.total() == len(others)
    )
    # T and F may be codes, and X and Y chromosomes. One-letter strays are codes, and no slips.
    is_code = (
        words == {"x", "y"}
        or any(len(word) == 1 for word in words - marks)
        or (bool(words & {"t", "f"}) and (among_codes or words != {"t", "f"}))
    )
    if marks and (words == marks or (is_marked and len(words - marks) <= 2)) and not is_code:
        has_blanks = any(cell == "" or cell in c.DASHES for cell in cells)
        if any(answer is False for answer in _answers(marks).values()):
            return "number" if words == {"0"} else "yes/no"
        if has_blanks or not is_zero_or_one:
            return "ticks" if has_blanks else "yes/no"
    if _share(known, c.is_picture) >= _MOSTLY:
        return "picture" if column_key(title) in _PICTURE_TITLES or 2 * len(known) > known.total() else "text"
    amounts = {cell: found for cell in known if (found := c.remarked_amount(cell))}
    has_codes = any(cell[0] == "0" and cell.isdigit() and len(cell) > 1 for cell in known)
    # Where every cell has a remark, as in "1 (low)", they are labels.
    is_mostly = _share(known, amounts.get) >= _MOSTLY and _share(known, c.amount) >= 0.5
    units = {found.unit.casefold() for found in amounts.values()} - {""}
    return "number" if is_mostly and len(units) <= 1 and not has_codes else "text"


def _answers(words: Iterable[str]) -> dict[str, bool | None]:
    words = set(words)
    is_x_a_no = bool(words & c.TICKS)
    return {
        word: False if word in c.NO or (word in c.CROSSES and is_x_a_no) else True if word in c.YES else None
        for word in words
    }


def typed(role: Role, cells: Collection[str], decimals: Decimals) -> Typed:
    """`cells` are a column's different ones, in the order that they first come."""
    if role == "number":
        return _numbers(cells, decimals)
    if role in ("yes/no", "ticks"):
        answers = _answers(map(c.key, cells))
        blank = False if role == "ticks" else None
        values: dict[str, Value | None] = {
            cell: blank if cell == "" or cell in c.DASHES else answers[c.key(cell)] for cell in cells
        }
        doubt = _strays(values, _("yes or no"))
        if crosses := [word for word in c.CROSSES - {"x", "×"} if answers.get(word)]:
            text = _("{cells} is read as yes. If it means no, write “no”.")
            doubt += " " + text.format(cells=some(crosses))
        return Typed(values, _("A blank is no.") if role == "ticks" else "", doubt.strip())
    if role == "picture":
        values = {cell: str(cell) if _may_be_a_picture(cell) else None for cell in cells}
        return Typed(values, doubt=_strays(values, _("emoji and picture files")))
    return _words(cells)


def _may_be_a_picture(cell: str) -> bool:
    is_a_sign = not cell.isascii() and not cell.isalpha()
    return bool(cell) and (isinstance(cell, Exact) or is_a_sign or c.is_picture_file(cell))


def _strays(values: dict[str, Value | None], kind: str) -> str:
    strays = [cell for cell, value in values.items() if value is None and not c.is_unknown(cell)]
    text = _("It is read as {kind}, which makes {cells} unknown. To keep such cells, read it as text.")
    return text.format(kind=kind, cells=some(strays)) if strays else ""


def _words(cells: Collection[str]) -> Typed:
    others = [cell for cell in cells if not c.is_unknown(cell)]
    # Among other short codes, such as EU and AS or Li and Mg, NA is one too.
    keeps_na = (
        len(others) > 2
        and all(len(cell) <= 3 for cell in others)
        and 2 * sum(len(cell) == 2 and cell.isalpha() for cell in others) > len(others)
    )
    is_real = {
        "arguable",
        "Na",
        "Nan",
        *(["null", "Null"] if {"eins", "zwei", "drei"} & {*map(c.key, others)} else ()),
        *(["NA", "na"] if keeps_na else ()),
        *(["-"] if "+" in cells else ()),
    }
    spellings: dict[str, str] = {}
    values: dict[str, Value | None] = {
        cell: spellings.setdefault(folded(cell).removesuffix(".") or cell, str(cell))
        if cell in is_real or not c.is_unknown(cell)
        else None
        for cell in cells
    }
    doubts = []
    if kept := [
        cell
        for cell in cells
        if cell in is_real and c.key(cell) in c.UNKNOWN_IN_CAPITALS and c.is_unknown(cell) and not keeps_na
    ]:
        text = _("{cells} is taken for a real value. Write “?” for an unknown.")
        doubts.append(text.format(cells=some(kept)))
    # Co and CO are different things.
    if merged := [
        word
        for cell, value in values.items()
        if value and value != cell and len(cell) <= 3
        for word in (str(value), cell)
    ]:
        words = _("Letter case doesn’t count, so {cells} are read as one value.")
        doubts.append(words.format(cells=some(merged[:2])))
    return Typed(values, doubt=" ".join(doubts))


def decimal_evidence(cells: Iterable[str]) -> set[str]:
    return {found.evidence for cell in cells if (found := c.amount(cell)) and found.evidence}


def _numbers(cells: Collection[str], decimals: Decimals) -> Typed:
    amounts = {cell: c.remarked_amount(cell) for cell in cells}
    evidence = {found.evidence for found in amounts.values() if found and found.evidence}
    is_needed = any(
        found and not found.evidence and found.with_a_point != found.with_a_comma
        for found in amounts.values()
    )
    signs = evidence or (decimals.elsewhere() if is_needed else set())
    sign = decimals.given or (min(signs) if len(signs) == 1 else None)
    values: dict[str, Value | None] = {}
    doubt, has_whole_numbers = "", any(map(str.isdigit, cells))
    for cell, found in amounts.items():
        if found is None or found.evidence or found.with_a_point == found.with_a_comma:
            values[cell] = found and _either(found.with_a_point, found.with_a_comma)
        elif sign is None and (decimals.is_semicolons or evidence):
            cause = _(
                '{word} could mean {one} or {other}. Say which with the option decimal = "point" or "comma".'
            )
            whole, part = cell.replace(",", "").replace(".", ""), cell.replace(",", ".")
            raise IkydError(cause.format(word=quoted(cell), one=whole, other=part))
        else:
            values[cell] = found.with_a_comma if sign == "comma" else found.with_a_point
            if sign is None and ("," in cell or has_whole_numbers) and not doubt:
                text = _('{word} is read as {value}. If that is wrong, use the option decimal = "comma".')
                doubt = text.format(word=quoted(cell), value=cell_text(values[cell]))
    units: Sequence[str] = sorted({found.unit for found in amounts.values() if found and found.unit})
    notes = []
    if units and not all(found.unit for found in amounts.values() if found):
        doubt += " " + _("Only some cells say {unit}, and it is ignored.").format(unit=some([*units]))
    elif units:
        notes.append(_("Its unit, {unit}, is left off.").format(unit=some([*units])))
    if remarked := [cell for cell, found in amounts.items() if found and not c.amount(cell)]:
        notes.append(_("Only the number is read in {cells}.").format(cells=some(remarked)))
    notes += [_("It has decimal commas.")] if "comma" in evidence else []
    return Typed(values, " ".join(notes), f"{doubt} {_strays(values, _('numbers'))}".strip())


def _either(one: Number | None, other: Number | None) -> Number | None:
    return other if one is None else one
