"""The review after a game gives each move's skill, its luck, and the rules left before and after it.

A game has a set of hypotheses for each secret: one in the line game, and one for each ring in the rings.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log2

from ikyd.common.translation import _, ngettext, quoted
from ikyd.games.seats import Player
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.twin_groups import twin_groups
from ikyd.inference.induction.twins import are_twins
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule

# A test is great, or at least good, if it has this share of the best test's information.
_GREAT, _GOOD = 0.9, 0.6
# Luck is worth a word if it leaves half as many rules as expected, or twice as many.
_NOTICEABLE_BITS = 1


def expected_bits(seen: Hypotheses, outcomes: Iterable[tuple[float, int]]) -> float:
    """Returns the information to expect from a move.

    Each outcome is a pair: its weight, counted in rules, and the bitset of the rules that it would leave.
    """
    total = len(seen)
    bits = sum(weight / total * log2(total / left.bit_count()) for weight, left in outcomes if weight)
    return round(bits, 12)


def verdict_bits(seen: Hypotheses, yes: int, no: int) -> float:
    """Returns the bits to expect from a yes or a no. A rule that can't say is a fair coin, and stays."""
    yes, no = yes & seen.alive, no & seen.alive
    unknown = seen.alive ^ yes ^ no
    sides = [(side.bit_count() + unknown.bit_count() / 2, side | unknown) for side in (yes, no)]
    return expected_bits(seen, sides)


def card_bits(hypothesis_sets: Sequence[Hypotheses], card: Card) -> float:
    """Returns the information to expect from playing a card next, summed over the secrets."""
    return sum(verdict_bits(seen, *seen.space.votes(card, seen.last)) for seen in hypothesis_sets)


@dataclass(frozen=True)
class Reviewed:
    """This is the review of one move. Its counts take twins as one.

    The Keeper's clues have no seat, skill or luck.
    """

    number: int
    seat: Player | None
    kind: str
    cards: tuple[Card, ...]
    went_well: bool
    told: str
    # How many rules were left for each secret.
    counts_before: tuple[int, ...]
    counts_after: tuple[int, ...]
    # Whether the clues had settled every secret, before the move and after it.
    was_known: bool
    known: bool
    # The bits of information that the move gave. It is None once no rule is left.
    gained: float | None
    # The bits to be expected from the move, and from the best card of the hand.
    expected: float | None = None
    best: float | None = None
    best_card: Card | None = None

    @property
    def before(self) -> int:
        return sum(self.counts_before)

    @property
    def after(self) -> int:
        return sum(self.counts_after)

    @property
    def skill(self) -> float | None:
        """Returns a score from 0 to 1, or None if nothing could be learned. The best card scores 1."""
        if self.expected is None or self.best is None:
            return None
        if not self.expected and not self.best:
            return None
        return self.expected / max(self.expected, self.best)

    @property
    def luck(self) -> float | None:
        """Returns how many more bits the move gave than were expected of it."""
        if self.gained is None or self.expected is None:
            return None
        return self.gained - self.expected

    @property
    def is_top_test(self) -> bool:
        return (self.skill or 0) >= _GREAT

    @property
    def skill_in_words(self) -> str:
        if self.best is None or self.was_known:
            return ""
        if self.skill is None:
            return _("Nothing in that hand could tell the rules apart.")
        if self.is_top_test:
            return _("A great test!")
        text = _("Playing {card} could have told more.")
        if self.skill >= _GOOD:
            text = _("A good test.") + " " + text
        elif not self.skill and self.went_well:
            text = _("A safe move.") + " " + text
        return text.format(card=quoted(str(self.best_card)))

    @property
    def luck_in_words(self) -> str:
        if self.luck is None or not self.expected or abs(self.luck) < _NOTICEABLE_BITS:
            return ""
        if self.luck > 0:
            return _("Lucky! It told more than expected.")
        return _("Unlucky. It told less than expected.")


class Reviewer:
    """A reviewer follows a game move by move.

    With no `secrets`, as at a real table, it believes the last rule that is left.
    """

    def __init__(self, start: Sequence[Hypotheses], secrets: Sequence[Rule] = ()) -> None:
        self.hypothesis_sets = tuple(start)
        self.secrets = tuple(secrets)
        self.moves: list[Reviewed] = []
        self.lefts = tuple(len(twin_groups(seen)) for seen in start)
        self.total = sum(self.lefts)
        self._known = False
        self._has_twins = False

    def add(
        self,
        after: Sequence[Hypotheses],
        seat: Player | None,
        kind: str,
        cards: tuple[Card, ...],
        went_well: bool,
        told: str,
        expected: float | None = None,
        hand: Sequence[Card] = (),
    ) -> None:
        """Adds a move, which left the hypotheses `after`.

        A player's move also has the information `expected` of it, and the `hand` that it came from.
        """
        lefts = tuple(len(twin_groups(seen)) for seen in after)
        known = all(left == 1 for left in lefts) and self._are_the_secrets(after)
        if sum(lefts) < sum(map(len, after)):
            self._has_twins = True
        if not all(seen.alive for seen in self.hypothesis_sets):
            expected = None
        bits_by_card: dict[Card, float] = {}
        if expected is not None:
            bits_by_card = {card: card_bits(self.hypothesis_sets, card) for card in hand}
        best_card = max(bits_by_card, key=bits_by_card.__getitem__, default=None)
        self.moves.append(
            Reviewed(
                number=len(self.moves) + 1,
                seat=seat,
                kind=kind,
                cards=cards,
                went_well=went_well,
                told=told,
                counts_before=self.lefts,
                counts_after=lefts,
                was_known=self._known,
                known=known,
                gained=self._bits_gained(after),
                expected=expected,
                best=bits_by_card[best_card] if best_card else None,
                best_card=best_card,
            )
        )
        self.hypothesis_sets = tuple(after)
        self.lefts = lefts
        self._known = known

    def _are_the_secrets(self, after: Sequence[Hypotheses]) -> bool:
        """Says whether the first rule left in each set is that set's secret, or a twin of it."""
        return all(
            are_twins(next(iter(seen)), secret, seen.last)
            for seen, secret in zip(after, self.secrets, strict=False)
        )

    def _bits_gained(self, after: Sequence[Hypotheses]) -> float | None:
        if not all(seen.alive for seen in after):
            return None
        return sum(log2(len(old) / len(new)) for old, new in zip(self.hypothesis_sets, after, strict=True))

    def review(self) -> "Review":
        moment = None
        if self._known:
            moment = next((move for move in self.moves if move.known), None)
        return Review(tuple(self.moves), self.total, moment, self._verdict(moment), self._has_twins)

    def _verdict(self, moment: Reviewed | None) -> str:
        """Says when the secrets could first be known, or why the clues never settled them."""
        if moment:
            return ngettext(
                "After move {number}, only one of these rules was left. It could first be known then.",
                "After move {number}, each ring had one rule left. They could first be known then.",
                len(self.hypothesis_sets),
            ).format(number=moment.number)
        for seen, secret in zip(self.hypothesis_sets, self.secrets, strict=False):
            if secret not in seen.space.rules:
                return _("The secret was not one of the rule cards, so the list could not find it.")
            if secret not in seen:
                return _("One of the answers went against the secret, so the list could not find it.")
        if not all(seen.alive for seen in self.hypothesis_sets):
            return _("No rule on the list fits every clue.")
        if len(self.lefts) > 1:
            unsettled = sum(left > 1 for left in self.lefts)
            text = ngettext(
                "The clues left {n} ring unsettled.", "The clues left {n} rings unsettled.", unsettled
            )
            return text.format(n=unsettled)
        text = _("The clues did not settle it: {count} rules were still possible.")
        return text.format(count=self.lefts[0])


@dataclass(frozen=True)
class Review:
    """A review has a game's moves, and a verdict on the whole. `total` counts the rules at the start."""

    moves: tuple[Reviewed, ...]
    total: int
    # The move after which the rule could first have been known.
    moment: Reviewed | None
    verdict: str
    has_twins: bool

    @property
    def tallies(self) -> list[tuple[Player, str]]:
        """Returns a sentence for each player who had a chance to make a test."""
        tests: dict[Player, list[Reviewed]] = {}
        for move in self.moves:
            if move.seat and move.skill is not None:
                tests.setdefault(move.seat, []).append(move)
        return [(seat, _tally(seat, moves)) for seat, moves in tests.items()]


def _tally(seat: Player, moves: list[Reviewed]) -> str:
    top = sum(move.is_top_test for move in moves)
    text = ngettext(
        "{who} made {top} great test out of {all}.", "{who} made {top} great tests out of {all}.", top
    )
    return text.format(who=seat.name, top=top, all=len(moves))
