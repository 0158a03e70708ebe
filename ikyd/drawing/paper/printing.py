"""This module makes the PDF of a deck or a lesson, with the parts that are asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase

from ikyd.common.chance import Dice
from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _, quoted
from ikyd.drawing.paper import decks
from ikyd.drawing.paper.document import Document
from ikyd.drawing.paper.lessons import Worksheet, add_guide
from ikyd.files.card_facts import facts_for
from ikyd.rules.deck import Deck
from ikyd.teaching.lessons.lesson_facts import lesson_facts
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.puzzles.versions import version

DECK_PARTS = {"cards": _("Cards"), "rules": _("Rule cards"), "mats": _("Ring mats")}
LESSON_PARTS = {"worksheet": _("Worksheet"), "key": _("Key"), "guide": _("Guide")}
MOST_VERSIONS = len(ascii_uppercase)
# Unless a teacher chooses, a problem set is printed in enough versions that no neighbors have the same.
VERSIONS_OF_A_SET = 4


@dataclass(frozen=True)
class PrintOptions:
    """These options say what to print, and how.

    With no parts, a deck gets its cards and rule cards, and a lesson its worksheet, key and guide.
    """

    parts: Sequence[str] = ()
    paper: str = "a4"
    versions: int = 1
    seed: int = 0
    small_cards: bool = False
    fonts: Sequence[Path] = ()


def version_name(number: int, order: PrintOptions) -> str:
    """Returns what a version is called, or "" if it is the only one. Number 1 is version A."""
    return _("Version {letter}").format(letter=ascii_uppercase[number - 1]) if order.versions > 1 else ""


def pdf_of(what: Deck | LessonSetup, order: PrintOptions) -> bytes:
    lesson = what if isinstance(what, LessonSetup) else None
    deck = what.deck if isinstance(what, LessonSetup) else what
    known_parts = (LESSON_PARTS | DECK_PARTS) if lesson else DECK_PARTS
    usual_parts = set(LESSON_PARTS) if lesson else {"cards", "rules"}
    parts = {one_of("--part", part, known_parts) for part in order.parts} or usual_parts
    most_versions = MOST_VERSIONS if lesson else 1
    if not 1 <= order.versions <= most_versions:
        cause = _("--versions: a lesson can have 1 to {most}, and a deck has only one.")
        raise IkydError(cause.format(most=MOST_VERSIONS))
    if lesson:
        document = Document(lesson.title, lesson_facts(lesson), lesson.credit)
        _add_lesson(document, lesson, parts, order)
    else:
        document = Document(deck.name, facts_for(deck))
    if "cards" in parts:
        decks.add_cards(document, deck, is_small=order.small_cards)
    if "rules" in parts:
        # With a lesson, they are the rules on its lists.
        decks.add_rule_cards(document, lesson.listed_rules if lesson else deck.rules)
    if "mats" in parts:
        decks.add_mats(document)
    if not document.sheets:
        raise IkydError(_("The deck {name} has no rule cards to print.").format(name=quoted(deck.name)))
    return document.pdf(order.paper, order.fonts)


def _add_lesson(document: Document, lesson: LessonSetup, parts: set[str], order: PrintOptions) -> None:
    sheets = []
    if parts & {"worksheet", "key"}:
        sheets = [_worksheet(document, lesson, number, order) for number in range(1, order.versions + 1)]
    if "worksheet" in parts:
        for sheet in sheets:
            sheet.add_worksheet()
    # The keys come after all the worksheets, so that none is handed out by mistake.
    if "key" in parts:
        for sheet in sheets:
            sheet.add_key()
    if "guide" in parts:
        add_guide(document, lesson)


def _worksheet(document: Document, lesson: LessonSetup, number: int, order: PrintOptions) -> Worksheet:
    """Returns one version of a lesson's worksheet."""
    this_version = version(lesson, number, Dice(order.seed))
    name = version_name(number, order)
    if number == 1:
        return Worksheet(document, this_version, name, None)
    return Worksheet(document, this_version, name, Dice(f"{order.seed}/{number}"), lesson.puzzles[-1].secrets)
