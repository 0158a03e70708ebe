"""This module says how a deck or lesson file was read, for `ikyd check`."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ikyd.common.errors import IkydError, hint
from ikyd.common.translation import _, ngettext, quoted
from ikyd.files.decks import read_deck, source_of
from ikyd.files.paths import DECK_SUFFIX, TABLE_SUFFIXES, deck_files, lesson_files
from ikyd.files.tables.options import some
from ikyd.files.tables.reading import ROLES, ColumnReport
from ikyd.inference.rule_proposals import rule_warnings
from ikyd.rules.cards import NAME, Column
from ikyd.rules.deck import Deck
from ikyd.rules.human_language import language
from ikyd.rules.syntax import cells
from ikyd.rules.units import with_short_numbers
from ikyd.teaching.lessons.checking import advice, unproved_prose, walk
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.loading import load_lesson
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.library import Library
from ikyd.teaching.puzzles.practice import is_a_code, puzzle, tidy_code
from ikyd.teaching.scenes.card_scene import CardScene
from ikyd.teaching.scenes.grid_scene import GridScene
from ikyd.teaching.scenes.logic.argument_scene import ArgumentScene
from ikyd.teaching.steps.step import Walked


def deck_or_lesson(source: str, data: Path, options: Mapping[str, Any]) -> Deck | LessonSetup:
    """Returns what a file, a built-in name or a puzzle's code holds. `options` say how a table is read."""
    decks = deck_files(data)
    lessons = lesson_files(data)
    name = source.casefold()
    if source in lessons or (name.endswith(".toml") and not name.endswith(DECK_SUFFIX)):
        return load_lesson(source, data)
    if source not in decks and is_a_code(source) and not Path(source).exists():
        return puzzle(tidy_code(source), Library(data).built_in)
    if source in decks or name.endswith((*TABLE_SUFFIXES, DECK_SUFFIX)) or Path(source).is_file():
        return read_deck(decks[source] if source in decks else Path(source), options, with_photos=True)
    text = _("{name} is not a deck (.csv, .xlsx, .xls, .ods or .deck.toml) or a lesson (.toml).")
    cause = text.format(name=quoted(source))
    raise IkydError(f"{cause} {hint(Path(source).name, [], also=[*decks, *lessons])}".strip())


def report(source: str, data: Path, options: Mapping[str, Any]) -> list[str]:
    """Returns the lines that describe a deck or a lesson. It raises an IkydError at a fault."""
    material = deck_or_lesson(source, data, options)
    return _lesson_report(material) if isinstance(material, LessonSetup) else _deck_report(material)


def doubts_about(what: Deck | LessonSetup) -> list[str]:
    """Returns a line for each guess that was made in reading the table of a deck, or of a lesson's deck."""
    deck = what.deck if isinstance(what, LessonSetup) else what
    # A grid's deck was made from no table.
    read = source_of(deck).read if deck.source else None
    if not read:
        return []
    return [_("Check this: {remark}").format(remark=doubt) for doubt in read.remarks.doubts]


def wording_notes(columns: Iterable[Column]) -> list[str]:
    """Returns a note that names the columns whose sentences are clumsy, or no note if there are none."""
    text = _("Note: sentences have to quote {names}. Give them words in the maker, or under [columns].")
    clumsy = [column.name for column in columns if language().is_clumsy(column)]
    return [text.format(names=some(clumsy))] if clumsy else []


def _column_reports(deck: Deck) -> Sequence[ColumnReport]:
    """Returns how each column was read. Where no table had to be read, each is just as it was stored."""
    source = source_of(deck)
    if source.read:
        return source.read.accounts
    stored = [ColumnReport(title, *column) for title, column in source.table.columns.items()]
    return [ColumnReport(NAME, "name", source.table.names), *stored]


def _deck_report(deck: Deck) -> list[str]:
    lines = [
        f"{quoted(column.title)} ({ROLES[column.role]}): {column.description}"
        for column in _column_reports(deck)
    ]
    for rule in deck.rules:
        lines.append(f"{rule.label}: {rule}" if rule.title else f"{rule} [{with_short_numbers(rule.text)}]")
    if read := source_of(deck).read:
        lines += [_("Note: {remark}").format(remark=note) for note in read.remarks.notes]
    lines += wording_notes(deck.columns)
    lines += doubts_about(deck)
    lines += [_("Check this: {remark}").format(remark=warning) for warning in rule_warnings(deck.rules)]
    cards = ngettext("{n} card", "{n} cards", len(deck)).format(n=len(deck))
    rules = ngettext("{n} rule card", "{n} rule cards", len(deck.rules)).format(n=len(deck.rules))
    first = _("Deck: {cards} and {rules}").format(cards=cards, rules=rules)
    return [first, *(f"  {line}" for line in lines)]


def _news_of_clues(walked: Walked) -> str:
    """Returns the end of a step's line, if its premises clash or a clue of its own is told as false."""
    scene = walked.after
    if isinstance(scene, ArgumentScene) and (clashing := scene.remaining.conflict()):
        return "; " + _("clash: {premises}").format(premises=scene.numbers_of(clashing))
    if isinstance(scene, CardScene) and not walked.step.begins_puzzle:
        denied = [clue.rule.text for clue in walked.new_clues if not clue.holds]
        return "".join("; " + _("told as false: {rule}").format(rule=rule) for rule in denied)
    return ""


def _lesson_report(lesson: LessonSetup) -> list[str]:
    steps = ngettext("{n} step", "{n} steps", len(lesson.steps)).format(n=len(lesson.steps))
    first = _("Lesson {title}: {steps} on the deck {deck}")
    is_only_words = isinstance(lesson.source, LessonForm) and lesson.source.is_only_words
    if is_only_words:
        first = _("Lesson {title}: {steps}")
    elif isinstance(lesson.puzzle, GridScene):
        first = _("Lesson {title}: {steps} on a logic grid")
    elif isinstance(lesson.puzzle, ArgumentScene):
        first = _("Lesson {title}: {steps} in logic")
    lines = [first.format(title=quoted(lesson.title), steps=steps, deck=quoted(lesson.deck.name))]
    if lesson.puzzle.secrets:
        lines.append("  " + _("secret: {rule}").format(rule=lesson.puzzle.secret_in_words))
    walked_steps = walk(lesson)
    for number, walked in enumerate(walked_steps, 1):
        line = f"  {number:>2}. {walked.step.kind:<11} {walked.after.standing}"
        if walked.key is not None:
            line += "; " + _("answer: {key}").format(key="; ".join(walked.key) or _("none"))
        if walked.step.begins_puzzle and walked.after.secrets:
            line += "; " + _("secret: {rule}").format(rule=walked.after.secret_in_words)
        lines.append(line + _news_of_clues(walked))
    if is_only_words:
        lines.append("  " + _("Every step can be played."))
    elif any(isinstance(walked.after, ArgumentScene) for walked in walked_steps):
        lines.append("  " + _("Premises are taken as given, and every step has a right answer."))
    elif all(puzzle.secrets for puzzle in lesson.puzzles):
        lines.append("  " + _("Every clue agrees with its secret, and every step has a right answer."))
    else:
        lines.append("  " + _("The clues can all be true together, and every step has a right answer."))
    if pools := lesson.problem_set.pools:
        text = _("Each student gets a version of their own, with {n} of its {all} problems.")
        count = sum(pool.take for pool in pools)
        lines.append("  " + text.format(n=count, all=len(lesson.problem_set.problems)))
    if not unproved_prose(lesson):
        lines.append("  " + _("No number or verdict is typed into its prose: the engine gives each."))
    names_read = {cell.column for rule in lesson.listed_rules for cell in cells(rule.formula)}
    columns_read = [column for column in lesson.deck.columns if column.name in names_read]
    lines += [f"  {note}" for note in wording_notes(columns_read)]
    return lines + ["  " + _("Note: {remark}").format(remark=remark) for remark in advice(lesson)]
