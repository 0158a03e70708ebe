"""A project's lesson: planning its steps, keeping it in line with its deck, and proving it."""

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
from ikyd.maker.blueprint import BANDS, Given, blueprint
from ikyd.maker.lesson_drafting import drafted
from ikyd.maker.project import Project
from ikyd.maker.project_decks import makes_sense
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.loading import lesson_of
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.puzzles.rivals import is_on_subject
from ikyd.teaching.scenes.rule_lists import TitledRule, WrittenRule
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps.cross_out import CrossOut
from ikyd.teaching.steps.explain import Explain
from ikyd.teaching.steps.investigate import Investigate
from ikyd.teaching.steps.predict import Predict
from ikyd.teaching.steps.tell import Tell

OWN_DECK = "-"


def text_of(rule: WrittenRule) -> str:
    return str(rule.rule if isinstance(rule, TitledRule) else rule)


def band_of(form: LessonForm) -> str:
    youngest = form.ages[0] if form.ages else 7
    return next((band for band, (ages, _rivals) in BANDS.items() if youngest <= ages[1]), [*BANDS][-1])


def plan(project: Project, secret: Rule, band: str, rivals: int | None) -> None:
    """It keeps the title, the first step, the closing question, and a prompt whose card is still a clue."""
    old, draft = project.lesson, blueprint(secret, band, rivals)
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
        first, was = new.steps[0], steps[0]
        if isinstance(first, Tell) and isinstance(was, Tell):
            new.steps[0] = structs.replace(was, cards=first.cards, clues=[])
        new = structs.replace(new, title=old.title, order=old.order, photos=old.photos)
        new = structs.replace(new, idea=old.idea, takeaway=old.takeaway) if project.is_planned else new
    project.lesson = structs.replace(new, deck=old.deck if old else OWN_DECK)
    project.is_planned = project.adds_facts = True


def plan_first(project: Project, deck: Deck) -> None:
    """With the easiest rule card that makes a lesson, and spelling only for want of any other."""
    if not deck.rules:
        raise IkydError(
            _("A lesson needs rule cards, but the deck {name} has none.").format(name=quoted(deck.name))
        )
    band = band_of(project.lesson) if project.lesson else "7-10"
    order = sorted(
        deck.rules, key=lambda rule: (not is_on_subject(rule), len(deck.unseen(rule)), rule.difficulty or 0)
    )
    for rule in order[:-1]:
        with suppress(IkydError):
            return plan(project, rule, band, None)
    return plan(project, order[-1], band, None)


def follow_deck(project: Project, deck: Deck) -> str:
    """After a change to the deck. It says what it had to do."""
    form = project.lesson
    assert form
    listed = form.rules if isinstance(form.rules, list) else []
    secrets = {form.secret, *(getattr(step, "secret", "") for step in form.steps)}
    gone = [
        one
        for one in listed
        if not makes_sense(text := text_of(one), deck)
        or (deck.rule(text).text in project.struck and (project.is_planned or text not in secrets))
    ]
    with suppress(IkydError):
        if project.is_planned and (gone or not _plays(project, deck)):
            if form.secret in map(text_of, gone):
                plan_first(project, deck)
            else:
                plan(project, deck.rule(form.secret), band_of(form), len(listed) - 1)
            return _("The lesson was planned again, to suit the deck.")
    form.rules = [one for one in listed if one not in gone] or form.rules
    keep_settled(project, deck)
    return _("Rules that the deck no longer has were taken off the list.") if gone else ""


def _plays(project: Project, deck: Deck) -> bool:
    with suppress(IkydError):
        return bool(proved(project, deck))
    return False


def keep_settled(project: Project, deck: Deck) -> None:
    """Students test cards of their own just where a plain run of clues leaves rivals."""
    form = project.lesson
    assert form
    first = [*takewhile(lambda step: not step.begins_puzzle, form.steps)]
    kept = [step for step in first if step != Investigate()]
    if form.is_deduction or not all(isinstance(step, Tell | CrossOut | Predict | Explain) for step in kept):
        return
    with suppress(IkydError):
        scene = cast(RuleScene, lesson_of("", structs.replace(form, steps=kept), deck).puzzle)
        for step in kept:
            scene = step.opened(scene)
        after = (
            max((at for at, step in enumerate(kept) if isinstance(step, CrossOut | Predict)), default=0) + 1
        )
        kept[after:after] = [] if is_settled(scene.remaining, scene.secret) else [Investigate()]
        form.steps = kept + form.steps[len(first) :]


def proved(project: Project, deck: Deck) -> LessonSetup:
    """Its source is what to save, deck included."""
    form = project.lesson
    if form is None:
        raise IkydError(_("There is no lesson yet."))
    if not form.title.strip():
        raise IkydError(_("Give the lesson a title."))
    used = {step.picture for step in form.steps if isinstance(step, Tell)}
    photos = {name: photo for name, photo in form.photos.items() if name in used}
    form = converted(to_builtins(structs.replace(form, title=form.title.strip(), photos=photos)), LessonForm)
    form.deck = "" if form.worlds else form.deck
    bare = lesson_of("", form, deck)
    rules = [*bare.listed_rules, *(scene.secret for scene in bare.puzzles)]
    if not form.worlds:
        form.deck = with_facts(deck, rules) if project.adds_facts else packed(deck)
    lesson = lesson_of("lesson", form)
    walk(lesson)
    return lesson
