"""This module words kinds of thing, and what is said of them."""

from collections.abc import Sequence

from ikyd.common.translation import capitalized
from ikyd.english.joins import listed
from ikyd.rules.logic.terms import Categorical, Side


def _predicates(sides: Sequence[Side]) -> str:
    """Returns words such as "is a pet and flies but is neither a cat nor a dog"."""
    halves = []
    for is_in in (True, False):
        terms = [side.term for side in sides if side.is_in == is_in]
        states = [term.yes.removeprefix("is ") for term in terms if term.yes.startswith("is ")]
        phrases = [term.yes if is_in else term.no for term in terms if not term.yes.startswith("is ")]
        if states and is_in:
            phrases.insert(0, f"is {listed(states, 'and')}")
        elif len(states) == 2:
            phrases.insert(0, f"is neither {listed(states, 'nor')}")
        elif states:
            phrases.insert(0, f"is not {listed(states, 'or')}")
        halves.append(listed(phrases, "and"))
    return " but ".join(half for half in halves if half)


def _noun_among(sides: Sequence[Side]) -> Side | None:
    """Returns the side that can lead a phrase. A noun with a clause of its own would garble the next one."""
    nouns = (side for side in sides if side.is_in and side.term.one)
    return next((side for side in nouns if len(sides) == 1 or len(side.term.one.split()) <= 3), None)


def _are_people(sides: Sequence[Side]) -> bool:
    return any(side.term.is_of_people for side in sides)


def kind_words(sides: Sequence[Side]) -> str:
    noun = _noun_among(sides)
    rest = _predicates([side for side in sides if side != noun])
    anything, that = ("someone", "who") if _are_people(sides) else ("something", "that")
    lead = noun.term.one if noun else anything
    return f"{lead} {that} {rest}" if rest else lead


def term_clause(sides: Sequence[Side], who: str) -> str:
    predicate = _predicates(sides)
    if who.lower() in ("i", "you"):
        return f"the one called “{who}” {predicate}"
    return f"{who or ('this person' if _are_people(sides) else 'it')} {predicate}"


def there_is(sides: Sequence[Side], *, exists: bool) -> str:
    words = kind_words(sides)
    some, no = ("someone who", "nobody who") if _are_people(sides) else ("something that", "nothing that")
    if exists and words.startswith("one of "):
        return f"there is {some} {_predicates(sides)}"
    if exists:
        return f"there is {words}"
    outsides = [side for side in sides if not side.is_in]
    # Three sides are a region of the rings, which no plainer sentence names.
    if outsides and len(sides) <= 2 and len({side.term for side in sides}) == len(sides):
        every = _every([side for side in sides if side.is_in], of_people=_are_people(sides))
        return f"{every} {listed([side.term.yes for side in outsides], 'or')}"
    if words.startswith(("a ", "an ")):
        return f"there is no {words.partition(' ')[2]}"
    return f"there is {no} {_predicates(sides)}"


def _every(sides: Sequence[Side], *, of_people: bool) -> str:
    everything, that = ("everyone", "who") if of_people else ("everything", "that")
    if not sides:
        return everything
    if sides[0].term.one:
        return f"every {sides[0].term.one.removeprefix('a ').removeprefix('an ')}"
    return f"{everything} {that} {_predicates(sides)}"


def _several(side: Side) -> str:
    if side.is_in:
        return side.term.many
    if not side.term.yes.startswith("is "):
        verb, space, rest = side.term.no.partition(" ")
        verb = {"does": "do", "has": "have", "is": "are"}.get(verb, verb)
        return f"things that {verb}{space}{rest}"
    if " " in side.term.many:
        return f"things that are not {side.term.name}"
    return f"non-{side.term.many}"


def term_sentence(sentence: Categorical) -> str:
    """Returns a sentence in the textbooks' standard form, with the key's English for any letters."""
    if sentence.who:
        return f"{capitalized(term_clause(sentence.region, sentence.who))}."
    subject = _several(sentence.subject) if sentence.subject else "things"
    predicate = _several(sentence.predicate)
    if sentence.predicate.is_in:
        predicate = predicate.removeprefix("things that are ")
    if sentence.quantity == "all":
        return f"{'All' if sentence.is_affirmative else 'No'} {subject} are {predicate}."
    return f"Some {subject} are {'' if sentence.is_affirmative else 'not '}{predicate}."
