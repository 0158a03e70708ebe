"""This lists every activity and its kinds of work, for the home page, kiosk, console and command line."""

from collections.abc import Mapping

from ikyd.classroom.kinds.lessons import LESSON
from ikyd.classroom.kinds.steppers import STEPPER_KIND
from ikyd.games.line.spec import LINE
from ikyd.games.rings.spec import RINGS
from ikyd.screens.activity import ActivitySpec
from ikyd.screens.explorer import EXPLORER
from ikyd.screens.games.line import LineScreen
from ikyd.screens.games.line_companion import LineCompanionScreen
from ikyd.screens.games.lobby import GameScreens
from ikyd.screens.games.rings import RingsScreen
from ikyd.screens.games.rings_companion import RingsCompanionScreen
from ikyd.screens.games.who import WHO
from ikyd.screens.practice import ENDLESS_PRACTICE
from ikyd.screens.stored_lesson import lesson_activity
from ikyd.teaching.lessons.lesson_form import LessonForm

GAME_SCREENS = {
    screens.game.name: screens
    for screens in (
        GameScreens(LINE, LineScreen, LineCompanionScreen),
        GameScreens(RINGS, RingsScreen, RingsCompanionScreen),
    )
}
GAMES = {name: screens.game for name, screens in GAME_SCREENS.items()}
_GAME_ACTIVITIES = [screens.activity for screens in GAME_SCREENS.values()]
ACTIVITIES = {activity.key: activity for activity in (*_GAME_ACTIVITIES, WHO, ENDLESS_PRACTICE, EXPLORER)}
_ACTIVITY_KINDS = [kind for activity in ACTIVITIES.values() for kind in activity.kinds]
# The lessons differ from one teacher to the next and the stepper is only in notebooks, so neither is listed.
KINDS = {kind.name: kind for kind in (LESSON, STEPPER_KIND, *_ACTIVITY_KINDS)}


def activities(lessons: Mapping[str, LessonForm]) -> dict[str, ActivitySpec]:
    """Returns these lessons as activities, and then all the rest."""
    return {name: lesson_activity(name, cover) for name, cover in lessons.items()} | ACTIVITIES
