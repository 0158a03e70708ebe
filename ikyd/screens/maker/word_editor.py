"""This module lays out the boxes in which a teacher gives other words for a column and its values."""

from hashlib import sha256
from typing import NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.files.other_words import joined_words
from ikyd.maker.column_words import ColumnWords, WordList
from ikyd.rules.cards import Column, folded, shown

_VALUES_A_PAGE = 10
_LONGEST_LABEL = 40


class WordBox(NamedTuple):
    """A box shows the other words for a column, or for one of its values."""

    # A request names the value by this, since a value may be long and its place may change.
    mark: str
    label: str
    text: str
    faults: list[str]


class WordEditor(NamedTuple):
    """An editor has the column's own box, and those of one page of its values."""

    also: WordBox
    boxes: list[WordBox]
    # This has a label for each page, by the page's number.
    pages: dict[int, str]
    page: int


def _mark(key: str) -> str:
    return sha256(key.encode()).hexdigest()[:12]


def marked_list(words: ColumnWords, mark: str) -> WordList:
    """Returns the list of the value whose box has this mark."""
    for one in words.for_each_value():
        if _mark(one.key) == mark:
            return one
    raise IkydError(_("That is no longer there."))


def _pages(column: Column, words: ColumnWords) -> list[list[WordList]]:
    lists = words.for_each_value()
    if column.kind == "text" and len(lists) > _VALUES_A_PAGE:
        # Among several pages, a value is found by the alphabet.
        lists.sort(key=lambda one: folded(one.key))
    return [lists[top : top + _VALUES_A_PAGE] for top in range(0, len(lists), _VALUES_A_PAGE)]


def page_to_open(column: Column, words: ColumnWords) -> int:
    """Returns the first page on which a word is left out, or else the first page of all."""
    for number, on_page in enumerate(_pages(column, words)):
        if any(one.faults for one in on_page):
            return number
    return 0


def word_editor(column: Column, words: ColumnWords, page: int) -> WordEditor:
    """Returns the editor at this page, or at the last one if there are not so many."""
    pages = _pages(column, words)
    page = min(page, len(pages) - 1)

    def name(one: WordList) -> str:
        value = column.value(one.key)
        return one.key if value is None else shown(value)

    def page_label(on_page: list[WordList]) -> str:
        ends = {"first": quoted(name(on_page[0]), 12), "last": quoted(name(on_page[-1]), 12)}
        span = _("{first} to {last}").format(**ends) if on_page[1:] else ends["first"]
        if any(one.faults for one in on_page):
            return _("{values}: check this").format(values=span)
        return span

    def label(one: WordList) -> str:
        if column.kind == "yes/no" and one not in words.stranded:
            return _("With a yes, it also") if column.value(one.key) else _("With a no, it also")
        return _("For {value}").format(value=quoted(name(one), _LONGEST_LABEL))

    return WordEditor(
        also=_box(words.also, _("For the title {title}").format(title=quoted(column.name, _LONGEST_LABEL))),
        boxes=[_box(one, label(one)) for one in pages[page]],
        pages={number: page_label(on_page) for number, on_page in enumerate(pages)},
        page=page,
    )


def _box(words: WordList, label: str) -> WordBox:
    return WordBox(_mark(words.key), label, joined_words(words.given), [*words.faults])
