"""This module gives a step its three stages of text: where to look, why, and the mark."""

from collections.abc import Iterator, Sequence

from ikyd.common.feedback import Feedback, found, together
from ikyd.common.translation import _, and_list, ngettext
from ikyd.inference.deduction.grids.explaining.clue_words import by_its_clue
from ikyd.inference.deduction.grids.explaining.facts import among, facts, heading, label
from ikyd.inference.deduction.grids.explaining.leads import Link, StepKind
from ikyd.inference.deduction.grids.explaining.pencil import BoxMark, ids_in
from ikyd.inference.deduction.told import clue_numbers
from ikyd.rules.grids.grid import LogicGrid, pairing


def kind_name(kind: StepKind) -> str:
    return {
        StepKind.OUTRIGHT: _("Straight from a clue"),
        StepKind.REST_OF_LINE: _("The rest of a row and column"),
        StepKind.LAST_BOX: _("The last box left"),
        StepKind.SHARED: _("Sharing marks"),
        StepKind.COMPARISON: _("Comparing"),
        StepKind.EITHER: _("One or the other"),
        StepKind.NO_PARTNER: _("Nothing in common"),
        StepKind.SUPPOSING: _("Supposing"),
    }[kind]


def where_to_look(grid: LogicGrid, link: Link) -> Feedback:
    if link.kind == StepKind.SUPPOSING:
        ((box, _holds),) = link.makes
        item, category = label(grid, box.one), heading(grid, 1 << box.other)
        if not link.chain:
            text = _("This one is very hard. It takes trying many cases where {item} meets {category}.")
            return found("grid-look-many-cases", text, item=item, category=category)
        text = _(
            "This one is harder. Try a tick in a box where {item} meets {category}, and see what follows."
        )
        return found("grid-look-suppose", text, item=item, category=category)
    if link.clues:
        return _at_its_clue(grid, link)
    if link.kind in (StepKind.REST_OF_LINE, StepKind.SHARED):
        one, other = (label(grid, item) for item in link.about)
        if link.kind == StepKind.REST_OF_LINE:
            return found(
                "grid-look-tick", _("Look around the tick for {one} and {other}."), one=one, other=other
            )
        text = _("Look at the tick for {one} and {other}, and compare their other marks.")
        return found("grid-look-shared", text, one=one, other=other)
    item, category = label(grid, link.about[0]), heading(grid, link.about[1])
    if link.kind == StepKind.LAST_BOX:
        text = _("Look at the boxes where {item} meets {category}.")
        return found("grid-look-line", text, item=item, category=category)
    text = _("Look at the empty boxes where {item} meets {category}. What else can go with those?")
    return found("grid-look-partners", text, item=item, category=category)


def _at_its_clue(grid: LogicGrid, link: Link) -> Feedback:
    number = link.clues[0].number
    if not (link.part and link.rests_on):
        return found("grid-look-clue", _("Look at clue {n}."), n=number)
    boxes = {box for box, _holds in link.rests_on}
    items = dict.fromkeys(
        item for item, bits in link.part.reads if any(pairing(item, other) in boxes for other in ids_in(bits))
    )
    text = _("Look at clue {n}, and at the marks for {items}.")
    return found(
        "grid-look-clue-and-marks", text, n=number, items=and_list([label(grid, one) for one in items])
    )


def why(grid: LogicGrid, link: Link) -> list[Feedback]:
    """Returns a step's reason. A supposition's has a line for each clue and link, and any other has one."""
    if link.kind == StepKind.SUPPOSING:
        opening = found("grid-suppose", _("Suppose that {fact}."), fact=facts(grid, [supposed_in(link)]))
        return chain_lines(grid, link, opening)
    if link.clues:
        return [by_its_clue(grid, link)]
    if link.kind == StepKind.REST_OF_LINE:
        text = _("We know that {known}. In each block, a row or a column has only one tick.")
        return [found("grid-one-tick-a-line", text, known=facts(grid, link.rests_on))]
    subject = link.about[0]
    if link.kind == StepKind.LAST_BOX:
        text = _("We know that {known}. Only one choice is left.")
        return [found("grid-last-box", text, known=facts(grid, link.rests_on, [subject]))]
    if link.kind == StepKind.SHARED:
        shared = found(
            "grid-shared",
            _("We know that {tick}, so {one} and {other} share their marks. We also know that {known}."),
            tick=facts(grid, link.rests_on[:1]),
            one=label(grid, subject),
            other=label(grid, link.about[1]),
            known=facts(grid, link.rests_on[1:], [subject]),
        )
        return [shared]
    line = link.about[1]
    choices = sum(1 << one for one in ids_in(line) if (pairing(subject, one), False) not in link.rests_on)
    no_partner = found(
        "grid-no-partner",
        _(
            "The crosses show that {choices}. Those choices are crossed out for {others}. "
            "Things with no choice in common can’t go together."
        ),
        choices=among(grid, subject, choices),
        others=and_list([label(grid, box.one + box.other - subject) for box, _holds in link.makes]),
    )
    return [no_partner]


def supposed_in(link: Link) -> BoxMark:
    ((box, holds),) = link.makes
    return box, not holds


def chain_lines(grid: LogicGrid, link: Link, opening: Feedback) -> list[Feedback]:
    """Returns the lines that lead from a supposed mark, which the opening states, to a contradiction."""
    if link.chain:
        return [*(clue.quotation for clue in link.clues), opening, *_links(grid, link)]
    lines = [opening]
    if link.rests_on:
        lines.append(
            found("grid-other-marks", _("Other marks say that {known}."), known=facts(grid, link.rests_on))
        )
    if not link.clues:
        return [
            *lines,
            found("grid-no-way-at-all", _("Try every way to fill the grid from there, and none works.")),
        ]
    text = _("Try every way to fill the grid from there, and none fits {clues}.")
    return [*lines, found("grid-no-way-fits", text, clues=clue_numbers(link.clues))]


def _links(grid: LogicGrid, supposition: Link) -> Iterator[Feedback]:
    just_said: Sequence[BoxMark] = [supposed_in(supposition)]
    for link in supposition.chain:
        others = [mark for mark in link.rests_on if mark not in just_said]
        if link.chain:
            fact = facts(grid, [supposed_in(link)])
            yield found("grid-suppose-also", _("For a moment, suppose also that {fact}."), fact=fact)
            yield from _links(grid, link)
            text = _("So if {supposed}, then {made}.")
            supposed = facts(grid, [supposed_in(supposition)])
            yield found("grid-so-if", text, supposed=supposed, made=facts(grid, link.makes))
        elif link.makes:
            yield _link(grid, link, others)
        else:
            yield _dead_end(grid, link, others)
        just_said = link.makes


def _link(grid: LogicGrid, link: Link, others: Sequence[BoxMark]) -> Feedback:
    """Returns a link in brief. `others` is the marks that it rests on, but for any that were just said."""
    made = facts(grid, link.makes, _subjects(link))
    if link.kind == StepKind.LAST_BOX:
        return found("grid-then-last-box", _("Then {made}, as that is the only choice left."), made=made)
    if link.kind == StepKind.NO_PARTNER:
        text = _("Then {made}, as they have no choice in common under {category}.")
        return found("grid-then-no-partner", text, made=made, category=heading(grid, link.about[1]))
    if not others:
        if not link.clues:
            return found("grid-then", _("Then {made}."), made=made)
        return found("grid-then-by-clue", _("By clue {n}, {made}."), n=link.clues[0].number, made=made)
    known = facts(grid, others, [item for item, _line in link.part.reads] if link.part else ())
    if not link.clues:
        return found("grid-since", _("Since {known}, {made}."), known=known, made=made)
    text = _("Since {known}, clue {n} means that {made}.")
    return found("grid-since-by-clue", text, known=known, n=link.clues[0].number, made=made)


def _dead_end(grid: LogicGrid, link: Link, others: Sequence[BoxMark]) -> Feedback:
    if link.kind == StepKind.LAST_BOX:
        text = _("But now every box where {item} meets {category} has a cross, and one must have a tick.")
        return found(
            "grid-no-box-left", text, item=label(grid, link.about[0]), category=heading(grid, link.about[1])
        )
    if link.clues and not others:
        return found("grid-that-breaks", _("But that breaks clue {n}."), n=link.clues[0].number)
    if link.clues:
        known = facts(grid, others, [item for item, _line in link.part.reads] if link.part else ())
        return found(
            "grid-but-breaks", _("But {known}, so that breaks clue {n}."), known=known, n=link.clues[0].number
        )
    known = facts(grid, others or link.rests_on)
    if link.kind == StepKind.REST_OF_LINE:
        return found(
            "grid-two-ticks", _("But {known} too, and a row or column can’t have two ticks."), known=known
        )
    return found("grid-not-all-true", _("But {known}. Those can’t all be true."), known=known)


def _subjects(link: Link) -> list[int]:
    """Returns the items that a link's marks are best said of."""
    if link.part and link.part.table:
        return [item for item, _line in link.part.table.terms]
    if link.kind == StepKind.SHARED:
        return [link.about[1]]
    if link.kind in (StepKind.LAST_BOX, StepKind.NO_PARTNER):
        return [link.about[0]]
    return []


def conclusion(grid: LogicGrid, link: Link) -> Feedback:
    if link.kind == StepKind.REST_OF_LINE:
        return found("grid-so-the-rest", _("So the rest of this tick’s row and column are crosses."))
    return found("grid-so", _("So {made}."), made=facts(grid, link.makes, _subjects(link)))


def what_to_mark(grid: LogicGrid, link: Link) -> Feedback:
    if link.kind == StepKind.REST_OF_LINE:
        return found(
            "grid-cross-the-rest", _("Cross out the rest of this tick’s row and column, in its block.")
        )
    lines = []
    if ticks := [mark for mark in link.makes if mark[1]]:
        text = ngettext("Put in a tick: {made}.", "Put in {n} ticks: {made}.", len(ticks))
        lines.append(found("grid-put-ticks", text, n=len(ticks), made=facts(grid, ticks, _subjects(link))))
    if crosses := [mark for mark in link.makes if not mark[1]]:
        text = ngettext("Put in a cross: {made}.", "Put in {n} crosses: {made}.", len(crosses))
        lines.append(
            found("grid-put-crosses", text, n=len(crosses), made=facts(grid, crosses, _subjects(link)))
        )
    return together(*lines)
