"""This writer serves a lesson that starts from an argument or a truth table."""

from ikyd.authoring.writer import LessonWriter
from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.inference.deduction.logic.argument import Argument
from ikyd.maker.arguments.drafting import premise_by_premise
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.steps.logic.fill_table import FillTable
from ikyd.teaching.steps.logic.valid import Valid
from ikyd.teaching.steps.step import Step
from ikyd.teaching.steps.tell import Tell


class ArgumentLessonWriter(LessonWriter):
    usual_title = _("A lesson in logic")

    def __init__(self, start: Argument) -> None:
        super().__init__(start.deck, None)
        self._start = start

    def puzzle(self) -> dict[str, object]:
        return {"argument": self.plain(self._start)}

    def opening(self, text: str) -> Tell:
        """Returns a step that gives nothing, as the premises are part of the puzzle."""
        return Tell(text)

    def check_opening(self, bare: LessonSetup) -> None:
        """Refuses nothing, since premises that clash are a thing to teach."""

    def drafted_steps(self, bare: LessonSetup, opening: Tell) -> list[Step]:
        """Returns a step for each premise, and then the verdict. A plain table is there to be filled in."""
        form = self._start.form
        if form.premises:
            steps = premise_by_premise(form, self._start, is_drawn=False)
        elif form.formulas:
            steps = [FillTable(formulas=[formula], parts=form.parts) for formula in form.formulas]
        elif form.conclusion:
            steps = []
        else:
            raise IkydError(_("A lesson on a truth table needs formulas, or steps."))
        return [*steps, Valid()] if form.conclusion else steps
