"""This module puts plans into words, as a computer Finder's reasons or as hints that follow the reasoner."""

from collections.abc import Sequence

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


def beliefs_in_words(thoughts: Sequence[Thoughts], board: Board) -> str:
    return "\n".join(
        f"{label.name}: {ideas.sentence}" for label, ideas in zip(board.labels, thoughts, strict=False)
    )


def why(plan: RingsPlan, board: Board, hypothesis_sets: Sequence[Hypotheses]) -> str:
    """Returns the reason that a computer Finder gives for its plan, with a line for each ring."""
    if plan.strength == "random":
        return _("I am just guessing.")
    if plan.thoughts:
        return beliefs_in_words(plan.thoughts, board)
    lines = []
    for ring, (label, seen) in enumerate(zip(board.labels, hypothesis_sets, strict=True)):
        guess = plan.guesses[ring] if plan.guesses else None
        if not seen.alive:
            text = _("no rule card fits every clue.")
        elif guess:
            text = _("I think it is {rule}.").format(rule=quoted(guess.label))
        else:
            text = _votes(seen, plan, inside=bool(plan.region >> ring & 1))
        lines.append(f"{label.name}: {text}")
    return "\n".join(lines)


def _votes(seen: Hypotheses, plan: RingsPlan, *, inside: bool) -> str:
    """Says how many of a ring's rules agree with putting the thing `inside` it, or outside."""
    votes = split(seen, plan.thing)
    count = (votes.yes if inside else votes.no).bit_count()
    if not count:
        text = _("no rule that is left can say.")
    elif len(seen) == 1:
        text = _("only {rule} is left, and it says {answer}.")
    elif count == len(seen):
        text = _("every rule that is left says {answer}.")
    else:
        text = ngettext("{n} of {left} rules says {answer}.", "{n} of {left} rules say {answer}.", count)
    rule = quoted(next(iter(seen)).label)
    return text.format(n=count, left=len(seen), rule=rule, answer=_("yes") if inside else _("no"))


def hint(view: RingsView) -> Hint:
    plan = by_reason(view)
    text = _("Try {thing} {where}.")
    advice = text.format(thing=quoted(plan.thing.name), where=view.board.where(plan.region))
    return Hint(_nudge(view, plan), (plan.thing,), advice, why(plan, view.board, view.hypothesis_sets))


def _nudge(view: RingsView, plan: RingsPlan) -> str:
    """Points at the ring that the planned thing is likeliest to go in, and names no rule."""
    chances = [chance_inside(seen, plan.thing) for seen in view.hypothesis_sets]
    ring = chances.index(max(chances))
    clues = view.hypothesis_sets[ring].clues
    inside = [quoted(clue.cards[0].name) for clue in clues if clue.fits][-_MOST_NAMED:]
    outside = [quoted(clue.cards[0].name) for clue in clues if not clue.fits][-_MOST_NAMED:]
    if len(inside) > 1:
        text = _("Look at {ring}. What do {inside} share?")
    elif inside and outside:
        text = _("Look at {ring}. How is {inside} different from {outside}?")
    else:
        text = _("Look at {ring}. Is one of your things like one on the board?")
    return text.format(ring=view.board.labels[ring].name, inside=and_list(inside), outside=and_list(outside))
