"""Says a rule in plain English."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ikyd.common.translation import _, capitalized, listed, quoted
from ikyd.rules import syntax as s
from ikyd.rules import words
from ikyd.rules.cards import Proper, Value, shown
from ikyd.rules.evaluation import FUNCTIONS

if TYPE_CHECKING:
    from ikyd.rules.deck import Deck

# Verbs that take a "not" after them, and come first in a question.
HELPERS = ("is", "are", "was", "can", "will")
OPPOSITE = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


class Clause(NamedTuple):
    """A subject and what is said of it. No subject means the card being judged."""

    subject: str | None
    predicate: str


class Speaker:
    """Names the card once, and calls it "it" for as long as it stays the subject."""

    def __init__(self, card: str) -> None:
        self.card = card
        self.on_the_card = False

    def say(self, clause: Clause) -> str:
        is_card = clause.subject in (None, self.card)
        subject = (_("it") if self.on_the_card else self.card) if is_card else clause.subject
        self.on_the_card = is_card
        return f"{subject} {clause.predicate}"


def question(formula: s.Formula, deck: Deck) -> str:
    """As in "Does it have horns?"."""
    if isinstance(formula, s.Test):
        subject, said = clause(formula, True, deck)
        first, space, rest = said.partition(" ")
        if not re.search(r"\b(not?|neither)\b", said):
            if first in HELPERS:
                return capitalized(f"{first} {subject or _('it')}{space}{rest}?")
            if first.endswith("s"):
                return f"Does {subject or _('it')} {infinitive(first)}{space}{rest}?"
    speaker = Speaker(_the_card(deck))
    speaker.on_the_card = True
    return _("Is it true that {what}?").format(what=_said(formula, True, deck, speaker, depth=0))


def sentence(formula: s.Formula, deck: Deck) -> str:
    """The rule as a whole sentence."""
    text = _unstopped(formula, deck) + "."
    return f"{text} {_('Y is not a vowel here.')}" if any(map(_is_of_vowels, s.nodes(formula))) else text


def _unstopped(formula: s.Formula, deck: Deck) -> str:
    return capitalized(_said(formula, True, deck, Speaker(_the_card(deck)), depth=0))


def _the_card(deck: Deck) -> str:
    return _("the {noun}").format(noun=deck.noun) if deck.noun else _("the card")


def _is_of_vowels(node: s.Formula | s.Term) -> bool:
    if isinstance(node, s.OneOf):
        return isinstance(node.term, s.Call) and set(node.values) == set(words.VOWELS)
    return isinstance(node, s.Call) and node.function.startswith("vowel")


def label(formula: s.Formula, deck: Deck) -> str:
    """A short name for a rule that was given none: "Pink" rather than "The card is pink."."""
    text = _unstopped(formula, deck)
    if isinstance(_bare(formula, True)[0], s.Test):
        card = capitalized(_the_card(deck))
        text = text.removeprefix(f"{card} {_('is')} ").removeprefix(f"{card} ")
    return capitalized(text)


def _bare(formula: s.Formula, holds: bool) -> tuple[s.Formula, bool]:
    while isinstance(formula, s.Not):
        formula, holds = formula.part, not holds
    return formula, holds


def _is_compound(formula: s.Formula) -> bool:
    return isinstance(_bare(formula, True)[0], s.And | s.Or | s.If | s.Iff)


def _said(formula: s.Formula, holds: bool, deck: Deck, speaker: Speaker, depth: int) -> str:
    """Every "not" is pushed down to a test. Commas mark the outer joins, and brackets any deeper."""
    formula, holds = _bare(formula, holds)
    match formula:
        case s.Always(answer):
            speaker.on_the_card = False
            return _("any card fits") if answer == holds else _("no card fits")
        case s.And(parts) | s.Or(parts):
            joint = _("and") if isinstance(formula, s.And) == holds else _("or")
            said = [_said(part, holds, deck, speaker, depth + 1) for part in parts]
            # As in "3 or more, or it is pink".
            is_murky = any(map(_is_compound, parts)) or any(f" {joint} " in one for one in said[:-1])
            comma = "," if depth == 0 and is_murky else ""
            text = listed(said, joint) if depth == 0 and not comma else f"{comma} {joint} ".join(said)
            return f"({text})" if depth > 1 else text
        case s.If(one, s.Not(other), same) if (
            holds and same == other and not depth and not any(map(_is_compound, (one, other)))
        ):
            text = _("either {one} or {other}, but not both")
            return text.format(
                one=_said(one, True, deck, speaker, 1), other=_said(other, True, deck, speaker, 1)
            )
        case s.Implies(condition, then) if not holds:
            return _said(s.And((condition, s.Not(then))), True, deck, speaker, depth)
        case s.Implies(one, other) | s.Iff(one, other):
            text = (
                _("if {one}, then {other}")
                if isinstance(formula, s.Implies)
                else _("{one} if and only if {other}")
            )
            first = _said(one, True, deck, speaker, depth + 1)
            text = text.format(one=first, other=_said(other, holds, deck, speaker, depth + 1))
            return f"({text})" if depth else text
        case s.If(condition, then, otherwise):
            chained = depth == 0 and type(otherwise) is s.If
            text = _("if {condition}, then {then}; otherwise {otherwise}").format(
                condition=_said(condition, True, deck, speaker, depth + 1),
                then=_said(then, holds, deck, speaker, depth + 1),
                otherwise=_said(otherwise, holds, deck, speaker, 0 if chained else depth + 1),
            )
            return f"({text})" if depth else text
        case s.Function():
            return speaker.say(passes(formula, holds))
        case s.Compare() | s.OneOf() | s.IsKind() | s.Spelling():
            return speaker.say(clause(formula, holds, deck))
    raise AssertionError(formula)


def passes(function: s.Function, holds: bool) -> Clause:
    text = _("passes the test {name}") if holds else _("fails the test {name}")
    return Clause(None, text.format(name=quoted(function.title)))


def clause(test: s.Test, holds: bool, deck: Deck) -> Clause:
    """What it means for a test to hold, or to fail."""
    match test:
        case s.Compare(s.Cell(_name, False) as cell, sign, s.Constant(amount)) if unit := unit_of(cell, deck):
            return Clause(None, unit.has(sign if holds else OPPOSITE[sign], shown(amount)))
    if asked := values_asked(test):
        cell, values, wanted = asked
        return cell_is(cell, values, wanted == holds, deck)
    match test:
        case s.Compare(s.Cell(column, False), sign, s.Cell(other, True)) if column == other:
            phrase = {
                "=": _("is the same as on the previous card"),
                "!=": _("is not the same as on the previous card"),
                "<": _("is lower than on the previous card"),
                "<=": _("is the same as on the previous card or lower"),
                ">": _("is higher than on the previous card"),
                ">=": _("is the same as on the previous card or higher"),
            }
            return Clause(named(test.term), phrase[sign if holds else OPPOSITE[sign]])
        case s.Compare(
            s.Arithmetic(s.Cell() as b, [("-", s.Cell() as a)]),
            "=" | "!=" as sign,
            s.Arithmetic(s.Cell() as c, [("-", again)]),
        ) if again == b:
            steps = _("the steps from {a} to {b} to {c}").format(a=named(a), b=named(b), c=named(c))
            return Clause(steps, _("are equal") if (sign == "=") == holds else _("are not equal"))
    term, said = predicate(test, holds)
    return Clause(named(term), said)


def unit_of(cell: s.Cell, deck: Deck) -> words.Unit | None:
    """What a column counts, if the deck says."""
    column = deck.column(cell.column)
    return (
        words.Unit(column.wording.one, column.name.replace("_", " ").lower()) if column.wording.one else None
    )


def values_asked(test: s.Test) -> tuple[s.Cell, tuple[Value, ...], bool] | None:
    """For a test of whether a cell has one of some values: the cell, those, and whether it should."""
    match test:
        case s.Compare(s.Cell() as cell, "=" | "!=" as sign, s.Constant(value)):
            return cell, (value,), sign == "="
        case s.OneOf(s.Cell() as cell, values):
            return cell, values, True
    return None


def group_of(cell: s.Cell, values: Sequence[Value], deck: Deck) -> str | None:
    """The deck's own word for just these values, such as "an animal"."""
    groups = deck.column(cell.column).wording.groups
    return next((name for name, group in groups.items() if group == set(values)), None)


def value_name(cell: s.Cell, value: Value, deck: Deck) -> str:
    text = shown(value)
    if "," in text or (len(text) == 1 and text.islower()):
        return quoted(text)
    if deck.column(cell.column).wording.style != "noun":
        return text
    return (_("an {noun}") if text[:1].casefold() in "aeiou" else _("a {noun}")).format(noun=text)


def cell_is(cell: s.Cell, values: Sequence[Value], holds: bool, deck: Deck) -> Clause:
    """As in "the card is pink", "the sky is not sunny" or "the card has glasses"."""
    column = deck.column(cell.column)
    card = _("the previous card") if cell.previous else column.wording.subject or None
    if column.kind == "yes/no" and len(values) == 1:
        is_yes = values[0] == holds
        said = column.wording.yes if is_yes else column.wording.no
        return Clause(card, said) if said else Clause(named(cell), is_one_of([shown(is_yes)], True))
    group = group_of(cell, values, deck)
    names = [group] if group else [value_name(cell, value, deck) for value in values]
    if verb := column.wording.verb:
        return Clause(card, f"{verb if holds else denied(verb)} {listed(names, _('or'))}")
    return Clause(named(cell) if column.wording.style == "plain" else card, is_one_of(names, holds))


def infinitive(verb: str) -> str:
    """Of a verb such as "has", "flies" or "goes"."""
    return (
        "have"
        if verb == "has"
        else re.sub(r"((?<=[sc]h)e|(?<=ss)e|(?<=[xzo])e|)s$", "", re.sub(r"(?<=\w[^aeiou])ies$", "ys", verb))
    )


def denied(predicate: str) -> str:
    first, space, rest = predicate.partition(" ")
    return (f"{first} not" if first in HELPERS else f"does not {infinitive(first)}") + space + rest


def is_one_of(names: Sequence[str], holds: bool) -> str:
    if not holds and len(names) == 2:
        return _("is neither {one} nor {other}").format(one=names[0], other=names[1])
    return (_("is {what}") if holds else _("is not {what}")).format(what=listed(names, _("or")))


def compared(sign: str, other: str, *, is_number: bool) -> str:
    """The words for a comparison. "3 or more" suits a number, but not a longer phrase."""
    return {
        "=": _("is {other}") if is_number else _("is the same as {other}"),
        "!=": _("is not {other}") if is_number else _("is not the same as {other}"),
        "<": _("is less than {other}"),
        ">": _("is more than {other}"),
        "<=": _("is {other} or less") if is_number else _("is at most {other}"),
        ">=": _("is {other} or more") if is_number else _("is at least {other}"),
    }[sign].format(other=other)


def predicate(test: s.Test, holds: bool) -> tuple[s.Term, str]:
    """The term that a test is about, and what the test says of it."""
    if isinstance(test.term, s.Call) and (said := _of_a_word(test, test.term.function, holds)):
        return test.term.term, said
    match test:
        case s.Compare(s.Arithmetic(term, [("mod", s.Constant(by))]), "=" | "!=" as sign, s.Constant(0)):
            words = _("a multiple of {number}")
            return term, is_one_of([words.format(number=shown(by))], (sign == "=") == holds)
        case s.Compare(
            term, "=" | "!=" as sign, s.Arithmetic(s.Cell() as base, [("+" | "-" as way, s.Constant(by))])
        ):
            words = _("{amount} more than {other}") if way == "+" else _("{amount} less than {other}")
            return term, is_one_of(
                [words.format(amount=shown(by), other=named(base))], (sign == "=") == holds
            )
        case s.Compare(term, sign, other):
            sign = sign if holds else OPPOSITE[sign]
            return term, compared(sign, named(other), is_number=isinstance(other, s.Constant))
        case s.OneOf(term, values):
            return term, is_one_of([*map(shown, values)], holds)
        case s.IsKind(term, kind):
            kinds = {"odd": _("odd"), "even": _("even"), "prime": _("prime"), "square": _("a square number")}
            return term, is_one_of([kinds[kind]], holds)
        case s.Spelling(term, how, text):
            phrase = {
                "starts with": _("starts with {text}") if holds else _("does not start with {text}"),
                "ends with": _("ends with {text}") if holds else _("does not end with {text}"),
                "contains": _("contains {text}") if holds else _("does not contain {text}"),
            }
            return term, phrase[how].format(text=quoted(text))


def _of_a_word(test: s.Test, function: str, holds: bool) -> str | None:
    """As in "has 3 letters", which is plainer than "the number of letters in the name is 3"."""
    count, letter = words.COUNTS.get(function), words.LETTERS.get(function)
    match test:
        case s.Compare(_term, sign, s.Constant(amount)) if count:
            return count.unit.has(sign if holds else OPPOSITE[sign], shown(amount))
        case s.IsKind(_term, "odd" | "even" as kind) if count:
            is_odd = (kind == "odd") == holds
            text = _("has an odd number of {things}") if is_odd else _("has an even number of {things}")
            return text.format(things=count.unit.many)
        case s.Compare(_term, sign, s.Constant(wanted)) if letter:
            return letter.is_among([shown(wanted)], (sign == "=") == holds)
        case s.OneOf(_term, values) if letter:
            return letter.is_among([*map(shown, values)], holds)
    return None


def named(term: s.Term, cell_name: Callable[[s.Cell], str] | None = None) -> str:
    """A term as a noun phrase."""

    def operand(inner: s.Term) -> str:
        return f"({named(inner, cell_name)})" if isinstance(inner, s.Arithmetic) else named(inner, cell_name)

    match term:
        case s.Constant(value):
            return shown(value)
        case s.Cell() if cell_name:
            return cell_name(term)
        case s.Cell(_column, False, Proper() as noun):
            return noun
        case s.Cell(column, previous, noun):
            phrase = _("the previous card’s {column}") if previous else _("the {column}")
            return phrase.format(column=noun or column)
        case s.Negative(inner):
            return _("minus {term}").format(term=operand(inner))
        case s.Call("abs", s.Arithmetic(one, [("-", other)])):
            return _("the gap between {one} and {other}").format(one=operand(one), other=operand(other))
        case s.Call(function, inner):
            return FUNCTIONS[function].phrase.format(term=operand(inner))
        case s.Arithmetic(first, rest):
            phrases = {
                "+": _("{one} plus {other}"),
                "-": _("{one} minus {other}"),
                "*": _("{one} times {other}"),
                "mod": _("the remainder of {one} divided by {other}"),
            }
            text = operand(first)
            for place, (sign, other) in enumerate(rest):
                so_far = f"({text})" if place and "mod" in (sign, rest[place - 1][0]) else text
                text = phrases[sign].format(one=so_far, other=operand(other))
            return text
