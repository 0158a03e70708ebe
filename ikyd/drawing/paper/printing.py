"""Makes the PDF of a deck or a lesson, with the parts that are asked for."""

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
from ikyd.rules.deck import Deck
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.puzzles.versions import version

DECK_PARTS = {"cards": _("Cards"), "rules": _("Rule cards"), "mats": _("Ring mats")}
LESSON_PARTS = {"worksheet": _("Worksheet"), "key": _("Key"), "guide": _("Guide")}
MOST_VERSIONS = len(ascii_uppercase)


@dataclass(frozen=True)
class PrintOptions:
    """With no parts: a deck's cards and rule cards, or a lesson's worksheet, key and guide."""

    parts: Sequence[str] = ()
    paper: str = "a4"
    versions: int = 1
    seed: int = 0
    small_cards: bool = False
    fonts: Sequence[Path] = ()


def pdf_of(what: Deck | LessonSetup, order: PrintOptions) -> bytes:
    lesson, deck = (what, what.deck) if isinstance(what, LessonSetup) else (None, what)
    known = LESSON_PARTS | DECK_PARTS if lesson else DECK_PARTS
    parts = {one_of("--part", part, known) for part in order.parts} or (
        set(LESSON_PARTS) if lesson else {"cards", "rules"}
    )
    if not 1 <= order.versions <= (MOST_VERSIONS if lesson else 1):
        cause = _("--versions: a lesson can have 1 to {most}, and a deck has only one.")
        raise IkydError(cause.format(most=MOST_VERSIONS))
    document = Document(lesson.title if lesson else deck.name)
    if lesson:
        _add_lesson(document, lesson, parts, order)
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
    sheets = [
        Worksheet(
            document,
            version(lesson, number, Dice(order.seed)),
            _("Version {letter}").format(letter=letter) if order.versions > 1 else "",
            Dice(f"{order.seed}/{number}") if number > 1 else None,
            [lesson.puzzles[-1].secret] if number > 1 else [],
        )
        for number, letter in enumerate(ascii_uppercase[: order.versions], 1)
        if parts & {"worksheet", "key"}
    ]
    # The keys come after all the worksheets, so that none is handed out by mistake.
    for sheet in sheets if "worksheet" in parts else ():
        sheet.add_worksheet()
    for sheet in sheets if "key" in parts else ():
        sheet.add_key()
    if "guide" in parts:
        add_guide(document, lesson)
