"""The home page offers the activities by strand and age, and is the way into and out of each."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import cast

from ikyd.classroom.kinds import game_tables
from ikyd.classroom.people import nickname_requests
from ikyd.classroom.places import BROWSING, latest_first
from ikyd.classroom.session import PROJECTED
from ikyd.classroom.store.database import Damaged
from ikyd.classroom.store.logs import Work
from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.screens.activity import ActivitySpec, Context
from ikyd.screens.games.shared import SharedScreen
from ikyd.screens.practice import PracticeScreen
from ikyd.screens.registry import ACTIVITIES, GAME_SCREENS, activities
from ikyd.screens.screen import Download, Screen
from ikyd.screens.shelves import SHELVES, Shelf, shelf_of, shelved
from ikyd.screens.stored_lesson import open_lesson
from ikyd.teaching.lessons.lesson_form import LessonForm

# Up to this many tiles fit a window together, and need no choice before them.
_FEW_TILES = 6
_MOST_TO_GO_ON_WITH = 2


class HomeScreen(Screen):
    title = _("Home")
    template = "home"
    child_actions = ("home", "follow")

    def __init__(self, context: Context, extras: Sequence[ActivitySpec] = ()) -> None:
        """Takes the student's context, and any activities to offer besides the lessons, games and tools."""
        super().__init__(context.display)
        self._extras = {extra.key: extra for extra in extras}
        self._session = context.session
        self._library = context.library
        # An activity that was left is kept, so that a slip of the finger loses nothing.
        self._visited: dict[str, Screen] = {}
        # The key of the activity that is open, if one is.
        self._open_key = ""
        # The key of the activity or the shelf that the student has just come back from.
        self._left_key = ""
        self._plan = self._session.plan
        self._table: SharedScreen | None = None
        last = self._session.student.activity
        key = last.removeprefix(PROJECTED)
        # The shelf that the student has chosen, if any. They come back to it from an activity.
        self._shelf = SHELVES.get(last.removeprefix(BROWSING)) if last.startswith(BROWSING) else None
        if activity := self._on_offer().get(key):
            self._shelf = shelf_of(activity, self._library.built_in_lessons)
            self._go(key, whole_class=key != last, is_resumed=True)
            screen = self._visited.get(key)
            if isinstance(screen, PracticeScreen) and screen.is_logic:
                self._shelf = SHELVES[activity.also_on]

    def _all(self) -> dict[str, ActivitySpec]:
        """Returns every activity, including any lesson that was begun but whose file has gone or broken."""
        self._library.refresh()
        attempts = self._session.attempts.of_student(self._session.student.id)
        listed = self._library.listings
        begun = {
            attempt.work.activity: cast(LessonForm, attempt.lesson.source)
            for attempt in attempts
            if attempt.moves
        }
        held = {key for extra in self._extras.values() for key in extra.holds}
        unlisted = {name: form for name, form in begun.items() if name not in listed and name not in held}
        return self._extras | activities(listed | unlisted)

    def _on_offer(self) -> dict[str, ActivitySpec]:
        """Returns the activities that the teacher has not hidden."""
        return {
            key: activity for key, activity in self._all().items() if key not in self._session.plan.hidden
        }

    def refresh(self) -> bool:
        """Follows the teacher's plan, which may set a lesson, hide an activity or deal tables."""
        session = self._session
        plan = session.plan
        old_plan = self._plan
        old_turn = self.turn
        self._plan = plan
        if plan.lesson and plan.lesson != self._open_key:
            self._go(plan.lesson, whole_class=False, is_resumed=True)
        elif self._open_key in plan.hidden and not plan.lesson:
            self._leave()
        work = None
        if plan.tables_from:
            work = game_tables.table_of(session.works, session.student, plan.tables_from)
        if work is None:
            self._table = None
        elif self._table is None or plan.tables_from != old_plan.tables_from:
            self._table = self._at_table(work)
        self.show(self._table or self._visited.get(self._open_key))
        return super().refresh() or plan != old_plan or self.turn != old_turn

    def _at_table(self, work: Work) -> SharedScreen | None:
        """Returns the screen for the student's table. If it can't be opened, the notice says why."""
        if work.kind not in GAME_SCREENS:
            self.notice = _("Your table’s game can’t be opened here. Ask your teacher to seat you again.")
            return None
        try:
            return SharedScreen(self._session, work, GAME_SCREENS[work.kind])
        except Damaged:
            self.notice = _("Your table’s game was damaged. Ask your teacher to seat you again.")
            return None

    def names(self) -> dict[str, object]:
        offered = self._on_offer()
        student = self._session.student
        roster = self._session.roster
        attempts = {
            attempt.work.activity: attempt for attempt in self._session.attempts.of_student(student.id)
        }
        begun = {
            key for key, attempt in attempts.items() if attempt.progress.at and not attempt.is_at_the_end
        }
        begun |= set(filter(self._is_under_way, ACTIVITIES))
        begun |= {
            key for key, extra in self._extras.items() if any(map(self._session.last_moved, extra.holds))
        }
        return self._place(offered, begun) | {
            "cards": self._library.built_in("characters").cards,
            "begun": begun,
            "at_the_end": {key for key, attempt in attempts.items() if attempt.is_at_the_end},
            "finished": {key for key, attempt in attempts.items() if attempt.has_finished},
            "student": None if self.display.may_project else student,
            "may_claim": not self.display.may_project
            and not roster.has_worked(student.id)
            and nickname_requests.claimable(roster, student),
            "broken": len(self._library.faults),
        }

    def _shelves(self, offered: dict[str, ActivitySpec]) -> dict[Shelf, list[ActivitySpec]]:
        """Returns the shelves to choose among. There are none if so little is on offer that all is shown."""
        shelves = shelved(offered.values(), self._library.built_in_lessons)
        return shelves if len(offered) > _FEW_TILES and len(shelves) > 1 else {}

    def _place(self, offered: dict[str, ActivitySpec], begun: set[str]) -> dict[str, object]:
        """Returns the template's names for the choice of shelves, or for one shelf, or for all the tiles."""
        shelves = self._shelves(offered)
        shelf = self._shelf if self._shelf in shelves else None
        if shelves and not shelf:
            under_way = [key for key in latest_first(self._session) if key in begun and key in offered]
            return {
                "shelf": None,
                "shelves": shelves,
                "under_way": [offered[key] for key in under_way if offered[key].verb][:_MOST_TO_GO_ON_WITH],
                "came_from": self._left_key if SHELVES.get(self._left_key) in shelves else "",
            }
        tiles = shelves[shelf] if shelf else [*offered.values()]
        came_from = self._left_key if offered.get(self._left_key) in tiles else ""
        return {"shelf": shelf, "shelves": {}, "tiles": tiles, "came_from": came_from}

    def _is_under_way(self, key: str) -> bool:
        with suppress(IkydError):  # The student is told what is wrong when they open the activity.
            return bool(self._session.latest(key)) and self._screen(key).is_under_way
        return False

    def act(self, do: str, value: str) -> Download | None:
        file = super().act(do, value)
        if do == "whole-class" and self._open_key:
            self._session.note_activity(self._open_key, whole_class=self.innermost.display.whole_class)
        return file

    def on_shelf(self, key: str) -> None:
        if shelf := SHELVES.get(key):
            self._browse(shelf, came_from="")

    def on_back(self, _value: str) -> None:
        if self._shelf:
            self._browse(None, came_from=self._shelf.key)

    def _browse(self, shelf: Shelf | None, *, came_from: str) -> None:
        """Turns to a shelf, or with None to the choice of shelves, and stores that for a reload."""
        self._shelf = shelf
        self._left_key = came_from
        self.new_turn()
        is_on_a_shelf = shelf in self._shelves(self._on_offer())
        self._session.note_activity(BROWSING + shelf.key if shelf and is_on_a_shelf else "")

    def on_open(self, key: str, *, whole_class: bool = False) -> None:
        activity = self._on_offer().get(key)
        if activity and activity.verb:
            self._go(key, whole_class=whole_class or self.display.whole_class)

    def on_follow(self, key: str) -> None:
        """Follows a link from one notebook to another."""
        if key in self._extras:
            self.on_open(key)

    def on_project(self, key: str) -> None:
        self.on_open(key, whole_class=self.display.may_project)

    def on_home(self, _value: str) -> None:
        if not (self._table or self._session.plan.lesson):
            self._leave()

    def _leave(self) -> None:
        self._browse(self._shelf, came_from=self._open_key)
        self._open_key = ""
        self.show(None)

    def _go(self, key: str, *, whole_class: bool, is_resumed: bool = False) -> None:
        """Opens an activity. One that `is_resumed` is shown just as it stands, and is not entered afresh."""
        try:
            screen = self._screen(key, whole_class=whole_class)
            if not is_resumed:
                screen.enter(whole_class=whole_class)
        except IkydError as error:  # The teacher's own copy of a game's deck may have a mistake.
            self.notice = str(error)
            return
        self._open_key = key
        self.show(screen)
        self._session.note_activity(key, whole_class=whole_class)

    def _screen(self, key: str, *, whole_class: bool = False) -> Screen:
        """Returns an activity's screen, which is built when it is first needed and then kept."""
        if key not in self._visited:
            display = replace(
                self.display, home=self.title, home_at_the_end=_("More lessons"), whole_class=whole_class
            )
            # A lesson that the teacher has set may be in no list, as a practice puzzle isn't.
            activity = self._extras.get(key) or ACTIVITIES.get(key)
            opener = activity.open if activity else partial(open_lesson, key)
            self._visited[key] = opener(Context(self._session, self._library, display))
        return self._visited[key]
