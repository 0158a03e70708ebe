"""In this step the student says whether a claim must be true, can't be true, or is still open."""

from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _, capitalized, ngettext, quoted
from ikyd.inference.deduction.suspects import Suspects, clue_numbers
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

    def question(self, scene: CardScene) -> Question:
        left = self.given(scene)
        lines = []
        if self.suppose:
            lines.append(_("Suppose: {clue}").format(clue=as_markdown(str(left.clues[-1]))))
        lines.append(self.prompt or _("What can we say about this?"))
        lines.append(f"**{as_markdown(self._claim_in_words(left))}**")
        return Question("\n".join(lines), options=OPTIONS)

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
            headline = _("What we supposed goes against your clues, so let’s go on.")
            return Outcome("shown", scene.remaining, headline)
        answers = left.rule(self.claim).answers(None)
        yes = answers.yes & left.alive
        no = answers.no & left.alive
        examples = self._examples(left, yes, no)
        if answer == "must":
            # An example that speaks against the student's answer comes first.
            examples.reverse()
        findings = {
            "must": _("It must be true."),
            "can't": _("It can’t be true."),
            "can't tell": _("We can’t tell yet."),
        }
        mark = right_or_wrong(answer, key)
        lines = self._why(scene, is_true=bool(yes))
        figure = Examples(left.deck, tuple(examples))
        return Outcome(mark, scene.remaining, headed(mark, findings[key]), lines, figure=figure)

    def _examples(self, left: Suspects, yes: int, no: int) -> list[tuple[Card, str]]:
        """Returns a suspect and a line about it for each way that the claim could still turn out.

        `yes` and `no` are the bitsets of the suspects of which the claim is true and false.
        """
        groups = [
            (yes, _("Still possible. Here {claim} is true.")),
            (no, _("Still possible. Here {claim} is false.")),
        ]
        if not (yes and no):
            unknown = left.alive ^ yes ^ no
            groups.append((unknown, _("Still possible. Here we don’t know whether {claim} is true.")))
        claim = quoted(self._claim_in_words(left).rstrip("."), 200)
        return [(next(left.cards(group)), text.format(claim=claim)) for group, text in groups if group]

    def _why(self, scene: CardScene, *, is_true: bool) -> tuple[str, ...]:
        """Returns a line that names the clues that settle the claim, or no line if it is still open."""
        needed = self.given(scene).because(self.claim)
        if needed is None:
            return ()
        if is_true:
            text = _("It is true in every one that is left.")
        else:
            text = _("It is false in every one that is left.")
        clues = [clue for clue in needed if clue.number <= scene.clue_count]
        needs_supposition = len(clues) < len(needed)
        if needs_supposition and clues:
            why = _("That follows from {clues} and what we supposed.")
        elif needs_supposition:
            why = _("That follows from what we supposed.")
        elif clues:
            why = ngettext("{clues} settles it.", "{clues} settle it together.", len(clues))
        else:
            why = _("It takes no clue at all.")
        return (f"{text} {capitalized(why.format(clues=clue_numbers(clues)))}",)
