"""One sound way through a conjecture, for its key."""

from itertools import islice

from ikyd.inference.induction.advice import telling_test
from ikyd.inference.induction.twins import can_refute
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule
from ikyd.teaching.conjecture.inquiry import Inquiry, changes, features, fewest_changes
from ikyd.teaching.conjecture.skills import Skill
from ikyd.teaching.scenes.moves import Choices

_RIVALS, _MOST_TESTS = 3, 12


def model_acts(start: Inquiry, skill: Skill | None, looked_for: Rule | None) -> Choices:
    """It thinks of the secret and a few rivals, and tests until they have fallen."""
    secret, seen, done, acts = start.scene.secret, start.scene.remaining, start, list[str]()

    def do(kind: str, about: Rule | Card) -> None:
        nonlocal done
        acts.append(f"{kind}:{about.text if isinstance(about, Rule) else about.name}")
        done = done.after(acts[-1])

    def test(card: Card) -> None:
        says = {rule.fits(card, done.scene.remaining.last) for rule in done.own}
        do("yes" if says == {True} else "no" if says == {False} else "unsure", card)

    def judged() -> list[Card]:
        """The cards that the Keeper can judge, with those that change least first."""
        fitted = [clue.cards[0] for clue in done.scene.remaining.clues if clue.fits]
        tried = {clue.cards[0] for clue in done.scene.remaining.clues if len(clue.cards) == 1}
        cards = [card for card in seen.deck if done.scene.verdict(card) is not None and card not in tried]
        names = features(seen.deck)
        cards.sort(key=lambda card: min((changes(card, other, names) for other in fitted), default=0))
        near = [
            card
            for card in cards
            if skill == "change-one" and (fewest_changes(card, done.scene.remaining) or 0) <= 1
        ]
        return near or cards

    do("add", secret)
    for rule in islice(seen, 50):
        if len(done.rules) <= _RIVALS and all(can_refute(own, rule, seen.last) for own in done.rules):
            do("add", rule)
    if card := looked_for and next((one for one in judged() if looked_for.fits(one, seen.last)), None):
        test(card)
    while len(done.tests) < _MOST_TESTS and (best := telling_test(done.own, judged())):
        test(best.card)
    if not done.tests and (refused := [card for card in judged() if done.scene.verdict(card) is False]):
        test(refused[0])
    do("announce", secret)
    return tuple(acts)
