"""The base of every step. A step is what its lesson's file says of it, and finds the rest in a scene."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from msgspec import Meta, structs

from ikyd.common.errors import IllegalMove
from ikyd.common.form import Form
from ikyd.common.translation import _
from ikyd.inference.panel import PanelMode
from ikyd.inference.remaining import Remaining
from ikyd.rules.cards import Card
from ikyd.rules.human_language import Asking, language
from ikyd.teaching.answers.draft import Draft
from ikyd.teaching.conjecture.inquiry import Inquiry
from ikyd.teaching.scenes.blanks import as_markdown, filled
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


class Step(Form, tag_field="kind", kw_only=True):
    """`talk` is for a partner, and `say`, `do` and `watch` are for the teacher's guide."""

    name: ClassVar[str]
    answer_type: ClassVar[type[Draft]] = Draft
    # The kind of scene that it can be played in. With Scene itself, it suits any.
    scene_type: ClassVar[type[Scene]] = RuleScene
    # Whether its prompt quotes clues or claims, which don't count toward a young reader's limit of words.
    has_clues_in_prompt: ClassVar[bool] = False
    begins_puzzle: ClassVar[bool] = False
    # One that only talks is about the steps after it, unless it looks back.
    looks_back: ClassVar[bool] = False
    # Where it goes in a worksheet's other versions, which close with another secret, if it can go with any.
    in_versions: ClassVar[Literal["", "first", "last"]] = ""
    # Whether what most of a class answers would give the secret away.
    tally_is_secret: ClassVar[bool] = False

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
    def is_about_the_secret(self) -> bool | None:
        """None for a step that only talks of those around it."""
        return None

    @property
    def own_prompt(self) -> str:
        """The author's own, if there is one."""
        raise NotImplementedError

    @property
    def notes(self) -> list[str]:
        """What else its author wrote."""
        return [self.talk, self.say, self.do, self.watch]

    def question(self, scene: AnyScene) -> Question:
        raise NotImplementedError

    def opened(self, scene: AnyScene) -> AnyScene:
        """The scene once the step has laid out its own clues."""
        return scene

    def closed(self, scene: Scene, after: Remaining) -> Scene:
        """The scene that an answer leaves for the next step."""
        return scene.leaving(after)

    def on_table(self, scene: AnyScene, tests: Choices) -> AnyScene:
        """The same, with the tests that the student has made so far."""
        return self.opened(scene)

    def asked(self, scene: AnyScene, *, is_strict: bool = False) -> Question:
        """The question with its blanks filled. While a task is open, the counts are from before its clue."""
        question, opened = self.question(scene), self.opened(scene)
        counted = scene if isinstance(self, Task) else opened
        return replace(question, prompt=filled(question.prompt, counted, opened, is_strict=is_strict))

    def check(self, scene: AnyScene) -> None:
        """Raises an IkydError if some answer could not be played here."""

    def flaw(self, scene: AnyScene) -> str:
        """What works but may not be what the author meant, with a blank for the step's `number`."""
        return ""

    def on_paper(self, walked: Walked, named: Namer) -> list[Printed]:
        question = walked.question
        parts = question.figure.on_paper() if question.figure else {}
        cards = with_verdict(question.cards, question.fits)
        printed = Printed(question.in_full, cards, parts, walked.answer_in_markdown)
        self.answer_type.add_to_paper(printed, walked, named)
        return [printed]


class Task(Step, kw_only=True):
    """A step with an answer. The student commits, then sees. `prompt` replaces the usual wording."""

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
        """The author's own words may only set the scene, and paper has no buttons to make the task plain."""
        (printed,) = super().on_paper(walked, named)
        if self.prompt and not self.answer_type.is_prose and not self._prompt_stands_alone:
            printed.parts["asks"] = (
                structs.replace(self, prompt="").asked(walked.before).prompt.replace("*", "")
            )
        return [printed]

    @property
    def _prompt_stands_alone(self) -> bool:
        return self.must_ask is None or language().asks(self.prompt, self.must_ask)

    def key(self, scene: AnyScene) -> Choices:
        """A right answer."""
        raise NotImplementedError

    def moves_of(self, choices: Choices) -> list[Move]:
        """Those that give this answer."""
        return [
            *map(self.answer_type.move_for, choices if self.answer_type.takes_tests else ()),
            Answer(choices),
        ]

    def cards_tested(self, choices: Choices) -> Choices:
        return choices if self.chooses_clues else ()

    def inquiry(self, scene: AnyScene, acts: Choices) -> Inquiry | None:
        """The tests and rules in an answer, if it is made of such."""
        return None

    def judge(self, scene: AnyScene, choices: Choices | None) -> Outcome:
        """The outcome of an answer, or with None of a reveal that has no answer."""
        raise NotImplementedError

    def worded(self, scene: AnyScene, choices: Choices, mark: Mark) -> dict[str, bool]:
        """Each part of an answer, in words for a tally or a key, and whether it is right."""
        words = self.question(scene).options.get(only(choices), choices[0])
        return {words: mark == "right"}

    def key_in_words(self, scene: AnyScene, key: Choices) -> str:
        return "; ".join(self.worded(scene, key, "right"))


@dataclass(frozen=True)
class Walked(Worked):
    """A step on the best path through a lesson."""

    step: Step
    key: Choices | None

    def filled(self, text: str) -> str:
        """Prose about this step, with its blanks filled as things stand after it."""
        return filled(text, self.after)

    @property
    def answer(self) -> str:
        """The key in a teacher's words."""
        return self.step.key_in_words(self.before, self.key or ()) if isinstance(self.step, Task) else ""

    @property
    def answer_in_markdown(self) -> str:
        return self.answer if self.step.answer_type.is_prose else as_markdown(self.answer)


def only(choices: Choices) -> str:
    if len(choices) != 1:
        raise IllegalMove(_("Choose one answer first."))
    return choices[0]
