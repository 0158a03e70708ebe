"""This module builds the space of all conjunctions, or of all formulas, over a deck."""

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
from ikyd.inference.induction.situations import NO, UNKNOWN, YES, answers, bitset, lanes, situations
from ikyd.inference.induction.spaces import MadeFrom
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
    """Returns the space of every meaning that up to `max_tests` tests make with "and", "or" and "not".

    Given some `plays`, rules that answer those alike count as one.
    """
    if not isinstance(max_tests, Integral) or max_tests < 1:
        cause = _("max_tests must be a whole number, 1 or more, not {value}.")
        raise IkydError(cause.format(value=quoted(repr(max_tests))))
    if not tests:
        cause = _("Give at least one test, such as ['color = pink']. Only columns of few values suggest any.")
        raise IkydError(cause)
    rows = [answers(tests, previous)[card.index] for card, previous in plays]
    table = np.array(rows) if rows else situations(tests)
    # The columns are the tests, then their negations, and then "no card" and "any card".
    constants = np.tile(np.array([NO, YES], np.uint8), (len(table), 1))
    bits = lanes(np.concatenate([table, YES - table, constants], axis=1))
    *meanings, no_card, any_card = [bitset(column) for column in bits.T]
    left_out = {no_card, any_card}
    if (table == UNKNOWN).any(axis=1).all():
        # A rule that says nothing anywhere is its own negation. It has every "may" lane, and no "surely".
        surely_lanes = (1 << len(table)) - 1
        left_out.add(any_card & ~surely_lanes)
    leaves = _leaves(tests, meanings[: len(tests)], meanings[len(tests) :], left_out)
    if not leaves:
        raise IkydError(_("None of these tests tells any two cards apart."))
    watch = Watch(limits, len(bits), _("Use max_tests={size}, or fewer tests."), progress)
    tree = all_formulas([*leaves], left_out, int(max_tests), watch)
    tree.meanings.clear()
    # The tree has the parts of each "and". The "or" after it joins their negations, each at its place ^ 1.
    left = np.repeat(np.array(tree.left, np.intp), 2)
    right = np.repeat(np.array(tree.right, np.intp), 2)
    is_or = np.arange(len(left)) % 2 == 1
    space = GeneratedSpace(Joins([*leaves.values()], left ^ is_or, right ^ is_or, is_or), tree.ends)
    if not rows:
        space.made_from = MadeFrom(tuple(tests), int(max_tests))
    return space


def _leaves(
    tests: Sequence[Rule], meanings: Sequence[int], opposites: Sequence[int], left_out: set[int]
) -> dict[int, Rule]:
    """Returns a rule for each different meaning among the tests, each followed by its negation."""
    leaves: dict[int, Rule] = {}
    first_tests: dict[int, Rule] = {}
    for test, meaning, opposite in zip(tests, meanings, opposites, strict=True):
        first_tests.setdefault(meaning, test)
        if meaning not in left_out and meaning not in leaves:
            negation = test.formula.part if isinstance(test.formula, s.Not) else s.Not(test.formula)
            leaves[meaning] = test
            leaves[opposite] = test.deck.rule_of(negation)
    # A test that was given is a better wording than another's negation.
    return {meaning: first_tests.get(meaning, rule) for meaning, rule in leaves.items()}


def chosen_columns(deck: Deck, columns: Iterable[str] | None) -> Sequence[Column]:
    """Returns the columns that are named, once each, or by default all of the deck's."""
    if columns is None:
        return deck.columns
    names = columns if isinstance(columns, Iterable) and not isinstance(columns, str) else [columns]
    return list(dict.fromkeys(deck.column(str(name)) for name in names))


def warn_if_merged(space: GeneratedSpace, columns: Sequence[Column]) -> None:
    """Warns if a space of conjunctions has fewer rules than its columns could make."""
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
    """Returns the space of every meaning that an "and" of the chosen columns' values can have.

    Rules that agree on the deck's cards count as one. With `is_of_every_combination`, they must agree on
    every combination of the columns' values.
    """
    judged_on = deck
    if is_of_every_combination:
        count = prod(max(2, len(column.values)) for column in chosen)
        if count > MOST_CARDS:
            cause = _("These columns have {count:,} combinations, and the limit is {most:,}. Choose fewer.")
            raise TooLarge(cause.format(count=count, most=MOST_CARDS))
        judged_on = every_combination(deck, chosen)
    formulas: list[s.Formula] = [s.Always(True), s.Always(False)]
    for column in chosen:
        cell = s.Cell(column.name, noun=column.noun)
        formulas += [s.Compare(cell, "=", s.Constant(value)) for value in column.values]
    if len(formulas) * len(judged_on) > limits.bytes:  # Their answers alone would take a byte each.
        cause = _("These columns have {count:,} values, which is too many for so many cards. Choose fewer.")
        raise TooLarge(cause.format(count=len(formulas) - 2))
    tests = [deck.rule_of(formula) for formula in formulas]
    table = situations([*map(judged_on.rule_of, formulas)])
    bits = lanes(table)
    leaves: dict[int, Rule] = {}
    for test, its_lanes in zip(tests, bits.T, strict=True):
        leaves.setdefault(bitset(its_lanes), test)
    watch = Watch(limits, len(bits), _("Choose fewer columns."), progress)
    meanings = list(leaves)
    surely_lanes = (1 << len(table)) - 1
    tree = all_conjunctions(constants=meanings[:2], leaves=meanings[2:], surely=surely_lanes, watch=watch)
    tree.meanings.clear()
    left, right = np.array(tree.left, np.intp), np.array(tree.right, np.intp)
    joins = Joins([*leaves.values()], left, right, np.zeros(len(left), np.bool_))
    space = GeneratedSpace(joins, tree.ends, judged_on)
    names = tuple(column.name for column in chosen)
    space.made_from = MadeFrom(columns=names, is_of_every_combination=bool(is_of_every_combination))
    return space
