"""What a puzzle can be marked on, apart from finding its secret. Each gives a mark and says why."""

from collections.abc import Callable
from typing import Literal

from ikyd.common.translation import _, quoted
from ikyd.inference.induction.advice import split, telling_test
from ikyd.rules.rule import Rule
from ikyd.teaching.conjecture.inquiry import Act, Inquiry, fewest_changes, refuting
from ikyd.teaching.scenes.questions import Mark

Finding = tuple[Mark, str]
Skill = Literal["use-clues", "be-sure", "expect-no", "change-one", "split", "start-small"]


def _share(good: int, chances: int) -> Mark:
    return "right" if good == chances > 0 else "partly" if 2 * good > chances else "wrong"


def could_tell(test: Act) -> bool | None:
    """Whether the student's own rules disagreed on a test. None if they agreed on every card."""
    own = test.before.own
    if test.card is None or not ((best := telling_test(own)) and best.yes and best.no):
        return None
    votes = split(own, test.card)
    return bool(votes.yes and votes.no)


def is_against_a_guess(test: Act) -> bool:
    return bool(test.card and split(test.before.own, test.card).no)


def _use_clues(done: Inquiry) -> Finding:
    slips = [
        (act.rule, clue)
        for act in done.statements
        if act.rule and (clue := refuting(act.rule, act.before.scene.remaining))
    ]
    if not slips:
        return _share(len(done.statements), len(done.statements)), _(
            "Each of your rules fit the clues you had."
        )
    text = _("Check the clues first. Clue {n} went against {rule}.")
    made = {act.rule for act in done.statements}
    mark = _share(len(made - dict(slips).keys()), len(made))
    return mark, text.format(n=slips[0][1].number, rule=quoted(slips[0][0].label))


def _be_sure(done: Inquiry) -> Finding:
    first = next(iter(done.announcements), None)
    if first and first.rule and (rivals := first.before.rivals(first.rule)):
        return "wrong", _("Too soon! Your rule {rule} still worked, too.").format(
            rule=quoted(rivals[0].label)
        )
    if not (first and first.before.tests):
        return "wrong", _("Test some cards before you say it.")
    if done.is_solved and len(done.announcements) == 1:
        return "right", _("You tested first, and waited until one rule was left.")
    return "partly", _("You tested first. Next time, think of more rules, too.")


def _expect_no(done: Inquiry) -> Finding:
    tests = (done.announcements[0].before if done.announcements else done).tests
    if any(map(is_against_a_guess, tests)):
        return "right", _("Before you announced, you tested a card that a rule of yours refused.")
    if any(test.before.own for test in tests):
        return "wrong", _(
            "You tested only cards that your rules took. Those can’t show that a rule is too narrow."
        )
    return "wrong", _("You announced before you had put a rule of yours to any test.")


def _change_one(done: Inquiry) -> Finding:
    counts = [
        (test.card, n)
        for test in done.tests
        if test.card and (n := fewest_changes(test.card, test.before.scene.remaining)) is not None
    ]
    if not counts:
        return "wrong", _("Start from a card that fits, change one thing, and test it.")
    if not (slips := [(card, n) for card, n in counts if n > 1]):
        return "right", _("Each test changed one thing from a card that fit.")
    text = _("With {card}, you changed {n} things at once. A no can’t tell you which one mattered.")
    return _share(len(counts) - len(slips), len(counts)), text.format(
        card=quoted(slips[0][0].name), n=slips[0][1]
    )


def _split(done: Inquiry) -> Finding:
    told = {test.card: did for test in done.tests if (did := could_tell(test)) is not None}
    if not told:
        return "wrong", _("Make two rules or more, and then test a card that they disagree about.")
    if all(told.values()):
        return "right", _("Your rules disagreed about every test, so each was sure to help.")
    text = _("Your rules all agreed about {card}, so it could not choose between them.")
    return _share(sum(told.values()), len(told)), text.format(
        card=quoted(str(min(told, key=told.__getitem__)))
    )


def _start_small(done: Inquiry) -> Finding:
    def size(rule: Rule) -> int:
        return rule.answers(None).yes.bit_count()

    early = [
        act for act in done.statements if act.before.scene.remaining == done.acts[0].before.scene.remaining
    ]
    fair = [act.rule for act in early if act.rule and not refuting(act.rule, act.before.scene.remaining)]
    if any(size(rule) <= size(done.scene.secret) for rule in fair):
        return "right", _("From the examples alone, you thought of a small rule that holds them all.")
    return "partly" if fair else "wrong", _("The examples alone pointed to a smaller rule than any of yours.")


SKILLS: dict[Skill, Callable[[Inquiry], Finding]] = {
    "use-clues": _use_clues,
    "be-sure": _be_sure,
    "expect-no": _expect_no,
    "change-one": _change_one,
    "split": _split,
    "start-small": _start_small,
}
