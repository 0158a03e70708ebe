"""This module finds one sound way through a conjecture, to serve as its key."""

from itertools import islice

from ikyd.inference.induction.advice import telling_test
from ikyd.inference.induction.twins import can_refute
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule
from ikyd.teaching.conjecture.inquiry import Inquiry, changes, features
from ikyd.teaching.conjecture.skills import Skill
from ikyd.teaching.scenes.moves import Choices

_RIVALS = 3
_MOST_TESTS = 12


def model_acts(start: Inquiry, skill: Skill | None, looked_for: Rule | None) -> Choices:
    """Returns the acts of a student who thinks of the secret and a few rivals, and tests until those fall."""
    secret = start.scene.secret
    seen = start.scene.remaining
    inquiry = start
    acts: list[str] = []

    def do(kind: str, about: str) -> None:
        nonlocal inquiry
        acts.append(f"{kind}:{about}")
        inquiry = inquiry.after(acts[-1])

    def test(card: Card) -> None:
        do(_expectation(inquiry, card), card.name)

    do("add", secret.text)
    for rule in islice(seen, 50):
        has_room = len(inquiry.rules) <= _RIVALS
        if has_room and all(can_refute(listed, rule, seen.last) for listed in inquiry.rules):
            do("add", rule.text)
    if looked_for:
        for card in _cards_to_test(inquiry, skill):
            if looked_for.fits(card, seen.last):
                test(card)
                break
    while len(inquiry.tests) < _MOST_TESTS:
        best = telling_test(inquiry.own, _cards_to_test(inquiry, skill))
        if best is None:
            break
        test(best.card)
    if not inquiry.tests:
        # Even with no rival, a sound student tests a card that their rule refuses.
        refused = [card for card in _cards_to_test(inquiry, skill) if inquiry.scene.verdict(card) is False]
        if refused:
            test(refused[0])
    do("announce", secret.text)
    return tuple(acts)


def _expectation(inquiry: Inquiry, card: Card) -> str:
    """Returns what the student's standing rules lead them to expect of a card."""
    answers = {rule.fits(card, inquiry.scene.remaining.last) for rule in inquiry.own}
    if answers == {True}:
        return "yes"
    if answers == {False}:
        return "no"
    return "unsure"


def _cards_to_test(inquiry: Inquiry, skill: Skill | None) -> list[Card]:
    """Returns the untested cards that the Keeper can judge, with those that change least first.

    For the skill "change-one", it returns only those that change at most one thing, if there are any.
    """
    seen = inquiry.scene.remaining
    fitted = [clue.cards[0] for clue in seen.clues if clue.fits]
    tried = {clue.cards[0] for clue in seen.clues if len(clue.cards) == 1}
    names = features(seen.deck)

    def distance(card: Card) -> int:
        return min((changes(card, other, names) for other in fitted), default=0)

    cards = [card for card in seen.deck if inquiry.scene.verdict(card) is not None and card not in tried]
    cards.sort(key=distance)
    if skill == "change-one":
        return [card for card in cards if distance(card) <= 1] or cards
    return cards
