"""This module lists the maker's stages, and says which of them suit a project."""

from ikyd.common.translation import _
from ikyd.maker.project import Project
from ikyd.screens.maker.arguments import ArgumentsStage
from ikyd.screens.maker.cards import CardsStage
from ikyd.screens.maker.lesson import LessonStage
from ikyd.screens.maker.puzzle_clues import PuzzleCluesStage
from ikyd.screens.maker.puzzle_text import PuzzleTextStage
from ikyd.screens.maker.rules import RulesStage
from ikyd.screens.maker.stage import Stage
from ikyd.screens.maker.table import TableStage

STAGES: dict[str, type[Stage]] = {
    "cards": CardsStage,
    "table": TableStage,
    "rules": RulesStage,
    "text": PuzzleTextStage,
    "clues": PuzzleCluesStage,
    "arguments": ArgumentsStage,
    "lesson": LessonStage,
}
_TITLES = {
    "start": _("Library"),
    "cards": _("Cards"),
    "table": _("Columns"),
    "rules": _("Rule cards"),
    "text": _("Text"),
    "clues": _("Clues"),
    "arguments": _("Arguments"),
    "lesson": _("Lesson"),
}
OF_CARDS = ("cards", "table", "rules")
OF_A_PUZZLE = ("text", "clues")


def offered_stages(project: Project | None) -> list[tuple[str, str, bool]]:
    """Returns each stage that suits the project, with its title and whether it can be gone to."""
    if project is None:
        return [(name, _TITLES[name], name == "start") for name in ("start", *OF_CARDS, "lesson")]
    names = ["start"]
    if project.has_cards:
        names += OF_CARDS
    if project.is_on_logic:
        names.append("arguments")
    if project.puzzle or project.is_on_a_grid:
        names += OF_A_PUZZLE
    has_lesson = bool(project.lesson) or not (project.puzzle or project.arguments)
    return [*((name, _TITLES[name], True) for name in names), ("lesson", _TITLES["lesson"], has_lesson)]


def safe_stage(project: Project) -> str:
    """Returns a stage that is never refused for this project."""
    if project.puzzle:
        return "text"
    if project.has_cards:
        return "table"
    return "lesson" if project.lesson else "arguments"
