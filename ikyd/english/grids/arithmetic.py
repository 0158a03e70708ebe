"""This module words any test that has no form of its own, by naming each of its terms in turn."""

from collections.abc import Callable
from dataclasses import replace

from ikyd.english import predicates, sentences
from ikyd.english.grids.marks import GridClause
from ikyd.english.grids.voice import GridVoice
from ikyd.english.headings import Proper
from ikyd.rules import syntax as s
from ikyd.rules.card_set import CardSet
from ikyd.rules.cards import Column, Value


def spelled_out(
    voice: GridVoice, test: s.Test, holds: bool, of_count: Callable[[s.HowMany], str]
) -> GridClause:
    """Returns the words that a deck would have for the test, if each lookup and count were a column of it."""
    columns: list[Column] = []
    keys: dict[str, None] = {}

    def cell(noun: str, values: tuple[Value, ...]) -> s.Cell:
        columns.append(Column(f"term {len(columns)}", "number", values))
        return s.Cell(columns[-1].name, noun=Proper(noun))

    def as_cells(term: s.Term, *, is_a_number: bool) -> s.Term:
        match term:
            case s.Lookup(category=category, item=item):
                if is_a_number:
                    keys[voice.scales[category].key] = None
                amounts = tuple(one.amount or 0 for one in voice.grid.categories[category].items)
                return cell(_lookup_noun(voice, category, item, is_a_number=is_a_number), amounts)
            case s.NamedItem(item=item):
                return s.Constant(voice.value(voice.grid.items[item]))
            case s.HowMany():
                return cell(of_count(term), (0,))
            case s.Arithmetic(first, rest):
                operands = tuple((sign, as_cells(operand, is_a_number=True)) for sign, operand in rest)
                return s.Arithmetic(as_cells(first, is_a_number=True), operands)
            case s.Negative(inner) | s.Call("abs", inner):
                return replace(term, term=as_cells(inner, is_a_number=True))
            case s.Call(_, inner):
                return replace(term, term=as_cells(inner, is_a_number=False))
        return term

    is_of_numbers = not isinstance(test, s.Spelling) and not _is_of_words(voice, test)
    plain = s.with_terms(test, lambda term: as_cells(term, is_a_number=is_of_numbers))
    deck = CardSet("grid", columns, (), None, "")
    if isinstance(plain, s.Different):
        subject, predicate = predicates.all_different(
            [sentences.named(term, deck) for term in plain.terms], holds
        )
    else:
        term, predicate = sentences.predicate(plain, holds, deck)
        subject = sentences.named(term, deck)
    text = f"{subject} {predicate}{''.join(keys)}"
    return GridClause("", text, "with and" if " and " in text or " or " in text else "plain")


def _is_of_words(voice: GridVoice, test: s.Test) -> bool:
    """Says whether a test asks only which of some words are the same."""
    if isinstance(test, s.Different) or (isinstance(test, s.Compare) and test.sign in ("=", "!=")):
        terms = s.terms_of(test)
        if all(isinstance(term, s.Lookup | s.NamedItem) for term in terms):
            categories = [
                voice.grid.categories[term.category] for term in terms if isinstance(term, s.Lookup)
            ]
            return not all(category.is_measured for category in categories)
    return False


def _lookup_noun(voice: GridVoice, category: int, item: int, *, is_a_number: bool) -> str:
    topic = voice.topics[category]
    term = voice.term(category, voice.grid.items[item])
    if not is_a_number:
        return term
    if not topic.category.is_measured:
        return f"the place of {term} in the list"
    # In a sum, "4 million" and "March 4" are both 4.
    is_more_than_its_number = topic.order or topic.after.endswith(("illion", "thousand"))
    return f"the number in {term}" if topic.shows_amounts and is_more_than_its_number else term
