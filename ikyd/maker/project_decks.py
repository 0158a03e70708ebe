"""Builds a project's deck from its sheet, and carries a change of name through all that refers to it."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import convert, structs, to_builtins

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.files.deck_defaults import fact_line, furnished, pictured, with_alt_text
from ikyd.files.deck_forms import ColumnForm, DeckForm, LookForm, RuleForm
from ikyd.files.decks import deck_of
from ikyd.files.tables.columns import PICTURE
from ikyd.files.tables.options import ReadOptions
from ikyd.inference.rule_proposals import proposals
from ikyd.maker.project import Project
from ikyd.rules.cards import Column, column_key, folded
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.rules.syntax import renamed, spelled
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.steps.conjecture import Conjecture

_SLOT = re.compile(r"\{([^{}]*)\}")
# The settings of a lesson and its steps that hold cards, and that hold rules.
_OF_CARDS = {"card", "cards", "run", "clues", "placed"}
_OF_RULES = {"secret", "rule", "rules", "rings", "rows", "columns"}


class Candidate(NamedTuple):
    """A rule card as the teacher has left it."""

    rule: Rule
    form: RuleForm
    is_struck: bool


class BuiltDeck:
    """A project's cards as they are now. It must be built again when they change."""

    def __init__(self, project: Project) -> None:
        if project.sheet is None:
            raise IkydError(_("The table can’t be read yet."))
        self._project, self.read = project, project.sheet.read()
        table, form, is_new = (
            self.read.table,
            structs.replace(project.notes, rules=[]),
            project.settled is None,
        )
        if is_new:
            table = pictured(
                self.read, structs.replace(form, read=ReadOptions(pictures=project.finds_pictures))
            )
        table, form = with_alt_text(table, form)
        used = table.columns[PICTURE][1] if PICTURE in table.columns else ()
        form.photos = {name: photo for name, photo in form.photos.items() if name in used}
        plain = deck_of(project.deck_name, table, DeckForm(rules=[]))
        form = _fitted(form, plain)
        worded = deck_of(project.deck_name, table, structs.replace(form, photos={}))
        if project.settled is None:
            form = furnished(worded, form, self.read)
        elif new := [one for one in worded.columns if project.settled.get(one.name) != one.kind]:
            cards = proposals(worded, [one for one in new if not one.is_bookkeeping], of_spelling=False)
            form.rules = [
                RuleForm(rule=one.text, family=one.family, difficulty=one.difficulty) for one in cards
            ]
        self._table, self._proposed, self.form = table, form.rules or [], structs.replace(form, rules=[])
        # With no rule cards.
        self.cards = deck_of(project.deck_name, table, self.form)

    @property
    def candidates(self) -> list[Candidate]:
        """The teacher's own rule cards, and then those that are proposed."""
        project, found = self._project, dict[Rule, Candidate]()
        for form in (*(project.notes.rules or ()), *self._proposed):
            with suppress(IkydError):
                rule = self.cards.rule(form.rule)
                one = Candidate(rule, project.edits.get(rule.text, form), rule.text in project.struck)
                found.setdefault(rule, one)
        return [*found.values()]

    @cached_property
    def set_aside(self) -> list[str]:
        """Rule cards that speak of a column or a value that has gone."""
        return [one.rule for one in self._project.notes.rules or () if not makes_sense(one.rule, self.cards)]

    def deck(self, name: str = "") -> Deck:
        rules = [one.form for one in self.candidates if not one.is_struck]
        return deck_of(name or self._project.deck_name, self._table, structs.replace(self.form, rules=rules))


def makes_sense(text: str, deck: Deck) -> bool:
    with suppress(IkydError):
        return bool(deck.rule(text))
    return False


def _fitted(form: DeckForm, deck: Deck) -> DeckForm:
    """Without whatever it says of columns and values that the deck no longer has."""

    def has(title: str) -> bool:
        return bool(deck.find_column(title))

    def fitted(one: ColumnForm, column: Column) -> ColumnForm:
        def known(words: Any) -> list[str]:
            return [word for word in words if column.value(word) is not None]

        return structs.replace(
            one,
            groups={name: known(words) for name, words in one.groups.items()},
            pictures={word: one.pictures[word] for word in known(one.pictures)},
            marks={word: one.marks[word] for word in known(one.marks)},
            one=one.one * (column.kind == "number"),
        )

    look, (first, *facts) = form.look, form.look.caption.split("\n")
    first = _SLOT.sub(lambda slot: slot[0] * has(slot[1]), first)
    look = LookForm(
        caption="\n".join([first, *(line for line in facts if all(map(has, _SLOT.findall(line))))]),
        color=look.color * has(look.color),
        count=look.count * (has(look.count) and deck.column(look.count).kind == "number"),
        evident=look.evident if isinstance(look.evident, bool) else [*filter(has, look.evident)],
    )
    columns = {title: fitted(one, deck.column(title)) for title, one in form.columns.items() if has(title)}
    return structs.replace(form, look=look, columns=columns)


def without_fact(caption: str, title: str) -> list[str]:
    """The caption's lines, apart from the one that lists this column."""
    first, *facts = (caption or "{name}").split("\n")
    return [first, *(line for line in facts if column_key(title) not in map(column_key, _SLOT.findall(line)))]


def relabel(look: LookForm, old: Column, new: Column) -> None:
    """On the cards, unless the teacher wrote that line."""
    lines = (fact_line(new) if line == fact_line(old) else line for line in look.caption.split("\n"))
    look.caption = "\n".join(lines)


def _respelled(lesson: LessonForm, keys: set[str], respell: Callable[[str], str]) -> LessonForm:
    def walked(value: Any, key: str) -> Any:
        if isinstance(value, dict):
            return {name: walked(one, name) for name, one in value.items()}
        if isinstance(value, list | tuple):
            return [walked(one, key) for one in value]
        is_named = key in keys and isinstance(value, str | int)
        return respell(str(value)) if is_named and respell(str(value)) != str(value) else value

    parts = {key: walked(to_builtins(getattr(lesson, key)), key) for key in ("secret", "rules", "steps")}
    return convert(to_builtins(lesson) | parts, LessonForm)


def rename_card(project: Project, old: str, new: str) -> None:
    if project.lesson:
        project.lesson = _respelled(
            project.lesson, _OF_CARDS, lambda one: new if folded(one) == folded(old) else one
        )


def rename_column(project: Project, deck: Deck, old: str, new: str) -> None:
    """`deck` still has the old name."""

    def title(given: str) -> str:
        return new if column_key(given) == column_key(old) else given

    def rule(text: str) -> str:
        with suppress(IkydError):
            formula = deck.rule(text).formula
            return text if (changed := renamed(formula, old, new)) == formula else spelled(changed)
        return text

    def card(form: RuleForm) -> RuleForm:
        return structs.replace(form, rule=rule(form.rule))

    notes, look = project.notes, project.notes.look
    notes.rules = notes.rules and [*map(card, notes.rules)]
    notes.columns = {title(name): one for name, one in notes.columns.items()}
    look.caption = _SLOT.sub(lambda slot: "{" + title(slot[1]) + "}", look.caption)
    look.color, look.count = title(look.color), title(look.count)
    look.evident = look.evident if isinstance(look.evident, bool) else [*map(title, look.evident)]
    project.edits = {rule(text): card(form) for text, form in project.edits.items()}
    project.struck = {*map(rule, project.struck)}
    project.settled = project.settled and {title(name): kind for name, kind in project.settled.items()}
    if project.lesson:
        titles = [[*map(title, one.columns)] for one in project.lesson.steps if isinstance(one, Conjecture)]
        project.lesson = _respelled(project.lesson, _OF_RULES, rule)
        for step in project.lesson.steps:
            if isinstance(step, Conjecture):  # Its columns are titles, where a Count's is a rule.
                step.columns = titles.pop(0)
