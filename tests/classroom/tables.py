"""This helper seats students at a shared game."""

from ikyd.classroom.kinds.game_tables import SharedTable
from ikyd.classroom.store.works import Works
from ikyd.screens.registry import GAMES


def dealt(school, count, *choices):
    pupils = [school.join() for _pupil in range(count)]
    school.teacher.press("tab:tables", *choices, "deal")
    works = Works(school.roster.store)
    shared = SharedTable(works, work := works.where("1")[0], GAMES[work.kind])
    by_id = {pupil.student.id: pupil.press("close") for pupil in pupils}
    return shared, {place.who: by_id[place.student.id] for place in shared.places}
