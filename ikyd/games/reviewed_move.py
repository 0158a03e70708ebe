"""The review of one move has its skill and its luck, and what we say of them."""

from dataclasses import dataclass

from ikyd.common.feedback import NOTHING, Feedback, found, together
from ikyd.common.translation import _, quoted
from ikyd.games.seats import Player
from ikyd.rules.cards import Card

# A test is great, or at least good, if it has this share of the best test's information.
_GREAT, _GOOD = 0.9, 0.6
# No test is called great or good unless it, or the best one, could be expected to tell this many bits.
_WORTHWHILE_BITS = 0.5
# Luck is worth a word if it leaves half as many rules as expected, or twice as many.
_NOTICEABLE_BITS = 1


@dataclass(frozen=True)
class Reviewed:
    """This is the review of one move. Its counts and its bits take twins as one.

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
    # Whether every rule that was left said that the move would go well.
    was_safe: bool = False
    # Whether the move emptied its player's hand, or named the secret. Such a move is not judged as a test.
    is_last: bool = False
    # Whether a hint would have advised the move, or one that is no better. Such a move is never faulted.
    is_sound: bool = False
    # The counts after the move as the table showed them, where each twin is counted.
    table_counts: tuple[int, ...] = ()

    @property
    def before(self) -> int:
        return sum(self.counts_before)

    @property
    def after(self) -> int:
        return sum(self.counts_after)

    @property
    def skill(self) -> float | None:
        """Returns a score from 0 to 1, or None if the move was no test. The best card scores 1."""
        if self.expected is None or self.best is None or self.is_last:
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
    def had_a_chance(self) -> bool:
        """Says whether the player had a great test to make."""
        return self.skill is not None and max(self.expected or 0, self.best or 0) >= _WORTHWHILE_BITS

    @property
    def is_top_test(self) -> bool:
        return (self.skill or 0) >= _GREAT

    @property
    def is_great(self) -> bool:
        return self.had_a_chance and self.is_top_test

    @property
    def had_a_choice(self) -> bool:
        """Says whether a player made the move from a known hand, with rules still to be told apart."""
        return not self.is_last and self.best is not None and max(self.counts_before) > 1

    @property
    def is_good_test(self) -> bool:
        return self.had_a_chance and (self.skill or 0) >= _GOOD

    @property
    def is_good(self) -> bool:
        """Says whether the review praises the move, as a test or as sound play."""
        return self.is_good_test or (self.is_sound and self.had_a_choice)

    @property
    def shows_skill(self) -> bool:
        """Says whether to draw the move's skill. A low bar would fault a sound move that wasn't a test."""
        return self.skill is not None and (self.is_top_test or not self.is_sound)

    @property
    def fell_short(self) -> bool:
        """Says whether the best test promised more than this move promised, and more than it then gave."""
        if self.is_sound or self.is_top_test:
            return False
        if self.skill is None or self.best is None or self.gained is None:
            return False
        return round(self.gained, 12) < self.best

    @property
    def skill_in_words(self) -> Feedback:
        if self.is_last:
            return found("review-emptied-hand", _("That emptied the hand."))
        if not self.had_a_choice:
            return NOTHING
        if self.is_good:
            return together(self._praise, self._better_card)
        if self.skill is None:
            return found("review-no-test", _("No single card in that hand could tell the rules apart."))
        if self.is_top_test:
            return found("review-weak-hand", _("No single card in that hand was a much better test."))
        return together(self._safety, self._better_card)

    @property
    def _praise(self) -> Feedback:
        if self.is_great:
            return found("review-great", _("A great test!"))
        if self.is_good_test:
            return found("review-good", _("A good test."))
        text = _("A good move.") if self.went_well else _("A good try.")
        return together(found("review-sound", text), self._safety)

    @property
    def _safety(self) -> Feedback:
        if self.was_safe and self.went_well:
            return found("review-safe", _("It was a safe choice."))
        return NOTHING

    @property
    def _better_card(self) -> Feedback:
        if not self.fell_short:
            return NOTHING
        text = _("Playing {card} could have told more.")
        return found("review-better-card", text, card=quoted(str(self.best_card)))

    @property
    def luck_in_words(self) -> Feedback:
        if self.luck is None or not self.expected or self.is_last:
            return NOTHING
        if self.luck >= _NOTICEABLE_BITS and not self.fell_short:
            return found("review-lucky", _("Lucky! It told more than expected."))
        if self.luck <= -_NOTICEABLE_BITS:
            return found("review-unlucky", _("Unlucky. It told less than expected."))
        return NOTHING

    @property
    def remark(self) -> Feedback:
        return together(self.skill_in_words, self.luck_in_words)
