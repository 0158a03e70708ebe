"""Says how a deck or lesson file was read, for `ikyd check`."""

from pathlib import Path

from ikyd.files.decks import load_deck
from ikyd.files.lessons import load_lesson
from ikyd.files.places import DECK_SUFFIX, named_files
from ikyd.logic.cards import Column, shown
from ikyd.logic.deck import Deck
from ikyd.logic.errors import IkydError, hint
from ikyd.logic.translation import _, ngettext, quoted
from ikyd.teaching.checking import advice, walk
from ikyd.teaching.lesson import Lesson
from ikyd.teaching.steps.tell import NewSecret


def report(source: str) -> list[str]:
    """The lines that describe a file, or a built-in deck or lesson. Raises an IkydError at a fault."""
    decks, lessons = named_files("decks", ".csv"), named_files("lessons", ".toml")
    name = source.casefold()
    if source in lessons or (name.endswith(".toml") and not name.endswith(DECK_SUFFIX)):
        return _lesson_report(load_lesson(source))
    if source in decks or name.endswith((".csv", ".tsv", ".txt", DECK_SUFFIX)):
        return _deck_report(load_deck(source))
    cause = _("{name} is not a deck (.csv or .deck.toml) or a lesson (.toml).").format(name=quoted(source))
    raise IkydError(f"{cause} {hint(Path(source).name, [], also=[*decks, *lessons])}".strip())


def _deck_report(deck: Deck) -> list[str]:
    lines = [
        _("Deck: {cards} cards and {rules} rule cards").format(cards=len(deck), rules=len(deck.rules)),
        "  " + _("cards: {names}").format(names=_some([card.name for card in deck])),
    ]
    lines += [f"  {_column_report(column, deck)}" for column in deck.columns]
    lines += [f"  {rule.label}: {rule}" for rule in deck.rules]
    return lines


def _column_report(column: Column, deck: Deck) -> str:
    kind = {"text": _("text"), "number": _("numbers"), "yes/no": _("yes/no")}[column.kind]
    text = f"{quoted(column.name)} ({kind}): {_some([*map(shown, column.values)])}"
    if unknown := sum(card.cells[column.name] is None for card in deck):
        text += "; " + ngettext("{n} unknown cell", "{n} unknown cells", unknown).format(n=unknown)
    return text


def _some(words: list[str]) -> str:
    return ", ".join(words if len(words) <= 8 else [*words[:5], "…", words[-1]])


def _lesson_report(lesson: Lesson) -> list[str]:
    first = _("Lesson {title}: {steps} steps on the deck {deck}")
    lines = [first.format(title=quoted(lesson.title), steps=len(lesson.steps), deck=quoted(lesson.deck.name))]
    lines.append("  " + _("secret: {rule}").format(rule=lesson.puzzle.secret))
    for number, walked in enumerate(walk(lesson), 1):
        seen = walked.after.seen
        line = f"  {number:>2}. {walked.step.kind:<12}"
        line += _("{left} of {total} rules left").format(left=len(seen), total=len(seen.space.rules))
        if walked.key is not None:
            line += "; " + _("answer: {key}").format(key="; ".join(walked.key) or _("none"))
        if isinstance(walked.step, NewSecret):
            line += "; " + _("secret: {rule}").format(rule=walked.after.secret)
        lines.append(line)
    return lines + ["  " + _("Note: {remark}").format(remark=remark) for remark in advice(lesson)]
