"""A puzzle can be marked on a skill, apart from finding its secret. Each gives a mark and says why."""

from collections.abc import Callable
from typing import Literal

from ikyd.common.feedback import NOTHING, Feedback, found
from ikyd.common.translation import _, ngettext, quoted
from ikyd.inference.induction.advice import split, telling_test
from ikyd.rules.rule import Rule
from ikyd.teaching.conjecture.inquiry import Act, Inquiry, fewest_changes, refuting
from ikyd.teaching.scenes.questions import Mark

# A mark, and the reason for it.
Marked = tuple[Mark, Feedback]
Skill = Literal["use-clues", "be-sure", "expect-no", "change-one", "split", "start-small"]


def _share(good: int, chances: int) -> Mark:
    """Returns "right" if there were chances and all were taken well, and "partly" if most were."""
    if chances > 0 and good == chances:
        return "right"
    return "partly" if 2 * good > chances else "wrong"


def could_tell(test: Act) -> bool | None:
    """Says whether the student's own rules disagreed on a test. It is None if they agreed on every card."""
    if test.card is None:
        return None
    best = telling_test(test.before.own)
    if not (best and best.yes and best.no):
        return None
    votes = split(test.before.own, test.card)
    return bool(votes.yes and votes.no)


def is_against_a_guess(test: Act) -> bool:
    """Says whether any of the student's standing rules refused the card that they tested."""
    return bool(test.card and split(test.before.own, test.card).no)


def slip(statement: Act) -> Feedback:
    """Says which clue had already refuted a rule when the student stated it, if one had."""
    clue = refuting(statement.rule, statement.before.scene.remaining) if statement.rule else None
    if not (statement.rule and clue):
        return NOTHING
    text = _("Check the clues first. Clue {n} went against {rule}.")
    return found("skill-slip", text, n=clue.number, rule=quoted(statement.rule.label))


def _use_clues(inquiry: Inquiry) -> Marked:
    """Marks whether each rule fit the clues that the student had when they stated it."""
    stated = {act.rule for act in inquiry.statements}
    slips = [act for act in inquiry.statements if slip(act)]
    mark = _share(len(stated - {act.rule for act in slips}), len(stated))
    if slips:
        return mark, slip(slips[0])
    if not any(act.before.scene.clue_count for act in inquiry.statements):
        return mark, NOTHING
    if len(stated) == 1:
        return mark, found("skill-rule-fit", _("Your rule fit the clues you had when you made it."))
    return mark, found("skill-rules-fit", _("Each of your rules fit the clues you had when you made it."))


def _tested_down_to_one(inquiry: Inquiry) -> bool:
    """Says whether tests have left just one of all the rules that the student made, dropped ones included."""
    made = {act.rule for act in inquiry.statements if act.rule}
    standing = [rule for rule in made if not refuting(rule, inquiry.scene.remaining)]
    once_standing = {rule for test in inquiry.tests for rule in test.before.own}
    return len(standing) == 1 and bool(once_standing - set(standing))


def _be_sure(inquiry: Inquiry) -> Marked:
    """Marks whether the student tested, and ruled out their other rules, before they first announced."""
    first = next(iter(inquiry.announcements), None)
    if not (first and first.rule):
        if inquiry.tests:
            return "wrong", found("skill-no-announcement", _("You tested, but you did not announce a rule."))
        return "wrong", found("skill-no-try", _("You did not test a card, or announce a rule."))
    rivals = first.before.rivals(first.rule)
    if slip(first):
        return "wrong" if rivals or not first.before.tests else "partly", slip(first)
    if rivals:
        text = _("Too soon! When you first announced, your rule {rule} still worked, too.")
        return "wrong", found("skill-too-soon", text, rule=quoted(rivals[0].label))
    if not first.before.tests:
        return "wrong", found("skill-untested", _("You announced before you tested a card. Test some first."))
    if not inquiry.is_solved or len(inquiry.announcements) > 1:
        text = _("You tested first, but {rule} was not the secret. Next time, think of more rules.")
        return "partly", found("skill-tested-but-wrong", text, rule=quoted(first.rule.label))
    if _tested_down_to_one(first.before):
        return "right", found("skill-waited", _("You tested until just one of your rules was left."))
    return "right", found("skill-tested-first", _("You tested first, and then you announced the secret."))


def _expect_no(inquiry: Inquiry) -> Marked:
    """Marks whether the student tested a card that a rule of theirs refused, before they announced."""
    has_announced = bool(inquiry.announcements)
    tests = inquiry.announcements[0].before.tests if has_announced else inquiry.tests
    if any(map(is_against_a_guess, tests)):
        if has_announced:
            text = _("Before you announced, you tested a card that a rule of yours refused.")
            return "right", found("skill-refused-first", text)
        return "right", found("skill-refused", _("You tested a card that a rule of yours refused."))
    if not any(test.before.own for test in tests):
        if has_announced:
            text = _("You announced before you had put a rule of yours to any test.")
            return "wrong", found("skill-announced-untried", text)
        return "wrong", found("skill-untried", _("You did not put a rule of yours to any test."))
    if all(map(_was_taken_by_every_rule, inquiry.tests)):
        text = _("You tested only cards that your rules took. Those can’t show that a rule is too narrow.")
        return "wrong", found("skill-only-taken", text)
    text = _("Next time, test a card that a rule of yours refuses, before you announce.")
    return "wrong", found("skill-none-refused", text)


def _was_taken_by_every_rule(test: Act) -> bool:
    """Says whether the student had standing rules, all of which said yes to the card that they tested."""
    own = test.before.own
    return bool(own and test.card and split(own, test.card).yes == own.alive)


def _change_one(inquiry: Inquiry) -> Marked:
    """Marks whether each test changed only one thing from a card that fit."""
    # Each test that had a card to start from, with how many things it changed and whether it fit.
    counts = []
    for test in inquiry.tests:
        if test.card:
            count = fewest_changes(test.card, test.before.scene.remaining)
            if count is not None:
                counts.append((quoted(test.card.name), count, test.before.scene.verdict(test.card)))
    if not counts:
        text = _("Next time, start from a card that fits, change one thing, and test it.")
        return "wrong", found("skill-no-change", text)
    slips = [(card, count, fits) for card, count, fits in counts if count > 1]
    mark = _share(len(counts) - len(slips), len(counts))
    for card, count, fits in slips:
        if not fits:
            text = _("With {card}, you changed {n} things at once. A no can’t tell you which one mattered.")
            return mark, found("skill-several-no", text, card=card, n=count)
    if slips:
        card, count, _fits = slips[0]
        text = _("With {card}, you changed {n} things at once. It fit, but that was a risk.")
        return mark, found("skill-several-yes", text, card=card, n=count)
    if [count for _card, count, _fits in counts] != [1] * len(inquiry.tests):
        text = _("Once a card had fit, you never changed more than one thing at a time.")
        return mark, found("skill-never-several", text)
    text = ngettext(
        "Your test changed one thing from a card that fit.",
        "Each of your {n} tests changed one thing from a card that fit.",
        len(counts),
    )
    return mark, found("skill-one-change", text, n=len(counts))


def _split(inquiry: Inquiry) -> Marked:
    """Marks whether the student's own rules disagreed about each card tested, whenever they could have."""
    chances = [(test, did_split) for test in inquiry.tests if (did_split := could_tell(test)) is not None]
    if not chances:
        text = _("Next time, make two rules or more, and then test a card that they disagree about.")
        return "wrong", found("skill-no-split", text)
    wasted = [test for test, did_split in chances if not did_split]
    mark = _share(len(chances) - len(wasted), len(chances))
    if wasted and (card := wasted[0].card):
        if split(wasted[0].before.own, card).unknown:
            text = _("A rule of yours could not say about {card}, so that test was not sure to help.")
            return mark, found("skill-could-not-say", text, card=quoted(card.name))
        text = _("The rules you had left all agreed about {card}, so it could not choose between them.")
        return mark, found("skill-all-agreed", text, card=quoted(card.name))
    if len(chances) < len(inquiry.tests):
        text = _("Whenever a card could split your rules, you tested one that did.")
        return mark, found("skill-split-when-able", text)
    text = ngettext(
        "Your rules disagreed about your test, so it was sure to help.",
        "Your rules disagreed about all {n} tests, so each was sure to help.",
        len(chances),
    )
    return mark, found("skill-always-split", text, n=len(chances))


def _start_small(inquiry: Inquiry) -> Marked:
    """Marks whether the opening clues alone led the student to a rule no larger than the secret."""

    def size(rule: Rule) -> int:
        return rule.answers(None).yes.bit_count()

    opening_clues = inquiry.acts[0].before.scene.clue_count
    early = [act for act in inquiry.statements if act.before.scene.clue_count == opening_clues]
    if not early:
        text = _("You tested a card before you made a rule. Next time, make one from the examples alone.")
        return "wrong", found("skill-tested-before-a-rule", text)
    fair = [act.rule for act in early if act.rule and not slip(act)]
    if not fair:
        return "wrong", slip(early[0])
    smallest = min(fair, key=size)
    if size(smallest) <= size(inquiry.scene.secret):
        text = _("From the examples alone, you thought of a small rule that fits them all.")
        return "right", found("skill-small", text)
    text = _("The examples alone pointed to a smaller rule than {rule}.")
    return "partly", found("skill-too-large", text, rule=quoted(smallest.label))


SKILLS: dict[Skill, Callable[[Inquiry], Marked]] = {
    "use-clues": _use_clues,
    "be-sure": _be_sure,
    "expect-no": _expect_no,
    "change-one": _change_one,
    "split": _split,
    "start-small": _start_small,
}
