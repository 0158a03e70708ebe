"""This module says a trait of a subject, by putting the subject in the trait's holes.

"Exactly two" of a trait is written as a count with that one part, `count(? is even) = 2`. The part is
repeated for each of a group's numbers once the group is known.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations, pairwise
from typing import Any

from ikyd.english.reading.facts import DIGIT_COUNT, DIGITS, DeckFacts
from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.senses import (
    NoSense,
    Subject,
    Trait,
    all_of,
    any_of,
    holes,
    opposite,
    rebuilt,
)
from ikyd.rules import syntax as s
from ikyd.rules.answering import Answering, Sorter
from ikyd.rules.cards import NAME, Card, Face
from ikyd.rules.evaluation import FUNCTIONS, answer

_ITSELF = {m.EACH, m.STEP, m.LIKE, m.ONE_OF_TWO}
_NEIGHBOR = {m.BEFORE, m.LAST_STEP, m.LAST_LIKE, m.OTHER_OF_TWO}
NO_CARD = Card(0, "", {}, Face(""))


def about(facts: DeckFacts, subject: Subject, trait: Trait) -> s.Formula:
    """Returns the formula that says that the subject has the trait."""
    # A step has a sign, which suits "the gaps are equal", but not "the gaps are under 3".
    bounds = {node.other for node in s.nodes(trait) if isinstance(node, s.Compare) and node.sign[0] in "<>"}
    if (subject.kind == "steps" and bounds - {s.Constant(0)}) or (
        subject.kind == "gaps" and s.Constant(0) in bounds
    ):
        raise NoSense
    if subject.terms == m.THE_OTHERS:
        raise NoSense  # Only a number that is spoken of in the same clause says which the other two are.
    if subject.amount != m.ALL:
        trait = of_so_many(subject.amount, trait)
    match subject.kind:
        case "card":
            return of_the_card(facts, trait)
        case "previous":
            return earlier(of_the_card(facts, trait))
        case "digits":
            return _of_the_digits(facts, trait)
    if len(subject.terms) == 1:
        return all_of([subject.taken_for_granted, of_a_term(facts, trait, subject.terms[0])])
    return of_a_group(facts, trait, subject.terms)


def of_so_many(amount: Trait, trait: Trait) -> Trait:
    """Returns the trait that this amount of a group have the given trait."""
    if any(map(_counted_part, s.nodes(trait))):
        if amount != m.ALL:
            raise NoSense
        return trait
    return m.swapped(amount, m.EACH, s.HowMany((trait,)))


def _counted_part(node: Any) -> Trait | None:
    """Returns the trait whose count this test is about, if it is such a test."""
    counted = getattr(node, "term", None)
    return counted.parts[0] if isinstance(counted, s.HowMany) and len(counted.parts) == 1 else None


def of_the_card(facts: DeckFacts, trait: Trait) -> s.Formula:
    """Says a trait of the card, and so of its number or of all its numbers."""
    if facts.row:
        return of_a_group(facts, trait, facts.row, is_the_card=True)

    def change(node: Any) -> s.Formula | None:
        if not isinstance(node, s.Test):
            return None
        if _counted_part(node):
            return _counted(facts, node, [of_the_card(facts, _counted_part(node) or m.NOTHING)])
        found = holes(node)
        if not found:
            return node
        if facts.number is None or not found.isdisjoint({m.LIKE, m.ONE_OF_TWO}):
            raise NoSense
        return of_a_term(facts, node, facts.number)

    return rebuilt(trait, change)


def of_a_term(facts: DeckFacts, trait: Trait, term: s.Term) -> s.Formula:
    """Says a trait of one column or number. Any test with no hole must be about that same column."""

    def change(node: Any) -> s.Formula | None:
        if not isinstance(node, s.Test):
            return None
        if part := _counted_part(node):
            if term in facts.row:
                raise NoSense  # In "the first is odd and no 7s", the 7s are counted over the whole row.
            return _counted(facts, node, [of_a_term(facts, part, term)])
        if not holes(node):
            return _checked_against(facts, node, term)
        return _filled(facts, node, term, None)

    return rebuilt(trait, change)


def _checked_against(facts: DeckFacts, test: s.Formula, term: s.Term) -> s.Formula:
    """Returns a test such as "sunny" as it is said of a column, which must be its own: the sky."""
    if test in (m.FITS, m.OTHERS):
        raise NoSense
    if not isinstance(term, s.Cell) or any(cell.column != term.column for cell in s.cells(test)):
        raise NoSense
    return earlier(test) if term.previous else test


def _filled(facts: DeckFacts, test: s.Formula, term: s.Term, neighbor: s.Term | None) -> s.Formula:
    """Returns a test with a term in its holes. `neighbor` is the one before it, if it is one of a group."""

    def change(node: Any) -> s.Term | None:
        if not isinstance(node, s.Cell) or not holes(node):
            return None
        if node in _ITSELF:
            return term
        if node == m.ON_THE_PREVIOUS_CARD:
            return earlier(term)
        if node in m.THE_OTHERS:
            if term not in facts.row:
                raise NoSense
            return [cell for cell in facts.row if cell != term][m.THE_OTHERS.index(node)]
        if node in _NEIGHBOR:
            return neighbor or _before(facts, term, node)
        if node == m.TOTAL and isinstance(term, s.Arithmetic):
            return term  # This is "the first plus the second makes 7".
        if facts.row or term != facts.number or node == m.GROUP_SIZE:
            raise NoSense
        # In a line of cards, "they add up to 7" is about this number and the last.
        return m.worked(term, "+" if node == m.TOTAL else "*", earlier(term))

    filled = rebuilt(test, change)
    _check_kinds(facts, filled)
    return filled


def _before(facts: DeckFacts, term: s.Term, hole: s.Cell) -> s.Term:
    """Returns what comes before a term: its neighbor in the row, or else itself on the previous card."""
    if term not in facts.row:
        if facts.row and hole != m.BEFORE:
            raise NoSense
        return earlier(term)
    if term == facts.row[0] or hole == m.LAST_STEP:
        raise NoSense
    return facts.row[facts.row.index(term) - 1]


def earlier(node: m.Node) -> m.Node:
    """Returns the same formula or term, but of the previous card."""

    def change(part: Any) -> s.Cell | None:
        if not isinstance(part, s.Cell):
            return None
        if part.previous or (m.is_made_up(part) and part not in _ITSELF) or part.column[0] == "#":
            raise NoSense
        return s.Cell(part.column, previous=True)

    return rebuilt(node, change)


def is_text(facts: DeckFacts, term: s.Term) -> bool:
    if isinstance(term, s.Constant):
        return isinstance(term.value, str | bool)
    if isinstance(term, s.Call):
        return FUNCTIONS[term.function].gives == "text"
    column = facts.deck.find_column(term.column) if isinstance(term, s.Cell) else None
    return column is not None and column.kind != "number"


def _check_kinds(facts: DeckFacts, test: s.Formula) -> None:
    """Raises NoSense for a test that mixes text and numbers, or that compares a thing with itself."""
    for node in s.nodes(test):
        match node:
            case s.Compare(term, sign, other):
                sides = {is_text(facts, side) for side in (term, other) if not holes(side)}
                if term == other or len(sides) > 1 or (True in sides and sign not in ("=", "!=")):
                    raise NoSense
                if True in sides and _share_no_value(facts, term, other):
                    raise NoSense
            case s.OneOf(term, values) if values and not holes(term):
                if is_text(facts, term) != isinstance(values[0], str):
                    raise NoSense
            case s.IsKind(term, _) if is_text(facts, term):
                raise NoSense
            case s.Arithmetic(first, rest):
                if any(is_text(facts, term) for term in (first, *(term for _sign, term in rest))):
                    raise NoSense


def _share_no_value(facts: DeckFacts, term: s.Term, other: s.Term) -> bool:
    """Says whether a column of text has too little in common with the other side to be compared."""
    if not isinstance(term, s.Cell) or holes(term) or holes(other):
        return False
    values = facts.deck.column(term.column).values
    if isinstance(other, s.Constant):
        return other.value not in values
    return isinstance(other, s.Cell) and len({*values} & {*facts.deck.column(other.column).values}) < min(
        2, len(values)
    )


def of_a_group(
    facts: DeckFacts, trait: Trait, terms: Sequence[s.Term], *, is_the_card: bool = False
) -> s.Formula:
    """Says a trait of several numbers or columns: of each, of each step, or of all of them together."""

    def change(node: Any) -> s.Formula | None:
        if is_of_each(node):
            if any(m.mentions(node, one) for one in (m.BIGGEST, m.SMALLEST, *terms)):
                raise NoSense  # They can't each be the biggest, or each be twice the last of them.
            return all_of(of_a_term(facts, node, term) for term in terms)
        if not isinstance(node, s.Test):
            return None
        if part := _counted_part(node):
            return _counted_in(facts, node, part, terms, is_the_card)
        if holes(node):
            return all_of(_instances(facts, node, terms))
        if not is_the_card and tuple(terms) != facts.row:
            raise NoSense
        return node

    return rebuilt(trait, change)


def is_of_each(trait: Trait) -> bool:
    """Says whether a trait is about one number alone, as "odd or over 5" is."""
    tests = [node for node in s.nodes(trait) if isinstance(node, s.Test)]
    return bool(tests) and all(holes(test) == {m.EACH} and not _counted_part(test) for test in tests)


def _instances(facts: DeckFacts, trait: Trait, terms: Sequence[s.Term]) -> list[s.Formula]:
    """Returns a trait as said of each member of a group, of each step, or of each pair."""
    found = holes(trait)
    if not found.isdisjoint({m.TOTAL, m.PRODUCT}):
        trait = m.swapped(trait, m.TOTAL, m.chained("+", terms))
        trait = m.swapped(trait, m.PRODUCT, m.chained("*", terms))
        if holes(trait):
            raise NoSense
        _check_kinds(facts, trait)
        return [trait]
    if found.isdisjoint(_NEIGHBOR):
        if any(m.mentions(trait, term) for term in terms):
            raise NoSense
        if m.LIKE in found and _have_a_value_in_common(facts, terms):
            raise NoSense  # "The air and the water match" is about each other, if both can be warm.
        return [of_a_term(facts, trait, term) for term in terms]
    pairs = combinations(terms, 2) if m.ONE_OF_TWO in found else pairwise(terms)
    return [_in_order(_filled(facts, trait, later, sooner), sooner) for sooner, later in pairs]


def _have_a_value_in_common(facts: DeckFacts, terms: Sequence[s.Term]) -> bool:
    columns = [facts.deck.find_column(term.column) for term in terms if isinstance(term, s.Cell)]
    values = [{*column.values} for column in columns if column and column.kind == "text"]
    return any(one & other for one, other in combinations(values, 2))


def _in_order(test: s.Formula, sooner: s.Term) -> s.Formula:
    """Turns "second > first" into "first < second", as one would read along a row."""
    if isinstance(test, s.Compare) and test.other == sooner:
        return s.Compare(sooner, s.MIRRORED[test.sign], test.term)
    return test


def _passing(test: s.Formula, size: int) -> set[int]:
    """Returns each count, out of a group of this size, that passes a test on a count."""

    def passes(count: int) -> bool:
        def change(node: Any) -> s.Term | None:
            if isinstance(node, s.HowMany):
                return s.Constant(count)
            if isinstance(node, s.Cell) and node != m.GROUP_SIZE:
                raise NoSense
            return s.Constant(size) if node == m.GROUP_SIZE else None

        return bool(answer(rebuilt(test, change), NO_CARD, None))

    return {count for count in range(size + 1) if passes(count)}


def _counted_in(
    facts: DeckFacts, test: s.Formula, part: Trait, terms: Sequence[s.Term], is_the_card: bool
) -> s.Formula:
    if _passing(test, len(terms)) == {len(terms)}:
        return of_a_group(facts, part, terms, is_the_card=is_the_card)
    if part == m.SAME:
        return _repeats(facts, _passing(test, len(terms)), terms)
    if not holes(part) and is_the_card:
        return _counted(facts, test, [part])
    if m.ONE_OF_TWO in holes(part):
        raise NoSense
    return _counted(facts, test, _instances(facts, part, terms))


def _repeats(facts: DeckFacts, passing: set[int], terms: Sequence[s.Term]) -> s.Formula:
    """Returns the formula for "two are the same" and its like. `passing` says how many may have a twin."""
    twins = any_of(s.Compare(one, "=", other) for one, other in combinations(terms, 2))
    possible = {0, *range(2, len(terms) + 1)}
    passing &= possible
    if passing == {0}:
        return of_a_group(facts, m.DIFFERENT, terms)
    if passing == possible - {0}:
        return twins
    if passing == {2} and len(terms) == 3:
        return all_of([twins, opposite(of_a_group(facts, m.SAME, terms))])
    raise NoSense


def _counted(facts: DeckFacts, test: s.Formula, parts: Sequence[s.Formula]) -> s.Formula:
    """Returns a test on how many of the parts hold, in plain ands and ors where those can say it."""
    passing = _passing(test, len(parts))
    failing = set(range(len(parts) + 1)) - passing
    if not passing or not failing:
        raise NoSense
    if passing == {len(parts)}:
        return all_of(parts)
    if passing == {0}:
        return all_of(map(opposite, parts))
    if failing == {0}:
        return any_of(parts)
    if failing == {len(parts)}:
        return opposite(all_of(parts))
    test = m.swapped(test, m.GROUP_SIZE, s.Constant(len(parts)))
    if len(passing) == 1:
        test = m.equals(min(passing), s.HowMany(()))
    elif max(failing) < min(passing):
        test = s.Compare(s.HowMany(()), ">=", s.Constant(min(passing)))
    return rebuilt(test, lambda node: s.HowMany(tuple(parts)) if isinstance(node, s.HowMany) else None)


def so_many_of(facts: DeckFacts, amount: Trait, parts: Sequence[s.Formula]) -> s.Formula:
    """Returns the formula that this amount of the parts hold."""
    test = m.swapped(amount, m.EACH, s.HowMany((m.ANYTHING,)))
    return rebuilt(test, lambda node: _counted(facts, node, parts) if isinstance(node, s.Test) else None)


def _of_the_digits(facts: DeckFacts, trait: Trait) -> s.Formula:
    """Says a trait of a number's digits, however many it has."""
    cases = []
    for length in {len(str(value)) for value in facts.values}:
        try:
            if length > 1:
                said = of_a_group(facts, trait, DIGITS[:length])
            elif holes(trait).isdisjoint(_NEIGHBOR):
                said = of_a_term(
                    facts, m.swapped(m.swapped(trait, m.TOTAL, m.EACH), m.PRODUCT, m.EACH), DIGITS[0]
                )
            else:
                continue
        except NoSense:
            continue  # "Two of its digits" can't be said of a number that has only one.
        cases.append(all_of([m.equals(length, DIGIT_COUNT), said]))
    if not cases:
        raise NoSense
    return by_value(facts, any_of(cases))


def by_value(facts: DeckFacts, formula: s.Formula) -> s.Formula:
    """Returns a formula about a number's digits as a list or a range of numbers, which rules can spell."""
    number = facts.number
    cells = [*s.cells(formula)]
    if not (number and facts.values) or any(cell.column[0] != "#" and cell != number for cell in cells):
        raise NoSense
    if any(isinstance(node, s.Arithmetic) and "/" in dict(node.rest) for node in s.nodes(formula)):
        raise NoSense
    fitting = facts.values_that_fit(formula)
    others = sorted({*facts.values} - {*fitting})
    if not fitting or not others:
        return s.Always(bool(fitting))
    low, high = fitting[0], fitting[-1]
    if len(fitting) > 3 and not any(low < other < high for other in others):
        at_least = s.Compare(number, ">=", s.Constant(low)) if others[0] < low else m.ANYTHING
        at_most = s.Compare(number, "<=", s.Constant(high)) if others[-1] > high else m.ANYTHING
        return all_of([at_least, at_most])
    if len(others) < len(fitting):
        return s.Not(s.OneOf(number, tuple(others)))
    return s.OneOf(number, tuple(fitting))


@cache
def _number_line() -> Sorter:
    return Sorter([Card(n, "", {m.EACH.column: n}, Face("")) for n in range(301)])


@lru_cache(maxsize=4096)
def reach(facts: DeckFacts, trait: Trait) -> tuple[str, int] | None:
    """Returns whether a trait is about any number or about cards, and the bitset of those that have it.

    It returns None for a trait that is neither, such as one about the previous card.
    """
    cells = {*s.cells(trait)}
    is_exact = not any(isinstance(node, s.Arithmetic) and "/" in dict(node.rest) for node in s.nodes(trait))
    if not cells or not is_exact or any(isinstance(node, s.HowMany) for node in s.nodes(trait)):
        return None
    try:
        if cells == {m.EACH}:
            _check_kinds(facts, m.swapped(trait, m.EACH, s.Call("letters", s.Cell(NAME))))
            return "numbers", Answering(trait, _number_line()).after(None).yes
        if m.EACH in cells:
            trait = of_the_card(facts, trait)
    except NoSense:
        return None
    if any(cell.previous or not facts.deck.find_column(cell.column) for cell in s.cells(trait)):
        return None
    return "cards", facts.takes(trait)


def exclude_each_other(facts: DeckFacts, one: Trait, other: Trait) -> bool:
    """Says whether each of two traits can hold, but never both at once."""
    first, second = reach(facts, one), reach(facts, other)
    if first is None or second is None:
        return False
    if first[0] != second[0]:
        both = reach(facts, all_of([one, other]))
        return both is not None and bool(first[1] and second[1]) and not both[1]
    return bool(first[1] and second[1]) and not first[1] & second[1]
