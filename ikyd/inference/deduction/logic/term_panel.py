"""These are what the rings show of an argument of all, some and none: premises, regions and marks."""

from dataclasses import dataclass
from typing import NamedTuple

from ikyd.common.bitsets import members
from ikyd.common.translation import _
from ikyd.inference.deduction.statements import WordedClue
from ikyd.inference.panel import Note, Panel
from ikyd.rules.human_language import language
from ikyd.rules.logic.terms import Categorical, Kind, Side, Term


@dataclass(frozen=True, repr=False)
class TermPremise(WordedClue[Categorical]):
    @property
    def claim(self) -> Categorical:
        """Returns what it says is true, which is the denial of its rule if that does not hold."""
        return self.rule if self.holds else self.rule.denial

    @property
    def our_words(self) -> str:
        return self.rule.text if self.holds else _("This is false: {text}").format(text=self.rule.text)

    def reason(self, kind: Kind) -> str:
        if self.claim.fits(kind):
            text = _("Premise {n} does not rule out {thing}.")
            return text.format(n=self.number, thing=language().kind_words(kind.sides))
        fact = language().there_is(self.claim.region, exists=False)
        return _("By premise {n}, {fact}.").format(n=self.number, fact=fact)


class KindRegion(NamedTuple):
    """This is one region of the rings. If it is shaded, it has the first premise that shaded it."""

    kind: Kind
    clue: TermPremise | None
    note: Note | None = None

    @property
    def words(self) -> str:
        return language().kind_words(self.kind.sides)

    @property
    def reason(self) -> str:
        return self.clue.reason(self.kind) if self.clue else ""


class TermMark(NamedTuple):
    """A mark is a thing that must exist. With no `clues`, it is there by existential import."""

    clues: tuple[TermPremise, ...]
    who: str
    # What is said of it, and the bitset of the unshaded kinds that it could be. That is 0 in a clash.
    sides: tuple[Side, ...]
    kinds: int

    @property
    def places(self) -> list[int]:
        return [*members(self.kinds)]

    @property
    def words(self) -> str:
        """Returns a clause such as "there is a cat that is not a pet", or "Socrates is a man"."""
        if self.who:
            return language().term_clause(self.sides, self.who)
        return language().there_is(self.sides, exists=True)


@dataclass(frozen=True)
class TermPanel(Panel):
    """It has a region for each kind, in order of place, unless there are too many terms for the rings."""

    terms: tuple[Term, ...]
    regions: tuple[KindRegion, ...]
    marks: tuple[TermMark, ...]
