"""This module has what a student hears during a conjecture: what came of each act, and what to do next."""

from typing import NamedTuple

from ikyd.common.feedback import NOTHING, Feedback, found, together
from ikyd.common.translation import _, quoted
from ikyd.inference.induction.clues import Clue
from ikyd.inference.induction.reasons import against
from ikyd.rules.rule import Rule
from ikyd.teaching.conjecture.inquiry import Act, Inquiry, refuting

# A longer name is cut short in a sentence.
LONGEST_NAME = 40


class Remark(NamedTuple):
    """A remark has its words, and any clue that they are about, since the clues may be out of sight."""

    words: Feedback
    clue: Clue | None = None


def headline(inquiry: Inquiry) -> Feedback:
    """Returns the words that come with the secret."""
    if inquiry.is_solved:
        return found("conjecture-solved", _("Yes! That is the secret."))
    return found("conjecture-shown", _("Here is the secret rule."))


def news_of(inquiry: Inquiry) -> Remark:
    """Returns what came of the last act."""
    act = inquiry.acts[-1]
    seen = inquiry.scene.remaining
    if act.rule is None:
        return Remark(_of_a_test(act, inquiry), seen.clues[-1])
    name = quoted(act.rule.label, LONGEST_NAME)
    if act.kind == "drop":
        return Remark(found("conjecture-dropped", _("You dropped {rule}."), rule=name))
    clue = refuting(act.rule, seen)
    if act.kind == "announce":
        if clue is None:
            return Remark(NOTHING)
        return Remark(
            _of_a_wrong_guess(clue, order_matters=act.rule.looks_back or seen.space.looks_back), clue
        )
    if clue:
        text = _("Look again: clue {n} goes against {rule}.")
        return Remark(found("conjecture-added-out", text, n=clue.number, rule=name), clue)
    if seen.clues:
        return Remark(found("conjecture-added-fits", _("{rule} fits every clue so far."), rule=name))
    return Remark(found("conjecture-added", _("{rule} is on your list."), rule=name))


def _of_a_test(test: Act, inquiry: Inquiry) -> Feedback:
    fits = inquiry.scene.remaining.clues[-1].fits
    sentences = []
    if test.kind == ("no" if fits else "yes"):
        sentences.append(found("conjecture-surprise", _("Surprise!")))
    if fits:
        sentences.append(found("conjecture-fits", _("It fits.")))
    else:
        sentences.append(found("conjecture-does-not-fit", _("It does not fit.")))
    if gone := len(test.before.own) - len(inquiry.own):
        sentences.append(found("conjecture-crosses-out", _("That crosses out {n} of your rules."), n=gone))
    return together(*sentences)


def _of_a_wrong_guess(clue: Clue, *, order_matters: bool) -> Feedback:
    # Where order matters, the same card may fit in one clue and not in another.
    if order_matters or len(clue.cards) > 1:
        return found("conjecture-wrong-by-clue", _("Not that one! Clue {n} goes against it."), n=clue.number)
    card = quoted(clue.cards[0].name, LONGEST_NAME)
    if clue.fits:
        return found("conjecture-too-narrow", _("Not that one! It says no to {card}, which fits."), card=card)
    text = _("Not that one! It says yes to {card}, which does not fit.")
    return found("conjecture-too-wide", text, card=card)


def remark_on(rule: Rule, inquiry: Inquiry) -> Remark:
    """Returns why one of the student's rules is out, or else asks whether it is the secret."""
    if clue := refuting(rule, inquiry.scene.remaining):
        text = _("This rule is out. {reason}")
        return Remark(found("conjecture-picked-out", text, reason=against(rule, clue)), clue)
    return Remark(found("conjecture-picked", _("This rule still works. Is it the secret?")))


def advice_on(inquiry: Inquiry) -> Feedback:
    """Returns what the student might do next, given the rules on their list."""
    if inquiry.is_solved:
        return headline(inquiry)
    if inquiry.own:
        last = inquiry.acts[-1]
        if last.kind != "drop" and last.rule and refuting(last.rule, inquiry.scene.remaining):
            return found("conjecture-try-another", _("Try another rule."))
        return found("conjecture-test-or-tap", _("Test a card, or tap a rule to announce it."))
    if inquiry.rules:
        return found("conjecture-all-out", _("You have no rule left. Make a new one!"))
    if inquiry.scene.clue_count:
        return found("conjecture-make-a-rule", _("Make a rule that fits the clues."))
    return found("conjecture-no-clue", _("There is no clue yet. Test a card, or make a rule."))
