"""This module chooses the example that is shown beside a box for typing a rule.

Any rule that still fits the clues might be the secret, and to pass over just the secret would tell which it
is. So the example is a guess that the clues on show have already ruled out, as they have each of its parts.
Nothing else goes into choosing it.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice, product

from ikyd.inference.induction.clues import Clue
from ikyd.inference.induction.reasons import says_of
from ikyd.inference.induction.rule_lookup import rules_meant
from ikyd.rules import syntax as s
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.teaching.chips.rule_chips import ChipRow

# These bound the work: the clues looked at, the guesses tried on each, and the guesses read back as text.
_MOST_CLUES = 3
_MOST_TRIED = 50
_MOST_READ = 16


def wrong_guess(deck: Deck, rows: Sequence[ChipRow], clues: Sequence[Clue]) -> Rule | None:
    """Returns a rule that goes against the earliest clue it can, so that later clues don't change it."""
    for clue in clues[:_MOST_CLUES]:
        if guess := _against(clue, deck, tuple(rows)):
            return guess
    return None


@lru_cache(maxsize=256)
def _against(clue: Clue, deck: Deck, rows: tuple[ChipRow, ...]) -> Rule | None:
    """Returns a guess that the clue refutes, if the chips make one that is fit to copy."""

    def is_refuted(test: s.Formula) -> bool:
        return says_of(deck.rule_of(test), clue) == (not clue.fits)

    refuted_rows = []
    for row in rows:
        refuted = [option.test for option in reversed(row.options) if is_refuted(option.test)]
        if refuted:
            refuted_rows.append(refuted)
    guesses = filter(is_refuted, islice(_guesses(refuted_rows), _MOST_TRIED))
    for rule in map(deck.rule_of, islice(guesses, _MOST_READ)):
        # A child who copies its shape must be understood, and must not be told that no card fits.
        answers = rule.answers(clue.previous)
        if answers.yes:
            read = rules_meant(str(rule), deck).sure
            if read and read.answers(clue.previous) == answers:
                return rule
    return None


def _guesses(rows: Sequence[Sequence[s.Formula]]) -> Iterator[s.Formula]:
    """Yields pairs of tests from different rows, and then each test alone.

    Pairs come first, as they show how to join tests and are seldom a later secret.
    """
    for first_row, second_row in combinations(rows[:3], 2):
        yield from map(s.And, product(first_row[:2], second_row[:2]))
    for row in rows:
        yield from row
