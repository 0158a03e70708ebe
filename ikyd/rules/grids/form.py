"""This module holds what a lesson file says of a logic grid."""

import re
from collections.abc import Collection
from typing import Annotated

from msgspec import Meta

from ikyd.common.errors import IkydError, hint, within
from ikyd.common.form import Form
from ikyd.common.translation import _, quoted
from ikyd.rules.cards import folded

BLANK = "{}"
_Phrase = Annotated[str, Meta(max_length=80)]


class CategoryWording(Form):
    """These are an author's own words for a category. Each phrase follows a name, such as "Ann"."""

    # How to say that someone has an item: "plays the {}". A lone "{}" makes the items the rows' names.
    says: _Phrase = ""
    # How to compare two rows: "is older than". A "{}" may show where an amount goes.
    more: _Phrase = ""
    less: _Phrase = ""
    # How to say that two rows are 1 apart, whichever comes first: "sits next to".
    beside: _Phrase = ""


class GridForm(Form):
    """A grid is given as categories, each with its items. The first category heads the rows."""

    categories: Annotated[dict[str, list[str | int | float]], Meta(min_length=1)]
    # The categories of words whose listed order counts. Numbers are always ordered.
    ordered: list[str] = []
    # For a category of words, the number that each stands for, such as [1, 3, 4] for three months.
    amounts: dict[str, list[int | float]] = {}
    # What a category's numbers count, such as "years".
    units: dict[str, str] = {}
    # An emoji for any item.
    pictures: dict[str, str] = {}
    # What one row is called, such as "person" or "dog". This and `wording` change only the sentences.
    noun: _Phrase = ""
    # The author's words for any category. A lone phrase is its `says`.
    wording: dict[str, _Phrase | CategoryWording] = {}

    def wording_of(self, category: str) -> CategoryWording:
        """Returns the author's words for a category, without stray spaces or a full stop."""
        given = self.wording.get(category, "")
        if isinstance(given, str):
            given = CategoryWording(says=given)
        says, more, less, beside = (
            " ".join(phrase.split()).removesuffix(".")
            for phrase in (given.says, given.more, given.less, given.beside)
        )
        return CategoryWording(says=says, more=more, less=less, beside=beside)


def check_wording(form: GridForm, ordered: Collection[str]) -> None:
    """Raises an IkydError unless the author's words can be used. Only `ordered` categories compare."""
    with within("wording"):
        for name in form.wording:
            if name not in form.categories:
                cause = _("there is no category {word}.").format(word=quoted(name))
                raise IkydError(f"{cause} {hint(name, form.categories)}")
            words = form.wording_of(name)
            with within(quoted(name)):
                _check_phrases(words)
                if (words.more or words.beside) and name not in ordered:
                    raise IkydError(
                        _("words that compare need an order. To give it one, list it in “ordered”.")
                    )
        _check_told_apart(form)


def _check_told_apart(form: GridForm) -> None:
    """Raises an IkydError if the same words would stand for two different things."""
    owners: dict[str, str] = {}
    for name in form.wording:
        words = form.wording_of(name)
        phrases = [words.more, words.less, words.beside]
        if words.says == BLANK:
            phrases.append(BLANK)
        else:
            phrases += [words.says.replace(BLANK, str(item)) for item in form.categories[name]]
        for phrase in filter(None, phrases):
            owner = owners.setdefault(folded(phrase), name)
            if owner != name:
                cause = _("{one} and {other} would both say {phrase}. Give each its own words.")
                raise IkydError(cause.format(one=quoted(owner), other=quoted(name), phrase=quoted(phrase)))


def _check_phrases(words: CategoryWording) -> None:
    if words.says and (words.says.count(BLANK) != 1 or _has_other_braces(words.says)):
        cause = _("{phrase} needs one {blank} where the item goes, as in “plays the {blank}”.")
        raise IkydError(cause.format(phrase=quoted(words.says), blank=BLANK))
    if bool(words.more) != bool(words.less):
        raise IkydError(_("give both “more” and “less”, such as “is older than” and “is younger than”."))
    if words.more and folded(words.more) == folded(words.less):
        raise IkydError(_("“more” and “less” need different words."))
    for phrase in (words.more, words.less):
        if phrase.count(BLANK) > 1 or phrase.endswith(BLANK) or _has_other_braces(phrase):
            cause = _(
                "{phrase} goes between two names. It may have one {blank} for an amount, "
                "as in “is {blank} older than”."
            )
            raise IkydError(cause.format(phrase=quoted(phrase), blank=BLANK))
    if re.search("[{}]", words.beside):
        cause = _("{phrase} goes between two names and needs no {blank}, as in “sits next to”.")
        raise IkydError(cause.format(phrase=quoted(words.beside), blank=BLANK))


def _has_other_braces(phrase: str) -> bool:
    return bool(re.search("[{}]", phrase.replace(BLANK, "")))
