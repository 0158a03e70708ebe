"""This module turns the list that `ikyd.problem_set` is given into the steps and draws of a lesson."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from ikyd.authoring.python_lessons import written_lesson
from ikyd.common.errors import IkydError, hint, one_of, within
from ikyd.common.translation import _, quoted
from ikyd.inference.deduction.logic.argument import Argument
from ikyd.inference.deduction.logic.truth_table import TruthTable
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.steps.logic.counterexample import Counterexample
from ikyd.teaching.steps.logic.fill_table import FillTable
from ikyd.teaching.steps.logic.shade import Shade
from ikyd.teaching.steps.logic.valid import Valid
from ikyd.teaching.steps.step import Step
from ikyd.teaching.steps.tell import NewSecret

_VERDICTS: dict[str, type[Valid | Counterexample]] = {"valid": Valid, "counterexample": Counterexample}
# Each of these is the working for its own kind of argument, and either name asks for both.
_WORKING = ("fill-table", "shade")
# These are the settings of a lesson that a set's problems don't decide.
_SETTINGS = (
    "idea",
    "takeaway",
    "ages",
    "minutes",
    "picture",
    "order",
    "lab_only",
    "guide",
    "panel",
    "photos",
    "credit",
    "versions",
)


def written_set(problems: object, ask: object, title: str | None, given: Mapping[str, Any]) -> LessonSetup:
    """Returns the set, once it is proved to play."""
    for name in given:
        if name not in _SETTINGS:
            cause = _("There is no argument {name}.").format(name=quoted(name))
            raise IkydError(f"{cause} {hint(name, ['title', 'ask', *_SETTINGS])}")
    asked = _asked(ask)
    steps: list[Step] = []
    draws = []
    for number, item in enumerate(_listed(problems), 1):
        with within(_("problem {number}").format(number=number)):
            if not isinstance(item, list | tuple | Mapping):
                steps += _steps_for(item, asked)
                continue
            if isinstance(item, Mapping) and item.keys() != {"take", "from"}:
                raise IkydError(
                    _("write a draw as: {example}").format(example='{"take": 2, "from": [a, b, c]}')
                )
            firsts = []
            for one in _listed(item["from"] if isinstance(item, Mapping) else item):
                firsts.append(len(steps) + 1)
                steps += _steps_for(one, asked)
            draws.append({"steps": firsts, "take": item["take"] if isinstance(item, Mapping) else 1})
    settings: dict[str, Any] = {"versions": True, **given, "draws": draws}
    if title is not None:
        settings["title"] = title
    return written_lesson(TruthTable(), steps, settings)


def _listed(given: object) -> list[object]:
    is_a_list = isinstance(given, Iterable) and not isinstance(given, str | Mapping | Set | Argument)
    if isinstance(given, Iterable) and is_a_list and (listed := [*given]):
        return listed
    cause = _("Give a list of one problem or more, such as {example}, and not {value}.")
    raise IkydError(cause.format(example='[ikyd.argument(["p → q", "q"], "p")]', value=quoted(repr(given))))


def _asked(ask: object) -> set[str]:
    names = ask if isinstance(ask, list | tuple) and ask else [ask]
    asked = {one_of("ask", name, (*_VERDICTS, *_WORKING)) for name in names}
    if asked >= _VERDICTS.keys():
        raise IkydError(_("ask: choose “valid” or “counterexample”, since each gives the other away."))
    return asked


def _steps_for(item: object, asked: set[str]) -> list[Step]:
    if isinstance(item, Step):
        return [item]
    if not isinstance(item, Argument):
        cause = _("{value} is not from ikyd.argument, ikyd.truth_table or ikyd.steps.")
        raise IkydError(cause.format(value=quoted(repr(item))))
    form = item.form
    verdict = next((kind for name, kind in _VERDICTS.items() if name in asked and form.conclusion), None)
    if verdict and asked.isdisjoint(_WORKING):
        return [verdict(argument=form)]
    if not isinstance(item, TruthTable):
        return [Shade(argument=form), verdict()] if verdict else [Shade(argument=form)]
    if verdict:
        return [
            NewSecret(text=_("Here is an argument to test."), argument=form),
            FillTable(parts=form.parts),
            verdict(),
        ]
    formulas = [*filter(None, [*form.formulas, *form.bare_premises, form.bare_conclusion])]
    return [FillTable(formulas, parts=form.parts, letters=form.key)]
