"""Each of a stepper's predictions has a row in the results. They earn no points."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from ikyd.classroom.kinds.copies import Copies, Copy, Wanted
from ikyd.classroom.kinds.kind import MarkedRow, WorkKind
from ikyd.classroom.store.digests import Material, outline
from ikyd.classroom.store.logs import StoredLog, Work
from ikyd.classroom.store.works import NOT_ALL_ANOTHERS, Works
from ikyd.teaching.prediction_sheet import PredictionSheet, SheetAnswer, SheetQuestion, SheetSlides
from ikyd.teaching.stepper import Expect


class Predicted(NamedTuple):
    question: SheetQuestion
    answer: SheetAnswer
    made: float


class StepperKind(WorkKind):
    is_handed_in = has_steps = True

    def key_for(self, name: str) -> str:
        return f"{self.key}/{name}"

    def material(self, works: Works, work: Work) -> PredictionSheet:
        return works.sheet(work)

    def setup_of(self, works: Works, work: Work) -> SheetSlides:
        return SheetSlides(works.sheet(work))

    def title(self, material: Material) -> str:
        return cast(PredictionSheet, material).title

    def find_copy(self, copies: Copies, wanted: Wanted) -> Copy | None:
        sheet = copies.sheet(wanted)
        return Copy(self.key_for(sheet.name), sheet) if sheet else None

    def is_set_work(self, work: Work) -> bool:
        return True

    def in_class(self, works: Works, class_id: int) -> list[Work]:
        return works.where(f"class_id = ? AND kind = ? AND {NOT_ALL_ANOTHERS}", class_id, self.name)

    def predictions(self, works: Works, work: Work) -> Iterator[Predicted]:
        """Yields what the student predicted, as far as their moves are sound."""
        sheet = works.sheet(work)
        slides = SheetSlides(sheet)
        questions = {question.step: question for question in sheet.questions}
        for move, made, state in StoredLog(works.store, work).entries(slides, slides.start(), 0):
            if isinstance(move, Expect):
                question = questions[state.step]
                yield Predicted(question, question.answer(move.says), made)

    def rows(self, works: Works, work: Work) -> Iterator[MarkedRow]:
        sheet = works.sheet(work)
        for question, answer, made in self.predictions(works, work):
            yield MarkedRow(
                student_id=work.student_id or 0,
                activity=sheet.title,
                kind="prediction",
                mark=answer.mark,
                time=made,
                step=question.step,
                first_answer=answer.words,
                last_answer=answer.words,
                tries=1,
                cards=question.cards,
                outline=outline(sheet),
                asked=question.prompt,
            )


STEPPER_KIND = StepperKind("stepper", "tool/stepper")
