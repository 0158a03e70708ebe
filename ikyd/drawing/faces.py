"""This module holds the facts in play while a page is drawn, so that every card on the page shows them.

A template begins with `{{ in_play(...) }}`, and whatever then draws a card asks for its `face_of`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace

from ikyd.files.card_facts import CardFacts, facts_for
from ikyd.inference.remaining import Remaining
from ikyd.rules.cards import Card, Face
from ikyd.rules.deck import Deck
from ikyd.teaching.lessons.lesson_facts import lesson_facts
from ikyd.teaching.lessons.setup import LessonSetup

_facts: ContextVar[CardFacts | None] = ContextVar("facts", default=None)


@contextmanager
def new_page() -> Iterator[None]:
    """Begins a page with nothing in play, and forgets what it puts in play once it is drawn."""
    token = _facts.set(None)
    try:
        yield
    finally:
        _facts.reset(token)


def in_play(what: CardFacts | LessonSetup | Remaining | Deck) -> str:
    """Gives the cards on the rest of the page the facts that this needs. It adds nothing to the page."""
    if isinstance(what, LessonSetup):
        what = lesson_facts(what)
    _facts.set(what if isinstance(what, CardFacts) else facts_for(what))
    return ""


def face_of(card: Card) -> Face:
    facts = _facts.get()
    return facts.face(card) if facts else card.face


def credit_in_play() -> str:
    """Returns the credit of the deck in play, which is due even before any of its cards is shown."""
    facts = _facts.get()
    return facts.credit if facts else ""


def without_facts(face: Face) -> Face:
    """Returns a face with only its picture and the first line of its caption."""
    return replace(face, caption=face.caption.partition("\n")[0])
