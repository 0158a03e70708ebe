"""This module words the sentences that an author could write in place of one that is refused."""

import re
from collections.abc import Sequence

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, capitalized, quoted
from ikyd.english.logic import words as w
from ikyd.english.logic.phrases import agreeing, said_by
from ikyd.english.logic.subjects import verb_places

# These join two terms. Any other join, such as "unless", joins two sentences.
_TERM_JOINS = ("and", "or", "nor", "but")
_PROPER = re.compile(
    r"(Greek|Roman|Athenian|Cretan|Spartan|German|Martian|American|European|African|Asian)s?"
)


def _quoted(*parts: Sequence[str]) -> str:
    return quoted(capitalized(" ".join(word for part in parts for word in part)), 400)


def _inside(subject: Sequence[str]) -> list[str]:
    """Returns a subject that began its sentence, as it is written after another word."""
    first = subject[0]
    keeps_its_case = w.letter_in(first) or _PROPER.fullmatch(first) or not first.istitle()
    return [first if keeps_its_case else first.lower(), *subject[1:]]


def how_many(subject: Sequence[str], predicate: Sequence[str]) -> IkydError:
    """Returns the refusal of a sentence such as "dogs bark", with each sentence that it could mean."""
    said = said_by(predicate)
    every, no, some = "all", "no", "some"
    is_singular = subject[0].lower() in ("a", "an") and len(subject) > 1
    if is_singular:
        every, some, subject = "every", "at least one", subject[1:]
    elif subject[0].lower() in {"the", *w.OWNERS}:
        no, some = "none of", "some of"
    subject = _inside(subject)
    if said.is_affirmative:
        general = _quoted([every], subject, predicate)
    elif is_singular and predicate[0] == "does":
        general = _quoted([no], subject, [said.side.term.yes])
    else:
        general = _quoted([no], subject, predicate[: predicate[0] != "do"], predicate[2:])
    cause = _("it does not say how many. Write {general} or {some}, whichever you mean.")
    return IkydError(cause.format(general=general, some=_quoted([some], subject, predicate)))


def joined(opening: Sequence[str], words: Sequence[str], join: str) -> IkydError:
    """Returns the refusal of a sentence with a word such as "and", and what could be written instead."""
    cause = _("{word} joins two things, and a sentence here has one subject and one predicate.")
    return IkydError(f"{cause.format(word=quoted(join))} {_without_the_join(opening, words, join)}")


def _verb_place(words: Sequence[str]) -> int | None:
    known = [at for at in range(1, len(words)) if w.is_a_known_verb(words[at])]
    places = [at for at in verb_places(words, is_singular=False) if words[at] not in _TERM_JOINS]
    return next(iter(places or known), None)


def _without_the_join(opening: Sequence[str], words: Sequence[str], join: str) -> str:
    at = [word.lower() for word in words].index(join)
    before, after, verb = words[:at], words[at + 1 :], _verb_place(words)
    is_a_new_sentence = bool(after) and after[0].lower() in ("all", "every", "some", "no")
    if join in ("and", "but") and is_a_new_sentence and _verb_place(before):
        return _as_two(_quoted(opening, before), _quoted(after))
    if join not in _TERM_JOINS or verb is None or verb == at or not (before and after) or is_a_new_sentence:
        return _("Use a letter for the term and give its words in the key, or else use formulas.")
    subject, predicate = words[:verb], words[verb:]
    is_plural = predicate[0] in ("are", "were") or w.is_plural(subject[w.head_of(subject)])
    if not opening and is_plural and w.is_plural(subject[-1]):
        opening, subject = ["all"], _inside(subject)
    if at < verb:
        return _of_two_subjects(opening, subject[:at], join, subject[at + 1 :], predicate)
    return _of_two_predicates([*opening, *subject], predicate, at - verb, is_plural=is_plural)


def _as_two(first: str, second: str) -> str:
    return _("To say both, write {first} and {second}.").format(first=first, second=second)


def _with_a_letter(before: Sequence[str], term: Sequence[str], after: Sequence[str]) -> str:
    text = _("To make it one term, write {sentence}, with the key {letter} = {term}.")
    # Its initial tells it from another term that needs a letter. "A" and "I" would look like words.
    initials = (word[0].upper() for word in term if word not in w.SMALL_WORDS | w.THINGS)
    letter = next((one for one in initials if one.isalpha() and one not in "AI"), "X")
    sentence = _quoted(before, [letter], after)
    return text.format(sentence=sentence, letter=letter, term=quoted(" ".join(term), 400))


def _of_two_subjects(
    opening: Sequence[str], one: Sequence[str], join: str, other: Sequence[str], predicate: Sequence[str]
) -> str:
    if not opening:
        side = said_by([word for word in predicate if word != "both"]).as_a_side
        if join == "and" and "both" in predicate and not side.is_in:
            text = _(
                "To deny that both are so, use formulas: “¬(p ∧ q)”, with p for {first} and q for {second}."
            )
            return text.format(first=_quoted(one, [side.term.yes]), second=_quoted(other, [side.term.yes]))
        if join == "and":
            fact = [side.term.yes if side.is_in else side.term.no]
            text = _("If it is true of each alone, write {first} and {second}.")
            return text.format(first=_quoted(one, fact), second=_quoted(other, fact))
        return _("Only “and” can be split into two sentences. For “or”, use formulas, such as “p ∨ q”.")
    lettered = _with_a_letter(opening, [*one, join, *other], predicate)
    # In "men and women who vote", the last words may be about the men too.
    are_two_kinds = w.is_plural(one[-1]) and w.is_plural(other[-1]) and w.head_of(other) == len(other) - 1
    if (
        are_two_kinds
        and opening[0].lower() in ("all", "no", "none")
        and join != "but"
        and "both" not in predicate
    ):
        return f"{_as_two(_quoted(opening, one, predicate), _quoted(opening, other, predicate))} {lettered}"
    return lettered


def _of_two_predicates(subject: Sequence[str], predicate: Sequence[str], at: int, *, is_plural: bool) -> str:
    verb, join, other = predicate[0], predicate[at], predicate[at + 1 :]
    if verb in w.COPULAS and not w.is_a_known_verb(other[0]):
        start = 1 + (predicate[1] == "not")
        lettered = _with_a_letter([*subject, *predicate[:start]], predicate[start:], [])
    else:
        term = ["things", "that", *predicate]
        if not is_plural:
            for place in (0, at + 1):
                if place == 0 or w.is_a_known_verb(predicate[place]):
                    term[place + 2] = agreeing(predicate[place], is_plural=True)
        lettered = _with_a_letter([*subject, "are" if is_plural else "is"], term, [])
    # "No" splits at "or", and "all" at "and". One "some" says more than two, which may be of two things.
    quantifier = subject[0].lower()
    splits_at = ("or", "nor") if quantifier in ("no", "none") else ("and", "but")
    if join not in splits_at or "not" in predicate or quantifier in ("some", "at", "not", "only", "there"):
        return lettered
    if other[0] not in w.HELPERS and verb in w.COPULAS | w.MODALS:
        other = [verb, *other]
    elif not w.is_a_known_verb(other[0]):
        other = [verb, *other] if at > 1 else other
    first = [word for word in predicate[:at] if word != "both"]
    return f"{_as_two(_quoted(subject, first), _quoted(subject, other))} {lettered}"
