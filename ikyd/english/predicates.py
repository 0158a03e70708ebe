"""This module makes the parts of a clause: its subject, a verb in each form, and what is said of a value."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ikyd.common.translation import quoted
from ikyd.english import amounts, spelling
from ikyd.english.joins import listed
from ikyd.rules import syntax as s
from ikyd.rules.card_set import CardSet
from ikyd.rules.cards import Value, written
from ikyd.rules.words.seeking import is_at_the_edge

# Verbs that take a "not" after them, and come first in a question.
HELPERS = ("is", "are", "was", "can", "will")


class Clause(NamedTuple):
    """A clause is a subject and what is said of it. No subject means the card being judged."""

    subject: str | None
    predicate: str


class Speaker:
    """A speaker names the card once, and calls it "it" for as long as it stays the subject."""

    def __init__(self, card: str) -> None:
        self.card = card
        self.on_the_card = False

    def say(self, clause: Clause) -> str:
        is_card = clause.subject in (None, self.card)
        if not is_card:
            subject = clause.subject
        elif self.on_the_card:
            subject = "it"
        else:
            subject = self.card
        self.on_the_card = is_card
        return f"{subject} {clause.predicate}"


def all_different(names: Sequence[str], holds: bool) -> Clause:
    """Returns the clause that says that the things with these names all differ, or that they don't."""
    subject = listed([f"({name})" if " and " in name else name for name in names], "and")
    words = "are different" if len(names) == 2 else "are all different"
    return Clause(subject, words if holds else denied(words))


def agreeing(predicate: str, share: amounts.Share) -> str:
    """Returns a predicate such as "is even" in the form that follows the share, which may be "are even"."""
    if not share.is_plural:
        return predicate
    verb, space, rest = predicate.partition(" ")
    if verb == "is":
        return "are " + re.sub(r"^(not )?a (multiple|square number)", r"\1\2s", rest)
    return f"{infinitive(verb)}{space}{rest}"


def says_equal(sign: str, holds: bool) -> bool:
    """Says whether the two sides are equal, as they are when "=" holds and when "!=" fails."""
    return (sign == "=") == holds


def unit_of(cell: s.Cell, deck: CardSet) -> spelling.Unit | None:
    """Returns what a column counts, if the deck says."""
    column = deck.column(cell.column)
    if not column.wording.one:
        return None
    return spelling.Unit(column.wording.one, column.name.replace("_", " ").lower())


def values_asked(test: s.Test) -> tuple[s.Cell, tuple[Value, ...], bool] | None:
    """Returns the cell, the values and whether it should have one, if that is what the test asks."""
    match test:
        case s.Compare(s.Cell() as cell, "=" | "!=" as sign, s.Constant(value)):
            return cell, (value,), sign == "="
        case s.OneOf(s.Cell() as cell, values):
            return cell, values, True
    return None


def group_of(cell: s.Cell, values: Sequence[Value], deck: CardSet) -> str | None:
    """Returns the deck's own word for just these values, such as "an animal"."""
    groups = deck.column(cell.column).wording.groups
    return next((name for name, group in groups.items() if group == set(values)), None)


def value_name(cell: s.Cell, value: Value, deck: CardSet) -> str:
    """Returns a value as a sentence names it: "pink", "a cat", or in quotes if it could be misread."""
    text = amounts.of_term(cell, value, deck)
    if not isinstance(value, str) and text != written(value):
        return text
    if "," in text or (len(text) == 1 and text.islower()):
        return quoted(text)
    if deck.column(cell.column).wording.style != "noun":
        return text
    return f"an {text}" if text[:1].casefold() in "aeiou" else f"a {text}"


def infinitive(verb: str) -> str:
    """Returns the infinitive of a verb such as "has", "flies" or "goes"."""
    if verb == "has":
        return "have"
    with_y = re.sub(r"(?<=\w[^aeiou])ies$", "ys", verb)
    # The ending is "es" after sh, ch, ss, x, z and o, and is otherwise "s".
    return re.sub(r"((?<=[sc]h)e|(?<=ss)e|(?<=[xzo])e|)s$", "", with_y)


def denied(predicate: str) -> str:
    """Returns the opposite of a predicate, such as "does not have the" for "has the"."""
    verb, space, rest = predicate.partition(" ")
    if verb in HELPERS:
        return f"{verb} not{space}{rest}"
    return f"does not {infinitive(verb)}{space}{rest}"


def is_one_of(names: Sequence[str], holds: bool) -> str:
    """Returns words such as "is pink or blue", or if that does not hold, "is neither pink nor blue"."""
    if holds:
        return f"is {listed(names, 'or')}"
    if len(names) == 2:
        return f"is neither {names[0]} nor {names[1]}"
    return f"is not {listed(names, 'or')}"


def compared(sign: str, other: str, *, is_number: bool) -> str:
    """Returns the words for a comparison. "3 or more" suits a number, but not a longer phrase."""
    return {
        "=": "is {other}" if is_number else "is the same as {other}",
        "!=": "is not {other}" if is_number else "is not the same as {other}",
        "<": "is less than {other}",
        ">": "is more than {other}",
        "<=": "is {other} or less" if is_number else "is at most {other}",
        ">=": "is {other} or more" if is_number else "is at least {other}",
    }[sign].format(other=other)


def of_a_word(test: s.Test, call: s.Call, holds: bool, deck: CardSet) -> str | None:
    """Returns words such as "has 3 letters", in place of "the number of letters in the name is 3"."""
    unit = spelling.UNITS.get(call.function)
    letter = spelling.LETTERS.get(call.function)
    match test:
        case s.Compare(_term, sign, s.Constant(amount)) if unit:
            return unit.has(sign if holds else s.OPPOSITE[sign], written(amount))
        case s.IsKind(_term, "odd" | "even" as kind) if unit:
            is_odd = (kind == "odd") == holds
            text = "has an odd number of {things}" if is_odd else "has an even number of {things}"
            return text.format(things=unit.many)
        case s.Compare(_, _, s.Constant(wanted)) | s.OneOf(_, [wanted]) if letter:
            # Where this could differ from "ends with", it must not read the same.
            letter = spelling.letter_words(call.function, is_at_the_edge=is_at_the_edge(call, deck.column))
            sign = test.sign if isinstance(test, s.Compare) else "="
            return letter.is_among([written(wanted)], says_equal(sign, holds))
        case s.OneOf(_term, values) if letter:
            return letter.is_among([*map(written, values)], holds)
    return None
