"""This module lists the rule cards about spelling that might be proposed for some names."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from ikyd.rules import syntax as s
from ikyd.rules.cards import NAME, folded
from ikyd.rules.evaluation import SIGNS
from ikyd.rules.words.counts import VOWELS, length, plain
from ikyd.rules.words.letters import found, script_of
from ikyd.rules.words.scripts import Orthography

# A sort of test has its rules' texts, with the plainest first, and their difficulty.
Sort = tuple[list[str], int]
_HOW = {"first": "starts with", "last": "ends with", "contains": "contains"}
_PATTERNS = {
    "doubles": [f"doubles({NAME}) >= 1"],
    "vowels": [
        *(f"{end}({NAME}) in (a, e, i, o, u)" for end in ("first", "last")),
        *(f"vowels({NAME}) {test}" for test in ("= 1", "= 2", ">= 3")),
    ],
    "repeats": [f"repeats({NAME}) = 0"],
}


def spelling_sorts(names: Sequence[str]) -> list[Sort]:
    """Returns only the tests that make sense in the names' script, and that its readers would answer so."""
    writing = Orthography(names)
    lengths = []
    if "letters" in writing.questions:
        lengths = _of_lengths("letters", map(len, writing.spellings))
    elif "length" in writing.questions:
        lengths = _of_lengths("length", map(length, names))
    patterns = [
        text for question, texts in _PATTERNS.items() if question in writing.questions for text in texts
    ]
    firsts, lasts, contained = (_of_letters(writing, question) for question in _HOW)
    return [(firsts, 1), (lengths, 1), (lasts, 1), (contained, 2), (patterns, 2)]


def _of_lengths(function: str, lengths: Iterable[int]) -> list[str]:
    ordered = sorted(lengths)
    middle = ordered[len(ordered) // 2]
    tests = (f"<= {middle - 1}", f">= {middle + 1}", f"= {middle}", f"<= {middle}")
    return [f"{function}({NAME}) {test}" for test in tests]


def _commonest(letters: Iterable[str]) -> list[str]:
    return [letter for letter, _count in Counter(letters).most_common(8)]


def _of_letters(writing: Orthography, question: str) -> list[str]:
    if question not in writing.questions:
        return []
    how = _HOW[question]
    offered = [*chain.from_iterable(writing.letters_for(question))]
    # "Ends with z" would take wąż too, which no Pole would say.
    accented = {letter for letter in offered if not letter.isascii() and script_of(letter) == "LATIN"}
    texts = []
    for letter in _commonest(filter(writing.is_sure, offered)):
        if any(found(how, other, letter) for other in accented - {letter}):
            continue
        if question != "contains" and plain(letter) == letter:
            texts.append(f"{question}({NAME}) = {s.word(letter)}")
        else:
            texts.append(f"{NAME} {how} {s.word(letter)}")
    return texts


def literal_sorts(names: Sequence[str]) -> list[Sort]:
    """Returns the tests of a table's literal reading, whose rule cards are part of the stored format."""
    spellings = [letters for letters in map(_code_points, names) if letters]
    if not spellings:
        return []
    firsts, lasts = (
        [f"{end}({NAME}) = {s.word(letter)}" for letter in _commonest(one[at] for one in spellings)]
        for end, at in (("first", 0), ("last", -1))
    )
    contained = _commonest(chain.from_iterable(map(dict.fromkeys, spellings)))
    is_latin = all(letters[0].isascii() for letters in spellings)
    patterns = [
        text for question, texts in _PATTERNS.items() if is_latin or question != "vowels" for text in texts
    ]
    return [
        (firsts, 1),
        (_of_lengths("letters", map(len, spellings)), 1),
        (lasts, 1),
        ([f"{NAME} contains {s.word(letter)}" for letter in contained], 2),
        (patterns, 2),
    ]


def _code_points(name: str) -> list[str]:
    return [*filter(str.isalpha, plain(name))]


_LITERAL_COUNTS: dict[str, Callable[[str], int]] = {
    "letters": lambda name: len(_code_points(name)),
    "vowels": lambda name: sum(map(plain(name).count, VOWELS)),
    "doubles": lambda name: len(re.findall(r"([^\W\d_])\1+", plain(name))),
    "repeats": lambda name: sum(times > 1 for times in Counter(_code_points(name)).values()),
}


def literal_answer(test: s.Formula, name: str) -> bool | None:
    """Answers one of `literal_sorts` by code points. That only chooses among them, and judges no card."""
    match test:
        case s.Spelling(_term, _how, text):
            return folded(text) in folded(name)
        case s.Compare(s.Call(function), sign, s.Constant(int(amount))):
            return bool(SIGNS[sign](_LITERAL_COUNTS[function](name), amount))
        case s.Compare(s.Call(function), _sign, s.Constant(letter)):
            wanted = [folded(str(letter))]
        case s.OneOf(s.Call(function)):
            wanted = [*VOWELS]
        case _:
            raise AssertionError(test)
    letters = _code_points(name)
    return folded(letters[0 if function == "first" else -1]) in wanted if letters else None
