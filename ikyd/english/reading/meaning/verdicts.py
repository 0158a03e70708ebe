"""This module settles what "it fits" and "the rest" mean, once the statements around them are known.

"Cats fit" is held as `if cat then FITS`. Alone, it means that only cats fit. Before "and the rest must be
pink", it only lets the cats off.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.senses import NoSense, Trait, all_of, any_of, mentions, opposite, rebuilt
from ikyd.rules import syntax as s


class VerdictOn(NamedTuple):
    """This says that the cards with some trait fit, or that they don't."""

    cards: Trait
    fit: bool


def verdict_in(trait: Trait) -> VerdictOn | None:
    """Returns the verdict that a statement gives, if that is all that it does."""
    cards, said = (trait.condition, trait.then) if isinstance(trait, s.Implies) else (m.ANYTHING, trait)
    if said in (m.FITS, opposite(m.FITS)):
        return VerdictOn(cards, said == m.FITS)
    return None


def implies(condition: Trait, then: Trait) -> Trait:
    if condition == m.ANYTHING or then == m.ANYTHING:
        return then
    if condition == m.FITS:
        return then
    if verdict := verdict_in(then):
        return s.Implies(all_of([condition, verdict.cards]), m.FITS if verdict.fit else opposite(m.FITS))
    return s.Implies(condition, then)


def with_the_rest(parts: Sequence[Trait]) -> Trait:
    """Joins statements by "and". The last may be about "the rest", which the others say nothing of."""
    *earlier, last = parts
    if not (isinstance(last, s.Implies) and last.condition == m.OTHERS):
        return all_of(parts)
    cases = [case for part in earlier for case in (part.parts if isinstance(part, s.And) else [part])]
    rest = _decided(last.then)
    if not all(isinstance(case, s.Implies) for case in cases):
        # This is "no cats, and everything else is fine", or "cats, and nothing else fits".
        if not isinstance(rest, s.Always):
            raise NoSense
        return all_of(cases)
    for case in reversed(cases):
        assert isinstance(case, s.Implies)
        rest = _choice(case.condition, _decided(case.then), rest)
    return rest


def _decided(trait: Trait) -> Trait:
    """Returns a statement with "it fits" taken as true, as it is once we know which cards it is about."""
    return rebuilt(trait, lambda node: m.ANYTHING if node == m.FITS else None)


def _choice(condition: Trait, then: Trait, otherwise: Trait) -> Trait:
    if then == m.ANYTHING:
        return any_of([condition, otherwise])
    if then == m.NOTHING:
        return all_of([opposite(condition), otherwise])
    if otherwise == m.NOTHING:
        return all_of([condition, then])
    if otherwise == m.ANYTHING:
        return s.Implies(condition, then)
    return s.If(condition, then, otherwise)


def settled(trait: Trait) -> s.Formula:
    """Returns a whole text's formula, with no more talk of what fits."""
    if mentions(trait, m.OTHERS):
        raise NoSense
    if not mentions(trait, m.FITS):
        return trait
    if isinstance(trait, s.Or):
        return any_of(map(settled, trait.parts))
    taken: list[Trait] = []
    conditions: list[Trait] = []
    has_said_more = False
    for part in trait.parts if isinstance(trait, s.And) else [trait]:
        verdict = verdict_in(part)
        if verdict is None:
            # Neither "even, but 5 is fine" nor "cats fit, and goats must be pink" says which cards fit.
            if mentions(part, m.FITS) or (taken and isinstance(part, s.If)):
                raise NoSense
            conditions.append(part)
            has_said_more = True
        elif not verdict.fit:
            conditions.append(opposite(verdict.cards))
        elif has_said_more:
            raise NoSense
        else:
            taken.append(verdict.cards)
    if trait in (m.FITS, opposite(m.FITS)):
        raise NoSense  # A bare "it fits" or "no" is no rule.
    return all_of([any_of(taken) if taken else m.ANYTHING, *conditions])
