"""This module makes a term of a phrase, so that all the spellings of one term come out equal."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.english.grids.inflection import article
from ikyd.english.logic import words as w
from ikyd.rules.logic.terms import Side, Term

# As adjectives, these don't mean what they do as nouns: not all that is orange is an orange.
_TWO_FACED = frozenset(
    [
        "orange",
        "light",
        "kind",
        "fine",
        "mean",
        "patient",
        "novel",
        "minor",
        "major",
        "good",
        "right",
        "cold",
        "sweet",
        "fair",
        "plain",
        "flat",
        "safe",
        "glass",
        "iron",
        "chicken",
        "green",
        "live",
        "present",
        "content",
        "sound",
        "firm",
        "grave",
        "lean",
        "rose",
        "lime",
        "olive",
        "peach",
        "short",
        "wood",
    ]
)
_CONTRACTIONS = {"can't": "can not", "cannot": "can not", "won't": "will not", "there's": "there is"}
_ENDINGS = {"s": "is", "m": "am", "re": "are", "ll": "will", "ve": "have"}


class Said(NamedTuple):
    """This is what a predicate says: that its subject is on this side, or is not."""

    side: Side
    is_affirmative: bool = True

    @property
    def as_a_side(self) -> Side:
        return self.side if self.is_affirmative else self.side.opposite


def words_of(text: str) -> list[str]:
    """Returns the words of a text in their own case, with contractions spelled out and no punctuation."""
    text = re.sub(r"[\u2010-\u2013]", "-", text.replace("’", "'"))
    text = re.sub(
        r"(?i)\b(can't|cannot|won't|there's)\b", lambda found: _CONTRACTIONS[found[0].lower()], text
    )
    text = re.sub(r"(?i)\b(it|he|she)'s(?= (?:not )?(?:been|got|had|won|eaten)\b)", r"\1 has", text)
    text = re.sub(
        r"(?i)\b(i|you|he|she|it|we|they|that|who)'(s|m|re|ll|ve)\b",
        lambda found: f"{found[1]} {_ENDINGS[found[2].lower()]}",
        text,
    )
    text = re.sub(r"(?i)\bnon[- ]\s*", "non-", re.sub(r"(?i)n't\b", " not", text))
    found = re.sub(r'[“”"]|,(?!\d)', " ", text).strip().rstrip(".!; ").split()
    if text.isupper():
        found = [word if w.letter_in(word) else word.lower() for word in found]
    found = [word for word in found if word != "also"]
    # Only "A" and "I" can be letters as well as small words.
    return [
        word.lower() if word.lower() in w.SMALL_WORDS and not w.letter_in(word) else word for word in found
    ]


def _key(words: Sequence[str]) -> str:
    same = {"who": "that", "which": "that"} | dict.fromkeys(w.COPULAS, "is")
    parts = [part for word in words for part in word.casefold().split("-") if part]
    # A last "a" is a name, as in "vitamin A".
    kept = [part for part in parts[:-1] if part not in w.ARTICLES] + parts[-1:]
    return " ".join(same.get(part) or w.stem(part) for part in kept)


def name_key(who: str) -> str:
    return _key(who.split())


def _bent(words: Sequence[str], *, to_plural: bool) -> str:
    """Returns a noun phrase in the other number, with the verb of any "that" agreeing."""
    bent, head = [*words], w.head_of(words)
    bent[head] = w.with_s(bent[head]) if to_plural else w.singular(bent[head])
    if len(bent) > head + 2 and bent[head + 1] in w.RELATIVES:
        verb = head + 2 + (bent[head + 2] in w.ADVERBS and len(bent) > head + 3)
        bent[verb] = agreeing(bent[verb], is_plural=to_plural)
    return " ".join(bent)


def agreeing(verb: str, *, is_plural: bool) -> str:
    """Returns a verb as it is after "they", or else after "it"."""
    if verb in w.COPULAS:
        return "are" if is_plural else "is"
    if verb in w.MODALS or verb in w.SMALL_WORDS - w.HELPERS or verb == "did" or w.is_past(verb):
        return verb
    if verb.lower() in w.PRONOUNS or not verb.islower():
        return verb
    if is_plural:
        return w.singular(verb)
    return verb if w.has_s(verb) else "fishes" if verb == "fish" else w.with_s(verb)


def _noun(words: Sequence[str], *, is_plural: bool) -> Term:
    written = " ".join(words)
    many = written if is_plural else _bent(words, to_plural=True)
    one = _bent(words, to_plural=False) if is_plural else written
    one = f"{article(one)} {one}"
    term = Term(_key(words), many, many, one, f"is {one}", f"is not {one}")
    if words[0] in w.OWNERS or (is_plural and not w.has_a_sure_singular(words[w.head_of(words)])):
        return among(term, many)
    return term


def among(term: Term, many: str) -> Term:
    """Returns a term that is worded without a singular, as "one of the oases"."""
    one = f"one of {many}" if many.split()[0] in {"the", *w.OWNERS} else f"one of the {many}"
    return replace(term, many=many, one=one, yes=f"is {one}", no=f"is not {one}")


def _quality(words: Sequence[str]) -> Term:
    """Returns the term of an adjective, or of anything else that follows "is" with no article."""
    written = " ".join(words)
    key = f"is {_key(words)}" if written.casefold() in _TWO_FACED else _key(words)
    return Term(key, written, f"things that are {written}", "", f"is {written}", f"is not {written}")


def _action(helper: str, words: Sequence[str]) -> Term:
    """Returns the term of a verb and what follows it. `helper` is "do", "did" or a word such as "can"."""
    verb, rest = words[0], "".join(f" {word}" for word in words[1:])
    key = f"{helper} {_key(words)}"
    if helper in w.MODALS:
        yes = many = f"{helper} {verb}{rest}"
        no = f"cannot {verb}{rest}" if helper == "can" else f"{helper} not {verb}{rest}"
    elif helper == "did":
        yes = many = f"did{rest}" if verb == "do" else f"did {verb}{rest}"
        no = f"did not {verb}{rest}"
        key = f"did {_key([w.root(verb), *words[1:]])}"
    elif w.is_past(verb):
        yes = many = f"{verb}{rest}"
        plain = w.plain_verb(verb)
        no = f"did not {plain}{rest}" if plain else f"is not one that {yes}"
        key = f"did {_key([w.root(plain or verb), *words[1:]])}"
    else:
        many = f"{w.singular(verb)}{rest}"
        yes, no = f"{agreeing(verb, is_plural=False)}{rest}", f"does not {many}"
        if w.singular(verb) == "have" and rest and (w.is_past(words[1]) or words[1] in ("been", "got")):
            no = f"has not{rest}"
    return Term(key, f"things that {many}", f"things that {many}", "", yes, no)


def generic_noun(words: Sequence[str]) -> str:
    """Returns a noun such as "things" or "people" that a phrase has, if something else in it says which."""
    rest = [word.lower() for word in words[:-1] if word.lower() not in w.ARTICLES] + [words[-1].lower()]
    if len(rest) == 1 or rest[0] in w.OWNERS - w.THINGS:
        return ""
    if rest[0] in w.THINGS | w.PEOPLE and rest[0] not in ("one", "being"):
        return rest[0]
    is_last = w.head_of(rest) == len(rest) - 1 or rest[1] in w.RELATIVES
    noun = rest[w.head_of(rest)]
    return noun if is_last and noun in w.THINGS | w.PEOPLE else ""


def side_of(words: Sequence[str], *, is_counted: bool = False) -> Side | None:
    """Returns what a noun phrase or an adjective names, or None for "things", which is everything.

    is_counted: whether a word before it, such as "every", shows that it is a noun.
    """
    if len(words) > 1 and words[0].lower() in w.ARTICLES:
        return side_of(words[1:], is_counted=is_counted or words[0] != "the")
    if not words or (len(words) == 1 and words[0].lower() in w.THINGS):
        return None
    if words[0] in w.RELATIVES and len(words) > 1:
        if words[1].lower() in w.PRONOUNS:
            return Side(_noun(["things", *words], is_plural=True))
        return said_by(words[1:]).as_a_side
    if generic_noun(words):
        if words[0].lower() in w.THINGS | w.PEOPLE:
            return _described(words[0].lower(), words[1:])
        side = side_of(words[:-1])
        if side and side.is_in and not side.term.letter:
            return Side(replace(side.term, many=" ".join([*words[:-1], w.with_s(w.singular(words[-1]))])))
        return side
    if len(words) == 1 and words[0].startswith("non-") and (inner := words[0][4:]):
        side = side_of([inner], is_counted=is_counted)
        return side.opposite if side else None
    if len(words) == 1 and (letter := w.letter_in(words[0])):
        return Side(Term(letter.casefold(), letter, letter, "", f"is {letter}", f"is not {letter}", letter))
    head = words[w.head_of(words)]
    if words[0] in w.PREPOSITIONS or (len(words) > 1 and w.is_past(words[0]) and words[1] in w.PREPOSITIONS):
        return Side(_quality(words))
    if w.is_plural(head) or (is_counted and words[0] not in w.SMALL_WORDS):
        return Side(_noun(words, is_plural=w.is_plural(head)))
    return Side(_quality(words))


def _described(noun: str, words: Sequence[str]) -> Side | None:
    """Returns what the words after a noun such as "things" or "people" pick out."""
    first = words[0]
    if first in ("with", "without") and words[1:] and words[-1].islower():
        having = said_by(["have", *words[1:]]).side
        return having if first == "with" else having.opposite
    if first.lower() in w.PRONOUNS and words[1:]:
        return side_of(["that", *words])
    side = side_of(words)
    is_no_predicate = first in ("of", "to") or (first.endswith("ing") and len(words) > 1)
    if side and is_no_predicate:
        many = " ".join(["people" if noun in w.PEOPLE else "things", *words])
        return Side(among(replace(side.term, name=many), many))
    return side


def _how_often(adverb: str, words: Sequence[str]) -> Said:
    """Returns what a predicate says with an adverb before it. Only "never" leaves its term as it is."""
    if words[0] in w.COPULAS | w.MODALS:
        return said_by([words[0], adverb, *words[1:]])
    side = said_by(words).as_a_side
    if adverb == "never":
        return Said(side.opposite)
    if not side.is_in:
        raise IkydError(_("{word} with “not” or “no” could mean two things.").format(word=quoted(adverb)))
    term = side.term
    many, yes = term.many.replace("that ", f"that {adverb} ", 1), f"{adverb} {term.yes}"
    no = f"is not one that {yes}"
    if adverb in ("always", "often", "usually") and term.no.startswith(("does not ", "did not ")):
        no = term.no.replace("not ", f"not {adverb} ", 1)
    return Said(Side(Term(f"{term.key} {adverb}", many, many, "", yes, no)))


def said_by(words: Sequence[str]) -> Said:
    """Returns what a predicate says. It begins with its verb."""
    verb, rest = words[0], [*words[1:]]
    if verb in w.ADVERBS and rest:
        return _how_often(verb, rest)
    is_affirmative = True
    while verb in w.HELPERS and rest[:1] == ["not"]:
        is_affirmative, rest = not is_affirmative, rest[1:]
    if verb in w.HELPERS and not rest:
        raise IkydError(_("it ends too soon, after “{word}”.").format(word=words[-1]))
    if verb in w.COPULAS:
        if rest[:2] == ["one", "of"] and rest[2:]:
            rest = rest[2:]
        side = side_of(rest)
        if side is None:
            raise IkydError(_("everything is a thing, so say what kind of thing is meant."))
        return Said(side, is_affirmative)
    if verb == "did" and is_affirmative and not w.is_a_known_verb(rest[0]):
        rest = ["do", *rest]
    if verb in w.MODALS or verb == "did":
        return Said(Side(_action(verb, rest)), is_affirmative)
    if verb in ("do", "does") and not is_affirmative:
        return Said(Side(_action("do", rest)), False)
    if verb in ("has", "have") and rest[0] == "no" and rest[1:]:
        # This is "non-", and not "not", because "all snakes have no legs" has only one meaning.
        return Said(Side(_action("do", [verb, *rest[1:]]), False), is_affirmative)
    return Said(Side(_action("do", [verb, *rest])), is_affirmative)
