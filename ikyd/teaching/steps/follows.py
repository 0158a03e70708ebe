"""In this step the student says whether a claim must be true, can't be true, or is still open."""

from dataclasses import replace

from ikyd.common.errors import IllegalMove
from ikyd.common.feedback import NOTHING, Feedback, found, together
from ikyd.common.translation import _, capitalized, ngettext, quoted
from ikyd.inference.deduction.lineup import Lineup
from ikyd.inference.deduction.statements import Statement
from ikyd.inference.deduction.suspects import Suspects
from ikyd.inference.deduction.told import clue_numbers
from ikyd.inference.panel import Note, Panel
from ikyd.rules.cards import Card
from ikyd.teaching.answers.choices import Choice
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.card_scene import CardScene
from ikyd.teaching.scenes.figures import Examples
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Outcome, Question, headed, right_or_wrong
from ikyd.teaching.scenes.rule_lists import RuleText, WrittenClue, worded
from ikyd.teaching.steps.step import Task, only

OPTIONS = {"must": _("Must be true"), "can't": _("Can’t be true"), "can't tell": _("Can’t tell yet")}
_NAMES = {True: "must", False: "can't", None: "can't tell"}


class Follows(Task, tag="follows"):
    """The student says what the clues settle. A wrong answer is shown a card or a world that refutes it.

    claim: a rule.
    text: your own wording of it.
    suppose: something to take as true for this step alone: a rule, or a dict of its "rule" and "text".
    prompt: replaces the usual wording.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Does it follow?")
    scene_type = CardScene
    has_clues_in_prompt = True
    answer_type = Choice
    claim: RuleText
    text: str = ""
    suppose: WrittenClue | None = None

    def given(self, scene: CardScene) -> Suspects:
        """Returns the suspects that are left, once whatever the step supposes is taken as true."""
        if self.suppose is None:
            return scene.remaining
        supposed = worded(self.suppose)
        return scene.remaining.told(supposed.rule, text=supposed.text)

    def _claim_in_words(self, left: Suspects) -> str:
        return self.text or str(left.rule(self.claim))

    def _quoted_claim(self, left: Suspects) -> str:
        return quoted(self._claim_in_words(left).rstrip("."), 200)

    def question(self, scene: CardScene) -> Question:
        left = self.given(scene)
        lines = []
        if self.suppose:
            lines.append(_("Suppose: {clue}").format(clue=as_markdown(str(left.clues[-1]))))
        lines.append(self.prompt or _("What can we say about this?"))
        lines.append(f"**{as_markdown(self._claim_in_words(left))}**")
        return Question("\n".join(lines), options=OPTIONS)

    def beside(self, scene: CardScene, panel: Panel) -> Panel:
        """Says what is supposed, and sets aside each suspect that is left but does not fit it."""
        if self.suppose is None or not isinstance(panel, Lineup):
            return panel
        kept = self.given(scene)
        aside = scene.remaining.alive ^ kept.alive
        lines = (
            found("deduce-suppose", _("Suppose: {clue}"), clue=str(kept.clues[-1])),
            found(
                "deduce-sets-aside",
                _("That keeps {kept:,} and sets {aside:,} aside."),
                kept=kept.count,
                aside=aside.bit_count(),
            ),
        )
        suspects = []
        for one in panel.suspects:
            is_aside = aside >> one.card.index & 1 and not self.hides_the_list
            suspects.append(one._replace(note=Note("aside", _("Set aside"))) if is_aside else one)
        return replace(panel, suspects=tuple(suspects), supposition=lines)

    def check(self, scene: CardScene) -> None:
        self.given(scene).follows(self.claim)

    def key(self, scene: CardScene) -> Choices:
        left = self.given(scene)
        verdict = left.follows(self.claim) if left else None
        return (_NAMES[verdict],)

    def judge(self, scene: CardScene, choices: Choices | None) -> Outcome:
        left = self.given(scene)
        (key,) = self.key(scene)
        answer = None if choices is None else only(choices)
        if answer is not None and answer not in OPTIONS:
            raise IllegalMove(_("Choose one of the answers."))
        if not left:  # The student's own questions have ruled out what is supposed.
            text = _("What we supposed goes against your clues, so let’s go on.")
            return Outcome("shown", scene.remaining, found("deduce-cannot-suppose", text))
        answers = left.rule(self.claim).answers(None)
        yes = answers.yes & left.alive
        no = answers.no & left.alive
        examples = self._examples(left, yes, no)
        if answer == "must":
            # An example that speaks against the student's answer comes first.
            examples.reverse()
        claim = self._quoted_claim(left)
        findings = {
            "must": found("deduce-must", _("{claim} must be true."), claim=claim),
            "can't": found("deduce-cannot", _("{claim} can’t be true."), claim=claim),
            "can't tell": found("deduce-cannot-tell", _("We can’t tell yet.")),
        }
        mark = right_or_wrong(answer, key)
        lines = self._why(scene, is_true=bool(yes))
        figure = Examples(left.deck, tuple(examples))
        return Outcome(mark, scene.remaining, headed(mark, findings[key]), lines, figure=figure)

    def _examples(self, left: Suspects, yes: int, no: int) -> list[tuple[Card, Feedback]]:
        """Returns a suspect and a line about it for each way that the claim could still turn out.

        `yes` and `no` are the bitsets of the suspects of which the claim is true and false.
        """
        groups = [yes, no] if yes and no else [yes, no, left.alive ^ yes ^ no]
        cards = [next(left.cards(group)) for group in groups if group]
        about = self._as_a_possibility if left.follows(self.claim) is None else self._as_an_instance
        return [(card, about(left, card)) for card in cards]

    def _as_a_possibility(self, left: Suspects, card: Card) -> Feedback:
        """Returns the line beside a suspect that keeps the claim open."""
        rule, claim = left.rule(self.claim), self._quoted_claim(left)
        holds = rule.fits(card)
        if holds is None:
            text = _("Still possible. Here we don’t know whether {claim} is true.")
            return found("deduce-unknown-here", text, claim=claim)
        if not left.deck.worlds:
            text = _("It could be {name}. {reason}")
            return found("deduce-could-be", text, name=card.name, reason=Statement(0, rule).reason(card))
        if holds:
            return found("deduce-true-here", _("Still possible. Here {claim} is true."), claim=claim)
        return found("deduce-false-here", _("Still possible. Here {claim} is false."), claim=claim)

    def _as_an_instance(self, left: Suspects, card: Card) -> Feedback:
        """Returns the line beside a suspect once the claim is settled, when "possible" would sound unsure."""
        rule = left.rule(self.claim)
        # A world's facts are written on it, but a card's have to be pointed out.
        facts = NOTHING
        if not left.deck.worlds:
            facts = found("deduce-facts", "{reason}", reason=Statement(0, rule).reason(card))
        if rule.fits(card):
            return facts or found("deduce-instance-true", _("It is true for this one."))
        return together(facts, found("deduce-instance-false", _("It is false for this one.")))

    def _why(self, scene: CardScene, *, is_true: bool) -> tuple[Feedback, ...]:
        """Returns lines on what is supposed and, if the claim is settled, on the clues that settle it."""
        left = self.given(scene)
        lines = []
        if self.suppose:
            text = _("We supposed {clue}, and kept only those that fit.")
            lines.append(found("deduce-supposed", text, clue=quoted(str(left.clues[-1]).rstrip("."), 200)))
        needed = left.because(self.claim)
        if needed is not None:
            lines.append(together(self._in_every_one(is_true=is_true), _settled_by(needed, scene.clue_count)))
        return tuple(lines)

    def _in_every_one(self, *, is_true: bool) -> Feedback:
        if self.suppose and is_true:
            return found("deduce-true-in-all-kept", _("It is true for every one that we kept."))
        if self.suppose:
            return found("deduce-false-in-all-kept", _("It is false for every one that we kept."))
        if is_true:
            return found("deduce-true-in-all", _("It is true for every one that is left."))
        return found("deduce-false-in-all", _("It is false for every one that is left."))


def _settled_by(needed: list[Statement], clue_count: int) -> Feedback:
    """Names what settles a claim. A statement that comes after the clues on the table is the supposition."""
    clues = [clue for clue in needed if clue.number <= clue_count]
    numbers = clue_numbers(clues)
    needs_supposition = len(clues) < len(needed)
    if needs_supposition and clues:
        return found("deduce-by-both", _("That follows from {clues} and what we supposed."), clues=numbers)
    if needs_supposition:
        return found("deduce-by-supposition", _("That follows from what we supposed."))
    if clues:
        text = ngettext("{clues} tells us so.", "{clues} together tell us so.", len(clues))
        return found("deduce-by-clues", text, clues=capitalized(numbers))
    return found("deduce-by-nothing", _("It takes no clue at all."))
