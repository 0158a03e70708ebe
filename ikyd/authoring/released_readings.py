"""This module remakes a program's values on their table as the releases read it.

Work that was done with a release is known by those cards and rule cards, and is found again through them.
"""

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.files.decks import as_released
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.spaces import Space, listed_space
from ikyd.rules.cards import Card


def released_hypotheses(seen: Hypotheses) -> Hypotheses:
    """Returns the same list and clues on the releases' reading, or raises an IkydError if that can't be."""
    space, deck = seen.space, as_released(seen.deck)
    if deck is seen.deck:
        return seen
    if space.is_generated:
        raise IkydError(_("These rules can’t be listed again."))
    weights = [space.weight(1 << place) for place in range(len(space.rules))]
    is_even = len(set(weights)) == 1
    if is_even and [*space.rules] == [*seen.deck.rules]:
        released = Hypotheses.of(listed_space(deck, None))
    else:
        rules = [deck.rule(rule.text) for rule in space.rules]
        released = Hypotheses.of(Space(deck, rules, None if is_even else weights))
    names = {card.name for card in deck}

    def own(card: Card) -> str | Card:
        # A name may have lost its footnote since.
        is_respelled = card.name not in names and len(deck) == len(seen.deck)
        return deck.cards[card.index] if is_respelled else card.name

    for clue in seen.clues:
        cards = [*map(own, clue.cards)]
        released = released.yes(cards[0]) if clue.fits else released.failed_run(*cards)
    return released
