"""This module says why an argument of all, some and none is valid, by following one thing through it.

A sentence has at most two terms, so each fact about the thing leads straight to the next. If that does not
reach the goal, then supposing the opposite always reaches a contradiction, provided the premises don't clash.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ikyd.common.translation import _
from ikyd.rules.human_language import language
from ikyd.rules.logic.terms import Categorical, Side


class _Step(NamedTuple):
    """This is how a fact is known: by the premise with this number, from some other facts."""

    number: int
    grounds: tuple[Side, ...] = ()


# It is None for a fact that has already been said.
_Known = dict[Side, _Step | None]


def chain(
    premises: Mapping[int, Categorical], conclusion: Categorical, occupied: Sequence[Side]
) -> list[str]:
    """Returns the sentences that lead to a conclusion, from numbered premises that are all needed for it.

    occupied: the sides that are taken to have members.
    """
    goals = conclusion.region
    if conclusion.quantity == "all":
        goals = (conclusion.predicate if conclusion.is_affirmative else conclusion.predicate.opposite,)
    tries = (_followed(premises, goals, *start) for start in _starts(premises, conclusion, occupied))
    lines = min((lines for lines in tries if lines is not None), key=len)
    return [*lines, _("So “{conclusion}” must be true.").format(conclusion=conclusion.statement)]


def _starts(
    premises: Mapping[int, Categorical], conclusion: Categorical, occupied: Sequence[Side]
) -> list[tuple[list[str], Sequence[Side], str]]:
    """Returns each thing that could be followed: the lines that bring it in, what is known, and its name."""
    words = language().kind_words
    if conclusion.who:
        return [([], (), conclusion.who)]
    is_of_people = conclusion.predicate.term.is_of_people
    anything = [_("Think of anyone at all.") if is_of_people else _("Think of anything at all.")]
    if conclusion.quantity == "all":
        if not conclusion.subject:
            return [(anything, (), "")]
        subject = [conclusion.subject]
        return [([_("Think of {thing}. Any one will do.").format(thing=words(subject))], subject, "")]
    starts: list[tuple[list[str], Sequence[Side], str]] = []
    for number, premise in premises.items():
        if premise.who:
            starts.append(([], (), premise.who))
        elif premise.quantity == "some":
            line = _("By premise {n}, there is {thing}.").format(n=number, thing=words(premise.region))
            starts.append(([line], premise.region, ""))
    for side in occupied:
        line = _("Every term is taken to have members, so there is {thing}.").format(thing=words([side]))
        starts.append(([line], [side], ""))
    return [*starts, ([_("A world has at least one thing. Think of any one.")], (), "")]


def _followed(
    premises: Mapping[int, Categorical],
    goals: Sequence[Side],
    opening: list[str],
    facts: Sequence[Side],
    who: str,
) -> list[str] | None:
    """Returns the lines that show one thing to be on each of these sides, or None if it need not be."""
    lines = [*opening]
    said: _Known = dict.fromkeys(facts)
    for goal in goals:
        known = _spread(premises, said, who)
        if goal in known:
            lines += _told(goal, known, said, who)
            continue
        supposed = {**said, goal.opposite: None}
        known = _spread(premises, supposed, who)
        clash = next((side for side in known if side.opposite in known), None)
        if clash is None:
            return None
        lines.append(_("Suppose that {fact}.").format(fact=language().term_clause([goal.opposite], who)))
        lines += [*_told(clash, known, supposed, who), *_told(clash.opposite, known, supposed, who)]
        lines.append(_("That can’t all be true, so {fact}.").format(fact=language().term_clause([goal], who)))
        said[goal] = None
    return lines


def _spread(premises: Mapping[int, Categorical], facts: _Known, who: str) -> _Known:
    """Returns all that follows about one thing, each fact by its shortest way."""
    known = dict(facts)
    while True:
        new: _Known = {}
        for number, premise in premises.items():
            if premise.quantity == "all":
                for side in premise.region:
                    grounds = tuple(other for other in premise.region if other != side)
                    if all(ground in known for ground in grounds):
                        new.setdefault(side.opposite, _Step(number, grounds))
            elif who and premise.who == who:
                new[premise.region[0]] = _Step(number)
        if new.keys() <= known.keys():
            return known
        known |= {side: step for side, step in new.items() if side not in known}


def _told(fact: Side, known: _Known, said: _Known, who: str) -> list[str]:
    """Returns the lines that lead to a fact, and adds what they say to `said`."""
    step = known[fact]
    if step is None or fact in said:
        return []
    lines = [line for ground in step.grounds for line in _told(ground, known, said, who)]
    said[fact] = None
    clause = language().term_clause([fact], who)
    return [*lines, _("By premise {n}, {fact}.").format(n=step.number, fact=clause)]
