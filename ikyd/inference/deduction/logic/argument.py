"""This module holds what an argument of letters shares with one of all, some and none."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, Self

from ikyd.common.errors import IkydError
from ikyd.common.feedback import Feedback, found
from ikyd.common.translation import _, and_list, ngettext
from ikyd.inference.deduction.statements import WordedClue
from ikyd.inference.deduction.told import Told
from ikyd.rules.cards import NAME, Card, Column, Face
from ikyd.rules.deck import Deck
from ikyd.rules.logic.form import ArgumentForm

if TYPE_CHECKING:
    import pandas as pd


class Argument(Told):
    """An argument's clues are its premises. They are taken as given, and so may clash and leave nothing."""

    # The author's own wording of the conclusion, if they gave any.
    conclusion_text: str
    # Each letter that has been given English, with that English.
    meanings: tuple[tuple[str, str], ...]

    @property
    def key(self) -> dict[str, str]:
        return dict(self.meanings)

    @property
    @abstractmethod
    def conclusion(self) -> Any:
        """Returns its conclusion, which is a rule of its own kind, or None if it has none."""

    @abstractmethod
    def concluding(self, conclusion: Any, *, text: str = "") -> Self:
        """Returns the argument from the same premises to another conclusion."""

    @abstractmethod
    def counterexample(self) -> Any:
        """Returns a world in which the premises are true and the conclusion false, or None if none is."""

    @property
    @abstractmethod
    def counterexamples(self) -> "pd.DataFrame":
        """Returns a row for each counterexample. It has none if the argument is valid."""

    @abstractmethod
    def needed_premises(self) -> Sequence[WordedClue[Any]]:
        """Returns a smallest set of a valid argument's premises from which its conclusion follows."""

    @property
    @abstractmethod
    def form(self) -> ArgumentForm:
        """Returns the argument as a lesson file would write it."""

    @abstractmethod
    def to_frame(self) -> "pd.DataFrame":
        """Returns a row for each member that it began with."""

    @property
    def is_valid(self) -> bool:
        """Says whether the conclusion follows. It does if the premises clash, as no world then refutes it."""
        return self.counterexample() is None

    @property
    def verdict(self) -> tuple[str, str]:
        """Returns a sentence that says whether it is valid, and one that says why."""
        if not self.is_valid:
            return _("The argument is invalid."), self._why_invalid
        valid = _("The argument is valid.")
        if self.conflict():
            why = _("A counterexample would have to make every premise true, so there can’t be one.")
            return valid, f"{self.clash} {why}"
        return valid, self._why_valid

    @property
    def _why_valid(self) -> str:
        return _("The conclusion is true in every case in which the premises are all true.")

    @property
    def _why_invalid(self) -> str:
        return _("There is a counterexample: a case with every premise true and the conclusion false.")

    @property
    def clash(self) -> Feedback:
        """Says which premises can't be true together. It is meant for when nothing is left."""
        numbers = [str(clue.number) for clue in self.conflict() or []]
        text = ngettext(
            "Premise {clues} clashes with itself: it can’t be true.",
            "Premises {clues} clash: they can’t be true together.",
            len(numbers),
        )
        return found("deduce-clues-clash", text, clues=and_list(numbers))

    @property
    def has_worlds(self) -> bool:
        return True

    @property
    def deck(self) -> Deck:
        return _blank_deck()

    def checked_conclusion(self) -> Any:
        """Returns the conclusion, or raises an IkydError if there is none."""
        if self.conclusion is None:
            raise IkydError(_("There is no conclusion, so there is nothing to be valid or invalid."))
        return self.conclusion


@cache
def _blank_deck() -> Deck:
    """Returns a deck with nothing to say, since an argument speaks of no cards."""
    return Deck("logic", list[Column](), [Card(0, "∴", {NAME: "∴"}, Face("∴"))])
