"""This writer serves a lesson that starts from hypotheses."""

from contextlib import suppress
from typing import cast

from ikyd.authoring.writer import LessonWriter
from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.maker.blueprint import Blueprint, Given
from ikyd.maker.lesson_drafting import drafted_steps
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.scenes.clue_choice import teaching_clues
from ikyd.teaching.scenes.rule_lists import space_of
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps.step import Step
from ikyd.teaching.steps.tell import Tell

MOST_RULES = 2000


class RuleLessonWriter(LessonWriter):
    usual_title = _("A secret rule: {deck}")

    def __init__(self, start: Hypotheses, *, is_planned: bool = False) -> None:
        super().__init__(start.deck, start.space.rules[:MOST_RULES])
        self.start = start
        self._is_planned = is_planned

    def puzzle(self) -> dict[str, object]:
        return {"rules": self._rules()}

    def _rules(self) -> object:
        """Returns the list of rules as a lesson file has it, which may be the one word "conjunctions"."""
        space = self.start.space
        if self._is_all_conjunctions():
            return "conjunctions"
        if len(space.rules) > MOST_RULES:
            cause = _(
                "A lesson takes up to {most:,} rules, or all of a deck’s conjunctions, not {n:,} others."
            )
            raise IkydError(cause.format(most=MOST_RULES, n=len(space.rules)))
        weights = [space.weight(1 << place) for place in range(len(space.rules))]
        is_weighted = len(set(weights)) > 1
        entries: list[object] = []
        for rule, weight in zip(space.rules, weights, strict=True):
            entry = self.entry(rule)
            if is_weighted:
                keys = {"rule": entry} if isinstance(entry, str) else entry
                entry = {**keys, "weight": weight / max(weights)}
            entries.append(entry)
        return entries

    def _is_all_conjunctions(self) -> bool:
        """Says whether the rules are just those that a lesson file's "conjunctions" would stand for."""
        space = self.start.space
        if not space.is_generated:
            return False
        with suppress(IkydError):
            usual = space_of(self.deck, "conjunctions")
            is_as_large = usual.everything == space.everything
            return is_as_large and usual.texts(usual.everything) == space.texts(space.everything)
        return False

    def opening(self, text: str) -> Tell:
        return Tell(text, clues=[clue.cards[0] for clue in self.start.clues])

    def check_opening(self, bare: LessonSetup) -> None:
        scene = cast(RuleScene, bare.puzzle)
        for clue in self.start.clues:
            if clue.kind == "failed run":
                cause = _("A lesson can’t start after a failed run. Make it a step: CrossOut(run=[…])")
                raise IkydError(cause)
            scene = scene.tested(*scene.cards(clue.cards))
            if scene.remaining.clues[-1].fits != clue.fits:
                raise IkydError(_("The clue {clue} goes against the secret.").format(clue=quoted(str(clue))))

    def drafted_steps(self, bare: LessonSetup, opening: Tell) -> list[Step]:
        scene = cast(RuleScene, opening.opened(bare.puzzle))
        rules = tuple(scene.remaining.space.rules)
        if scene.secret not in rules:
            raise IkydError(
                _("The maker drafts steps only for a secret that is on the list. Give the steps.")
            )
        cards = [*(clue.cards[0] for clue in scene.remaining.clues), *teaching_clues(scene)]
        band = "7-10" if bare.is_for_young else "11-15"
        clues = tuple(map(Given, cards))
        return drafted_steps(
            Blueprint(scene.secret, rules, clues, band, bare.title, is_authors_list=not self._is_planned)
        )
