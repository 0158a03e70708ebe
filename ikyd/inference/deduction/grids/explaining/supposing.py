"""When no easier step is open, this module supposes a tick, and looks for a short way to a contradiction."""

from collections.abc import Iterable, Mapping, Sequence

from ikyd.inference.deduction.grids.allowance import StepAllowance, TooMuchWork
from ikyd.inference.deduction.grids.explaining.alternatives import without_needless
from ikyd.inference.deduction.grids.explaining.leads import ClueParts, Link, StepKind
from ikyd.inference.deduction.grids.explaining.pencil import BoxMark, PencilMarks, ids_in, strokes_of
from ikyd.inference.deduction.grids.explaining.pursuit import Pursuit
from ikyd.inference.deduction.grids.searching import WorldSearch
from ikyd.rules.grids.conditions import marked
from ikyd.rules.grids.grid import Pairing, pairing

# These efforts are for each box of the grid. The longer a chain is, the more goes on looking for a shorter.
_EFFORT_FOR_EACH_LINK = 2.5
_MOST_EFFORT_TO_SHORTEN = 80
_EFFORT_TO_NEST = 40
_MOST_INNER_TRIES = 8
_MOST_INNER_STEPS = 3
# Nobody follows a nest of suppositions that has more links than this.
_LONGEST_NEST = 24
_STEPS_TO_NAME_FEWER = 300_000


def length(link: Link) -> int:
    """Returns how many links there are to read in a step."""
    return 1 + sum(map(length, link.chain))


def supposition(clues: ClueParts, marks: PencilMarks, settled: Mapping[Pairing, bool]) -> Link | None:
    """Returns a step that makes one of the settled marks, or None if all of them are made."""
    wanted = [(box, holds) for box, holds in settled.items() if marks.mark(box) is None]
    if not wanted:
        return None
    # Where a tick is wanted, the rest of its line are wanted as crosses. So only ticks need be supposed.
    boxes = _likeliest_first(clues, marks, [box for box, holds in wanted if not holds])
    link, stalled = _shortest(clues, marks, boxes)
    if link := link or _nested(clues, marks, stalled):
        return link
    box, holds = min(wanted, key=lambda mark: (not mark[1], marks.fewest_choices(mark[0]), mark))
    return by_every_case(clues, (box, not holds))


def _likeliest_first(clues: ClueParts, marks: PencilMarks, boxes: Iterable[Pairing]) -> list[Pairing]:
    """Returns first the boxes whose cross would leave the fewest choices, and that the most clues bear on."""
    reads = [read for _clue, part in (*clues.comparisons, *clues.eithers) for read in part.reads]
    bearing = dict.fromkeys(boxes, 0)
    for item, bits in reads:
        for other in ids_in(bits & marks.blank[item]):
            box = pairing(item, other)
            if box in bearing:
                bearing[box] += 1
    return sorted(bearing, key=lambda box: (marks.fewest_choices(box) - min(bearing[box], 2), box))


def _trial(clues: ClueParts, marks: PencilMarks, box: Pairing) -> Pursuit:
    return Pursuit(clues, marks.after(strokes_of([(box, True)])), marks)


def _box_count(marks: PencilMarks) -> int:
    return len(marks.blank) * (len(marks.blank) - marks.size) // 2


def _shortest(
    clues: ClueParts, marks: PencilMarks, boxes: Sequence[Pairing]
) -> tuple[Link | None, dict[Pairing, Pursuit]]:
    """Returns the best single supposition that was found, and the trials that came to nothing."""
    best: Link | None = None
    least_cost = 0.0
    most_rounds: int | None = None
    stalled: dict[Pairing, Pursuit] = {}
    # A tick that a fruitless trial reached can lead no further than that trial did.
    fruitless = [0] * len(marks.ticks)
    effort = 0
    for box in boxes:
        if best and effort > min(_EFFORT_FOR_EACH_LINK * length(best), _MOST_EFFORT_TO_SHORTEN) * _box_count(
            marks
        ):
            break
        if fruitless[box.one] >> box.other & 1:
            continue
        trial = _trial(clues, marks, box)
        trial.run(most_rounds)
        effort += trial.effort
        if link := trial.refutation((box, True)):
            effort += 10 * length(link)
            # A cross that leaves one box in its line is worth a longer chain, since a tick comes of it.
            cost = length(link) + len(link.rests_on) / 5 + min(marks.fewest_choices(box), 4)
            if not best or cost < least_cost:
                best, least_cost, most_rounds = link, cost, trial.rounds
        elif trial.rounds != most_rounds:
            stalled[box] = trial
            fruitless = [old | new for old, new in zip(fruitless, trial.marks.ticks, strict=True)]
    return best, stalled


def _nested(clues: ClueParts, marks: PencilMarks, stalled: Mapping[Pairing, Pursuit]) -> Link | None:
    """Returns a supposition that needs a few more within it, if one is found soon enough."""
    effort_left = _EFFORT_TO_NEST * _box_count(marks)
    # The trials that got furthest are the nearest to a contradiction.
    for box in sorted(stalled, key=lambda box: sum(map(int.bit_count, stalled[box].marks.blank))):
        outer = stalled[box]
        for _step in range(_MOST_INNER_STEPS):
            if effort_left < 0:
                return None
            inner, effort = _inner_step(clues, marks, outer.marks)
            effort_left -= effort
            if not inner:
                break
            outer.take(inner)
            outer.run()
            if link := outer.refutation((box, True)):
                if length(link) <= _LONGEST_NEST:
                    return link
                break
    return None


def _inner_step(clues: ClueParts, before: PencilMarks, marks: PencilMarks) -> tuple[Link | None, int]:
    """Tries the lines that a supposition has cut to two choices. Returns any step found, and the effort."""
    halved = [
        pairing(item, other)
        for item, blank in enumerate(marks.blank)
        for line in marks.categories
        if (blank & line).bit_count() == 2 and blank & line != before.blank[item] & line
        for other in ids_in(blank & line)
    ]
    effort = len(marks.blank)
    for box in _likeliest_first(clues, marks, halved)[:_MOST_INNER_TRIES]:
        trial = _trial(clues, marks, box)
        trial.run(3)
        effort += trial.effort
        if link := trial.refutation((box, True)):
            return link, effort
    return None, effort


def by_every_case(clues: ClueParts, supposed: BoxMark, guesses: Sequence[BoxMark] = ()) -> Link:
    """Returns the step that names some clues and guesses with which a mark leaves no world, as all do."""
    search = WorldSearch(clues.grid)
    told = [search.sieves([clue.condition]) for clue in clues.clues]
    sieves = {mark: search.sieves([marked(*mark)]) for mark in (supposed, *guesses)}
    search.allowance = StepAllowance(_STEPS_TO_NAME_FEWER)

    def is_impossible(some: Sequence[int], marks: Sequence[BoxMark]) -> bool:
        chosen = [*(sieves[mark] for mark in (supposed, *marks)), *(told[at] for at in some)]
        try:
            return not search.find(search.start([sieve for group in chosen for sieve in group]))
        except TooMuchWork:
            # Naming a clue that was not needed leaves the step true.
            return False

    needed = without_needless([*range(len(told))], lambda some: is_impossible(some, guesses))
    rests_on = without_needless([*guesses], lambda some: is_impossible(needed, some))
    box, holds = supposed
    return Link(
        StepKind.SUPPOSING, ((box, not holds),), tuple(rests_on), tuple(clues.clues[at] for at in needed)
    )
