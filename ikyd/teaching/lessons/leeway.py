"""This module says what may change in each problem of a set, and changes it.

Nothing may change that could make an author's words untrue. In doubt, a problem stays as it was written.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, cast

from msgspec import structs

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.inference.deduction.logic.opening import argument_of
from ikyd.inference.deduction.logic.term_argument import TermArgument
from ikyd.rules.human_language import language
from ikyd.rules.logic.form import ArgumentForm, WrittenSentence, worded_sentence, written_sentence
from ikyd.rules.logic.reading import tokens_in
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.problems import says_more_of_its_argument
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.steps.explain import Explain
from ikyd.teaching.steps.logic.argument_task import ArgumentTask
from ikyd.teaching.steps.logic.fill_table import FillTable
from ikyd.teaching.steps.logic.formula_task import FormulaTask
from ikyd.teaching.steps.logic.same_meaning import SameMeaning
from ikyd.teaching.steps.logic.symbolize import Symbolize
from ikyd.teaching.steps.multiple_choice import MultipleChoice
from ikyd.teaching.steps.step import Step
from ikyd.teaching.steps.tell import NewSecret

# A version takes its letters from one of these. None could pass for a word, a truth value or a connective.
ALPHABETS = ("pqrsu", "bcdeg", "hjkmn", "wxyz")
# Letters that are the beginning of one of these were not chosen to recall their English.
_PLAIN = ("pqrstu", "abcdef")
# An apostrophe belongs to its word, so "it's" has no letter s.
_LONE_LETTER = re.compile(r"(?<!\w)(?<!\w['’])[A-Za-z](?!\w)")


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


def _renamed(text: str, letters: Mapping[str, str], *, is_formula: bool = True) -> str:
    """Returns a formula, or else a sentence on terms, with other letters and all else as it was written."""
    if not is_formula:
        return _LONE_LETTER.sub(lambda found: letters.get(found[0], found[0]), text)
    for token in reversed([*tokens_in(text)]):
        if token.type == "WORD" and token in letters:
            text = text[: token.start_pos] + letters[token] + text[token.end_pos :]
    return text


def _renamed_key(key: Mapping[str, str], letters: Mapping[str, str]) -> dict[str, str]:
    """Returns a key in the order of its new letters, so that its order tells nothing of the old ones."""
    if not letters:
        return dict(key)
    return dict(sorted((letters[letter], english) for letter, english in key.items() if letter in letters))


def _changed_argument(form: ArgumentForm, letters: Mapping[str, str], order: Sequence[int]) -> ArgumentForm:
    is_formula = not letters or not isinstance(argument_of(form), TermArgument)

    def renamed(written: WrittenSentence) -> WrittenSentence:
        sentence = worded_sentence(written)
        return written_sentence(_renamed(sentence.rule, letters, is_formula=is_formula), sentence.text)

    premises = [form.premises[at] for at in order] if order else form.premises
    return structs.replace(
        form,
        premises=[*map(renamed, premises)],
        conclusion=renamed(form.conclusion),
        formulas=[_renamed(formula, letters) for formula in form.formulas],
        key=_renamed_key(form.key, letters),
    )


def changed(step: Step, lesson: LessonSetup, letters: Mapping[str, str], order: Sequence[int]) -> Step:
    """Returns a problem's first step with any other letters, and with its lines in any other order."""
    if argument := _argument(step):
        return structs.replace(step, argument=_changed_argument(argument, letters, order))
    formulas = [_renamed(formula, letters) for formula in _formulas(step)]
    step = structs.replace(step, letters=_renamed_key(_key(step, lesson), letters))
    if isinstance(step, FillTable):
        return structs.replace(step, formulas=formulas, given=[_renamed(one, letters) for one in step.given])
    if isinstance(step, SameMeaning):
        one, other = (formulas[at] for at in order or (0, 1))
        return structs.replace(step, one=one, other=other)
    return structs.replace(step, answer=formulas[0])


def _term_letters(form: ArgumentForm, argument: TermArgument) -> tuple[str, ...]:
    """Returns the letters of an argument's terms, once it is proved to say the same with others."""
    letters = [term.letter for term in argument.terms]
    unused = [letter for letter in "".join(ALPHABETS).upper() if letter not in letters]
    if len(unused) < len(letters) or not all(re.fullmatch("[A-Z]", letter) for letter in letters):
        return ()
    try:
        other = argument_of(_changed_argument(form, dict(zip(letters, unused, strict=False)), ()))
    except IkydError:
        return ()
    assert isinstance(other, TermArgument)
    has_those_terms = [term.letter for term in other.terms] == unused[: len(letters)]
    says_the_same = (other.counts, other.names) == (argument.counts, argument.names)
    has_its_verdict = form.conclusion == "" or other.is_valid == argument.is_valid
    return tuple(sorted(letters)) if has_those_terms and says_the_same and has_its_verdict else ()


def _letters(step: Step) -> tuple[tuple[str, ...], bool]:
    """Returns the letters of a problem's first step that could be others, and whether they are terms."""
    form = _argument(step)
    if form and says_more_of_its_argument(step):
        return (), False
    if form and isinstance(argument := argument_of(form), TermArgument):
        return _term_letters(form, argument), True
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
    named = {letter.lower() for text in texts for letter in _LONE_LETTER.findall(text)}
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
    if not cast(LessonForm, lesson.source).versions:
        return []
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
