"""This module puts plans into words, as a computer Finder's reasons or as hints that follow the reasoner."""

from collections.abc import Sequence

from ikyd.common.feedback import Feedback, found, together
from ikyd.common.translation import _, and_list, ngettext, quoted
from ikyd.games.hints import Hint
from ikyd.games.learners import Thoughts
from ikyd.games.rings.board import Board
from ikyd.games.rings.players import RingsPlan, by_reason, chance_inside
from ikyd.games.rings.views import RingsView
from ikyd.inference.induction.advice import split
from ikyd.inference.induction.hypotheses import Hypotheses

# A nudge names at most this many of the latest things on each side of a ring.
_MOST_NAMED = 3


def beliefs(thoughts: Sequence[Thoughts], board: Board) -> list[Feedback]:
    """Returns what a learner thinks, with a line for each ring."""
    return _by_ring(board, [ideas.sentence for ideas in thoughts])


def beliefs_in_words(thoughts: Sequence[Thoughts], board: Board) -> str:
    return "\n".join(beliefs(thoughts, board))


def reasons(plan: RingsPlan, board: Board, hypothesis_sets: Sequence[Hypotheses]) -> list[Feedback]:
    """Returns the reason that a computer Finder gives for its plan, with a line for each ring."""
    if plan.strength == "random":
        return [found("plan-whim", _("I am just guessing."))]
    if plan.thoughts:
        return beliefs(plan.thoughts, board)
    return _by_ring(board, [_reason(plan, ring, seen) for ring, seen in enumerate(hypothesis_sets)])


def why(plan: RingsPlan, board: Board, hypothesis_sets: Sequence[Hypotheses]) -> str:
    return "\n".join(reasons(plan, board, hypothesis_sets))


def _by_ring(board: Board, lines: Sequence[Feedback]) -> list[Feedback]:
    """Puts each ring's name before its line."""
    return [
        together(found("plan-ring", _("{ring}:"), ring=label.name), line)
        for label, line in zip(board.labels, lines, strict=False)
    ]


def _reason(plan: RingsPlan, ring: int, seen: Hypotheses) -> Feedback:
    """Says why the plan puts its thing inside one ring, or outside it."""
    if not seen.alive:
        return found("plan-no-rule", _("no rule card fits every clue."))
    guess = plan.guesses[ring] if plan.guesses else None
    if guess:
        return found("plan-ring-guess", _("I think it is {rule}."), rule=quoted(guess.label))
    votes = split(seen, plan.thing)
    if plan.region >> ring & 1:
        count, answer = votes.yes.bit_count(), _("yes")
    else:
        count, answer = votes.no.bit_count(), _("no")
    if not count:
        return found("plan-ring-silent", _("no rule that is left can say."))
    if len(seen) == 1:
        text = _("only {rule} is left, and it says {answer}.")
        return found("plan-ring-one-rule", text, rule=quoted(next(iter(seen)).label), answer=answer)
    if count == len(seen):
        return found("plan-ring-agrees", _("every rule that is left says {answer}."), answer=answer)
    text = ngettext("{n} of {left} rules says {answer}.", "{n} of {left} rules say {answer}.", count)
    return found("plan-ring-votes", text, n=count, left=len(seen), answer=answer)


def hint(view: RingsView) -> Hint:
    plan = by_reason(view)
    text = _("Try {thing} {where}.")
    advice = text.format(thing=quoted(plan.thing.name), where=view.board.where(plan.region))
    lines = reasons(plan, view.board, view.hypothesis_sets)
    return Hint(_nudge(view, plan), (plan.thing,), advice, tuple(lines))


def _nudge(view: RingsView, plan: RingsPlan) -> Feedback:
    """Points at the ring that the planned thing is likeliest to go in, and names no rule."""
    chances = [chance_inside(seen, plan.thing) for seen in view.hypothesis_sets]
    ring = chances.index(max(chances))
    clues = view.hypothesis_sets[ring].clues
    inside = [quoted(clue.cards[0].name) for clue in clues if clue.fits][-_MOST_NAMED:]
    outside = [quoted(clue.cards[0].name) for clue in clues if not clue.fits][-_MOST_NAMED:]
    name = view.board.labels[ring].name
    if len(inside) > 1:
        text = _("Look at {ring}. What do {inside} share?")
        return found("nudge-share", text, ring=name, inside=and_list(inside))
    if inside and outside:
        text = _("Look at {ring}. How is {inside} different from {outside}?")
        return found("nudge-differ", text, ring=name, inside=inside[0], outside=and_list(outside))
    return found("nudge-alike", _("Look at {ring}. Is one of your things like one on the board?"), ring=name)
