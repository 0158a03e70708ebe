"""These check each sentence of a grid's hints, by reading its facts back and trying them on the worlds.

The test has each clause spelled as a rule between angle brackets and each item as its id.
So a check can tell just what was said.
"""

import re
from itertools import combinations

from ikyd.rules import syntax as s
from ikyd.rules.grids.conditions import Quota, Relation, atoms, conjuncts, marked, opposite
from ikyd.rules.grids.grid import pairing
from tests.findings.checks import Checks
from tests.inference.deduction.explaining import by_hand

checks = Checks()


def check(*names):
    return checks.of(*(f"grid-{name}" for name in names))


checks.of("deduce-quotation")(lambda at, n, clue: str(at.left.clues[n - 1]) == clue)

# Where to look.

check("look-clue")(lambda at, n: at.gives([at.clue(n)], *at.made))
check("look-tick")(lambda at, items: at.said.rests_on.get(pairing(*at.items(items))))
check("look-shared")(lambda at, items: all(at.items(items) & {*box} for box in at.said.rests_on))
check("look-ticks")(lambda at: at.said.rests_on == {box: True for box in at.marks if at.marks[box]})


@check("look-clue-and-marks")
def _points_at_the_lit_marks(at, n, items):
    named = at.items(items)
    return at.clue(n) and all(named & {*box} for box in at.said.rests_on)


@check("look-suppose", "look-many-cases")
def _names_the_mark_that_goes_wrong(at, fact):
    is_the_opposite = at.said.makes == {box: not holds for box, holds in at.marks_in(fact).items()}
    return is_the_opposite and not at.allows(*at.left.conditions, *at.read(fact))


@check("look-line")
def _points_at_the_line_of_the_mark(at, item, category):
    return at.said.makes.keys() <= {*at.line(item, category)}


@check("look-partners")
def _points_at_a_line_with_empty_boxes(at, item, category):
    has_empty_boxes = any(box not in at.marks for box in at.line(item, category))
    return has_empty_boxes and all(at.item(item) in box for box in at.said.makes)


# What a clue says outright.

check("in-every-case")(lambda at: not at.lit and at.gives([at.condition], *at.made))
check("gives-this-tick")(lambda at, items: at.gives([at.condition], pairing(*at.items(items))))
check("gives-this-cross")(lambda at, items: not at.allows(at.condition, pairing(*at.items(items))))
check("gives-a-tick")(lambda at: [*at.said.makes.values()] == [True] and at.gives([at.condition], *at.made))
check("gives-crosses")(
    lambda at, n: [*at.said.makes.values()] == [False] * n and at.gives([at.condition], *at.made)
)


@check("compared-are-two")
def _are_compared(at, rows, both):
    compared = {
        item for test in atoms(at.condition) if isinstance(test, Relation) for _in, item in test.terms
    }
    box = pairing(*at.items(both))
    return box in at.said.makes and {*box} <= compared and not at.allows(at.condition, box)


@check("no-other-choice")
def _crosses_the_rest_of_a_line(at):
    named = {*atoms(at.condition)}
    return any(
        at.said.makes.keys() & {*line} - named
        and not at.allows(at.condition, *(marked(box, False) for box in named & {*line}))
        for line in by_hand.lines(at.grid)
    )


@check("choices-are-apart")
def _would_make_both_sides_agree(at, rows, both):
    box = pairing(*at.items(both))
    sides = [part.parts for part in conjuncts(at.condition, at.grid) if isinstance(part, Quota)]
    return box in at.said.makes and any(
        at.gives([box, one], other)
        and at.gives([box, other], one)
        and not at.allows(at.condition, one, other)
        for one, other in (two for two in sides if len(two) == 2)
    )


@check("pairs-are-apart")
def _crosses_two_of_its_own_items(at, rows):
    named = {item for test in atoms(at.condition) if not isinstance(test, Relation) for item in test}
    return any({*box} <= named and not at.allows(at.condition, box) for box in at.said.makes)


# Steps within the grid.


@check("one-tick-a-line")
def _rests_on_one_tick(at, known):
    return at.are_lit(known) and [*at.said.rests_on.values()] == [True]


@check("so-the-rest", "cross-the-rest")
def _finishes_the_ticks_lines(at):
    (tick,) = at.said.rests_on
    rest = {box for line in by_hand.lines(at.grid) if tick in line for box in line if box not in at.marks}
    return at.said.makes == dict.fromkeys(rest, False)


@check("last-box")
def _leaves_one_box(at, known):
    return at.are_lit(known) and len(at.lit) == at.grid.size - 1 and at.gives(at.lit, *at.made)


@check("shared")
def _shares_marks(at, tick, known):
    return [*at.marks_in(tick).values()] == [True] and at.are_lit(tick + known)


check("shared-many")(lambda at, ticks, items: at.are_known(ticks) and at.are_linked(items))


def _linked(at):
    return {item for box, holds in at.said.rests_on.items() if holds for item in box}


check("so-together")(lambda at: at.gives(at.lit, *(pairing(*two) for two in combinations(_linked(at), 2))))


@check("so-none")
def _are_crossed_out_for_all(at, others):
    boxes = {pairing(item, other) for item in _linked(at) for other in at.items(others)}
    crosses = {box for box, holds in at.said.makes.items() if not holds}
    return crosses <= boxes and not any(at.allows(*at.lit, box) for box in boxes)


@check("all-matched", "so-all-the-rest")
def _ticks_give_the_rest(at):
    is_full = len(at.marks | at.said.makes) == len(at.grid.boxes)
    return is_full and len(by_hand.some_worlds(at.grid, at.lit, 2)) == 1


@check("no-partner")
def _have_no_choice_in_common(at, choices, known):
    test = at.left.rule(choices[1:-1]).formula
    values = [at.grid.categories[test.term.category].find(str(value)).id for value in test.values]
    others = {item for box in at.said.makes for item in box} - {test.term.item}
    crosses = {pairing(other, value): False for other in others for value in values}
    return at.gives(at.lit, *at.read(choices)) and at.marks_in(known) == crosses and at.are_known(known)


# Comparisons.


check("not-at-an-end")(lambda at, ends: at.gives([at.condition], *at.read(ends)))


@check("no-room", "never-fits")
def _cant_be_with_the_clue(at, supposed, others=""):
    return not at.allows(at.condition, *at.read(supposed))


@check("would-need")
def _needs_what_is_crossed(at, supposed, needed):
    is_needed = at.gives([at.condition, *at.read(supposed)], *at.read(needed))
    return is_needed and not at.allows(*at.lit, *at.read(needed))


@check("clue-then-means")
def _leaves_these(at, known, fitting):
    return at.are_lit(known) and at.gives([at.condition, *at.lit], *at.read(fitting))


@check("one-way-to-fit", "what-else-it-takes")
def _forces_the_marks(at, known):
    return at.are_lit(known) and at.gives([at.condition, *at.lit], *at.made)


def _matches(at):
    rows = at.said.link.part.condition.allowed
    return {at.grid.items[one].name == at.grid.items[other].name for one, other in rows}


check("must-match")(lambda at, known: at.are_lit(known) and _matches(at) == {True})
check("must-differ")(lambda at, known: at.are_lit(known) and _matches(at) == {False})

# An either, an if or a count.


def _part_of_the_if(at, name):
    return at.left.rule(s.spelled(getattr(at.said.clues[0].rule.formula, name))).condition


check("if-is-true")(
    lambda at, known: at.are_lit(known) and at.gives(at.lit, _part_of_the_if(at, "condition"))
)
check("then-is-false")(
    lambda at, known: at.are_lit(known) and not at.allows(*at.lit, _part_of_the_if(at, "then"))
)


def _rest_are(at, holds):
    rest = [part for part, side in zip(at.condition.parts, at.sides, strict=True) if side is None]
    return at.gives([at.condition, *at.lit], *(part if holds else opposite(part, at.grid) for part in rest))


check("count-needs-the-rest")(lambda at, known: at.are_lit(known) and _rest_are(at, True))
check("count-is-full")(lambda at, known: at.are_lit(known) and _rest_are(at, False))


@check("other-choice", "other-pairing")
def _leaves_one_side(at, known):
    return at.are_lit(known) and at.sides.count(False) == len(at.sides) - 1


@check("one-part-only")
def _has_its_one_true_side(at, known):
    return at.are_lit(known) and True in at.sides and max(at.said.link.part.condition.numbers) == 1


@check("parts-agree")
def _ties_two_sides(at, known):
    one, other = at.said.link.part.condition.parts
    return at.are_lit(known) and at.gives([at.condition, one], other) and at.gives([at.condition, other], one)


# A chain. Each line must follow from the one before it and what it names.


@check("suppose", "suppose-also", "your-tick", "your-cross")
def _supposes(at, fact):
    marks = at.marks_in(fact)
    is_the_first = not at.so_far
    at.began.append(len(at.so_far))
    at.so_far.append(marks)
    if getattr(at.said, "erases", None):
        return marks == {at.said.erases: at.marks[at.said.erases]}
    return not is_the_first or at.said.makes == {box: not holds for box, holds in marks.items()}


@check("then-by-clue", "since", "since-by-clue")
def _follows_from_the_line_before(at, made, known="", n=None):
    given = [*at.stated(at.so_far[-1:]), *at.read(known), *([at.clue(n)] if n else [])]
    is_sound = at.are_known(known) and at.gives(given, *at.read(made))
    at.so_far.append(at.marks_in(made))
    return is_sound


def _crosses(at):
    return {box for box, holds in at.known if not holds}


@check("then-last-box")
def _is_the_last_box(at, last, item):
    line = {pairing(at.item(item), one.id) for one in at.grid.category_of(at.item(last)).items}
    left = line - _crosses(at)
    at.so_far.append({at.box(last, item): True})
    return left <= {at.box(last, item)}


@check("then-no-partner")
def _share_no_partner(at, made, category):
    partners, crosses = at.grid.find_category(category[1:-1]).items, _crosses(at)
    at.so_far.append(at.marks_in(made))
    return all({pairing(item, one.id) for item in box} & crosses for box in at.so_far[-1] for one in partners)


check("no-box-left")(lambda at, item, category: {*at.line(item, category)} <= _crosses(at))


@check("that-breaks", "but-breaks", "two-ticks", "not-all-true")
def _is_a_contradiction(at, known="", n=None):
    given = [*at.stated(at.so_far[-1:]), *at.read(known), *([at.clue(n)] if n else [])]
    return at.are_known(known) and not at.allows(*given)


@check("so-if")
def _closes_the_inner_supposition(at, supposed, made):
    inner = at.so_far[at.began[-1]]
    at.so_far[at.began.pop() :] = [at.marks_in(made)]
    return at.marks_in(supposed) == at.so_far[0] and at.so_far[-1] == {
        box: not holds for box, holds in inner.items()
    }


check("other-marks")(lambda at, known: at.marks_in(known).items() <= at.marks.items())
check("no-way-at-all")(lambda at: not at.allows(*at.lit, *at.stated(at.so_far)))


@check("no-way-fits")
def _leaves_no_world(at, clues):
    return not at.allows(
        *at.lit, *at.stated(at.so_far), *(at.clue(int(n)) for n in re.findall(r"\d+", clues))
    )


# The marks to make.


def _asks_for(at, n, made, holds):
    marks = at.marks_in(made)
    return len(marks) == n and marks == {box: mark for box, mark in at.said.makes.items() if mark == holds}


check("so")(lambda at, made: at.marks_in(made) == at.said.makes and at.gives(at.left.conditions, *at.made))
check("put-ticks")(lambda at, n, made: _asks_for(at, n, made, True))
check("put-crosses")(lambda at, n, made: _asks_for(at, n, made, False))

# A student's own marks.


def _wrong(at):
    return {box for box, holds in at.marks.items() if not at.allows(*at.left.conditions, marked(box, holds))}


def _clash(at):
    return by_hand.follows(at.grid, at.left.clues, at.marks.items(), [])


check("look-wrong")(lambda at, item, category: _wrong(at) & {*at.line(item, category)})
check("take-tick")(lambda at, one, other: at.box(one, other) == at.said.erases and at.marks[at.said.erases])
check("take-cross")(
    lambda at, one, other: at.box(one, other) == at.said.erases and not at.marks[at.said.erases]
)
check("or-another")(lambda at: len(at.said.rests_on) > 1 and not at.allows(*at.lit, *at.left.conditions))
check("guesses")(lambda at, n: len(at.marks.keys() - at.left.marks.keys()) == n and not _wrong(at))
check("no-more")(lambda at: at.left.marks.items() <= at.marks.items() and at.left.count > 1)


@check("look-clash")
def _clash_with_none_wrong(at, item, category):
    return _clash(at) and not _wrong(at) and at.said.erases in at.line(item, category)


@check("ready")
def _ticks_leave_one_world(at):
    ticks = [box for box, holds in at.marks.items() if holds]
    return len(by_hand.some_worlds(at.grid, ticks, 2)) == 1 and not _clash(at)


check("answer-breaks")(lambda at, n: not at.left.clues[n - 1].allows(at.answer))
check("answer-says")(lambda at, facts: facts == at.said.clue.reason(at.answer))
