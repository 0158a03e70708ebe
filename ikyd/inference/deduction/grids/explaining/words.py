"""This module gives a step its three stages of text: where to look, why, and the mark."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ikyd.common.feedback import Feedback, found, together
from ikyd.common.translation import _, ngettext, or_list
from ikyd.inference.deduction.grids.explaining.clue_words import by_its_clue
from ikyd.inference.deduction.grids.explaining.facts import (
    among,
    clauses,
    facts,
    heading,
    label,
    labels,
)
from ikyd.inference.deduction.grids.explaining.leads import Link, StepKind
from ikyd.inference.deduction.grids.explaining.pencil import BoxMark, ids_in
from ikyd.inference.deduction.grids.explaining.sharing import shares_many
from ikyd.inference.deduction.told import clue_numbers
from ikyd.rules.grids.conditions import marked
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
        fact = facts(grid, [supposed_in(link)])
        if not link.chain:
            text = _(
                "This one is very hard. Suppose that {fact}. It takes many tries to see what goes wrong."
            )
            return found("grid-look-many-cases", text, fact=fact)
        return found(
            "grid-look-suppose", _("This one is harder. Suppose that {fact}. What goes wrong?"), fact=fact
        )
    if link.clues:
        return _at_its_clue(grid, link)
    if not link.about:
        return found("grid-look-ticks", _("Look at all the ticks."))
    if link.kind == StepKind.REST_OF_LINE:
        return found("grid-look-tick", _("Look around the tick for {items}."), items=labels(grid, link.about))
    if link.kind == StepKind.SHARED:
        text = _("Compare the marks for {items}.")
        return found("grid-look-shared", text, items=labels(grid, link.about))
    item, category = label(grid, link.about[0]), heading(grid, link.about[1])
    if link.kind == StepKind.LAST_BOX:
        text = _("Look at the {category} boxes for {item}.")
        return found("grid-look-line", text, item=item, category=category)
    text = _("Look at the {category} choices that are left for {item}. What can’t go with any of them?")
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
    return found("grid-look-clue-and-marks", text, n=number, items=labels(grid, items))


def why(grid: LogicGrid, link: Link) -> list[Feedback]:
    """Returns a step's reason. A supposition's has a line for each clue and link, and any other has one."""
    if link.kind == StepKind.SUPPOSING:
        opening = found("grid-suppose", _("Suppose that {fact}."), fact=facts(grid, [supposed_in(link)]))
        return chain_lines(grid, link, opening)
    if link.clues:
        return [by_its_clue(grid, link)]
    if link.kind == StepKind.REST_OF_LINE:
        text = _("We know that {known}, and each has only one match.")
        return [found("grid-one-tick-a-line", text, known=facts(grid, link.rests_on))]
    if link.kind == StepKind.SHARED:
        return [_by_sharing(grid, link)]
    subject = link.about[0]
    if link.kind == StepKind.LAST_BOX:
        text = _("We know that {known}, which leaves one choice.")
        return [found("grid-last-box", text, known=facts(grid, link.rests_on, [subject]))]
    line = link.about[1]
    choices = sum(1 << one for one in ids_in(line) if (pairing(subject, one), False) not in link.rests_on)
    others = [box.one + box.other - subject for box, _holds in link.makes]
    no_partner = found(
        "grid-no-partner",
        _("The crosses show that {choices}, but {known}."),
        choices=among(grid, subject, choices),
        known=facts(grid, [mark for mark in link.rests_on if subject not in mark[0]], others),
    )
    return [no_partner]


def _by_sharing(grid: LogicGrid, link: Link) -> Feedback:
    if not link.about:
        return found("grid-all-matched", _("The ticks so far match everything up."))
    if shares_many(grid, link):
        ticks = facts(grid, [mark for mark in link.rests_on if mark[1]])
        text = _("We know that {ticks}. That means {items} share all their ticks and crosses.")
        return found("grid-shared-many", text, ticks=ticks, items=labels(grid, link.about))
    tick, known = facts(grid, link.rests_on[:1]), facts(grid, link.rests_on[1:], link.about)
    return found("grid-shared", _("We know that {tick}, and that {known}."), tick=tick, known=known)


def _outsiders(link: Link) -> list[int]:
    """Returns the items that a link crosses out for a row."""
    return sorted({item for box, _holds in link.makes for item in box} - {*link.about})


def _all_that_is_shared(grid: LogicGrid, link: Link) -> Feedback:
    """Speaks of the linked items together, as a list of every box would be too long to read."""
    lines = []
    if link.makes[0][1]:
        lines.append(found("grid-so-together", _("So they all go together.")))
    if outsiders := _outsiders(link):
        text = _("So none of them goes with {others}.")
        if lines:
            text = _("None of them goes with {others}.")
        elif len(link.about) == 2:
            text = _("So neither goes with {others}.")
        lines.append(found("grid-so-none", text, others=or_list([label(grid, one) for one in outsiders])))
    return together(*lines)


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
    before = supposition._replace(makes=(supposed_in(supposition),))
    for link in supposition.chain:
        if link.chain:
            fact = facts(grid, [supposed_in(link)])
            yield found("grid-suppose-also", _("For a moment, suppose also that {fact}."), fact=fact)
            yield from _links(grid, link)
            text = _("So if {supposed}, then {made}.")
            supposed = facts(grid, [supposed_in(supposition)])
            yield found("grid-so-if", text, supposed=supposed, made=facts(grid, link.makes))
        elif link.kind == StepKind.REST_OF_LINE and link.makes:
            # A tick's crosses go without saying, and a link that uses one names it.
            continue
        elif link.makes:
            yield _link(grid, link, before)
        else:
            yield _dead_end(grid, link, [mark for mark in link.rests_on if mark not in before.makes])
        before = link


def sequel(grid: LogicGrid, first: Link, others: Sequence[Link]) -> Iterator[Feedback]:
    """Yields a sentence for each routine link that follows from a step."""
    for before, link in pairwise([first, *others]):
        yield _link(grid, link, before)


def _link(grid: LogicGrid, link: Link, before: Link) -> Feedback:
    """Returns a link in brief. It doesn't repeat what the link before it has just said."""
    if link.kind == StepKind.LAST_BOX:
        item, (box, _holds) = link.about[0], link.makes[0]
        last = label(grid, box.one + box.other - item)
        text = _("That leaves only {last} for {item}.")
        if before.kind == StepKind.LAST_BOX:
            text = _("Then we are left with {last} for {item}.")
        return found("grid-then-last-box", text, last=last, item=label(grid, item))
    made = facts(grid, link.makes, _subjects(link))
    if link.kind == StepKind.NO_PARTNER:
        text = _("Then {made}, as they have no {category} choice in common.")
        return found("grid-then-no-partner", text, made=made, category=heading(grid, link.about[1]))
    others = [mark for mark in link.rests_on if mark not in before.makes]
    if link.clues and not others:
        return found("grid-then-by-clue", _("By clue {n}, {made}."), n=link.clues[0].number, made=made)
    known = facts(
        grid, others or link.rests_on, [item for item, _line in link.part.reads] if link.part else ()
    )
    if not link.clues:
        return found("grid-since", _("Since {known}, {made}."), known=known, made=made)
    text = _("Since {known}, clue {n} means that {made}.")
    return found("grid-since-by-clue", text, known=known, n=link.clues[0].number, made=made)


def _dead_end(grid: LogicGrid, link: Link, others: Sequence[BoxMark]) -> Feedback:
    if link.kind == StepKind.LAST_BOX:
        text = _("But that crosses out all the {category} boxes for {item}.")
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
        return found("grid-two-ticks", _("But {known}, and nothing can have two matches."), known=known)
    return found("grid-not-all-true", _("But {known}. Those can’t all be true."), known=known)


def _subjects(link: Link) -> list[int]:
    """Returns the items that a link's marks are best said of."""
    if link.part and link.part.table:
        return [item for item, _line in link.part.table.terms]
    if link.kind == StepKind.SHARED:
        return [*link.about]
    if link.kind in (StepKind.LAST_BOX, StepKind.NO_PARTNER):
        return [link.about[0]]
    return []


def conclusion(grid: LogicGrid, link: Link) -> Feedback:
    if link.kind == StepKind.REST_OF_LINE:
        return found("grid-so-the-rest", _("So the rest of this tick’s row and column are crosses."))
    if link.kind == StepKind.SHARED and not link.about:
        return found("grid-so-all-the-rest", _("So the rest of the grid can be filled in from them."))
    if shares_many(grid, link):
        return _all_that_is_shared(grid, link)
    if _is_said_in_its_clue(grid, link):
        if link.makes[0][1]:
            return found("grid-gives-a-tick", _("That gives a tick."))
        text = ngettext("That gives a cross.", "That gives {n} crosses.", len(link.makes))
        return found("grid-gives-crosses", text, n=len(link.makes))
    if link.kind == StepKind.OUTRIGHT and link.clues[0].condition == marked(*link.makes[0]):
        box, holds = link.makes[0]
        if holds:
            return found("grid-gives-this-tick", _("That gives a tick for {items}."), items=labels(grid, box))
        return found("grid-gives-this-cross", _("That gives a cross for {items}."), items=labels(grid, box))
    return found("grid-so", _("So {made}."), made=facts(grid, link.makes, _subjects(link)))


def _is_said_in_its_clue(grid: LogicGrid, link: Link) -> bool:
    """Says whether a step's marks would be worded just as its clue is."""
    if link.kind != StepKind.OUTRIGHT:
        return False
    said = clauses(grid, link.makes)
    return len(said) == 1 and f"{said[0]}.".casefold() == str(link.clues[0]).casefold().replace("'", "’")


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
