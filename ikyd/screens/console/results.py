"""The tab of results: each class can be named, saved as a spreadsheet, reopened or deleted."""

import re
from functools import partial

from ikyd.classroom.people.roster import Class
from ikyd.classroom.reports import results, spreadsheets
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.screens.console.tab import Tab
from ikyd.screens.registry import KINDS
from ikyd.screens.screen import Confirm, Download


def _file_name(one: Class, suffix: str) -> str:
    return re.sub(r"[^\w-]+", " ", f"{one.title} {one.date[:10]}").strip() + suffix


class ResultsTab(Tab):
    title, template = _("Results"), "results"

    def names(self) -> dict[str, object]:
        roster = self.room.roster
        return {"classes": roster.classes(), "sizes": roster.sizes(), "path": roster.store.path}

    def _class(self, number: str) -> Class:
        for one in self.room.roster.classes():
            if str(one.id) == number:
                return one
        raise IllegalMove(_("That class has been deleted."))

    def on_name(self, value: str) -> None:
        number, _colon, name = value.partition(":")
        self.room.roster.name_class(self._class(number).id, name)

    def on_csv(self, number: str) -> Download:
        one = self._class(number)
        return Download(
            _file_name(one, ".csv"), spreadsheets.as_csv(results.rows(self.room.works, one, KINDS))
        )

    def on_xlsx(self, number: str) -> Download:
        one = self._class(number)
        found, students = results.rows(self.room.works, one, KINDS), self.room.roster.students(one.id)
        book = spreadsheets.as_xlsx(found, students, self.room.habits.rows(one))
        return Download(_file_name(one, ".xlsx"), book)

    def on_reopen(self, number: str) -> Confirm:
        one = self._class(number)
        text = _(
            "Everyone who is here now is signed out, and their work is kept. Each device gets back "
            "the seat that it had in {name}."
        ).format(name=one.title)
        then = partial(self.room.roster.reopen, one.id)
        return Confirm(_("Reopen {name}?").format(name=one.title), text, _("Yes, reopen it"), then)

    def on_delete(self, number: str) -> Confirm:
        one = self._class(number)
        text = _("Its nicknames, labels, answers and writing will be gone for good.")
        if one.id == self.room.current.id:
            text += " " + _(
                "This class is open now, so everyone will be signed out, and the code will change."
            )
        then = partial(self.room.roster.delete_class, one.id)
        return Confirm(_("Delete {name}?").format(name=one.title), text, _("Yes, delete it"), then)
