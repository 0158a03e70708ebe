"""The tab of results: each class can be named, saved as a spreadsheet, reopened or deleted."""

import re

from ikyd.classroom import results
from ikyd.logic.translation import _
from ikyd.widgets.console.tab import Confirm, Tab
from ikyd.widgets.screen import Download


class ResultsTab(Tab):
    title = _("Results")
    template = "results"

    def names(self) -> dict[str, object]:
        room = self.room
        sizes = dict(room.store.rows("SELECT class_id, count(*) FROM students GROUP BY class_id"))
        return {"classes": room.roll.classes(), "sizes": sizes, "path": room.store.path}

    def act(self, do: str, value: str) -> Download | Confirm | None:
        room, (number, _colon, name) = self.room, value.partition(":")
        one = next((one for one in room.roll.classes() if str(one.id) == number), None)
        if one is None:
            return None
        stem = re.sub(r"[^\w-]+", " ", f"{one.title} {one.date[:10]}").strip()
        match do:
            case "name":
                room.roll.name_class(one.id, name)
            case "csv":
                return Download(f"{stem}.csv", results.as_csv(results.rows(room.works, one)))
            case "xlsx":
                return Download(
                    f"{stem}.xlsx", results.as_xlsx(results.rows(room.works, one), room.roll.students(one.id))
                )
            case "reopen":
                text = _(
                    "Everyone who is here now is signed out, and their work is kept. Each device gets back "
                    "the seat that it had in {name}."
                )
                return Confirm(
                    _("Reopen {name}?").format(name=one.title),
                    text.format(name=one.title),
                    _("Yes, reopen it"),
                    do,
                    number,
                )
            case "delete":
                text = _("Its nicknames, labels, answers and writing will be gone for good.")
                if one.id == room.current.id:
                    text += " " + _(
                        "This class is open now, so everyone will be signed out, and the code will change."
                    )
                return Confirm(
                    _("Delete {name}?").format(name=one.title), text, _("Yes, delete it"), do, number
                )
            case "confirmed reopen":
                room.roll.reopen(one.id)
            case "confirmed delete":
                room.roll.delete_class(one.id)
        return None
