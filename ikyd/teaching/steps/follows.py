"""In this step the student says whether a claim must be true, can't be true, or is still open."""

from collections.abc import Sequence

from ikyd.common.errors import IllegalMove
from ikyd.common.feedback import NOTHING, Feedback, found, together
from ikyd.common.tex.finding import authored
from ikyd.common.translation import _, capitalized, ngettext, quoted
from ikyd.inference.deduction.statements import Statement
from ikyd.inference.deduction.suspects import Suspects
from ikyd.inference.deduction.told import Told
from ikyd.inference.panel import Panel
from ikyd.inference.remaining import AnyClue
from ikyd.teaching.answers.choices import Choice
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.knowledge_scene import KnowledgeScene
from ikyd.teaching.scenes.logic.argument_scene import ArgumentScene
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Outcome, Question, headed, right_or_wrong
from ikyd.teaching.scenes.rule_lists import RuleText, WrittenClue, worded
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.scenes.told_scene import Member, ToldScene
from ikyd.teaching.steps.step import Task, only

OPTIONS = {"must": _("Must be true"), "can't": _("Can’t be true"), "can't tell": _("Can’t tell yet")}
_NAMES = {True: "must", False: "can't", None: "can't tell"}


class Follows(Task, tag="follows"):
    """The student says what the clues settle. A wrong answer is shown a card or a world that refutes it.

    claim: a rule. In an argument, a sentence of its own kind.
    text: your own wording of it.
    suppose: something to take as true for this step alone: a rule, or a dict of its "rule" and "text".
    prompt: replaces the usual wording.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Is it true?")
    scene_type = ToldScene
    has_clues_in_prompt = True
    answer_type = Choice
    is_answered_by_marks = True
    claim: RuleText
    text: str = ""
    suppose: WrittenClue | None = None

    def arrival(self, scene: Scene) -> Scene:
        supposed = [worded(self.suppose).rule] if self.suppose else []
        return scene.ready_for([*supposed, self.claim])

    def given(self, scene: ToldScene) -> Told:
        """Returns the suspects that are left, once whatever the step supposes is taken as true."""
        if self.suppose is None:
            return scene.remaining
        supposed = worded(self.suppose)
        return scene.supposing(supposed.rule, supposed.text)

    def _claim_in_words(self, left: Told) -> str:
        return authored(self.text) or str(left.rule(self.claim))

    def _quoted_claim(self, left: Told) -> str:
        return authored(quoted(self._claim_in_words(left).rstrip("."), 200), self.text)

    def question(self, scene: ToldScene) -> Question:
        left = self.given(scene)
        lines = []
        if self.suppose:
            lines.append(_("Suppose: {clue}").format(clue=as_markdown(str(left.clues[-1]))))
        lines.append(self.prompt or _("What can we say about this?"))
        lines.append(f"**{as_markdown(self._claim_in_words(left))}**")
        return Question("\n".join(lines), options=OPTIONS)

    def beside(self, scene: ToldScene, panel: Panel) -> Panel:
        """Says what is supposed, and how many of those left fit it."""
        if self.suppose is None:
            return panel
        kept = self.given(scene)
        lines = (
            found("deduce-suppose", _("Suppose: {clue}"), clue=str(kept.clues[-1])),
            found(
                "deduce-sets-aside",
                _("That keeps {kept:,} and sets {aside:,} aside."),
                kept=kept.count,
                aside=scene.remaining.count - kept.count,
            ),
        )
        return scene.panel_supposing(panel, kept, lines, is_listed=not self.hides_the_list)

    def check(self, scene: ToldScene) -> None:
        left = self.given(scene)
        if left.count or not isinstance(scene, ArgumentScene):
            left.follows(self.claim)
        self.beside(scene, scene.remaining.panel())  # This refuses a supposition that is too slow to count.

    def flaw(self, scene: ToldScene) -> str:
        if not isinstance(scene, ArgumentScene):
            return ""
        return self._as_a_flaw(" ".join(scene.leaving(self.given(scene)).doubts(self.claim)))

    def key(self, scene: ToldScene) -> Choices:
        left = self.given(scene)
        if left.count:
            return (_NAMES[left.follows(self.claim)],)
        return ("must" if isinstance(scene, ArgumentScene) else "can't tell",)

    def judge(self, scene: ToldScene, choices: Choices | None) -> Outcome:
        left = self.given(scene)
        (key,) = self.key(scene)
        answer = None if choices is None else only(choices)
        if answer is not None and answer not in OPTIONS:
            raise IllegalMove(_("Choose one of the answers."))
        if not left.count and isinstance(scene, ArgumentScene):
            return self._of_a_clash(scene, answer)
        if not left.count:  # The student's own questions have ruled out what is supposed.
            text = _("What we supposed goes against your clues, so let’s go on.")
            return Outcome("shown", scene.remaining, found("deduce-cannot-suppose", text))
        about = self._as_a_possibility if key == "can't tell" else self._as_an_instance
        examples = [(member, about(scene, member)) for member in scene.instances(left, self.claim)]
        if answer == "must":
            # An example that speaks against the student's answer comes first.
            examples.reverse()
        if isinstance(scene, KnowledgeScene) and isinstance(left, Suspects):
            # What is left can't show the reason, which lies in what someone would have known.
            near_miss = scene.near_miss(left, self.claim)
            examples = [near_miss] if near_miss else examples
        claim = self._quoted_claim(left)
        findings = {
            "must": found("deduce-must", _("{claim} must be true."), claim=claim),
            "can't": found("deduce-cannot", _("{claim} can’t be true."), claim=claim),
            "can't tell": found("deduce-cannot-tell", _("We can’t tell yet.")),
        }
        mark = right_or_wrong(answer, key)
        lines = self._why(scene, is_true=key == "must")
        figure = scene.figure_of(examples)
        return Outcome(mark, scene.remaining, headed(mark, findings[key]), lines, figure=figure)

    def _of_a_clash(self, scene: ArgumentScene, answer: str | None) -> Outcome:
        """With nothing left, the claim follows and so does its denial. So either sure answer is right."""
        mark = right_or_wrong("must" if answer == "can't" else answer, "must")
        headline = found("argument-both-right", _("Here “Must be true” and “Can’t be true” are both right."))
        clash = self._against_the_supposition(scene) if scene.remaining.count else scene.remaining.clash
        text = _("No case is left to go against {claim}. So it follows, and so does its denial.")
        both = found("argument-both-follow", text, claim=self._quoted_claim(scene.remaining))
        return Outcome(mark, scene.remaining, headed(mark, headline), (clash, both))

    def _against_the_supposition(self, scene: ArgumentScene) -> Feedback:
        premises = [clue for clue in self.given(scene).conflict() or () if clue.number <= scene.clue_count]
        if not premises:
            return found("argument-supposed-impossible", _("What we supposed can’t be true in any case."))
        text = _("What we supposed clashes with {premises}.")
        return found("argument-supposed-clashes", text, premises=scene.numbers_of(premises))

    def _as_a_possibility(self, scene: ToldScene, member: Member) -> Feedback:
        """Returns the line beside a suspect that keeps the claim open."""
        left = scene.remaining
        rule, claim = left.rule(self.claim), self._quoted_claim(left)
        holds = scene.is_true_in(self.claim, member)
        if holds is None:
            text = _("Still possible. Here we don’t know whether {claim} is true.")
            return found("deduce-unknown-here", text, claim=claim)
        if not scene.remaining.has_worlds:
            text = _("It could be {name}. {reason}")
            return found("deduce-could-be", text, name=member.name, reason=Statement(0, rule).reason(member))
        if self._is_of_knowledge(scene):
            text = _("Still possible. {reason}")
            return found("knowledge-possible", text, reason=Statement(0, rule).reason(member))
        if holds:
            return found("deduce-true-here", _("Still possible. Here {claim} is true."), claim=claim)
        return found("deduce-false-here", _("Still possible. Here {claim} is false."), claim=claim)

    def _is_of_knowledge(self, scene: ToldScene) -> bool:
        return isinstance(scene, KnowledgeScene) and scene.remaining.rule(self.claim).is_of_knowledge

    def _as_an_instance(self, scene: ToldScene, member: Member) -> Feedback:
        """Returns the line beside a suspect once the claim is settled, when "possible" would sound unsure."""
        rule = scene.remaining.rule(self.claim)
        if self._is_of_knowledge(scene):
            return found("knowledge-instance", "{reason}", reason=Statement(0, rule).reason(member))
        # A world's facts are written on it, but a card's have to be pointed out.
        facts = NOTHING
        if not scene.remaining.has_worlds:
            facts = found("deduce-facts", "{reason}", reason=Statement(0, rule).reason(member))
        if scene.is_true_in(self.claim, member):
            return facts or found("deduce-instance-true", _("It is true for this one."))
        return together(facts, found("deduce-instance-false", _("It is false for this one.")))

    def _why(self, scene: ToldScene, *, is_true: bool) -> tuple[Feedback, ...]:
        """Returns lines on what is supposed and, if the claim is settled, on the clues that settle it."""
        left = self.given(scene)
        lines = []
        if self.suppose:
            text = _("We supposed {clue}, and kept only those that fit.")
            supposed = left.clues[-1]
            words = authored(quoted(str(supposed).rstrip("."), 200), supposed.text)
            lines.append(found("deduce-supposed", text, clue=words))
        needed = left.because(self.claim)
        if needed is not None:
            # Of a single one, its own line has said so already.
            are_several = scene.counts_its_members and left.count > 1
            in_every_one = self._in_every_one(is_true=is_true) if are_several else NOTHING
            lines.append(together(in_every_one, _settled_by(needed, scene)))
        return tuple(lines)

    def _in_every_one(self, *, is_true: bool) -> Feedback:
        if self.suppose and is_true:
            return found("deduce-true-in-all-kept", _("It is true for every one that we kept."))
        if self.suppose:
            return found("deduce-false-in-all-kept", _("It is false for every one that we kept."))
        if is_true:
            return found("deduce-true-in-all", _("It is true for every one that is left."))
        return found("deduce-false-in-all", _("It is false for every one that is left."))


def _settled_by(needed: Sequence[AnyClue], scene: ToldScene) -> Feedback:
    """Names what settles a claim. A statement that comes after the clues on the table is the supposition."""
    clues = [clue for clue in needed if clue.number <= scene.clue_count]
    numbers = scene.numbers_of(clues)
    needs_supposition = len(clues) < len(needed)
    if needs_supposition and clues:
        return found("deduce-by-both", _("That follows from {clues} and what we supposed."), clues=numbers)
    if needs_supposition:
        return found("deduce-by-supposition", _("That follows from what we supposed."))
    if clues:
        text = ngettext("{clues} tells us so.", "{clues} together tell us so.", len(clues))
        return found("deduce-by-clues", text, clues=capitalized(numbers))
    if isinstance(scene, ArgumentScene):
        return found("deduce-by-nothing", _("It takes no premise at all."))
    return found("deduce-by-nothing", _("It takes no clue at all."))
