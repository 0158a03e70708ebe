"""The lesson screen turns presses into moves, and the lesson's view into a page."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, cast

from ikyd.classroom.kinds.marking import AnswerRow, answer_rows
from ikyd.common.activity import Presses, Running
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.frames import frame_of
from ikyd.common.tex.typesetting import aloud
from ikyd.common.translation import _
from ikyd.screens.activity import ActivityScreen
from ikyd.screens.notebook.handing_in import NotebookHandInScreen
from ikyd.screens.screen import Confirm, DisplayOptions, Download, Standing
from ikyd.teaching.answers.draft import Draft
from ikyd.teaching.lessons.lesson_facts import lesson_facts
from ikyd.teaching.lessons.setup import LessonSetup, Progress
from ikyd.teaching.lessons.viewing import lesson_view
from ikyd.teaching.scenes.figures import Figure
from ikyd.teaching.scenes.moves import Answer, Back, Do, GoTo, Move, Next, StartAgain, Try
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.steps.step import Task

if TYPE_CHECKING:
    import pandas as pd


class LessonScreen(ActivityScreen[Progress, Move]):
    template = "lesson"

    def __init__(self, running: Running[Progress, Move], display: DisplayOptions) -> None:
        super().__init__(running, display)
        self.lesson = cast(LessonSetup, running.activity.setup)
        self.title = self.lesson.title
        # Whether the teacher has set this lesson for everyone.
        self._is_set = False
        # The step at which the teacher holds the class, if they do.
        self._held: int | None = None
        self.moved_elsewhere()

    @property
    def parts(self) -> tuple[object, ...]:
        return self, *self._draft.parts

    def allows(self, do: str) -> bool:
        """Allows the draft's actions only while a question is open, and the screen's own at any time."""
        if self._view.asking or do in self._draft.actions_after_answer:
            return True
        return hasattr(self, f"on_{do.replace('-', '_')}")

    def act(self, do: str, value: str) -> Download | None:
        draft = self._draft
        draft.announcement = ""
        file = super().act(do, value)
        self.announcement = self.announcement or draft.announcement
        return file

    @property
    def is_untouched(self) -> bool:
        """Says whether the student is at the first step, and has answered nothing."""
        return not self._view.at and not self.running.state.answers

    def enter(self, *, whole_class: bool) -> None:
        """Shows the lesson as it was left, but starts afresh on a projector, where answers would show."""
        super().enter(whole_class=whole_class)
        if whole_class and not self.is_untouched:
            self.play(StartAgain())
        self.new_turn()

    def start_again_if_finished(self) -> None:
        if self._view.summary:
            self.play(StartAgain())

    def note_visit(self) -> None:
        """Makes a move that changes nothing, so that this lesson becomes the student's latest work."""
        if self._view.asking:
            self.play(GoTo(self._view.at))

    def moved_elsewhere(self) -> None:
        self.show(None)
        # What was ticked or typed at each step stays, for as long as the step asks the same.
        self._drafts: dict[int, tuple[Scene, Draft]] = {}
        # The saved presses of each step that has not been shown since they were read.
        self._saved = dict(self.saved_drafts)
        self._view = lesson_view(self.lesson, self.running.state)
        self._new_draft()
        self._figure: Figure | None = self._view.outcome.figure if self._view.outcome else None
        self.new_turn()

    def _new_draft(self) -> None:
        """Takes up the draft for the step on show: the one kept from an earlier visit, or else a new one."""
        state = self.running.state
        step = self.lesson.step(state)
        kept_scene, kept_draft = self._drafts.get(state.at, (None, None))
        if kept_draft and kept_scene == state.here.scene:
            kept_draft.view = self._view
            self._draft = kept_draft
            return
        answer_type = step.answer_type_in(state.here.scene) if step else Draft
        self._draft = draft = answer_type(self._view, self.play)
        # After the answer, the rules that fell can't be ticked again.
        is_kept = self._view.asking or draft.outlasts_answer
        presses = draft.up_to_date(self._saved.pop(state.at, ())) if is_kept else ()
        draft.restore(() if presses else state.answers.get(state.at, ()))
        self.press_again(presses)
        if is_kept:
            self._drafts[state.at] = state.here.scene, draft

    @property
    def drafts(self) -> Mapping[int, Presses]:
        """Returns the presses of each step whose draft says more than the log does."""
        state = self.running.state
        return self._saved | {
            at: presses
            for at, (_scene, draft) in self._drafts.items()
            if (presses := draft.presses)
            and (draft.view.asking or draft.outlasts_answer or draft.choices != state.answers.get(at))
        }

    def pace(self, is_set: bool, step: int | None) -> bool:
        """Follows the teacher's pace, and says whether that changed anything.

        `is_set` says whether this lesson is set for everyone. `step` is where the class is held, if it is.
        """
        before = (self._is_set, self._held, self._view.at, self.notice)
        was_held = self._held is not None
        self._is_set = is_set
        self._held = None if step is None else self.lesson.place_like(step)
        if self._held is not None:
            self.confirm = None
            self.display.whole_class = False
            self._move_for_teacher(self._held)
        elif was_held:
            self._move_for_teacher(self._place_to_go_on())
        return before != (self._is_set, self._held, self._view.at, self.notice)

    def _place_to_go_on(self) -> int:
        """Returns where the student goes once the class is let go. Whoever was ahead goes back there.

        The teacher's order is not that of a student's version, which goes on at its first open question.
        """
        answered = self.running.state.records[-1]
        if self.lesson.written:
            for at, step in enumerate(self.lesson.steps):
                if isinstance(step, Task) and at not in answered:
                    return at
        return max([self._view.at, *answered])

    def _move_for_teacher(self, step: int) -> None:
        """Goes to a step. An unsent answer is handed in first, or a slow writer would lose it."""
        if step == self._view.at:
            return
        self.notice = ""
        try:
            if self._view.asking and self._draft.unsent:
                self.play(Answer(self._draft.unsent))
            self.play(GoTo(step))
        except IkydError as error:
            self.notice = str(error)

    @property
    def _can_go_back(self) -> bool:
        return bool(self._view.outcome or (self._view.at and self._held is None))

    @property
    def _tap_action(self) -> str:
        """Returns the action that a tap on a rule in the panel sends, or "" if a tap does nothing."""
        outcome = self._view.outcome
        if not outcome:
            return self._draft.tap
        return "look" if outcome.explain else ""

    def names(self) -> dict[str, object]:
        view = self._view
        step = self.lesson.step(self.running.state)
        return {
            "view": view,
            "card_facts": lesson_facts(self.lesson),
            "credit": self.lesson.credit,
            "kind": step.kind if step else "summary",
            "draft": self._draft,
            "figure": self._figure,
            "tap": self._tap_action,
            "home": "" if self._is_set else self.display.home,
            "held": self._held is not None,
            "can_start_again": not (self.lesson.is_puzzle and self.display.home),
            "can_go_back": self._can_go_back,
        }

    def standing(self) -> Standing:
        activity = self.running.activity

        def answers() -> "pd.DataFrame":
            return frame_of(answer_rows(self.lesson, activity.log), AnswerRow._fields)

        return Standing(
            step=self._view.at,
            hypotheses=self._view.judged,
            version=activity,
            answers=answers,
            last=len(self.lesson.steps) - 1,
            go_to=self._go_to,
        )

    def _go_to(self, step: int) -> None:
        self.confirm = None
        self.play(GoTo(step))
        self.focus = ""  # Whatever set the step keeps the keyboard.

    def on_hand_in(self, _value: str) -> None:
        if self.display.signer:
            self.show(NotebookHandInScreen(self.running, self.display.signer, self._come_back))

    def _come_back(self, news: str) -> None:
        self.show(None, "hand-in")
        self.notice = news

    def saved_html(self) -> str:
        """Returns the lesson itself, even during Hand in, and with no notice, which may name the file."""
        return self._html(notice="")

    def on_forward(self, value: str) -> None:
        """Does as Check does if a question is open, and otherwise as Next does.

        Where Check would ask before showing the secret, this does nothing.
        """
        if self._view.summary:
            return
        if self._view.asking:
            self.on_check(value)
        else:
            self.on_next(value)

    def on_next(self, _value: str) -> None:
        self._check_not_held()
        self.play(Next())

    def on_back(self, _value: str) -> None:
        if self._can_go_back:
            self.play(Back())
            progress = self.running.state
            # A step that was skipped comes back as a question, since its answer would give away a point.
            if progress.here.outcome and progress.at not in progress.records[-1]:
                self.play(Back())

    def on_give_up(self, _value: str) -> None:
        if self.display.may_give_up and self._view.asking:
            self.play(Answer(None))

    def on_check(self, _value: str) -> Confirm | None:
        """Hands in the draft as the answer, but asks first if that would give up an unsolved inquiry."""
        if not self._view.asking:
            return None
        answer = self._draft.answer(may_reveal=self.display.whole_class)
        inquiry = self._view.inquiry
        if inquiry and inquiry.statements and not (inquiry.is_solved or self.display.whole_class):
            return Confirm(
                title=_("Show the secret?"),
                text=_("Then you can’t find it yourself."),
                yes=_("Yes, show me"),
                then=partial(self.play, answer),
                no=_("No, keep going"),
            )
        self.play(answer)
        return None

    def on_again(self, _value: str) -> Confirm:
        self._check_not_held()
        self.focus = "again"
        text = _("You will go back to the first step.")
        if self._view.summary:
            text = _("You will go back to the first step, with no answers. Your first score is kept.")
        return Confirm(
            title=_("Start this lesson again?"),
            text=text,
            yes=_("Yes, start again"),
            then=partial(self.play, StartAgain()),
            no=_("No, keep going"),
            icon="again",
        )

    def on_whole_class(self, _value: str) -> None:
        self._check_not_held()
        if self.display.may_project:
            self.display.whole_class = not self.display.whole_class
            self.new_turn("whole-class")  # Everything changes its size and place.

    def on_dismiss(self, _value: str) -> None:
        """Puts the notice away. Any press does that, so there is nothing more to do."""

    def on_look(self, value: str) -> None:
        """Explains the outcome for the tile at this place in the panel."""
        outcome = self._view.outcome
        if outcome and outcome.explain and value in map(str, self._view.panel.places):
            explanation = outcome.explain(int(value))
            self._figure = explanation
            self.announcement = explanation.text

    def _check_not_held(self) -> None:
        if self._held is not None:
            raise IllegalMove(_("Wait for your teacher to go on."))

    def play(self, move: Move) -> None:
        super().play(move)
        self._view = view = lesson_view(self.lesson, self.running.state)
        if isinstance(move, StartAgain):
            self._drafts = {}
            self._saved = {}
        self._new_draft()
        if isinstance(move, Try | Do):
            self.announcement = self._draft.news
            return
        self._figure = view.outcome.figure if view.outcome else None
        self.new_turn("go" if isinstance(move, Answer) else "heading")
        if outcome := view.outcome:
            figure = self._figure or Figure()
            said = [outcome.headline, *figure.read_aloud(outcome.lines), self._draft.afterword]
            self.announcement = " ".join(map(aloud, filter(None, said)))
