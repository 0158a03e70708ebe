"""In a puzzle about who knows what, the clues are taken as given, and the answer is whatever they leave."""

from dataclasses import dataclass
from typing import Self

from ikyd.common.errors import IkydError
from ikyd.common.feedback import Feedback, found
from ikyd.common.translation import _, quoted
from ikyd.inference.deduction.knowledge.people import what_is_seen
from ikyd.inference.deduction.suspects import Suspects
from ikyd.rules.cards import Card
from ikyd.rules.rule import GivenRule
from ikyd.teaching.scenes.scene import Blanks, Scene, SecretScene, Solved, Tracker
from ikyd.teaching.scenes.suspect_scene import SuspectScene, only_fitting, secret_among


@dataclass(frozen=True)
class KnowledgeScene(SuspectScene):
    # The card that the author says it is, if they say. It is only checked.
    expected: Card | None = None

    @classmethod
    def opening(cls, left: Suspects, secret: GivenRule) -> Self:
        """Returns a puzzle with no clue yet. The secret is "" unless its author gave one."""
        return cls(left, None if secret == "" else secret_among(left, secret))

    def with_secret(self, secret: GivenRule, *, is_listed: bool) -> Self:
        return self.opening(self.remaining.after(0), secret)

    def told(self, rule: GivenRule, text: str = "") -> Self:
        """Takes the clue as true, but refuses one that leaves nothing or goes against a given secret."""
        left = self.remaining.told(rule, text=text)
        if self.expected and (clue := left.why_not(self.expected)):
            cause = _("clue {n} goes against the “secret”.").format(n=clue.number)
            advice = _("Mend the clue, or take out the secret, which a puzzle with “sees” does not need.")
            raise IkydError(f"{cause} {clue.reason(self.expected)} {advice}")
        if not left.alive:
            raise IkydError(left.clash)
        return self.leaving(left)

    def supposing(self, rule: GivenRule, text: str) -> Suspects:
        return self.remaining.supposing(rule, text)

    def near_miss(self, kept: Suspects, claim: GivenRule) -> tuple[Card, Feedback] | None:
        """Returns the last suspect to fall that would have gone against a settled claim, with why it fell.

        `kept` are those that are left, once any supposition is made, which that suspect must fit too.
        """
        rule, holds = kept.rule(claim), kept.follows(claim)
        # Who knows what is judged only among those that are left.
        if holds is None or rule.is_of_knowledge:
            return None
        against = rule.answers(None).no if holds else rule.answers(None).yes
        for supposed in kept.clues[self.clue_count :]:
            against &= supposed.rule.answers(None).yes
        left = self.remaining
        for clue, before in reversed([*zip(left.clues, left.history, strict=False)]):
            if card := next(left.cards(against & before & clue.removes), None):
                if holds:
                    text = _("It would be false for this one, but clue {n} rules it out. {reason}")
                else:
                    text = _("It would be true for this one, but clue {n} rules it out. {reason}")
                return card, found("knowledge-near-miss", text, n=clue.number, reason=clue.reason(card))
        return None

    def why_unsuited(self, step: str, needed: type[Scene]) -> str:
        if issubclass(needed, SecretScene):
            cause = _("{step} can’t be played with “sees”. Use “tell”, “rule-out”, “follows” or “solve”.")
            return cause.format(step=quoted(step))
        return super().why_unsuited(step, needed)

    @property
    def solution(self) -> Card:
        if self.remaining.count > 1:
            cause = _("the clues so far leave {n:,}, so there is no one answer to name yet.")
            raise IkydError(cause.format(n=self.remaining.count))
        return next(iter(self.remaining))

    @property
    def solving_words(self) -> tuple[str, str]:
        if self.deck.worlds:
            return super().solving_words
        return _("Which one is it?"), _("Take the clues in order. Flip down each one that it can’t be.")

    def blanks(self, latest: Self, *, is_strict: bool) -> Blanks:
        return super().blanks(latest, is_strict=is_strict) | {
            "secret": lambda _none: quoted((latest.expected or latest.solution).name, 200)
        }

    def solved(self) -> Solved | None:
        if not self.clue_count:
            return None
        if self.remaining.count > 1:
            return Solved(None, self.summary)
        return Solved(only_fitting(self.solution, self.deck), self.summary, self.solution)

    def tracker(self, most: int) -> Tracker:
        """Returns who sees what, and the suspects to cross out, which are in a table if they make one."""
        left = self.remaining
        seeing = [[_("Who"), _("Sees")], *([one.who, what_is_seen(one, self.deck)] for one in left.sights)]
        table = left.panel().table
        if table is None:
            usual = super().tracker(most)
            return usual._replace(grids=[seeing, *usual.grids], staircase=None)
        rows = [["", *(group.look for group in table.across.groups)]]
        for look, boxes in table.rows:
            rows.append([look, *(card.name if card else "" for card in boxes)])
        return Tracker(grids=[seeing, rows])
