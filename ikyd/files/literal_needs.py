"""This module finds whether a deck file or a lesson was written for a literal reading of its table.

Its rules may treat 100C as text, or spell a value as "green.". They must go on meaning what they meant.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar

from ikyd.common.errors import IkydError
from ikyd.common.form import Form, texts_in
from ikyd.common.translation import _
from ikyd.rules.cards import column_key
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.rules.syntax import Compare, cells, nodes, spelled

Loaded = TypeVar("Loaded")
READ_LITERALLY = _(
    "Its rules are written for the cells just as they stand, so units, rough numbers and other spellings are "
    "not worked out. To keep that, use the option literal = true. To work them out, use literal = false."
)


def as_it_was_meant(user: Form, load: Callable[[bool], Loaded], deck_of: Callable[[Loaded], Deck]) -> Loaded:
    """Loads `user`, a deck file or a lesson, literally only if that alone works or keeps its rules' meaning.

    `load` takes whether to read the table literally. If neither way works, the usual one's error is raised.
    """
    try:
        usual = load(False)
    except IkydError as error:
        try:
            return load(True)
        except IkydError:
            raise error from None
    if rules := dict(_rules_on_respelled_columns(user, deck_of(usual))):
        with suppress(IkydError):
            literal = load(True)
            # A list, since a rule that a literal reading refuses shows that the file was not written for one.
            agreements = [_agree(rule, deck_of(literal).rule(text)) for text, rule in rules.items()]
            if not all(agreements):
                return literal
    return usual


def _rules_on_respelled_columns(user: Form, deck: Deck) -> Iterator[tuple[str, Rule]]:
    """Yields each of the form's texts that is a rule about a column that a literal reading has otherwise."""
    titles = [column_key(column.name) for column in deck.columns if column.spellings]
    if not titles:
        return
    for text in dict.fromkeys(texts_in(user)):
        if any(title in column_key(text) and title != column_key(text) for title in titles):
            with suppress(IkydError):
                yield text, deck.rule(text)


def _agree(rule: Rule, literal: Rule) -> bool:
    """Says whether two readings of a rule agree. "Green" is meant to take the word in full width too."""
    if rule.text != literal.text:
        return False
    names = [cell.column for cell in cells(rule.formula)]
    if all(rule.deck.column(name).kind == literal.deck.column(name).kind for name in names):
        # "People > 2" was written for 2.1 and not for 2.1 million, if it tells the cards apart only that way.
        has_numbers = any(rule.deck.column(name).kind == "number" for name in names)
        return not has_numbers or not _is_idle(rule) or _is_idle(literal)
    return all(
        rule.answers(one) == literal.answers(other)
        for one, other in zip(rule.deck.cards[:50], literal.deck.cards, strict=False)
    )


def _is_idle(rule: Rule) -> bool:
    """Says whether a rule, or any comparison in it, gives one answer for every card."""
    parts = [part for part in nodes(rule.formula) if isinstance(part, Compare)]
    tests = [rule.deck.rule(spelled(part)) for part in parts] or [rule]
    return not all(all(test.answers(None)) for test in tests if not test.looks_back)
