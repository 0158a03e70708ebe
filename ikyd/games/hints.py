"""A hint in three stages, and the words that both games use for a test."""

from dataclasses import dataclass

from ikyd.common.bitsets import members
from ikyd.common.translation import _, ngettext, quoted
from ikyd.inference.induction.advice import Split
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.cards import Card


@dataclass(frozen=True)
class Hint:
    nudge: str
    cards: tuple[Card, ...]
    advice: str
    why: str


def rivals(seen: Hypotheses, split: Split) -> tuple[str, str]:
    """The names of a rule on each side of a split. They keep the list's order, to hide which is which."""
    one, other = sorted(next(members(side)) for side in (split.yes, split.no))
    return quoted(seen.space.rules[one].label), quoted(seen.space.rules[other].label)


def why_it_tells(seen: Hypotheses, split: Split) -> str:
    yes, no = (quoted(seen.space.rules[next(members(side))].label) for side in (split.yes, split.no))
    sides = _("{yes} says yes to it, but {no} says no.").format(yes=yes, no=no)
    least = min(split.yes.bit_count(), split.no.bit_count())
    gain = ngettext(
        "Either answer crosses out a rule.", "Either answer crosses out {n} rules or more.", least
    )
    return f"{sides} {gain.format(n=least)}"
