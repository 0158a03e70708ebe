"""This module reads sentences of all, some and none. What could mean two things is refused."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, quoted
from ikyd.english.logic import words as w
from ikyd.english.logic.likeness import check_names
from ikyd.english.logic.phrases import Said, among, generic_noun, name_key, said_by, side_of, words_of
from ikyd.english.logic.rewording import how_many, joined
from ikyd.english.logic.subjects import verb_places
from ikyd.english.logic.wording import term_sentence
from ikyd.rules.logic.terms import Categorical, Side, Term

MOST_CHARACTERS = 300

_Opening = Literal["all", "every", "any", "no", "some", "not all", "only", "there is", "there is no"]
# Of two that begin alike, the longer comes first.
_OPENINGS: dict[_Opening, str] = {
    "not all": r"not (all( of)?|every( single)?( one of)?|each( of)?)",
    "only": r"only|(none|nothing|no one|no person|no thing) but",
    "every": r"(each and every|every single|every|each)(?! (one )?of )",
    "all": r"all( of)?|(every|each) (one )?of|the only",
    "any": r"any( of)?",
    "no": r"no|none( of)?|not (one|a single|any)( of)?",
    "some": r"(at least )?some( of)?|at least (one|1)( of)?",
    "there is no": r"there (is|are|exists?) (no such things? as|no|not any|not)",
    "there is": r"there (is|are|exists?)( some| at least one)?",
}
_LEAD = re.compile(
    r"(?i)\s*(∴|(therefore|so|hence|thus|ergo|consequently|but|and|it follows that)\b[,:]?)\s*"
)
_DENIAL = re.compile(r"(?i)it(?: is|'s) (?:false|not true|not the case) that ")
_CONDITION = re.compile(r"(?i)if (?:some|any)(thing|one|body) (.+?) (?:then )?(?:it|they|he or she) (.+)")
_SIGNS = re.compile(r"[→⇒⊃↔⇔≡∧∨¬~⊕|&∀∃]|->|=>")
# This joins two terms, as in "dogs and cats are pets" or "Tom is tall and thin", and not two sentences.
_TWO_TERMS = re.compile(r"(?i)\w\w+ (and|or) \w\w+ are .+|(?!it )\w\w+ (is|are) \w\w+ (and|or) \w\w+")
_AMOUNTS = re.compile(
    r"(?i)(not )?(most|many|few|a few|several|almost|nearly|hardly|half|exactly|at most|at least|both|a lot"
    r"|(more|fewer|less) than|lots|only (some|one|a few)|all but|not only|one of"
    r"|(two|three|four|five|ten|\d+%?)(?= (?!is|has)\w+s\b| of))\b"
)
_JOINS = frozenset(
    ["and", "or", "nor", "but", "if", "unless", "except", "because", "whenever", "then", "either", "neither"]
)
_QUANTIFIERS = frozenset(
    [
        "all",
        "every",
        "each",
        "some",
        "any",
        "no",
        "none",
        "most",
        "only",
        "itself",
        "themselves",
        "himself",
        "herself",
    ]
)


def evident_categorical(texts: Sequence[str]) -> str | None:
    """Returns the first text that was evidently meant as all, some or none, or about a named thing."""
    plain = {text: _spelled_out(text[:MOST_CHARACTERS]) for text in texts if not _SIGNS.search(text)}
    for text, words in plain.items():
        line = " ".join(words)
        opening, rest = _opening(words)
        is_quantified = opening and rest and rest[0].lower() not in _JOINS
        if is_quantified or _AMOUNTS.match(line) or _CONDITION.fullmatch(line) or _TWO_TERMS.fullmatch(line):
            return text
    if len(plain) < len(set(texts)) or any(_JOINS & {*map(str.lower, words)} for words in plain.values()):
        return None
    # Two words side by side are likelier to be a slip in a formula, if either is a letter.
    worded = (text for text, words in plain.items() if w.HELPERS & {*words[1:]} or _are_words(words))
    return next(worded, None)


def _are_words(words: Sequence[str]) -> bool:
    return len(words) > 1 and all(len(word) > 1 and word.isalpha() and word != "not" for word in words)


def categoricals(
    texts: Sequence[str], key: Mapping[str, str], earlier: Sequence[Categorical]
) -> list[Categorical]:
    """Returns what each text says. A term or a name keeps the wording that it first had."""
    options = []
    for text in texts:
        with within(_("In the sentence {text}").format(text=quoted(text))):
            lead = match[0].lstrip() if (match := _LEAD.match(text)) else ""
            options.append(
                [replace(_keyed(one, key), text=text.strip(), lead=lead) for one in _readings(text)]
            )
    sure = [*earlier, *(readings[0] for readings in options if len(readings) == 1)]
    # A noun makes the best sentences, so "mortals" is worded in place of "mortal".
    nouns = [term for sentence in sure for term in sentence.terms if term.one]
    nouns.sort(key=lambda term: term.one.startswith("one of "))
    terms = {term: term for term in reversed([*(term for one in earlier for term in one.terms), *nouns])}
    names: dict[str, str] = {}
    read = []
    for at, readings in enumerate([*([one] for one in earlier), *options]):
        rivals = [one for others in options if others is not readings for one in others]
        sentence = _likeliest(readings, sure, rivals)
        sides = [Side(terms.setdefault(side.term, side.term), side.is_in) for side in sentence.sides]
        who = names.setdefault(sentence.who.casefold().removeprefix("the "), sentence.who)
        if at >= len(earlier):
            subject = sides[0] if sentence.subject else None
            read.append(replace(sentence, subject=subject, predicate=sides[-1], who=who))
    check_names([*earlier, *read])
    return [*map(_as_of_people, read)] if _are_of_people([*earlier, *read]) else read


def _are_of_people(sentences: Sequence[Categorical]) -> bool:
    nouns = [
        w.names_people(it.many) for one in sentences for it in one.terms if it.one or it.letter == it.many
    ]
    return any(one.is_of_people for one in sentences) or (bool(nouns) and all(nouns))


def _as_of_people(sentence: Categorical) -> Categorical:
    sides = [Side(replace(side.term, is_of_people=True), side.is_in) for side in sentence.sides]
    return replace(sentence, subject=sides[0] if sentence.subject else None, predicate=sides[-1])


def _likeliest(
    readings: list[Categorical], sure: Sequence[Categorical], rivals: Sequence[Categorical]
) -> Categorical:
    """Returns the reading whose terms the other sentences have, or else whose verb is surely a verb."""

    def support(reading: Categorical) -> tuple[int, bool, int]:
        verb = reading.predicate.term.yes.split()[0]
        shared = [
            sum(any(term in one.terms for one in some) for term in reading.terms) for some in (sure, rivals)
        ]
        return shared[0], w.is_a_known_verb(verb), shared[1]

    best, *others = sorted(readings, key=support, reverse=True)
    if others and support(others[0]) == support(best):
        cause = _("In the sentence {text}: it is not clear where the subject ends. Write {one} or {other}.")
        one, other = (quoted(term_sentence(each).rstrip("."), 400) for each in (best, others[0]))
        raise IkydError(cause.format(text=quoted(best.text), one=one, other=other))
    return best


def _keyed(sentence: Categorical, key: Mapping[str, str]) -> Categorical:
    """Returns the sentence with the English that the key has for its letters."""
    letters = {name_key(str(letter)): str(letter) for letter in key}

    def meant(side: Side) -> Side:
        letter = side.term.name if side.term.name in key else letters.get(side.term.key)
        if letter is None:
            return side
        meaning = _meaning(letter, key[letter])
        return meaning if side.is_in else meaning.opposite

    who = str(key.get(sentence.who, sentence.who))
    subject = meant(sentence.subject) if sentence.subject else None
    return replace(sentence, subject=subject, predicate=meant(sentence.predicate), who=who)


def _meaning(letter: str, english: object) -> Side:
    words = words_of(english) if isinstance(english, str) and len(english) <= MOST_CHARACTERS else []
    if words[1:] and words[0] in ("with", "without"):
        words = ["things", *words]
    side = said_by(words).as_a_side if words[1:] and words[0] in w.HELPERS else side_of(words)
    if side is None:
        cause = _("the key must give {letter} a plural noun, such as “cats”.")
        raise IkydError(cause.format(letter=quoted(letter)))
    if _JOINS & {*words} and words[0] not in w.HELPERS:
        return Side(replace(_whole(side.term, words), letter=letter))
    # A ring is labeled with its letter, which would be untrue if the letter stood for its outside.
    return Side(replace(side.term, letter=letter)) if side.is_in else side


def _whole(term: Term, words: Sequence[str]) -> Term:
    """Returns a term that has a join, worded so that no "not" or "a" can seem to be about just half of it."""
    written = " ".join(words)
    if not term.one and not generic_noun(words):
        written = f"things that are {written}"
    return among(replace(term, key=name_key(written), name=written), written)


def _spelled_out(text: str) -> list[str]:
    """Returns a sentence's words without any "therefore", and with "nobody" as "no person"."""
    if lead := _LEAD.match(text):
        text = text[lead.end() :]
    # "No bankers ever dream" says no more than "no bankers dream".
    line = re.sub(r"(?<!hardly)(?<!scarcely)(?<!\bfor)(?<!than) ever\b(?!-)", "", " ".join(words_of(text)))
    start = r"(?i)^((?:not |there (?:is|exists) )?)"
    line = re.sub(start + r"(every|any|some|no)(?:body|one|-one| one(?! of))\b", r"\1\2 person", line)
    line = re.sub(start + r"(every|any|some|no)thing\b", r"\1\2 thing", line)
    line = re.sub(r"(?i)^whoever\b", "any person who", re.sub(r"(?i)^whatever\b", "any thing that", line))
    return re.sub(r"(?i)^(all|none|some|only) (who|that)\b", r"\1 those \2", line).split()


def _opening(words: Sequence[str]) -> tuple[_Opening | None, list[str]]:
    line = " ".join(words)
    for opening, pattern in _OPENINGS.items():
        if match := re.match(f"(?:{pattern}) ", line, re.IGNORECASE):
            return opening, line[match.end() :].split()
    return None, [*words]


def _readings(text: str) -> list[Categorical]:
    """Returns a reading for each place where the subject could end. There is at least one."""
    if len(text) > MOST_CHARACTERS:
        raise IkydError(
            _("it is longer than the limit of {limit:,} characters.").format(limit=MOST_CHARACTERS)
        )
    if sign := _SIGNS.search(text):
        cause = _("{sign} belongs in a formula. Here, write in words, such as: all cats are pets")
        raise IkydError(cause.format(sign=quoted(sign[0])))
    if re.search(r"\?|;\s*\w|[a-z]{4}\. +[A-Z]", text):
        raise IkydError(_("write one statement, and give each premise a line of its own."))
    words = _spelled_out(text)
    if denial := _DENIAL.match(" ".join(words)):
        return [one.denial for one in _readings(" ".join(words)[denial.end() :])]
    if condition := _CONDITION.fullmatch(" ".join(words)):
        noun = "thing" if condition[1].lower() == "thing" else "person"
        subject, predicate = [noun, "that", *condition[2].split()], condition[3].split()
        _check_scope(["any"], [*subject, *predicate])
        readings = [_quantified("any", subject, predicate)]
    else:
        readings = _plain_readings(words)
    if not readings and words[1:] and _opening(words)[1][1:]:
        raise IkydError(
            _(
                "ikyd can’t tell which word is its verb. Use “is”, “are”, “can” or “did”, as in “all "
                "cats are pets” or “Tom did sing”."
            )
        )
    if not readings:
        raise IkydError(
            _("it needs a subject and a verb, as in “all cats are pets”, “no ducks waltz” or “Tom is a cat”.")
        )
    return readings


def _plain_readings(words: list[str]) -> list[Categorical]:
    opening, rest = _opening(words)
    amount = _AMOUNTS.match(" ".join(rest if opening in ("there is", "no", "some") else words))
    amount = amount or re.search(r"\b(?:hardly|scarcely|almost) (?:ever|never|always)\b", " ".join(rest))
    if amount:
        cause = _("{word} is out of scope. A sentence here says all, some or none, and does not count.")
        raise IkydError(cause.format(word=quoted(amount[0])))
    _check_scope(words[: len(words) - len(rest)], rest)
    if opening in ("there is", "there is no"):
        return [_existence(rest, exists=opening == "there is")]
    if existence := re.fullmatch(r"(.+?)( do(?:es)? not)? exists?", " ".join(rest)):
        is_general = opening or (w.is_plural(existence[1]) and not rest[-1].endswith("s"))
        if not is_general or opening not in (None, "some", "no") or (opening and existence[2]):
            raise IkydError(_("say what exists with “there are” or “there are no”."))
        return [_existence(existence[1].split(), exists=opening != "no" and not existence[2])]
    if opening is None and rest and not w.letter_in(rest[0]) and rest[0].lower() in w.OWNERS:
        rest[0] = rest[0].lower()
    places = verb_places(rest, is_singular=opening == "every")
    if opening is None:
        return [_named(rest[:at], rest[at:]) for at in places[:1]] if places else _unquantified(rest)
    # "All big dogs bark" is not about a big that dogs.
    plural = [at for at in places if not w.has_s(rest[at])]
    if opening in ("all", "some", "only") and plural and words[0].lower() != "at":
        places = [at for at in places if at in plural or rest[at] in w.HELPERS or w.is_a_known_verb(rest[at])]
    return [_quantified(opening, rest[:at], rest[at:]) for at in places]


def _check_scope(opening: Sequence[str], words: Sequence[str]) -> None:
    for at, word in enumerate(map(str.lower, words)):
        if word in _JOINS:
            raise joined(opening, words, word)
        before = words[at - 1].lower() if at else ""
        if (before, word) in (("has", "no"), ("have", "no"), ("the", "most")):
            continue
        if before in w.COPULAS and word == "all" and not opening and 1 < at < len(words) - 1:
            raise how_many(words[: at - 1], [before, *words[at + 1 :]])
        if before in w.COPULAS and word in _QUANTIFIERS:
            raise IkydError(
                _("put {word} at the start, as in “all cats are pets”.").format(word=quoted(word))
            )
        if word in _QUANTIFIERS or re.fullmatch(r"(every|any|some|no)(one|body|thing)", word):
            if before in w.COPULAS and word.startswith("some") and at + 1 < len(words):
                continue
            cause = _("{word} makes this a relation between things, and relations are out of scope.")
            raise IkydError(cause.format(word=quoted(word)))


def _is_of_people(*phrases: Sequence[str]) -> bool:
    return any(generic_noun(words) in w.PEOPLE for words in phrases if words)


def _subject(words: Sequence[str], *, is_counted: bool) -> Side | None:
    if [word.lower() for word in words] == ["person"]:
        return None
    return side_of(words, is_counted=is_counted)


def _predicate(words: Sequence[str]) -> Said:
    plain = {"someone": "person", "somebody": "person", "something": "thing"}
    return said_by([plain.get(word, word) for word in words])


def _existence(words: list[str], *, exists: bool) -> Categorical:
    at = next((at for at, word in enumerate(words[:-1]) if at and word in w.RELATIVES), 0)
    if at and words[at + 1].lower() not in w.PRONOUNS:
        return _quantified("some" if exists else "no", words[:at], words[at + 1 :])
    side = side_of(words)
    if side is None:
        raise IkydError(_("everything is a thing, so say what kind of thing is meant."))
    return Categorical("", "some" if exists else "all", None, side, exists, is_of_people=_is_of_people(words))


def _quantified(opening: _Opening, words: list[str], predicate: list[str]) -> Categorical:
    # With a singular verb, "all" takes only a mass noun, as in "all gold is heavy".
    noun = words[w.head_of(words)].lower()
    is_mass = opening in ("all", "only") or noun in w.MASS_NOUNS or (noun.endswith("ing") and len(noun) > 6)
    is_counted = opening == "every" or (not is_mass and predicate[0] != "are")
    subject = _subject(words, is_counted=is_counted)
    # Only its verb shows that "zebus" or "police" is a plural.
    is_a_plural = len(words) == 1 and predicate[0] == "are"
    if is_a_plural and subject and subject.is_in and not (subject.term.one or subject.term.letter):
        subject = Side(among(subject.term, words[0]))
    is_of_people = words == ["person"] or _is_of_people(words, predicate[1:])
    later = next((at for at, word in enumerate(predicate[:-1]) if at > 1 and word in w.RELATIVES), 0)
    if (
        subject is None
        and later
        and predicate[0] in w.COPULAS
        and predicate[1] not in {*w.ARTICLES, "someone"}
    ):
        # As in "nobody is happy who is hungry".
        subject, predicate = side_of(predicate[later:]), predicate[:later]
    said = _predicate(predicate)
    sentence = Categorical("", "all", subject, said.side, said.is_affirmative, is_of_people=is_of_people)
    if opening in ("all", "every") and not said.is_affirmative:
        cause = _("it could mean {none} or {not_all} Write the one that you mean.")
        none, not_all = term_sentence(sentence), term_sentence(replace(sentence, quantity="some"))
        raise IkydError(cause.format(none=quoted(none.rstrip("."), 200), not_all=quoted(not_all, 200)))
    if opening == "only":
        is_a_name = words[0][0].isupper() and not w.letter_in(words[0]) and w.has_s(predicate[0])
        if (
            subject is None
            or is_a_name
            or (words[0][0].isupper() and predicate[0] == "is" and len(words[0]) > 1)
        ):
            raise IkydError(_("“only” needs a kind of thing after it, as in “only birds have feathers”."))
        return replace(sentence, subject=said.as_a_side, predicate=subject, is_affirmative=True)
    if opening == "no":
        return replace(sentence, is_affirmative=not said.is_affirmative)
    if opening == "some":
        return replace(sentence, quantity="some")
    return sentence.denial if opening == "not all" else sentence


def _unquantified(words: Sequence[str]) -> list[Categorical]:
    if len(words) > 1 and w.has_s(words[0]):
        raise how_many(words[:1], words[1:])
    return []


def _named(words: list[str], predicate: list[str]) -> Categorical:
    first, verb = words[0].lower(), next((word for word in predicate if word not in w.ADVERBS), predicate[0])
    if first in ("he", "she", "it", "they", "we") and len(words) == 1:
        raise IkydError(_("write the name in place of {word}.").format(word=quoted(words[0])))
    is_plural = not (w.has_s(verb) or w.is_past(verb) or verb in {*w.MODALS, "is", "was", "did"})
    # A verb such as "can" shows no number, but "big birds" is no name.
    noun = words[w.head_of(words)]
    if (
        len(words) > 1
        and noun.islower()
        and w.has_s(noun)
        and not w.has_s(verb)
        and verb not in ("is", "was")
    ):
        is_plural = True
    if first == "not" and len(words) > 1:
        raise IkydError(_("it does not say how many. Begin it with “not all” or “no”."))
    if (is_plural and first not in ("i", "you")) or (first in ("a", "an") and len(words) > 1):
        raise how_many(words, predicate)
    said = _predicate(predicate)
    return Categorical(
        "", "one", None, said.side, said.is_affirmative, " ".join(words), _is_of_people(predicate[1:])
    )


def denied_text(text: str) -> str:
    """Returns a sentence that reads as the denial of another."""
    if lead := _LEAD.match(text):
        text = text[lead.end() :]
    if _opening(_spelled_out(text))[0]:
        text = text[0].lower() + text[1:]
    return f"It is false that {text}"
