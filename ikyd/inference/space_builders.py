"""Builds the space of all conjunctions, or of all formulas, over a deck."""

from collections.abc import Iterable, Sequence
from numbers import Integral

import numpy as np

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.inference.enumeration import Limits, Progress, Watch, all_conjunctions, all_formulas
from ikyd.inference.generated_space import GeneratedSpace, Joins
from ikyd.inference.situations import UNKNOWN, YES, answers, bitset, lanes, situations
from ikyd.rules import syntax as s
from ikyd.rules.cards import Card
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule


def formula_space(
    tests: Sequence[Rule],
    max_tests: int,
    limits: Limits,
    progress: Progress | None = None,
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


def conjunction_space(
    deck: Deck, columns: Iterable[str] | None, limits: Limits, progress: Progress | None = None
) -> GeneratedSpace:
    named = columns if isinstance(columns, Iterable) and not isinstance(columns, str) else [columns]
    chosen = deck.columns if columns is None else [deck.column(str(name)) for name in named]
    formulas: list[s.Formula] = [s.Always(True), s.Always(False)]
    formulas += [
        s.Compare(s.Cell(one.name, noun=one.noun), "=", s.Constant(v)) for one in chosen for v in one.values
    ]
    tests = [deck.rule_of(formula) for formula in formulas]
    said = situations(tests)
    bits, leaves = lanes(said), dict[int, Rule]()
    for test, column in zip(tests, bits.T, strict=True):
        leaves.setdefault(bitset(column), test)
    watch = Watch(limits, len(bits), _("Choose fewer columns."), progress)
    tree = all_conjunctions([*leaves][:2], [*leaves][2:], (1 << len(said)) - 1, watch)
    tree.meanings.clear()
    left, right = np.array(tree.left, np.intp), np.array(tree.right, np.intp)
    return GeneratedSpace(Joins([*leaves.values()], left, right, np.zeros(len(left), np.bool_)), tree.ends)
