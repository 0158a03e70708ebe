"""This tab shows the teachers' guides, and prints lessons and decks."""

from dataclasses import replace

from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _
from ikyd.drawing.paper.printing import DECK_PARTS, LESSON_PARTS, PrintOptions, pdf_of
from ikyd.screens.console.tab import Tab
from ikyd.screens.screen import Download, whole_number
from ikyd.teaching.lessons.guide_views import guide_parts
from ikyd.teaching.lessons.setup import LessonSetup

_VERSIONS = range(1, 7)


class GuidesTab(Tab):
    title = _("Guides & print")
    template = "guides"
    _name = ""
    _deck = "characters"
    _options = PrintOptions(parts=(*LESSON_PARTS, "cards", "rules"))

    @property
    def _lesson(self) -> LessonSetup | None:
        """Returns the lesson that was chosen, or else the one that is set, or else the library's first."""
        library = self.room.library
        names = (self._name, self.room.current.plan.lesson, *library.listings)
        return next((library.lesson(name) for name in names if name in library.listings), None)

    def names(self) -> dict[str, object]:
        lesson = self._lesson
        return {
            "titles": {name: cover.title for name, cover in self.room.library.listings.items()},
            "lesson": lesson,
            "guide": guide_parts(lesson) if lesson else None,
            "decks": self.room.library.deck_names,
            "deck": self._deck,
            "options": self._options,
            "versions": _VERSIONS,
            "lesson_parts": LESSON_PARTS | {"lesson rules": DECK_PARTS["rules"]},
            "deck_parts": DECK_PARTS,
        }

    def on_lesson(self, name: str) -> None:
        self._name = name

    def on_deck(self, name: str) -> None:
        self._deck = one_of("deck", name, self.room.library.deck_names)

    def on_paper(self, value: str) -> None:
        self._options = replace(self._options, paper="letter" if value == "letter" else "a4")

    def on_versions(self, value: str) -> None:
        if whole_number(value) in _VERSIONS:
            self._options = replace(self._options, versions=int(value))

    def on_small(self, _value: str) -> None:
        self._options = replace(self._options, small_cards=not self._options.small_cards)

    def on_part(self, value: str) -> None:
        """Ticks or unticks a part to print."""
        self._options = replace(self._options, parts=tuple({*self._options.parts} ^ {value[:20]}))

    def _with(self, parts: list[str]) -> PrintOptions:
        """Returns the options for printing just these parts, of which there must be at least one."""
        if not parts:
            raise IkydError(_("Tick at least one part to print."))
        return replace(self._options, parts=parts)

    def on_print_lesson(self, _value: str) -> Download | None:
        parts = [part.removeprefix("lesson ") for part in self._options.parts if part not in DECK_PARTS]
        lesson = self._lesson
        options = self._with(parts)
        return Download(f"{lesson.name}.pdf", pdf_of(lesson, options)) if lesson else None

    def on_print_deck(self, _value: str) -> Download:
        parts = list(DECK_PARTS.keys() & self._options.parts)
        options = replace(self._with(parts), versions=1)
        return Download(f"{self._deck}.pdf", pdf_of(self.room.library.deck(self._deck), options))
