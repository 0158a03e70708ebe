"""This module defines what a lesson file may hold."""

from typing import Annotated

from msgspec import Meta

from ikyd.common.form import Form
from ikyd.files.deck_forms import PackedDeck
from ikyd.files.photos import Credit, Photos
from ikyd.inference.panel import PanelMode
from ikyd.rules.grids.form import GridForm
from ikyd.rules.logic.form import ArgumentForm
from ikyd.rules.world_form import Worlds
from ikyd.teaching.lessons.guides import Guide
from ikyd.teaching.scenes.logic.argument_scene import LOGIC_STEPS
from ikyd.teaching.scenes.rule_lists import RuleList, SuspectList
from ikyd.teaching.steps import AnyStep
from ikyd.teaching.steps.step import Step, Text
from ikyd.teaching.steps.tell import NewSecret, Tell

FORMAT = 1

Age = Annotated[int, Meta(ge=1, le=120)]


def _is_about_logic(step: Step) -> bool:
    if isinstance(step, NewSecret):
        return step.argument is not None
    return step.kind in LOGIC_STEPS


def _is_only_words(step: Step) -> bool:
    if isinstance(step, Tell):
        return not (step.cards or step.clues or step.told)
    return step.kind in ("multiple-choice", "explain")


class Draw(Form):
    """Each student gets `take` of the problems that begin at these steps, which are counted from 1."""

    steps: Annotated[list[int], Meta(min_length=1)]
    take: Annotated[int, Meta(ge=1)] = 1


class LessonForm(Form, kw_only=True):
    title: Text
    # A lesson on worlds or a grid has no deck.
    deck: str | PackedDeck = ""
    # A grid, an argument and a puzzle with `sees` may go without one.
    secret: str = ""
    steps: Annotated[list[AnyStep], Meta(min_length=1, max_length=200)]
    rules: RuleList | None = None
    secret_is_listed: bool = True
    idea: str = ""
    takeaway: str = ""
    ages: tuple[Age, Age] | None = None
    minutes: Annotated[int, Meta(ge=1)] | None = None
    picture: str = ""
    order: int | None = None
    lab_only: bool = False
    guide: Guide | None = None
    panel: PanelMode | None = None
    # The lesson's photos, by the names that its Tell steps give them.
    photos: Photos = {}
    # With either of these, the secret is a card.
    suspects: SuspectList | None = None
    worlds: Worlds | None = None
    # With this, the clues are taken as given, and the solution is whatever they leave.
    grid: GridForm | None = None
    # With this, the premises are taken as given, and there is no secret.
    argument: ArgumentForm | None = None
    # The columns that each person sees. With this, clues may say who knows what, and are taken as given.
    sees: dict[str, list[str]] | None = None
    # With this, the lesson is a problem set, and each student is dealt a version of their own.
    versions: bool = False
    draws: list[Draw] = []
    credit: Credit = ""

    def __post_init__(self) -> None:
        """Gives a blank argument to a lesson whose steps bring all that they are about."""
        puzzle = (self.deck, self.secret, self.rules, self.suspects, self.worlds, self.grid, self.argument)
        if any(puzzle):
            return
        if any(map(_is_about_logic, self.steps)) or (not self.sees and all(map(_is_only_words, self.steps))):
            self.argument = ArgumentForm()

    @property
    def is_only_words(self) -> bool:
        """Says whether it has no puzzle and no formulas, but only texts and questions of its author's."""
        return self.argument == ArgumentForm() and all(map(_is_only_words, self.steps))

    @property
    def is_deduction(self) -> bool:
        return bool(self.suspects or self.worlds or self.grid or self.argument or self.sees)

    @property
    def needs_a_deck(self) -> bool:
        return not (self.worlds or self.grid or self.argument)
