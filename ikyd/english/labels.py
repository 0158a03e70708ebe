"""This module gives a short name to a rule that its author gave none."""

from ikyd.common.translation import capitalized
from ikyd.english import neutral
from ikyd.english.predicates import says_equal
from ikyd.english.sentences import the_card, without_full_stop, without_nots
from ikyd.rules import syntax as s
from ikyd.rules.card_set import CardSet


def label(formula: s.Formula, deck: CardSet) -> str:
    """Returns a short name for a rule that was given none: "Pink" rather than "The card is pink."."""
    if short := _neutral_label(formula, deck):
        return capitalized(short)
    columns = [deck.column(cell.column) for cell in s.cells(formula)]
    if isinstance(formula, s.And | s.Or) and any(map(neutral.is_quoted, columns)):
        joint = "and" if isinstance(formula, s.And) else "or"
        return neutral.bracketed([label(part, deck) for part in formula.parts], joint)
    text = neutral.unquoted(without_full_stop(formula, deck), columns)
    test = without_nots(formula, True)[0]
    # Where a card is called a number, the words for a count or a list may only seem to begin with it.
    if isinstance(test, s.TestOfATerm) and not s.counts_in(test):
        card = capitalized(the_card(deck))
        text = text.removeprefix(f"{card} is ").removeprefix(f"{card} ")
    return capitalized(text)


def _neutral_label(formula: s.Formula, deck: CardSet) -> str:
    """Returns a label for a list of yes/no tests, if one of their columns has no words of its own."""
    formula, holds = without_nots(formula, True)
    answers = []
    for part in formula.parts if isinstance(formula, s.And | s.Or) else [formula]:
        match without_nots(part, holds):
            case s.Compare(s.Cell(name, False), "=" | "!=" as sign, s.Constant(bool(value))), part_holds:
                answers.append((deck.column(name), value == says_equal(sign, part_holds)))
            case _:
                return ""
    if all(column.wording.yes if is_yes else column.wording.no for column, is_yes in answers):
        return ""
    return neutral.label(answers, "and" if isinstance(formula, s.And) == holds else "or")
