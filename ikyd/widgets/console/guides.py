"""The tab of teachers' guides, and of printing."""

from dataclasses import replace

from ikyd.drawing.paper.printing import DECK_PARTS, LESSON_PARTS, Order, pdf_of
from ikyd.files.places import deck_files
from ikyd.logic.translation import _
from ikyd.teaching.guide_views import guide_parts
from ikyd.teaching.lesson import Lesson
from ikyd.widgets.console.room import Room
from ikyd.widgets.console.tab import Tab, whole_number
from ikyd.widgets.screen import Download

_VERSIONS = range(1, 7)


class GuidesTab(Tab):
    title = _("Guides & print")
    template = "guides"

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._name, self._deck = "", "characters"
        self._order = Order(parts=(*LESSON_PARTS, "cards", "rules"))

    @property
    def _lesson(self) -> Lesson | None:
        shelf = self.room.shelf
        names = (self._name, self.room.current.plan.lesson, *shelf.covers)
        return next((shelf.lesson(name) for name in names if name in shelf.covers), None)

    def names(self) -> dict[str, object]:
        lesson = self._lesson
        return {
            "titles": {name: cover.title for name, cover in self.room.shelf.covers.items()},
            "lesson": lesson,
            "guide": lesson and guide_parts(lesson),
            "decks": [*deck_files()],
            "deck": self._deck,
            "order": self._order,
            "versions": _VERSIONS,
            "lesson_parts": LESSON_PARTS | {"lesson rules": DECK_PARTS["rules"]},
            "deck_parts": DECK_PARTS,
        }

    def act(self, do: str, value: str) -> Download | None:
        order = self._order
        match do:
            case "lesson":
                self._name = value
            case "deck" if value in deck_files():
                self._deck = value
            case "paper":
                self._order = replace(order, paper="letter" if value == "letter" else "a4")
            case "versions" if whole_number(value) in _VERSIONS:
                self._order = replace(order, versions=int(value))
            case "small":
                self._order = replace(order, small_cards=not order.small_cards)
            case "part":
                self._order = replace(order, parts=tuple({*order.parts} ^ {value[:20]}))
            case "print-lesson" if lesson := self._lesson:
                parts = [part.removeprefix("lesson ") for part in order.parts if part not in DECK_PARTS]
                return Download(f"{lesson.name}.pdf", pdf_of(lesson, replace(order, parts=parts)))
            case "print-deck":
                parts = [part for part in order.parts if part in DECK_PARTS]
                return Download(
                    f"{self._deck}.pdf",
                    pdf_of(self.room.shelf.deck(self._deck), replace(order, parts=parts, versions=1)),
                )
        return None
