"""The lesson screen: turns presses into moves, and the lesson's view into a page."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, cast

from ikyd.classroom.homework.handed_in import handed_in
from ikyd.classroom.kinds.marking import AnswerRow, answer_rows
from ikyd.common.activity import Presses, Running
from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.frames import frame_of
from ikyd.common.translation import _
from ikyd.screens.activity import ActivityScreen
from ikyd.screens.screen import Confirm, DisplayOptions, Download, Standing
from ikyd.teaching.answers.draft import Draft
from ikyd.teaching.lessons.setup import LessonSetup, Progress
from ikyd.teaching.lessons.viewing import lesson_view
from ikyd.teaching.scenes.figures import Figure
from ikyd.teaching.scenes.moves import Answer, Back, Do, GoTo, Move, Next, StartAgain, Try
from ikyd.teaching.scenes.scene import Scene

if TYPE_CHECKING:
    import pandas as pd


class LessonScreen(ActivityScreen[Progress, Move]):
    template = "lesson"

    def __init__(self, running: Running[Progress, Move], display: DisplayOptions) -> None:
        super().__init__(running, display)
        self.lesson = cast(LessonSetup, running.activity.setup)
        self.title = self.lesson.title
        # Whether the teacher has set this lesson for everyone, and the step at which they are held.
        self._is_set = False
        self._held: int | None = None
        self.moved_elsewhere()

    @property
    def parts(self) -> tuple[object, ...]:
        return self, *self._draft.parts

    def allows(self, do: str) -> bool:
        return self._view.asking or hasattr(self, f"on_{do.replace('-', '_')}")

    @property
    def is_untouched(self) -> bool:
        return not self._view.at and not self.running.state.answers

    def enter(self, *, whole_class: bool) -> None:
        """A finished lesson starts afresh. So does any on a projector, or an old answer would show."""
        super().enter(whole_class=whole_class)
        if self._view.summary or (whole_class and not self.is_untouched):
            self.play(StartAgain())
        self.new_turn()

    def note_visit(self) -> None:
        """A move that changes nothing, by which this becomes the student's latest work."""
        if self._view.asking:
            self.play(GoTo(self._view.at))

    def moved_elsewhere(self) -> None:
        # What was ticked or typed at each step stays, for as long as the step asks the same.
        self._drafts: dict[int, tuple[Scene, Draft]] = {}
        self._saved = dict(self.saved_drafts)
        self._view = lesson_view(self.lesson, self.running.state)
        self._new_draft()
        self._figure: Figure | None = self._view.outcome.figure if self._view.outcome else None
        self.new_turn()

    def _new_draft(self) -> None:
        state, step = self.running.state, self.lesson.step(self.running.state)
        scene, draft = self._drafts.get(state.at, (None, None))
        if draft and scene == state.here.scene:
            self._draft, draft.view = draft, self._view
            return
        self._draft = draft = (step.answer_type if step else Draft)(self._view, self.play)
        presses = self._saved.pop(state.at, ()) if self._view.asking else ()
        draft.restore(() if presses else state.answers.get(state.at, ()))
        self.press_again(presses)
        if self._view.asking:  # After the answer, the rules that fell can't be ticked again.
            self._drafts[state.at] = state.here.scene, draft

    @property
    def drafts(self) -> Mapping[int, Presses]:
        """Those that say more than the log does."""
        state = self.running.state
        return self._saved | {
            at: draft.presses
            for at, (_scene, draft) in self._drafts.items()
            if draft.presses and (draft.view.asking or draft.choices != state.answers.get(at))
        }

    def pace(self, is_set: bool, step: int | None) -> bool:
        """Does as the teacher asks, and says whether that changed anything."""
        before = (self._is_set, self._held, self._view.at, self.notice)
        was_held, self._is_set = self._held is not None, is_set
        self._held = wanted = None if step is None else min(step, len(self.lesson.steps) - 1)
        if self._held is not None:
            self.confirm, self.display.whole_class = None, False
        elif was_held:  # Whoever was ahead goes back to where they were.
            wanted = max([self._view.at, *self.running.state.records[-1]])
        if wanted is not None and wanted != self._view.at:
            try:
                self.notice = ""
                if self._view.asking and self._draft.unsent:  # Or a slow writer would lose it.
                    self.play(Answer(self._draft.unsent))
                self.play(GoTo(wanted))
            except IkydError as error:
                self.notice = str(error)
        return before != (self._is_set, self._held, self._view.at, self.notice)

    @property
    def _can_go_back(self) -> bool:
        return bool(self._view.outcome or (self._view.at and self._held is None))

    def names(self) -> dict[str, object]:
        view, step = self._view, self.lesson.step(self.running.state)
        return {
            "view": view,
            "kind": step.kind if step else "summary",
            "draft": self._draft,
            "figure": self._figure,
            "tap": ("look" if view.outcome.explain else "") if view.outcome else self._draft.tap,
            "home": "" if self._is_set else self.display.home,
            "held": self._held is not None,
            "can_start_again": not (self.lesson.is_puzzle and self.display.home),
            "can_go_back": self._can_go_back,
        }

    def standing(self) -> Standing:
        activity = self.running.activity

        def answers() -> "pd.DataFrame":
            return frame_of(answer_rows(self.lesson, activity.log), AnswerRow._fields)

        last = len(self.lesson.steps) - 1
        return Standing(
            self._view.at,
            self._view.judged,
            activity,
            answers,
            last,
            self._go_to,
        )

    def _go_to(self, step: int) -> None:
        self.confirm = None
        self.play(GoTo(step))
        self.focus = ""  # Whatever set the step keeps the keyboard.

    def on_hand_in(self, _value: str) -> Download | None:
        if not self.display.hands_in_as:
            return None
        self.notice = _(
            "Look for the file in your downloads. Give it your name, and send it to your teacher."
        )
        return Download(
            f"{self.lesson.name}.json",
            handed_in(self.lesson, self.running.activity.log, self.display.hands_in_as),
        )

    def on_forward(self, value: str) -> None:
        if not self._view.summary:
            (self.on_check if self._view.asking else self.on_next)(value)

    def on_next(self, _value: str) -> None:
        self._check_not_held()
        self.play(Next())

    def on_back(self, _value: str) -> None:
        if self._can_go_back:
            self.play(Back())

    def on_check(self, _value: str) -> Confirm | None:
        if not self._view.asking:
            return None
        answer, done = self._draft.answer(may_reveal=self.display.whole_class), self._view.inquiry
        if done and done.statements and not (done.is_solved or self.display.whole_class):
            text, then = _("Then you can’t find it yourself."), partial(self.play, answer)
            return Confirm(_("Show the secret?"), text, _("Yes, show me"), then, _("No, keep going"))
        self.play(answer)
        return None

    def on_again(self, _value: str) -> Confirm:
        self._check_not_held()
        self.focus, text = "again", _("You will go back to the first step.")
        title, then = _("Start this lesson again?"), partial(self.play, StartAgain())
        return Confirm(title, text, _("Yes, start again"), then, _("No, keep going"), "again")

    def on_whole_class(self, _value: str) -> None:
        self._check_not_held()
        self.display.whole_class ^= self.display.may_project

    def on_look(self, value: str) -> None:
        outcome = self._view.outcome
        if outcome and outcome.explain and value in map(str, self._view.panel.places):
            self._figure = why = outcome.explain(int(value))
            self.announcement = why.text

    def _check_not_held(self) -> None:
        if self._held is not None:
            raise IllegalMove(_("Wait for your teacher to go on."))

    def play(self, move: Move) -> None:
        super().play(move)
        self._view = view = lesson_view(self.lesson, self.running.state)
        if isinstance(move, StartAgain):
            self._drafts, self._saved = {}, {}
        self._new_draft()
        if isinstance(move, Try | Do):
            self.announcement = self._draft.news
            return
        self._figure = view.outcome.figure if view.outcome else None
        self.new_turn("go" if isinstance(move, Answer) else "heading")
        if outcome := view.outcome:
            self.announcement = " ".join(
                [outcome.headline, *(self._figure or Figure()).read_aloud(outcome.lines)]
            )
