"""This module holds what every kind of suspects shares, whether they are listed or only counted."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from ikyd.common.errors import IkydError
from ikyd.common.feedback import Feedback, found, together
from ikyd.common.translation import _, and_list, ngettext, quoted
from ikyd.inference.deduction.statements import WordedClue
from ikyd.inference.remaining import AnyClue, Remaining


class Told(Remaining):
    """These are whatever remains after statements about the secret. Each kind has its own rules."""

    @property
    @abstractmethod
    def clues(self) -> Sequence[WordedClue[Any]]:
        """Returns its statements in order."""

    @property
    @abstractmethod
    def has_worlds(self) -> bool:
        """Says whether its members are worlds, whose facts are written on them, and not cards."""

    @abstractmethod
    def rule(self, given: Any) -> Any:
        """Reads a rule of its own kind, whose `fits` judges any of its members."""

    @abstractmethod
    def told(self, rule: Any, holds: bool = True, *, text: str = "") -> "Told":
        """Returns what is left once a rule is known to be true, or false."""

    @abstractmethod
    def why_not(self, member: Any, /) -> WordedClue[Any] | None:
        """Returns the clue that removed a member, or None if none did."""

    @abstractmethod
    def follows(self, rule: Any) -> bool | None:
        """Returns True if a rule is true of all that is left, False if it is false of all, or else None."""

    @abstractmethod
    def because(self, rule: Any) -> Sequence[WordedClue[Any]] | None:
        """Returns a smallest set of clues that settles a rule, or None if it is not settled."""

    @abstractmethod
    def conflict(self) -> Sequence[AnyClue] | None:
        """Returns a smallest set of clues that can't all be true, or None if something is left."""

    @property
    def effect(self) -> Feedback:
        count = self.counts[-2] - self.count if self.clues else 0
        if not count:
            return found("deduce-rules-out-nothing", _("This clue rules out nothing."))
        if self.has_worlds:
            text = ngettext("This clue rules out {n:,} world.", "This clue rules out {n:,} worlds.", count)
        else:
            text = ngettext("This clue rules out {n:,} card.", "This clue rules out {n:,} cards.", count)
        return found("deduce-rules-out", text, n=count)

    @property
    def announcement(self) -> str:
        left = _("Left: {count}.").format(count=self.count)
        return f"{self.clues[-1]} {left}" if self.clues else left

    @property
    def clash(self) -> Feedback:
        """Says which clues can't be true together, and quotes each. It is meant for when nothing is left."""
        clues = self.conflict() or []
        text = ngettext(
            "Nothing is left: {clues} can’t be true.",
            "Nothing is left: {clues} can’t be true together.",
            len(clues),
        )
        quotations = [
            found("deduce-quotation", "({n}) {clue}", n=clue.number, clue=str(clue)) for clue in clues
        ]
        return together(found("deduce-clues-clash", text, clues=clue_numbers(clues)), *quotations)


def checked_holds(holds: object) -> bool:
    """Returns the `holds` that a user gave with a clue, and refuses anything but True and False."""
    if holds not in (True, False):
        cause = _("holds: give True or False, not {value}.").format(value=quoted(repr(holds)))
        advice = _("For several clues, chain the calls: .told(first).told(second)")
        raise IkydError(f"{cause} {advice}")
    return bool(holds)


def clue_numbers(clues: Sequence[AnyClue]) -> str:
    numbers = and_list([str(clue.number) for clue in clues])
    return ngettext("clue {numbers}", "clues {numbers}", len(clues)).format(numbers=numbers)
