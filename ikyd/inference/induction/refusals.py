"""This module tells someone why their text is no rule, in words that a young child can read."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, or_list, quoted
from ikyd.rules.cards import NAME, Column, folded
from ikyd.rules.deck import Deck
from ikyd.rules.grammar import MAX_LENGTH
from ikyd.rules.human_language import Unread, language
from ikyd.rules.rule import Rule
from ikyd.rules.syntax import cells

# Whoever types one of these signs is trying the rule language, whose own errors say the most.
_OF_THE_RULE_LANGUAGE = re.compile(r"[=<>≠≤≥¬~∧∨|→↔⊕]|![\w(]")
_LONGEST_WORD = 24
_MOST_NAMES_TO_SUGGEST = 500
# A name is suggested only if this share of it is spelled alike. Short rules have much in common by chance.
_ALIKE = 0.82
_MOST_TOPICS = 6


class WhyUnread(NamedTuple):
    """This has a sentence on what failed, another on what to do, and whatever part was understood."""

    cause: str
    advice: str = ""
    part: Rule | None = None

    @property
    def in_full(self) -> str:
        return f"{self.cause} {self.advice}".strip()


def why_unread(text: str, deck: Deck, listed: Sequence[Rule] = ()) -> WhyUnread:
    """Returns the refusal of a text that has no meaning. It is too slow to be called at every key."""
    unread = language().unread(text, deck)
    # In "> 3 and cute", the fault is with the word. In "color = pnk and", the rule language knows best.
    is_in_words = unread.cause == "unknown" and not re.match(r"[\s(]*\w+\s*[=<>≠≤≥!]", text)
    if len(text) > MAX_LENGTH or (_OF_THE_RULE_LANGUAGE.search(text) and not is_in_words):
        try:
            deck.rule(text)
        except IkydError as error:
            return WhyUnread(str(error))
    if unread.cause == "too long":
        return WhyUnread(_("That is too long for me."), _("Try to say it in fewer words."))
    cause = _cause(unread)
    if name := _nearest_name(text, listed):
        return WhyUnread(cause, _("Did you mean {name}?").format(name=quoted(name)))
    if unread.part is not None:
        part = deck.rule_of(unread.part)
        return WhyUnread(cause, _("I understood this much: {rule}").format(rule=part), part)
    if unread.cause == "unfinished":
        return WhyUnread(cause)
    if unread.cause == "unknown":
        cause = f"{cause} {_('Maybe these cards can’t judge that.')}"
    return WhyUnread(cause, _("You can ask about: {topics}.").format(topics=or_list(_topics(deck))))


def _cause(unread: Unread) -> str:
    if not unread.word:
        return _("I can’t read that as a rule.")
    if unread.cause == "unknown":
        text = _("I don’t know what {word} means.")
    elif unread.cause == "misplaced":
        text = _("I don’t understand {word} in that place.")
    else:
        text = _("Something is missing after {word}.")
    return text.format(word=quoted(unread.word, _LONGEST_WORD))


def _nearest_name(text: str, listed: Sequence[Rule]) -> str:
    """Returns the name of a listed rule that is spelled nearly as the text is, or else nothing."""
    names = {folded(rule.label): rule.label for rule in listed[:_MOST_NAMES_TO_SUGGEST]}
    for near in get_close_matches(folded(text[:100]), names, cutoff=_ALIKE):
        # A name that differs by a "not" is near in spelling, and as far as can be in meaning.
        if language().point_the_same_way(text, names[near]):
            return names[near]
    return ""


def _topics(deck: Deck) -> list[str]:
    """Returns a few things that the deck's cards can be asked about, with those on show first."""
    columns = [column for column in deck.columns if len(column.values) > 1 and not column.is_bookkeeping]
    columns.sort(key=lambda column: deck.on_show is not None and column.name not in deck.on_show)
    if _are_bare_numbers(columns):
        if len(columns) == 1:
            return [_("odd and even"), _("size"), _("times tables"), _("digits")]
        return [_("odd and even"), _("size"), _("order"), _("gaps"), _("sums")]
    topics = [column.label for column in columns]
    has_spelling_rules = any(cell.column == NAME for rule in deck.rules for cell in cells(rule.formula))
    if has_spelling_rules or not topics:
        topics.insert(0, _("spelling"))
    if len(topics) > _MOST_TOPICS:
        return [*topics[:_MOST_TOPICS], _("other things like those")]
    return topics


def _are_bare_numbers(columns: Sequence[Column]) -> bool:
    """Says whether a card is just a number, or a row of numbers, so that its columns' names tell nothing."""
    if len(columns) == 1:
        return columns[0].kind == "number" and columns[0].name == "number"
    have_the_same_values = len({column.values for column in columns}) == 1
    return have_the_same_values and columns[0].kind == "number"
