"""Someone who sees only some columns of the secret card can't tell apart the cards that agree in those."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from ikyd.common.bitsets import Answers, bitset_of, members
from ikyd.common.giving_way import give_way
from ikyd.common.remembered import remembered
from ikyd.rules.cards import Card, Value, folded


@dataclass(frozen=True)
class Sight:
    """A sight is a person, and the columns that they see of the secret, which is one of the deck's cards."""

    who: str
    columns: tuple[str, ...]
    # The bitset of the suspects before any clue.
    start: int = field(repr=False)
    cards: Sequence[Card] = field(compare=False, repr=False)

    @remembered
    def looks(self) -> list[int]:
        """Returns a number for each card. Cards that look the same to this person share one."""
        numbers: dict[tuple[Value | None, ...], int] = {}
        looks = []
        for card in self.cards:
            cells = map(card.cells.__getitem__, self.columns)
            seen = tuple([folded(cell) if isinstance(cell, str) else cell for cell in cells])
            looks.append(numbers.setdefault(seen, len(numbers)))
        return looks

    def like_any(self, some: int) -> int:
        """Returns the bitset of the cards that look the same as any of these."""
        give_way()
        seen = {*map(self.looks.__getitem__, members(some))}
        return bitset_of(map(seen.__contains__, self.looks))

    def lone(self, some: int) -> int:
        """Returns the bitset of those of these cards that look like no other of them."""
        give_way()
        counts = Counter(map(self.looks.__getitem__, members(some)))
        single = {look for look, count in counts.items() if count == 1}
        return some & bitset_of(map(single.__contains__, self.looks))

    @remembered
    def plain_at_once(self) -> int:
        """Returns the bitset of the suspects that this person would know with no clue at all."""
        return self.lone(self.start)


@dataclass(frozen=True)
class Outlook:
    """An outlook is what a person can tell at one moment. It has no answer for a card that is out by then."""

    sight: Sight
    # The bitset of the suspects that are left.
    among: int = field(default=0, repr=False)
    # The suspects of which some claim is true, and those of which it is false.
    claim: Answers = field(default=Answers(0, 0), repr=False)

    @remembered
    def knows_which(self) -> Answers:
        lone = self.sight.lone(self.among)
        return Answers(lone, self.among ^ lone)

    @remembered
    def knows_that(self) -> Answers:
        """Returns where the claim is true of every look-alike, and where it is false of some."""
        return Answers(self.among ^ self._beside(~self.claim.yes), self._beside(self.claim.no))

    @remembered
    def knows_whether(self) -> Answers:
        """Returns where the look-alikes agree about the claim, and where two of them disagree."""
        yes, no = self.claim
        unsure = self._beside(~yes) & self._beside(~no)
        if not self.among & ~(yes | no):
            return Answers(self.among ^ unsure, unsure)
        return Answers(self.among ^ unsure, self._beside(yes) & self._beside(no))

    def _beside(self, some: int) -> int:
        """Returns the suspects that look the same as any of these that is left."""
        return self.among & self.sight.like_any(self.among & some)

    def witness(self, card: Card, claim_is: bool | None) -> Card | None:
        """Returns another suspect that looks like this one, and of which the claim has this answer."""
        places = self._first_two.get((self.sight.looks[card.index], claim_is), [])
        return next((self.sight.cards[place] for place in places if place != card.index), None)

    @remembered
    def _first_two(self) -> dict[tuple[int, bool | None], list[int]]:
        """Returns the first two suspects for each look and answer, so that no reason needs a search."""
        firsts: dict[tuple[int, bool | None], list[int]] = {}
        for place in members(self.among):
            places = firsts.setdefault((self.sight.looks[place], self.claim.of(place)), [])
            if len(places) < 2:
                places.append(place)
        return firsts
