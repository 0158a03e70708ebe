"""This module says a rule in plain English."""

import re
from collections.abc import Callable, Sequence

from ikyd.common.translation import capitalized, quoted
from ikyd.english import amounts, knowledge, neutral, spelling
from ikyd.english.headings import Proper
from ikyd.english.joins import listed
from ikyd.english.predicates import (
    HELPERS,
    Clause,
    Speaker,
    agreeing,
    all_different,
    compared,
    denied,
    group_of,
    infinitive,
    is_one_of,
    of_a_word,
    says_equal,
    unit_of,
    value_name,
    values_asked,
)
from ikyd.rules import syntax as s
from ikyd.rules.card_set import CardSet
from ikyd.rules.cards import Value, written
from ikyd.rules.words.counts import VOWELS

# What a sentence says of a column that is compared with the same column of the previous card.
_BESIDE_THE_PREVIOUS = {
    "=": "is the same as on the previous card",
    "!=": "is not the same as on the previous card",
    "<": "is lower than on the previous card",
    "<=": "is the same as on the previous card or lower",
    ">": "is higher than on the previous card",
    ">=": "is the same as on the previous card or higher",
}
# What a sentence says of words that are compared by their listed order.
_IN_ORDER = {
    "<": "comes before",
    "<=": "does not come after",
    ">": "comes after",
    ">=": "does not come before",
}
_ARITHMETIC = {
    "+": "{one} plus {other}",
    "-": "{one} minus {other}",
    "*": "{one} times {other}",
    "mod": "the remainder of {one} divided by {other}",
}
_FUNCTIONS = {
    "abs": "{term} without its sign",
    "length": "the length of {term}",
    **{name: f"the number of {unit.many} in {{term}}" for name, unit in spelling.UNITS.items()},
    **{name: f"the {name} letter of {{term}}" for name in spelling.LETTERS},
}


def question(formula: s.Formula, deck: CardSet) -> str:
    """Returns a question such as "Does it have horns?"."""
    if isinstance(formula, s.Test):
        subject, statement = clause(formula, True, deck)
        verb, space, rest = statement.partition(" ")
        is_denied = re.search(r"(?<!has a )\b(not?|neither)\b", statement) or (subject or "").startswith(
            "not "
        )
        if not is_denied:
            if verb in HELPERS:
                return capitalized(f"{verb} {subject or 'it'}{space}{rest}?")
            if verb.endswith("s"):
                return f"Does {subject or 'it'} {infinitive(verb)}{space}{rest}?"
    speaker = Speaker(the_card(deck))
    speaker.on_the_card = True
    return f"Is it true that {_said(formula, True, deck, speaker, depth=0)}?"


def sentence(formula: s.Formula, deck: CardSet) -> str:
    """Returns the rule as a whole sentence."""
    text = without_full_stop(formula, deck) + "."
    if any(map(_is_of_vowels, s.nodes(formula))):
        return f"{text} Y is not a vowel here."
    return text


def without_full_stop(formula: s.Formula, deck: CardSet) -> str:
    text = _said(formula, True, deck, Speaker(the_card(deck)), depth=0)
    after_brackets = text.lstrip("(")
    return text.removesuffix(after_brackets) + capitalized(after_brackets)


def the_card(deck: CardSet) -> str:
    return f"the {deck.noun}" if deck.noun else "the card"


def _is_of_vowels(node: s.Formula | s.Term) -> bool:
    if isinstance(node, s.OneOf):
        return isinstance(node.term, s.Call) and set(node.values) == set(VOWELS)
    return isinstance(node, s.Call) and node.function.startswith("vowel")


def without_nots(formula: s.Formula, holds: bool) -> tuple[s.Formula, bool]:
    """Strips the outer "not"s from a formula, and returns the rest with whether that must hold or fail."""
    while isinstance(formula, s.Not):
        formula, holds = formula.part, not holds
    return formula, holds


def _is_compound(formula: s.Formula) -> bool:
    return isinstance(without_nots(formula, True)[0], s.And | s.Or | s.If | s.Iff)


def _said(formula: s.Formula, holds: bool, deck: CardSet, speaker: Speaker, depth: int) -> str:
    """Returns the words for a formula that holds, or that fails. `depth` counts the joins around it.

    Every "not" is pushed down to a test. Commas mark the outer joins, and brackets mark any deeper.
    """
    formula, holds = without_nots(formula, holds)
    match formula:
        case s.Always(answer):
            speaker.on_the_card = False
            return "any card fits" if answer == holds else "no card fits"
        case s.And(parts) | s.Or(parts):
            joint = "and" if isinstance(formula, s.And) == holds else "or"
            clauses = [_said(part, holds, deck, speaker, depth + 1) for part in parts]
            bare_parts = [without_nots(part, holds) for part in parts]
            if depth == 0 and any(isinstance(part, s.Knows) for part, _holds in bare_parts):
                return knowledge.joined(bare_parts, clauses, joint)
            if depth > 0:
                text = f" {joint} ".join(clauses)
                return f"({text})" if depth > 1 else text
            # Commas must part clauses that have joins of their own, as in "3 or more, or it is pink".
            has_a_list = any(isinstance(without_nots(part, True)[0], s.Different) for part in parts)
            has_the_joint = any(f" {joint} " in words for words in clauses[:-1])
            if has_a_list or has_the_joint or any(map(_is_compound, parts)):
                return f", {joint} ".join(clauses)
            return listed(clauses, joint)
        # The rule language spells "A or B, but not both" as "if A then not B else B".
        case s.If(one, s.Not(other), same) if (
            holds and same == other and depth == 0 and not any(map(_is_compound, (one, other)))
        ):
            first = _said(one, True, deck, speaker, 1)
            second = _said(other, True, deck, speaker, 1)
            return f"either {first} or {second}, but not both"
        case s.Implies(condition, then) if not holds:
            return _said(s.And((condition, s.Not(then))), True, deck, speaker, depth)
        case s.Implies(one, other) | s.Iff(one, other):
            first = _said(one, True, deck, speaker, depth + 1)
            second = _said(other, holds, deck, speaker, depth + 1)
            if isinstance(formula, s.Implies):
                text = f"if {first}, then {second}"
            else:
                text = f"{first} if and only if {second}"
            return f"({text})" if depth else text
        case s.If(condition, then, otherwise):
            chained = depth == 0 and type(otherwise) is s.If
            first = _said(condition, True, deck, speaker, depth + 1)
            second = _said(then, holds, deck, speaker, depth + 1)
            third = _said(otherwise, holds, deck, speaker, 0 if chained else depth + 1)
            text = f"if {first}, then {second}; otherwise {third}"
            return f"({text})" if depth else text
        case s.Knows():
            speaker.on_the_card = False
            return f"{formula.who} {knowledge.knows(formula, holds, what_is_known(formula, deck))}"
        case s.Function():
            return speaker.say(passes(formula, holds))
        case s.Compare() | s.OneOf() | s.IsKind() | s.Spelling() | s.Different():
            text = speaker.say(clause(formula, holds, deck))
            asked = amounts.share_asked(formula, holds)
            ends_in_a_list = asked is not None and not said_of_each_number(asked[0], deck)
            return f"({text})" if depth and ends_in_a_list else text
    raise AssertionError(formula)


def what_is_known(knows: s.Knows, deck: CardSet) -> str:
    """Returns the words that follow "knows that". Any join is in brackets, to show how far they reach."""
    if knows.part is None:
        return _what_is_hidden(knows, deck)
    return _said(knows.part, True, deck, Speaker(the_card(deck)), depth=2)


def _what_is_hidden(knows: s.Knows, deck: CardSet) -> str:
    """Returns the words that follow a plain "knows". They name a world's one column that is not seen."""
    hidden = [column for column in deck.columns if column.name not in knows.vantage.sight.columns]
    if not deck.worlds or len(hidden) != 1:
        return "which it is"
    (column,) = hidden
    cell, wording = s.Cell(column.name, noun=column.noun), column.wording
    if column.noun != wording.subject:
        return named(cell, deck)
    if len(column.values) == 2:
        value = True if column.kind == "yes/no" else column.values[0]
        return f"whether {Speaker('').say(cell_is(cell, [value], True, deck))}"
    return f"what {wording.subject} {re.sub(r' (the|an?)$', '', wording.verb) or 'is'}"


def passes(function: s.Function, holds: bool) -> Clause:
    """Returns the clause that says that the card passes a student's function, or fails it."""
    text = "passes the test {name}" if holds else "fails the test {name}"
    return Clause(None, text.format(name=quoted(function.title)))


def clause(test: s.Test, holds: bool, deck: CardSet) -> Clause:
    """Returns what it means for a test to hold, or to fail."""
    if isinstance(test, s.Different):
        return all_different([named(term, deck) for term in test.terms], holds)
    if share_asked := amounts.share_asked(test, holds):
        count, share = share_asked
        if of_each := said_of_each_number(count, deck):
            return Clause(f"{share.words} of the numbers", agreeing(of_each, share))
        return Clause(f"{share.words} of these", f"{agreeing('is true', share)}: {_parts_said(count, deck)}")
    match test:
        case s.Compare(s.Cell(_name, False) as cell, sign, s.Constant(amount)) if unit := unit_of(cell, deck):
            return Clause(None, unit.has(sign if holds else s.OPPOSITE[sign], written(amount)))
    if asked := values_asked(test):
        cell, values, wanted = asked
        return cell_is(cell, values, wanted == holds, deck)
    match test:
        case s.Compare(s.Place(term=one), sign, s.Place(term=two)) if sign in _IN_ORDER:
            return Clause(
                named(one, deck), f"{_IN_ORDER[sign if holds else s.OPPOSITE[sign]]} {named(two, deck)}"
            )
        case s.Compare(s.Cell(column, False), sign, s.Cell(other, True)) if column == other:
            return Clause(named(test.term, deck), _BESIDE_THE_PREVIOUS[sign if holds else s.OPPOSITE[sign]])
        case s.Compare(
            s.Arithmetic(s.Cell() as middle, [("-", s.Cell() as first)]),
            "=" | "!=" as sign,
            s.Arithmetic(s.Cell() as last, [("-", middle_again)]),
        ) if middle_again == middle:
            steps = f"the steps from {named(first, deck)} to {named(middle, deck)} to {named(last, deck)}"
            return Clause(steps, "are equal" if says_equal(sign, holds) else "are not equal")
    term, words = predicate(test, holds, deck)
    return Clause(named(term, deck), words)


def said_of_each_number(count: s.HowMany, deck: CardSet) -> str:
    """Returns words such as "is even", if the count's parts say just that of each of the deck's numbers."""
    columns = [column.name for column in deck.number_columns]
    if len(columns) < 2 or len(count.parts) != len(columns):
        return ""
    predicates = {}
    for part in count.parts:
        test, holds = without_nots(part, True)
        if not isinstance(test, s.TestOfATerm) or s.counts_in(test):
            return ""
        cell = next(s.cells(test), None)
        if cell is None or cell.previous:
            return ""
        subject, predicates[cell.column] = clause(test, holds, deck)
        if subject != named(cell, deck):
            return ""
    is_the_same_of_all = set(predicates) == set(columns) and len(set(predicates.values())) == 1
    return predicates[columns[0]] if is_the_same_of_all else ""


def _parts_said(count: s.HowMany, deck: CardSet) -> str:
    """Returns the words for each of a count's parts, with semicolons between them."""
    speaker = Speaker(the_card(deck))
    return "; ".join([_said(part, True, deck, speaker, depth=1) for part in count.parts])


def cell_is(cell: s.Cell, values: Sequence[Value], holds: bool, deck: CardSet) -> Clause:
    """Returns a clause such as "the card is pink", "the sky is not sunny" or "the card has glasses"."""
    wording = deck.column(cell.column).wording
    card = wording.subject or None
    if cell.previous:
        card = "the previous card"
    if deck.column(cell.column).kind == "yes/no" and len(values) == 1:
        is_yes = values[0] == holds
        decks_words = wording.yes if is_yes else wording.no
        if words := decks_words or neutral.predicate(deck.column(cell.column), is_yes):
            return Clause(card, words)
        return Clause(named(cell, deck), is_one_of([written(is_yes)], True))
    group = group_of(cell, values, deck)
    names = [group] if group else [value_name(cell, value, deck) for value in values]
    if wording.verb:
        verb = wording.verb if holds else denied(wording.verb)
        return Clause(card, f"{verb} {listed(names, 'or')}")
    subject = named(cell, deck) if wording.style == "plain" else card
    return Clause(subject, is_one_of(names, holds))


def predicate(test: s.TestOfATerm, holds: bool, deck: CardSet) -> tuple[s.Term, str]:
    """Returns the term that a test is about, and what the test says of it."""
    if isinstance(test.term, s.Call):
        words = of_a_word(test, test.term, holds, deck)
        if words:
            return test.term.term, words
    if remainders := amounts.remainders_asked(test, deck):
        return remainders.term, remainders.words(holds)
    match test:
        case s.Compare(s.Arithmetic(term, [("mod", s.Constant(by))]), "=" | "!=" as sign, s.Constant(0)):
            return term, is_one_of([f"a multiple of {written(by)}"], says_equal(sign, holds))
        case s.Compare(
            term, "=" | "!=" as sign, s.Arithmetic(s.Cell() as base, [("+" | "-" as way, s.Constant(by))])
        ):
            direction = "more" if way == "+" else "less"
            words = f"{amounts.of_term(base, by, deck)} {direction} than {named(base, deck)}"
            return term, is_one_of([words], says_equal(sign, holds))
        case s.Compare(term, sign, other):
            sign = sign if holds else s.OPPOSITE[sign]
            if isinstance(other, s.Constant):
                return term, compared(sign, amounts.of_term(term, other.value, deck), is_number=True)
            return term, compared(sign, named(other, deck), is_number=False)
        case s.OneOf(term, values):
            return term, is_one_of([*map(written, values)], holds)
        case s.IsKind(term, kind):
            kinds = {"odd": "odd", "even": "even", "prime": "prime", "square": "a square number"}
            return term, is_one_of([kinds[kind]], holds)
        case s.Spelling(term):
            return term, spelling.sought_words(test, holds)


def named(term: s.Term, deck: CardSet, cell_name: Callable[[s.Cell], str] | None = None) -> str:
    """Returns a term as a noun phrase. If `cell_name` is given, it names each cell."""

    def operand(inner: s.Term) -> str:
        name = named(inner, deck, cell_name)
        return f"({name})" if isinstance(inner, s.Arithmetic) else name

    match term:
        case s.Constant(value):
            return amounts.of_term(term, value, deck)
        case s.Cell() if cell_name:
            return cell_name(term)
        case s.Cell(_column, False, Proper() as noun):
            return noun
        case s.Cell(column, previous, noun):
            phrase = "the previous card’s {column}" if previous else "the {column}"
            return phrase.format(column=neutral.spoken(noun or column))
        case s.HowMany():
            return f"the number of these that are true ({_parts_said(term, deck)})"
        case s.Place(term=inner):
            return f"the place of {operand(inner)} in its list"
        case s.Negative(inner):
            return f"minus {operand(inner)}"
        case s.Call("abs", s.Arithmetic(one, [("-", other)])):
            return f"the gap between {operand(one)} and {operand(other)}"
        case s.Call(function, inner):
            return _FUNCTIONS[function].format(term=operand(inner))
        case s.Arithmetic(first, rest):
            text = operand(first)
            for place, (sign, other) in enumerate(rest):
                if place > 0 and "mod" in (sign, rest[place - 1][0]):
                    text = f"({text})"
                text = _ARITHMETIC[sign].format(one=text, other=operand(other))
            return text
