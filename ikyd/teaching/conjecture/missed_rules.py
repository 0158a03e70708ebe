"""After a conjecture, the student sees some rules on our list that they never thought of."""

from itertools import islice

from ikyd.common.bitsets import members
from ikyd.common.feedback import found
from ikyd.common.translation import _, quoted
from ikyd.inference.induction.panel import MANY
from ikyd.inference.induction.twins import Difference, are_twins, difference
from ikyd.teaching.conjecture.inquiry import Inquiry, nearest_counterexample
from ikyd.teaching.scenes.figures import Missed

_MOST_SHOWN = 2


def missed_rules(inquiry: Inquiry) -> tuple[Missed, ...]:
    """Returns the longest-lasting of our rules that the student never made, each with a card that tells."""
    seen = inquiry.scene.remaining
    stated = [act.rule for act in inquiry.statements if act.rule]
    opening_clues = inquiry.acts[0].before.scene.clue_count
    longest_lasting_first: list[int] = []
    for alive in reversed(seen.history[opening_clues:]):
        longest_lasting_first.extend(islice(members(alive), MANY))
    missed = []
    for place in dict.fromkeys(longest_lasting_first):
        rule = seen.space.rules[place]
        apart = difference(inquiry.scene.secret, rule, seen.last)
        if apart and apart.is_opposite and not any(are_twins(rule, theirs, seen.last) for theirs in stated):
            missed.append(_with_its_card(inquiry, place, apart))
        if len(missed) == _MOST_SHOWN:
            break
    return tuple(missed)


def _with_its_card(inquiry: Inquiry, place: int, apart: Difference) -> Missed:
    seen = inquiry.scene.remaining
    rule = seen.space.rules[place]
    name = quoted(rule.label)
    if clue := seen.felled_by(place):
        text = _("{rule} fit too, until clue {n}.")
        return Missed(rule, clue.cards[0], found("conjecture-fit-until", text, rule=name, n=clue.number))
    if apart.first and apart.previous:
        text = _("{rule} fits all your clues too. Testing {card} after {previous} would tell.")
        card, previous = quoted(apart.card.name), quoted(apart.previous.name)
        sentence = found("conjecture-would-tell-after", text, rule=name, card=card, previous=previous)
        return Missed(rule, apart.card, sentence)
    telling = nearest_counterexample(inquiry.scene, rule)
    text = _("{rule} fits all your clues too. Testing {card} would tell.")
    return Missed(rule, telling, found("conjecture-would-tell", text, rule=name, card=quoted(telling.name)))
