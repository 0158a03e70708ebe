"""This module translates a practice puzzle, which is stored in one language so that its digest is fixed."""

from msgspec import structs

from ikyd.common.translation import N_, _
from ikyd.rules.deck import Deck
from ikyd.rules.human_language import language, stored_language
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.scenes.rule_lists import Worded, WrittenClue
from ikyd.teaching.steps import AnyStep
from ikyd.teaching.steps.solve import Solve

TITLE = N_("Puzzle {code}")
GRID_TITLE = N_("Logic grid {code}")
TAKEAWAY = N_("Give a friend the code {code} to try this same puzzle.")


def is_a_released_grid(code: str, stored_title: str) -> bool:
    """Says whether a puzzle is a grid of the second release, whose code now stands for another puzzle."""
    return code.startswith("G") and stored_title == TITLE.format(code=code)


def translated_puzzle(code: str, form: LessonForm, deck: Deck) -> LessonForm:
    """Returns the stored form of the puzzle with this code, as the screens show it."""
    takeaway = _(TAKEAWAY).format(code=code)
    if is_a_released_grid(code, form.title):
        takeaway = _("This is an old puzzle. Its code now gives a different one.")
    if language() is stored_language():
        return structs.replace(form, takeaway=takeaway)

    def translated(clue: WrittenClue) -> WrittenClue:
        if isinstance(clue, Worded) and clue.text:
            return Worded(clue.rule, language().puzzle_clue(deck.rule(clue.rule).formula, deck) or clue.text)
        return clue

    def translated_step(step: AnyStep) -> AnyStep:
        # A catalog's entry for the empty text is its header.
        if isinstance(step, Solve):
            told = [*map(translated, step.told)]
            return structs.replace(step, told=told, prompt=step.prompt and _(step.prompt))
        return structs.replace(step, talk=step.talk and _(step.talk))

    steps = [*map(translated_step, form.steps)]
    title = _(GRID_TITLE if form.grid else TITLE).format(code=code)
    return structs.replace(form, title=title, takeaway=takeaway, steps=steps)
