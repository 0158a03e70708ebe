"""The review after a game gives each move's skill, its luck, and the rules left before and after it.

A game has a set of hypotheses for each secret: one in the line game, and one for each ring in the rings.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log2
from typing import NamedTuple

from ikyd.common.feedback import NOTHING, Feedback, found, together
from ikyd.common.translation import _, and_list, ngettext, quoted
from ikyd.games.bits import card_bits
from ikyd.games.reviewed_move import Reviewed
from ikyd.games.rules_left import are_all_twins, without_twins
from ikyd.games.seats import Player
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.twins import are_twins
from ikyd.rules.cards import Card
from ikyd.rules.rule import Rule


class CountShown(NamedTuple):
    """This is one secret's count in a move's review. A game with one secret has no `ring`."""

    ring: str
    before: int
    after: int
    # The count that the table showed after the move, if twins made it higher.
    with_twins: Feedback


class Reviewer:
    """A reviewer follows a game move by move.

    With no `secrets`, as at a real table, it can say only what became of the list.
    """

    def __init__(
        self, start: Sequence[Hypotheses], secrets: Sequence[Rule] = (), rings: Sequence[str] = ()
    ) -> None:
        self.rings = tuple(rings)
        self.hypothesis_sets = tuple(start)
        # A move is weighed against these, so that its bits agree with the counts beside them.
        self.distinct_sets = tuple(map(without_twins, start))
        self.secrets = tuple(secrets)
        self.moves: list[Reviewed] = []
        self.total = sum(self._counts)
        self._known = False

    @property
    def _counts(self) -> tuple[int, ...]:
        return tuple(map(len, self.distinct_sets))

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
        *,
        was_safe: bool = False,
        is_last: bool = False,
        is_sound: bool = False,
    ) -> None:
        """Adds a move, which left the hypotheses `after`.

        A player's move also has the information `expected` of it, and the `hand` that it came from.
        """
        before = self._counts
        was_known = self._known
        if not all(before):
            expected = None
        bits_by_card: dict[Card, float] = {}
        if expected is not None:
            bits_by_card = {card: card_bits(self.distinct_sets, card) for card in hand}
        best_card = max(bits_by_card, key=bits_by_card.__getitem__, default=None)
        self.hypothesis_sets = tuple(after)
        self.distinct_sets = tuple(map(without_twins, after))
        self._known = all(count == 1 for count in self._counts) and self._are_the_secrets(after)
        self.moves.append(
            Reviewed(
                number=len(self.moves) + 1,
                seat=seat,
                kind=kind,
                cards=cards,
                went_well=went_well,
                told=told,
                counts_before=before,
                counts_after=self._counts,
                was_known=was_known,
                known=self._known,
                gained=_bits_gained(before, self._counts),
                expected=expected,
                best=bits_by_card[best_card] if best_card else None,
                best_card=best_card,
                was_safe=was_safe,
                is_last=is_last,
                is_sound=is_sound,
                table_counts=tuple(map(len, after)),
            )
        )

    def _are_the_secrets(self, after: Sequence[Hypotheses]) -> bool:
        """Says whether the first rule left in each set is that set's secret, or a twin of it."""
        return all(
            are_twins(next(iter(seen)), secret, seen.last)
            for seen, secret in zip(after, self.secrets, strict=False)
        )

    def review(self) -> "Review":
        moment = next((move for move in self.moves if move.known), None) if self._known else None
        verdict = self._settled(moment.number) if moment else self._unsettled()
        at_the_moment = self._at_the_moment() if moment else NOTHING
        return Review(
            tuple(self.moves), self.total, moment, verdict, at_the_moment, self._about_twins(), self.rings
        )

    def _settled(self, number: int) -> Feedback:
        """Says when the clues first left one rule for each secret."""
        if len(self.hypothesis_sets) > 1:
            text = _("After move {number}, each ring had one rule left.")
            known = _("That was enough to know the secrets.")
        else:
            text = _("After move {number}, only one of these rules was left.")
            known = _("That was enough to know the secret.")
        settled = found("review-settled", text, number=number)
        if not self.secrets:
            return settled
        return together(settled, found("review-first-known", known))

    def _at_the_moment(self) -> Feedback:
        has_many = len(self.hypothesis_sets) > 1
        if self.secrets and has_many:
            return found("review-known-from-here", _("From here on, the rules could be known."))
        if self.secrets:
            return found("review-known-from-here", _("From here on, the rule could be known."))
        if has_many:
            return found("review-one-from-here", _("From here on, each ring had one rule left."))
        return found("review-one-from-here", _("From here on, one rule on the list was left."))

    def _unsettled(self) -> Feedback:
        """Says why the clues never settled the secrets."""
        counts = self._counts
        has_many = len(counts) > 1
        for seen, secret in zip(self.hypothesis_sets, self.secrets, strict=False):
            if seen.space.find(secret) is None:
                text = _("The secret {rule} was not one of the rule cards on the list.")
                return found("review-off-the-list", text, rule=quoted(secret.label, len(secret.label)))
            if secret not in seen:
                text = _("An answer went against the secret, so the list could not find it.")
                return found("review-keeper-erred", text)
        if not all(counts):
            if has_many:
                text = ngettext(
                    "In {n} ring, no rule on the list fits every clue.",
                    "In {n} rings, no rule on the list fits every clue.",
                    counts.count(0),
                )
                return found("review-rings-empty", text, n=counts.count(0))
            return found("review-no-rule", _("No rule on the list fits every clue."))
        if has_many:
            unsettled = sum(count > 1 for count in counts)
            text = ngettext(
                "At the end, {n} ring still had more than one rule left.",
                "At the end, {n} rings still had more than one rule left.",
                unsettled,
            )
            return found("review-rings-unsettled", text, n=unsettled)
        text = _("The clues were not enough to be sure: {count} rules were still possible.")
        return found("review-unsettled", text, count=counts[0])

    def _about_twins(self) -> Feedback:
        """Names any twins that were left, and shows by an example why the table's counts were higher."""
        move = next((move for move in self.moves if move.table_counts != move.counts_after), None)
        if move is None:
            return NOTHING
        twins = found("review-twins", _("Twins are rules that no new clue can tell apart."))
        for seen in filter(are_all_twins, self.hypothesis_sets):
            text = _("{rules} are twins: no new clue could tell them apart.")
            twins = found("review-last-twins", text, rules=and_list([quoted(rule.label) for rule in seen]))
        text = _("Here twins count as one, so the {table} rules left after move {number} count as {here}.")
        blanks = {"table": sum(move.table_counts), "number": move.number, "here": move.after}
        return together(twins, found("review-twins-as-one", text, **blanks))


def _bits_gained(before: Sequence[int], after: Sequence[int]) -> float | None:
    if not all(after):
        return None
    return sum(log2(old / new) for old, new in zip(before, after, strict=True))


@dataclass(frozen=True)
class Review:
    """A review has a game's moves, and a verdict on the whole. `total` counts the rules at the start."""

    moves: tuple[Reviewed, ...]
    total: int
    # The move after which the rule could first have been known.
    moment: Reviewed | None
    verdict: Feedback
    at_the_moment: Feedback
    about_twins: Feedback = NOTHING
    # The names of the rings, in a game that has them.
    rings: tuple[str, ...] = ()

    def counts_of(self, move: Reviewed) -> list[CountShown]:
        """Returns a move's count for each secret."""
        shown = []
        for place, (before, after) in enumerate(zip(move.counts_before, move.counts_after, strict=True)):
            with_twins = NOTHING
            if move.table_counts and move.table_counts[place] > after:
                with_twins = found(
                    "review-with-twins", _("({count} with twins)"), count=move.table_counts[place]
                )
            shown.append(CountShown(self.rings[place] if self.rings else "", before, after, with_twins))
        return shown

    @property
    def tallies(self) -> list[tuple[Player, Feedback]]:
        """Returns a line for each player who made a good move, or missed a great test."""
        by_seat: dict[Player, list[Reviewed]] = {}
        for move in self.moves:
            if move.seat and (move.is_good or move.had_a_chance):
                by_seat.setdefault(move.seat, []).append(move)
        return [(seat, _tally(seat.name, moves)) for seat, moves in by_seat.items()]


def _tally(who: str, moves: list[Reviewed]) -> Feedback:
    good, great = sum(move.is_good for move in moves), sum(move.is_great for move in moves)
    if not good:
        text = _("{who} could have made a great test in move {number}.")
        return found("review-tally-none", text, who=who, number=moves[0].number)
    if great == good:
        text = ngettext("{who} made {n} great test.", "{who} made {n} great tests.", great)
        return found("review-tally-great", text, who=who, n=great)
    text = ngettext("{who} made {n} good move.", "{who} made {n} good moves.", good)
    tally = found("review-tally-good", text, who=who, n=good)
    if not great:
        return tally
    text = ngettext("{n} of them was a great test.", "{n} of them were great tests.", great)
    return together(tally, found("review-tally-of-them", text, who=who, n=great))
