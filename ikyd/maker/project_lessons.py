"""This module plans a project's lesson, keeps it in line with its deck, and proves that it plays."""

from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import cast

from msgspec import structs, to_builtins

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.files.card_facts import with_facts
from ikyd.files.decks import packed
from ikyd.files.schema import converted
from ikyd.inference.induction.twin_groups import is_settled
from ikyd.maker.blueprint import Given, band_for, blueprint
from ikyd.maker.lesson_drafting import drafted
from ikyd.maker.plain_rules import best_secrets
from ikyd.maker.project import Project
from ikyd.maker.project_decks import makes_sense
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.loading import lesson_of
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.scenes.rule_lists import TitledRule, WrittenRule
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps.cross_out import CrossOut
from ikyd.teaching.steps.explain import Explain
from ikyd.teaching.steps.investigate import Investigate
from ikyd.teaching.steps.predict import Predict
from ikyd.teaching.steps.tell import Tell

# This stands for the name of the deck in a lesson that will be saved with its own copy.
OWN_DECK = "-"


def text_of(rule: WrittenRule) -> str:
    return str(rule.rule if isinstance(rule, TitledRule) else rule)


def band_of(form: LessonForm) -> str:
    """Returns the age band of the youngest students that the lesson is for."""
    return band_for(form.ages[0] if form.ages else 7)


def plan(project: Project, secret: Rule, band: str, rivals: int | None) -> None:
    """Gives the project a newly planned lesson for this secret.

    Of an earlier lesson it keeps the title, the first step, the closing question, and any prompt whose card
    is still a clue.
    """
    old = project.lesson
    draft = blueprint(secret, band, rivals)
    steps = old.steps if old else []
    prompts = {str(step.card): step.prompt for step in steps if isinstance(step, CrossOut)}
    draft = replace(
        draft,
        clues=tuple(Given(clue.card, prompts.get(clue.card.name, "")) for clue in draft.clues),
        closing_question=next((step.prompt for step in steps if isinstance(step, Explain)), ""),
    )
    new = drafted(draft).source
    assert isinstance(new, LessonForm)
    if old:
        new_opening = new.steps[0]
        old_opening = steps[0]
        if isinstance(new_opening, Tell) and isinstance(old_opening, Tell):
            new.steps[0] = structs.replace(old_opening, cards=new_opening.cards, clues=[])
        new = structs.replace(new, title=old.title, order=old.order, photos=old.photos, credit=old.credit)
        if project.is_planned:
            new = structs.replace(new, idea=old.idea, takeaway=old.takeaway)
    project.lesson = structs.replace(new, deck=old.deck if old else OWN_DECK)
    project.is_planned = True
    project.adds_facts = True


def plan_first(project: Project, deck: Deck) -> None:
    """Plans with the easiest rule card that makes a lesson, and uses spelling only for want of any other."""
    if not deck.rules:
        raise IkydError(
            _("A lesson needs rule cards, but the deck {name} has none.").format(name=quoted(deck.name))
        )
    band = band_of(project.lesson) if project.lesson else "7-10"
    order = best_secrets(deck)
    for rule in order[:-1]:
        with suppress(IkydError):
            return plan(project, rule, band, None)
    # If the last one fails too, the teacher is told why.
    return plan(project, order[-1], band, None)


def follow_deck(project: Project, deck: Deck) -> str:
    """Brings the lesson into line after a change to the deck, and returns any news for the teacher."""
    form = project.lesson
    assert form
    listed = form.rules if isinstance(form.rules, list) else []
    secrets = {form.secret, *(getattr(step, "secret", "") for step in form.steps)}

    def is_gone(text: str) -> bool:
        if not makes_sense(text, deck):
            return True
        is_struck = deck.rule(text).text in project.struck
        # A secret that is struck out stays, unless the maker may plan the lesson again.
        return is_struck and (project.is_planned or text not in secrets)

    gone = [rule for rule in listed if is_gone(text_of(rule))]
    with suppress(IkydError):
        if project.is_planned and (gone or not _plays(project, deck)):
            if form.secret in map(text_of, gone):
                plan_first(project, deck)
            else:
                plan(project, deck.rule(form.secret), band_of(form), len(listed) - 1)
            return _("The lesson was planned again, to suit the deck.")
    kept = [rule for rule in listed if rule not in gone]
    if kept:
        form.rules = kept
    keep_settled(project, deck)
    return _("Rules that the deck no longer has were taken off the list.") if gone else ""


def _plays(project: Project, deck: Deck) -> bool:
    """Says whether the project's lesson can be played through on this deck."""
    with suppress(IkydError):
        return bool(proved(project, deck))
    return False


def keep_settled(project: Project, deck: Deck) -> None:
    """Gives the first puzzle an Investigate step if its clues leave rivals, and takes it away if not.

    In that step, students test cards of their own. Only a plain run of clues is changed in this way.
    """
    form = project.lesson
    assert form
    first_puzzle = [*takewhile(lambda step: not step.begins_puzzle, form.steps)]
    kept = [step for step in first_puzzle if step != Investigate()]
    if form.is_deduction or not all(isinstance(step, Tell | CrossOut | Predict | Explain) for step in kept):
        return
    with suppress(IkydError):
        scene = cast(RuleScene, lesson_of("", structs.replace(form, steps=kept), deck).puzzle)
        for step in kept:
            scene = step.opened(scene)
        if not is_settled(scene.remaining, scene.secret):
            clue_places = [place for place, step in enumerate(kept) if isinstance(step, CrossOut | Predict)]
            kept.insert(max(clue_places, default=0) + 1, Investigate())
        form.steps = kept + form.steps[len(first_puzzle) :]


def proved(project: Project, deck: Deck) -> LessonSetup:
    """Returns the lesson, once it is proved to play. Its `source` is what to save, deck included."""
    form = project.lesson
    if form is None:
        raise IkydError(_("There is no lesson yet."))
    if not form.title.strip():
        raise IkydError(_("Give the lesson a title."))
    used = {step.picture for step in form.steps if isinstance(step, Tell)}
    photos = {name: photo for name, photo in form.photos.items() if name in used}
    form = converted(to_builtins(structs.replace(form, title=form.title.strip(), photos=photos)), LessonForm)
    if not form.needs_a_deck:
        form.deck = ""
    bare = lesson_of("", form, deck)
    rules = [*bare.listed_rules, *(secret for scene in bare.puzzles for secret in scene.secrets)]
    if form.needs_a_deck:
        form.deck = with_facts(deck, rules) if project.adds_facts else packed(deck)
    lesson = lesson_of("lesson", form)
    walk(lesson)
    return lesson
