"""Plans in words: what a computer Finder says of its move, and hints, which follow the reasoner."""

from collections.abc import Sequence

from ikyd.common.translation import _, and_list, ngettext, quoted
from ikyd.games.hints import Hint
from ikyd.games.learners import Thoughts
from ikyd.games.rings.board import Board
from ikyd.games.rings.players import RingsPlan, by_reason, chance_inside
from ikyd.games.rings.views import RingsView
from ikyd.inference.induction.advice import split
from ikyd.inference.induction.hypotheses import Hypotheses


def beliefs_in_words(thoughts: Sequence[Thoughts], board: Board) -> str:
    return "\n".join(
        f"{label.name}: {one.sentence}" for label, one in zip(board.labels, thoughts, strict=False)
    )


def why(plan: RingsPlan, board: Board, hypothesis_sets: Sequence[Hypotheses]) -> str:
    if plan.strength == "random":
        return _("I am just guessing.")
    if plan.thoughts:
        return beliefs_in_words(plan.thoughts, board)
    said = []
    for ring, (label, seen) in enumerate(zip(board.labels, hypothesis_sets, strict=True)):
        if not seen.alive:
            text = _("no rule card fits every clue.")
        elif plan.guesses and (guess := plan.guesses[ring]):
            text = _("I think it is {rule}.").format(rule=quoted(guess.label))
        else:
            text = _votes(seen, plan, inside=bool(plan.region >> ring & 1))
        said.append(f"{label.name}: {text}")
    return "\n".join(said)


def _votes(seen: Hypotheses, plan: RingsPlan, *, inside: bool) -> str:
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
    """Points at the ring that most needs thought for this thing, and names no rule."""
    ring = max(
        range(len(view.hypothesis_sets)),
        key=lambda one: chance_inside(view.hypothesis_sets[one], plan.thing),
    )
    names = {
        inside: [
            quoted(clue.cards[0].name) for clue in view.hypothesis_sets[ring].clues if clue.fits == inside
        ][-3:]
        for inside in (True, False)
    }
    if len(names[True]) > 1:
        text = _("Look at {ring}. What do {inside} share?")
    elif names[True] and names[False]:
        text = _("Look at {ring}. How is {inside} different from {outside}?")
    else:
        text = _("Look at {ring}. Is one of your things like one on the board?")
    inside, outside = (and_list(names[side]) for side in (True, False))
    return text.format(ring=view.board.labels[ring].name, inside=inside, outside=outside)
