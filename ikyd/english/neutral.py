"""This module speaks of a column whose heading could be any part of speech, or in any language.

Its forms are right whatever the heading means. A label has no quotation marks, since a reason quotes it.
"""

import re
from collections.abc import Iterable, Sequence

from ikyd.common.translation import quoted
from ikyd.english.headings import is_a_whole_question
from ikyd.english.joins import listed
from ikyd.rules.cards import Column, written

# With one of these, or any mark, nobody could tell where a heading ends and the sentence goes on.
_OF_THE_SENTENCE = re.compile(r"(?i)\b(and|or|but|not?|yes|if|then|it|for|is|has|have)\b|[,;:.!?()“”\"]")
_MOST_WORDS = 4


def _heading(column: Column) -> str:
    return _as_words(column.name)


def _as_words(name: str) -> str:
    """Returns a heading as words. Only a whole question keeps its question mark."""
    words = " ".join(re.sub('["“”]', "", name).replace("_", " ").split())
    if is_a_whole_question(name):
        return words.rstrip(":")
    return words.rstrip("?: ") or name


def spoken(noun: str) -> str:
    """Returns "2020 value" or "value for Hobbies" in place of a stored noun that begins "entry under"."""
    stored = re.fullmatch("entry under “(.+)”", noun)
    if not stored:
        return noun
    heading = _as_words(stored[1])
    if re.fullmatch(r"\d{4}([-–/]\d+)?", heading):
        return f"{heading} value"
    is_clear = len(heading.split()) <= _MOST_WORDS and not _OF_THE_SENTENCE.search(heading)
    return f"value for {heading if is_clear and len(heading) > 2 else quoted(heading, 200)}"


def _is_plain(column: Column) -> bool:
    heading = _heading(column)
    is_short = len(heading.split()) <= _MOST_WORDS and not is_a_whole_question(column.name)
    # A lone "a" would pass for an article.
    is_a_word = any(map(str.isalpha, heading)) and heading.casefold() not in ("a", "an", "the")
    return is_short and is_a_word and not _OF_THE_SENTENCE.search(heading)


def predicate(column: Column, is_yes: bool) -> str:
    """Returns words such as "has a yes for cake". A question gets none, as a sentence gives its answer."""
    if is_a_whole_question(column.name):
        return ""
    heading = _heading(column) if _is_plain(column) else quoted(_heading(column), 200)
    return f"has a {written(is_yes)} for {heading}"


def _before_a_value(column: Column) -> str:
    heading = _heading(column)
    return f"{heading} " if heading.endswith("?") else f"{heading}: "


def label(answers: Sequence[tuple[Column, bool]], joint: str) -> str:
    """Returns "cake and tea", or "cake: yes and tea: no", for what some yes/no columns should have."""
    if all(is_yes and _is_plain(column) for column, is_yes in answers):
        return listed([_heading(column) for column, _is_yes in answers], joint)
    parts = [_before_a_value(column) + written(is_yes) for column, is_yes in answers]
    if len(parts) > 1 and not all(_is_plain(column) for column, _is_yes in answers):
        return bracketed(parts, joint)
    return f" {joint} ".join(parts)


def bracketed(labels: Iterable[str], joint: str) -> str:
    """Joins labels that would run into one another, as a question and its answer would."""
    return f" {joint} ".join(f"({one})" for one in labels)


def is_quoted(column: Column) -> bool:
    """Says whether a sentence has to quote the column's heading."""
    if column.kind == "yes/no":
        return not column.wording.yes and is_a_whole_question(column.name)
    return quoted(column.name, 200) in column.noun


def unquoted(text: str, columns: Iterable[Column]) -> str:
    """Returns a label with "2020: 5 or more" in place of "the 2020 value is 5 or more"."""
    # "2020" must not be taken out of "2020-21".
    for column in sorted(columns, key=lambda column: -len(column.name)):
        heading = _heading(column)
        if quoted(column.name, 200) in column.noun:
            noun = spoken(column.noun)
            for phrase in (f"the {noun}", f"The {noun}"):
                text = text.replace(f"{phrase} is ", _before_a_value(column)).replace(phrase, heading)
            text = text.replace(noun, heading)
        if column.kind == "yes/no":
            text = text.replace(f" for {quoted(heading, 200)}", f" for {heading}")
    return text
