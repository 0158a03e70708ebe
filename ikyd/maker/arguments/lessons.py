"""This module takes the arguments out of a lesson, and puts them back with a teacher's changes.

The lesson is all that is saved, so what is asked of each argument is told from its steps.
"""

from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property

from msgspec import structs

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, ngettext
from ikyd.maker.arguments.checked import checked_argument
from ikyd.maker.arguments.drafting import (
    argument_steps,
    as_a_clue,
    is_talk,
    own_wording,
    premises_of,
    redrafted,
)
from ikyd.maker.arguments.draws import followed
from ikyd.maker.arguments.kept import KeptArgument, KeptArguments
from ikyd.maker.arguments.pairing import pairs_shown_by
from ikyd.rules.logic.form import ArgumentForm, WrittenSentence, worded_sentence
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.steps import AnyStep
from ikyd.teaching.steps.logic.argument_task import ArgumentTask
from ikyd.teaching.steps.logic.shade import Shade
from ikyd.teaching.steps.rule_out import RuleOut
from ikyd.teaching.steps.tell import NewSecret, Tell


@dataclass
class ArgumentStretch:
    """This is one argument of a lesson: what it opens with, and its steps."""

    opening: ArgumentForm
    steps: list[AnyStep]
    # Whether it is the lesson's own [argument], which no step brings.
    is_the_lessons: bool = False
    # The steps of any puzzles between it and the next argument.
    later: list[AnyStep] = field(default_factory=list)

    @property
    def form(self) -> ArgumentForm:
        """Returns the whole argument, with the premises that its steps give."""
        given = [premise for step in self.steps for premise in premises_of(step)]
        formulas = [formula for formula in self.opening.formulas if not formula.isidentifier()]
        return structs.replace(self.opening, premises=[*self.opening.premises, *given], formulas=formulas)

    @property
    def asks(self) -> tuple[str, str]:
        kinds = [step.kind for step in self.steps]
        working = "table" if "fill-table" in kinds else "shade" if "shade" in kinds else ""
        question = next((kind for kind in kinds if kind in ("valid", "counterexample")), "")
        return "premises" if any(map(premises_of, self.steps)) else working, question

    @cached_property
    def usual(self) -> list[AnyStep]:
        """Returns its steps as the maker drafts them, or none if they differ in more than words and talk."""
        asking = [step for step in self.steps if not is_talk(step)]
        with suppress(IkydError):
            usual = argument_steps(self.form, *self.asks)
            if self.form.conclusion and len(usual) == len(asking) and all(map(_is_alike, asking, usual)):
                return usual
        return []

    def kept(self, place: int) -> KeptArgument:
        form, (working, question) = self.form, self.asks
        kept = KeptArgument(
            text=_spelled(form, in_words=True),
            existential_import=form.existential_import,
            working=working,
            question=question,
            place=place,
            has_own_steps=not self.usual,
        )
        # One that was entered as plain sentences comes back as those. Its letters show which clauses are one.
        if read := checked_argument(kept).lettered:
            kept.pairs = pairs_shown_by(read, [*form.bare_premises, form.bare_conclusion])
            kept.pairs += checked_argument(kept).all_different
        if checked_argument(kept).form != form:
            kept.pairs = []
            kept.text, kept.key = _spelled(form, in_words=False), dict(form.key)
        return kept


def _is_alike(step: AnyStep, usual: AnyStep) -> bool:
    if step.kind != usual.kind:
        return False
    if isinstance(step, NewSecret) and isinstance(usual, NewSecret) and step.argument and usual.argument:
        # It may still have the letters of a premise whose step was dropped.
        step = structs.replace(
            step, argument=structs.replace(step.argument, formulas=usual.argument.formulas)
        )
    return step == structs.replace(usual, **own_wording(step, usual))


def _spelled(form: ArgumentForm, *, in_words: bool) -> str:
    def line(written: WrittenSentence) -> str:
        sentence = worded_sentence(written)
        words = " ".join(sentence.text.split())
        if not words:
            return sentence.rule
        return words if in_words else f"{sentence.rule} (“{words}”)"

    conclusions = [f"∴ {line(form.conclusion)}"] if form.conclusion else []
    return "\n".join([*map(line, form.premises), *conclusions])


def _parted(lesson: LessonForm) -> tuple[list[AnyStep], list[ArgumentStretch]]:
    """Returns the steps that come before any argument, and then the arguments."""
    puzzles: list[tuple[ArgumentForm | None, list[AnyStep]]] = [(lesson.argument, [])]
    for step in lesson.steps:
        if step.begins_puzzle:
            puzzles.append((getattr(step, "argument", None), []))
        puzzles[-1][1].append(step)
    before: list[AnyStep] = []
    stretches: list[ArgumentStretch] = []
    for at, (opening, steps) in enumerate(puzzles):
        if opening and (opening.premises or opening.conclusion or any(map(premises_of, steps))):
            stretches.append(ArgumentStretch(opening, steps, is_the_lessons=at == 0))
        else:
            (stretches[-1].later if stretches else before).extend(steps)
    return before, stretches


def argument_stretches(lesson: LessonForm) -> list[ArgumentStretch]:
    return _parted(lesson)[1]


def arguments_in(lesson: LessonForm, open_place: int = 0) -> KeptArguments:
    listed = [stretch.kept(place) for place, stretch in enumerate(argument_stretches(lesson))]
    return KeptArguments(
        listed=listed, open=max(min(open_place, len(listed) - 1), 0), versions=lesson.versions
    )


def changed_arguments(lesson: LessonForm, arguments: KeptArguments) -> dict[int, KeptArgument]:
    """Returns those that the lesson lacks or has otherwise, by their numbers. A blank new one is left out."""
    saved = arguments_in(lesson).listed
    listed = enumerate(arguments.listed, 1)
    return {n: one for n, one in listed if one not in saved and (one.text.strip() or one.place is not None)}


def is_another_lesson(lesson: LessonForm, arguments: KeptArguments) -> bool:
    """Says whether other arguments have taken the place of the lesson's, and are no edit of them.

    An edit keeps at least half of the sentences of the arguments that were not removed.
    """
    saved = arguments_in(lesson).listed
    sentences = kept = 0
    for one in arguments.listed:
        if one.place is not None:
            old, new = (
                {(line.text.casefold().rstrip("."), not line.number) for line in checked_argument(each).lines}
                for each in (saved[one.place], one)
            )
            sentences += len(old)
            kept += len(old & new)
    return bool(saved) and (not sentences or 2 * kept < sentences)


def with_arguments(lesson: LessonForm, arguments: KeptArguments) -> tuple[LessonForm, list[str]]:
    """Returns a copy of the lesson that has these arguments, and any of its words that lose their step."""
    changed = changed_arguments(lesson, arguments)
    lesson = deepcopy(lesson)
    steps, stretches = _parted(lesson)
    places = [one.place for one in arguments.listed]
    # The puzzles that follow an argument stay when it is removed.
    for place in reversed(range(len(stretches))):
        if place not in places:
            (stretches[place - 1].later if place else steps).extend(stretches[place].later)
        if stretches[place].is_the_lessons:
            lesson.argument = ArgumentForm()
    lost = []
    # The lesson's steps, in which each argument that is drafted again has its new first step.
    before = [*lesson.steps]
    for number, one in enumerate(arguments.listed, 1):
        stretch = ArgumentStretch(ArgumentForm(), []) if one.place is None else stretches[one.place]
        if number in changed:
            first = stretch.steps[0] if stretch.steps else None
            with within(_("Argument {n}").format(n=number)):
                lost += _change(stretch, one)
            before = [stretch.steps[0] if step is first else step for step in before]
        if stretch.is_the_lessons and steps:
            steps.append(NewSecret(argument=stretch.opening))
        elif stretch.is_the_lessons:
            lesson.argument = stretch.opening
        steps += [*stretch.steps, *stretch.later]
    return structs.replace(lesson, steps=steps, draws=followed(lesson.draws, before, steps)), lost


def _change(stretch: ArgumentStretch, kept: KeptArgument) -> list[str]:
    """Gives a stretch the argument as it was typed, and returns any words that lose their step."""
    checked = checked_argument(kept)
    if checked.fault:
        raise IkydError(checked.fault)
    form = structs.replace(checked.form, formulas=stretch.form.formulas, parts=stretch.opening.parts)
    if kept.has_own_steps:
        _change_in_place(stretch, structs.replace(form, formulas=stretch.opening.formulas))
        return []
    stretch.steps, lost = redrafted(stretch.steps, stretch.usual, argument_steps(form, *checked.asks(kept)))
    return lost


def _change_in_place(stretch: ArgumentStretch, form: ArgumentForm) -> None:
    """Puts each premise where the one of its number stood, so that steps keep the shape they were given."""
    count, first = len(stretch.form.premises), len(stretch.opening.premises)
    given = []
    if count > first:
        if len(form.premises) != count:
            cause = ngettext(
                "Its steps were written for {n} premise. To change how many there are, edit its file.",
                "Its steps were written for {n} premises. To change how many there are, edit its file.",
                count,
            )
            raise IkydError(cause.format(n=count))
        form.premises, given = form.premises[:first], form.premises[first:]
    for step in stretch.steps:
        own = [worded_sentence(given.pop(0)) for _premise in premises_of(step)]
        if isinstance(step, RuleOut):
            step.clue, step.text = own[0].rule, own[0].text
        elif isinstance(step, Tell):
            step.told = [*map(as_a_clue, own)]
        elif isinstance(step, Shade) and own:
            step.premise = own[0].rule
        if isinstance(step, NewSecret | ArgumentTask) and step.argument:
            step.argument = form
    stretch.opening = form
