"""This module finds terms that look related but were not read as one, so that no verdict is quietly wrong."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import combinations
from typing import NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.english.logic import words as w
from ikyd.english.logic.phrases import name_key
from ikyd.english.logic.wording import term_sentence
from ikyd.english.reading.slips import is_a_common_word
from ikyd.rules.logic.terms import Categorical, Resemblance, Side, Term

_DENYING = frozenset(["not", "non", "never", "no", "without", "unable", "lack"])
_FILLERS = (
    w.HELPERS | w.RELATIVES | w.THINGS | {"able", "to", "of", "with", "from", "be", "always", "capable"}
)
_OPPOSING = re.compile(r"(?:un|in|im|il|ir|dis|non|a(?=.{5}))(.{3,})|(.{3,})les")


class _Gist(NamedTuple):
    """These are the roots of a term's telling words, and whether a word such as "not" denies them."""

    roots: tuple[str, ...]
    is_denied: bool


def _gist(term: Term) -> _Gist:
    words = term.key.split()
    roots = [w.root(word) for word in words if word not in _FILLERS | _DENYING]
    return _Gist(tuple(roots or words), sum(word in _DENYING for word in words) % 2 == 1)


def _is_a_slip(one: str, other: str) -> bool:
    if min(len(one), len(other)) < 3 or re.search(r"\d", one + other):
        return False
    if sorted(one) == sorted(other) or (len(one) == len(other) and sum(map(str.__ne__, one, other)) == 1):
        return True
    return one[:5] == other[:5] or SequenceMatcher(a=one, b=other).ratio() >= 0.8


def _opposes(one: str, other: str) -> bool:
    matches = [(_OPPOSING.fullmatch(long), short) for long, short in ((one, other), (other, one))]
    return any(match and w.root(match[1] or match[2]) == w.root(short) for match, short in matches)


def phrase_likeness(one: str, other: str, *, is_opposite: bool) -> float:
    (name, *rest), (other_name, *other_rest) = one.split(), other.split()
    if rest and rest == other_rest and _are_two_names(name, other_name):
        return 0
    first, second = _telling_roots(one), _telling_roots(other)
    opposed = sum(_opposes(a, b) for a in first for b in second)
    shared = len(first & second) + opposed
    denials = opposed + sum(word in _DENYING for word in f"{one} {other}".lower().split())
    score = 0.1 + 0.5 * SequenceMatcher(a=one.lower(), b=other.lower()).ratio()
    if shared:
        score += 1 + 2 * shared / len(first | second)
    return score - 0.05 * (is_opposite != bool(denials % 2))


def _are_two_names(one: str, other: str) -> bool:
    if any(
        not it.istitle() or it.lower() in w.PRONOUNS | w.SMALL_WORDS or is_a_common_word(it.lower())
        for it in (one, other)
    ):
        return False
    return not (one.startswith(other) or other.startswith(one) or _is_a_slip(one, other))


def _telling_roots(phrase: str) -> set[str]:
    """Returns the roots of a phrase's words. Who it is about tells little, as most clauses share that."""
    words = phrase.replace("-", " ").split()
    if words[1:] and words[0].istitle() and not is_a_common_word(words[0].lower()):
        words = words[1:]
    elif words[2:] and words[0].istitle() and words[0].lower() in w.ARTICLES | w.OWNERS:
        words = words[2:]
    telling = {*map(str.lower, words)} - w.SMALL_WORDS - w.PRONOUNS - _FILLERS - _DENYING
    return {w.root((w.is_past(word) and w.plain_verb(word)) or word) for word in telling}


def unrelated_remark(one: Term, other: Term, *, is_opposite: bool) -> str:
    if is_opposite:
        text = _(
            "{one} and {other} were read as two unrelated terms. If each means whatever the other is not, "
            "use just one of them, with “not” or “non-”. If not, give them letters and a key."
        )
    else:
        text = _(
            "{one} and {other} were read as two unrelated terms. If they are one term, write them alike. If "
            "not, give them letters and a key."
        )
    return text.format(one=quoted(one.name), other=quoted(other.name))


def _as_one(one: Term, other: Term, *, is_opposite: bool) -> Resemblance:
    first, second = Side(one), Side(other, not is_opposite)
    remark = unrelated_remark(one, other, is_opposite=is_opposite)
    return Resemblance(remark, ((first, second.opposite), (first.opposite, second)))


def _twins(one: Term, other: Term, *, could_be_a_slip: bool) -> Resemblance | None:
    """Returns how two terms are alike if they are so as wholes, or else None."""
    first, second = _gist(one), _gist(other)
    is_opposite = first.is_denied != second.is_denied
    extra, lacking = (
        Counter(first.roots) - Counter(second.roots),
        Counter(second.roots) - Counter(first.roots),
    )
    if (not extra and not lacking) or "".join(first.roots) == "".join(second.roots):
        return _as_one(one, other, is_opposite=is_opposite)
    if extra.total() == lacking.total() == 1 and _opposes(*extra, *lacking):
        return _as_one(one, other, is_opposite=not is_opposite)
    spellings = [set(one.key.split()) - set(other.key.split()), set(other.key.split()) - set(one.key.split())]
    pairs = [
        ("".join(sorted(spellings[0])), "".join(sorted(spellings[1]))),
        ("".join(extra), "".join(lacking)),
    ]
    if could_be_a_slip and any(_is_a_slip(*pair) for pair in pairs):
        return _as_one(one, other, is_opposite=is_opposite)
    return None


def _parts(whole: Term, terms: Sequence[Term]) -> Iterator[Resemblance]:
    """Yields how a term is related to others that are in it, as "black" and "cats" are in "black cats"."""
    gist = _gist(whole)
    written = whole.many.split()
    head = w.root(written[w.head_of(written)].split("-")[-1]) if whole.one else ""
    nouns: list[Side] = []
    qualities: list[Side] = []
    for term in terms:
        part = _gist(term)
        flips = [root for root in part.roots if root not in gist.roots]
        if len(part.roots) >= len(gist.roots) or not all(
            any(_opposes(a, b) for b in gist.roots) for a in flips
        ):
            continue
        if head in part.roots:
            nouns.append(Side(term))
        elif not term.one or _describes(term, whole, head):
            qualities.append(Side(term, (gist.is_denied != part.is_denied) == bool(len(flips) % 2)))
        else:
            text = _(
                "{whole} was read as one term, which has nothing to do with {part}: relations are out of "
                "scope."
            )
            yield Resemblance(text.format(whole=quoted(whole.name), part=quoted(term.name)))
    for side in nouns or qualities:
        if side in nouns or (not whole.one and whole.key.split()[0] != "do" and len(gist.roots) > 2):
            text = _(
                "{whole} was read as one term, which has nothing to do with {part}. If it should, add the "
                "premise “all {many} are {others}”, or use fewer terms. If not, give them letters and a key."
            )
            remark = text.format(
                whole=quoted(whole.name), part=quoted(side.term.name), many=whole.many, others=side.term.many
            )
            yield Resemblance(remark, ((Side(whole), side.opposite),))
        else:
            yield _as_one(whole, side.term, is_opposite=not side.is_in)
    if nouns and qualities:
        text = _(
            "{whole} was read as one term, and not as {noun} together with {quality}. A sentence here has "
            "only "
            "two terms, so say it with fewer, or give them letters and a key."
        )
        noun, quality = quoted(nouns[0].term.name), quoted(qualities[0].term.name)
        empty = [(Side(whole), side.opposite) for side in (*nouns, *qualities)]
        remark = text.format(whole=quoted(whole.name), noun=noun, quality=quality)
        yield Resemblance(remark, (*empty, (Side(whole, False), *nouns, *qualities)))


def _describes(noun: Term, whole: Term, head: str) -> bool:
    """Says whether a noun describes the whole, as in "Greek poets", and is no object, as in "eat fish"."""
    before, _found, _after = f" {whole.key} ".partition(f" {noun.key} ")
    words = before.split()
    if head:
        return head not in map(w.root, words) or words[-1] == "is"
    # A verb that we don't know may be a slip for "are".
    return len(words) == 2 and words[0] == "do" and len(words[1]) < 4 and not w.is_a_known_verb(words[1])


def likenesses(premises: Sequence[Categorical], conclusion: Categorical | None) -> list[Resemblance]:
    sentences = [*premises, conclusion] if conclusion else [*premises]
    uses = Counter(term for sentence in sentences for term in sentence.terms)
    # Whoever gives terms letters has told them apart.
    terms = [term for term in uses if not term.letter]
    found: list[Resemblance | None] = []
    for one, other in combinations(terms, 2):
        # So has whoever relates them in a premise.
        if not any({one, other} == set(premise.terms) for premise in premises):
            found.append(_twins(one, other, could_be_a_slip=1 in (uses[one], uses[other])))
    for term in terms:
        found += _parts(term, terms)
        if term.key == "person" and any(sentence.is_of_people for sentence in sentences):
            text = _(
                "Words such as “everyone” and “people who” take the whole argument to be about people, but "
                "{people} is a term of its own too. Write “everyone” or “someone” for it, or use letters "
                "and a key."
            )
            found.append(Resemblance(text.format(people=quoted(term.name)), ((Side(term, False),),)))
        for who in dict.fromkeys(sentence.who for sentence in sentences):
            if f" {name_key(who)}".endswith(f" {term.key}"):
                text = _(
                    "{who} was read as only a name. If it should be more, add the premise “{name} {fact}”."
                )
                fact = Categorical("", "one", None, Side(term), who=who)
                found.append(
                    Resemblance(text.format(who=quoted(who), name=who, fact=term.yes), facts=(fact,))
                )
    letters = {term.letter: term for term in uses if term.letter}
    for term in terms:
        inside = [
            letters[word]
            for word in re.findall(r"\w+", term.name)
            if word in letters and word not in ("a", "I")
        ]
        found += [_as_one(term, letter, is_opposite=_gist(term).is_denied) for letter in inside]
    found += _like_names(sentences, premises)
    return [likeness for likeness in found if likeness]


def _like_names(sentences: Sequence[Categorical], premises: Sequence[Categorical]) -> Iterator[Resemblance]:
    """Yields each pair of names that could be one, as "Mr. Smith" and "Smith" could."""
    names = Counter(sentence.who for sentence in sentences if sentence.who)
    for one, other in combinations(names, 2):
        shorter, longer = sorted((set(who.casefold().split()) for who in (one, other)), key=len)
        is_a_slip = 1 in (names[one], names[other]) and _is_a_slip(one.casefold(), other.casefold())
        if shorter <= longer or is_a_slip:
            text = _(
                "{one} and {other} were read as two names. If they are one, write them alike. If not, make "
                "them less alike."
            )
            swapped = {one: other, other: one}
            facts = tuple(replace(fact, who=swapped[fact.who]) for fact in premises if fact.who in swapped)
            yield Resemblance(text.format(one=quoted(one), other=quoted(other)), facts=facts)


def people_doubt(needed: Sequence[Categorical], conclusion: Categorical) -> str:
    """Returns a remark if these premises lead to a conclusion by taking something to be a person."""
    sentences = [*needed, conclusion]
    about_people = next((sentence for sentence in sentences if sentence.is_of_people), None)
    if about_people is None:
        return ""
    # These sentences bring in the things that the argument is about.
    bringers = [premise for premise in needed if premise.quantity != "all"]
    if conclusion.quantity != "some" or not bringers:
        bringers.append(conclusion)
    for sentence in bringers:
        if sentence.who:
            facts = [premise for premise in needed if premise.who == sentence.who]
            if any(fact.is_of_people or _has_a_person(fact.region) for fact in facts):
                continue
            doubted = sentence.who
        else:
            subject = sentence.subject
            is_of_anyone = sentence.is_of_people and not (subject and subject.term.one)
            if is_of_anyone or _has_a_person(sentence.region if sentence in needed else sentence.sides[:1]):
                continue
            doubted = subject.term.many if subject and subject.is_in else _("everything")
        text = _(
            "{sentence} speaks of people, and the verdict counts {doubted} among them. If that is wrong, "
            "write “humans”, which is a term like any other, as in “all humans are mortal”."
        )
        statement = about_people.statement or term_sentence(about_people)
        return text.format(sentence=quoted(statement, 200), doubted=quoted(doubted))
    return ""


def _has_a_person(sides: Sequence[Side]) -> bool:
    return any(side.is_in and w.names_people(side.term.many) for side in sides)


def check_names(sentences: Sequence[Categorical]) -> None:
    """Refuses a name that is used as a term or inside one, and a term that is compared with another."""
    names = dict.fromkeys(sentence.who for sentence in sentences if sentence.who)
    terms = dict.fromkeys(term for sentence in sentences for term in sentence.terms)
    for who in names:
        key = name_key(who)
        for term in terms:
            if key == term.key and (not term.letter or who == term.letter):
                cause = _(
                    "{name} is used both for one thing and for a kind of thing. If it is a kind, say how "
                    "many, as in {example}."
                )
                fact = next(sentence for sentence in sentences if sentence.who == who)
                general = term_sentence(replace(fact, quantity="all", subject=Side(term), who=""))
                raise IkydError(cause.format(name=quoted(who), example=quoted(general.rstrip("."), 400)))
            if (
                not term.letter
                and f" {who} " in f" {term.yes.replace(chr(39), ' ')} "
                and who not in ("a", "I")
            ):
                raise _relation(term, who)
    for whole, part in ((whole, part) for whole in terms for part in terms if not whole.letter):
        if whole.key.endswith(f" than {part.key}"):
            raise _relation(whole, part.name)


def _relation(term: Term, name: str) -> IkydError:
    cause = _("{term} relates one thing to another, {name}, and relations are out of scope.")
    return IkydError(cause.format(term=quoted(term.yes), name=quoted(name)))
