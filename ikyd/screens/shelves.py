"""The home page sorts its activities by strand and age. Each such group is a shelf."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from ikyd.common.translation import _
from ikyd.screens.activity import ActivitySpec
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.scenes.logic.argument_scene import LOGIC_STEPS
from ikyd.teaching.steps.explain import Explain
from ikyd.teaching.steps.multiple_choice import MultipleChoice
from ikyd.teaching.steps.step import Task


class Strand(NamedTuple):
    key: str
    title: str
    picture: str
    idea: str
    # What its one shelf is called. A strand without this has a shelf for each age.
    label: str = ""


class Shelf(NamedTuple):
    key: str
    strand: Strand
    label: str
    # Only a shelf for an age has these. Any other shows its activities' pictures.
    years: str = ""
    picture: str = ""


_STRANDS = {
    strand.key: strand
    for strand in (
        Strand("induction", _("Find the rule"), "🔍", _("Look at cards, and guess the rule.")),
        Strand("deduction", _("Work it out"), "🕵️", _("Be a detective, and use the clues.")),
        Strand("own", _("From your teacher"), "🍎", _("Made for your class."), _("Your class’s lessons")),
        Strand("logic", _("Logic"), "⚖️", _("What follows, and why?"), _("Ages 14 and up")),
        Strand("games", _("Games and puzzles"), "🎲", _("Play alone or together."), _("Any age")),
    )
}
# The youngest age of each band, with its years and its picture.
_AGES = {7: ("7–10", "🐣"), 11: ("11–15", "🦊"), 16: ("16+", "🎓")}


def _shelves_of(strand: Strand) -> list[Shelf]:
    if strand.label:
        return [Shelf(strand.key, strand, strand.label)]
    return [
        Shelf(f"{strand.key}/{age}", strand, _("Ages {years}").format(years=years), years, picture)
        for age, (years, picture) in _AGES.items()
    ]


SHELVES = {shelf.key: shelf for strand in _STRANDS.values() for shelf in _shelves_of(strand)}


def strand_of(form: LessonForm) -> str:
    """Returns the key of a lesson's strand."""
    # This is how a published page, which keeps all its lessons together, knows a teacher's own.
    if form.order is None:
        return "own"
    # A step that suits any scene, as writing an explanation does, says nothing of the strand.
    tasks = [
        step
        for step in form.steps
        if isinstance(step, Task) and not isinstance(step, Explain | MultipleChoice)
    ]
    has_only_logic = tasks and all(task.kind in LOGIC_STEPS for task in tasks)
    if form.argument or form.sees or has_only_logic:
        return "logic"
    return "deduction" if form.is_deduction else "induction"


def shelf_of(activity: ActivitySpec, built_in: Collection[str]) -> Shelf:
    """Returns an activity's shelf. `built_in` names our lessons, whose edited copies keep their places."""
    if activity.strand == "games":
        return SHELVES["games"]
    if activity.key not in built_in:
        return SHELVES["own"]
    if activity.strand in SHELVES:
        return SHELVES[activity.strand]
    youngest = activity.ages[0] if activity.ages else 0
    band = max((age for age in _AGES if age <= youngest), default=min(_AGES))
    return SHELVES[f"{activity.strand}/{band}"]


def shelved(activities: Iterable[ActivitySpec], built_in: Collection[str]) -> dict[Shelf, list[ActivitySpec]]:
    """Returns the activities of each shelf that has any, in the order of the home page."""
    shelves: dict[Shelf, list[ActivitySpec]] = {shelf: [] for shelf in SHELVES.values()}
    for activity in activities:
        shelves[shelf_of(activity, built_in)].append(activity)
        # The lessons come first, so by now that shelf has all of its own.
        if activity.also_on and shelves[SHELVES[activity.also_on]]:
            shelves[SHELVES[activity.also_on]].append(activity)
    return {shelf: held for shelf, held in shelves.items() if held}
