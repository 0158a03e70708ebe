"""In deduction the clues are statements. The steps of deduction ask only for what this scene offers."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, ClassVar, Self

from ikyd.common.errors import IkydError
from ikyd.common.feedback import Feedback, found, together
from ikyd.common.translation import _, and_list, ngettext, quoted
from ikyd.inference.deduction.statements import WordedClue
from ikyd.inference.deduction.told import Told, clue_numbers
from ikyd.inference.panel import Panel
from ikyd.inference.remaining import AnyClue
from ikyd.rules.rule import GivenRule
from ikyd.teaching.scenes.figures import Figure
from ikyd.teaching.scenes.rule_lists import WrittenClue, worded
from ikyd.teaching.scenes.scene import MOST_NAMED, Blanks, Scene

# A member is one of the things that may remain: a card, or a grid's world. Each scene takes its own kind.
Member = Any


def check_wording(clue: WordedClue[Any]) -> None:
    """Raises an IkydError if a clue's author has worded it as a statement that is false of the secret."""
    if clue.text and not (clue.holds or clue.is_an_answer):
        cause = _("{text} is false of the secret. Change the rule, or word it as a question.")
        raise IkydError(cause.format(text=quoted(clue.text)))


@dataclass(frozen=True)
class ToldScene(Scene):
    """This is a scene in which statements are told, whether about a secret card or about a grid."""

    remaining: Told

    # The most members that a student is asked to go through, one by one.
    most_to_flip: ClassVar[int]
    # Whether what its panel counts as left are the members of which a claim is true or false.
    counts_its_members: ClassVar[bool] = True

    @abstractmethod
    def told(self, rule: GivenRule, text: str = "") -> Self:
        """Returns the scene after one more clue."""

    def supposing(self, rule: GivenRule, text: str) -> Told:
        """Returns what would be left if a rule were true. Nobody in the puzzle is told so."""
        return self.remaining.told(rule, text=text)

    def hearing(self, clues: Iterable[WrittenClue]) -> Self:
        """Returns the scene after each of the clues that a step lists."""
        scene = self
        for clue in map(worded, clues):
            scene = scene.told(clue.rule, clue.text)
        return scene

    @abstractmethod
    def members(self) -> Iterator[tuple[int, Member]]:
        """Yields each member that is left, after its place in the panel. Of very many, it may give a few."""

    @abstractmethod
    def member(self, name: str) -> Member:
        """Returns the member that an answer names, whether or not it is left, or raises an IkydError."""

    @abstractmethod
    def name_of(self, member: Member) -> str:
        """Returns the name by which an answer stores a member."""

    @property
    @abstractmethod
    def solution(self) -> Member:
        """Returns the member that a student should find, once the clues leave only one."""

    @abstractmethod
    def check_solvable(self) -> None:
        """Raises an IkydError unless the clues leave one member, which a student can find by marking."""

    @property
    def solving_flaw(self) -> str:
        """Returns a remark for the author of a puzzle that is solved here, if it has any need of one."""
        return ""

    @property
    @abstractmethod
    def solving_words(self) -> tuple[str, str]:
        """Returns the usual prompt and the help for solving the puzzle."""

    @abstractmethod
    def instances(self, left: Any, claim: GivenRule) -> list[Member]:
        """Returns a member of `left` for each way that a claim could still turn out, with true first."""

    def is_true_in(self, claim: GivenRule, member: Member) -> bool | None:
        """Says whether a claim is true of one of its `instances`, or returns None if that is not known."""
        holds: bool | None = self.remaining.rule(claim).fits(member)
        return holds

    @abstractmethod
    def figure_of(self, shown: Sequence[tuple[Member, Feedback]]) -> Figure:
        """Returns the figure that shows some members, each with a line about it."""

    @abstractmethod
    def panel_supposing(
        self, panel: Panel, kept: Any, lines: tuple[Feedback, ...], *, is_listed: bool
    ) -> Panel:
        """Returns the panel with these lines on what a step supposes, which leaves only `kept`."""

    def numbers_of(self, clues: Sequence[AnyClue]) -> str:
        """Returns what to call some of its clues, such as "clues 1 and 2"."""
        return clue_numbers(clues)

    @classmethod
    def refusal(cls, step: str) -> str:
        return _("it is about a secret card, so its puzzle needs “suspects” or “worlds”.")

    def blanks(self, latest: Self, *, is_strict: bool) -> Blanks:
        return super().blanks(latest, is_strict=is_strict) | {
            "survivors": lambda _none: self._survivors(),
            "size": lambda rule: self.remaining.told(rule).count,
        }

    def _survivors(self) -> str:
        names = [member.name for _place, member in islice(self.members(), MOST_NAMED)]
        if self.remaining.count > MOST_NAMED:
            names.append("…")
        return and_list(names)

    @property
    def summary(self) -> Feedback:
        """Says how many the puzzle's clues left."""
        counts = self.remaining.counts
        text = ngettext(
            "After {n} clue: {left:,} of {total:,} left.",
            "After {n} clues: {left:,} of {total:,} left.",
            self.clue_count,
        )
        standing = found("deduce-summary", text, n=self.clue_count, left=counts[-1], total=counts[0])
        if counts[-1] > 1:
            return together(standing, found("deduce-unsettled", _("That was not enough to be sure.")))
        return standing
