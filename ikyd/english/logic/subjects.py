"""This module finds where a sentence's subject could end and its verb begin."""

from collections.abc import Sequence

from ikyd.english.logic import words as w


def verb_places(words: Sequence[str], *, is_singular: bool) -> list[int]:
    """Returns each place that grammar allows for the main verb. Place 0 is always part of the subject.

    is_singular: whether the subject is known to be singular, as it is after "every".
    """
    kept = [at for at, word in enumerate(words) if not at or word not in w.ADVERBS]
    if len(kept) < len(words):
        # The predicate begins with any adverbs that stand before its verb.
        return [kept[at - 1] + 1 for at in verb_places([words[at] for at in kept], is_singular=is_singular)]
    free = [at for at in range(1, len(words)) if not _is_in_a_clause(words, at)]
    if copulas := [at for at in free if words[at] in w.COPULAS]:
        return copulas
    helpers = [at for at in free if words[at] in w.HELPERS and words[at - 1] not in {*w.HELPERS, "not"}]
    return helpers or [at for at in free if _could_be_the_verb(words, at, is_singular=is_singular)]


def _is_in_a_clause(words: Sequence[str], at: int) -> bool:
    """Says whether a verb at this place would belong to the word before it, as in "that are" or "to have"."""
    before = words[at - 1].lower()
    if before in w.PRONOUNS and at > 1:
        return before not in ("it", "you") or words[at - 2] in w.RELATIVES
    return before in w.RELATIVES or before == "to"


def _could_be_the_verb(words: Sequence[str], at: int, *, is_singular: bool) -> bool:
    word, before = words[at], words[at - 1]
    if word in w.SMALL_WORDS or before in w.SMALL_WORDS - w.THINGS or not word.islower() or len(word) < 2:
        return False
    if (
        word.endswith(("ly", "ing"))
        and not w.is_a_known_verb(word)
        and word not in ("multiply", "apply", "sting")
    ):
        return False
    head = w.head_of(words[:at])
    noun = words[head]
    # In "dogs chase cats", the plural "dogs" shows that the subject has ended before "chase".
    if any(map(w.has_s, words[: head - 1 if w.has_s(noun) else head][: max(head, 0)])) and noun.islower():
        return False
    if w.is_past(word) or w.letter_in(noun):
        return True
    if words[0] == "the" and at == 2 and w.is_a_known_verb(word):  # This is as in "the good die young".
        return True
    if w.has_s(word):
        return not w.has_s(noun) or not noun.islower()
    return (w.is_plural(noun) and not is_singular) or noun.lower() in ("i", "you")
