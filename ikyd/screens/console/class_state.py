"""The console and the projector both read these from the store: the class, how to join it, and each step."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ikyd.classroom.kinds.attempts import Attempts
from ikyd.classroom.kinds.lesson_habits import efforts_in
from ikyd.classroom.kinds.marking import Attempt
from ikyd.classroom.people.labels import by_name
from ikyd.classroom.people.roster import Roster, Student
from ikyd.classroom.reports.habit_book import HabitBook
from ikyd.classroom.reports.tallies import Tally, tally
from ikyd.classroom.store.database import Store
from ikyd.classroom.store.works import Works
from ikyd.common.errors import IkydError
from ikyd.common.settings import Settings
from ikyd.inference.induction.twins import mean_the_same
from ikyd.rules.rule import Rule
from ikyd.screens.registry import KINDS
from ikyd.teaching.answers.choices import Choice
from ikyd.teaching.conjecture.pooling import Pool, pooled
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.efforts import Efforts
from ikyd.teaching.lessons.loading import PRACTICE
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.library import Library
from ikyd.teaching.scenes.questions import Question
from ikyd.teaching.steps.conjecture import Conjecture
from ikyd.teaching.steps.step import Walked

walked_steps = lru_cache(maxsize=16)(walk)


class JoinInfo(NamedTuple):
    """This tells students how to join the class."""

    address: str
    code: str
    # Every address that the teacher can choose from, including the chosen one.
    others: list[str]
    # This is False if the classroom was opened for this computer alone.
    is_open: bool
    # Whether the students have personal codes.
    has_list: bool

    @property
    def link(self) -> str:
        return f"{self.address}?code={self.code}" if self.is_open else self.address

    @property
    def typed(self) -> str:
        """Returns the address as a student would type it."""
        return self.address.removeprefix("http://").rstrip("/")

    @property
    def is_offline(self) -> bool:
        """Says whether the class is open to other devices, but at an address that none of them can reach."""
        return self.is_open and self.typed.startswith("127.")


class Taught(NamedTuple):
    """This holds a lesson as most of the class has it, and each student's latest attempt by their id."""

    lesson: LessonSetup
    attempts: dict[int, Attempt]
    # These include the earlier ones, which a student has after the lesson is edited, or after a merge.
    all_attempts: Sequence[Attempt]
    efforts_of: Callable[[Attempt], Efforts]

    @property
    def alike(self) -> list[Attempt]:
        """Returns the attempts that are on this very version of the lesson."""
        return [attempt for attempt in self.attempts.values() if attempt.lesson.as_written is self.lesson]


class Report(NamedTuple):
    """A report tells how the class answered one step."""

    at: int
    walked: Walked
    question: Question
    tally: Tally
    # Whether it is in a problem of a set, which each student has in their own version.
    is_varied: bool = False
    # The ids of the students who drew another problem in its stead.
    not_asked: frozenset[int] = frozenset()


class ClassState:
    """This is the current class and its work, as they were when the store was last read."""

    def __init__(self, settings: Settings) -> None:
        self.store = store = Store(settings.store, create=False)
        self._is_open = settings.is_class
        self.roster = Roster(store)
        self.works = Works(store)
        self.library = Library(settings.data)
        self.attempts = Attempts(self.works)
        self.habits = HabitBook(self.works, KINDS)
        # For each attempt: how many moves it had when it was last read, and what they came to.
        self._efforts: WeakKeyDictionary[Attempt, tuple[int, Efforts]] = WeakKeyDictionary()
        self._version: object = None
        self.refresh()

    def refresh(self) -> bool:
        """Reads the class and its students again if the store has changed, and says whether it had."""
        version = self.store.version
        if version == self._version:
            return False
        self.current = self.roster.current
        self.students = {student.id: student for student in self.roster.students(self.current.id)}
        self._version = version
        return True

    def sorted_students(self) -> list[Student]:
        return by_name(self.students.values())

    @property
    def joining(self) -> JoinInfo:
        addresses = (self.store.setting("addresses") or "").split() or [""]
        chosen = self.store.setting("address")
        address = chosen if chosen in addresses else addresses[0]
        return JoinInfo(
            address, self.current.code, addresses, self._is_open, self.roster.has_list(self.current.id)
        )

    def titles(self) -> dict[str, str]:
        """Returns the titles of the library's lessons, and of others that this class has begun, by name."""
        titles = {name: cover.title for name, cover in self.library.listings.items() if not cover.lab_only}
        for name, students in sorted(self.attempts.lessons_begun(self.current.id).items()):
            # A practice puzzle is listed once it is shared.
            fewest_students = 2 if name.startswith(PRACTICE) else 1
            if name in titles or students < fewest_students:
                continue
            if taught := self.taught(name):
                titles[name] = taught.lesson.title
        return titles

    def taught(self, name: str) -> Taught | None:
        """Returns the lesson of this name with the class's attempts at it, or None if it is nowhere."""
        class_attempts = self.attempts.of_class(self.current.id, name)
        attempts = {attempt.work.student_id or 0: attempt for attempt in class_attempts}
        versions = Counter(attempt.lesson.as_written for attempt in attempts.values())
        lesson = versions.most_common(1)[0][0] if versions else self.library.lesson(name)
        return Taught(lesson, attempts, class_attempts, self._efforts_of) if lesson else None

    def _efforts_of(self, attempt: Attempt) -> Efforts:
        moves, efforts = self._efforts.get(attempt, (None, None))
        if efforts is None or moves != attempt.moves:
            efforts = efforts_in(self.works, attempt.work)
            self._efforts[attempt] = attempt.moves, efforts
        return efforts


def _places_like(lesson: LessonSetup, at: int, other: LessonSetup) -> list[int]:
    """Returns where a lesson's conjecture is in another version of it, to which steps may have been added."""
    if other is lesson:
        return [at]
    secret = walked_steps(lesson)[at].before.secret.text
    return [
        place
        for place, walked in enumerate(walked_steps(other))
        if isinstance(walked.step, Conjecture) and walked.before.secret.text == secret
    ]


def _rules_made(efforts: Efforts, at: int, secret: Rule) -> Iterator[Rule]:
    """Yields each rule that a student ever added at a step, but not the secret once they had seen it."""
    unaided = [act for effort in efforts.unaided.get(at, ()) for act in effort.choices]
    for act in dict.fromkeys([*unaided, *efforts.later_acts.get(at, ())]):
        if not act.startswith("add:"):
            continue
        with suppress(IkydError):  # The deck may have been edited since.
            rule = secret.deck.rule(act.removeprefix("add:"))
            if act in unaided or not mean_the_same(rule, secret):
                yield rule


def class_rules(taught: Taught, at: int, tested: Sequence[str] = ()) -> Pool | None:
    """Returns the pool of rules that students have made at a step, or None if it is no conjecture.

    The pool is judged by the step's own clues, and by the cards that the class has `tested` together.
    """
    at = min(at, len(taught.lesson.steps) - 1)
    walked = walked_steps(taught.lesson)[at]
    if not isinstance(walked.step, Conjecture):
        return None
    scene = walked.step.opened(walked.before)
    deck = taught.lesson.deck
    for name in tested:
        with suppress(IkydError):  # The lesson may have been edited since.
            scene = scene.tested(deck.card(name))
    rules_by_student: defaultdict[int | None, list[Rule]] = defaultdict(list)
    for attempt in taught.all_attempts:
        efforts = taught.efforts_of(attempt)
        for place in _places_like(taught.lesson, at, attempt.lesson):
            rules_by_student[attempt.work.student_id] += _rules_made(efforts, place, scene.secret)
    return pooled(rules_by_student.values(), scene.remaining)


def report(taught: Taught, at: int) -> Report:
    at = min(at, len(taught.lesson.steps) - 1)
    walked = walked_steps(taught.lesson)[at]
    is_varied = taught.lesson.problem_set.problem_with(at) is not None
    by_mark = is_varied and not issubclass(walked.step.answer_type, Choice)
    lacking = (one.work.student_id or 0 for one in taught.alike if one.lesson.own_place(at) is None)
    counted = tally(taught.alike, at, by_mark=by_mark)
    return Report(at, walked, walked.question, counted, is_varied, frozenset(lacking))
