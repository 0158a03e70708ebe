"""An argument has no secret. Its premises are taken as given, even if they clash."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Self

from ikyd.common.errors import IkydError
from ikyd.common.feedback import Feedback
from ikyd.common.translation import _, quoted
from ikyd.inference.deduction.logic.argument import Argument
from ikyd.rules.rule import GivenRule
from ikyd.teaching.scenes.figures import Figure
from ikyd.teaching.scenes.scene import Solved
from ikyd.teaching.scenes.told_scene import ToldScene


@dataclass(frozen=True)
class ArgumentScene(ToldScene):
    """Each kind of argument has a subclass, so that one step can ask of either whether it is valid."""

    remaining: Argument

    guards_its_panel = True

    @abstractmethod
    def grounds(self) -> tuple[Figure | None, tuple[Feedback, ...]]:
        """Returns what shows the verdict: a counterexample and how it refutes, or else why there is none."""

    @classmethod
    def refusal(cls, step: str) -> str:
        return _("{step} is about an argument, so give it an “argument”.").format(step=quoted(step))

    def told(self, rule: GivenRule, text: str = "") -> Self:
        return self.leaving(self.remaining.told(rule, text=text))

    def with_secret(self, secret: GivenRule, *, is_listed: bool) -> Self:
        raise IkydError(_("an argument has no secret. Give the next puzzle an “argument” of its own."))

    def check_solvable(self) -> None:
        raise IkydError(_("an argument has no secret to find. Ask whether it is “valid”."))

    @property
    def solution(self) -> object:
        raise IkydError(_("an argument has no secret to find. Ask whether it is “valid”."))

    @property
    def solving_words(self) -> tuple[str, str]:
        return "", ""

    def solved(self) -> Solved | None:
        return None
