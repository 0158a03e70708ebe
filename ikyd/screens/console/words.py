"""The words tab lists what the class typed as rules that we could not read."""

from ikyd.classroom.people import unread_texts
from ikyd.common.translation import _
from ikyd.screens.console.tab import Tab

MOST_LISTED = 100


class WordsTab(Tab):
    title = _("Words")
    template = "words"

    def names(self) -> dict[str, object]:
        texts = unread_texts.of_class(self.room.store, self.room.current.id)
        return {"texts": texts[:MOST_LISTED], "more": len(texts[MOST_LISTED:])}
