"""The windows of the home page and of one lesson. On a served page they keep their work."""

import os

from ikyd.classroom.desk import Desk
from ikyd.classroom.store import IN_A_CLASS
from ikyd.files.shelf import Shelf
from ikyd.teaching.lesson import Lesson
from ikyd.widgets.home_screen import HomeScreen
from ikyd.widgets.kept_lesson import KeptLesson
from ikyd.widgets.lesson_screen import LessonScreen
from ikyd.widgets.live import LiveWindow
from ikyd.widgets.screen import Manner, log_trouble
from ikyd.widgets.seat_screen import seat
from ikyd.widgets.window import Window


def home_window(*, may_keep: bool = True) -> Window:
    shelf = Shelf(log_trouble)  # A fault may quote a secret, so the page only counts them.
    unkept = HomeScreen(Desk.alone(), shelf)
    if may_keep and (kept := seat(HomeScreen.title, lambda desk: HomeScreen(desk, shelf))):
        unkept.page()  # Compiles the templates now, while the seat is still waiting for its student.
        return LiveWindow(kept)
    return Window(unkept)


def lesson_window(lesson: Lesson, *, whole_class: bool) -> Window:
    manner = Manner(whole_class, may_project=whole_class or not os.environ.get(IN_A_CLASS))
    kept = seat(lesson.title, lambda desk: KeptLesson(desk, lesson.name, lambda: lesson, manner))
    return LiveWindow(kept) if kept else Window(LessonScreen(lesson, manner))
