"""Habits of reasoning, and the moves that are signs of each. A move counts only if it could show one."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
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
from ikyd.teaching.conjecture.inquiry import Inquiry, features, fewest_changes, refuting
from ikyd.teaching.scenes.card_scene import CardScene
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.scene import AnyScene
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

# In a deck with more, such as the things, nobody thinks of a card as a bundle of features.
_MOST_FEATURES = 8


class Habit(NamedTuple):
    name: str
    # The lesson that meets it.
    lesson: str
    about: str
    # It is flagged if it showed in this share of at least this many chances.
    share: float = 0.6
    least: int = 3

    def finding(self, chances: int, shown: int) -> str:
        return (
            "too few chances"
            if chances < self.least
            else "often"
            if shown >= self.share * chances
            else "seldom"
        )


NO_AS_YES = Habit(
    _("Reads a no as a yes"), "a-no-is-a-clue", _("After a no, crosses out the rules that agree with it.")
)
KEEPS = Habit(
    _("Keeps a refuted rule"),
    "cross-it-out",
    _("States or keeps a rule that a clue has already refuted."),
    0.4,
    5,
)
TOO_SOON = Habit(
    _("Is sure too soon"), "can-we-tell-yet", _("Says yes or no, or stops, while the rules still disagree.")
)
# Sound reasoners often do each of the next two, so it takes more to be flagged.
EXPECTS_FIT = Habit(
    _("Tests what they expect to fit"),
    "the-2-4-6-trap",
    _("Tests only cards that their own rules take."),
    0.75,
    5,
)
SEVERAL = Habit(
    _("Changes several things"),
    "change-one-thing",
    _("Tests cards that differ in several ways from every yes."),
    0.7,
    5,
)
CANT_TELL = Habit(
    _("Makes tests that can’t tell"),
    "the-best-question",
    _("Tests a card that every rule left agrees on, when another could tell."),
    0.5,
    4,
)
BLAMES_RUN = Habit(
    _("Blames the whole run"),
    "order-matters",
    _("After a failed run, crosses out as if each card had failed."),
)
HABITS = (NO_AS_YES, KEEPS, TOO_SOON, EXPECTS_FIT, SEVERAL, CANT_TELL, BLAMES_RUN)


class Sign(NamedTuple):
    """A chance to show a habit, whether it showed, and what the student did."""

    habit: Habit
    is_shown: bool
    account: str


def _names(seen: Hypotheses, rules: int) -> str:
    labels = [
        quoted(seen.space.rules[place].label) for place, _n in zip(members(rules), range(4), strict=False)
    ]
    return and_list(labels) + "…" * (rules.bit_count() > len(labels)) or _("nothing")


def of_a_statement(rule: Rule, seen: Hypotheses) -> Iterator[Sign]:
    if clue := refuting(rule, seen):
        yield Sign(KEEPS, True, _("Stated {rule}, though {clue}.").format(rule=quoted(rule.label), clue=clue))
    elif seen.clues:
        yield Sign(KEEPS, False, _("Stated {rule}, which fit every clue.").format(rule=quoted(rule.label)))


def of_a_test(card: Card, seen: Hypotheses, offered: Sequence[Card] | None = None) -> Iterator[Sign]:
    """`seen` is the list that the student had, and `offered` what they could have tested, if not any card."""
    name, votes, best = quoted(card.name), split(seen, card), telling_test(seen, offered)
    if best and best.yes and best.no:
        text = _("Tested {card}: {yes} of the rules left said yes, and {no} no.")
        said = text.format(card=name, yes=votes.yes.bit_count(), no=votes.no.bit_count())
        yield Sign(CANT_TELL, not (votes.yes and votes.no), said)
    count = fewest_changes(card, seen)
    if (
        count is None
        or seen.space.looks_back
        or not 1 < len(seen.deck.columns) <= _MOST_FEATURES
        or not features(seen.deck)[1:]
    ):
        return
    if offered is None or len({(fewest_changes(one, seen) or 0) > 1 for one in offered}) > 1:
        yield Sign(
            SEVERAL,
            count > 1,
            _("Tested {card}. Changes from the nearest yes: {n}.").format(card=name, n=count),
        )


def _of_crossing_out(before: Hypotheses, after: Hypotheses, choices: Choices) -> Iterator[Sign]:
    clue, space = after.clues[-1], before.space
    marked, fallen = sum({1 << space.place(text) for text in choices}), before.alive ^ after.alive
    text = _("Told that {clue}, crossed out {marked}. It removes {fallen}.")
    said = text.format(clue=clue, marked=_names(before, marked), fallen=_names(before, fallen))
    is_explained = False
    if clue.kind == "no" and (agreeing := split(before, clue.cards[0]).no):
        is_explained = (marked & agreeing).bit_count() > (marked & fallen).bit_count()
        yield Sign(NO_AS_YES, is_explained, said)
    if clue.kind == "failed run":
        alone = (space.votes(card, previous).yes for card, previous in clue.plays())
        if wrongly := reduce(or_, alone) & after.alive:
            yield Sign(BLAMES_RUN, 2 * (marked & wrongly).bit_count() >= wrongly.bit_count(), said)
    if fallen and not is_explained:
        yield Sign(KEEPS, bool(fallen & ~marked), said)


def _of_own_rules(done: Inquiry) -> Iterator[Sign]:
    for kind, before, rule, card in done.acts:
        if card:
            yield from of_a_test(card, before.own)
            if before.own:
                is_taken = not split(before.own, card).no
                text = (
                    _("Tested {card}, which all their rules took.")
                    if is_taken
                    else _("Tested {card}, which a rule of theirs refused.")
                )
                yield Sign(EXPECTS_FIT, is_taken, text.format(card=quoted(card.name)))
        elif rule and kind != "drop":
            yield from of_a_statement(rule, before.scene.remaining)
        if rule and kind == "announce" and rule in before.own and before.rules[1:]:
            rivals = before.rivals(rule)
            text = _("Announced {rule}. Other rules of theirs still standing: {n}.")
            yield Sign(TOO_SOON, bool(rivals), text.format(rule=quoted(rule.label), n=len(rivals)))


def _of_investigating(done: Inquiry, start: Hypotheses) -> Iterator[Sign]:
    for test in done.tests:
        yield from of_a_test(test.card, test.before.scene.remaining) if test.card else ()
    if telling_test(start):
        text = _("Stopped after {n} tests. Rules left: {left}.").format(
            n=len(done.tests), left=len(done.scene.remaining)
        )
        yield Sign(TOO_SOON, bool(telling_test(done.scene.remaining)), text)


def of_a_question(rule: Rule, text: str, left: Suspects, offered: Iterable[Rule]) -> Iterator[Sign]:
    if any(all(votes_on(left, one)) for one in offered):
        yes, no = votes_on(left, rule)
        said = _("Asked {question}: {yes} of the suspects said yes, and {no} no.")
        yield Sign(CANT_TELL, not (yes and no), said.format(question=quoted(text), yes=yes, no=no))


def of_naming(card: Card, left: Suspects, offered: Iterable[Rule]) -> Iterator[Sign]:
    """Between two, to name one is the best question there is."""
    if len(left) == 1 or (len(left) > 2 and any(all(votes_on(left, one)) for one in offered)):
        said = _("Named {card}. Suspects left: {n}.").format(card=quoted(card.name), n=len(left))
        yield Sign(TOO_SOON, len(left) > 1, said)


def _of_deducing(
    step: RuleOut | ChooseQuestion | Follows, scene: CardScene, choices: Choices
) -> Iterator[Sign]:
    if isinstance(step, ChooseQuestion):
        offered = step.offered(scene)
        yield from of_a_question(
            *offered[choices[0]], scene.remaining, (rule for rule, _text in offered.values())
        )
    elif isinstance(step, Follows) and step.given(scene) and step.key(scene) == ("can't tell",):
        text = _("Said “{answer}” of {claim}, which the clues left open.")
        claim = quoted(step.text or str(scene.remaining.rule(step.claim)))
        yield Sign(TOO_SOON, choices != ("can't tell",), text.format(answer=OPTIONS[choices[0]], claim=claim))
    elif isinstance(step, RuleOut) and not (clue := step.opened(scene).remaining.clues[-1]).holds:
        rightly = sum(clue.removes >> card.index & 1 for card in scene.cards(choices))
        text = _("Told {clue}, flipped {right} that it removes and {wrong} that it does not.")
        said = text.format(clue=quoted(str(clue)), right=rightly, wrong=len(choices) - rightly)
        yield Sign(NO_AS_YES, len(choices) > 2 * rightly, said)


def signs_of(step: Step, scene: AnyScene, choices: Choices) -> Iterable[Sign]:
    seen = scene.remaining
    match step:
        case RuleOut() | ChooseQuestion() | Follows():
            return _of_deducing(step, scene, choices)
        case CrossOut():
            return _of_crossing_out(seen, step.opened(scene).remaining, choices)
        case Conjecture():
            return _of_own_rules(step.inquiry(scene, choices))
        case Investigate():
            return _of_investigating(step.inquiry(scene, choices), seen)
        case ChooseTest():
            return of_a_test(seen.deck.card(choices[0]), seen, scene.cards(step.cards))
        case StateRule():
            return of_a_statement(rule_meant(choices[0], seen), seen)
        case Predict() if (votes := split(seen, *scene.cards([step.card]))).yes and votes.no:
            text = _("Said “{answer}” of {card}, while {yes} of the rules said yes and {no} no.")
            counts = {"yes": votes.yes.bit_count(), "no": votes.no.bit_count()}
            said = text.format(answer=choices[0], card=quoted(votes.card.name), **counts)
            return [Sign(TOO_SOON, choices[0] in counts, said)]
    return ()
