"""Both games give hints in the same three stages, and use the same words for a test."""

from dataclasses import dataclass

from ikyd.common.bitsets import members
from ikyd.common.feedback import Feedback, found, together
from ikyd.common.translation import _, ngettext, quoted
from ikyd.inference.induction.advice import Split
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.cards import Card


@dataclass(frozen=True)
class Hint:
    """A hint has three stages: a `nudge`, then the `advice` to play some `cards`, and then the `reasons`."""

    nudge: Feedback
    cards: tuple[Card, ...]
    advice: str
    reasons: tuple[Feedback, ...]

    @property
    def why(self) -> str:
        return "\n".join(self.reasons)


def rivals(seen: Hypotheses, split: Split) -> tuple[str, str]:
    """Names a rule on each side of a split. The two keep the list's order, to hide which says yes."""
    first, second = sorted(next(members(side)) for side in (split.yes, split.no))
    return quoted(seen.space.rules[first].label), quoted(seen.space.rules[second].label)


def why_it_tells(seen: Hypotheses, split: Split) -> Feedback:
    """Explains why a card is a good test: two rules disagree on it, so either answer removes some."""
    yes_rule, no_rule = (
        quoted(seen.space.rules[next(members(side))].label) for side in (split.yes, split.no)
    )
    sides = found(
        "plan-rules-disagree", _("{yes} says yes to it, but {no} says no."), yes=yes_rule, no=no_rule
    )
    least = min(split.yes.bit_count(), split.no.bit_count())
    gain = ngettext(
        "Either answer crosses out a rule.", "Either answer crosses out {n} rules or more.", least
    )
    return together(sides, found("plan-either-answer", gain, n=least))
