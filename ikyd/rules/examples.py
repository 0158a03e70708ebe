"""This module finds example rules for a game. None means the same as a rule card, so none is a secret."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, combinations
from string import ascii_lowercase

from ikyd.common.bitsets import Answers
from ikyd.rules import syntax as s
from ikyd.rules.card_set import CardSet
from ikyd.rules.cards import NAME
from ikyd.rules.rule import Rule

_MOST_VALUES = 13
_MOST_COLUMNS = 6


def example_rules(
    deck: CardSet, rule_cards: Sequence[Rule], read: Callable[[str], Rule]
) -> tuple[Rule, Rule]:
    """Returns two rules on different columns, each of which takes a few cards and refuses some."""
    taken = {rule.answers(None) for rule in rule_cards if not rule.looks_back}
    taken |= {Answers(no, yes) for yes, no in taken}
    # The examples so far, by the columns that each reads.
    examples: dict[frozenset[str], Rule] = {}
    # A small deck may have no two rules that take a few cards.
    for fewest_fitting in (min(4, len(deck) // 4 + 1), 1):
        for formula in _candidates(deck):
            columns = frozenset(cell.column for cell in s.cells(formula))
            if len(examples) == 2:
                break
            if columns in examples:
                continue
            rule = read(s.spelled(formula))
            answers = rule.answers(None)
            if answers not in taken and answers.no and answers.yes.bit_count() >= fewest_fitting:
                examples[columns] = rule
                taken.add(answers)
    # In a tiny deck, the rule cards may already say all that can be said.
    names = (s.Compare(s.Cell(NAME), "=", s.Constant(deck.cards[at].name)) for at in (0, -1))
    first, second, *_rest = chain(examples.values(), (read(s.spelled(name)) for name in names))
    return first, second


def _candidates(deck: CardSet) -> Iterator[s.Formula]:
    """Yields the formulas that might serve as examples, with the plainest first."""
    shown = [column for column in deck.columns if deck.on_show is None or column.name in deck.on_show]
    usable = [column for column in shown or deck.columns if not column.is_bookkeeping]
    # Each row holds the tests on one column.
    rows: list[list[s.Formula]] = []
    for column in usable[:_MOST_COLUMNS]:
        cell = s.Cell(column.name)
        values = column.values
        if len(values) <= _MOST_VALUES:
            rows.append([s.Compare(cell, "=", s.Constant(value)) for value in values])
        elif column.kind == "number":
            cuts = values[len(values) // 3 :: len(values) // 7]
            rows.append([s.Compare(cell, ">", s.Constant(value)) for value in cuts])
    for row in rows:
        yield from row
    # Two facts that the cards don't show would make a harder example than a word's spelling does.
    if shown:
        for row, other in combinations(rows, 2):
            yield from (s.And(pair) for pair in zip(row, reversed(other), strict=False))
    for column in usable[:_MOST_COLUMNS]:
        if column.kind == "number" and len(column.values) <= _MOST_VALUES:
            cuts = column.values[len(column.values) // 3 :]
            yield from (s.Compare(s.Cell(column.name), ">", s.Constant(value)) for value in cuts)
    for how in ("starts with", "ends with"):
        yield from (s.Spelling(s.Cell(NAME), how, letter) for letter in ascii_lowercase + "123456789")
