"""This module translates a practice puzzle, which is stored in one language so that its digest is fixed."""

from msgspec import structs

from ikyd.common.translation import N_, _
from ikyd.rules.deck import Deck
from ikyd.rules.human_language import language, stored_language
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.scenes.rule_lists import Worded, WrittenClue
from ikyd.teaching.steps.solve import Solve

TITLE = N_("Puzzle {code}")
TAKEAWAY = N_("Give a friend the code {code} to try this same puzzle.")


def translated_puzzle(code: str, form: LessonForm, deck: Deck) -> LessonForm:
    """Returns the stored form of the puzzle with this code, as the screens show it."""
    if language() is stored_language():
        return form

    def translated(clue: WrittenClue) -> WrittenClue:
        if isinstance(clue, Worded) and clue.text:
            return Worded(clue.rule, language().puzzle_clue(deck.rule(clue.rule).formula, deck))
        return clue

    steps = [
        structs.replace(step, told=[*map(translated, step.told)]) if isinstance(step, Solve) else step
        for step in form.steps
    ]
    return structs.replace(
        form, title=_(TITLE).format(code=code), takeaway=_(TAKEAWAY).format(code=code), steps=steps
    )
