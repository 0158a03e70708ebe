"""Two digests tell one lesson, deck or stepper's sheet from another.

The digest of the `exact_content` changes with every word and picture. The store keeps its copies under it.
Only a deck's other words are left out, so that teaching ikyd a word doesn't part a student from their work.
If a release writes the same lesson differently, migrations.py moves the old copies to their new digests.

The `outline` is a digest of only what a mark depends on. Handed-in files, published copies and a notebook's
work are matched by it, so a teacher can reword a lesson without stranding anyone's work. Files that
students hold carry it, so it must never change.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple, cast

import msgspec

from ikyd.files import deck_forms
from ikyd.files.decks import packed
from ikyd.files.schema import as_form
from ikyd.files.tables.columns import PICTURE
from ikyd.rules.cards import column_key
from ikyd.rules.deck import Deck
from ikyd.rules.functions import tabulated
from ikyd.rules.grids.form import GridForm
from ikyd.rules.logic.form import ArgumentForm
from ikyd.teaching.lessons import lesson_form
from ikyd.teaching.lessons.loading import form_with_deck
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.prediction_sheet import PredictionSheet
from ikyd.teaching.steps.logic.argument_task import ArgumentTask
from ikyd.teaching.steps.step import Step
from ikyd.teaching.steps.tell import NewSecret

# What a work is done on.
Material = LessonSetup | Deck | PredictionSheet
# These keys of a lesson's file are no part of its outline.
_WORDING = {
    "title",
    "text",
    "prompt",
    "talk",
    "say",
    "do",
    "watch",
    "starter",
    "sample",
    "picture",
    "alt",
    "why",
}

_SOUGHT = re.compile(r'\b(contains|(starts|ends) with) ("[^"]*"|\w+)')


class ExactContent(NamedTuple):
    """This is a lesson or deck as JSON, with the digest under which the store keeps it."""

    digest: str
    json: str


@lru_cache(maxsize=64)
def exact_content(material: Material) -> ExactContent:
    """Returns the whole of a lesson or deck as the store keeps it, and the digest of that."""
    if isinstance(material, LessonSetup):
        return lesson_content(form_with_deck(material), [*map(tabulated, material.functions)])
    if isinstance(material, PredictionSheet):
        return _content(material)
    return _content({"format": deck_forms.FORMAT, **msgspec.to_builtins(packed(material))})


def lesson_content(form: lesson_form.LessonForm, functions: Sequence[object]) -> ExactContent:
    """Returns the exact content of a lesson's form, with a table of answers for each Python function."""
    data = {"format": lesson_form.FORMAT, **msgspec.to_builtins(form)}
    if functions:
        data["functions"] = functions
    return _content(data)


def lesson_parts(data: dict[str, Any]) -> tuple[lesson_form.LessonForm, list[object]]:
    """Returns the form and the functions that `lesson_content` was given, from its decoded JSON."""
    functions = msgspec.convert(data.get("functions", []), list[object])
    fields = {key: value for key, value in data.items() if key != "functions"}
    return as_form(fields, lesson_form.LessonForm, lesson_form.FORMAT), functions


def digest_of_text(text: str) -> str:
    """Returns the digest of a stored copy. It leaves out a deck's other words, which nobody is shown."""
    if '"also":' in text or '"words":' in text:
        with suppress(msgspec.DecodeError):
            text = msgspec.json.encode(_without_other_words(msgspec.json.decode(text))).decode()
    return sha256(text.encode()).hexdigest()[:32]


def _without_other_words(copy: Any) -> Any:
    """Returns a stored lesson or deck as it would be written if its deck gave no other words."""
    deck = copy.get("deck", copy) if isinstance(copy, dict) else None
    if isinstance(deck, dict) and isinstance(columns := deck.get("columns"), dict):
        for title, column in [*columns.items()]:
            if isinstance(column, dict) and not {"also", "words"}.isdisjoint(column):
                column.pop("also", None)
                column.pop("words", None)
                if not column:
                    del columns[title]
        if not columns:
            del deck["columns"]
    return copy


def _content(data: object) -> ExactContent:
    text = msgspec.json.encode(data).decode()
    return ExactContent(digest_of_text(text), text)


@lru_cache(maxsize=256)
def outline(material: Material) -> str:
    """Returns a digest of the cards, rules, secrets and steps, which no change of wording alters."""
    parts: list[object]
    if isinstance(material, LessonSetup):
        form = cast(lesson_form.LessonForm, material.source)
        rules = form.rules or _rule_texts(material.deck)
        steps = [*map(_step_outline, form.steps)]
        functions = [tabulated(rule).answers for rule in material.functions]
        if form.argument:
            parts = [_without_wording(steps), _argument_outline(form.argument), functions]
        elif form.grid:
            parts = [_without_wording(steps), _grid_outline(form.grid), functions]
        else:
            asked = _without_wording(msgspec.to_builtins([form.secret, form.suspects or rules, steps]))
            parts = [asked, form.worlds or cells_of(material.deck), functions]
        if form.sees:
            parts.append(sorted(form.sees.items()))
        for pool in material.problem_set.pools:
            parts.append([pool.take, *([*problem] for problem in pool.problems)])
    elif isinstance(material, PredictionSheet):
        marks = [
            (one.step, [(answer.name, answer.mark) for answer in one.answers]) for one in material.questions
        ]
        parts = [material.name, material.first, material.last, marks]
    else:
        parts = [cells_of(material), _rule_texts(material)]
    return sha256(msgspec.json.encode(parts)).hexdigest()[:16]


def _rule_texts(deck: Deck) -> list[str]:
    """Returns the texts of a deck's rule cards. In an outline, a ß that is looked for is spelled ss."""
    return [_SOUGHT.sub(lambda test: test[0].replace("ß", "ss"), rule.text) for rule in deck.rules]


def _grid_outline(grid: GridForm) -> list[object]:
    """Returns the settings of a grid that a mark depends on. Any other is wording.

    They are lists, since the order of categories counts, and a category may well be called "title".
    """
    return [[*grid.categories.items()], sorted(grid.ordered), sorted(grid.amounts.items())]


def _argument_outline(argument: ArgumentForm) -> list[object]:
    """Returns the settings of an argument that a mark depends on. Its key is wording."""
    return [argument.bare_premises, argument.bare_conclusion, argument.formulas, argument.existential_import]


def _step_outline(step: Step) -> object:
    """Returns a step as plain data. A grid's secret is only checked, so no mark depends on it."""
    data = msgspec.to_builtins(step)
    if isinstance(step, NewSecret) and step.grid:
        data["grid"] = _grid_outline(step.grid)
        data.pop("secret", None)
    if isinstance(step, NewSecret | ArgumentTask) and step.argument:
        data["argument"] = _argument_outline(step.argument)
    if isinstance(step, NewSecret) and step.sees:
        data["sees"] = sorted(step.sees.items())  # As a key, a name such as "text" would pass for wording.
    # A step's own English for its letters is wording.
    data.pop("letters", None)
    return data


def cells_of(deck: Deck) -> list[list[str]]:
    """Returns the names and facts of a deck's cards, without their pictures or wording."""
    form = packed(deck)
    # A row begins with the card's name, which has no title in the header.
    fact_columns = [at for at, title in enumerate(form.header, 1) if column_key(title) != PICTURE]
    # The cells count as a literal reading has them, so that reading a table better strands nobody's work.
    for title, cells in form.literal_cells.items():
        place = form.header.index(title) + 1
        for row, cell in zip(form.cards, cells, strict=True):
            row[place] = cell
    return [[row[at] for at in (0, *fact_columns)] for row in form.cards]


def _without_wording(value: Any) -> Any:
    if isinstance(value, dict):
        kept = {key: _without_wording(part) for key, part in sorted(value.items()) if key not in _WORDING}
        # A rule with only a title is the same as that rule by itself.
        return kept["rule"] if [*kept] == ["rule"] else kept
    if isinstance(value, list | tuple):
        return [*map(_without_wording, value)]
    return value
