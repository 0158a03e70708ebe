"""What every step has in common, and the question and outcome that it gives to the screen."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal, NamedTuple

from ikyd.games.rings.board import Board
from ikyd.logic.advice import Split
from ikyd.logic.cards import Card
from ikyd.logic.clues import Clue
from ikyd.logic.errors import IllegalMove
from ikyd.logic.hypotheses import Hypotheses
from ikyd.logic.panel import Note
from ikyd.logic.reasons import says_of, why_it_says_of
from ikyd.logic.rules import Rule
from ikyd.logic.translation import _
from ikyd.teaching.quoting import filled
from ikyd.teaching.scene import Scene

# An answer of any kind, as text that a log can store: rules, card names or option names.
Choices = tuple[str, ...]
# "shown" is a reveal that the teacher asked for with no answer given. "written" is for the teacher to read.
Mark = Literal["right", "partly", "wrong", "shown", "written"]
SCORED: tuple[Mark, ...] = ("right", "partly", "wrong")


class TwoWay(NamedTuple):
    """A two-way table. Its boxes run: both, the rows' rule only, the columns' only, and neither."""

    rows: str
    columns: str
    counts: tuple[int, ...]
    marks: tuple[bool, ...]

    @property
    def total(self) -> int:
        return sum(self.counts)

    @property
    def marked_total(self) -> int:
        return sum(count for count, is_marked in zip(self.counts, self.marks, strict=True) if is_marked)


class Chance(NamedTuple):
    """A rule, how many cards it takes, and its probability."""

    rule: Rule
    size: int
    share: float
    said: str


@dataclass(frozen=True)
class Question:
    prompt: str
    help: str = ""
    cards: tuple[Card, ...] = ()
    picture: str = ""
    # The Keeper's verdict on the cards, if they are a clue.
    fits: bool | None = None
    # Each option's name and its wording.
    options: tuple[tuple[str, str], ...] = ()
    # The last puzzle's secret, told as a new one begins.
    old_secret: Rule | None = None
    table: TwoWay | None = None
    board: Board | None = None


@dataclass(frozen=True)
class Why:
    """A rule's answer beside the Keeper's, in words and for a picture."""

    rule: Rule
    cards: tuple[Card, ...]
    says: bool | None
    keeper: bool | None
    text: str

    @classmethod
    def of_clue(cls, rule: Rule, clue: Clue) -> "Why":
        says = says_of(rule, clue)
        if says is None:
            ending = _("So it stays.")
        elif says == clue.fits:
            ending = _("So did the Rule Keeper. It stays.")
        else:
            ending = _("But the Rule Keeper said yes.") if clue.fits else _("But the Rule Keeper said no.")
        return cls(rule, clue.cards, says, clue.fits, f"{why_it_says_of(rule, clue)} {ending}")


@dataclass(frozen=True)
class Outcome:
    """What a student learns on committing to an answer."""

    mark: Mark
    after: Hypotheses
    headline: str
    lines: tuple[str, ...] = ()
    notes: Mapping[int, Note] = field(default_factory=dict)
    why: Why | None = None
    splits: tuple[Split, ...] = ()
    chosen: Card | None = None
    secret: Rule | None = None
    board: Board | None = None
    written: str = ""
    table: TwoWay | None = None
    chances: tuple[Chance, ...] = ()
    # The rules that the student was wrong about.
    misjudged: tuple[Rule, ...] = ()
    # What Back is called, where going back is the thing to do.
    retry: str = ""
    # Explains the rule at any place in the panel, for steps that let a student ask.
    explain: Callable[[int], Why] | None = field(default=None, compare=False)


@dataclass(frozen=True, kw_only=True)
class Step:
    """A step of a lesson. `prompt` replaces the usual wording, and `talk` is for a partner.

    `say` and `watch` are for the teacher's guide.
    """

    kind: ClassVar[str]
    name: ClassVar[str]
    prompt: str = ""
    talk: str = ""
    say: str = ""
    watch: str = ""

    def opened(self, scene: Scene) -> Scene:
        """The scene once the step has laid out its own clues."""
        return scene

    @property
    def is_about_the_secret(self) -> bool | None:
        """None for a step that only talks of those around it."""
        return None

    def question(self, scene: Scene) -> Question:
        raise NotImplementedError

    def asked(self, scene: Scene, *, is_strict: bool = False) -> Question:
        """The question with its blanks filled. While a task is open, the counts are from before its clue."""
        question, opened = self.question(scene), self.opened(scene)
        counted = scene if isinstance(self, Task) else opened
        return replace(question, prompt=filled(question.prompt, counted, opened, is_strict=is_strict))


@dataclass(frozen=True, kw_only=True)
class Task(Step):
    """A step with an answer. The student commits, then sees."""

    @property
    def is_about_the_secret(self) -> bool | None:
        return True

    def key(self, scene: Scene) -> Choices:
        """A right answer."""
        raise NotImplementedError

    def judge(self, scene: Scene, choices: Choices | None) -> Outcome:
        """The outcome of an answer, or with None of a reveal that has no answer."""
        raise NotImplementedError

    def worded(self, scene: Scene, choices: Choices) -> dict[str, bool]:
        """Each part of an answer, in words for a tally or a key, and whether it is right."""
        return {only(choices): self.judge(scene, choices).mark == "right"}


def only(choices: Choices) -> str:
    if len(choices) != 1:
        raise IllegalMove(_("Choose one answer first."))
    return choices[0]
