"""An argument has no secret. Its premises are taken as given, even if they clash."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from ikyd.common.errors import IkydError
from ikyd.common.feedback import Feedback, found, together
from ikyd.common.translation import _, and_list, capitalized, ngettext, or_list, quoted
from ikyd.inference.deduction.logic.argument import Argument
from ikyd.inference.deduction.statements import WordedClue
from ikyd.inference.remaining import AnyClue
from ikyd.rules.rule import GivenRule
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.figures import Figure
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Printed
from ikyd.teaching.scenes.scene import Blanks, Scene, Solved
from ikyd.teaching.scenes.told_scene import Member, ToldScene

# Only a course in logic has these kinds of step.
LOGIC_STEPS = ("valid", "counterexample", "shade", "fill-table", "same-meaning", "symbolize")
_STEPS = ("tell", "rule-out", "follows", *LOGIC_STEPS, "explain", "multiple-choice", "new-secret")


class JudgedCase(NamedTuple):
    """This is a case that was offered as a counterexample, with what is to be said of it."""

    is_counterexample: bool
    # The case in a few words, for a tally or a key.
    words: str
    # If it is no counterexample, this says which premise is false there, or that the conclusion is true.
    fault: Feedback
    figure: Figure | None = None
    lines: tuple[Feedback, ...] = ()


@dataclass(frozen=True)
class ArgumentScene(ToldScene):
    """Each kind of argument has a subclass, so that one step can ask of either whether it is valid."""

    remaining: Argument
    # While a step's conclusion stands in for the argument's own, this is the argument as it was before.
    as_written: Argument | None = field(default=None, kw_only=True)
    # The argument as it stood when a step last showed its verdict.
    decided: Argument | None = field(default=None, kw_only=True)

    # A kind whose members can be gone through one by one gives a limit, and so allows "rule-out".
    most_to_flip = 0
    has_premises = True

    @abstractmethod
    def grounds(self) -> tuple[Figure | None, tuple[Feedback, ...]]:
        """Returns what shows the verdict: a counterexample and how it refutes, or else why there is none."""

    @abstractmethod
    def counterexample_choices(self) -> Choices:
        """Returns the answer that builds a counterexample to an invalid argument."""

    @abstractmethod
    def judged_case(self, choices: Choices) -> JudgedCase:
        """Judges the case that an answer builds. It raises an IllegalMove if the answer builds none."""

    @property
    def key_figure(self) -> Figure | None:
        """Returns the figure that gives the English of its letters, if they have any."""
        return None

    def doubts(self, claim: GivenRule | None = None) -> list[str]:
        """Returns remarks for the author, if the verdict, or that on a claim, may hang on a misreading."""
        return []

    def add_room_to_work(self, printed: Printed) -> None:
        """Gives a printed question on the verdict its room for working."""
        if "lines" not in printed.parts:
            printed.parts |= {"lines": 2}
            printed.parts.setdefault("blank", _("A counterexample, or why there is none:"))

    def shows_the_verdict(self, judged: object) -> bool:
        """Says whether a panel may mark this argument's counterexamples, as it may once a step has."""
        return judged == self.decided

    def revealed(self) -> Self:
        return replace(self, decided=self.remaining)

    @classmethod
    def refusal(cls, step: str) -> str:
        return _("{step} is about an argument, so give it an “argument”.").format(step=quoted(step))

    def why_unsuited(self, step: str, needed: type[Scene]) -> str:
        steps = [kind for kind in _STEPS if kind != "rule-out" or self.most_to_flip]
        if step in steps:
            return super().why_unsuited(step, needed)
        cause = _("{step} can’t be played on this argument. Use {steps}.")
        return cause.format(step=quoted(step), steps=or_list([*map(quoted, steps)]))

    def told(self, rule: GivenRule, text: str = "") -> Self:
        return self.leaving(self.remaining.told(rule, text=text))

    def concluding(self, rule: str, text: str = "") -> Self:
        """Returns the scene in which a step asks about its own conclusion."""
        as_written = self.as_written or self.remaining
        return replace(self, remaining=self.remaining.concluding(rule, text=text), as_written=as_written)

    def with_own_conclusion(self) -> Self:
        """Returns the scene with the conclusion that its argument was written with, if it had one."""
        if self.as_written is None or self.as_written.conclusion is None:
            return self
        own = self.remaining.concluding(self.as_written.conclusion, text=self.as_written.conclusion_text)
        return replace(self, remaining=own, as_written=None)

    def numbers_of(self, clues: Sequence[AnyClue]) -> str:
        numbers = and_list([str(clue.number) for clue in clues])
        return ngettext("premise {numbers}", "premises {numbers}", len(clues)).format(numbers=numbers)

    def premise_lines(self, premises: Iterable[Any]) -> tuple[str, ...]:
        """Returns a line of Markdown for each premise, for where no list of them is shown."""
        line = _("**Premise {n}:** {premise}")
        return tuple(line.format(n=one.number, premise=as_markdown(self._in_words(one))) for one in premises)

    def _in_words(self, premise: WordedClue[Any]) -> str:
        return str(premise)

    @property
    def stated(self) -> tuple[str, ...]:
        lines = self.premise_lines(self.remaining.clues)
        if self.remaining.conclusion is None:
            return lines
        conclusion = as_markdown(self._conclusion_in_words)
        return (*lines, _("**∴ Conclusion:** {conclusion}").format(conclusion=conclusion))

    @property
    def _conclusion_in_words(self) -> str:
        return self.remaining.conclusion_text or str(self.remaining.conclusion)

    @property
    def clash_lesson(self) -> Feedback:
        """Says which premises clash, and what that means for any argument from them."""
        text = _("No case makes every premise true, so none is a counterexample. Any conclusion follows.")
        return together(self.remaining.clash, found("argument-anything-follows", text))

    @property
    def needed_line(self) -> Feedback:
        """Names the fewest premises from which the conclusion of a valid argument follows."""
        needed = self.remaining.needed_premises()
        if not needed:
            return found("argument-needs-none", _("The conclusion can’t be false, so it needs no premise."))
        numbers = self.numbers_of(needed)
        if len(needed) == self.clue_count:
            text = ngettext(
                "Without {premises}, there would be a counterexample.",
                "Without any one of {premises}, there would be a counterexample.",
                len(needed),
            )
            return found("argument-needs-all", text, premises=numbers)
        text = ngettext("{premises} alone is enough.", "{premises} alone are enough.", len(needed))
        return found("argument-needs-some", text, premises=capitalized(numbers))

    def introduction(self, last: Scene) -> tuple[str, str]:
        if self.remaining.conclusion is None and not self.clue_count:
            return _("We start afresh, with **no premise** yet."), ""
        if self.remaining.conclusion is None:
            return _("Here are some **new premises**."), ""
        return _("Here is a **new argument**."), ""

    def blanks(self, latest: Self, *, is_strict: bool) -> Blanks:
        """Adds the blanks of an argument. Each is about its conclusion, or else the one after the colon."""
        return super().blanks(latest, is_strict=is_strict) | {
            "premises": lambda _none: self.clue_count,
            "verdict": lambda rule: _("valid") if latest._about(rule).remaining.is_valid else _("invalid"),
            "counterexample": lambda rule: latest._about(rule)._counterexample_in_words(),
            "needed": lambda rule: latest._about(rule)._needed_in_words(),
            "clash": lambda _none: latest._clash_in_words(),
        }

    def _about(self, conclusion: str) -> Self:
        return self.concluding(conclusion) if conclusion else self

    def _counterexample_in_words(self) -> str:
        if self.remaining.is_valid:
            raise IkydError(_("the argument is valid, so it has no counterexample."))
        return self.judged_case(self.counterexample_choices()).words

    def _needed_in_words(self) -> str:
        if not self.remaining.is_valid:
            raise IkydError(_("the argument is invalid, so no premises are enough for it."))
        needed = self.remaining.needed_premises()
        return self.numbers_of(needed) if needed else _("no premise")

    def _clash_in_words(self) -> str:
        clashing = self.remaining.conflict()
        if not clashing:
            raise IkydError(_("the premises do not clash."))
        return self.numbers_of(clashing)

    @property
    def standing(self) -> str:
        return ngettext("{n} premise", "{n} premises", self.clue_count).format(n=self.clue_count)

    def members(self) -> Iterator[tuple[int, Member]]:
        return iter(())

    def member(self, name: str) -> Member:
        raise IkydError(_("there is no case called {name}.").format(name=quoted(name)))

    def name_of(self, member: Member) -> str:
        return str(member)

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
        """Leaves the argument out of the summary, where a set of problems would make a wall of them."""
        return None
