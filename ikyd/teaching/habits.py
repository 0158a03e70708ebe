"""This module defines habits of reasoning, and finds the signs of each in a student's moves.

A move counts toward a habit only if it could have shown that habit.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import islice
from operator import or_
from typing import NamedTuple

from ikyd.common.bitsets import members
from ikyd.common.translation import _, and_list, quoted
from ikyd.inference.deduction.deductions import votes as votes_on
from ikyd.inference.deduction.suspects import Suspects
from ikyd.inference.induction.advice import split, telling_test
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.rule_lookup import rule_meant
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule
from ikyd.teaching.conjecture.inquiry import EXPECTATIONS, Act, Inquiry, features, fewest_changes, refuting
from ikyd.teaching.scenes.card_scene import CardScene
from ikyd.teaching.scenes.logic.argument_scene import ArgumentScene
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.scene import AnyScene
from ikyd.teaching.scenes.told_scene import ToldScene
from ikyd.teaching.steps.choose import ChooseTest
from ikyd.teaching.steps.choose_question import ChooseQuestion
from ikyd.teaching.steps.conjecture import Conjecture
from ikyd.teaching.steps.cross_out import CrossOut
from ikyd.teaching.steps.follows import OPTIONS, Follows
from ikyd.teaching.steps.investigate import Investigate
from ikyd.teaching.steps.predict import Predict
from ikyd.teaching.steps.rule_out import RuleOut
from ikyd.teaching.steps.state_rule import StateRule
from ikyd.teaching.steps.step import Step

# Counts of habits are stored under this number. Raise it with any change to which moves count, or how.
RULES_VERSION = 2
# In a deck with more, such as the things, nobody thinks of a card as a bundle of features.
_MOST_FEATURES = 8
# An account of what a student did names no more rules than this.
_MOST_NAMED = 4


class Habit(NamedTuple):
    """A habit is a way of going wrong that a teacher may want to know of."""

    name: str
    # The name of the lesson that deals with it.
    lesson: str
    about: str
    # It is flagged if it showed in this share of at least this many chances.
    share: float = 0.6
    least: int = 3

    def finding(self, chances: int, shown: int) -> str:
        """Says how often a student showed the habit, or that there were too few chances to tell."""
        if chances < self.least:
            return "too few chances"
        return "often" if shown >= self.share * chances else "seldom"


NO_AS_YES = Habit(
    _("Reads a no as a yes"), "a-no-is-a-clue", _("After a no, crosses out the rules that agree with it.")
)
KEEPS = Habit(
    _("Keeps a refuted rule"),
    "cross-it-out",
    _("States or keeps a rule that a clue has already refuted."),
    share=0.4,
    least=5,
)
TOO_SOON = Habit(
    _("Is sure too soon"), "can-we-tell-yet", _("Says yes or no, or stops, while the rules still disagree.")
)
# Sound reasoners often do each of the next two, so it takes more to be flagged.
EXPECTS_FIT = Habit(
    _("Tests what they expect to fit"),
    "the-2-4-6-trap",
    _("Tests only cards that they expect to get a yes."),
    share=0.75,
    least=5,
)
SEVERAL = Habit(
    _("Changes several things"),
    "change-one-thing",
    _("Tests cards that differ in several ways from every yes."),
    share=0.7,
    least=5,
)
CANT_TELL = Habit(
    _("Makes tests that can’t tell"),
    "the-best-question",
    _("Tests a card that every rule left agrees on, when another could tell."),
    share=0.5,
    least=4,
)
BLAMES_RUN = Habit(
    _("Blames the whole run"),
    "order-matters",
    _("After a failed run, crosses out as if each card had failed."),
)
HABITS = (NO_AS_YES, KEEPS, TOO_SOON, EXPECTS_FIT, SEVERAL, CANT_TELL, BLAMES_RUN)


class Sign(NamedTuple):
    """A sign records one chance to show a habit, whether the habit showed, and what the student did."""

    habit: Habit
    is_shown: bool
    account: str


def _names(seen: Hypotheses, rules: int) -> str:
    """Returns the names of the first few rules in a bitset."""
    labels = [quoted(seen.space.rules[place].label) for place in islice(members(rules), _MOST_NAMED)]
    if rules.bit_count() > len(labels):
        return and_list(labels) + "…"
    return and_list(labels) or _("nothing")


def of_a_statement(rule: Rule, seen: Hypotheses) -> Iterator[Sign]:
    """Yields the sign of stating a rule, which the clues of `seen` may have refuted already."""
    if clue := refuting(rule, seen):
        yield Sign(KEEPS, True, _("Stated {rule}, though {clue}.").format(rule=quoted(rule.label), clue=clue))
    elif seen.clues:
        yield Sign(KEEPS, False, _("Stated {rule}, which fit every clue.").format(rule=quoted(rule.label)))


def of_a_test(card: Card, seen: Hypotheses, offered: Sequence[Card] | None = None) -> Iterator[Sign]:
    """Yields the signs of testing a card.

    `seen` is the list that the student had. `offered` is what they could have tested, or None for any card.
    """
    name = quoted(card.name)
    votes = split(seen, card)
    best = telling_test(seen, offered)
    if best and best.yes and best.no:
        text = _("Tested {card}: {yes} of the rules left said yes, and {no} no.")
        account = text.format(card=name, yes=votes.yes.bit_count(), no=votes.no.bit_count())
        yield Sign(CANT_TELL, not (votes.yes and votes.no), account)
    count = fewest_changes(card, seen)
    if count is not None and _could_choose_how_much_to_change(seen, offered):
        text = _("Tested {card}. Changes from the nearest yes: {n}.")
        yield Sign(SEVERAL, count > 1, text.format(card=name, n=count))


def _could_choose_how_much_to_change(seen: Hypotheses, offered: Sequence[Card] | None) -> bool:
    """Says whether a student had a real choice between changing one feature and changing several."""
    if seen.space.looks_back:
        return False
    if not 1 < len(seen.deck.columns) <= _MOST_FEATURES or len(features(seen.deck)) < 2:
        return False
    if offered is None:
        return True
    changes_several = [(fewest_changes(card, seen) or 0) > 1 for card in offered]
    return any(changes_several) and not all(changes_several)


def _of_crossing_out(before: Hypotheses, after: Hypotheses, choices: Choices) -> Iterator[Sign]:
    clue = after.clues[-1]
    space = before.space
    marked = sum({1 << space.place(text) for text in choices})
    fallen = before.alive ^ after.alive
    text = _("Told that {clue}, crossed out {marked}. It removes {fallen}.")
    account = text.format(clue=clue, marked=_names(before, marked), fallen=_names(before, fallen))
    read_no_as_yes = False
    if clue.kind == "no":
        agreeing = split(before, clue.cards[0]).no
        if agreeing:
            read_no_as_yes = (marked & agreeing).bit_count() > (marked & fallen).bit_count()
            yield Sign(NO_AS_YES, read_no_as_yes, account)
    if clue.kind == "failed run":
        taking_each_card = (space.votes(card, previous).yes for card, previous in clue.plays())
        # These rules stay, but they would have gone if each card of the run had failed.
        tempting = reduce(or_, taking_each_card) & after.alive
        if tempting:
            yield Sign(BLAMES_RUN, 2 * (marked & tempting).bit_count() >= tempting.bit_count(), account)
    # To read a no as a yes already explains the rules that were kept.
    if fallen and not read_no_as_yes:
        yield Sign(KEEPS, bool(fallen & ~marked), account)


def _of_expecting(expected: str, card: Card, own: Hypotheses) -> Iterator[Sign]:
    """Yields the sign of what a student expected of a test, by their word and by any rules of their own."""
    name = quoted(card.name)
    if expected == "no":
        yield Sign(EXPECTS_FIT, False, _("Tested {card}, and expected a no.").format(card=name))
    elif own and split(own, card).no:
        yield Sign(EXPECTS_FIT, False, _("Tested {card}, which a rule of theirs refused.").format(card=name))
    elif own:
        yield Sign(EXPECTS_FIT, True, _("Tested {card}, which no rule of theirs refused.").format(card=name))
    elif expected == "yes":
        yield Sign(EXPECTS_FIT, True, _("Tested {card}, and expected a yes.").format(card=name))


# An unfinished step is studied again after each act, so the signs of each act are remembered.
@lru_cache(maxsize=1024)
def _of_an_act(act: Act) -> tuple[Sign, ...]:
    kind, before, rule, card = act
    if card:
        return (*of_a_test(card, before.own), *_of_expecting(kind, card, before.own))
    if rule is None or kind == "drop":
        return ()
    signs = [*of_a_statement(rule, before.scene.remaining)]
    if kind == "announce" and rule in before.own and len(before.rules) > 1:
        rivals = before.rivals(rule)
        text = _("Announced {rule}. Other rules of theirs still standing: {n}.")
        signs.append(Sign(TOO_SOON, bool(rivals), text.format(rule=quoted(rule.label), n=len(rivals))))
    return tuple(signs)


def _without_expectation(written: str) -> str:
    """Returns an act as it is written, but with the same word for whatever was expected of a test."""
    kind, _colon, about = written.partition(":")
    return f"test:{about}" if kind in EXPECTATIONS else written


def _of_own_rules(inquiry: Inquiry, written: Choices, counted: Collection[str]) -> Iterator[Sign]:
    repeats = {_without_expectation(text) for text in counted}
    for act, text in zip(inquiry.acts, written, strict=True):
        if _without_expectation(text) not in repeats:
            yield from _of_an_act(act)


@lru_cache(maxsize=1024)
def _of_a_listed_test(test: Act) -> tuple[Sign, ...]:
    return tuple(of_a_test(test.card, test.before.scene.remaining)) if test.card else ()


def _of_investigating(
    inquiry: Inquiry, start: Hypotheses, counted: Collection[str], *, has_stopped: bool
) -> Iterator[Sign]:
    for test in inquiry.tests:
        if test.card and test.card.name not in counted:
            yield from _of_a_listed_test(test)
    if has_stopped and telling_test(start):
        left = inquiry.scene.remaining
        account = _("Stopped after {n} tests. Rules left: {left}.").format(
            n=len(inquiry.tests), left=len(left)
        )
        yield Sign(TOO_SOON, bool(telling_test(left)), account)


def _any_splits(left: Suspects, questions: Iterable[Rule]) -> bool:
    """Says whether any of the questions would get both a yes and a no among the suspects."""
    return any(all(votes_on(left, question)) for question in questions)


def of_a_question(rule: Rule, text: str, left: Suspects, offered: Iterable[Rule]) -> Iterator[Sign]:
    """Yields the sign of asking a question, if any of those `offered` could have split the suspects."""
    if _any_splits(left, offered):
        yes, no = votes_on(left, rule)
        account = _("Asked {question}: {yes} of the suspects said yes, and {no} no.")
        yield Sign(CANT_TELL, not (yes and no), account.format(question=quoted(text), yes=yes, no=no))


def of_naming(card: Card, left: Suspects, offered: Iterable[Rule]) -> Iterator[Sign]:
    """Yields the sign of naming a suspect.

    There is no sign when two are left, since to name one of them is the best question there is.
    """
    if len(left) == 1 or (len(left) > 2 and _any_splits(left, offered)):
        account = _("Named {card}. Suspects left: {n}.").format(card=quoted(card.name), n=len(left))
        yield Sign(TOO_SOON, len(left) > 1, account)


def _of_choosing_a_question(step: ChooseQuestion, scene: CardScene, choices: Choices) -> Iterator[Sign]:
    offered = step.offered(scene)
    chosen, text = offered[choices[0]]
    yield from of_a_question(chosen, text, scene.remaining, [rule for rule, _text in offered.values()])


def _of_judging_a_claim(step: Follows, scene: ToldScene, choices: Choices) -> Iterator[Sign]:
    if step.given(scene).count and step.key(scene) == ("can't tell",):
        text = _("Said “{answer}” of {claim}, which the clues left open.")
        if isinstance(scene, ArgumentScene):
            text = _("Said “{answer}” of {claim}, which the premises left open.")
        claim = quoted(step.text or str(scene.remaining.rule(step.claim)))
        yield Sign(TOO_SOON, choices != ("can't tell",), text.format(answer=OPTIONS[choices[0]], claim=claim))


def _of_ruling_out(step: RuleOut, scene: CardScene, choices: Choices) -> Iterator[Sign]:
    clue = scene.told(step.clue, step.text).remaining.clues[-1]
    if not clue.holds:
        right = sum(1 for card in scene.cards(choices) if clue.removes >> card.index & 1)
        wrong = len(choices) - right
        text = _("Told {clue}, flipped {right} that it removes and {wrong} that it does not.")
        yield Sign(NO_AS_YES, wrong > right, text.format(clue=quoted(str(clue)), right=right, wrong=wrong))


def _of_predicting(card: Card, seen: Hypotheses, choices: Choices) -> list[Sign]:
    votes = split(seen, card)
    if not (votes.yes and votes.no):
        return []
    answer = choices[0]
    text = _("Said “{answer}” of {card}, while {yes} of the rules said yes and {no} no.")
    account = text.format(
        answer=answer, card=quoted(card.name), yes=votes.yes.bit_count(), no=votes.no.bit_count()
    )
    return [Sign(TOO_SOON, answer in ("yes", "no"), account)]


def signs_of(
    step: Step, scene: AnyScene, choices: Choices, counted: Collection[str] = (), *, is_finished: bool = True
) -> Iterable[Sign]:
    """Returns the signs in an answer to a step, or in the tests and rules of one that is not finished.

    The scene is as it was when the step was reached. The acts of an earlier go at it are `counted` already.
    """
    seen = scene.remaining
    match step:
        case RuleOut() if isinstance(scene, CardScene):  # A grid's clue never says no.
            return _of_ruling_out(step, scene, choices)
        case ChooseQuestion():
            return _of_choosing_a_question(step, scene, choices)
        case Follows():
            return _of_judging_a_claim(step, scene, choices)
        case CrossOut():
            return _of_crossing_out(seen, step.opened(scene).remaining, choices)
        case Conjecture():
            return _of_own_rules(step.inquiry(scene, choices), choices, counted)
        case Investigate():
            return _of_investigating(step.inquiry(scene, choices), seen, counted, has_stopped=is_finished)
        case ChooseTest():
            return of_a_test(seen.deck.card(choices[0]), seen, scene.cards(step.cards))
        case StateRule():
            return of_a_statement(rule_meant(choices[0], seen), seen)
        case Predict():
            return _of_predicting(seen.deck.card(str(step.card)), seen, choices)
    return ()
