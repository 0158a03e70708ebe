"""Two clauses may be one statement in other words. This module finds them, and takes a teacher's word."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from ikyd.inference.deduction.logic.mergers import Merger, deciding_mergers
from ikyd.maker.arguments.kept import ClausePair
from ikyd.rules.human_language import language
from ikyd.rules.logic.passages import LetteredSentences
from ikyd.rules.logic.reading import read_proposition
from ikyd.rules.logic.rows import rows_for

_LITERAL = re.compile(r"(¬*)([a-z])")


def with_pairs(read: LetteredSentences, pairs: Iterable[ClausePair]) -> LetteredSentences:
    """Returns the sentences with one letter for the clauses that are the same or are opposites."""
    letters = {english: letter for letter, english in read.key.items()}
    # Each letter has the letter that stands for it, and whether that is denied.
    stands = {letter: (letter, False) for letter in read.key}
    for pair in pairs:
        if pair.relation != "different" and pair.one in letters and pair.other in letters:
            (kept, one), (lost, other) = stands[letters[pair.one]], stands[letters[pair.other]]
            flips = one ^ other ^ (pair.relation == "opposites")
            if kept != lost:
                stands |= {it: (kept, denied ^ flips) for it, (by, denied) in stands.items() if by == lost}

    def literal(match: re.Match[str]) -> str:
        letter, is_denied = stands[match[2]]
        nots = match[1]
        if is_denied:
            nots = nots[1:] if nots else "¬"
        return nots + letter

    key = {letter: english for letter, english in read.key.items() if stands[letter][0] == letter}
    return read._replace(formulas=[_LITERAL.sub(literal, one) for one in read.formulas], key=key)


def pairs_shown_by(read: LetteredSentences, formulas: Sequence[str]) -> list[ClausePair]:
    """Returns what was said of the clauses, if these are the formulas that were saved for the sentences."""
    ours, saved = (_LITERAL.findall(" ".join(some)) for some in (read.formulas, formulas))
    pairs = []
    for (nots, letter), (saved_nots, by) in zip(ours, saved, strict=False):
        if letter != by and by in read.key:
            pairs.append(
                ClausePair(read.key[by], read.key[letter], "same" if nots == saved_nots else "opposites")
            )
    return [*dict.fromkeys(pairs)]


def open_pairs(read: LetteredSentences, answered: Iterable[ClausePair]) -> list[ClausePair]:
    """Returns the likeliest pairs that would make the argument valid. The last formula is its conclusion."""
    rows, clauses = rows_for(tuple(read.key)), [*read.key.values()]
    *premises, conclusion = formulas = [*map(read_proposition, read.formulas)]
    alive = rows.everything
    for premise in premises:
        alive &= rows.where(premise)
    refuting = alive & ~rows.where(conclusion)
    uses = Counter(read.key[letter] for formula in formulas for letter in set(formula.letters))
    settled = [{pair.one, pair.other} for pair in answered]
    mergers = [
        Merger(likeness, at, to, is_opposite)
        for (at, one), (to, other) in combinations(enumerate(clauses), 2)
        if 1 in (uses[one], uses[other]) and {one, other} not in settled
        for is_opposite in (False, True)
        if (likeness := language().phrase_likeness(one, other, is_opposite=is_opposite))
    ]
    columns = [rows.where(read_proposition(letter)) for letter in read.key]
    found = deciding_mergers(mergers, columns, lambda cases: bool(cases & alive) and not cases & refuting)
    return [
        ClausePair(clauses[it.one], clauses[it.other], "opposites" if it.is_opposite else "same")
        for it in found
    ]
