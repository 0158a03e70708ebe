"""This module finds the columns that date, number or catalog the rows, and so make no sensible rule."""

# ruff: noqa: RUF001 (the headings are in many alphabets)

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from ikyd.common.translation import _
from ikyd.files.tables.cells import is_unknown
from ikyd.rules.cards import Value, heading_words, is_an_id_heading
from ikyd.rules.units import narrowed, split_heading

_MONTH = (
    r"(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?"
    r"|nov(ember)?|dec(ember)?)\.?"
)
_WORD = r"[^\d\s,./-]{3,12}\.?"
_DATE_OR_TIME = re.compile(
    rf"""(?ix)({_WORD},?\ )?(
    \d{{1,4}}(?P<joint>[-/.])\ ?\d\d?(?P=joint)\ ?\d{{1,4}}\.?([T,\ ].*)?
    |\d\d?(\.|st|nd|rd|th|er)?[-\ ](de\ |of\ )?{_WORD},?[-\ ](de\ )?\d{{4}}(\ .*)?
    |\d\d?(st|nd|rd|th)?[-/\ ](of\ )?{_MONTH}([-/\ ]\d\d)?
    |{_MONTH}[-\ ]\d\d?(st|nd|rd|th)?(,?\ \d{{4}}.*)?|{_MONTH}[-\ ]\d{{4}}
    |(19|20)\d\d[-/](0\d|1[0-2])|(0?\d|1[0-2])/(19|20)\d\d|0\d/\d\d|\d\d/0\d
    |(\d+[年년]\ ?)?\d\d?[月월]\ ?\d\d?[日일号].*|\d+[年년]\ ?\d\d?[月월]
    |\d\d?:\d\d(:\d\d(\.\d+)?)?(\ ?([ap]\.?m\.?|uhr))?|\d\d?(\.\d\d)?\ ?[ap]\.?m\.?|\d\d?h\d\d)"""
)
_PACKED_DATE = re.compile(r"(1[89]|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")
_DATE_HEADING = re.compile(r"\b(dated?|datum|fecha|dob|birthday|born|died|when|дата)\b|日期|日付")
_NUMBER_WORD = r"(no|nr|num|number|\#|n°|nº|№|code|ref)"
_CATALOG_HEADING = re.compile(
    rf"""(?x)(.*\ )?(isbn|issn|sku|upc|ean|gtin|doi|plu|asin|barcode|zip|zipcode|postcode|plz|cep|phone
    |telephone|tel|fax|telefon|teléfono|téléphone|telefone|телефон|артикул)(\ ?-?\d+|\ {_NUMBER_WORD})?
    |(accession|catalog|catalogue|cat|inventory|inv|object|specimen|sample|part|product|stock|order|lot|call
    |ticket|student|pupil|member|account|ref|reference|registration|reg|post|postal|area|item|mobile|cell|room
    |locker|seat|page|question|line|dex|pokedex|lfd)[\ -]*{_NUMBER_WORD}
    |.+[\ -](no|nr|\#|id|n°|nº|№)|(n°|nº|№|номер|código|codice)(\ (?!of|de).*)?|n\ °|code|ref|accession|lp|stt
    |kv|köchel|bwv|hwv|twv|rv|hob|woo|op|opus|ngc|messier|catalog|catalogue|inventory|shelfmark
    |п\ п|α\ α|sıra|nro|núm|sorszám|ردیف|م|الرقم|ت|क्रमांक|क्र\ सं|ลำดับ
    |\w*(inventar|artikel|katalog|bestell|lauf|volg|matrikel)(nummer|nr)|postleitzahl|code\ postal
    |.*(序号|序號|编号|編號|学号|學號|货号|邮编|电话|電話|番号|連番|번호|순번|연번).*"""
)
# These are facts about a card even when the table is sorted by them, so that they run 1, 2, 3.
_FACT_HEADING = re.compile(
    r"^(number|value|z|n)$|\b(atomic|mass|protons?|electrons?|year|age|sides|corners|legs|dots|count|rank|level"
    r"|hardness|size|score|points|length|height|weight|price|sun|ordnungszahl|jahr|año|année|anno|ano|год"
    r"|atomique|atómico|atomico)\b|\b(no|number) of |原子|年"
)
_CODE = re.compile(
    # A rough number or a range, such as "ca. 1850" or "1.5-2.5", is no code.
    r"(?i)(?!(ca?|circa|about|over|under)[. ]|\d+(\.\d+)? ?- ?\d+\.\d+$|\d+\.\d+ ?- ?\d+$)("
    r"(#|no\.? ?|№ ?)\d+|[a-z]{1,5}[-./ ]?\d{3}[-./\w]*"
    r"|[a-z]{0,5}[-./ ]?[+(]?\d+([-./() ]+\d+){2,}[a-z]?|\d{3}-\d{4})"
)
_WHOLE = re.compile(r"\d+(\.0?)?")
_FEWEST_IN_A_RUN = 5


class BookkeepingVerdict(NamedTuple):
    """A verdict says whether a column is bookkeeping. With None, its heading is left to say."""

    is_bookkeeping: bool | None = None
    note: str = ""
    doubt: str = ""


def verdict_on(
    title: str, cells: Sequence[Value | None], as_written: Iterable[str], *, is_first: bool, is_given: bool
) -> BookkeepingVerdict:
    """Judges a column of text or numbers. `is_given` says that the teacher has chosen its kind."""
    known = [cell for cell in cells if cell is not None]
    different = [*dict.fromkeys(known)]
    if not different:
        return BookkeepingVerdict()
    heading = heading_words(narrowed(title))
    # A hundred cells tell as much as all of them.
    texts = [narrowed(cell[:60]) for cell in islice(as_written, 100) if not is_unknown(cell)] or [""]
    are_whole = all(isinstance(value, int) for value in different) and all(map(_WHOLE.fullmatch, texts))
    is_text = isinstance(different[0], str)
    is_varied = len(different) >= 0.8 * len(known)

    def share(pattern: re.Pattern[str]) -> float:
        return sum(bool(pattern.fullmatch(text)) for text in texts) / len(texts)

    # A spreadsheet counts days from 1900, so its dates have five digits.
    are_day_counts = are_whole and _DATE_HEADING.search(heading) and all(len(text) == 5 for text in texts)
    identifies = BookkeepingVerdict(
        True, _("It only tells the rows apart, so no rule card is proposed for it.")
    )
    if share(_DATE_OR_TIME) >= 0.5 or share(_PACKED_DATE) == 1 or are_day_counts:
        if _CATALOG_HEADING.fullmatch(heading):  # A museum's 1998.12.3 is no date.
            return identifies
        return BookkeepingVerdict(True, _("It holds dates or times, so no rule card is proposed for it."))
    if is_an_id_heading(heading):
        is_a_measure = heading.endswith(" index") and not is_text and not (are_whole and _is_a_run(cells))
        return BookkeepingVerdict(False) if is_a_measure else identifies
    if _FACT_HEADING.search(heading) or split_heading(title)[1]:
        return BookkeepingVerdict()
    has_digits = 2 * sum(any(map(str.isdigit, text)) for text in texts) > len(texts)
    if _CATALOG_HEADING.fullmatch(heading) and has_digits:
        return identifies
    if is_text:
        are_codes = share(_CODE) >= 0.8 and is_varied and len(different) > 3
        return identifies if are_codes or share(re.compile(r"0\d{3,}")) >= 0.2 else BookkeepingVerdict()
    if is_given or not are_whole or len(known) < _FEWEST_IN_A_RUN:
        return BookkeepingVerdict()
    # A catalog is often known by its initials, and its numbers come before the names.
    has_initials = is_first and len(different) == len(known) and re.fullmatch(r"[A-Z]{2,4}\.?", title)
    if has_initials or _is_a_run(cells) or (is_varied and _are_serials(texts, shortest=5 if is_first else 8)):
        text = _(
            "It looks like row numbers or catalog numbers, so no rule card is proposed for it. If it is a "
            "fact about the cards, read it as numbers. If not, leave it out."
        )
        return BookkeepingVerdict(True, doubt=text)
    return BookkeepingVerdict()


def _is_a_run(cells: Sequence[Value | None]) -> bool:
    """Says whether whole numbers count the rows, as 1, 2, 3 and 101, 102, 103 do, and years do not."""
    numbers = [cell for cell in cells if isinstance(cell, int)]
    first, last = numbers[0], numbers[-1]
    if 1 < first < 100 or 1200 < first < 2100:
        return False
    # A few rows may have been deleted, or the table sorted by another column.
    is_rising = numbers == sorted({*numbers}) and last - first < 1.2 * len(numbers)
    return is_rising or (len(numbers) >= 10 and sorted(numbers) == [*range(1, len(numbers) + 1)])


def _are_serials(texts: list[str], shortest: int) -> bool:
    """Says whether numbers are all of one length, and not rounded as large measures are."""
    is_one_length = len({*map(len, texts)}) == 1 and len(texts[0]) >= shortest
    return is_one_length and 2 * sum(text.endswith("0") for text in texts) < len(texts)
