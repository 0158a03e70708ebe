"""This module turns the lesson maker's blueprint into a lesson file's form."""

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
_MINUTES_A_STEP = 1.5
_MOST_TRIED = 12


def drafted(draft: Blueprint, name: str = "lesson") -> LessonSetup:
    """Returns the blueprint's lesson, once it is proved to play. Its `source` is what to save."""
    if not draft.title.strip():
        raise IkydError(_("Give the lesson a title."))
    steps = drafted_steps(draft)
    deck = with_facts(draft.deck, draft.rules)
    emojis = (card.face.picture for card in draft.deck if card.face.picture and not card.face.photo)
    form = LessonForm(
        title=draft.title.strip(),
        idea=_("Follow the clues, and find the secret rule."),
        takeaway=_("One card that goes against a rule is enough to cross it out."),
        picture=next(emojis, "🔍"),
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
    """Returns an opening, a step for each clue, the secret, a question, and if it can, a second puzzle."""
    scenes = draft.scenes()
    used = [clue.card for clue in draft.clues]
    examples: list[Card] = list(islice((card for card in draft.deck if card not in used), 4))
    steps: list[AnyStep] = [
        Tell(text=draft.opening.strip() or OPENING, cards=[card.name for card in examples])
    ]
    for at, clue in enumerate(draft.clues):
        # Before the last clue, the student meets a card that can't yet be called.
        if at > 0 and at == len(draft.clues) - 1:
            undecided = undecided_card(scenes[at], used)
            if undecided:
                steps.append(Predict(card=undecided.name))
        steps.append(CrossOut(card=clue.card.name, prompt=clue.prompt.strip()))
    if not is_settled(scenes[-1].remaining, draft.secret):
        steps.append(Investigate())
    steps.append(Tell(_("The secret was {{secret}}."), "🔑"))
    steps.append(Explain(prompt=draft.closing_question.strip() or CLOSING_QUESTION))
    return steps + _closing_puzzle(draft, scenes[0])


def _closing_puzzle(draft: Blueprint, start: RuleScene) -> list[AnyStep]:
    """Returns the steps in which students make rules for a new secret, or none if no rival will serve."""
    # The chips are about what the list is about, which is what the cards show.
    names_read = {cell.column for rule in draft.rules for cell in cells(rule.formula)}
    all_names = [column.name for column in draft.deck.columns] + [NAME]
    columns = [name for name in all_names if name in names_read]
    rows = chip_rows(draft.deck, any(rule.looks_back for rule in draft.rules), tuple(columns))
    fair = next_secrets(draft)
    # The best secret can be built from the chips. Failing that, it must be one that can be typed.
    buildable = next((rule for rule in fair[:_MOST_TRIED] if chips_for(rule, rows)), None)
    secret = buildable or next((rule for rule in fair if not isinstance(rule.formula, Function)), None)
    if secret is None:
        return []
    ways: list[Literal["build", "type"]] | None = None
    if buildable and draft.band == "7-10":
        ways = ["build"]
    clues = first_clues(RuleScene(secret, start.remaining))
    text = _("A **new secret**, and no list!\nNow **you** make the rules.")
    return [NewSecret(secret.text, text), Conjecture([*clues], ways, columns)]
