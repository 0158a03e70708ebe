"""This module finds the facts that a lesson's cards need, which are the same in all its steps."""

from functools import lru_cache

from ikyd.files.card_facts import CardFacts, columns_needed
from ikyd.inference.induction.spaces import unseen_by
from ikyd.rules.cards import NAME
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.scenes.told_scene import ToldScene
from ikyd.teaching.steps.conjecture import Conjecture


def lesson_facts(lesson: LessonSetup) -> CardFacts:
    """Returns the facts that any of a lesson's puzzles or steps needs."""
    deck = lesson.deck
    if deck.shows(NAME) and all(deck.shows(column.name) for column in deck.columns):
        return CardFacts(deck)
    return _worked_out(lesson.as_written)


@lru_cache(maxsize=16)
def _worked_out(lesson: LessonSetup) -> CardFacts:
    deck = lesson.deck
    scenes = [lesson.puzzle, *(walked.after for walked in walk(lesson))]
    scenes = [scene for scene in scenes if not scene.deck.worlds]
    needed: set[str] = set()
    for scene in scenes:
        needed |= columns_needed(scene.remaining)
        # These have the rules that steps bring, such as those of some rings.
        for space in [*scene.own_spaces.values()]:
            needed |= space.unseen
    for step in lesson.steps:
        if isinstance(step, Conjecture):
            needed.update(deck.column(title).name for title in step.columns)
        elif step.kind in ("follows", "choose-question"):  # These weigh statements that are never told.
            needed |= deck.hidden
    # Where the secret is a card, no fact points at it.
    secrets = {secret for scene in scenes if not isinstance(scene, ToldScene) for secret in scene.secrets}
    hides_its_list = all(step.panel in ("off", "count") for step in lesson.steps if step.is_about_the_secret)
    if hides_its_list and needed <= unseen_by(secrets):
        # Nothing on show would explain why the cards have just the secret's facts.
        needed.clear()
    return CardFacts(deck, needed, secrets)
