"""Turns the lesson maker's blueprint into a lesson file's form."""

from itertools import islice
from typing import Literal

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.files.card_facts import with_facts
from ikyd.inference.induction.twin_groups import is_settled
from ikyd.maker.blueprint import BANDS, Blueprint, next_secrets, undecided_card
from ikyd.rules.cards import NAME, Card
from ikyd.rules.syntax import Function, cells
from ikyd.teaching.chips.rule_chips import chip_rows, chips_for
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.lessons.lesson_form import LessonForm
from ikyd.teaching.lessons.loading import lesson_of
from ikyd.teaching.lessons.setup import LessonSetup
from ikyd.teaching.scenes.clue_choice import first_clues
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.steps import AnyStep
from ikyd.teaching.steps.conjecture import Conjecture
from ikyd.teaching.steps.cross_out import CrossOut
from ikyd.teaching.steps.explain import Explain
from ikyd.teaching.steps.investigate import Investigate
from ikyd.teaching.steps.predict import Predict
from ikyd.teaching.steps.tell import NewSecret, Tell

OPENING = _("The Rule Keeper has a **secret rule**.\nIt is on our list.")
CLOSING_QUESTION = _("Which clue helped you most? Why?")
_MINUTES_A_STEP, _MOST_TRIED = 1.5, 12


def drafted(draft: Blueprint, name: str = "lesson") -> LessonSetup:
    """The lesson, once it is proved to play. Its source is what to save."""
    if not draft.title.strip():
        raise IkydError(_("Give the lesson a title."))
    steps, deck = drafted_steps(draft), with_facts(draft.deck, draft.rules)
    form = LessonForm(
        title=draft.title.strip(),
        idea=_("Follow the clues, and find the secret rule."),
        takeaway=_("One card that goes against a rule is enough to cross it out."),
        picture=next(
            (card.face.picture for card in draft.deck if card.face.picture and not card.face.photo), "🔍"
        ),
        ages=BANDS[draft.band][0],
        minutes=5 * round(len(steps) * _MINUTES_A_STEP / 5 + 0.5),
        deck=deck,
        rules=[rule.text for rule in draft.rules],
        secret=draft.secret.text,
        steps=steps,
    )
    lesson = lesson_of(name, form)
    walk(lesson)
    return lesson


def drafted_steps(draft: Blueprint) -> list[AnyStep]:
    scenes, used = draft.scenes(), [clue.card for clue in draft.clues]
    examples: list[Card] = list(islice((card for card in draft.deck if card not in used), 4))
    steps: list[AnyStep] = [
        Tell(text=draft.opening.strip() or OPENING, cards=[card.name for card in examples])
    ]
    for at, clue in enumerate(draft.clues):
        # Before the last clue, the student meets a card that can't yet be called.
        if 0 < at == len(draft.clues) - 1 and (card := undecided_card(scenes[at], used)):
            steps.append(Predict(card=card.name))
        steps.append(CrossOut(card=clue.card.name, prompt=clue.prompt.strip()))
    if not is_settled(scenes[-1].remaining, draft.secret):
        steps.append(Investigate())
    steps.append(Tell(_("The secret was {{secret}}."), "🔑"))
    steps.append(Explain(prompt=draft.closing_question.strip() or CLOSING_QUESTION))
    # The chips are about what the list is about, which is what the cards show.
    read = {cell.column for rule in draft.rules for cell in cells(rule.formula)}
    columns = [name for name in (*(column.name for column in draft.deck.columns), NAME) if name in read]
    rows = chip_rows(draft.deck, any(rule.looks_back for rule in draft.rules), tuple(columns))
    fair = next_secrets(draft)
    built = next((rule for rule in fair[:_MOST_TRIED] if chips_for(rule, rows)), None)
    if secret := built or next((rule for rule in fair if not isinstance(rule.formula, Function)), None):
        ways: list[Literal["build", "type"]] | None = ["build"] if built and draft.band == "7-10" else None
        clues = first_clues(RuleScene(secret, scenes[0].remaining))
        text = _("A **new secret**, and no list!\nNow **you** make the rules.")
        steps += [NewSecret(secret.text, text), Conjecture([*clues], ways, columns)]
    return steps
