"""This module marks what a student expects of a stepper's next clue, and finds the likeliest rules."""

from contextlib import suppress
from functools import reduce
from operator import or_
from typing import NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.feedback import Feedback, found, together
from ikyd.common.translation import _
from ikyd.inference.induction.advice import Split
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.teaching.prediction_sheet import SheetAnswer, SheetQuestion
from ikyd.teaching.scenes.figures import Chance, Chances
from ikyd.teaching.scenes.questions import Mark, headed
from ikyd.teaching.steps.predict import OPTIONS, foreseen

MOST_BARS = 4


class Prediction(NamedTuple):
    """A prediction is what a student expected of one clue, with its mark."""

    step: int
    cards: str
    answer: str
    # What the rules that were left foresaw.
    foreseen: str
    fits: bool
    mark: Mark

    @property
    def feedback(self) -> Feedback:
        if self.foreseen == "can't tell":
            if self.mark == "right":
                text = _("The rules that were left did not settle it.")
            else:
                text = _("The rules that were left did not settle it, so the answer was “Can’t tell yet”.")
            finding = found("expect-unsettled", text)
            if self.mark == "partly":
                return together(found("expect-lucky", _("A lucky guess.")), finding)
            return headed(self.mark, finding)
        if self.foreseen == "yes":
            finding = found("expect-all-said-yes", _("Every rule that was left said yes."))
        else:
            finding = found("expect-all-said-no", _("Every rule that was left said no."))
        if self.fits != (self.foreseen == "yes"):
            # The list and the card disagree, so neither "Right!" nor "Not quite." is the whole truth.
            return together(finding, found("expect-all-wrong", _("But they were all wrong!")))
        return headed(self.mark, finding)


def _votes_on_clue(hypotheses: Hypotheses, number: int) -> Split:
    """Returns how the rules that were left before a clue vote on whether all its cards would fit."""
    clue = hypotheses.clues[number - 1]
    before = hypotheses.after(number - 1)
    yes = before.alive & before.space.accepting(clue.cards, clue.previous)
    no = before.alive & reduce(or_, (before.space.votes(*play).no for play in clue.plays()))
    return Split(clue.cards[0], yes, no, before.alive ^ yes ^ no, 0)


def prediction(hypotheses: Hypotheses, number: int, says: str) -> tuple[Prediction, Split]:
    """Returns the marked prediction of a clue, and the votes that it was marked by.

    A lucky guess is partly right.
    """
    clue = hypotheses.clues[number - 1]
    votes = _votes_on_clue(hypotheses, number)
    key = foreseen(votes)
    verdict = "yes" if clue.fits else "no"
    mark: Mark
    if says == key:
        mark = "right"
    elif key == "can't tell" and says == verdict:
        mark = "partly"
    else:
        mark = "wrong"
    return Prediction(number, ", ".join(map(str, clue.cards)), says, key, clue.fits, mark), votes


def questions_on(hypotheses: Hypotheses) -> tuple[SheetQuestion, ...]:
    """Returns what is asked before each clue, with the mark for every answer."""
    questions = []
    for clue in hypotheses.clues:
        marked = {says: prediction(hypotheses, clue.number, says)[0] for says in OPTIONS}
        answers = tuple(SheetAnswer(says, words, marked[says].mark) for says, words in OPTIONS.items())
        cards = marked["yes"].cards
        prompt = _("Will {cards} all fit, in this order?") if len(clue.cards) > 1 else _("Will {cards} fit?")
        questions.append(SheetQuestion(clue.number, prompt.format(cards=cards), answers, cards))
    return tuple(questions)


def likeliest_rules(hypotheses: Hypotheses, sampling: str) -> list[Chances]:
    """Returns the likeliest rules at the start and after each clue, for as long as any is left."""
    from ikyd.inference.induction.belief import likeliest, probabilities_by_clue

    charts = []
    with suppress(IkydError):
        for count, shares in enumerate(probabilities_by_clue(hypotheses, sampling, 0)):
            last = hypotheses.after(count).last
            rules = hypotheses.space.rules
            bars = [
                Chance.of(rules[place], float(shares[place]), last) for place in likeliest(shares, MOST_BARS)
            ]
            charts.append(Chances(bars))
    return charts
