"""The review after a game: for each move, the rules before and after, its skill, and its luck.

A game has one secret for each set of hypotheses: one in the line game, and one a ring.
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

# A test with this share of the best one's information is as good, or at least good.
_AS_GOOD, _GOOD = 0.9, 0.6
# Luck is worth a word if it leaves half as many rules as expected, or twice as many.
_NOTICEABLE_BITS = 1


def expected_bits(seen: Hypotheses, outcomes: Iterable[tuple[float, int]]) -> float:
    """The information to expect, from each outcome's weight in rules and the rules that it would leave."""
    total = len(seen)
    bits = sum(weight / total * log2(total / left.bit_count()) for weight, left in outcomes if weight)
    return round(bits, 12)


def verdict_bits(seen: Hypotheses, yes: int, no: int) -> float:
    """The information to expect from a yes or a no. A rule that can't say is a fair coin, and stays."""
    yes, no = yes & seen.alive, no & seen.alive
    unknown = seen.alive ^ yes ^ no
    sides = [(side.bit_count() + unknown.bit_count() / 2, side | unknown) for side in (yes, no)]
    return expected_bits(seen, sides)


def card_bits(hypothesis_sets: Sequence[Hypotheses], card: Card) -> float:
    return sum(verdict_bits(seen, *seen.space.votes(card, seen.last)) for seen in hypothesis_sets)


@dataclass(frozen=True)
class Reviewed:
    """One move. Its counts take twins as one. The Keeper's clues have no seat, skill or luck."""

    number: int
    seat: Player | None
    kind: str
    cards: tuple[Card, ...]
    went_well: bool
    told: str
    # For each secret.
    lefts_before: tuple[int, ...]
    lefts_after: tuple[int, ...]
    # Whether the clues had settled every secret, before the move and after it.
    was_known: bool
    known: bool
    # None once no rule is left.
    gained: float | None
    expected: float | None = None
    best: float | None = None
    best_card: Card | None = None

    @property
    def before(self) -> int:
        return sum(self.lefts_before)

    @property
    def after(self) -> int:
        return sum(self.lefts_after)

    @property
    def skill(self) -> float | None:
        """From 0 to 1, which is as good as the best card. None if there was nothing to learn."""
        if self.expected is None or self.best is None or not (self.expected or self.best):
            return None
        return self.expected / max(self.expected, self.best)

    @property
    def luck(self) -> float | None:
        return None if self.gained is None or self.expected is None else self.gained - self.expected

    @property
    def is_top_test(self) -> bool:
        return (self.skill or 0) >= _AS_GOOD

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
        return (
            _("Lucky! It told more than expected.")
            if self.luck > 0
            else _("Unlucky. It told less than expected.")
        )


class Reviewer:
    """Follows a game move by move. With no `secrets`, as at a real table, the last rule left is believed."""

    def __init__(self, start: Sequence[Hypotheses], secrets: Sequence[Rule] = ()) -> None:
        self.hypothesis_sets, self.secrets = tuple(start), tuple(secrets)
        self.moves: list[Reviewed] = []
        self.lefts = tuple(len(twin_groups(seen)) for seen in start)
        self.total = sum(self.lefts)
        self._known = self._has_twins = False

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
        """Adds a move. A player's has the information `expected` of it, and the `hand` that it came from."""
        groups = [twin_groups(seen) for seen in after]
        known = all(len(one) == 1 for one in groups) and all(
            are_twins(next(iter(seen)), secret, seen.last)
            for seen, secret in zip(after, self.secrets, strict=False)
        )
        gained = None
        if all(seen.alive for seen in after):
            gained = sum(
                log2(len(old) / len(new)) for old, new in zip(self.hypothesis_sets, after, strict=True)
            )
        if not all(seen.alive for seen in self.hypothesis_sets):
            expected = None
        bits = {card: card_bits(self.hypothesis_sets, card) for card in hand} if expected is not None else {}
        best = max(bits, key=bits.__getitem__, default=None)
        lefts = tuple(map(len, groups))
        self._has_twins |= sum(lefts) < sum(map(len, after))
        self.moves.append(
            Reviewed(
                number=len(self.moves) + 1,
                seat=seat,
                kind=kind,
                cards=cards,
                went_well=went_well,
                told=told,
                lefts_before=self.lefts,
                lefts_after=lefts,
                was_known=self._known,
                known=known,
                gained=gained,
                expected=expected,
                best=bits[best] if best else None,
                best_card=best,
            )
        )
        self.hypothesis_sets, self.lefts, self._known = tuple(after), lefts, known

    def review(self) -> "Review":
        moment = next((move for move in self.moves if move.known), None) if self._known else None
        return Review(tuple(self.moves), self.total, moment, self._verdict(moment), self._has_twins)

    def _verdict(self, moment: Reviewed | None) -> str:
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
    moves: tuple[Reviewed, ...]
    total: int
    # The move after which the rule could first have been known.
    moment: Reviewed | None
    verdict: str
    has_twins: bool

    @property
    def tallies(self) -> list[tuple[Player, str]]:
        """A sentence for each player who had a chance to make a test."""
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
