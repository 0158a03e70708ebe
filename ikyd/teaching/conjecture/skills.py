"""A puzzle can be marked on a skill, apart from finding its secret. Each gives a mark and says why."""

from collections.abc import Callable
from typing import Literal

from ikyd.common.translation import _, quoted
from ikyd.inference.induction.advice import split, telling_test
from ikyd.inference.induction.clues import Clue
from ikyd.rules.rule import Rule
from ikyd.teaching.conjecture.inquiry import Act, Inquiry, fewest_changes, refuting
from ikyd.teaching.scenes.questions import Mark

Finding = tuple[Mark, str]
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


def _use_clues(inquiry: Inquiry) -> Finding:
    """Marks whether each rule fit the clues that the student had when they stated it."""
    statements = inquiry.statements
    # Each rule that was stated against a clue, with that clue.
    slips: dict[Rule, Clue] = {}
    for act in statements:
        clue = refuting(act.rule, act.before.scene.remaining) if act.rule else None
        if act.rule and clue:
            slips.setdefault(act.rule, clue)
    if not slips:
        return _share(len(statements), len(statements)), _("Each of your rules fit the clues you had.")
    stated = {act.rule for act in statements}
    mark = _share(len(stated) - len(slips), len(stated))
    rule, first_clue = next(iter(slips.items()))
    text = _("Check the clues first. Clue {n} went against {rule}.")
    return mark, text.format(n=first_clue.number, rule=quoted(rule.label))


def _be_sure(inquiry: Inquiry) -> Finding:
    """Marks whether the student tested, and ruled out their other rules, before they first announced."""
    first = next(iter(inquiry.announcements), None)
    rivals = first.before.rivals(first.rule) if first and first.rule else []
    if rivals:
        text = _("Too soon! Your rule {rule} still worked, too.")
        return "wrong", text.format(rule=quoted(rivals[0].label))
    if not (first and first.before.tests):
        return "wrong", _("Test some cards before you say it.")
    if inquiry.is_solved and len(inquiry.announcements) == 1:
        return "right", _("You tested first, and waited until one rule was left.")
    return "partly", _("You tested first. Next time, think of more rules, too.")


def _expect_no(inquiry: Inquiry) -> Finding:
    """Marks whether the student tested a card that a rule of theirs refused, before they announced."""
    tests = inquiry.announcements[0].before.tests if inquiry.announcements else inquiry.tests
    if any(map(is_against_a_guess, tests)):
        return "right", _("Before you announced, you tested a card that a rule of yours refused.")
    if any(test.before.own for test in tests):
        return "wrong", _(
            "You tested only cards that your rules took. Those can’t show that a rule is too narrow."
        )
    return "wrong", _("You announced before you had put a rule of yours to any test.")


def _change_one(inquiry: Inquiry) -> Finding:
    """Marks whether each test changed only one thing from a card that fit."""
    counts = []
    for test in inquiry.tests:
        if test.card:
            count = fewest_changes(test.card, test.before.scene.remaining)
            if count is not None:
                counts.append((test.card, count))
    if not counts:
        return "wrong", _("Start from a card that fits, change one thing, and test it.")
    slips = [(card, count) for card, count in counts if count > 1]
    if not slips:
        return "right", _("Each test changed one thing from a card that fit.")
    mark = _share(len(counts) - len(slips), len(counts))
    card, count = slips[0]
    text = _("With {card}, you changed {n} things at once. A no can’t tell you which one mattered.")
    return mark, text.format(card=quoted(card.name), n=count)


def _split(inquiry: Inquiry) -> Finding:
    """Marks whether the student's own rules disagreed about each card tested, whenever they could have."""
    did_split = {}
    for test in inquiry.tests:
        disagreed = could_tell(test)
        if disagreed is not None:
            did_split[test.card] = disagreed
    if not did_split:
        return "wrong", _("Make two rules or more, and then test a card that they disagree about.")
    wasted = [card for card, disagreed in did_split.items() if not disagreed]
    if not wasted:
        return "right", _("Your rules disagreed about every test, so each was sure to help.")
    mark = _share(len(did_split) - len(wasted), len(did_split))
    text = _("Your rules all agreed about {card}, so it could not choose between them.")
    return mark, text.format(card=quoted(str(wasted[0])))


def _start_small(inquiry: Inquiry) -> Finding:
    """Marks whether the opening clues alone led the student to a rule no larger than the secret."""

    def size(rule: Rule) -> int:
        return rule.answers(None).yes.bit_count()

    early = [
        act
        for act in inquiry.statements
        if act.before.scene.remaining == inquiry.acts[0].before.scene.remaining
    ]
    fair = [act.rule for act in early if act.rule and not refuting(act.rule, act.before.scene.remaining)]
    if any(size(rule) <= size(inquiry.scene.secret) for rule in fair):
        return "right", _("From the examples alone, you thought of a small rule that holds them all.")
    mark: Mark = "partly" if fair else "wrong"
    return mark, _("The examples alone pointed to a smaller rule than any of yours.")


SKILLS: dict[Skill, Callable[[Inquiry], Finding]] = {
    "use-clues": _use_clues,
    "be-sure": _be_sure,
    "expect-no": _expect_no,
    "change-one": _change_one,
    "split": _split,
    "start-small": _start_small,
}
