"""In this step the student works a whole puzzle out, with hints if they ask."""

from ikyd.common.errors import IllegalMove
from ikyd.common.feedback import found, together
from ikyd.common.translation import _
from ikyd.inference.deduction.suspects import Suspects
from ikyd.teaching.answers.draft import Draft
from ikyd.teaching.answers.grid_marking import GridMarking
from ikyd.teaching.answers.suspects import HINTED, Marking
from ikyd.teaching.answers.worlds_marking import WorldsMarking
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Outcome, Question, headed
from ikyd.teaching.scenes.rule_lists import WrittenClue
from ikyd.teaching.scenes.told_scene import ToldScene
from ikyd.teaching.steps.step import Task


class Solve(Task, tag="solve"):
    """The student fills in the grid, or flips suspects until one is left. With a hint, it is partly right.

    told: any more clues. With those before, they must leave just one.
    prompt: replaces the usual wording.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Solve")
    scene_type = ToldScene
    has_clues_in_prompt = True
    answer_type = Marking
    tally_is_secret = True
    is_answered_by_marks = True
    must_ask = None
    told: list[WrittenClue] = []

    def answer_type_in(self, scene: ToldScene) -> type[Draft]:
        left = self.opened(scene).remaining
        if isinstance(left, Suspects):
            return Marking if left.as_a_grid is None else WorldsMarking
        return GridMarking

    def opened(self, scene: ToldScene) -> ToldScene:
        return scene.hearing(self.told)

    def check(self, scene: ToldScene) -> None:
        self.opened(scene).check_solvable()

    def flaw(self, scene: ToldScene) -> str:
        return self._as_a_flaw(self.opened(scene).solving_flaw)

    def question(self, scene: ToldScene) -> Question:
        opened = self.opened(scene)
        prompt, advice = opened.solving_words
        return Question(self.prompt or prompt, advice, told=opened.remaining.clues[scene.clue_count :])

    def key(self, scene: ToldScene) -> Choices:
        return (scene.name_of(self.opened(scene).solution),)

    def judge(self, scene: ToldScene, choices: Choices | None) -> Outcome:
        opened = self.opened(scene)
        left, solution = opened.remaining, opened.solution
        # An answer is the name of one card or world, which HINTED may follow.
        if choices is not None and (not choices or choices[1:] not in ((), (HINTED,))):
            raise IllegalMove(_("Keep going, until just one is left."))
        given = solution if choices is None else scene.member(choices[0])
        fits = found("deduce-fits-all", _("This one fits every clue."))
        yours = found("deduce-your-answer", _("Your answer."))
        if clue := left.why_not(given):
            against = found("deduce-answer-against", _("That goes against clue {n}."), n=clue.number)
            why = found("deduce-breaks", "{reason}", reason=clue.reason(given))
            retry = ""
            # A grid keeps the solution folded away, and has the student's marks waiting.
            if self.answer_type_in(scene) is not Marking:
                yours, retry = found("deduce-your-answer", _("Your answer says:")), _("Try again")
            figure = scene.figure_of([(given, together(yours, why)), (solution, fits)])
            headline = headed("wrong", against)
            return Outcome("wrong", left, headline, (clue.quotation,), figure=figure, retry=retry)
        # The student may have seen the answer and gone back, so nothing here says that they worked it out.
        is_good = found("deduce-answer-fits", _("That fits every clue."))
        mark: Mark
        if choices is None:
            mark, headline = "shown", found("deduce-answer-shown", _("Here is the answer."))
        elif len(choices) > 1:
            mark, headline = (
                "partly",
                together(is_good, found("deduce-had-a-hint", _("You used the Hint button."))),
            )
        else:
            mark, headline = "right", headed("right", is_good)
        lines = []
        if left.count > 1:  # The student's own questions may have told less than the author's would.
            text = _("The clues leave {n:,}, so the secret could be any of those.")
            lines.append(found("deduce-several-fit", text, n=left.count))
        figure = scene.figure_of([(given, fits if choices is None else yours)])
        return Outcome(mark, left, headline, tuple(lines), figure=figure)

    def answer_in_words(self, scene: ToldScene, choices: Choices, mark: Mark) -> dict[str, bool]:
        return {choices[0]: mark != "wrong"}
