"""This part of the maker's lesson stage keeps the walk through the lesson, and changes its steps."""

from collections.abc import Callable

from msgspec import structs

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.maker import project_lessons
from ikyd.maker.arguments.draws import followed
from ikyd.maker.puzzle_lessons import grid_stretches
from ikyd.maker.steps.effects import WalkedLesson, effects
from ikyd.maker.steps.menus import MOST_LISTED, clue_labels
from ikyd.screens.maker.stage import Stage, Workbench
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps import AnyStep
from ikyd.teaching.steps.step import Walked


class SpoiledLesson(IkydError):
    """This error refuses a change after which the lesson could not be played."""

    def __init__(self, fault: IkydError) -> None:
        super().__init__(_("That would spoil the lesson: {why}").format(why=fault))
        self.fault = fault


def replacing(at: int, new: AnyStep) -> Callable[[list[AnyStep]], None]:
    """Returns the change that puts a step in another's place."""

    def change(steps: list[AnyStep]) -> None:
        steps[at] = new

    return change


def _grid_clues(form: LessonForm) -> list[object]:
    return [[clue for _at, clue in stretch.clues] for stretch in grid_stretches(form)]


class StepList(Stage):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        # The walk through the lesson, and the cards on offer at each scene, are kept until it is rebuilt.
        self._walked_lesson: LessonSetup | IkydError | None = None
        self._walked_steps: list[Walked] = []
        self._offers: dict[RuleScene, dict[str, str]] = {}
        # What the latest change did to the other steps, and the lesson that it made.
        self._news: tuple[object, list[str]] = (None, [])

    @property
    def _form(self) -> LessonForm:
        assert self.project.lesson
        return self.project.lesson

    @property
    def _walked(self) -> list[Walked]:
        """Returns each step with its scenes before and after, or nothing if the lesson can't be played."""
        lesson = self.bench.lesson
        if lesson is not self._walked_lesson:
            self._walked_steps = walk(lesson) if isinstance(lesson, LessonSetup) else []
            self._walked_lesson = lesson
            self._offers = {}
        return self._walked_steps

    @property
    def _played(self) -> WalkedLesson | None:
        lesson = self.bench.lesson
        if isinstance(lesson, IkydError):
            return None
        return WalkedLesson(structs.replace(self._form), lesson, self._walked)

    @property
    def _effects(self) -> list[str]:
        return self._news[1] if self._news[0] is self.bench.lesson else []

    def _offered(self, scene: RuleScene | None) -> dict[str, str]:
        """Returns a label for each card that is offered as a clue, by the card's name."""
        if scene is None:
            return {card.name: card.name for card in self.bench.deck.cards[:MOST_LISTED]}
        if scene not in self._offers:
            self._offers[scene] = clue_labels(scene)
        return self._offers[scene]

    def _edit(
        self,
        change: Callable[[list[AnyStep]], object],
        *,
        is_of_clues: bool = False,
        since: WalkedLesson | None = None,
    ) -> None:
        """Changes a copy of the list of steps, and keeps the copy unless that would spoil the lesson.

        A change spoils it by leaving no steps, or if it could be played before the change and not after.
        `since` is the lesson to compare with, if that is an earlier one.
        """
        # An argument that is being edited finds its steps by their place.
        if "arguments" in self.project.unsaved:
            raise IkydError(_("First save or undo your changes under Arguments."))
        form, old_lesson, old = self._form, self.bench.lesson, self._played
        old_steps, old_draws, old_clues = form.steps, form.draws, _grid_clues(form)
        form.steps = [*old_steps]
        change(form.steps)
        # A step that takes another's place stays in that one's draw.
        kept = {*map(id, form.steps)}
        is_replaced = len(form.steps) == len(old_steps) and not kept.issuperset(map(id, old_steps))
        form.draws = old_draws if is_replaced else followed(old_draws, old_steps, form.steps)
        if is_of_clues:
            project_lessons.keep_settled(self.project, self.bench.deck)
        self.bench.forget("lesson")
        lesson = self.bench.lesson
        refusal = None
        if isinstance(lesson, IkydError) and (old or not form.steps):
            refusal = SpoiledLesson(lesson)
        elif self.project.has_puzzle_changes and _grid_clues(form) != old_clues:
            # Saving those corrections would drop any clue that they don't have.
            refusal = SpoiledLesson(IkydError(_("First save your changes under Clues.")))
        if refusal:
            form.steps, form.draws = old_steps, old_draws
            self.bench.lesson = old_lesson
            raise refusal
        new = self._played
        self._news = (lesson, effects(since or old, new) if old and new else [])
        self.project.unsaved.add("lesson")
        self.project.is_planned = False
