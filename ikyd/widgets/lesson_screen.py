"""The lesson screen: turns presses into moves, and the lesson's view into a page."""

from ikyd.drawing.pages import page
from ikyd.logic.activity import Journal, Running
from ikyd.logic.errors import IkydError, IllegalMove
from ikyd.logic.translation import _
from ikyd.teaching.lesson import Answer, Back, GoTo, Lesson, Move, Next, Progress, StartAgain, Try
from ikyd.teaching.steps.explain import MOST_LETTERS
from ikyd.teaching.steps.step import Why
from ikyd.teaching.views import lesson_view
from ikyd.widgets import answering
from ikyd.widgets.screen import Manner, Page


class LessonScreen:
    def __init__(self, lesson: Lesson, manner: Manner) -> None:
        self.title = lesson.title
        self.running: Running[Progress, Move] = Running(lesson)
        self._lesson, self._manner = lesson, manner
        self._whole_class = manner.whole_class
        # Whether the teacher has set this lesson for everyone, and the step at which they are held.
        self._is_set = False
        self._held: int | None = None
        self._turn = 0
        self._confirming = False
        self._notice = self._announcement = ""
        self._arrive()

    @property
    def is_untouched(self) -> bool:
        return not self._view.at and not self.running.state.answers

    def enter(self, *, whole_class: bool) -> None:
        """Comes in from the home page, where a finished lesson starts afresh."""
        self._whole_class = whole_class
        if self._view.summary:
            self._play(StartAgain())
        self._new_turn("heading")

    def follow(self, journal: Journal[Move]) -> None:
        self.running.follow(journal)
        self._arrive()

    def catch_up(self) -> bool:
        if has_moved := self.running.catch_up():
            self._arrive()
        return has_moved

    def _arrive(self) -> None:
        state = self.running.state
        self._view = lesson_view(self._lesson, state)
        self._draft = answering.new_draft(self._view, state.answers.get(state.at, ()))
        self._new_turn("heading")

    def pace(self, is_set: bool, step: int | None) -> bool:
        """Does as the teacher asks, and says whether that changed anything."""
        before = (self._is_set, self._held, self._view.at, self._notice)
        was_held, self._is_set = self._held is not None, is_set
        self._held = wanted = None if step is None else min(step, len(self._lesson.steps) - 1)
        if self._held is not None:
            self._confirming = self._whole_class = False
        elif was_held:  # Whoever was ahead goes back to where they were.
            wanted = max([self._view.at, *self.running.state.records[-1]])
        if wanted is not None and wanted != self._view.at:
            try:
                self._notice = ""
                if self._view.kind == "explain" and self._view.asking and self._draft.typed.strip():
                    self._play(
                        Answer((self._draft.typed.strip()[:MOST_LETTERS],))
                    )  # Or a slow writer would lose it.
                self._play(GoTo(wanted))
            except IkydError as error:
                self._notice = str(error)
        return before != (self._is_set, self._held, self._view.at, self._notice)

    @property
    def _can_go_back(self) -> bool:
        return bool(self._view.outcome or (self._view.at and self._held is None))

    def page(self) -> Page:
        view, draft = self._view, self._draft
        form = answering.form(view, draft)
        html = page(
            "lesson",
            view=view,
            draft=draft,
            form=form,
            ready=bool(form.choices),
            tap=answering.tap_on_a_rule(view, draft),
            why=self._why(),
            notice=self._notice,
            turn=self._turn,
            confirming=self._confirming,
            whole_class=self._whole_class,
            home="" if self._is_set else self._manner.home,
            may_project=self._manner.may_project,
            held=self._held is not None,
            can_go_back=self._can_go_back,
            most_letters=MOST_LETTERS,
        )
        return Page(html, str(self._turn), self._focus, self._notice or self._announcement)

    def act(self, do: str, value: str) -> None:
        self._notice = self._announcement = ""
        try:
            if not self._confirming:
                self._act(do, value)
            elif do in ("stay", "start-again"):
                self._confirming = False
                self._play(StartAgain()) if do == "start-again" else self._new_turn("again")
        except IkydError as error:
            self._notice = str(error)

    def _act(self, do: str, value: str) -> None:
        view = self._view
        match do:
            case "forward" if not view.summary:
                self._act("check" if view.asking else "next", value)
            case "next" | "again" | "whole-class" if self._held is not None:
                raise IllegalMove(_("Wait for your teacher to go on."))
            case "next":
                self._play(Next())
            case "back" if self._can_go_back:
                self._play(Back())
            case "check":
                self._check()
            case "none" if view.kind == "cross-out":
                self._play(Answer(()))
            case "test":
                self._test()
            case "again":
                self._confirming = True
                self._new_turn("stay")
            case "whole-class" if self._manner.may_project:
                self._whole_class = not self._whole_class
            case "look" if value in {str(tile.place) for group in view.panel.groups for tile in group.tiles}:
                self._draft.looking_at = int(value)
                self._announcement = why.text if (why := self._why()) else ""
            case _ if view.asking:
                answering.edit(self._draft, view, do, value)

    def _test(self) -> None:
        view, card = self._view, answering.form(self._view, self._draft).card
        if card is None:
            raise IllegalMove(_("Choose a card to test first."))
        # A second press is a slip, and must not count as a wasted test. A card may follow itself, though.
        for last in view.clues[view.old_clues :][-1:]:
            if last.cards == (card,) and (last.previous == card or not (last.fits and view.order_matters)):
                raise IllegalMove(_("You just tested that card. Try a different one."))
        self._play(Try(card.name))

    def _check(self) -> None:
        if self._view.kind == "investigate":
            tests = self.running.state.answers.get(self._view.at, ())
            self._play(Answer(tests if tests or not self._whole_class else None))
        elif choices := answering.form(self._view, self._draft).choices:
            self._play(Answer(choices))
        elif self._whole_class:
            self._play(Answer(None))
        elif self._view.kind == "cross-out":
            raise IllegalMove(_("Tap a rule first, or press “None of them”."))
        else:
            raise IllegalMove(_("Give your answer first."))

    def _play(self, move: Move) -> None:
        was_at = self._view.at
        self.running.play(move)
        state = self.running.state
        self._view = view = lesson_view(self._lesson, state)
        if isinstance(move, Try):
            self._announcement = _("Clue {n}: {clue}.").format(n=view.clues[-1].number, clue=view.clues[-1])
            self._draft.card = None
            return
        if view.at != was_at or isinstance(move, StartAgain):
            self._draft = answering.new_draft(view, state.answers.get(view.at, ()))
        self._draft.looking_at = None
        self._new_turn("go" if isinstance(move, Answer) else "heading")
        if view.outcome:
            why = self._why()
            said = [view.outcome.headline, why.text if why else "", *view.outcome.lines]
            self._announcement = " ".join(filter(None, [*said, str(view.outcome.secret or "")]))

    def _new_turn(self, focus: str) -> None:
        self._turn += 1
        self._focus = focus

    def _why(self) -> Why | None:
        outcome, place = self._view.outcome, self._draft.looking_at
        if outcome and outcome.explain and place is not None:
            return outcome.explain(place)
        return outcome.why if outcome else None
