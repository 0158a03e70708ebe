"""Builds the space of all conjunctions, or of all formulas, over a deck."""

import warnings
from collections.abc import Iterable, Sequence
from math import prod
from numbers import Integral

import numpy as np

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.inference.induction.generated.enumeration import (
    Limits,
    ProgressReport,
    TooLarge,
    Watch,
    all_conjunctions,
    all_formulas,
)
from ikyd.inference.induction.generated.space import GeneratedSpace, Joins
from ikyd.inference.induction.situations import UNKNOWN, YES, answers, bitset, lanes, situations
from ikyd.rules import syntax as s
from ikyd.rules.cards import Card, Column
from ikyd.rules.combinations import every_combination
from ikyd.rules.deck import MOST_CARDS, Deck
from ikyd.rules.rule import Rule


def formula_space(
    tests: Sequence[Rule],
    max_tests: int,
    limits: Limits,
    progress: ProgressReport | None = None,
    plays: Iterable[tuple[Card, Card | None]] = (),
) -> GeneratedSpace:
    """Given some `plays`, rules that answer those alike count as one."""
    if not isinstance(max_tests, Integral) or max_tests < 1:
        cause = _("max_tests must be a whole number, 1 or more, not {value}.")
        raise IkydError(cause.format(value=quoted(repr(max_tests))))
    if not tests:
        cause = _("Give at least one test, such as ['color = pink']. Only columns of few values suggest any.")
        raise IkydError(cause)
    rows = [answers(tests, previous)[card.index] for card, previous in plays]
    said = np.array(rows) if rows else situations(tests)
    constants = np.tile(np.array([0, YES], np.uint8), (len(said), 1))
    bits = lanes(np.concatenate([said, YES - said, constants], axis=1))
    meanings = [bitset(column) for column in bits.T]
    # A rule that says nothing anywhere is its own negation.
    left_out = {
        *meanings[-2:],
        *([meanings[-1] >> len(said) << len(said)] if (said == UNKNOWN).any(axis=1).all() else []),
    }
    leaves: dict[int, Rule] = {}
    for test, meaning, opposite in zip(tests, meanings, meanings[len(tests) :], strict=False):
        if meaning not in left_out and meaning not in leaves:
            negation = test.formula.part if isinstance(test.formula, s.Not) else s.Not(test.formula)
            leaves |= {meaning: test, opposite: test.deck.rule_of(negation)}
    # A test that was given is a better wording than another's negation.
    leaves |= {
        meaning: test
        for test, meaning in reversed([*zip(tests, meanings, strict=False)])
        if meaning in leaves
    }
    if not leaves:
        raise IkydError(_("None of these tests tells any two cards apart."))
    watch = Watch(limits, len(bits), _("Use max_tests={size}, or fewer tests."), progress)
    tree = all_formulas([*leaves], left_out, int(max_tests), watch)
    tree.meanings.clear()
    left, right = (np.repeat(np.array(side, np.intp), 2) for side in (tree.left, tree.right))
    is_or = np.arange(len(left)) % 2 == 1
    return GeneratedSpace(Joins([*leaves.values()], left ^ is_or, right ^ is_or, is_or), tree.ends)


def chosen_columns(deck: Deck, columns: Iterable[str] | None) -> Sequence[Column]:
    named = columns if isinstance(columns, Iterable) and not isinstance(columns, str) else [columns]
    return deck.columns if columns is None else [*dict.fromkeys(deck.column(str(name)) for name in named)]


def warn_if_merged(space: GeneratedSpace, columns: Sequence[Column]) -> None:
    # Each column has one of its values or any, and there is "no card".
    if len(space.rules) < prod(len(column.values) + 1 for column in columns) + 1:
        text = _(
            "The deck lacks some combinations of these columns, so rules that agree on all of its cards were "
            "merged: {n:,} are left. To keep them apart, give every_combination=True."
        )
        warnings.warn(text.format(n=len(space.rules)), stacklevel=3)


def conjunction_space(
    deck: Deck,
    chosen: Sequence[Column],
    limits: Limits,
    progress: ProgressReport | None = None,
    *,
    is_of_every_combination: bool = False,
) -> GeneratedSpace:
    judged_on = deck
    if is_of_every_combination:
        count = prod(max(2, len(column.values)) for column in chosen)
        if count > MOST_CARDS:
            cause = _("These columns have {count:,} combinations, and the limit is {most:,}. Choose fewer.")
            raise TooLarge(cause.format(count=count, most=MOST_CARDS))
        judged_on = every_combination(deck, chosen)
    formulas: list[s.Formula] = [s.Always(True), s.Always(False)]
    formulas += [
        s.Compare(s.Cell(one.name, noun=one.noun), "=", s.Constant(v)) for one in chosen for v in one.values
    ]
    if len(formulas) * len(judged_on) > limits.bytes:  # Their answers alone would take a byte each.
        cause = _("These columns have {count:,} values, which is too many for so many cards. Choose fewer.")
        raise TooLarge(cause.format(count=len(formulas) - 2))
    tests = [deck.rule_of(formula) for formula in formulas]
    said = situations([*map(judged_on.rule_of, formulas)])
    bits, leaves = lanes(said), dict[int, Rule]()
    for test, column in zip(tests, bits.T, strict=True):
        leaves.setdefault(bitset(column), test)
    watch = Watch(limits, len(bits), _("Choose fewer columns."), progress)
    tree = all_conjunctions([*leaves][:2], [*leaves][2:], (1 << len(said)) - 1, watch)
    tree.meanings.clear()
    left, right = np.array(tree.left, np.intp), np.array(tree.right, np.intp)
    joins = Joins([*leaves.values()], left, right, np.zeros(len(left), np.bool_))
    return GeneratedSpace(joins, tree.ends, judged_on)
