"""Every step rests on this. A step holds what its lesson's file says, and finds the rest in a scene."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from msgspec import Meta, StructMeta, structs

from ikyd.common.errors import IllegalMove, check_arguments
from ikyd.common.feedback import Feedback, found
from ikyd.common.form import Form
from ikyd.common.translation import _
from ikyd.inference.panel import Panel, PanelMode
from ikyd.inference.remaining import Remaining
from ikyd.rules.cards import Card
from ikyd.rules.human_language import Asking, language
from ikyd.teaching.answers.draft import Draft
from ikyd.teaching.conjecture.inquiry import Inquiry
from ikyd.teaching.scenes.blanks import as_markdown, filled, names_the_secret
from ikyd.teaching.scenes.figures import Reveal
from ikyd.teaching.scenes.logic.argument_scene import ArgumentScene
from ikyd.teaching.scenes.moves import Answer, Choices, Move
from ikyd.teaching.scenes.questions import Mark, Namer, Outcome, Printed, Question, Worked, with_verdict
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.scenes.scene import AnyScene, Scene

Text = Annotated[str, Meta(min_length=1)]
# A card of the deck "numbers" may well be written without quotes.
if TYPE_CHECKING:
    CardName = str | int | Card
else:
    CardName = str | int


class _Suggesting(StructMeta):
    """A class of this kind offers the nearest name for an argument that an author misspells in Python."""

    def __call__(cls, *given: Any, **named: Any) -> Any:
        check_arguments(named, cls.__struct_fields__)
        return super().__call__(*given, **named)


class Step(Form, metaclass=_Suggesting, tag_field="kind", kw_only=True):
    """A step is one screen of a lesson.

    `talk` is for the student and a partner. `say`, `do` and `watch` are for the teacher's guide.
    """

    name: ClassVar[str]
    answer_type: ClassVar[type[Draft]] = Draft
    # The kind of scene that it can be played in. With Scene itself, it suits any.
    scene_type: ClassVar[type[Scene]] = RuleScene
    # Whether its prompt quotes clues or claims, which don't count toward a young reader's limit of words.
    has_clues_in_prompt: ClassVar[bool] = False
    # A step that only talks is about the steps after it, unless it looks back.
    is_about_earlier_steps: ClassVar[bool] = False
    # A worksheet's other versions close with another secret. A step that suits any secret says here whether
    # it comes first or last in that puzzle.
    in_versions: ClassVar[Literal["", "first", "last"]] = ""
    # Whether what most of a class answers would give the secret away.
    tally_is_secret: ClassVar[bool] = False
    # Whether the marks that the clues settle in a grid would give its answer away.
    is_answered_by_marks: ClassVar[bool] = False

    talk: str = ""
    say: str = ""
    watch: str = ""
    do: str = ""
    # In a Lesson's steps, what was left out here has been filled in from its puzzle.
    panel: PanelMode | None = None

    @property
    def hides_the_list(self) -> bool:
        return self.panel in ("count", "off")

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def begins_puzzle(self) -> bool:
        return False

    @property
    def is_about_the_secret(self) -> bool | None:
        """Says whether the step is about the secret. It is None if it only talks of the steps around it."""
        return None

    @property
    def own_prompt(self) -> str:
        """Returns the prompt that the author wrote, or "" if the step has the usual wording."""
        raise NotImplementedError

    @property
    def notes(self) -> list[str]:
        """Returns the rest of the prose that the author wrote for the step."""
        return [self.talk, self.say, self.do, self.watch]

    @property
    def own_words(self) -> list[str]:
        """Returns all the prose that the author wrote for a student to read."""
        return [self.own_prompt, self.talk]

    def shows_the_secret(self, outcome: Outcome | None) -> bool:
        """Says whether the step's words name the secret, or this outcome of it shows the secret."""
        if outcome and isinstance(outcome.figure, Reveal):
            return True
        return any(map(names_the_secret, self.own_words))

    def about_the_list(self) -> tuple[Feedback, ...]:
        """Returns a line for an outcome that speaks of the rules left, if there is no panel to show them."""
        if self.panel != "off":
            return ()
        return (found("list-is-hidden", _("The rules are on a list that is hidden for now.")),)

    def answer_type_in(self, scene: AnyScene) -> type[Draft]:
        """Returns the kind of draft for this scene, which is `answer_type` unless the scene needs its own."""
        return self.answer_type

    def question(self, scene: AnyScene) -> Question:
        """Returns what the step shows, with its blanks not yet filled."""
        raise NotImplementedError

    def arrival(self, scene: Scene) -> Scene:
        """Returns the scene in which the step is played, given the one that the last step left."""
        return scene

    def opened(self, scene: AnyScene) -> AnyScene:
        """Returns the scene once the step has laid out its own clues."""
        return scene

    def closed(self, scene: Scene, after: Remaining) -> Scene:
        """Returns the scene that an answer leaves for the next step."""
        return scene.leaving(after)

    def on_table(self, scene: AnyScene, tests: Choices) -> AnyScene:
        """Returns the scene with the step's own clues, and the tests that the student has made so far."""
        return self.opened(scene)

    def beside(self, scene: AnyScene, panel: Panel) -> Panel:
        """Returns the panel as it is shown beside this step, with its question and with its outcome."""
        return panel

    def asked(self, scene: AnyScene, *, is_strict: bool = False) -> Question:
        """Returns the question with its blanks filled. A task's counts are from before its own clue."""
        question = self.question(scene)
        opened = self.opened(scene)
        if question.told and isinstance(opened, ArgumentScene):
            question = replace(question, stated=opened.premise_lines(question.told))
        counted = scene if isinstance(self, Task) else opened
        return replace(question, prompt=filled(question.prompt, counted, opened, is_strict=is_strict))

    def check(self, scene: AnyScene) -> None:
        """Raises an IkydError if some answer could not be played here."""

    def flaw(self, scene: AnyScene) -> str:
        """Returns a remark, with a field for the step's `number`, if the author may not have meant this."""
        return ""

    @staticmethod
    def _as_a_flaw(remark: str) -> str:
        """Returns a remark as `flaw` does. It may quote an author's words, which may have braces."""
        if not remark:
            return ""
        literal = remark.replace("{", "{{").replace("}", "}}")
        return f"{_('step {number}')}: {literal}"

    def on_paper(self, walked: Walked, named: Namer) -> list[Printed]:
        """Returns the step as one or more items of a worksheet."""
        question = walked.question
        parts = question.figure.on_paper() if question.figure else {}
        cards = with_verdict(question.cards, question.fits)
        printed = Printed(question.in_full, cards, parts, walked.answer_in_markdown)
        self.answer_type_in(walked.before).add_to_paper(printed, walked, named)
        return [printed]


class Task(Step, kw_only=True):
    """A task is a step with an answer. The student commits to one, and then sees the outcome.

    `prompt` replaces the usual wording.
    """

    # Whether the clues that follow depend on the answer.
    chooses_clues: ClassVar[bool] = False
    # What an author's prompt must ask, to stand on paper without the usual question. With None, any stands.
    must_ask: ClassVar[Asking | None] = "anything"

    prompt: str = ""

    @property
    def is_about_the_secret(self) -> bool | None:
        return True

    @property
    def own_prompt(self) -> str:
        return self.prompt

    def on_paper(self, walked: Walked, named: Namer) -> list[Printed]:
        """Adds the usual question where the author's own prompt may only set the scene.

        Paper has no buttons to make the task plain.
        """
        (printed,) = super().on_paper(walked, named)
        if self.prompt and not self.answer_type.is_prose and not self._prompt_stands_alone:
            usual = structs.replace(self, prompt="").asked(walked.before)
            printed.parts["asks"] = usual.prompt.replace("*", "")
        return [printed]

    @property
    def _prompt_stands_alone(self) -> bool:
        return self.must_ask is None or language().asks(self.prompt, self.must_ask)

    def key(self, scene: AnyScene) -> Choices:
        """Returns a right answer."""
        raise NotImplementedError

    def moves_of(self, choices: Choices) -> list[Move]:
        """Returns the moves that give this answer."""
        if not self.answer_type.takes_tests:
            return [Answer(choices)]
        return [*map(self.answer_type.move_for, choices), Answer(choices)]

    def cards_tested(self, choices: Choices) -> Choices:
        """Returns the names of the cards that an answer chose to test."""
        return choices if self.chooses_clues else ()

    def inquiry(self, scene: AnyScene, acts: Choices) -> Inquiry | None:
        """Returns the tests and rules in an answer, or None if this step's answers are not made of those."""
        return None

    def judge(self, scene: AnyScene, choices: Choices | None) -> Outcome:
        """Returns the outcome of an answer. With None, it returns that of a reveal with no answer."""
        raise NotImplementedError

    def answer_in_words(self, scene: AnyScene, choices: Choices, mark: Mark) -> dict[str, bool]:
        """Returns each part of an answer in words, for a tally or a key, and whether that part is right."""
        words = self.question(scene).options.get(only(choices), choices[0])
        return {words: mark == "right"}

    def key_in_words(self, scene: AnyScene, key: Choices) -> str:
        return "; ".join(self.answer_in_words(scene, key, "right"))


@dataclass(frozen=True)
class Walked(Worked):
    """This is a step on the best path through a lesson, with the key that was played there."""

    step: Step
    key: Choices | None

    def filled(self, text: str) -> str:
        """Returns prose about this step, with its blanks filled as things stand after the step."""
        return filled(text, self.after)

    @property
    def answer(self) -> str:
        """Returns the key in a teacher's words, or "" if the step asks nothing."""
        return self.step.key_in_words(self.before, self.key or ()) if isinstance(self.step, Task) else ""

    @property
    def answer_in_markdown(self) -> str:
        return self.answer if self.step.answer_type.is_prose else as_markdown(self.answer)


def only(choices: Choices) -> str:
    """Returns the one choice in an answer, and refuses an answer that has more or fewer."""
    if len(choices) != 1:
        raise IllegalMove(_("Choose one answer first."))
    return choices[0]
