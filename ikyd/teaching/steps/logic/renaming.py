"""This module gives formulas and arguments other letters, and keeps the rest of their spelling."""

import re
from collections.abc import Mapping, Sequence

from msgspec import structs

from ikyd.common.errors import IkydError
from ikyd.inference.deduction.logic.opening import argument_of
from ikyd.inference.deduction.logic.term_argument import TermArgument
from ikyd.rules.logic.form import ArgumentForm, WrittenSentence, worded_sentence, written_sentence
from ikyd.rules.logic.reading import tokens_in

# A version takes its letters from one of these. None could pass for a word, a truth value or a connective.
ALPHABETS = ("pqrsu", "bcdeg", "hjkmn", "wxyz")
# An apostrophe belongs to its word, so "it's" has no letter s.
LONE_LETTER = re.compile(r"(?<!\w)(?<!\w['’])[A-Za-z](?!\w)")


def is_on_terms(form: ArgumentForm) -> bool:
    return isinstance(argument_of(form), TermArgument)


def renamed_text(text: str, letters: Mapping[str, str], *, is_formula: bool = True) -> str:
    """Returns a formula, or else a sentence on terms, with other letters and all else as it was written."""
    if not is_formula:
        return LONE_LETTER.sub(lambda found: letters.get(found[0], found[0]), text)
    for token in reversed([*tokens_in(text)]):
        if token.type == "WORD" and token in letters:
            text = text[: token.start_pos] + letters[token] + text[token.end_pos :]
    return text


def renamed_key(key: Mapping[str, str], letters: Mapping[str, str]) -> dict[str, str]:
    """Returns a key in the order of its new letters, so that its order tells nothing of the old ones."""
    if not letters:
        return dict(key)
    return dict(sorted((letters[letter], english) for letter, english in key.items() if letter in letters))


def changed_argument(form: ArgumentForm, letters: Mapping[str, str], order: Sequence[int]) -> ArgumentForm:
    is_formula = not letters or not is_on_terms(form)

    def renamed(written: WrittenSentence) -> WrittenSentence:
        sentence = worded_sentence(written)
        return written_sentence(renamed_text(sentence.rule, letters, is_formula=is_formula), sentence.text)

    premises = [form.premises[at] for at in order] if order else form.premises
    return structs.replace(
        form,
        premises=[*map(renamed, premises)],
        conclusion=renamed(form.conclusion),
        formulas=[renamed_text(formula, letters) for formula in form.formulas],
        key=renamed_key(form.key, letters),
    )


def term_letters(form: ArgumentForm) -> tuple[str, ...]:
    """Returns the letters of an argument's terms, once it is proved to say the same with others."""
    argument = argument_of(form)
    assert isinstance(argument, TermArgument)
    letters = [term.letter for term in argument.terms]
    unused = [letter for letter in "".join(ALPHABETS).upper() if letter not in letters]
    if len(unused) < len(letters) or not all(re.fullmatch("[A-Z]", letter) for letter in letters):
        return ()
    try:
        other = argument_of(changed_argument(form, dict(zip(letters, unused, strict=False)), ()))
    except IkydError:
        return ()
    assert isinstance(other, TermArgument)
    has_those_terms = [term.letter for term in other.terms] == unused[: len(letters)]
    says_the_same = (other.counts, other.names) == (argument.counts, argument.names)
    has_its_verdict = form.conclusion == "" or other.is_valid == argument.is_valid
    return tuple(sorted(letters)) if has_those_terms and says_the_same and has_its_verdict else ()
