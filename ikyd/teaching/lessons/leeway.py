"""This module says what may change in each problem of a set, and changes it.

Nothing may change that could make an author's words untrue. In doubt, a problem stays as it was written.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, cast

from msgspec import structs

from ikyd.common.translation import _
from ikyd.rules.human_language import language
from ikyd.rules.logic.form import ArgumentForm, worded_sentence
from ikyd.rules.logic.reading import tokens_in
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.problems import says_more_of_its_argument
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.steps.explain import Explain
from ikyd.teaching.steps.logic.argument_task import ArgumentTask
from ikyd.teaching.steps.logic.fill_table import FillTable
from ikyd.teaching.steps.logic.formula_task import FormulaTask
from ikyd.teaching.steps.logic.renaming import (
    LONE_LETTER,
    changed_argument,
    is_on_terms,
    renamed_key,
    renamed_text,
    term_letters,
)
from ikyd.teaching.steps.logic.same_meaning import SameMeaning
from ikyd.teaching.steps.logic.symbolize import Symbolize
from ikyd.teaching.steps.multiple_choice import MultipleChoice
from ikyd.teaching.steps.step import Step
from ikyd.teaching.steps.tell import NewSecret

# Letters that are the beginning of one of these were not chosen to recall their English.
_PLAIN = ("pqrstu", "abcdef")


class Leeway(NamedTuple):
    """Leeway is what could change in a problem without changing its answer, and what its words allow."""

    # The letters of its sentences, if they could have others.
    letters: tuple[str, ...]
    # The letters that only its key has.
    spare_letters: tuple[str, ...]
    # How many premises, or formulas to compare, could come in any order.
    lines: int
    may_rename: bool
    may_reorder: bool
    may_move: bool
    # Whether it is the author's words that keep it from changing in some way.
    is_held_by_words: bool


def _argument(step: Step) -> ArgumentForm | None:
    return step.argument if isinstance(step, ArgumentTask | NewSecret) else None


def _key(step: Step, lesson: LessonSetup) -> Mapping[str, str]:
    if isinstance(step, FormulaTask):
        return step.meanings(lesson.puzzle)
    return cast(ArgumentForm, _argument(step)).key


def _formulas(step: Step) -> list[str]:
    match step:
        case FillTable():
            return step.formulas
        case SameMeaning():
            return [step.one, step.other]
        case Symbolize():
            return [step.answer]
    form = cast(ArgumentForm, _argument(step))
    return [*form.bare_premises, form.bare_conclusion, *form.formulas]


def changed(step: Step, lesson: LessonSetup, letters: Mapping[str, str], order: Sequence[int]) -> Step:
    """Returns a problem's first step with any other letters, and with its lines in any other order."""
    if argument := _argument(step):
        return structs.replace(step, argument=changed_argument(argument, letters, order))
    formulas = [renamed_text(formula, letters) for formula in _formulas(step)]
    step = structs.replace(step, letters=renamed_key(_key(step, lesson), letters))
    if isinstance(step, FillTable):
        return structs.replace(
            step, formulas=formulas, given=[renamed_text(one, letters) for one in step.given]
        )
    if isinstance(step, SameMeaning):
        one, other = (formulas[at] for at in order or (0, 1))
        return structs.replace(step, one=one, other=other)
    return structs.replace(step, answer=formulas[0])


def _letters(step: Step) -> tuple[tuple[str, ...], bool]:
    """Returns the letters of a problem's first step that could be others, and whether they are terms."""
    form = _argument(step)
    if form and says_more_of_its_argument(step):
        return (), False
    if form and is_on_terms(form):
        return term_letters(form), True
    words = {str(token) for text in _formulas(step) for token in tokens_in(text) if token.type == "WORD"}
    return tuple(sorted(words)) if all(re.fullmatch("[A-Za-z]", word) for word in words) else (), False


def _is_plain(letters: Iterable[str]) -> bool:
    spelled = "".join(sorted(letters)).lower()
    return any(alphabet.startswith(spelled) for alphabet in _PLAIN)


def _prose(steps: Iterable[Step]) -> list[str]:
    """Returns what the author wrote to a student about some steps. A sentence to symbolize is not that."""
    texts = []
    for step in steps:
        texts += [step.prompt, step.talk, step.why] if isinstance(step, Symbolize) else step.own_words
        if isinstance(step, MultipleChoice):
            texts += step.options
    return texts


def _english(step: Step) -> list[str]:
    """Returns the author's English for the sentences of a problem's first step."""
    if form := _argument(step):
        return [worded_sentence(sentence).text for sentence in (*form.premises, form.conclusion)]
    return [step.text] if isinstance(step, Symbolize) else []


def _names_a_letter(texts: Iterable[str], letters: Iterable[str]) -> bool:
    named = {letter.lower() for text in texts for letter in LONE_LETTER.findall(text)}
    return any(letter.lower() in named for letter in letters)


def _points_elsewhere(steps: Iterable[Step]) -> bool:
    return any(map(language().points_at_a_problem, _prose(steps)))


def _is_spoken_of(lesson: LessonSetup, problem: range) -> bool:
    """Says whether words that point beyond their own step are near a problem, or a step may comment on it."""
    problems = lesson.problem_set
    before, after = problems.problem_with(problem.start - 1), problems.problem_with(problem.stop)
    first = before.start if before else max(0, problem.start - 1)
    if _points_elsewhere(lesson.steps[first : after.stop if after else problem.stop + 1]):
        return True
    if problem.stop == len(lesson.steps):
        return "{{" in (lesson.takeaway or lesson.idea)
    return not (after or lesson.steps[problem.stop].begins_puzzle)


@lru_cache(maxsize=16)
def leeway_in(lesson: LessonSetup) -> dict[range, Leeway]:
    """Returns the leeway of each problem in a set as it was written."""
    in_problems = {at for problem in lesson.problem_set.problems for at in problem}
    around = _prose(step for at, step in enumerate(lesson.steps) if at not in in_problems)
    around += [lesson.takeaway, lesson.idea]
    is_order_fixed = _points_elsewhere(lesson.steps)
    leeway = {}
    for problem in lesson.problem_set.problems:
        steps = lesson.steps[problem.start : problem.stop]
        first, prose = steps[0], _prose(steps)
        key, english, form = _key(first, lesson), _english(first), _argument(first)
        letters, has_terms = _letters(first)
        spare_letters = tuple(letter for letter in key if letter not in letters)
        everything = (*letters, *spare_letters)
        # With a key, terms are shown in English. The lesson's own key holds for all its problems.
        has_the_lessons_key = isinstance(first, FormulaTask) and not first.letters
        keeps_its_key = has_terms or has_the_lessons_key or not _is_plain(everything)
        could_rename = bool(letters) and not (key and keeps_its_key)
        lines = len(form.premises) if form else 0
        if isinstance(first, SameMeaning):
            lines = 2
        is_spoken_of = _is_spoken_of(lesson, problem)
        is_as_written = is_spoken_of or any(map(language().points_within_a_problem, prose))
        is_named = _names_a_letter([*prose, *english, *key.values(), *around], everything)
        # One premise's English may lean on another's, as "But he didn't" does.
        is_in_order = is_as_written or any(english[:-1])
        # Writing at the very end may look back on the whole set.
        is_closing = problem.stop == len(lesson.steps) and isinstance(steps[-1], Explain)
        leeway[problem] = Leeway(
            letters=letters,
            spare_letters=spare_letters,
            lines=lines,
            may_rename=could_rename and not (is_as_written or is_named),
            may_reorder=not is_in_order,
            may_move=not (is_order_fixed or is_spoken_of or is_closing),
            is_held_by_words=is_as_written or (could_rename and is_named),
        )
    return leeway


def remarks_on_versions(lesson: LessonSetup) -> list[str]:
    """Returns a remark on whatever keeps a set's versions more alike than its author may expect."""
    form = cast(LessonForm, lesson.source)
    if not form.versions:
        return [_("everyone gets every problem, since “draws” needs: versions = true")] if form.draws else []
    leeway = leeway_in(lesson)
    if not leeway:
        return [_("everyone gets the same version, as no step brings its own argument or formulas.")]
    text = _(
        "step {number} keeps its letters in every version, since your words there or nearby may rest on them."
    )
    remarks = [
        text.format(number=problem.start + 1) for problem, one in leeway.items() if one.is_held_by_words
    ]
    if _points_elsewhere(lesson.steps):
        remarks.append(
            _("the problems keep their order in every version, since your words refer to one by its place.")
        )
    return remarks
