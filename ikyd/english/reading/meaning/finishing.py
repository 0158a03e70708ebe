"""This module turns what a whole text says into formulas that the rule language can spell."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from typing import Any

from ikyd.common.errors import IkydError
from ikyd.english.reading.facts import DeckFacts
from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.senses import NoSense, Trait, all_of, any_of, mentions, opposite, rebuilt
from ikyd.english.reading.meaning.subjects import by_value, of_the_card
from ikyd.english.reading.meaning.verdicts import settled
from ikyd.rules import syntax as s
from ikyd.rules.binding import read_formula
from ikyd.rules.words.counts import plain
from ikyd.rules.words.letters import letters
from ikyd.rules.words.seeking import is_at_the_edge

_EDGES = {"first": "starts with", "last": "ends with"}


def finished(facts: DeckFacts, trait: Trait) -> Iterator[s.Formula]:
    """Yields the formula for a whole text. There are two if "biggest" might or might not allow a tie."""
    may_tie = mentions(trait, m.BIGGEST) or mentions(trait, m.SMALLEST)
    for allows_ties in (False, True) if may_tie else (False,):
        with suppress(NoSense, IkydError):
            formula = settled(of_the_card(facts, trait))
            formula = _tests_changed(formula, _without_division)
            formula = _tests_changed(formula, lambda test, ties=allows_ties: _ranked(facts, test, ties))
            formula = _tests_changed(formula, lambda test: _without_digits(facts, test))
            # Reading its spelling checks each test, and gives the columns their nouns.
            yield read_formula(s.spelled(_tidied(facts, formula)), facts.deck)


def _tests_changed(formula: s.Formula, change_test: Any) -> s.Formula:
    def change(node: Any) -> s.Formula | None:
        if not isinstance(node, s.Test) or any(isinstance(part, s.HowMany) for part in s.nodes(node)):
            return None
        changed: s.Formula = change_test(node)
        return changed

    return rebuilt(formula, change)


def _without_division(test: s.Formula) -> s.Formula:
    """Turns "a = b / 2" into "2 * a = b", since the rule language has no division."""
    if not isinstance(test, s.Compare):
        return test
    for side, other, sign in (
        (test.term, test.other, test.sign),
        (test.other, test.term, s.MIRRORED[test.sign]),
    ):
        match side:
            case s.Arithmetic(top, [("/", s.Constant(int(by)))]) if by > 0:
                match other:
                    case s.Constant(value) if not isinstance(value, str):
                        return s.Compare(top, sign, s.Constant(value * by))
                return _without_division(s.Compare(top, sign, m.worked(s.Constant(by), "*", other)))
    return test


def _without_digits(facts: DeckFacts, test: s.Formula) -> s.Formula:
    made_up = [
        cell for cell in s.cells(test) if cell.column[0] == "#" and not facts.deck.find_column(cell.column)
    ]
    return by_value(facts, test) if made_up else test


def _ranked(facts: DeckFacts, test: s.Formula, allows_ties: bool) -> s.Formula:
    """Says a test about the biggest or the smallest of a row in terms of the row's own numbers."""
    extremes = [extreme for extreme in (m.BIGGEST, m.SMALLEST) if mentions(test, extreme)]
    if not extremes:
        return test
    row = facts.row
    if not row:
        raise NoSense
    if len(extremes) == 2:
        return _of_the_range(facts, test)
    (extreme,) = extremes
    beyond = ">" if extreme == m.BIGGEST else "<"

    def leads(cell: s.Term, sign: str) -> s.Formula:
        return all_of(s.Compare(cell, sign, other) for other in row if other != cell)

    if isinstance(test, s.Compare):
        if test.other == extreme:
            test = s.Compare(test.other, s.MIRRORED[test.sign], test.term)
        if test.term == extreme and test.other in row and test.sign == "=":
            return leads(test.other, f"{beyond}=" if allows_ties else beyond)
        if test.term == extreme and isinstance(test.other, s.Constant) and test.sign[0] in "<>":
            of_each = [s.Compare(cell, test.sign, test.other) for cell in row]
            return any_of(of_each) if test.sign[0] == beyond else all_of(of_each)
    return any_of(all_of([m.swapped(test, extreme, cell), leads(cell, f"{beyond}=")]) for cell in row)


def _of_the_range(facts: DeckFacts, test: s.Formula) -> s.Formula:
    """Returns a comparison of the row's range with a number. The range is the widest of its gaps."""
    gaps = [s.Call("abs", m.worked(one, "-", other)) for one, other in combinations(facts.row, 2)]
    match test:
        case s.Compare(term, sign, s.Constant() as amount) if term == m.worked(m.BIGGEST, "-", m.SMALLEST):
            if sign == "!=":
                return opposite(_of_the_range(facts, s.Compare(term, "=", amount)))
            of_each = [s.Compare(gap, sign, amount) for gap in gaps]
            if sign == "=":
                return all_of([any_of(of_each), *(s.Compare(gap, "<=", amount) for gap in gaps)])
            return any_of(of_each) if sign[0] == ">" else all_of(of_each)
    raise NoSense


def _tidied(facts: DeckFacts, formula: s.Formula) -> s.Formula:
    """Returns the formula as a teacher would write it, so that it is worded as a rule card would be."""

    def change(node: Any) -> s.Formula | None:
        match node:
            case s.Compare(s.Constant() as amount, sign, term):
                if isinstance(term, s.Constant):
                    raise NoSense
                return _tidied(facts, s.Compare(term, s.MIRRORED[sign], amount))
            case s.Compare(s.Call("first" | "last" as edge, word) as letter, "=", s.Constant(str(text))):
                is_a_plain_letter = letters(plain(text)) == [text]
                if is_a_plain_letter and not is_at_the_edge(letter, facts.deck.column):
                    return None
                return s.Spelling(word, _EDGES[edge], text)
            case s.Not(part):
                part = _tidied(facts, part)
                is_a_yes = isinstance(part, s.Compare) and part.other == s.Constant(True)
                is_a_yes = is_a_yes and part.other.value is True  # type: ignore[union-attr]
                return opposite(part) if is_a_yes or isinstance(part, s.Always) else s.negated(part)
            case s.Or(parts):
                return _listed([_tidied(facts, part) for part in parts])
        return None

    return rebuilt(formula, change)


def _listed(parts: list[s.Formula]) -> s.Formula:
    """Returns "any of these", as one list of values if they are all values of one thing."""
    terms = set()
    values: list[Any] = []
    for part in parts:
        match part:
            case s.Compare(term, "=", s.Constant(value)) if not isinstance(value, bool):
                values.append(value)
            case s.OneOf(term, listed):
                values += listed
            case _:
                return any_of(parts)
        terms.add(term)
    return s.OneOf(terms.pop(), tuple(dict.fromkeys(values))) if len(terms) == 1 else any_of(parts)
