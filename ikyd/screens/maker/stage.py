"""Every stage of the maker shares the open project, and what has been built from it."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
from ikyd.inference.deduction.logic.truth_table import TruthTable
from ikyd.maker.checked_puzzle import CheckedPuzzle
from ikyd.maker.kept_puzzle import KeptPuzzle
from ikyd.maker.project import Project
from ikyd.maker.project_decks import BuiltDeck
from ikyd.maker.project_lessons import OWN_DECK, proved
from ikyd.rules.deck import Deck
from ikyd.screens.screen import Confirm, whole_number
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.scenes.opening import grid_scene

Item = TypeVar("Item")
MOST_TITLE = 80
MOST_WORDS = 2000


class Workbench:
    """A workbench holds the open project, and keeps the deck and the lesson that are built from it.

    Whoever changes the project calls the `changed_…` method for that part. Whatever rests on the part is then
    built again when it is next needed.
    """

    def __init__(self, project: Project) -> None:
        self.project = project
        # Whether the lesson has yet to catch up with a change to the deck.
        self.is_lesson_behind = "deck" in project.unsaved and project.at != "lesson"
        # The puzzle as it was last checked, which may be before its latest change.
        self.last_checked: CheckedPuzzle | None = None

    @cached_property
    def built(self) -> BuiltDeck:
        return BuiltDeck(self.project)

    @cached_property
    def deck(self) -> Deck:
        if self.project.is_on_logic:
            return TruthTable().deck
        if self.project.lesson and self.project.is_on_a_grid:
            return grid_scene(self.project.lesson).deck
        if self.project.is_on_a_grid:
            return GridSuspects(self.checked.grid).deck
        return self.built.deck()

    @property
    def puzzle(self) -> KeptPuzzle:
        assert self.project.puzzle
        return self.project.puzzle

    @cached_property
    def checked(self) -> CheckedPuzzle:
        self.last_checked = CheckedPuzzle(self.puzzle)
        return self.last_checked

    @cached_property
    def lesson(self) -> LessonSetup | IkydError:
        """Returns the lesson, or the error that says why it can't be played.

        It lags behind a change that is only to the words.
        """
        try:
            return proved(self.project, self.deck)
        except IkydError as error:
            return error

    def forget(self, *names: str) -> None:
        """Drops these cached properties, so that each is built again when it is next read."""
        for name in names:
            vars(self).pop(name, None)

    def changed_cards(self) -> None:
        self.forget("built")
        self.changed_rules()

    def changed_rules(self) -> None:
        project = self.project
        self.is_lesson_behind = True
        self.forget("deck", "lesson")
        project.unsaved.add("deck")
        if project.lesson:
            project.lesson.deck = OWN_DECK
            if project.lesson_origin.name:
                project.unsaved.add("lesson")

    def changed_puzzle(self) -> None:
        self.forget("checked")
        self.project.unsaved.add("puzzle")

    def toggle_versions(self) -> Confirm | None:
        """Changes whether each student gets a version of their own, or returns a question to ask first."""
        project, lesson = self.project, self.project.lesson

        def toggle() -> None:
            if lesson and project.is_on_logic:
                lesson.versions, lesson.draws = not lesson.versions, []
                self.changed_steps()
            elif project.arguments:
                project.arguments.versions = not project.arguments.versions

        if lesson and lesson.draws:
            text = _("Each student gets only some of its problems. Without versions, everyone gets them all.")
            return Confirm(_("Give everyone the same version?"), text, _("Yes, the same"), toggle)
        toggle()
        return None

    def changed_steps(self) -> None:
        self.forget("lesson")
        self.changed_words()

    def changed_words(self) -> None:
        """Notes a change of wording. A lesson with a fault is built again, as this may have mended it."""
        self.project.unsaved.add("lesson")
        if isinstance(vars(self).get("lesson"), IkydError):
            self.forget("lesson")


class Stage:
    """A stage is one page of the maker, with handlers that change the open project."""

    def __init__(self, bench: Workbench) -> None:
        self.bench = bench
        self.project = bench.project

    def names(self) -> dict[str, object]:
        raise NotImplementedError


def placed(value: str, items: Sequence[Item]) -> tuple[int, Item, str]:
    """Reads a value such as "2:cat", and returns its place among the items, the item there, and the rest."""
    place, _colon, rest = value.partition(":")
    if whole_number(place) not in range(len(items)):
        raise IkydError(_("That is no longer there."))
    return int(place), items[int(place)], rest
