"""This tab shows the teachers' guides, and prints lessons, practice puzzles and decks."""

from dataclasses import replace
from secrets import randbits

from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _
from ikyd.drawing.paper.practice import MOST_PUZZLES, pdf_of_level, usual_count
from ikyd.drawing.paper.printing import DECK_PARTS, LESSON_PARTS, VERSIONS_OF_A_SET, PrintOptions, pdf_of
from ikyd.screens.console.tab import Tab
from ikyd.screens.screen import Download, whole_number
from ikyd.teaching.lessons.guide_views import guide_parts
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.puzzles.practice import PUZZLE_KINDS, STARTS, kind_and_level

_VERSIONS = range(1, 7)
_COUNTS = range(1, MOST_PUZZLES + 1)


class GuidesTab(Tab):
    title = _("Guides & print")
    template = "guides"
    _name = ""
    _deck = "characters"
    _options = PrintOptions(parts=(*LESSON_PARTS, "cards", "rules"))
    # The kind and level of practice, as its codes begin.
    _start = STARTS[0]
    # Each of these is 0 until the teacher chooses.
    _chosen_versions = 0
    _chosen_count = 0

    @property
    def _lesson(self) -> LessonSetup | None:
        """Returns the lesson that was chosen, or else the one that is set, or else the library's first."""
        library = self.room.library
        names = (self._name, self.room.current.plan.lesson, *library.listings)
        return next((library.lesson(name) for name in names if name in library.listings), None)

    def _versions_of(self, lesson: LessonSetup | None) -> int:
        return self._chosen_versions or (VERSIONS_OF_A_SET if lesson and lesson.problem_set.pools else 1)

    @property
    def _count(self) -> int:
        return self._chosen_count or usual_count(kind_and_level(self._start)[0])

    def names(self) -> dict[str, object]:
        lesson = self._lesson
        letter, _level = kind_and_level(self._start)
        return {
            "titles": {name: cover.title for name, cover in self.room.library.listings.items()},
            "lesson": lesson,
            "guide": guide_parts(lesson) if lesson else None,
            "decks": self.room.library.deck_names,
            "deck": self._deck,
            "options": self._options,
            "versions": _VERSIONS,
            "chosen_versions": self._versions_of(lesson),
            "kinds": {f"{key}1": kind.title for key, kind in PUZZLE_KINDS.items()},
            "kind": f"{letter}1",
            "levels": {f"{letter}{n}": f"{n}. {about}" for n, about in PUZZLE_KINDS[letter].levels.items()},
            "level": self._start,
            "counts": _COUNTS,
            "count": self._count,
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
            self._chosen_versions = int(value)

    def on_practice_level(self, start: str) -> None:
        self._start = one_of("level", start, STARTS)

    # A kind is chosen by its first level.
    on_practice_kind = on_practice_level

    def on_practice_count(self, value: str) -> None:
        if whole_number(value) in _COUNTS:
            self._chosen_count = int(value)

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
        options = replace(self._with(parts), versions=self._versions_of(lesson))
        return Download(f"{lesson.name}.pdf", pdf_of(lesson, options)) if lesson else None

    def on_print_practice(self, _value: str) -> Download:
        """Returns a worksheet and its key, with other puzzles each time."""
        options = PrintOptions(paper=self._options.paper, seed=randbits(32))
        pdf = pdf_of_level(self._start, self._count, self.room.library, options)
        return Download(f"practice-{self._start}.pdf", pdf)

    def on_print_deck(self, _value: str) -> Download:
        parts = list(DECK_PARTS.keys() & self._options.parts)
        options = self._with(parts)
        return Download(f"{self._deck}.pdf", pdf_of(self.room.library.deck(self._deck), options))
