"""Hypotheses are the rules that are still possible after some clues."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from itertools import islice
from typing import TYPE_CHECKING

from ikyd.common.bitsets import members
from ikyd.common.translation import _
from ikyd.inference.induction.clues import NO_RULE_LEFT
from ikyd.inference.induction.conflict import Conflict, conflict
from ikyd.inference.induction.panel import RulePanel, Tile, count_crossed_out, rule_panel, tile
from ikyd.inference.induction.sequences import Teaching, teach
from ikyd.inference.induction.survivors import Survivors
from ikyd.inference.panel import Note, PanelMode
from ikyd.inference.remaining import Remaining
from ikyd.rules.rule import GivenRule, Rule

if TYPE_CHECKING:
    import pandas as pd

    from ikyd.inference.induction.belief import Beliefs
    from ikyd.inference.induction.generality import Diagram

# The methods that need NumPy or pandas import their modules themselves, as lessons and games need neither.


class Hypotheses(Survivors, Remaining):
    """Hypotheses are an immutable set of rules. Each clue gives a new set."""

    __slots__ = ()
    template = "rules"

    def just_fallen(self, most: int) -> list[Tile]:
        fallen = self.after(max(0, len(self.clues) - 1)).alive ^ self.alive
        return [tile(self, place) for place in islice(members(fallen), most)]

    def panel(
        self, notes: Mapping[int, Note] | None = None, mode: PanelMode = "list", among: int | None = None
    ) -> RulePanel:
        if mode != "list":
            return RulePanel(self.counts, groups=(), remarks=())
        return rule_panel(self, notes)

    @property
    def effect(self) -> str:
        count = self.counts[-2] - self.count if self.clues else 0
        return count_crossed_out(count)

    @property
    def announcement(self) -> str:
        left = _("Rules left: {count}.").format(count=self.count)
        if not self.clues:
            return f"{_('No clue yet.')} {left}"
        clue = _("Clue {n}: {clue}.").format(n=len(self.clues), clue=self.clues[-1])
        return f"{clue} {left}"

    def to_frame(self) -> pd.DataFrame:
        """Returns a row for each rule: its sentence, whether it is possible, and which clue removed it."""
        from ikyd.inference.induction.frames import hypotheses_frame

        return hypotheses_frame(self)

    def best_tests(self) -> pd.DataFrame:
        """Returns a row for each card, best test first, with the survivors' votes and the expected bits."""
        from ikyd.inference.induction.frames import tests_frame

        self._warn_if_empty()
        return tests_frame(self)

    def probabilities(self, sampling: str = "weak", error: float = 0) -> pd.Series[float]:
        """Returns each survivor's probability, or if `error` is above 0 every rule's, likeliest first.

        sampling: "strong" takes each yes to be drawn from the rule's own cards, and "weak" does not.
        error: the chance that any one clue is wrong.
        """
        from ikyd.inference.induction.frames import probability_series

        return probability_series(self, sampling, error)

    def beliefs(self, sampling: str = "weak", error: float = 0) -> Beliefs:
        """Returns a picture of the likeliest rules' probabilities, clue by clue."""
        from ikyd.inference.induction.belief import beliefs

        return beliefs(self, sampling, error)

    def most_specific(self) -> list[Rule]:
        """Returns each survivor that has no more specific survivor beneath it."""
        from ikyd.inference.induction.generality import boundary

        self._warn_if_empty()
        return boundary(self, general=False)

    def most_general(self) -> list[Rule]:
        """Returns each survivor that has no more general survivor above it."""
        from ikyd.inference.induction.generality import boundary

        self._warn_if_empty()
        return boundary(self, general=True)

    def diagram(self) -> Diagram:
        """Returns a picture of the survivors, from general to specific. There must be only a few."""
        from ikyd.inference.induction.generality import diagram

        return diagram(self)

    def conflict(self) -> Conflict | None:
        """Explains why no rule is left, or returns None if one is."""
        return None if self._alive else conflict(self)

    def teach(self, secret: GivenRule, *, gentle: bool = False) -> Teaching:
        """Returns clues that leave only the secret and its twins.

        It uses as few as it can, unless it is `gentle`: then each clue removes only a few rules.
        """
        return teach(self, self.deck.rule(secret), gentle=gentle)

    def _warn_if_empty(self) -> None:
        if not self._alive:
            warnings.warn(NO_RULE_LEFT, stacklevel=3)

    def __repr__(self) -> str:
        if not self._alive:
            return f"<Hypotheses: no rule is left of {len(self._space.rules)}; .conflict() says why>"
        return f"<Hypotheses: {len(self)} of {len(self._space.rules)} rules still possible>"
