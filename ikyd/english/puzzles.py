"""This module words what the islanders of our own puzzles say, as a writer of puzzles would."""

from typing import NamedTuple

from ikyd.rules import syntax as s
from ikyd.rules.card_set import CardSet
from ikyd.rules.cards import Value
from ikyd.rules.worlds import KNIGHT, is_an_islander


class _Fact(NamedTuple):
    """A fact says that one person has, or is, one thing."""

    who: str
    what: Value


def puzzle_clue(formula: s.Formula, deck: CardSet) -> str:
    """Returns the words of an islander's claim, or nothing for any other clue."""
    match formula:
        case s.Iff(s.Compare(s.Cell(speaker)), claim) if is_an_islander(deck.column(speaker)):
            return _claim(claim, deck.column(speaker).wording.subject, deck)
    return ""


def _facts(formulas: tuple[s.Formula, ...], deck: CardSet) -> list[_Fact]:
    """Returns a fact for each formula, or none at all if one of them is more than a fact."""
    facts = []
    for formula in formulas:
        match formula:
            case s.Compare(s.Cell(column), "=", s.Constant(value)):
                facts.append(_Fact(deck.column(column).wording.subject, value))
            case _:
                return []
    return facts


def _claim(claim: s.Formula, speaker: str, deck: CardSet) -> str:
    """Returns what an islander says, in which they call themselves "I"."""

    def name(who: str) -> str:
        return "I" if who == speaker else who

    def both(one: str, other: str) -> str:
        return " and ".join(name(deck.column(column).wording.subject) for column in (one, other))

    def stated(fact: _Fact) -> str:
        return f"I am a {fact.what}" if fact.who == speaker else f"{fact.who} is a {fact.what}"

    match claim:
        case s.Compare(s.Cell(one), "=", s.Cell(other)):
            return f"{both(one, other)} are the same kind."
        case s.Not(s.Compare(s.Cell(one), "=", s.Cell(other))):
            return f"{both(one, other)} are different kinds."
        case s.Compare() if facts := _facts((claim,), deck):
            return f"{stated(facts[0])}."
        case s.And([_, _] as pair) if facts := _facts(pair, deck):
            return f"{name(facts[0].who)} and {name(facts[1].who)} are both {facts[0].what}s."
        case s.Or([_, _] as pair) if facts := _facts(pair, deck):
            return f"{stated(facts[0])} or {stated(facts[1])}, or both."
        case s.Implies(condition, then) if facts := _facts((condition, then), deck):
            return f"If {stated(facts[0])}, then {stated(facts[1])}."
        case s.Or([s.And(everyone), *_]) if facts := _facts(everyone, deck):
            knights = sum(fact.what == KNIGHT for fact in facts)
            return "Exactly 1 of us is a knight." if knights == 1 else f"Exactly {knights} of us are knights."
    return ""
