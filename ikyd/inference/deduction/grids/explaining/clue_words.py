"""This module says how a clue gives a step's marks, in the terms of that kind of clue."""

from collections.abc import Iterable, Sequence

from ikyd.common.feedback import NOTHING, Feedback, found, together
from ikyd.common.translation import _
from ikyd.inference.deduction.grids.clues import GridClue
from ikyd.inference.deduction.grids.explaining.alternatives import Alternatives
from ikyd.inference.deduction.grids.explaining.facts import among, facts, holders, joined
from ikyd.inference.deduction.grids.explaining.leads import Link
from ikyd.inference.deduction.grids.explaining.parts import CluePart, parts_of
from ikyd.inference.deduction.grids.explaining.pencil import BoxMark, PencilMarks, ids_in
from ikyd.inference.deduction.grids.explaining.tables import ValueTable
from ikyd.rules import syntax as s
from ikyd.rules.cards import folded
from ikyd.rules.grids.conditions import Condition, Quota
from ikyd.rules.grids.grid import LogicGrid, Pairing, pairing
from ikyd.rules.human_language import language


def by_its_clue(grid: LogicGrid, link: Link) -> Feedback:
    """Returns the reason for a step that uses one clue."""
    (clue,) = link.clues
    if link.part and link.part.table:
        reason = _by_comparing(grid, link, link.part.table)
    elif link.part and link.part.alternatives:
        reason = _by_a_closed_side(grid, link, link.part.condition, link.part.alternatives)
    else:
        parts = parts_of(grid, clue.condition)
        reasons = [
            _outright(grid, next(one for one in parts if mark in one.outright), mark) for mark in link.makes
        ]
        reason = together(*dict.fromkeys(reasons))
    return together(clue.quotation, reason)


def _outright(grid: LogicGrid, part: CluePart, mark: BoxMark) -> Feedback:
    """Returns why a clue gives a mark on an empty grid. What it says in so many words needs no reason."""
    box, holds = mark
    rows = language().grid_rows(grid)
    if part.table:
        text = _("It compares two different {rows}: {both}.")
        return found("grid-compared-are-two", text, rows=rows, both=holders(grid, box))
    if not part.alternatives:
        return NOTHING
    subject, pairs = _subject_of_either(part.condition), _two_pairs(part.condition)
    if not holds and (subject in box or (pairs and not {*box} <= pairs)):
        return found("grid-no-other-choice", _("Those are the only choices."))
    if not holds and subject is not None and len(part.alternatives.sides) == 2:
        text = _(
            "The two sides of the “either” are about different {rows}: {both}. "
            "If those were the same, both sides would be true or both false. But just one is true."
        )
        return found("grid-choices-are-apart", text, rows=rows, both=holders(grid, box))
    if not holds and pairs:
        return found("grid-pairs-are-apart", _("“One” and “the other” are different {rows}."), rows=rows)
    return _in_every_case()


def _in_every_case() -> Feedback:
    return found("grid-in-every-case", _("Try each way that it could be true, and see what never changes."))


def _subject_of_either(condition: Condition) -> int | None:
    """Returns the item that a condition is about, if it says that this goes with one of some others."""
    if not isinstance(condition, Quota) or not _is_an_either(condition):
        return None
    boxes = [{*part} if isinstance(part, Pairing) else set() for part in condition.parts]
    return min(set.intersection(*boxes), default=None)


def _is_an_either(condition: Quota) -> bool:
    return {*condition.numbers} in ({1}, {*range(1, len(condition.parts) + 1)})


def _two_pairs(condition: Condition) -> set[int]:
    """Returns the four items of a condition that pairs two with two, one way or the other. Or else none."""
    match condition:
        case Quota(
            (Quota((Pairing() as a, Pairing() as b)) as one, Quota((Pairing() as c, Pairing() as d)) as other)
        ) if _is_an_either(condition) and one.wants_all and other.wants_all:
            items = {*a, *b}
            if len(items) == 4 and items == {*c, *d} and len({a, b, c, d}) == 4:
                return items
    return set()


def _by_comparing(grid: LogicGrid, link: Link, table: ValueTable) -> Feedback:
    if not link.rests_on:
        return _ends(grid, link.makes, table, range(len(table.terms)))
    (at,) = link.about
    item, line = table.terms[at]
    known = facts(grid, link.rests_on, [one for one, _line in table.terms])
    is_a_tick, rests_on_a_tick = link.makes[0][1], link.rests_on[0][1]
    must_match = _must_match(grid, table)
    if must_match is not None and not _ends(grid, link.makes, table, [at]):
        if must_match:
            return found("grid-must-match", _("We know that {known}, and the two must match."), known=known)
        return found("grid-must-differ", _("We know that {known}, and the two can’t match."), known=known)
    if is_a_tick:
        text = _("We know that {known}, which leaves one way to make the clue true.")
        return found("grid-one-way-to-fit", text, known=known)
    if rests_on_a_tick or len(table.terms) > 2:
        fitting = among(grid, item, table.fitting(PencilMarks.on(grid, link.rests_on), at))
        text = _("We know that {known}, which means that {fitting}.")
        return found("grid-clue-then-means", text, known=known, fitting=fitting)
    crossed = _values(link.makes, item, line) & table.fitting(PencilMarks.on(grid), at)
    other, its_line = table.terms[1 - at]
    would_need = found(
        "grid-would-need",
        _("If {supposed}, then {needed}, which is already ruled out."),
        supposed=among(grid, item, crossed),
        needed=among(grid, other, _values(link.rests_on, other, its_line)),
    )
    return together(_ends(grid, link.makes, table, [at]), would_need)


def _values(marks: Sequence[BoxMark], item: int, line: int, holds: bool = False) -> int:
    """Returns the bitset of the items in a line that have such a mark."""
    return sum(1 << other for other in ids_in(line) if (pairing(item, other), holds) in marks)


def _ends(grid: LogicGrid, makes: Sequence[BoxMark], table: ValueTable, places: Iterable[int]) -> Feedback:
    """Returns the reason for those of some terms' marks that need no other mark, if there are any."""
    extremes, lines = [], []
    for at in places:
        item, line = table.terms[at]
        ends = line & ~table.fitting(PencilMarks.on(grid), at)
        if not _values(makes, item, line, True):
            ends &= _values(makes, item, line)
        if not ends:
            continue
        if extreme := _not_at_an_end(grid, table, at, ends):
            extremes.append(extreme)
            continue
        supposed = among(grid, item, ends)
        others = [one for one, its in table.terms if one != item and its == line]
        if len(others) == len(table.terms) - 1:
            text = _("If {supposed}, the clue leaves no choice for {others}.")
            lines.append(found("grid-no-room", text, supposed=supposed, others=holders(grid, others)))
        else:
            lines.append(
                found("grid-never-fits", _("If {supposed}, the clue can’t be true."), supposed=supposed)
            )
    if extremes:
        lines.insert(0, found("grid-not-at-an-end", _("That means {ends}."), ends=joined(extremes)))
    return together(*lines)


def _not_at_an_end(grid: LogicGrid, table: ValueTable, at: int, ends: int) -> str:
    """Returns a clause such as "Ann can’t be the oldest", if that is because someone must be older."""
    item, line = table.terms[at]
    category = grid.category_of(ids_in(line)[0])
    if not category.is_ordered or any(its != line for _one, its in table.terms):
        return ""
    ranked = [one.id for one in sorted(category.items, key=lambda one: one.amount or 0)]
    for end, is_highest in ((ranked[0], False), (ranked[-1], True)):
        outermost = max if is_highest else min
        if ends == 1 << end and all(outermost(row, key=ranked.index) != row[at] for row in table.rows):
            return language().grid_not_at_an_end(grid, item, category.place, is_highest=is_highest)
    return ""


def _must_match(grid: LogicGrid, table: ValueTable) -> bool | None:
    """Says whether two terms must be the same word, or must not be. It is None for any other comparison."""
    if len(table.terms) != 2 or table.terms[0][1] == table.terms[1][1]:
        return None
    rows = [(one, other) for one in ids_in(table.terms[0][1]) for other in ids_in(table.terms[1][1])]
    alike = {row for row in rows if len({folded(grid.items[value].name) for value in row}) == 1}
    if {*table.rows} == alike:
        return True
    return False if {*table.rows} == {*rows} - alike else None


def _by_a_closed_side(grid: LogicGrid, link: Link, condition: Condition, sides: Alternatives) -> Feedback:
    assert isinstance(condition, Quota)
    if not link.rests_on:
        return _in_every_case()
    known = facts(grid, link.rests_on)
    truths = sides.truths(PencilMarks.on(grid, link.rests_on))
    if truths.count(None) < len(truths):
        text_is_an_if = _is_an_if(link.clues[0]) and condition == link.clues[0].condition
        if text_is_an_if and truths == [False, None]:
            text = _("We know that {known}. That makes the “if” part true, and with it the “then” part.")
            return found("grid-if-is-true", text, known=known)
        if text_is_an_if and truths == [None, False]:
            text = _("We know that {known}. That makes the “then” part false, and with it the “if” part.")
            return found("grid-then-is-false", text, known=known)
        if reason := _by_counting_sides(link.clues[0], condition, truths, known, sides.rest_must_be(truths)):
            return reason
    text = _("We know that {known}, and the clue still has to be true.")
    return found("grid-what-else-it-takes", text, known=known)


def _is_an_if(clue: GridClue) -> bool:
    return clue.holds and isinstance(clue.rule.formula, s.Implies)


def _by_counting_sides(
    clue: GridClue, condition: Quota, truths: Sequence[bool | None], known: str, rest_are_true: bool
) -> Feedback | None:
    """Returns the reason in the terms of a count, an "either" or an "if and only if", if the clue is one."""
    nodes = [*s.nodes(clue.rule.formula)]
    # An "xor" is held as an "if" too, but any other "if" has no choices to speak of.
    if any(isinstance(node, s.If) and node.then != s.Not(node.otherwise) for node in nodes):
        return None
    if any(isinstance(node, s.HowMany) for node in nodes):
        if not (s.count_compared(clue.rule.formula) and condition == clue.condition):
            return None
        if rest_are_true:
            text = _("We know that {known}. To get the right count, the rest must be true.")
            return found("grid-count-needs-the-rest", text, known=known)
        text = _("We know that {known}. To get the right count, the rest must be false.")
        return found("grid-count-is-full", text, known=known)
    if _two_pairs(condition) and rest_are_true:
        text = _("We know that {known}, which leaves one way to pair them up.")
        return found("grid-other-pairing", text, known=known)
    if _is_an_either(condition) and rest_are_true:
        text = _("We know that {known}, which leaves just one of its choices.")
        return found("grid-other-choice", text, known=known)
    if condition.numbers in ({1}, {0, 1}) and True in truths:
        text = _("We know that {known}. That makes one part of the clue true, and only one can be.")
        return found("grid-one-part-only", text, known=known)
    if condition.numbers == {0, 2} and len(truths) == 2:
        text = _("We know that {known}. The clue’s two parts are both true, or both false.")
        return found("grid-parts-agree", text, known=known)
    return None
