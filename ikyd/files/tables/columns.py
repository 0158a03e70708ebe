"""This module decides what kind each column is, and reads its cells as values of that kind."""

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
    """This is what is known of the decimal sign beyond one column."""

    # The sign that the teacher gave, if any.
    given: str | None
    # This returns the signs that the table's columns of numbers show.
    elsewhere: Callable[[], set[str]]
    # Whether semicolons part the cells, as they do where the comma is the decimal sign.
    is_semicolons: bool


class Typed(NamedTuple):
    """A typed column has the value of each different cell, and what the teacher should be told of it."""

    values: dict[str, Value | None]
    note: str = ""
    doubt: str = ""


def is_coded(cells: Collection[str]) -> bool:
    """Says whether a column holds one-letter codes, other than those for yes and no."""
    words = {c.key(cell) for cell in cells} - c.UNKNOWN
    return all(len(word) == 1 and word.isalpha() for word in words) and len(words - c.YES - c.NO) > 1


def with_crosses_settled(columns: dict[str, Sequence[str]]) -> dict[str, Sequence[str]]:
    """Returns the columns with "no" in each one that has only crosses, if any has ticks beside crosses."""
    words_by_title = {
        title: {c.key(cell) for cell in set(cells) if not c.is_unknown(cell)}
        for title, cells in columns.items()
    }
    if not any(words & c.TICKS and words & c.CROSSES for words in words_by_title.values()):
        return columns
    settled = dict(columns)
    for title, cells in columns.items():
        if words_by_title[title] <= c.CROSSES:
            settled[title] = ["no" if c.key(cell) in c.CROSSES else cell for cell in cells]
    return settled


def _share(cells: Counter[str], test: Callable[[str], object]) -> float:
    """Returns the share of the cells that pass the test."""
    return sum(count for cell, count in cells.items() if test(cell)) / (cells.total() or 1)


def why_left_out(cells: Collection[str]) -> str:
    """Returns why a column can't be a fact about a card, or "" if it can be one."""
    if max(map(len, cells)) > MOST_LETTERS:
        return _("It has a cell of more than {limit:,} letters").format(limit=MOST_LETTERS)
    if any(cells) and all(c.TIMESTAMP.match(cell) for cell in cells if cell):
        return _("It is a timestamp")
    return ""


def role_of(title: str, cells: Counter[str], *, among_codes: bool) -> Role:
    """Guesses how a column is to be read. It is `among_codes` if several columns hold one-letter codes."""
    if not any(cells) or why_left_out(cells):
        return "skip"
    known = Counter({cell: count for cell, count in cells.items() if not c.is_unknown(cell)})
    if column_key(title) == PICTURE or _share(known, c.is_picture_file) >= _MOSTLY:
        return "picture"
    if role := _role_of_marks(cells, known, among_codes=among_codes):
        return role
    if _share(known, c.is_picture) >= _MOSTLY:
        is_varied = 2 * len(known) > known.total()
        return "picture" if column_key(title) in _PICTURE_TITLES or is_varied else "text"
    return "number" if _is_of_numbers(known) else "text"


def _role_of_marks(cells: Counter[str], known: Counter[str], *, among_codes: bool) -> Role | None:
    """Returns the role of a column of marks for yes and no, or None if it is not such a column."""
    words = {c.key(cell) for cell in known}
    marks = words & (c.YES | c.NO)
    if not marks or _are_codes(words, marks, among_codes=among_codes):
        return None
    if words != marks and not _are_slips(known, marks):
        return None
    if words == {"0"}:
        return "number"
    if any(answer is False for answer in _answers(marks).values()):
        return "yes/no"
    if any(map(_is_blank, cells)):
        return "ticks"
    is_zero_or_one = all(amount and amount.with_a_point in (0, 1) for amount in map(c.amount, known))
    return None if is_zero_or_one else "yes/no"


def _are_codes(words: set[str], marks: set[str], *, among_codes: bool) -> bool:
    """Says whether letters that could mean yes and no are really codes."""
    # X and Y may be chromosomes. A stray of one letter is a code, and no slip.
    if words == {"x", "y"} or any(len(word) == 1 for word in words - marks):
        return True
    # T and F mean true and false only if the column has both and no more, and others don't hold codes.
    return bool(words & {"t", "f"}) and (among_codes or words != {"t", "f"})


def _are_slips(known: Counter[str], marks: set[str]) -> bool:
    """Says whether the cells that are not marks for yes or no are few enough to be slips."""
    others = Counter(c.key(cell) for cell in known.elements() if c.key(cell) not in marks)
    # A word that comes twice, such as "sometimes", is meant.
    if len(others) > 2 or others.total() > len(others):
        return False
    plain_marks = marks - {"0", "1"}
    return _share(known, lambda cell: c.key(cell) in plain_marks) >= _MOSTLY


def _is_of_numbers(known: Counter[str]) -> bool:
    """Says whether a column's known cells are mostly numbers, in at most one unit, and none is like 007."""
    amounts = {cell: c.remarked_amount(cell) for cell in known}
    has_codes = any(cell[0] == "0" and cell.isdigit() and len(cell) > 1 for cell in known)
    # Where every cell has a remark, as in "1 (low)", they are labels.
    is_mostly = _share(known, amounts.get) >= _MOSTLY and _share(known, c.amount) >= 0.5
    units = {amount.unit.casefold() for amount in amounts.values() if amount and amount.unit}
    return is_mostly and len(units) <= 1 and not has_codes


def _is_blank(cell: str) -> bool:
    return cell == "" or cell in c.DASHES


def _answers(words: Iterable[str]) -> dict[str, bool | None]:
    """Returns whether each of a column's words means yes, no or neither. Beside ticks, a cross is a no."""
    words = set(words)
    has_ticks = bool(words & c.TICKS)
    answers: dict[str, bool | None] = {}
    for word in words:
        if word in c.NO or (word in c.CROSSES and has_ticks):
            answers[word] = False
        elif word in c.YES:
            answers[word] = True
        else:
            answers[word] = None
    return answers


def typed(role: Role, cells: Collection[str], decimals: Decimals) -> Typed:
    """Reads a column in this role. `cells` are its different ones, in the order that they first come."""
    if role == "number":
        return _numbers(cells, decimals)
    if role in ("yes/no", "ticks"):
        return _yes_and_no(cells, is_blank_a_no=role == "ticks")
    if role == "picture":
        return _pictures(cells)
    return _words(cells)


def _yes_and_no(cells: Collection[str], *, is_blank_a_no: bool) -> Typed:
    answers = _answers(map(c.key, cells))
    blank = False if is_blank_a_no else None
    values: dict[str, Value | None] = {
        cell: blank if _is_blank(cell) else answers[c.key(cell)] for cell in cells
    }
    doubt = _strays(values, _("yes or no"))
    if crosses := [word for word in sorted(c.CROSSES - {"x", "×"}) if answers.get(word)]:
        text = _("{cells} is read as yes. If it means no, write “no”.")
        doubt += " " + text.format(cells=some(crosses))
    note = _("A blank is no.") if is_blank_a_no else ""
    return Typed(values, note, doubt.strip())


def _pictures(cells: Collection[str]) -> Typed:
    values: dict[str, Value | None] = {cell: str(cell) if _may_be_a_picture(cell) else None for cell in cells}
    return Typed(values, doubt=_strays(values, _("emoji and picture files")))


def _may_be_a_picture(cell: str) -> bool:
    is_a_sign = not cell.isascii() and not cell.isalpha()
    return bool(cell) and (isinstance(cell, Exact) or is_a_sign or c.is_picture_file(cell))


def _strays(values: dict[str, Value | None], kind: str) -> str:
    """Returns a doubt about the cells that could not be read as this kind, or "" if there are none."""
    strays = [cell for cell, value in values.items() if value is None and not c.is_unknown(cell)]
    text = _("It is read as {kind}, which makes {cells} unknown. To keep such cells, read it as text.")
    return text.format(kind=kind, cells=some(strays)) if strays else ""


def _words(cells: Collection[str]) -> Typed:
    """Reads a column as text. Cells that differ only in case or a last full stop take the first spelling."""
    known = [cell for cell in cells if not c.is_unknown(cell)]
    # These look like unknowns, but in this column they are real values.
    real = {"arguable", "Na", "Nan"}
    if any(c.key(cell) in ("eins", "zwei", "drei") for cell in known):
        real |= {"null", "Null"}
    # Among other short codes, such as EU and AS or Li and Mg, NA is one too.
    keeps_na = _are_short_codes(known)
    if keeps_na:
        real |= {"NA", "na"}
    if "+" in cells:
        real.add("-")

    spellings: dict[str, str] = {}
    values: dict[str, Value | None] = {}
    for cell in cells:
        if cell in real or not c.is_unknown(cell):
            values[cell] = spellings.setdefault(folded(cell).removesuffix(".") or cell, str(cell))
        else:
            values[cell] = None

    doubts = []
    rescued = [cell for cell in cells if cell in real and c.is_unknown(cell)]
    doubtful = [cell for cell in rescued if c.key(cell) in c.UNKNOWN_IN_CAPITALS]
    if doubtful and not keeps_na:
        text = _("{cells} is taken for a real value. Write “?” for an unknown.")
        doubts.append(text.format(cells=some(doubtful)))
    # Short words that differ in case, such as Co and CO, may be different things.
    for cell, value in values.items():
        if value and value != cell and len(cell) <= 3:
            text = _("Letter case doesn’t count, so {cells} are read as one value.")
            doubts.append(text.format(cells=some([str(value), cell])))
            break
    return Typed(values, doubt=" ".join(doubts))


def _are_short_codes(cells: list[str]) -> bool:
    """Says whether there are several cells, all of them short, and most of them two letters."""
    two_letter_codes = sum(len(cell) == 2 and cell.isalpha() for cell in cells)
    return len(cells) > 2 and all(len(cell) <= 3 for cell in cells) and 2 * two_letter_codes > len(cells)


def decimal_evidence(cells: Iterable[str]) -> set[str]:
    """Returns the decimal signs, "point" or "comma", that some of these cells can't be read without."""
    return _signs_shown(map(c.amount, cells))


def _signs_shown(amounts: Iterable[c.Amount | None]) -> set[str]:
    return {amount.evidence for amount in amounts if amount and amount.evidence}


def _is_ambiguous(amount: c.Amount) -> bool:
    """Says whether an amount has one worth with a decimal point and another with a comma, as 1,234 has."""
    return not amount.evidence and amount.with_a_point != amount.with_a_comma


def _numbers(cells: Collection[str], decimals: Decimals) -> Typed:
    amounts = {cell: c.remarked_amount(cell) for cell in cells}
    evidence = _signs_shown(amounts.values())
    ambiguous = [cell for cell, amount in amounts.items() if amount and _is_ambiguous(amount)]
    signs = evidence
    if ambiguous and not evidence:
        signs = decimals.elsewhere()
    sign = decimals.given
    if not sign and len(signs) == 1:
        (sign,) = signs
    if ambiguous and sign is None and (decimals.is_semicolons or evidence):
        raise _could_be_either(ambiguous[0])
    values: dict[str, Value | None] = {cell: _worth(amount, sign) for cell, amount in amounts.items()}

    notes, doubts = [], []
    if sign is None:
        has_whole_numbers = any(map(str.isdigit, cells))
        if guessed := [cell for cell in ambiguous if "," in cell or has_whole_numbers]:
            text = _('{word} is read as {value}. If that is wrong, use the option decimal = "comma".')
            doubts.append(text.format(word=quoted(guessed[0]), value=cell_text(values[guessed[0]])))
    units = sorted({amount.unit for amount in amounts.values() if amount and amount.unit})
    if units and not all(amount.unit for amount in amounts.values() if amount):
        doubts.append(_("Only some cells say {unit}, and it is ignored.").format(unit=some(units)))
    elif units:
        notes.append(_("Its unit, {unit}, is left off.").format(unit=some(units)))
    if remarked := [cell for cell, amount in amounts.items() if amount and not c.amount(cell)]:
        notes.append(_("Only the number is read in {cells}.").format(cells=some(remarked)))
    if "comma" in evidence:
        notes.append(_("It has decimal commas."))
    if strays := _strays(values, _("numbers")):
        doubts.append(strays)
    return Typed(values, " ".join(notes), " ".join(doubts))


def _could_be_either(cell: str) -> IkydError:
    cause = _('{word} could mean {one} or {other}. Say which with the option decimal = "point" or "comma".')
    as_whole_number = cell.replace(",", "").replace(".", "")
    as_decimal = cell.replace(",", ".")
    return IkydError(cause.format(word=quoted(cell), one=as_whole_number, other=as_decimal))


def _worth(amount: c.Amount | None, sign: str | None) -> Number | None:
    """Returns an amount's one possible worth, or else its worth under this sign. The point is the default."""
    if amount is None:
        return None
    if amount.with_a_point is None or (sign == "comma" and _is_ambiguous(amount)):
        return amount.with_a_comma
    return amount.with_a_point
