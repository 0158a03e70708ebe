"""This module finds where an argument of all, some and none may be invalid only as we have read its terms."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import combinations

from ikyd.common.errors import IkydError
from ikyd.common.remembered import remembered
from ikyd.common.translation import _
from ikyd.inference.deduction.logic.mergers import Merger, deciding_mergers
from ikyd.inference.deduction.logic.small_worlds import Demands
from ikyd.rules.human_language import language
from ikyd.rules.logic.terms import Categorical, Resemblance, Side, Term


@dataclass(frozen=True)
class TermDoubts:
    """These are the doubts about an argument that is invalid as it was read, or that has no conclusion."""

    terms: tuple[Term, ...]
    premises: tuple[Categorical, ...]
    conclusion: Categorical | None
    # The conclusions that were drawn from these premises before. A term that they repeat is no loose end.
    earlier: tuple[Categorical, ...]
    # What the premises ask of a world.
    demands: Demands

    @property
    def remarks(self) -> list[str]:
        """Returns a sentence for each pair of terms that may have been meant as one."""
        if self.conclusion and not self._lone_terms:
            return []
        remarks = [*map(self._remark, self._mergers)] or [likeness.remark for likeness in self._likenesses]
        return [*dict.fromkeys(remarks)]

    def check_likenesses(self) -> None:
        """Raises an IkydError if it is invalid only because terms that look related were not taken so."""
        if not self._likenesses:
            return
        # Some may be false alarms that clash with the premises, so each is tried alone too.
        for some in [*([one] for one in self._likenesses), self._likenesses]:
            if self._is_valid_with(some):
                raise _hangs_on_its_reading([one.remark for one in some if one.empty or one.facts][:3])

    def check_mergers(self) -> None:
        """Raises an IkydError if its verdict hangs on one thing being said in two like ways."""
        together = [{*sentence.terms} for sentence in self._sentences]
        for merger in self._mergers:
            pair = {self.terms[merger.one], self.terms[merger.other]}
            # Two nouns that share a word, such as "red apples" and "green apples", mostly do differ.
            if merger.likeness < 1 or pair in together or all(term.one for term in pair):
                return
        if self._mergers:
            raise _hangs_on_its_reading(self.remarks)

    @property
    def _sentences(self) -> list[Categorical]:
        return [*self.premises, *filter(None, [self.conclusion])]

    @remembered
    def _likenesses(self) -> Sequence[Resemblance]:
        return language().likenesses(self.premises, self.conclusion)

    @property
    def _lone_terms(self) -> set[Term]:
        """Returns the terms in words that only one sentence has. Another may have one in other words."""
        uses = Counter(term for sentence in (*self._sentences, *self.earlier) for term in sentence.terms)
        return {term for term, count in uses.items() if count == 1 and not term.letter}

    def _would_be_valid(self, demands: Demands) -> bool:
        """Says whether the conclusion would follow from these demands, and not just because they clash."""
        if self.conclusion is None:
            return False
        return demands.can_be_met and not demands.given(self.conclusion.denial).can_be_met

    def _is_valid_with(self, likenesses: Iterable[Resemblance]) -> bool:
        demands = self.demands
        for likeness in likenesses:
            demands = reduce(Demands.without, likeness.empty, demands)
            demands = reduce(Demands.given, likeness.facts, demands)
        return self._would_be_valid(demands)

    @remembered
    def _mergers(self) -> list[Merger]:
        """Returns the likeliest pairs of terms that would make it valid, as the same or as opposites."""
        if not (self.conclusion and self.premises):
            return []
        lone, demands = self._lone_terms, self.demands
        mergers = [
            Merger(language().phrase_likeness(one.name, other.name, is_opposite=flips), at, to, flips)
            for (at, one), (to, other) in combinations(enumerate(self.terms), 2)
            if lone & {one, other} and not (one.letter or other.letter)
            for flips in (False, True)
        ]

        def is_valid_in(kinds: int) -> bool:
            return self._would_be_valid(replace(demands, allowed=demands.allowed & kinds))

        return deciding_mergers(mergers, [demands.within([Side(term)]) for term in self.terms], is_valid_in)

    def _remark(self, merger: Merger) -> str:
        one, other = self.terms[merger.one], self.terms[merger.other]
        # A term that has the other for its noun, as "black cats" has "cats", has a better remark.
        if one.one and other.one:
            for likeness in self._likenesses:
                if {side.term for region in likeness.empty for side in region} == {one, other}:
                    return likeness.remark
        return language().unrelated_remark(one, other, is_opposite=merger.is_opposite)


def _hangs_on_its_reading(remarks: Iterable[str]) -> IkydError:
    return IkydError(" ".join([_("Whether this follows depends on how it is read."), *remarks]))
