"""This module builds a project's deck from its sheet, and carries a new name to all that refers to it."""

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
from ikyd.files.other_words import without_words, word_count
from ikyd.files.tables.columns import PICTURE
from ikyd.files.tables.options import ReadOptions
from ikyd.inference.rule_proposals import proposals
from ikyd.maker.column_words import ColumnWords
from ikyd.maker.project import Project
from ikyd.maker.sheet import Sheet
from ikyd.rules.cards import NAME, Column, column_key, folded
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.rules.syntax import renamed, spelled
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.steps.conjecture import Conjecture

# A slot in a caption names a column, as in "{name}".
_SLOT = re.compile(r"\{([^{}]*)\}")
# The settings of a lesson and its steps that hold cards, and that hold rules.
_OF_CARDS = {"card", "cards", "run", "clues", "placed", "suspects"}
_OF_RULES = {"secret", "rule", "rules", "rings", "rows", "columns"}
_OF_STATEMENTS = {"clue", "claim", "suppose", "told", "questions"}


class Candidate(NamedTuple):
    """A candidate is a rule card as the teacher has left it, which may be struck out."""

    rule: Rule
    form: RuleForm
    is_struck: bool


class BuiltDeck:
    """This holds the cards that a project's sheet makes. It must be built again when they change."""

    def __init__(self, project: Project) -> None:
        if project.sheet is None:
            raise IkydError(_("The table can’t be read yet."))
        self._project = project
        self.read = project.sheet.read()
        table = self.read.table
        form = structs.replace(project.notes, rules=[])
        if project.settled is None:  # The deck is new.
            reading = ReadOptions(pictures=project.finds_pictures)
            table = pictured(self.read, structs.replace(form, read=reading))
        table, form = with_alt_text(table, form)
        used = table.columns[PICTURE][1] if PICTURE in table.columns else ()
        form.photos = {name: photo for name, photo in form.photos.items() if name in used}
        plain = deck_of(project.deck_name, table, DeckForm(rules=[]))
        # These are the other words of each column of facts that has any wording, by its title in the notes.
        self.words = _other_words(form, plain, project.sheet)
        form = _fitted(form, plain, self.words)
        worded = deck_of(project.deck_name, table, structs.replace(form, photos={}))
        if project.settled is None:
            form = furnished(worded, form, self.read)
            # A rule card that the teacher has struck out or edited stays, even if it is no longer proposed.
            touched = sorted({*project.struck, *project.edits})
            form.rules = [*(form.rules or ()), *(RuleForm(rule=text) for text in touched)]
        else:
            form.rules = _rules_for_new_columns(worded, project.settled)
        self._table = table
        self._proposed = form.rules or []
        self.form = structs.replace(form, rules=[])
        # This is the deck with no rule cards.
        self.cards = deck_of(project.deck_name, table, self.form)

    @property
    def candidates(self) -> list[Candidate]:
        """Returns the teacher's own rule cards, and then those that are proposed."""
        project = self._project
        teachers_own = project.notes.rules or []
        by_rule: dict[Rule, Candidate] = {}
        for form in (*teachers_own, *self._proposed):
            with suppress(IkydError):
                rule = self.cards.rule(form.rule)
                edited = project.edits.get(rule.text, form)
                by_rule.setdefault(rule, Candidate(rule, edited, is_struck=rule.text in project.struck))
        return [*by_rule.values()]

    @cached_property
    def set_aside(self) -> list[str]:
        """Returns the texts of the rule cards that speak of a column or a value that has gone."""
        teachers_own = self._project.notes.rules or []
        return [form.rule for form in teachers_own if not makes_sense(form.rule, self.cards)]

    def deck(self, name: str = "") -> Deck:
        """Returns the deck, with the rule cards that are not struck out."""
        rules = [candidate.form for candidate in self.candidates if not candidate.is_struck]
        return deck_of(name or self._project.deck_name, self._table, structs.replace(self.form, rules=rules))


def _rules_for_new_columns(deck: Deck, settled: dict[str, str]) -> list[RuleForm]:
    """Proposes rule cards for the columns that are new since the deck was saved, or are of a new kind."""
    new = [column for column in deck.columns if settled.get(column.name) != column.kind]
    if not new:
        return []
    cards = proposals(deck, [column for column in new if not column.is_bookkeeping], of_spelling=False)
    return [RuleForm(rule=card.text, family=card.family, difficulty=card.difficulty) for card in cards]


def makes_sense(text: str, deck: Deck) -> bool:
    """Says whether the text is a rule of this deck."""
    with suppress(IkydError):
        return bool(deck.rule(text))
    return False


def _other_words(form: DeckForm, deck: Deck, sheet: Sheet) -> dict[str, ColumnWords]:
    earlier = {column.title: column.earlier for column in sheet.columns}
    words = {}
    for title, column_form in form.columns.items():
        column = deck.find_column(title)
        if column and column.name != NAME:
            words[title] = ColumnWords(column_form, column, deck, earlier.get(column.name, ()))
    return words


def _fitted(form: DeckForm, deck: Deck, words: dict[str, ColumnWords]) -> DeckForm:
    """Returns the form without whatever it says of columns and values that the deck lacks."""
    columns = {}
    for title, given in form.columns.items():
        if column := deck.find_column(title):
            with_usable_words = words[title].as_kept(given) if title in words else without_words(given)
            fitted = _fitted_column(with_usable_words, column)
            unknown = {card.name for card in deck if card.cells[column.name] is None} if given.written else ()
            fitted.written = {name: text for name, text in given.written.items() if name in unknown}
            # Words that are all left out must leave the column as if it had never had any.
            if fitted != ColumnForm() or not word_count(given):
                columns[title] = fitted
    return structs.replace(form, look=_fitted_look(form.look, deck), columns=columns)


def _fitted_column(form: ColumnForm, column: Column) -> ColumnForm:
    def known(words: Any) -> list[str]:
        return [word for word in words if column.value(word) is not None]

    return structs.replace(
        form,
        groups={name: known(words) for name, words in form.groups.items()},
        pictures={word: form.pictures[word] for word in known(form.pictures)},
        marks={word: form.marks[word] for word in known(form.marks)},
        one=form.one if column.kind == "number" else "",
        unit=form.unit if column.kind == "number" else None,
    )


def _fitted_look(look: LookForm, deck: Deck) -> LookForm:
    def has(title: str) -> bool:
        return deck.find_column(title) is not None

    # The caption's first line loses only the slot of a missing column. A line of facts goes altogether.
    first, *facts = look.caption.split("\n")
    first = _SLOT.sub(lambda slot: slot[0] if has(slot[1]) else "", first)
    facts = [line for line in facts if all(map(has, _SLOT.findall(line)))]
    can_count = has(look.count) and deck.column(look.count).kind == "number"
    return LookForm(
        caption="\n".join([first, *facts]),
        color=look.color if has(look.color) else "",
        count=look.count if can_count else "",
        evident=look.evident if isinstance(look.evident, bool) else [*filter(has, look.evident)],
    )


def without_fact(caption: str, title: str) -> list[str]:
    """Returns the caption's lines, apart from any below the first that lists this column."""
    first, *facts = (caption or "{name}").split("\n")
    return [first, *(line for line in facts if column_key(title) not in map(column_key, _SLOT.findall(line)))]


def relabel(look: LookForm, old: Column, new: Column) -> None:
    """Gives a column its new label in the cards' caption, unless the teacher wrote that line."""
    lines = (fact_line(new) if line == fact_line(old) else line for line in look.caption.split("\n"))
    look.caption = "\n".join(lines)


def _respelled(lesson: LessonForm, keys: set[str], respell: Callable[[str], str]) -> LessonForm:
    """Returns the lesson with `respell` applied to each text or whole number under one of the `keys`."""

    def walked(value: Any, key: str) -> Any:
        if isinstance(value, dict):
            return {name: walked(item, name) for name, item in value.items()}
        if isinstance(value, list | tuple):
            return [walked(item, key) for item in value]
        if key in keys and isinstance(value, str | int):
            spelling = respell(str(value))
            if spelling != str(value):  # Otherwise a number stays a number.
                return spelling
        return value

    fields = ("secret", "rules", "suspects", "steps")
    parts = {key: walked(to_builtins(getattr(lesson, key)), key) for key in fields}
    return convert(to_builtins(lesson) | parts, LessonForm)


def rename_card(project: Project, old: str, new: str) -> None:
    """Changes a card's name wherever the project's lesson uses it."""
    if lesson := project.lesson:
        # Only among suspects is a secret a card's name. Elsewhere the same word would be a column's.
        has_suspects = any(getattr(part, "suspects", None) for part in (lesson, *lesson.steps))
        keys = _OF_CARDS | {"secret"} if has_suspects else _OF_CARDS
        project.lesson = _respelled(lesson, keys, lambda name: new if folded(name) == folded(old) else name)


def rename_column(project: Project, deck: Deck, old: str, new: str) -> None:
    """Changes a column's name in the project's notes, rules and lesson. `deck` still has the old name."""

    def new_title(given: str) -> str:
        return new if column_key(given) == column_key(old) else given

    def new_text(text: str) -> str:
        with suppress(IkydError):
            formula = deck.rule(text).formula
            changed = renamed(formula, old, new)
            if changed != formula:
                return spelled(changed)
        return text

    def new_card(form: RuleForm) -> RuleForm:
        return structs.replace(form, rule=new_text(form.rule))

    notes = project.notes
    look = notes.look
    if notes.rules:
        notes.rules = [*map(new_card, notes.rules)]
    notes.columns = {new_title(name): form for name, form in notes.columns.items()}
    look.caption = _SLOT.sub(lambda slot: "{" + new_title(slot[1]) + "}", look.caption)
    look.color = new_title(look.color)
    look.count = new_title(look.count)
    if not isinstance(look.evident, bool):
        look.evident = [*map(new_title, look.evident)]
    project.edits = {new_text(text): new_card(form) for text, form in project.edits.items()}
    project.struck = {*map(new_text, project.struck)}
    if project.settled:
        project.settled = {new_title(name): kind for name, kind in project.settled.items()}
    if project.lesson:
        # A Conjecture's `columns` are titles, where a Count's is a rule, so they are renamed apart.
        conjectures = [step for step in project.lesson.steps if isinstance(step, Conjecture)]
        titles = [[*map(new_title, step.columns)] for step in conjectures]
        project.lesson = _respelled(project.lesson, _OF_RULES | _OF_STATEMENTS, new_text)
        for step in project.lesson.steps:
            if isinstance(step, Conjecture):
                step.columns = titles.pop(0)
