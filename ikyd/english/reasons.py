"""This module says why a rule answers as it does, as a teacher would."""

from collections.abc import Iterator
from typing import Any

from ikyd.common.translation import capitalized, quoted
from ikyd.english import amounts, knowledge, predicates, sentences, spelling
from ikyd.english.joins import listed
from ikyd.english.predicates import Clause, Speaker
from ikyd.rules import syntax as s
from ikyd.rules.card_set import CardSet
from ikyd.rules.cards import Card, Value, folded, written
from ikyd.rules.evaluation import answer, comparable, possible_counts, value_of
from ikyd.rules.words.seeking import search_of

_MOST_FACTS_READ = 6


def why_it_says(formula: s.Formula, deck: CardSet, card: Card, previous: Card | None, label: str) -> str:
    """Returns a sentence such as "4 is 3 or more, so “3 or more” says yes."."""
    says = answer(formula, card, previous)
    name = quoted(card.name) if deck.noun else "this card"
    if says is None:
        if previous is None and any(cell.previous for cell in s.cells(formula)):
            return f"There is no previous card yet, so {quoted(label)} can’t say."
        return f"We can’t be sure about {name}, so {quoted(label)} can’t say."
    facts = _facts_said(formula, deck, card, previous, Speaker(name))
    is_named_already = folded(facts) == folded(label) or facts.endswith(f" the test {quoted(label)}")
    called = "this rule" if is_named_already else quoted(label)
    return capitalized(f"{facts}, so {called} says {'yes' if says else 'no'}.")


def against_clue(
    formula: s.Formula, deck: CardSet, card: Card, previous: Card | None, name: str, *, fits: bool
) -> str:
    """Returns a sentence such as "A goat is an animal, but clue 2 does not fit."."""
    speaker = Speaker(name)
    facts = _facts_said(formula, deck, card, previous, speaker)
    verdict = "fits" if fits else "does not fit"
    says = answer(formula, card, previous)
    joint = "and" if says == fits else "but"
    if any(map(_hides_the_answer, s.nodes(formula))):
        answered = f"{facts}, so this rule says {'yes' if says else 'no'}."
        return f"{capitalized(answered)} {capitalized(joint)} {name} {verdict}."
    return capitalized(f"{facts}, {joint} {speaker.say(Clause(None, verdict))}.")


def _hides_the_answer(node: object) -> bool:
    """Says whether this part of a rule denies or works something out, so that facts alone leave a puzzle."""
    match node:
        case s.Not() | s.Iff() | s.If() | s.HowMany():
            return True
        case s.Function(reads=reads):
            return bool(reads)
        case s.Compare(_term, sign, s.Constant()):
            return sign == "!="
        case s.Compare(term, _sign, other):
            return _is_worked_out(term) or _is_worked_out(other)
    return False


def _is_worked_out(term: s.Term) -> bool:
    return not isinstance(term, s.Cell | s.Constant)


def deciding_facts(formula: s.Formula, deck: CardSet, card: Card) -> str:
    """Returns a sentence such as "Zog has horns.", or "If it were Zog, Ann would have known at once."."""
    speaker = Speaker("this world" if deck.worlds else card.name)
    if not s.is_of_knowledge(formula):
        return capitalized(_facts_said(formula, deck, card, None, speaker)) + "."
    tests = [*dict.fromkeys(_deciding(formula, card, None))]
    said = []
    if plain := [test for test in tests if not s.is_of_knowledge(test)]:
        said.append(deciding_facts(_as_decided(plain, card), deck, card))
    if of_knowledge := [test for test in tests if s.is_of_knowledge(test)]:
        supposing = "In this world" if deck.worlds else f"If it were {_called(card)}"
        said.append(f"{supposing}, {_with_a_witness(_as_decided(of_knowledge, card), deck, card)}.")
    return " ".join(said)


def _as_decided(tests: list[s.Formula], card: Card) -> s.Formula:
    """Returns a formula that needs each of these tests to come out as it does for the card."""
    return s.And(tuple(test if answer(test, card, None) else s.Not(test) for test in tests))


def _called(card: Card) -> str:
    return f"“{card.name}”" if "," in card.name or ":" in card.name else card.name


def _told_from(card: Card, other: Card, deck: CardSet) -> str:
    """Returns what to call another suspect. A world is called by what it has that this one has not."""
    if not deck.worlds:
        return _called(other)
    facts = []
    for column in deck.columns:
        value = other.cells[column.name]
        if value is not None and value != card.cells[column.name]:
            fact = sentences.cell_is(s.Cell(column.name, noun=column.noun), [value], True, deck)
            facts.append(Speaker("it").say(fact))
    return f"a world where {listed(facts, 'and')}"


def _with_a_witness(formula: s.Formula, deck: CardSet, card: Card) -> str:
    """Returns the deciding facts. If they are just what one person would know, it also says why."""
    facts = _facts_said(formula, deck, card, None, Speaker(_called(card)))
    match [*dict.fromkeys(_deciding(formula, card, None))]:
        case [s.Knows() as test] if test.answers.of(card.index):
            return facts + _why_known(test, card)
        case [s.Knows() as test]:
            return facts + _why_unknown(test, deck, card)
    return facts


def _why_known(test: s.Knows, card: Card) -> str:
    """Returns the words that follow "would have known"."""
    vantage = test.vantage
    if test.how == "which" and vantage.sight.plain_at_once >> card.index & 1:
        return " at once"
    if vantage.knows_which.of(card.index):
        return ". Nothing else that was left would look the same"
    is_so = "true" if vantage.claim.of(card.index) else "false"
    return f". That is {is_so} of everything left that would look the same"


def _why_unknown(test: s.Knows, deck: CardSet, card: Card) -> str:
    """Returns the words that follow "could not have known". They name a suspect that would look the same."""
    vantage = test.vantage
    own = vantage.claim.of(card.index)
    if test.how == "that" and own is False:
        assert test.part
        return f". In fact, {_with_a_witness(test.part, deck, card)}"
    wanted: list[bool | None]
    if test.how == "whether":
        wanted = [other for other in (True, False) if other is not own]
    else:
        wanted = [False if test.how == "that" else None]
    witnesses = [witness for other in wanted if (witness := vantage.witness(card, other))]
    names = [_told_from(card, witness, deck) for witness in witnesses]
    words = f". To {test.who}, {listed(names, 'and')} would look the same"
    if test.how == "that":
        assert test.part
        words += f". In that case, {_with_a_witness(test.part, deck, witnesses[0])}"
    return words


def _facts_said(
    formula: s.Formula, deck: CardSet, card: Card, previous: Card | None, speaker: Speaker
) -> str:
    """Returns the deciding facts as one run of clauses, with no fact said twice."""
    clauses = dict.fromkeys(_facts(formula, card, previous, deck, speaker.card))
    facts = [speaker.say(fact) for fact in clauses]
    if any("," in fact for fact in facts):
        return ", and ".join(facts)
    return listed(facts, "and")


def _deciding(formula: s.Formula, card: Card, previous: Card | None) -> Iterator[s.Formula]:
    """Yields the tests that settle a decided formula: one failure of an "and", one success of an "or"."""
    deciding: list[s.Formula]
    match formula:
        case s.Not(part):
            deciding = [part]
        case s.And(parts) | s.Or(parts):
            result = answer(formula, card, previous)
            deciding = [part for part in parts if answer(part, card, previous) == result]
            one_is_enough = result == isinstance(formula, s.Or)
            if one_is_enough:
                deciding = deciding[:1]
        case s.Iff(one, other):
            deciding = [one, other]
        case s.Implies(condition, then) if answer(formula, card, previous):
            deciding = [condition] if answer(condition, card, previous) is False else [then]
        case s.If(condition, then, otherwise):
            holds = answer(condition, card, previous)
            if holds is None:
                deciding = [then, otherwise]
            elif holds:
                deciding = [condition, then]
            else:
                deciding = [condition, otherwise]
        case _:
            yield formula
            return
    for part in deciding:
        yield from _deciding(part, card, previous)


def _facts(
    formula: s.Formula, card: Card, previous: Card | None, deck: CardSet, name: str
) -> Iterator[Clause]:
    """Yields the facts that settle a decided formula. `name` is what they call the card."""
    for test in _deciding(formula, card, previous):
        holds = bool(answer(test, card, previous))
        assert not isinstance(test, s.Not | s.And | s.Or | s.If | s.Iff)
        match test:
            case s.Always():
                yield Clause("this rule", "takes every card" if holds else "takes no card")
            case s.Function():
                yield from _facts_read(test, card, previous, deck) or [sentences.passes(test, holds)]
            case s.Knows():
                yield Clause(test.who, knowledge.would_know(test, holds, sentences.what_is_known(test, deck)))
            case _ if s.counts_in(test):
                yield from _facts_with_counts(test, card, previous, deck, name)
            case _ if any(isinstance(node, s.Place) for node in s.nodes(test)):
                for cell in s.cells(test):
                    yield sentences.cell_is(cell, [value_of(cell, card, previous)], True, deck)
            case s.Different():
                yield _different_fact(test, card, previous, deck)
            case _:
                yield _fact(test, holds, card, previous, deck)


def _facts_read(function: s.Function, card: Card, previous: Card | None, deck: CardSet) -> list[Clause]:
    """Returns the facts that a function read of the cards, unless they are too many for one sentence."""
    facts = []
    for read, cards in function.reads.items():
        if not cards >> card.index & 1:
            continue
        cell = s.Cell(read.column, read.previous, deck.column(read.column).noun)
        value = value_of(cell, card, previous)
        if value is None:
            facts.append(Clause(sentences.named(cell, deck), "is unknown"))
        else:
            facts.append(_fact(s.Compare(cell, "=", s.Constant(value)), True, card, previous, deck))
    return facts if len(facts) <= _MOST_FACTS_READ else []


def _facts_with_counts(
    test: s.Test, card: Card, previous: Card | None, deck: CardSet, name: str
) -> Iterator[Clause]:
    """Yields what each of a test's counts comes to, and then the value of each other cell that it reads."""
    counts = s.counts_in(test)
    for count in counts:
        yield _count_fact(count, card, previous, deck, name)
    for cell in s.cells(s.with_counts(test, [0] * len(counts))):
        value = value_of(cell, card, previous)
        if value is not None:
            yield sentences.cell_is(cell, [value], True, deck)


def _count_fact(count: s.HowMany, card: Card, previous: Card | None, deck: CardSet, name: str) -> Clause:
    """Returns how many of a count's parts are true, and which. If none is, it shows why they are false."""
    share = amounts.share_known(possible_counts(count, card, previous), len(count.parts))
    true_parts = [part for part in count.parts if answer(part, card, previous)]
    if of_each := sentences.said_of_each_number(count, deck):
        subject = f"{share.words} of the numbers"
        values = [value_of(next(s.cells(part)), card, previous) for part in true_parts]
        numbers = [written(value) for value in values if value is not None]
        # In "2 of the numbers are 5", there is no need to say which they are.
        if numbers and of_each != predicates.is_one_of(numbers[:1], True):
            subject += f" ({listed(numbers, 'and')})"
        return Clause(subject, predicates.agreeing(of_each, share))
    people = [part.who for part in count.parts if isinstance(part, s.Knows) and part.how == "which"]
    if len(people) == len(count.parts):
        return _who_would_know(people, [part.who for part in true_parts if isinstance(part, s.Knows)])
    is_supposed = any(map(s.is_of_knowledge, count.parts))
    words = "would be true" if is_supposed else predicates.agreeing("is true", share)
    shown = true_parts or [part for part in count.parts if answer(part, card, previous) is False]
    if shown:
        speaker = Speaker(name)
        facts = [_facts_said(part, deck, card, previous, speaker) for part in shown]
        words += f" ({'; '.join(facts)})"
    return Clause(f"{share.words} of the statements", words)


def _who_would_know(people: list[str], knowing: list[str]) -> Clause:
    """Returns a clause such as "Ann and Bo would have known, but not Cy"."""
    if not knowing:
        return Clause(listed(people, "and"), "could not have known")
    others = [who for who in people if who not in knowing]
    but = f", but not {listed(others, 'or')}" if others else ""
    return Clause(listed(knowing, "and"), f"would have known{but}")


def _different_fact(test: s.Different, card: Card, previous: Card | None, deck: CardSet) -> Clause:
    """Returns a clause that names the first two terms that are equal, or else one that lists them all."""
    first_with: dict[Value, s.Term] = {}
    for term in test.terms:
        value = value_of(term, card, previous)
        if value is None:
            continue
        if comparable(value) in first_with:
            pair = (first_with[comparable(value)], term)
            names = [sentences.named(one, deck) for one in pair if not isinstance(one, s.Constant)]
            if len(names) == 1:
                return Clause(names[0], f"is {written(value)}")
            return Clause(listed(names, "and") or "two of them", f"are both {written(value)}")
        first_with[comparable(value)] = term
    return predicates.all_different([_spoken(term, card, previous, deck) for term in test.terms], True)


def _spoken(term: s.Term, card: Card, previous: Card | None, deck: CardSet) -> str:
    """Returns a term with the cards' own numbers in it: "4", "the previous card’s 3", "4 plus 3"."""
    value = value_of(term, card, previous)
    if isinstance(term, s.Constant):
        return written(value)
    if isinstance(value, str | bool) or not _is_printed(term, card):
        return f"{sentences.named(term, deck)} ({amounts.of_term(term, value, deck)})"
    if isinstance(term, s.Cell) and term.previous:
        return f"the previous card’s {written(value)}"
    return sentences.named(term, deck, lambda cell: written(value_of(cell, card, previous)))


def _fact(test: s.TestOfATerm, holds: bool, card: Card, previous: Card | None, deck: CardSet) -> Clause:
    """Returns the clause that shows why one test holds, or fails, for this card."""

    def value(term: s.Term) -> Any:
        return value_of(term, card, previous)

    def spoken(term: s.Term) -> str:
        return _spoken(term, card, previous, deck)

    if search := search_of(test):
        return Clause(quoted(value(search.word)), spelling.search_fact(test, search, value(search.word)))
    compares_two_terms = isinstance(test, s.Compare) and not isinstance(test.other, s.Constant)
    if not compares_two_terms:
        match test.term:
            case s.Call(function, word) if function in spelling.UNITS:
                return Clause(quoted(value(word)), spelling.count_in_words(function, value(word)))
            case s.Cell(_name, False) as cell if unit := predicates.unit_of(cell, deck):
                return Clause(None, f"has {unit.of(written(value(cell)))}")
    if remainders := amounts.remainders_asked(test, deck):
        left = remainders._replace(values=[value(test.term)], are_wanted=True)
        return Clause(spoken(left.term), left.words(holds=True))
    if asked := predicates.values_asked(test):
        cell, values, _is_wanted = asked
        return _cell_fact(cell, value(cell), values, deck)
    match test:
        case s.Compare(s.Cell(column, False) as cell, "=" | "!=", s.Cell(same, True) as before) if (
            column == same
        ):
            subject, predicate = sentences.cell_is(cell, [value(cell)], True, deck)
            likeness = "like" if value(cell) == value(before) else "unlike"
            return Clause(subject, f"{predicate}, {likeness} the previous card")
        case s.Compare(term, sign, other) if not isinstance(other, s.Constant):
            sign = sign if holds else s.OPPOSITE[sign]
            if sign in ("<=", ">="):  # A fact says which it is: equal, or strictly less or more.
                sign = "=" if value(term) == value(other) else sign[0]
            worked, plain = (term, other) if _is_worked_out(term) else (other, term)
            is_a_sum = (
                _is_worked_out(worked) and _is_printed(worked, card) and not isinstance(value(worked), str)
            )
            if sign == "!=" and is_a_sum and not _is_worked_out(plain):
                return Clause(spoken(worked), f"is {written(value(worked))}, not {spoken(plain)}")
            return Clause(spoken(term), predicates.compared(sign, spoken(other), is_number=False))

    term, predicate = sentences.predicate(test, holds, deck)
    if isinstance(value(term), str):
        return Clause(quoted(value(term)), predicate)
    if isinstance(test, s.Compare) and test.other == s.Constant(value(term)) and test.sign != "!=":
        predicate = _at_the_limit(predicate, amounts.of_term(term, value(term), deck))
    if isinstance(term, s.Cell | s.Constant) or not _is_printed(term, card):
        return Clause(spoken(term), predicate)
    it_is = predicates.is_one_of([written(value(term))], True)
    if predicate == it_is:
        return Clause(spoken(term), it_is)
    return Clause(spoken(term), f"{it_is}, which {predicate}")


def _at_the_limit(predicate: str, number: str) -> str:
    """Rewords what is said of a number that is just the limit, since "4 is 4 or more" sounds like a slip."""
    if predicate == predicates.compared(">=", number, is_number=True):
        return f"counts as {number} or more"
    if predicate == predicates.compared("<=", number, is_number=True):
        return f"counts as {number} or less"
    return predicate


def _is_printed(term: s.Term, card: Card) -> bool:
    """Says whether a term's numbers can be named bare, as in "4 is even".

    That is clear only when it is the card's number, or the card is a row of numbers like 2-4-6.
    """
    is_a_row = card.name.split("-") == [str(value) for value in card.cells.values() if value != card.name]
    return is_a_row or all(folded(cell.column) == "number" for cell in s.cells(term))


def _cell_fact(cell: s.Cell, value: Value, asked: tuple[Value, ...], deck: CardSet) -> Clause:
    """Returns what the card does have, and where it helps, what it has not: "is pink, not blue"."""
    name = predicates.value_name(cell, value, deck)
    group = predicates.group_of(cell, asked, deck)
    if group and not cell.previous:
        return Clause(name, predicates.is_one_of([group], value in asked))
    subject, predicate = sentences.cell_is(cell, [value], True, deck)
    if value in asked or cell.previous or isinstance(value, bool) or deck.worlds:
        return Clause(subject, predicate)
    others = listed([predicates.value_name(cell, other, deck) for other in asked], "or")
    return Clause(subject, f"{predicate}, not {others}")
