"""These phrases are about a number's digits, and the kinds of number that rules can only list."""

from collections.abc import Iterable, Iterator
from itertools import count, islice, takewhile

from ikyd.english.reading import facts as cells
from ikyd.english.reading.facts import DeckFacts
from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.senses import Description, Subject, all_of, worked
from ikyd.english.reading.vocabulary.table import PhraseTable
from ikyd.rules import syntax as s

_LONGEST_SEQUENCE = 200


def add_digits(table: PhraseTable, facts: DeckFacts) -> None:
    assert facts.number
    digits = Subject("digits")
    table.add("GROUP", "it_is/their/two/2? digits", digits)
    table.add("MEMBER", "digit", digits)
    table.add("GROUP", "two/2? numbers", digits, 1)
    table.add("QUANTIFIER", "both", all_of([m.ALL, m.equals(2)]))
    ones = worked(facts.number, "mod", s.Constant(10))
    places = {
        "ones/units/unit/1s/last/final/end/right": ones,
        "tens/10s": cells.TENS,
        "hundreds": cells.HUNDREDS,
    }
    places |= {"first/1st/front/left/leading": cells.DIGITS[0], "second/2nd": cells.DIGITS[1]}
    for place, term in places.items():
        table.add("COLUMN", f"{place} digit/place/column | digit/number in {place} place/column", term)
        table.add("COLUMN", f"{place} number/one?", term, 0.5)
        table.add("POSITION", f"in/as {place} place/column/digit", term)
    table.add("COLUMN", "digit/digital sum/total", cells.DIGIT_SUM)
    table.add("COLUMN", "digit product", cells.DIGIT_PRODUCT)
    table.add("UNIT", "digit(s)/figure(s)", cells.DIGIT_COUNT)
    table.add("UNIT", "factor(s)/divisor(s)", cells.FACTOR_COUNT)
    table.add("TRAIT", "single digit(s)/figure(s)", Description(m.equals(1, cells.DIGIT_COUNT)))
    table.add("TRAIT", "double digit(s)/figure(s)", Description(m.equals(2, cells.DIGIT_COUNT)))
    table.add("TRAIT", "triple digit(s)/figure(s)", Description(m.equals(3, cells.DIGIT_COUNT)))
    twins = tuple(value for value in facts.values if value > 9 and len({*str(value)}) == 1)
    patterns = """twin number(s)/digits | same digit/number twice | two/2 of same digit(s)/number(s)
        repeated/repeating/matching digit(s) | repdigit(s)"""
    table.add(
        "TRAIT", f"{patterns} | double number(s) | doubles", Description(s.OneOf(m.EACH, twins or (11,)))
    )
    table.add("TRAIT", "double digit(s)", Description(s.OneOf(m.EACH, twins or (11,))), 0.3)
    mirrored = tuple(value for value in facts.values if str(value) == str(value)[::-1])
    palindromes = "palindrome(s)/palindromic | read~? same backwards and_forwards?"
    table.add("TRAIT", palindromes, Description(s.OneOf(m.EACH, mirrored or (1,))))
    table.add("TRAIT", palindromes, Description(s.OneOf(m.EACH, twins or (11,))), 0.3)
    table.add("TRAIT", "round number(s) | whole? tens", Description(s.is_multiple(m.EACH, 10), "plural"), 0.5)
    table.add("_COUNT_IN", "go~ up in | you? say/get when/if you skip? count in/by | when you count in/by")


def add_sequences(table: PhraseTable, facts: DeckFacts) -> None:
    """Adds the kinds of number that the rule language has no word for, as lists that are long enough."""
    largest = max(facts.largest * max(1, len(facts.row)), 10)

    def listed(numbers: Iterable[int]) -> s.Formula | None:
        values = [*islice(takewhile(lambda number: number <= largest, numbers), _LONGEST_SEQUENCE)]
        return s.OneOf(m.EACH, tuple(values)) if len(values) < _LONGEST_SEQUENCE else None

    for patterns, numbers in (
        ("perfect? cube(s) | cubed/cubic", (n**3 for n in count(1))),
        ("triangular | triangle number(s)", (n * (n + 1) // 2 for n in count(1))),
        ("fibonacci | in? fibonacci sequence", _fibonacci()),
    ):
        if facts.deck.number_columns and (trait := listed(numbers)):
            table.add("KIND", patterns, trait)


def _fibonacci() -> Iterator[int]:
    one, other = 1, 2
    while True:
        yield one
        one, other = other, one + other
