"""This writer serves a lesson that starts from suspects."""

from functools import partial
from typing import cast

from ikyd.authoring.writer import LessonWriter
from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.inference.deduction.deductions import question_bits
from ikyd.inference.deduction.lineup import MOST_SUSPECTS
from ikyd.inference.deduction.statements import Statement
from ikyd.inference.deduction.suspects import Suspects
from ikyd.rules.simple_tests import simple_tests
from ikyd.rules.syntax import Not, spelled
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.scenes.card_scene import CardScene
from ikyd.teaching.scenes.rule_lists import Worded
from ikyd.teaching.steps.rule_out import RuleOut
from ikyd.teaching.steps.solve import Solve
from ikyd.teaching.steps.step import Step
from ikyd.teaching.steps.tell import Tell


def _as_given(clue: Statement) -> Worded:
    """Returns a clue for a puzzle that takes each as true, where a "no" has to be part of the clue itself."""
    if clue.holds:
        return Worded(clue.rule, clue.text)
    return Worded(spelled(Not(clue.rule.formula)), str(clue) if clue.text else "")


class CardLessonWriter(LessonWriter):
    usual_title = _("Work it out: {deck}")

    def __init__(self, start: Suspects) -> None:
        # Any column may come up in a statement. Worlds are written as their columns, and not as a deck.
        shown = None if start.deck.worlds else simple_tests(start.deck)
        super().__init__(start.deck, shown)
        self._start = start

    def puzzle(self) -> dict[str, object]:
        keys: dict[str, object] = {}
        if self.deck.worlds:
            keys["worlds"] = self.plain(self.deck.worlds)
        else:
            suspects = [*self._start.after(0)]
            keys["suspects"] = "all" if len(suspects) == len(self.deck) else self.plain(suspects)
        if self._start.sights:
            keys["sees"] = {sight.who: [*sight.columns] for sight in self._start.sights}
        return keys

    def opening(self, text: str) -> Tell:
        if self._start.sights:
            return Tell(text, told=[*map(_as_given, self._start.clues)])
        return Tell(text, told=[Worded(clue.rule, clue.text) for clue in self._start.clues])

    def check_opening(self, bare: LessonSetup) -> None:
        if self._start.sights:  # Its scene checks each clue as it is told.
            return
        secret = cast(CardScene, bare.puzzle).secret_card
        if clue := self._start.why_not(secret):
            raise IkydError(_("The clue {clue} goes against the secret.").format(clue=quoted(str(clue))))

    def drafted_steps(self, bare: LessonSetup, opening: Tell) -> list[Step]:
        """Returns one puzzle if its clues settle it, or else the most telling questions one by one."""
        if self._start.sights:
            return self._clue_by_clue()
        scene = cast(CardScene, opening.opened(bare.puzzle))
        if scene.remaining.count == 1:
            return [Solve(opening.told)]
        steps: list[Step] = [opening] if opening.told else []
        tests = [rule for rule in simple_tests(scene.deck) if rule.fits(scene.secret_card) is not None]
        while tests:
            best = max(tests, key=partial(question_bits, scene.remaining))
            if not question_bits(scene.remaining, best):
                break
            if scene.remaining.count <= MOST_SUSPECTS:
                steps.append(RuleOut(best))
            else:
                steps.append(Tell(_("Here is a clue."), told=[best]))
            scene = scene.told(best)
            tests.remove(best)
        return [*steps, Tell(_("The secret was {{secret}}."), "🔑")]

    def _clue_by_clue(self) -> list[Step]:
        """Returns a step for each clue about who knows what, in which the student rules suspects out."""
        start = self._start
        if not start.clues:
            raise IkydError(_("Suspects with “sees” need some clues, or else give the lesson its steps."))
        steps: list[Step] = []
        for clue, count in zip(map(_as_given, start.clues), start.counts, strict=False):
            if count <= MOST_SUSPECTS:
                steps.append(RuleOut(clue.rule, clue.text))
            else:
                steps.append(Tell(_("Here is a clue."), told=[clue]))
        if start.count == 1:
            steps.append(Tell(_("The secret was {{secret}}."), "🔑"))
        return steps
