"""At the maker's arguments stage, a teacher enters arguments, sees each verdict, and makes them a lesson."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec import structs

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, ngettext, quoted
from ikyd.maker.arguments import lessons
from ikyd.maker.arguments.checked import MOST_CHARACTERS, checked_argument
from ikyd.maker.arguments.kept import ClauseRelation, KeptArgument, KeptArguments
from ikyd.maker.own_files import OwnFiles
from ikyd.maker.project import Origin
from ikyd.maker.project_lessons import proved
from ikyd.rules.logic.form import ArgumentForm
from ikyd.screens.maker import saving
from ikyd.screens.maker.stage import Stage, placed
from ikyd.screens.screen import Confirm
from ikyd.teaching.lessons.lesson_form import LessonForm

EXAMPLES = {
    _("In symbols"): "p → q\n¬q\n∴ ¬p",
    _("In words"): _("If it rains, the street is wet.\nThe street is wet.\nTherefore, it rains."),
    _("All, some and none"): _("All cats are pets.\nSome cats are black.\nTherefore, some pets are black."),
}

RELATIONS: dict[ClauseRelation, str] = {
    "same": _("The same"),
    "opposites": _("Opposites"),
    "different": _("Different"),
}
_Choice = TypeVar("_Choice", bound=str)


def _offered(value: str, choices: Iterable[_Choice]) -> _Choice:
    """Returns the choice that was pressed. A page that is out of date may send another."""
    for choice in choices:
        if choice == value:
            return choice
    raise IkydError(_("That is no longer there."))


class ArgumentsStage(Stage):
    @property
    def _arguments(self) -> KeptArguments:
        assert self.project.arguments
        return self.project.arguments

    def _open_one(self) -> KeptArgument:
        """Returns the argument that is being edited, and notes that it is about to be changed."""
        arguments = self._arguments
        if not arguments.listed:
            raise IkydError(_("That is no longer there."))
        self.project.unsaved.add("arguments")
        return arguments.listed[arguments.open]

    def follow_lesson(self) -> None:
        """Takes the arguments out of the lesson again, unless they have changes that it lacks."""
        project = self.project
        if project.lesson and "arguments" not in project.unsaved:
            open_place = project.arguments.open if project.arguments else 0
            project.arguments = lessons.arguments_in(project.lesson, open_place)

    def names(self) -> dict[str, object]:
        project, arguments = self.project, self._arguments
        return {
            "listed": [(one, checked_argument(one)) for one in arguments.listed],
            "open": arguments.open,
            "examples": EXAMPLES,
            "relations": RELATIONS,
            "most": MOST_CHARACTERS,
            "title": project.lesson_title,
            "versions": project.has_versions,
            "is_made": project.lesson is not None,
            "has_changes": "arguments" in project.unsaved,
        }

    def on_argument_text(self, text: str) -> None:
        self._open_one().text = text

    def on_argument_example(self, name: str) -> None:
        kept = self._open_one()
        if not kept.text.strip():
            kept.text = EXAMPLES[_offered(name, EXAMPLES)]

    def on_letter(self, value: str) -> None:
        """Gives a letter its English. The value is "letter:English"."""
        letter, _colon, english = value.partition(":")
        self._open_one().key[letter] = english

    def on_pair(self, value: str) -> None:
        """Says how the two clauses of a doubt are related. The value is "place:relation"."""
        kept = self._open_one()
        _at, pair, relation = placed(value, checked_argument(kept).open_pairs)
        kept.pairs.append(structs.replace(pair, relation=_offered(relation, RELATIONS)))

    def on_all_different(self, _value: str) -> None:
        kept = self._open_one()
        kept.pairs += checked_argument(kept).all_different

    def on_forget_pairs(self, _value: str) -> None:
        self._open_one().pairs = []

    def on_import(self, _value: str) -> None:
        kept = self._open_one()
        kept.existential_import = not kept.existential_import

    def on_working(self, way: str) -> None:
        kept = self._open_one()
        kept.working = _offered(way, checked_argument(kept).workings)
        kept.has_a_chosen_working = True

    def on_question(self, question: str) -> None:
        kept = self._open_one()
        kept.question = _offered(question, checked_argument(kept).questions)

    def on_versions(self, _value: str) -> Confirm | None:
        question = self.bench.toggle_versions()
        for kept in self._arguments.listed:
            if kept.place is None and not kept.has_a_chosen_working:
                kept.working = self._usual_working
        return question

    @property
    def _usual_working(self) -> str:
        """An argument that is taken premise by premise would be the same in every version."""
        return "table" if self.project.has_versions else "premises"

    def on_title(self, title: str) -> None:
        self.project.retitle(title)
        self.project.unsaved.add("lesson" if self.project.lesson else "arguments")

    def on_open_argument(self, value: str) -> None:
        self._arguments.open = placed(value, self._arguments.listed)[0]

    def on_add_argument(self, _value: str) -> None:
        """Adds a blank argument, of which students are asked the same as of the last."""
        listed = self._arguments.listed
        last = listed[-1] if listed and not listed[-1].has_own_steps else KeptArgument()
        is_chosen = last.has_a_chosen_working or (last.place is not None and last.working != "premises")
        working = last.working if is_chosen else self._usual_working
        listed.append(KeptArgument(working=working, question=last.question, has_a_chosen_working=is_chosen))
        self._arguments.open = len(listed) - 1
        self.project.unsaved.add("arguments")

    def on_move_argument(self, way: str) -> None:
        arguments = self._arguments
        place = arguments.open + (-1 if way == "earlier" else 1)
        if place in range(len(arguments.listed)):
            arguments.listed.insert(place, arguments.listed.pop(arguments.open))
            arguments.open = place
            self.project.unsaved.add("arguments")

    def on_remove_argument(self, _value: str) -> Confirm | None:
        arguments, lesson = self._arguments, self.project.lesson
        at, kept, _rest = placed(str(arguments.open), arguments.listed)

        def remove() -> None:
            del arguments.listed[at]
            arguments.open = max(at - 1, 0)
            self.project.unsaved.add("arguments")

        if lesson and kept.place is not None:
            count = len(lessons.argument_stretches(lesson)[kept.place].steps)
            text = ngettext("Its {n} step goes with it.", "Its {n} steps go with it.", count).format(n=count)
        elif kept.text.strip():
            text = _("What is in the box will be lost.")
        else:
            remove()
            return None
        return Confirm(_("Remove argument {n}?").format(n=at + 1), text, _("Yes, remove it"), remove)

    def on_undo_arguments(self, _value: str) -> Confirm:
        def undo() -> None:
            if self.project.lesson:
                self.project.unsaved.discard("arguments")
                self.follow_lesson()

        text = _("Your changes to the arguments since then will be lost.")
        return Confirm(_("Go back to the arguments as they were saved?"), text, _("Yes, go back"), undo)

    def make_lesson(self, own_files: OwnFiles, then: Callable[[str], None]) -> Confirm | None:
        """Gives the lesson the arguments and calls `then` with any news, or returns a question to ask."""
        project, arguments = self.project, self._arguments
        old = project.lesson or LessonForm(
            title=project.lesson_title,
            steps=[],
            argument=ArgumentForm(),
            idea=_("Does the conclusion follow?"),
            takeaway=_("An argument is valid when no case makes its premises true and its conclusion false."),
            picture="🧠",
            versions=arguments.versions,
        )
        changed = lessons.changed_arguments(old, arguments)
        faulty = [number for number, one in changed.items() if checked_argument(one).fault]
        if faulty:
            arguments.open = faulty[0] - 1
        with within(
            _("The lesson can’t be saved yet") if project.lesson else _("The lesson can’t be made yet")
        ):
            lesson, lost = lessons.with_arguments(old, arguments)
            if not lesson.steps:
                raise IkydError(_("it needs an argument."))
            proved(structs.replace(project, lesson=lesson), self.bench.deck)

        def make() -> None:
            news = ""
            if project.lesson_origin.name and lessons.is_another_lesson(old, arguments):
                project.lesson_origin = Origin()
                news = _(
                    "The arguments are new, so this is a new lesson. The last one is kept, under Library."
                )
            if not project.lesson_origin.name:
                lesson.title = saving.free_title(lesson.title.strip(), own_files)
            project.lesson = lesson
            project.unsaved.discard("arguments")
            self.follow_lesson()
            self.bench.changed_steps()
            then(news)

        doubt = _("Argument {n}: {doubt}")
        doubts = {n: checked_argument(one).doubts for n, one in changed.items()}
        remarks = [doubt.format(n=n, doubt=" ".join(some[:3])) for n, some in doubts.items() if some]
        if remarks:
            remarks.append(_("If you go on, the lesson and its key keep the verdict as it was read."))
        if any(checked_argument(one).open_pairs for one in changed.values()):
            remarks.append(_("Those statements then count as different, so the argument is marked invalid."))
        if lost:
            text = _(
                "These words of yours belong to steps that are no longer asked, and will be lost: {words}"
            )
            remarks.append(text.format(words=" ".join(map(quoted, lost))))
        if remarks:
            question = _("Save without some of your words?") if lost else _("Go on with open doubts?")
            return Confirm(question, " ".join(remarks), _("Yes, go on"), make)
        make()
        return None
