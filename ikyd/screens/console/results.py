"""On the results tab, each class can be named, saved as a spreadsheet, reopened or deleted.

It also shows the open class's predictions.
"""

from functools import partial

from ikyd.classroom.people.roster import Class
from ikyd.classroom.reports import results, spreadsheets
from ikyd.classroom.reports.class_works import without_collecting
from ikyd.classroom.reports.gradebook import Gradebooks
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.screens.console.predictions import prediction_tables
from ikyd.screens.console.tab import Tab
from ikyd.screens.registry import KINDS
from ikyd.screens.screen import Confirm, Download


class ResultsTab(Tab):
    title = _("Results")
    template = "results"

    def names(self) -> dict[str, object]:
        roster = self.room.roster
        return {
            "classes": roster.classes(),
            "sizes": roster.sizes(),
            "path": roster.store.path,
            "predictions": prediction_tables(self.room),
        }

    def _class(self, number: str) -> Class:
        for school_class in self.room.roster.classes():
            if str(school_class.id) == number:
                return school_class
        raise IllegalMove(_("That class has been deleted."))

    def on_name(self, value: str) -> None:
        number, _colon, name = value.partition(":")
        self.room.roster.name_class(self._class(number).id, name)

    def on_csv(self, number: str) -> Download:
        school_class = self._class(number)
        rows = results.rows(self.room.works, school_class, KINDS)
        return Download(spreadsheets.file_name(school_class, ".csv"), spreadsheets.as_csv(rows))

    def on_xlsx(self, number: str) -> Download:
        school_class = self._class(number)
        # The workbook lists this class's damage alone, which reading all of its work will find.
        with self.room.store.finding_damage() as damage, without_collecting():
            gradebook = Gradebooks(self.room.works, KINDS, self.room.library).of(school_class.id)
            rows = results.rows(self.room.works, school_class, KINDS)
            habits = self.room.habits.rows(school_class)
            book = spreadsheets.as_xlsx(rows, gradebook, habits, damage)
        return Download(spreadsheets.file_name(school_class, ".xlsx"), book)

    def on_reopen(self, number: str) -> Confirm:
        school_class = self._class(number)
        text = _(
            "Everyone who is here now is signed out, and their work is kept. Each device will ask who has "
            "it. {name} starts with free choice, so any pause, set lesson or tables are cleared."
        ).format(name=school_class.title)
        reopen = partial(self.room.roster.reopen, school_class.id)
        return Confirm(_("Reopen {name}?").format(name=school_class.title), text, _("Yes, reopen it"), reopen)

    def on_delete(self, number: str) -> Confirm:
        school_class = self._class(number)
        text = _("Its nicknames, names, answers, writing and marks will be gone for good.")
        if school_class.id == self.room.current.id:
            text += " " + _(
                "This class is open now, so everyone will be signed out, and the code will change."
            )
        delete = partial(self.room.roster.delete_class, school_class.id)
        return Confirm(_("Delete {name}?").format(name=school_class.title), text, _("Yes, delete it"), delete)
